package assets

import (
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// Forms describes the files that are read whole, each under the noun of its sort.
func Forms(b *form.Book) {
	b.Define(Group.Noun, form.Of[groupFile](b))
	b.Define(Attitudes.Noun, form.Of[attitudesFile](b))
	b.Define(ItemAttitudes.Noun, form.Of[itemAttitudesFile](b))
	b.Define(BlockSet.Noun, form.Of[blockSetFile](b))
	b.Define("flock or id", form.Either(form.ID(Flock.Noun), b.Define(Flock.Noun, form.Of[flockFile](b))))
	b.Define("flock type", form.Suchlike("Weighted", "Default"))
	b.Define("groups by attitude", byLabel(world.AttitudeNames, form.ID(Group.Noun)))
	b.Define("tags by attitude", byLabel(ItemAttitudeNames, form.Plain(jsondoc.String)))
	b.Define("root or id", form.Either(form.ID(RootInteraction.Noun), form.Plain(jsondoc.Object)))
	evaluatorForms(b)
}

func byLabel(labels []string, entry *form.Form) *form.Form {
	f := &form.Form{Kind: jsondoc.Object}
	for _, label := range labels {
		f.Keys = append(f.Keys, form.Key{Name: label, Doc: "Those that it has this attitude toward.", Form: form.List(entry)})
	}
	return f
}

func evaluatorForms(b *form.Book) {
	b.Define("CombatConfig", form.Either(form.ID(Balancing.Noun), b.Define(Balancing.Noun, form.Of[balancingFile](b))))
	b.Define("balancing type", form.OneOf(balancingTypes...))
	b.Define("combat evaluator", form.Of[evaluatorFile](b))
	b.Define("combat actions", form.Map(form.Key{Doc: "An action, under a name of your own.", Form: form.Of[actionFile](b)}))
	b.Define("action sets", form.Map(form.Key{Doc: "What it may do in the sub-state of this name.", Form: form.Of[actionSetFile](b)}))
	b.Define("combat action type", form.OneOf(combatActionTypes...))
	b.Define("aimed at", form.OneOf(aimedAt...))
	b.Define("positioning", form.OneOf(positionings...))
	b.Define("StateEvaluator", form.Of[stateEvaluatorFile](b))
	b.Define("option", form.Of[optionFile](b))

	b.Define("condition or id", form.Either(form.ID(DecisionCondition.Noun), b.Define(DecisionCondition.Noun, form.Of[conditionFile](b))))
	b.Define("condition type", form.OneOf(conditionTypes...))
	b.Define("counted", form.OneOf(counted...))

	b.Define("exponential", form.OneOf("Exponential"))
	b.Define("logistic", form.OneOf("Logistic"))
	b.Define("switch", form.OneOf("Switch"))
	b.Define("scaled", form.OneOf("Default"))
	curve := b.Define(ResponseCurve.Noun, form.Either(form.Of[exponentialFile](b), form.Of[logisticFile](b)))
	b.Define("any curve", form.Either(b.Define("curve or id", form.Either(form.ID(ResponseCurve.Noun), curve)), form.Of[scaledFile](b), form.Of[switchFile](b)))
}
