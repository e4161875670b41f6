package scenario

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/diag"
)

// crowd is how many NPCs on less than a square block each are worth a warning:
// each looks at all the others, so their time grows with the square of their number.
const crowd = 1000

// advise reports what is odd about the cast and the roles that Expect names.
func (s *Scenario) advise(log *diag.Log) {
	for i := range s.NPCs {
		if n := &s.NPCs[i]; n.Count >= crowd && !n.Has("Schedule") && float64(n.Count) > math.Pi*n.Spread*n.Spread {
			log.Warn(diag.Crowded, n.Span("Count"), "%d NPCs this close together all see each other, which is slow", n.Count).
				Help(`a "Spread" of %.0f gives each 100 square blocks`, math.Sqrt(float64(n.Count)*100/math.Pi))
		}
	}
	roles := s.content.RoleIDs()
	for _, entry := range s.Expect {
		for _, x := range append([]expectation{entry}, entry.InOrder...) {
			if x.Has("Role") && !slices.ContainsFunc(roles, func(id string) bool { return fits(id, x.Role.Text) }) {
				log.Error(diag.MissingReference, x.Role.Span, "there is no role %q", x.Role.Text).Suggest(x.Role.Text, roles)
			}
		}
	}
}

// Warnings returns those about the scenario's own file.
func (s *Scenario) Warnings() []diag.Diagnostic {
	return slices.DeleteFunc(s.content.Diagnostics(), func(d diag.Diagnostic) bool { return d.Span.File != s.Span("").File })
}
