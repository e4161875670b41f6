package role

import (
	"slices"

	"github.com/throng/throng/internal/world"
)

// A stamp is a cell that holds a moment, which has another number in another world.
type stamp uint8

const (
	ageStamp   stamp = iota + 1 // a word of ticks
	clockStamp                  // a float of game seconds, or 0 for none
)

// luggage are the named parts that mean the same in any world.
var luggage = []string{stateSort, FlagSort, "timer", "stat", "alarm", "time"}

// HoldsAge marks a named cell as one that holds an age of the NPC, and returns it.
func (a *Attrs) HoldsAge(c Cell) Cell { return a.c.program.mark(c, ageStamp) }

// HoldsTime marks a named cell as one that holds a game time, and returns it.
func (a *Attrs) HoldsTime(c Cell) Cell { return a.c.program.mark(c, clockStamp) }

func (p *Program) mark(c Cell, as stamp) Cell {
	if p.stamps == nil {
		p.stamps = map[Cell]stamp{}
	}
	p.stamps[c] = as
	return c
}

// Unpack implements [world.Traveller]. The NPC keeps its state, flags, timers, alarms and stats, and forgets whom and what it knew.
func (n *NPC) Unpack(memory, old []uint32, was *world.Layout, older uint32, later float64) {
	kept := *was
	kept.Parts = slices.DeleteFunc(slices.Clone(was.Parts), func(p world.Part) bool { return !slices.Contains(luggage, p.Sort) })
	n.memory = memory
	n.inheritNamed(old, &kept)
	for _, e := range n.program.layout {
		if len(kept.Find(old, e.Sort, e.Name)) != e.Words {
			continue
		}
		for c := e.Cell; c < e.Cell+Cell(e.Words); c++ {
			if n.program.stamps[c] == ageStamp {
				*n.Word(c) -= older
			} else if n.program.stamps[c] == clockStamp && n.Float(c) != 0 {
				n.SetFloat(c, n.Float(c)-later)
			}
		}
	}
}
