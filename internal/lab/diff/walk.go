package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
)

// difference is one value that differs.
type difference struct {
	kind, where  string
	old, new     string
	oldAt, newAt diag.Span
	through      string // the parameter that sets it
}

// walk goes through two trees side by side, and through the assets that both name.
type walk struct {
	*comparison
	path    []*node
	vars    [2]*node // the interaction variables in force on each side
	visited map[visit]bool
	found   []difference
}

type visit struct {
	link
	vars *node
}

func (c *comparison) differences(old, next *node) []difference {
	w := &walk{comparison: c, visited: map[visit]bool{}}
	w.pair(old, next)
	return w.found
}

// pair compares two nodes, of which one may be absent.
func (w *walk) pair(a, b *node) {
	n := cmp.Or(b, a)
	if n.unless != "" && w.vars[0].member(n.unless) != nil && w.vars[1].member(n.unless) != nil {
		return
	}
	w.path = append(w.path, n)
	defer func() { w.path = w.path[:len(w.path)-1] }()
	switch {
	case (a == nil || a.off != nil) && (b == nil || b.off != nil):
	case a == nil || b == nil:
		w.oneSided(a, b)
	case a.off != nil || b.off != nil:
		w.switched(a, b)
	case w.swapped(a, b):
	case a.shape != b.shape || a.shape == object && a.value != b.value:
		w.changed(&node{value: a.String(), at: a.at, inputs: a.inputs}, &node{value: b.String(), at: b.at, inputs: b.inputs})
	default:
		if a.value != b.value {
			w.changed(a, b)
		}
		w.within(a, b)
		w.follow(a, b)
	}
}

func (w *walk) oneSided(a, b *node) {
	switch n := cmp.Or(a, b); {
	case n.idle():
	case n.shape == list && n.value == "" && n.key != "":
		w.path = w.path[:len(w.path)-1]
		w.pair(cmp.Or(a, newGroup(list, n.key, diag.Span{})), cmp.Or(b, newGroup(list, n.key, diag.Span{})))
		w.path = append(w.path, n)
	case n.usual != "":
		usual := &node{value: n.usual}
		w.changed(cmp.Or(a, usual), cmp.Or(b, usual))
	case a == nil:
		w.note(Added, "", b.String(), diag.Span{}, b.at)
	default:
		w.note(Removed, a.String(), "", a.at, diag.Span{})
	}
}

// switched reports a part that is off on just one side, by the value that does it.
func (w *walk) switched(a, b *node) {
	reason := func(n *node) *node {
		switch {
		case n.off != nil:
			return n.off
		case cmp.Or(a.off, b.off).key == "Reference" && len(n.uses) > 0:
			id := n.uses[len(n.uses)-1].ID
			return newLeaf(id.Name, id.Value, id.At)
		}
		return cmp.Or(n.member("Sensor").member("Enabled"), n.member("Enabled"), &node{value: "true"})
	}
	w.path = append(w.path, cmp.Or(a.off, b.off))
	w.changed(reason(a), reason(b))
	w.path = w.path[:len(w.path)-1]
}

// swapped reports a part that now comes from another component, which says more than all that differs between the two.
func (w *walk) swapped(a, b *node) bool {
	for i := range min(len(a.uses), len(b.uses)) {
		if x, y := a.uses[i].ID, b.uses[i].ID; !strings.EqualFold(x.Value, y.Value) && a.digest() != b.digest() {
			w.found = append(w.found, difference{Changed, strings.TrimPrefix(w.where()+" > Reference", " > "), x.Value, y.Value, x.At, y.At, ""})
			return len(w.path) > 1 // with another template, the values are what matters
		}
	}
	return false
}

// changed points past a formula to the input that differs.
func (w *walk) changed(a, b *node) {
	for i := range min(len(a.inputs), len(b.inputs)) {
		if x, y := a.inputs[i], b.inputs[i]; x.Value != y.Value {
			w.note(Changed, a.value, b.value, x.At, y.At)
			w.found[len(w.found)-1].through = y.Name
			return
		}
	}
	w.note(Changed, a.value, b.value, a.at, b.at)
}

func (w *walk) within(a, b *node) {
	if a.shape == list {
		for _, p := range align(a.kids, b.kids) {
			if p.moved && p.new.off == nil && p.old.off == nil {
				w.path = append(w.path, p.new)
				w.note(Moved, "", "", p.old.at, p.new.at)
				w.path = w.path[:len(w.path)-1]
			}
			w.pair(p.old, p.new)
		}
		return
	}
	outer := w.vars
	w.vars = [2]*node{cmp.Or(a.member(varsKey), outer[0]), cmp.Or(b.member(varsKey), outer[1])}
	for x, y := a.kids, b.kids; len(x)+len(y) > 0; {
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].match < y[0].match:
			w.pair(x[0], nil)
			x = x[1:]
		case len(x) == 0 || x[0].match > y[0].match:
			w.pair(nil, y[0])
			y = y[1:]
		default:
			w.pair(x[0], y[0])
			x, y = x[1:], y[1:]
		}
	}
	w.vars = outer
}

func (w *walk) follow(a, b *node) {
	for _, l := range b.links {
		if v := (visit{l, w.vars[1]}); !w.visited[v] && slices.Contains(a.links, l) {
			w.visited[v] = true
			if x, y := w.old.asset(l), w.new.asset(l); x != nil || y != nil {
				w.pair(x, y)
			}
		}
	}
}

func (w *walk) note(kind, old, next string, oldAt, newAt diag.Span) {
	w.found = append(w.found, difference{kind, w.where(), old, next, oldAt, newAt, ""})
}

// where words the path from the last file that begins on it, so that it reads the same for all who use that file.
func (w *walk) where() string {
	var steps []string
	for i, n := range w.path {
		isLast := i == len(w.path)-1
		switch {
		case n.heading != "" && (!isLast || n.uses == nil) && (i == 0 || n.uses == nil || w.path[i+1] != n.off):
			steps = append(steps[:0], n.heading)
		case i == 0:
		case w.path[i-1].shape == list && n.key == "":
			if len(steps) > 0 && w.path[i-1].key != "" && w.path[i-1].value == "" && w.path[i-1].heading == "" {
				if n.shape != leaf && n.name() != "" {
					steps[len(steps)-1] += "[" + n.name() + "]"
				}
			} else if n.name() != "" {
				steps = append(steps, n.name())
			}
		case n.shape == object && n.value != "" && !isLast:
			steps = append(steps, n.key+"["+n.value+"]")
		default:
			steps = append(steps, n.key)
		}
	}
	return strings.Join(steps, " > ")
}
