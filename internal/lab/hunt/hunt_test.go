package hunt_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/hunt"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

var usual = hunt.Options{FirstSeed: 1, Seeds: 3}

// run hunts in what has one of some ids or, without any, in everything. The packs must pass the check.
func run(t *testing.T, c *content.Content, o hunt.Options, ids ...string) *hunt.Report {
	t.Helper()
	subjects, err := hunt.Subjects(c)
	if err != nil {
		t.Fatal(err)
	}
	subjects = slices.DeleteFunc(subjects, func(s hunt.Subject) bool { return ids != nil && !slices.Contains(ids, s.ID) })
	r, err := hunt.Run(t.Context(), c, subjects, o)
	if err != nil || r.Trials == 0 {
		t.Fatalf("nothing was hunted: %v", err)
	}
	return r
}

func text(t *testing.T, r *hunt.Report) string {
	t.Helper()
	var scenarios []string
	for _, f := range r.Findings {
		scenarios = append(scenarios, f.Scenario)
	}
	var out strings.Builder
	if err := r.WriteText(&out, scenarios); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// passes judges a scenario as throng test does.
func passes(t *testing.T, files testkit.Files, text string) bool {
	t.Helper()
	files = maps.Clone(files)
	files["Scenarios/Found.json"] = text
	c := testkit.Open(t, files)
	s, err := scenario.Load(c, c.Scenarios()[0])
	if err != nil || len(s.Warnings()) > 0 {
		t.Fatalf("it does not load cleanly: %v\n%s", err, text)
	}
	return s.Try(t.Context(), s.FirstSeed(), 1, func(int64, int64) {}).Passed()
}

func TestEachPlantedFaultIsFoundAndItsScenarioPassesOnceMended(t *testing.T) {
	for _, p := range plants {
		t.Run(p.slip, func(t *testing.T) {
			t.Parallel()
			r := run(t, testkit.Open(t, p.pack()), usual, p.id)
			i := slices.IndexFunc(r.Findings, func(f *hunt.Finding) bool { return f.Kind == p.kind && strings.Contains(f.Sentence(), p.says) })
			if i < 0 {
				t.Fatalf("want %s with %q, got:\n%s", p.kind, p.says, text(t, r))
			}
			f := r.Findings[i]
			if line, _ := f.At.Position(); !strings.Contains(strings.Split(f.At.File.Text, "\n")[line-1], p.blames) {
				t.Errorf("%s has no %s", f.At, p.blames)
			}
			if steps := strings.Count(f.Scenario, `"Second"`); steps > 5 {
				t.Errorf("it was shrunk only to %d steps:\n%s", steps, f.Scenario)
			}
			if planted, mended := passes(t, p.pack(), f.Scenario), passes(t, sound, f.Scenario); planted || !mended {
				t.Errorf("it passes with the fault: %v, and without: %v\n%s", planted, mended, f.Scenario)
			}
		})
	}
}

func TestSoundPacksHaveNoFindings(t *testing.T) {
	for name, source := range map[string]content.Source{"sound": {Files: sound.FS()}, "valley": {Files: packs.Valley()}, "starter": {Files: packs.Starter()}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source.Place = name
			c, err := content.Open(content.Options{Packs: []content.Source{source}})
			if err != nil {
				t.Fatal(err)
			}
			o, ids := hunt.Options{FirstSeed: 1, Seeds: 1}, []string(nil)
			switch name {
			case "sound":
				o = usual
			case "valley": // all the other days take too long for here
				subjects, _ := hunt.Subjects(c)
				for _, s := range subjects {
					if s.Sort != hunt.Schedule || c.Book().Schedule(s.ID).Role.Text != "" {
						ids = append(ids, s.ID)
					}
				}
			}
			if r := run(t, c, o, ids...); len(r.Findings) > 0 {
				t.Error(text(t, r))
			}
		})
	}
}

func TestVariantsShareAFindingForAnyNumberOfWorkers(t *testing.T) {
	var reports []string
	for _, workers := range []int{1, 3} {
		r := run(t, testkit.Open(t, plants[3].pack()), hunt.Options{FirstSeed: 1, Seeds: 1, Workers: workers}, "Hound", "Mastiff")
		if len(r.Findings) != 1 || r.Findings[0].ID != "Hound" || !slices.Equal(r.Findings[0].Also, []string{"Mastiff"}) {
			t.Fatal(text(t, r))
		}
		reports = append(reports, text(t, r))
	}
	if reports[0] != reports[1] {
		t.Errorf("one worker:\n%s\nthree:\n%s", reports[0], reports[1])
	}
}

func TestAStateOfRestIsNoDeadEnd(t *testing.T) {
	const wakes = `"StartState": "Dormant", "Instructions": [
		{"Sensor": {"Type": "State", "State": "Dormant"}, "Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "State", "State": "Awake"}]}]},
		{"Sensor": {"Type": "State", "State": "Awake"}, "Instructions": [BEFORE {"Sensor": SENSOR, "Actions": [{"Type": "State", "State": "Dormant"}]}]}]`
	const never = `{"Type": "Weather", "Weathers": []}`
	for _, tt := range []struct {
		rule, before, sensor string
		findings             int
	}{
		{"the next player ends it", "", `{"Type": "Damage"}`, 0},
		{"the hour ends it", "", `{"Type": "Time", "Period": [19, 21]}`, 0},
		{"a plug-in's sensor can end it", "", `{"Type": "MyModsBell"}`, 0},
		{"a plug-in's action may", `{"Actions": [{"Type": "MyModsSpell", "Once": true}]},`, never, 0},
		{"a sound does not", `{"Actions": [{"Type": "PlaySound", "SoundEventId": "Hum", "Once": true}]},`, never, 1},
		{"nothing does", "", never, 1},
	} {
		golem := testkit.Role(strings.NewReplacer("BEFORE", tt.before, "SENSOR", tt.sensor).Replace(wakes))
		r := run(t, testkit.Open(t, testkit.Files{"Golem": golem}), hunt.Options{Seeds: 1})
		if len(r.Findings) != tt.findings {
			t.Errorf("%s:\n%s", tt.rule, text(t, r))
		}
	}
}

func TestAMonsterThatAttacksByAPlugInIsNoStandoff(t *testing.T) {
	files := plant{file: bestiary, old: `"UseAbility(1)", "UseAbility(2)", "BasicAttack"`, new: `"MyModsBreath"`}.pack()
	if r := run(t, testkit.Open(t, files), hunt.Options{Seeds: 1}, "boar"); len(r.Findings) > 0 {
		t.Error(text(t, r))
	}
}

func TestAFaultIsAFinding(t *testing.T) {
	files := testkit.Files{"Odd one: <1>": testkit.Role(`"Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "Explode"}]}]`)}
	explode := role.DefineAction("Explode", "Fails.", func(*role.Attrs) *role.Action { return role.Do(func(*role.NPC) { panic("no fuse") }) })
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: files.FS()}}, Plugins: []*schema.Builder{explode}})
	if err != nil {
		t.Fatal(err)
	}
	r := run(t, c, hunt.Options{Seeds: 1})
	if len(r.Findings) != 1 || r.Findings[0].Name != "Odd_one___1__Fault" || !strings.Contains(r.Findings[0].Sentence(), "no fuse") {
		t.Error(text(t, r))
	}
}

func TestAnInterruptedHuntReportsWhatItHasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	subjects := []hunt.Subject{{Sort: hunt.Role, ID: "Hound"}, {Sort: hunt.Role, ID: "Mastiff"}}
	r, err := hunt.Run(ctx, testkit.Open(t, plants[3].pack()), subjects, hunt.Options{Seeds: 50, Workers: 1, Progress: func(int64, int64) { cancel() }})
	if err != nil || !r.Interrupted || len(r.Findings) != 1 || len(r.Hunted) != 0 {
		t.Fatalf("%v, %+v", err, r)
	}
	if passes(t, plants[3].pack(), r.Findings[0].Scenario) {
		t.Error("the scenario passes")
	}
}
