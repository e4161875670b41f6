// Package clock reads and writes times as people type them.
package clock

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

var timeOfDay = regexp.MustCompile(`^(\d{1,2})(?:[:h](\d\d)(?::(\d\d))?)? ?(?:([ap])\.? ?m\.?)?$`)

// ParseHour reads a time of day, such as "8:00", "20:30", "8:30 pm" or "noon", into hours from 0 to 24.
func ParseHour(text string) (float64, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(text), " "))
	if hour, named := map[string]float64{"noon": 12, "midday": 12, "midnight": 0}[plain]; named {
		return hour, nil
	}
	parts := timeOfDay.FindStringSubmatch(plain)
	if parts == nil {
		return 0, fmt.Errorf(`%q is not a time of day: write it as in "08:30" or "8:30 pm"`, text)
	}
	var numbers [3]int
	for i := range numbers {
		numbers[i], _ = strconv.Atoi(parts[i+1]) // a part that is left out is 0
	}
	hour, half := numbers[0], parts[4]
	if half != "" {
		if hour < 1 || hour > 12 {
			return 0, fmt.Errorf("%q is not a time of day: with am or pm the hour is from 1 to 12", text)
		}
		if hour %= 12; half == "p" {
			hour += 12
		}
	}
	seconds := hour*3600 + numbers[1]*60 + numbers[2]
	if numbers[1] > 59 || numbers[2] > 59 || seconds > 24*3600 {
		return 0, fmt.Errorf("%q is not a time of day: the day goes from 00:00 to 24:00", text)
	}
	return float64(seconds) / 3600, nil
}

// FormatHour writes a time of day as "08:30".
func FormatHour(hour float64) string { return FormatMinute(int(float64(hour*60) + 1e-6)) }

// FormatMinute writes the time some minutes after midnight as "08:30".
func FormatMinute(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60, minute%60) }

// MaxSeconds is the longest time that can be named: a year.
const MaxSeconds = 365 * 24 * 3600

var (
	// Longer words come first: "mins" must not become "ms".
	shortUnits = strings.NewReplacer(" ", "", "hours", "h", "hour", "h", "hrs", "h", "hr", "h",
		"minutes", "m", "minute", "m", "mins", "m", "min", "m", "seconds", "s", "second", "s", "secs", "s", "sec", "s")
	// Without its space, "1 30" would read as 130.
	splitNumber = regexp.MustCompile(`[\d.] +[\d.]`)
)

// ParseSeconds reads a length of time, such as "90", "90s", "1.5m" or "1h30m".
func ParseSeconds(text string) (float64, error) {
	plain := strings.ToLower(text)
	if !splitNumber.MatchString(plain) {
		plain = shortUnits.Replace(plain)
	}
	seconds, err := strconv.ParseFloat(plain, 64)
	if err != nil {
		length, err := time.ParseDuration(plain)
		if err != nil {
			return 0, fmt.Errorf(`%q is not a length of time: write it as in "90s", "5m" or "1h30m"`, text)
		}
		seconds = float64(length) / float64(time.Second)
	}
	if !(seconds >= 0 && seconds <= MaxSeconds) {
		return 0, fmt.Errorf("a length of time goes from 0 to a year, and %s does not fit", text)
	}
	return seconds, nil
}

// Hour is a time of day in a file.
type Hour float64

// DecodeJSON implements [jsondoc.Decoder].
func (h *Hour) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	*h = Hour(decode(v, log, ParseHour))
}

// Seconds is a length of time in a file.
type Seconds float64

// DecodeJSON implements [jsondoc.Decoder].
func (s *Seconds) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	*s = Seconds(decode(v, log, ParseSeconds))
}

func decode(v *jsondoc.Value, log *diag.Log, parse func(string) (float64, error)) float64 {
	text := v.Str
	if v.Kind == jsondoc.Number {
		text = strconv.FormatFloat(v.Num, 'g', -1, 64)
	} else if v.Kind != jsondoc.String {
		log.Error(diag.WrongType, v.Span, "%s must be a time, not %s", cmp.Or(v.Key, "this entry"), v.Describe())
		return 0
	}
	x, err := parse(text)
	if err != nil {
		log.Error(diag.BadValue, v.Span, "%v", err)
	}
	return x
}
