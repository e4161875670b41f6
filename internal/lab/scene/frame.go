package scene

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// The most that a frame holds.
const (
	MostBodies = 200_000 // and as many of the crowds
	MostCues   = 200     // the latest
	mostThings = 1000    // of items, projectiles and telegraphs, each
)

const (
	recordSize = 32 // bytes
	aliveFlag  = 1
	leadsFlag  = 2
)

// look is what all bodies of a species share in a frame.
type look struct {
	Kind    Kind    `json:"kind"`
	Species string  `json:"species"`
	Title   string  `json:"title,omitempty"`
	Family  string  `json:"family"`
	Size    float64 `json:"size"`
	Armed   bool    `json:"armed,omitempty"`
	Elite   bool    `json:"elite,omitempty"`
	Boss    bool    `json:"boss,omitempty"`
}

// object is a part of a frame's head.
type object = map[string]any

// framer numbers the looks and the states of one frame.
type framer struct {
	origin geom.Vec2 // so that 32 bits place a body well, however far out
	looks  []look
	states []string
	lookOf map[any]int
	// stateOf goes by a state, and a block if there is one.
	stateOf map[[2]string]int

	records, names []byte
}

// AppendFrame encodes the scene for a viewer's map. It does not need the world.
//
// A frame is the length of its head, in 4 bytes; the head, in JSON; a record for each body and member of a crowd; and their names, joined.
// A record is, in little-endian order: slot and generation (uint32); x and z from the origin (float32); its leader's slot plus 1, and the end of its name
// (uint32); its look and its state (uint16); its facing in 256ths of a turn from x toward z, its health in 255ths, its altitude in 8ths, and flags (bytes).
func (s *Scene) AppendFrame(frame []byte) []byte {
	bodies, crowd := s.Bodies[:min(len(s.Bodies), MostBodies)], s.Crowd[:min(len(s.Crowd), MostBodies)]
	f := &s.framer
	*f = framer{lookOf: map[any]int{}, stateOf: map[[2]string]int{{}: 0}, looks: []look{}, states: []string{""}, records: f.records[:0], names: f.names[:0]}
	if len(bodies) > 0 {
		f.origin = geom.Vec2{X: math.Round(bodies[0].At.X), Z: math.Round(bodies[0].At.Z)}
	}
	markers := []object{}
	for i := range bodies {
		b := &bodies[i]
		if f.add(b, f.look(b.species, func() look { return lookOf(b) })); b.Marker.Quest != nil {
			markers = append(markers, object{"who": idText(b.ID), "symbol": b.Marker.Symbol, "colour": b.Marker.Colour(), "title": b.Marker.Quest.Title})
		}
	}
	for i := range crowd {
		m := &crowd[i]
		number := f.look([2]string{m.Crowd.ID, m.Look}, func() look {
			return look{Kind: "crowd", Species: m.Look, Title: m.Crowd.ID, Family: map[bool]string{false: "person", true: "caravan"}[m.Crowd.Caravan], Size: world.DefaultShape.Width}
		})
		const apart = 1 << 20 // from the generations of bodies
		id := world.ID{Slot: uint32(m.Index), Generation: apart | crc32.ChecksumIEEE([]byte(m.Crowd.ID))%apart}
		f.add(&Body{ID: id, At: m.At, Facing: m.Facing, Alive: true, Health: 1, MaxHealth: 1}, number)
	}
	head := s.head()
	head["origin"], head["looks"], head["states"], head["markers"] = [2]float64{f.origin.X, f.origin.Z}, f.looks, f.states, markers
	head["count"], head["more"] = len(bodies)+len(crowd), len(s.Bodies)-len(bodies)
	text, _ := json.Marshal(head) // its numbers are finite
	frame = binary.LittleEndian.AppendUint32(slices.Grow(frame, 4+len(text)+len(f.records)+len(f.names)), uint32(len(text)))
	return append(append(append(frame, text...), f.records...), f.names...)
}

func (f *framer) look(key any, describe func() look) int {
	number, known := f.lookOf[key]
	if !known && len(f.looks) <= math.MaxUint16 {
		number, f.lookOf[key] = len(f.looks), len(f.looks)
		f.looks = append(f.looks, describe())
	}
	return number
}

func lookOf(b *Body) look {
	l := look{b.Kind, b.Species, b.Title, b.Family, b.Size(), len(b.species.Attacks) > 0, b.Elite, b.Boss}
	switch {
	case brain.MonsterOf(b.species) != nil:
	case b.Kind == Creature && b.species.Drives[terrain.InAir] != world.Drive{}:
		l.Family = "bird"
	case b.Kind == Creature && b.species.Drives[terrain.InWater] != world.Drive{}:
		l.Family = "fish"
	case b.Kind != Creature || b.Height >= 2*b.Width:
		l.Family = "person"
	}
	return l
}

// doing returns a state in few words. A townsperson's is its block, unless its role has the body.
func doing(state, block string) string {
	if block != "" && (state == "" || block != town.RoleInterruption) {
		return strings.ReplaceAll(block[strings.IndexByte(block, '.')+1:], "_", " ")
	}
	return strings.TrimSuffix(state, ".Default")
}

func (f *framer) add(b *Body, look int) {
	key := [2]string{b.State, b.Block}
	state, known := f.stateOf[key]
	if !known && len(f.states) <= math.MaxUint16 {
		state, f.stateOf[key] = len(f.states), len(f.states)
		f.states = append(f.states, doing(b.State, b.Block))
	}
	f.names = append(f.names, b.Name...)
	var r [recordSize]byte
	put := binary.LittleEndian.PutUint32
	put(r[0:], b.ID.Slot)
	put(r[4:], b.ID.Generation)
	put(r[8:], math.Float32bits(float32(b.At.X-f.origin.X)))
	put(r[12:], math.Float32bits(float32(b.At.Z-f.origin.Z)))
	if b.Leader != world.Nobody {
		put(r[16:], b.Leader.Slot+1)
	}
	put(r[20:], uint32(len(f.names)))
	put(r[24:], uint32(look|state<<16))
	r[28], r[30] = byte(int(math.Round(math.Atan2(b.Facing.Z, b.Facing.X)*128/math.Pi))), byte(b.Altitude*8)
	if b.Health > 0 { // a scratch shows, and so does the last breath
		r[29] = byte(geom.Clamp(b.Health/b.MaxHealth*255, 1, 255))
	}
	if b.Alive {
		r[31] |= aliveFlag
	}
	if b.Leader == b.ID {
		r[31] |= leadsFlag
	}
	f.records = append(f.records, r[:]...)
}

func idText(id world.ID) string {
	if id == world.Nobody {
		return ""
	}
	return fmt.Sprintf("%d.%d", id.Slot, id.Generation)
}

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }

func flat(at geom.Vec3) [2]float64 { return [2]float64{hundredths(at.X), hundredths(at.Z)} }

func bearing(v geom.Vec2) float64 { return math.Round(math.Atan2(v.Z, v.X)*1000) / 1000 }

// each returns a list that is never null in JSON.
func each[T, U any](list []T, most int, convert func(*T) U) []U {
	out := make([]U, min(len(list), most))
	for i := range out {
		out[i] = convert(&list[len(list)-len(out)+i])
	}
	return out
}

func (t *Telegraph) object() object {
	return object{"serial": t.Serial, "ability": t.Ability, "outline": t.Figure.Outline.String(), "radius": t.Figure.Radius, "inner": t.Figure.Inner, "angle": t.Figure.Angle,
		"length": t.Figure.Length, "width": t.Figure.Width, "at": flat(t.At), "toward": bearing(t.Toward), "full": hundredths(t.Full)}
}

func (c *Cue) object() object {
	o := object{"kind": c.Kind, "tick": c.Tick, "who": idText(c.Who), "other": idText(c.Other), "at": flat(c.At), "text": c.Text, "amount": min(c.Amount, math.MaxFloat32), "weight": c.Weight}
	if c.Kind == Land {
		o["telegraph"] = c.Telegraph.object()
	}
	return o
}

// head returns all that is neither a body nor about one.
func (s *Scene) head() object {
	cues := slices.DeleteFunc(slices.Clone(s.Cues), func(c Cue) bool { return c.Kind == State || c.Kind == Block }) // a body's state shows those
	pins := []object{}
	for _, pin := range s.Pins {
		pins = append(pins, object{"task": pin.Symbol, "colour": pin.Quest.Colour(), "text": cmp.Or(pin.Step.Text, pin.Quest.Title), "at": flat(pin.At), "radius": pin.Radius})
	}
	return object{
		"tick": s.Tick, "hour": s.Hour, "weather": s.Weather, "land": s.Land, "pins": pins,
		"cues":       each(cues, MostCues, (*Cue).object),
		"telegraphs": each(s.Telegraphs, mostThings, (*Telegraph).object),
		"items":      each(s.Items, mostThings, func(i *Item) object { return object{"name": i.Name, "at": flat(i.At)} }),
		"shots":      each(s.Projectiles, mostThings, func(p *Projectile) object { return object{"at": flat(p.At), "velocity": flat(p.Velocity)} }),
		"outlooks": each(s.Outlooks, mostThings, func(o *Outlook) object {
			return object{"who": idText(o.ID), "at": flat(o.At), "home": flat(o.Home), "gaze": bearing(o.Gaze), "target": idText(o.Target), "targetAt": flat(o.TargetAt),
				"way": each(o.Way, mostThings, func(at *geom.Vec3) [2]float64 { return flat(*at) }), "sure": o.Sure, "destination": o.Destination, "senses": append([]Sense{}, s.Senses(o)...)}
		}),
	}
}
