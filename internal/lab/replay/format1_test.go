package replay

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/quest/journal"
)

var newFormat = flag.Bool("new-format", false, "write the files in testdata. Those of a format that has been released never change")

// The save falls in a cast, an interruption, a conversation and a chase, with blocks put and the town's survey behind.
const savedAt, recordedFor = 400, 1000

// describe lists what a user would miss if it were lost.
func describe(w *engine.World) string {
	var text strings.Builder
	fmt.Fprintf(&text, "tick %d, hour %.3f, %s, moon %d, %d telegraphs\n", w.Tick(), w.Hour(), w.Word(w.Weather()), w.Spawner.MoonPhase(), len(w.Telegraphs()))
	for b := range w.Bodies {
		fmt.Fprintf(&text, "%s %v: %s at %.3f from %.1f, health %.4g of %.4g, holds %q, asleep %v, %s", w.Name(b.ID), b.ID, w.SpeciesOf(&b.View).Name,
			b.Pos, b.Home, b.Health, b.MaxHealth, w.Word(b.Hand), b.Asleep, w.StateOf(b))
		if f := w.FlockOf(&b.View); f != nil {
			fmt.Fprintf(&text, ", led by %s", w.Name(f.Leader))
		}
		for s := range w.Statuses(&b.View) {
			fmt.Fprintf(&text, ", under %s", s.Name)
		}
		if status, err := town.StatusOf(w.World, b.ID); err == nil {
			fmt.Fprintf(&text, "%s %s for %s", status.Block.ID, status.Interruption, status.Destination)
		}
		if window, talking := journal.WindowOf(w.World, b.ID); talking {
			fmt.Fprintf(&text, ", hears %q up to %d", window.Text, window.Shown)
		}
		book, state := w.QuestState(b.ID)
		for v, variable := range book.Variables {
			if state[v] != 0 {
				fmt.Fprintf(&text, ", %s %d", variable.Name, state[v])
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func TestFilesOfFormat1OpenWhole(t *testing.T) {
	c, path := open(hamlet), func(name string) string { return filepath.Join(fixtures, name) }
	if *newFormat {
		result := ok(scenarioIn(c, "Noon").Run(t.Context(), new(stream).options(savedAt)))
		recording, _, _ := record(t, c, "Noon", recordedFor)
		ok(0, archive.Replace(path("noon.save"), func(to io.Writer) error { return result.Save(to, nil) }))
		ok(0, os.WriteFile(path("noon.rec"), recording, 0o644))
	}
	file := ok(os.ReadFile(path("noon.save")))
	save := ok(engine.OpenSave(bytes.NewReader(file), int64(len(file))))
	w, changes, err := engine.LoadSave(c, save, 1)
	if err != nil || len(changes.Missing) > 0 {
		t.Fatal(changes, err)
	}
	r := ok(Open(path("noon.rec")))
	defer func() { ok(0, r.Close()) }()
	p := ok(r.Seek(c, 900, 1))
	got := describe(w) + "\n" + describe(p.World)
	if *newFormat {
		ok(0, os.WriteFile(path("noon.txt"), []byte(got), 0o644))
	}
	if want := string(ok(os.ReadFile(path("noon.txt")))); got != want {
		t.Errorf("they open as\n%s\nand were\n%s", got, want)
	}
	// NPCs may come to act in other ways, so the rest only has to run. What the minds kept must still hold: the goats' timers, the interruption and the conversation.
	var later stream
	if result := ok(scenarioIn(c, "Noon").Resume(t.Context(), w, save, scenario.Options{OnEvent: later.take})); len(result.Faults) > 0 {
		t.Error(result.Faults)
	}
	for _, want := range []string{`{"tick":450,"event":"quest-start","who":"cy","quest":"water"`, `{"tick":1350,"event":"resume","who":"una"`, `{"tick":1545,"event":"log","who":"goat#1","message":"hungry"}`} {
		if !bytes.Contains(later.text, []byte(want)) {
			t.Errorf("the resumed run lacks %s", want)
		}
	}
	if p = ok(r.Seek(c, 0, 1)); len(ok(toEnd(p)).events) == 0 || p.World.Tick() != recordedFor {
		t.Errorf("the recording plays up to tick %d", p.World.Tick())
	}
}

func FuzzRecording(f *testing.F) {
	c := open(hamlet)
	f.Add(ok(os.ReadFile(filepath.Join(fixtures, "noon.rec"))))
	f.Fuzz(func(_ *testing.T, file []byte) {
		if r, err := read(file); err == nil {
			_, _ = r.Seek(c, min(r.Last, r.First+3), 1)
		}
	})
}
