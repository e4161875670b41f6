package throng_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng"
)

const (
	goatFile     = "Server/NPC/Roles/Goat.json"
	bestiaryFile = "Monsters/bestiary.json"
	unaFile      = "Schedules/Una.json"
)

// hamlet returns the small pack with some edits: a path, a text in it and what replaces that. Without a text, the file is removed or, given a replacement, made.
func hamlet(t *testing.T, edits ...string) *throng.Content {
	t.Helper()
	files, source := fstest.MapFS{}, os.DirFS(filepath.Join("testdata", "format1", "pack"))
	ok(0, fs.WalkDir(source, ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && !strings.HasPrefix(name, "Scenarios") {
			files[name] = &fstest.MapFile{Data: ok(fs.ReadFile(source, name))}
		}
		return err
	}))
	for edit := range slices.Chunk(edits, 3) {
		switch path, old, replacement := edit[0], edit[1], edit[2]; {
		case old == "" && replacement == "":
			delete(files, path)
		case old == "":
			files[path] = &fstest.MapFile{Data: []byte(replacement)}
		case !bytes.Contains(files[path].Data, []byte(old)):
			t.Fatalf("%s has no %s", path, old)
		default:
			files[path].Data = bytes.ReplaceAll(files[path].Data, []byte(old), []byte(replacement))
		}
	}
	return ok((&throng.Loader{Packs: []string{"pack"}, Files: map[string]fs.FS{"pack": files}, KeepGoing: true}).Load())
}

// noon is a hamlet in which an angry goat chases a player, a toad is casting, and one of two townsfolk is distant.
type noon struct {
	*throng.World
	goat, toad, una, hermit, ada throng.ID
}

func newNoon(t *testing.T) *noon {
	w := ok(hamlet(t).NewWorld(throng.Config{Map: "Hamlet"}))
	folk := ok(w.SpawnTownsfolk(throng.Townsperson{Schedule: "schedule.una"}, throng.Townsperson{Schedule: "schedule.hermit"}))
	n := &noon{w, ok(w.SpawnFlock(throng.Creature{Role: "Goat", At: throng.Vec3{X: -20}}, "Trip"))[0],
		ok(w.SpawnMonster(throng.Monster{Monster: "bog_toad", At: throng.Vec3{Z: -3}})), folk[0], folk[1], ok(w.AddPlayer(throng.Player{Health: 1e6}))}
	n.run(1.6)
	ok(0, w.Feed(throng.Hit{Who: n.goat, By: n.ada, Damage: 20}, throng.Hit{Who: n.toad, By: n.ada, Damage: 20},
		throng.Interrupt{Who: n.una, Interruption: "interruption.chat", Location: "location.hut", Minutes: 20}))
	for n.run(0.5); len(w.Telegraphs()) == 0; {
		w.Step()
	}
	return n
}

// run returns the events of some seconds, one to a line.
func (n *noon) run(seconds float64) string {
	var text strings.Builder
	for range int(seconds * 30) {
		for _, e := range n.Step() {
			text.Write(ok(e.MarshalJSON()))
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func (n *noon) body(id throng.ID) throng.Body {
	b, _ := n.Body(id)
	return b
}

func (n *noon) saved() []byte {
	var file bytes.Buffer
	ok(0, n.Save(&file))
	return file.Bytes()
}

// eachWay has a world meet edited content through a save, and through a reload.
func eachWay(t *testing.T, test func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error))) {
	t.Run("save", func(t *testing.T) {
		n := newNoon(t)
		test(t, n, func(c *throng.Content) (throng.Changes, error) {
			w, changes, err := c.LoadWorld(bytes.NewReader(n.saved()), throng.LoadOptions{})
			if err == nil {
				n.World = w
			}
			return changes, err
		})
	})
	t.Run("reload", func(t *testing.T) {
		n := newNoon(t)
		test(t, n, n.Reload)
	})
}

func has(t *testing.T, events string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if text, never := strings.CutPrefix(want, "no "); strings.Contains(events, text) == never {
			t.Errorf("want %s in\n%s", want, events)
		}
	}
}

func TestGuarantee16EntryActionsFireOnceAndLoadingTwiceEqualsOnce(t *testing.T) {
	want := newNoon(t).run(60)
	has(t, want, `no "snorts"`, `"hungry"`, `"resume"`)
	eachWay(t, func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error)) {
		hash := n.Hash()
		for range 2 {
			if ok(meet(hamlet(t))); n.Hash() != hash {
				t.Error("the world is another")
			}
		}
		if got := n.run(60); got != want {
			t.Errorf("the events are\n%s\nwant\n%s", got, want)
		}
	})
}

func TestAnEditElsewhereChangesNoEvent(t *testing.T) {
	want := newNoon(t).run(60)
	eachWay(t, func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error)) {
		// A new role renumbers all that come after it.
		const added = "Server/NPC/Roles/Auk.json"
		changes := ok(meet(hamlet(t, added, "", `{"Type": "Variant", "Reference": "Crow"}`)))
		if got := n.run(60); got != want || !slices.Equal(changes.Files, []string{added}) {
			t.Errorf("%v differ, and the events are\n%s\nwant\n%s", changes.Files, got, want)
		}
	})
}

func TestEditedContentTakesOver(t *testing.T) {
	const newInstruction = `"Instructions": [
    { "Continue": true, "Actions": [{ "Type": "Log", "Message": "new", "Once": true }] },
    { "Continue": true, "Sensor": { "Type": "Any", "Once": true }`
	const firstInstruction = `"Instructions": [
    { "Continue": true, "Sensor": { "Type": "Any", "Once": true }`
	for _, tt := range []struct {
		rule   string
		edits  []string
		state  string // of the goat
		events []string
	}{
		{"a value takes effect, and nothing starts over", []string{goatFile, "hungry", "starving"}, "Butt.Default",
			[]string{`{"tick":1545,"event":"log","who":"Goat#1","message":"starving"}`, `no "snorts"`, `no "failed"`}},
		{"with new instructions it keeps its state, target and timer", []string{goatFile, firstInstruction, newInstruction}, "Butt.Default",
			[]string{`"message":"new"`, `{"tick":1545,"event":"log","who":"Goat#1","message":"hungry"}`, `"by":"Goat#1"`}},
		{"one whose state is gone gets the start state", []string{goatFile, `"State": "Butt"`, `"State": "Ram"`}, "Graze.Default",
			[]string{`"who":"Goat#1","from":"Butt.Default","to":"Graze.Default"`}},
		{"a monster that loses an ability breaks off, and fights on", []string{bestiaryFile, `"belly_flop"`, `"splash"`, bestiaryFile, `"tongue"`, `"lick"`}, "Butt.Default",
			[]string{`"outcome":"cancelled"`, `"outcome":"failed"`, `"ability":"splash"`, `no "event":"leash"`}},
		{"townsfolk go by their new day", []string{unaFile, "block.draw", "block.wash", unaFile, "12:30", "12:50"}, "Butt.Default",
			[]string{`"interruption":"interruption.chat","block":"block.wash"`, `{"tick":1500,"event":"block","who":"npc.una","block":"block.rest"`}},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			eachWay(t, func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error)) {
				before := slices.Collect(n.Bodies())
				if changes := ok(meet(hamlet(t, tt.edits...))); len(changes.Missing) > 0 || n.body(n.goat).State != tt.state {
					t.Errorf("%v; the goat is in %s", changes.Missing, n.body(n.goat).State)
				}
				for _, was := range before {
					if b := n.body(was.ID); b.At != was.At || b.Health != was.Health || b.Leader != was.Leader {
						t.Errorf("%+v has become %+v", was, b)
					}
				}
				has(t, n.run(60), append(tt.events, `no "fault"`)...)
			})
		})
	}
}

func TestSpeedAndHealthFollowAnEdit(t *testing.T) {
	eachWay(t, func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error)) {
		ok(meet(hamlet(t, goatFile, `"MaxHealth": 200`, `"MaxHealth": 150`, goatFile, `"MaxWalkSpeed": 3`, `"MaxWalkSpeed": 0.5`, bestiaryFile, `"hp": 120`, `"hp": 500`)))
		before := n.body(n.goat)
		n.run(2)
		if goat, toad := n.body(n.goat), n.body(n.toad); goat.Health != 150 || goat.MaxHealth != 150 || toad.Health != 100 || toad.MaxHealth != 500 ||
			goat.At.X-before.At.X > 1.01 || goat.At.X-before.At.X < 0.9 {
			t.Errorf("the goat is %+v, from %v, and the toad %+v", goat, before.At, toad)
		}
	})
}

func TestNPCsWhoseFilesAreGoneAreKeptAside(t *testing.T) {
	eachWay(t, func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error)) {
		before, gone := slices.Collect(n.Bodies()), []string{goatFile, "", "", bestiaryFile, "", "", unaFile, "", "", "Schedules/Hermit.json", "", ""}
		changes := ok(meet(hamlet(t, gone...)))
		want := "[the role Goat is gone: its 2 NPCs are kept aside until it is back the monster bog_toad is gone: its NPC is kept aside until it is back " +
			"the schedule schedule.una is gone: its NPC is kept aside until it is back the schedule schedule.hermit is gone: its NPC is kept aside until it is back]"
		if got := fmt.Sprint(changes.Missing); got != want || len(slices.Collect(n.Bodies())) != 1 || len(n.Aside()) != 5 {
			t.Errorf("%s; %d are aside", got, len(n.Aside()))
		}
		if err := n.Feed(throng.Hit{Who: n.goat, Damage: 1}); !errors.Is(err, throng.ErrGone) {
			t.Errorf("a hit on one who is aside: %v", err)
		}
		has(t, n.run(5), `"event":"vanish","who":"Goat#1"`, `no "damage"`, `no "fault"`)
		// They outlast any number of saves, and one can be let go.
		ok(meet(hamlet(t, gone...)))
		ok(0, n.Feed(throng.Remove{Who: n.hermit}, throng.Remove{Who: n.Aside()[1].ID}))
		if changes = ok(meet(hamlet(t))); len(changes.Missing) > 0 || len(n.Aside()) > 0 || len(slices.Collect(n.Bodies())) != 4 {
			t.Fatalf("%v; aside are %v", changes.Missing, n.Aside())
		}
		for _, was := range before {
			if b, back := n.Body(was.ID); back && (b.Health != was.Health || b.State != was.State || b.Schedule == "" && b.At != was.At) {
				t.Errorf("%+v has come back as %+v", was, b)
			}
		}
		has(t, n.run(30), `"event":"appear","who":"Goat#1"`, `"by":"Goat#1"`, `"by":"bog_toad"`, `"event":"resume","who":"npc.una"`, `no "fault"`)
	})
}

func TestAReloadReportsAMissingRoleOnce(t *testing.T) {
	n := newNoon(t)
	for _, want := range []int{1, 0} {
		if changes := ok(n.Reload(hamlet(t, goatFile, "", ""))); len(changes.Missing) != want {
			t.Errorf("missing: %v", changes.Missing)
		}
	}
}

func TestABrokenEditLeavesTheOldContentRunning(t *testing.T) {
	want := newNoon(t).run(10)
	for _, edits := range [][]string{
		{goatFile, `"Type": "Seek"`, `"Type": "Seek", "Falloff": -1`}, {goatFile, `"Instructions": [`, `"Instructions" [`},
		{bestiaryFile, `"hp": 120`, `"hp": -1`}, {bestiaryFile, `"monsters": [{`, `"monsters" [{`},
		{unaFile, "location.well", "location.wall"}, {unaFile, `"Blocks": [`, `"Blocks" [`}, {"Maps/Hamlet.json", "#####", "##?##"},
	} {
		eachWay(t, func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error)) {
			_, err := meet(hamlet(t, edits...))
			if _, told := errors.AsType[*throng.ContentError](err); !told || !strings.Contains(err.Error(), filepath.Base(edits[0])) || n.run(10) != want {
				t.Errorf("with %s: %v", edits[2], err)
			}
		})
	}
}

func TestAnEditedMapLiftsThoseWhomItBuries(t *testing.T) {
	eachWay(t, func(t *testing.T, n *noon, meet func(*throng.Content) (throng.Changes, error)) {
		ok(meet(hamlet(t, "Maps/Hamlet.json", `"Origin"`, `"Fill": [{"From": [-3, 0, -6], "To": [3, 0, -1], "Block": "Rock_Stone"}], "Origin"`)))
		if n.Step(); n.body(n.toad).At.Y != 1 {
			t.Errorf("the toad is at %v", n.body(n.toad).At)
		}
	})
}

func TestASaveFileNamesWhyItIsRefused(t *testing.T) {
	n, path := newNoon(t), filepath.Join(t.TempDir(), "world.save")
	ok(0, n.SaveFile(path))
	file, c := ok(os.ReadFile(path)), hamlet(t)
	if w, _, err := c.LoadWorldFile(path, throng.LoadOptions{}); err != nil || w.Hash() != n.Hash() {
		t.Fatal(err)
	}
	spoiled := slices.Clone(file)
	spoiled[len(file)/2]++
	for want, file := range map[error][]byte{throng.ErrSaveCut: file[:len(file)-1], throng.ErrSaveDamaged: spoiled, throng.ErrNotASave: []byte("{}")} {
		if _, _, err := c.LoadWorld(bytes.NewReader(file), throng.LoadOptions{}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
