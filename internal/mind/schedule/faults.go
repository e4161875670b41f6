package schedule

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// maxComparisons keeps a pack whose every id is wrong from comparing each with all the others.
const maxComparisons = 1_000_000

// suggest offers the closest of so many names, while that is affordable.
func (r *reader) suggest(d *diag.Diagnostic, written string, count int, known func() []string) {
	if r.comparisons += count; r.comparisons <= maxComparisons {
		d.Suggest(written, known())
	}
}

// decoded is what went wrong as a file was decoded, which later checks should not report again in other words.
type decoded struct {
	sound bool
	at    []int32 // where its errors start, in order
	slips []*diag.Diagnostic
}

func (r *reader) decode(root *jsondoc.Value, target any) decoded {
	before := r.log.Len()
	d := decoded{sound: jsondoc.Decode(root, target, r.log, diag.Error)}
	for _, fault := range r.log.Since(before) {
		if d.at = append(d.at, fault.Span.Start); fault.Code == diag.UnknownAttribute {
			d.slips = append(d.slips, fault)
		}
	}
	slices.Sort(d.at)
	return d
}

// spares reports whether an object was decoded without an error.
func (d *decoded) spares(object jsondoc.Source) bool {
	span := object.Span("")
	i, _ := slices.BinarySearch(d.at, span.Start)
	return i == len(d.at) || d.at[i] >= span.End
}

// lacks reports whether an object is without a key, even a misspelt one. What is no object lacks nothing.
func (r *reader) lacks(object jsondoc.Source, key string) bool {
	return !object.Has(key) && object.Span("").File != nil && !r.misspelt(object, key)
}

// misspelt reports whether an unknown key, anywhere within an object, was taken for a key.
func (r *reader) misspelt(object jsondoc.Source, key string) bool {
	span, hint := object.Span(""), strconv.Quote(key)+"?"
	return slices.ContainsFunc(r.file.slips, func(slip *diag.Diagnostic) bool {
		return span.Start <= slip.Span.Start && slip.Span.Start < span.End && strings.HasSuffix(slip.Hint, hint)
	})
}

// lacking returns those of some keys that an object lacks, in quotes.
func (r *reader) lacking(object jsondoc.Source, keys ...string) (quoted []string) {
	for _, key := range keys {
		if r.lacks(object, key) {
			quoted = append(quoted, strconv.Quote(key))
		}
	}
	return quoted
}

// read returns a file's JSON or, if it has none, nil and the file that its error points at.
func (r *reader) read(entry pack.Entry) (*jsondoc.Value, []*diag.File) {
	before := r.log.Len()
	root := entry.Read(r.log)
	if root != nil {
		return root, nil
	}
	lost := []*diag.File{nil}
	for _, d := range r.log.Since(before) {
		lost[0] = d.Span.File
	}
	return nil, lost
}

// need notes that the schedule being read depends on files whose errors are reported there.
func (r *reader) need(files ...*diag.File) {
	r.schedule.needs = append(r.schedule.needs, files[:min(len(files), maxNeeds)]...)
}

// maxNeeds is how many unreadable files are shown for an id that may be in any of them.
const maxNeeds = 8

// report hands on the faults of the packs, and those of a base that the packs meet.
func (b *Book) report(log *diag.Log) {
	met := map[*diag.File]bool{}
	for _, s := range b.Schedules {
		if s.Own {
			s.meet(met)
		}
		for _, rule := range s.Rules {
			if s.Broken && rule.Owner.Own {
				s.meet(met)
			}
		}
	}
	b.replay(log, func(f *diag.File) bool { return f == nil || !f.Base || met[f] })
}

func (s *Schedule) meet(met map[*diag.File]bool) {
	met[s.Source.Span("").File] = true
	for _, f := range s.needs {
		met[f] = true
	}
}

// Explain reports why a base's schedule is broken. [Read] does so only for those that a pack meets.
func (s *Schedule) Explain(log *diag.Log) {
	met := map[*diag.File]bool{}
	s.meet(met)
	s.Book.replay(log, func(f *diag.File) bool { return met[f] })
}

func (b *Book) replay(log *diag.Log, shows func(*diag.File) bool) {
	for _, d := range b.faults.Since(0) {
		if shows(d.Span.File) {
			again := log.Report(d.Severity, d.Code, d.Span, "%s", d.Message)
			again.Hint, again.Notes = d.Hint, d.Notes
		}
	}
}

// activityChoices words the activities that there are, for a hint.
func (r *reader) activityChoices() string {
	const most = 20
	if more := len(r.activityNames) - most; more > 0 {
		return fmt.Sprintf("%s or one of %d more", strings.Join(r.activityNames[:most], ", "), more)
	}
	return diag.Either(r.activityNames)
}

func (r *reader) suggestActivity(d *diag.Diagnostic, written string) {
	r.suggest(d, written, len(r.activityNames), func() []string { return r.activityNames })
}
