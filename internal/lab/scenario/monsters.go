package scenario

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// linkMonster finds an entry's monster.
func (s *Scenario) linkMonster(n *npc) (err error) {
	n.Name = cmp.Or(n.Name, n.Monster.Text)
	if n.monster, err = s.content.Monster(n.Monster); err != nil {
		return err
	}
	if s.admitSummons(n.monster); n.Elite && n.monster.AsElite != nil {
		n.monster = n.monster.AsElite
	}
	if arena := n.arena(); arena != nil {
		n.At = place{arena.At.X, arena.At.Y, arena.At.Z}
	}
	return nil
}

// arena returns the one in which an entry starts, or nil.
func (n *npc) arena() *monster.Arena {
	if n.monster == nil || n.monster.Boss == nil || n.Has("At") {
		return nil
	}
	return n.monster.Boss.Arena
}

func (s *Scenario) checkMonsters(log *diag.Log) {
	entries := s.entries()
	if i := slices.IndexFunc(entries, func(n *npc) bool { return n.monster != nil }); i >= 0 && len(s.Players) == 0 {
		log.Warn(diag.Unreachable, cmp.Or(entries[i].Monster.Span, s.Span("")), "with no player in the scenario, its monsters sleep").
			Help(`add one to "Players", within %v blocks of them`, cmp.Or(s.WakeRadius, s.content.Settings.WakeRadius, monster.WakeRadius))
	}
	for i := range s.NPCs {
		switch n := &s.NPCs[i]; {
		case !n.Has("Monster") && (n.Has("Elite") || n.Has("Linked")):
			log.Error(diag.IgnoredKey, n.Span(""), `Elite and Linked need a "Monster"`)
		case n.Has("Monster") && (n.Has("Role") || n.Has("Schedule") || n.Has("Flock")):
			log.Error(diag.IgnoredKey, n.Monster.Span, "a monster has no Role, Schedule or Flock").Help(`for a pack of them, use "Count" and "Linked"`)
		case n.monster != nil && n.Elite && !n.monster.Elite:
			log.Error(diag.BadValue, n.Span("Elite"), "%s is a boss, which has no elite", n.monster.ID)
		case n.arena() != nil && !strings.EqualFold(n.arena().Map, s.Map.Text):
			where, fix := "on open ground", `leave out "Map"`
			if id := n.arena().Map; id != "" {
				where, fix = "on the map "+id, `set "Map" to `+strconv.Quote(id)
			}
			log.Error(diag.BadValue, n.Monster.Span, "the arena of %s is %s, and the scenario is not", n.monster.ID, where).Help(`%s, or give the boss an "At"`, fix)
		}
	}
}

var monsterVerbs = []*verb{{
	name: "AddThreat", needs: "Who Target Amount",
	input: func(s *step, who *world.Body, target world.ID) world.Input {
		return brain.AddThreat(target, who.ID, s.Amount)
	},
	check: func(s *Scenario, st *step, log *diag.Log) {
		npcs, players := s.meant(st.Target.Text)
		if len(npcs)+players > 0 && !s.mayBeAnyone(st.Target.Text) && !slices.ContainsFunc(npcs, func(n *npc) bool { return n.monster != nil || n.Has("Monster") }) {
			log.Error(diag.BadValue, st.Target.Span, "only a monster keeps threat, and %s is none", st.Target.Text)
		}
	},
	words: func(s *step) string { return "gains " + prose.Round(s.Amount, 1) + " threat with " + s.Target.Text },
}}

// weight is that of a hit in a file.
type weight world.Weight

// DecodeJSON implements [jsondoc.Decoder].
func (w *weight) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	i := slices.Index(world.Weights, strings.ToLower(v.Str))
	if *w = weight(max(i, 0)); i < 0 {
		log.Error(diag.BadValue, v.Span, "%s is %s", cmp.Or(v.Key, "a weight"), diag.Either(world.Weights)).Suggest(v.Str, world.Weights)
	}
}

// admitMonster adds an entry for the monsters of one kind that arrive during a run, and for their summons. They are called id#1, id#2 and so on.
func (s *Scenario) admitMonster(m *monster.Monster) {
	if !slices.ContainsFunc(s.arrivals, func(n *npc) bool { return n.Name == m.ID }) {
		s.arrivals = append(s.arrivals, &npc{Name: m.ID, Count: world.MaxNPCs, monster: m})
		s.admitSummons(m)
	}
}

func (s *Scenario) admitSummons(m *monster.Monster) {
	if m.Boss == nil {
		return
	}
	for _, phase := range m.Boss.Phases {
		for _, summons := range phase.Summons {
			s.admitMonster(summons.Monster)
		}
	}
}
