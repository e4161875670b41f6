package throng

import (
	"iter"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/world"
)

// Body is an NPC, a player or a dropped item, as it is between two steps.
type Body struct {
	ID   ID
	Name string
	// An NPC has a Role, a Schedule or both, or else is a Monster.
	// A dropped item has an Item, and a player none of them.
	Role, Schedule, Monster, Item string
	At                            Vec3
	Facing, Looking               Vec3 // the ways that its body and its head point
	Width, Height                 float64
	Health, MaxHealth             float64
	Alive                         bool   // a corpse stays for a while
	Asleep                        bool   // too far from every player to be simulated
	State                         string // as Main.Sub
	Leader                        ID     // of its flock, or 0
}

// Body returns a body, if it is there.
func (w *World) Body(id ID) (Body, bool) {
	b := w.world.Body(id.inner())
	if b == nil {
		return Body{}, false
	}
	return w.whole(b), true
}

func (w *World) whole(b *world.Body) Body {
	body := describe(w.world.World, &b.View)
	body.Facing, body.Asleep, body.State = flat(b.Heading), b.Asleep, w.world.StateOf(b)
	return body
}

// describe returns what others can tell about a body.
func describe(w *world.World, v *world.View) Body {
	species := w.SpeciesOf(v)
	body := Body{ID: idOf(v.ID), Name: w.Name(v.ID), At: Vec3(v.Pos), Facing: flat(v.Head), Looking: flat(v.Head),
		Width: species.Shape.Width, Height: species.Shape.Height, Health: v.Health, MaxHealth: v.MaxHealth, Alive: v.Alive}
	if body.Role, body.Schedule, body.Monster = engine.MadeFrom(species); v.Class == world.Item {
		body.Item = w.Word(v.Hand)
	}
	if flock := w.FlockOf(v); flock != nil {
		body.Leader = idOf(flock.Leader)
	}
	return body
}

// Bodies yields every body, in an order that is the same in equal worlds.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for b := range w.world.Bodies {
			if !yield(w.whole(b)) {
				return
			}
		}
	}
}

// Intent is how an NPC wants to move, as of the last step.
type Intent struct {
	// Velocity is the straight way, in blocks a second. It is zero for standing, and has a Y only in flying and swimming.
	Velocity Vec3
	// If HasGoal, the NPC wants to get within Within blocks of Goal, by any way that the game can find.
	HasGoal bool
	Goal    Vec3
	Within  float64
	// Facing is where the body should turn. Zero means the way that it goes.
	Facing Vec3
	// If Looks, the head turns to LookAt. The world does that itself.
	Looks  bool
	LookAt Vec3
}

// Intent returns what an NPC wants. It is the zero Intent if there is no such NPC.
func (w *World) Intent(id ID) Intent {
	b := w.world.Body(id.inner())
	if b == nil {
		return Intent{}
	}
	in := &b.Intent
	intent := Intent{Velocity: Vec3(b.WishedVelocity()), Facing: flat(in.Face), Looks: in.Look, LookAt: Vec3(in.LookAt)}
	if in.Move == world.Travel {
		intent.HasGoal, intent.Goal, intent.Within = true, Vec3(in.Goal.At), in.Goal.Within
	}
	return intent
}
