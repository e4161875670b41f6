package terrain

import (
	"fmt"
	"math"
	"strings"
)

// Block is a type of block. The zero Block is air.
type Block struct {
	Name  string
	Solid bool // bodies stand on it, and cannot enter it
	Clear bool // solid, but sight and daylight pass
	Water bool
	Road  bool    // path search prefers to walk on it
	Light uint8   // how far it shines, up to MaxLight blocks
	Door  bool    // a closed one: solid, but as air to a walker that Opens
	Avoid bool    // a way crosses it only if the detour is long
	Harm  float64 // hit points a second, to a body that stands on it or is in it
}

// Grass is what the ground is made of unless a map says otherwise.
var Grass = Block{Name: "Soil_Grass", Solid: true}

// Limits of a block.
const (
	MaxLight = 15
	MaxHarm  = 1e12
)

func (b Block) check() error {
	switch {
	case b.Light > MaxLight || (b.Solid || b.Door) && b.Water:
		return fmt.Errorf("block %q: light goes up to %d, and water is not solid or a door", b.Name, MaxLight)
	case !(b.Harm >= 0 && b.Harm <= MaxHarm):
		return fmt.Errorf("block %q: harm is from 0 to %g hit points a second, not %v", b.Name, MaxHarm, b.Harm)
	}
	return nil
}

// trait is one thing that lookups ask of a block.
type trait uint8

const (
	solid trait = iota
	wall        // solid, and no door
	opaque
	wet
	harmful
	paved
	avoided
	door
)

// traits has a bit for each.
type traits uint8

func (s traits) has(t trait) bool { return s>>t&1 != 0 }

type typeID uint16

const (
	air typeID = iota
	ground
	unknown
	maxTypes = math.MaxUint16
)

type blockType struct {
	traits traits
	Block
	id string // the name in lower case, for block sets
}

func typeOf(b Block) blockType {
	t := blockType{Block: b, id: strings.ToLower(b.Name)}
	for i, has := range [...]bool{solid: b.Solid, wall: b.Solid && !b.Door, opaque: b.Solid && !b.Clear,
		wet: b.Water, harmful: b.Harm > 0, paved: b.Road, avoided: b.Avoid, door: b.Door} {
		if has {
			t.traits |= 1 << i
		}
	}
	return t
}
