package inspect

import (
	"errors"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/sheet"
	"github.com/throng/throng/internal/lab/why"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Design is what the files make of a species, which no tick changes.
type Design struct {
	// Mind is the whole role or tree, untested, or nil. A turn's steps have the same ids.
	Mind    *trace.Turn `json:"mind"`
	Start   string      `json:"start"`
	States  []string    `json:"states"` // as Main.Sub
	Changes []Change    `json:"changes"`
	Goals   []string    `json:"goals"` // what "why not" can be asked about
	Values  []Value     `json:"values"`

	files map[string]*diag.File
}

// Change is one way from a state to another.
type Change struct {
	From   string        `json:"from"` // "" for any
	To     string        `json:"to"`
	When   string        `json:"when"`
	Source *trace.Source `json:"source,omitempty"`
}

// Value is a row of `throng show`. At depth 0 it is a title.
type Value struct {
	Depth  int           `json:"depth"`
	Name   string        `json:"name"`
	Value  string        `json:"value"`
	Note   string        `json:"note,omitempty"`
	Source *trace.Source `json:"source,omitempty"`
}

// DesignOf describes a species of some content.
func DesignOf(c *content.Content, s *world.Species) *Design {
	d := &Design{States: []string{}, Changes: []Change{}, Goals: []string{}, Values: []Value{}, files: map[string]*diag.File{}}
	if len(s.Minds) == 0 {
		return d
	}
	last := s.Minds[len(s.Minds)-1]
	if m, is := last.(*brain.Mind); is {
		d.addMonster(m)
	} else if t := c.Tracer(last); t != nil {
		d.addRole(c, t)
	}
	if day := town.ScheduleOf(s); day != nil {
		d.addSchedule(day)
	}
	return d
}

func (d *Design) keep(files ...*diag.File) {
	for _, file := range files {
		if file != nil && file.Text != "" {
			d.files[file.Path] = file
		}
	}
}

func (d *Design) addRows(rows []sheet.Row, prefix string) {
	for _, r := range rows {
		if d.keep(r.At.File); r.Depth == 0 {
			r.Key = prefix + r.Key
		}
		d.Values = append(d.Values, Value{r.Depth, r.Key, r.Value, r.Note, trace.At(r.At)})
	}
}

func (d *Design) addMonster(m *brain.Mind) {
	t := m.Tracer()
	whole, files, changes := t.Whole()
	d.keep(files...)
	for _, c := range changes {
		d.Changes = append(d.Changes, Change(c))
	}
	d.Mind, d.Start, d.Goals = whole, brain.States[brain.Standing], why.Goals(t.Goals())
	for _, state := range brain.States {
		bossOnly := state == brain.States[brain.Broken] || state == brain.States[brain.Changing]
		if slices.ContainsFunc(d.Changes, func(c Change) bool { return strings.HasPrefix(state, c.To+".") }) && (m.Boss != nil || !bossOnly) {
			d.States = append(d.States, state)
		}
	}
	d.addRows(sheet.MonsterRows(m.Monster), "")
}

func (d *Design) addRole(c *content.Content, t *role.Tracer) {
	whole, files, changes := t.Whole()
	d.keep(files...)
	d.Mind, d.States, d.Goals = whole, t.Goals(), why.Goals(t.Goals())
	r, err := c.Describe(whole.Of)
	if err != nil {
		return // it runs, so it has compiled before
	}
	d.Start = r.Description.Start
	seen := map[role.Change]bool{}
	for _, change := range slices.Concat(r.Description.Changes, changes) {
		if !seen[change] {
			seen[change], d.Changes = true, append(d.Changes, Change{change.From, change.To, change.When, trace.At(change.At)})
		}
	}
	d.addRows(sheet.RoleRows(r.Description), "")
}

func (d *Design) addSchedule(s *schedule.Schedule) {
	for b := range s.EachBlock {
		if !slices.Contains(d.Goals, b.ID) {
			d.Goals = append(d.Goals, b.ID)
		}
	}
	if !s.FullDay && !slices.Contains(d.Goals, s.Fallback.ID) {
		d.Goals = append(d.Goals, s.Fallback.ID)
	}
	prefix := ""
	if d.Mind != nil {
		prefix = "Schedule: "
	}
	d.addRows(sheet.ScheduleRows(s), prefix)
}

// Excerpt is some lines of a file.
type Excerpt struct {
	First int      `json:"first"` // the number of the first
	Lines []string `json:"lines"`
}

// Excerpt returns the lines around a place, as they were when the file was loaded. It has only the files that the design is made of.
func (d *Design) Excerpt(at trace.Source) (*Excerpt, error) {
	const around, widest = 40, 400
	file := d.files[at.File]
	if file == nil {
		return nil, errors.New("that is none of the files that it is made of")
	}
	e, number := &Excerpt{First: max(1, max(at.Line, 0)-around), Lines: []string{}}, 0
	for line := range strings.Lines(file.Text) {
		if number++; number-e.First > 2*around {
			break
		} else if number >= e.First {
			line = strings.TrimRight(line, "\r\n")
			if len(line) > widest {
				line = strings.ToValidUTF8(line[:widest], "") + "…"
			}
			e.Lines = append(e.Lines, line)
		}
	}
	return e, nil
}
