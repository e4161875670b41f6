package tree

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

type nodeFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Type     jsondoc.Name     `check:"required" as:"node type" doc:"What the node is."`
	Children []*jsondoc.Value `as:"node" doc:"The nodes below a Sequence, a Selector or a Random."`
	Child    *jsondoc.Value   `as:"node" doc:"The node below a Cooldown or a Not."`
	Radius   float64          `check:"above=0,max=10000" doc:"Blocks, for Aggro, TargetWithin, Wander, Chase and Leash."`
	Hp       float64          `check:"above=0,max=100" doc:"A percent of health, for HealthBelow and Flee."`
	Seconds  float64          `check:"above=0,max=86400" doc:"For Cooldown, Random, Idle and Flee."`
	Id       jsondoc.Name     `refers:"tree,ability,phase" doc:"The tree of a Subtree, the ability of UseAbility, or the phase of InPhase. Those two may be a number from 1, in quotes."`
	Scope    jsondoc.Name     `as:"scope" doc:"When a Cooldown is forgotten."`
	Weight   float64          `check:"above=0,max=1000000" doc:"Under a Random, how often it is tried first. Default: 1."`
}

// Reader reads the files of trees.
type Reader struct {
	Log *diag.Log
	// Declared reports whether a plug-in is known to add a type of node.
	Declared func(name string) bool
}

var shortForm = regexp.MustCompile(`^\s*([^\s()]+)\s*(?:\(\s*(.*?)\s*\))?\s*$`)

// Read returns a node with all below it. If there is an error, which it reports, it returns nil.
func (r *Reader) Read(v *jsondoc.Value) *Node {
	before := r.Log.Raised()
	if n := r.child(v, Sequence); r.Log.Raised() == before {
		return n
	}
	return nil
}

func (r *Reader) child(v *jsondoc.Value, parent Kind) *Node {
	n := r.node(v)
	if n != nil && n.Weight > 0 && parent != Random {
		r.Log.Error(diag.IgnoredKey, n.At, "a weight counts only under a Random")
	}
	return n
}

func (r *Reader) node(v *jsondoc.Value) *Node {
	if v.Kind == jsondoc.String {
		v = r.spellOut(v)
	} else if v.Kind != jsondoc.Object {
		r.Log.Error(diag.WrongType, v.Span, `a node is an object, or text such as "Wander(6)", and not %s`, v.Describe())
		return nil
	}
	if v == nil {
		return nil
	}
	n := &Node{At: v.Span}
	if i := slices.IndexFunc(v.Items, func(m jsondoc.Value) bool { return strings.EqualFold(m.Key, "type") && m.Kind == jsondoc.String }); i >= 0 {
		if n.At, n.Kind = v.Items[i].Span, kindOf(v.Items[i].Str); n.Kind == Plugin {
			return r.plugin(n, v, v.Items[i].Str)
		}
	}
	var f nodeFile
	named := *v
	named.Key = "a node"
	if jsondoc.Decode(&named, &f, r.Log, diag.Error); f.Type.Span.File == nil {
		return nil
	}
	n.Radius, n.HP, n.Seconds, n.ID, n.Weight = f.Radius, f.Hp, f.Seconds, f.Id.Text, f.Weight
	r.checkKeys(n, &f)
	if f.Child != nil {
		f.Children = append(f.Children, f.Child)
	}
	for _, child := range f.Children {
		n.Children = append(n.Children, r.child(child, n.Kind))
	}
	return n
}

// IsBuiltIn reports whether the format has a type of node.
func IsBuiltIn(name string) bool { return kindOf(name) != Plugin }

func kindOf(name string) Kind {
	if i := slices.IndexFunc(specs[:Plugin], func(s spec) bool { return strings.EqualFold(s.name, name) }); i >= 0 {
		return Kind(i)
	}
	return Plugin
}

// spellOut turns "Wander(6)" into the object that it stands for.
func (r *Reader) spellOut(v *jsondoc.Value) *jsondoc.Value {
	parts := shortForm.FindStringSubmatch(v.Str)
	if parts == nil {
		r.Log.Error(diag.BadValue, v.Span, `%s is no node: write it as in "Chase" or "Wander(6)"`, v.Describe())
		return nil
	}
	object := &jsondoc.Value{Kind: jsondoc.Object, Span: v.Span, Items: []jsondoc.Value{{Key: "type", Kind: jsondoc.String, Str: parts[1], Span: v.Span}}}
	kind := kindOf(parts[1])
	if kind < Subtree {
		r.Log.Error(diag.BadValue, v.Span, "%s has nodes below it, so it is written as an object", kind).
			Help("its keys are type, %s", strings.Join(kind.keys(), ", "))
		return nil
	} else if parts[2] == "" {
		return object
	}
	argument := jsondoc.Value{Key: specs[kind].argument, Kind: jsondoc.String, Str: strings.Trim(parts[2], `'"`), Span: v.Span}
	if kind == Plugin {
		argument.Key = "argument"
	} else if argument.Key == "" {
		r.Log.Error(diag.BadValue, v.Span, "%s takes nothing in brackets", kind)
		return nil
	}
	unit := map[string]string{"hp": "%", "seconds": "s", "radius": "m"}[argument.Key]
	if number, err := strconv.ParseFloat(strings.TrimSpace(strings.TrimSuffix(argument.Str, unit)), 64); err == nil && unit != "" && number-number == 0 {
		argument.Kind, argument.Num = jsondoc.Number, number
	}
	object.Items = append(object.Items, argument)
	return object
}

func (r *Reader) checkKeys(n *Node, f *nodeFile) {
	s, takes := specs[n.Kind], n.Kind.keys()
	for _, pair := range [][2]string{{"child", "children"}, {"children", "child"}} {
		if slices.Contains(takes, pair[0]) && !f.Has(pair[0]) && f.Has(pair[1]) {
			r.Log.Error(diag.IgnoredKey, f.Span(pair[1]), "%s takes %q, and not %q", n.Kind, pair[0], pair[1])
			return
		}
	}
	for _, key := range strings.Fields("children child radius hp seconds id scope") {
		switch taken := slices.Contains(takes, key); {
		case f.Has(key) && !taken:
			r.Log.Error(diag.IgnoredKey, f.Span(key), "%s takes no %s", n.Kind, key).Help("it takes %s", cmp.Or(strings.Join(takes, ", "), "nothing"))
		case !f.Has(key) && taken && (key == s.argument && s.required || key == "children" || key == "child"):
			r.Log.Error(diag.MissingAttribute, n.At, "%s needs %q", n.Kind, key)
		case !f.Has(key) && taken && key == "scope":
			r.Log.Error(diag.MissingAttribute, n.At, `Cooldown needs "scope", which says when it is forgotten`).Help("it is %s", diag.Either(scopes))
		}
	}
	if n.Kind == Aggro && n.Radius > MaxAggro {
		r.Log.Error(diag.BadValue, f.Span("radius"), "the radius of Aggro must be at most %d, since a monster sleeps beyond that", MaxAggro)
	}
	if n.Kind == Subtree && f.Id.Text == "" && f.Id.Span.File != nil {
		r.Log.Error(diag.BadValue, f.Id.Span, "id must not be empty")
	}
	if f.Children != nil && len(f.Children) == 0 {
		r.Log.Error(diag.BadValue, f.Span("children"), "%s needs at least one child", n.Kind)
	}
	if n.HP > 0 && n.HP < 1 {
		r.Log.Warn(diag.BadValue, f.Span("hp"), "hp is in percent, so this is less than 1%%").Help("write %s for that fraction", jsondoc.FormatNumber(n.HP*100))
	}
	if i := slices.Index(scopes, strings.ToLower(f.Scope.Text)); i >= 0 {
		n.Scope = Scope(i)
	} else if f.Scope.Span.File != nil {
		r.Log.Error(diag.BadValue, f.Scope.Span, "scope is %s", diag.Either(scopes)).Suggest(f.Scope.Text, scopes)
	}
}

func (r *Reader) plugin(n *Node, v *jsondoc.Value, name string) *Node {
	n.ID, n.Params = name, map[string]any{}
	ours := *v // the keys that are not the plug-in's
	ours.Key, ours.Items = "a node", nil
	for _, m := range v.Items {
		if key := strings.ToLower(m.Key); slices.Contains([]string{"type", "weight", "child", "children"}, key) {
			ours.Items = append(ours.Items, m)
		} else if !jsondoc.IsRemark(m.Key) {
			n.Params[key] = m.Plain()
		}
	}
	var f nodeFile
	jsondoc.Decode(&ours, &f, r.Log, diag.Error)
	n.Weight = f.Weight
	var known []string
	for _, s := range specs[:Plugin] {
		known = append(known, s.name)
	}
	switch declared, leaf := r.Declared != nil && r.Declared(name), !f.Has("child") && !f.Has("children"); {
	case declared && !leaf:
		r.Log.Error(diag.IgnoredKey, n.At, "a plug-in's node has no children")
	case declared:
	case !leaf || name == "" || diag.Closest(name, known) != "":
		r.Log.Error(diag.UnknownType, n.At, "there is no node %q", name).Help("there are %s", strings.Join(known, ", ")).Suggest(name, known)
	default:
		r.Log.Warn(diag.PluginType, n.At, "the node type %q is taken for a plug-in's, and fails unless Go code defines it", name).
			Help("declare it under Plugins in throng.json; the others are %s", strings.Join(known, ", "))
	}
	return n
}
