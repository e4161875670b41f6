package replay

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

var (
	fixtures = filepath.Join("..", "..", "..", "testdata", "format1")
	hamlet   = os.DirFS(filepath.Join(fixtures, "pack"))
)

func ok[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(files fs.FS) *content.Content {
	return ok(content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: files}}}))
}

func scenarioIn(c *content.Content, name string) *scenario.Scenario {
	list := c.Scenarios()
	return ok(scenario.Load(c, list[slices.IndexFunc(list, func(e pack.Entry) bool { return e.ID == name })]))
}

// stream is the events of a run, without those that end it.
type stream struct {
	events []world.Event
	text   []byte
	before map[int64]int // how many were handed back before each step of a recorded run
}

func (s *stream) take(e *world.Event) error {
	if e.Kind != engine.FinalEvent && e.Kind != engine.DoneEvent {
		s.events, s.text = append(s.events, *e), engine.AppendJSON(s.text, e)
	}
	return nil
}

func (s *stream) options(ticks int64) scenario.Options {
	return scenario.Options{Workers: 1, OnEvent: s.take, Duration: new(float64(ticks) / 30)}
}

func TestGuarantee15SavingAtAnyTickChangesNoLaterEvent(t *testing.T) {
	for _, tt := range []struct {
		files    fs.FS
		scenario string
		ticks    int64
		// A save falls just after one event of each of these kinds, beside those at random ticks.
		amid []world.EventKind
	}{
		{packs.Valley(), "Demo", 2700, []world.EventKind{"attack", "cast", "telegraph", "depart", "door", "death"}},
		{packs.Valley(), "Alarm_Bell", 900, []world.EventKind{"interrupt"}},
		{packs.Valley(), "Regent_Falls", 1800, []world.EventKind{"phase", "telegraph"}},
		{hamlet, "Noon", 1920, []world.EventKind{"attack", "effect", "interrupt", "resume", "join", "death", "telegraph"}},
	} {
		t.Run(tt.scenario, func(t *testing.T) {
			t.Parallel()
			// The one that loads has its own content, as another process would.
			saving, loading, dice := open(tt.files), open(tt.files), rand.New(rand.NewPCG(15, uint64(tt.ticks)))
			var whole stream
			want := ok(scenarioIn(saving, tt.scenario).Run(t.Context(), whole.options(tt.ticks))).Hash
			stops := []int64{0}
			for range 12 {
				stops = append(stops, dice.Int64N(tt.ticks))
			}
			for _, kind := range tt.amid {
				some := slices.DeleteFunc(slices.Clone(whole.events), func(e world.Event) bool { return e.Kind != kind })
				if len(some) == 0 {
					t.Fatalf("the run has no %s event", kind)
				}
				stops = append(stops, min(some[dice.IntN(len(some))].Tick+1+dice.Int64N(5), tt.ticks))
			}
			slices.Sort(stops)
			var pieces stream
			result, s := ok(scenarioIn(saving, tt.scenario).Run(t.Context(), pieces.options(0))), scenarioIn(loading, tt.scenario)
			for i, stop := range append(stops[1:], tt.ticks) {
				var file bytes.Buffer
				ok(0, result.Save(&file, nil))
				save := ok(engine.OpenSave(bytes.NewReader(file.Bytes()), int64(file.Len())))
				w, changes, err := engine.LoadSave(loading, save, 1+i%3)
				if err != nil || len(changes.Files)+len(changes.Missing) > 0 || w.Hash() != result.Hash {
					t.Fatalf("the save of tick %d loads as another world: %v, %v", stops[i], changes, err)
				}
				if result = ok(s.Resume(t.Context(), w, save, pieces.options(stop-stops[i]))); !bytes.HasPrefix(whole.text, pieces.text) {
					t.Fatalf("the events part after the save of tick %d", stops[i])
				}
			}
			if result.Hash != want || !bytes.Equal(pieces.text, whole.text) {
				t.Error("the run ends in another way")
			}
		})
	}
}

func record(t testing.TB, c *content.Content, name string, ticks int64) (file []byte, events *stream, hash string) {
	var to bytes.Buffer
	var r *Recorder
	events = &stream{before: map[int64]int{}}
	o := events.options(ticks)
	o.OnStart = func(w *engine.World) (func([]world.Event) error, error) {
		r = ok(Record(w, &to, Origin{Scenario: name}))
		seen := 0
		return func(step []world.Event) error {
			if seen += len(step); w.Tick() > 0 { // a replay hands back the first spawns with its first step
				events.before[w.Tick()] = seen
			}
			return r.See(step)
		}, nil
	}
	hash = ok(scenarioIn(c, name).Run(t.Context(), o)).Hash
	ok(0, r.Close())
	return to.Bytes(), events, hash
}

func read(file []byte) (*Recording, error) { return Read(bytes.NewReader(file), int64(len(file))) }

func toEnd(p *Player) (played stream, err error) {
	for {
		events, err := p.Step()
		if errors.Is(err, ErrEnd) {
			return played, nil
		} else if err != nil {
			return played, err
		}
		for i := range events {
			_ = played.take(&events[i])
		}
	}
}

func TestAReplayIsTheRunFromAnyTime(t *testing.T) {
	for _, tt := range []struct {
		files    fs.FS
		scenario string
	}{{packs.Valley(), "Demo"}, {hamlet, "Noon"}} {
		const ticks = 1915
		file, run, hash := record(t, open(tt.files), tt.scenario, ticks)
		r, c := ok(read(file)), open(tt.files)
		for _, from := range []int64{0, 1, 899, 900, 1333, ticks} {
			p := ok(r.Seek(c, from, 2))
			var want stream
			for _, e := range run.events[run.before[from]:] {
				_ = want.take(&e)
			}
			if got := ok(toEnd(p)); !bytes.Equal(got.text, want.text) || p.World.Hash() != hash || p.Parted != nil {
				t.Errorf("%s from tick %d goes another way: %+v", tt.scenario, from, p.Parted)
			}
			if from == 0 && (p.Checksums != 64 || p.Hashes != 3) {
				t.Errorf("it verified %d checksums and %d hashes", p.Checksums, p.Hashes)
			}
		}
		if _, err := r.Seek(c, ticks+1, 1); err == nil {
			t.Error("it seeks past its end")
		}
	}
}

// What a load works out anew, such as who is in town, may only show hours later.
func TestALongReplayHasTheBirthsAndMeetingsOfItsRun(t *testing.T) {
	c := open(packs.Valley())
	file, run, hash := record(t, c, "Demo", 30*1100)
	if !bytes.Contains(run.text, []byte(`"event":"spawn","who":"Sheep#`)) || !bytes.Contains(run.text, []byte("block.social.gossip")) {
		t.Fatal("no lamb was born, or no friends met")
	}
	p := ok(ok(read(file)).Seek(c, 0, 1))
	if ok(toEnd(p)); p.Parted != nil || p.World.Hash() != hash {
		t.Errorf("it parts at %+v", p.Parted)
	}
}

func TestWithEditedContentASeekPlaysFromTheStart(t *testing.T) {
	file, _, _ := record(t, open(hamlet), "Noon", 1830)
	c := open(edited(t, "Server/NPC/Roles/Goat.json", `"hungry"`, `"starving"`))
	if p := ok(ok(read(file)).Seek(c, 1810, 1)); p.Parted == nil {
		t.Error("it went on from a snapshot of what the old content did")
	}
}

func edited(t testing.TB, path, old, replacement string) fs.FS {
	files := fstest.MapFS{}
	ok(0, fs.WalkDir(hamlet, ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			files[name] = &fstest.MapFile{Data: ok(fs.ReadFile(hamlet, name))}
		}
		return err
	}))
	if !bytes.Contains(files[path].Data, []byte(old)) {
		t.Fatalf("%s has no %s", path, old)
	}
	files[path].Data = bytes.Replace(files[path].Data, []byte(old), []byte(replacement), 1)
	return files
}

func TestAReplayTellsWhereEditedContentParts(t *testing.T) {
	const goat = "Server/NPC/Roles/Goat.json"
	file, _, _ := record(t, open(hamlet), "Noon", 1800)
	for _, tt := range []struct {
		old, replacement string
		want             *Parting
	}{
		{`"Type": "Generic",`, `/* no change */ "Type": "Generic",`, nil},
		{`"hungry"`, `"starving"`, &Parting{1530, 1560, true}},
	} {
		p := ok(ok(read(file)).Seek(open(edited(t, goat, tt.old, tt.replacement)), 0, 1))
		if ok(toEnd(p)); !slices.Equal(p.Changes.Files, []string{goat}) || !reflect.DeepEqual(p.Parted, tt.want) {
			t.Errorf("with %s: %v differ, and it parts at %+v", tt.replacement, p.Changes.Files, p.Parted)
		}
	}
}

func TestAChangeThatIsNoInputIsFound(t *testing.T) {
	var file bytes.Buffer
	c := open(hamlet)
	w := ok(engine.New(c, world.Config{}))
	r := ok(Record(w, &file, Origin{}))
	for range 45 {
		w.Dice().Float()
		ok(0, r.See(w.Step()))
	}
	ok(0, r.Close())
	p := ok(ok(read(file.Bytes())).Seek(c, 45, 1))
	if !reflect.DeepEqual(p.Parted, &Parting{From: 0, To: 45}) {
		t.Errorf("it parts at %+v", p.Parted)
	}
}

func TestARecordingThatIsCutShortOpensUpToItsLastWholePart(t *testing.T) {
	c := open(hamlet)
	file, run, _ := record(t, c, "Noon", 1000)
	last, opened := int64(0), 0
	for size := 0; size < len(file); size += 97 {
		for _, tail := range [][]byte{nil, make([]byte, 4096)} { // a machine that crashes may leave zeros
			r, err := read(append(slices.Clone(file[:size]), tail...))
			if err != nil && opened == 0 && (errors.Is(err, archive.ErrCut) || tail != nil) {
				continue // not even the first snapshot is whole
			} else if err != nil || r.Flaw == nil || r.Last < last {
				t.Fatalf("cut to %d bytes: %v", size, err)
			}
			if last, opened = r.Last, opened+1; opened%25 == 0 {
				if p := ok(r.Seek(c, 0, 1)); !bytes.HasPrefix(run.text, ok(toEnd(p)).text) || p.Parted != nil || p.World.Tick() != r.Last {
					t.Fatalf("cut to %d bytes, it goes another way", size)
				}
			}
		}
	}
	if last < 990 {
		t.Errorf("the longest reached tick %d", last)
	}
}

func TestEveryInputCanBeRecorded(t *testing.T) {
	count := 0
	for folder, method := range map[string]string{"world": "apply", "engine": "feed"} {
		for _, file := range ok(filepath.Glob(filepath.Join("..", "..", folder, "*.go"))) {
			for _, found := range regexp.MustCompile(`func \(in (\w+)\) `+method+`\(`).FindAllSubmatch(ok(os.ReadFile(file)), -1) {
				if field, has := reflect.TypeFor[entry]().FieldByName(string(found[1])); !has || !strings.HasSuffix(field.Type.Elem().PkgPath(), folder) {
					t.Errorf("an entry has no field for %s.%s", folder, found[1])
				}
				count++
			}
		}
	}
	if count != len(fieldOf) {
		t.Errorf("there are %d inputs, and %d fields", count, len(fieldOf))
	}
}
