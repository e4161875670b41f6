// Package scene tells what can be seen of a world from above, as plain data. It knows nothing of drawing.
//
// Keep one [Scene] for each viewer. Call [Scene.Note] after every step, and [Scene.Take] whenever a picture is due.
// Neither changes the world, and both reuse the scene's slices. Call them from the goroutine that owns the world.
package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// Area is the ground between two corners.
type Area struct{ Min, Max geom.Vec2 }

// Everywhere holds the whole world.
var Everywhere = Around(geom.Vec2{}, 2*geom.MaxCoordinate)

// Around returns the square that reaches some blocks from a place.
func Around(at geom.Vec2, reach float64) Area {
	half := geom.Vec2{X: reach, Z: reach}
	return Area{at.Sub(half), at.Add(half)}
}

// Near reports whether a place is in the area, or within some blocks of it.
func (a Area) Near(at geom.Vec3, reach float64) bool {
	return at.X >= a.Min.X-reach && at.X <= a.Max.X+reach && at.Z >= a.Min.Z-reach && at.Z <= a.Max.Z+reach
}

// Scene is an area at one tick. The zero Scene is ready for use.
type Scene struct {
	// Viewer is the player whose quest markers are shown. Nobody stands for the first player.
	Viewer world.ID
	// Focus are those whose outlooks are taken, wherever they are.
	Focus []world.ID
	// MostBlocks, unless it is 0, is of how many townsfolk the Block and the Step are taken, since those are slow to work out.
	MostBlocks int
	// Land is handed on in a frame. A viewer draws the terrain anew when it changes.
	Land int

	Tick     int64
	Day      int
	Hour     float64
	Daylight float64 // from 0 at night to 1
	Weather  string

	Bodies      []Body
	Crowd       []crowd.Member
	Telegraphs  []Telegraph
	Projectiles []Projectile
	Items       []Item
	Pins        []journal.Pin // the viewer's that are under no marker, wherever they are
	Outlooks    []Outlook
	// Cues is what has happened, oldest first. It grows until the caller cuts it back.
	Cues []Cue

	filling []Telegraph // as of the last Note, since the event of a landing has no shape
	senses  senses
	framer  framer
}

// Kind is the sort of a body.
type Kind string

// The kinds.
const (
	Player      Kind = "player"
	Creature    Kind = "creature" // it has a role and no schedule
	Townsperson Kind = "townsperson"
	Monster     Kind = "monster"
)

// Body is a player or an NPC, alive or a corpse.
type Body struct {
	ID      world.ID
	Name    string
	Kind    Kind
	Species string // the id of its role, schedule or monster

	At            geom.Vec3 // its feet
	Facing        geom.Vec2
	Width, Height float64
	Altitude      float64 // blocks above the ground or the water, up to MaxAltitude

	// State is that of its role or its monster's brain. Block is a townsperson's, or its interruption, and Step that of its activity.
	State, Block, Step string
	Health, MaxHealth  float64
	Alive              bool
	Leader             world.ID // of its flock, which may be itself; Nobody without one

	Title, Family string // a monster's name and body family
	Elite, Boss   bool
	Marker        quest.Marker // over it, for the viewer

	species *world.Species
}

// MaxAltitude is how far down the ground is looked for.
const MaxAltitude = 16

// Telegraph is a mark on the ground.
type Telegraph struct {
	Serial  uint32
	By      world.ID
	Ability string
	Figure  geom.Figure
	At      geom.Vec3
	Toward  geom.Vec2
	Full    float64 // from 0 to 1, when it lands
	Seconds float64 // that it takes to fill
}

// Projectile is one in flight.
type Projectile struct{ At, Velocity geom.Vec3 }

// Item is one on the ground.
type Item struct {
	Name string
	At   geom.Vec3
}

// TakeBodies fills in only the time, the bodies and the items.
func (s *Scene) TakeBodies(w *engine.World, area Area) {
	s.Tick, s.Day, s.Hour, s.Weather = w.Tick(), w.Day(), w.Hour(), w.Word(w.Weather())
	s.Daylight = Daylight(s.Hour)
	s.Bodies, s.Projectiles, s.Items = s.Bodies[:0], s.Projectiles[:0], s.Items[:0]
	blocks := cmp.Or(s.MostBlocks, math.MaxInt)
	for b := range w.Bodies {
		switch species := w.SpeciesOf(&b.View); {
		case !area.Near(b.Pos, species.Shape.Width):
		case b.Class == world.Item:
			s.Items = append(s.Items, Item{w.Word(b.Hand), b.Pos})
		default:
			s.Bodies = append(s.Bodies, Body{})
			seen := &s.Bodies[len(s.Bodies)-1]
			if seen.take(w, b, species); seen.Kind == Townsperson && blocks > 0 {
				seen.takeBlock(w)
				blocks--
			}
		}
	}
	s.addMarkers(w)
}

// Take fills the scene with all that reaches into an area, and leaves its cues alone.
func (s *Scene) Take(w *engine.World, area Area) {
	s.TakeBodies(w, area)
	s.takeOutlooks(w)
	s.Crowd = s.Crowd[:0]
	half := area.Max.Sub(area.Min).Scale(0.5)
	w.VisitCrowd(geom.Vec3{}.Shift(area.Min.Add(half)), half.Len()+2, func(m crowd.Member) {
		if area.Near(m.At, 1) {
			s.Crowd = append(s.Crowd, m)
		}
	})
	s.Telegraphs = appendTelegraphs(s.Telegraphs[:0], w, area)
	for at, velocity := range w.Projectiles {
		if area.Near(at, 1) {
			s.Projectiles = append(s.Projectiles, Projectile{at, velocity})
		}
	}
}

func (s *Scene) addMarkers(w *engine.World) {
	viewer := s.Viewer
	for player := range w.Players {
		viewer = cmp.Or(viewer, player.ID)
	}
	if s.Pins = s.Pins[:0]; !w.Has(viewer) {
		return
	}
	pins := w.Pins(viewer)
	if len(pins) == 0 {
		return
	}
	for _, pin := range pins {
		if pin.NPC == world.Nobody {
			s.Pins = append(s.Pins, pin)
		}
	}
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.Kind == Townsperson {
			if j := slices.IndexFunc(pins, func(pin journal.Pin) bool { return pin.NPC == b.ID }); j >= 0 {
				b.Marker = quest.Marker{Symbol: pins[j].Symbol, Quest: pins[j].Quest}
			}
		}
	}
}

// Daylight returns how light it is at an hour, from 0 to 1, as a role's Light sensor has it under an open sky.
func Daylight(hour float64) float64 { return geom.Clamp((7-math.Abs(hour-12))/2, 0, 1) }

func (b *Body) take(w *engine.World, body *world.Body, species *world.Species) {
	*b = Body{ID: body.ID, Name: w.Name(body.ID), Kind: Creature, Species: species.Name, At: body.Pos, Facing: body.Heading,
		Width: species.Shape.Width, Height: species.Shape.Height, Health: body.Health, MaxHealth: body.MaxHealth, Alive: body.Alive, species: species}
	if !body.OnGround() {
		b.Altitude = max(0, w.Terrain().Altitude(body.Pos, MaxAltitude))
	}
	if flock := w.FlockOf(&body.View); flock != nil {
		b.Leader = flock.Leader
	}
	switch m := brain.MonsterOf(species); {
	case body.Class == world.Player:
		b.Kind = Player
	case m != nil:
		b.Kind, b.Title, b.Family, b.Elite, b.Boss = Monster, m.Name, m.BodyFamily, m.Elite, m.Boss != nil
		b.State = w.StateOf(body)
	case town.ScheduleOf(species) != nil:
		if b.Kind = Townsperson; species.Role != "" {
			b.State = w.StateOf(body)
		}
	default:
		b.State = w.StateOf(body)
	}
}

func (b *Body) takeBlock(w *engine.World) {
	if status, err := town.StatusOf(w.World, b.ID); err == nil { // a corpse has none
		b.Block, b.Step = cmp.Or(status.Interruption, status.Block.ID), status.Step
	}
}

// Size returns how wide a body is to be shown, which for an elite is more than its hit box.
func (b *Body) Size() float64 {
	if b.Elite {
		return float64(b.Width * monster.EliteAura)
	}
	return b.Width
}

func appendTelegraphs(list []Telegraph, w *engine.World, area Area) []Telegraph {
	for i := range w.Telegraphs() {
		t := &w.Telegraphs()[i]
		if blast, ticks := w.BlastOf(t), float64(max(1, t.Hits-t.Begins)); area.Near(t.At, blast.Figure.Reach()) {
			list = append(list, Telegraph{t.Serial, t.By, blast.Name, blast.Figure, t.At, t.Toward, min(1, float64(w.Tick()-t.Begins)/ticks), blast.Fill})
		}
	}
	return list
}
