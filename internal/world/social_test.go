package world

import (
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
)

func TestVolumes(t *testing.T) {
	arc := Volume{Form: Arc, Near: 0.5, Far: 3, FromYaw: -30, ToYaw: 30, Up: 0.5, Down: 0.5}
	upright, seeing := arc, arc
	upright.Roll, seeing.NeedsSight = 90, true
	thrust := Volume{Form: Thrust, Far: 4, Up: 0.2, Down: 0.2, Side: 0.2}
	for _, tt := range []struct {
		rule   string
		volume Volume
		victim geom.Vec3
		hits   int
	}{
		{"an arc hits once what it sweeps", arc, at(2, 0, 1), 1},
		{"as far as the hit box reaches", arc, at(3.35, 0, 0), 1},
		{"and no farther", arc, at(3.45, 0, 0), 0},
		{"nor to the side", arc, at(0.5, 0, 2), 0},
		{"nor behind", arc, at(-2, 0, 0), 0},
		{"nor above", arc, at(2, 2.2, 0), 0},
		{"a rolled arc reaches up", upright, at(2, 2.2, 0), 1},
		{"and not to the side", upright, at(2, 0, 1), 0},
		{"one that needs sight is stopped by a wall", seeing, at(2.5, 0, 0.5), 0},
		{"a thrust hits ahead", thrust, at(4, 0, 0.5), 1},
		{"and not beside", thrust, at(2, 0, 0.7), 0},
		{"a ring hits behind", Volume{Form: Ring, Far: 2}, at(-2, 0, 0), 1},
		{"a ring's offset is in the attacker's frame", Volume{Form: Ring, Far: 1, Height: 1, Offset: at(0, 0, -5)}, at(5, 0, 0), 1},
		{"a reach finds someone ahead without a target", Volume{Form: Reach, Far: 2.5}, at(2.8, 0, 0), 1},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			s := newStage(t, Config{})
			s.fill(1, 1, 0, 1, 1, 0, rock)
			attack := &Attack{Swings: []Swing{{Seconds: 1, Strikes: []Strike{{Start: 0.2, End: 0.5, Volume: tt.volume, Wounds: []Wound{{Amount: 7}}}}}}}
			s.put(creature(func(a *Actor, _ []uint32) {
				if a.CanAttack() {
					a.Attack(Launch{Pause: 5})
				}
			}, func(s *Species) { s.Attacks = []*Attack{attack} }), at(0, 0, 0))
			s.put(Players, tt.victim)
			hits := s.run(2, DamageEvent)
			if len(hits) != tt.hits || len(hits) == 1 && (hits[0].Tick < 6 || hits[0].Tick > 15 || hits[0].Health != 93) {
				t.Errorf("hits: %+v", hits)
			}
		})
	}
}

func TestAnAttackLastsAsLongAsItsChain(t *testing.T) {
	late := Strike{Start: 0.9, End: 0.9, Volume: Volume{Form: Ring, Far: 3}, Wounds: []Wound{{Amount: 1}}}
	for _, tt := range []struct {
		swing       Swing
		every, hits int
	}{{Swing{Seconds: 0.5}, 15, 0}, {Swing{Seconds: 0.5, Strikes: []Strike{late}}, 28, 3}} {
		s := newStage(t, Config{})
		s.put(creature(func(a *Actor, _ []uint32) {
			if a.CanAttack() {
				a.Attack(Launch{})
			}
		}, func(s *Species) { s.Attacks = []*Attack{{Swings: []Swing{tt.swing}}} }), at(0, 0, 0))
		ada := s.put(Players, at(1, 0, 0))
		if launches := s.run(3, AttackEvent); launches[1].Tick != int64(tt.every) || s.Body(ada).Health != float64(100-tt.hits) {
			t.Errorf("the second launch is at tick %d, and the victim has %v left", launches[1].Tick, s.Body(ada).Health)
		}
	}
}

func TestKnockbackStopsAtAWall(t *testing.T) {
	s := newStage(t, Config{})
	s.fill(6, 0, -5, 6, 9, 5, rock)
	id := s.put(creature(nil), at(2, 0, 0))
	s.hurt(s.Body(id), hit{cause: ByOther, amount: 1, push: at(900, 3, 0)})
	if s.run(3, ""); s.Body(id).Pos.X < 5 || s.Body(id).Pos.X > 5.6 || s.Body(id).Pos.Y != 0 {
		t.Errorf("it is at %v", s.Body(id).Pos)
	}
}

func TestDamageWaitsUntilTheMindHasRunOnce(t *testing.T) {
	s := newStage(t, Config{})
	var felt []ID
	id := s.put(creature(func(a *Actor, _ []uint32) {
		if a.Hurt.Causes != 0 {
			felt = append(felt, a.Hurt.By)
		}
	}, func(s *Species) { s.SpawnLock = 1 }), at(0, 0, 0))
	ada, bo := s.put(Players, at(5, 0, 0)), s.put(Players, at(6, 0, 0))
	s.feed(Hit{Who: id, By: ada, Damage: 4})
	s.feed(Hit{Who: id, By: bo, Damage: 5})
	s.feed(Hit{Who: id, By: ada, Damage: 4})
	if s.run(2, ""); !slices.Equal(felt, []ID{ada}) {
		t.Errorf("it felt %v, want %v once", felt, ada)
	}
}

func TestWhoLeadsAFlock(t *testing.T) {
	s := newStage(t, Config{})
	follower, heir := creature(nil), creature(nil, func(s *Species) { s.Flocking.CanLead = true })
	ids := []ID{s.put(follower, at(0, 0, 0)), s.put(follower, at(1, 0, 0)), s.put(heir, at(2, 0, 0)), s.put(follower, at(3, 0, 0))}
	if err := s.Band(ids, nil); err != nil {
		t.Fatal(err)
	}
	flock := func() *Flock { return s.FlockOf(&s.Body(ids[1]).View) }
	if s.feed(Hit{Who: ids[1], By: ids[0], Damage: 1}); flock().Leader != ids[0] || flock().Size != 4 {
		t.Errorf("the first should lead four: %+v", flock())
	}
	if s.feed(Hit{Who: ids[0], Damage: 100}); flock().Leader != ids[2] || flock().Size != 3 {
		t.Errorf("the one who can lead should take over: %+v", flock())
	}
	if s.feed(Remove{ids[2]}); flock() != nil || s.FlockOf(&s.Body(ids[3]).View) != nil {
		t.Error("with nobody to lead it, the flock should dissolve")
	}
}

func TestClaimsGoToTheFirst(t *testing.T) {
	s, block := newStage(t, Config{Workers: 4}), geom.Cell{X: 3}
	s.feed(Drop{Item: "Bone"})
	species := creature(func(a *Actor, _ []uint32) {
		a.Reserve(block)
		for _, n := range a.Near(Item, 5) {
			a.PickUp(a.ViewAt(n.Slot).ID, Hotbar)
		}
	})
	first := s.put(species, at(1, 0, 0))
	for range 200 {
		s.put(species, at(1, 0, 0))
	}
	if taken := s.run(1, PickUpEvent); len(taken) != 1 || taken[0].Who != first || s.Word(s.Body(first).Hand) != "Bone" || s.reserved[block] != first {
		t.Errorf("taken: %+v, block held by %v", taken, s.reserved[block])
	}
	s.feed(Remove{first})
	if s.Step(); s.reserved[block].Slot != first.Slot+1 {
		t.Errorf("the block went to %v", s.reserved[block])
	}
}

func TestOverridesForgetTheOneThatEndsFirst(t *testing.T) {
	s := newStage(t, Config{})
	var players []ID
	for range MaxOverrides + 1 {
		players = append(players, s.put(Players, at(1, 0, 0)))
	}
	var friends []int
	s.put(creature(func(a *Actor, _ []uint32) {
		count := 0
		for i, p := range players {
			if a.Age == 1 {
				a.OverrideAttitude(p, Friendly, float64(1+i))
			}
		}
		for _, p := range players {
			count += oneIf(a.AttitudeTo(int32(p.Slot), PlayerKind) == Friendly)
		}
		friends = append(friends, count)
	}), at(0, 0, 0))
	if s.run(3.5, ""); !slices.Equal(slices.Compact(friends), []int{8, 7, 6}) {
		t.Errorf("friends over time: %v", slices.Compact(friends))
	}
}
