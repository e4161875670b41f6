package amend

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

const day = schedule.DayMinutes

// minuteOf reads a time, from 0 to 1440.
func minuteOf(time string) (int, error) {
	hour, err := clock.ParseHour(time)
	seconds := int(math.Round(hour * 3600))
	if err == nil && seconds%60 != 0 {
		err = fmt.Errorf("a schedule counts whole minutes, and %q has seconds", time)
	}
	return seconds / 60, err
}

// plain returns a value's text, or "" if there is none.
func plain(v *jsondoc.Value) string {
	if v != nil && v.Kind == jsondoc.Number {
		return jsondoc.FormatNumber(v.Num)
	}
	return strings.TrimSpace(v.Text())
}

// same reports whether two values of a key mean the same.
func same(key, a, b string) bool {
	if key == locationKey {
		return strings.EqualFold(a, b)
	}
	first, err := minuteOf(a)
	second, other := minuteOf(b)
	return cmp.Or(err, other) == nil && schedule.WithinDay(first) == schedule.WithinDay(second)
}

// hand is how a time is written.
type hand struct {
	hour, colon, seconds, half string // the half is " pm" or "AM", say
	number                     bool
}

var timeParts = regexp.MustCompile(`^(\d+)(?:([:hH])\d\d(:\d\d)?)?(\s*[aApP][^mM]*[mM]\.?)?$`)

// handOf returns nil for a word such as "noon", which says nothing of how other times are written.
func handOf(v *jsondoc.Value) *hand {
	if parts := timeParts.FindStringSubmatch(plain(v)); parts != nil {
		return &hand{parts[1], parts[2], parts[3], parts[4], v.Kind == jsondoc.Number}
	}
	return nil
}

// shows reports whether it tells if early hours have a zero before them.
func (h *hand) shows() bool { return len(h.hour) == 1 || h.hour[0] == '0' }

// spell writes a time as the one before it was written, or else as the entry's other time or the file's first is.
func (t *text) spell(entry *jsondoc.Value, key string, minute int) string {
	other := member(entry, map[string]string{startKey: endKey, endKey: startKey}[key])
	beside := handOf(other)
	hands, midnight := []*hand{handOf(member(entry, key)), beside}, ""
	for m := range t.each {
		if strings.EqualFold(m.Key, startKey) || strings.EqualFold(m.Key, endKey) {
			hands = append(hands, handOf(m))
		}
		if strings.EqualFold(m.Key, key) && same(key, plain(m), "0:00") {
			midnight = cmp.Or(midnight, plain(m))
		}
	}
	hands = append(slices.DeleteFunc(hands, func(h *hand) bool { return h == nil }), &hand{hour: "00", colon: ":"})
	start, err := minuteOf(plain(other))
	ends := key == endKey && err == nil
	if minute == day && ends && schedule.WithinDay(start) == 0 { // the whole day has no other spelling
		return `"24:00"`
	}
	h := hands[0]
	// Beside a time with am or pm, one that could be either is an error.
	halved := beside != nil && beside.half != ""
	if halved && h.half == "" && minute >= 10*60 && minute < 13*60 {
		h = beside
	}
	if written, err := minuteOf(midnight); err == nil && schedule.WithinDay(minute) == 0 {
		if minute = written; strings.EqualFold(midnight, "midnight") {
			return jsondoc.Compact(midnight)
		}
	}
	hour, half := minute/60, h.half
	padded := h.hour[0] == '0'
	if half != "" {
		hour, half = (hour+11)%12+1, strings.NewReplacer("p", "a", "P", "A").Replace(half)
		if schedule.WithinDay(minute) >= day/2 {
			half = strings.NewReplacer("a", "p", "A", "P").Replace(half)
		}
	} else {
		// A night that ends at "5:00" would be warned of as a slip for the afternoon.
		slip := ends && minute < start && start < 13*60
		padded = halved || slip || hands[slices.IndexFunc(hands, func(h *hand) bool { return h.half == "" && h.shows() })].hour[0] == '0'
	}
	text := strconv.Itoa(hour)
	if padded {
		text = fmt.Sprintf("%02d", hour)
	}
	// "5:30 pm" does not tell whether its author writes "6 pm" or "6:00 pm".
	bare := h.colon == "" || half != "" && slices.ContainsFunc(hands, func(h *hand) bool { return h.half != "" && h.colon == "" })
	if minute%60 != 0 || !bare {
		text += fmt.Sprintf("%s%02d%s", cmp.Or(h.colon, ":"), minute%60, h.seconds)
	} else if h.number && half == "" && (hour >= 10 || !padded) {
		return text
	}
	return jsondoc.Compact(text + half)
}
