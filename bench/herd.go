package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"

	"github.com/throng/throng"
)

const (
	herdSize      = 10_000
	blocksEach    = 100
	firstSecond   = 10
	lastSecond    = 40
	measuredTicks = (lastSecond - firstSecond) * ticksASecond
)

func measureHerd(base string, repeats int) ([]row, error) {
	detour, remove, err := buildCrowd()
	if err != nil {
		return nil, err
	}
	defer remove()
	var h *herd
	times, err := inTurns(repeats, detour, func() (float64, error) {
		h = &herd{states: map[string]map[string]int{"Wolf_Black": {}, "Sheep": {}}}
		return h.run(base)
	})
	if err != nil {
		return nil, err
	}
	h.printMix()
	return []row{
		{"The herd: a whole tick, for each NPC", each("", times[1]), each("DetourCrowd, ", times[0]), ratio(times[1], times[0]), 0.75, "×"},
		{"The herd: live heap, for each NPC", fmt.Sprintf("%.0f bytes", h.bytes), "", h.bytes / 1000, 2, " KB"},
	}, nil
}

type herd struct {
	bytes  float64
	states map[string]map[string]int // by role, then main state; sampled each second
	hits   int
}

// run counts the heap from before the content is loaded, so the shared programs are in it too.
func (h *herd) run(base string) (microsEach float64, err error) {
	before := liveHeap()
	content, err := (&throng.Loader{Bases: []string{base}}).Load()
	if err != nil {
		return 0, err
	}
	w, err := newHerd(content, throng.Config{Workers: 1}, herdSize)
	if err != nil {
		return 0, err
	}
	for tick := range measuredTicks {
		took, events, err := step(w)
		if err != nil {
			return 0, err
		}
		microsEach += took / measuredTicks / herdSize
		for i := range events {
			if events[i].Kind == throng.DamageEvent {
				h.hits++
			}
		}
		if tick%ticksASecond == 0 {
			for b := range w.Bodies() {
				main, _, _ := strings.Cut(b.State, ".")
				h.states[b.Role][main]++
			}
		}
	}
	h.bytes = (liveHeap() - before) / herdSize
	runtime.KeepAlive(w)
	return microsEach, nil
}

// newHerd returns a herd whose first seconds have been played.
func newHerd(content *throng.Content, config throng.Config, size int) (*throng.World, error) {
	config.Seed = 1
	w, err := content.NewWorld(config)
	if err != nil {
		return nil, err
	}
	if err := addHerd(w, size, throng.Vec3{}); err != nil {
		return nil, err
	}
	_, err = ticks(w, firstSecond*ticksASecond)()
	return w, err
}

func herdSide(size int) float64 { return math.Sqrt(float64(size) * blocksEach) }

// addHerd scatters wolves and sheep over a square.
func addHerd(w *throng.World, size int, corner throng.Vec3) error {
	dice, side := rand.New(rand.NewPCG(1, 1)), herdSide(size)
	for i := range size {
		npc := throng.Creature{Role: "Sheep", Health: 1e9, At: throng.Vec3{X: corner.X + dice.Float64()*side, Y: corner.Y, Z: corner.Z + dice.Float64()*side},
			Facing: throng.Vec3{X: dice.NormFloat64(), Z: dice.NormFloat64()}}
		if i%10 == 0 {
			npc.Role = "Wolf_Black"
		}
		if _, err := w.SpawnCreature(npc); err != nil {
			return err
		}
	}
	return nil
}

func (h *herd) printMix() {
	fmt.Printf("The herd, seconds %d to %d: %d bites\n", firstSecond, lastSecond, h.hits)
	for _, role := range slices.Sorted(maps.Keys(h.states)) {
		counts, total := h.states[role], 0
		for _, count := range counts {
			total += count
		}
		shares := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
		for i, state := range shares {
			shares[i] = fmt.Sprintf("%s %.1f%%", state, 100*float64(counts[state])/float64(total))
		}
		fmt.Printf("  %s: %s\n", role, strings.Join(shares, ", "))
	}
}
