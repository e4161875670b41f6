package hunt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/world"
)

// Finding is one flaw, with all who share it.
type Finding struct {
	scenario.Flaw           // as its scenario shows it
	Subject                 // of that scenario
	Also          []string  // other roles of the same template, or with the same line to blame
	At            diag.Span // what to look at
	Clue          string    // what is there
	Name          string    // for the scenario's file
	Scenario      string    // its text

	first sighting
}

// Sentence says what happened.
func (f *Finding) Sentence() string { return f.ID + " " + f.Text }

func merge(sightings []sighting) (list []*Finding) {
	type key struct {
		flaw  scenario.Flaw
		cause string
	}
	known, taken := map[key]*Finding{}, map[string]bool{}
	for _, s := range sightings {
		at, clue, shared := s.blame()
		k := key{s.flaw, s.prey.family()}
		if k.flaw.Second, k.flaw.Text = 0, ""; shared {
			k.flaw.State, k.cause = world.MainState(k.flaw.State), at.String()
		}
		if s.flaw.Kind == scenario.NoShow || s.flaw.Kind == scenario.Stuck {
			k.flaw.State, k.flaw.Block = "", "" // what keeps it from one place mostly keeps it from the next
		}
		if f := known[k]; f == nil {
			known[k] = &Finding{Subject: s.prey.Subject, At: at, Clue: clue, Name: fileName(s, taken), first: s}
			list = append(list, known[k])
		} else if s.prey.ID != f.ID && !slices.Contains(f.Also, s.prey.ID) {
			f.Also = append(f.Also, s.prey.ID)
		}
	}
	return list
}

// settle takes the trial that the finding has been shrunk to.
func (f *Finding) settle(s sighting) {
	f.Flaw = s.flaw
	t := s.trial.clone()
	t.Description = "Found by throng hunt: " + f.Sentence() + "."
	f.Scenario = t.text()
}

// fileName is safe on any system, and differs from those taken in more than letter case.
func fileName(s sighting, taken map[string]bool) string {
	const longest = 60
	plain := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' {
			return r
		}
		return '_'
	}, cmp.Or(s.prey.NpcID, s.prey.ID))
	first := plain[:min(len(plain), longest)] + "_" + string(s.flaw.Kind)
	name := first
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = first + "_" + strconv.Itoa(n)
	}
	taken[strings.ToLower(name)] = true
	return name
}
