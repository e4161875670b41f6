// Package world holds bodies and advances them in fixed ticks.
//
// Minds decide and the world does: perception, movement, path search, damage,
// flocks, items and sleep exist once, here, for every kind of [Mind].
//
// The same species, seed and inputs give the same events for any number of
// workers, on every machine. Nothing here reads a clock or does I/O.
//
// Create a [World], [World.Spawn] bodies, [World.Apply] inputs, and call
// [World.Step] for the events. One goroutine owns each World.
package world

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// Defaults of a [Config].
const (
	DefaultTickRate  = 30
	DefaultDayLength = 1440
	DefaultWeather   = "Clear"
)

// FullDetail is a detail radius that holds the whole world, whether or not it has a player.
const FullDetail = 4 * geom.MaxCoordinate

// MaxWorkers is the most goroutines that a world uses.
const MaxWorkers = 256

// Config is the settings of a world. The zero Config works.
type Config struct {
	Seed       uint64
	Workers    int     // default: one for each processor
	TickRate   int     // ticks a second
	DayLength  float64 // seconds that a game day takes
	WakeRadius float64 // NPCs farther than this from every player sleep; 0: none do
	// NPCs farther than this from every player take fewer turns. 0: none do.
	DetailRadius float64
	// Streamed has every stack of chunks be unknown until something is put in it.
	Streamed bool
	// HostDamage has what would hurt a body in a step be only a [StrikeEvent].
	HostDamage bool
	Terrain    *terrain.Terrain // default: open flat ground. The world takes a copy
}

// World is a terrain, the bodies on it, and the time.
type World struct {
	state

	// OnInput, if set, is told of each input before it is applied.
	OnInput func(Input)

	// All that follows is derived from the state, or is room to work in.
	views       []View  // by slot: each body as it stood when the tick began
	glanced     []int32 // by slot: whom it last looked at, and so will again. It only guides the processor's cache
	awake       []int32
	dozed       []int32 // the slots that left that list in the last step
	due         []int32 // those of them whose turn it is
	lagging     []int32 // room for that list
	audience    audience
	unsorted    bool // awake has slots that are out of order, asleep or gone
	players     []int32
	shelves     shelves
	reserved    map[geom.Cell]ID
	census      [classCount]census
	wordsOf     []int32    // by species
	awakeOf     []int32    // by species: how many are in the census
	sifted      [][]sifted // by species
	kinds       map[*Species]int32
	symbols     map[string]Symbol
	lowerWords  []string
	spawnLocks  []int64 // by species, in ticks
	tickSeconds float64
	looksEvery  uint32      // one in so many may test a straight way in this tick
	widest      float64     // of any species
	drowsy      bool        // some species Sleeps
	strides     []geom.Vec2 // of the players
	landing     []Telegraph
	impact      Impact
	listening   bool // some species does
	requests    []Request
	npcs        int
	haunts      haunts
	standIn     Body // for a distant resident
	charts      map[nav.Build]*nav.Chart
	terrainSum  terrainSum
	floater     nav.Floater
	actors      []*Actor // one for each worker
	shares      []*share
	dealt       []*share     // those of the phase
	taken       atomic.Int32 // of those
	phase       func(*Actor)
	working     sync.WaitGroup
	touched     []Neighbour
	follower    Follower
	meter       *meter
}

// New returns an empty world, at noon of its first day.
func New(c Config) (*World, error) {
	switch {
	case c.Workers < 0 || c.Workers > MaxWorkers:
		return nil, errors.New("a world has 1 to 256 workers")
	case c.TickRate < 0 || c.TickRate > 1000:
		return nil, errors.New("a world has 1 to 1,000 ticks a second")
	case c.DayLength != 0 && !(c.DayLength >= 0.001):
		return nil, fmt.Errorf("a day's length must be at least 0.001 seconds, not %v", c.DayLength)
	case !(c.WakeRadius >= 0):
		return nil, fmt.Errorf("a wake radius must be at least 0, not %v", c.WakeRadius)
	case !(c.DetailRadius >= 0):
		return nil, fmt.Errorf("a detail radius must be at least 0, not %v", c.DetailRadius)
	}
	w := new(World)
	w.settings = settings{Seed: c.Seed, Rate: float64(cmp.Or(c.TickRate, DefaultTickRate)),
		DayLength: cmp.Or(c.DayLength, DefaultDayLength), WakeRadius: min(c.WakeRadius, 4*geom.MaxCoordinate),
		ClockBase: 12 * secondsPerHour, Dice: rng.New(c.Seed, 0), HostDamage: c.HostDamage}
	if c.DetailRadius < FullDetail {
		w.settings.DetailRadius = c.DetailRadius
	}
	w.terrain = cmp.Or(c.Terrain, terrain.New(terrain.Grass)).Clone()
	if c.Streamed {
		w.terrain = w.terrain.Streamed()
	}
	w.words, w.commons, w.charts = []string{""}, map[string]Commons{}, map[nav.Build]*nav.Chart{}
	w.hire(cmp.Or(c.Workers, min(runtime.GOMAXPROCS(0), MaxWorkers)))
	w.derive()
	w.settings.Weather = w.intern(DefaultWeather)
	return w, nil
}

// Tick returns how many steps the world has taken.
func (w *World) Tick() int64 { return w.settings.Tick }

// TickRate returns the ticks in a second.
func (w *World) TickRate() float64 { return w.settings.Rate }

// Ticks returns a time in seconds as a whole number of ticks, rounded up.
// Anything over a year counts as a year.
func (w *World) Ticks(seconds float64) int64 {
	const slack = 1e-6 // 0.1 s is 3 ticks, though 0.1*30 is a little over 3
	return int64(-math.Floor(slack - geom.Clamp(float64(seconds*w.settings.Rate), 0, 1<<30)))
}

// Weather returns the weather's name.
func (w *World) Weather() Symbol { return w.settings.Weather }

// Terrain returns the blocks, for reading. Edits are inputs.
func (w *World) Terrain() *terrain.Terrain { return w.terrain }

// Dice returns the world's own random stream, for whoever populates it.
func (w *World) Dice() *rng.Stream { return &w.settings.Dice }

// Seed returns the seed that the world was made with.
func (w *World) Seed() uint64 { return w.settings.Seed }

// body returns nil if the body is gone, or is that of a distant resident. The pointer holds until the next change.
func (w *World) body(id ID) *Body {
	if slot := w.SlotOf(id); uint(slot) < uint(len(w.bodies)) && id.Generation != 0 && w.bodies[slot].ID == id && !w.bodies[slot].aside {
		return &w.bodies[slot]
	}
	return nil
}

// Body returns a body for reading, or nil if it is gone. The pointer holds until the next change.
// That of a distant resident is made for the occasion.
func (w *World) Body(id ID) *Body {
	b := w.body(id)
	if index := w.resident(id); b == nil && index >= 0 {
		b = new(Body)
		w.picture(index, b)
	}
	return b
}

// Bodies yields every body, in an order that is the same in equal worlds. That of a distant resident holds only until the next.
func (w *World) Bodies(yield func(*Body) bool) {
	for i := range w.bodies {
		if b := &w.bodies[i]; b.ID != Nobody && !b.aside && !yield(b) {
			return
		}
	}
	var b *Body
	for i := range int32(len(w.residents)) {
		if w.residents[i].Slot != distant {
			continue
		}
		if b == nil {
			b = new(Body)
		}
		if w.picture(i, b); !yield(b) {
			return
		}
	}
}

// Stirred yields each slot whose body may have changed, come or gone in the last step or through the inputs before it.
// The body is nil where there is none.
func (w *World) Stirred(yield func(int32, *Body) bool) {
	for _, slots := range [...][]int32{w.dozed, w.awake} {
		for _, slot := range slots {
			if !yield(slot, w.InSlot(slot)) {
				return
			}
		}
	}
}

// Population returns how many NPCs and players there are, and how many of those NPCs were awake in the last step.
func (w *World) Population() (npcs, awake, players int) {
	for i, count := range w.awakeOf {
		if i < len(w.species) && w.species[i].Class == NPC {
			awake += int(count)
		}
	}
	return w.npcs, awake, len(w.players)
}

// SlotCount returns how many there are, in use or not.
func (w *World) SlotCount() int { return len(w.bodies) }

// InSlot returns the body in a slot, or nil.
func (w *World) InSlot(slot int32) *Body {
	if b := &w.bodies[slot]; b.ID != Nobody && !b.aside {
		return b
	}
	return nil
}

// Players yields the players, in the same order as [World.Bodies] does.
func (w *World) Players(yield func(*Body) bool) {
	for _, slot := range w.players {
		if !yield(&w.bodies[slot]) {
			return
		}
	}
}

// Name returns what a body is called, or "" if it is gone.
func (w *World) Name(id ID) string {
	if index := w.resident(id); index >= 0 {
		return w.residentNames[index]
	} else if w.body(id) == nil {
		return ""
	}
	return w.names[id.Slot]
}

// SpeciesOf returns what a body is.
func (w *World) SpeciesOf(v *View) *Species { return w.species[v.species] }

// Met returns every species that the world has held.
func (w *World) Met() []*Species { return slices.Clone(w.species) }

// StateOf returns the state of the first of a body's minds that has one, or "".
func (w *World) StateOf(b *Body) string {
	for thinker, memory := range w.actors[0].minds(b) {
		if state := thinker.State(memory); state != "" {
			return state
		}
	}
	return ""
}

// Busy reports whether a mind of a body is in the middle of something.
func (w *World) Busy(b *Body) bool { return w.actors[0].busy(b) }

func (a *Actor) busy(b *Body) bool {
	for thinker, memory := range a.minds(b) {
		if thinker.Busy(memory) {
			return true
		}
	}
	return false
}
