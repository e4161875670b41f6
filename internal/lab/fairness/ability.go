package fairness

import (
	"cmp"
	"context"
	"math"

	"github.com/throng/throng/internal/geom"
)

// How many scenes are drawn by chance, before the worst are refined.
const (
	wallDraws    = 12000
	overlapDraws = 4000
	openDraws    = 500
)

const leastTicks = 2 // of any telegraphS that a bestiary allows

func judgeAbility(ctx context.Context, t trial) *Ability {
	a := t.ability
	r := &Ability{ID: a.ID, Shape: a.Figure.Outline.String(), TelegraphS: a.Fill}

	t.searched = map[forerunner]scene{}
	alone := t
	alone.ground = &ground{}
	m := markOf(&a.Figure, geom.Vec3{}, axes[0])
	start, depth := m.deepest()
	r.Alone = alone.describe(scene{start: start, toward: m.toward, need: t.lag() + depth/t.Speed})
	single := r.Alone
	if !t.ground.open() {
		// An arena may be too small to hold the figure's deepest point, but the figure for open ground still counts.
		if s := t.worst(ctx, scene{}, wallDraws); s.need > single.scene.need+1e-4 {
			single = t.describe(s)
		}
		r.Walls = single
	}
	r.Overlaps = worstOverlap(ctx, t, single, ticks(a.Fill))
	r.MarginMs = r.Worst().MarginMs
	r.Fair = r.MarginMs >= 0

	fair := ticksFor(r.Worst().scene.need)
	if dependsOnFill(&t) {
		fair = fewestTicks(ctx, t, single, r)
	}
	if r.FairTelegraphS = Number(math.Inf(1)); fair > 0 {
		// Any time within a tick gives that tick.
		r.FairTelegraphS = Number(fair*100/ticks(1)) / 100
	}
	if r.Fair {
		r.FairTelegraphS = min(r.FairTelegraphS, Number(a.Fill))
	}
	return r
}

// ticksFor returns the shortest telegraph that meets a need, or 0 if none does.
func ticksFor(need float64) int {
	if math.IsInf(need, 1) {
		return 0
	}
	return max(leastTicks, ticks(need))
}

// dependsOnFill reports whether another telegraphS would change what overlaps an ability, or when.
func dependsOnFill(t *trial) bool {
	for _, f := range forerunners(t.monster, t.ability, math.MaxInt32) {
		if f.by != t.monster || f.Ability == t.ability {
			return true
		}
	}
	return false
}

// fewestTicks finds a telegraph that is fair while one tick less is not, by halving. It returns 0 if none is fair.
func fewestTicks(ctx context.Context, t trial, single *Case, r *Ability) int {
	now, most := ticks(t.ability.Fill), ticks(60)
	needs := map[int]int{now: ticksFor(r.Worst().scene.need)}
	needAt := func(fill int) int {
		if _, known := needs[fill]; !known {
			if needs[fill] = ticksFor(single.scene.need); needs[fill] > 0 {
				if c := worstOverlap(ctx, t, single, fill); c != nil {
					needs[fill] = ticksFor(c.scene.need)
				}
			}
		}
		return needs[fill]
	}
	unfair, fair := ticksFor(single.scene.need)-1, needs[now]
	for fair > 0 && fair <= most && needAt(fair) > fair {
		unfair, fair = fair, needAt(fair)
	}
	if fair == 0 || fair <= most && needAt(fair) == 0 {
		return 0
	}
	// The need seldom changes with the telegraph, so one tick less is the likeliest to be unfair.
	for try := fair - 1; fair-unfair > 1 && fair <= most; try = (fair + unfair) / 2 {
		if need := needAt(try); need > 0 && need <= try {
			fair = try
		} else {
			unfair = try
		}
	}
	return fair
}

// worstOverlap returns the worst case for a telegraph of some ticks, or nil if nothing overlaps it.
func worstOverlap(ctx context.Context, t trial, single *Case, fill int) (worst *Case) {
	t.count, t.marks = min(t.ability.Count, t.Players), nil
	var firsts []*forerunner
	if t.count > 1 {
		firsts = append(firsts, nil)
	}
	for _, f := range forerunners(t.monster, t.ability, fill) {
		// One that lands before the player can move changes nothing.
		if worst = single; f.lands > t.lag() {
			firsts = append(firsts, &f)
		}
	}
	draws, known := overlapDraws, scene{}
	if t.ground.open() {
		draws = openDraws
	}
	if single.trial.ground == t.ground || t.ground.open() {
		known = single.scene
	}
	if len(firsts) > 0 {
		worst = single
	}
	for _, t.first = range firsts {
		key := *cmp.Or(t.first, &forerunner{})
		s, done := t.searched[key]
		if !done {
			s = t.worst(ctx, known, draws)
			t.searched[key] = s
		}
		if s.need > worst.scene.need+1e-4 {
			worst = t.describe(s)
		}
	}
	return worst
}

// describe turns a scene into a case, which keeps its own copy of the trial.
func (t *trial) describe(s scene) *Case {
	own := *t
	own.marks = nil
	if t.ground.open() {
		shift := s.origin.Toward(geom.Vec3{})
		s.start, s.caster, s.origin = s.start.Shift(shift), s.caster.Shift(shift), geom.Vec3{}
	}
	p := t.ground.dodge(t.Options, s.start, own.layAll(&s), t.count, 0)
	c := &Case{MarginMs: margin(seconds(ticks(t.ability.Fill)), s.need), Distance: Number(p.length()), Start: pointOf(s.start), Mark: pointOf(s.origin),
		Toward: pointOf(geom.Vec3{}.Shift(s.toward)), With: t.overlapWords(), trial: &own, scene: s}
	if !c.MarginMs.finite() {
		c.Distance = -c.MarginMs
	} else {
		c.WaitMs = max(0, margin(p.end().time, t.lag()+p.length()/t.Speed))
	}
	for _, w := range p {
		if at := pointOf(w.at); len(c.Escape) == 0 || at != c.Escape[len(c.Escape)-1] {
			c.Escape = append(c.Escape, at)
		}
	}
	return c
}

// margin is in milliseconds. It is rounded, so that a need of just the time available gives 0.
func margin(available, need float64) Number {
	if ms := math.Round((available-need)*1e7) / 1e4; ms != 0 {
		return Number(ms)
	}
	return 0
}
