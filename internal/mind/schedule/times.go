package schedule

import (
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// TimeOfDay is a time in a file, with what its spelling tells.
type TimeOfDay struct {
	minute int // from 0 to 1440
	text   string
	at     diag.Span // nowhere if it could not be read
	halved bool      // it says am or pm
	loose  bool      // it could be either, as "5:00" but not "05:00"
}

// DecodeJSON implements [jsondoc.Decoder].
func (t *TimeOfDay) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	text := strings.TrimSpace(v.Str)
	if v.Kind == jsondoc.Number {
		text = jsondoc.FormatNumber(v.Num)
	} else if v.Kind != jsondoc.String {
		log.Error(diag.WrongType, v.Span, `%s must be a time such as "08:30", not %s`, v.Key, v.Describe())
		return
	}
	hour, err := clock.ParseHour(text)
	seconds := int(math.Round(hour * 3600))
	switch {
	case err != nil:
		log.Error(diag.BadTime, v.Span, "%v", err)
	case seconds%60 != 0:
		log.Error(diag.BadTime, v.Span, "hours are counted in whole minutes, and %q has seconds", text)
	default:
		*t = TimeOfDay{minute: seconds / 60, text: text, at: v.Span}
		numeric := text[0] <= '9'
		t.halved = numeric && strings.ContainsAny(text, "mM")
		t.loose = numeric && !t.halved && text[0] != '0' && hour < 13
	}
}

// Minute returns the minutes after midnight, up to 1440.
func (t *TimeOfDay) Minute() int { return t.minute }

// CheckRange reports two times of a block, or of what another noun names, that are no range, or that a reader could take for another.
func CheckRange(noun string, start, end *TimeOfDay, log *diag.Log) {
	if start.at.File == nil || end.at.File == nil {
		return
	}
	length, loose := modulo(end.minute-start.minute, DayMinutes), end
	if start.loose {
		loose = start
	}
	switch {
	case length == 0 && (start.minute != 0 || end.minute != DayMinutes):
		log.Error(diag.BadTime, end.at, "the %s starts and ends at the same time", noun).Help(`for the whole day, write "00:00" and "24:00"`)
	case loose.loose && (start.halved || end.halved):
		log.Error(diag.BadTime, loose.at, "%q could be am or pm, since the %s's other time says which it is", loose.text, noun).Help("add am or pm")
	case end.loose && end.minute < start.minute && length > DayMinutes/2 && start.minute < 13*60:
		log.Warn(diag.BadTime, end.at, "this %s lasts %s, until the next morning", noun, FormatMinutes(length)).
			Help("write %q for the afternoon, or %q if that is meant", clock.FormatHour(float64(end.minute%720+720)/60), clock.FormatHour(float64(end.minute)/60))
	}
}

// FormatMinutes words a length of game time, as "1 h 30 min".
func FormatMinutes(minutes int) string {
	switch {
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case minutes%60 == 0:
		return fmt.Sprintf("%d h", minutes/60)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}

// checkSplit warns of a block that a rule for certain days lays across the start of the day. Its end would fall on the morning before it.
// A rule that takes blocks out is building a whole day, whose night must cover both ends.
func (r *reader) checkSplit(rule *Rule, b *Block, f *timesFile) {
	start := r.book.Calendar.DayStart
	if (rule.Days != nil || rule.Chance < 1) && len(rule.Suppress) == 0 && b.Length() < DayMinutes && b.Start != start && b.Covers(start) &&
		f.StartTime.at.File != nil && f.EndTime.at.File != nil {
		at := r.book.Calendar.Clock(0)
		r.log.Warn(diag.BadTime, b.Source.Span("EndTime"), "a day runs from %s to %[1]s, so the part of this block after %[1]s falls on the morning before it begins, and not the one after", at).
			Help(`end it at %s and let a rule for the next day go on, or move the calendar's DayStart`, at)
	}
}
