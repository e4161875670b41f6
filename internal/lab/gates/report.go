// Package gates tests each stage in the making of monsters and townsfolk, to show what is ready to ship.
//
// [Judge] gives a [Report], which is plain data: it marshals as JSON, and [WriteText] and [WriteHTML] show it.
// [Sign] makes the record of what only a person can judge. [Measure] counts one model, and needs no pack.
package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/prose"
)

// Status is how a check or a cell stands.
type Status string

// The statuses.
const (
	Passed   Status = "passed"
	Awaiting Status = "awaiting-sign-off"
	Missing  Status = "missing"
	Failed   Status = "failed"
)

// statuses has the best first.
var statuses = []Status{Passed, Awaiting, Missing, Failed}

func worse(a, b Status) Status {
	return statuses[max(slices.Index(statuses, a), slices.Index(statuses, b))]
}

// Report is the table.
type Report struct {
	Ready     bool   `json:"ready"` // every row has passed
	Totals    Totals `json:"totals"`
	Monsters  []Row  `json:"monsters"`
	Townsfolk []Row  `json:"townsfolk"`
	// Faults are the errors of files that may hide monsters or townsfolk from the table.
	Faults []string `json:"faults,omitempty"`
}

// Totals counts the cells.
type Totals struct {
	Passed   int `json:"passed"`
	Awaiting int `json:"awaitingSignOff"`
	Missing  int `json:"missing"`
	Failed   int `json:"failed"`
}

// Row is a monster or a townsperson.
type Row struct {
	ID     string `json:"id"`
	Boss   bool   `json:"boss,omitempty"`
	Status Status `json:"status"` // of its worst cell, and at best missing while one has a blockout
	Cells  []Cell `json:"stages"`
}

// Cell is one stage of a row.
type Cell struct {
	Stage  string `json:"stage"`
	Title  string `json:"title"`
	Status Status `json:"status"`           // of its worst check
	Reason string `json:"reason,omitempty"` // what the checks with that status say, unless it has passed; and what is a blockout
	// Blockout says that one of its files is still a placeholder.
	Blockout bool    `json:"blockout,omitempty"`
	Checks   []Check `json:"checks"`
}

// Check is one test of a stage.
type Check struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	Text   string `json:"text"`
}

func check(id string, status Status, format string, args ...any) Check {
	return Check{id, status, fmt.Sprintf(format, args...)}
}

// verdict fails for some faults, and passes without any.
func verdict(id string, faults []string, format string, args ...any) Check {
	if len(faults) > 0 {
		return Check{id, Failed, some(faults, "; ", 4)}
	}
	return check(id, Passed, format, args...)
}

func some(list []string, between string, most int) string {
	if len(list) > most+1 {
		list = prose.Cut(list, most)
	}
	return strings.Join(list, between)
}

// add says once what two checks both say, such as that a file is not there.
func (r *Row) add(stage, title string, checks []Check) {
	cell := Cell{Stage: stage, Title: title, Status: Passed}
	for _, c := range checks {
		if !slices.ContainsFunc(cell.Checks, func(earlier Check) bool { return earlier.Text == c.Text && c.Status != Passed }) {
			cell.Checks, cell.Status = append(cell.Checks, c), worse(cell.Status, c.Status)
		}
	}
	var reasons []string
	for _, c := range cell.Checks {
		if c.ID == blockoutCheck {
			cell.Blockout, r.Status = true, worse(r.Status, Missing)
		}
		if c.ID == blockoutCheck || c.Status == cell.Status && c.Status != Passed {
			reasons = append(reasons, c.Text)
		}
	}
	cell.Reason = strings.Join(reasons, "; ")
	r.Cells, r.Status = append(r.Cells, cell), worse(r.Status, cell.Status)
}

func (r *Report) sumUp() {
	t := &r.Totals
	counts := map[Status]*int{Passed: &t.Passed, Awaiting: &t.Awaiting, Missing: &t.Missing, Failed: &t.Failed}
	for _, row := range slices.Concat(r.Monsters, r.Townsfolk) {
		for _, cell := range row.Cells {
			*counts[cell.Status]++
		}
	}
	r.Ready = t.Awaiting+t.Missing+t.Failed+len(r.Faults)+r.Blockouts() == 0
}

// Blockouts counts the rows that still have one.
func (r *Report) Blockouts() (sum int) {
	for _, row := range slices.Concat(r.Monsters, r.Townsfolk) {
		if slices.ContainsFunc(row.Cells, func(c Cell) bool { return c.Blockout }) {
			sum++
		}
	}
	return sum
}

func (t Totals) String() string {
	return fmt.Sprintf("%d passed, %d failed, %d missing, %d awaiting sign-off", t.Passed, t.Failed, t.Missing, t.Awaiting)
}
