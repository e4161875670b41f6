package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	fighters   = 200
	fightReach = 4
	landHeight = 32
)

// putHills gives a world the map of the hills, some times over along both axes.
func putHills(w *throng.World, times int32) (*terrain.Terrain, error) {
	land, _, err := newLandscape()
	put := throng.PutBlocks{Size: [3]int{landSide, landHeight, landSide}}
	for i := range int32(landSide * landSide * landHeight) {
		b := land.At(geom.Cell{X: i % landSide, Z: i / landSide % landSide, Y: i / landSide / landSide})
		block := throng.Block{Name: b.Name, Solid: b.Solid, Road: b.Road}
		if !slices.Contains(put.Palette, block) {
			put.Palette = append(put.Palette, block)
		}
		put.Cells = append(put.Cells, uint16(slices.Index(put.Palette, block)))
	}
	for i := range times * times {
		put.At = throng.Cell{X: i % times * landSide, Z: i / times * landSide}
		err = cmp.Or(err, w.Feed(put))
	}
	return land, err
}

// battle is the herd on the hills, with players who each chase the nearest NPC and hit it.
type battle struct {
	*throng.World
	players     []throng.ID
	hits, bites int
}

func measureBattle(base string, repeats int) ([]row, error) {
	detour, remove, err := buildCrowd()
	if err != nil {
		return nil, err
	}
	defer remove()
	b, errOne := newBattle(base, 1)
	two, errTwo := newBattle(base, 2)
	if err := cmp.Or(errOne, errTwo); err != nil {
		return nil, err
	}
	if _, err := inTurns(1, b.fight(firstSecond), two.fight(firstSecond)); err != nil {
		return nil, err
	}
	b.hits, b.bites = 0, 0
	const seconds = 3
	times, err := inTurns(repeats, detour, b.fight(seconds), two.fight(seconds))
	if err != nil || b.hits == 0 || b.bites == 0 || b.Hash() != two.Hash() {
		return nil, cmp.Or(err, errors.New("nobody fought, or two workers gave another hash than one"))
	}
	fmt.Printf("The battle, each second: players hit %d times, and are bitten %d times\n", b.hits/repeats/seconds, b.bites/repeats/seconds)
	return []row{
		{"The herd on hills, with 200 players in combat", each("", times[1]), each("DetourCrowd, ", times[0]), ratio(times[1], times[0]), 0, "×"},
		{"The same on two workers", each("", times[2]), each("on one, ", times[1]), ratio(times[1], times[2]), 0, "× faster"},
	}, nil
}

func newBattle(base string, workers int) (*battle, error) {
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return nil, err
	}
	w, err := content.NewWorld(throng.Config{Seed: 1, Workers: workers})
	if err != nil {
		return nil, err
	}
	_, err = putHills(w, 2)
	err = cmp.Or(err, addHerd(w, herdSize, throng.Vec3{X: 12, Z: 12}))
	b, dice := &battle{World: w}, rand.New(rand.NewPCG(2, 2))
	npcs := slices.Collect(w.Bodies())
	for range fighters {
		id, problem := w.AddPlayer(throng.Player{Name: "ada", At: npcs[dice.IntN(len(npcs))].At, Health: 1e9})
		b.players, err = append(b.players, id), cmp.Or(err, problem)
	}
	w.PrepareNavigation()
	return b, err
}

// fight is the work of some seconds, of which it gives the mean tick for each NPC.
func (b *battle) fight(seconds int) work {
	return func() (mean float64, err error) {
		for tick := range seconds * ticksASecond {
			if tick%ticksASecond == 0 {
				err = b.chase()
			}
			took, events, problem := step(b.World)
			if err := cmp.Or(err, problem); err != nil {
				return 0, err
			}
			mean += took / float64(seconds*ticksASecond*herdSize)
			for i := range events {
				if events[i].Kind == throng.DamageEvent && slices.Contains(b.players, events[i].Who) {
					b.bites++
				}
			}
		}
		return mean, nil
	}
}

func (b *battle) chase() (err error) {
	npcs := slices.DeleteFunc(slices.Collect(b.Bodies()), func(b throng.Body) bool { return b.Role == "" })
	for _, id := range b.players {
		player, _ := b.Body(id)
		nearest, least := 0, math.Inf(1)
		for i := range npcs {
			if away := geom.Vec3(npcs[i].At).DistSq(geom.Vec3(player.At)); away < least {
				nearest, least = i, away
			}
		}
		err = cmp.Or(err, b.Feed(throng.Walk{Who: id, To: npcs[nearest].At, Speed: 6}))
		if least < fightReach*fightReach {
			b.hits, err = b.hits+1, cmp.Or(err, b.Feed(throng.Hit{Who: npcs[nearest].ID, By: id, Damage: 5}))
		}
	}
	return err
}
