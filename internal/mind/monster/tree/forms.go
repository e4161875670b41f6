package tree

import (
	"slices"

	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
)

var kindDocs = [...]string{
	Sequence:     "Runs its children in order, until one fails.",
	Selector:     "Runs the first of its children that does not fail.",
	Random:       "Tries its children in an order that is drawn by their weights.",
	Cooldown:     "Fails for some seconds after its child has succeeded.",
	Not:          "Holds if its child, a condition, does not.",
	Subtree:      "Stands for the tree with an id.",
	Aggro:        "Holds if the monster has a target, or finds one within the radius.",
	HealthBelow:  "Holds below a percent of its health.",
	TargetWithin: "Holds if its target is within the radius.",
	InPhase:      "Holds in a boss's phase.",
	Idle:         "Stands.",
	Wander:       "Strolls within the radius of its home.",
	Chase:        "Runs at its target.",
	BasicAttack:  "Makes its basic attack, if the target is in range.",
	UseAbility:   "Uses an ability, if it is ready and the target is in range.",
	Leash:        "Gives up and goes home, if it is beyond the radius.",
	Flee:         "Runs from its target, once in a fight, below a percent of its health.",
}

// Forms describes a tree, whose leaves may also be of some plug-ins' types.
func Forms(b *form.Book, plugins []string) {
	all, types := form.Of[nodeFile](b), &form.Form{Kind: jsondoc.String}
	node := &form.Form{Kind: jsondoc.Object, Tag: "type", Keys: []form.Key{*all.Key("type")}, Cases: map[string]*form.Form{}}
	short := form.Suchlike(plugins...)
	short.Refers = []string{"call"}
	for kind, s := range specs[:Plugin] {
		word, takes := form.Word{Text: s.name, Doc: kindDocs[kind]}, append(Kind(kind).keys(), "type", "weight")
		one := &form.Form{Kind: jsondoc.Object, Keys: slices.DeleteFunc(slices.Clone(all.Keys), func(k form.Key) bool { return !slices.Contains(takes, k.Name) })}
		if k := one.Key(s.argument); k != nil {
			k.Required, k.Refers = s.required, map[Kind][]string{Subtree: {"tree"}, UseAbility: {"ability"}, InPhase: {"phase"}}[Kind(kind)]
		}
		if node.Cases[s.name], types.Words = one, append(types.Words, word); Kind(kind) >= Subtree {
			short.Words = append(short.Words, word)
		}
	}
	for _, name := range plugins {
		node.Cases[name], types.Words = form.Plain(jsondoc.Object), append(types.Words, form.Word{Text: name, Doc: "A plug-in's node."})
	}
	b.Define("node type", types)
	b.Define("scope", form.OneOf(scopes...))
	b.Define("tree", b.Define("node", form.Either(short, b.Define("node object", node))))
}
