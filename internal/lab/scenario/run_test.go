package scenario_test

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

const duel = `{"Duration": 2, "NPCs": [{"Name": "npc", "Role": "Dummy", "At": [1.5, 0, -2]}], "Players": [{"Name": "ada", "Health": 20}], "Script": [
	{"Second": 0.5, "Do": "Hit", "Who": "ada", "Target": "npc", "Damage": 2.5},
	{"Second": 1, "Do": "Hit", "Who": "npc", "Target": "ada", "Damage": 20}]}`

func TestEventStream(t *testing.T) {
	events, r := testkit.Run(t, files, duel, scenario.Options{})
	want := `{"tick":0,"event":"spawn","who":"npc","role":"Dummy","health":100,"at":[1.5,0,-2]}
{"tick":0,"event":"spawn","who":"ada","health":20,"at":[0,0,0]}
{"tick":15,"event":"damage","who":"npc","by":"ada","amount":2.5,"health":97.5}
{"tick":15,"event":"log","who":"npc","message":"Ouch"}
{"tick":15,"event":"state","who":"npc","from":"Calm.Default","to":"Angry.Default"}
{"tick":30,"event":"damage","who":"ada","by":"npc","amount":20,"health":0}
{"tick":30,"event":"death","who":"ada","by":"npc"}
{"tick":60,"event":"final","who":"npc","at":[1.5,0,-2],"health":97.5,"state":"Angry.Default"}
{"tick":60,"event":"done","hash":"` + r.Hash + `","faults":0}
{"tick":3,"event":"fault","who":"a \"b\"","message":"one\ntwo"}
`
	if got := stream(append(events, world.Event{Tick: 3, Kind: world.FaultEvent, WhoName: `a "b"`, Text: "one\ntwo"})); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSummary(t *testing.T) {
	_, r := testkit.Run(t, files, duel, scenario.Options{})
	wantIn(t, summary(t, r), "Test: 2 s from 12:00, seed 1", `0.5 s npc is hit by ada for 2.5 0.5 s npc logs "Ouch" 0.5 s npc Calm -> Angry 1.0 s`,
		"1.0 s ada is killed by npc", "npc Dummy 1 of 1 1 for 20 1 for 2.5 Angry 75%, Calm 25% ada Player 0 of 1 1 for 2.5 1 for 20",
		"Approximated no model gives a hit box", "World hash "+r.Hash)
}

func TestSummaryCountsThoseWhoActTogetherOnce(t *testing.T) {
	// All but the last are hit often enough to enter Angry twice.
	hits := strings.Repeat(`{"Second": %v, "Do": "Hit", "Who": "herd#10", "Target": "herd#?"}, `, 4)
	_, r := testkit.Run(t, files, fmt.Sprintf(`{"Duration": 6, "NPCs": [{"Name": "herd", "Role": "Dummy", "Count": 10}],
		"Script": [`+hits+`{"Second": 5, "Do": "Hit", "Who": "herd#1", "Target": "herd#10"}]}`, 0, 0.5, 1, 1.5), scenario.Options{})
	wantIn(t, summary(t, r), "herd#1 Calm -> Angry, with 8 more")
}

func TestSummaryIsShortAndPlainWhateverHappens(t *testing.T) {
	var cast []string
	for i := range 70 {
		cast = append(cast, fmt.Sprintf(`{"Name": "n\u001b%d", "Role": "Dummy"}`, i))
	}
	_, r := testkit.Run(t, files, `{"Duration": 1, "NPCs": [`+strings.Join(cast, ",")+`], "Script": [{"Second": 0, "Do": "Hit", "Target": "*"}]}`, scenario.Options{})
	text := summary(t, r)
	if wantIn(t, text, "and 31 more: --events gives every event"); strings.Contains(text, "\x1b") {
		t.Error("a name reached the terminal as an escape")
	}
}

func TestAnInterruptedRunEndsWhole(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var events []world.Event
	r, err := mustLoad(t, duel).Run(ctx, scenario.Options{
		OnEvent: func(e *world.Event) error {
			events = append(events, *e)
			return nil
		},
		OnTick: func(done, _ int64) {
			if done == 6 {
				cancel()
			}
		},
	})
	if err != nil || r.Passed() {
		t.Fatalf("got %v and %+v", err, r)
	}
	wantIn(t, summary(t, r), "Test: 0.2 s from 12:00, seed 1, interrupted")
	wantIn(t, stream(events), `{"tick":6,"event":"final","who":"npc"`, `"faults":0,"interrupted":true}`)
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	full, calls := errors.New("the disk is full"), 0
	_, err := mustLoad(t, duel).Run(t.Context(), scenario.Options{OnEvent: func(*world.Event) error {
		calls++
		return full
	}})
	if !errors.Is(err, full) {
		t.Errorf("got %v after %d events", err, calls)
	}
}

// toss passes only with the seeds that draw a flock of two.
const toss = `{"Duration": 1, "NPCs": [{"Role": "Dummy", "Flock": "Some"}], "Expect": [{"Event": "spawn", "Count": 2}]}`

func TestTrialFindsTheFailingSeeds(t *testing.T) {
	s := mustLoad(t, toss)
	var want []uint64
	for seed := uint64(5); seed < 25; seed++ {
		if r, err := s.Run(t.Context(), scenario.Options{Seed: &seed}); err != nil {
			t.Fatal(err)
		} else if !r.Passed() {
			want = append(want, seed)
		}
	}
	var last [2]int64
	trial := s.Try(t.Context(), 5, 20, func(done, total int64) { last = [2]int64{done, total} })
	if len(want) == 0 || len(want) == 20 || trial.Passed() || !slices.Equal(trial.FailedSeeds, want) {
		t.Fatalf("the seeds %v failed, want %v", trial.FailedSeeds, want)
	}
	if last != [2]int64{600, 600} {
		t.Errorf("progress ended at %v", last)
	}
	wantIn(t, trial.Headline(), fmt.Sprintf("%d of 20 seeds passed (%d%%)", 20-len(want), 100-5*len(want)))
	wantIn(t, trial.Details(), fmt.Sprintf("with --seed %d:", want[0]), "expected anyone: spawn, 2 times instead: it happened once")
}

func TestJUnit(t *testing.T) {
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	try := func(ctx context.Context, text string) *scenario.Trial {
		return mustLoad(t, text).Try(ctx, 1, 1, func(_, _ int64) {})
	}
	var text strings.Builder
	var cases []scenario.Case
	for _, trial := range []*scenario.Trial{
		try(t.Context(), play+`{"Event": "damage"}]}`), try(t.Context(), play+`{"Event": "log", "Message": "<&>"}]}`),
		try(t.Context(), duel), try(stopped, toss), {Name: "Broken", Err: errors.New("no such role")},
	} {
		cases = append(cases, trial.Case())
	}
	if err := scenario.WriteJUnit(&text, cases); err != nil {
		t.Fatal(err)
	}
	var report struct {
		Failures []string `xml:"testsuite>testcase>failure"`
		Errors   []string `xml:"testsuite>testcase>error"`
	}
	if err := xml.Unmarshal([]byte(text.String()), &report); err != nil {
		t.Fatal(err)
	}
	wantIn(t, fmt.Sprint(report), `expected anyone: log message "<&>" instead:`, "no such role")
	wantIn(t, text.String(), `tests="5" failures="1" errors="1" skipped="2"`, `name="Test" classname="pack/Scenarios" file="pack/Scenarios/Test.json"`,
		`<skipped message="it has no Expect">`, `<skipped message="interrupted">`)
}
