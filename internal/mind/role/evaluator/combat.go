package evaluator

import (
	"slices"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// fighter is one role's combat action evaluator.
type fighter struct {
	*assets.CombatEvaluator
	scorer
	enemies, allies targets

	// The rest is there once a sensor has said where it works.
	mains    []string
	anywhere bool
	run      option
	actions  []action
	sets     []actionSet
	slot     role.Slot

	// These lie in a row, and are cleared when the fight is left.
	engaged  role.Cell
	pending  role.Cell // the ability that waits for its launch, from 1
	launched role.Cell // the one that is running, likewise
	offer    role.Cell // the set whose basic attack is on offer, likewise
	cooling  role.Cell // the set whose basic attack is running, likewise
	wants    role.Cell
	chosen   role.Cell // the target of the last action

	wanted                         role.Cell // two numbers
	giveUpAt, offerEnds, restUntil role.Cell
}

// Where the wanted range comes from.
const (
	wantsNothing = iota
	wantsBasic
	wantsAction
)

type action struct {
	*assets.CombatAction
	option
	attack attack
}

type actionSet struct {
	*assets.ActionSet
	attacks []attack
	turn    role.Cell
}

// newFighter returns nil if the configuration has no evaluator.
func newFighter(a *role.Attrs, config *jsondoc.Value) *fighter {
	e := a.Library().CombatEvaluator(config)
	if a.Adopt(e.Reading); !e.Present {
		return nil
	}
	f := &fighter{CombatEvaluator: e, enemies: newTargets(a), allies: newTargets(a)}
	f.known = f
	f.engaged, f.pending, f.launched, f.offer, f.cooling, f.wants = a.Remember(1), a.Remember(1), a.Remember(1), a.Remember(1), a.Remember(1), a.Remember(1)
	f.chosen = a.Remember(role.EntityWords)
	return f
}

// workIn has the evaluator work in some main states or, given none, in all.
func (f *fighter) workIn(a *role.Attrs, mains []string) {
	if f.slot == 0 {
		f.build(a)
	}
	f.anywhere = f.anywhere || mains == nil
	for _, main := range mains {
		if slices.Contains(f.mains, main) {
			continue
		}
		f.mains = append(f.mains, main)
		for _, act := range f.Actions {
			if act.State == main || act.State == "" && act.SubState != "" {
				a.AddState(combatName, main, act.SubState)
			}
		}
	}
}

func (f *fighter) build(a *role.Attrs) {
	f.slot, f.wanted = a.SlotNamed("CAETargetSlot"), a.Remember(2*role.FloatWords)
	f.giveUpAt, f.offerEnds, f.restUntil = a.Remember(1), a.Remember(1), a.Remember(1)
	f.run = f.option(a, f.RunConditions, 1)
	for i := range f.Actions {
		act := action{CombatAction: &f.Actions[i]}
		act.option = f.option(a, act.Conditions, act.Weight)
		if act.Ability != nil {
			act.attack = newAttack(a, act.Ability, act.Vars, act.Name)
		}
		f.actions = append(f.actions, act)
	}
	for i := range f.Sets {
		set := actionSet{ActionSet: &f.Sets[i], turn: a.Remember(1)}
		for _, root := range set.Basic.Attacks {
			set.attacks = append(set.attacks, newAttack(a, root, set.Basic.InteractionVars, "BasicAttack"))
		}
		f.sets = append(f.sets, set)
	}
	a.BeforeInstructions(combatName, f.decide, f.explain)
}

func (f *fighter) fighting(n *role.NPC) bool {
	main, _ := n.StateParts()
	return f.anywhere || slices.Contains(f.mains, main)
}

// setNow returns the index of the sub-state's set, or -1.
func (f *fighter) setNow(n *role.NPC) int {
	_, sub := n.StateParts()
	return slices.IndexFunc(f.sets, func(s actionSet) bool { return s.SubState == sub })
}

func (f *fighter) decide(n *role.NPC) {
	f.tally(n)
	if !f.fighting(n) {
		for c := f.engaged; c < f.chosen+role.EntityWords; c++ {
			*n.Word(c) = 0
		}
		forget(n, f.total)
		return
	}
	if n.InTransition() || !n.CanAttack() {
		return
	}
	*n.Word(f.engaged) = 1
	f.settle(n)
	if set := f.setNow(n); set >= 0 && *n.Word(f.pending) == 0 && f.run.utility(n, f.target(n), 0) >= f.MinRun {
		f.choose(n, &f.sets[set])
	}
	f.aim(n)
}

// settle deals with the attack that has just ended, and with an ability that can no longer be launched.
func (f *fighter) settle(n *role.NPC) {
	if launched := n.Word(f.launched); *launched != 0 {
		f.want(n, f.actions[*launched-1].After)
		*launched = 0
	}
	if cooling := n.Word(f.cooling); *cooling != 0 {
		rest := f.sets[*cooling-1].Basic.CooldownRange
		*n.Word(f.restUntil), *cooling = n.After(n.Dice.Between(rest[0], rest[1])), 0
	}
	if pending := n.Word(f.pending); *pending != 0 && (n.Age >= *n.Word(f.giveUpAt) || f.target(n) == nil) {
		*pending, *n.Word(f.wants) = 0, wantsNothing
		n.SetEntity(f.chosen, world.Nobody)
	}
}

// target returns whom the last action was for, while they are remembered. A friend counts only until the launch.
func (f *fighter) target(n *role.NPC) *world.View {
	if pending := *n.Word(f.pending); pending != 0 && f.actions[pending-1].Target == assets.AnAlly {
		return f.allies.find(n, n.Entity(f.chosen))
	}
	return f.enemies.find(n, n.Entity(f.chosen))
}

// want sets the wanted range, unless it is given none.
func (f *fighter) want(n *role.NPC, distance *[2]float64) {
	if distance != nil {
		*n.Word(f.wants) = wantsAction
		n.SetFloat(f.wanted, distance[0])
		n.SetFloat(f.wanted+role.FloatWords, distance[1])
	}
}

// choose scores a set's actions for each target, and begins the best.
func (f *fighter) choose(n *role.NPC, set *actionSet) {
	var whom *world.View
	best, most := -1, 0.0
	consider := func(i int, target *world.View) {
		if target == nil {
			return
		}
		if utility := f.actions[i].utility(n, target, f.MinAction); utility > most {
			best, most, whom = i, utility, target
		}
	}
	for _, i := range set.Actions {
		act, known := &f.actions[i], f.enemies
		if act.State != "" && !n.HasState(act.State, act.SubState) {
			continue // the file was written for another role, and this one would be stuck there
		}
		switch act.Target {
		case assets.Itself:
			consider(i, &n.View)
			continue
		case assets.AnAlly:
			known = f.allies
		}
		for place := range maxTargets {
			consider(i, known.at(n, place))
		}
	}
	// The state may begin a tick before its sensors have collected anybody, which must not cost a turn.
	if best >= 0 || f.enemies.count(n) > 0 {
		f.run.use(n)
		forget(n, f.recent)
	}
	if best >= 0 {
		f.begin(n, best, whom)
	}
}

func (f *fighter) begin(n *role.NPC, index int, target *world.View) {
	act := &f.actions[index]
	if *n.Word(f.offer) = 0; act.Target != assets.Itself {
		n.SetEntity(f.chosen, target.ID)
		f.slot.Set(n, target.ID)
	}
	if act.State != "" {
		n.EnterState(act.State, act.SubState)
	} else if main, _ := n.StateParts(); act.SubState != "" {
		n.EnterState(main, act.SubState)
	}
	switch {
	case act.Ability == nil:
		if act.State == "" {
			*n.Word(f.wants) = wantsNothing
		}
		act.use(n)
		f.want(n, act.After)
	case act.Target == assets.Itself:
		f.launch(n, index, act.attack.ownTarget(n), role.Aim{})
	default:
		*n.Word(f.pending), *n.Word(f.giveUpAt) = uint32(index+1), n.After(act.Patience)
		f.want(n, act.Range)
	}
}
