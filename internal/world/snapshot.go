package world

import (
	"bufio"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// state is all that a world's future depends on.
type state struct {
	settings      settings
	terrain       *terrain.Terrain
	species       []*Species
	bodies        []Body // by slot, like the next three
	names         []string
	generations   []uint32
	lags          []lag
	freeSlots     []int32
	residents     []resident
	residentNames []string
	freeResidents []int32
	commons       map[string]Commons
	memory        []uint32  // every body's block, one after another
	freeMemory    [][]int32 // by species
	words         []string  // by symbol
	flocks        pool[Flock]
	paths         pool[nav.Path]
	victims       pool[victims]
	inventories   pool[Inventory]
	extras        pool[extras]
	overrides     pool[overrides]
	rules         []*FlockRule
	statuses      pool[statuses]
	statusKinds   []*Status
	projectiles   []projectile
	telegraphs    []Telegraph
	happenings    []Happening
	patrols       []*Patrol
	searches      []ID // wait for a path, in turn
	searching     searching
	offers        []offer // in order
	events        buffer[Event]
}

type settings struct {
	Seed                     uint64
	Rate, DayLength          float64
	WakeRadius, DetailRadius float64
	Tick                     int64
	Spawned                  uint64
	ClockBase                float64 // the game time at ClockTick
	ClockTick                int64
	Jumped                   float64 // the game seconds of all jumps of the clock
	Stirs                    uint32
	Marked                   uint32
	Happened                 uint32
	Weather                  Symbol
	Dice                     rng.Stream
}

// copyFrom reuses the room that s has.
func (s *state) copyFrom(other *state) {
	if s.settings, s.searching = other.settings, other.searching; !s.terrain.IsCopyOf(other.terrain) {
		s.terrain = other.terrain.Clone()
	}
	s.species = append(s.species[:0], other.species...)
	s.bodies = append(s.bodies[:0], other.bodies...)
	s.names = append(s.names[:0], other.names...)
	s.generations = append(s.generations[:0], other.generations...)
	s.lags = append(s.lags[:0], other.lags...)
	s.freeSlots = append(s.freeSlots[:0], other.freeSlots...)
	s.residents = append(s.residents[:0], other.residents...)
	s.residentNames = append(s.residentNames[:0], other.residentNames...)
	s.freeResidents = append(s.freeResidents[:0], other.freeResidents...)
	s.commons = map[string]Commons{}
	for name, c := range other.commons {
		s.commons[name] = c.Clone()
	}
	s.memory = append(s.memory[:0], other.memory...)
	s.words = append(s.words[:0], other.words...)
	s.rules = append(s.rules[:0], other.rules...)
	s.searches = append(s.searches[:0], other.searches...)
	s.offers = append(s.offers[:0], other.offers...)
	s.events.list = append(s.events.list[:0], other.events.list...)
	lists := make([][]int32, len(other.freeMemory))
	copy(lists, s.freeMemory)
	for i, list := range other.freeMemory {
		lists[i] = append(lists[i][:0], list...)
	}
	s.freeMemory = lists
	s.statusKinds = append(s.statusKinds[:0], other.statusKinds...)
	s.projectiles = append(s.projectiles[:0], other.projectiles...)
	s.telegraphs = append(s.telegraphs[:0], other.telegraphs...)
	s.happenings = append(s.happenings[:0], other.happenings...)
	s.patrols = append(s.patrols[:0], other.patrols...)
	s.statuses.copyFrom(&other.statuses)
	s.flocks.copyFrom(&other.flocks)
	s.paths.copyFrom(&other.paths)
	s.victims.copyFrom(&other.victims)
	s.extras.copyFrom(&other.extras)
	s.overrides.copyFrom(&other.overrides)
	s.inventories.copyFrom(&other.inventories)
}

// Snapshot is a world as it was between two ticks. It never changes.
type Snapshot struct{ state state }

// Snapshot copies the world.
func (w *World) Snapshot() *Snapshot {
	s := new(Snapshot)
	s.state.copyFrom(&w.state)
	return s
}

// Restore makes the world what a snapshot holds, settings included. Only its workers stay.
func (w *World) Restore(s *Snapshot) {
	if !w.terrain.IsCopyOf(s.state.terrain) {
		clear(w.charts)
	}
	w.copyFrom(&s.state)
	w.derive()
}

// derive rebuilds what follows from the state.
func (w *World) derive() {
	w.kinds, w.spawnLocks, w.widest, w.listening, w.requests = map[*Species]int32{}, nil, 0, false, w.requests[:0]
	w.drowsy, w.tickSeconds = false, 1/w.settings.Rate
	for _, a := range w.actors {
		a.thinkers = nil
	}
	w.haunts = haunts{places: map[[2]int32][]haunt{}, strays: map[[2]int32][]int32{}, at: make([]int32, len(w.residents))}
	for _, s := range w.species {
		w.bind(s)
	}
	w.symbols, w.lowerWords = map[string]Symbol{}, nil
	for i, word := range w.words {
		w.lowerWords = append(w.lowerWords, strings.ToLower(word))
		w.symbols[word], w.symbols[w.lowerWords[i]] = Symbol(i), Symbol(i)
	}
	w.sleepers, w.reserved = map[geom.Cell][]located{}, map[geom.Cell]ID{}
	w.views, w.awake, w.players, w.npcs, w.unsorted = w.views[:0], w.awake[:0], w.players[:0], 0, true
	w.glanced = extend(w.glanced[:0], len(w.bodies))
	for i := range w.bodies {
		b := &w.bodies[i]
		w.views = append(w.views, b.View)
		if b.listed {
			w.awake = append(w.awake, int32(i))
		}
		if b.ID == Nobody {
			continue
		}
		w.enrol(b)
		if b.Asleep {
			w.shelve(b)
		}
		if b.hasSeat {
			w.reserved[w.extrasOf(b).seat] = b.ID
		}
	}
	for i := range int32(len(w.residents)) {
		r := &w.residents[i]
		if r.Slot == distant {
			w.haunts.add(i, r)
			w.npcs++
		}
		if r.Watched {
			w.haunts.watched = append(w.haunts.watched, i)
		}
	}
}

// Hash returns a digest of the whole world. Equal worlds have equal digests on every machine.
func (w *World) Hash() string {
	digest := sha256.New()
	buffered := bufio.NewWriter(digest)
	if err := errors.Join(w.writeState(buffered), buffered.Flush()); err != nil {
		panic(err) // a digest takes any bytes, so some state is not plain values
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

func (w *World) writeState(to io.Writer) error {
	errs := []error{w.terrain.WriteState(to)}
	write := func(values ...any) {
		for _, v := range values {
			if err := binary.Write(to, binary.LittleEndian, v); err != nil {
				errs = append(errs, err)
			}
		}
	}
	write(&w.settings, &w.searching, w.generations, w.lags, w.freeSlots, w.searches, w.offers, w.flocks.entries, w.paths.entries, w.victims.entries, w.inventories.entries)
	write(w.statuses.entries, w.overrides.entries, w.extras.entries, w.projectiles, w.telegraphs, w.happenings)
	for _, p := range w.patrols {
		write([]byte(p.Name), p.Stops)
	}
	for part := range slices.Chunk(w.bodies, 1024) {
		write(part)
	}
	for part := range slices.Chunk(w.residents, 4096) {
		write(part)
	}
	write(w.freeResidents)
	for _, name := range slices.Sorted(maps.Keys(w.commons)) {
		errs = append(errs, w.commons[name].WriteState(to))
	}
	for part := range slices.Chunk(w.memory, 1<<16) {
		write(part)
	}
	for _, s := range w.species {
		write([]byte(s.Name))
		for _, m := range s.Minds {
			write(m.Fingerprint())
		}
	}
	_, err := fmt.Fprintf(to, "%q%q%q", w.names, w.residentNames, w.words)
	return errors.Join(append(errs, err)...)
}
