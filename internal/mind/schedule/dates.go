package schedule

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
)

// findName returns which of some names is meant, or -1. Three letters are enough, if only one name begins with them.
func findName(names []string, text string) int {
	text, found := strings.ToLower(text), -1
	if i := prose.Index(names, text); i >= 0 || len(text) < 3 {
		return i
	}
	for i, name := range names {
		if strings.HasPrefix(strings.ToLower(name), text) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

func (c *Calendar) seasonNames() (names []string) {
	for _, s := range c.Seasons {
		names = append(names, s.Name)
	}
	return names
}

func (c *Calendar) season(text string) *Season {
	for _, name := range []string{text, map[string]string{"fall": "autumn", "autumn": "fall"}[strings.ToLower(text)]} {
		if i := findName(c.seasonNames(), name); i >= 0 {
			return &c.Seasons[i]
		}
	}
	return nil
}

func (s *Season) days() (d Days) {
	for i := range s.Days {
		d.add(s.First + i)
	}
	return d
}

var (
	dateWords  = strings.NewReplacer(",", " ", "_", " ")
	dayNumbers = regexp.MustCompile(`^(?:(\D+?) )??(?:the )?(\d+)(?:st|nd|rd|th)?(?: ?(?:-|–|to) ?(\d+)(?:st|nd|rd|th)?)?(?: (?:of )?(\D+))?$`)
	yearSuffix = regexp.MustCompile(` ?\b(?:year|y) ?(\d+)$`)
)

func plainDate(text string) string {
	return strings.Join(strings.Fields(dateWords.Replace(strings.ToLower(text))), " ")
}

// parseDays reads one entry of a list of days, such as "Monday", "Weekend", "Market", a holiday, "Spring 4", "Winter 15-17" or "13".
func (c *Calendar) parseDays(text string) (d Days, err error) {
	plain := plainDate(text)
	if i, known := c.holidays[plain]; known {
		return c.Holidays[i].Days, nil
	}
	// A whole name comes before the beginning of another.
	single, season := strings.TrimSuffix(plain, "s"), c.season(plain)
	if season != nil && strings.EqualFold(season.Name, plain) {
		return season.days(), nil
	}
	for _, name := range []string{plain, single} {
		if i := findName(c.Weekdays, name); i >= 0 {
			return Days{weekdays: 1 << i}, nil
		}
	}
	if season != nil {
		return season.days(), nil
	}
	switch strings.ReplaceAll(single, " ", "") {
	case "weekday", "workday":
		return Days{weekdays: (1<<len(c.Weekdays) - 1) &^ c.Weekend.weekdays}, nil
	case "weekend":
		return c.Weekend, nil
	case "market", "marketday":
		return c.Market, nil
	case "holiday":
		for i := range c.Holidays {
			d.join(&c.Holidays[i].Days)
		}
		return d, nil
	}
	if parts := dayNumbers.FindStringSubmatch(plain); parts != nil && (parts[1] == "" || parts[4] == "") {
		return c.numbered(parts[1]+parts[4], parts[2], cmp.Or(parts[3], parts[2]))
	}
	return d, &unknownDay{c, text}
}

// unknownDay looks for its hint only when it is read, since most are not.
type unknownDay struct {
	calendar *Calendar
	text     string
}

// dayWords lists what can name a day.
func (c *Calendar) dayWords() []string {
	known := slices.Concat([]string{"Weekday", "Weekend", "Market", "Holiday"}, c.Weekdays, c.seasonNames())
	for i := range c.Holidays {
		known = append(known, c.Holidays[i].Name)
	}
	return known
}

func (e *unknownDay) Error() string {
	c := e.calendar
	hint := `name a weekday, a holiday, Weekday, Weekend, Market, Holiday, or a date such as "` + c.Seasons[0].Name + ` 1"`
	return fmt.Sprintf("the calendar has no day %q: %s", e.text, cmp.Or(diag.Suggestion(e.text, c.dayWords()), hint))
}

// numbered returns some days of one season, or with no name of every season.
func (c *Calendar) numbered(name, from, to string) (d Days, err error) {
	seasons, which := c.Seasons, "no season has"
	if name != "" {
		season := c.season(name)
		if season == nil {
			return d, fmt.Errorf("the calendar has no season %q: it has %s", name, strings.Join(c.seasonNames(), ", "))
		}
		seasons, which = []Season{*season}, fmt.Sprintf("%s has %d days, and not", season.Name, season.Days)
	}
	first, _ := strconv.Atoi(from) // too many digits give the greatest number
	last, _ := strconv.Atoi(to)
	switch {
	case first < 1 || first > last:
		return d, fmt.Errorf("days count from 1, and upward")
	case !slices.ContainsFunc(seasons, func(s Season) bool { return last <= s.Days }):
		return d, fmt.Errorf("%s a day %s", which, to)
	}
	for _, s := range seasons {
		for day := first; day <= min(last, s.Days); day++ {
			d.add(s.First + day - 1)
		}
	}
	return d, nil
}

// ParseDate reads a date such as "Spring 4", "4 spring, year 2" or "Friday, Spring 5".
// Of what names several days, such as "Market" or "Saturday, Winter", it returns the first.
func (c *Calendar) ParseDate(text string) (day int, err error) {
	plain, year := plainDate(text), 1
	days, weekday, err := c.parseWeekdayAndDays(plain)
	// That comes first, since a season's name may end in "year".
	if parts := yearSuffix.FindStringSubmatch(plain); err != nil && parts != nil {
		if year, _ = strconv.Atoi(parts[1]); year < 1 || year > MaxDay/c.yearDays {
			return 0, fmt.Errorf("a year is from 1 to %d", MaxDay/c.yearDays)
		}
		days, weekday, err = c.parseWeekdayAndDays(strings.TrimSuffix(plain, parts[0]))
	}
	if err != nil {
		return 0, err
	}
	for day = (year - 1) * c.yearDays; day < year*c.yearDays+len(c.Weekdays); day++ {
		if c.Has(&days, day) && (weekday < 0 || day%len(c.Weekdays) == weekday && day < year*c.yearDays) {
			return day, nil
		}
	}
	return 0, fmt.Errorf("no day of year %d is %q", year, text)
}

// parseWeekdayAndDays returns -1 for the weekday, unless one stands before the days.
func (c *Calendar) parseWeekdayAndDays(plain string) (days Days, weekday int, err error) {
	if days, err = c.parseDays(cmp.Or(plain, "1")); err == nil {
		return days, -1, nil
	}
	word, _, _ := strings.Cut(plain, " ")
	weekday = findName(c.Weekdays, word)
	for i, name := range c.Weekdays { // it may have several words
		if name = plainDate(name); len(name) > len(word) && strings.HasPrefix(plain, name+" ") {
			weekday, word = i, name
		}
	}
	if weekday >= 0 {
		days, err = c.parseDays(strings.TrimPrefix(plain, word+" "))
	}
	return days, weekday, err
}

// dayNames is a list of days in a file. A day of the season may be a number.
type dayNames = jsondoc.OneOrMore[dayName]

type dayName jsondoc.Name

// DecodeJSON implements [jsondoc.Decoder].
func (n *dayName) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if *n = (dayName{v.Str, v.Span}); v.Kind == jsondoc.Number {
		n.Text = jsondoc.FormatNumber(v.Num)
	} else if v.Kind != jsondoc.String {
		n.Span = diag.Span{}
		log.Error(diag.WrongType, v.Span, "a day must be text or a number, not %s", v.Describe())
	}
}

func (c *Calendar) readDays(names dayNames, log *diag.Log) (all Days) {
	before := log.Raised()
	for _, name := range names {
		days, err := c.parseDays(name.Text)
		if err != nil && name.Span.File != nil && log.Raised()-before <= diag.MaxPerFile {
			log.Error(diag.BadValue, name.Span, "%v", err)
		}
		all.join(&days)
	}
	return all
}

// DatesFile is the keys with which a file picks days of the calendar.
type DatesFile struct {
	Days    dayNames `doc:"Any of: a weekday, Weekday, Weekend, Market, Holiday, a holiday's name, Spring 4, Winter 15-17, or 13 for that day of every season."`
	Seasons names    `as:"season" doc:"It is any of these seasons."`
}

// ReadDates returns a condition with those days, and no more.
func (c *Calendar) ReadDates(f *DatesFile, log *diag.Log) (when Condition) {
	if c.faulty != nil { // its days cannot be told
		log = new(diag.Log)
	}
	if f.Days != nil {
		when.Days = new(c.readDays(f.Days, log))
	}
	if f.Seasons != nil {
		when.Seasons = new(Days)
	}
	for _, name := range f.Seasons {
		if season := c.season(name.Text); season != nil {
			when.Seasons.join(new(season.days()))
		} else if name.Span.File != nil {
			log.Error(diag.BadValue, name.Span, "the calendar has no season %q", name.Text).
				Help("it has %s", strings.Join(c.seasonNames(), ", ")).Suggest(name.Text, c.seasonNames())
		}
	}
	return when
}
