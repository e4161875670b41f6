package spawn

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/world"
)

const (
	checkEvery = 30 // seconds between two tests for despawning
	// The least and the most game seconds between two births in a flock.
	soonestBirth, latestBirth = 4 * 3600, 8 * 3600
)

// ward is a living NPC that the spawner looks after: it counts toward a cap, may despawn, or may breed.
type ward struct {
	wardState
	rule  *Rule  // that spawned it, or nil
	brood *Party // nil unless its flock grows
}

type wardState struct {
	ID                 world.ID
	Site               int64 // or 0
	Check, Idle, Birth deadline
	Single             bool // it was spawned alone, and has not bred yet
}

func (d *ward) wild() bool { return d.rule != nil && d.Site == 0 }

func (s *Spawner) findWard(id world.ID) (int, bool) {
	return slices.BinarySearchFunc(s.wards, id, func(d ward, id world.ID) int {
		return cmp.Or(cmp.Compare(d.ID.Slot, id.Slot), cmp.Compare(d.ID.Generation, id.Generation))
	})
}

// adopt makes a ward of a new NPC, if there is anything to look after.
func (s *Spawner) adopt(id world.ID, p *Party, call *Call, single bool) {
	d := ward{wardState: wardState{ID: id, Site: call.site, Single: single}, rule: call.rule}
	if s.Growth && p.Flock != nil && p.Flock.Grows {
		d.brood, d.Birth = p, s.nextBirth()
	}
	if d.rule != nil {
		d.Check = s.after(checkEvery, false)
	}
	if t := s.site(d.Site); t != nil && t.beacon != nil {
		d.Idle = s.after(t.beacon.IdleTime, false)
	}
	if d.rule != nil || d.brood != nil || d.Site != 0 {
		i, _ := s.findWard(id)
		s.wards = slices.Insert(s.wards, i, d)
	}
}

func (s *Spawner) dismiss(id world.ID) bool { return s.world.Apply(world.Remove{Who: id}) == nil }

// despawn forgets the dead, removes those whose time has come, and counts the rest at their sites.
func (s *Spawner) despawn() {
	for i := range s.sites {
		s.sites[i].Alive = 0
	}
	kept := 0
	for i := range s.wards {
		d := &s.wards[i]
		b, t := s.world.Body(d.ID), s.site(d.Site)
		if b == nil || !b.Alive || d.rule != nil && s.leaves(d, b, t) && s.dismiss(d.ID) {
			continue
		}
		if t != nil {
			t.Alive++
		}
		s.wards[kept] = *d
		kept++
	}
	s.wards = s.wards[:kept]
}

// leaves reports whether an NPC of a world rule or a beacon despawns now.
func (s *Spawner) leaves(d *ward, b *world.Body, t *site) bool {
	// A sleeper's mind is stopped, so one that fell asleep busy would stay for ever.
	busy := !b.Asleep && s.world.Busy(b)
	if t != nil && !t.Manual {
		if busy || s.anyPlayer(b.Pos, t.beacon.Radius) {
			d.Idle = s.after(t.beacon.IdleTime, false)
		} else if s.past(d.Idle) {
			return true
		}
	}
	if !s.past(d.Check) {
		return false
	}
	d.Check = s.after(checkEvery, false)
	strayed := t == nil && s.natural != nil && !s.anyPlayer(b.Pos, 2*s.natural.MaxDistance)
	return !busy && (strayed || d.rule.Despawn != nil && d.rule.Despawn.holds(s.world.Hour(), s.MoonPhase()))
}

// DelayDespawn moves the asker's next test for despawning.
func (s *Spawner) DelayDespawn(r *world.Request) {
	if i, found := s.findWard(r.From); found {
		d, then := &s.wards[i], s.after(r.Seconds, false)
		if r.Shorten || then.At > d.Check.At {
			d.Check = then
		}
		d.Idle.At = max(d.Idle.At, then.At)
	}
}

func (s *Spawner) nextBirth() deadline {
	return s.after(s.world.Dice().Between(soonestBirth, latestBirth), true)
}

// breed gives a new member to each growing flock that is due one. Every member keeps the time, since any may come to lead.
func (s *Spawner) breed() {
	// A birth may push the wards along. One that is then seen twice is no longer due.
	for i := 0; i < len(s.wards); i++ {
		if d := &s.wards[i]; d.brood != nil && s.past(d.Birth) {
			d.Birth = s.nextBirth()
			s.bear(d)
		}
	}
}

func (s *Spawner) bear(d *ward) {
	w, parent, size := s.world, *d, 1
	b, t := w.Body(d.ID), s.site(d.Site)
	flock := w.FlockOf(&b.View)
	if flock != nil {
		size = int(flock.Size)
	}
	leads := flock == nil && d.Single || flock != nil && flock.Leader == d.ID && d.brood.Flock.Equals(w.RuleOf(flock))
	if !leads || size >= d.brood.Flock.MaxGrowSize || t != nil && t.beacon != nil && t.Alive >= t.beacon.Most {
		return
	}
	if d.wild() {
		if all, _ := s.wild(b.Pos); all >= s.natural.Most {
			return
		}
	}
	d.Single = false
	call := Call{Arrival: world.Arrival{At: b.Pos, Facing: b.Heading}, rule: d.rule, site: d.Site}
	if flock != nil {
		call.Join = d.ID
	}
	young, err := s.member(parent.brood, size, &call)
	if err == nil && flock == nil {
		err = w.Band([]world.ID{parent.ID, young}, parent.brood.Flock)
	}
	if err != nil {
		return // the world is full
	}
	if s.adopt(young, parent.brood, &call, false); t != nil {
		t.Alive++
	}
}
