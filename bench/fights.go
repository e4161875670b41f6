package main

import (
	"math"
	"math/rand/v2"

	"github.com/throng/throng/internal/mind/monster/tree"
)

// sensed is what one monster knows in a tick.
type sensed struct {
	Health, FromHome, ToPlayer, ToTarget float32
	Ready                                [3]uint32
	Seed                                 uint32
	Engaged, Sees, Fled                  bool
	Result                               tree.Status
}

// fights is a sketch of a world, which turns decisions into the next senses. Each monster has a player to itself.
type fights struct {
	now    uint32
	sensed []sensed
	plots  []plot
	dice   *rand.Rand
}

type plot struct {
	leafEnds uint32
	damage   float32 // percent a tick
	kiting   float32 // blocks a tick that the player backs off
}

const (
	calmSeconds = 20 // on average, between two fights
	runATick    = 5.0 / ticksASecond
)

func newFights() *fights {
	w := &fights{sensed: make([]sensed, monsters), plots: make([]plot, monsters), dice: rand.New(rand.NewPCG(3, 3))}
	for i := range w.sensed {
		f := &w.sensed[i]
		if *f = (sensed{Health: 100, ToPlayer: math.MaxFloat32, Seed: w.dice.Uint32()}); w.dice.IntN(2) == 0 {
			w.engage(i)
			f.Health = w.between(1, 100) // in the middle of a fight
		}
	}
	return w
}

func (w *fights) between(low, high float32) float32 {
	return low + float32(w.dice.Float32()*(high-low))
}

func (w *fights) after(seconds float32) uint32 { return w.now + uint32(seconds*ticksASecond) }

func (w *fights) onceIn(seconds int) bool { return w.dice.IntN(seconds*ticksASecond) == 0 }

func (w *fights) engage(i int) {
	f, p := &w.sensed[i], &w.plots[i]
	f.Engaged, f.Sees, f.ToTarget, f.ToPlayer = true, true, w.between(6, 10), math.MaxFloat32
	f.Ready, p.damage = [3]uint32{0, w.after(w.between(0, 4)), w.after(w.between(0, 4))}, 100/w.between(10, 30)/ticksASecond
	if p.kiting = 0; w.dice.IntN(3) == 0 {
		p.kiting = w.between(0.3, 0.9) * runATick
	}
}

// advance moves on by a tick, and returns the monsters that have been reset or replaced.
func (w *fights) advance(decisions []tree.Decision) (resets []int) {
	w.now++
	for i, d := range decisions {
		f, p := &w.sensed[i], &w.plots[i]
		if d.Starts {
			w.begin(f, p, d.Leaf)
		}
		switch {
		case d.Leaf == leashLeaf || f.Health <= 0:
			*f, resets = sensed{Health: 100, ToPlayer: math.MaxFloat32, Seed: f.Seed}, append(resets, i)
			continue
		case d.Aggro:
			w.engage(i)
		case f.Engaged:
			if f.Health, f.ToTarget = f.Health-p.damage, f.ToTarget+p.kiting; d.Leaf == chaseLeaf {
				f.ToTarget, f.FromHome = max(0, f.ToTarget-runATick), f.FromHome+runATick/2
			} else if d.Leaf == fleeLeaf {
				f.ToTarget, f.FromHome = f.ToTarget+runATick/2, f.FromHome+runATick/2
			}
			f.Sees = f.Sees && !w.onceIn(10) || !f.Sees && w.onceIn(1)
		case w.onceIn(calmSeconds):
			f.ToPlayer = w.between(8, 10)
		}
		if f.Result = tree.Running; d.Leaf == chaseLeaf && f.Sees && f.ToTarget <= 1.5 || d.Leaf != chaseLeaf && w.now >= p.leafEnds {
			f.Result = tree.Success
		}
	}
	return resets
}

func (w *fights) begin(f *sensed, p *plot, leaf int16) {
	switch leaf {
	case fleeLeaf:
		f.Fled, p.leafEnds = true, w.after(4)
	case basicLeaf:
		f.Ready[0], p.leafEnds = w.after(1.9), w.after(0.4)
	case drawnCharge, farCharge:
		f.Ready[1], p.leafEnds = w.after(10), w.after(1.5)
	case lastStomp, drawnStomp:
		f.Ready[2], p.leafEnds = w.after(8), w.after(1.5)
	default:
		p.leafEnds = w.after(w.between(1.5, 4))
	}
}
