package why

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

type page struct{ strings.Builder }

func (p *page) line(depth int, format string, args ...any) {
	p.WriteString(strings.Repeat("  ", depth) + diag.Printable(fmt.Sprintf(format, args...)) + "\n")
}

func (p *page) title(format string, args ...any) {
	p.line(0, "")
	p.line(0, format, args...)
}

// WriteText prints the answer for people. One about a goal leaves out the turn.
func (a *Answer) WriteText(to io.Writer) error {
	var p page
	a.writeHead(&p)
	if a.Goals != nil {
		a.writeGoals(&p)
	}
	a.writeEntries(&p)
	for _, mind := range a.Minds {
		if a.Goals == nil {
			a.writeTurn(&p, mind)
		} else if mind.Mind == "schedule" && a.Goals[0].Name == a.Block {
			p.title("%s", strings.Join(mind.Notes, " "))
		}
	}
	_, err := io.WriteString(to, p.String())
	return err
}

func (a *Answer) writeHead(p *page) {
	var facts []string
	for _, fact := range [...][2]string{{"the schedule ", a.Schedule}, {"with ", a.Block}, {"the role ", a.Role}, {"the monster ", a.Monster}, {"in ", a.State}} {
		if fact[1] != "" {
			facts = append(facts, fact[0]+fact[1])
		}
	}
	p.line(0, "%s", strings.TrimSuffix(fmt.Sprintf("%s at %s (tick %d): %s", a.Who, a.Time, a.Tick, strings.Join(facts, ", ")), ": "))
	switch {
	case a.Absence == nil:
	case a.Absence.Reason == dead:
		p.title("%s", sentence(a.Absence.Says))
	case a.Turn != a.Time:
		p.title("It had no turn in this tick: %s.", a.Absence.Says)
		p.line(0, "What follows is about its nearest turn, at %s (tick %d).", a.Turn, a.Turn.Tick)
	default:
		p.title("It had no turn in this tick: %s.", a.Absence.Says)
	}
}

func (a *Answer) writeEntries(p *page) {
	settled := a.State != "" && !slices.ContainsFunc(a.Entries, func(e Entry) bool {
		return e.To != a.Block && (e.From == "" || world.MainState(e.From) != world.MainState(e.To))
	})
	if settled && a.Watched.Tick == 0 {
		p.title("It has been in %s from the start.", world.MainState(a.State))
	} else if settled {
		p.title("It has been in %s since before %s; ask about that time to look further back.", world.MainState(a.State), a.Watched)
	}
	for _, e := range a.Entries {
		if e.From == "" {
			p.title("%s since %s: %s.", e.To, e.Time, e.Says)
			continue
		}
		if e.Says == "" {
			p.title("It went from %s to %s at %s", e.From, e.To, e.Time)
		} else {
			p.title("It went from %s to %s at %s: %s", e.From, e.To, e.Time, e.Says)
		}
		for _, s := range e.Cause {
			if s.Kind != trace.Instruction || !strings.HasPrefix(s.Name, "always") {
				p.step(1, s)
			}
		}
	}
}

func (a *Answer) writeTurn(p *page, turn *trace.Turn) {
	if len(turn.Steps)+len(turn.Notes) == 0 {
		return
	}
	p.title("%s", map[string]string{"role": "Its instructions", "monster": "Its tree", "schedule": "Its day"}[turn.Mind])
	for _, note := range turn.Notes {
		p.line(1, "%s", note)
	}
	p.steps(1, turn.Steps)
}

var marks = map[trace.Outcome]string{trace.Passed: "yes ", trace.Failed: "no  ", trace.Elsewhere: "no  ", trace.Ran: "does", trace.Waiting: "wait", trace.Untested: "-   "}

// steps writes a list, with each run of those that had no part in the turn folded into a line.
func (p *page) steps(depth int, list []*trace.Step) {
	for len(list) > 0 {
		first, count := list[0], 1
		if first.Outcome != trace.Untested && first.Outcome != trace.Elsewhere {
			p.step(depth, first)
			list = list[1:]
			continue
		}
		for count < len(list) && list[count].Outcome == first.Outcome {
			count++
		}
		var names []string
		for _, s := range list[:count] {
			if name := strings.TrimSuffix(s.Name, ", and goes on"); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		const listed = 4
		if len(names) > listed+1 {
			names = prose.Cut(names, listed)
		}
		words := "not reached"
		if first.Outcome == trace.Elsewhere {
			words = "for other states"
		}
		p.line(depth, "%s %s: %s", marks[trace.Untested], words, strings.Join(names, "; "))
		list = list[count:]
	}
}

func (p *page) step(depth int, s *trace.Step) {
	says, values, inner, at := s.Says, slices.Clone(s.Values), deciding(s), s.Source
	// An instruction is named after its sensor, so the two share a line.
	if s.Kind == trace.Instruction && len(inner) > 0 && inner[0].Kind == trace.Sensor {
		sensor := inner[0]
		says, values, inner, at = sensor.Says, slices.Clone(sensor.Values), slices.Concat(deciding(sensor), inner[1:]), sensor.Source
		if strings.HasPrefix(sensor.Name, "State ") {
			says = ""
		}
	}
	// A value needs a line of its own only if it was set somewhere else.
	var settings, lines []string
	values = slices.DeleteFunc(values, func(v trace.Value) bool {
		here := v.Set == trace.Default || v.Set == trace.Written && at != nil && v.Source.File == at.File
		if here && !strings.Contains(says, v.Name+" is ") {
			settings = append(settings, v.Name+" is "+v.Value)
		}
		if here && v.Source != nil && v.Source.Line != at.Line && (says != "" || s.Outcome != trace.Ran) {
			lines = append(lines, fmt.Sprintf(", %s on %d", v.Name, v.Source.Line))
		}
		return here
	})
	text := s.Name
	if says = strings.Trim(says+"; "+strings.Join(settings, ", "), "; "); says != "" {
		text += ": " + says
	}
	p.line(depth, "%s %s%s", marks[s.Outcome], text, place(at, lines...))
	for _, v := range values {
		p.value(depth+4, v)
	}
	if s.Kind != trace.Node || s.Outcome != trace.Failed || s.Says == "" {
		p.steps(depth+1, inner)
	}
}

// deciding returns the steps inside one. Of a sensor's or a filter's, it keeps those that gave it its outcome.
func deciding(s *trace.Step) []*trace.Step {
	if s.Kind != trace.Sensor && s.Kind != trace.Filter {
		return s.Steps
	}
	return slices.DeleteFunc(slices.Clone(s.Steps), func(inner *trace.Step) bool {
		return inner.Outcome == trace.Untested || s.Name != "Not" && inner.Outcome != s.Outcome
	})
}

func place(s *trace.Source, more ...string) string {
	if s == nil {
		return ""
	}
	return "  (" + s.String() + strings.Join(more, "") + ")"
}

func (p *page) value(depth int, v trace.Value) {
	var how string
	switch v.Set {
	case trace.Modified:
		how = ", by Modify"
		if v.Parameter != "" {
			how += " of " + v.Parameter
		}
	case trace.Parameter:
		how = ", the default of " + cmp.Or(v.Parameter, "its parameter")
	case trace.Computed:
		how = ", by Compute " + v.Formula
	}
	if v.Drawn {
		how += ", drawn for this NPC"
	}
	p.line(depth, "%s = %s%s%s", v.Name, v.Value, how, place(v.Source))
	for _, read := range v.From {
		p.value(depth+1, read)
	}
}
