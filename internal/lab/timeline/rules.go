package timeline

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

const hiddenKey = "Order"

func ruleOrigin(rule *schedule.Rule) Origin {
	return Origin{stages[rule.Stage], rule.ID, SourceOf(rule.Source.Span("RuleId"))}
}

// addRules says of each rule, in the schedule's order, what it did or what kept it out.
func (d *describer) addRules(histories map[*schedule.Laid]*history) {
	suppresses, changed := map[*schedule.Rule][]string{}, map[[2]string]bool{}
	for i := range d.plan.Blocks {
		b := &d.plan.Blocks[i]
		if by := b.SuppressedBy; by != nil {
			suppresses[by] = append(suppresses[by], b.ID)
			d.Suppressed = append(d.Suppressed, Suppressed{b.ID, clock.FormatMinute(b.Start), clock.FormatMinute(b.End), histories[b].origin.Source,
				Origin{stages[by.Stage], by.ID, SourceOf(by.Source.Span("Suppress"))}})
		}
		id := b.ID
		for _, c := range slices.Backward(histories[b].changes) {
			if len(c.Keys) > 0 && c.Keys[0].Key == "BlockId" {
				id = c.Keys[0].From
			}
			changed[[2]string{c.Rule, id}] = true
		}
	}
	for _, rule := range d.schedule.Rules {
		_, settled := d.circumstances.Luck[rule]
		r := Rule{Origin: ruleOrigin(rule), Applied: slices.Contains(d.plan.Rules, rule), Failed: rule.Hindrance(&d.circumstances),
			Settled: settled && rule.Chance < 1, Suppresses: suppresses[rule]}
		switch {
		case r.Applied:
			for _, c := range rule.Changes {
				if c.Target == "" {
					r.Adds = append(r.Adds, c.ID)
				} else if changed[[2]string{rule.ID, c.Target}] {
					r.Changes = append(r.Changes, c.Target)
				} else {
					r.Misses = append(r.Misses, c.Target)
				}
			}
		case r.Failed == "":
			r.Failed, r.HiddenBy = hiddenKey, d.plan.Rules[0].ID
			r.Needs, r.Has = "to be the first day pattern that applies", r.HiddenBy+" comes before it"
		default:
			r.Needs, r.Has = d.hindrance(rule, r.Failed)
		}
		d.Rules = append(d.Rules, r)
	}
}

// hindrance words what a rule's condition needs, and what the day has in its place.
func (d *describer) hindrance(rule *schedule.Rule, key string) (needs, has string) {
	c, date := &d.circumstances, d.calendar.Date(d.circumstances.Day)
	switch key {
	case "Days":
		return words(written(rule, key), " or "), "it is " + strings.Join(append([]string{date.String()}, d.calendar.Occasions(c.Day)...), ", ")
	case "Seasons":
		return words(written(rule, key), " or "), "it is " + date.Season
	case "Weather":
		return diag.Either(rule.Weather), "it is " + c.Weather
	case "Facts":
		unset := slices.DeleteFunc(slices.Clone(rule.Facts), func(fact string) bool { return c.Facts[fact] })
		return strings.Join(rule.Facts, " and "), "not set: " + strings.Join(unset, ", ")
	case "Friendship":
		for _, t := range rule.Friendships {
			if level := d.schedule.Book.Friendship(c, t.Pair); level < t.Least {
				return fmt.Sprintf("%v between %s and %s", t.Least, t.Pair[0], t.Pair[1]), fmt.Sprint("it is ", level)
			}
		}
	case "Unless":
		entries := written(rule, key)
		for i, unless := range rule.Unless {
			if alone := (schedule.Rule{Owner: rule.Owner, Condition: unless, Chance: 1}); alone.Hindrance(c) == "" && i < len(entries) {
				return "not (" + words(entries[i:i+1], "") + ")", "that holds"
			}
		}
	case "Participants":
		return strings.Join(rule.Participants, " and "), "not all are in the world"
	case "Chance":
		if _, settled := c.Luck[rule]; settled {
			return strconv.FormatFloat(rule.Chance, 'f', -1, 64), "it was ruled out"
		}
		return strconv.FormatFloat(rule.Chance, 'f', -1, 64), fmt.Sprintf("seed %d does not draw it on this day", c.Seed)
	}
	return key, "that does not hold"
}

// written returns the entries of a rule's key as its author put them. The rule itself keeps only the set of days that they mean.
func written(rule *schedule.Rule, key string) []jsondoc.Value {
	at := rule.Source.Span(key)
	value := jsondoc.Parse(&diag.File{Text: at.File.Text[at.Start:at.End]}, new(diag.Log))
	switch {
	case value == nil:
		return nil
	case value.Kind == jsondoc.Array:
		return value.Items
	}
	return []jsondoc.Value{*value}
}

func words(values []jsondoc.Value, between string) string {
	var parts []string
	for _, v := range values {
		text := v.Str
		switch v.Kind {
		case jsondoc.Number:
			text = jsondoc.FormatNumber(v.Num)
		case jsondoc.Array:
			text = words(v.Items, ", ")
		case jsondoc.Object:
			text = words(v.Items, " and ")
		}
		if v.Kind != jsondoc.Null && !jsondoc.IsRemark(v.Key) && !strings.EqualFold(v.Key, "Comment") {
			parts = append(parts, strings.TrimSpace(v.Key+" "+text))
		}
	}
	return cmp.Or(strings.Join(parts, between), "nothing")
}

// unsettled explains the rules whose luck was given, and that went the other way all the same.
func unsettled(s *schedule.Schedule, d *Day, q *Query) (notes []string) {
	for i, rule := range s.Rules {
		switch lucky, given := q.Luck[rule]; {
		case !given || lucky == d.Rules[i].Applied:
		case lucky:
			notes = append(notes, fmt.Sprintf("%s (%s) still does not apply. %s.", rule.ID, d.Rules[i].Source, d.Rules[i].hindrance()))
		default:
			notes = append(notes, fmt.Sprintf("%s (%s) still applies: its conditions hold, and it has no Chance to settle.", rule.ID, d.Rules[i].Source))
		}
	}
	return notes
}
