package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/sheet"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
)

func (s *side) schedules() map[string]*subject {
	found, calendar := map[string]*subject{}, s.calendarAsWritten()
	for _, sc := range s.Book().Schedules {
		found[fold(sc.ID)] = &subject{id: sc.ID, path: sc.Source.Span("").Path(),
			resolve: func() *node { return s.fromSchedule(sc, calendar) }, fault: func() diag.Diagnostic { return s.scheduleFault(sc) }}
	}
	return found
}

func (s *side) scheduleFault(sc *schedule.Schedule) diag.Diagnostic {
	log := new(diag.Log)
	sc.Explain(log)
	errors := errorsOf(log.Sorted())
	if len(errors) == 0 && sc.Role.Text != "" && s.library.Peek(sc.Role.Text) != nil && s.role(sc.Role.Text) == nil {
		return s.roleFault(sc.Role.Text)
	}
	own := func(d diag.Diagnostic) bool { return d.Span.Path() == sc.Source.Span("").Path() }
	return firstOf(append(errors, s.errors...), own)
}

// calendarAsWritten returns that of the last layer to have one, or nil.
func (s *side) calendarAsWritten() *node {
	for _, p := range slices.Backward(s.Layers()) {
		if entry, ok := p.File(pack.SettingsFile); ok {
			if root := entry.Read(s.log); root != nil {
				if calendar := s.fromJSON(root, meaning{asWritten: true, anyCase: true}).member("calendar"); calendar != nil {
					return calendar
				}
			}
		}
	}
	return nil
}

func (s *side) fromSchedule(sc *schedule.Schedule, written *node) *node {
	if sc.Broken {
		return nil
	}
	calendar, at := sc.Book.Calendar, sc.Source.Span("ScheduleId")
	n := newGroup(object, "", at, newLeaf("DayStart", calendar.Clock(0), written.placeOf("DayStart")))
	var rules []sheet.Row
	for _, part := range sections(sheet.ScheduleRows(sc)) {
		switch {
		case len(part.rows) == 0:
		case part.Key == "Fallback":
			n.with(newGroup(object, part.Key, part.rows[0].At, fromRows(part.rows[1:])...).with(newLeaf("BlockId", part.rows[0].Value, part.rows[0].At)))
		case part.Key == "Locations":
			for _, l := range sections(part.rows) {
				n.with(newGroup(object, l.Value, l.At, fromRows(l.rows)...))
			}
		case part.rows[0].Key == "RuleId":
			rules = append(rules, part.rows...)
		default:
			n.with(fromRows(part.rows)...)
		}
	}
	for _, list := range fromRows(rules) {
		for i, rule := range list.kids {
			addDays(rule, sc.Rules[i], calendar, written)
		}
		n.with(list)
	}
	return n
}

// addDays adds to a rule's conditions the days that they come to, so that an edit of the calendar shows in the rules that it moves.
func addDays(n *node, rule *schedule.Rule, calendar *schedule.Calendar, written *node) {
	var unless []*schedule.Days
	var gather func([]schedule.Condition)
	gather = func(conditions []schedule.Condition) {
		for _, c := range conditions {
			unless = append(unless, c.Days, c.Seasons)
			gather(c.Unless)
		}
	}
	gather(rule.Unless)
	for key, sets := range map[string][]*schedule.Days{"Days": {rule.Days}, "Seasons": {rule.Seasons}, "Unless": unless} {
		condition := n.member(key)
		if condition == nil {
			continue
		}
		condition.inputs = append([]role.Setting{{Value: condition.value, At: condition.at}}, calendarInputs(condition.value, written)...)
		for _, days := range sets {
			if days == nil {
				continue
			}
			if words := dayWords(calendar, days); words != condition.value {
				condition.value += " (" + words + ")"
			}
		}
	}
}

// calendarInputs returns the parts of a calendar that a condition's words may rest on.
func calendarInputs(words string, written *node) (inputs []role.Setting) {
	add := func(n *node) {
		if n == nil {
			inputs = append(inputs, role.Setting{})
		} else {
			inputs = append(inputs, role.Setting{Value: n.String(), At: n.at})
		}
	}
	for _, named := range [][2]string{{"market", "marketdays"}, {"week", "weekend"}} {
		if strings.Contains(fold(words), named[0]) {
			add(written.member(named[1]))
		}
	}
	for _, key := range []string{"weekdays", "seasons", "seasonlength"} {
		add(written.member(key))
	}
	if holidays := written.member("holidays"); holidays != nil {
		for _, holiday := range holidays.kids {
			if strings.Contains(fold(words), fold(holiday.name())) {
				add(holiday.member("days"))
			}
		}
	}
	add(written.member("holidays"))
	add(written.member("marketdays"))
	return inputs
}

// dayWords names the weekdays that a set has throughout, and then its other dates.
func dayWords(c *schedule.Calendar, days *schedule.Days) string {
	week, year, period := len(c.Weekdays), c.YearDays(), c.Period()
	throughout := func(first, step int) bool {
		for day := first; day < period; day += step {
			if !c.Has(days, day) {
				return false
			}
		}
		return true
	}
	var words []string
	weekly := make([]bool, week)
	for day, name := range c.Weekdays {
		if weekly[day] = throughout(day, week); weekly[day] {
			words = append(words, name)
		}
	}
	// If the year is whole weeks, a weekday's dates would be listed again.
	dated := func(day int) bool { return throughout(day, year) && (period > year || !weekly[day%week]) }
	for _, season := range c.Seasons {
		for day := 0; day < season.Days; day++ {
			if !dated(season.First + day) {
				continue
			}
			first := day
			for day+1 < season.Days && dated(season.First+day+1) {
				day++
			}
			if words = append(words, fmt.Sprint(season.Name, " ", first+1)); day > first {
				words[len(words)-1] += fmt.Sprint("-", day+1)
			}
		}
	}
	if words == nil {
		return "no day"
	}
	return strings.Join(words, ", ")
}
