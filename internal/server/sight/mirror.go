// Package sight tells each viewer what has changed in its part of a world.
//
// One [Mirror] follows a world at a cost that goes by the bodies that are awake. Each [Viewer] then costs what is in its interest.
// All of it runs on the goroutine that owns the world. The frames that it makes never change, and may go to any other.
package sight

import (
	"math"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

const cellSide = 64

type cell struct{ x, z int32 }

func cellOf(at geom.Vec2) cell {
	along := func(x float64) int32 {
		return int32(math.Floor(geom.Clamp(x, -2*geom.MaxCoordinate, 2*geom.MaxCoordinate) / cellSide))
	}
	return cell{along(at.X), along(at.Z)}
}

// pose is what a move tells.
type pose struct {
	at              geom.Vec3
	facing, looking [2]float32
	health          float64
	gait            world.Gait
}

// row is the body in one slot.
type row struct {
	id world.ID
	pose
	changed uint64    // the version of the mirror in which its pose last did
	move    *api.Move // of that pose, once a viewer has needed it
	cell    cell
	index   int32 // in its cell
	intends bool
}

// Mirror is where every body of a world was when it last looked.
type Mirror struct {
	world   *engine.World
	rows    []row       // by slot
	places  []geom.Vec2 // the rows' again, close together for the circles to test
	cells   map[cell][]int32
	slots   map[world.ID]int32 // of residents, whose ids do not tell
	players []geom.Vec2
	version uint64
	stale   bool // any slot may have changed
	ahead   bool // it is not as of the end of a step

	gone   map[world.ID]geom.Vec3 // since the last step
	events []placed               // of the last step
	inside []uint64               // a bit for each slot; room for a viewer to work in
	moved  []*api.Move            // more such room
	moves  []api.Move             // room for the next
}

// placed is an event with where it happened.
type placed struct {
	*world.Event
	places  [2]geom.Vec2
	count   int
	message *api.Event // once a viewer has needed it
}

// NewMirror looks at all of a world.
func NewMirror(w *engine.World) *Mirror {
	m := &Mirror{world: w, cells: map[cell][]int32{}, slots: map[world.ID]int32{}, gone: map[world.ID]geom.Vec3{}, stale: true}
	m.Sync()
	m.ahead = true
	return m
}

// Upset has it look at all of the world next time, as it must after a reload.
func (m *Mirror) Upset() { m.stale = true }

// Sync takes in what inputs have done since the last step.
func (m *Mirror) Sync() {
	m.ahead = m.look() || m.ahead
}

// Stepped takes in a step. It must be shown every one.
func (m *Mirror) Stepped(events []world.Event) {
	m.look()
	m.events, m.ahead = m.events[:0], false
	for i := range events {
		e := placed{Event: &events[i]}
		if e.Kind == world.SpawnEvent && !m.world.Has(e.Who) {
			m.gone[e.Who] = e.At // it has come and gone unseen
		}
		for _, id := range [...]world.ID{e.Who, e.Other} {
			if at, known := m.placeOf(id); known {
				e.places[e.count], e.count = at, e.count+1
			}
		}
		if e.count == 0 && e.At != (geom.Vec3{}) {
			e.places[0], e.count = e.At.Flat(), 1
		}
		m.events = append(m.events, e)
	}
	clear(m.gone)
}

func (m *Mirror) placeOf(id world.ID) (geom.Vec2, bool) {
	if at, known := m.at(id); known || id == world.Nobody {
		return at, known
	} else if at, known := m.gone[id]; known {
		return at.Flat(), true
	} else if distant := m.world.Body(id); distant != nil {
		return distant.Pos.Flat(), true
	}
	return geom.Vec2{}, false
}

func (m *Mirror) at(id world.ID) (geom.Vec2, bool) {
	slot := int64(id.Slot)
	if slot >= int64(len(m.rows)) {
		slot = int64(m.slots[id])
	}
	if id == world.Nobody || slot >= int64(len(m.rows)) || m.rows[slot].id != id {
		return geom.Vec2{}, false
	}
	return m.rows[slot].at.Flat(), true
}

func (m *Mirror) look() (changed bool) {
	w := m.world
	m.version++
	m.rows = append(m.rows, make([]row, w.SlotCount()-len(m.rows))...)
	m.places = append(m.places, make([]geom.Vec2, len(m.rows)-len(m.places))...)
	m.inside = append(m.inside, make([]uint64, (len(m.rows)+63)/64-len(m.inside))...)
	if m.stale {
		for slot := range int32(len(m.rows)) {
			changed = m.note(slot, w.InSlot(slot)) || changed
		}
	} else {
		for slot, b := range w.Stirred {
			changed = m.note(slot, b) || changed
		}
	}
	m.stale, m.players = false, m.players[:0]
	for b := range w.Players {
		m.players = append(m.players, b.Pos.Flat())
	}
	return changed
}

func (m *Mirror) note(slot int32, b *world.Body) (changed bool) {
	r := &m.rows[slot]
	if r.id != world.Nobody && (b == nil || b.ID != r.id) {
		if m.gone[r.id] = r.at; m.slots[r.id] == slot {
			delete(m.slots, r.id)
		}
		m.unfile(r)
		*r, changed = row{}, true
	}
	if b == nil {
		return changed
	}
	now := pose{b.Pos, narrow(b.Heading), narrow(b.Head), b.Health, b.Gait}
	if r.intends = b.HostMoved && b.Class == world.NPC && b.Alive && !b.Asleep; r.id == b.ID && r.pose == now {
		return false
	}
	if in := cellOf(b.Pos.Flat()); r.id != b.ID || in != r.cell {
		if r.id == b.ID {
			m.unfile(r)
		} else if int32(b.ID.Slot) != slot {
			m.slots[b.ID] = slot
		}
		r.cell, r.index, m.cells[in] = in, int32(len(m.cells[in])), append(m.cells[in], slot)
	}
	r.id, r.pose, r.changed, r.move, m.places[slot] = b.ID, now, m.version, nil, b.Pos.Flat()
	return true
}

func narrow(v geom.Vec2) [2]float32 { return [2]float32{float32(v.X), float32(v.Z)} }

func (m *Mirror) unfile(r *row) {
	list := m.cells[r.cell]
	last := list[len(list)-1]
	if list[r.index], m.rows[last].index = last, r.index; len(list) == 1 {
		delete(m.cells, r.cell)
	} else {
		m.cells[r.cell] = list[:len(list)-1]
	}
}

func (m *Mirror) moveOf(r *row) *api.Move {
	if r.move != nil {
		return r.move
	}
	// They are made some at a time. Not many, since a body that then stands still keeps all of those.
	if len(m.moves) == 0 {
		m.moves = make([]api.Move, 8)
	}
	move := &m.moves[0]
	move.Id, move.X, move.Y, move.Z, move.Gait, move.Health = r.id.Number(), r.at.X, r.at.Y, r.at.Z, api.Gait(r.gait), r.health
	move.FacingX, move.FacingZ, move.LookingX, move.LookingZ = r.facing[0], r.facing[1], r.looking[0], r.looking[1]
	r.move, m.moves = move, m.moves[1:]
	return move
}

func (e *placed) wire() *api.Event {
	if e.message == nil {
		e.message = wire.Event(e.Event)
	}
	return e.message
}
