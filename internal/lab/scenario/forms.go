package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/world"
)

// Forms describes a scenario's file.
func Forms(b *form.Book) {
	b.Define("scenario", form.Of[file](b))
	b.Define("event", form.OneOf(slices.Sorted(maps.Keys(engine.Fields))...))
	var flaws []FlawKind
	for _, spec := range flawSpecs {
		flaws = append(flaws, spec.kind)
	}
	b.Define("flaw", form.OneOf(flaws...))
	b.Define("weights", form.Either(form.Of[weight](b), form.List(form.Of[weight](b))))
	form.Set[weight](b, form.OneOf(world.Weights...))
	form.Set[place](b, form.Of[[3]float64](b))
	form.Set[point](b, form.Either(form.Of[place](b), form.Of[stop](b)))
	form.Set[bounds](b, form.Either(form.Plain(jsondoc.Number), form.Of[[2]float64](b)))
	form.Set[landmark](b, form.Either(form.ID("cast"), form.Of[place](b)))
	form.Set[tactics](b, form.Either(b.Define("tactic", form.OneOf(bot.Tactics...)), form.Of[botKeys](b)))

	// A step has only the keys of its verb.
	steps, names := form.Of[step](b), &form.Form{Kind: jsondoc.String}
	all := steps.Keys
	steps.Tag, steps.Cases, steps.Keys = "Do", map[string]*form.Form{}, []form.Key{*steps.Key("Second"), *steps.Key("Do")}
	for _, v := range verbs {
		one := &form.Form{Kind: jsondoc.Object}
		for _, k := range all {
			if k.Required = k.Required || slices.Contains(strings.Fields(v.needs), k.Name); k.Required || slices.Contains(strings.Fields(v.may), k.Name) {
				one.Keys = append(one.Keys, k)
			}
		}
		if to := one.Key("To"); v.name == "SetState" {
			to.Form = form.ID("cast state")
		} else if v.name == "SetBot" {
			to.Form = form.Of[tactics](b)
		}
		steps.Cases[v.name] = one
		names.Words = append(names.Words, form.Word{Text: v.name, Doc: "Needs " + strings.Join(strings.Fields(v.needs), ", ") + "."})
	}
	b.Define("verb", names)
}
