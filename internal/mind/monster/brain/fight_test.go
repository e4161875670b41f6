package brain_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng/throng"
)

func TestWhoStartsAFight(t *testing.T) {
	wall := throng.FillBlocks{From: throng.Cell{X: 3, Z: -9}, To: throng.Cell{X: 3, Y: 4, Z: 9}, Block: throng.Block{Name: "Stone", Solid: true}}
	for _, tt := range []struct {
		rule, keys string
		at         float64
		inputs     []throng.Input
		fights     bool
	}{
		{"a hostile one, within its radius", "", 9.9, nil, true},
		{"and not beyond", "", 10.1, nil, false},
		{"nor through a wall", "", 6, []throng.Input{wall}, false},
		{"a neutral one never", `"nature": "neutral"`, 2, nil, false},
	} {
		a, boar, ada := duel(t, tt.keys, tt.at)
		a.feed(tt.inputs...)
		a.play(3)
		want(t, tt.rule, a.fight(boar).Target == ada, tt.fights)
		a.feed(throng.Hit{Who: boar, By: ada, Damage: 1})
		a.play(8)
		want(t, tt.rule+": once it is hit, it lands a blow", a.body(ada).Health < 1e6, true)
	}
}

func TestTheThreatTablePicksTheTarget(t *testing.T) {
	a, boar, ada := duel(t, `"nature": "neutral"`, 2)
	bo := a.player(-2)
	for _, tt := range []struct {
		rule   string
		in     throng.Input
		target throng.ID
	}{
		{"the first attacker", throng.Hit{Who: boar, By: ada, Damage: 100}, ada},
		{"a little more does not turn it", throng.Hit{Who: boar, By: bo, Damage: 109}, ada},
		{"a tenth more does", throng.AddThreat{Who: boar, By: bo, Amount: 2}, bo},
		{"threat can be taken away", throng.AddThreat{Who: boar, By: bo, Amount: -50}, ada},
		{"the dead are forgotten", throng.Hit{Who: ada, Damage: 1e7}, bo},
	} {
		a.feed(tt.in)
		a.play(0.1)
		want(t, tt.rule, a.fight(boar).Target, tt.target)
	}
}

func TestAFullTableKeepsTheTargetAndTheGreatest(t *testing.T) {
	a, boar, ada := duel(t, `"nature": "neutral", "hp": 1e6`, 2)
	a.feed(throng.Hit{Who: boar, By: ada, Damage: 1})
	a.step()
	var last throng.ID
	for i := range 30 {
		last = a.player(3)
		a.feed(throng.Hit{Who: boar, By: last, Damage: float64(10 + i)})
	}
	threats := a.fight(boar).Threats
	want(t, "the table", fmt.Sprint(len(threats), threats[0].Who, threats[15].Who), fmt.Sprint(16, last, ada))

	two := []throng.ID{a.player(4), a.player(5)}
	for i := range 400 {
		a.feed(throng.Hit{Who: boar, By: two[i%2], Damage: 1})
	}
	threats = a.fight(boar).Threats
	want(t, "two who come late, and hit lightly but long", threats[0].Damage+threats[1].Damage > 350, true)
}

func TestADeathAwardsXPAndDrops(t *testing.T) {
	a, boar, ada := duel(t, `"drops": [{"item": "Tusk", "count": 2}, {"item": "Pearl", "chance": 0}]`, 2)
	bo, cy := a.player(3), a.player(4)
	a.feed(throng.Hit{Who: boar, By: ada, Damage: 333}, throng.Hit{Who: boar, By: bo, Damage: 333}, throng.Hit{Who: boar, By: cy, Damage: 1e9, Weight: throng.LaunchHit})
	a.step()
	var words []string
	for _, e := range a.told(throng.XPEvent, throng.DropEvent, throng.ReactionEvent, throng.DeathEvent)[2:] {
		words = append(words, fmt.Sprint(e.Kind, " ", e.Text, " ", e.To, e.Amount))
	}
	want(t, "overkill earns nothing, and the shares add up", strings.Join(words, "; "),
		"reaction death thrown0; xp boar 33; xp boar 34; xp boar 33; death  0; drop Tusk 2")
}

func TestAnEliteIsAClassUp(t *testing.T) {
	a, plain, ada := duel(t, `"nature": "neutral"`, 5)
	elite, err := a.SpawnMonster(throng.Monster{Monster: "boar", Elite: true, At: throng.Vec3{Z: 9}})
	if err != nil {
		t.Fatal(err)
	}
	a.feed(throng.Hit{Who: plain, By: ada, Weight: throng.LaunchHit}, throng.Hit{Who: elite, By: ada, Weight: throng.LaunchHit})
	a.step()
	events := a.told(throng.SpawnEvent, throng.ReactionEvent)
	want(t, "its spawn", fmt.Sprintln(events[2].Field("nameplate"), events[2].Field("aura"), events[2].Health), "★ Boar 1.25 3000\n")
	want(t, "reactions", events[3].Text+" "+events[4].Text, "launch stagger")
}

func TestNobodyKeepsAMonsterDown(t *testing.T) {
	a, boar, ada := duel(t, `"weightClass": "light", "hp": 1e6, "leashRadius": 500`, 1)
	for range 12 * 10 {
		at := a.body(boar).At
		a.feed(throng.Place{Who: ada, At: throng.Vec3{X: at.X + 1, Z: at.Z}}, throng.Hit{Who: boar, By: ada, Weight: throng.LaunchHit, Damage: 1})
		a.play(0.1)
	}
	if blows := 1e6 - a.body(ada).Health; blows < 2 || blows > 4 {
		t.Errorf("in 12 s of juggling it lands %v blows", blows)
	}
}

func TestOneThatFleesDoesSoOnceAndWithinItsLeash(t *testing.T) {
	a, boar, ada := duel(t, `"fleeHp": 50, "leashRadius": 12`, 2)
	a.feed(throng.Hit{Who: boar, By: ada, Damage: 500})
	a.play(3.9)
	if b := a.body(boar); b.State != "Flee.Run" || b.At.X > -5 {
		t.Errorf("it is %+v", b)
	}
	a.play(8)
	want(t, "leashes", len(a.told(throng.LeashEvent)), 0)
	want(t, "it has come back to fight", a.body(ada).Health < 1e6, true)
}

func TestAimLocks(t *testing.T) {
	// The player runs south at 3 blocks a second from [6, 0, 0], where she is when the cast begins.
	for keys, at := range map[string]float64{`"aimLock": "cast"`: 0, `"aimLock": "track", "trackS": 2`: 6, `"aimLock": "lead"`: 3} {
		a, boar, ada := duel(t, `"nature": "neutral", `+stomp(`"origin": "target", `+keys), 6)
		a.feed(throng.Place{Who: ada, At: throng.Vec3{X: 6, Z: -0.1}, Teleport: true}, throng.Hit{Who: boar, By: ada})
		for z := 0.0; len(a.Telegraphs()) == 0 && z < 20; z += 0.1 {
			a.feed(throng.Place{Who: ada, At: throng.Vec3{X: 6, Z: z}})
			a.step()
		}
		if marks := a.Telegraphs(); len(marks) != 1 || math.Abs(marks[0].At.Z-at) > 1e-6 {
			t.Errorf("%s: the marks are %+v", keys, marks)
		}
	}
}

func TestACastMarksItsGreatestThreats(t *testing.T) {
	a, boar, ada := duel(t, `"nature": "neutral", `+stomp(`"origin": "target", "count": 3`), 5)
	for i, by := range []throng.ID{ada, a.player(6), a.player(7), a.player(8), a.player(40)} {
		a.feed(throng.Hit{Who: boar, By: by, Damage: []float64{50, 1, 9, 9, 20}[i]})
	}
	a.step()
	var places []float64
	for _, mark := range a.Telegraphs() {
		places = append(places, mark.At.X)
	}
	want(t, "those in range", fmt.Sprint(places), "[5 7 8]")
}

func TestABreakEndsAnyCast(t *testing.T) {
	a, king, ada := duel(t, stomp(``)+`, "weightClass": "massive", "boss": {"break": {"pressure": 10, "decayPerS": 1, "brokenS": 2, "immuneS": 5}}`, 3)
	launch := throng.Hit{Who: king, By: ada, Damage: 10, Weight: throng.LaunchHit}
	a.feed(launch)
	a.play(5)
	want(t, "pressure has decayed", a.fight(king).Pressure, 0)
	a.await(throng.TelegraphEvent)
	a.feed(launch)
	want(t, "a boss's cast", a.fight(king).CombatState, "unstoppable")
	a.feed(launch, launch)
	a.step()
	want(t, "marks", len(a.Telegraphs()), 0)
	want(t, "health, with half as much again while it is broken", a.body(king).Health, 955)
	a.play(6)
	a.feed(launch, launch, launch)
	a.step()
	want(t, "breaks", len(a.told(throng.BreakEvent)), 1)
}

func TestMonstersSleepBeyondSixtyBlocksWithoutFlicker(t *testing.T) {
	a, boar, ada := duel(t, "", 61)
	for _, tt := range []struct {
		at     float64
		asleep bool
	}{{61, true}, {59.9, false}, {61, false}, {65.9, false}, {66.1, true}, {60.1, true}, {59, false}} {
		a.feed(throng.Place{Who: ada, At: throng.Vec3{X: tt.at}})
		a.play(1)
		want(t, fmt.Sprint("asleep, with the player at ", tt.at), a.body(boar).Asleep, tt.asleep)
	}
	a.feed(throng.Hit{Who: boar, By: ada, Damage: 10})
	a.play(2)
	a.feed(throng.Place{Who: ada, At: throng.Vec3{X: 900}})
	a.play(5)
	if b := a.body(boar); !b.Asleep || b.Health != 1000 || b.At != (throng.Vec3{}) {
		t.Errorf("it should have reset and then slept, and is %+v", b)
	}
}

func TestBadInputsAreRefused(t *testing.T) {
	a, boar, ada := duel(t, "", 5)
	before := a.Hash()
	for words, in := range map[string]throng.Input{
		"no monster":   throng.AddThreat{Who: ada, By: boar, Amount: 1},
		"no such body": throng.AddThreat{Who: boar, By: 77, Amount: 1},
		"a number":     throng.AddThreat{Who: boar, By: ada, Amount: math.NaN()},
		"twice":        throng.Link{Who: []throng.ID{boar, boar}},
		"no weight":    throng.Hit{Who: boar, By: ada, Weight: 3},
	} {
		if err := a.Feed(in); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%+v: %v", in, err)
		}
	}
	want(t, "the hash", a.Hash(), before)
}

// brawl has many monsters and a boss with summons, whom players hit at random.
func brawl(t *testing.T, workers int) (a *arena, next func()) {
	a = open(t, throng.Config{Workers: workers}, beast("boar", `"wanderRadius": 4, "hp": 1e5, `+stomp(`"castS": 0.3, "origin": "target", "count": 2`)),
		beast("king", stomp(``)+`, "boss": {"break": {"pressure": 9}, "phases": [{"id": "late", "hp": 90, "summons": [{"monster": "boar", "count": 3}]}]}`))
	monsters, players, dice := []throng.ID{a.spawn("king", 0)}, []throng.ID{a.player(3), a.player(30), a.player(-20)}, rand.New(rand.NewPCG(5, 5))
	for i := range 100 {
		monsters = append(monsters, a.spawn("boar", float64(i-50)))
	}
	a.feed(throng.Link{Who: monsters[40:45]})
	inputs := make([]throng.Input, 997)
	for i := range inputs {
		if inputs[i] = (throng.Hit{Who: monsters[dice.IntN(2)*dice.IntN(101)], By: players[dice.IntN(3)], Damage: 0.5, Weight: throng.Weight(dice.IntN(3))}); i%90 == 0 {
			inputs[i] = throng.Place{Who: players[dice.IntN(3)], At: throng.Vec3{X: dice.Float64()*160 - 80, Z: dice.Float64() * 20}}
		}
	}
	return a, func() { _ = a.Feed(inputs[a.Tick()%997:][:1]...) } // a monster may be dead by then
}

func TestWorkersAndSnapshotsChangeNothing(t *testing.T) {
	run := func(workers, restoreEvery int) string {
		a, next := brawl(t, workers)
		story, kinds := sha256.New(), map[throng.EventKind]bool{}
		for tick := range 1200 {
			if next(); restoreEvery > 0 && tick%restoreEvery == 0 {
				snapshot := a.Snapshot()
				if a.Step(); a.Restore(snapshot) != nil {
					t.Fatal("cannot restore")
				}
			}
			for _, e := range a.Step() {
				line, _ := e.MarshalJSON()
				story.Write(line)
				kinds[e.Kind] = true
			}
		}
		want(t, "the brawl is rich enough", kinds[throng.PhaseEvent] && kinds[throng.ResetEvent] && kinds[throng.BreakEvent] && !kinds[throng.FaultEvent], true)
		return fmt.Sprintf("%x %s", story.Sum(nil), a.Hash())
	}
	plain := run(1, 0)
	want(t, "with three workers", run(3, 0), plain)
	want(t, "with restores", run(1, 13), plain)
}

func TestASteadyFightAllocatesNothing(t *testing.T) {
	a, boar, ada := duel(t, `"hp": 1e9, `+stomp(``), 3)
	hit := []throng.Input{throng.Hit{Who: boar, By: ada, Damage: 1}}
	fight := func() {
		for range 30 {
			_ = a.Feed(hit...) // both are there
			for range 30 {
				a.Step()
			}
		}
	}
	fight()
	// What is left is that of the inputs themselves.
	if allocations := testing.AllocsPerRun(2, fight); allocations > 30 {
		t.Errorf("900 ticks with 30 inputs allocate %v times", allocations)
	}
}

func TestABodyOfAnyWidthRoundsACornerWithoutStopping(t *testing.T) {
	for _, width := range []float64{0.8, 0.97, 1, 1.9, 2, 4} {
		a, boar, ada := duel(t, fmt.Sprintf(`"width": %v`, width), 12)
		a.feed(throng.FillBlocks{From: throng.Cell{X: 6, Z: -9}, To: throng.Cell{X: 6, Y: 4, Z: 9}, Block: throng.Block{Name: "Stone", Solid: true}},
			throng.Hit{Who: boar, By: ada})
		if tick := a.await(throng.AttackEvent).Tick; tick > 6*30 {
			t.Errorf("at a width of %v, some 25 blocks take %d ticks", width, tick)
		}
	}
}

func TestSummonsAreHeldByTheirMasterAndNotByALeash(t *testing.T) {
	a := open(t, throng.Config{}, beast("imp", `"leashRadius": 3, "aggroRadius": 2`),
		beast("king", `"speed": 0.5, "boss": {"phases": [{"id": "late", "hp": 90, "summons": [{"monster": "imp"}]}]}`))
	king, ada := a.spawn("king", 0), a.player(20)
	a.feed(throng.Hit{Who: king, By: ada, Damage: 100})
	imp := a.await(throng.AttackEvent).Who
	want(t, "its summoner", a.fight(imp).Summoner, king)
	a.feed(throng.Hit{Who: king, By: ada, Damage: 1000})
	want(t, "who goes when the boss dies", a.await(throng.DespawnEvent).Who, imp)
	want(t, "leashes", len(a.told(throng.LeashEvent)), 0)
}

func TestALesserStunDoesNotEndAGreater(t *testing.T) {
	a, boar, ada := duel(t, `"weightClass": "light"`, 1)
	a.feed(throng.Hit{Who: boar, By: ada, Weight: throng.HeavyHit}, throng.Hit{Who: boar, By: ada})
	a.play(1.3)
	want(t, "its state", a.body(boar).State, "Combat.Staggered")
}

func TestABossFightsToTheEdgeOfItsArena(t *testing.T) {
	a, boar, ada := duel(t, `"speed": 2, "boss": {"arena": {"at": [0, 0, 0], "radius": 20}}`, 19.9)
	a.feed(throng.Hit{Who: boar, By: ada})
	a.play(14)
	want(t, "it has reached her, and not leashed", a.body(ada).Health < 1e6 && len(a.told(throng.LeashEvent)) == 0, true)
}

func TestPoisonAloneGetsThroughAMandatoryPhase(t *testing.T) {
	a, boar, _ := duel(t, `"boss": {"phases": [{"id": "late", "hp": 50, "minS": 2}]}`, 30)
	for range 4 {
		a.feed(throng.Hit{Who: boar, Damage: 1e6})
		a.play(1)
	}
	want(t, "alive", a.body(boar).Alive, false)
}

func TestATallMonsterReachesTheGround(t *testing.T) {
	a, _, ada := duel(t, `"height": 20`, 3)
	a.play(2)
	want(t, "she is hit", a.body(ada).Health < 1e6, true)
}
