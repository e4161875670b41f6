package spawn

import (
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// MoonPhases is how many phases the moon has. Each lasts a game day.
const MoonPhases = 5

// Choice is one entry of a file's NPCs.
type Choice struct {
	Party  *Party // nil spawns nothing
	Weight float64
	Rule   *Rule        // nil in a marker
	Blocks *terrain.Set // what it stands on; nil for anything
	Fluid  string       // what it is in; "" for dry land
	Wait   float64      // a marker's seconds from its death to the next spawn
}

// Window is some hours of some phases of the moon. Both ranges include their ends, and wrap.
type Window struct{ Hours, Phases [2]float64 }

// Always is the window that never closes.
var Always = Window{[2]float64{0, 24}, [2]float64{0, MoonPhases}}

func (w *Window) holds(hour float64, phase int) bool {
	return wraps(w.Hours, hour) && wraps(w.Phases, float64(phase))
}

func wraps(r [2]float64, x float64) bool {
	if r[0] > r[1] {
		return x >= r[0] || x <= r[1]
	}
	return x >= r[0] && x <= r[1]
}

// Light is a measure of light, from 0 to 100.
type Light uint8

// The measures.
const (
	Brightest Light = iota // the brighter of Sun and Glow
	Sky                    // how open the sky is
	Sun                    // the sky's light at this hour
	Glow                   // of blocks
	lights
)

// LightRange is the levels of one measure that a rule accepts.
type LightRange struct {
	Of        Light
	Low, High float64
}

// Rule is a world rule, and what a beacon shares with one. Like all that is read from files, it never changes.
type Rule struct {
	Name        string
	Choices     []*Choice
	When        Window
	Light       []LightRange
	MoonWeights []float64 // by phase
	Despawn     *Window
}

// Beacon spawns near the players who come within its radius. Distances are in blocks, and times in seconds.
type Beacon struct {
	Rule
	Radius, SpawnRadius   float64
	Distance, MinDistance float64    // from a player: the ideal and the least
	Heights               [2]float64 // above the player
	Most                  int
	Round                 [2]int     // spawns at a time
	FirstPause, Pause     [2]float64 // FirstPause is in real time
	RealTime              bool       // of Pause
	IdleTime              float64    // after which an NPC that no player is near goes
	VacantTime            float64    // game time after which one that was not placed goes, without players
	State, Slot           string
	Suppression           *Suppression
}

// Marker spawns at one place, again and again.
type Marker struct {
	Name               string
	Choices            []*Choice
	RealTime, Manual   bool
	Exclusion, MaxDrop float64
	// Its NPCs are put away once no player has been within Distance for Patience seconds.
	Distance, Patience float64
}

// Suppression keeps NPCs from spawning near a place.
type Suppression struct {
	Name    string
	Radius  float64
	All     bool // or else only Roles
	Roles   world.Group
	Markers bool
}

// Environment is all that spawns by itself in the places of one name.
type Environment struct {
	Name    string
	Choices []*Choice // of its world rules
	Beacons []*Beacon
}
