package throng

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// Monster describes an NPC from the bestiary.
type Monster struct {
	Monster string // its id in the bestiary
	Name    string // for people; default: the id
	At      Vec3   // its home; it is lifted out of the terrain
	Facing  Vec3   // default: toward -Z
	Elite   bool
	Health  float64 // overrides the bestiary's
	// HostMoved leaves moving it to the game, as for a [Creature]. The game must then also put it where a [ResetEvent] says.
	HostMoved bool
}

// SpawnMonster adds one monster. [Link] makes several into a pack.
func (w *World) SpawnMonster(m Monster) (ID, error) {
	entry, err := w.world.Content.Monster(jsondoc.Name{Text: m.Monster})
	if err != nil {
		return 0, public(err)
	}
	if m.Elite && entry.AsElite == nil {
		return 0, fmt.Errorf("%s is a boss, which has no elite", entry.ID)
	} else if m.Elite {
		entry = entry.AsElite
	}
	id, err := w.world.SpawnMonster(entry,
		world.Arrival{Name: m.Name, At: geom.Vec3(m.At), Facing: geom.Vec3(m.Facing).Flat(), Health: m.Health, HostMoved: m.HostMoved})
	return idOf(id), err
}

// Monsters lists the ids of the packs' monsters. Those of a base can be spawned too, but are not listed.
func (c *Content) Monsters() []string { return slices.Clone(c.monsters) }

// Link has some monsters share their attackers, and give up together. None may be linked already.
type Link struct{ Who []ID }

func (in Link) feed(w *engine.World) error {
	members := make([]world.ID, len(in.Who))
	for i, id := range in.Who {
		members[i] = id.inner()
	}
	return w.Feed(engine.Link{Who: members})
}

// AddThreat changes how much a monster minds someone, as a heal or a taunt does. Below 0 it lowers that. A point of damage adds 1.
type AddThreat struct {
	Who, By ID
	Amount  float64
}

func (in AddThreat) feed(w *engine.World) error {
	return w.Feed(engine.AddThreat{Who: in.Who.inner(), By: in.By.inner(), Amount: in.Amount})
}

// Weight is how hard a hit is, apart from its damage. It decides how a monster reacts.
type Weight uint8

// The weights.
const (
	LightHit Weight = iota
	HeavyHit
	LaunchHit
)

// Fight is how a monster stands.
type Fight struct {
	Target      ID
	Threats     []Threat // the highest first
	CombatState string   // that a hit would find it in, such as "casting"
	Ability     string   // that it is casting or recovering from, or ""
	Phase       string   // of a boss
	Pressure    float64  // toward a boss's break
	Summoner    ID       // or 0
}

// Threat is how much a monster minds one attacker, and the damage that this one has done.
type Threat struct {
	Who            ID
	Threat, Damage float64
}

// Fight returns how a monster stands, if there is one with the id.
func (w *World) Fight(id ID) (Fight, bool) {
	s, ok := brain.StatusOf(w.world.World, id.inner())
	if !ok {
		return Fight{}, false
	}
	f := Fight{Target: idOf(s.Target), CombatState: s.CombatState.String(), Phase: s.Phase, Pressure: s.Pressure, Summoner: idOf(s.Master)}
	if s.Ability != nil {
		f.Ability = s.Ability.ID
	}
	for _, t := range s.Threats {
		f.Threats = append(f.Threats, Threat{idOf(t.Who), t.Threat, t.Damage})
	}
	return f, true
}

// Telegraph is a mark on the ground. It never moves, and whoever's feet it covers at the end of HitTick is hit.
type Telegraph struct {
	ID      uint32 // the Amount of its events
	By      ID
	Ability string
	Shape   string // "circle", "ring", "cone" or "line"
	// A cone and a line start At, and point Toward. The others lie around At.
	At, Toward                 Vec3
	Radius, InnerRadius, Angle float64 // the angle is the whole of a cone's
	Length, Width              float64
	Tick, HitTick              int64
}

func telegraphOf(t *world.Telegraph, b *world.Blast) Telegraph {
	f := &b.Figure
	return Telegraph{t.Serial, idOf(t.By), b.Name, f.Outline.String(), Vec3(t.At), flat(t.Toward), f.Radius, f.Inner, f.Angle, f.Length, f.Width, t.Begins, t.Hits}
}

// Covers reports whether feet at a place are in the mark. It is the test that the world makes.
func (t Telegraph) Covers(feet Vec3) bool {
	blast := world.Blast{Figure: geom.Figure{Outline: geom.Outline(max(0, slices.Index(geom.Outlines, t.Shape))),
		Radius: t.Radius, Inner: t.InnerRadius, Angle: t.Angle, Length: t.Length, Width: t.Width}}
	return blast.Covers(geom.Vec3(t.At), geom.Vec3(t.Toward).Flat(), geom.Vec3(feet))
}

// Telegraph returns the mark of a [TelegraphEvent], or false for any other.
func (e Event) Telegraph() (Telegraph, bool) {
	if e.Kind != TelegraphEvent || len(e.details) == 0 {
		return Telegraph{}, false
	}
	in := e.inner()
	return telegraphOf(&world.Telegraph{Serial: uint32(in.Amount), By: in.Who, At: in.At, Toward: in.Push.Flat(), Begins: in.Tick, Hits: int64(in.Health)}, world.BlastIn(in)), true
}

// Telegraphs returns the marks that are filling, oldest first, such as for a player who has just joined.
func (w *World) Telegraphs() (list []Telegraph) {
	for _, t := range w.world.Telegraphs() {
		list = append(list, telegraphOf(&t, w.world.BlastOf(&t)))
	}
	return list
}
