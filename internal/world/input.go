package world

import (
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// Input is something from outside that changes a world, as plain data.
type Input interface{ apply(*World) error }

// Apply takes an input, ahead of the next step. One that fails changes nothing.
func (w *World) Apply(in Input) error {
	if w.OnInput != nil {
		w.OnInput(in)
	}
	return in.apply(w)
}

// ErrGone says that an input names a body that the world does not have.
var ErrGone = errors.New("no such body: it was never spawned, or has been removed")

// playerSwing is the seconds for which others see a player attack after a hit.
const playerSwing = 0.5

// with runs an input on a body, once that exists and the places are valid.
func (w *World) with(id ID, run func(*Body), places ...geom.Vec3) error {
	if !w.Has(id) {
		return ErrGone
	}
	if err := checkPlaces(places...); err != nil {
		return err
	}
	w.summon(id)
	b := w.body(id)
	w.wake(b)
	run(b)
	return nil
}

func checkAmount(name string, x float64) error {
	if x >= 0 && x <= math.MaxFloat32 {
		return nil
	}
	return fmt.Errorf("%s must be a finite number of at least 0, not %v", name, x)
}

// Place puts a body somewhere. Others read its gait from how far it went since the last tick.
type Place struct {
	Who      ID
	At       geom.Vec3
	Facing   geom.Vec2 // default: the way that it went, or after a teleport as before
	Teleport bool      // it did not walk there
	Blocked  bool      // the host could not move it as it wished
}

func (in Place) apply(w *World) error {
	wait, prompted := lag(0), true
	if b := w.body(in.Who); b != nil && b.HostMoved && !b.Asleep && !in.Teleport {
		wait, prompted = w.lags[w.SlotOf(b.ID)], b.prompted // a host places the NPCs that it moves in every tick, which is no news to them
	}
	return w.with(in.Who, func(b *Body) {
		w.lags[w.SlotOf(b.ID)], b.prompted = wait, prompted && b.prompted
		if in.Teleport {
			b.lastPos = in.At.Flat()
		}
		if in.Facing != (geom.Vec2{}) || b.HostMoved {
			b.face(in.Facing.Unit(in.At.Flat().Sub(b.lastPos).Unit(b.Heading)))
		}
		if b.Class == Player {
			b.Intent, b.HostMoved = Intent{}, true
		}
		a := w.actors[0]
		a.become(b)
		a.Teleport(in.At)
		b.Blocked, b.climbing = in.Blocked, false
	}, in.At, geom.Vec3{}.Shift(in.Facing))
}

// face turns a body. Its head goes along, unless a mind is turning it.
func (b *Body) face(heading geom.Vec2) {
	if b.Heading = heading; !b.Intent.Look {
		b.Head = heading
	}
}

// Walk sends a player to a place, over the terrain if both ends are on the
// ground, and otherwise in a straight line.
type Walk struct {
	Who   ID
	To    geom.Vec3
	Speed float64 // blocks a second
}

func (in Walk) apply(w *World) error {
	if b := w.Body(in.Who); b != nil && (b.Class != Player || !b.Alive) {
		return errors.New("only a living player can be sent walking")
	}
	if err := checkAmount("a speed", in.Speed); err != nil {
		return err
	}
	return w.with(in.Who, func(b *Body) {
		t, walker := w.terrain, &Players.walker
		to := t.Lift(in.To, walker)
		_, starts := t.FloorBelow(t.Lift(b.Pos, walker), walker, walker.Climb)
		y, ends := t.FloorBelow(to, walker, 1)
		b.Intent = Intent{Move: Glide, Speed: in.Speed, Goal: nav.Goal{At: in.To}}
		if b.HostMoved = !starts || !ends; !b.HostMoved {
			to.Y = y
			b.Intent.Move, b.Intent.Goal = Travel, nav.Goal{At: to, Within: 1e-6, Below: -1, Above: 1}
		}
	}, in.To)
}

// Hit hurts a body, from any distance.
type Hit struct {
	Who    ID
	By     ID // Nobody: it is not combat
	Damage float64
	Weight Weight
	Cause  Cause // without an attacker; default ByOther
}

func (in Hit) apply(w *World) error {
	if !w.Has(in.Who) || in.By != Nobody && !w.Has(in.By) {
		return ErrGone
	}
	if err := checkAmount("damage", in.Damage); err != nil {
		return err
	}
	if in.Weight > Launching {
		return fmt.Errorf("there is no weight %d", in.Weight)
	}
	w.summon(in.By)
	return w.with(in.Who, func(b *Body) {
		attacker, h := w.body(in.By), hit{by: in.By, cause: in.Cause, amount: in.Damage, weight: in.Weight}
		switch {
		case attacker != nil:
			if h.cause = ByCombat; attacker.Class == Player {
				attacker.attack = attackView{started: w.settings.Tick, index: -1, style: Melee, running: true}
				attacker.fight.hold = playerSwing
			}
		case h.cause == 0:
			h.cause = ByOther
		}
		w.hurt(b, h)
	})
}

// SetHealth sets a body's health, within its maximum. It brings a dead player back.
type SetHealth struct {
	Who    ID
	Health float64
}

func (in SetHealth) apply(w *World) error {
	if err := checkAmount("health", in.Health); err != nil {
		return err
	}
	return w.with(in.Who, func(b *Body) {
		switch {
		case in.Health > 0 && (b.Alive || b.Class == Player):
			b.Health, b.Alive = min(in.Health, b.MaxHealth), true
		case b.Alive:
			w.die(b, Nobody)
		}
	})
}

// Hold puts an item in a body's hand, or with "" empties it.
type Hold struct {
	Who  ID
	Item string
}

func (in Hold) apply(w *World) error {
	return w.with(in.Who, func(b *Body) {
		w.editSlots(b, Hotbar)
		slot := max(0, w.inventories.at(b.inventory).held)
		w.changeItems(b, ItemChange{Operation: PutInSlot, Slot: slot, Item: in.Item, Count: 1}, Nobody)
		w.changeItems(b, ItemChange{Operation: UseSlot, Slot: slot}, Nobody)
	})
}

// Crouch has a body crouch or stand up.
type Crouch struct {
	Who       ID
	Crouching bool
}

func (in Crouch) apply(w *World) error {
	return w.with(in.Who, func(b *Body) { b.Crouching = in.Crouching })
}

// Remove takes a body out of the world.
type Remove struct{ Who ID }

func (in Remove) apply(w *World) error {
	if w.discard(in.Who) {
		return nil
	}
	return w.with(in.Who, w.remove)
}

// Drop lays an item on the ground.
type Drop struct {
	Item  string
	Count int // default 1
	At    geom.Vec3
	By    ID // may be Nobody
}

func (in Drop) apply(w *World) error {
	if in.Item == "" || in.Count < 0 || in.Count > math.MaxInt32 {
		return errors.New("a drop needs an item, and a count above 0")
	}
	if err := checkPlaces(in.At); err != nil {
		return err
	}
	w.layDown(in.By, in.Item, int32(max(in.Count, 1)), in.At)
	return nil
}

// SetWeather changes the weather.
type SetWeather struct{ Weather string }

func (in SetWeather) apply(w *World) error {
	if in.Weather == "" {
		return errors.New("the weather needs a name")
	}
	if weather := w.intern(in.Weather); weather != w.settings.Weather {
		w.settings.Weather = weather
		w.Stir()
	}
	return nil
}

// FillBlocks puts one block in every cell between two corners.
type FillBlocks struct {
	From, To geom.Cell
	Block    terrain.Block
}

func (in FillBlocks) apply(w *World) error {
	return w.edited(in.From, in.To, w.terrain.Fill(in.From, in.To, in.Block))
}

// PutBlocks writes a box of blocks, as [terrain.Terrain.Put] does.
type PutBlocks struct {
	At      geom.Cell
	Size    [3]int
	Palette []terrain.Block
	Cells   []uint16
}

func (in PutBlocks) apply(w *World) error {
	last := geom.Cell{X: in.At.X + int32(in.Size[0]-1), Y: in.At.Y + int32(in.Size[1]-1), Z: in.At.Z + int32(in.Size[2]-1)}
	return w.edited(in.At, last, w.terrain.Put(in.At, in.Size, in.Palette, in.Cells))
}

// DropBlocks frees the stacks of chunks that a box touches, as [terrain.Terrain.Drop] does.
type DropBlocks struct{ From, To geom.Cell }

func (in DropBlocks) apply(w *World) error {
	return w.edited(in.From, in.To, w.terrain.Drop(in.From, in.To))
}
