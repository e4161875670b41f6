package role

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Telling is a builder's chance to say, for `throng why`, what it finds.
type Telling struct {
	*NPC
	Other *world.View // whom a filter is testing

	tracer *Tracer
	part   *part
	note
}

// Explain gives the builder being declared its own words. They are kept only in a [Tracer], which asks for them just before
// the builder runs, or after an action was not ready, and takes back what they do to the NPC. A builder without any is shown with its attributes.
func (a *Attrs) Explain(words func(*Telling)) {
	if t := a.c.tracer; t != nil {
		t.open.words = words
	}
}

func (t *Tracer) tell(p *part, other *world.View) note {
	if p.words == nil || !t.wording || t.mute {
		return note{}
	}
	telling := &Telling{NPC: t.npc, Other: other, tracer: t, part: p}
	t.rehearse(func() { p.words(telling) })
	return telling.note
}

// Say adds a clause. It writes a float64 as a measure, and a body by its name.
func (t *Telling) Say(format string, args ...any) {
	args = slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case float64:
			args[i] = trace.Number(arg)
		case *world.View:
			args[i] = t.World().Name(arg.ID)
		}
	}
	if t.says != "" {
		t.says += "; "
	}
	t.says += fmt.Sprintf(format, args...)
}

// Cite lists attributes, with their sources, under what is said.
func (t *Telling) Cite(attributes ...string) {
	for _, name := range attributes {
		if !slices.Contains(t.cited, name) {
			t.cited = append(t.cited, name)
		}
	}
}

// Value returns an attribute's value as text.
func (t *Telling) Value(attribute string) string { return t.tracer.plain(t.part, attribute) }

// Is cites an attribute, and returns words such as "Range is 10".
func (t *Telling) Is(attribute string) string {
	t.Cite(attribute)
	return attribute + " is " + t.Value(attribute)
}

// Away says how far a body is, against the attribute that bounds that.
func (t *Telling) Away(body *world.View, distance float64, attribute string, bound float64) {
	t.Say("%v is %v away, %v", body, trace.Beside(distance, bound), t.Is(attribute))
}

// Try puts a body through all of some filters, each of which says what it finds.
func (t *Telling) Try(filters Filters, body *world.View) {
	t.tracer.trying = true
	defer func() { t.tracer.trying = false }()
	for _, pass := range filters.List {
		pass(t.NPC, body)
	}
}

// Gives reports whether the file gives an attribute.
func (t *Telling) Gives(attribute string) bool { return t.part.node.Field(attribute) != nil }
