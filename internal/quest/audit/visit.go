package audit

import (
	"encoding/binary"
	"slices"

	"github.com/throng/throng/internal/quest"
)

// The limits of one visit.
const (
	maxCircumstances = 4096    // combinations of what the world decides
	maxMoments       = 100_000 // in all of them
)

// visit is all that a scene can come to from one state. A player may walk away at any line or menu.
type visit struct {
	moves   []*Move // one for each state that it can leave, but for the one that it began in
	trap    *quest.Op
	trapped *Move // how that is come to
	empty   bool  // the trap is a menu with nothing in it
	partial bool
}

// moment is a line or a menu in a conversation, or its end, with the values of the scene's variables.
type moment struct {
	at     int
	inTail bool
	values string
}

type arrival struct {
	moment
	from   int // the one before, or -1
	choice *quest.Choice
	others []int // from which it can be come to as well
	exits  bool
}

func keyOf(s quest.State, vars []quest.Var) string {
	key := make([]byte, 0, 4*len(vars))
	for _, v := range vars {
		key = binary.LittleEndian.AppendUint32(key, uint32(s[v]))
	}
	return string(key)
}

func valueAt(key string, i int) int32 {
	return int32(binary.LittleEndian.Uint32([]byte(key[4*i:][:4])))
}

func restore(key string, s quest.State, vars []quest.Var) {
	for i, v := range vars {
		s[v] = valueAt(key, i)
	}
}

// visit plays a scene in every way, under every value of what the world decides.
func (x *Explorer) visit(d *scene, s quest.State) *visit {
	x.work++
	start := keyOf(s, d.inner)
	if v := d.visits[start]; v != nil {
		return v
	}
	t := &tour{Explorer: x, scene: d, visit: new(visit), start: start, vars: slices.Concat(d.inner, d.outer), results: map[string]*Move{}}
	d.visits[start] = t.visit
	picks := make([]int, len(d.outer))
	for count := 1; ; count++ {
		t.needs = nil
		for i, v := range d.outer {
			if x.scratch[v] = d.tried[i][picks[i]]; x.scratch[v] != x.tried[v][0] {
				t.needs = append(t.needs, Setting{v, x.scratch[v]})
			}
		}
		t.play()
		i := 0
		for ; i < len(picks) && picks[i] == len(d.tried[i])-1; i++ {
			picks[i] = 0
		}
		if i == len(picks) {
			return t.visit
		} else if picks[i]++; count == maxCircumstances || t.moments > maxMoments {
			t.partial = true
			return t.visit
		}
	}
}

// tour is a visit under way.
type tour struct {
	*Explorer
	*scene
	*visit
	start   string
	vars    []quest.Var
	results map[string]*Move
	moments int

	needs    []Setting
	arrivals []arrival
	numbers  map[moment]int
}

// play goes through the scene under the circumstances that the scratch state has.
func (t *tour) play() {
	t.arrivals, t.numbers = t.arrivals[:0], map[moment]int{}
	restore(t.start, t.scratch, t.inner)
	p := quest.Play{Book: t.book, Scene: t.Scene}
	p.Begin(t.scratch)
	t.arrive(&p, -1, nil)
	for i := 0; i < len(t.arrivals); i++ {
		if t.moments > maxMoments {
			t.partial = true
			return
		}
		m := t.arrivals[i].moment
		resume := func() {
			p.At, p.InTail, p.Trapped = m.at, m.inTail, nil
			restore(m.values, t.scratch, t.vars)
		}
		switch resume(); p.Op().Do {
		case quest.Say:
			t.said[p.Op()] = true
			p.Next(t.scratch)
			t.arrive(&p, i, nil)
		case quest.Ask:
			t.hearAsides(p.Op())
			for _, c := range p.Shown(nil, t.scratch) {
				t.shown[c] = true
				resume()
				p.Choose(c, t.scratch)
				t.arrive(&p, i, c)
			}
		}
	}
	t.findLoop()
}

func (t *tour) arrive(p *quest.Play, from int, choice *quest.Choice) {
	t.work++
	for _, v := range t.vars {
		switch given := t.scratch[v]; {
		case t.book.Variables[v].Kind != quest.ItemVar:
		case t.Explorer.tried[v] == nil:
			t.scratch[v] = min(given, t.most[v])
		default: // it stands for all amounts up to the next that is tried, or a loop that gives or takes would never end
			t.scratch[v] = 0
			for _, amount := range t.Explorer.tried[v] {
				if amount <= given || amount == plenty/2 && given > plenty/4 {
					t.scratch[v] = amount
				}
			}
		}
	}
	next := arrival{moment: moment{p.At, p.InTail && !p.Over(), keyOf(t.scratch, t.vars)}, from: from, choice: choice}
	if p.Trapped != nil && t.trap == nil {
		t.trap, t.trapped, t.empty = p.Trapped, t.move(&next), p.Trapped.Do == quest.Ask
	}
	if i, known := t.numbers[next.moment]; known {
		t.arrivals[i].others = append(t.arrivals[i].others, from)
		return
	}
	t.moments++
	t.numbers[next.moment], t.arrivals = len(t.arrivals), append(t.arrivals, next)
	result := next.values[:len(t.start)]
	if known := t.results[result]; known == nil && result != t.start {
		t.results[result] = t.move(&next)
		t.moves = append(t.moves, t.results[result])
	} else if known != nil && known.Leaves && p.Over() && len(t.needs) <= len(known.Needs) {
		*known = *t.move(&next)
	}
}

func (t *tour) move(a *arrival) *Move {
	m := &Move{Scene: t.Scene, Leaves: a.at != 0, Needs: t.needs}
	for i, v := range t.inner {
		if value := valueAt(a.values, i); value != valueAt(t.start, i) {
			m.Result = append(m.Result, Setting{v, value})
		}
	}
	for ; a.from >= 0; a = &t.arrivals[a.from] {
		if a.choice != nil {
			m.Choices = append(m.Choices, a.choice)
		}
	}
	slices.Reverse(m.Choices)
	return m
}

// findLoop looks for a moment from which no choices lead to the end. It blames the deepest menu, or else line.
func (t *tour) findLoop() {
	var queue []int
	for i := range t.arrivals {
		if t.arrivals[i].at == 0 {
			queue = append(queue, i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if i := queue[0]; i >= 0 && !t.arrivals[i].exits {
			t.arrivals[i].exits, queue = true, append(append(queue, t.arrivals[i].from), t.arrivals[i].others...)
		}
	}
	for _, action := range [...]quest.Action{quest.Ask, quest.Say} {
		for i := len(t.arrivals) - 1; i >= 0 && t.trap == nil; i-- {
			if a := &t.arrivals[i]; !a.exits && t.book.Ops[a.at].Do == action {
				t.trap, t.trapped = &t.book.Ops[a.at], t.move(a)
			}
		}
	}
}
