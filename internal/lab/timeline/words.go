package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
)

// The sentences that the text and the SVG share.

// bare drops the prefix of an id, where a heading or a picture says what it is.
func bare(id string) string {
	if _, rest, found := strings.Cut(id, "."); found {
		return rest
	}
	return id
}

func (o *Occasion) words() string {
	text := o.PlanDate
	if len(o.Occasions) > 0 {
		text += " (" + strings.Join(o.Occasions, ", ") + ")"
	}
	text += fmt.Sprintf(", from %[1]s to %[1]s. %s, seed %d", o.DayStart, o.Weather, o.Seed)
	if len(o.Facts) > 0 {
		text += ", with " + strings.Join(o.Facts, ", ")
	}
	return text + "."
}

// String returns the clock, and says if that is of another day's plan.
func (t Time) String() string {
	switch days := t.Minute / schedule.DayMinutes; {
	case t.Minute < 0:
		return t.Clock + " (previous plan)"
	case days == 1 && t.Minute > schedule.DayMinutes:
		return t.Clock + " (next plan)"
	case days > 1:
		return fmt.Sprintf("%s, %d days on", t.Clock, days)
	}
	return t.Clock
}

func (d *Day) currentWords() string {
	c := d.Current
	switch c.State {
	case Walking:
		return fmt.Sprintf("%s, walking to %s", c.Block, c.Bound.Location)
	case Waiting:
		return fmt.Sprintf("%s, waiting at %s for %s", c.Block, c.Bound.Location, c.Bound.Block)
	}
	return fmt.Sprintf("%s at %s", c.Block, c.Location)
}

func (d *Day) nextWords() string {
	if d.Next == nil {
		return "this block goes on through tomorrow"
	}
	return fmt.Sprintf("%s at %s, in %s", d.Next.Block, d.Next.Location, schedule.FormatMinutes(d.Next.Minutes))
}

// strollWords lists the spots of the current location, if it has a stroll.
func (d *Day) strollWords() (spots []string) {
	for _, l := range d.Locations {
		for _, stop := range l.Stroll {
			if text := stop.At.String(); l.ID == d.Current.Location && stop.Pause > 0 {
				spots = append(spots, strings.TrimSpace(fmt.Sprintf("%s for %v s %s", text, stop.Pause, stop.Animation)))
			} else if l.ID == d.Current.Location {
				spots = append(spots, text)
			}
		}
	}
	return spots
}

func (d *Day) pathWords() string {
	if d.Path == nil && d.strollWords() != nil {
		return "it keeps to its stroll through tomorrow"
	} else if d.Path == nil {
		return "it stays where it is through tomorrow"
	}
	return fmt.Sprintf("%s to %s, %s, setting off at %s", d.Path.From, d.Path.To, d.Path.lengthWords(), d.Path.Leave)
}

func (p *Path) lengthWords() string {
	text := fmt.Sprintf("%.0f blocks", p.Length)
	if text == "1 blocks" {
		text = "1 block"
	}
	if !p.Found {
		return "NO WAY leads there (" + text + " in a straight line)"
	}
	return text
}

func (w *Walk) words() string {
	text := fmt.Sprintf("%s walks %s to %s, arrives ", w.Leave, w.lengthWords(), bare(w.To))
	switch {
	case w.Missed:
		return fmt.Sprintf("%s%s at best, when the block is OVER", text, w.Arrive)
	case w.Late > 0:
		return fmt.Sprintf("%sby %s, %s LATE", text, w.ArriveBy, schedule.FormatMinutes(w.Late))
	case w.Wait > 0:
		return fmt.Sprintf("%s%s, waits %s", text, w.Arrive, schedule.FormatMinutes(w.Wait))
	}
	return text + w.Arrive.String()
}

func (w *Walk) troubled() bool { return w.Late > 0 || w.Missed || !w.Found }

// walkEnd returns the minute at which a walk is over, or is given up for the next.
func (d *Day) walkEnd(i int) int {
	if i+1 < len(d.Walks) {
		return min(d.Walks[i].Arrive.Minute, d.Walks[i+1].Leave.Minute)
	}
	return d.Walks[i].Arrive.Minute
}

// walksTo returns the walks that are for a segment. With the index after the last, it returns those for tomorrow.
func (d *Day) walksTo(segment int) (walks []Walk) {
	for _, w := range d.Walks {
		if segment == len(d.Segments) && w.Due.Minute >= schedule.DayMinutes ||
			segment < len(d.Segments) && max(w.Due.Minute, 0) == d.Segments[segment].Start.Minute {
			walks = append(walks, w)
		}
	}
	return walks
}

func (s *Segment) doing() string {
	text := s.Activity
	if s.Seat {
		text += " (seat)"
	}
	return text
}

func (o Origin) words() string {
	return fmt.Sprintf("%s (%s)", cmp.Or(o.Rule, "the ordinary day"), o.Source)
}

// reasons returns why a block won, a sentence for each step.
func (s *Segment) reasons() []string {
	why := &s.Why
	lines := []string{"added by " + why.words()}
	if why.Stage == fallbackStage {
		lines[0] = fmt.Sprintf("no block covers this, so the fallback does (%s)", why.Source)
	} else if why.Rule == "" {
		lines[0] = "from " + why.words()
	}
	for _, c := range why.Changes {
		lines = append(lines, fmt.Sprintf("changed by %s: %s", c.words(), c.keyWords()))
	}
	const listed = 4
	for _, r := range why.Beat[:min(len(why.Beat), listed)] {
		lines = append(lines, fmt.Sprintf("beats %s (%s): %s", r.Block, r.Source, r.Reason))
	}
	if more := len(why.Beat) + why.BeatMore - listed; more > 0 {
		lines = append(lines, fmt.Sprintf("and beats %d more", more))
	}
	if s.SuppressCommands {
		lines = append(lines, "commands are suppressed once it has begun")
	}
	return lines
}

func (c *Change) keyWords() string {
	var keys []string
	whole := slices.ContainsFunc(c.Keys, func(k Key) bool { return k.Key == "Activity" })
	for _, k := range c.Keys {
		if k.Key == "LocationId" {
			k.From, k.To = bare(k.From), bare(k.To)
		}
		// A new activity brings these with it.
		implied := slices.Contains([]string{"ActivityType", "ActivityTag", "BehaviorTag", "InteractionTag", "Steps", "Animation"}, k.Key)
		if !whole || !implied {
			keys = append(keys, fmt.Sprintf("%s %s -> %s", k.Key, cmp.Or(k.From, "none"), cmp.Or(k.To, "none")))
		}
	}
	return cmp.Or(strings.Join(keys, "; "), "to the same values")
}

func (r *Rule) hindrance() string {
	if r.HiddenBy != "" {
		return "Its conditions hold, but " + r.Has
	}
	if r.Failed == "Chance" {
		return fmt.Sprintf("Chance: %s; %s", r.Needs, r.Has)
	}
	return fmt.Sprintf("%s: needs %s; %s", r.Failed, r.Needs, r.Has)
}

func (r *Rule) effects() string {
	var parts []string
	for _, effect := range []struct {
		verb   string
		blocks []string
	}{{"suppresses", r.Suppresses}, {"changes", r.Changes}, {"adds", r.Adds}, {"finds no block to change:", r.Misses}} {
		if len(effect.blocks) > 0 {
			parts = append(parts, effect.verb+" "+prose.Few(effect.blocks, 6))
		}
	}
	text := cmp.Or(strings.Join(parts, "; "), "leaves the day as it is")
	if r.Settled {
		text += " (its Chance was given)"
	}
	return text
}

// ruling is one entry of the list of rules.
type ruling struct {
	applied     bool
	title, body string
}

// rulings lists the rules that applied, then the others. If many wait for another day, those share an entry.
func (d *Day) rulings() (list []ruling) {
	const crowd = 6
	var others []ruling
	var waiting []*Rule
	otherDay := func(r Rule) bool { return r.Failed == "Days" || r.Failed == "Seasons" }
	crowded := len(slices.DeleteFunc(slices.Clone(d.Rules), func(r Rule) bool { return !otherDay(r) })) > crowd
	for i, r := range d.Rules {
		switch {
		case r.Applied:
			list = append(list, ruling{true, r.words(), r.effects()})
		case crowded && otherDay(r):
			waiting = append(waiting, &d.Rules[i])
		default:
			others = append(others, ruling{false, r.words(), r.hindrance()})
		}
	}
	if crowded {
		var names []string
		for _, r := range waiting {
			names = append(names, r.Rule)
		}
		others = append(others, ruling{false, fmt.Sprintf("%d rules are for other Days or Seasons", len(waiting)), prose.Few(names, 60)})
	}
	return append(list, others...)
}

// wrap breaks a text into lines that fit, between words if it can.
func wrap(text string, room float64, width func(rune) float64) (lines []string) {
	runes := []rune(text)
	for len(runes) > 0 {
		end, space, used := 0, 0, 0.0
		for ; end < len(runes); end++ {
			if runes[end] == ' ' {
				space = end
			}
			if used += width(runes[end]); used > room && end > 0 {
				break
			}
		}
		next := end
		if end < len(runes) && space > 0 {
			end, next = space, space+1
		}
		lines, runes = append(lines, string(runes[:end])), runes[next:]
	}
	return lines
}
