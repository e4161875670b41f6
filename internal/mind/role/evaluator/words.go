package evaluator

import (
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/trace"
)

func (f *fighter) explain(t *role.Telling) {
	f.tally(t.NPC)
	set := f.setNow(t.NPC)
	switch pending := *t.Word(f.pending); {
	case !f.fighting(t.NPC):
		t.Say("it works only in %v", diag.Either(f.mains))
	case t.InTransition() || !t.CanAttack():
		t.Say("it waits for a transition, an attack or the pause after one")
	case pending != 0:
		t.Say("it has chosen %v, which waits for its launch", f.actions[pending-1].Name)
	case set < 0:
		t.Say("it has no set of actions for %v", t.StateName())
	default:
		t.Say("enemies remembered: %v; its RunConditions score %v, MinRunUtility is %v",
			f.enemies.count(t.NPC), trace.Setting(f.run.utility(t.NPC, f.target(t.NPC), 0)), trace.Setting(f.MinRun))
		for _, i := range f.sets[set].Actions {
			t.Say("%v scores %v", f.actions[i].Name, trace.Setting(f.bestScore(t.NPC, &f.actions[i])))
		}
	}
}

func (f *fighter) bestScore(n *role.NPC, act *action) (best float64) {
	known := f.enemies
	switch act.Target {
	case assets.Itself:
		return act.utility(n, &n.View, f.MinAction)
	case assets.AnAlly:
		known = f.allies
	}
	for place := range maxTargets {
		if target := known.at(n, place); target != nil {
			best = max(best, act.utility(n, target, f.MinAction))
		}
	}
	return best
}

func (e *stateEvaluator) explain(t *role.Telling) {
	e.tally(t.NPC)
	if *t.Word(e.off) != 0 {
		t.Say("it is switched off")
	} else if dueAt := *t.Word(e.dueAt); t.Age < dueAt {
		t.Say("it chooses again in %v s", trace.Beside(t.Seconds(dueAt-t.Age), 0))
	}
	for i, o := range e.Options {
		t.Say("%v scores %v", strings.TrimSuffix(o.State+"."+o.SubState, "."), trace.Setting(e.options[i].utility(t.NPC, nil, e.MinUtility)))
	}
}
