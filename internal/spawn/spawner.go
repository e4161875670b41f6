// Package spawn populates a world.
package spawn

import (
	"encoding/binary"
	"io"
	"slices"

	"github.com/throng/throng/internal/world"
)

// Spawner populates one world.
type Spawner struct {
	State
	world *world.World
}

// State is all that a spawner's future depends on.
type State struct {
	counts []int64 // by the leader's kind: how many NPCs its parties have brought
}

// New returns a spawner.
func New(w *world.World) *Spawner { return &Spawner{world: w} }

// Clone returns a copy.
func (s *State) Clone() State { return State{slices.Clone(s.counts)} }

// WriteState writes the state, the same way on every machine.
func (s *State) WriteState(to io.Writer) error {
	return binary.Write(to, binary.LittleEndian, s.counts)
}
