package role_test

import (
	"testing"

	"github.com/throng/throng/internal/testkit"
)

func TestTimersInPlay(t *testing.T) {
	start := func(members string) string {
		return doIf(sensorYes, `{Type: TimerStart, Name: T, StartValueRange: [0.1, 0.1], RestartValueRange: [0.2, 0.2], `+members+`}`)
	}
	act := func(tick int, kind string) string { return onceAt(tick, `{Name: T, Type: `+kind+`}`) }
	runs := logIf(`{Type: Timer, Name: T, State: Running}`, "runs")
	plays := []play{
		{rule: "it starts once", do: start("") + runs, want: "runs@0-2"},
		{rule: "it counts at its rate", do: start("Rate: 0.5") + runs, want: "runs@0-5"},
		{rule: "a restart draws from its own range", do: start("") + act(5, "TimerRestart") + runs, want: "runs@0-2,5-10"},
		{rule: "and does nothing before a start", do: act(1, "TimerRestart") + runs + logIf(`{Type: Timer, Name: T, State: Stopped, TimeRemainingRange: [0, 0]}`, "idle"), want: "idle@0-14"},
		{rule: "a repeating one redraws", do: start("Repeating: true") + logIf(`{Type: Timer, Name: T, State: Running, TimeRemainingRange: [0.19, 1]}`, "full"), want: "full@3,9"},
		{rule: "a pause keeps the value", do: start("") + act(1, "TimerPause") + act(5, "TimerContinue") + runs + logIf(`{Type: Timer, Name: T, State: Paused}`, "waits"), want: "runs@0,5-6 waits@1-4"},
		{rule: "a stopped one is not continued or modified", do: start("") + act(1, "TimerStop") + act(2, "TimerContinue") + act(3, "TimerModify, AddValue: 1") + runs, want: "runs@0"},
		{rule: "added time is capped", do: start("") + act(1, "TimerModify, AddValue: 9") + runs, want: "runs@0-6"},
		{rule: "the cap can be raised", do: start("") + act(1, "TimerModify, SetValue: 0.3, MaxValue: [1, 1]") + runs, want: "runs@0-9"},
		{rule: "a new rate applies from then on", do: start("") + act(1, "TimerModify, Rate: 0.5") + runs, want: "runs@0-4"},
		{rule: "a reset leaves it alone", do: start("") + doIf(sensorYes, `{Type: ResetInstructions}`) + runs, want: "runs@0-2"},
	}
	for i := range plays {
		plays[i].seconds = 0.5
	}
	playAll(t, plays)
}

func TestAlarmsAndPlaces(t *testing.T) {
	// A game minute passes each second, so a tick is two game seconds.
	set := onceAt(1, `{Type: SetAlarm, Name: A, DurationRange: [PT5S, PT5S]}`)
	is := func(state string) string { return logIf(`{Type: Alarm, Name: A, State: `+state+`}`, state) }
	const moved = `{Second: 0.1, Who: me, Do: Teleport, To: [5, 0, 0]}`
	playAll(t, []play{
		{rule: "an alarm is in one state at a time, by game time", do: set + is("Unset") + is("Set") + is("Passed"), want: "Unset@0 Set@1-3 Passed@4-5"},
		{rule: "Clear unsets one that has passed", do: set + is("Unset") + logIf(`{Type: Alarm, Name: A, State: Passed, Clear: true}`, "rang"), want: "Unset@0,5 rang@4"},
		{rule: "no duration unsets it", do: set + onceAt(2, `{Type: SetAlarm, Name: A, DurationRange: [P0D, P0D]}`) + is("Unset"), want: "Unset@0,2-5"},
		{rule: "age is game time too", do: logIf(`{Type: Age, AgeRange: [PT3S, PT7S]}`, "teen"), want: "teen@2-3"},
		{rule: "a stored position starts unset, and stays put", ada: nearAda, script: moved, do: logIf(`{Type: ReadPosition, Slot: P, Range: 1}`, "home") +
			doIf(`{Type: Self, Once: true, Filters: []}`, `{Type: StorePosition, Slot: P}`), want: "home@1-2"},
		{rule: "a slot can stand for a position", ada: nearAda, script: moved,
			do: doIf(locksAda, "") + logIf(`{Type: ReadPosition, Slot: LockedTarget, UseMarkedTarget: true, Range: 2}`, "near"), want: "near@3-5"},
		{rule: "Leash matches only when farther", script: moved, do: logIf(`{Type: Leash, Range: 5}`, "five") + logIf(`{Type: Leash, Range: 4}`, "four"), want: "four@3-5"},
		{rule: "the leash point moves to the NPC", script: moved, do: doIf(`{Type: Leash, Range: 4}`, `<far>, {Type: SetLeashPosition, ToCurrent: true}`), want: "far@3"},
		{rule: "or to its target", ada: nearAda, do: logIf(`{Type: Leash, Range: 2}`, "far") + doIf(seesAda, `{Type: SetLeashPosition, ToTarget: true}`), want: "far@1-5"},
	})
}

func TestMessagesInPlay(t *testing.T) {
	ear := func(instructions string) testkit.Files { return testkit.Files{"Ear": shortRole(instructions)} }
	hears := func(members string) string { return `{Type: Beacon, Message: Hey, ` + members + `}` }
	shout := func(members string) string {
		return `{Type: Beacon, Message: Hey, TargetGroups: [All], ` + members + `}`
	}
	const listener = `{Role: Ear, At: [5, 0, 0]}`
	playAll(t, []play{
		{rule: "a message is about its sender, who does not get it", npcs: listener, files: ear(tellWhom(hears(""))), show: "action",
			do: doFirst(shout("")) + logIf(hears(""), "echo"), want: "Ear:action(PlaySound,me)@1"},
		{rule: "one that is not consumed expires", npcs: listener, files: ear(logIf(hears("ConsumeMessage: false"), "hey")), do: doFirst(shout("ExpirationTime: 0.1")), want: "Ear:hey@1-3"},
		{rule: "or never does", seconds: 2, npcs: listener, files: ear(logIf(hears("ConsumeMessage: false"), "hey")), do: doFirst(shout("ExpirationTime: -1")), want: "Ear:hey@1-59"},
		{rule: "the range is to whom it is about, and a failed reading consumes", npcs: listener, ada: `At: [-20, 0, 0]`,
			files: ear(logIf(hears("ConsumeMessage: false"), "waiting") + logIf(hears("Range: 10"), "near")), do: doIf(locksAda, shout("SendTargetSlot: LockedTarget")), want: "Ear:waiting@1"},
		{rule: "a new one overwrites the old, and can fill a slot", npcs: listener, ada: nearAda, show: "action", files: ear(logIf(hears("TargetSlot: LockedTarget"), "hey") + tellWhom(hasTarget)),
			do: doIf(locksAda, shout("")+", "+shout("SendTargetSlot: LockedTarget")), want: "Ear:hey@1 Ear:" + toldAda + "@1-5"},
		{rule: "a corpse's message is heard", npcs: listener, files: ear(logIf(hears(""), "hey")),
			role: `DeathInstruction: {Instructions: [` + doFirst(shout("")) + `]}`, do: doFirst(`{Type: Die}`), want: "Ear:hey@2"},
		{rule: "one about a body that is gone is not", npcs: listener, files: ear(logIf(hears(""), "hey")), do: doFirst("<a>, " + shout("") + `, {Type: Despawn}`), want: "a"},
		{rule: "an empty slot sends nothing", npcs: listener, files: ear(logIf(hears(""), "hey")), do: doFirst("<a>, " + shout("SendTargetSlot: LockedTarget")), want: "a"},
		{rule: "SendCount limits who gets it", npcs: `{Role: Ear, At: [5, 0, 0], Count: 7}`, files: ear(logIf(hears(""), "hey")), do: doFirst(shout("SendCount: 3")), expect: `{Event: log, Count: 3}`},
		{rule: "Notify reaches one", npcs: listener + `, {Name: far, Role: Ear, At: [7, 0, 0]}`, files: ear(logIf(hears(""), "hey")),
			do: doIf(`{Type: Mob, Range: 9, Once: true}`, `{Type: Notify, Message: Hey}`), want: "Ear:hey@1"},
	})
}

func TestFlocksInPlay(t *testing.T) {
	is := func(status string) string {
		return `{Type: Self, Filters: [{Type: Flock, FlockStatus: ` + status + `}]}`
	}
	const trio, leads = `Flock: Trio`, `{Type: Self, Once: true, Filters: [{Type: Flock, FlockStatus: Leader}]}`
	const killLeader, rock = `{Second: 0.1, Do: Hit, Target: "me#1", Damage: 999}`, `{Role: Rock, At: [3, 0, 0]}`
	hears := logIf(`{Type: Beacon, Message: Hey}`, "hey")
	playAll(t, []play{
		{rule: "a flock's message reaches its sender at once, and the others by the next tick", me: trio,
			do: doIf(leads, `{Type: FlockBeacon, Message: Hey}`) + hears, want: "me#1:hey@0 me#2:hey@1 me#3:hey@1"},
		{rule: "it can skip the sender", me: trio, do: doIf(leads, `{Type: FlockBeacon, Message: Hey, SendToSelf: false}`) + hears, want: "me#2:hey me#3:hey"},
		{rule: "or reach the leader alone", me: trio, do: doIf(is("Follower"), `{Type: FlockBeacon, Message: Hey, SendToLeaderOnly: true}`) + hears, want: "me#1:hey"},
		{rule: "one to a member who dies as it is sent is dropped", me: trio, show: "fault", role: `DeathInstruction: {Instructions: [` + hears + `]}`,
			do: doIf(leads, `{Type: Die}`) + doIf(is("Follower"), `{Type: FlockBeacon, Message: Hey, SendToSelf: false}`) + hears, want: "me#2:hey me#3:hey"},
		{rule: "and so is one to a member who is removed", me: trio, show: "fault",
			do: doIf(leads, `{Type: Remove, UseTarget: false}`) + doIf(is("Follower"), `{Type: FlockBeacon, Message: Hey, SendToSelf: false}`) + hears, want: "me#2:hey me#3:hey"},
		{rule: "it is not ready without a flock", do: hears + `{ActionsBlocking: true, Actions: [<a>, {Type: FlockBeacon, Message: Hey}]}`, want: "a@0"},
		{rule: "FlockState is for the others", me: trio, role: `StartState: A`, show: "state",
			do: doIf(inState("A"), "") + doIf(inState("B"), "") + doIf(sensorNo, toState("B")) + doIf(leads, `{Type: FlockState, State: B}`), want: "me#3:state(B.Default) me#2:state(B.Default)"},
		{rule: "FlockTarget is for all", me: trio, ada: nearAda,
			do: doIf(`{Type: And, Sensors: [`+seesAda+`, `+is("Leader")+`]}`, `{Type: FlockTarget}`) + logIf(hasTarget, "locked"), want: "me#1:locked@0-5 me#2:locked@1-5 me#3:locked@1-5"},
		{rule: "one who cannot lead follows its target", npcs: rock, show: "action", do: doIf(seesMob, `{Type: JoinFlock}`) + tellWhom(`{Type: FlockLeader}`), want: "action(PlaySound,Rock)@1-5"},
		{rule: "one who can, leads", npcs: rock, role: `FlockCanLead: true`, do: doIf(seesMob, `{Type: JoinFlock}`) + logIf(is("Leader, Size: [2, 2]"), "leads"), want: "leads@1-5"},
		{rule: "a player takes over", ada: nearAda, role: `FlockCanLead: true`, do: doIf(seesAda, `{Type: JoinFlock}`) + logIf(is("Follower, FlockPlayerStatus: Member"), "tame"), want: "tame@1-5"},
		{rule: "a flock dissolves below two", npcs: rock, do: doIf(`{Type: Mob, Range: 9, Once: true}`, `{Type: JoinFlock}`) + onceAt(3, `{Type: LeaveFlock}`) +
			logIf(`{Type: Mob, Range: 9, Filters: [{Type: Flock, FlockStatus: NotMember}]}`, "alone"), want: "alone@0,4-5"},
		{rule: "or when nobody can follow its leader", me: trio, script: killLeader, do: logIf(is("NotMember"), "alone"), want: "me#2:alone@3-5 me#3:alone@3-5"},
		{rule: "else another leads", me: trio, role: `FlockCanLead: true`, script: killLeader, do: logIf(is("Leader"), "leads"), want: "me#1:leads@0-2 me#2:leads@3-5"},
		{rule: "only allowed roles can join", npcs: `{Name: open, Role: Host, Flock: Trio, At: [9, 0, 0]}, {Role: Rock, Flock: Trio, At: [3, 0, 0]}`, files: testkit.Files{"Host": shortRole("", `FlockAllowedNPC: [Me]`)},
			do: logIf(`{Type: Mob, Range: 5, Filters: [{Type: Flock, CheckCanJoin: true}]}`, "rocks") + logIf(`{Type: Mob, Range: 20, Filters: [{Type: Flock, CheckCanJoin: true}]}`, "hosts"), want: "hosts"},
		{rule: "a hit on a mate is felt by all", me: trio, ada: nearAda, script: `{Second: 0.1, Who: ada, Do: Hit, Target: "me#2"}`,
			do: logIf(`{Type: FlockCombatDamage}`, "leader") + logIf(`{Type: FlockCombatDamage, LeaderOnly: false}`, "mate"), want: "me#1:mate@3 me#2:mate@3 me#3:mate@3"},
	})
}
