package studio

import (
	"fmt"

	"github.com/throng/throng/internal/world"
)

// bodyID is an id as the page has it: "slot.generation", or "" for nobody. A number of JavaScript has too few bits.
type bodyID world.ID

// MarshalText implements [encoding.TextMarshaler].
func (id bodyID) MarshalText() ([]byte, error) {
	if world.ID(id) == world.Nobody {
		return nil, nil
	}
	return fmt.Appendf(nil, "%d.%d", id.Slot, id.Generation), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (id *bodyID) UnmarshalText(text []byte) (err error) {
	if *id = (bodyID{}); len(text) > 0 {
		_, err = fmt.Sscanf(string(text), "%d.%d", &id.Slot, &id.Generation)
	}
	return err
}
