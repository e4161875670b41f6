package sheet

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

// WriteSchedule prints the values of a schedule that is not broken, with where each came from.
func WriteSchedule(to io.Writer, s *schedule.Schedule) error {
	return writeRows(to, s.ID, "Schedule", s.Source, ScheduleRows(s))
}

func writeRows(to io.Writer, id, kind string, source jsondoc.Source, list []Row) error {
	table := tabwriter.NewWriter(to, 27, 0, 2, ' ', 0)
	row := func(depth int, key, value, from string) {
		// The width of the values is fixed, so that one long value does not push every source aside.
		_, _ = fmt.Fprintf(table, "%s%s\t%-36s  %s\n", strings.Repeat("  ", depth), diag.Printable(key), diag.Printable(brief(value)), diag.Printable(from)) // Flush returns the error
	}
	row(0, id, kind, source.Span("").Path())
	for _, r := range list {
		if r.Depth == 0 {
			_, _ = fmt.Fprintf(table, "\n%s\n", r.Key)
		} else {
			row(r.Depth, r.Key, r.Value, r.From())
		}
	}
	return table.Flush()
}

// ScheduleRows returns the values of a schedule that is not broken.
func ScheduleRows(s *schedule.Schedule) []Row {
	w := scheduleSheet{new(rows), s}
	w.title("Attributes")
	w.value(1, s.Source, "NpcId", s.NpcID)
	w.value(1, s.Source, "bRequireFullDayCoverage", s.FullDay)
	w.value(1, s.Source, "WalkSpeed", s.WalkSpeed)
	w.given(1, s.Source, "Friends", "Role")
	if s.Role.Text != "" {
		w.value(1, s.Source, "YieldStates", cmp.Or(asWritten(s.Source, "YieldStates"), "the one that it starts in"))
		w.value(1, s.Source, "RoleMinutes", s.RoleMinutes)
	}
	w.title("Blocks")
	for i := range s.Blocks {
		w.block(1, &s.Blocks[i], true, s.Blocks[i].Source)
	}
	if !s.FullDay {
		w.title("Fallback")
		w.value(1, s.Fallback.Source, "BlockId", s.Fallback.ID)
		w.doing(2, &s.Fallback, true, s.Fallback.Source)
	}
	w.rules()
	for i := range s.Interruptions {
		if i == 0 {
			w.title("Interruptions")
		}
		in := &s.Interruptions[i]
		w.value(1, in.Source, "InterruptionId", in.ID)
		w.doing(2, &in.Block, true, in.Source)
		w.value(2, in.Source, "Priority", in.Priority)
		w.value(2, in.Source, "Minutes", in.Minutes)
		w.value(2, in.Source, "Resume", in.Resume)
		w.value(2, in.Source, "SuppressCommands", in.SuppressCommands)
	}
	w.title("Locations")
	for _, l := range s.Locations {
		w.location(l)
	}
	return *w.rows
}

type scheduleSheet struct {
	*rows
	schedule *schedule.Schedule
}

// given writes those of some keys that a source has, as it has them.
func (w scheduleSheet) given(depth int, source jsondoc.Source, keys ...string) {
	for _, key := range keys {
		if source.Has(key) {
			w.value(depth, source, key, asWritten(source, key))
		}
	}
}

// asWritten returns a key's value on one line, without comments, or "".
func asWritten(source jsondoc.Source, key string) string {
	if !source.Has(key) {
		return ""
	}
	at := source.Span(key)
	v := jsondoc.Parse(&diag.File{Text: at.File.Text[at.Start:at.End]}, new(diag.Log))
	if v == nil || v.Kind == jsondoc.String {
		return v.Text()
	}
	return jsondoc.Compact(v.Plain())
}

func (w scheduleSheet) rules() {
	last := ""
	for _, rule := range w.schedule.Rules {
		title := [...]string{"", "Day patterns, of which the first that applies is taken", "Variations", "Weather rules", "Social rules"}[rule.Stage]
		if title != last {
			w.title(title)
		}
		last = title
		w.value(1, rule.Source, "RuleId", rule.ID)
		if rule.Owner != w.schedule {
			w.add(2, "in the schedule of", rule.Owner.NpcID, Origin{At: rule.Owner.Source.Span("NpcId")})
		}
		w.given(2, rule.Source, "Days", "Seasons", "Weather", "Chance", "Facts", "Friendship", "Unless", "Participants", "MinFriendship", "Suppress")
		for i := range rule.Changes {
			c := &rule.Changes[i]
			sources := []jsondoc.Source{c.Source}
			// A block that its own rule suppresses is put back, with the rest from the ordinary day.
			id := cmp.Or(asWritten(c.Source, "Replaces"), c.ID)
			if j := slices.IndexFunc(w.schedule.Blocks, func(b schedule.Block) bool { return strings.EqualFold(b.ID, id) }); j >= 0 &&
				c.Target == "" && rule.Stage != schedule.SocialRule {
				sources = append(sources, w.schedule.Blocks[j].Source)
			}
			w.block(2, &c.Block, c.Target == "", sources...)
			if rule.Stage == schedule.SocialRule {
				w.value(3, c.Source, "SuppressCommands", c.SuppressCommands)
			}
		}
	}
}

// block writes a whole one, or else only what a change gives. Of its sources, the first that speaks counts.
func (w scheduleSheet) block(depth int, b *schedule.Block, whole bool, sources ...jsondoc.Source) {
	if whole {
		w.value(depth, b.Source, "BlockId", b.ID)
	} else {
		w.value(depth, b.Source, "BlockId", b.ID+" (a change)")
	}
	w.given(depth+1, b.Source, "Replaces")
	w.doing(depth+1, b, whole, sources...)
	for _, field := range [][2]string{{"StartTime", clock.FormatMinute(b.Start)}, {"EndTime", clock.FormatMinute(b.End)}, {"Priority", fmt.Sprint(b.Priority)}, {"LeaveEarly", fmt.Sprint(b.LeaveEarly)}} {
		i := slices.IndexFunc(sources, func(s jsondoc.Source) bool { return s.Has(field[0]) })
		if i >= 0 || whole && field[0] != "LeaveEarly" {
			w.value(depth+1, sources[max(i, 0)], field[0], field[1])
		}
	}
}

func (w scheduleSheet) doing(depth int, b *schedule.Block, whole bool, sources ...jsondoc.Source) {
	var steps []string
	for _, step := range b.Steps {
		text := strings.TrimSpace(string(step.Do) + " " + step.Animation)
		if step.Minutes > 0 {
			text += " " + jsondoc.FormatNumber(step.Minutes) + " min"
		}
		steps = append(steps, text)
	}
	location := ""
	if b.Location != nil {
		location = b.Location.ID
	} else if whole {
		location = "where it is"
	}
	for _, field := range [][2]string{{"ActivityType", b.Type}, {"ActivityTag", b.ActivityTag}, {"BehaviorTag", b.BehaviorTag}, {"InteractionTag", b.InteractionTag},
		{"Steps", strings.Join(steps, ", ")}, {"Animation", strings.Join(b.Animations, " or ")}, {"LocationId", location}, {"Dialogue", b.Dialogue}} {
		if field[1] != "" {
			w.add(depth, field[0], field[1], w.origin(field[0], sources))
		}
	}
}

// origin says which block gives a key, or which activity supplies it.
func (w scheduleSheet) origin(key string, sources []jsondoc.Source) Origin {
	supplier := func(source jsondoc.Source, by string) Origin {
		a := w.schedule.Book.Activity(asWritten(source, by))
		switch {
		case a == nil || key == "LocationId" || key == "Dialogue":
			return Origin{}
		case a.Definition.Has(key):
			return Origin{a.Definition.Span(key), "activity " + a.Name}
		case a.Definition.Has("Name"):
			return Origin{a.Definition.Span("Name"), "default of activity " + a.Name}
		}
		return Origin{source.Span(by), "built-in activity " + a.Name}
	}
	for _, source := range sources {
		from := supplier(source, "Activity")
		if key == "Steps" {
			from = cmp.Or(supplier(source, "ActivityType"), from)
		}
		if source.Has(key) {
			return Origin{At: source.Span(key)}
		} else if from.At.File != nil {
			return from
		}
	}
	// A social rule, an interruption and the fallback take all that they leave out from their type.
	return supplier(sources[0], "ActivityType")
}

func (w scheduleSheet) location(l *schedule.Location) {
	triple := func(v geom.Vec3) string {
		return fmt.Sprintf("[%s, %s, %s]", jsondoc.FormatNumber(v.X), jsondoc.FormatNumber(v.Y), jsondoc.FormatNumber(v.Z))
	}
	w.value(1, l.Source, "LocationId", l.ID)
	w.add(2, "At", triple(l.At), Origin{At: l.AtSpan})
	if l.Stroll != nil {
		w.value(2, l.Source, "Speed", l.Stroll.Speed)
		for i, stop := range l.Stroll.Stops {
			text := stop.Location.ID + ", without a pause"
			if stop.Pause > 0 {
				text = strings.TrimSpace(fmt.Sprintf("%s, %v s %s", stop.Location.ID, stop.Pause, stop.Animation))
			}
			if facing := asWritten(stop.Source, "Facing"); facing != "" {
				text += ", facing " + facing
			}
			w.add(2, fmt.Sprint("Spot ", i+1), text, Origin{At: stop.Source.Span("")})
		}
	}
	w.given(2, l.Source, "Map", "HostTerrain")
	file := Origin{diag.Span{File: l.Source.Span("").File}, "for the whole file"}
	if l.Map != "" && !l.Source.Has("Map") {
		w.add(2, "Map", l.Map, file)
	}
	if l.OnHostTerrain && !l.Source.Has("HostTerrain") {
		w.add(2, "HostTerrain", "true", file)
	}
	w.given(2, l.Source, "Facing", "Capacity", "Seats", "Activities")
}
