package content

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

type townsperson struct {
	schedule *schedule.Schedule
	role     *world.Species
}

// Townsperson returns the species that follows a schedule. If it has a role too, that is given with one of its versions.
// The species is made once, so that all worlds and their snapshots agree on it.
func (c *Content) Townsperson(s *schedule.Schedule, r *role.Role, version *world.Species) *world.Species {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := townsperson{s, version}
	if c.townsfolk[key] == nil {
		put(&c.townsfolk, key, town.Species(s, version, yieldStates(s, r)))
	}
	return c.townsfolk[key]
}

// yieldStates returns those that the schedule names and the role has. The role may be one that the NPC has changed to.
func yieldStates(s *schedule.Schedule, r *role.Role) (states []string) {
	if r == nil {
		return nil
	}
	settable := r.SettableStates()
	for _, name := range s.YieldStates {
		if i := slices.IndexFunc(settable, func(state string) bool { return state == name.Text || strings.HasPrefix(state, name.Text+".") }); i >= 0 {
			states = append(states, name.Text)
		}
	}
	if states == nil {
		if states = []string{r.StartState()}; states[0] != "Idle" && slices.Contains(settable, "Idle") {
			states = append(states, "Idle")
		}
	}
	// A main state without a default sub-state cannot be set, so the role is called back to one of its others.
	if !slices.Contains(settable, states[0]) {
		i := slices.IndexFunc(settable, func(state string) bool { return strings.HasPrefix(state, states[0]+".") })
		states = slices.Insert(states, 0, settable[i])
	}
	return states
}
