package stardew

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
)

// The game's calendar.
const (
	seasonDays = 28
	yearDays   = 4 * seasonDays
)

var (
	seasons   = []string{"spring", "summer", "fall", "winter"}
	weekdays  = []string{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"}
	festivals = []festival{{"DesertFestival", 0, 15, 3}, {"TroutDerby", 1, 20, 2}, {"SquidFest", 3, 12, 2}, {"NightMarket", 3, 15, 3}}
	// workdays are when marriageJob holds.
	workdays = map[string][]int{"harvey": {1, 3}, "maru": {1, 3}, "penny": {1, 2, 4}}
)

type festival struct {
	name                string
	season, first, days int
}

// seasonSet has a bit for each season.
type seasonSet uint8

const allSeasons seasonSet = 15

func (s seasonSet) has(season int) bool { return s>>season&1 != 0 }

func (s seasonSet) names() (names []string) {
	for i, name := range seasons {
		if s.has(i) {
			names = append(names, name)
		}
	}
	return names
}

// sky is the weather, as far as keys tell it apart.
type sky uint8

const (
	anySky sky = iota
	dry
	wet // green rain too
	greenRain
)

// rank is the game's order of precedence.
type rank uint8

const (
	onGreenRain rank = iota
	marriedOnFestivalDay
	marriedOnFestival
	marriedOnDate
	marriedAtJob
	marriedOnWeekday
	onceMarried // no key: the ranks below are for those who are not
	onFestivalDay
	onFestival
	onDate
	onDayWithHearts
	onDay
	onBus
	onHalfOfRain
	onRain
	onSeasonWeekdayWithHearts
	onSeasonWeekday
	onWeekdayWithHearts
	onWeekday
	inSeason
	onWeekdayOfAnySeason
	inAnySeason
)

func (r rank) married() bool { return r > onGreenRain && r <= onceMarried }

// occasion is when the game tries a key.
type occasion struct {
	rank    rank
	days    []string // as the pack names them; none for any
	mask    uint32   // those days of a season, a bit for each; 0 for any
	seasons seasonSet
	dated   bool // the days name the season
	hearts  int
	sky     sky
}

func (o *occasion) covers(day int) bool {
	return o.seasons.has(day/seasonDays) && (o.mask == 0 || o.mask>>(day%seasonDays)&1 != 0)
}

func weekly(r rank, in seasonSet, hearts int, days ...int) occasion {
	o := occasion{rank: r, seasons: in, hearts: hearts}
	for _, day := range days {
		o.days, o.mask = append(o.days, weekdays[day]), o.mask|(1|1<<7|1<<14|1<<21)<<day
	}
	return o
}

func dated(r rank, name string, season, first, days int) occasion {
	return occasion{rank: r, days: []string{name}, mask: (1<<days - 1) << (first - 1), seasons: 1 << season, dated: true}
}

func date(r rank, season, day int) occasion {
	return dated(r, fmt.Sprint(seasons[season], " ", day), season, day, 1)
}

// replacedMap returns the map that a key gives a substitute for, or "".
func replacedMap(key string) string {
	const suffix = "_Replacement"
	if cut := len(key) - len(suffix); cut > 0 && strings.EqualFold(key[cut:], suffix) {
		return key[:cut]
	}
	return ""
}

// keyShape is a key with its names and numbers taken out, as "season_number" of "fall_4".
type keyShape struct {
	shape           string
	season, weekday int
	festival        festival
	numbers         []int
}

func shapeOf(key string) (k keyShape) {
	parts := strings.Split(fold(key), "_")
	for i, part := range parts {
		number, err := strconv.Atoi(part)
		if j := slices.Index(seasons, part); j >= 0 {
			k.season, parts[i] = j, "SEASON"
		} else if j := slices.IndexFunc(weekdays, func(day string) bool { return fold(day) == part }); j >= 0 {
			k.weekday, parts[i] = j, "WEEKDAY"
		} else if j := slices.IndexFunc(festivals, func(f festival) bool { return fold(f.name) == part }); j >= 0 {
			k.festival, parts[i] = festivals[j], "FESTIVAL"
		} else if err == nil && number >= 0 && strconv.Itoa(number) == part {
			k.numbers, parts[i] = append(k.numbers, number), "N"
		}
	}
	k.shape = strings.Join(parts, "_")
	return k
}

// occasionsOf returns when the game tries a character's key, or else why it never does.
func occasionsOf(key, character string) (list []occasion, never string) {
	k := shapeOf(key)
	within := func(n, least, most int, format string) int {
		if n < least || n > most {
			never = cmp.Or(never, fmt.Sprintf(format, most, n))
			return least
		}
		return n
	}
	day := func() int { return within(k.numbers[0], 1, seasonDays, "a season has days 1 to %d, and no day %d") }
	hearts := func() int {
		return within(k.numbers[len(k.numbers)-1], 0, maxHearts, "a friendship has at most %d hearts, and never %d")
	}
	monthly := func(r rank, hearts int) occasion {
		return occasion{rank: r, days: []string{strconv.Itoa(day())}, mask: 1 << (day() - 1), seasons: allSeasons, hearts: hearts}
	}
	f, season := k.festival, seasonSet(1)<<k.season
	festivalDay := func(r rank) occasion {
		return date(r, f.season, f.first-1+within(k.numbers[0], 1, f.days, f.name+" has days 1 to %d, and no day %d"))
	}
	var o occasion
	switch k.shape {
	case "greenrain":
		o = occasion{rank: onGreenRain, seasons: allSeasons, sky: greenRain}
	case "marriage_FESTIVAL_N":
		o = festivalDay(marriedOnFestivalDay)
	case "marriage_FESTIVAL":
		o = dated(marriedOnFestival, f.name, f.season, f.first, f.days)
	case "marriage_SEASON_N":
		o = date(marriedOnDate, k.season, day())
	case "marriagejob":
		if o = weekly(marriedAtJob, allSeasons, 0, workdays[fold(character)]...); o.days == nil {
			never = "the game tries it only for Harvey, Maru and Penny"
		}
	case "marriage_WEEKDAY":
		o = weekly(marriedOnWeekday, allSeasons, 0, k.weekday)
		o.sky = dry
	case "FESTIVAL_N":
		o = festivalDay(onFestivalDay)
	case "FESTIVAL":
		o = dated(onFestival, f.name, f.season, f.first, f.days)
	case "SEASON_N":
		o = date(onDate, k.season, day())
	case "N_N":
		o = monthly(onDayWithHearts, hearts())
	case "N":
		o = monthly(onDay, 0)
	case "bus":
		if o = (occasion{rank: onBus, seasons: allSeasons}); fold(character) != "pam" {
			never = "the game tries it only for Pam"
		}
	case "rain2":
		o = occasion{rank: onHalfOfRain, seasons: allSeasons, sky: wet}
	case "rain":
		o = occasion{rank: onRain, seasons: allSeasons, sky: wet}
	case "SEASON_WEEKDAY_N":
		o = weekly(onSeasonWeekdayWithHearts, season, hearts(), k.weekday)
	case "SEASON_WEEKDAY":
		if o = weekly(onSeasonWeekday, season, 0, k.weekday); k.season == 0 {
			return []occasion{o, weekly(onWeekdayOfAnySeason, allSeasons&^season, 0, k.weekday)}, ""
		}
	case "WEEKDAY_N":
		o = weekly(onWeekdayWithHearts, allSeasons, hearts(), k.weekday)
	case "WEEKDAY":
		o = weekly(onWeekday, allSeasons, 0, k.weekday)
	case "SEASON":
		// In spring itself the ranks between these two have had their turn already.
		if o = (occasion{rank: inSeason, seasons: season}); k.season == 0 {
			o = occasion{rank: inAnySeason, seasons: allSeasons}
		}
	default:
		never = "it fits none of the game's patterns"
	}
	if never != "" {
		return nil, never
	}
	return []occasion{o}, ""
}

// keyHint says what a key that fits no pattern may have been meant as.
func keyHint(key, character string) string {
	if shapeOf(key).shape == "SEASON_N_N" {
		return "hearts can follow a day or a weekday, but not a date"
	}
	known, parts := slices.Concat(seasons, weekdays, []string{"marriage", "rain", "GreenRain"}), strings.Split(key, "_")
	for _, f := range festivals {
		known = append(known, f.name)
	}
	for i, part := range parts {
		day := slices.IndexFunc(weekdays, func(day string) bool { return strings.HasPrefix(fold(part), fold(day)) })
		switch {
		case day >= 0:
			parts[i] = weekdays[day]
		case fold(part) == "autumn":
			parts[i] = "fall"
		case !slices.Contains(known, part):
			parts[i] = cmp.Or(diag.Closest(part, known), strings.TrimLeft(part, "0"))
		}
	}
	if list, _ := occasionsOf(strings.Join(parts, "_"), character); list != nil {
		return fmt.Sprintf("did you mean %q?", strings.Join(parts, "_"))
	}
	return ""
}
