package bot_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

const unused = `"shape": "circle", "radius": 1, "telegraphS": 1, "openingS": 900`

// pit is a monster at the origin, facing +x, and the bots around it.
type pit struct {
	*testing.T
	*engine.World
	crew   *bot.Crew
	ogre   world.ID
	events []world.Event
}

func newPit(t *testing.T, first, second string) *pit {
	t.Helper()
	const rest = `"damage": 1, "cooldownS": 900, "range": 25, "aimLock": "facing", "interruptible": false`
	c := testkit.Open(t, testkit.Files{"Monsters/bestiary.json": fmt.Sprintf(`{"monsters": [{"id": "ogre", "level": 1, "nature": "hostile",
		"hp": 10000, "xp": 1, "aggroRadius": 25, "wanderRadius": 0, "size": "medium", "bodyFamily": "quadruped", "weightClass": "massive",
		"reactionSet": "beast", "hitMaterial": "hide", "basicAttack": {"damage": 1},
		"abilities": [{"id": "first", %s, %s}, {"id": "second", %s, %[2]s}]}]}`, first, rest, second)})
	m, err := c.Monster(jsondoc.Name{Text: "ogre"})
	if err != nil {
		t.Fatal(err)
	}
	p := &pit{T: t}
	p.World, err = engine.New(c, world.Config{Seed: 1, Workers: 1})
	p.must(err)
	p.ogre, err = p.SpawnMonster(m, world.Arrival{Facing: geom.Vec2{X: 1}})
	p.must(err)
	p.crew = bot.NewCrew(p.World.World)
	return p
}

func (p *pit) must(err error) {
	if p.Helper(); err != nil {
		p.Fatal(err)
	}
}

func (p *pit) add(x, z float64, o bot.Orders) world.ID {
	id, err := p.World.World.Spawn(world.Players, world.Arrival{Name: "ada", At: geom.Vec3{X: x, Z: z}, HostMoved: true})
	p.must(err)
	p.must(p.crew.Order(id, o))
	return id
}

func (p *pit) wall(x0, z0, x1, z1 int32) {
	p.must(p.Apply(world.FillBlocks{From: geom.Cell{X: x0, Z: z0}, To: geom.Cell{X: x1, Y: 3, Z: z1}, Block: terrain.Grass}))
}

// play fails if a player is ever in a wall.
func (p *pit) play(seconds float64) {
	for range p.Ticks(seconds) {
		p.must(p.crew.Act())
		events := p.Step()
		p.crew.See(events)
		p.events = append(p.events, events...)
		for b := range p.Players {
			if !p.Terrain().Fits(b.Pos, world.Players.Walker()) {
				p.Fatalf("tick %d: a bot is in a wall at %v", p.Tick(), b.Pos)
			}
		}
	}
}

func (p *pit) told(kind world.EventKind, who world.ID) []world.Event {
	return slices.DeleteFunc(slices.Clone(p.events), func(e world.Event) bool { return e.Kind != kind || e.Who != who })
}

func (p *pit) blasted(who world.ID) bool {
	return slices.ContainsFunc(p.told(world.DamageEvent, who), func(e world.Event) bool { return e.Text != "" })
}

func TestAMarginOfMillisecondsDecides(t *testing.T) {
	for _, tt := range []struct {
		rule, shape string
		x, z, way   float64
		build       func(*pit)
	}{
		{"a circle is left outward", `"circle", "radius": 9`, 3, 4, 4, nil},
		{"a ring is left inward", `"ring", "radius": 14, "innerRadius": 3`, 3, 4, 2, nil},
		{"or outward", `"ring", "radius": 8, "innerRadius": 1`, 3, 4, 3, nil},
		{"a cone is left to the side", `"cone", "radius": 20, "angle": 60`, 8, 0, 4, nil},
		{"or by its arc", `"cone", "radius": 11, "angle": 100`, 8, 0, 3, nil},
		{"a line is left to the side", `"line", "length": 20, "width": 7`, 8, 0, 3.5, nil},
		{"or by its end", `"line", "length": 10, "width": 7`, 8, 0, 2, nil},
		{"a wall is gone round", `"circle", "radius": 9`, 5, 0, math.Hypot(0.6, 1.4) + 9 - math.Hypot(5.6, 1.4), func(p *pit) { p.wall(6, -1, 6, 0) }},
		{"deep water is no way", `"line", "length": 20, "width": 7`, 8, 0, 3.5, func(p *pit) {
			p.must(p.Apply(world.FillBlocks{From: geom.Cell{X: 2, Y: -3, Z: 1}, To: geom.Cell{X: 20, Y: -1, Z: 9}, Block: terrain.Block{Name: "Water", Water: true}}))
		}},
	} {
		for _, margin := range []float64{0.002, -0.002} {
			t.Run(fmt.Sprint(tt.rule, margin), func(t *testing.T) {
				p := newPit(t, `"telegraphS": 1.5, "openingS": 0, "shape": `+tt.shape, unused)
				if tt.build != nil {
					tt.build(p)
				}
				o := bot.Usual(bot.Dodge)
				o.Reaction = 1.5 - o.RoundTrip - tt.way/o.Speed - margin
				ada := p.add(tt.x, tt.z, o)
				p.play(2.2)
				if marks := p.told(world.TelegraphEvent, p.ogre); len(marks) != 1 || marks[0].At != (geom.Vec3{}) {
					t.Fatalf("the marks are %v", marks)
				}
				want := map[bool]bot.Tally{true: {Dodged: 1}, false: {Caught: 1}}[margin > 0]
				if got := p.crew.Tally(ada); got != want || p.blasted(ada) != (margin < 0) {
					t.Errorf("it ends at %v with %+v, and blasted is %v", p.Body(ada).Pos, got, p.blasted(ada))
				}
			})
		}
	}
}

func TestItLeavesACircleAndThenStepsBackOutOfTheRing(t *testing.T) {
	p := newPit(t, `"shape": "circle", "radius": 6, "telegraphS": 1.5, "openingS": 0, "castS": 0.1, "recoveryS": 0`,
		`"shape": "ring", "radius": 40, "innerRadius": 5.5, "telegraphS": 2, "openingS": 0.05`)
	ada := p.add(3, 0, bot.Usual(bot.Dodge))
	if p.play(3.5); len(p.told(world.TelegraphEndEvent, p.ogre)) != 2 || p.blasted(ada) {
		t.Errorf("marks %v, damage %v", p.told(world.TelegraphEvent, p.ogre), p.told(world.DamageEvent, ada))
	}
}

func TestAFighterWaitsAtTheEdgeAndThenComesBack(t *testing.T) {
	p := newPit(t, `"shape": "circle", "radius": 7, "telegraphS": 4, "openingS": 0, "recoveryS": 5`, unused)
	ada := p.add(5, 0, bot.Usual(bot.Fight))
	if p.play(3.9); math.Abs(p.Body(ada).Pos.Flat().Len()-7.1) > 0.11 {
		t.Errorf("it waits at %v", p.Body(ada).Pos)
	}
	if p.play(2); p.blasted(ada) || p.Body(ada).Pos.Flat().Len() > 3.5 {
		t.Errorf("it ends at %v, and blasted is %v", p.Body(ada).Pos, p.blasted(ada))
	}
}

func TestKnockbackEndsAtAWall(t *testing.T) {
	for wall, want := range map[int32]float64{40: 3 + 20.0/5, 5: 4.6} {
		p := newPit(t, `"shape": "circle", "radius": 7, "telegraphS": 1, "openingS": 0, "recoveryS": 5, "knockback": 20`, unused)
		p.wall(wall, -5, wall, 5)
		o := bot.Usual(bot.Dodge)
		o.Speed = 0
		ada := p.add(3, 0, o)
		if p.play(3); math.Abs(p.Body(ada).Pos.X-want) > 0.35 {
			t.Errorf("with a wall at %d it ends at %v, want x = %v", wall, p.Body(ada).Pos, want)
		}
	}
}

func TestAFighterGoesRoundAWallAndStopsWhenDead(t *testing.T) {
	p := newPit(t, unused, unused)
	p.wall(28, -6, 28, 6)
	o := bot.Usual(bot.Fight)
	o.Weights = []world.Weight{world.Light, world.Heavy}
	ada := p.add(30, 0, o)
	p.play(9)
	hits := p.told(brain.ReactionEvent, p.ogre)
	if len(hits) < 3 || hits[1].Tick-hits[0].Tick != 30 || hits[0].Text == hits[1].Text || hits[0].Text != hits[2].Text {
		t.Fatalf("its hits are %v", hits)
	}
	p.must(p.Apply(world.SetHealth{Who: ada}))
	at := p.Body(ada).Pos
	if p.play(3); len(p.told(brain.ReactionEvent, p.ogre)) != len(hits) || p.Body(ada).Pos != at {
		t.Error("it plays on when dead")
	}
}

func TestOnlyAStraightKiteBreaksTheLeash(t *testing.T) {
	for circle, want := range map[float64]string{0: "distance", 14: ""} {
		p := newPit(t, unused, unused)
		o := bot.Usual(bot.Kite)
		o.Circle = circle
		ada := p.add(12, 0, o)
		p.play(30)
		cause := ""
		if leashes := p.told(brain.LeashEvent, p.ogre); len(leashes) > 0 {
			cause = leashes[0].Text
		}
		if dealt, taken := len(p.told(world.DamageEvent, p.ogre)), len(p.told(world.DamageEvent, ada)); cause != want || dealt < 5 || taken > 0 {
			t.Errorf("circle %v: the leash is %q, with %d hits dealt and %d taken", circle, cause, dealt, taken)
		}
	}
}

func TestHiding(t *testing.T) {
	p := newPit(t, unused, unused)
	p.wall(24, 2, 25, 6)
	ada := p.add(22, 0, bot.Usual(bot.Hide))
	if p.play(2.5); len(p.told(world.DamageEvent, p.ogre)) != 1 || p.Terrain().Sees(p.Eyes(&p.Body(ada).View), p.Eyes(&p.Body(p.ogre).View)) {
		t.Errorf("it is at %v after %d hits", p.Body(ada).Pos, len(p.told(world.DamageEvent, p.ogre)))
	}

	p = newPit(t, unused, unused)
	p.wall(10, 0, 10, 0)
	o := bot.Usual(bot.Hide)
	o.To, o.Teleport, o.Shoot = &geom.Vec3{X: 10.5, Z: 0.5}, true, true
	ada = p.add(0, 10, o)
	p.play(12)
	if leashes := p.told(brain.LeashEvent, p.ogre); p.Body(ada).Pos.Y != 4 || len(leashes) == 0 || leashes[0].Text != "no-path" || len(p.told(world.DamageEvent, p.ogre)) < 3 {
		t.Errorf("it is at %v, and the leashes are %v", p.Body(ada).Pos, leashes)
	}
}

func TestABurstIsOneTick(t *testing.T) {
	p := newPit(t, unused, unused)
	o := bot.Usual(bot.Burst)
	o.Damage, o.Hits = 5, 3
	p.add(10, 0, o)
	p.play(3)
	if hits := p.told(world.DamageEvent, p.ogre); len(hits) != 3 || hits[0].Tick != 6 || hits[2].Tick != 6 {
		t.Errorf("want 3 hits a round trip in, got %v", hits)
	}
}

func TestARaidSurroundsItsFoeAndRepeats(t *testing.T) {
	raid := func() string {
		p := newPit(t, unused, unused)
		for range 40 {
			p.add(15, 0, bot.Usual(bot.Fight))
		}
		p.play(7)
		quarters := map[[2]bool]int{}
		for b := range p.Players {
			offset := p.Body(p.ogre).Pos.Toward(b.Pos)
			quarters[[2]bool{offset.X > 0, offset.Z > 0}]++
		}
		for _, n := range quarters {
			if len(quarters) < 4 || n < 6 {
				t.Fatalf("the quarters hold %v", quarters)
			}
		}
		return p.Hash()
	}
	if first, second := raid(), raid(); first != second {
		t.Error("two equal raids differ")
	}
}

func TestBadOrdersAreRefused(t *testing.T) {
	p := newPit(t, unused, unused)
	ada := p.add(5, 0, bot.Usual(bot.Dodge))
	for _, o := range []bot.Orders{{Do: 9}, {Speed: math.NaN()}, {Reaction: -1}, {Hits: 1e6}, {Teleport: true}, {Damage: math.Inf(1)}} {
		if p.crew.Order(ada, o) == nil {
			t.Errorf("%+v is taken", o)
		}
	}
	if p.crew.Order(p.ogre, bot.Usual(bot.Fight)) == nil {
		t.Error("a monster is made a bot")
	}
}
