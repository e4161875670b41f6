package role_test

import (
	"testing"

	"github.com/throng/throng/internal/testkit"
)

const (
	twoRocks  = `{Name: near, Role: Rock, At: [3, 0, 0]}, {Name: far, Role: Rock, At: [6, 0, 0]}`
	locksAda  = `{Type: Player, Range: 50, LockOnTarget: true, Once: true}`
	onMap     = `Map: Yard`
	toldAda   = "action(PlaySound,ada)"
	toldNear  = "action(PlaySound,near)"
	toldFar   = "action(PlaySound,far)"
	hasTarget = `{Type: Target}`
)

// yardOf returns a map of flat ground with some boxes of blocks, and the block set Fodder.
func yardOf(fills string) testkit.Files {
	return testkit.Files{"Maps/Yard.json": `{Fill: [` + fills + `]}`, "Server/Item/Block/Sets/Fodder.json": `{IncludeBlockTypes: [Hay, Clover]}`}
}

var walledYard = yardOf(`{From: [1, 0, -4], To: [1, 3, 4], Block: Rock_Stone}`)

func TestSensorLogic(t *testing.T) {
	const locks = `{Type: Player, Range: 50, LockOnTarget: true}`
	playAll(t, []play{
		{rule: "And stops at the first failure", ada: nearAda, do: logIf(`{Type: And, Sensors: [`+sensorNo+`, `+locks+`]}`, "and") + logIf(`{Type: Not, Sensor: `+hasTarget+`}`, "empty"), want: "empty"},
		{rule: "but undoes nothing", ada: nearAda, do: logIf(`{Type: And, Sensors: [`+locks+`, `+sensorNo+`]}`, "and") + logIf(hasTarget, "locked"), want: "locked"},
		{rule: "Or tests every member", ada: nearAda, do: logIf(`{Type: Or, Sensors: [`+sensorYes+`, `+locks+`]}`, "or") + logIf(hasTarget, "locked"), want: "or locked"},
		{rule: "the first match with a position is handed on", ada: `At: [9, 0, 0]`, npcs: twoRocks, show: "action",
			do: tellWhom(`{Type: And, Sensors: [` + sensorYes + `, ` + seesAda + `, ` + seesMob + `]}`), want: toldAda},
		{rule: "Not hands on only its slot", ada: nearAda, show: "action", do: doIf(locksAda, "") + tellWhom(`{Type: Not, Sensor: {Type: And, Sensors: [`+seesAda+`, `+sensorNo+`]}}`) +
			tellWhom(`{Type: Not, UseTargetSlot: LockedTarget, Sensor: `+sensorNo+`}`), want: "action(PlaySound) " + toldAda},
		{rule: "a failure can empty a slot", ada: nearAda,
			do: doIf(locksAda, "") + logIf(hasTarget, "locked") + doIf(`{Type: Or, AutoUnlockTargetSlot: LockedTarget, Sensors: [`+sensorNo+`]}`, ""), want: "locked@0"},
		{rule: "Eval reads health as a fraction", script: `{Second: 0.1, Do: Hit, Target: me, Damage: 60}`, do: logIf(`{Type: Eval, Expression: "health < 0.5 && !blocked"}`, "low"), want: "low@3-5"},
		{rule: "Random alternates", seconds: 1, do: logIf(`{Type: Random, TrueDurationRange: [0.1, 0.1], FalseDurationRange: [0.4, 0.4]}`, "on"), expect: `{Event: log, Count: 6}`},
		{rule: "AdjustPosition shifts a place", do: doIf(`{Type: AdjustPosition, Offset: [7, 0, 0], Sensor: {Type: Self, Filters: []}}`, `{Type: StorePosition, Slot: P}`) +
			logIf(`{Type: ReadPosition, Slot: P, MinRange: 6.9, Range: 7.1}`, "there"), want: "there"},
		{rule: "a wrapper matches as its sensor does", ada: nearAda, show: "action",
			do: tellWhom(`{Type: ValueProviderWrapper, Sensor: ` + seesAda + `, ValueToParameterMappings: [{ValueType: Int, FromValue: V, ToParameter: P}]}`), want: toldAda},
		{rule: "filters combine", ada: nearAda + `, Crouching: true`, do: logIfAda(`{Type: Or, Filters: [{Type: Flock, FlockStatus: Member}, {Type: MovementState, State: Crouching}]}`, "or") +
			logIfAda(`{Type: And, Filters: [{Type: Flock, FlockStatus: Member}, {Type: MovementState, State: Crouching}]}`, "and") +
			logIfAda(`{Type: Not, Filter: {Type: Flock, FlockStatus: Member}}`, "not") + logIfAda(`{Type: Flock, FlockStatus: Member, Enabled: false}`, "off"), want: "or not off"},
	})
}

func TestFindingBodies(t *testing.T) {
	const swap = `{Second: 0.1, Who: near, Do: Teleport, To: [20, 0, 0]}`
	playAll(t, []play{
		{rule: "the nearest living one is chosen", npcs: twoRocks, script: `{Second: 0.1, Do: Hit, Target: near, Damage: 999}`, show: "action", do: tellWhom(seesMob), want: toldNear + "@0-2 " + toldFar + "@3-5"},
		{rule: "both ends of the range count", npcs: twoRocks, show: "action", do: tellWhom(`{Type: Mob, MinRange: 6, Range: 6}`), want: toldFar},
		{rule: "height counts unless the distance is projected", ada: `At: [3, 9, 0]`,
			do: logIf(`{Type: Player, Range: 5}`, "space") + logIf(`{Type: Player, Range: 5, UseProjectedDistance: true}`, "flat"), want: "flat"},
		{rule: "Mob can take players and its own role", ada: nearAda, npcs: `{Name: twin, Role: Me, At: [-2, 0, 0]}`,
			do: logIf(`{Type: Mob, Range: 4, GetPlayers: true}`, "player") + logIf(`{Type: Mob, Range: 4, ExcludeOwnType: false}`, "kin"), want: "player kin twin:kin"},
		{rule: "a lock is kept though another is nearer", npcs: twoRocks, script: swap, show: "action", do: tellWhom(`{Type: Mob, Range: 50, LockOnTarget: true}`), want: toldNear},
		{rule: "and replaced when it fails", npcs: twoRocks, script: swap, show: "action", do: doIf(`{Type: Mob, Range: 9, LockOnTarget: true}`, "") + tellWhom(hasTarget), want: toldNear + "@0-2 " + toldFar + "@3-5"},
		{rule: "OnlyLockedTarget looks no further, and may unlock", npcs: twoRocks, script: swap, do: doIf(`{Type: Mob, Range: 9, Once: true}`, `{Type: SetMarkedTarget}`) +
			logIf(`{Type: Mob, Range: 9, OnlyLockedTarget: true, AutoUnlockTarget: true}`, "seen") + logIf(hasTarget, "locked"), want: "seen@0-2 locked@0-2"},
		{rule: "a slot's occupant can be ignored", npcs: twoRocks, show: "action", do: doIf(seesMob, `{Type: SetMarkedTarget, TargetSlot: Pal}`) + tellWhom(`{Type: Mob, Range: 9, IgnoredTargetSlot: Pal}`), want: toldFar},
		{rule: "a slot forgets the dead", ada: nearAda, script: `{Second: 0.1, Do: Hit, Target: ada, Damage: 999}`, do: doIf(locksAda, "") + logIf(hasTarget, "locked"), want: "locked@0-2"},
		{rule: "and can be released", ada: nearAda, do: doIf(locksAda, "") + onceAt(2, `{Type: ReleaseTarget}`) + logIf(hasTarget, "locked"), want: "locked@0-1"},
		{rule: "Target can unlock what is out of range", ada: nearAda, do: doIf(locksAda, "") + logIf(hasTarget, "locked") + logIf(`{Type: Target, Range: 2, AutoUnlockTarget: true}`, "close"), want: "locked@0"},
		{rule: "the prioritiser ranks by its list, and excludes the rest", npcs: twoRocks, ada: `At: [9, 0, 0]`, show: "action",
			do: tellWhom(`{Type: Mob, Range: 50, GetPlayers: true, Prioritiser: {Type: Attitude, AttitudesByPriority: [Hostile, Neutral]}}`) +
				logIf(`{Type: Mob, Range: 50, Prioritiser: {Type: Attitude, AttitudesByPriority: [Friendly]}}`, "friend"), want: toldAda},
		{rule: "Count counts others in a band", npcs: twoRocks, ada: nearAda, do: logIf(`{Type: Count, Count: [3, 3], Range: [0, 9]}`, "three") +
			logIf(`{Type: Count, Count: [1, 1], Range: [0, 4], IncludeGroups: [Rocks]}`, "one") + logIf(`{Type: Count, Count: [1, 9], Range: [7, 9]}`, "beyond"), want: "three one"},
	})
}

func TestFilteringBodies(t *testing.T) {
	attitude := func(name string) string { return `{Type: Attitude, Attitudes: [` + name + `]}` }
	mobs := func(filter, word string) string { return logIf(`{Type: Mob, Range: 9, Filters: [`+filter+`]}`, word) }
	playAll(t, []play{
		{rule: "an override lapses", ada: nearAda, do: doIf(locksAda, `{Type: OverrideAttitude, Attitude: Friendly, Duration: 0.1}`) +
			logIfAda(attitude("Friendly"), "friend") + logIfAda(attitude("Hostile"), "foe"), want: "friend@0-2 foe@3-5"},
		{rule: "of several attitudes the later of the five wins", npcs: twoRocks, role: `AttitudeGroup: Views`,
			files: testkit.Files{"Server/NPC/Attitude/Roles/Views.json": `{Groups: {Friendly: [All], Hostile: [Rocks]}}`}, do: mobs(attitude("Friendly"), "friend") + mobs(attitude("Hostile"), "foe"), want: "friend"},
		{rule: "groups include and exclude, and an empty one has nobody", npcs: twoRocks, files: testkit.Files{"Server/NPC/Groups/Void.json": `{}`},
			do: mobs(`{Type: NPCGroup, IncludeGroups: [Rocks]}`, "in") + mobs(`{Type: NPCGroup, ExcludeGroups: [Rocks]}`, "out") + mobs(`{Type: NPCGroup, IncludeGroups: [Void]}`, "void"), want: "in"},
		{rule: "a wall stops sight", ada: nearAda, npcs: `{Role: Rock, At: [-3, 0, 0]}`, scene: onMap, files: walledYard, do: logIfAda(`{Type: LineOfSight}`, "ada") + mobs(`{Type: LineOfSight}`, "rock"), want: "rock"},
		{rule: "the view turns with the head", ada: `At: [0, 0, 5]`, seconds: 0.5,
			do:     logIfAda(`{Type: ViewSector, ViewSector: 40}`, "seen") + `{Continue: true, Sensor: ` + seesAda + `, HeadMotion: {Type: Watch}}`,
			expect: `{Event: log, Within: 0.1, Never: true}, {Event: log}`},
		{rule: "SpotsMe is about the other's view", ada: nearAda + `, LookAt: [0, 0, 0]`, npcs: `{Role: Rock, At: [-3, 0, 0], LookAt: [-9, 0, 0]}`,
			do: logIfAda(`{Type: SpotsMe, ViewTest: View_Cone}`, "ada") + mobs(`{Type: SpotsMe}`, "rock"), want: "ada"},
		{rule: "heights are the other's above the NPC's, or the ground", ada: `At: [3, 4, 0]`, do: logIfAda(`{Type: HeightDifference, HeightDifference: [3, 5]}`, "above") +
			logIfAda(`{Type: HeightDifference, HeightDifference: [-5, 1]}`, "below") + logIfAda(`{Type: Altitude, AltitudeRange: [3, 5]}`, "aloft") + logIfAda(`{Type: Altitude, AltitudeRange: [0, 1]}`, "low"), want: "above aloft"},
		{rule: "gaits are told apart", ada: nearAda, script: `{Second: 0.1, Who: ada, Do: Move, To: [30, 0, 0], Speed: 1}`,
			do: logIfAda(`{Type: MovementState, State: Idle}`, "idle") + logIfAda(`{Type: MovementState, State: Walking}`, "walks") + logIfAda(`{Type: MovementState, State: Running}`, "runs"), want: "idle walks"},
		{rule: "an NPC can crouch", do: onceAt(3, `{Type: Crouch}`) + logIf(`{Type: Self, Filters: [{Type: MovementState, State: Crouching}]}`, "low"), want: "low@3-5"},
	})
}

func TestSensingTheSurroundings(t *testing.T) {
	hay := yardOf(`{From: [4, 0, 0], To: [4, 0, 0], Block: Hay}, {From: [-8, 0, 0], To: [-8, 0, 0], Block: Hay}`)
	const fodder = `{Type: Block, Range: 10, Blocks: Fodder}`
	playAll(t, []play{
		{rule: "a period includes its ends, and wraps", scene: `Time: "23:00"`, seconds: 0.03,
			do: logIf(`{Type: Time, Period: [22, 4]}`, "night") + logIf(`{Type: Time, Period: [4, 22]}`, "day") + logIf(`{Type: Time, Period: [20, 23]}`, "end"), want: "night end"},
		{rule: "weather is matched by pattern", script: `{Second: 0.1, Do: SetWeather, To: Rain_Heavy}`, do: logIf(`{Type: Weather, Weathers: [Rain*]}`, "wet"), want: "wet@3-5"},
		{rule: "light follows the sun", script: `{Second: 0.1, Do: SetTime, To: "01:00"}`, do: logIf(`{Type: Light, LightRange: [0, 10]}`, "dark"), want: "dark@3-5"},
		{rule: "a body falls to the ground", seconds: 2, script: `{Second: 0, Who: me, Do: Teleport, To: [0, 3, 0]}`,
			do: logIf(`{Type: InAir}`, "air") + logIf(`{Type: OnGround}`, "ground") + logIf(`{Type: InWater}`, "water"), expect: `{InOrder: [{Event: log, Message: air}, {Event: log, Message: ground, After: 0.5}]},
				{Event: log, Message: air, After: 1, Never: true}, {Event: log, Message: water, Never: true}`},
		{rule: "water is felt", scene: onMap, files: yardOf(`{From: [-2, 0, -2], To: [2, 0, 2], Block: Water}`), do: logIf(`{Type: InWater}`, "water"), want: "water"},
		{rule: "Block finds the nearest", scene: onMap, files: hay, seconds: 4, do: `{Sensor: ` + fodder + `, BodyMotion: {Type: Seek, StopDistance: 0.5, SlowDownDistance: 1}}`,
			expect: `{Event: final, Near: [4.5, 0, 0.5], Distance: 0.6}`},
		{rule: "and only in range", scene: onMap, files: hay, do: logIf(`{Type: Block, Range: 2, Blocks: Fodder}`, "close") + logIf(`{Type: BlockType, BlockSet: Fodder, Sensor: `+fodder+`}`, "hay") +
			logIf(`{Type: BlockType, BlockSet: Fodder, Sensor: {Type: Self, Filters: []}}`, "here"), want: "hay"},
		{rule: "a reserved block is one NPC's until it resets", scene: onMap, files: hay, npcs: `{Name: twin, Role: Me, At: [0, 0, 1]}`, seconds: 1,
			do: `{Sensor: {Type: Flag, Name: Fed}, Actions: []}, {Sensor: {Type: Block, Range: 5, Blocks: Fodder, Reserve: true}, ActionsBlocking: true,
				Actions: [<mine>, ~0.1, {Type: Sequence, Actions: [{Type: ResetBlockSensors}, {Type: SetFlag, Name: Fed}]}]}`, want: "mine@1 twin:mine@17"},
		{rule: "blocks underfoot and at the feet", scene: onMap, files: yardOf(`{From: [0, -1, 0], To: [0, -1, 0], Block: Clover}, {From: [3, 0, 0], To: [3, 0, 0], Block: Hay}`), ada: nearAda,
			do: logIf(`{Type: Self, Filters: [{Type: StandingOnBlock, BlockSet: Fodder}]}`, "on") + logIf(`{Type: Self, Filters: [{Type: InsideBlock, BlockSet: Fodder}]}`, "in") +
				logIfAda(`{Type: InsideBlock, BlockSet: Fodder}`, "adaIn") + logIfAda(`{Type: StandingOnBlock, BlockSet: Fodder}`, "adaOn"), want: "on adaIn"},
	})
}

func TestItemsInPlay(t *testing.T) {
	const drop = `{Second: 0, Do: Drop, Item: Plum, At: [0.5, 0, 0]}`
	carries := func(filter string) string { return `{Type: Self, Filters: [` + filter + `]}` }
	playAll(t, []play{
		{rule: "dropped items are found by name", script: drop, do: logIf(`{Type: DroppedItem, Range: 3, Items: [Pl*]}`, "plum") + logIf(`{Type: DroppedItem, Range: 3, Items: [Fig]}`, "fig"), want: "plum"},
		{rule: "one of two gets an item", script: drop, npcs: `{Name: twin, Role: Me, At: [1, 0, 0]}`, show: "pickup",
			do: doIf(`{Type: DroppedItem, Range: 3}`, `{Type: PickUpItem}`) + logIf(carries(`{Type: Inventory, Items: [Plum]}`), "has"), want: "pickup(Plum)@0 has@1-5"},
		{rule: "Hoover needs no sensor", script: drop, show: "pickup", do: doIf(sensorYes, `{Type: PickUpItem, Hoover: true}`), want: "pickup(Plum)@0"},
		{rule: "DropItem waits between throws", show: "drop", do: doIf(sensorYes, `{Type: DropItem, Item: Fig, Delay: [0.1, 0.1]}`), want: "drop(Fig)@0,3"},
		{rule: "a held item can be seen and taken", ada: nearAda + `, Holding: Fig`,
			do: doIf(`{Type: Player, Range: 9, Filters: [{Type: ItemInHand, Items: [Fig]}]}`, `<fig>, {Type: Inventory, Operation: RemoveHeldItem}`), want: "fig@0"},
		{rule: "items are counted", do: doIf(sensorYes, `{Type: Inventory, Item: Fig, Count: 2, UseTarget: false}`) + logIf(carries(`{Type: Inventory, Items: [Fig], CountRange: [4, 6]}`), "some"), want: "some@2-3"},
	})
}
