package engine

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

var travellerFile = archive.Kind{Signature: "THRONGTR", Noun: "traveller"}

const luggagePart archive.Name = "lugg"

// Pack returns a living NPC as bytes that [Arrive] takes in any world, and any later release. It changes nothing.
func (w *World) Pack(id world.ID) ([]byte, error) {
	luggage, err := w.World.Pack(id)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	file := archive.NewWriter(&data, travellerFile)
	err = cmp.Or(file.Write(luggagePart, 0, luggage), file.Close())
	return data.Bytes(), err
}

// Arrive adds an NPC from another world.
type Arrive struct {
	Traveller []byte
	At        *geom.Vec3 // without one, a townsperson starts where its schedule has it
	Facing    geom.Vec2
}

func (in Arrive) feed(w *World) error {
	_, err := in.arrive(w)
	return err
}

// Arrive is [World.Feed] for a caller who needs the id.
func (w *World) Arrive(in Arrive) (world.ID, error) {
	defer w.note(in)()
	return in.arrive(w)
}

func (in *Arrive) arrive(w *World) (world.ID, error) {
	var luggage world.Luggage
	file, err := archive.Open(bytes.NewReader(in.Traveller), int64(len(in.Traveller)), travellerFile)
	if err != nil {
		return world.Nobody, err
	} else if found, err := file.Find(luggagePart, &luggage); !found || err != nil {
		return world.Nobody, cmp.Or(err, archive.ErrDamaged)
	} else if in.At == nil && luggage.Species.Sort != town.Sort {
		return world.Nobody, errors.New("only a townsperson can arrive without a place")
	}
	arrival := world.Arrival{Name: luggage.Name, At: *cmp.Or(in.At, &geom.Vec3{}), Facing: in.Facing, HostMoved: luggage.HostMoved}
	id, err := w.spawnAs(&luggage.Species, arrival, in.At != nil)
	if err != nil {
		return world.Nobody, err
	}
	return id, w.Unpack(id, &luggage)
}

func (w *World) spawnAs(was *world.SavedSpecies, arrival world.Arrival, placed bool) (world.ID, error) {
	version := func(r *role.Role) *world.Species { return r.Species[uint(was.Variant)%uint(len(r.Species))] }
	switch id := (jsondoc.Name{Text: was.Name}); was.Sort {
	case brain.Sort:
		m, err := w.Content.Monster(id)
		if err != nil {
			return world.Nobody, err
		} else if was.Variant == brain.EliteVariant {
			m = cmp.Or(m.AsElite, m)
		}
		return w.SpawnMonster(m, arrival)
	case town.Sort:
		s, err := w.Content.Schedule(id)
		if err != nil {
			return world.Nobody, err
		}
		r, err := w.RoleBeside(s, map[bool]string{true: was.Role}[was.OwnRole])
		if err != nil {
			return world.Nobody, err
		}
		var beside *world.Species
		if r != nil {
			beside = version(r)
		}
		return town.Settle(w.World, w.Content.Townsperson(s, r, beside), town.Settler{Arrival: arrival, Placed: placed})
	default:
		r, err := w.Content.Role(id)
		if err != nil {
			return world.Nobody, err
		}
		return w.World.Spawn(version(r), arrival)
	}
}
