package engine

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// Bring adds NPCs or players by the ids of what they are made from, so that a recording can hold it.
// With no role, schedule or monster they are players.
type Bring struct {
	Role, Flock, Schedule, Monster string
	Name                           string
	Count                          int // with 0 there is one, whose name has no number unless it brings a flock
	At                             geom.Vec3
	LookAt                         *geom.Vec3
	Facing                         geom.Vec2 // unless it looks at something
	Spread, Health                 float64
	HostMoved                      bool // as players always are

	Elite, Linked           bool // of monsters
	Placed, DryRun, Watched bool // of townsfolk
}

func (in Bring) feed(w *World) error {
	_, err := in.bring(context.Background(), w)
	return err
}

// Bring is [World.Feed] for a caller who needs the ids. If the context ends, fewer come.
func (w *World) Bring(ctx context.Context, in Bring) ([]world.ID, error) {
	defer w.note(in)()
	return in.bring(ctx, w)
}

func (in *Bring) bring(ctx context.Context, w *World) (ids []world.ID, err error) {
	spawn, err := in.spawner(w)
	if err != nil {
		return nil, err
	} else if !in.At.Valid() || !(in.Spread >= 0 && in.Spread <= geom.MaxCoordinate) {
		return nil, errors.New("the place or the spread is out of range")
	}
	name, players := Namer(in.Name, in.Count > 0 || in.Flock != ""), in.Role+in.Schedule+in.Monster == ""
	for i := 0; i < max(in.Count, 1) && (players || ctx.Err() == nil); i++ {
		arrival, offset := world.Arrival{At: in.At, Facing: in.Facing, Health: in.Health, HostMoved: players || in.HostMoved}, geom.Vec2{}
		if in.Spread > 0 {
			offset = w.Dice().Heading().Scale(in.Spread * math.Sqrt(w.Dice().Float()))
		}
		if !players {
			arrival.At = in.At.Shift(offset)
		} else if arrival.At = w.Terrain().Lift(in.At, world.Players.Walker()); in.Spread > 0 { // by a walk, so that none starts on or behind a wall
			arrival.At, _ = w.Terrain().Stride(arrival.At, offset, world.Players.Walker())
		}
		if in.LookAt != nil {
			arrival.Facing = arrival.At.Toward(*in.LookAt).Unit(geom.Vec2{})
		}
		more, err := spawn(arrival, name)
		if err != nil {
			return ids, err
		}
		ids = append(ids, more...)
	}
	if in.Linked {
		err = w.Band(ids, nil)
	}
	return ids, err
}

// spawner looks up what is to be brought, and returns what adds one, or one flock.
func (in *Bring) spawner(w *World) (func(world.Arrival, func() string) ([]world.ID, error), error) {
	var one func(world.Arrival) (world.ID, error)
	switch {
	case in.Monster != "":
		m, err := w.Content.Monster(jsondoc.Name{Text: in.Monster})
		if err != nil {
			return nil, err
		} else if in.Elite {
			m = cmp.Or(m.AsElite, m)
		}
		one = func(a world.Arrival) (world.ID, error) { return w.SpawnMonster(m, a) }
	case in.Schedule != "":
		s, err := w.Content.Schedule(jsondoc.Name{Text: in.Schedule})
		if err != nil {
			return nil, err
		}
		r, err := w.RoleBeside(s, in.Role)
		if err != nil {
			return nil, err
		}
		one = func(a world.Arrival) (world.ID, error) {
			return w.Settle(s, r, town.Settler{Arrival: a, Placed: in.Placed, DryRun: in.DryRun, Watched: in.Watched})
		}
	case in.Role != "":
		p, err := Gather(w.Content, jsondoc.Name{Text: in.Role}, jsondoc.Name{Text: in.Flock})
		return func(a world.Arrival, name func() string) ([]world.ID, error) { return w.Spawn(p, a, name) }, err
	default:
		one = func(a world.Arrival) (world.ID, error) { return w.World.Spawn(world.Players, a) }
	}
	return func(a world.Arrival, name func() string) ([]world.ID, error) {
		a.Name = name()
		id, err := one(a)
		return []world.ID{id}, err
	}, nil
}
