package fairness

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world"
)

// The thresholds of a readable fight.
const (
	MostTelegraphs   = 12 // that show at once
	LeastSafePercent = 25 // of the floor
)

const (
	tankSeconds = 10   // after which another player takes the boss
	raidRadius  = 14   // blocks from the centre within which the raid stands, if there is room
	deathless   = 1e30 // a player's health
)

// raider is a player who dodges, and otherwise keeps to a post.
type raider struct {
	id   world.ID
	post geom.Vec3
	plan plan // in the world's seconds
}

// raid is a simulated fight, and what has been seen of it.
type raid struct {
	*Options
	ground  *ground
	world   *engine.World
	monster *monster.Monster
	boss    world.ID
	raiders []raider
	tank    int
	newest  uint32 // of the telegraphs that have been seen

	most        int
	safe        float64 // percent
	margin      Number
	tightest    string // the ability with that margin
	tightestAt  geom.Vec3
	phasesShown int
}

func checkReadability(ctx context.Context, c *content.Content, m *monster.Monster, g *ground, o *Options) ([]Check, error) {
	w, err := engine.New(c, world.Config{Seed: 1, Workers: 1, DetailRadius: world.FullDetail, Terrain: g.Terrain})
	if err != nil {
		return nil, err
	}
	r := &raid{Options: o, ground: g, world: w, monster: m, safe: 100, margin: Number(math.Inf(1))}
	if r.boss, err = w.SpawnMonster(m, world.Arrival{At: standNear(g.Terrain, g.At, g.boss)}); err != nil {
		return nil, err
	}
	for i, post := range g.posts(o) {
		id, err := w.World.Spawn(world.Players, world.Arrival{Name: "player#" + strconv.Itoa(i+1), At: post, Health: deathless, HostMoved: true})
		if err != nil {
			return nil, err
		}
		r.raiders = append(r.raiders, raider{id, post, plan{{at: post}}})
	}
	if err := r.fight(ctx); err != nil {
		return nil, err
	}
	return r.checks(), nil
}

// posts scatters a raid around the centre, no nearer to each other than the spread while there is room.
func (g *ground) posts(o *Options) (posts []geom.Vec3) {
	dice, home := rng.New(1, 0), g.leadToCentre()
	var near, far []geom.Vec3
	for i, p := range g.cells.points {
		if _, met := g.stands.near(p); i == 0 || home[i] && met && g.At.Toward(p).Len() <= raidRadius {
			near = append(near, p)
			j := dice.Intn(len(near))
			near[j], near[len(near)-1] = p, near[j]
		} else if home[i] && met {
			far = append(far, p)
		}
	}
	for _, p := range slices.Concat(near, far) {
		if len(posts) < o.Players && !slices.ContainsFunc(posts, func(other geom.Vec3) bool { return other.Dist(p) < o.Spread }) {
			posts = append(posts, p)
		}
	}
	for i := 0; len(posts) < o.Players; i++ {
		posts = append(posts, near[i%len(near)])
	}
	return posts
}

// phaseSeconds returns how long a phase is watched: for each of its abilities to come round three times, within limits.
func (r *raid) phaseSeconds(phase int) float64 {
	longest, opening := 0.0, 0.0
	for _, a := range r.monster.Abilities {
		if a.Phases>>phase&1 != 0 {
			longest, opening = max(longest, a.Cooldown+a.Fill), max(opening, a.Opening)
		}
	}
	p := &r.monster.Boss.Phases[phase]
	return p.Transition + max(p.Least+1, geom.Clamp(opening+float64(3*longest), 60, 300))
}

func (r *raid) fight(ctx context.Context) error {
	w, phases := r.world, r.monster.Boss.Phases
	for i, phase := range phases {
		if body := w.Body(r.boss); i > 0 && body != nil {
			// The hit is sized for a boss that is broken too.
			damage := body.Health - float64(body.MaxHealth*phase.HP/100*(1-1e-9))
			if status, _ := brain.StatusOf(w.World, r.boss); status.CombatState == monster.Broken {
				damage /= r.monster.Boss.Break.DamageTaken
			}
			if err := w.Apply(world.Hit{Who: r.boss, By: r.raiders[r.tank].id, Damage: max(damage, 0)}); err != nil {
				return err
			}
		}
		for tick := range ticks(r.phaseSeconds(i)) {
			if err := cmp.Or(ctx.Err(), r.step()); err != nil {
				return err
			}
			if tick%ticks(1) != 0 {
				continue
			}
			if status, _ := brain.StatusOf(w.World, r.boss); status.Phase != phase.ID || status.LastCause != brain.NoCause {
				return nil
			}
		}
		r.phasesShown++
	}
	return nil
}

func (r *raid) step() (err error) {
	w := r.world
	tick := int(w.Tick())
	if tick%ticks(tankSeconds) == 0 {
		r.tank = tick / ticks(tankSeconds) % len(r.raiders)
		for i, p := range r.raiders {
			threat := 1.0
			if i == r.tank {
				threat = 1e6
			}
			// All but the tank start level again, so that the marks go to different players.
			err = cmp.Or(err, w.Apply(brain.AddThreat(r.boss, p.id, threat*w.Dice().Between(1, 2))))
		}
		if last := (r.tank + len(r.raiders) - 1) % len(r.raiders); tick > 0 && last != r.tank {
			err = cmp.Or(err, w.Apply(brain.AddThreat(r.boss, r.raiders[last].id, -2e6)), w.Apply(brain.AddThreat(r.boss, r.raiders[last].id, 1)))
		}
	}
	if tick%ticks(2) == 1 { // it must not give up for want of a fight
		err = cmp.Or(err, w.Apply(world.Hit{Who: r.boss, By: r.raiders[r.tank].id, Damage: r.monster.HP * 1e-9}))
	}
	now := seconds(tick + 1)
	for i := range r.raiders {
		p := &r.raiders[i]
		if end := p.plan.end(); len(w.Telegraphs()) == 0 && end.time < now && end.at != p.post && tick%10 == 0 && r.ground.joins(end.at, p.post) {
			p.plan = plan{{end.at, now}}.then(way{points: []geom.Vec3{end.at, p.post}}, r.Speed)
		}
		if at := p.plan.at(now); at != w.Body(p.id).Pos {
			err = cmp.Or(err, w.Apply(world.Place{Who: p.id, At: at}))
		}
	}
	w.Step()
	r.watch()
	return err
}

// watch measures the ground and has the raid dodge, if a mark has just shown.
func (r *raid) watch() {
	w := r.world
	showing := w.Telegraphs()
	if len(showing) == 0 || showing[len(showing)-1].Serial <= r.newest {
		return
	}
	var all, marks []mark
	var names []string // of the fresh ones
	for _, t := range slices.Backward(showing) {
		m := markOf(&w.BlastOf(&t).Figure, t.At, t.Toward)
		m.lands = seconds(int(t.Hits - w.Tick()))
		if all = append(all, m); t.Serial > r.newest {
			marks, names = append(marks, m), append(names, w.BlastOf(&t).Name)
		} else if m.lands > r.lag() {
			marks = append(marks, m)
		}
	}
	r.newest, r.most = showing[len(showing)-1].Serial, max(r.most, len(showing))
	safe := 0
	for _, p := range r.ground.floor {
		if !covered(all, p) {
			safe++
		}
	}
	r.safe = min(r.safe, 100*float64(safe)/float64(max(1, len(r.ground.floor))))
	for i := range r.raiders {
		r.react(&r.raiders[i], marks, names)
	}
}

func (r *raid) react(p *raider, marks []mark, fresh []string) {
	now := seconds(int(r.world.Tick()))
	// Until the escape starts to count, the player goes on as before.
	from := p.plan.at(now + r.lag())
	from = settle(r.ground.Terrain, from, player)
	next := r.ground.dodge(r.Options, from, marks, len(fresh), 0)
	for i, name := range fresh {
		if !marks[i].holds(from) && !marks[i].holds(next.at(marks[i].lands)) {
			continue
		}
		left := margin(marks[i].lands, next.end().time)
		if left < 0 && left.finite() && !marks[i].holds(next.at(marks[i].lands)) {
			left = 0 // clear of this one as it lands, though still on the way out of others
		}
		if left < r.margin {
			r.margin, r.tightest, r.tightestAt = left, name, from
		}
	}
	p.plan = append(plan{{p.plan.at(now), now}}, slices.DeleteFunc(p.plan, func(w waypoint) bool { return w.time <= now || w.time >= now+r.lag() })...)
	for _, w := range next {
		if !math.IsInf(w.time, 1) {
			p.plan = append(p.plan, waypoint{w.at, now + w.time})
		}
	}
}

func (r *raid) checks() []Check {
	phases := r.monster.Boss.Phases
	shown := Check{ID: "phases", OK: r.phasesShown == len(phases), Value: Number(r.phasesShown), Limit: Number(len(phases)),
		Text: fmt.Sprintf("%s fought through %s, in %.0f s", prose.Count(r.Players, "player"), prose.Count(len(phases), "phase"), seconds(int(r.world.Tick())))}
	if status, _ := brain.StatusOf(r.world.World, r.boss); !shown.OK && status.LastCause != brain.NoCause {
		shown.Text = fmt.Sprintf("the boss gave up (%v) in the phase %s", status.LastCause, phases[r.phasesShown].ID)
	} else if !shown.OK {
		shown.Text = "the fight did not get through the phase " + phases[r.phasesShown].ID
	}
	escape := Check{ID: "escape", OK: r.margin >= 0, Value: r.margin, Text: "no mark fell on a player"}
	switch {
	case !escape.OK:
		escape.Text, escape.At = fmt.Sprintf("a player cannot get out of %s in time: %s", r.tightest, milliseconds(r.margin)), new(pointOf(r.tightestAt))
	case r.tightest != "":
		escape.Text = fmt.Sprintf("every player reaches safe ground; the closest call is %s, in %s", milliseconds(r.margin), r.tightest)
	}
	return []Check{
		shown,
		{ID: "telegraphs", OK: r.most <= MostTelegraphs, Value: Number(r.most), Limit: MostTelegraphs,
			Text: fmt.Sprintf("up to %s at once (at most %d)", prose.Count(r.most, "telegraph"), MostTelegraphs)},
		{ID: "safe-ground", OK: r.safe >= LeastSafePercent, Value: Number(r.safe), Limit: LeastSafePercent,
			Text: fmt.Sprintf("%.0f%% of the floor stays safe (at least %d%%)", math.Floor(r.safe), LeastSafePercent)},
		escape,
	}
}
