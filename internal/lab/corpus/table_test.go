package corpus_test

const (
	post   = "Test_Walk_Stay" // a bystander from the group Tests
	square = `"Points": [[2, 0, 0], [12, 0, 0], [12, 0, 10], [2, 0, 10]]`
	inTrio = `"Flock": "Trio"`
)

var armed = event("guard", "log", `"Message": "armed"`)

func onMap(id string) string { return `"Map": "` + id + `"` }

func squareCalled(name string) string { return `"Paths": [{"Name": "` + name + `", ` + square + `}]` }

func corner(i int) string {
	return is(0, 2.2, [...]string{place(2, 0, 0), place(12, 0, 0), place(12, 0, 10), place(2, 0, 10)}[i])
}

// shy is the claim of a role that stands until a player comes close, and then runs.
func shy(role string, beyond, within, runsTo float64) claim {
	return claim{role: role, rule: "it stands until a player is close, and then runs away",
		ada: east(beyond), script: list{jump(5, within)}, expect: list{stillUntil(5), ends(runsTo, 30, "ada")}}
}

// follower is the claim of a role that stands until a player comes in range, and then walks up.
func follower(role string, beyond, within float64) claim {
	return claim{role: role, rule: "it stands until a player is in range, and then walks up", seconds: 20,
		ada: east(beyond), script: list{jump(5, within)}, expect: list{stillUntil(5), ends(0, 2, "ada")}}
}

func wanderer(role string) claim {
	return claim{role: role, rule: "it wanders off unprompted", expect: list{strays(3)}}
}

func grazer(role string, reach float64) claim {
	return claim{role: role, rule: "it wanders near home, and runs from a player", seconds: 70,
		ada: east(50), script: list{jump(60, 1)},
		expect: list{during(0, 60, strays(1.5)), never(during(0, 60, strays(reach))), during(61, 70, is(7.5, 30, "ada"))}}
}

func nameBearer(role, name string) claim {
	return claim{role: role, rule: "the outermost variant decides its name",
		expect: list{shows(name), times(1, 1, event("it", "action", `"Type": "DisplayName"`))}}
}

var claims = []claim{
	// Beacons
	{role: "Test_Beacon", rule: "its twin gets one of its two messages",
		others: npc("twin", "Test_Beacon", 6), expect: list{event("twin", "action", `"Type": "DisplayName"`)}},
	{role: "Test_Capped_Beacon", rule: "its message reaches three of six listeners",
		others: crowd("Test_Receive_Beacon", 6, 8), expect: list{times(3, 3, acts("crowd", "DisplayName", "Notified"))}},
	{role: "Test_Notify_Action", rule: "it tells only the nearest NPC",
		others: npc("near", "Test_Receive_Beacon", 2) + npc("far", "Test_Receive_Beacon", -4),
		expect: list{acts("near", "DisplayName", "Notified"), never(acts("far", "DisplayName", "Notified"))}},
	{role: "Test_Receive_Beacon", rule: "it shows when a message has come",
		others: npc("sender", "Test_Notify_Action", 20), script: list{step(5, "sender", "Teleport", `"To": [3, 0, 0]`)},
		expect: list{first(5, 6, shows("Notified"))}},

	// Birds
	{role: "Test_Bird", rule: "it climbs and flies wide rounds", seconds: 30,
		expect: list{strays(20), never(strays(110)), above(8)}},
	{role: "Test_Bird_Flee", rule: "it is in the air once a player has come close", ada: east(9), script: list{jump(5, 3)},
		expect: list{event("it", "action", `"Type": "PlayAnimation"`), during(6, 15, above(1.8))}},
	{role: "Test_Bird_Land", rule: "it flies for a while, and lands on hay", seconds: 40, setting: onMap("Hay"),
		expect: list{inOrder(above(1.8), enters("Land"), is(0, 1.2, place(6.5, 1, 6.5)), enters("Idle"))}},
	{role: "Test_Bird_Seek", rule: "it flies to a player and stays", ada: east(25),
		expect: list{ends(0, 11, "ada"), never(during(10, 15, is(12, 1000, "ada")))}},
	{role: "Test_Bird_TakeOff", rule: "it flies off from a player who comes close",
		ada: east(8), script: list{jump(5, 3)}, expect: list{above(3), ends(9, 60, "ada")}},
	{role: "Test_Bird_Override_Altitude", rule: "it flies high and low by turns", seconds: 35,
		expect: list{inOrder(above(14), enters("Low"), between(1, 4.5), enters("High"), above(14))}},

	// BlockSensor
	{role: "Test_Block_Sensor", rule: "it walks to a statue", setting: onMap("Statue"), expect: list{ends(0, 3.5, place(8.5, 0, 0.5))}},
	{role: "Test_Block_Sensor_Mobile", rule: "gold draws it more than a player does", setting: onMap("Gold"),
		ada: east(6), expect: list{ends(0, 2, place(-8.5, 0, 0.5))}},
	{role: "Test_Sensor_Search_Ray", rule: "it sees grass on the ground ahead", expect: list{shows("Grass")}},
	{role: "Test_Sensor_Search_Ray", rule: "it sees no grass where the ground is stone",
		script: list{`{"Second": 0, "Do": "PutBlocks", "Block": "Rock_Stone", "At": [-12, -1, -12], "To": [12, -1, 12]}`},
		expect: list{shows("No Grass"), never(shows("Grass"))}},

	// Combat
	{role: "Test_Attack_Bow", rule: "it shoots each second at a player in sight", setting: onMap("Wall"), ada: east(12), script: list{jump(5, -12)},
		expect: list{first(5, 6.5, event("it", "attack", `"Target": "ada"`)), times(8, 10, event("it", "attack", ""))}},
	{role: "Test_Inflicted_Damage", rule: "it knows when its blow has landed", ada: east(7),
		expect: list{inOrder(event("ada", "damage", `"By": "it"`), during(0, 0.2, shows("Inflicted Damage")))}},
	{role: "Test_Deal_Friendly_Damage", rule: "only the blow that is meant for friends hurts one", seconds: 9,
		others: npc("friend", "Test_Take_Friendly_Damage", 1.5),
		expect: list{during(3, 5, event("it", "attack", "")), first(7.4, 9, event("friend", "damage", `"By": "it"`))}},
	{role: "Test_Take_Friendly_Damage", rule: "it tells a stranger's blow from a friend's", seconds: 9,
		others: `{"Role": "Test_Deal_Friendly_Damage", "At": [1.5, 0, 0], "LookAt": [0, 0, 0]}`, ada: east(20), script: list{hit(2, "it")},
		expect: list{during(2, 2.2, shows("Non friendly damage")), first(7.4, 9, shows("Friendly damage"))}},

	// Components, ComputableComponents, Culling
	{role: "Test_Action_List_Component", rule: "a list from a component runs in order, and waits",
		expect: list{inOrder(event("it", "action", `"Type": "SpawnParticles"`), during(2.9, 3.3, shows("Name")))}},
	shy("Test_Computable_Component_Template", 7, 3, 4.9),
	shy("Test_Computable_Flee", 7, 3, 4.9),
	follower("Test_Computable_Seek", 12, 8),
	wanderer("Test_Culling_Wander"),

	// Flocking
	{role: "Test_Flock_Damage", rule: "a blow to one alarms the whole school", self: `"At": [0, -3, 0], ` + inTrio, setting: onMap("Lake"),
		ada: east(25), script: list{hit(4, "it#2")}, expect: list{times(3, 3, during(4, 4.5, enters("Damage")))}},
	{role: "Test_Flock_Mixed", rule: "it brings one companion of each of two roles", self: inTrio,
		expect: list{times(1, 1, event("it", "spawn", `"Role": "Test_Flock_Mixed_Member"`)), times(1, 1, event("it", "spawn", `"Role": "Test_Flock_Mixed_Member_2"`))}},
	{role: "Test_Sheep_Flock", rule: "the leader of a flock looks different", self: inTrio,
		expect: list{event("it#1", "action", `"Type": "Appearance"`), times(1, 1, event("it", "action", `"Type": "Appearance"`)), strays(2)}},

	// Groups
	{role: "Test_Group_Sheep", rule: "it runs from a member of the group that it fears", others: npc("foe", post, 2),
		expect: list{during(0, 5, is(7.8, 30, "foe"))}},
	{role: "Test_Group_Wolf", rule: "it hunts a member of the group that it preys on", others: npc("prey", post, 20),
		expect: list{event("prey", "damage", `"By": "it"`)}},
	{role: "Test_Tag_Sensor", rule: "it tells a player from nobody", ada: east(1), script: list{jump(2, 500)},
		expect: list{inOrder(shows("Player"), shows("None")), never(shows("Twin"))}},

	// HotboxTests
	{role: "Static", rule: "it has its model's hit box, which is too tall to go under a low roof", setting: onMap("Roof"),
		expect: list{ends(0, 0.1, place(0, 3, 0))}},

	// Integration
	{role: "Test_Attack_Melee_All", rule: "it goes for a player whom it hears", ada: east(12),
		script: list{step(1, "ada", "Move", `"To": [8, 0, 0], "Speed": 2`)}, expect: list{event("ada", "damage", `"By": "it"`)}},

	// Intelligence
	// A message takes a tick, so two who meet in the same tick each accept the other's invitation, and both wait.
	{role: "Test_Kweebec_Playing", rule: "it plays catch with one who has accepted", seconds: 40, others: npc("mate", "Test_Kweebec_Playing", 9),
		script: list{step(0, "mate", "SetTarget", `"Target": "it"`), step(0, "mate", "SetState", `"To": "Play_Slave"`)},
		expect: list{inOrder(event("it", "drop", ""), event("mate", "pickup", ""), event("mate", "drop", ""), event("it", "pickup", ""))}},

	// Interaction
	{role: "Test_Interaction", rule: "it waves at who uses it, for two seconds", ada: east(2), script: list{use(4)},
		expect: list{event("it", "prompt", `"Target": "ada"`), first(4, 4.2, enters("$Interaction")), first(6, 6.5, enters("Idle"))}},
	{role: "Test_Interaction", rule: "it is busy for a while after a blow", ada: east(2), script: list{hit(3, "it"), use(4), use(9)},
		expect: list{during(4, 4.2, event("it", "refuse", "")), first(9, 9.2, enters("$Interaction"))}},
	{role: "Test_Interaction_Follow", rule: "it follows who uses it", ada: east(1.5),
		script: list{use(1.7), step(2, "ada", "Move", `"To": [25, 0, 0], "Speed": 2.5`)}, expect: list{enters("$Interaction"), ends(0, 4.5, "ada")}},
	{role: "Test_Interaction_Shear", rule: "it is shorn with shears, and not twice", ada: east(2),
		script: list{use(2), with(use(4), `"Context": "Shear"`), with(use(10), `"Context": "Shear"`)},
		expect: list{first(4, 4.5, event("it", "drop", "")), times(1, 1, enters("$Shear"))}},

	// Inventory
	{role: "Test_Hotbar_SetItem", rule: "it holds a sword only while a player is near", others: npc("guard", "Guard", -3),
		ada: east(9), script: list{jump(5, 3), jump(10, 9)}, expect: list{first(5, 5.5, armed), never(during(10.5, 15, armed))}},
	{role: "Test_ItemInHand", rule: "it starts with a weapon in its hand", others: npc("guard", "Guard", -3), expect: list{during(0, 2, armed)}},
	{role: "Test_Inventory_Add", rule: "it gives a player a crystal each second", seconds: 7, ada: east(2),
		expect: list{times(5, 5, event("ada", "inventory", `"Item": "*Crystal*", "Amount": 1`))}},
	{role: "Test_Inventory_Remove", rule: "it takes the crystal that a player has", ada: east(2) + `, "Holding": "Rock_Crystal_Green_Small"`,
		expect: list{times(1, 1, event("ada", "inventory", `"Item": "*Crystal*", "Amount": -1`))}},
	{role: "Test_Inventory_Contents", rule: "it leaves what it carries when it dies", ada: east(2),
		script: list{step(3, "ada", "Hit", `"Target": "it", "Damage": 10000`)}, expect: list{first(3, 15, event("it", "drop", `"Item": "*Arrow*"`))}},
	{role: "Test_Sensor_ItemInHand", rule: "it changes its looks when a player draws a sword", ada: east(5),
		script: list{step(5, "ada", "Hold", `"Item": "Item.Iron_Sword"`)}, expect: list{first(5, 5.5, wears("PlayerTestModel_G"))}},

	// Motion
	shy("Test_Walk_Flee", 10, 4, 7.9),
	shy("Test_Flee", 7, 3, 4.9),
	{role: "Test_Dive_Flee", rule: "it swims away from a player", self: `"At": [0, -3, 0]`, setting: onMap("Lake"),
		ada: `"At": [3, -3, 0]`, expect: list{ends(7.5, 20, "ada"), never(above(0.5))}},
	{role: "Test_Fly_Flee", rule: "it flies away from a player", ada: east(3), expect: list{ends(7.9, 40, "ada"), above(1)}},
	grazer("Test_Sheep_Circle", 5.6),
	grazer("Test_Sheep_Rect", 5.6),
	{role: "Test_Walk_Leave", rule: "it goes forty blocks from where it was", seconds: 20, expect: list{strays(39)}},
	follower("Test_Walk_Seek", 90, 25),
	{role: "Test_Watch", rule: "it sees a player only once the wall is not between them", setting: onMap("Wall"),
		ada: east(8), script: list{jump(5, -8)}, expect: list{first(5, 5.5, event("it", "log", `"Message": "Visible"`))}},

	// Pathfinding
	{role: "Test_Find_Entity", rule: "it finds a way round a wall", setting: onMap("Wall"), ada: east(9), expect: list{ends(0, 2, "ada")}},
	{role: "Test_Find_Entity_Last_Seen", rule: "it goes to where a player last was", setting: onMap("Wall"),
		ada: east(12), script: list{jump(2, 200)}, expect: list{ends(0, 2, place(12, 0, 0))}},

	// Paths
	{role: "Test_Path_Line", rule: "it walks a path to its end, and back", seconds: 60, setting: squareCalled("p"),
		expect: list{inOrder(corner(1), corner(2), corner(3), during(0, 9, corner(2)), corner(1))}},
	{role: "Test_Path_Loop", rule: "it walks a path round and round", seconds: 60, setting: squareCalled("TestPath"),
		expect: list{inOrder(corner(1), corner(2), corner(3), during(0, 9, corner(0)), corner(1))}},
	{role: "Test_Sensor_Path", rule: "it walks to the path of the right name",
		setting: `"Paths": [{"Name": "Other", "Points": [[-4, 0, 0]]}, {"Name": "Test_Path", "Points": [[9, 0, 0]]}]`,
		expect:  list{ends(0, 2.3, place(9, 0, 0))}},
	{role: "Test_Transient_Path", rule: "it lays out a square of ten blocks, and walks round it", seconds: 60,
		expect: list{inOrder(is(0, 1.5, place(10, 0, 0)), strays(13), is(0, 1.5, origin)), never(strays(16))}},

	// ReferenceSelector
	{role: "Test_Reference_Instruction", rule: "its local instruction sees the role's parameter as false", ada: east(8),
		expect: list{shows("Global Scope var:     false"), never(shows("Global Scope var:     true"))}},
	{role: "Test_Reference_Instruction_Impl", rule: "its local instruction sees the variant's value", ada: east(8),
		expect: list{shows("Global Scope var:     true"), never(shows("Global Scope var:     false"))}},
	{role: "Test_Reference_Instruction_Simple", rule: "each use of a local instruction has its own range", ada: east(3), script: list{jump(5, 9)},
		expect: list{during(0, 2, shows("Near")), first(5, 5.5, shows("Far"))}},

	// Spawning
	{role: "Test_Spawn", rule: "it gives off particles every three to five seconds", seconds: 22,
		expect: list{times(4, 6, event("it", "action", `"Type": "SpawnParticles"`))}},
	{role: "Test_Spawn_Action", rule: "it summons five when it sees a player ahead", ada: east(-8), script: list{jump(4, 8), jump(5.8, -8)},
		expect: list{times(5, 5, during(5, 7, event("*", "spawn", `"Role": "`+post+`"`))), times(5, 5, event("*", "spawn", `"Role": "`+post+`"`))}},

	// States
	{role: "Test_Set_State_From_Component", rule: "a component sets the first state handed to it when a player is near", ada: east(5),
		expect: list{first(4.4, 6.7, enters("PlayerNearNonIdle"))}},
	{role: "Test_Set_State_From_Component", rule: "it sets the second when nobody is", expect: list{first(4.4, 6.7, enters("NonIdle.Test"))}},
	{role: "Test_State_Evaluator", rule: "it flees once it is weak, and its own State action cannot undo that", self: `"Health": 100`, ada: east(6),
		script: list{step(6, "it", "SetHealth", `"Health": 20`)}, expect: list{first(6, 8.5, enters("Flee")), never(enters("Idle")), ends(9, 30, "ada")}},
	{role: "Test_State_Evaluator_Nearby", rule: "it tells a crowd from a few", others: crowd(post, 8, 4), script: list{step(6, "crowd", "Remove", "")},
		expect: list{inOrder(enters("Flee"), enters("Idle")), first(6, 8.5, enters("Idle"))}},
	{role: "Test_State_Evaluator_Sleep", rule: "it sleeps at night, and wakes by day", seconds: 25,
		script: list{`{"Second": 5, "Do": "SetTime", "To": "23:00"}`, `{"Second": 15, "Do": "SetTime", "To": "11:00"}`},
		expect: list{first(5, 6, enters("Sleep")), first(15, 16, enters("Idle"))}},
	{role: "Test_State_Transitions", rule: "a transition runs to its end before the new state acts", ada: east(6),
		expect: list{inOrder(enters("State2"), during(0, 0.2, shows("Running transition 1!"))), first(3.5, 9, shows("Transition over in State2")), stillUntil(3.5)}},
	// Continue means nothing beside a Reference, so the file never gets past its first component.
	{role: "Test_Sub_States", rule: "a component's own states move it, and leave the role's state alone",
		expect: list{during(0, 6.5, strays(1)), never(event("it", "state", ""))}},

	// TemplateTests
	nameBearer("Test_Template_Sheep", "Original"),
	nameBearer("Test_Template_Variant", "Variant"),
	nameBearer("Test_Template_Variant_of_Variant", "VariantOfVariant"),
	{role: "Test_Template_Variant", rule: "it wanders in a crowd that is too big for its template", others: crowd(post, 9, 5), seconds: 25, expect: list{strays(1.5)}},

	// Timer
	{role: "Test_Alarm", rule: "its alarm passes one game day after it is set", seconds: 45, setting: `"DayLength": 20`,
		expect: list{inOrder(during(16, 17, shows("Waiting")), during(19.8, 20.5, shows("Passed")))}},
	{role: "Test_Timer", rule: "it counts down from ten and stops, until a player winds it up", seconds: 20, ada: east(30), script: list{jump(16, 3)},
		expect: list{first(6.4, 6.7, shows("5")), first(11.4, 11.7, shows("STOPPED")), during(16, 16.5, shows("10"))}},
	{role: "Test_Timer_Repeating", rule: "it counts down from ten over and over", seconds: 33, expect: list{times(3, 3, shows("5")), never(shows("STOPPED"))}},

	// UnifiedSelector
	wanderer("Test_Unified_1"),
	{role: "Test_Unified_6", rule: "it wanders only beside a player", ada: east(9), script: list{jump(5, 1)}, expect: list{stillUntil(5), strays(2)}},
	shy("Test_Unified_8", 7, 3, 4.9),
	shy("Test_Unified_9", 7, 3, 4.9),
	shy("Test_Unified_10", 7, 3, 4.9),

	// In no folder
	{role: "Test_Action_List", rule: "a blocking list waits at its timeout, and starts over", seconds: 10,
		expect: list{first(4.4, 4.8, shows("Name")), times(3, 3, event("it", "action", `"Type": "SpawnParticles"`))}},
	{role: "Test_Block_Change", rule: "it heeds a player who uses a statue", setting: onMap("Statue"), ada: `"At": [7, 0, 2]`,
		script: list{step(5, "ada", "UseBlock", east(8))}, expect: list{stillUntil(5), strays(0.01)}},
	{role: "Test_Count_Sheep", rule: "it wants two to four others near", others: crowd(post, 5, 5), script: list{step(5, "crowd#1", "Remove", "")},
		expect: list{during(0, 2, shows("Count Not Passed")), first(5, 5.5, shows("Count Passed"))}},
	{role: "Test_Crouch", rule: "it shoots at a player in sight", ada: east(10), expect: list{event("it", "attack", `"Target": "ada"`)}},
	{role: "Test_Delay", rule: "it waits five to ten seconds", ada: east(5), expect: list{first(6.4, 11.8, shows("DelayOver"))}},
	{role: "Test_Dog_Tame", rule: "it joins a player who comes up to its nose, and follows", seconds: 20, ada: east(2),
		script: list{step(4, "ada", "Move", `"To": [30, 0, 0]`)}, expect: list{event("it", "join", ""), ends(0, 4, "ada")}},
	{role: "Test_Drop_Item", rule: "it keeps dropping things", expect: list{during(0, 4, event("it", "drop", "")), during(12, 15, event("it", "drop", ""))}},
	{role: "Test_Entity_Damage_Event", rule: "it heeds a player who hits another", others: npc("victim", post, 5), ada: east(8),
		script: list{hit(5, "victim")}, expect: list{stillUntil(5), strays(0.01)}},
	{role: "Test_Entity_Sensor_Crouch", rule: "it tells crouching from running", ada: east(5),
		script: list{step(3, "ada", "Crouch", ""), step(6, "ada", "Stand", ""), step(8, "ada", "Move", `"To": [5, 0, 12], "Speed": 5`)},
		expect: list{first(3, 3.5, shows("Crouching entity nearby!")), first(8, 8.5, shows("Running entity nearby!"))}},
	{role: "Test_Flags", rule: "each blow flips its flag", ada: east(5), script: list{hit(3, "it"), hit(6, "it")},
		expect: list{first(3, 3.2, shows("True")), during(6, 6.2, shows("False"))}},
	wanderer("Test_Implicit_Any"),
	{role: "Test_In_Water", rule: "it knows water from land", self: east(25), setting: onMap("Lake"),
		script: list{step(5, "it", "Teleport", `"To": [0, -2, 0]`)}, expect: list{during(0, 2, shows("Not in water")), first(5, 5.5, shows("In water"))}},
	{role: "Test_Inactive_Delay", rule: "a delay runs on while its instruction does not match", expect: list{first(6.4, 7, shows("Delay Over"))}},
	{role: "Test_Invulnerable", rule: "nothing hurts it", ada: east(3), script: list{hit(3, "it")}, expect: list{never(event("it", "damage", ""))}},
	{role: "Test_Light_Sensor", rule: "it is a wolf in the dark", script: list{`{"Second": 5, "Do": "SetTime", "To": "00:00"}`},
		expect: list{during(0, 2, wears("PlayerTestModel_V")), first(5, 5.5, wears("Wolf_Black"))}},
	{role: "Test_Locked_Target", rule: "it keeps a target farther off than it picks one", ada: east(8), script: list{jump(3, 4), jump(6, 8), jump(9, 12)},
		expect: list{first(3, 3.5, enters("Locked")), first(9, 9.5, enters("Idle"))}},
	{role: "Test_Model_Change", rule: "it changes its looks while a player touches it", ada: east(5), script: list{jump(3, 1.5), jump(6, 5)},
		expect: list{first(3, 3.5, event("it", "action", `"Type": "Appearance"`)), first(7, 8.5, enters("Phase-A"))}},
	{role: "Test_Place_Block", rule: "it puts one block behind itself", expect: list{times(1, 1, event("it", "build", `"Block": "*Marble*"`))}},
	{role: "Test_Random_Instruction", rule: "it comes to pick each of its branches", seconds: 60, expect: list{shows("1"), shows("2"), shows("3")}},
	{role: "Test_Random_Sensor", rule: "it is false for three seconds, and true for one or two", seconds: 20,
		expect: list{inOrder(shows("True"), during(0.9, 2.1, shows("False")), during(2.9, 3.1, shows("True")))}},
	{role: "Test_Sensor_Age", rule: "it grows up after five game minutes",
		expect: list{shows("Young"), first(4.9, 5.5, event("it", "role", `"To": "Test_Dummy"`))}},
	{role: "Test_Sensor_DroppedItem_Hoover", rule: "it sucks up food, and leaves the rest",
		script: list{`{"Second": 2, "Do": "Drop", "Item": "Food_Bread", "At": [3, 0, 0]}`, `{"Second": 2, "Do": "Drop", "Item": "Rock_Stone", "At": [2, 0, 0]}`},
		expect: list{event("it", "pickup", `"Item": "Food_Bread"`), times(1, 1, event("it", "pickup", ""))}},
	{role: "Test_Sensor_Height", rule: "it tells a player on a wall from one on the ground", setting: onMap("Wall"), ada: `"At": [4.5, 4, 0]`,
		script: list{jump(5, 2)}, expect: list{during(0, 2, shows("Out of height range")), first(5, 5.5, shows("In height range"))}},
	{role: "Test_Spots_Me_Sheep", rule: "it knows when a player looks its way", ada: east(5) + `, "LookAt": [50, 0, 0]`,
		script: list{step(5, "ada", "Move", `"To": [3, 0, 0]`)}, expect: list{during(0, 2, shows("Not Spotted")), first(5, 6, shows("Spotted"))}},
	{role: "Test_Standing_On_Block_Sensor", rule: "it names what it stands on", setting: onMap("Gold"),
		script: list{step(5, "it", "Teleport", `"To": [-8.5, 0, 0.5]`)}, expect: list{during(0, 2, shows("Grass")), first(5, 5.5, shows("Gold"))}},
	{role: "Test_Store_Read_Position", rule: "it goes toward where a blow came from", ada: east(12), script: list{hit(3, "it"), jump(4, -50)},
		expect: list{stillUntil(3), ends(4, 5.1, place(12, 0, 0))}},
	{role: "Test_Teleport", rule: "it appears beside a player", ada: east(15), script: list{jump(5, 9)},
		expect: list{stillUntil(5), during(5, 5.6, is(1.5, 2.5, "ada"))}},
	{role: "Test_Throw_NPC", rule: "it throws a spider at a player", seconds: 4.5, ada: east(8),
		expect: list{times(1, 1, event("*", "spawn", `"Role": "Spider", "Near": "ada", "Distance": 3`))}},
	{role: "Test_TreeMode_Instruction", rule: "a tree goes on to the next branch until one succeeds", ada: east(9), script: list{jump(5, 3)},
		expect: list{during(0, 2, shows("No match in deep branch")), first(5, 5.5, shows("Match in branch")), never(shows("TreeMode result inverted"))}},
	{role: "Test_Weather_Sensor", rule: "it walks only in the rain", script: list{`{"Second": 5, "Do": "SetWeather", "To": "Light_Rain"}`},
		expect: list{stillUntil(5), first(5, 5.5, shows("Raining")), strays(2)}},
}
