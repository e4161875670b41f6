// Package replay records a run, and plays it again from any time.
//
// A recording holds a snapshot of the world for every half minute and, for every second, the
// inputs and a checksum of the events. The same content and inputs give the same events, so that is all of the run.
package replay

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/world"
)

// The seconds that a span covers, and the spans from one snapshot to the next.
const (
	spanSeconds   = 1
	snapshotEvery = 30
)

// The parts of a recording, beside [engine.ContentPart]. Each has the tick that the world stood before when it was written.
const (
	headPart     archive.Name = "head"
	snapshotPart              = engine.WorldPart
	spanPart     archive.Name = "span"
	hashPart     archive.Name = "hash" // that of the world: before each snapshot, and at the end
)

// OriginPart holds an [Origin], in a recording or a save.
const OriginPart archive.Name = "orig"

// Origin says what a run was made with, so that nobody has to name that again.
type Origin struct {
	Packs, Bases []Place
	Demo         bool // the built-in demo is its pack
	WithTests    bool
	Scenario     string // its name
	File         Place  // of a scenario that lies in no pack
}

// Place is where something lay: as a whole path, and as one from the folder of the file that names it.
type Place struct{ Absolute, Relative string }

type head struct {
	seed uint64
	rate float64
}

// span is what went into some ticks, and a checksum of what came out.
type span struct {
	inputs []entry
	events uint32
}

// entry is one input. Every kind has a field, so that a later release can add more.
type entry struct {
	Tick int64

	Place      *world.Place
	Walk       *world.Walk
	Hit        *world.Hit
	SetHealth  *world.SetHealth
	Hold       *world.Hold
	Crouch     *world.Crouch
	Remove     *world.Remove
	Drop       *world.Drop
	Interact   *world.Interact
	Tell       *world.Tell
	Afflict    *world.Afflict
	Watch      *world.Watch
	Patrol     *world.Patrol
	SetTime    *world.SetTime
	SetDay     *world.SetDay
	SetClock   *world.SetClock
	SetWeather *world.SetWeather
	FillBlocks *world.FillBlocks
	PutBlocks  *world.PutBlocks
	DropBlocks *world.DropBlocks
	TouchBlock *world.TouchBlock
	Give       *world.Give
	PickUp     *world.PickUp

	Bring            *engine.Bring
	SetMoonPhase     *engine.SetMoonPhase
	SetFact          *engine.SetFact
	SetFriendship    *engine.SetFriendship
	Interrupt        *engine.Interrupt
	EndInterruption  *engine.EndInterruption
	SuppressCommands *engine.SuppressCommands
	DryRun           *engine.DryRun
	SkipLine         *engine.SkipLine
	Choose           *engine.Choose
	EndTalk          *engine.EndTalk
	SetQuest         *engine.SetQuest
	SetQuestFlag     *engine.SetQuestFlag
	Link             *engine.Link
	AddThreat        *engine.AddThreat
	OpenAreas        *engine.OpenAreas
	SetEnvironment   *engine.SetEnvironment
	AddBeacon        *engine.AddBeacon
	AddMarker        *engine.AddMarker
	AddSuppressor    *engine.AddSuppressor
	RemoveSpawners   *engine.RemoveSpawners
	Arrive           *engine.Arrive
}

// fieldOf has the number of the field for each kind of input.
var fieldOf = func() map[reflect.Type]int {
	fields := map[reflect.Type]int{}
	for f := range reflect.TypeFor[entry]().Fields() {
		if f.Type.Kind() == reflect.Pointer {
			fields[f.Type.Elem()] = f.Index[0]
		}
	}
	return fields
}()

func (e *entry) set(input any) error {
	value := reflect.ValueOf(input)
	field, known := fieldOf[value.Type()]
	if !known {
		return fmt.Errorf("an input of the type %T cannot be recorded", input)
	}
	held := reflect.New(value.Type())
	held.Elem().Set(value)
	reflect.ValueOf(e).Elem().Field(field).Set(held)
	return nil
}

// apply passes errors over: an input that fails now failed then.
func (e *entry) apply(w *engine.World) {
	for i, fields := 1, reflect.ValueOf(e).Elem(); i < fields.NumField(); i++ {
		if fields.Field(i).IsNil() {
			continue
		}
		switch in := fields.Field(i).Elem().Interface().(type) {
		case world.Input:
			_ = w.Apply(in)
		case engine.Input:
			_ = w.Feed(in)
		}
	}
}

// tally is the checksum of some events. It goes by the fields of their JSON, which are a promise, and not by how the engine holds them.
type tally struct {
	sum  uint32
	room []byte
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func (t *tally) add(events []world.Event) {
	for i := range events {
		e := &events[i]
		t.room = binary.LittleEndian.AppendUint64(t.room[:0], uint64(e.Tick))
		t.room = append(append(t.room, e.Kind...), e.WhoName...)
		for _, f := range engine.Fields[e.Kind] {
			t.room = appendValue(append(t.room, 0), f.Of(e))
		}
		t.sum = crc32.Update(t.sum, castagnoli, t.room)
	}
}

// appendValue spares the common sorts of value the cost of JSON, which would be most of that of recording.
func appendValue(to []byte, value any) []byte {
	switch v := value.(type) {
	case nil:
		return to
	case string:
		return append(to, v...)
	case float64:
		return binary.LittleEndian.AppendUint64(to, math.Float64bits(v))
	}
	data, _ := json.Marshal(value) // only a number that is not finite fails, and the world has none
	return append(to, data...)
}

func (t *tally) take() (sum uint32) {
	sum, t.sum = t.sum, 0
	return sum
}
