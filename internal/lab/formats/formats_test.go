package formats_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// validator judges files by the schemas as they are written out, with a library that is not ours.
func validator(c *content.Content) func(formats.Format, *jsondoc.Value) error {
	book, compiled := formats.Describe(c), map[formats.Format]*jsonschema.Schema{}
	return func(f formats.Format, root *jsondoc.Value) error {
		if compiled[f] == nil {
			compiler := jsonschema.NewCompiler()
			must(0, compiler.AddResource(f.Name(), must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(f.Schema(book))))))))
			compiled[f] = must(compiler.Compile(f.Name()))
		}
		return compiled[f].Validate(root.Plain())
	}
}

func validateAll(t *testing.T, source content.Source, least int) {
	t.Parallel()
	c := must(content.Open(content.Options{Packs: []content.Source{source}}))
	validate, count, layers := validator(c), 0, c.Layers()
	for _, e := range layers[len(layers)-1].Everything() {
		if f, known := formats.Of(e.UnderRoot()); known {
			if count++; validate(f, e.Read(new(diag.Log))) != nil {
				t.Errorf("%s: %.1500v", e.Path(), validate(f, e.Read(new(diag.Log))))
			}
		}
	}
	if t.Logf("%d files", count); count < least {
		t.Errorf("only %d files have a format", count)
	}
}

func TestTheBaseValidates(t *testing.T) { validateAll(t, testkit.Base(t), 1000) }

func TestOurPacksValidate(t *testing.T) {
	for name, files := range map[string]fs.FS{"valley": packs.Valley(), "starter": packs.Starter(), "template": packs.Template()} {
		t.Run(name, func(t *testing.T) { validateAll(t, content.Source{Place: name, Files: files}, 7) })
	}
}

func TestSchemasTellSlipsFromHabits(t *testing.T) {
	validate := validator(testkit.Open(t, testkit.Files{pack.SettingsFile: `{"Plugins": [{"Type": "Smells", "Kind": "Sensor"}, {"Type": "Howl", "Kind": "Node"}]}`}))
	sensor := func(text string) string {
		return `{"Type": "Generic", "Appearance": "Rat", "MaxHealth": 5, "NameTranslationKey": "rat", "MotionControllerList": [{"Type": "Walk"}],
			"Instructions": [{"Sensor": ` + text + `}]}`
	}
	const role, run, tree = "Server/NPC/Roles/Rat.json", "Scenarios/Run.json", "Monsters/Trees/a.json"
	for _, tt := range []struct{ rule, path, text, fault string }{
		{"a sound sensor", role, sensor(`{"Type": "Leash", "Range": 5, "$Comment": "x"}`), ""},
		{"a computed attribute", role, sensor(`{"Type": "Leash", "Range": {"Compute": "Far"}}`), ""},
		{"a declared plug-in", role, sensor(`{"Type": "Smells", "Of": "fish"}`), ""},
		{"a misspelt type", role, sensor(`{"Type": "Leesh", "Range": 5}`), "/Sensor/Type"},
		{"a misspelt attribute", role, sensor(`{"Type": "Leash", "Range": 5, "Rnage": 5}`), "Rnage"},
		{"an attribute of the wrong type", role, sensor(`{"Type": "Leash", "Range": "5"}`), "/Sensor/Range"},
		{"a number out of range", role, sensor(`{"Type": "Leash", "Range": -5}`), "/Sensor/Range"},
		{"a missing attribute", role, sensor(`{"Type": "Leash"}`), "Range"},
		{"letter case in a role", role, sensor(`{"Type": "Leash", "range": 5}`), "range"},
		{"a stray key by a reference", role, sensor(`{"Reference": "A", "Modfy": {}}`), "Modfy"},
		{"a variant with no template", role, `{"Type": "Variant"}`, "Reference"},
		{"a component of another class", role, `{"Type": "Component", "Class": "Action", "Content": {"Type": "Leash", "Range": 5}}`, "/Content/Type"},
		{"letter case in our own", run, `{"npcs": [{"ROLE": "Rat"}], "script": [{"second": 1, "do": "hit", "target": "rat"}]}`, ""},
		{"a wrong value in any letter case", run, `{"npcs": [{"ROLE": 5}]}`, "/npcs/0/ROLE"},
		{"a key of another verb", run, `{"Script": [{"Second": 1, "Do": "Crouch", "Who": "a", "Damage": 1}]}`, "Damage"},
		{"an unknown verb", run, `{"Script": [{"Second": 1, "do": "Hti"}]}`, "/Script/0/do"},
		{"a short place", run, `{"NPCs": [{"At": [1, 2]}]}`, "/NPCs/0/At"},
		{"a tree in short", tree, `{"type": "selector", "children": ["Wander(6)", {"type": "Howl", "pitch": 2}]}`, ""},
		{"a node that lacks its argument", tree, `{"type": "UseAbility"}`, "id"},
		{"a short schedule", "Schedules/a.json", `{"npcId": "npc.a", "spots": [[0, 0, 0], "location.well"]}`, ""},
		{"a block with no id", "Schedules/a.json", `{"ScheduleId": "s", "NpcId": "n", "Blocks": [{"StartTime": "8:00"}]}`, "BlockId"},
		{"a schema's own key", "throng.json", `{"$schema": "x", "Bases": ["game"]}`, ""},
	} {
		f, _ := formats.Of(tt.path)
		err := validate(f, jsondoc.Parse(&diag.File{Text: tt.text}, new(diag.Log)))
		if tt.fault == "" && err != nil || tt.fault != "" && (err == nil || !strings.Contains(err.Error(), tt.fault)) {
			t.Errorf("%s: want a fault at %q, got %v", tt.rule, tt.fault, err)
		}
	}
}

func TestEveryKeyOfEveryFormatIsDescribed(t *testing.T) {
	book, seen := formats.Describe(testkit.Open(t, testkit.Files{pack.SettingsFile: "{}"})), map[*form.Form]bool{}
	var visit func(f *form.Form, path string)
	visit = func(f *form.Form, path string) {
		if f == nil || seen[f] {
			return
		}
		seen[f] = true
		for _, k := range f.Keys {
			if visit(k.Form, path+"/"+k.Name); k.Doc == "" {
				t.Errorf("%s/%s has no doc tag", path, k.Name)
			}
		}
		for _, one := range append([]*form.Form{f.Entry}, f.Any...) {
			visit(one, path)
		}
		for _, one := range f.Cases {
			visit(one, path)
		}
		if f.Rest != nil {
			visit(f.Rest.Form, path+"/*")
		}
	}
	for _, f := range formats.All {
		visit(book.Named(f.Noun), f.Noun)
	}
	if names := book.Undefined(); len(names) > 0 {
		t.Errorf("these forms are used, and not defined: %q", names)
	}
}

func TestAFileHasTheFormatOfItsPlace(t *testing.T) {
	for path, want := range map[string]string{"server/npc/roles/Deep/Down/Rat.JSON": "role", "Monsters/combat-states.json": "combat states",
		"Monsters/More/a.json": "bestiary", "Monsters/Trees/a.json": "tree", "Art/Signoffs/a.signoff.json": "sign-off", "throng.json": "settings",
		"Server/Models/Rat.json": "", "Maps/a.png": "", "manifest.json": ""} {
		if f, _ := formats.Of(filepath.ToSlash(path)); f.Noun != want {
			t.Errorf("%s is %q, want %q", path, f.Noun, want)
		}
	}
}
