package diff

import (
	"encoding/json"
	"io"
	"slices"
)

// Report is all that differs between two versions of a pack.
type Report struct {
	Touched []Subject `json:"touched,omitempty"` // sound on both sides, with other values
	Added   []Subject `json:"added,omitempty"`
	Removed []Subject `json:"removed,omitempty"`

	Broken      []*Fault `json:"broken,omitempty"`
	Mended      []*Fault `json:"mended,omitempty"`      // with the errors that they had
	StillBroken []*Fault `json:"stillBroken,omitempty"` // and edited, or with another error

	Changes   []*Change `json:"changes,omitempty"`
	Files     []File    `json:"files,omitempty"` // that changed, and that the rest does not account for
	Scenarios []Run     `json:"scenarios,omitempty"`
}

// Subject is a role, a monster, a schedule or a file.
type Subject struct {
	Kind string `json:"kind"`
	ID   string `json:"id"`
}

// Fault is the first error of some subjects.
type Fault struct {
	Error    string    `json:"error"`
	At       string    `json:"at,omitempty"`
	Subjects []Subject `json:"subjects,omitempty"`
}

// What can happen to a value or a file.
const (
	Changed = "changed"
	Added   = "added"
	Removed = "removed"
	Moved   = "moved"
)

// Change is one edit, with all that it reaches.
type Change struct {
	Kind  string   `json:"kind"`
	Where []string `json:"where"` // the values that it sets
	Old   string   `json:"old,omitempty"`
	New   string   `json:"new,omitempty"`
	// The places are FILE:LINE, or "" for a default.
	OldAt    string    `json:"oldAt,omitempty"`
	NewAt    string    `json:"newAt,omitempty"`
	Through  string    `json:"through,omitempty"` // the parameter that stands there
	Subjects []Subject `json:"subjects,omitempty"`
}

// File is a changed file, with its changes as written if it is JSON.
type File struct {
	Path    string    `json:"path"`
	Kind    string    `json:"kind"`
	Used    bool      `json:"used,omitempty"` // it came or went with an NPC of the report
	Changes []*Change `json:"changes,omitempty"`
}

// How the two runs of a scenario compare, beside [Added] and [Removed].
const (
	Same        = "same"
	Parts       = "parts"
	Broken      = "broken"
	Mended      = "mended"
	StillBroken = "still broken"
)

// Run is a scenario, run on both sides.
type Run struct {
	Name        string   `json:"name"`
	Outcome     string   `json:"outcome"`
	FileDiffers bool     `json:"fileDiffers,omitempty"`
	Seed        uint64   `json:"seed"`
	Fault       *Fault   `json:"fault,omitempty"` // why it cannot be run
	Parting     *Parting `json:"parting,omitempty"`
	Verdicts    []Flip   `json:"verdicts,omitempty"`
}

// Parting is the first two events that differ.
type Parting struct {
	Second float64         `json:"second"`
	Old    json.RawMessage `json:"old"`
	New    json.RawMessage `json:"new"`
}

// Flip is an expectation that has changed its verdict, or is new and not met.
type Flip struct {
	Expected string `json:"expected"`
	At       string `json:"at,omitempty"`
	Met      bool   `json:"met"` // now
	IsNew    bool   `json:"isNew,omitempty"`
	Instead  string `json:"instead,omitempty"`
}

// Worse reports whether the edit breaks something, or fails an expectation that did not fail before.
func (r *Report) Worse() bool {
	return len(r.Broken) > 0 || slices.ContainsFunc(r.Scenarios, Run.worse)
}

func (r Run) worse() bool {
	return r.Outcome == Broken || slices.ContainsFunc(r.Verdicts, func(f Flip) bool { return !f.Met })
}

// WriteJSON prints the whole report.
func (r *Report) WriteJSON(to io.Writer) error {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Worse bool `json:"worse"`
		*Report
	}{r.Worse(), r})
}
