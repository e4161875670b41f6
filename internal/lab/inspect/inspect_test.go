package inspect_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/inspect"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/lab/why"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

var valley = content.Source{Place: "valley", Files: packs.Valley()}

const raid = `{"Map": "Valley", "Time": "17:50", "NPCs": [
	{"Name": "wolf", "Role": "Wolf", "Flock": "Pack", "At": [46, 0, 28]}, {"Name": "sheep", "Role": "Sheep", "At": [56, 0, 31], "Count": 3, "Spread": 6},
	{"Name": "boar", "Monster": "orchard_boar", "At": [104, 0, 143]}, {"Name": "sable", "Schedule": "schedule.sable"}],
	"Players": [{"Name": "ada", "At": [100, 0, 143], "Health": 9000}],
	"Script": [{"Second": 2, "Who": "ada", "Do": "Hit", "Target": "wolf#1", "Damage": 20}, {"Second": 2, "Who": "ada", "Do": "Hit", "Target": "boar", "Damage": 7}]}`

// stage is a paused session.
type stage struct {
	*testing.T
	*session.Session
	seat sync.Mutex
}

func open(t *testing.T, files testkit.Files, text string, bases ...content.Source) *stage {
	t.Helper()
	s := &stage{T: t}
	chosen, err := scenario.Parse(testkit.Open(t, files, bases...), "Test", text)
	s.must(err)
	s.Session, err = session.Play(t.Context(), chosen, scenario.Options{Workers: 1}, replay.Origin{})
	s.must(err)
	t.Cleanup(func() { s.must(s.Close()) })
	return s
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *stage) steps(count int) {
	for range count {
		s.must(s.Step())
	}
}

func (s *stage) hash() (hash string) {
	s.Look(func(w *engine.World) { hash = w.Hash() })
	return hash
}

// viewer is an inspector that runs.
type viewer struct {
	*stage
	views  chan *inspect.View
	design *inspect.Design
	stop   func()
}

func (s *stage) inspect(name, not string) *viewer {
	var id world.ID
	s.Look(func(w *engine.World) { id = w.Called(name) })
	ctx, cancel := context.WithCancel(s.Context())
	var running sync.WaitGroup
	v := &viewer{stage: s, views: make(chan *inspect.View, 1000), stop: func() {
		cancel()
		running.Wait()
	}}
	running.Go(func() {
		inspect.New(s.Session, id, &s.seat).Run(ctx, not, nil, func(view *inspect.View) { v.views <- view })
	})
	s.Cleanup(v.stop)
	return v
}

func text(value any) string {
	data, err := json.Marshal(value)
	return fmt.Sprint(string(data), err)
}

// until returns the first view that some test holds of.
func (v *viewer) until(holds func(*inspect.View) bool) (view *inspect.View) {
	v.Helper()
	for end := time.After(30 * time.Second); ; {
		select {
		case view = <-v.views:
			if view.Design != nil {
				v.design, view.Design = view.Design, nil
			}
			if view.Error != "" {
				v.Fatal(view.Error)
			} else if holds(view) {
				return view
			}
		case <-end:
			v.Fatalf("the last view is %.3000s", text(view))
		}
	}
}

// shows waits for a view of the tick that is shown, whose JSON has some texts in it.
func (v *viewer) shows(texts ...string) *inspect.View {
	v.Helper()
	return v.until(func(view *inspect.View) bool {
		all := text(view)
		return view.Tick == v.Status().Tick && !slices.ContainsFunc(texts, func(want string) bool { return !strings.Contains(all, want) })
	})
}

func TestWatchingChangesNothingAndAgreesWithAReplayAndWithWhy(t *testing.T) {
	alone := open(t, nil, raid, valley)
	alone.steps(95)
	for name, not := range map[string]string{"wolf#1": "Feed", "boar": "tusk_charge", "sable": "Fight"} {
		t.Run(name, func(t *testing.T) {
			s := open(t, nil, raid, valley)
			v := s.inspect(name, not)
			v.shows()
			s.steps(90)
			var watched *inspect.View
			for range 5 {
				s.steps(1)
				watched = v.shows(`"goals"`)
			}
			if s.hash() != alone.hash() {
				t.Error("the world is not that which nobody watched")
			}
			if replayed := s.inspect(name, not).shows(`"goals"`); text(replayed) != text(watched) { // it has no seat
				t.Errorf("watched\n%s\nreplayed\n%s", text(watched), text(replayed))
			}
			r, c, err := s.Recording(94)
			s.must(err)
			a, err := why.Ask(r, c, why.Question{Who: name, Tick: 94, Not: not}, 1)
			s.must(err)
			got, turn := watched.Answer, a.Minds[len(a.Minds)-1]
			if text([]any{got.Entries, got.Goals, got.Minds[len(got.Minds)-1]}) != text([]any{a.Entries, a.Goals, turn}) {
				t.Errorf("the inspector has\n%s\nand why\n%s", text(got), text(a))
			}
			whole := map[int]string{}
			each(v.design.Mind.Steps, func(step *trace.Step) { whole[step.ID] = step.Name })
			each(turn.Steps, func(step *trace.Step) {
				if whole[step.ID] != step.Name {
					t.Errorf("the step %d is %q in the turn, and %q in the whole", step.ID, step.Name, whole[step.ID])
				}
			})
		})
	}
}

func each(steps []*trace.Step, do func(*trace.Step)) {
	for _, step := range steps {
		do(step)
		each(step.Steps, do)
	}
}

func TestAWorldThatPlaysIsExplainedAsItGoes(t *testing.T) {
	s := open(t, nil, raid, valley)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Session.Run(ctx) })
	defer running.Wait()
	defer cancel()
	v := s.inspect("boar", "")
	s.must(s.SetPace(true, 8))
	view := v.until(func(view *inspect.View) bool { return view.Tick > 70 })
	s.must(s.SetPace(false, 1))
	if a := view.Answer; a.Tick != view.Tick-1 || a.State != view.Card.State || !strings.Contains(text(a.Entries), `"from":"Idle`) {
		t.Error(text(view))
	}
	s.must(s.Show(61))
	v.shows(`"target":{`, `for 7 damage`, `"group":"Cooldowns","name":"tusk_charge"`)
	if v.stop(); !s.seat.TryLock() {
		t.Error("it has kept the seat")
	}
}

const (
	counter = `"StartState": "Idle", "SpawnLockTime": 1, "Instructions": [
	{"Sensor": {"Type": "State", "State": "Idle"}, "Actions": [{"Type": "TimerStart", "Name": "Nap", "StartValueRange": [100, 100]},
		{"Type": "SetFlag", "Name": "Fed"}, {"Type": "State", "State": "Wait"}]},
	{"Sensor": {"Type": "State", "State": "Wait"}, "Instructions": [
		{"Sensor": {"Type": "Timer", "Name": "Nap", "State": "Stopped"}, "Actions": [{"Type": "State", "State": "Idle"}]}]}]`
	counting = `{"WakeRadius": 60, "DetailRadius": 20, "Players": [{"Name": "ada", "At": [0, 0, 0]}],
	"NPCs": [{"Name": "near", "Role": "Counter", "At": [3, 0, 0]}, {"Name": "slow", "Role": "Counter", "At": [50, 0, 0]}, {"Name": "far", "Role": "Counter", "At": [200, 0, 0]}]}`
)

func TestItLooksBackAcrossSnapshotsAndReloads(t *testing.T) {
	files := testkit.Files{"Counter": testkit.Role(counter)}
	s := open(t, files, counting)
	s.steps(2130)
	v := s.inspect("near", "")
	v.shows(`"tick":30,"seconds":1,"from":"Idle.Default","to":"Wait.Default"`, `"name":"Nap","value":"30 left"`, `"name":"Fed","value":"true"`)
	_, err := s.Reload(testkit.Open(t, testkit.Files{"Counter": testkit.Role(counter + `, "MaxHealth": 123`)}))
	s.must(err)
	if v.shows(`"answer":null`); !strings.Contains(text(v.design.Values), `"name":"MaxHealth","value":"123"`) {
		t.Error(text(v.design.Values))
	}
	s.steps(1)
	v.shows(`"tick":30,"seconds":1,"from":"Idle.Default"`)
}

func TestItSaysWhyThereIsNoTurn(t *testing.T) {
	s := open(t, testkit.Files{"Counter": testkit.Role(counter)}, counting)
	near := s.inspect("near", "")
	near.shows(`"answer":null`, `"state":"Idle.Default"`)
	s.steps(5)
	near.shows(`"reason":"spawnLock"`, `"minds":[]`)
	s.steps(60)
	s.inspect("far", "").shows(`"reason":"asleep"`, "ada, is 200 away")
	s.inspect("slow", "").shows(`"reason":"detail"`, "the timer Nap is running")
	s.inspect("ada", "").shows(`"kind":"player"`, `"value":"3 away, Wait"`)
	s.must(s.Perform(`{"Who": "ada", "Do": "Hit", "Target": "near", "Damage": 500}`))
	s.steps(3)
	near.shows(`"reason":"dead"`, "ada killed it")
	s.steps(1900)
	near.shows(`"card":null`, `"reason":"gone"`, "ada killed it")
}

func TestOnlyTheFilesOfADesignAreShown(t *testing.T) {
	s := open(t, nil, raid, valley)
	for _, name := range []string{"wolf#1", "boar", "sable"} {
		v := s.inspect(name, "")
		v.shows()
		var sources []*trace.Source
		each(v.design.Mind.Steps, func(step *trace.Step) {
			sources = append(sources, step.Source)
			for _, value := range step.Values {
				sources = append(sources, value.Source)
			}
		})
		for _, value := range v.design.Values {
			sources = append(sources, value.Source)
		}
		for _, at := range slices.DeleteFunc(sources, func(at *trace.Source) bool { return at == nil }) {
			if e, err := v.design.Excerpt(*at); err != nil || at.Line < e.First || at.Line >= e.First+len(e.Lines) {
				t.Errorf("%s of %s: %v, %v", at, name, e, err)
			}
		}
		for _, path := range []string{"valley/throng.json", "inspect_test.go", ""} {
			if _, err := v.design.Excerpt(trace.Source{File: path, Line: 1}); err == nil {
				t.Errorf("%q is shown", path)
			}
		}
	}
}

func TestEveryRoleOfTheStarterLibraryHasADesign(t *testing.T) {
	c := testkit.Open(t, nil, content.Source{Place: "starter", Files: packs.Starter()})
	count := 0
	for _, id := range c.RoleIDs() {
		r, err := c.Role(jsondoc.Name{Text: id})
		if err != nil {
			continue // a template or a component
		}
		if count++; len(inspect.DesignOf(c, r.Species[0]).Mind.Steps) == 0 {
			t.Errorf("%s has no steps", id)
		}
	}
	if count < 10 {
		t.Errorf("only %d roles", count)
	}
}
