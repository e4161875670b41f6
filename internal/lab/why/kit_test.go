package why

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

var valley = content.Source{Place: "valley", Files: packs.Valley()}

// tape is a recording with its content.
type tape struct {
	*replay.Recording
	content *content.Content
}

func record(t *testing.T, files testkit.Files, text string, bases ...content.Source) tape {
	t.Helper()
	all := testkit.Files{"Scenarios/Test.json": text}
	maps.Copy(all, files)
	c := testkit.Open(t, all, bases...)
	return recordOn(t, c)
}

func recordOn(t *testing.T, c *content.Content) tape {
	t.Helper()
	entries := c.Scenarios()
	s, err := scenario.Load(c, entries[slices.IndexFunc(entries, func(e pack.Entry) bool { return e.ID == "Test" })])
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	var recorder *replay.Recorder
	_, err = s.Run(t.Context(), scenario.Options{Workers: 1, OnStart: func(w *engine.World) (see func([]world.Event) error, err error) {
		recorder, err = replay.Record(w, &file, replay.Origin{})
		return recorder.See, err
	}})
	if err = cmp.Or(err, recorder.Close()); err != nil {
		t.Fatal(err)
	}
	r, err := replay.Read(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return tape{r, c}
}

// A question is asked at some seconds. In what it wants, … stands for anything, and any run of white space for any other.
type question struct {
	rule, who string
	at        float64
	not, want string
}

func (r tape) answers(t *testing.T, questions ...question) {
	t.Helper()
	for _, q := range questions {
		t.Run(q.rule, func(t *testing.T) {
			var text strings.Builder
			a, err := Ask(r.Recording, r.content, Question{q.who, int64(q.at*r.Rate + 0.5), q.not}, 1)
			if err != nil {
				text.WriteString("error: " + err.Error())
			} else if err := a.WriteText(&text); err != nil || a.Parted {
				t.Fatal("the replay parted, or", err)
			}
			squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
			if !regexp.MustCompile(strings.NewReplacer(" … ", ".*", "…", ".*").Replace(regexp.QuoteMeta(squeeze(q.want)))).MatchString(squeeze(text.String())) {
				t.Errorf("want\n%s\nin\n%s", q.want, &text)
			}
		})
	}
}
