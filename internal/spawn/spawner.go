// Package spawn populates a world: by world rules, beacons and markers, by
// flocks that breed, and with whom a mind or a host asks for.
//
// A [Spawner] draws from the world's own dice, and works between two ticks,
// once a second. With its [State], a world's snapshot holds all of the future.
package spawn

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
)

// Spawner populates one world.
type Spawner struct {
	State

	world   *world.World
	players []player // the living ones, as of the last look
	ready   []int    // room to work in
}

type player struct {
	id world.ID
	at geom.Vec3
}

// State is all that a spawner's future depends on.
type State struct {
	// Growth lets the flocks that are spawned from now on breed, if their file gives MaxGrowSize.
	Growth bool

	natural     *Natural
	moonShift   int
	serial      int64            // of the last site
	counts      map[string]int64 // by role: how many have come
	areas       []area           // later ones over earlier ones
	sites       []site           // by serial
	suppressors []suppressor
	wards       []ward // by id
}

// New returns a spawner that does nothing by itself.
func New(w *world.World) *Spawner {
	return &Spawner{State: State{counts: map[string]int64{}}, world: w}
}

// Clone returns a copy.
func (s *State) Clone() State {
	c := *s
	c.counts, c.areas, c.sites = maps.Clone(s.counts), slices.Clone(s.areas), slices.Clone(s.sites)
	c.suppressors, c.wards = slices.Clone(s.suppressors), slices.Clone(s.wards)
	return c
}

// Due reports whether [Spawner.Step] has work after the tick that the world just took.
func (s *Spawner) Due() bool {
	return (s.natural != nil || len(s.sites) > 0 || len(s.wards) > 0) && (s.world.Tick()-1)%s.world.Ticks(1) == 0
}

// Step does a second's despawning, breeding and spawning.
func (s *Spawner) Step() {
	s.findPlayers()
	s.despawn()
	s.breed()
	for i := range s.sites {
		if t := &s.sites[i]; t.beacon != nil {
			s.runBeacon(t)
		} else {
			s.runMarker(t)
		}
	}
	s.removeSites(func(t *site) bool { return t.Passing && s.past(t.Vacant) && !s.anyPlayer(t.At, t.beacon.Radius) })
	if s.natural != nil {
		for _, p := range s.players {
			s.raiseBeacons(p.at)
			s.spawnAround(p.at)
		}
	}
}

func (s *Spawner) findPlayers() {
	s.players = s.players[:0]
	if s.natural == nil && len(s.sites) == 0 && !slices.ContainsFunc(s.wards, func(w ward) bool { return w.rule != nil }) {
		return
	}
	for b := range s.world.Players {
		if b.Alive {
			s.players = append(s.players, player{b.ID, b.Pos})
		}
	}
}

func near(a, b geom.Vec3, radius float64) bool { return a.DistSq(b) <= radius*radius }

func (s *Spawner) anyPlayer(at geom.Vec3, radius float64) bool {
	return slices.ContainsFunc(s.players, func(p player) bool { return near(p.at, at, radius) })
}

// deadline is a moment in real or in game seconds. The zero one has passed.
type deadline struct {
	At   float64
	Game bool
}

func (s *Spawner) now(game bool) float64 {
	if game {
		return s.world.Clock()
	}
	return float64(s.world.Tick()) / s.world.TickRate()
}

func (s *Spawner) after(seconds float64, game bool) deadline {
	return deadline{s.now(game) + seconds, game}
}

func (s *Spawner) past(d deadline) bool {
	const slack = 1e-6 // so that rounding does not make a wait of whole seconds one longer
	return s.now(d.Game)+slack >= d.At
}

const secondsPerDay = 24 * 3600

// MoonPhase returns the phase of the moon, which advances at midnight.
func (s *Spawner) MoonPhase() int {
	return int((int64(math.Floor(s.world.Clock()/secondsPerDay)) + int64(s.moonShift)) % MoonPhases)
}

// SetMoonPhase changes the phase of the moon, which starts as 0.
func (s *Spawner) SetMoonPhase(phase int) error {
	if phase < 0 || phase >= MoonPhases {
		return fmt.Errorf("a phase of the moon is from 0 to %d, not %d", MoonPhases-1, phase)
	}
	s.moonShift = (s.moonShift + phase - s.MoonPhase() + MoonPhases) % MoonPhases
	return nil
}

var errPlace = errors.New("a place must be finite and within the world")
