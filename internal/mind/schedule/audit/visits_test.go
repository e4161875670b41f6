package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/testkit"
)

func TestABlockThatGetsNoTimeIsReported(t *testing.T) {
	block := func(id, activity, place, start, end string) string {
		return fmt.Sprintf(`{"BlockId": "block.%s", "Activity": %q, "LocationId": "location.%s", "StartTime": %q, "EndTime": %q}`, id, activity, place, start, end)
	}
	for _, tt := range []struct{ rule, activity, ends, rules, want string }{
		{"the way back takes all of it", "Eat", "12:30", "", "npc.a has next to no time for block.lunch"},
		{"half is enough", "Eat", "13:00", "", ""},
		{"one who passes through need not stay", "Travel", "12:30", "", ""},
		{"a night that a rule adds for one day", "Eat", "13:00",
			`"DayPatterns": [{"RuleId": "pattern.watch", "Days": "Friday", "Blocks": [` + block("watch", "Idle", "shop", "22:00", "06:00") + `]}],`, "falls on the morning before"},
	} {
		list := testkit.Check(t, testkit.Files{
			"Locations/All.json": `{"Locations": [{"LocationId": "location.shop", "At": [0, 0, 0]}, {"LocationId": "location.inn", "At": [76, 0, 0]}]}`,
			"Schedules/A.json": `{"ScheduleId": "schedule.a", "NpcId": "npc.a", ` + tt.rules + ` "Blocks": [` +
				block("work", "Work", "shop", tt.ends, "12:00") + "," + block("lunch", tt.activity, "inn", "12:00", tt.ends) + `]}`})
		list = slices.DeleteFunc(list, func(d diag.Diagnostic) bool { return d.Code == diag.BadTime && strings.Contains(d.Message, "lasts") })
		if len(list) != min(len(tt.want), 1) || tt.want != "" && !strings.Contains(list[0].Message, tt.want) {
			t.Errorf("%s: %+v", tt.rule, list)
		}
	}
}
