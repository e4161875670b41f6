package clock

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

func TestReading(t *testing.T) {
	for _, tt := range []struct {
		rule  string
		parse func(string) (float64, error)
		want  float64
		texts []string
	}{
		{"a time has many spellings", ParseHour, 20.5, []string{"20:30", "20h30", "20:30:00", "8:30pm", " 8:30  P.M. "}},
		{"12 am starts the day", ParseHour, 0, []string{"0:00", "12 am", "Midnight"}},
		{"12 pm is noon", ParseHour, 12, []string{"12", "12 pm", "noon", "midday"}},
		{"24:00 ends the day", ParseHour, 24, []string{"24:00"}},
		{"a bare number is seconds", ParseSeconds, 90, []string{"90", "90s", "90 sec", "90 secs", "90 Seconds"}},
		{"mins are minutes, not milliseconds", ParseSeconds, 300, []string{"5m", "5 min", "5 mins", "5 minutes"}},
		{"units add up", ParseSeconds, 5400, []string{"1.5h", "1h30m", "1 hour 30 minutes"}},
		{"ms are milliseconds", ParseSeconds, 0.5, []string{"500ms"}},
	} {
		for _, text := range tt.texts {
			if got, err := tt.parse(text); got != tt.want || err != nil {
				t.Errorf("%s: %q = %v, %v, want %v", tt.rule, text, got, err, tt.want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct {
		parse func(string) (float64, error)
		want  string
		texts []string
	}{
		{ParseHour, `write it as in "08:30"`, []string{"", "8:5", "-1:00", "dawn"}},
		{ParseHour, "the day goes from 00:00 to 24:00", []string{"24:01", "8:60", "8:00:60"}},
		{ParseHour, "the hour is from 1 to 12", []string{"13 pm", "0 am"}},
		{ParseSeconds, `write it as in "90s"`, []string{"", "soon", "1 30", "1 30s", "1:30"}},
		{ParseSeconds, "from 0 to a year", []string{"-1", "NaN", "inf", "9000h"}},
	} {
		for _, text := range tt.texts {
			if got, err := tt.parse(text); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("%q = %v, %v, want an error with %q", text, got, err, tt.want)
			}
		}
	}
}

func TestEveryMinuteIsWrittenAsItWasRead(t *testing.T) {
	for minute := range 24*60 + 1 {
		text := fmt.Sprintf("%02d:%02d", minute/60, minute%60)
		if hour, err := ParseHour(text); err != nil || FormatHour(hour) != text {
			t.Fatalf("%s came back as %s, %v", text, FormatHour(hour), err)
		}
	}
}

func TestTimesInFiles(t *testing.T) {
	var log diag.Log
	var got struct {
		At    Hour
		Waits []Seconds
	}
	jsondoc.Decode(jsondoc.Parse(&diag.File{Text: `{"At": "6 pm", "Waits": [1.5, "2m", true, -1]}`}, &log), &got, &log, diag.Error)
	if got.At != 18 || !slices.Equal(got.Waits, []Seconds{1.5, 120, 0, 0}) {
		t.Errorf("got %+v", got)
	}
	if list := log.Sorted(); len(list) != 2 || list[0].Message != "this entry must be a time, not true" || list[1].Code != diag.BadValue {
		t.Errorf("got %v", log.Err())
	}
}
