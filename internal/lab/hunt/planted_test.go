package hunt_test

import (
	"maps"
	"strings"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
)

// sound is a pack with nothing wrong: a hound, a boar, and a porter who has a role and passes a narrow gate.
var sound = testkit.Files{
	"Template_Hound": `{"Type": "Abstract", "Parameters": {"Attack": {"Value": "Nip"}, "MaxHealth": {"Value": 80}},
"Appearance": "Hound", "NameTranslationKey": "hound", "MaxHealth": {"Compute": "MaxHealth"}, "StartState": "Doze",
"MotionControllerList": [{"Type": "Walk", "MaxWalkSpeed": 6, "Acceleration": 20}],
"Instructions": [
  {"Sensor": {"Type": "State", "State": "Doze"}, "Instructions": [
    {"Sensor": {"Type": "Damage", "TargetSlot": "LockedTarget"}, "Actions": [{"Type": "State", "State": "Chase"}]}]},
  {"Sensor": {"Type": "State", "State": "Chase"}, "Instructions": [
    /* first */
    {"Sensor": {"Type": "Leash", "Range": 15}, "Actions": [{"Type": "State", "State": "Home"}]},
    {"Continue": true, "Sensor": {"Type": "Target", "Range": 2}, "HeadMotion": {"Type": "Aim"},
      "Actions": [{"Type": "Attack", "Attack": {"Compute": "Attack"}, "AttackPauseRange": [1, 1]}]},
    {"Sensor": {"Type": "Target", "Range": 40}, "BodyMotion": {"Type": "Seek", "SlowDownDistance": 6, "StopDistance": 1.5}},
    {"Sensor": {"Type": "Any"}, "Actions": [{"Type": "State", "State": "Home"}]}]},
  {"Sensor": {"Type": "State", "State": "Home"}, "Instructions": [
    /* homeward */
    {"Sensor": {"Type": "Leash", "Range": 2}, "BodyMotion": {"Type": "Seek", "UsePathfinder": true, "SlowDownDistance": 2, "StopDistance": 1}},
    {"Actions": [{"Type": "ReleaseTarget"}, {"Type": "State", "State": "Doze"}]}]}]}`,
	"Hound":                    `{"Type": "Variant", "Reference": "Template_Hound", "Modify": {"MaxHealth": 60}}`,
	"Mastiff":                  `{"Type": "Variant", "Reference": "Template_Hound", "Modify": {"MaxHealth": 120}}`,
	"Server/Models/Hound.json": `{"HitBox": {"Min": {"X": -0.4, "Y": 0, "Z": -0.4}, "Max": {"X": 0.4, "Y": 1, "Z": 0.4}}, "EyeHeight": 0.8}`,

	"Server/Item/RootInteractions/Nip.json": `{"Interactions": ["Nip_Snap"], "Tags": {"Attack": ["Melee"]}}`,
	"Server/Item/Interactions/Nip_Snap.json": `{"Type": "Selector", "RunTime": 0.2, "HitEntity": {"Interactions": ["Nip_Damage"]},
"Selector": {"Id": "Stab", "StartDistance": 0, "EndDistance": 2.4, "ExtendLeft": 0.4, "ExtendRight": 0.4}}`,
	"Server/Item/Interactions/Nip_Damage.json": `{"Type": "DamageEntity", "DamageCalculator": {"BaseDamage": {"Physical": 4}}}`,

	"Monsters/bestiary.json": `{"monsters": [{"id": "boar", "level": 3, "nature": "hostile", "hp": 300, "xp": 20,
"aggroRadius": 10, "leashRadius": 25, "wanderRadius": 1, "speed": 5,
"leash": {"noPathS": 5, "noProgressS": 15},
"size": "medium", "bodyFamily": "quadruped", "weightClass": "medium", "reactionSet": "beast", "hitMaterial": "hide",
"basicAttack": {"damage": 5},
"abilities": [
  {"id": "toss", "shape": "cone", "radius": 4, "angle": 90, "telegraphS": 1.5, "damage": 9, "cooldownS": 5},
  {"id": "stamp", "shape": "circle", "radius": 3, "telegraphS": 1.5, "damage": 9, "cooldownS": 5}],
"tree": {"type": "Selector", "children": ["Leash",
  {"type": "Sequence", "children": ["Aggro", {"type": "Selector", "children": ["UseAbility(1)", "UseAbility(2)", "BasicAttack", "Chase"]}]},
  "Idle"]}}]}`,

	"Porter": testkit.Role(`"Appearance": "Porter", "StartState": "Idle", "Instructions": [
  {"Sensor": {"Type": "State", "State": "Idle"}, "Instructions": [
    {"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Sulk"}]}]},
  {"Sensor": {"Type": "State", "State": "Sulk"}, "ActionsBlocking": true,
    "Actions": [{"Type": "Timeout", "Delay": [2, 2]}, {"Type": "State", "State": "Idle"}]}]`),
	"Server/Models/Porter.json": `{"HitBox": {"Min": {"X": -0.4, "Y": 0, "Z": -0.4}, "Max": {"X": 0.4, "Y": 1.8, "Z": 0.4}}, "EyeHeight": 1.6}`,
	"Schedules/Porter.json": `{"ScheduleId": "schedule.porter", "NpcId": "npc.porter", "Role": "Porter", "YieldStates": ["Idle"], "Blocks": [
  {"BlockId": "block.carry", "Activity": "Work", "LocationId": "location.store", "StartTime": "08:00", "EndTime": "18:00"},
  {"BlockId": "block.rest", "Activity": "Sleep", "LocationId": "location.hut", "StartTime": "18:00", "EndTime": "08:00"}]}`,
	"Locations/Yard.json": `{"Map": "Yard", "Locations": [{"LocationId": "location.store", "At": [4.5, 0, 3.5]}, {"LocationId": "location.hut", "At": [4.5, 0, 20.5]}]}`,
	"Maps/Yard.json":      `{"Rows": ["#########", "#.......#", "#.......#", "#.......#", "#.......#", "#.......#", "#.......#", "####.####"]}`,
	"throng.json":         `{"World": {"DayLength": 480}}`,
}

// plant is one slip in the sound pack, and the finding that it must lead to.
type plant struct {
	slip           string
	file, old, new string
	id             string
	kind           scenario.FlawKind
	says, blames   string // in the sentence; on the line that is pointed at
}

const hound, bestiary = "Template_Hound", "Monsters/bestiary.json"

var plants = []plant{
	{"going home, it turns at once on whom it still sees", hound,
		`/* homeward */`, `{"Sensor": {"Type": "Target", "Range": 30}, "Actions": [{"Type": "State", "State": "Chase"}]},`,
		"Hound", scenario.Flicker, "from Chase.Default to Home.Default", `"State": "Home"`},
	{"the chase ends only for a target that is there", hound,
		`{"Sensor": {"Type": "Any"}, `, `{"Sensor": {"Type": "Target"}, `,
		"Hound", scenario.DeadEnd, "never leaves Chase", `"State": "Chase"}, "Instructions"`},
	{"the chase stands above the leash", hound,
		`/* first */`, `{"Sensor": {"Type": "And", "Sensors": [{"Type": "Target", "Range": 40}, {"Type": "Leash", "Range": 12}]},
		"Instructions": [{"Sensor": {"Type": "Target"}, "BodyMotion": {"Type": "Seek", "SlowDownDistance": 2, "StopDistance": 1.5}}]},`,
		"Hound", scenario.Straying, "from its leash point in Chase", `"Range": 15`},
	{"the bite is shorter than the distance that it stops at", "Server/Item/Interactions/Nip_Snap.json",
		`"EndDistance": 2.4`, `"EndDistance": 0.3`,
		"Hound", scenario.Misses, "uses Nip", `"Nip"`},
	{"it stops short of the range of its attack", hound,
		`"StopDistance": 1.5`, `"StopDistance": 3`,
		"Hound", scenario.Standoff, "in Chase", `"State": "Chase"}, "Instructions"`},
	{"it heads home in a straight line", hound,
		`"UsePathfinder": true`, `"UsePathfinder": false`,
		"Hound", scenario.Stuck, "in Home", `"State": "Home"}, "Instructions"`},

	{"minutes were written as seconds", bestiary,
		`"noPathS": 5, "noProgressS": 15`, `"noPathS": 300, "noProgressS": 900`,
		"boar", scenario.Siege, "does not give up", `"leash"`},
	{"the tree's leash is shorter than the aggro radius", bestiary,
		`["Leash",`, `["Leash(3)",`,
		"boar", scenario.YoYo, "gives up (distance)", `"leashRadius"`},
	{"an ability is used only from beyond its shape", bestiary,
		`"radius": 3,`, `"radius": 0.5, "range": 3,`,
		"boar", scenario.Misses, "uses stamp", `"stamp"`},
	{"Chase stands above the attacks", bestiary,
		`["UseAbility(1)", "UseAbility(2)", "BasicAttack", "Chase"]`, `["Chase", "UseAbility(1)", "UseAbility(2)", "BasicAttack"]`,
		"boar", scenario.Standoff, "never attacks", `"tree"`},

	{"the body is wider than the gate", "Server/Models/Porter.json",
		`"X": -0.4, "Y": 0, "Z": -0.4}, "Max": {"X": 0.4, "Y": 1.8, "Z": 0.4}`, `"X": -0.8, "Y": 0, "Z": -0.8}, "Max": {"X": 0.8, "Y": 1.8, "Z": 0.8}`,
		"schedule.porter", scenario.Stuck, "location.store for block.carry", `"block.carry"`},
	{"the role yields only in a state that it leaves at once", "Porter",
		`{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Sulk"}]}]},
  {"Sensor": {"Type": "State", "State": "Sulk"}, "ActionsBlocking": true,
    "Actions": [{"Type": "Timeout", "Delay": [2, 2]}`, `{"Actions": [{"Type": "State", "State": "Sulk"}]}]},
  {"Sensor": {"Type": "State", "State": "Sulk"}, "ActionsBlocking": true,
    "Actions": [{"Type": "Timeout", "Delay": [20, 20]}`,
		"schedule.porter", scenario.NoShow, "never gets to location.store", `"block.carry"`},
}

func (p plant) pack() testkit.Files {
	files := maps.Clone(sound)
	files[p.file] = strings.Replace(files[p.file], p.old, p.new, 1)
	return files
}
