package role_test

import (
	"fmt"
	"testing"
)

// endsAt expects the NPC to end between two distances from a place.
func endsAt(place string, least, most float64) string {
	return fmt.Sprintf(`{Event: final, Who: me, Near: [%s], Distance: [%v, %v]}`, place, least, most)
}

func moveByAda(motion string) string {
	return `{Continue: true, Sensor: ` + seesAda + `, BodyMotion: ` + motion + `},`
}

func motionFor(seconds float64, motion string) string {
	return fmt.Sprintf(`{Type: Timer, Time: [%v, %v], Motion: %s}`, seconds, seconds, motion)
}

const (
	seekClose  = `{Type: Seek, StopDistance: 1, SlowDownDistance: 1}`
	standStill = `{Type: Nothing}`
	farAda     = `At: [40, 0, 0]`
	origin     = "0, 0, 0"
)

func TestBodyMotions(t *testing.T) {
	nav := func(state string) string { return logIf(`{Type: Nav, NavStates: [`+state+`]}`, state) }
	const keep = `{Type: MaintainDistance, DesiredDistanceRange: [5, 7]}`
	playAll(t, []play{
		{rule: "speed is a fraction of the controller's", ada: farAda, seconds: 2, do: moveByAda(`{Type: Seek, StopDistance: 1, RelativeSpeed: 0.5}`), expect: endsAt(origin, 3.9, 4.1)},
		{rule: "Seek slows inside SlowDownDistance", ada: `At: [11, 0, 0]`, seconds: 2.5, do: moveByAda(`{Type: Seek, StopDistance: 1, SlowDownDistance: 11, Falloff: 1}`), expect: endsAt(origin, 6.1, 6.5)},
		{rule: "it goes round a wall, and Nav tells", ada: nearAda, scene: onMap, files: walledYard, seconds: 6, do: moveByAda(seekClose) + nav("Progressing") + nav("At_Goal") + nav("Blocked"),
			want: "Progressing At_Goal", expect: endsAt("3, 0, 0", 0, 1)},
		{rule: "without path search a wall blocks it", ada: nearAda, scene: onMap, files: walledYard, seconds: 1,
			do: moveByAda(`{Type: Seek, StopDistance: 1, UsePathfinder: false}`) + logIf(`{Type: Eval, Expression: blocked}`, "stuck") + nav("Blocked"), want: "stuck Blocked"},
		{rule: "a target too high is not reached", ada: `At: [0.5, 6, 0]`, seconds: 4, do: moveByAda(seekClose) + nav("At_Goal") + nav("Blocked") + nav("Defer"), want: "Blocked Defer"},
		{rule: "it can measure between hit boxes", ada: `At: [6, 0, 0]`, seconds: 2,
			do: moveByAda(`{Type: Seek, StopDistance: 2, SlowDownDistance: 2, AdjustRangeByHitboxSize: true}`), expect: endsAt("6, 0, 0", 2.5, 2.9)},
		{rule: "it gives up beyond AbortDistance", ada: farAda, do: moveByAda(`{Type: Seek, StopDistance: 1, AbortDistance: 20}`) + nav("Aborted"), want: "Aborted", expect: endsAt(origin, 0, 0)},
		{rule: "Nothing is an offer", ada: farAda, do: moveByAda(standStill) + moveByAda(seekClose), expect: endsAt(origin, 0, 0)},
		{rule: "the head is won separately", ada: farAda, seconds: 1, do: `{Continue: true, HeadMotion: {Type: Nothing}},` + moveByAda(seekClose), expect: endsAt(origin, 3.8, 4.1)},
		{rule: "without a winner it stops", ada: farAda, seconds: 2, script: `{Second: 1, Who: ada, Do: Teleport, To: [99, 0, 0]}`, do: moveByAda(seekClose), expect: endsAt(origin, 3.8, 4.1)},
		{rule: "Flee ends at StopDistance", ada: nearAda, seconds: 10, do: moveByAda(`{Type: Flee, SlowDownDistance: 8, StopDistance: 12}`), expect: endsAt("3, 0, 0", 12, 12.3)},
		{rule: "Wander walks for its whole time", seconds: 12, do: `{BodyMotion: {Type: Wander, RelativeSpeed: 1, MinWalkTime: 12, MaxWalkTime: 12, MinHeadingChange: 90}}`, expect: endsAt(origin, 46, 48)},
		{rule: "a circle is around the leash point", seconds: 60, script: `{Second: 0, Who: me, Do: Teleport, To: [15, 0, 0]}`, do: `{BodyMotion: {Type: WanderInCircle, Radius: 3}}`, expect: endsAt(origin, 0, 3.3)},
		{rule: "or around the flock's leader", seconds: 60, npcs: `{Role: Rock, At: [15, 0, 0]}`,
			do: doIf(`{Type: Mob, Range: 50, Once: true}`, `{Type: JoinFlock}`) + `{BodyMotion: {Type: WanderInCircle, Radius: 3, Flock: true}}`, expect: endsAt("15, 0, 0", 0, 3.3)},
		{rule: "a rectangle bounds it too", seconds: 30, do: logIf(`{Type: Leash, Range: 1}`, "out") + logIf(`{Type: Leash, Range: 3.2}`, "astray") + `{BodyMotion: {Type: WanderInRect, Width: 4, Depth: 4}}`, want: "out"},
		{rule: "MaintainDistance closes in", ada: `At: [15, 0, 0]`, seconds: 5, do: moveByAda(keep), expect: endsAt("15, 0, 0", 5, 7)},
		{rule: "or backs off", ada: nearAda, seconds: 3, do: moveByAda(keep) + logIf(`{Type: IsBackingAway}`, "backs"), want: "backs", expect: endsAt("3, 0, 0", 5, 7)},
		{rule: "but not within its threshold", ada: `At: [7.5, 0, 0]`, do: moveByAda(keep), expect: endsAt(origin, 0, 0)},
		{rule: "it may strafe", ada: `At: [6, 0, 0]`, seconds: 1.1,
			do: moveByAda(`{Type: MaintainDistance, DesiredDistanceRange: [5, 7], StrafingDurationRange: [1, 1], StrafingFrequencyRange: [0.1, 0.1]}`), expect: endsAt(origin, 1.5, 2.5)},
		{rule: "Teleport lands near the target", ada: farAda, do: moveByAda(`{Type: Teleport, OffsetRange: [2, 2]}`), expect: endsAt("38, 0, 0", 0, 0.01)},
		{rule: "the controller in use can be sensed", do: logIf(`{Type: MotionController, MotionController: Walk}`, "walks"), want: "walks"},
	})
}

func TestMotionsInSequence(t *testing.T) {
	sequence := func(members, motions string) string {
		return `{Type: Sequence, ` + members + ` Motions: [` + motions + `]}`
	}
	// Nav tells, a tick late, when the Seek ran.
	seeks := logIf(`{Type: Nav, NavStates: [Progressing]}`, "seeks")
	dash, rest := motionFor(0.1, seekClose), motionFor(0.1, standStill)
	// Another instruction wins tick 4 alone.
	interrupt := doIf(sensorYes, `{Type: SetFlag, Name: Halt, SetTo: false}`) + onceAt(4, `{Type: SetFlag, Name: Halt}`) + `{Sensor: {Type: Flag, Name: Halt}, BodyMotion: ` + standStill + `},`
	plays := []play{
		{rule: "a Timer ends its motion", do: moveByAda(dash), want: "seeks@1-3"},
		{rule: "and starts afresh when it wins again", do: interrupt + moveByAda(dash), want: "seeks@1-3,6-8"},
		{rule: "a Sequence loops", do: moveByAda(sequence("", dash+", "+rest)), want: "seeks@1-3,7-9,13-14"},
		{rule: "even round one motion, it loses no tick", do: moveByAda(sequence("", dash)), want: "seeks@1-14"},
		{rule: "a Timer ends early with its motion", do: moveByAda(sequence("Looped: false,", motionFor(9, `{Type: Flee, StopDistance: 9}`)+", "+dash)), want: "seeks@1-3"},
		{rule: "it resumes at its step", do: interrupt + moveByAda(sequence("", dash+", "+standStill)), want: "seeks@1-3"},
		{rule: "unless told to restart", do: interrupt + moveByAda(sequence("RestartOnActivate: true,", dash+", "+standStill)), want: "seeks@1-3,6-8"},
		{rule: "one that has finished stays so", do: interrupt + moveByAda(sequence("Looped: false,", dash)), want: "seeks@1-3"},
		{rule: "except in a new round of another", do: moveByAda(sequence("", sequence("Looped: false,", dash)+", "+rest)), want: "seeks@1-3,7-9,13-14"},
	}
	for i := range plays {
		p := &plays[i]
		p.ada, p.seconds, p.do = farAda, 0.5, seeks+p.do
	}
	playAll(t, plays)
}

func TestTurning(t *testing.T) {
	const aside = `At: [0, 0, 5]`
	seen := logIfAda(`{Type: ViewSector, ViewSector: 20}`, "seen")
	// Without a head motion the head returns to the way that the body faces.
	glance := `{Continue: true, Sensor: {Type: Player, Range: 9}, HeadMotion: ` + motionFor(0.5, `{Type: Watch}`) + `},`
	playAll(t, []play{
		{rule: "AimCharge turns the body", ada: aside, seconds: 1, do: seen + moveByAda(`{Type: AimCharge}`), want: "seen", expect: endsAt(origin, 0, 0)},
		{rule: "a glance leaves the body as it was", ada: `At: [5, 0, 3]`, seconds: 1, do: seen + glance, expect: `{Event: log}, {Event: log, After: 0.8, Never: true}`},
		{rule: "MatchLook turns it after the head", ada: `At: [5, 0, 3]`, seconds: 1, do: seen + glance + `{BodyMotion: {Type: MatchLook}}`, expect: `{Event: log, After: 0.8}`},
		{rule: "Observe looks to both sides", ada: `At: [5, 0, 3]`, npcs: `{Role: Rock, At: [5, 0, -3]}`, seconds: 3,
			do:     seen + logIf(`{Type: Mob, Range: 9, Filters: [{Type: ViewSector, ViewSector: 20}]}`, "rock") + `{HeadMotion: {Type: Observe, AngleRange: [-30, 30], PauseTimeRange: [0.5, 0.5]}}`,
			expect: `{Event: log, Message: seen}, {Event: log, Message: rock}`},
	})
}
