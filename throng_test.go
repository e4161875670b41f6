package throng_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

var hound = testkit.Files{
	"Server/NPC/Flocks/Trio.json": `{"Size": [3, 3]}`,
	"Maps/Hill.json":              `{"Rows": ["3"]}`,
	"Hound": testkit.Role(`"Instructions": [
		{"Sensor": {"Type": "Player", "Range": 30, "Filters": [{"Type": "LineOfSight"}]}, "HeadMotion": {"Type": "Watch"},
		 "BodyMotion": {"Type": "Seek", "StopDistance": 1, "SlowDownDistance": 1},
		 "Actions": [{"Type": "PlaySound", "SoundEventId": "Bark", "Once": true}]}]`),
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loader(files testkit.Files) *throng.Loader {
	return &throng.Loader{Packs: []string{"pack"}, Files: map[string]fs.FS{"pack": files.FS()}}
}

func newWorld(l *throng.Loader) *throng.World { return must(must(l.Load()).NewWorld(throng.Config{})) }

func steps(w *throng.World, count int, kind throng.EventKind) (events []throng.Event) {
	for range count {
		for _, e := range w.Step() {
			if e.Kind == kind {
				events = append(events, e)
			}
		}
	}
	return events
}

func body(t *testing.T, w *throng.World, id throng.ID) throng.Body {
	t.Helper()
	b, ok := w.Body(id)
	if !ok {
		t.Fatalf("there is no body %v", id)
	}
	return b
}

func TestLoadingSaysWhatIsWrong(t *testing.T) {
	files := testkit.Files{"Good": testkit.Role(""), "Bad": "{\n  \"Type\": \"Variant\", \"Reference\": \"God\"}"}
	l := loader(files)
	_, err := l.Load()
	faults, ok := errors.AsType[*throng.ContentError](err)
	if !ok || len(faults.Diagnostics) != 1 {
		t.Fatalf("got %v", err)
	}
	if d := faults.Diagnostics[0]; d.Code != "missing-reference" || d.Line != 2 || filepath.Base(d.File) != "Bad.json" || !strings.Contains(err.Error(), `did you mean "Good"?`) {
		t.Errorf("got %+v", d)
	}

	l.KeepGoing = true
	c := must(l.Load())
	w := must(c.NewWorld(throng.Config{}))
	if _, err := w.SpawnCreature(throng.Creature{Role: "good"}); err != nil || !slices.Equal(c.Roles(), []string{"Good"}) {
		t.Errorf("roles %v, and spawning gives %v", c.Roles(), err)
	}
	if _, err := w.SpawnCreature(throng.Creature{Role: "Bad"}); !errors.As(err, &faults) {
		t.Errorf("spawning a broken role gives %v", err)
	}
	if _, err := w.SpawnCreature(throng.Creature{Role: "Ugly"}); !errors.Is(err, throng.ErrNotFound) || len(c.Diagnostics()) != 1 {
		t.Errorf("spawning no role gives %v, and leaves %v", err, c.Diagnostics())
	}
	if _, err := throng.Load(filepath.Join(t.TempDir(), "nowhere")); err == nil {
		t.Error("a pack that is not there loads")
	}
}

func TestTheGameCanMoveAnNPCItself(t *testing.T) {
	w := newWorld(loader(hound))
	dog := must(w.SpawnCreature(throng.Creature{Role: "Hound", HostMoved: true}))
	must(w.AddPlayer(throng.Player{At: throng.Vec3{X: 10}}))
	steps(w, 5, "")
	want := throng.Intent{Velocity: throng.Vec3{X: 4}, HasGoal: true, Goal: throng.Vec3{X: 10}, Within: 1, Looks: true, LookAt: throng.Vec3{X: 10, Y: 1.6}}
	if got := w.Intent(dog); got != want || body(t, w, dog).At != (throng.Vec3{}) {
		t.Fatalf("it wants %+v, and is at %v", got, body(t, w, dog).At)
	}
	if err := w.Feed(throng.Place{Who: dog, At: throng.Vec3{X: 9.5}}); err != nil {
		t.Fatal(err)
	}
	if w.Step(); w.Intent(dog).HasGoal {
		t.Error("it does not know that it has arrived")
	}
}

func TestPushedTerrainIsSeenAndWalkedOn(t *testing.T) {
	w := newWorld(loader(hound))
	wall := throng.PutBlocks{At: throng.Cell{X: 5, Z: -1}, Size: [3]int{1, 2, 2}, Palette: []throng.Block{{}, {Name: "Rock", Solid: true}}, Cells: []uint16{1, 1, 1, 1}}
	if err := w.Feed(wall); err != nil {
		t.Fatal(err)
	}
	dog := must(w.SpawnCreature(throng.Creature{Role: "Hound"}))
	must(w.AddPlayer(throng.Player{At: throng.Vec3{X: 10}}))
	if steps(w, 30, ""); body(t, w, dog).At.X != 0 {
		t.Fatal("it sees through the wall")
	}
	if err := w.Feed(throng.FillBlocks{From: throng.Cell{X: 5, Z: -1}, To: throng.Cell{X: 5, Y: 1}, Block: throng.Block{Name: "Glass", Solid: true, Clear: true}}); err != nil {
		t.Fatal(err)
	}
	barks := steps(w, 150, throng.ActionEvent)
	if at := body(t, w, dog).At; at.X < 8.9 {
		t.Errorf("it did not get round the glass: it is at %v", at)
	}
	if len(barks) != 1 || barks[0].Who != dog || barks[0].Text != "PlaySound" || barks[0].Attribute("SoundEventId") != "Bark" {
		t.Fatalf("barks: %+v", barks)
	}
	if got, want := string(must(json.Marshal(barks[0]))), `{"tick":30,"event":"action","who":"Hound","type":"PlaySound","attributes":{"SoundEventId":"Bark"}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFlocksMapsAndSnapshots(t *testing.T) {
	c := must(loader(hound).Load())
	w := must(c.NewWorld(throng.Config{Map: "hill"}))
	ids := must(w.SpawnFlock(throng.Creature{Role: "Hound", Name: "dog", At: throng.Vec3{X: 0.5, Z: 0.5}}, "Trio"))
	if last := body(t, w, ids[len(ids)-1]); last.Name != "dog#3" || last.Leader != ids[0] || last.At.Y != 3 || last.State != "start.Default" {
		t.Errorf("the last is %+v", last)
	}
	snapshot, hash := w.Snapshot(), w.Hash()
	err := w.Feed(throng.Remove{Who: ids[0]}, throng.Remove{Who: ids[0]}, nil, throng.Remove{Who: ids[1]})
	if !errors.Is(err, throng.ErrGone) || len(slices.Collect(w.Bodies())) != 1 || w.Hash() == hash {
		t.Errorf("got %v, and %d bodies", err, len(slices.Collect(w.Bodies())))
	}
	if err := w.Restore(snapshot); err != nil || w.Hash() != hash {
		t.Errorf("restoring gives %v", err)
	}
	if newWorld(loader(hound)).Restore(snapshot) == nil {
		t.Error("a snapshot of other content is taken")
	}
}

func TestPlugins(t *testing.T) {
	files := testkit.Files{"Miser": testkit.Role(`"Parameters": {"Price": {"Value": 2}}, "Instructions": [
		{"Continue": true, "Actions": [{"Type": "Hoard"}]},
		{"Sensor": {"Type": "CanAfford", "Price": {"Compute": "Price * 2"}, "Once": true}, "Actions": [{"Type": "Greet"}]}]`)}
	define := func(l *throng.Loader) *throng.Loader {
		l.DefineAction("Hoard", func(a *throng.Attrs) throng.Action {
			coins := a.Variable("coins")
			return func(npc throng.Actor) { npc.Set(coins, npc.Get(coins)+1) }
		})
		l.DefineSensor("CanAfford", func(a *throng.Attrs) throng.Sensor {
			coins, price := a.Variable("coins"), a.Number("Price", "What it must have.", 0)
			if a.Require("Price"); price < 0 {
				a.Refuse("Price", "cannot be below 0")
			}
			return func(npc throng.Actor) bool {
				for other := range npc.Nearby(5) {
					return npc.Get(coins) >= price && npc.Hand(other.ID)
				}
				return false
			}
		})
		l.DefineAction("Greet", func(*throng.Attrs) throng.Action {
			return func(npc throng.Actor) {
				if npc.Self().Name == "rude" {
					panic("no manners")
				}
				_, at, _ := npc.Found()
				npc.Log(fmt.Sprint("hello ", at.X))
			}
		})
		return l
	}
	w := newWorld(define(loader(files)))
	must(w.SpawnCreature(throng.Creature{Role: "Miser", Name: "rude", At: throng.Vec3{X: 3}}))
	must(w.SpawnCreature(throng.Creature{Role: "Miser"}))
	steps(w, 2, "")
	snapshot := w.Snapshot()
	if logs := steps(w, 10, throng.LogEvent); len(logs) != 1 || logs[0].Tick != 3 || logs[0].Text != "hello 3" {
		t.Errorf("logs: %+v", logs)
	}
	if err := w.Restore(snapshot); err != nil {
		t.Fatal(err)
	}
	if faults := steps(w, 10, throng.FaultEvent); len(faults) != 1 || faults[0].Tick != 3 || faults[0].Text != "no manners" {
		t.Errorf("after a restore, faults: %+v", faults)
	}

	for sensor, want := range map[string]string{`{"Type": "CanAfford"}`: "needs Price", `{"Type": "CanAfford", "Price": -1}`: "Price cannot be below 0"} {
		_, err := define(loader(testkit.Files{"Miser": testkit.Role(`"Instructions": [{"Sensor": ` + sensor + `, "Actions": []}]`)})).Load()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", sensor, err, want)
		}
	}
	if list := must(loader(files).Load()).Diagnostics(); len(list) != 3 || list[0].Code != "plugin-type" {
		t.Errorf("another loader knows the plug-ins: %v", list)
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	w := newWorld(loader(hound))
	must(w.SpawnFlock(throng.Creature{Role: "Hound"}, "Trio"))
	must(w.AddPlayer(throng.Player{At: throng.Vec3{X: 25}}))
	steps(w, 50, "") // which fills the world's buffers
	if count := testkit.Allocations(nil, func() { steps(w, 50, "") }); count > 0 {
		t.Errorf("50 steps made %v allocations", count)
	}
}
