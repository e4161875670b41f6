package session_test

import (
	"maps"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

// hamlet has Ann with a quest, Bo, a sty of boars, and goats that wander and tell of hits.
func hamlet(edits testkit.Files) testkit.Files {
	files := testkit.Hamlet(`{"quests": [{"id": "hunt", "giver": "npc.ann", "offer": ["Boars.", "Many."], "steps": [{"kill": "boar"}]}]}`)
	files["Goat"] = goat("Ouch")
	files["Server/NPC/Flocks/Trio.json"] = `{"Size": [2, 3]}`
	maps.Copy(files, edits)
	return files
}

func goat(cry string) string {
	return testkit.Role(`"Instructions": [{"Sensor": {"Type": "Damage"}, "Actions": [{"Type": "Log", "Message": "` + cry + `"}]}, {"BodyMotion": {"Type": "Wander"}}]`)
}

func valley(t *testing.T) *content.Content {
	t.Helper()
	return testkit.Open(t, nil, content.Source{Place: "valley", Files: packs.Valley()})
}

// watched is a paused session, with all that has come of it.
type watched struct {
	*session.Session
	t      *testing.T
	events []byte
	hashes map[int64]string // of the head, if it is not nil
}

func play(t *testing.T, c *content.Content, text string) *watched {
	t.Helper()
	s := &watched{t: t}
	parsed, err := scenario.Parse(c, "Test", text)
	s.must(err)
	s.Session, err = session.Play(t.Context(), parsed, scenario.Options{Workers: 1}, replay.Origin{})
	s.must(err)
	t.Cleanup(func() { s.must(s.Close()) })
	note := func(w *engine.World) {
		if s.hashes != nil {
			s.hashes[w.Tick()] = w.Hash()
		}
	}
	s.Chronicle(session.Watcher{Jump: note, See: func(w *engine.World, events []world.Event) {
		s.events = appendEvents(s.events, events...)
		note(w)
	}})
	return s
}

func appendEvents(lines []byte, events ...world.Event) []byte {
	for i := range events {
		if kind := events[i].Kind; kind != engine.FinalEvent && kind != engine.DoneEvent {
			lines = engine.AppendJSON(lines, &events[i])
		}
	}
	return lines
}

func (s *watched) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *watched) steps(count int) {
	s.t.Helper()
	for range count {
		s.must(s.Step())
	}
}

func (s *watched) hash() (hash string) {
	s.Look(func(w *engine.World) { hash = w.Hash() })
	return hash
}

// replays fails unless the session's scenario loads, and gives the same events and the same world.
func (s *watched) replays(c *content.Content) {
	s.t.Helper()
	text, err := s.Scenario()
	s.must(err)
	saved, err := scenario.Parse(c, "Saved", text)
	if err != nil {
		s.t.Fatalf("%v\n%s", err, text)
	}
	var events []byte
	result, err := saved.Run(s.t.Context(), scenario.Options{Workers: 1, OnEvent: func(e *world.Event) error {
		events = appendEvents(events, *e)
		return nil
	}})
	s.must(err)
	if string(events) != string(s.events) {
		same := 0
		for same < min(len(events), len(s.events)) && events[same] == s.events[same] {
			same++
		}
		from := max(0, same-150)
		s.t.Fatalf("the session had\n%.500s\nand its scenario has\n%.500s\n%s", s.events[from:], events[from:], text)
	} else if result.Hash != s.hash() {
		s.t.Fatalf("the hash is %s, and that of the scenario %s\n%s", s.hash(), result.Hash, text)
	}
}
