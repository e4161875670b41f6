package terrain

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
)

func TestWhatIsUnknownIsAWallOfEndlessHeight(t *testing.T) {
	dropped, streamed := New(Grass), New(Grass).Streamed()
	must(t, dropped.Drop(cell(20, 99, 3), cell(20, 99, 3)))
	must(t, streamed.Fill(cell(0, 0, 0), cell(0, 0, 0), hay))
	for _, land := range []*Terrain{dropped, streamed} {
		for _, y := range []float64{0, 5000.5} {
			from, inside := vec(8, y, 8), vec(16.5, y, 8)
			_, walks := land.Stride(from, from.Toward(inside), person)
			_, flies := land.Float(from, inside.Sub(from), person, InAir)
			_, hits := land.Trace(from, inside)
			floor, borne := land.FloorBelow(inside, person, 1e9)
			for rule, holds := range map[string]bool{
				"only the one is known":  land.Known(from) && !land.Known(inside) && !land.AllKnown(),
				"nothing gets in":        !walks && !flies && !hits && !land.Sees(from, inside) && !land.UnderSky(inside.Cell()),
				"a body in it stays":     land.Lift(inside, person) == inside && borne && floor == y,
				"as does one at its rim": land.Lift(vec(15.9, y, 8), person).Y == y,
				"no block is in a set":   len(found(land, named("*"), cell(24, int(y), 8), 4, 4)) == 0 && !land.In(inside.Cell(), named("*")),
			} {
				if !holds {
					t.Errorf("at height %v, it is not so that %s", y, rule)
				}
			}
		}
		must(t, land.Fill(cell(31, 0, 15), cell(31, 0, 15), hay))
		if _, walks := land.Stride(vec(8, 0, 8), geom.Vec2{X: 20}, person); !walks || land.AllKnown() != (land == dropped) {
			t.Error("putting a block did not load its stack")
		}
	}
}

func TestLoadsDropsAndClonesAgreeWithAPlainMap(t *testing.T) {
	const side = 12 // stacks
	for _, streamed := range []bool{false, true} {
		fresh := func() *Terrain {
			land := New(Grass)
			if land.intern(hay); streamed {
				return land.Streamed()
			}
			return land
		}
		corner := func(i int) geom.Cell { return cell((i%side-side/2)*chunkSize, 0, (i/side-side/2)*chunkSize) }
		dice, lands, models := rand.New(rand.NewPCG(8, 8)), []*Terrain{fresh()}, []map[int]bool{{}} // true: loaded; false: dropped
		for range 3000 {
			n, i := dice.IntN(len(lands)), dice.IntN(side*side)
			switch roll := dice.IntN(600); {
			case roll == 0:
				lands, models = append(lands, lands[n].Clone()), append(models, maps.Clone(models[n]))
			case roll < 450:
				must(t, lands[n].Fill(corner(i), corner(i), hay))
				models[n][i] = true
			default:
				j := i
				if roll > 590 {
					j = dice.IntN(side * side)
				}
				must(t, lands[n].Drop(corner(i), corner(j)))
				for x := min(i%side, j%side); x <= max(i%side, j%side); x++ {
					for z := min(i/side, j/side); z <= max(i/side, j/side); z++ {
						models[n][z*side+x] = false
					}
				}
			}
		}
		for n, land := range lands {
			direct, chunks := fresh(), 0
			for i := range side * side {
				loaded, edited := models[n][i]
				if land.Known(corner(i).Centre()) != (loaded || !edited && !streamed) || (land.At(corner(i)) == hay) != loaded {
					t.Fatalf("clone %d has %v in stack %d", n, land.At(corner(i)), i)
				}
				if loaded {
					must(t, direct.Fill(corner(i), corner(i), hay))
					chunks++
				} else if edited {
					must(t, direct.Drop(corner(i), corner(i)))
				}
			}
			if state(t, land) != state(t, direct) || land.chunks != chunks || len(slices.Collect(land.Built)) != chunks {
				t.Errorf("clone %d depends on its past: it counts %d chunks of %d", n, land.chunks, chunks)
			}
		}
	}
}

func TestDroppingIsAnEdit(t *testing.T) {
	land := New(Grass)
	for _, other := range []*Terrain{land.Streamed(), land.Clone()} {
		if other.AllKnown() {
			must(t, other.Drop(geom.Cell{}, geom.Cell{}))
		}
		if other.IsCopyOf(land) || other.Version() == land.Version() || state(t, other) == state(t, land) {
			t.Error("it passes for the terrain that it was")
		}
	}
}

func TestOnlyAStreamedTerrainCanDropTheWholeWorld(t *testing.T) {
	land, a, b := mustMap(t, `{"Rows": ["#"]}`), cell(-1e7, 0, -1e7), cell(1e7, 0, 1e7)
	if err := land.Drop(a, b); !errors.Is(err, errTooManyDropped) || !land.AllKnown() {
		t.Errorf("got %v", err)
	}
	if err := land.Drop(a, cell(2e7, 0, 0)); !errors.Is(err, errTooFar) {
		t.Errorf("got %v", err)
	}
	land = land.Streamed()
	if must(t, land.Drop(a, b)); land.chunks != 0 || land.stacks.count != 0 {
		t.Errorf("%d chunks are left", land.chunks)
	}
}
