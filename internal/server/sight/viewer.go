package sight

import (
	"math/bits"
	"slices"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/world"
)

// MaxCircles is the most that an interest has.
const MaxCircles = 4096

type circle struct {
	at     geom.Vec2
	radius float64
}

type seen struct {
	slot int32
	id   world.ID
}

// Viewer remembers what one client has been told.
type Viewer struct {
	interest *api.Interest
	circles  []circle

	mirror       *Mirror // that it has been told of, or nil if its next frame is whole
	version      uint64
	known, spare []seen // by slot
	events       []*api.Event
}

// NewViewer checks an interest, which may be nil. The first frame is whole.
func NewViewer(interest *api.Interest) (*Viewer, error) {
	sized := func(radius float64) bool { return radius > 0 && radius <= 4*geom.MaxCoordinate }
	if len(interest.GetCircles()) > MaxCircles {
		return nil, wire.Errorf(wire.TooLarge, "an interest has at most 4,096 circles")
	} else if radius := interest.GetAroundPlayers(); radius != 0 && !sized(radius) {
		return nil, wire.Errorf(wire.Invalid, "around_players must be a finite radius above 0, not %v", radius)
	}
	for i, c := range interest.GetCircles() {
		if !sized(c.GetRadius()) || !wire.Place(c.GetAt()).Valid() || c.GetAround() != 0 && c.GetAt() != nil {
			return nil, wire.Errorf(wire.Invalid, "circle %d needs a finite radius above 0, and either a finite place or a body", i)
		}
	}
	return &Viewer{interest: interest}, nil
}

func (v *Viewer) everywhere() bool {
	return len(v.interest.GetCircles()) == 0 && v.interest.GetAroundPlayers() == 0
}

func (v *Viewer) aim(m *Mirror) {
	v.circles = v.circles[:0]
	for _, c := range v.interest.GetCircles() {
		if c.GetAround() == 0 {
			v.circles = append(v.circles, circle{wire.Place(c.GetAt()).Flat(), c.GetRadius()})
		} else if at, there := m.at(world.Numbered(c.GetAround())); there {
			v.circles = append(v.circles, circle{at, c.GetRadius()})
		}
	}
	for i := 0; v.interest.GetAroundPlayers() > 0 && i < len(m.players); i++ {
		v.circles = append(v.circles, circle{m.players[i], v.interest.GetAroundPlayers()})
	}
}

func (c circle) holds(at geom.Vec2) bool {
	away := at.Sub(c.at)
	return away.Dot(away) <= c.radius*c.radius
}

func (v *Viewer) holds(at geom.Vec2) bool {
	return v.everywhere() || slices.ContainsFunc(v.circles, func(c circle) bool { return c.holds(at) })
}

// See keeps the last step's events for the next frame.
func (v *Viewer) See(m *Mirror) {
	v.aim(m)
	for i := range m.events {
		if e := &m.events[i]; e.count == 0 || slices.ContainsFunc(e.places[:e.count], v.holds) {
			v.events = append(v.events, e.wire())
		}
	}
}

// Events returns how many wait for the next frame.
func (v *Viewer) Events() int { return len(v.events) }

// CatchUp has it be as if it had been sent the frame of the last step, if the mirror still has that.
func (v *Viewer) CatchUp(m *Mirror) {
	if !m.ahead {
		v.known, v.mirror, v.version = v.gather(m, v.known[:0]), m, m.version
	}
}

// gather appends who is in the interest, by slot.
func (v *Viewer) gather(m *Mirror, list []seen) []seen {
	if v.aim(m); v.everywhere() {
		for slot := range m.rows {
			if id := m.rows[slot].id; id != world.Nobody {
				list = append(list, seen{int32(slot), id})
			}
		}
		return list
	}
	for _, c := range v.circles {
		m.mark(c)
	}
	for i, word := range m.inside {
		for m.inside[i] = 0; word != 0; word &= word - 1 {
			slot := int32(i*64 + bits.TrailingZeros64(word))
			list = append(list, seen{slot, m.rows[slot].id})
		}
	}
	return list
}

func (m *Mirror) mark(c circle) {
	places, inside := m.places, m.inside
	test := func(slots []int32) {
		for _, slot := range slots {
			var bit uint64 // so that there is no jump, which would be guessed wrong half of the time
			if c.holds(places[slot]) {
				bit = 1
			}
			inside[slot>>6] |= bit << (slot & 63)
		}
	}
	reach := geom.Vec2{X: c.radius, Z: c.radius}
	low, high := cellOf(c.at.Sub(reach)), cellOf(c.at.Add(reach))
	if int64(high.x-low.x+1)*int64(high.z-low.z+1) > int64(len(m.cells)) {
		for _, slots := range m.cells {
			test(slots)
		}
		return
	}
	for z := low.z; z <= high.z; z++ {
		for x := low.x; x <= high.x; x++ {
			test(m.cells[cell{x, z}])
		}
	}
}

// Frame returns what has changed since the last one. The world must be as the mirror last saw it.
func (v *Viewer) Frame(m *Mirror) *api.Frame {
	w := m.world
	frame, before := &api.Frame{Tick: w.Tick(), Whole: v.mirror != m, Events: v.events}, v.known
	if frame.Whole {
		before = nil
	}
	now := v.gather(m, v.spare[:0])
	moves := m.moved[:0]
	for _, s := range now {
		for len(before) > 0 && before[0].slot <= s.slot && before[0] != s {
			frame.Left, before = append(frame.Left, before[0].id.Number()), before[1:]
		}
		r := &m.rows[s.slot]
		if len(before) == 0 || before[0] != s {
			frame.Entered = append(frame.Entered, wire.Body(w, w.InSlot(s.slot)))
		} else if before = before[1:]; r.changed > v.version {
			moves = append(moves, m.moveOf(r))
		}
		if r.intends {
			frame.Intents = append(frame.Intents, wire.Intent(w.InSlot(s.slot)))
		}
	}
	frame.Moves, m.moved = append(frame.Moves, moves...), moves
	clear(moves)
	for _, s := range before {
		frame.Left = append(frame.Left, s.id.Number())
	}
	// A townsperson who was distant for a moment is back in another slot, and has not left.
	frame.Left = slices.DeleteFunc(frame.Left, func(number uint64) bool {
		slot, resident := m.slots[world.Numbered(number)]
		return resident && v.holds(m.rows[slot].at.Flat())
	})
	for i := 0; frame.Whole && i < len(w.Telegraphs()); i++ {
		if t := &w.Telegraphs()[i]; v.holds(t.At.Flat()) {
			frame.Telegraphs = append(frame.Telegraphs, wire.Telegraph(w, t))
		}
	}
	v.known, v.spare, v.mirror, v.version, v.events = now, v.known, m, m.version, nil
	return frame
}

// Crowd returns the members of crowds that are in the interest's circles, as of the last frame.
func (v *Viewer) Crowd(m *Mirror) (list []*api.CrowdMember) {
	for i, c := range v.circles {
		for _, member := range m.world.AppendCrowd(nil, geom.Vec3{}.Shift(c.at), c.radius) {
			if !slices.ContainsFunc(v.circles[:i], func(earlier circle) bool { return earlier.holds(member.At.Flat()) }) {
				list = append(list, wire.CrowdMember(member))
			}
		}
	}
	return list
}
