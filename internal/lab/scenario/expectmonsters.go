package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// monsterFields is what the fields of monsters' events must be.
type monsterFields struct {
	Monster     jsondoc.Name `refers:"monster" doc:"The event's monster must fit this. * stands for any text."`
	Nameplate   jsondoc.Name `doc:"The event's nameplate must fit this. * stands for any text."`
	Ability     jsondoc.Name `refers:"ability" doc:"The event's ability must fit this. * stands for any text."`
	Shape       jsondoc.Name `doc:"The event's shape must fit this. * stands for any text."`
	Outcome     jsondoc.Name `doc:"The event's outcome must fit this. * stands for any text."`
	Cause       jsondoc.Name `doc:"The event's cause must fit this. * stands for any text."`
	Hit         jsondoc.Name `doc:"The event's hit must fit this. * stands for any text."`
	CombatState jsondoc.Name `doc:"The event's combatState must fit this. * stands for any text."`
	Reaction    jsondoc.Name `doc:"The event's reaction must fit this. * stands for any text."`
	Clip        jsondoc.Name `doc:"The event's clip must fit this. * stands for any text."`
	Material    jsondoc.Name `doc:"The event's material must fit this. * stands for any text."`
	Impact      jsondoc.Name `doc:"The event's impact must fit this. * stands for any text."`
	Level       *bounds      `doc:"The event's level must be this, or from [least, most]."`
	Aura        *bounds      `doc:"The event's aura must be this, or from [least, most]."`
	ID          *bounds      `doc:"The event's id must be this, or from [least, most]."`
	HitTick     *bounds      `doc:"The event's hitTick must be this, or from [least, most]."`
	Cooldown    *bounds      `doc:"The event's cooldown must be this, or from [least, most]."`
	Seconds     *bounds      `doc:"The event's seconds must be this, or from [least, most]."`
	Radius      *bounds      `doc:"The event's radius must be this, or from [least, most]."`
	InnerRadius *bounds      `doc:"The event's innerRadius must be this, or from [least, most]."`
	Angle       *bounds      `doc:"The event's angle must be this, or from [least, most]."`
	Length      *bounds      `doc:"The event's length must be this, or from [least, most]."`
	Width       *bounds      `doc:"The event's width must be this, or from [least, most]."`
	Elite       *bool        `doc:"Whether it is an elite."`
}

// monsterEvents are those that are always about a monster.
var monsterEvents = []world.EventKind{world.TelegraphEvent, world.TelegraphEndEvent, brain.TargetEvent, brain.CastEvent, brain.CastEndEvent,
	brain.ReactionEvent, brain.EvadeEvent, brain.PhaseEvent, brain.BreakEvent, brain.LeashEvent, brain.ResetEvent}

// monstersOf returns the monsters that a name can mean. It is not sure if another error covers the name.
func (s *Scenario) monstersOf(name string) (list []*monster.Monster, sure bool) {
	npcs, players := s.meant(name)
	sure = len(npcs)+players > 0 || name == "*"
	for _, n := range npcs {
		if n.monster != nil {
			// One that arrives during the run may be an elite.
			if list = append(list, n.monster); n.monster.AsElite != nil && slices.Contains(s.arrivals, n) {
				list = append(list, n.monster.AsElite)
			}
		} else if n.Has("Monster") {
			sure = false
		}
	}
	return list, sure
}

// vocabulary is the texts that some monsters' events can have.
type vocabulary struct {
	ids, nameplates, abilities, shapes, phases, reactions, clips, materials, impacts []string
}

func (v *vocabulary) add(m *monster.Monster, ability jsondoc.Name) {
	v.ids, v.nameplates = append(v.ids, m.ID), append(v.nameplates, m.Nameplate())
	for _, a := range m.Abilities {
		if v.abilities = append(v.abilities, a.ID); ability.Text == "" || fits(a.ID, ability.Text) {
			v.shapes = append(v.shapes, a.Figure.Outline.String())
		}
	}
	if m.Boss != nil {
		for _, p := range m.Boss.Phases {
			v.phases = append(v.phases, p.ID)
		}
	}
	for _, r := range m.Bestiary.Combat.Reactions {
		v.reactions, v.clips = append(v.reactions, r.ID), append(v.clips, r.ID)
	}
	v.reactions = append(v.reactions, brain.Death)
	v.clips = slices.Concat(v.clips, slices.Sorted(maps.Values(m.ReactionSet.Clips)), m.ReactionSet.Deaths[:])
	v.materials, v.impacts = append(v.materials, m.HitMaterial.ID), append(v.impacts, m.HitMaterial.Impacts[:]...)
}

// checkFight refuses what no monster that is meant by an expectation can do.
func (s *Scenario) checkFight(x *expectation, log *diag.Log) {
	kind, subject := x.kind(), x.Who
	outcomes := []string{brain.Finished, brain.Interrupted, brain.Failed}
	switch kind {
	case world.TelegraphEndEvent:
		outcomes = []string{world.TelegraphHit, world.TelegraphCancelled}
	case brain.EvadeEvent:
		checkAmongFew(x.Reason, "reason", []string{"returning", "transition"}, log)
	case world.DamageEvent:
		subject = x.By
	case brain.XPEvent:
		subject = x.Target
		if npcs, players := s.meant(cmp.Or(x.Who.Text, "*")); len(npcs) > 0 && players == 0 {
			log.Error(diag.BadValue, x.Event.Span, `the event "xp" is about the player who earns it`).Help(`the monster is its "Target"`)
		}
	}
	checkAmongFew(x.Outcome, "outcome", outcomes, log)
	checkAmongFew(x.Cause, "cause", brain.Causes[1:], log)
	checkAmongFew(x.Hit, "hit", world.Weights, log)
	checkAmongFew(x.CombatState, "combat state", monster.States, log)

	monsters, sure := s.monstersOf(cmp.Or(subject.Text, "*"))
	if !sure {
		return
	}
	who := subject.Text
	if who == "" || who == "*" {
		who = "anyone in the scenario"
	}
	can := func(m *monster.Monster) bool {
		return (kind != brain.PhaseEvent || m.Boss != nil && len(m.Boss.Phases) > 1) && (kind != brain.BreakEvent || m.Boss != nil && m.Boss.Break.Pressure > 0)
	}
	if (slices.Contains(monsterEvents, kind) || kind == brain.XPEvent) && !slices.ContainsFunc(monsters, can) {
		needs := cmp.Or(map[world.EventKind]string{brain.PhaseEvent: "a boss with phases", brain.BreakEvent: "a boss that can be broken"}[kind], "a monster")
		log.Error(diag.BadValue, x.Event.Span, "the event %q needs %s, which is not true of %s", x.Event.Text, needs, who)
		return
	}
	var v vocabulary
	for _, m := range monsters {
		v.add(m, x.Ability)
	}
	check := func(name jsondoc.Name, noun string, known []string) {
		checkFits(name, strings.Replace(who, "anyone in the scenario", "the cast", 1)+" has no "+noun, known, log)
	}
	check(x.Monster, "monster", v.ids)
	check(x.Nameplate, "nameplate", v.nameplates)
	check(x.Ability, "ability", v.abilities)
	if x.Ability.Text == "" || len(v.shapes) > 0 { // or the ability is unknown
		check(x.Shape, strings.TrimSpace(x.Ability.Text+" telegraph of the shape"), v.shapes)
	}
	check(x.Reaction, "reaction", v.reactions)
	check(x.Clip, "clip", v.clips)
	check(x.Material, "material", v.materials)
	check(x.Impact, "impact", v.impacts)
	if kind == brain.PhaseEvent {
		check(x.From, "phase", v.phases)
		check(x.To, "phase", v.phases)
	}
	if npcs, players := s.meant(x.Who.Text); kind == world.AttackEvent && players == 0 && len(npcs) > 0 && !s.mayBeAnyone(x.Who.Text) &&
		!slices.ContainsFunc(npcs, func(n *npc) bool { return n.monster == nil }) {
		check(x.Attack, "attack", []string{brain.BasicAttack})
	}
	if x.Elite != nil && *x.Elite && !slices.ContainsFunc(monsters, func(m *monster.Monster) bool { return m.Elite }) {
		log.Error(diag.BadValue, x.Span("Elite"), "Elite is not true of %s", who)
	}
}

// checkAmongFew is checkFits for a list that is short enough to print.
func checkAmongFew(name jsondoc.Name, noun string, known []string, log *diag.Log) {
	if name.Span.File != nil && !slices.ContainsFunc(known, func(k string) bool { return fits(k, name.Text) }) {
		log.Error(diag.BadValue, name.Span, "there is no %s %q", noun, name.Text).Help("it is %s", diag.Either(known)).Suggest(name.Text, known)
	}
}
