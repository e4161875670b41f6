package hunt

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scenario"
)

// The names in a trial.
const (
	quarry  = "npc"
	player  = "ada"
	visitor = "bo"
)

// trial is a scenario, in the parts that shrinking takes out. Its fields are the file's keys.
type trial struct {
	Description string
	Seed        uint64
	Duration    float64
	Date        string
	Weather     string
	Map         string
	Facts       []string
	WakeRadius  float64
	NPCs        []member
	Players     []member
	Script      []step
	Expect      []expectation

	minute int  // after midnight, at the start
	still  bool // no player ever comes to the NPC
	calm   bool // nobody disturbs the NPC
}

type place [3]float64

// at rounds to what is easy to read.
func at(v geom.Vec3) *place {
	tidy := func(x float64) float64 { return float64(math.Round(x*2)/2) + 0 }
	return &place{tidy(v.X), v.Y, tidy(v.Z)}
}

type member struct {
	Name     string  `json:",omitempty"`
	Role     string  `json:",omitempty"`
	Monster  string  `json:",omitempty"`
	Schedule string  `json:",omitempty"`
	At       *place  `json:",omitempty"`
	LookAt   *place  `json:",omitempty"`
	Health   float64 `json:",omitempty"`
}

type step struct {
	Second       float64
	Who          string `json:",omitempty"`
	Do           string
	Target       string  `json:",omitempty"`
	Block        string  `json:",omitempty"`
	Interruption string  `json:",omitempty"`
	At           *place  `json:",omitempty"`
	To           any     `json:",omitempty"`
	Damage       float64 `json:",omitempty"`
	Speed        float64 `json:",omitempty"`
	Minutes      float64 `json:",omitempty"`
	Health       *int    `json:",omitempty"`

	vital bool // without it the trial would be unfair, so shrinking leaves it
}

type orders struct {
	Do     string
	Target string
	Damage float64
	Every  float64  `json:",omitempty"`
	Range  float64  `json:",omitempty"`
	Circle float64  `json:",omitempty"`
	Speed  float64  `json:",omitempty"`
	Hits   int      `json:",omitempty"`
	Weight []string `json:",omitempty"`
}

type expectation struct {
	Who      string
	FreeOf   scenario.FlawKind `json:",omitempty"`
	Event    string            `json:",omitempty"`
	State    string            `json:",omitempty"`
	Attack   string            `json:",omitempty"`
	Ability  string            `json:",omitempty"`
	Block    string            `json:",omitempty"`
	Distance float64           `json:",omitempty"`
	Seconds  float64           `json:",omitempty"`
	Never    bool              `json:",omitempty"`
}

func (t *trial) clone() *trial {
	c := *t
	c.NPCs, c.Players, c.Script = slices.Clone(t.NPCs), slices.Clone(t.Players), slices.Clone(t.Script)
	return &c
}

func (t *trial) add(steps ...step) { t.Script = append(t.Script, steps...) }

func (t *trial) expect(kinds ...scenario.FlawKind) {
	for _, kind := range kinds {
		t.Expect = append(t.Expect, expectation{Who: quarry, FreeOf: kind})
	}
}

const (
	noon       = 12 * 60
	dayMinutes = 24 * 60
)

func timeOfDay(minute int) string { return clock.FormatHour((float64(minute%dayMinutes) + 0.01) / 60) }

// text writes the file as a designer would, with an entry on each line.
func (t *trial) text() string {
	var lines []string
	add := func(key string, value any, given bool) {
		if given {
			lines = append(lines, fmt.Sprintf("  %q: %s", key, oneLine(value)))
		}
	}
	add("Description", t.Description, t.Description != "")
	add("Seed", t.Seed, true)
	add("Duration", t.Duration, true)
	add("Time", timeOfDay(t.minute), t.minute != noon)
	add("Date", t.Date, t.Date != "")
	add("Weather", t.Weather, t.Weather != "")
	add("Facts", t.Facts, len(t.Facts) > 0)
	add("Map", t.Map, t.Map != "")
	add("WakeRadius", t.WakeRadius, t.WakeRadius > 0)
	lines = slices.Concat(lines, list("NPCs", t.NPCs), list("Players", t.Players), list("Script", t.Script), list("Expect", t.Expect))
	return "{\n" + strings.Join(lines, ",\n") + "\n}\n"
}

func list[T any](key string, entries []T) []string {
	var lines []string
	for _, entry := range entries {
		lines = append(lines, "    "+oneLine(entry))
	}
	if lines == nil {
		return nil
	}
	return []string{fmt.Sprintf("  %q: [\n%s\n  ]", key, strings.Join(lines, ",\n"))}
}

// oneLine leans on the encoder to put in the spaces, since only it knows a comma from one inside a string.
func oneLine(value any) string {
	var text bytes.Buffer
	e := json.NewEncoder(&text)
	e.SetIndent("", " ")
	e.SetEscapeHTML(false)
	_ = e.Encode(value) // a trial holds only texts and finite numbers
	var words []string
	for line := range strings.Lines(text.String()) {
		line = strings.TrimSpace(line)
		if n := len(words) - 1; n >= 0 && (strings.HasSuffix(words[n], "[") || line[0] == ']') {
			words[n] += line
		} else {
			words = append(words, line)
		}
	}
	return strings.Join(words, " ")
}
