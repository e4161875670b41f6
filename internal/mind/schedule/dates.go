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
)

// findName returns which of some names is meant, or -1. Three letters are enough, if only one name begins with them.
func findName(names []string, text string) int {
	text, found := strings.ToLower(text), -1
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) }); i >= 0 || len(text) < 3 {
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
	dayNumbers = regexp.MustCompile(`^(?:(\D+) )?(?:the )?(\d+)(?:st|nd|rd|th)?(?: ?(?:-|–|to) ?(\d+)(?:st|nd|rd|th)?)?(?: (?:of )?(\D+))?$`)
	yearSuffix = regexp.MustCompile(` ?\b(?:year|y) ?(\d+)$`)
)

func plainDate(text string) string {
	return strings.Join(strings.Fields(dateWords.Replace(strings.ToLower(text))), " ")
}

// parseDays reads one entry of a list of days, such as "Monday", "Weekend", "Market", a holiday, "Spring 4", "Winter 15-17" or "13".
func (c *Calendar) parseDays(text string) (d Days, err error) {
	plain, known := plainDate(text), []string{"Weekday", "Weekend", "Market", "Holiday"}
	for i := range c.Holidays {
		if known = append(known, c.Holidays[i].Name); plainDate(c.Holidays[i].Name) == plain {
			return c.Holidays[i].Days, nil
		}
	}
	single := strings.TrimSuffix(plain, "s")
	if i := max(findName(c.Weekdays, plain), findName(c.Weekdays, single)); i >= 0 {
		return Days{weekdays: 1 << i}, nil
	}
	if season := c.season(plain); season != nil {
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
	hint := `name a weekday, a holiday, Weekday, Weekend, Market, Holiday, or a date such as "` + c.Seasons[0].Name + ` 1"`
	if closest := diag.Closest(text, slices.Concat(known, c.Weekdays, c.seasonNames())); closest != "" {
		hint = fmt.Sprintf("did you mean %q?", closest)
	}
	return d, fmt.Errorf("the calendar has no day %q: %s", text, hint)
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
	if parts := yearSuffix.FindStringSubmatch(plain); parts != nil {
		plain = strings.TrimSuffix(plain, parts[0])
		if year, _ = strconv.Atoi(parts[1]); year < 1 || year > MaxDay/c.yearDays {
			return 0, fmt.Errorf("a year is from 1 to %d", MaxDay/c.yearDays)
		}
	}
	days, err := c.parseDays(cmp.Or(plain, "1"))
	weekday := -1
	if word, rest, _ := strings.Cut(plain, " "); err != nil && findName(c.Weekdays, word) >= 0 {
		weekday = findName(c.Weekdays, word)
		days, err = c.parseDays(rest)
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
	for _, name := range names {
		days, err := c.parseDays(name.Text)
		if err != nil && name.Span.File != nil {
			log.Error(diag.BadValue, name.Span, "%v", err)
		}
		all.join(&days)
	}
	return all
}
