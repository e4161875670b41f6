package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/mind/schedule"
)

const (
	fallbackStage = "fallback"
	mostRivals    = 20 // of one segment
)

var stages = [...]string{schedule.Base: "base", schedule.DayPattern: "dayPattern", schedule.Variation: "variation",
	schedule.WeatherRule: "weatherRule", schedule.SocialRule: "socialRule"}

// history is where a block was first written, and what the rules did to it since.
type history struct {
	origin  Origin
	changes []Change
}

func originOf(rule *schedule.Rule, b *schedule.Block) Origin {
	at := SourceOf(b.Source.Span("BlockId"))
	if rule == nil {
		return Origin{stages[schedule.Base], "", at}
	}
	return Origin{stages[rule.Stage], rule.ID, at}
}

// changes lays the day before and after each rule that changes blocks, since a plan keeps only the last change.
// A block has the same index in all of those plans.
func (d *describer) changes() map[*schedule.Laid]*history {
	histories := map[*schedule.Laid]*history{}
	for i := range d.plan.Blocks {
		b := &d.plan.Blocks[i]
		histories[b] = &history{origin: originOf(b.AddedBy, &b.Block)}
	}
	var before, after schedule.Plan
	for n, rule := range d.plan.Rules {
		if !slices.ContainsFunc(rule.Changes, func(c schedule.Change) bool { return c.Target != "" }) {
			continue
		}
		d.schedule.Lay(&before, d.plan.Rules[:n], "")
		d.schedule.Lay(&after, d.plan.Rules[:n+1], "")
		for i := range before.Blocks {
			old, changed, final := &before.Blocks[i], &after.Blocks[i], &d.plan.Blocks[i]
			if changed.ChangedBy != rule || changed.AddedBy != final.AddedBy {
				continue
			}
			h := histories[final]
			if h.changes == nil {
				h.origin = originOf(old.AddedBy, &old.Block)
			}
			h.changes = append(h.changes, Change{originOf(rule, &changed.Block), differences(&old.Block, &changed.Block)})
		}
	}
	return histories
}

func differences(a, b *schedule.Block) []Key {
	values := func(b *schedule.Block) [][2]string {
		var steps []string
		for _, step := range b.Steps {
			steps = append(steps, strings.Join(strings.Fields(fmt.Sprint(step.Do, " ", step.Animation, " ", minutesOf(step))), " "))
		}
		return [][2]string{{"BlockId", b.ID}, {"LocationId", b.Location.ID}, {"StartTime", clock.FormatMinute(b.Start)}, {"EndTime", clock.FormatMinute(b.End)},
			{"Activity", cmp.Or(b.Name, b.Type)}, {"ActivityType", b.Type}, {"ActivityTag", b.ActivityTag}, {"BehaviorTag", b.BehaviorTag},
			{"InteractionTag", b.InteractionTag}, {"Steps", strings.Join(steps, ", ")}, {"Animation", strings.Join(b.Animations, ", ")},
			{"Priority", strconv.Itoa(b.Priority)}, {"LeaveEarly", strconv.FormatBool(b.LeaveEarly)}, {"Dialogue", b.Dialogue}}
	}
	keys, now := []Key{}, values(b)
	for i, old := range values(a) {
		if old != now[i] {
			keys = append(keys, Key{old[0], old[1], now[i][1]})
		}
	}
	return keys
}

func minutesOf(step schedule.Step) string {
	if step.Minutes == 0 {
		return ""
	}
	return fmt.Sprint(step.Minutes, " min")
}

func (d *describer) why(s *schedule.Segment, histories map[*schedule.Laid]*history) Why {
	if s.Laid == nil {
		key := "ScheduleId"
		if d.schedule.HasFallback {
			key = "Fallback"
		}
		return Why{Origin: Origin{Stage: fallbackStage, Source: SourceOf(d.schedule.Source.Span(key))}}
	}
	why := Why{Origin: histories[s.Laid].origin, Changes: histories[s.Laid].changes}
	var rivals []*schedule.Laid
	lost := map[*schedule.Laid]int{}
	for minute := s.Start; minute < s.End; minute++ {
		for rival := range d.plan.Rivals(minute) {
			if lost[rival]++; lost[rival] == 1 && rival != s.Laid {
				rivals = append(rivals, rival)
			}
		}
	}
	why.BeatMore = max(0, len(rivals)-mostRivals)
	for _, rival := range rivals[:len(rivals)-why.BeatMore] {
		step, reason := precedence(s.Laid, rival)
		why.Beat = append(why.Beat, Rival{rival.ID, histories[rival].origin, lost[rival], step, reason})
	}
	return why
}

// precedence names the step at which a block that has won did so.
func precedence(winner, loser *schedule.Laid) (step, reason string) {
	switch {
	case winner.Stage() > loser.Stage() && loser.Stage() == schedule.Base:
		return "stage", fmt.Sprintf("a %s's block lies over the schedule's own", winner.Stage())
	case winner.Stage() > loser.Stage():
		return "stage", fmt.Sprintf("a %s's block lies over a %s's", winner.Stage(), loser.Stage())
	case winner.Priority > loser.Priority:
		return "priority", fmt.Sprintf("Priority %d is above %d", winner.Priority, loser.Priority)
	case winner.Length() < loser.Length():
		return "length", fmt.Sprintf("at equal Priority, %s is shorter than %s", schedule.FormatMinutes(winner.Length()), schedule.FormatMinutes(loser.Length()))
	}
	return "order", "at equal Priority and length, it comes first"
}
