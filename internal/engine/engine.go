// Package engine puts content and a world together: it spawns NPCs by the ids
// of their roles, and gives events the fields that users see.
package engine

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// World is a world with the content that its NPCs are made from.
type World struct {
	*world.World
	Content *content.Content
	Spawner *spawn.Spawner

	origin  *terrain.Terrain     // the map that it began with, or nil for flat ground
	parties map[[2]string]*Party // by role and flock; nil for one that does not load
	journal func(any)            // nil unless it is being recorded
	told    []world.Event
}

// New returns an empty world. What the config leaves at zero comes from the packs' settings.
func New(c *content.Content, config world.Config) (*World, error) {
	config.DayLength, config.WakeRadius = cmp.Or(config.DayLength, c.Settings.DayLength), cmp.Or(config.WakeRadius, c.Settings.WakeRadius)
	config.DetailRadius = cmp.Or(config.DetailRadius, c.Settings.DetailRadius)
	w, err := world.New(config)
	if err != nil {
		return nil, err
	}
	town.Found(w, config.Terrain)
	spawner := spawn.New(w)
	spawner.Growth = *cmp.Or(c.Settings.FlockGrowth, new(false))
	return &World{World: w, Content: c, Spawner: spawner, origin: config.Terrain, parties: map[[2]string]*Party{}}, nil
}

// Party is a role with the flock that it brings.
type Party = spawn.Party

// Gather looks up a party. The flock's id may be empty.
func Gather(c *content.Content, roleID, flockID jsondoc.Name) (*Party, error) {
	leader, roleErr := c.Role(roleID)
	flock, flockErr := c.Flock(flockID)
	if err := cmp.Or(flockErr, roleErr); err != nil {
		return nil, err
	}
	return withCompanions(c, leader, flock)
}

func withCompanions(c *content.Content, leader *role.Role, flock *world.FlockRule) (*Party, error) {
	p := &Party{Role: leader, Flock: flock}
	if flock == nil {
		return p, nil
	}
	for _, id := range leader.Companions {
		companion, err := c.Role(jsondoc.Name{Text: id})
		if err != nil {
			return nil, err
		}
		p.Companions = append(p.Companions, companion)
	}
	return p, nil
}

// Namer returns what gives a name each time that it is called: the same one or, if numbered, name#1, name#2 and so on.
func Namer(name string, numbered bool) func() string {
	count := 0
	return func() string {
		if count++; numbered {
			return name + "#" + strconv.Itoa(count)
		}
		return name
	}
}

// Spawn adds a party, the leader first. Name is asked once for each member.
func (w *World) Spawn(p *Party, arrival world.Arrival, name func() string) ([]world.ID, error) {
	return w.Spawner.Spawn(p, spawn.Call{Arrival: arrival, Names: name})
}

// Approximation is something that a run only approximates, and for which roles.
type Approximation struct {
	Text  string
	Roles []string
}

// Approximations lists what is approximated for the roles that the world has met.
func (w *World) Approximations() (list []Approximation) {
	for _, species := range w.Met() {
		for _, text := range species.Approximations {
			i := slices.IndexFunc(list, func(a Approximation) bool { return a.Text == text })
			if i < 0 {
				i, list = len(list), append(list, Approximation{Text: text})
			}
			if !slices.Contains(list[i].Roles, species.Name) {
				list[i].Roles = append(list[i].Roles, species.Name)
			}
		}
	}
	return list
}

// MadeFrom returns the ids that an NPC of a species is spawned by.
func MadeFrom(s *world.Species) (role, schedule, monster string) {
	switch {
	case s.Class != world.NPC:
		return "", "", ""
	case s.Haunts != nil:
		return s.Role, s.Name, ""
	case s.Sort == brain.Sort:
		return "", "", s.Name
	}
	return s.Name, "", ""
}
