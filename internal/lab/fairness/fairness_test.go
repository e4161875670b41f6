package fairness_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/lab/fairness"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func ability(id, members string) string {
	return fmt.Sprintf(`{"id": %q, "damage": 10, "cooldownS": 8, "openingS": 0, %s}`, id, members)
}

func entry(id, more string, abilities ...string) string {
	return fmt.Sprintf(`{"id": %q, "level": 1, "nature": "hostile", "hp": 1000, "xp": 1, "size": "large", "width": 2, "height": 2, "bodyFamily": "quadruped",
		"weightClass": "medium", "reactionSet": "beast", "hitMaterial": "hide", "basicAttack": {"damage": 0}, %s "abilities": [%s]}`, id, more, strings.Join(abilities, ","))
}

// room is an arena whose floor is from -8 to 8 on both axes. Each fill is "x y z x y z block".
func room(fills ...string) string {
	var list []string
	for _, fill := range slices.Concat([]string{"-14 0 -14 14 3 14 Rock", "-8 0 -8 7 3 7 Air"}, fills) {
		f := strings.Fields(fill)
		list = append(list, fmt.Sprintf(`{"From": [%s], "To": [%s], "Block": %q}`, strings.Join(f[:3], ","), strings.Join(f[3:6], ","), f[6]))
	}
	return `{"Fill": [` + strings.Join(list, ",") + `]}`
}

const inRoom = `"boss": {"arena": {"map": "Room", "at": [0, 0, 0], "radius": 13, "entrance": [0, 0, 7]}},`

// open returns the monster called m.
func open(t *testing.T, ground string, entries ...string) (*content.Content, *monster.Monster) {
	t.Helper()
	c := testkit.Open(t, testkit.Files{"Maps/Room.json": ground, "Monsters/bestiary.json": `{"monsters": [` + strings.Join(entries, ",") + `]}`})
	m, err := c.Monster(jsondoc.Name{Text: "m"})
	if err != nil {
		t.Fatal(err)
	}
	return c, m
}

func judge(t *testing.T, o fairness.Options, ground string, entries ...string) *fairness.Report {
	t.Helper()
	c, m := open(t, ground, entries...)
	r, err := fairness.Judge(t.Context(), c, m, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// wantRun checks the margin of a telegraph of 3 s against the blocks that it should take to escape.
func wantRun(t *testing.T, c *fairness.Case, blocks, withinMs float64) {
	t.Helper()
	if want := 2550 - blocks*1000/6; c == nil || math.Abs(float64(c.MarginMs)-want) > withinMs || math.Abs(float64(c.Distance)-blocks) > withinMs*0.006 {
		t.Errorf("got %+v, want a margin of %.3f ms and a run of %.3f", c, want, blocks)
	}
}

var shapes = []struct {
	members string
	blocks  float64
}{
	{`"shape": "circle", "radius": 4`, 4},
	{`"shape": "circle", "radius": 2.5, "origin": "target"`, 2.5},
	{`"shape": "ring", "radius": 9, "innerRadius": 4`, 2.5},
	{`"shape": "line", "length": 10, "width": 3`, 1.5},
	{`"shape": "line", "length": 5, "width": 12`, 2.5},
	{`"shape": "cone", "radius": 9, "angle": 60`, 3},
	{`"shape": "cone", "radius": 8, "angle": 180`, 4},
	{`"shape": "cone", "radius": 8, "angle": 300`, 4},
	{`"shape": "cone", "radius": 5, "angle": 360`, 5},
}

func TestOpenGroundHasTheClosedForm(t *testing.T) {
	for _, tt := range shapes {
		t.Run(tt.members, func(t *testing.T) {
			wantRun(t, judge(t, fairness.Defaults(), "{}", entry("m", "", ability("a", tt.members+`, "telegraphS": 3`))).Abilities[0].Alone, tt.blocks, 0.001)
		})
	}
}

func TestSmallestFairTelegraph(t *testing.T) {
	cases := []string{`"shape": "circle", "radius": 3.3`, `"shape": "circle", "radius": 3, "origin": "target", "count": 3`} // the first ends on a tick
	for _, tt := range shapes {
		cases = append(cases, tt.members)
	}
	for _, members := range cases {
		at := func(telegraph fairness.Number) *fairness.Ability {
			return judge(t, fairness.Defaults(), "{}", entry("m", "", ability("a", fmt.Sprint(members, `, "telegraphS": `, telegraph)))).Abilities[0]
		}
		if least := at(0.2).FairTelegraphS; !at(least).Fair || at(least-1.0/30).Fair {
			t.Errorf("%s: %v is not the smallest fair telegraphS", members, least)
		}
	}
}

func TestWallsCostTime(t *testing.T) {
	circle := ability("a", `"shape": "circle", "radius": 4, "origin": "target", "telegraphS": 3`)
	t.Run("from a corner the way out is a chord along a wall", func(t *testing.T) {
		a := judge(t, fairness.Defaults(), room(), entry("m", inRoom, circle)).Abilities[0]
		wantRun(t, a.Alone, 4, 0.001)
		wantRun(t, a.Walls, 4*math.Sqrt2, 5)
	})
	t.Run("from a dead end it is the whole diameter", func(t *testing.T) {
		a := judge(t, fairness.Defaults(), room("-8 0 1 -1 3 1 Rock", "-8 0 -1 -1 3 -1 Rock"), entry("m", inRoom, circle)).Abilities[0]
		wantRun(t, a.Walls, 8, 5)
	})
	t.Run("a mark over the whole room has no way out", func(t *testing.T) {
		r := judge(t, fairness.Defaults(), room(), entry("m", inRoom, ability("a", `"shape": "circle", "radius": 13, "telegraphS": 9`)))
		if text, err := json.Marshal(r); r.Fair || !strings.Contains(string(text), `"marginMs":null,"fairTelegraphS":null`) {
			t.Errorf("got %s, %v", text, err)
		}
		if _, err := r.Abilities[0].HeatMap(); err != nil {
			t.Error(err)
		}
	})
}

func TestOverlapsCostTime(t *testing.T) {
	o := fairness.Defaults()
	circle := ability("a", `"shape": "circle", "radius": 3, "telegraphS": 3`)
	ring := func(radius int, more string) string {
		return ability("ring", fmt.Sprintf(`"shape": "ring", "innerRadius": 2, "radius": %d, "telegraphS": 3, %s`, radius, more))
	}
	t.Run("three circles on a triangle are left by a notch", func(t *testing.T) {
		three := entry("m", "", ability("a", `"shape": "circle", "radius": 3, "origin": "target", "count": 3, "telegraphS": 3`))
		wantRun(t, judge(t, o, "{}", three).Abilities[0].Overlaps, 1/math.Sqrt(3)+math.Sqrt(8), 5)
		stacked := o
		stacked.Spread = 0
		wantRun(t, judge(t, stacked, "{}", three).Abilities[0].Overlaps, 3, 0.001)
	})
	t.Run("a circle in the hole of a ring is left through both", func(t *testing.T) {
		wantRun(t, judge(t, o, "{}", entry("m", "", circle, ring(6, `"castS": 1, "recoveryS": 0`))).Abilities[0].Overlaps, 6, 5)
	})
	t.Run("a ring too wide to cross is waited out", func(t *testing.T) {
		// It lands 59 ticks after the circle shows, and the circle then takes 15 to leave.
		c := judge(t, o, "{}", entry("m", "", circle, ring(14, `"castS": 1, "recoveryS": 0`))).Abilities[0].Overlaps
		if want := (90.0 - 59 - 15) * 1000 / 30; math.Abs(float64(c.MarginMs)-want) > 5 || c.WaitMs < 1000 {
			t.Errorf("got %+v, want %v ms", c, want)
		}
	})
	t.Run("abilities of different phases never meet", func(t *testing.T) {
		boss := entry("m", `"boss": {"phases": [{"id": "one"}, {"id": "two", "hp": 50}]},`,
			ability("a", `"shape": "circle", "radius": 3, "telegraphS": 3, "phases": "two"`), ring(6, `"castS": 1, "phases": "one"`))
		if c := judge(t, o, "{}", boss).Abilities[0].Overlaps; c != nil {
			t.Errorf("got %+v", c)
		}
	})
	t.Run("a summons' larger circle must be left too", func(t *testing.T) {
		imp := entry("imp", "", ability("b", `"shape": "circle", "radius": 5, "origin": "target", "telegraphS": 3`))
		boss := entry("m", `"boss": {"phases": [{"id": "two", "hp": 50, "summons": [{"monster": "imp"}]}]},`, circle)
		if c := judge(t, o, "{}", boss, imp).Abilities[0].Overlaps; c.With != "with b of imp" {
			t.Errorf("got %+v", c)
		} else {
			wantRun(t, c, 5, 5)
		}
	})
}

func TestEachCheckCanFail(t *testing.T) {
	for _, tt := range []struct{ rule, fails, ground, boss, ability string }{
		{"a plain room", "", room(), inRoom, ""},
		{"a pillar beside the centre", "centre", room("-1 0 -1 -1 2 -1 Rock"), inRoom, ""},
		{"a tunnel too narrow for the boss", "reach perches", room("8 0 0 12 1 0 Air"), inRoom, ""},
		{"a pit", "pockets", room("4 -2 4 4 -1 4 Air"), inRoom, ""},
		{"an entrance in a wall", "entrance", room("0 0 7 0 3 7 Rock"), inRoom, ""},
		{"an entrance behind deep water", "entrance", room("-8 -3 4 7 -1 6 Water"), inRoom, ""},
		{"half a room", "room", room("-8 0 -8 -5 3 7 Rock", "4 0 -8 7 3 7 Rock"), inRoom, ""},
		{"too many marks", "telegraphs", room(), inRoom, `"shape": "circle", "radius": 1, "origin": "target", "count": 13, "telegraphS": 3`},
		{"too large a mark", "safe-ground", "{}", `"leashRadius": 10, "boss": {},`, `"shape": "circle", "radius": 12, "telegraphS": 4`},
		{"too quick a mark", "escape", "{}", `"leashRadius": 10, "boss": {},`, `"shape": "circle", "radius": 2, "origin": "target", "telegraphS": 0.7`},
		{"a boss that gives up", "phases", room(), inRoom + `"leash": {"noProgressS": 1, "refreshOn": ["closing"]},`, ""},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			var abilities, failed []string
			if tt.ability != "" {
				abilities = append(abilities, ability("a", tt.ability))
			}
			r := judge(t, fairness.Defaults(), tt.ground, entry("m", tt.boss, abilities...))
			for _, c := range slices.Concat(r.Layout, r.Readability) {
				if !c.OK {
					failed = append(failed, c.ID)
				}
			}
			if strings.Join(failed, " ") != tt.fails || r.Fair != (tt.fails == "") {
				t.Errorf("%v failed, want %q\n%+v\n%+v", failed, tt.fails, r.Layout, r.Readability)
			}
		})
	}
}

func vector(p fairness.Point) geom.Vec3 {
	return geom.Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
}

// caught lays a case's mark in a real world, and reports whether it hits a bot at the start.
func caught(t *testing.T, c *content.Content, m *monster.Monster, worst *fairness.Case, roundTrip time.Duration) bool {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	config := world.Config{Workers: 1}
	if m.Boss != nil {
		config.Terrain = m.Boss.Arena.Terrain
	}
	w, err := engine.New(c, config)
	must(err)
	caster, err := w.SpawnMonster(m, world.Arrival{At: vector(worst.Mark), Facing: vector(worst.Toward).Flat()})
	must(err)
	player, err := w.World.Spawn(world.Players, world.Arrival{Name: "p", At: vector(worst.Start), HostMoved: true})
	must(err)
	crew, orders := bot.NewCrew(w.World), bot.Usual(bot.Dodge)
	orders.RoundTrip = roundTrip.Seconds()
	must(crew.Order(player, orders))
	must(w.Apply(world.Hit{Who: caster, By: player, Damage: 1}))
	for range 200 {
		must(crew.Act())
		events := w.Step()
		crew.See(events)
		for _, e := range events {
			if e.Kind == world.TelegraphEvent && e.At.Dist(vector(worst.Mark)) > 1e-6 {
				t.Fatalf("the mark is at %v, and not at %v", e.At, worst.Mark)
			} else if e.Kind == world.TelegraphEndEvent {
				return w.Body(player).Health < w.Body(player).MaxHealth
			}
		}
	}
	t.Fatal("nothing landed")
	return false
}

func TestBotsAgreeWithTheMargin(t *testing.T) {
	try := func(t *testing.T, ground, boss, members string, slack time.Duration) {
		if !strings.Contains(members, "target") {
			members += `, "aimLock": "facing"`
		}
		text := entry("m", boss, ability("a", members+`, "range": 30, "telegraphS": 2`))
		c, m := open(t, ground, text)
		o := fairness.Defaults()
		worst := judge(t, o, ground, text).Abilities[0].Worst()
		even := o.RoundTrip + time.Duration(worst.MarginMs*1e6)
		if caught(t, c, m, worst, even-slack) {
			t.Errorf("a bot with %v to spare is hit: %+v", slack, worst)
		}
		if !caught(t, c, m, worst, even+slack) {
			t.Errorf("a bot that is %v late escapes: %+v", slack, worst)
		}
	}
	for _, tt := range shapes {
		t.Run(tt.members, func(t *testing.T) { try(t, "{}", "", tt.members, 2*time.Millisecond) })
	}
	t.Run("in a corner", func(t *testing.T) { try(t, room(), inRoom, `"shape": "circle", "radius": 4`, 5*time.Millisecond) })
}

func TestHeatMapShowsUnfairGround(t *testing.T) {
	orange := func(telegraph string) (count int) {
		picture, err := judge(t, fairness.Defaults(), "{}", entry("m", "", ability("a", `"shape": "circle", "radius": 6, "telegraphS": `+telegraph))).Abilities[0].HeatMap()
		if err != nil {
			t.Fatal(err)
		}
		for y := 104; y < 744; y += 2 { // the map, without its legend
			for x := 24; x < 664; x += 2 {
				if r, _, b, _ := picture.At(x, y).RGBA(); r > b+0x3000 {
					count += 4
				}
			}
		}
		return count
	}
	// In 0.55 s a player runs 3.3 blocks, so the inner 2.7 are unfair. The map is 15.8 blocks across.
	const pixels = 2.7 * 640 / 15.8
	want := math.Pi * pixels * pixels
	if fair, unfair := orange("2"), orange("1"); fair != 0 || math.Abs(float64(unfair)/want-1) > 0.05 {
		t.Errorf("%d and %d pixels are orange, want 0 and %.0f", fair, unfair, want)
	}
}
