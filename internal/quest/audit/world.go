package audit

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	days "github.com/throng/throng/internal/mind/schedule/audit"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// checkSupply reports the monsters and items that quests need, and that never come.
func (c *checker) checkSupply(supply *quest.Supply) {
	given, rewarded := gifts(c.book), map[quest.Var][]int32{}
	for _, q := range c.book.Quests {
		for _, op := range q.Rewards {
			rewarded[op.Var] = append(rewarded[op.Var], op.Amount)
		}
	}
	for _, q := range c.book.Quests {
		for _, step := range q.Steps {
			key := strings.ToLower(step.Target.Text)
			switch stock, gifts := supply.Foes[key], given[step.Item]; {
			case c.book.FromHost[key] || !q.Own || step.Task != quest.Kill && step.Task != quest.Collect:
			case step.Task == quest.Collect && gifts == nil:
				c.checkItem(supply, step.Target.Text, c.demand(step, supply.Sure[key]), step.Target.Span, diag.Error)
			case step.Task == quest.Collect && c.tried[step.Item] != nil && len(gifts) == len(rewarded[step.Item]):
				all := supply.Yield[key]
				for _, amount := range gifts {
					all += float64(amount)
				}
				if needed := c.demand(step, all); all < float64(needed) {
					c.log.Error(diag.NeverSpawns, step.Target.Span, "by now a player needs %d of %s, and all rewards and drops give %v", needed, step.Target.Text, all)
				}
			case step.Task == quest.Collect:
			case stock == nil:
				c.log.Error(diag.NeverSpawns, step.Target.Span, "%s needs %s, which no area, arena or spawn file brings", step, step.Target.Text).
					Help(`if the game spawns it, list it under "fromHost": {"spawns": […]}`)
			case stock.Count < float64(c.demand(step, stock.Count)):
				c.log.Error(diag.NeverSpawns, step.Target.Span, "by now a player has to kill %d of %s, but only %v ever spawn, and none comes back",
					c.demand(step, stock.Count), step.Target.Text, stock.Count)
			}
		}
	}
	for _, s := range c.book.Scenes {
		for i := 0; s.Speaker != nil && i < len(s.Reach); i++ {
			op := &c.book.Ops[s.Reach[i]]
			for _, t := range testsOf(op, nil) {
				if v := c.book.Variables[t.Var]; v.Kind == quest.ItemVar && given[t.Var] == nil && !c.book.FromHost[strings.ToLower(v.Name)] && !op.Span.File.Base {
					given[t.Var] = []int32{} // once is enough
					c.checkItem(supply, v.Name, int64(t.Least), op.Span, c.severityOfLack(s, t.Var))
				}
			}
		}
	}
}

// demand adds up what a step needs of its foe or item, and what the steps that must come before it have used up. With no end to the supply, that is idle.
func (c *checker) demand(step *quest.Step, supply float64) int64 {
	total := int64(step.Count)
	for _, q := range lineage(step.Quest, !math.IsInf(supply, 1)) {
		for _, other := range q.Steps {
			if other.Task == step.Task && !other.Keeps && strings.EqualFold(other.Target.Text, step.Target.Text) && (q != step.Quest || other.Stage < step.Stage) {
				total += int64(other.Count)
			}
		}
	}
	return total
}

// lineage lists a quest and, if it is to go back, all that must be done before it.
func lineage(q *quest.Quest, back bool) []*quest.Quest {
	list, listed := []*quest.Quest{q}, map[*quest.Quest]bool{q: true}
	for i := 0; back && i < len(list); i++ {
		for _, other := range list[i].Requires {
			if !listed[other] {
				listed[other], list = true, append(list, other)
			}
		}
	}
	return list
}

// severityOfLack makes it an error if a scene cannot move its quest on without an item.
func (c *checker) severityOfLack(s *quest.Scene, item quest.Var) diag.Severity {
	needs := false
	for _, v := range c.scenes[s].visits {
		for _, m := range v.moves {
			if s.Quest != nil && slices.ContainsFunc(m.Result, func(set Setting) bool { return set.Var == s.Quest.Var }) {
				if needs = slices.ContainsFunc(m.Needs, func(set Setting) bool { return set.Var == item }); !needs {
					return diag.Warning
				}
			}
		}
	}
	if needs {
		return diag.Error
	}
	return diag.Warning
}

func (c *checker) checkItem(supply *quest.Supply, item string, count int64, at diag.Span, severity diag.Severity) {
	const help = `if the game has it, list it under "fromHost": {"items": […]}`
	key := strings.ToLower(item)
	switch droppers, yield := supply.Droppers[key], supply.Yield[key]; {
	case supply.Sure[key] >= float64(count):
	case yield >= float64(count):
		c.log.Warn(diag.NeverSpawns, at, "by now a player needs %d of %s, and those who drop it never come back, and may leave only %v", count, item, supply.Sure[key])
	case yield > 0:
		c.log.Report(severity, diag.NeverSpawns, at, "by now a player needs %d of %s, but those who drop it never come back, and leave %v at most", count, item, yield)
	case droppers != nil:
		c.log.Report(severity, diag.NeverSpawns, at, "this needs %s, which only %s drops, and no area, arena or spawn file brings that", item, diag.Either(droppers)).Help(help)
	default:
		c.log.Report(severity, diag.NeverSpawns, at, "this needs %s, which nothing that spawns drops, and no dialogue or reward gives", item).Help(help).Suggest(item, supply.Items)
	}
}

// landmarks is how many of a map's other locations are asked whether a place can be walked to.
const landmarks = 7

// lands tests the ways that a player walks.
type lands struct {
	book      *quest.Book
	schedules *schedule.Book
	charts    map[*terrain.Terrain]*nav.Chart
	open      map[*schedule.Location]bool
}

// leads reports whether a player can get within some blocks of a place. A search that gives up is no proof of the opposite.
func (l *lands) leads(t *terrain.Terrain, from, to geom.Vec3, within float64) bool {
	walker := world.Players.Walker()
	if l.charts[t] == nil {
		l.charts[t] = nav.NewChart(t, walker)
	}
	result := l.charts[t].Measure(t.Lift(from.Cell().Floor(), walker), &nav.Goal{At: to, Within: within, Below: -max(within, 2), Above: max(within, 2)})
	return result.Found || result.GaveUp
}

// reachable reports whether players get to where an NPC is: from the start if the files name one, and
// else from most of the places of others, or from the ground around all that is built.
func (l *lands) reachable(s *schedule.Schedule, to *schedule.Location) (open bool) {
	open, known := l.open[to]
	if known || to.Map == "" || to.OnHostTerrain {
		return open || !known
	}
	defer func() { l.open[to] = open }()
	const within = quest.TalkRange
	t := to.Ground.Terrain()
	if l.book.Start != nil && to.Ground.Stands(*l.book.Start) {
		return l.leads(t, *l.book.Start, to.At, within)
	}
	others := slices.DeleteFunc(slices.Clone(l.schedules.Locations), func(other *schedule.Location) bool {
		return other.Ground != to.Ground || slices.Contains(s.Locations, other)
	})
	asked, found := min(len(others), landmarks), 0
	for i := 0; i < asked && 2*found < asked; i++ {
		if l.leads(t, others[i*len(others)/asked].At, to.At, within) {
			found++
		}
	}
	corner := t.Around(to.At, to.At, 2).Min
	return asked > 0 && 2*found >= asked || l.leads(t, geom.Vec3{X: corner.X, Z: corner.Z}, to.At, within)
}

// checkPlaces reports those whom a quest needs and who cannot be talked to on some day, and the places that cannot be walked to.
func (c *checker) checkPlaces(supply *quest.Supply, schedules *schedule.Book) {
	l := &lands{c.book, schedules, map[*terrain.Terrain]*nav.Chart{}, map[*schedule.Location]bool{}}
	met := map[*quest.Speaker]*schedule.Location{}
	for _, sp := range c.book.Speakers {
		tried := map[string]bool{}
		for _, need := range sp.Topics {
			if need.Marker().Quest == nil || !need.Quest.Own {
				continue
			}
			facts := c.factsBefore(need.Quest)
			for _, s := range schedules.OfNpc(sp.NpcID) {
				if key := s.ID + " " + strings.Join(facts, " "); !s.Broken && !tried[key] && !tried[s.ID] {
					place, fails := c.checkHours(l, s, need, facts)
					met[sp], tried[key], tried[s.ID] = cmp.Or(met[sp], place), true, fails
				}
			}
		}
	}
	for _, q := range c.book.Quests {
		from := met[q.Giver]
		if from == nil || from.Map == "" || from.OnHostTerrain || !q.Own {
			continue
		}
		t := from.Ground.Terrain()
		for _, step := range q.Steps {
			if there := schedules.Location(step.Target.Text); step.Task == quest.Reach && (there == nil || there.Ground == from.Ground) && !l.leads(t, from.At, step.At, step.Radius) {
				c.log.Error(diag.NoWay, step.Span, "no way leads within %v blocks of this place from %s, where %s gives the quest", step.Radius, from.ID, q.Giver.NpcID)
			}
			homes := supply.Homes(step.Task, step.Target.Text)
			for _, v := range c.scenes[step.Scene].outer {
				if item := c.book.Variables[v]; homes == nil && item.Kind == quest.ItemVar && !c.book.FromHost[strings.ToLower(item.Name)] && c.severityOfLack(step.Scene, v) == diag.Error {
					homes = supply.Homes(quest.Collect, item.Name)
				}
			}
			if len(homes) > 0 && !slices.ContainsFunc(homes, func(h quest.Home) bool { return h.Terrain != t || l.leads(t, from.At, h.At, h.Radius/2) }) {
				c.log.Error(diag.NoWay, step.Span, "no way leads to %s, where this is found, from %s, where %s gives the quest", homes[0].ID, from.ID, q.Giver.NpcID)
			}
		}
	}
}

// factsBefore lists those that the quests which one requires have brought about, in lower case.
func (c *checker) factsBefore(q *quest.Quest) (facts []string) {
	for _, earlier := range lineage(q, c.book.Names(quest.FactVar) != nil)[1:] {
		for _, op := range earlier.Rewards {
			if v := c.book.Variables[op.Var]; v.Kind == quest.FactVar {
				facts = append(facts, strings.ToLower(v.Name))
			}
		}
	}
	slices.Sort(facts)
	return slices.Compact(facts)
}

// checkHours returns a place at which the NPC can be met, if there is one.
func (c *checker) checkHours(l *lands, s *schedule.Schedule, need *quest.Scene, facts []string) (met *schedule.Location, fails bool) {
	sp := need.Speaker
	var awake *schedule.Location // on the last day that was looked at
	day, found := days.FindDay(s, facts, func(p *schedule.Plan) bool {
		awake = nil
		for _, segment := range p.Segments {
			if !listens(segment.Block) {
				continue
			}
			if awake = segment.Location; l.reachable(s, awake) {
				met = cmp.Or(met, awake)
				return false
			}
		}
		return true
	})
	if !found {
		return met, false
	}
	var d *diag.Diagnostic
	if awake == nil {
		d = c.log.Error(diag.GiverUnavailable, need.Span, "the quest %q needs %s, who sleeps or is kept in a scene all day%s", need.Quest.ID, sp.NpcID, day)
	} else {
		d = c.log.Error(diag.GiverUnavailable, need.Span, "the quest %q needs %s, who is awake only where no way leads, such as %s,%s", need.Quest.ID, sp.NpcID, awake.ID, day).
			Help(`if players begin in that part of the map, say so with "start"`)
	}
	c.fault(sp, d).Note(s.Source.Span("ScheduleId"), "here is the schedule")
	return met, true
}
