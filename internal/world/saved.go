package world

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/world/terrain"
)

// Saved is a world as plain data, but for its terrain and its commons.
type Saved struct {
	plain   `archive:"state"`
	Species []SavedSpecies
	pending []savedEvent
}

// SavedSpecies names a species, and has what its bodies' numbers refer to.
type SavedSpecies struct {
	Sort, Name, Role string
	Variant          int
	OwnRole          bool

	class            Class
	kind             Kind
	maxHealth, speed float64
	attacks, blasts  []string
	minds            []*Layout
}

type savedEvent struct {
	Event
	details []savedDetail
}

type savedDetail struct {
	key   string
	json  []byte
	blast *Blast
}

// Saved returns what holds until the world next changes.
func (w *World) Saved() *Saved {
	saved := &Saved{plain: w.plain}
	for _, s := range w.species {
		saved.Species = append(saved.Species, s.saved())
	}
	for _, e := range w.events.list {
		details := make([]savedDetail, len(e.Details))
		for i, d := range e.Details {
			details[i].key = d.Key
			if details[i].blast, _ = d.Value.(*Blast); details[i].blast == nil {
				details[i].json, _ = json.Marshal(d.Value) // it came from JSON
			}
		}
		saved.pending = append(saved.pending, savedEvent{e, details})
	}
	return saved
}

// Clone returns a copy that outlasts changes to the world.
func (s *Saved) Clone() *Saved {
	c := &Saved{Species: s.Species, pending: s.pending}
	c.copyFrom(&s.plain)
	return c
}

// Tick returns the tick at which it was saved.
func (s *Saved) Tick() int64 { return s.settings.Tick }

// Residents yields those who are alive, with the number of their species.
func (s *Saved) Residents(yield func(ID, int32) bool) {
	for i := range s.residents {
		r := &s.residents[i]
		species, lives := r.Species, r.Slot != vacant
		if r.Slot >= 0 {
			species, lives = s.bodies[r.Slot].species, s.bodies[r.Slot].Alive
		}
		if lives && !yield(ID{firstResident + uint32(i), r.Generation}, species) {
			return
		}
	}
}

func (s *Species) saved() SavedSpecies {
	if s.standsFor != nil {
		return *s.standsFor
	}
	saved := SavedSpecies{Sort: s.Sort, Name: s.Name, Role: s.Role, Variant: s.Variant, OwnRole: s.OwnRole,
		class: s.Class, kind: s.Kind, maxHealth: s.MaxHealth, speed: s.Legs.Speed}
	for _, a := range s.Attacks {
		saved.attacks = append(saved.attacks, a.Name)
	}
	for _, b := range s.Blasts {
		saved.blasts = append(saved.blasts, b.Name)
	}
	for _, m := range s.Minds {
		saved.minds = append(saved.minds, m.Layout())
	}
	return saved
}

func (s *SavedSpecies) words() (total int) {
	for _, m := range s.minds {
		total += m.Words
	}
	return total
}

func (e *savedEvent) load() Event {
	event := e.Event
	event.Details = nil
	for _, d := range e.details {
		detail := Detail{Key: d.key, Value: d.blast}
		if d.blast == nil {
			detail.Value = nil
			_ = json.Unmarshal(d.json, &detail.Value) // what is no JSON stays null
		}
		event.Details = append(event.Details, detail)
	}
	return event
}

// terrainSum spares hashing a terrain that has not changed.
type terrainSum struct {
	of      *terrain.Terrain
	version uint32
	digest  string
}

// Hash returns a digest of the whole world. Equal worlds have equal digests on every machine.
func (w *World) Hash() string {
	if t, sum := w.terrain, &w.terrainSum; sum.of != t || sum.version != t.Version() {
		*sum = terrainSum{t, t.Version(), archive.Digest(t.Saved())}
	}
	parts := []any{w.Saved(), &w.terrainSum.digest}
	for _, name := range slices.Sorted(maps.Keys(w.commons)) {
		parts = append(parts, w.commons[name].Saved())
	}
	return archive.Digest(parts...)
}
