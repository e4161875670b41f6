package drill

import (
	"slices"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/rng"
)

// A tree can tell apart only so many healths and distances: those between the numbers that it and its monster name.
// A search tries one of each, so that it needs to know nothing else of the tree.

// nodes returns all of a tree's.
func nodes(n *tree.Bound) []*tree.Bound {
	all := []*tree.Bound{n}
	for _, child := range n.Children {
		all = append(all, nodes(child)...)
	}
	return all
}

// between returns a number from each stretch into which some cuts divide a range, the lowest first.
func between(low, high float64, cuts []float64) (picks []float64) {
	cuts = append(slices.DeleteFunc(cuts, func(x float64) bool { return x <= low || x >= high }), low, high)
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	for i := 1; i < len(cuts); i++ {
		picks = append(picks, cuts[i-1]+min(float64((cuts[i]-cuts[i-1])/2), 0.5))
	}
	return picks
}

// gaps returns the distances on the ground, from edge to edge, to try within a range.
func gaps(m *monster.Monster, low, high float64) []float64 {
	cuts := []float64{m.Basic.Range}
	for _, a := range m.Abilities {
		cuts = append(cuts, a.MinRange, a.Range)
	}
	for _, n := range nodes(m.Tree.Root) {
		if n.Kind == tree.TargetWithin || n.Kind == tree.Chase {
			cuts = append(cuts, n.Radius)
		}
	}
	return between(low, high, cuts)
}

// healths returns the percents to try in some phases, the highest first.
func healths(m *monster.Monster, phases uint32) []float64 {
	var cuts []float64
	for _, n := range nodes(m.Tree.Root) {
		if n.Kind == tree.HealthBelow || n.Kind == tree.Flee {
			cuts = append(cuts, n.HP)
		}
	}
	for _, p := range phasesOf(m) {
		cuts = append(cuts, p.HP)
	}
	picks := between(0, 100, cuts)
	if len(cuts) > 0 && slices.Contains(cuts[:len(cuts)-len(phasesOf(m))], 100) {
		picks = append(picks, 100)
	} else {
		picks[len(picks)-1] = 100
	}
	slices.Reverse(picks)
	return slices.DeleteFunc(picks, func(percent float64) bool {
		entered := 0
		for i, p := range phasesOf(m) {
			if percent <= p.HP {
				entered = i
			}
		}
		return phases>>entered&1 == 0
	})
}

func phasesOf(m *monster.Monster) []monster.Phase {
	if m.Boss == nil {
		return nil
	}
	return m.Boss.Phases
}

// phaseTime returns the seconds for which a boss's phases can hold a fight up.
func phaseTime(m *monster.Monster) (seconds float64) {
	for _, p := range phasesOf(m) {
		seconds += p.Transition + p.Least + 1
	}
	return seconds
}

// round returns the seconds in which a tree can get to every node once.
func round(m *monster.Monster) float64 {
	seconds, timer := 2+m.Basic.Cooldown, 0.0
	for _, n := range nodes(m.Tree.Root) {
		switch n.Kind {
		case tree.Cooldown, tree.Random:
			timer = max(timer, n.Seconds)
		case tree.Chase:
		case tree.Plugin:
			seconds += 10
		default:
			seconds += lasts(m, n)
		}
	}
	return seconds + timer
}

// slowest returns the longest that one of a monster's abilities keeps it waiting.
func slowest(m *monster.Monster) (seconds float64) {
	for _, a := range m.Abilities {
		seconds = max(seconds, a.Opening, a.Cooldown, a.InterruptedCooldown)
	}
	return seconds
}

// quest is something to bring a monster to do in a fight.
type quest struct {
	healths, gaps []float64
	opening       float64 // seconds before which it cannot happen
	done          func(*bout) bool
}

// longRounds is how many rounds a search goes on for once no steady distance has worked, so that a rare draw comes up.
const longRounds = 40

// search plays fights on from a moment until a quest is done, and returns that fight, or nil.
func (start *moment) search(q quest) *bout {
	m, doing := start.bout.m, start.bout.doing
	patience := q.opening + round(m) + phaseTime(m)
	fight := func(health, gap, seconds float64, each func(*bout)) *bout {
		b := start.resume(doing)
		b.gap, b.prolongs = gap, true
		b.holdApart()
		b.engage()
		b.setHealth(health)
		done := b.until(seconds, func() bool {
			if q.done(b) {
				return true
			}
			if each(b); b.saw(brain.ResetEvent) != nil {
				b.engage()
				b.setHealth(health)
			}
			return false
		})
		if !done {
			return nil
		}
		return b
	}
	for _, health := range q.healths {
		for _, gap := range q.gaps {
			if b := fight(health, gap, patience, func(*bout) {}); b != nil {
				return b
			}
		}
	}
	// The tree may need the distance to change, or luck, or another ability to have come first.
	anywhere, dice := append(gaps(m, 0, farthest(m)), q.gaps...), rng.New(start.bout.seed, 0)
	for _, health := range q.healths {
		if b := fight(health, anywhere[0], patience+float64(2*slowest(m))+float64(longRounds*round(m)), func(b *bout) {
			if dice.Float()*b.w.TickRate() < 1 {
				b.gap = anywhere[dice.Intn(len(anywhere))]
			}
		}); b != nil {
			return b
		}
	}
	return nil
}

// farthest returns the range of a monster's longest attack.
func farthest(m *monster.Monster) float64 {
	reach := m.Basic.Range
	for _, a := range m.Abilities {
		reach = max(reach, a.Range)
	}
	return reach
}

// finding is the moment at which a monster has just begun an ability.
type finding struct {
	cast    *moment // nil if it never does
	problem string  // that ended the search
}

// findCast searches once for each ability of the drill's monster, and its elite's each time.
func (d *drill) findCast(m *monster.Monster, a *monster.Ability) *finding {
	if f := d.found[a]; f != nil && (m == d.m || f.cast == nil) {
		return f
	}
	if d.over() {
		return new(finding)
	}
	start, f := d.begin(m, max(slowest(m), round(m), phaseTime(m)), "in a fight"), new(finding)
	start.audit.on = true
	if b := start.save().search(quest{healths(m, a.Phases), gaps(m, a.MinRange, a.Range), a.Opening, func(b *bout) bool {
		e := b.saw(brain.CastEvent)
		return e != nil && e.Text == a.ID
	}}); b != nil {
		f.cast = b.save()
	}
	if f.problem, d.problem = d.problem, ""; m == d.m {
		d.found[a] = f
	}
	return f
}
