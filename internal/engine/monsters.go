package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/lair"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// SpawnMonster adds a monster, whose home is where it arrives. Its name defaults to its id.
// A boss with a respawn time comes back there.
func (w *World) SpawnMonster(m *monster.Monster, arrival world.Arrival) (world.ID, error) {
	arrival.Name = cmp.Or(arrival.Name, m.ID)
	return lair.Spawn(w.World, m, arrival, w.Content.MonsterSpecies)
}

// ErrNoMonster says that an input is for monsters, and the body is none.
var ErrNoMonster = errors.New("it is no monster")

func (w *World) needMonster(id world.ID) error {
	if b := w.Body(id); b == nil {
		return world.ErrGone
	} else if brain.MonsterOf(w.SpeciesOf(&b.View)) == nil {
		return ErrNoMonster
	}
	return nil
}

// Link has some monsters share their attackers, and give up together.
type Link struct{ Who []world.ID }

func (in Link) feed(w *World) error {
	named := map[world.ID]bool{}
	for _, id := range in.Who {
		if err := w.needMonster(id); err != nil {
			return err
		} else if named[id] {
			return errors.New("a monster is named twice")
		}
		named[id] = true
	}
	return w.Band(in.Who, nil)
}

// AddThreat changes how much a monster minds someone.
type AddThreat struct {
	Who, By world.ID
	Amount  float64
}

func (in AddThreat) feed(w *World) error {
	switch err := w.needMonster(in.Who); {
	case err != nil:
		return err
	case !w.Has(in.By):
		return world.ErrGone
	case math.IsNaN(in.Amount):
		return errors.New("threat must be a number")
	}
	return w.Apply(brain.AddThreat(in.Who, in.By, in.Amount))
}

// OpenAreas is the input for [World.OpenAreas].
type OpenAreas struct{ Areas []string }

func (in OpenAreas) feed(w *World) error {
	names := make([]jsondoc.Name, len(in.Areas))
	for i, id := range in.Areas {
		names[i].Text = id
	}
	return w.OpenAreas(names)
}

// OpenAreas fills the areas and arenas that some ids or patterns name. If it fails, it has changed nothing.
func (w *World) OpenAreas(names []jsondoc.Name) error {
	sites, err := w.Content.Sites(names, w.origin)
	if err != nil {
		return err
	}
	return w.Open(sites)
}

// Open is [World.OpenAreas] for sites that the content has given.
func (w *World) Open(sites []lair.Site) error {
	sites = slices.Clone(sites)
	for i, s := range sites { // the content's surveys are of maps that nobody has edited
		if place := s.Place(); place.Terrain != w.origin && w.origin != nil || place.Terrain.Version() != w.Terrain().Version() {
			sites[i].Ground = nil
		}
	}
	return lair.Open(w.World, sites, w.Content.MonsterSpecies)
}

// Flush returns the events that no step has returned yet.
func (w *World) Flush() []world.Event {
	events := w.World.Flush()
	w.notice(events)
	return events
}

func (w *World) notice(events []world.Event) {
	lair.Notice(w.World, events)
	journal.Notice(w.World, events, brain.XPEvent)
}

func (w *World) respawn() {
	for _, err := range lair.Respawn(w.World, w.Content.MonsterSpecies) {
		w.told = append(append(w.told, w.Flush()...), world.Event{Tick: w.Tick(), Kind: world.LogEvent, Text: err.Error()})
	}
}

// call brings a boss's summons, in a ring around it.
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
		id, err := w.SpawnMonster(m, world.Arrival{Name: lair.Name(w.World, m), At: at, Facing: home.Toward(at)})
		if err != nil {
			return fmt.Errorf("cannot summon %s: %w", m.ID, err)
		}
		if err := brain.Enlist(w.World, id, r.From); err != nil {
			return err
		}
	}
	return nil
}
