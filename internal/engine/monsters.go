package engine

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// SpawnMonster adds a monster, whose home is where it arrives. Its name defaults to its id.
func (w *World) SpawnMonster(m *monster.Monster, arrival world.Arrival) (world.ID, error) {
	arrival.Name = cmp.Or(arrival.Name, m.ID)
	return w.World.Spawn(w.Content.MonsterSpecies(m), arrival)
}

// call brings a boss's summons, in a ring around it. They are numbered by how many bodies the world has had.
func (w *World) call(r *world.Request) error {
	master := w.Body(r.From)
	if master == nil || !master.Alive {
		return nil
	}
	m, home := w.Content.Bestiary().Monster(r.Name), master.Home
	species := w.Content.MonsterSpecies(m)
	radius, first := float64(w.SpeciesOf(&master.View).Shape.Width/2)+m.Shape.Width+1, w.Dice().Heading()
	for i := range r.Count {
		at, _ := w.Terrain().Stride(r.At, first.Turn(360*float64(i)/float64(r.Count)).Scale(radius), species.Walker())
		id, err := w.SpawnMonster(m, world.Arrival{Name: m.ID + "#" + strconv.FormatUint(w.Spawned()+1, 10), At: at, Facing: home.Toward(at)})
		if err != nil {
			return fmt.Errorf("cannot summon %s: %w", m.ID, err)
		}
		if err := brain.Enlist(w.World, id, r.From); err != nil {
			return err
		}
	}
	return nil
}
