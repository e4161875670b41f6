package spawn_test

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

func errorsOf(list []diag.Diagnostic) (text string) {
	for _, d := range list {
		if d.Severity == diag.Error {
			text += d.Span.Path() + ": " + d.WholeMessage() + "\n"
		}
	}
	return text
}

func TestACheckFollowsEveryReference(t *testing.T) {
	// A base's faults show only where the pack meets them.
	base := content.Source{Place: "base", Files: testkit.Files{
		"Dam": testkit.Role(`"FlockSpawnTypes": ["Runt"]`), "Runt": testkit.Role(`"MaxHealth": {"Compute": "0 - 5"}`),
		"Mould": strings.Replace(testkit.Role(""), "Generic", "Abstract", 1), flocks + "Backward.json": `{"Size": [3, 2]}`}.FS()}
	for _, tt := range []struct {
		files testkit.Files
		want  string
	}{
		{rule(`"NPCs": [{"Id": "Dam"}]`), ""},
		{rule(`"NPCs": [{"Id": "Dam", "Flock": "Trio"}]`), "Runt.json: MaxHealth"},
		{testkit.Files{markers + "Post.json": `{"NPCs": [{"Name": "Dam", "Flock": {"Size": [2, 2]}}]}`}, "Runt.json: MaxHealth"},
		{rule(`"NPCs": [{"Id": "Ratt"}]`), `there is no role "Ratt"`},
		{rule(`"NPCs": [{"Id": "Mould"}]`), "no NPC can be made from it"},
		{rule(`"NPCs": [{"Weight": 1}]`), `needs "Id"`},
		{rule(`"NPCs": [{"Id": "Rat", "Flock": "Tri"}]`), `there is no flock "Tri"`},
		{rule(`"NPCs": [{"Id": "Rat", "Flock": "Backward"}]`), "Backward.json: Size must go"},
		{rule(`"NPCs": [{"Id": "Rat", "Flock": {"Type": "Weighted"}}]`), "needs SizeWeights"},
		{rule(`"NPCs": [{"Id": "Rat", "Flock": 3}]`), "Flock must be"},
		{rule(`"NPCs": [], "LightRanges": {"Light": [9, 1]}`), "Light must go"},
		{testkit.Files{rules + "Meadow.json": `{"NPCs": []}`}, `needs "Environments"`},
		{testkit.Files{beacons + "Nest.json": `{"NPCs": [], "SpawnSuppression": "Kamp"}`}, `there is no spawn suppression "Kamp"`},
		{testkit.Files{beacons + "Nest.json": `{"NPCs": [], "ConcurrentSpawnsRange": [2, 1]}`}, "ConcurrentSpawnsRange must go"},
		{testkit.Files{markers + "Post.json": `{"NPCs": [{"SpawnAfterGameTime": "soon"}]}`}, "expected a duration"},
		{testkit.Files{suppressions + "Camp.json": `{"SuppressedGroups": ["Bats"]}`}, `there is no group "Bats"`},
	} {
		if got := errorsOf(testkit.Check(t, with(tt.files), base)); !strings.Contains(got, tt.want) || strings.Count(got, "\n") != min(len(tt.want), 1) {
			t.Errorf("%v gives the errors %q, want %q", tt.files, got, tt.want)
		}
	}
}

func TestACheckWarnsOfWhatWouldPassInSilence(t *testing.T) {
	beacon := func(keys string) testkit.Files {
		return testkit.Files{beacons + "Nest.json": `{"NPCs": [{"Id": "Wolf_Black"}], ` + keys + `}`}
	}
	for _, tt := range []struct {
		files testkit.Files
		want  string
	}{
		{beacon(`"NPCSpawnState": "Combat", "TargetSlot": "LockedTarget", "MoonPhaseRange": [4, 0]`), ""},
		{beacon(`"NPCSpawnState": "Combet"`), `Wolf_Black has no state "Combet"`},
		{beacon(`"NPCSpawnState": "Combat", "TargetSlot": "Locked"`), `Wolf_Black has no target slot "Locked"`},
		{beacon(`"MoonPhaseRange": [5, 7]`), "holds no phase"},
		{beacon(`"MoonPhaseRange": [1.2, 1.8]`), "holds no phase"},
		{rule(`"NPCs": [{"Id": "Rat", "Weight": 0}]`), "no entry with a Weight above 0"},
		{testkit.Files{markers + "Post.json": `{"NPCs": []}`}, "no entry with a Weight above 0"},
		{testkit.Files{"Server/NPC/Spawn/Beacon/Nest.json": `{}`}, "nothing reads a spawn file in this folder"},
		{testkit.Files{"Server/NPC/Spawn/!Old.json": `{}`}, ""},
	} {
		got := slices.DeleteFunc(testkit.Check(t, with(tt.files)), func(d diag.Diagnostic) bool { return d.Code == diag.DeadEndState })
		if len(got) != min(len(tt.want), 1) || len(got) == 1 && (got[0].Severity != diag.Warning || !strings.Contains(got[0].Message, tt.want)) {
			t.Errorf("%v gives %v, want the warning %q", tt.files, got, tt.want)
		}
	}
}

func TestAScenarioNamesOnlyWhatIsThere(t *testing.T) {
	for text, want := range map[string]string{
		`{"Spawning": {"Environment": "Medow"}}`:                                      `lists the environment "Medow"`,
		`{"Spawning": {"Beacons": [{"Beacon": "Nets"}]}}`:                             `there is no spawn beacon "Nets"`,
		`{"Spawning": {"Markers": [{}]}}`:                                             `needs "Marker"`,
		`{"Spawning": {"Environment": "Meadow", "MinDistance": 9, "MaxDistance": 8}}`: "must be below",
		`{"Script": [{"Second": 1, "Do": "SetMoonPhase", "To": 5}]}`:                  "from 0 to 4",
	} {
		c := testkit.Open(t, with(testkit.Files{"Scenarios/Test.json": text}))
		if _, err := scenario.Load(c, c.Scenarios()[0]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestTheBaseGamesSpawnFilesLoadAndSpawn(t *testing.T) {
	c, err := content.Open(content.Options{Packs: []content.Source{testkit.Base(t)}})
	if err != nil {
		t.Fatal(err)
	}
	c.Check()
	for _, name := range c.Environments() {
		if _, err := c.Environment(name); err != nil {
			t.Fatal(err)
		}
	}
	if got := errorsOf(c.Diagnostics()); got != "" {
		t.Error(got)
	}
	testkit.Expect(t, nil, `{"Duration": 30, "Players": [{"Name": "ada"}], "Spawning": {"Environment": "Env_Zone1_Plains"},
		"Expect": [{"Event": "spawn", "Count": [21, 40]}]}`, 1, testkit.Base(t))
}

// statedOdds reads a flock file apart from the code under test, and returns the weight of each size.
func statedOdds(root *jsondoc.Value) (odds map[int]float64, total float64) {
	odds = map[int]float64{}
	if root.Get("Type").Text() == "Weighted" {
		for i, w := range root.Get("SizeWeights").List() {
			odds[max(int(root.Get("MinSize").NumberOr(1)), 1)+i] = w.Num
		}
	} else if size := root.Get("Size").List(); size != nil {
		for n := int(size[0].Num); n <= int(size[1].Num); n++ {
			odds[n] = 1
		}
	} else {
		odds[1] = 1
	}
	for _, w := range odds {
		total += w
	}
	return odds, total
}

func TestFlockSizesFitTheirOdds(t *testing.T) {
	for name, source := range map[string]func(*testing.T) fs.FS{
		"own": func(*testing.T) fs.FS {
			return testkit.Files{flocks + "Bare.json": `{}`, flocks + "Range.json": `{"Size": [2, 7]}`,
				flocks + "Gap.json": `{"Type": "Weighted", "MinSize": 0, "SizeWeights": [0.5, 0, 30, 2]}`}.FS()
		},
		"starter": func(*testing.T) fs.FS { return packs.Starter() },
		"valley":  func(*testing.T) fs.FS { return packs.Valley() },
		"base":    func(t *testing.T) fs.FS { return os.DirFS(testkit.Base(t).Place) },
	} {
		t.Run(name, func(t *testing.T) {
			pack := source(t)
			c := testkit.Open(t, nil, content.Source{Place: name, Files: pack})
			paths, _ := fs.Glob(pack, flocks+"*.json")
			if len(paths) == 0 {
				t.Fatal("there are no flock files")
			}
			for _, file := range paths {
				text, _ := fs.ReadFile(pack, file)
				rule, err := c.Flock(jsondoc.Name{Text: strings.TrimSuffix(path.Base(file), ".json")})
				if err != nil {
					t.Fatal(err)
				}
				checkOdds(t, rule, jsondoc.Parse(&diag.File{Text: string(text)}, new(diag.Log)))
			}
		})
	}
}

func checkOdds(t *testing.T, rule *world.FlockRule, root *jsondoc.Value) {
	const draws = 100_000
	w, err := world.New(world.Config{Seed: 1, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	odds, total := statedOdds(root)
	seen := map[int]float64{}
	for range draws {
		size := w.DrawSize(rule)
		if seen[size]++; odds[size] == 0 {
			t.Fatalf("%s drew a size of %d", rule.Name, size)
		}
	}
	chiSquare, freedom := 0.0, -1
	for size, weight := range odds {
		if want := draws * weight / total; want > 0 {
			chiSquare, freedom = chiSquare+(seen[size]-want)*(seen[size]-want)/want, freedom+1
		}
	}
	// What chance passes once in a thousand times, by degrees of freedom.
	if limit := []float64{0, 10.83, 13.82, 16.27, 18.47, 20.52, 22.46}[freedom]; chiSquare > limit {
		t.Errorf("%s drew %v against the odds %v: chi-square is %.1f, above %v", rule.Name, seen, odds, chiSquare, limit)
	}
}
