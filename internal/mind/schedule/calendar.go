package schedule

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
)

// DayMinutes is the minutes in a day.
const DayMinutes = 1440

// The limits of a calendar.
const (
	maxWeekdays = 31
	maxYearDays = 1000
	// MaxDay is the last day that a date can name.
	MaxDay = 10_000_000
)

// Calendar gives names to days. Day 0 is the first weekday, and the first day of the first season of year 1.
type Calendar struct {
	Weekdays []string
	Seasons  []Season
	// DayStart is the minute after midnight at which one day's plan hands over to the next.
	DayStart int
	Weekend  Days
	Market   Days
	Holidays []Holiday
	// Weathers are all that the game has, or nil if it does not say.
	Weathers []string

	yearDays int
	holidays map[string]int  // by their plain names
	weathers map[string]bool // in lower case
	faulty   *diag.File      // that has errors in it
}

// Season is a stretch of the year.
type Season struct {
	Name  string
	First int // its first day of the year, from 0
	Days  int
}

// Holiday is some days with a name.
type Holiday struct {
	Name string
	Days Days
}

// Days is a set of weekdays and of days of the year.
type Days struct {
	weekdays uint32
	ofYear   [maxYearDays/64 + 1]uint64
}

func (d *Days) add(dayOfYear int) { d.ofYear[dayOfYear/64] |= 1 << (dayOfYear % 64) }

func (d *Days) join(other *Days) {
	d.weekdays |= other.weekdays
	for i, bits := range other.ofYear {
		d.ofYear[i] |= bits
	}
}

// Has reports whether a day is in a set.
func (c *Calendar) Has(d *Days, day int) bool {
	ofYear := modulo(day, c.yearDays)
	return d.weekdays>>modulo(day, len(c.Weekdays))&1 != 0 || d.ofYear[ofYear/64]>>(ofYear%64)&1 != 0
}

func modulo(a, b int) int { return (a%b + b) % b }

// YearDays returns the days in a year.
func (c *Calendar) YearDays() int { return c.yearDays }

// Period returns after how many days both the weekdays and the dates repeat.
func (c *Calendar) Period() int {
	period := c.yearDays
	for period%len(c.Weekdays) != 0 {
		period += c.yearDays
	}
	return period
}

// Date is a day in words.
type Date struct {
	Weekday, Season string
	Day, Year       int // of the season; both count from 1
}

// Date returns a day in words.
func (c *Calendar) Date(day int) Date {
	ofYear := modulo(day, c.yearDays)
	season := c.Seasons[slices.IndexFunc(c.Seasons, func(s Season) bool { return ofYear < s.First+s.Days })]
	return Date{c.Weekdays[modulo(day, len(c.Weekdays))], season.Name, ofYear - season.First + 1, (day-ofYear)/c.yearDays + 1}
}

// String returns the date as "Monday, Spring 1", with the year unless it is the first. [Calendar.ParseDate] reads that.
func (d Date) String() string {
	text := fmt.Sprintf("%s, %s %d", d.Weekday, d.Season, d.Day)
	if d.Year != 1 {
		text += fmt.Sprintf(", year %d", d.Year)
	}
	return text
}

// Occasions names what is special about a day: its holidays, and whether it is a market day.
func (c *Calendar) Occasions(day int) (names []string) {
	for i := range c.Holidays {
		if c.Has(&c.Holidays[i].Days, day) {
			names = append(names, c.Holidays[i].Name)
		}
	}
	if c.Has(&c.Market, day) {
		names = append(names, "market day")
	}
	return names
}

// Clock words a minute of a plan, which counts from DayStart, as "08:30".
func (c *Calendar) Clock(minute int) string {
	return clock.FormatMinute(WithinDay(minute + c.DayStart))
}

// Range words two minutes of a plan as "08:30 to 17:00".
func (c *Calendar) Range(from, to int) string { return c.Clock(from) + " to " + c.Clock(to) }

// Split returns the day whose plan a time belongs to, and the minute of that plan.
// The time is in minutes since the midnight that begins day 0.
func (c *Calendar) Split(time int) (day, minute int) {
	minute = modulo(time-c.DayStart, DayMinutes)
	return (time - c.DayStart - minute) / DayMinutes, minute
}

// Time is the inverse of [Calendar.Split].
func (c *Calendar) Time(day, minute int) int { return day*DayMinutes + c.DayStart + minute }

// WithinDay brings a minute of any day, earlier or later, into the range from 0 to [DayMinutes].
func WithinDay(minute int) int { return modulo(minute, DayMinutes) }
