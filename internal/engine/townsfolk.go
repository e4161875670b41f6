package engine

import (
	"cmp"
	"io"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
)

// Settle adds an NPC that follows a schedule. A role, unless it is nil, takes the place of the schedule's own.
// Package town has the inputs for it.
func (w *World) Settle(s *schedule.Schedule, r *role.Role, settler town.Settler) (id world.ID, err error) {
	if r == nil {
		if r, err = w.RoleBeside(s, ""); err != nil {
			return world.Nobody, err
		}
	}
	return town.Settle(w.World, w.townsperson(s, r, w.Dice()), settler)
}

// RoleBeside returns the role with an id or, without one, that of a schedule. That may be nil.
func (w *World) RoleBeside(s *schedule.Schedule, id string) (*role.Role, error) {
	if id = cmp.Or(id, s.Role.Text); id == "" {
		return nil, nil
	}
	return w.Content.Role(jsondoc.Name{Text: id})
}

func (w *World) townsperson(s *schedule.Schedule, r *role.Role, dice *rng.Stream) *world.Species {
	if r == nil {
		return w.Content.Townsperson(s, nil, nil)
	}
	return w.Content.Townsperson(s, r, spawn.SpeciesOf(r, dice))
}

// LoadSchedules is [town.Load] with the world's content.
func (w *World) LoadSchedules(from io.Reader) ([]world.ID, error) {
	dice := rng.New(w.Seed(), 0) // not the world's, which a load that fails must leave alone
	return town.Load(w.World, from, func(scheduleID, roleID string) (*world.Species, error) {
		s, err := w.Content.Schedule(jsondoc.Name{Text: scheduleID})
		if err != nil {
			return nil, err
		}
		r, err := w.RoleBeside(s, roleID)
		return w.townsperson(s, r, &dice), err
	})
}
