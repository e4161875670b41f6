package session_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

const goatAndAda = `{"NPCs": [{"Name": "goat", "Role": "Goat"}], "Players": [{"Name": "ada"}]}`

func TestAnyPastTickIsAsTheHeadWas(t *testing.T) {
	s := play(t, testkit.Open(t, hamlet(nil)), busyHamlet())
	s.hashes = map[int64]string{0: s.hash()}
	var edges []int64
	for i, cry := range []string{"Meh", "Baa", "Baa"} {
		s.dabble(uint64(i), 12, "Goat", "boar", "npc.ann")
		_, err := s.Reload(testkit.Open(t, hamlet(testkit.Files{"Goat": goat(cry)})))
		s.must(err)
		now := s.Status().Tick
		edges = append(edges, now-1, now, now+1)
	}
	s.steps(920) // beyond a snapshot
	last, dice := s.Status().Last, rand.New(rand.NewPCG(1, 1))
	ticks := append(edges, 0, last-1, last, last-20, last-21, last-19)
	for range 40 {
		ticks = append(ticks, dice.Int64N(edges[len(edges)-1]))
	}
	for _, tick := range ticks {
		if s.must(s.Show(tick)); s.hash() != s.hashes[tick] || s.Status().Tick != tick || s.Status().Live != (tick == last) {
			t.Fatalf("tick %d is not as it was: %+v", tick, s.Status())
		}
	}
	told := len(s.events)
	for s.must(s.Show(-5)); s.Status().Tick < edges[len(edges)-1]; {
		if s.steps(1); s.hash() != s.hashes[s.Status().Tick] {
			t.Fatalf("playing on, tick %d is not as it was", s.Status().Tick)
		}
	}
	if len(s.events) != told {
		t.Error("a chronicler was told of the past again")
	}
}

func TestABrokenReloadChangesNothing(t *testing.T) {
	c := testkit.Open(t, hamlet(nil))
	s := play(t, c, goatAndAda)
	s.steps(5)
	if _, err := s.Reload(testkit.Open(t, hamlet(testkit.Files{"Goat": "{"}))); err == nil {
		t.Fatal("a broken role was taken")
	}
	s.must(s.Perform(`{"Who": "ada", "Do": "Hit", "Target": "goat"}`))
	s.steps(5)
	s.replays(c)
}

func TestAReloadedRoleCanBeBroughtThoughAnotherIsGone(t *testing.T) {
	s := play(t, testkit.Open(t, hamlet(nil)), goatAndAda)
	files := hamlet(testkit.Files{"Ibex": goat("Hey")})
	delete(files, "Goat")
	_, err := s.Reload(testkit.Open(t, files))
	s.must(err)
	s.must(s.Bring(scenario.NPCsKey, `{"Role": "Ibex"}`))
	if !strings.Contains(string(s.events), `"who":"Ibex"`) {
		t.Errorf("no ibex came:\n%s", s.events)
	}
}

func TestActingInThePastReturnsToTheHead(t *testing.T) {
	s := play(t, testkit.Open(t, hamlet(nil)), goatAndAda)
	s.steps(10)
	var jumps []int64
	stop := s.Watch(session.Watcher{Jump: func(w *engine.World) { jumps = append(jumps, w.Tick()) }})
	s.must(s.Show(3))
	s.must(s.Perform(`{"Who": "ada", "Do": "Crouch"}`))
	stop()
	if now := s.Status(); !now.Live || now.Tick != 11 || s.Show(2) != nil || !slices.Equal(jumps, []int64{10, 3, 10}) {
		t.Errorf("it stands at %+v, after jumps to %v", now, jumps)
	}
}

// drive runs a session on the made-up clock of a bubble.
func drive(t *testing.T, s *session.Session, meanwhile func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	go s.Run(ctx)
	defer synctest.Wait()
	defer cancel()
	meanwhile()
}

func TestManyActionsDoNotSpeedTheWorldUp(t *testing.T) {
	c := testkit.Open(t, hamlet(nil))
	for _, speed := range []float64{0.25, 1, 4} {
		synctest.Test(t, func(t *testing.T) {
			s := play(t, c, goatAndAda)
			drive(t, s.Session, func() {
				for i := range 400 { // in four seconds
					s.must(s.SetPace(true, speed))
					s.must(s.Perform(`{"Who": "ada", "Do": "Move", "To": [9, 0, 9]}`))
					if i%20 == 0 {
						s.must(s.Bring(scenario.NPCsKey, `{"Role": "Goat", "Name": "kid`+strings.Repeat("s", i)+`"}`))
					}
					time.Sleep(10 * time.Millisecond)
				}
			})
			if got, want := float64(s.Status().Tick), 4*30*speed; got < want-1 || got > want+2 {
				t.Errorf("at speed %v it took %v ticks, want %v", speed, got, want)
			}
			s.steps(1)
			s.replays(c)
		})
	}
}

func TestAPanicStopsTheWorldAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := play(t, testkit.Open(t, hamlet(nil)), goatAndAda)
		s.Watch(session.Watcher{See: func(*engine.World, []world.Event) { panic("oops") }})
		s.must(s.SetPace(true, 1))
		drive(t, s.Session, func() { time.Sleep(time.Second) })
		if now := s.Status(); now.Playing || now.Tick != 1 || !strings.Contains(now.Error, "oops") {
			t.Errorf("it stands at %+v", now)
		}
	})
}

func TestARecordingOpensAndPlaysToItsEnd(t *testing.T) {
	c, path := testkit.Open(t, hamlet(nil)), filepath.Join(t.TempDir(), "run.rec")
	synctest.Test(t, func(t *testing.T) {
		s := &watched{t: t}
		parsed, err := scenario.Parse(c, "Test", busyHamlet())
		s.must(err)
		file, err := os.Create(path)
		s.must(err)
		var recorder *replay.Recorder
		result, err := parsed.Run(t.Context(), scenario.Options{OnStart: func(w *engine.World) (_ func([]world.Event) error, err error) {
			recorder, err = replay.Record(w, file, replay.Origin{})
			return recorder.See, err
		}})
		s.must(errors.Join(err, recorder.Close(), file.Close()))

		s.Session, err = session.Open("run", path, c)
		s.must(err)
		var chronicled, seen int64
		s.Chronicle(session.Watcher{See: func(*engine.World, []world.Event) { chronicled++ }})
		s.Watch(session.Watcher{See: func(*engine.World, []world.Event) { seen++ }})
		s.must(s.SetPace(true, 1))
		drive(t, s.Session, func() { time.Sleep(time.Minute) })
		if now := s.Status(); !now.Recording || now.Playing || now.Error != "" || now.Tick != 90 || now.Known != 90 || chronicled != 90 || seen != 90 || s.hash() != result.Hash {
			t.Errorf("it stands at %+v, with %d ticks chronicled and %d seen", now, chronicled, seen)
		}
		_, err = s.Scenario()
		if !errors.Is(err, session.ErrRecording) || !errors.Is(s.Perform(`{"Who": "ada", "Do": "Crouch"}`), session.ErrRecording) {
			t.Error("a recording can be changed")
		}
		s.must(s.Close())
	})
	if _, err := os.Stat(path); err != nil {
		t.Errorf("closing took the recording away: %v", err)
	}
}
