package schedule

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

type names = jsondoc.OneOrMore[jsondoc.Name]

// calendarFile is the Calendar of a pack's settings.
type calendarFile struct {
	jsondoc.Source
	Weekdays     []string               `doc:"The days of a week. Default: Monday to Sunday."`
	Weekend      dayNames               `doc:"The weekdays that are the weekend. Default: the last two."`
	Seasons      []string               `doc:"The seasons of a year. Default: Spring, Summer, Autumn, Winter."`
	SeasonLength jsondoc.OneOrMore[int] `doc:"The days of a season, or a number for each. Default: 28."`
	DayStart     TimeOfDay              `doc:"The time of day at which one day's plan gives way to the next. Default: 04:00."`
	MarketDays   dayNames               `doc:"The days that Market stands for."`
	Holidays     []struct {
		Name jsondoc.Name `check:"required" doc:"What rules call it."`
		Days dayNames     `check:"required" doc:"When it is."`
	} `doc:"Days with names of their own."`
	Weathers []string `doc:"All that the game has. A rule that names another is then reported."`
}

// ReadCalendar reads the Calendar of a pack's settings, which may be nil. If that has errors, it still returns one that works.
func ReadCalendar(v *jsondoc.Value, log *diag.Log) *Calendar {
	f := calendarFile{Weekdays: strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday"),
		Seasons: strings.Fields("Spring Summer Autumn Winter"), SeasonLength: []int{28}, DayStart: TimeOfDay{minute: 4 * 60}}
	if v != nil && (!jsondoc.Decode(v, &f, log, diag.Error) || !f.sound(log)) {
		c := ReadCalendar(nil, log)
		c.faulty = v.Span.File
		return c
	}
	c := &Calendar{Weekdays: f.Weekdays, DayStart: f.DayStart.minute % DayMinutes, Weathers: f.Weathers,
		holidays: map[string]int{}, weathers: map[string]bool{}}
	for _, name := range f.Weathers {
		c.weathers[fold(name)] = true
	}
	for i, name := range f.Seasons {
		days := f.SeasonLength[i%len(f.SeasonLength)]
		c.Seasons, c.yearDays = append(c.Seasons, Season{name, c.yearDays, days}), c.yearDays+days
	}
	if c.Weekend = c.readDays(f.Weekend, log); !f.Has("Weekend") && len(c.Weekdays) > 2 {
		c.Weekend.weekdays = 3 << (len(c.Weekdays) - 2)
	}
	if c.Weekend.ofYear != (Days{}).ofYear {
		log.Error(diag.BadValue, f.Span("Weekend"), "Weekend takes weekdays, and no dates")
	}
	c.Market = c.readDays(f.MarketDays, new(diag.Log)) // each may name the other
	for _, h := range f.Holidays {
		if _, err := c.parseDays(h.Name.Text); err == nil || plainDate(h.Name.Text) == "" {
			log.Error(diag.DuplicateID, h.Name.Span, "a holiday needs a name that means no other days, which %q is not", h.Name.Text)
		}
		c.Holidays = append(c.Holidays, Holiday{h.Name.Text, c.readDays(h.Days, log)})
		c.holidays[plainDate(h.Name.Text)] = len(c.Holidays) - 1
	}
	c.Market = c.readDays(f.MarketDays, log)
	return c
}

func (f *calendarFile) sound(log *diag.Log) bool {
	before, total := log.Raised(), 0
	if len(f.Holidays) > maxYearDays {
		log.Error(diag.Limit, f.Span("Holidays"), "a calendar has at most %d holidays", maxYearDays)
	}
	if len(f.Weekdays) < 1 || len(f.Weekdays) > maxWeekdays {
		log.Error(diag.Limit, f.Span("Weekdays"), "a week has 1 to %d days", maxWeekdays)
	}
	if len(f.SeasonLength) != 1 && len(f.SeasonLength) != len(f.Seasons) || len(f.SeasonLength) == 0 || slices.Min(f.SeasonLength) < 1 {
		log.Error(diag.BadValue, f.Span("SeasonLength"), "SeasonLength is a number of days above 0, or one for each of the %d seasons", len(f.Seasons))
		return false
	}
	for i := range f.Seasons {
		total += min(f.SeasonLength[i%len(f.SeasonLength)], maxYearDays+1)
	}
	if total < 1 || total > maxYearDays {
		log.Error(diag.Limit, f.Span("SeasonLength"), "a year has 1 to %d days", maxYearDays)
	}
	taken := map[string]bool{}
	for i, name := range slices.Concat(f.Weekdays, f.Seasons) {
		key, plain := "Weekdays", strings.ToLower(name)
		if i >= len(f.Weekdays) {
			key = "Seasons"
		}
		if plain != plainDate(name) || plain == "" || strings.ContainsAny(plain, "0123456789") || taken[plain] {
			log.Error(diag.BadValue, f.Span(key), "each weekday and season needs a name of its own, without digits, commas or _, and %q is not one", name)
		}
		taken[plain] = true
	}
	return log.Raised() == before
}
