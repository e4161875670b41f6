package fairness

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world"
)

// trial is one ability on some ground, with what overlaps it.
type trial struct {
	*Options
	ground  *ground
	monster *monster.Monster
	ability *monster.Ability
	count   int
	first   *forerunner // may be nil

	searched map[forerunner]scene // the worst with each, where the zero one stands for none
	dice     rng.Stream
	marks    []mark // room to work in
}

// scene is one way for a trial to fall out.
type scene struct {
	start  geom.Vec3
	origin geom.Vec3
	toward geom.Vec2
	// The forerunner was aimed at where the player was then, which is strayed from the start.
	// Its caster stands at caster, unless that is the origin.
	strayed geom.Vec2
	caster  geom.Vec3

	need float64 // seconds from the mark until the player is safe
}

// layAll returns a scene's marks, those under test first. They hold until the next call.
func (t *trial) layAll(s *scene) []mark {
	t.marks = t.lay(t.marks[:0], t.monster, t.ability, t.count, s.origin, s.toward, 0)
	if f := t.first; f != nil {
		at, toward := s.start.Shift(s.strayed), s.toward
		if !f.OnTarget {
			caster := s.caster
			if !t.freeCaster() {
				caster = s.origin
			}
			at, toward = caster, caster.Toward(at).Unit(toward)
		}
		t.marks = t.lay(t.marks, f.by, f.Ability, min(f.Count, t.Players), at, toward, f.lands)
	}
	return t.marks
}

// freeCaster reports whether the forerunner starts from a place that the mark under test does not fix.
func (t *trial) freeCaster() bool {
	return t.first != nil && !t.first.OnTarget && (t.first.by != t.monster || t.ability.OnTarget)
}

// possible reports whether a player could be at a place, and in one of the marks under test.
func (t *trial) possible(marks []mark, at geom.Vec3) bool {
	if math.Abs(at.Y-marks[0].at.Y) > world.BlastHeight || !covered(marks[:t.count], at) {
		return false
	} else if t.first == nil {
		return true
	}
	// The player has been running from the forerunner for as long as that is earlier.
	_, deepest := marks[t.count].deepest()
	return depthIn(marks[t.count:], at) <= max(0, deepest-float64(t.first.lead*t.Speed))+past
}

// judge sets a scene's need, and reports whether that is above a bar.
func (t *trial) judge(s *scene, bar float64) bool {
	marks := t.layAll(s)
	if !t.ground.inside(s.start) || !t.possible(marks, s.start) {
		return false
	}
	s.need = t.ground.dodge(t.Options, s.start, marks, t.count, bar).end().time
	return s.need > bar
}

func (t *trial) within(radius float64) geom.Vec2 {
	return t.dice.Heading().Scale(radius * math.Sqrt(t.dice.Float()))
}

// places returns where the origin of an ability's mark can be.
func (t *trial) places(onPlayer bool) *lattice {
	if onPlayer {
		return &t.ground.cells
	}
	return &t.ground.stands
}

// draw returns a scene by chance in which the mark lies over a start.
func (t *trial) draw(start geom.Vec3) (s scene, ok bool) {
	f, g := &t.ability.Figure, t.ground
	m := markOf(f, start, t.dice.Heading())
	offset := geom.Vec2{X: t.dice.Between(0, f.Length), Z: t.dice.Between(-0.5, 0.5) * f.Width}
	if f.Outline != geom.Line {
		half := float64(cmp.Or(f.Angle, 360) / 2)
		offset = axes[0].Turn(t.dice.Between(-half, half)).Scale(t.dice.Between(f.Inner, f.Radius))
	}
	s, ok = scene{start: start, origin: start.Shift(m.global(offset).Scale(-1)), toward: m.toward}, true
	if !g.open() {
		s.origin, ok = t.places(t.ability.OnTarget).near(s.origin)
	}
	return s, ok && g.inside(s.origin) && t.drawForerunner(&s)
}

func (t *trial) drawForerunner(s *scene) (ok bool) {
	if t.first != nil {
		s.strayed, s.caster = t.within(t.first.lead*t.Speed), s.start.Shift(t.within(t.first.Figure.Reach()))
	}
	if ok = true; t.freeCaster() && !t.ground.open() {
		s.caster, ok = t.places(t.first.by != t.monster).near(s.caster)
	}
	return ok
}

// slide moves a player or the boss, along any wall that is in the way.
func (t *trial) slide(from geom.Vec3, move geom.Vec2, isPlayer bool) geom.Vec3 {
	g := t.ground
	if g.open() {
		return from.Shift(move)
	}
	walker, radius := g.boss, g.Radius-1
	if isPlayer {
		walker, radius = player, g.Radius
	}
	if to, whole := g.walk(from, move.Unit(axes[0]), move.Len()); isPlayer && whole && g.inside(to) {
		return to
	}
	for _, part := range [...]geom.Vec2{{X: move.X}, {Z: move.Z}} {
		if to, whole := g.Terrain.Wade(from, part, walker); whole && g.At.Toward(to).Len() <= radius {
			from = to
		}
	}
	return from
}

// nudge changes some of a scene by up to a number of blocks.
func (t *trial) nudge(s scene, size float64) scene {
	move, what := t.within(size), t.dice.Intn(64)
	if what&1 != 0 {
		s.start = t.slide(s.start, move, true)
	}
	if what&2 != 0 {
		move = t.within(size)
	}
	if what&4 != 0 {
		s.origin = t.slide(s.origin, move, t.ability.OnTarget)
	}
	if what&8 != 0 || what&5 == 0 {
		s.toward = s.toward.Turn(t.dice.Between(-60, 60) * size / t.ability.Figure.Reach()).Unit(s.toward)
	}
	if what&16 != 0 && t.first != nil {
		if strayed := s.strayed.Add(t.within(size)); strayed.Len() <= t.first.lead*t.Speed {
			s.strayed = strayed
		}
	}
	if what&32 != 0 && t.freeCaster() {
		s.caster = t.slide(s.caster, move, t.first.by != t.monster)
	}
	return s
}

// climb makes a scene worse by ever smaller changes.
func (t *trial) climb(s scene, steps int, from, to float64) scene {
	shrink := geom.Pow(to/from, 1/float64(steps))
	for size := from; size > to && !math.IsInf(s.need, 1); size *= shrink {
		if next := t.nudge(s, size); t.judge(&next, s.need) {
			s = next
		}
	}
	return s
}

// starts lists the places from which scenes are drawn. Those at a wall come more often.
func (t *trial) starts() (list []geom.Vec3) {
	g := t.ground
	if g.open() {
		return []geom.Vec3{{}}
	}
	for i, p := range g.cells.points {
		switch {
		case !g.inside(p):
		case g.cells.atEdge(i):
			list = append(list, p, p, p, p, p, p)
		default:
			list = append(list, p)
		}
	}
	return list
}

// worst seeks the scene with the greatest need, beginning with one that is known. If it finds none, the need is 0.
func (t *trial) worst(ctx context.Context, known scene, draws int) scene {
	const finalists = 12
	t.dice = rng.New(1, 0)
	var best []scene
	offer := func(s scene) {
		// Only one scene is kept from each spot, so that the finalists are not all alike.
		i := slices.IndexFunc(best, func(b scene) bool { return !t.ground.open() && b.start.DistSq(s.start) < 4 })
		if i < 0 && len(best) == finalists {
			i = finalists - 1
		}
		if i < 0 && t.judge(&s, 0) {
			best = append(best, s)
		} else if i >= 0 && t.judge(&s, best[i].need) {
			best[i] = s
		} else {
			return
		}
		worstFirst(best)
	}
	starts := t.starts()
	for i := 0; i < max(draws, len(starts)) && len(starts) > 0 && ctx.Err() == nil; i++ {
		if s, ok := t.draw(starts[i%len(starts)]); ok {
			offer(s)
		}
	}
	var again scene
	for range draws / 16 {
		if s := known; known.need > 0 && t.drawForerunner(&s) && t.judge(&s, again.need) {
			again = s
		}
	}
	if again.need > 0 {
		best = append(best, again)
	}
	size := min(2, t.ability.Figure.Reach()/2)
	for _, round := range []struct {
		keep, steps int
		from, to    float64
	}{{finalists + 1, 120, size, size / 20}, {4, 250, size / 2, size / 100}, {1, 400, size / 8, size / 2000}} {
		best = best[:min(len(best), round.keep)]
		for i := 0; i < len(best) && ctx.Err() == nil; i++ {
			best[i] = t.climb(best[i], round.steps, round.from, round.to)
		}
		worstFirst(best)
	}
	return append(best, scene{})[0]
}

func worstFirst(scenes []scene) {
	slices.SortStableFunc(scenes, func(a, b scene) int { return cmp.Compare(b.need, a.need) })
}
