package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng"
)

const (
	herdSize      = 10_000
	blocksEach    = 100
	firstSecond   = 10
	lastSecond    = 40
	ticksASecond  = 30
	measuredTicks = (lastSecond - firstSecond) * ticksASecond
)

func measureHerd(base string, repeats int) ([]row, error) {
	folder, err := os.MkdirTemp("", "throng-bench")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // it is temporary anyway
	crowd, err := buildCrowd(folder)
	if err != nil {
		return nil, err
	}
	var ours, theirs, ratios, heaps []float64
	for i := range repeats {
		peer, err := crowd(herdSize)
		if err != nil {
			return nil, err
		}
		h, err := runHerd(base)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			h.printMix()
		}
		ours, theirs, ratios, heaps = append(ours, h.micros), append(theirs, peer), append(ratios, h.micros/peer), append(heaps, h.bytes)
	}
	return []row{
		{"The herd: a whole tick, for each NPC", fmt.Sprintf("%.2f µs", median(ours)), fmt.Sprintf("DetourCrowd, %.2f µs", median(theirs)), median(ratios), 1.5, "×"},
		{"The herd: live heap, for each NPC", fmt.Sprintf("%.0f bytes", median(heaps)), "", median(heaps) / 1000, 2, " KB"},
	}, nil
}

type herd struct {
	micros, bytes float64
	states        map[string]map[string]int // by role, then main state; sampled each second
	hits          int
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// runHerd counts the heap from before the content is loaded, so the shared programs are in it too.
func runHerd(base string) (*herd, error) {
	before := liveHeap()
	w, err := populate(base)
	if err != nil {
		return nil, err
	}
	h := &herd{states: map[string]map[string]int{"Wolf_Black": {}, "Sheep": {}}}
	var took time.Duration
	for tick := range lastSecond * ticksASecond {
		start := time.Now()
		events := w.Step()
		if tick < firstSecond*ticksASecond {
			continue
		}
		took += time.Since(start)
		for _, e := range events {
			switch e.Kind {
			case throng.FaultEvent, throng.DeathEvent:
				return nil, fmt.Errorf("the herd had a %s: %s", e.Kind, e.Text)
			case throng.DamageEvent:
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
	h.micros, h.bytes = float64(took.Microseconds())/measuredTicks/herdSize, (liveHeap()-before)/herdSize
	runtime.KeepAlive(w)
	return h, nil
}

func populate(base string) (*throng.World, error) {
	loader := throng.Loader{Bases: []string{base}}
	content, err := loader.Load()
	if err != nil {
		return nil, err
	}
	w, err := content.NewWorld(throng.Config{Seed: 1, Workers: 1})
	if err != nil {
		return nil, err
	}
	dice, side := rand.New(rand.NewPCG(1, 1)), math.Sqrt(herdSize*blocksEach)
	for i := range herdSize {
		npc := throng.NPC{Role: "Sheep", Health: 1e9, At: throng.Vec3{X: dice.Float64() * side, Z: dice.Float64() * side},
			Facing: throng.Vec3{X: dice.NormFloat64(), Z: dice.NormFloat64()}}
		if i%10 == 0 {
			npc.Role = "Wolf_Black"
		}
		if _, err := w.Spawn(npc); err != nil {
			return nil, err
		}
	}
	return w, nil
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
