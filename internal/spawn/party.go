package spawn

import (
	"strconv"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world"
)

// huddle is how many blocks from its leader a companion appears.
const huddle = 0.5

// Party is a role with the flock that it brings, all of whose members' roles have compiled.
type Party struct {
	Role       *role.Role
	Flock      *world.FlockRule // nil if it comes alone
	Companions []*role.Role
}

func (p *Party) leader() *world.Species { return p.Role.Species[0] }

func (p *Party) companion(i int, dice *rng.Stream) *role.Role {
	switch {
	case len(p.Companions) == 0:
		return p.Role
	case p.Role.RandomCompanions:
		i = dice.Intn(len(p.Companions))
	}
	return p.Companions[i%len(p.Companions)]
}

// SpeciesOf draws one of a role's species.
func SpeciesOf(r *role.Role, dice *rng.Stream) *world.Species {
	if len(r.Species) == 1 {
		return r.Species[0]
	}
	return r.Species[dice.Intn(len(r.Species))]
}

// Call says how a party arrives.
type Call struct {
	world.Arrival
	// Names is asked once for each member. Without it they are called after their roles: Rat#1, Rat#2 and so on.
	Names  func() string
	Join   world.ID // whose flock they join, in place of forming their own
	State  string
	Target world.ID // goes into the slot called Slot
	Slot   string

	size, most int // unless 0: in place of the size that is drawn, and a limit on it
	rule       *Rule
	site       int64
}

// Spawn adds a party, the leader first.
func (s *Spawner) Spawn(p *Party, call Call) ([]world.ID, error) {
	w := s.world
	if !call.At.Valid() {
		_, err := w.Spawn(p.leader(), call.Arrival) // for its words, and before any dice are thrown
		return nil, err
	}
	size := max(call.size, 1)
	if p.Flock != nil && call.size == 0 {
		size = w.DrawSize(p.Flock)
	}
	if call.most > 0 {
		size = min(size, call.most)
	}
	if size > w.Room() {
		return nil, world.ErrFull
	}
	members := make([]world.ID, size)
	for i := range members {
		var err error
		if members[i], err = s.member(p, i, &call); err != nil {
			return members[:i], err
		}
		s.adopt(members[i], p, &call, size == 1)
	}
	if call.Join != world.Nobody {
		return members, nil
	}
	return members, w.Band(members, p.Flock)
}

// bring returns how many of a party came. In a full world none do, which is no fault of a rule.
func (s *Spawner) bring(p *Party, call Call) int {
	members, _ := s.Spawn(p, call)
	return len(members)
}

// member adds the i-th of a party, of which the leader is number 0.
func (s *Spawner) member(p *Party, i int, call *Call) (world.ID, error) {
	w, r, place := s.world, p.Role, call.Arrival
	dice := w.Dice()
	if i > 0 {
		r = p.companion(i-1, dice)
		if at := place.At.Shift(dice.Heading().Scale(dice.Between(0, huddle))); w.Terrain().Fits(at, r.Species[0].Walker()) && at.Valid() {
			place.At = at
		}
	}
	kind := r.Species[0].Name
	if s.counts[kind]++; call.Names != nil {
		place.Name = call.Names()
	} else {
		place.Name = kind + "#" + strconv.FormatInt(s.counts[kind], 10)
	}
	id, err := w.Spawn(SpeciesOf(r, dice), place)
	if err != nil {
		return id, err
	}
	if call.Join != world.Nobody {
		w.Unite(id, call.Join)
	}
	if call.State != "" {
		err = w.Apply(world.Tell{Who: id, Message: world.Message{Topic: world.SetState, Name: call.State}})
	}
	if err == nil && call.Slot != "" && call.Target != world.Nobody {
		err = w.Apply(world.Tell{Who: id, Message: world.Message{Topic: world.SetTarget, Name: call.Slot, About: call.Target}})
	}
	return id, err
}
