package quest

import (
	"math"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
)

type conditionFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Flag    names                    `refers:"flag" doc:"The player has all of these flags."`
	Done    names                    `refers:"quest" doc:"All of these quests are done."`
	Active  names                    `refers:"quest" doc:"All of these quests are under way."`
	Step    names                    `doc:"The player is at any of these, each named as quest.step."`
	Has     jsondoc.OneOrMore[stack] `doc:"The player carries these items."`
	Fact    names                    `doc:"All of these facts of the world hold."`
	Weather names                    `as:"weather" doc:"It is any of these."`
	Hours   *[2]clock.Hour           `doc:"The time of day is from the first up to the second."`
	Not     *jsondoc.Value           `as:"quest condition" doc:"This does not hold."`
	Any     []*jsondoc.Value         `as:"quest condition" doc:"One of these holds."`
}

// condition reads a flag's name, an object all of whose keys must hold, or a list of those. It may be nil.
func (r *reader) condition(v *jsondoc.Value) (c Condition) {
	switch {
	case v == nil:
	case v.Kind == jsondoc.String:
		return r.flagTest(jsondoc.Name{Text: v.Str, Span: v.Span})
	case v.Kind == jsondoc.Array:
		for i := range v.Items {
			c.Parts = append(c.Parts, r.condition(&v.Items[i]))
		}
	default:
		f, named := conditionFile{}, *v
		if named.Key = "a condition"; jsondoc.Decode(&named, &f, r.log, diag.Error) {
			c.Parts = append(r.questTests(&f), r.worldTests(&f)...)
			if len(c.Parts) == 0 {
				r.log.Error(diag.BadValue, v.Span, "this condition tests nothing")
			}
		}
	}
	return c
}

func (r *reader) flagTest(name jsondoc.Name) Condition {
	v := r.variable(FlagVar, name)
	r.tested = append(r.tested, mention{v, name.Span})
	return atLeast(v, 1)
}

func (r *reader) questTests(f *conditionFile) (parts []Condition) {
	for _, name := range f.Flag {
		parts = append(parts, r.flagTest(name))
	}
	// What cannot be found stands as a part that holds, so that no second error follows.
	add := func(q *Quest, test func() Condition) {
		if parts = append(parts, Condition{}); q != nil {
			parts[len(parts)-1] = test()
		}
	}
	for _, id := range f.Done {
		q := r.quest(id)
		add(q, func() Condition { return atLeast(q.Var, q.Done()) })
	}
	for _, id := range f.Active {
		q := r.quest(id)
		add(q, func() Condition { return between(q.Var, 1, q.Done()-1) })
	}
	if f.Step != nil {
		either := Condition{Any: true}
		for _, id := range f.Step {
			if step := r.step(id); step != nil {
				either.Parts = append(either.Parts, between(step.Quest.Var, step.Stage, step.Stage))
			}
		}
		parts = append(parts, either)
	}
	if f.Not != nil {
		parts = append(parts, Condition{Parts: []Condition{r.condition(f.Not)}, Not: true})
	}
	if f.Any != nil {
		either := Condition{Any: true}
		for _, v := range f.Any {
			either.Parts = append(either.Parts, r.condition(v))
		}
		parts = append(parts, either)
	}
	return parts
}

func (r *reader) worldTests(f *conditionFile) (parts []Condition) {
	for _, s := range f.Has {
		parts = append(parts, atLeast(r.variable(ItemVar, s.item), s.count))
	}
	for _, name := range f.Fact {
		r.tested = append(r.tested, mention{r.variable(FactVar, name), name.Span})
		parts = append(parts, atLeast(r.variable(FactVar, name), 1))
	}
	if f.Weather != nil {
		v, either := r.variable(WeatherVar, jsondoc.Name{Text: "weather"}), Condition{Any: true}
		for _, name := range f.Weather {
			if b := r.book; b.WeatherValue(name.Text) == 0 && b.OnlyThoseWeathers {
				r.log.Error(diag.BadValue, name.Span, "the calendar has no weather %q", name.Text).Suggest(name.Text, b.Weathers)
			} else if b.WeatherValue(name.Text) == 0 {
				b.Weathers = append(b.Weathers, name.Text)
			}
			value := r.book.WeatherValue(name.Text)
			either.Parts = append(either.Parts, between(v, value, value))
		}
		parts = append(parts, either)
	}
	if f.Hours != nil {
		minute := func(h clock.Hour) int32 { return int32(math.Round(float64(h) * 60)) }
		v, from, to := r.variable(MinuteVar, jsondoc.Name{Text: "time"}), minute(f.Hours[0])%schedule.DayMinutes, minute(f.Hours[1])
		during := between(v, from, to-1)
		if to == from {
			r.log.Error(diag.BadTime, f.Span("hours"), "these hours have no length")
		} else if to < from { // overnight
			during = Condition{Test: &Test{v, to, from - 1}, Not: true}
		}
		parts = append(parts, during)
	}
	return parts
}
