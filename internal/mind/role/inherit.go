package role

import (
	"slices"

	"github.com/throng/throng/internal/world"
)

const stateSort = "state"

// unportable are the named parts that hold numbers which only one build of a role gives a meaning.
var unportable = []string{"scratch", "chain", "patrol", "block resets"}

// noteBuilt adds a node to the digest of the build, by FNV-1a.
func (p *Program) noteBuilt(builder string, depth int) {
	const prime = 1099511628211
	for i := range len(builder) {
		p.build = (p.build ^ uint64(builder[i])) * prime
	}
	for _, n := range [...]int{depth, int(p.transient), int(p.kept)} {
		p.build = (p.build ^ uint64(n)) * prime
	}
}

// Inherit implements [world.Heir]. If only values were edited, the NPC keeps all. Otherwise it keeps what has a name:
// its state, timers, alarms, flags, targets and places. Its instructions then start from the top, as after a reset.
func (n *NPC) Inherit(memory, old []uint32, was *world.Layout) {
	p, medium := n.program, n.Medium
	if n.memory = memory; was.Fingerprint == p.saved.Fingerprint {
		copy(memory, old)
	} else {
		n.Start(memory)
		n.inheritNamed(old, was)
	}
	if c := p.controllers[medium]; c != nil && n.Medium != medium {
		c.Take(n)
	} else if c != nil {
		n.Speed = c.Speed.Of(n)
	}
}

func (n *NPC) inheritNamed(old []uint32, was *world.Layout) {
	for _, part := range was.Parts {
		cell, has := n.program.named[entryKey{part.Sort, part.Name}]
		if has && !slices.Contains(unportable, part.Sort) && len(n.program.saved.Find(n.memory, part.Sort, part.Name)) == part.Words {
			copy(n.memory[cell-n.origin:], old[part.At:][:part.Words])
		}
	}
	name := was.States[was.Find(old, stateSort, "")[0]&^mainMask]
	main := world.MainState(name)
	for _, wanted := range [...]string{main, name} {
		if state, has := n.program.states.find(wanted); has {
			*n.Word(stateCell) = state
		}
	}
	if now := n.StateName(); now != name {
		n.Emit(world.Event{Kind: world.StateEvent, From: name, To: now})
	}
}
