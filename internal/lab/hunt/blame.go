package hunt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// blame returns the line to look at and what is there. It is shared if all who have that flaw there have it for one reason.
func (s *sighting) blame() (at diag.Span, clue string, shared bool) {
	p, f := s.prey, s.flaw
	if p.monster != nil {
		for _, a := range p.monster.Abilities {
			if a.ID == f.Ability {
				return a.Source.Span(""), "the ability " + a.ID, false
			}
		}
		for _, key := range map[scenario.FlawKind][]string{scenario.Misses: {"basicAttack"}, scenario.Siege: {"leash"}, scenario.Stuck: {"leash"},
			scenario.YoYo: {"leashRadius", "tree"}, scenario.Standoff: {"tree"}, scenario.Flicker: {"tree"}}[f.Kind] {
			if p.monster.Source.Has(key) {
				return p.monster.Source.Span(key), "its " + key, false
			}
		}
		return p.monster.Source.Span("id"), "the monster", false
	}
	if p.schedule != nil && (f.Block != "" || p.role == nil) {
		for b := range p.schedule.EachBlock {
			if b.ID == f.Block && b.Source.Span("").File != nil {
				return b.Source.Span(""), "the block " + b.ID, false
			}
		}
		return p.schedule.Source.Span("ScheduleId"), "the schedule", false
	}
	d := p.role.Description
	if c := s.change(); c != nil {
		return c.At, "the change from " + cmp.Or(c.From, "any state") + " " + wayOf(d, *c), f.Kind == scenario.Flicker
	}
	if sensor := stateSensor(d.Chain[len(d.Chain)-1].Root, world.MainState(f.State)); sensor != nil {
		if clue = "the state " + world.MainState(f.State); f.Kind == scenario.DeadEnd {
			clue += waysOut(d, f.State)
		}
		return sensor.Span, clue, false
	}
	for _, setting := range d.Parameters {
		if f.Attack != "" && setting.Value == strconv.Quote(f.Attack) {
			return setting.At, "the parameter " + setting.Name, false
		}
	}
	for _, file := range d.Chain {
		span := file.Root.Span
		if i := strings.Index(span.File.Text, strconv.Quote(f.Attack)); f.Attack != "" && i >= 0 {
			return diag.Span{File: span.File, Start: int32(i), End: int32(i)}, "the attack", false
		}
	}
	return d.Chain[0].Root.Span, "the role", false
}

// change returns the change of state that a role's flaw is about, or nil.
func (s *sighting) change() *role.Change {
	f, changes := s.flaw, s.prey.role.Description.Changes
	for _, l := range s.prey.leashes() {
		if f.Kind == scenario.Straying && l.From == s.expectation.State {
			return &l.Change
		}
	}
	for _, from := range []string{f.State, world.MainState(f.State), ""} {
		if i := slices.IndexFunc(changes, func(c role.Change) bool { return c.From == from && c.To == f.Next }); i >= 0 {
			return &changes[i]
		}
	}
	return nil
}

func wayOf(d *role.Description, c role.Change) string {
	if len(d.Causes[c].Sensors) == 0 {
		return strings.TrimSpace("to " + c.To + " " + c.When)
	}
	return "to " + c.To + " on " + c.When
}

func waysOut(d *role.Description, state string) string {
	var ways []string
	for _, c := range d.Changes {
		if (c.From == "" || world.MainState(c.From) == state) && world.MainState(c.To) != state {
			ways = include(ways, world.MainState(c.To))
		}
	}
	if ways == nil {
		return ", which has no way out"
	}
	return ", from which no change to " + diag.Either(ways) + " comes about"
}

// stateSensor returns the least nested sensor of a main state in a role's file, or nil.
func stateSensor(root *jsondoc.Value, state string) *jsondoc.Value {
	for level := []*jsondoc.Value{root}; len(level) > 0 && state != ""; level = level[1:] {
		if sensor := level[0].Get("Sensor"); sensor.Get("Type").Text() == "State" && sensor.Get("State").Text() == state {
			return sensor
		}
		nested := level[0].Get("Instructions").List()
		for i := range nested {
			level = append(level, &nested[i])
		}
	}
	return nil
}
