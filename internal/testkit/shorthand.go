package testkit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
)

var shortBlock = regexp.MustCompile(`<([^<>|]*)(?:\|([^<>]*))?>`)

// Day returns the schedule "schedule.NAME" of "npc.NAME", with some members. Among them,
// <work 8:00-17:00 @shop Sit | "Priority": 5> stands for block.work at location.shop. All but its id may be left out.
func Day(name, members string) string {
	members = shortBlock.ReplaceAllStringFunc(members, func(short string) string {
		parts := shortBlock.FindStringSubmatch(short)
		words := strings.Fields(parts[1])
		text := fmt.Sprintf(`{"BlockId": "block.%s",`, words[0])
		for _, word := range words[1:] {
			start, end, timed := strings.Cut(word, "-")
			if start != "" && timed {
				text += fmt.Sprintf(` "StartTime": %q,`, start)
			}
			if place, placed := strings.CutPrefix(word, "@"); placed {
				text += fmt.Sprintf(` "LocationId": "location.%s",`, place)
			} else if !timed {
				text += fmt.Sprintf(` "Activity": %q,`, word)
			} else if end != "" {
				text += fmt.Sprintf(` "EndTime": %q,`, end)
			}
		}
		return text + parts[2] + "}"
	})
	return fmt.Sprintf(`{"ScheduleId": "schedule.%s", "NpcId": "npc.%[1]s", %s}`, name, members)
}

// Faults fails unless there is just one diagnostic for each wanted text, in their order. A text is a pattern for
// "severity code `what it points at` message; hint", in which … stands for anything.
func Faults(t testing.TB, list []diag.Diagnostic, want ...string) {
	t.Helper()
	var got []string
	for _, d := range list {
		at := ""
		if d.Span.File != nil {
			at = strings.Trim(d.Span.File.Text[d.Span.Start:min(d.Span.End, d.Span.Start+60)], `"`)
		}
		got = append(got, fmt.Sprintf("%s %s `%s` %s; %s", d.Severity, d.Code, at, d.Message, d.Hint))
	}
	if !slices.EqualFunc(got, want, func(got, want string) bool {
		return regexp.MustCompile("(?s)" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*")).MatchString(got)
	}) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}
