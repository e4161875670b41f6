package world

import (
	"cmp"
	"errors"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Deed is something done to a body or to a block, which NPCs nearby can notice.
type Deed uint8

// The deeds.
const (
	Damaged Deed = iota
	Destroyed
	Used
)

// happeningLasts is the seconds for which a happening can be noticed.
const happeningLasts = 2

// Happening is a deed, and who did it to what.
type Happening struct {
	Serial uint32 // later ones have higher numbers
	Deed   Deed
	By     ID
	At     geom.Vec3
	// It was done to a body of some kind, or else to a block with a name.
	Whom  ID
	Kind  Kind
	Block Symbol

	flock  handle
	lapses int64
}

// Happenings returns the recent ones, oldest first. They are kept only once the world has met a species that Listens.
func (w *World) Happenings() []Happening { return w.happenings }

// ToFlockOf reports whether it was done to a member of a body's flock.
func (h *Happening) ToFlockOf(v *View) bool { return h.flock != 0 && h.flock == v.flock }

func (w *World) happen(h Happening) {
	if w.listening && h.By != Nobody {
		w.settings.Happened++
		h.Serial, h.lapses = w.settings.Happened, w.settings.Tick+w.Ticks(happeningLasts)
		w.happenings = append(w.happenings, h)
	}
}

func (w *World) happenTo(b *Body, deed Deed, by ID) {
	w.happen(Happening{Deed: deed, By: by, At: b.Pos, Whom: b.ID, Kind: b.Kind, flock: b.flock})
}

func (w *World) lapseHappenings() {
	w.happenings = slices.DeleteFunc(w.happenings, func(h Happening) bool { return w.settings.Tick >= h.lapses })
}

// TouchBlock has a body damage, destroy or use a block. One that is destroyed becomes air.
type TouchBlock struct {
	By   ID
	At   geom.Cell
	Deed Deed
}

func (in TouchBlock) apply(w *World) error {
	if !w.Has(in.By) {
		return ErrGone
	}
	if err := checkPlaces(in.At.Centre()); err != nil {
		return err
	}
	if !w.terrain.Known(in.At.Centre()) {
		return errors.New("the block is in a stack of chunks that is not loaded")
	}
	name := cmp.Or(w.terrain.At(in.At).Name, "Empty")
	if in.Deed == Destroyed {
		if err := (FillBlocks{From: in.At, To: in.At}).apply(w); err != nil {
			return err
		}
	}
	w.happen(Happening{Deed: in.Deed, By: in.By, At: in.At.Centre(), Block: w.intern(name)})
	return nil
}

// CanBuild reports whether a solid block could be put in a cell: it is free, and rests on or against something.
func (w *World) CanBuild(c geom.Cell, overLoose bool) bool {
	if b := w.terrain.At(c); b.Solid || !overLoose && b != (terrain.Block{}) || !c.Centre().Valid() {
		return false
	}
	for _, side := range [...]geom.Cell{{Y: -1}, {Y: 1}, {X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		if w.terrain.At(geom.Cell{X: c.X + side.X, Y: c.Y + side.Y, Z: c.Z + side.Z}).Solid {
			return true
		}
	}
	return false
}

// occupied reports whether a living body that is awake reaches into a cell.
func (w *World) occupied(c geom.Cell) bool {
	const almostHalf = 0.5 - 1e-6 // one that only touches it is not in it
	w.nearby(c.Centre(), 1, -1)
	return slices.ContainsFunc(w.touched, func(n Neighbour) bool {
		b := &w.bodies[n.Slot]
		return b.Alive && w.Box(&b.View).Grow(geom.Vec3{X: almostHalf, Y: almostHalf, Z: almostHalf}).Nearest(c.Centre()) == c.Centre()
	})
}

// Build claims a cell for a solid block. It is tested again in its turn, and fails if someone is in the way.
func (a *Actor) Build(c geom.Cell, block string, overLoose bool) {
	a.queue(effect{at: c.Centre(), message: Message{Name: block, On: overLoose}, apply: func(w *World, e *effect) {
		if c := e.at.Cell(); w.CanBuild(c, e.message.On) && !w.occupied(c) &&
			(FillBlocks{c, c, terrain.Block{Name: e.message.Name, Solid: true}}).apply(w) == nil {
			w.emit(e.from, Event{Kind: BuildEvent, Text: e.message.Name, At: geom.Vec3{X: float64(c.X), Y: float64(c.Y), Z: float64(c.Z)}})
		}
	}})
}
