package role

import (
	"slices"

	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Role is a compiled role.
type Role struct {
	// Species has one entry, or [Versions] of them to pick from at random.
	Species []*world.Species
	// Companions are the roles of those who are spawned in its flock, taken in
	// turn or at random. Without any they are of its own role.
	Companions       []string
	RandomCompanions bool
	// Description is nil unless it was asked for.
	Description *Description
	Kin         Kin
}

// States lists the role's states, as Main.Sub.
func (r *Role) States() (names []string) {
	for _, s := range r.Species {
		names = append(names, s.Minds[0].(*Program).states.names...)
	}
	return names
}

// StartState returns the main state that the role starts in.
func (r *Role) StartState() string {
	p := r.Species[0].Minds[0].(*Program)
	return world.MainState(p.states.name(p.start))
}

// SettableStates lists the names by which a message can set the role's states.
func (r *Role) SettableStates() (names []string) {
	for _, s := range r.Species {
		states := &s.Minds[0].(*Program).states
		for _, name := range states.names {
			main := world.MainState(name)
			if _, has := states.find(main); has {
				names = append(names, main)
			}
			names = append(names, name)
		}
	}
	return names
}

// Parts lists the names of one sort in the role's layout, such as its flags.
func (r *Role) Parts(sort string) (names []string) {
	for _, s := range r.Species {
		for _, entry := range s.Minds[0].(*Program).layout {
			if entry.Sort == sort {
				names = append(names, entry.Name)
			}
		}
	}
	return names
}

// Kin is the other roles that a role's actions name.
type Kin struct {
	Becomes, Spawns []string
	Triggers        bool // it sets off beacons or markers, which may spawn anyone
}

func (k *Kin) note(a *Attrs) {
	if a.builder.Kind != schema.Action {
		return
	}
	add := func(ids *[]string, attribute string) {
		if a.Given(attribute) && !slices.Contains(*ids, a.TextOf(attribute)) {
			*ids = append(*ids, a.TextOf(attribute))
		}
	}
	switch a.builder.Name {
	case "Role":
		add(&k.Becomes, "Role")
	case "Spawn":
		add(&k.Spawns, "Kind")
	case "TriggerSpawnBeacon", "TriggerSpawners":
		k.Triggers = true
	}
}
