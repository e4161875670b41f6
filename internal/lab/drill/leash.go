package drill

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

func (d *drill) leash() {
	d.begin(d.m, d.m.Leash.Return, "lured to the edge of its leash").lure()
	d.begin(d.m, max(d.m.Leash.NoProgress, d.m.Leash.Return), "with its target walled in").wallIn()
}

// lureFor is the seconds after which a monster that does not follow is pushed.
const lureFor = 5

// lure draws the monster over the edge, from just inside.
func (b *bout) lure() {
	least, radius := b.leashRadius(), b.m.LeashRadius
	b.put(b.beast, geom.Vec3{X: max(0, least-3)})
	b.put(b.dummy, geom.Vec3{X: radius + b.touching() + min(farthest(b.m), 20) + 5})
	b.prolongs = true
	b.engage()
	for end := b.w.Tick() + b.w.Ticks(lureFor); b.saw(brain.LeashEvent) == nil && !b.over(); {
		if b.w.Tick() == end {
			b.put(b.beast, geom.Vec3{X: radius + 0.5})
		}
		away := b.away()
		b.step()
		switch e := b.saw(brain.LeashEvent); {
		case e == nil && away > radius:
			b.fail("it fought on %s blocks from home, beyond its leash radius of %s", number(away), number(radius))
		case e == nil:
		case e.Text == brain.TooFar.String() && away < least*0.999:
			b.fail("it gave up %s blocks from home, inside its leash radius of %s", number(away), number(least))
		case e.Text != brain.TooFar.String(): // a boss has no way out of its arena, and some tire sooner
			b.comesHome()
			b.put(b.beast, geom.Vec3{X: radius + 0.5})
			b.engage()
			if e := b.await(0, brain.LeashEvent); e == nil || e.Text != brain.TooFar.String() {
				b.fail("it did not give up for the distance when it was put beyond its leash radius of %s", number(radius))
			}
		}
	}
	b.comesHome()
}

// comesHome waits for the reset that follows a leash, and returns its event, or nil.
func (b *bout) comesHome() *world.Event {
	e := b.saw(brain.ResetEvent)
	if e == nil {
		e = b.await(b.m.Leash.Return, brain.ResetEvent)
	}
	if e == nil {
		b.fail("it gave up, but had not reset after its returnS of %s s", number(b.m.Leash.Return))
	}
	return e
}

// wallIn shuts the dummy in a block of stone beside the monster.
func (b *bout) wallIn() {
	cell := geom.Cell{X: int32(b.m.Shape.Width/2) + 2}
	b.put(b.beast, home)
	b.put(b.dummy, cell.Floor())
	b.check(b.w.Apply(world.FillBlocks{From: geom.Cell{X: cell.X - 1, Z: -1}, To: geom.Cell{X: cell.X + 1, Y: 3, Z: 1}, Block: terrain.Block{Name: "Stone", Solid: true}}))
	b.check(b.w.Apply(world.FillBlocks{From: cell, To: geom.Cell{X: cell.X, Y: 1}}))
	b.engage()
	leash, began := &b.m.Leash, b.w.Tick()
	// The clocks start again while it gets nearer, or tries another side of the wall.
	slack := 2 + min((4+b.m.Shape.Width)/b.m.Speed, leash.NoProgress) + b.seconds(4)
	nearest, neared, chased := b.body().Pos.Dist(cell.Floor()), began, int64(0)
	for b.saw(brain.LeashEvent) == nil && !b.over() {
		b.step()
		leaf, _ := b.leaf()
		distance := b.body().Pos.Dist(cell.Floor())
		if distance < nearest-0.5 || leaf != nil && leaf.Kind == tree.Flee { // after a flight, it has the whole way to come again
			nearest, neared = distance, b.w.Tick()
		}
		if leaf != nil && leaf.Kind == tree.Chase && distance < float64(cell.X)+2 {
			chased++
		} else {
			chased = 0
		}
		switch e, took := b.saw(brain.LeashEvent), b.seconds(b.w.Tick()-began); {
		case e == nil && b.seconds(chased) > leash.NoPath+slack:
			b.fail("it was still chasing after %s s, and its noPathS is %s", number(took), number(leash.NoPath))
		case e == nil && b.seconds(b.w.Tick()-neared) > leash.NoProgress+slack:
			b.fail("it had not given up after %s s, and its noProgressS is %s", number(took), number(leash.NoProgress))
		case e == nil:
		case !slices.Contains([]string{brain.NoPath.String(), brain.NoProgress.String(), brain.TooFar.String()}, e.Text):
			b.fail("it gave up for the cause %q", e.Text)
		case e.Text == brain.NoPath.String() && took+b.seconds(1) < leash.NoPath, e.Text == brain.NoProgress.String() && took+b.seconds(1) < leash.NoProgress:
			b.fail("it gave up for the cause %s after only %s s", e.Text, number(took))
		}
	}
	b.comesHome()
}
