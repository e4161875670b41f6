package throng

import (
	"cmp"
	"errors"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world"
)

// Vec3 is a place, an offset or a direction.
type Vec3 struct{ X, Y, Z float64 }

func flat(v geom.Vec2) Vec3 { return Vec3{X: v.X, Z: v.Z} }

// ID names an NPC, a player or a dropped item. 0 is nobody. An id is never
// used again, except that [World.Restore] forgets those given out since the snapshot.
type ID uint64

func idOf(id world.ID) ID { return ID(id.Number()) }

func idsOf(inner []world.ID) []ID {
	ids := make([]ID, len(inner))
	for i, id := range inner {
		ids[i] = idOf(id)
	}
	return ids
}

func (id ID) inner() world.ID { return world.Numbered(uint64(id)) }

// Config is the settings of a world. The zero Config works.
type Config struct {
	Seed uint64
	// Workers is how many goroutines a step uses. It changes no result. Default: one for each processor.
	Workers int
	// TickRate is the steps in a second. Default: 30.
	TickRate int
	// DayLength is the seconds that a game day takes. Default: as the packs say, else 1440. A world starts at noon.
	DayLength float64
	// WakeRadius has NPCs sleep, and townsfolk be distant, while no player is within that many blocks.
	// Default: as the packs say, else only monsters do, beyond 60.
	WakeRadius float64
	// DetailRadius has an NPC with no player within that many blocks think and move in every second tick. At twice the
	// distance it is every fourth, and at four times every eighth. Default: as the packs say, else all do in every tick.
	DetailRadius float64
	// Map is the id of a map in the packs. Default: open flat ground whose surface is y = 0.
	Map string
	// Streamed is for a game that loads and drops chunks. Where neither the map nor [PutBlocks] has put anything, there is
	// then no flat ground: nothing goes there, and NPCs who are there sleep.
	Streamed bool
	// HostDamage leaves the rules of combat to the game. Whatever would hurt a body in a step is then a [StrikeEvent], and only [Hit] takes health.
	HostDamage bool
	// Spawning, if set, has the packs' world rules spawn NPCs around players. Beacons and markers that are placed work without it.
	Spawning *Spawning
	// FlockGrowth has a flock whose file gives MaxGrowSize breed up to that. Default: as the packs say, else false.
	FlockGrowth *bool
}

// World is a terrain with NPCs and players on it. It needs no closing.
type World struct {
	world  *engine.World
	events []Event
}

// NewWorld returns an empty world.
func (c *Content) NewWorld(config Config) (*World, error) {
	ground, err := c.content.Map(jsondoc.Name{Text: config.Map})
	if err != nil {
		return nil, public(err)
	}
	w, err := engine.New(c.content, world.Config{Seed: config.Seed, Workers: config.Workers, TickRate: config.TickRate,
		DayLength: config.DayLength, WakeRadius: config.WakeRadius, DetailRadius: config.DetailRadius, Streamed: config.Streamed, HostDamage: config.HostDamage, Terrain: ground})
	if err != nil {
		return nil, err
	}
	w.Spawner.Growth = *cmp.Or(config.FlockGrowth, &w.Spawner.Growth)
	if config.Spawning != nil {
		if err := config.Spawning.start(w); err != nil {
			return nil, err
		}
	}
	return &World{world: w}, nil
}

// Creature describes an NPC with a role.
type Creature struct {
	Role   string
	Name   string  // for people; default: the role
	At     Vec3    // of its feet; it is lifted out of the terrain
	Facing Vec3    // default: toward -Z
	Health float64 // overrides the role's maximum
	// HostMoved leaves moving it to the game, which reads [World.Intent] and feeds [Place].
	HostMoved bool
}

// SpawnCreature adds one creature.
func (w *World) SpawnCreature(c Creature) (ID, error) {
	ids, err := w.SpawnFlock(c, "")
	if err != nil {
		return 0, err
	}
	return ids[0], nil
}

// SpawnFlock adds a creature with as many companions as a flock file draws. It
// leads them, and comes first. Their names end in #1, #2 and so on.
func (w *World) SpawnFlock(leader Creature, flock string) ([]ID, error) {
	party, err := engine.Gather(w.world.Content, jsondoc.Name{Text: leader.Role}, jsondoc.Name{Text: flock})
	if err != nil {
		return nil, public(err)
	}
	arrival := world.Arrival{At: geom.Vec3(leader.At), Facing: geom.Vec3(leader.Facing).Flat(), Health: leader.Health, HostMoved: leader.HostMoved}
	members, err := w.world.Spawn(party, arrival, engine.Namer(cmp.Or(leader.Name, leader.Role), flock != ""))
	return idsOf(members), err
}

// Player describes a player to add. The game moves players, by feeding [Place].
type Player struct {
	Name   string
	At     Vec3
	Facing Vec3
	Health float64 // default: 100
}

// AddPlayer adds a player. [Remove] takes one out.
func (w *World) AddPlayer(p Player) (ID, error) {
	id, err := w.world.World.Spawn(world.Players,
		world.Arrival{Name: p.Name, At: geom.Vec3(p.At), Facing: geom.Vec3(p.Facing).Flat(), Health: p.Health, HostMoved: true})
	return idOf(id), err
}

// Step advances the world by one tick. It returns what has happened since the
// last step, in a list that the next step overwrites.
func (w *World) Step() []Event {
	events := w.world.Step()
	if room := cap(events); cap(w.events) < room || cap(w.events) > 2*room+512 { // it grows and shrinks with the world's own list
		w.events = make([]Event, room)
	}
	w.events = w.events[:len(events)]
	for i := range events {
		w.events[i].set(&events[i])
	}
	return w.events
}

// PrepareNavigation charts the terrain for each size of NPC that the world has held, which path
// searches would else do as they come to it. It takes that work out of the ticks, and changes no event.
func (w *World) PrepareNavigation() { w.world.PrepareWays() }

// Tick returns how many steps the world has taken.
func (w *World) Tick() int64 { return w.world.Tick() }

// Hour returns the game's time of day, from 0 to below 24.
func (w *World) Hour() float64 { return w.world.Hour() }

// Hash returns a digest of the whole world, for telling whether two are alike.
func (w *World) Hash() string { return w.world.Hash() }

// Approximation is something that Throng only approximates, in words, and the roles that it concerns.
type Approximation struct {
	Text  string
	Roles []string
}

// Approximations lists them for the roles that have been spawned.
func (w *World) Approximations() (list []Approximation) {
	for _, a := range w.world.Approximations() {
		list = append(list, Approximation(a))
	}
	return list
}

// Snapshot is a world as it was between two steps, in memory. It never changes.
type Snapshot struct {
	state   *engine.Snapshot
	content *content.Content
}

// Snapshot copies the world.
func (w *World) Snapshot() *Snapshot { return &Snapshot{w.world.Snapshot(), w.world.Content} }

// Restore makes the world what a snapshot holds, with every setting but Workers.
// The snapshot may be of another world of the same [Content].
func (w *World) Restore(s *Snapshot) error {
	if s == nil || s.content != w.world.Content {
		return errors.New("the snapshot is not of a world with this content")
	}
	w.world.Restore(s.state)
	return nil
}
