package world

import (
	"cmp"
	"errors"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Errand is the sort of a request.
type Errand uint8

// The errands.
const (
	Summon         Errand = iota // spawn the role Name, with Flock, At, Facing, in State; Join puts it in the asker's flock
	Recast                       // give the asker the role Name, in State
	TriggerBeacon                // the nearest spawn beacon of type Name within Range; what it spawns goes for Target
	TriggerMarkers               // up to Count, or all, manual spawn markers within Range, of type Name if given
	Call                         // Count of the monster Name, around At, as the asker's summons
	DelayDespawn                 // put off the asker's next test for despawning to Seconds from now; only Shorten may bring it forward
)

// Request is what a mind asks of whoever populates the world, which knows the roles by name.
type Request struct {
	Errand             Errand
	From, Target       ID
	Name, Flock, State string
	At                 geom.Vec3
	Facing             geom.Vec2
	Range, Seconds     float64
	Count              int
	Join, Shorten      bool
}

// Ask makes a request.
func (a *Actor) Ask(r Request) {
	r.From = a.ID
	a.requests = append(a.requests, r)
}

// Requests returns those of the last step, in the order of the bodies. Serve them before the next step or snapshot.
func (w *World) Requests() []Request { return w.requests }

// Recast makes an NPC one of another species. It keeps its id, place, flock, effects and share of health. Its minds start afresh,
// but for a routine, which the new species must have too.
func (w *World) Recast(id ID, s *Species) error {
	return w.with(id, func(b *Body) {
		if !b.Alive || b.Class != NPC {
			return
		}
		old, share := w.species[b.species], b.Health/b.MaxHealth
		var kept []uint32
		if id.isResident() {
			_, memory := w.routine(b)
			kept = slices.Clone(memory)
		}
		w.forget(b)
		w.release(b)
		w.inventories.free(b.inventory)
		b.species = w.register(s)
		b.memory, b.inventory, b.Hand, b.OffHand = w.allot(b.species), 0, 0, 0
		b.Kind, b.MaxHealth, b.Speed, b.Medium, b.settledOn = s.Kind, s.MaxHealth, s.Legs.Speed, terrain.OnFoot, 0
		b.Intent, b.Faulted, b.attack, b.Crouching, b.crowd = Intent{}, false, attackView{}, false, crowd{}
		if !b.HostMoved {
			b.Pos = w.terrain.Lift(b.Pos, &s.walker)
		}
		w.emit(id, Event{Kind: RoleEvent, From: cmp.Or(old.Role, old.Name), To: cmp.Or(s.Role, s.Name)})
		copy(w.memory[b.memory:], kept)
		w.equip(b, &s.Gear)
		w.serially(b, Thinker.Start)
		b.Health = b.MaxHealth * share
		w.views[w.SlotOf(id)] = b.View
		w.afflict(b, s.StartsUnder, Nobody)
	})
}

// Unite puts two bodies in one flock, as if the first had asked to join the second.
func (w *World) Unite(a, b ID) { w.unite(w.body(a), w.body(b)) }

// Tell is the input that sends a message to a body's minds.
type Tell struct {
	Who     ID
	Message Message
}

func (in Tell) apply(w *World) error {
	return w.with(in.Who, func(b *Body) { w.tell(b, &in.Message) }, in.Message.At)
}

// Patrol is a path that NPCs can walk.
type Patrol struct {
	Name  string
	Stops []Stop
}

// Stop is a point of a patrol path.
type Stop struct {
	At     geom.Vec3
	Pause  float64   // seconds
	Facing geom.Vec2 // where to look meanwhile; zero for no way
}

// Patrols returns the world's patrol paths, in the order in which they were added.
func (w *World) Patrols() []*Patrol { return w.patrols }

func (in Patrol) apply(w *World) error {
	if len(in.Stops) == 0 {
		return errors.New("a patrol path needs a point")
	}
	in.Stops = slices.Clone(in.Stops)
	for i, stop := range in.Stops {
		if err := cmp.Or(checkPlaces(stop.At, geom.Vec3{}.Shift(stop.Facing)), checkAmount("a pause", stop.Pause)); err != nil {
			return err
		}
		in.Stops[i].Facing = stop.Facing.Unit(geom.Vec2{})
	}
	w.patrols = append(w.patrols, &in)
	return nil
}
