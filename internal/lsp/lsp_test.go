package lsp_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lsp"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

const (
	roles = "Server/NPC/Roles/"
	beast = roles + "Beast.json"
	wolf  = roles + "Monsters/Wolf.json"
	look  = roles + "Look.json"
	fresh = roles + "New.json" // never saved
	run   = "Scenarios/Run.json"
	// odd takes another number of bytes, UTF-16 units and characters.
	odd = "/* Wölfe 🐺 狼 */ "
)

var mod = map[string]string{
	beast: `{
  "Type": "Abstract", "$Comment": "Anything that bites.",
  "Parameters": {
    "Health": { "Value": 10, "Description": "Hit points of a grown one." },
    "Pack": { "Value": "Pair" },
    "Secret": { "Value": 1, "Private": true }
  },
  "Appearance": "Wolf_Black", "NameTranslationKey": "beast", "MotionControllerList": [{ "Type": "Walk" }],
  "MaxHealth": { "Compute": "Health * 2 + Secret" },
  "StartState": "Idle",
  "Instructions": [
    { "Sensor": { "Type": "State", "State": "Idle" }, "Instructions": [
      { "Sensor": { "Type": "State", "State": ".Doze" }, "Actions": [{ "Type": "State", "State": "Hunt" }] },
      { "Sensor": { "Reference": "Look", "Modify": { "Far": { "Compute": "Health" } } }, "Actions": [{ "Type": "State", "State": ".Doze" }] } ] },
    { "Sensor": { "Type": "State", "State": "Hunt" }, "Actions": [
      { "Type": "Spawn", "Kind": "Wolf", "Flock": { "Compute": "Pack" } }, { "Type": "State", "State": "Idle" }] }
  ]
}`,
	wolf: `{
  "Type": "Variant", "Reference": "Beast",
  "Modify": { "Health": 25 }
}`,
	look: `{
  "Type": "Component", "Class": "Sensor", "Parameters": { "Far": { "Value": 8 } },
  "Content": { "Type": "Player", "Range": { "Compute": "Far" } }
}`,
	"Server/NPC/Flocks/Pair.json": `{ "Size": [2, 2] }`,
	run:                           `{ "NPCs": [{ "Name": "rex", "Role": "Wolf" }], "Expect": [{ "Event": "state", "Who": "rex", "To": "Hunt" }] }`,
}

// changed returns one of the mod's files with a text replaced, and with non-ASCII text ahead of it on its line.
func changed(name, old, now string) string {
	before, after, found := strings.Cut(mod[name], old)
	if !found {
		panic(old)
	}
	line := strings.LastIndex(before, "\n") + 1
	return before[:line] + odd + before[line:] + now + after
}

func demo() map[string]string {
	files := map[string]string{}
	must(0, fs.WalkDir(packs.Valley(), ".", func(name string, e fs.DirEntry, err error) error {
		if !e.IsDir() {
			files[name] = string(must(fs.ReadFile(packs.Valley(), name)))
		}
		return err
	}))
	return files
}

func TestFaultsFollowTheTypingAcrossFiles(t *testing.T) {
	t.Parallel()
	e := start(t, mod)
	e.write(beast, mod[beast])
	e.expect(beast)

	e.write(beast, strings.ReplaceAll(mod[beast], `"Health`, `"Life`))
	if list := e.expect(wolf, `unknown-parameter "Health"`); list[0].Severity != 1 || !strings.Contains(list[0].Message, "Beast has no parameter") {
		t.Errorf("got %+v", list)
	}
	e.close(beast) // unsaved
	e.expect(wolf)

	at := e.write(wolf, strings.ReplaceAll(changed(wolf, "Health", "Hel‸th"), "\n", "\r\n"))
	e.expect(wolf, `unknown-parameter "Helth"`)
	var actions []struct {
		Edit struct{ Changes map[string][]edit }
	}
	e.call("textDocument/codeAction", object{"textDocument": at["textDocument"], "range": object{"start": at["position"], "end": at["position"]},
		"context": object{"diagnostics": []any{}}}, &actions)
	if len(actions) != 1 || len(actions[0].Edit.Changes) != 1 {
		t.Fatalf("the fixes are %+v", actions)
	}
	for address, edits := range actions[0].Edit.Changes {
		e.write(wolf, apply(e.texts[pathOf(address)], edits...))
	}
	e.expect(wolf)

	e.write(wolf, changed(wolf, `25 }`, `25 "`))
	e.expect(wolf, `syntax "`)
	e.write(wolf, "\uFEFF"+mod[wolf])
	e.expect(wolf)

	e.write(run, changed(run, `"Wolf"`, `"New"`))
	e.expect(run, `missing-reference "New"`)
	e.write(fresh, mod[wolf])
	e.expect(run)
}

func TestAHalfTypedFileFaultsNoOther(t *testing.T) {
	t.Parallel()
	files := demo()
	e := start(t, files)
	for _, name := range []string{"throng.json", "Schedules/Asha.json", "Maps/Valley.json"} {
		e.write(name, files[name])
		e.write(name, strings.Replace(strings.Replace(files[name], "{\n", "{ oops\n", 1), `"Blocks": [`, `"Blocks": [{ "" },`, 1))
		e.expect(name, "syntax oops")
		e.call("textDocument/hover", object{"textDocument": object{"uri": "untitled:1"}, "position": position{}}, new(any)) // which waits for the rest
		for path, list := range e.shown {
			if len(list) > 0 && path != pathOf(e.address(name)) {
				t.Errorf("with %s half typed, %s has %+v", name, path, list)
			}
		}
		e.write(name, files[name])
		e.expect(name)
	}
}

func TestFaultsFollowTheDisk(t *testing.T) {
	t.Parallel()
	e := start(t, mod)
	e.write(wolf, changed(wolf, "Beast", "Brute"))
	e.expect(wolf, `missing-reference "Brute"`)
	e.save(roles+"Later/Brute.json", mod[beast])
	e.expect(wolf)
	e.save("throng.json", `{"Bases": ["../Nowhere"]}`)
	if list := e.expect(wolf, "unreadable "); !strings.Contains(list[0].Message, "Nowhere") {
		t.Errorf("got %+v", list)
	}
	if got := e.places("definition", e.write(wolf, changed(wolf, "Beast", "Be‸ast"))); got != "Beast.json:1" {
		t.Errorf("without its base, a definition is at %s", got)
	}
	e.save("../Nowhere/"+roles+"Late.json", mod[beast])
	e.expect(wolf)
	if got := e.places("definition", e.write(wolf, changed(wolf, "Beast", "La‸te"))); got != "Late.json:1" {
		t.Errorf("once its base is there, a definition is at %s", got)
	}
	e.write("../Nowhere/"+roles+"Late.json", changed(beast, `"Appearance"`, `"Bogus": 1, "Appearance"`))
	for !slices.ContainsFunc(e.shown[pathOf(e.address("../Nowhere/"+roles+"Late.json"))], func(d diagnostic) bool { return d.Code == "unknown-attribute" }) {
		e.receive() // a base that is opened is checked too
	}
}

type completion struct {
	rule, file, text string
	take, gives      string // an offer, and a part of the text once it is taken
	lacks            string // an offer that there must not be
}

func (e *editor) completes(cases []completion) {
	for _, tt := range cases {
		var list struct {
			Items []struct {
				Label, FilterText   string
				TextEdit            edit
				AdditionalTextEdits []edit
			}
		}
		at := e.write(tt.file, tt.text)
		e.call("textDocument/completion", at, &list)
		text, got, labels := strings.Replace(tt.text, "‸", "", 1), "", []string{}
		for _, item := range list.Items {
			if labels = append(labels, item.Label); item.Label == tt.lacks {
				e.t.Errorf("%s: %s is offered", tt.rule, tt.lacks)
			} else if item.Label == tt.take {
				got = apply(text, append(item.AdditionalTextEdits, item.TextEdit)...)
				// An editor shows only what fits the text from the edit's start to the cursor.
				if typed := text[offset(text, item.TextEdit.Range.Start):strings.Index(tt.text, "‸")]; !strings.HasPrefix(item.FilterText, typed) {
					e.t.Errorf("%s: %q does not fit %q", tt.rule, item.FilterText, typed)
				}
			}
		}
		if !strings.Contains(got, tt.gives) || tt.take == "" && tt.lacks == "" && len(labels) > 0 {
			e.t.Errorf("%s: want %s, got %s of %.300q", tt.rule, tt.gives, got, labels)
		}
		e.close(tt.file)
	}
}

func TestCompletionInRoles(t *testing.T) {
	t.Parallel()
	start(t, mod).completes([]completion{
		{"a file's first key", fresh, odd + `{‸`, "Type", `{"Type": "$0"`, "MaxHealth"},
		{"a file's type, unclosed", fresh, odd + `{"Type": "Va‸`, "Variant", `{"Type": "Variant"`, ""},
		{"a template", fresh, odd + `{"Type": "Variant", "Reference": "‸"}`, "Beast", `"Reference": "Beast"}`, "Look"},
		{"the starter's too", fresh, odd + `{"Type": "Variant", "Reference": ‸}`, "Template_Predator", `"Reference": "Template_Predator"}`, "New"},
		{"its parameters, with two brackets open", fresh, "{\n" + odd + `"Type": "Variant", "Reference": "Beast", "Modify": { "He‸`, "Health", `{ "Health": `, "Secret"},
		{"but none twice", wolf, changed(wolf, "25 }", "25 ‸}"), "Pack", `25, "Pack": }`, "Health"},
		{"a parameter's value, by what reads it", wolf, changed(wolf, `"Health": 25`, `"Pack": "P‸"`), "Pair", `"Pack": "Pair"`, "Wolf"},
		{"a type of sensor", beast, changed(beast, `"State", "State": "Hunt" }, "A`, `"Le‸" }, "A`), "Leash", `{ "Type": "Leash" }`, "Spawn"},
		{"a type of action", beast, changed(beast, `"Spawn"`, `"‸"`), "Spawn", `"Type": "Spawn", "Kind"`, "Leash"},
		{"an attribute of that type", look, changed(look, `"Range"`, `"Min‸ "Range"`), "MinRange", `"MinRange": $0, "Range"`, "Kind"},
		{"a key that is being changed", look, changed(look, `"Range"`, `"Min‸Rge"`), "MinRange", `"MinRange": { "Compute"`, "Type"},
		{"a Reference in place of a Type", look, changed(look, `"Type": "Player", "Range": { "Compute": "Far" }`, `‸`), "Reference", `{ "Reference": "$0" }`, "Range"},
		{"a component of the right class", beast, changed(beast, `"Look"`, `"‸"`), "Look", `"Reference": "Look"`, "Beast"},
		{"a component's parameter", beast, changed(beast, `"Far": { "Compute": "Health" }`, `F‸`), "Far", `{ "Far":  }`, "Health"},
		{"a parameter in an expression", beast, changed(beast, `+ Secret"`, `+ Se‸"`), "Secret", `* 2 + Secret" }`, "Far"},
		{"a function in an unclosed one", beast, changed(beast, `+ Secret"`, `+ ma‸`), "max", `* 2 + max($0)" }`, ""},
		{"a Compute", look, changed(look, `{ "Compute": "Far" }`, `‸`), "Compute", `"Range": { "Compute": "$0" } }`, "true"},
		{"a truth", look, changed(look, `"Range"`, `"Once": t‸, "Range"`), "true", `"Once": true, "Range"`, ""},
		{"a state", beast, changed(beast, `"StartState": "Idle"`, `"StartState": "H‸"`), "Hunt", `"StartState": "Hunt"`, ".Doze"},
		{"a sub-state of the one around", beast, changed(beast, `"State": ".Doze" }] }`, `"State": ".‸" }] }`), ".Doze", `"State": ".Doze" }] }`, ""},
		{"a role that can spawn", beast, changed(beast, `"Kind": "Wolf"`, `"Kind": "W‸`), "Wolf", `"Kind": "Wolf", "Flock"`, "Beast"},
		{"a timer of the file", look, changed(look, `"Player"`, `"And", "Sensors": [{"Type": "Timer", "Name": "Nap"}, {"Type": "Timer", "Name": "‸"}]`), "Nap", `"Name": "Nap"}]`, ""},
		{"a word", beast, changed(beast, `"StartState"`, `"DefaultPlayerAttitude": "‸", "StartState"`), "Hostile", `Attitude": "Hostile",`, ""},
		{"a function that has its brackets", beast, changed(beast, `+ Secret"`, `+ m‸x(1, 2)"`), "max", `+ max(1, 2)"`, ""},
		{"nothing after a closing quote", wolf, changed(wolf, `25`, `"a"‸`), "", "", ""},
		{"nothing in a number", wolf, changed(wolf, `25`, `2.‸`), "", "", ""},
		{"nor in one of an expression", beast, changed(beast, `* 2`, `* 2.‸`), "", "", ""},
		{"in a folder that is not saved either", roles + "Far/Down/New.json", `{"Type": "V‸`, "Variant", `"Variant"`, ""},
		{"nothing in another project's files", "../web/locations/en.json", `{"‸`, "", "", ""},
		{"nothing in a comment", wolf, changed(wolf, `25`, `25 /* ‸ */`), "", "", ""},
		{"nothing outside a pack's files", "manifest.json", `{"‸`, "", "", ""},
	})
}

func TestCompletionInOurOwnFormats(t *testing.T) {
	t.Parallel()
	const bestiary, quests, schedule = "Monsters/more.json", "Quests/more.json", "Schedules/More.json"
	start(t, demo()).completes([]completion{
		{"a scenario's key", run, odd + `{"seed": 1, "Du‸`, "Duration", `"Duration": `, "Seed"},
		{"a monster", run, odd + `{"npcs": [{"monster": "or‸"`, "orchard_boar", `"monster": "orchard_boar"`, "Wolf"},
		{"one of the cast", run, odd + `{"Players": [{"Name": "zoë"}], "Script": [{"Do": "Hit", "Who": "z‸`, "zoë", `"Who": "zoë"`, ""},
		{"the keys of a verb", run, odd + `{"Script": [{"do": "hit", ‸}]}`, "Damage", `"Damage": }`, "Speed"},
		{"a state of the cast", run, odd + `{"NPCs": [{"Role": "Wolf"}], "Expect": [{"Event": "state", "To": "Fi‸"}]}`, "Fight", `"To": "Fight"`, "Sheep"},
		{"one who has no Name", run, odd + `{"NPCs": [{"Schedule": "schedule.m*"}], "Expect": [{"Who": "‸"}]}`, "maud", `"Who": "maud"`, "asha"},
		{"a block of this schedule", schedule, odd + `{"Blocks": [{"BlockId": "block.a"}], "Variations": [{"Blocks": [{"BlockId": "‸"}]}]}`, "block.a", `"block.a"}]}]`, "block.evening"},
		{"a phase of this boss", bestiary, odd + `{"monsters": [{"boss": {"phases": [{"id": "x"}]}}, {"boss": {"phases": [{"id": "y"}]}, "abilities": [{"phases": "‸"}]}]}`, "y", `"phases": "y"`, "x"},
		{"a location", schedule, odd + `{"Blocks": [{"LocationId": "location.‸"}]}`, "location.green", `"LocationId": "location.green"`, ""},
		{"a day", schedule, odd + `{"DayPatterns": [{"Days": ["Monday", ‸]}]}`, "Market", `["Monday", "Market"]`, ""},
		{"a monster's key", bestiary, odd + `{"monsters": [{"id": "a", "ag‸"}]}`, "aggroRadius", `"aggroRadius": }`, "id"},
		{"a node", "Monsters/Trees/a.json", odd + `{"type": "Selector", "children": ["Wa‸"]}`, "Wander", `["Wander"]`, "Selector"},
		{"an ability in a node", bestiary, odd + `{"monsters": [{"abilities": [{"id": "hoof"}], "tree": {"type": "Not", "child": "UseAbility(h‸"}}]}`, "hoof", `"UseAbility(hoof$0)"`, ""},
		{"a quest", quests, odd + `{"quests": [{"id": "a", "requires": "cr‸"}]}`, "cracked_bell", `"requires": "cracked_bell"`, ""},
		{"a giver", quests, odd + `{"quests": [{"giver": ‸`, "npc.edda", `"giver": "npc.edda"`, ""},
	})
}

func TestHover(t *testing.T) {
	t.Parallel()
	e := start(t, mod)
	for _, tt := range []struct{ rule, file, text, marked, want string }{
		{"an expression, in each role", beast, changed(beast, "Health * 2", "Health ‸* 2"), `"Health * 2 + Secret"`,
			"`21` for Beast, set in Beast.json:9\n\n`51` for Wolf, set in Beast.json:9"},
		{"its attribute", beast, changed(beast, "MaxHealth", "Max‸Health"), `"MaxHealth"`, "`51` for Wolf, set in Beast.json:9\n\n**MaxHealth**: "},
		{"a parameter", beast, changed(beast, `"Health"`, `"He‸alth"`), "Health", "`10` for Beast, set in Beast.json:4\n\n`25` for Wolf, set in Wolf.json:3"},
		{"a value that is handed through", look, changed(look, `"Far" }`, `"F‸ar" }`), "Far", "`25` for Wolf, set in Wolf.json:3\n\n**Far**, by default `8` in Look.json:2"},
		{"a setting, half typed", wolf, changed(wolf, "\"Health\": 25 }\n}", `"Hea‸lth": 30, "Pa`), "Health",
			"`30` for Wolf, set in Wolf.json:3\n\n**Health**, by default `10` in Beast.json:4. Hit points of a grown one."},
		{"a type", look, changed(look, `"Player"`, `"Pla‸yer"`), `"Player"`, "**Player**: "},
		{"an attribute's bounds", look, changed(look, `"Range"`, `"‸Range"`), `"Range"`, "Takes number, above 0"},
		{"a template", wolf, changed(wolf, "Beast", "Be‸ast"), "Beast", `Beast.json, in Mÿ Mod \#1. Anything that bites.`},
		{"a key of ours", run, changed(run, `"NPCs"`, `"se‸ed": 2, "NPCs"`), `"seed"`, "**Seed**: The same seed gives the same events. Default: 1."},
		{"a file's text stays text", beast, strings.Replace(changed(beast, `"Health"`, `"He‸alth"`), "Hit points", "![a](b) <img>", 1), "Health", `!\[a\](b) \<img\>`},
	} {
		var hover struct {
			Contents struct{ Value string }
			Range    stretch
		}
		e.call("textDocument/hover", e.write(tt.file, tt.text), &hover)
		got := regexp.MustCompile(`\[([\w.:]+)]\(<file:[^>]*#L\d+>\)`).ReplaceAllString(hover.Contents.Value, "$1")
		if marked := e.marked(e.address(tt.file), hover.Range); !strings.Contains(got, tt.want) || marked != tt.marked {
			t.Errorf("%s: on %s, got:\n%s", tt.rule, marked, got)
		}
		e.close(tt.file)
	}
}

func TestDefinitionsAndReferences(t *testing.T) {
	t.Parallel()
	e := start(t, mod)
	for _, tt := range []struct{ rule, file, text, definitions, references string }{
		{"a template", wolf, changed(wolf, "Beast", "Be‸ast"), "Beast.json:1", "Wolf.json:2 Beast"},
		{"a role, in any letter case", run, changed(run, "Wolf", "wo‸lf"), "Wolf.json:1", "Beast.json:16 Wolf, Run.json:1 wolf"},
		{"the file itself", look, changed(look, "Class", "Cl‸ass"), "nowhere", "Beast.json:14 Look"},
		{"a setting, half typed", wolf, changed(wolf, "Health\": 25 }\n}", `Hea‸lth": `), "Beast.json:4 Health",
			"Beast.json:9 Health, Beast.json:14 Health, Wolf.json:3 Health"},
		{"a word of an expression", beast, changed(beast, "+ Secret", "+ Se‸cret"), "Beast.json:6 Secret", "Beast.json:9 Secret"},
		{"an id in a parameter", beast, changed(beast, "Pair", "Pa‸ir"), "Pair.json:1", "Beast.json:5 Pair"},
		{"a sub-state", beast, changed(beast, `".Doze" }] }`, `".Do‸ze" }] }`), "Beast.json:13 .Doze", "Beast.json:13 .Doze, Beast.json:14 .Doze"},
		{"a state, from a scenario", run, changed(run, "Hunt", "Hu‸nt"), "Beast.json:15 Hunt", "Beast.json:13 Hunt, Beast.json:15 Hunt, Run.json:1 Hunt"},
		{"one of the cast", run, changed(run, `"Who": "rex"`, `"Who": "re‸x#2"`), "Run.json:1 rex", "Run.json:1 rex#2"},
	} {
		at := e.write(tt.file, tt.text)
		if got := e.places("definition", at); got != tt.definitions {
			t.Errorf("%s is defined at %s", tt.rule, got)
		}
		if got := e.places("references", at); got != tt.references {
			t.Errorf("%s is used at %s", tt.rule, got)
		}
		e.close(tt.file)
	}
}

func TestABaseInAnArchiveCanBeFollowed(t *testing.T) {
	t.Parallel()
	base := must(os.Create(filepath.Join(t.TempDir(), "Assets.zip")))
	archive := zip.NewWriter(base)
	must(0, errors.Join(archive.AddFS(testkit.Files{beast: mod[beast], look: mod[look], "Server/NPC/Flocks/Pair.json": "{}"}.FS()), archive.Close(), base.Close()))
	e := start(t, map[string]string{wolf: mod[wolf]}, base.Name())
	var found []location
	e.call("textDocument/definition", e.write(wolf, changed(wolf, "Beast", "Be‸ast")), &found)
	copied := found[0].URI
	if text := string(must(os.ReadFile(pathOf(copied)))); text != mod[beast] {
		t.Fatalf("%s has %s", copied, text)
	}
	if got := e.places("definition", e.write(copied, strings.Replace(mod[beast], `"Look"`, `"Lo‸ok"`, 1))); got != "Look.json:1" {
		t.Errorf("from the copy, a definition is at %s", got)
	}
	e.write(wolf, changed(wolf, "25", "-25"))
	if list := e.expect(wolf, "bad-value -25", "bad-value -25"); len(list[0].RelatedInformation) == 0 {
		t.Errorf("a fault in the base does not lead there: %+v", list)
	}
	e.call("shutdown", nil, new(any))
	if e.send(object{"method": "exit"}); <-e.ended != nil {
		t.Error("an orderly end is a failure")
	} else if _, err := os.Stat(pathOf(copied)); err == nil {
		t.Error("the copy outlives the server")
	}
}

func TestTheOrderOfMessagesIsHeldTo(t *testing.T) {
	t.Parallel()
	e := connect(t, mod)
	want := func(code int, method string, params any) {
		if got := e.call(method, params, new(any)); got != code {
			t.Errorf("%s: got the code %d, want %d", method, got, code)
		}
	}
	want(-32002, "textDocument/hover", object{})
	want(0, "initialize", object{"capabilities": object{}})
	want(-32601, "textDocument/rename", object{})
	want(-32602, "textDocument/hover", object{"position": "here"})
	e.send(object{"method": "textDocument/didOpen", "params": 5})
	want(0, "textDocument/hover", object{"textDocument": object{"uri": "untitled:1"}, "position": position{}})
	at := e.write(wolf, mod[wolf])
	e.send(object{"method": "textDocument/didChange", "params": object{"textDocument": object{"uri": e.address(wolf), "version": 1},
		"contentChanges": []object{{"range": stretch{position{1, 35}, position{1, 40}}, "text": "Look"}}}})
	if at["position"] = (position{1, 36}); e.places("definition", at) != "Look.json:1" {
		t.Error("a change to a part of a file is lost")
	}
	at["position"] = position{99, 99}
	want(0, "textDocument/completion", at)
	if must(0, e.conn.Close()); !errors.Is(<-e.ended, lsp.ErrNoShutdown) {
		t.Error("an editor that just goes is no failure")
	}
}

// Any file, cut off or torn anywhere, gets answers, and the server's log stays empty.
func TestTornFilesGetAnswers(t *testing.T) {
	t.Parallel()
	files, dice := demo(), rand.New(rand.NewPCG(1, 2))
	e := start(t, files)
	must(0, fs.WalkDir(packs.Valley(), ".", func(name string, _ fs.DirEntry, err error) error {
		for text := []rune(files[name]); len(text) > 0 && dice.IntN(4) > 0; {
			from := dice.IntN(len(text))
			to := min(len(text), from+[]int{0, 1, 9, len(text)}[dice.IntN(4)])
			at := e.write(name, string(text[:from])+"‸"+string(text[to:]))
			for _, method := range []string{"completion", "hover", "definition", "references"} {
				if code := e.call("textDocument/"+method, at, new(any)); code != 0 {
					t.Fatalf("%s in %s, at %d: code %d", method, name, from, code)
				}
			}
		}
		return err
	}))
}
