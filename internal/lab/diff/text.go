package diff

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
)

// Style is how to print a report.
type Style struct {
	Markdown bool
	All      bool // nothing is cut
}

// Where output is cut.
const (
	mostEntries = 30 // of a section
	mostNames   = 12
	mostDetails = 4 // under an entry
	mostLetters = 200
)

type page struct {
	Style
	strings.Builder
	wasCut bool
}

// Write prints a report for people.
func (r *Report) Write(to io.Writer, style Style) error {
	p := &page{Style: style}
	p.WriteString(r.headline() + "\n")
	p.faults("Newly broken", r.Broken)
	p.faults("Still broken", r.StillBroken)
	p.faults("Mended", r.Mended)
	p.subjects("Added", r.Added)
	p.subjects("Removed", r.Removed)
	p.subjects("Touched", r.Touched)
	p.title("Changed values", len(r.Changes))
	some(p, 0, r.Changes, mostEntries, func(c *Change) { p.change(0, c) })
	p.title("Other changed files", len(r.Files))
	some(p, 0, r.Files, mostEntries, func(f File) {
		reach := "traced to no NPC"
		if f.Used {
			reach = "for NPCs named above"
		}
		p.item(0, "%s: %s, %s", p.quote(f.Path), f.Kind, reach)
		some(p, 1, f.Changes, mostDetails, func(c *Change) { p.change(1, c) })
	})
	p.scenarios(r.Scenarios)
	if p.wasCut {
		fmt.Fprintf(p, "\nSome of this is cut: %s shows everything.\n", p.quote("--all"))
	}
	_, err := io.WriteString(to, p.String())
	return err
}

// byKind keeps the order in which the kinds first appear.
func byKind(subjects []Subject) (kinds []string, ids map[string][]string) {
	ids = map[string][]string{}
	for _, s := range subjects {
		if ids[s.Kind] == nil {
			kinds = append(kinds, s.Kind)
		}
		ids[s.Kind] = append(ids[s.Kind], s.ID)
	}
	return kinds, ids
}

func (r *Report) headline() string {
	var parts []string
	tally := func(subjects []Subject, what string) {
		kinds, ids := byKind(subjects)
		for _, kind := range kinds {
			parts = append(parts, prose.Count(len(ids[kind]), kind)+" "+what)
		}
	}
	of := func(faults []*Fault) (subjects []Subject) {
		for _, f := range faults {
			subjects = append(subjects, f.Subjects...)
		}
		return subjects
	}
	tally(of(r.Broken), "newly broken")
	tally(of(r.StillBroken), StillBroken)
	tally(of(r.Mended), Mended)
	tally(r.Added, Added)
	tally(r.Removed, Removed)
	tally(r.Touched, "touched")
	if len(r.Files) > 0 {
		parts = append(parts, prose.Count(len(r.Files), "other file")+" changed")
	}
	if n := len(slices.DeleteFunc(slices.Clone(r.Scenarios), Run.unremarkable)); n > 0 {
		parts = append(parts, fmt.Sprintf("%d of %s to look at", n, prose.Count(len(r.Scenarios), "scenario")))
	}
	if parts == nil {
		return "No change."
	}
	return strings.Join(parts, ", ") + "."
}

func (r Run) unremarkable() bool { return r.Outcome == Same && !r.FileDiffers && len(r.Verdicts) == 0 }

// quote keeps a user's text from being anything else. In Markdown only a code span also stops mentions and bare links.
func (p *page) quote(text string) string {
	if text = diag.Printable(text); !p.Markdown {
		return text
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 || strings.TrimSpace(text) != text || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// brief quotes a text that may be long. Of two, it keeps the part where they differ.
func (p *page) brief(text, other string) string {
	runes, others := []rune(text), []rune(other)
	if p.All || len(runes) <= mostLetters {
		return p.quote(text)
	}
	same := 0
	for same < min(len(runes), len(others)) && runes[same] == others[same] {
		same++
	}
	p.wasCut = true
	start := max(0, same-mostLetters/2)
	end := min(len(runes), start+mostLetters)
	return p.quote("..."[:min(start, 1)*3] + string(runes[start:end]) + "..."[:min(len(runes)-end, 1)*3])
}

func (p *page) title(text string, entries int) {
	if entries > 0 && p.Markdown {
		fmt.Fprintf(p, "\n### %s\n\n", text)
	} else if entries > 0 {
		fmt.Fprintf(p, "\n%s\n", text)
	}
}

func (p *page) item(depth int, format string, args ...any) {
	bullet := "  "
	if p.Markdown {
		bullet = "- "
	}
	p.WriteString(strings.Repeat("  ", depth) + bullet + fmt.Sprintf(format, args...) + "\n")
}

// cut returns the start of a list, and how many are left out.
func cut[T any](p *page, list []T, most int) (shown []T, more int) {
	if p.All || len(list) <= most+1 {
		return list, 0
	}
	p.wasCut = true
	return list[:most], len(list) - most
}

func some[T any](p *page, depth int, list []T, most int, write func(T)) {
	shown, more := cut(p, list, most)
	for _, entry := range shown {
		write(entry)
	}
	if more > 0 {
		p.item(depth, "and %d more", more)
	}
}

func (p *page) names(ids []string) string {
	shown, more := cut(p, ids, mostNames)
	var words []string
	for _, id := range shown {
		words = append(words, p.quote(id))
	}
	if more > 0 {
		words = append(words, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(words, ", ")
}

func (p *page) who(depth int, lead string, subjects []Subject) {
	kinds, ids := byKind(subjects)
	for _, kind := range kinds {
		p.item(depth, "%s%s: %s", lead, prose.Count(len(ids[kind]), kind), p.names(ids[kind]))
	}
}

func (p *page) subjects(title string, subjects []Subject) {
	p.title(title, len(subjects))
	p.who(0, "", subjects)
}

func (p *page) fault(f *Fault) string {
	return p.brief(strings.TrimPrefix(f.At+": "+f.Error, ": "), "")
}

func (p *page) faults(title string, faults []*Fault) {
	p.title(title, len(faults))
	some(p, 0, faults, mostEntries, func(f *Fault) {
		p.item(0, "%s", p.fault(f))
		p.who(1, "in ", f.Subjects)
	})
}

// where keeps the ends of a long path, which say the most.
func (p *page) where(path string) string {
	const last = 3
	if steps := strings.Split(path, " > "); !p.All && len(steps) > last+2 {
		p.wasCut, path = true, steps[0]+" > ... > "+strings.Join(steps[len(steps)-last:], " > ")
	}
	return p.brief(cmp.Or(path, "the whole"), path)
}

func (p *page) change(depth int, c *Change) {
	at := func(place string) string {
		if place == "" {
			return "the default"
		}
		return p.quote(place)
	}
	switch where := p.where(c.Where[0]); c.Kind {
	case Added:
		p.item(depth, "%s: added %s", where, p.brief(c.New, ""))
	case Removed:
		p.item(depth, "%s: removed %s", where, p.brief(c.Old, ""))
	case Moved:
		p.item(depth, "%s: moved", where)
	default:
		p.item(depth, "%s: %s -> %s", where, p.brief(c.Old, c.New), p.brief(c.New, c.Old))
	}
	lead := ""
	if c.Through != "" {
		lead = "through " + p.quote(c.Through) + " "
	}
	switch {
	case c.OldAt == "" && c.NewAt == "":
		p.item(depth+1, "by default")
	case c.Kind == Added || c.OldAt == c.NewAt:
		p.item(depth+1, "%sat %s", lead, at(c.NewAt))
	case c.Kind == Removed:
		p.item(depth+1, "was at %s", at(c.OldAt))
	case c.NewAt == "":
		p.item(depth+1, "by default, was at %s", at(c.OldAt))
	default:
		p.item(depth+1, "%sat %s, was %s", lead, at(c.NewAt), at(c.OldAt))
	}
	some(p, depth+1, c.Where[1:], mostDetails/2, func(path string) { p.item(depth+1, "also %s", p.where(path)) })
	p.who(depth+1, "in ", c.Subjects)
}

func (p *page) scenarios(runs []Run) {
	p.title("Scenarios", len(runs))
	var same []string
	var worse, others []Run // the worse come first, so that they are not what is cut
	for _, r := range runs {
		switch {
		case r.unremarkable():
			same = append(same, r.Name)
		case r.worse():
			worse = append(worse, r)
		default:
			others = append(others, r)
		}
	}
	some(p, 0, append(worse, others...), mostEntries, p.run)
	if same != nil {
		p.item(0, "same: %s", p.names(same))
	}
}

func (p *page) run(r Run) {
	text := r.Outcome
	if r.Parting != nil {
		text = fmt.Sprintf("parts at %s s, with seed %d", jsondoc.FormatNumber(math.Round(r.Parting.Second*100)/100), r.Seed)
	}
	if r.FileDiffers {
		text += "; the scenario's file differs"
	}
	p.item(0, "%s: %s", p.quote(r.Name), text)
	if r.Fault != nil {
		p.item(1, "%s", p.fault(r.Fault))
	}
	if r.Parting != nil {
		before, after := string(r.Parting.Old), string(r.Parting.New)
		p.item(1, "old: %s", p.brief(before, after))
		p.item(1, "new: %s", p.brief(after, before))
	}
	some(p, 1, r.Verdicts, mostEntries, func(f Flip) {
		verdict := "no longer met"
		if f.Met {
			verdict = "now met"
		} else if f.IsNew {
			verdict = "new, and not met"
		}
		p.item(1, "%s: %s", verdict, p.brief(strings.TrimPrefix(f.At+": "+f.Expected, ": "), ""))
		if f.Instead != "" && !f.Met {
			p.item(2, "instead: %s", p.brief(f.Instead, ""))
		}
	})
}
