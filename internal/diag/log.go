package diag

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Severity tells a fault that makes a file unusable from one that does not.
type Severity uint8

// The severities.
const (
	Warning Severity = iota
	Error
)

func (s Severity) String() string { return [...]string{"warning", "error"}[s] }

// Diagnostic is one fault.
type Diagnostic struct {
	Severity Severity
	Code     Code
	Span     Span
	Message  string
	Hint     string // how to mend it, if known
	Fix      Fix    // that the hint offers, if any
	Notes    []Note // how the place was reached

	closed bool // a repeat, which takes no more notes
}

// Note is a second place that explains a diagnostic.
type Note struct {
	Span    Span
	Message string
}

// Note adds a place that explains d.
func (d *Diagnostic) Note(at Span, format string, args ...any) *Diagnostic {
	if !d.closed && at.File != nil && at != d.Span {
		d.Notes = append(d.Notes, Note{at, fmt.Sprintf(format, args...)})
	}
	return d
}

// Help says how to mend d.
func (d *Diagnostic) Help(format string, args ...any) *Diagnostic {
	d.Hint, d.Fix = fmt.Sprintf(format, args...), Fix{}
	return d
}

// Suggest offers the known name that the written one is closest to, if any is close.
func (d *Diagnostic) Suggest(written string, known []string) *Diagnostic {
	if d.closed {
		return d
	}
	if name := Closest(written, known); name != "" {
		d.Help("did you mean %q?", name).Fix = Fix{written, name}
	}
	return d
}

// Fix is a slip, and what to write in its place.
type Fix struct{ Written, Meant string }

// MaxPerFile is how many diagnostics are kept for one file. The rest are
// summed up in one more.
const MaxPerFile = 1000

// Log collects diagnostics, each once. The zero Log is ready to use.
type Log struct {
	list    []*Diagnostic
	seen    map[identity]bool
	perFile map[*File]int
	raised  int
}

type identity struct {
	severity Severity
	code     Code
	span     Span
	message  string
}

// Error reports a fault that makes its file unusable.
func (l *Log) Error(code Code, at Span, format string, args ...any) *Diagnostic {
	return l.Report(Error, code, at, format, args...)
}

// Warn reports something that is accepted, but is probably not meant.
func (l *Log) Warn(code Code, at Span, format string, args ...any) *Diagnostic {
	return l.Report(Warning, code, at, format, args...)
}

// Report adds a diagnostic, unless the log has it already.
func (l *Log) Report(severity Severity, code Code, at Span, format string, args ...any) *Diagnostic {
	if severity == Error {
		l.raised++
	}
	if l.seen == nil {
		l.seen, l.perFile = map[identity]bool{}, map[*File]int{}
	}
	d := &Diagnostic{Severity: severity, Code: code, Span: at, Message: fmt.Sprintf(format, args...)}
	if l.seen[identity{severity, code, at, d.Message}] {
		d.closed = true
		return d
	}
	kept := *d
	if at.File != nil && l.perFile[at.File] >= MaxPerFile {
		d.closed = true
		kept = Diagnostic{Severity: severity, Code: Limit, Span: Span{File: at.File},
			Message: fmt.Sprintf("this file has more than %d faults; further %ss are not listed", MaxPerFile, severity)}
	}
	id := identity{severity, kept.Code, kept.Span, kept.Message}
	switch {
	case l.seen[id]: // the summary is there already
		return d
	case d.closed:
		l.list = append(l.list, &kept)
	default:
		l.list = append(l.list, d)
	}
	l.seen[id] = true
	l.perFile[at.File]++
	return d
}

// Raised counts the errors reported so far, repeats included. A step has
// failed if the count grew while it ran.
func (l *Log) Raised() int { return l.raised }

// Len returns how many diagnostics the log has.
func (l *Log) Len() int { return len(l.list) }

// Since returns the diagnostics that were added after the log had the given length.
func (l *Log) Since(length int) []*Diagnostic { return l.list[length:] }

var idMember = regexp.MustCompile(`(?i)id"\s*:\s*("[^"\n]+")`)

// Sorted returns the diagnostics by file and place. It leaves out warnings
// about a base's files, warnings that an error at the same place outranks, and
// complaints of a name that a file which is no JSON may well define.
func (l *Log) Sorted() []Diagnostic {
	failed, unread := map[Span]bool{}, map[string]bool{}
	for _, d := range l.list {
		if failed[d.Span] = failed[d.Span] || d.Severity == Error; d.Code == Syntax && d.Span.File != nil {
			for _, id := range idMember.FindAllStringSubmatch(d.Span.File.Text, -1) {
				unread[strings.ToLower(id[1])] = true
			}
		}
	}
	var list []Diagnostic
	for _, d := range l.list {
		file := d.Span.File
		if len(unread) > 0 && (d.Code == MissingReference || d.Code == MatchesNothing) {
			if _, marked, _ := d.Span.Excerpt(); unread[strings.ToLower(marked)] {
				continue
			}
		}
		if d.Severity == Error || file == nil || !file.Base && !failed[d.Span] {
			list = append(list, *d)
		}
	}
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Span.Path(), b.Span.Path()), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return list
}

// Err returns the log's errors as a [Failure], or nil if it has none.
func (l *Log) Err() error {
	if l.raised == 0 {
		return nil
	}
	return Failure(slices.DeleteFunc(l.Sorted(), func(d Diagnostic) bool { return d.Severity != Error }))
}

// Failure is a Go error made of diagnostics.
type Failure []Diagnostic

func (f Failure) Error() string {
	var text strings.Builder
	_ = WriteText(&text, f, false) // a Builder cannot fail
	return strings.TrimRight(text.String(), "\n")
}

// Count returns how many of the diagnostics are errors, and how many warnings.
func Count(list []Diagnostic) (errors, warnings int) {
	for _, d := range list {
		if d.Severity == Error {
			errors++
		}
	}
	return errors, len(list) - errors
}
