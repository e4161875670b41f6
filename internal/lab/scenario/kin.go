package scenario

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// findKin works out the roles that each entry can come to have, and who else can
// arrive during a run, so that names and states can be checked before it.
func (s *Scenario) findKin() {
	s.anyoneArrives = s.Has("Spawning")
	for i := range s.NPCs {
		if n := &s.NPCs[i]; n.party != nil {
			n.roles = s.follow(append([]*role.Role{n.party.Role}, n.party.Companions...))
			if n.party.Flock != nil && n.party.Flock.Grows {
				s.admit(n.party.Role.Species[0].Name)
			}
		}
	}
	if s.anyoneArrives {
		for _, st := range s.Script {
			s.admitNamed(st.Who, st.Target)
		}
		s.admitNamed(s.botTargets()...)
		s.admitExpected(s.Expect)
	}
}

// follow adds to some roles those that they can change to, and admits whom any of them spawns.
func (s *Scenario) follow(roles []*role.Role) []*role.Role {
	for i := 0; i < len(roles); i++ {
		kin := roles[i].Kin
		s.anyoneArrives = s.anyoneArrives || kin.Triggers
		for _, id := range kin.Becomes {
			if r, err := s.content.Role(jsondoc.Name{Text: id}); err == nil && !slices.Contains(roles, r) {
				roles = append(roles, r)
			}
		}
		for _, id := range kin.Spawns {
			s.admit(id)
		}
	}
	return roles
}

// admit adds an entry for the NPCs of a role, and of its companions' roles, that arrive during a run.
func (s *Scenario) admit(id string) {
	if slices.ContainsFunc(s.arrivals, func(n *npc) bool { return strings.EqualFold(n.Name, id) }) {
		return
	}
	r, err := s.content.Role(jsondoc.Name{Text: id})
	if err != nil {
		return
	}
	n := &npc{Name: r.Species[0].Name, Count: world.MaxNPCs, party: &engine.Party{Role: r}}
	s.arrivals = append(s.arrivals, n)
	n.roles = s.follow([]*role.Role{r})
	for _, companion := range r.Companions {
		s.admit(companion)
	}
}

func (s *Scenario) admitNamed(names ...jsondoc.Name) {
	for _, name := range names {
		if name.Text != "" && !s.mayBeAnyone(name.Text) {
			s.admit(entryOf(name.Text))
		}
	}
}

func (s *Scenario) admitExpected(list []expectation) {
	for _, x := range list {
		if s.admitNamed(x.Who, x.By, x.Target, x.Leader); x.Near != nil {
			s.admitNamed(x.Near.name)
		}
		s.admitExpected(x.InOrder)
	}
}

// mayBeAnyone reports whether a name is a pattern that may mean an NPC whose role is not known before the run.
func (s *Scenario) mayBeAnyone(name string) bool {
	return s.anyoneArrives && strings.ContainsAny(entryOf(name), "*?")
}

// entries returns those of the file, and then those for who can arrive.
func (s *Scenario) entries() (list []*npc) {
	for i := range s.NPCs {
		list = append(list, &s.NPCs[i])
	}
	return append(list, s.arrivals...)
}

// rolesOf returns the roles that those meant by a name can have. It is not sure
// if there may be more, or if another error covers the name.
func (s *Scenario) rolesOf(name string) (roles []*role.Role, sure bool) {
	npcs, players := s.meant(name)
	sure = len(npcs)+players > 0 && !s.mayBeAnyone(name)
	for _, n := range npcs {
		roles, sure = append(roles, n.roles...), sure && (n.party != nil || n.monster != nil || n.schedule != nil && n.Role.Text == "")
	}
	return roles, sure
}
