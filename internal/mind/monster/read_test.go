package monster_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/testkit"
)

const (
	bestiaryFile = "Monsters/bestiary.json"
	treeFile     = "Monsters/Trees/queen.json"
)

// fullPack has every key of a monster, a tree and the combat states, and no fault.
func fullPack() testkit.Files {
	return testkit.Files{bestiaryFile: `{"monsters": [
{"id": "drone", "name": "Drone", "level": 2, "nature": "hostile", "aggroRadius": 8, "leashRadius": 25, "wanderRadius": 4, "hp": 50, "xp": 5, "speed": 4,
 "leash": {"noPathS": 4, "noProgressS": 9, "returnS": 8, "refreshOn": ["hit"]}, "fleeHp": 20, "size": "small", "width": 1, "height": 1,
 "bodyFamily": "insectoid", "weightClass": "tiny", "reactionSet": "wasp", "hitMaterial": "wax", "portrait": "drone.png",
 "basicAttack": {"damage": 3, "range": 1, "windupS": 0.3, "cooldownS": 1},
 "abilities": [
  {"id": "dart", "name": "Dart", "shape": "line", "length": 8, "width": 1, "telegraphS": 1, "damage": 5, "cooldownS": 6, "dash": true, "minRange": 2, "recoveryS": 1},
  {"id": "fan", "shape": "cone", "radius": 4, "angle": 90, "telegraphS": 1, "damage": 5, "cooldownS": 6, "aimLock": "track", "trackS": 1, "knockback": 2}],
 "drops": [{"item": "Wax", "chance": 0.5, "count": [1, 2]}]},
{"id": "queen", "level": 9, "nature": "neutral", "hp": 900, "xp": 90, "size": "boss", "bodyFamily": "queen", "weightClass": "vast", "reactionSet": "boss",
 "hitMaterial": "honey", "basicAttack": {"damage": 9}, "tree": "queen",
 "abilities": [{"id": "swarm", "shape": "ring", "radius": 9, "innerRadius": 3, "origin": "target", "count": 2, "telegraphS": 2, "castS": 1, "damage": 9, "cooldownS": 9,
  "range": 20, "interruptible": true, "openingS": 1, "interruptedCooldownS": 3, "failedCooldownS": 1, "phases": ["calm", "rage"]}],
 "boss": {"phases": [{"id": "calm"}, {"id": "rage", "hp": 50, "transitionS": 2, "mandatory": true, "minS": 4, "summons": [{"monster": "drone", "count": 2}]}, {"id": "last", "hp": 10}],
  "break": {"pressure": 50, "light": 1, "heavy": 2, "launch": 3, "decayPerS": 1, "brokenS": 4, "immuneS": 9, "damageTaken": 2},
  "arena": {"at": [0, 0, 0], "radius": 20, "entrance": [0, 0, 19]}, "respawnS": "1h"}}]}`,
		treeFile: `{"type": "Sequence", "children": ["Aggro", "InPhase(rage)", {"type": "Cooldown", "seconds": 2, "scope": "phase", "child":
 {"type": "Random", "seconds": 2, "children": [{"type": "UseAbility", "id": "swarm", "weight": 2}, {"type": "Flee", "hp": 5}, {"type": "Chase", "radius": 3}]}}]}`,
		monster.CombatFile: `{"weightClasses": ["tiny", "vast"], "maxStunS": 2, "poiseS": 1,
"reactions": [{"id": "spin", "stunS": 1, "knockback": 1, "lift": 2}],
"matrix": [{"weightClass": "tiny", "state": ["idle"], "light": "spin"}, {"light": "none", "heavy": "flinch", "launch": "flinch"}],
"reactionSets": [{"id": "wasp", "clips": {"spin": "whirl"}, "instead": {"launch": "spin"}, "deaths": {"light": "drop"}}],
"hitMaterials": ["honey", {"id": "wax", "impacts": {"heavy": "crack"}}]}`}
}

// eachValue calls back with a way to replace each value below another, and then puts the value back.
func eachValue(v any, path string, visit func(path string, set func(any))) {
	try := func(path string, was any, set func(any)) {
		visit(path, set)
		set(was)
		eachValue(was, path, visit)
	}
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			try(path+"."+key, v[key], func(to any) { v[key] = to })
		}
	case []any:
		for i := range v {
			try(fmt.Sprint(path, ".", i), v[i], func(to any) { v[i] = to })
		}
	}
}

func TestAValueOfTheWrongTypeIsOneFault(t *testing.T) {
	if found := testkit.Check(t, fullPack()); len(found) > 0 {
		t.Fatal(diag.Failure(found))
	}
	for name, text := range fullPack() {
		var root any
		if err := json.Unmarshal([]byte(text), &root); err != nil {
			t.Fatal(err)
		}
		eachValue(root, name, func(path string, set func(any)) {
			check := func(value any) []diag.Diagnostic {
				set(value)
				files := fullPack()
				text, _ := json.Marshal(root) // it came from JSON
				files[name] = string(text)
				return testkit.Check(t, files)
			}
			found := check(false)
			if len(found) == 0 {
				found = check(1)
			}
			if len(found) != 1 || found[0].Severity != diag.Error {
				t.Errorf("%s of the wrong type:\n%s", path, messages(found))
			}
			// A null counts as absent. Leaving out what is optional may well break several things that need it.
			if found = check(nil); len(found) > 1 && slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code == diag.MissingAttribute }) {
				t.Errorf("without %s:\n%s", path, messages(found))
			}
		})
	}
}

func messages(list []diag.Diagnostic) (text string) {
	for _, d := range list {
		text += fmt.Sprintf("%s %s: %s\n", d.Severity, d.Code, d.WholeMessage())
	}
	return text
}

func TestEachFaultIsReportedOnce(t *testing.T) {
	for _, tt := range []struct{ from, to, want string }{
		{`"id": "dart"`, `"id": "Big Dart"`, `did you mean "big_dart"?`},
		{`"id": "dart"`, `"id": "fan"`, "has the ability fan twice"},
		{`"nature": "hostile"`, `"nature": "hostil"`, `did you mean "hostile"?`},
		{`"nature": "neutral"`, `"nature": "nutral"`, `did you mean "neutral"?`},
		{`"size": "small"`, `"size": "wee"`, "size is"},
		{`"insectoid"`, `"biped"`, "bodyFamily is"},
		{`"weightClass": "vast"`, `"weightClass": "heavy"`, `no weight class "heavy"`},
		{`"reactionSet": "wasp"`, `"reactionSet": "wsap"`, `no reaction set "wsap"`},
		{`"hitMaterial": "wax"`, `"hitMaterial": "jelly"`, `no hit material "jelly"`},
		{`"speed": 4`, `"sped": 4`, `did you mean "speed"?`},
		{`"hp": 50, "xp"`, `"hp": 0, "xp"`, "hp must be above 0"},
		{`"fleeHp": 20`, `"fleeHp": 0.2`, "write 20 for that fraction"},
		{`"wanderRadius": 4`, `"wanderRadius": 25`, "must be below the leash radius"},
		{`"aggroRadius": 8`, `"aggroRadius": 24`, "chase and give up for ever"},
		{`["hit"]`, `["hurt"]`, "an entry of refreshOn is"},
		{`"count": [1, 2]`, `"count": [2, 1]`, "[least, most]"},
		{`"shape": "line"`, `"shape": "lien"`, `did you mean "line"?`},
		{`"shape": "ring"`, `"shape": "rign"`, `did you mean "ring"?`},
		{`"angle": 90`, `"angle": 90, "width": 2`, "a cone has no width"},
		{`"angle": 90`, `"angle": 90, "origin": "target"`, "a cone or a line starts at the monster"},
		{`"angle": 90`, `"angle": 90, "phases": "calm"`, "only a boss has phases"},
		{`"innerRadius": 3`, `"innerRadius": 9`, "innerRadius must be below radius"},
		{`"origin": "target"`, `"origin": "traget"`, `did you mean "target"?`},
		{`"origin": "target"`, `"origin": "self"`, "on top of each other"},
		{`"aimLock": "track"`, `"aimLock": "trak"`, `did you mean "track"?`},
		{`"aimLock": "track"`, `"aimLock": "lead"`, "trackS needs"},
		{`"castS": 1`, `"castS": 3`, "castS cannot be longer"},
		{`"recoveryS": 1`, `"recoveryS": 0`, "a dash needs"},
		{`"minRange": 2`, `"minRange": 9`, "minRange must be below"},
		{`["calm", "rage"]`, `["calm", "rag"]`, `did you mean "rage"?`},
		{`"id": "last", "hp": 10`, `"id": "last", "hp": 60`, "phases go downward"},
		{`"id": "last"`, `"id": "calm"`, "another phase called calm"},
		{`"monster": "drone"`, `"monster": "dron"`, `did you mean "drone"?`},
		{`"monster": "drone"`, `"monster": "queen"`, "a boss, which cannot be summoned"},
		{`"tree": "queen"`, `"tree": "quen"`, `did you mean "queen"?`},
		{`"tree": "queen"`, `"tree": "queen", "fleeHp": 9`, "fleeHp is for the standard tree"},
		{`"tree": "queen"`, `"tree": "queen", "leashRadius": 9`, "a boss's leash is its arena"},
		{`"tree": "queen"`, `"tree": {"type": "Chase"}`, "never uses this ability"},
		{`"Aggro"`, `"Leash(30)"`, "whatever its tree says"},
		{`"Aggro"`, `"Wander(30)"`, "would wander past"},
		{`"Aggro"`, `"Subtree(queen)"`, "contains itself"},
		{`"Aggro"`, `"Subtree(king)"`, `no tree "king"`},
		{`"Aggro"`, `"Aggro" "`, "syntax"},
		{`"maxStunS": 2,`, `"maxStunS": 2`, "syntax"},
		{`["tiny", "vast"]`, `["tiny", "vast", "Tiny"]`, "twice"},
		{`["honey", `, `["honey", "honey", `, "twice"},
		{`"stunS": 1, `, ``, "a reaction that lifts needs a stunS"},
		{`"light": "spin"`, `"light": "spun"`, `did you mean "spin"?`},
		{`"state": ["idle"]`, `"state": ["idel"]`, `did you mean "idle"?`},
		{`"state": ["idle"]`, `"state": ["broken"]`, "which nothing does to a monster that is broken"},
		{`{"weightClass": "tiny", "state"`, `{"weightClass": "tin", "state"`, `did you mean "tiny"?`},
		{`"launch": "flinch"}`, `"launch": "flinch"}, {"light": "none"}`, "this row decides nothing"},
		{`{"light": "none", `, `{"weightClass": "tiny", "light": "none", `, "no reaction of the weight class vast"},
		{`{"spin": "whirl"}`, `{"twirl": "whirl"}`, `no reaction "twirl"`},
	} {
		files := fullPack()
		for name, text := range files {
			files[name] = strings.Replace(text, tt.from, tt.to, 1)
		}
		if found := testkit.Check(t, files); len(found) != 1 || !strings.Contains(messages(found), tt.want) {
			t.Errorf("%s: want only %q, got\n%s", tt.to, tt.want, messages(found))
		}
	}
}

func TestTheManualsExamplesAreSound(t *testing.T) {
	files := testkit.Files{}
	for _, page := range []string{"monsters", "trees", "reactions"} {
		text, err := os.ReadFile("../../../docs/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		for _, example := range regexp.MustCompile("(?s)```jsonc\r?\n// (Monsters/\\S+)(.*?)```").FindAllStringSubmatch(string(text), -1) {
			files[example[1]] = example[2]
		}
	}
	files["Monsters/more.json"] = strings.Replace(files[bestiaryFile], `"id": "mud_boar"`, `"id": "sly_boar", "tree": "skirmisher"`, 1)
	c := testkit.Open(t, files)
	if tally := c.Check(); len(c.Diagnostics()) > 0 || !slices.Contains(tally.Monsters, "sly_boar") {
		t.Errorf("read %v\n%s", tally.Monsters, messages(c.Diagnostics()))
	}
}

func FuzzBestiary(f *testing.F) {
	full := fullPack()
	f.Add(full[bestiaryFile], full[treeFile], full[monster.CombatFile])
	f.Add(full[bestiaryFile], `"Subtree(queen)"`, `{"weightClasses": [""], "matrix": [{}]}`)
	f.Add(`{"monsters": [{"id": "a", "boss": {"phases": [{}]}, "abilities": [{"phases": "x"}], "tree": []}, null]}`, `null`, `[]`)
	f.Fuzz(func(t *testing.T, bestiary, tree, combat string) {
		c := testkit.Open(t, testkit.Files{bestiaryFile: bestiary, treeFile: tree, monster.CombatFile: combat})
		for _, m := range c.Bestiary().Monsters {
			if !m.Broken {
				c.MonsterSpecies(m)
				for state := range monster.States {
					m.Reaction(0, monster.State(state))
				}
			} else if c.Err() == nil {
				t.Errorf("%s is broken, and no error says why", m.ID)
			}
		}
	})
}
