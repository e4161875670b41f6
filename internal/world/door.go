package world

import "github.com/throng/throng/internal/geom"

// The details of a door event.
var (
	doorOpens  = []Detail{{Key: "open", Value: true}}
	doorCloses = []Detail{{Key: "open", Value: false}}
)

// watchDoors costs most bodies no call.
func (a *Actor) watchDoors() {
	if a.inDoor || a.Species.OpensDoors {
		a.noticeDoor()
	}
}

// noticeDoor has the world look closer if the actor has come into a door, or left one.
func (a *Actor) noticeDoor() {
	if door, in := a.world.doorway(a.Body); in != a.inDoor || door != a.world.extrasOf(a.Body).door {
		// Events of this phase must wait their turn, or their order would follow the workers.
		a.queue(effect{apply: func(w *World, e *effect) {
			if b := w.body(e.from); b != nil {
				w.passDoor(b)
			}
		}})
	}
}

// doorway returns the door that a body holds open. It keeps to one for as long as it reaches into it.
func (w *World) doorway(b *Body) (geom.Cell, bool) {
	species, near := w.species[b.species], b.Pos
	if !species.OpensDoors {
		return geom.Cell{}, false
	}
	if b.inDoor {
		near = w.extrasOf(b).door.Floor()
	}
	return w.terrain.Doorway(b.Pos, &species.walker, near)
}

func (w *World) passDoor(b *Body) {
	door, in := w.doorway(b)
	if in == b.inDoor && door == w.extrasOf(b).door {
		return // an earlier step of the same turn has told of it
	}
	if w.leaveDoor(b); in {
		w.extras.need(&b.extras).door, b.inDoor = door, true
		w.emitDoor(b, doorOpens)
	}
}

// leaveDoor closes the door that a body is in, if any.
func (w *World) leaveDoor(b *Body) {
	if b.inDoor {
		w.emitDoor(b, doorCloses)
		w.extras.at(b.extras).door, b.inDoor = geom.Cell{}, false
	}
}

func (w *World) emitDoor(b *Body, details []Detail) {
	door := w.extrasOf(b).door
	w.emit(b.ID, Event{Kind: DoorEvent, At: geom.Vec3{X: float64(door.X), Y: float64(door.Y), Z: float64(door.Z)}, Details: details})
}
