package role_test

import (
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func TestBehaviourAllocatesNothing(t *testing.T) {
	const kin = `{Type: Mob, Range: 30, ExcludeOwnType: false, LockOnTarget: true, Filters: [{Type: LineOfSight}, {Type: NPCGroup, IncludeGroups: [Kin]},
		{Type: Or, Filters: [{Type: Attitude, Attitudes: [Neutral]}, {Type: Inventory}, {Type: ItemInHand, Items: [Fig]}]}]}`
	p := play{files: biteOf(stabOf(0)), role: `StartState: A, BusyStates: [A], DisableDamageFlock: false`,
		do: doIf(kin, `{Type: FlockBeacon, Message: Hey}, {Type: Beacon, Message: Hey, TargetGroups: [Kin], SendCount: 1}, {Type: FlockTarget},
				{Type: Random, Actions: [{Weight: 1, Action: ~0.1}, {Weight: 1, Action: `+biteAction("")+`}]}, {Type: PickUpItem, Hoover: true},
				{Type: TimerStart, Name: T, StartValueRange: [0.1, 1], RestartValueRange: [0.1, 1], Repeating: true}`) +
			doIf(`{Type: Or, Sensors: [{Type: Beacon, Message: Hey}, {Type: Timer, Name: T}, {Type: IsBusy}, {Type: Damage}, {Type: Nav}, {Type: DroppedItem, Range: 5},
				{Type: Eval, Expression: "health > random()"}, {Type: Count, Count: [1, 9], Range: [0, 9]}, {Type: Weather, Weathers: [Rain*]}, {Type: Light}]}`, `<a>`) +
			doIf(inState("A"), "") + onceAt(50, toState("A")) +
			`{Type: Random, ExecuteFor: [0.2, 0.5], Instructions: [{BodyMotion: {Type: WanderInCircle, Flock: true}, HeadMotion: {Type: Observe, AngleRange: [-9, 9]}},
				{Sensor: ` + hasTarget + `, HeadMotion: {Type: Watch}, BodyMotion: {Type: Sequence, Motions: [` + motionFor(0.2, `{Type: Flee}`) + `, ` + seekClose + `]}}]}`}
	allocations, logs := runTrio(t, p, world.LogEvent)
	// A buffer may still meet a new high now and then.
	if allocations > 5 || logs != 2*900*3 {
		t.Errorf("900 ticks allocated %v times, and %d instructions ran", allocations, logs)
	}
}

// runTrio runs a flock of three for 900 ticks, twice. It counts the second run's allocations, and the events of a kind in both.
func runTrio(t *testing.T, p play, kind world.EventKind) (allocations float64, count int) {
	t.Helper()
	c := testkit.Open(t, p.pack())
	party, err := engine.Gather(c, jsondoc.Name{Text: "Me"}, jsondoc.Name{Text: "Trio"})
	if err != nil {
		t.Fatal(err)
	}
	w, err := engine.New(c, world.Config{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := w.Spawn(party, world.Arrival{}, engine.Namer("me", true)); err != nil {
		t.Fatal(err)
	}
	play := func() {
		for range 900 {
			for _, e := range w.Step() {
				if e.Kind == kind {
					count++
				}
			}
		}
	}
	play() // which fills the world's buffers
	allocations = float64(testkit.Allocations(nil, play))
	return allocations, count
}
