package world

import (
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
)

func TestTurnsHalveAsTheDistanceDoubles(t *testing.T) {
	for _, tt := range []struct {
		rate  int
		away  float64
		turns int // in 240 ticks
	}{{30, 19, 240}, {30, 21, 120}, {30, 41, 60}, {30, 81, 30}, {30, 1e6, 30}, {20, 1e6, 60}, {5, 1e6, 240}} {
		s := newStage(t, Config{TickRate: tt.rate, DetailRadius: 20})
		s.put(Players, at(0, 0, 0))
		s.put(Players, at(-500, 0, 0))
		turns, ticks, beats := 0, uint32(0), 0
		s.put(creature(func(a *Actor, _ []uint32) { turns, ticks, beats = turns+1, ticks+a.Elapsed, beats+oneIf(a.Every(10)) }), at(tt.away, 0, 0))
		for tick := range 256 {
			if tick == 16 {
				turns, ticks, beats = 0, 0, 0
			}
			s.Step()
		}
		if turns != tt.turns || ticks != 240 || beats != 24 {
			t.Errorf("%+v: %d turns for %d ticks, and %d tens", tt, turns, ticks, beats)
		}
	}
}

func TestFarWalkersGetAsFarInTheSameTime(t *testing.T) {
	var took [2]int64
	for i, radius := range []float64{0, 1} {
		s, goal := newStage(t, Config{DetailRadius: radius}), at(60.5, 0, 0.5)
		for x := int32(10); x < 60; x += 10 {
			s.fill(x, 0, -10+x%20/2, x, 3, 5+x%20/2, rock)
			s.fill(x+3, 0, -40, x+5, 0, 40, rock)
		}
		id := s.put(creature(travelTo(goal)), at(0, 0, 0))
		for s.Body(id).Intent.Move != Arrived && s.Tick() < 3000 {
			s.run(1.0/30, "")
		}
		if took[i] = s.Tick(); s.Body(id).Pos.Dist(goal) > 0.5 {
			t.Errorf("with a radius of %v it is at %v", radius, s.Body(id).Pos)
		}
	}
	if math.Abs(float64(took[1])/float64(took[0])-1) > 0.1 {
		t.Errorf("the way took %d ticks at full rate, and %d at the slowest", took[0], took[1])
	}
}

func TestWhatHappensToAFarBodyGivesItATurn(t *testing.T) {
	for name, input := range map[string]func(ID) Input{
		"a hit":     func(id ID) Input { return Hit{Who: id, Damage: 1} },
		"a message": func(id ID) Input { return Tell{Who: id} },
		"an effect": func(id ID) Input { return Afflict{id, &Status{Seconds: 1, Pace: 1}} },
	} {
		s, last := newStage(t, Config{DetailRadius: 10}), int64(0)
		id := s.put(creature(func(a *Actor, _ []uint32) { last = a.World().Tick() }), at(0, 0, 0))
		for s.Step(); s.Tick() < 20 || last != s.Tick()-1; {
			s.Step()
		}
		s.feed(input(id))
		if s.Step(); last != s.Tick()-1 {
			t.Errorf("%s waits", name)
		}
	}
}

func TestAFarFlockMateFeelsABlowOnce(t *testing.T) {
	for wait := range 8 {
		s, felt := newStage(t, Config{DetailRadius: 10}), 0
		victim, foe := s.put(creature(nil), at(0, 0, 0)), s.put(creature(nil), at(1, 0, 0))
		mate := s.put(creature(func(a *Actor, _ []uint32) { felt += oneIf(a.Felt(&a.World().FlockOf(&a.View).Took)) }), at(2, 0, 0))
		s.Unite(victim, mate)
		s.run(1+float64(wait)/30, "")
		s.feed(Hit{Who: victim, By: foe, Damage: 1})
		if s.run(1, ""); felt != 1 {
			t.Errorf("after %d more ticks it felt the blow %d times", wait, felt)
		}
	}
}

func TestASleeperHeals(t *testing.T) {
	s := newStage(t, Config{WakeRadius: 20})
	id := s.put(creature(nil, func(s *Species) { s.Vitals = Vitals{Regain: 0.01, RegainAfter: 10} }), at(100, 0, 0))
	ada := s.put(Players, at(0, 0, 0))
	s.feed(Hit{Who: id, Damage: 90})
	s.run(60, "")
	s.feed(Place{Who: ada, At: at(95, 0, 0)})
	if s.Step(); math.Abs(s.Body(id).Health-60) > 1 {
		t.Errorf("its health is %v, want 60", s.Body(id).Health)
	}
}

func TestAHitFindsASleeperAsItWouldBeByNow(t *testing.T) {
	s := newStage(t, Config{WakeRadius: 20})
	id := s.put(creature(nil, func(s *Species) { s.Vitals = Vitals{Regain: 0.1} }), at(100, 0, 0))
	s.feed(Hit{Who: id, Damage: 80})
	s.feed(Afflict{id, &Status{Name: "Shield", Seconds: 5, Shields: true, Pace: 1}})
	s.feed(Afflict{id, &Status{Name: "Poison", Seconds: 5, Every: 2, Damage: 9, Pace: 1}})
	s.run(60, "")
	s.feed(Hit{Who: id, Damage: 30})
	if hits := s.run(1.0/30, DamageEvent); len(hits) != 1 || hits[0].Health != 70 {
		t.Errorf("the hits were %+v, want one that leaves 70", hits)
	}
}

func TestAMessageInTheTickOfAFarBodysTurnGivesItTheNextToo(t *testing.T) {
	s, heard, thought := newStage(t, Config{DetailRadius: 10, Workers: 1}), map[ID]int64{}, 0
	listener := creature(func(a *Actor, _ []uint32) {
		if tick, waits := heard[a.ID]; waits {
			thought += oneIf(a.World().Tick() == tick+1)
			delete(heard, a.ID)
		}
	})
	listener.Minds[0].(*puppet).hear = func(a *Actor, _ []uint32, _ *Message) { heard[a.ID] = a.World().Tick() }
	s.put(Players, at(0, 0, 0))
	var far []ID
	for i := range 16 {
		far = append(far, s.put(listener, at(100, 0, float64(i))))
	}
	s.put(creature(func(a *Actor, _ []uint32) {
		for i := 0; a.Age == 40 && i < len(far); i++ {
			a.Tell(far[i], Message{})
		}
	}), at(0, 0, 0))
	if s.run(2, ""); thought != len(far) {
		t.Errorf("only %d thought in the next tick", thought)
	}
}

func TestOnlyPlacingLeavesAHostMovedBodyItsRate(t *testing.T) {
	s, turns := newStage(t, Config{DetailRadius: 10}), 0
	id, _ := s.Spawn(creature(func(*Actor, []uint32) { turns++ }), Arrival{HostMoved: true})
	s.run(1, "")
	for _, tt := range []struct {
		input Input
		turns int
	}{{Place{Who: id, At: at(1, 0, 0)}, 2}, {Hit{Who: id, Damage: 1}, 16}} {
		turns = 0
		for range 16 {
			s.feed(tt.input)
			s.Step()
		}
		if turns != tt.turns {
			t.Errorf("%T: %d turns, want %d", tt.input, turns, tt.turns)
		}
	}
}

func TestNPCsSleepWhileTheirGroundIsNotLoaded(t *testing.T) {
	for _, radius := range []float64{0, 50} {
		s := newStage(t, Config{Streamed: true, WakeRadius: radius})
		load := func() { s.fill(0, 0, 0, 31, 4, 15, rock) }
		load()
		s.put(Players, at(30, 5, 8))
		id, stays := s.put(creature(nil), at(8, 5, 8)), s.put(creature(nil), at(24, 5, 8))
		for _, tt := range []struct {
			change func()
			asleep bool
		}{{func() {}, false}, {func() { s.feed(DropBlocks{To: geom.Cell{X: 3}}) }, true}, {load, false}} {
			tt.change()
			for range 30 {
				s.Step()
			}
			if b := s.Body(id); b.Asleep != tt.asleep || b.Pos != at(8, 5, 8) || s.Body(stays).Asleep {
				t.Errorf("radius %v: asleep %v at %v, want %v", radius, b.Asleep, b.Pos, tt.asleep)
			}
		}
	}
}

func TestASiftedSearchMissesNobody(t *testing.T) {
	s, dice, spared := newStage(t, Config{Workers: 1}), rng.New(1, 1), 0
	sifts := []Sift{
		{OtherKinds: true}, {Sieve: Sieve{Loners: true, Include: Group{}.With(SelfKind)}},
		{Sieve: Sieve{Exclude: Group{}.With(FirstKind)}}, {Disregards: [Revered + 1]bool{Neutral: true}},
	}
	think := func(a *Actor, _ []uint32) {
		if other := a.ViewAt(int32(a.Dice.Intn(300))); a.Dice.Intn(3) == 0 {
			a.OverrideAttitude(other.ID, Hostile+Attitude(a.Dice.Intn(2)), 0.1)
		}
		for number, sift := range sifts {
			for _, radius := range []float64{5, 30, 12} {
				wanted := func(list []Neighbour) (slots []int32) {
					for _, n := range list {
						if n.FlatDistSq <= radius*radius && sift.Passes(a.Kind, n.Mark) && (!sift.OtherKinds || n.Kind() != a.Kind) &&
							!sift.Disregards[a.AttitudeTo(n.Slot, n.Kind())] {
							slots = append(slots, n.Slot)
						}
					}
					return slices.Sorted(slices.Values(slots))
				}
				got, all := a.NearSifted(NPC, radius, number), s.census[NPC].grid(radius).around(a.Pos, radius, int32(a.ID.Slot), nil)
				if spared += oneIf(len(got) < len(all)); !slices.Equal(wanted(got), wanted(all)) {
					t.Fatalf("sift %d, radius %v: found %v, want %v", number, radius, wanted(got), wanted(all))
				}
			}
		}
	}
	var species [2]*Species
	for i := range species {
		species[i] = creature(think, func(s *Species) {
			s.Kind, s.Attitudes = FirstKind+Kind(i), Attitudes{NPCs: Neutral, ByKind: []Attitude{FirstKind + 1: Hostile}}
			for _, sift := range sifts {
				s.AddSift(sift)
			}
		})
	}
	var last ID
	for i := range 300 {
		id := s.put(species[oneIf(i%10 == 0)], at(dice.Between(-60, 60), 0, dice.Between(-60, 60)))
		if i%7 > 1 {
			s.Unite(id, last)
		}
		last = id
	}
	if faults := s.run(0.2, FaultEvent); len(faults) > 0 || spared < 5000 {
		t.Errorf("faults %v; only %d searches were spared anybody", faults, spared)
	}
}
