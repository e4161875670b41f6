package nav

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

var (
	rock  = terrain.Block{Name: "Rock", Solid: true}
	paved = terrain.Block{Name: "Road", Solid: true, Road: true}
	water = terrain.Block{Name: "Water", Water: true}
)

const reachOfLand = 70

func put(t *testing.T, land *terrain.Terrain, x, y, z, wide, high, deep int32, block terrain.Block) (a, b geom.Cell) {
	t.Helper()
	a, b = geom.Cell{X: x, Y: y, Z: z}, geom.Cell{X: x + wide - 1, Y: y + high - 1, Z: z + deep - 1}
	if err := land.Fill(a, b, block); err != nil {
		t.Fatal(err)
	}
	return a, b
}

// scatter makes one edit: a wall, or on uneven land also a step, a deck, a pit, a road or a pond.
func scatter(t *testing.T, land *terrain.Terrain, dice *rand.Rand, uneven bool) (a, b geom.Cell) {
	x, z, wide, deep := dice.Int32N(2*reachOfLand-14)-reachOfLand, dice.Int32N(2*reachOfLand-14)-reachOfLand, 1+dice.Int32N(14), 1+dice.Int32N(14)
	switch kind := dice.IntN(8); {
	case !uneven || kind == 0:
		return put(t, land, x, 0, z, 1+wide*int32(kind&1), 9, 1+deep*int32(kind>>1&1)/2, rock)
	case kind < 4:
		return put(t, land, x, 0, z, wide, int32(kind), deep, rock)
	case kind == 4:
		return put(t, land, x, 2+dice.Int32N(2), z, wide, 1, deep, rock)
	case kind == 5:
		return put(t, land, x, -2, z, wide/2+1, 2, deep/2+1, terrain.Block{})
	case kind == 6:
		return put(t, land, x, -1, z, wide, 1, 2, paved)
	}
	return put(t, land, x, -1-wide&1, z, wide/2+1, 1+wide&1, deep/2+1, water)
}

func randomLand(t *testing.T, dice *rand.Rand, edits int, uneven bool) *terrain.Terrain {
	land := terrain.New(terrain.Grass)
	for range edits {
		scatter(t, land, dice, uneven)
	}
	for _, side := range []int32{-reachOfLand - 1, reachOfLand} {
		put(t, land, side, 0, -reachOfLand-1, 1, 20, 2*reachOfLand+2, rock)
		put(t, land, -reachOfLand-1, 0, side, 2*reachOfLand+2, 20, 1, rock)
	}
	return land
}

func anyPlace(c *Chart, dice *rand.Rand) geom.Cell {
	for {
		at := geom.Cell{X: dice.Int32N(2*reachOfLand) - reachOfLand, Y: dice.Int32N(7) - 2, Z: dice.Int32N(2*reachOfLand) - reachOfLand}
		if c.refresh(); c.spotAt(at).tile != nil {
			return at
		}
	}
}

func goalAt(c *Chart, at geom.Cell) *Goal { return &Goal{At: c.position(at), Below: -0.5, Above: 0.5} }

// cheapest is Dijkstra's search.
func cheapest(c *Chart, from geom.Cell) map[geom.Cell]float64 {
	costs, cells, open := map[geom.Cell]float64{from: 0}, []geom.Cell{from}, queue{}
	for open.push(0, 0); len(open) > 0; {
		at := cells[open.pop()]
		c.Moves(at, func(to geom.Cell, cost float64) {
			if old, known := costs[to]; !known || costs[at]+cost < old-1e-9 {
				costs[to], cells = costs[at]+cost, append(cells, to)
				open.push(int32(costs[to]*straightCost), int32(len(cells)-1))
			}
		})
	}
	return costs
}

func TestWaysAreCheapWalkableAndFoundExactlyWhenThereAreAny(t *testing.T) {
	dice, found, missing := rand.New(rand.NewPCG(2, 2)), 0, 0
	for round := range 8 {
		uneven, w := round%2 == 1, walker([]float64{0.8, 0.8, 1, 1, 1.6, 2, 0.5, 2.5}[round%8])
		land := randomLand(t, dice, 60+50*round, uneven)
		c := NewChart(land, w)
		start := anyPlace(c, dice)
		costs, most := cheapest(c, start), 1.0
		if uneven {
			most = 1.05
		}
		for range 100 {
			end := anyPlace(c, dice)
			corners, got := c.Way(c.position(start), goalAt(c, end))
			least, reachable := costs[end]
			if got.Found != reachable || reachable && (got.Cost < least-1e-6 || got.Cost > least*most+1e-6) || !reachable && got.Nodes > 3*maxApproachNodes {
				t.Errorf("round %d, %v to %v: got %+v, and the least cost is %v, %v", round, start, end, got, least, reachable)
			}
			at := c.position(start)
			for _, corner := range corners {
				if stop, whole := land.Wade(at, at.Toward(corner), w); !whole || stop.Dist(corner) > 1e-6 {
					t.Fatalf("round %d: the leg from %v to %v ends at %v", round, at, corner, stop)
				}
				at = corner
			}
			if missing++; reachable {
				if found, missing = found+1, missing-1; at != c.position(end) {
					t.Errorf("round %d: the way to %v ends at %v", round, end, at)
				}
			}
		}
	}
	if found < 400 || missing < 30 {
		t.Errorf("%d goals could be reached and %d not", found, missing)
	}
}

func TestAMendedChartAnswersAsANewOne(t *testing.T) {
	dice, w := rand.New(rand.NewPCG(3, 3)), walker(0.8)
	for _, uneven := range []bool{false, true} {
		land := randomLand(t, dice, 150, uneven)
		c := NewChart(land, w)
		c.Prepare()
		for range 10 {
			drawn := len(c.tiles)
			if c.Forget(scatter(t, land, dice, uneven)); len(c.tiles) < drawn-4 {
				t.Errorf("an edit cost %d tiles", drawn-len(c.tiles))
			}
			from, goal := c.position(anyPlace(c, dice)), goalAt(c, anyPlace(c, dice))
			mended, got := c.Way(from, goal)
			if fresh, want := NewChart(land, w).Way(from, goal); got != want || !slices.Equal(mended, fresh) {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	}
}

func TestWaysAmongDoorsAndHazardsAreTheCheapest(t *testing.T) {
	dice := rand.New(rand.NewPCG(7, 7))
	for round := range 6 {
		land, w := randomLand(t, dice, 60, round >= 4), walker([]float64{0.8, 1.6}[round%2])
		w.Opens, w.Reckless = round%3 == 0, round == 2
		for i := range 300 {
			block := []terrain.Block{{Harm: 1}, {Door: true}, {Avoid: true}}[i%(2+round/4)]
			put(t, land, dice.Int32N(130)-65, 0, dice.Int32N(130)-65, 1+dice.Int32N(3), 2, 1+dice.Int32N(3), block)
		}
		c := NewChart(land, w)
		start := anyPlace(c, dice)
		costs := cheapest(c, start)
		for range 60 {
			end := anyPlace(c, dice)
			corners, got := c.Way(c.position(start), goalAt(c, end))
			if least, reachable := costs[end]; got.Found != reachable || reachable && (got.Cost < least-1e-6 || got.Cost > least*1.05) {
				t.Errorf("round %d, %v to %v: got %+v, and the least cost is %v, %v", round, start, end, got, least, reachable)
			}
			at := c.position(start)
			for _, corner := range corners {
				if stop, whole := land.Wade(at, at.Toward(corner), w); !whole {
					t.Fatalf("round %d: the leg from %v to %v ends at %v", round, at, corner, stop)
				}
				at = corner
			}
		}
	}
}

func TestAChartFollowsStacksThatAreLoadedAndDropped(t *testing.T) {
	dice, w := rand.New(rand.NewPCG(8, 8)), walker(1.6)
	for _, land := range []*terrain.Terrain{terrain.New(terrain.Grass), terrain.New(terrain.Grass).Streamed()} {
		put(t, land, -32, -1, -32, 64, 1, 64, rock)
		c, found := NewChart(land, w), 0
		anywhere := func() geom.Cell { return geom.Cell{X: dice.Int32N(64) - 32, Z: dice.Int32N(64) - 32} }
		for range 60 {
			c.Prepare()
			at := anywhere()
			if dice.IntN(3) > 0 {
				put(t, land, at.X, 0, at.Z, 1, 1, 1, terrain.Block{})
			} else if err := land.Drop(at, at); err != nil {
				t.Fatal(err)
			}
			c.Forget(at, at)
			from, goal := c.position(anywhere()), goalAt(c, anywhere())
			mended, got := c.Way(from, goal)
			if fresh, want := NewChart(land, w).Way(from, goal); got != want || !slices.Equal(mended, fresh) || got.Found && !land.Known(goal.At) {
				t.Fatalf("got %+v, want %+v", got, want)
			} else if got.Found {
				found++
			}
		}
		if found < 10 || found > 55 {
			t.Errorf("%d of 60 ways were found", found)
		}
	}
}

func TestASearchGoesOnWhereItStoppedOnAnyChart(t *testing.T) {
	dice, w := rand.New(rand.NewPCG(4, 4)), walker(0.8)
	land := randomLand(t, dice, 200, true)
	c, slices := NewChart(land, w), 0
	for round := range 6 {
		from, end := c.position(anyPlace(c, dice)), anyPlace(c, dice)
		var paths [2]Path
		var spent [2]int
		for i := range paths {
			request, beacon := Request{From: from, Goal: *goalAt(c, end)}, &Beacon{At: end}
			if round%2 == 0 {
				beacon = nil
			}
			for done := false; !done; slices++ {
				if i == 1 {
					c = NewChart(land, w)
				}
				var took int
				if took, done = c.Search(w, &request, beacon, 400); took > 400 {
					t.Fatalf("it took %d nodes", took)
				}
				spent[i] += took
			}
			c.Path(&paths[i])
		}
		if paths[0] != paths[1] || spent[0] != spent[1] {
			t.Errorf("round %d: one chart took %d nodes, and a new one each time %d", round, spent[0], spent[1])
		}
	}
	if slices < 20 {
		t.Errorf("only %d slices were needed", slices)
	}
}

func TestABeaconServesEveryoneForOneSearch(t *testing.T) {
	dice, w := rand.New(rand.NewPCG(5, 5)), walker(0.8)
	land := randomLand(t, dice, 120, true)
	put(t, land, 0, 0, 0, 16, 9, 16, terrain.Block{})
	put(t, land, 0, -2, 0, 16, 2, 16, rock)
	c, beacon := NewChart(land, w), Beacon{At: geom.Cell{X: 8, Z: 8}}
	alone, together := 0, 0
	for range 200 {
		from, goal := c.position(anyPlace(c, dice)), goalAt(c, geom.Cell{X: 6 + dice.Int32N(5), Z: 8})
		want := c.Measure(from, goal)
		spent, _ := c.Search(w, &Request{From: from, Goal: *goal}, &beacon, math.MaxInt)
		if got := c.Path(new(Path)); got.Found != want.Found || got.Gain != want.Gain || got.Cost > want.Cost*1.1+12 {
			t.Errorf("from %v: got %+v, and alone %+v", from, got, want)
		} else if got.Found {
			alone, together = alone+want.Nodes, together+spent
		}
	}
	if together*10 > alone {
		t.Errorf("together they took %d nodes, and alone %d", together, alone)
	}
}

func TestASearchOnADrawnChartAllocatesNothing(t *testing.T) {
	dice := rand.New(rand.NewPCG(6, 6))
	for _, uneven := range []bool{false, true} {
		c := NewChart(randomLand(t, dice, 150, uneven), walker(0.8))
		var ends []geom.Cell
		for range 40 {
			ends = append(ends, anyPlace(c, dice))
		}
		var path Path
		if n := testing.AllocsPerRun(3, func() {
			for i, end := range ends[1:] {
				c.Measure(c.position(ends[i]), goalAt(c, end))
				c.Path(&path)
			}
		}); n != 0 {
			t.Errorf("the second round allocates %v times", n)
		}
	}
}

func TestAVeryLongWayIsFound(t *testing.T) {
	land := terrain.New(terrain.Grass)
	put(t, land, 0, -1, 0, 9, 1, 9, paved)
	c := NewChart(land, walker(0.8))
	if got := c.Measure(c.position(geom.Cell{X: 4}), goalAt(c, geom.Cell{X: 9000, Z: 6000})); !got.Found || got.Length > 1.05*11482 {
		t.Errorf("got %+v", got)
	}
}
