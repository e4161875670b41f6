package world

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// puppet is a mind that a test writes in Go.
type puppet struct {
	think func(a *Actor, memory []uint32)
	hear  func(a *Actor, memory []uint32, m *Message)
	actor *Actor
}

func (p *puppet) Words() int      { return 2 }
func (p *puppet) Layout() *Layout { return &Layout{Sort: "puppet", Words: 2} }
func (p *puppet) Bind(a *Actor) Thinker {
	return &puppet{p.think, p.hear, a}
}
func (p *puppet) Start([]uint32)        {}
func (p *puppet) State([]uint32) string { return "Puppet.Default" }
func (p *puppet) Busy([]uint32) bool    { return false }
func (p *puppet) Think(memory []uint32) {
	if p.think != nil {
		p.think(p.actor, memory)
	}
}

func (p *puppet) Hear(memory []uint32, m *Message) {
	if p.hear != nil {
		p.hear(p.actor, memory, m)
	}
}

func creature(think func(*Actor, []uint32), changes ...func(*Species)) *Species {
	s := &Species{Name: "Creature", Kind: FirstKind, Minds: []Mind{&puppet{think: think}}, MaxHealth: 100, KnockbackScale: 1, DeathTime: 1,
		Shape: DefaultShape, Gear: Gear{HotbarSize: 1},
		Legs: Legs{Speed: 4, Acceleration: 100, TurnRate: 720, HeadTurnRate: 360, Gravity: 10, FallSpeed: 20, SinkSpeed: 4,
			Climb: 1.3, Drop: 3, ClimbSpeed: 5, RunsAbove: 0.7}}
	for _, change := range changes {
		change(s)
	}
	return s.Finish()
}

func travelTo(goal geom.Vec3) func(*Actor, []uint32) {
	return func(a *Actor, _ []uint32) {
		a.Intent = Intent{Move: Travel, Speed: 1, Goal: nav.Goal{At: goal, Within: 0.5, Below: -1, Above: 1}}
		if a.Intent.Goal.Reached(a.Pos, 0) {
			a.Intent.Move = Arrived
		}
	}
}

func steerEast(a *Actor, _ []uint32) { a.Intent = Intent{Move: Steer, Direction: east, Speed: 1} }

var (
	east  = geom.Vec2{X: 1}
	rock  = terrain.Block{Name: "Rock", Solid: true}
	water = terrain.Block{Name: "Water", Water: true}
)

func at(x, y, z float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }

// stage is a world that fails its test on any error.
type stage struct {
	*World
	t *testing.T
}

func newStage(t *testing.T, c Config) stage {
	w, err := New(c)
	if err != nil {
		t.Fatal(err)
	}
	return stage{w, t}
}

func (s stage) put(species *Species, place geom.Vec3) ID {
	s.t.Helper()
	id, err := s.Spawn(species, Arrival{Name: species.Name, At: place, Facing: east, HostMoved: species.Class == Player})
	if err != nil {
		s.t.Fatal(err)
	}
	return id
}

func (s stage) feed(in Input) {
	s.t.Helper()
	if err := s.Apply(in); err != nil {
		s.t.Fatal(err)
	}
}

func (s stage) fill(x0, y0, z0, x1, y1, z1 int32, b terrain.Block) {
	s.feed(FillBlocks{geom.Cell{X: x0, Y: y0, Z: z0}, geom.Cell{X: x1, Y: y1, Z: z1}, b})
}

// run steps for some seconds, and returns the events of a kind. No body may ever be inside the terrain.
func (s stage) run(seconds float64, kind EventKind) (events []Event) {
	s.t.Helper()
	for range s.Ticks(seconds) {
		for _, e := range s.Step() {
			if e.Kind == kind {
				events = append(events, e)
			}
		}
		for b := range s.Bodies {
			if !b.HostMoved && !s.terrain.Fits(b.Pos, &s.species[b.species].walker) {
				s.t.Fatalf("tick %d: a body is inside the terrain at %v", s.Tick(), b.Pos)
			}
		}
	}
	return events
}

func TestAFaultStopsOnlyItsNPC(t *testing.T) {
	s := newStage(t, Config{Workers: 1})
	faulty := s.put(creature(func(a *Actor, m []uint32) {
		steerEast(a, m)
		panic("boom")
	}), at(0, 0, 0))
	sound := s.put(creature(steerEast), at(0, 0, 5))
	if faults := s.run(1, FaultEvent); len(faults) != 1 || faults[0].Who != faulty || faults[0].Text != "boom" {
		t.Errorf("faults: %+v", faults)
	}
	if s.Body(faulty).Pos.X != 0 || s.Body(sound).Pos.X < 3 {
		t.Errorf("the faulty one is at %v and the sound one at %v", s.Body(faulty).Pos, s.Body(sound).Pos)
	}
}

func TestMindsSeeOthersAsTheTickBegan(t *testing.T) {
	s := newStage(t, Config{Workers: 1})
	first := s.put(creature(func(a *Actor, _ []uint32) { a.Crouching = true }), at(0, 0, 0))
	var seen []bool
	s.put(creature(func(a *Actor, _ []uint32) { seen = append(seen, a.Find(first).Crouching) }), at(1, 0, 0))
	if s.run(2.0/30, ""); !slices.Equal(seen, []bool{false, true}) {
		t.Errorf("it was seen crouching: %v", seen)
	}
}

func TestEachMindOfABodyHasItsOwnBlock(t *testing.T) {
	var counts []uint32
	counter := func(by uint32) Mind {
		return &puppet{think: func(_ *Actor, memory []uint32) {
			memory[1] += by
			counts = append(counts, memory[1])
		}}
	}
	s := newStage(t, Config{})
	s.put(creature(nil, func(s *Species) { s.Minds = []Mind{counter(1), counter(10)} }), at(0, 0, 0))
	if s.run(2.0/30, ""); !slices.Equal(counts, []uint32{1, 10, 2, 20}) {
		t.Errorf("counts: %v", counts)
	}
}

func TestAnIDIsNeverUsedAgain(t *testing.T) {
	s, heard := newStage(t, Config{}), 0
	listener := creature(func(_ *Actor, memory []uint32) {
		if memory[0]++; memory[0] > 1 {
			t.Error("a new body got the block of an old one")
		}
	})
	listener.Minds[0].(*puppet).hear = func(*Actor, []uint32, *Message) { heard++ }
	old := s.put(listener, at(0, 0, 0))
	s.Step()
	s.feed(Remove{old})
	fresh := s.put(listener, at(0, 0, 0))
	s.put(creature(func(a *Actor, _ []uint32) { a.Tell(old, Message{Name: "Hello"}) }), at(1, 0, 0))
	if s.Step(); fresh.Slot != old.Slot || fresh == old || s.Body(old) != nil || heard != 0 {
		t.Errorf("old %v, fresh %v, messages heard %d", old, fresh, heard)
	}
}

func TestNearFindsExactlyThoseInRange(t *testing.T) {
	for _, spread := range []float64{0, 30, 1000, 4e6} {
		s, dice := newStage(t, Config{Workers: 1}), rng.New(1, uint64(spread))
		species := creature(func(a *Actor, _ []uint32) {
			for _, radius := range []float64{3, 25, spread / 2, math.MaxFloat64} {
				got, want := 0, 0
				for _, n := range a.Near(NPC, radius) {
					got += oneIf(n.FlatDistSq <= radius*radius)
				}
				for _, v := range s.views {
					want += oneIf(v.ID != a.ID && a.Pos.Toward(v.Pos).LenSq() <= radius*radius)
				}
				if got != want {
					t.Errorf("spread %v, radius %v: found %d, want %d", spread, radius, got, want)
				}
			}
		})
		for i := range 150 {
			reach := min(spread, []float64{20, spread}[i%2])
			s.put(species, at(dice.Between(-reach, reach), 0, dice.Between(-reach, reach)))
		}
		s.Step()
	}
}

func TestFarNPCsSleepAndCostNothing(t *testing.T) {
	s, thoughts := newStage(t, Config{Workers: 1, WakeRadius: 50}), 0
	far := s.put(creature(func(*Actor, []uint32) { thoughts++ }), at(100, 0, 0))
	ada := s.put(Players, at(0, 0, 0))
	for _, tt := range []struct {
		rule   string
		x      float64
		asleep bool
	}{
		{"it sleeps from the start", 0, true},
		{"and until a player is within the radius", 48, true},
		{"then it wakes", 51, false},
		{"and does not flicker at the edge", 48, false},
		{"but sleeps when the player leaves", 40, true},
	} {
		s.feed(Place{Who: ada, At: at(tt.x, 0, 0)})
		s.run(1, "")
		before := thoughts
		if s.Step(); s.Body(far).Asleep != tt.asleep || thoughts == before != tt.asleep || len(s.awake) != 2-oneIf(tt.asleep) {
			t.Errorf("%s: asleep %v, %d awake", tt.rule, s.Body(far).Asleep, len(s.awake))
		}
	}
	s.feed(Hit{Who: far, Damage: 100})
	if gone := s.run(2, DespawnEvent); len(gone) != 1 {
		t.Error("a sleeper's corpse stays")
	}
}

func TestTheClock(t *testing.T) {
	s := newStage(t, Config{DayLength: 240, TickRate: 20})
	s.feed(SetTime{23})
	if s.run(20, ""); math.Abs(s.Hour()-1) > 1e-9 || s.Tick() != 400 {
		t.Errorf("hour %v at tick %d, want 1 at 400", s.Hour(), s.Tick())
	}
	before := s.Clock()
	if s.feed(SetTime{0.5}); math.Abs(before-s.Clock()-1800) > 1e-6 {
		t.Errorf("the clock went from %v to %v, want half an hour back", before, s.Clock())
	}
}

func TestABadInputChangesNothing(t *testing.T) {
	s := newStage(t, Config{})
	npc, ada, nan := s.put(creature(nil), at(0, 0, 0)), s.put(Players, at(1, 0, 0)), math.NaN()
	want := s.Hash()
	for _, in := range []Input{
		Place{Who: ada, At: at(nan, 0, 0)}, Place{Who: ada, At: at(1e9, 0, 0)}, Place{Who: ada, Facing: geom.Vec2{X: math.Inf(1)}},
		Place{Who: ID{99, 1}}, Walk{Who: npc, Speed: 1}, Walk{Who: ada, Speed: -1}, Hit{Who: npc, Damage: nan}, Hit{Who: npc, By: ID{0, 7}},
		SetHealth{npc, -1}, Interact{Who: ada, By: npc}, Remove{}, Drop{}, SetTime{25}, SetTime{nan}, SetWeather{},
		FillBlocks{To: geom.Cell{X: 1 << 20, Y: 1 << 20, Z: 1 << 20}}, PutBlocks{Size: [3]int{1, 1, 1}, Cells: []uint16{0}},
	} {
		if err := s.Apply(in); err == nil || s.Hash() != want {
			t.Errorf("%#v: error %v, world changed %v", in, err, s.Hash() != want)
		}
	}
}

func TestAFullWorldRefusesNPCs(t *testing.T) {
	s := newStage(t, Config{})
	s.npcs = MaxNPCs - 1
	s.put(creature(nil), at(0, 0, 0))
	if _, err := s.Spawn(creature(nil), Arrival{}); !errors.Is(err, ErrFull) {
		t.Errorf("got %v, want ErrFull", err)
	}
}

func TestABufferGivesBackTheRoomOfABurst(t *testing.T) {
	b := buffer[int]{list: make([]int, 100_000)}
	for range 2 * trimEvery {
		b.empty(0)
		b.add(1)
	}
	if cap(b.list) > 2048 {
		t.Errorf("it keeps room for %d", cap(b.list))
	}
}
