package schedule

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/rng"
)

// Player stands for the players in a friendship.
const Player = "player"

// Pair names two NPCs, or an NPC and the [Player].
type Pair [2]string

// PairOf returns the same pair for either order and any letter case.
func PairOf(a, b string) Pair { return pairOf(fold(a), fold(b)) }

func pairOf(a, b string) Pair { return Pair{min(a, b), max(a, b)} }

// Circumstances are all that decides which rules apply.
type Circumstances struct {
	Day     int
	Weather string
	Seed    uint64 // of the world; see [DaySeed]
	Copy    uint32 // tells apart the NPCs who follow one schedule

	// The keys of these are in lower case.
	Facts       map[string]bool
	Friendships map[Pair]float64 // in place of those that the schedules start with
	Present     map[string]int   // NPCs alive, by NpcId and by ScheduleId; nil means that all are

	// Luck settles the Chance of some rules, in place of the day seed.
	Luck map[*Rule]bool
}

// DaySeed returns the seed from which all of one day's chances are drawn.
func DaySeed(seed uint64, day int) uint64 { return uint64(rng.New(seed, uint64(day))) }

// dice returns the day's stream for one question, which no other question disturbs.
func (c *Circumstances) dice(question uint64, copy uint32) rng.Stream {
	return rng.New(DaySeed(c.Seed, c.Day)^question, uint64(copy))
}

func digest(texts ...string) uint64 {
	sum := uint64(14695981039346656037) // FNV-1a, without the allocation
	for _, text := range texts {
		for i := range len(text) {
			sum = (sum ^ uint64(text[i])) * 1099511628211
		}
	}
	return sum
}

// Friendship returns how good friends a pair are.
func (b *Book) Friendship(c *Circumstances, p Pair) float64 {
	if level, set := c.Friendships[p]; set {
		return level
	}
	return b.friendships[p]
}

// Condition says on which days something holds: all that it gives must be so.
type Condition struct {
	Days, Seasons *Days    // nil: any
	Weather       []string // any of them; empty: any at all
	Facts         []string // in lower case
	Friendships   []Threshold
	Unless        []Condition // none of which may hold
}

// Threshold is the least that a friendship must be.
type Threshold struct {
	Pair  Pair
	Least float64
}

// hindrance returns the key of the first part that does not hold, or "".
func (b *Book) hindrance(when *Condition, c *Circumstances) string {
	switch {
	case when.Days != nil && !b.Calendar.Has(when.Days, c.Day):
		return "Days"
	case when.Seasons != nil && !b.Calendar.Has(when.Seasons, c.Day):
		return "Seasons"
	case len(when.Weather) > 0 && !prose.Has(when.Weather, c.Weather):
		return "Weather"
	case slices.ContainsFunc(when.Facts, func(fact string) bool { return !c.Facts[fact] }):
		return "Facts"
	case slices.ContainsFunc(when.Friendships, func(t Threshold) bool { return b.Friendship(c, t.Pair) < t.Least }):
		return "Friendship"
	}
	for i := range when.Unless {
		if b.hindrance(&when.Unless[i], c) == "" {
			return "Unless"
		}
	}
	return ""
}

type conditionFile struct {
	jsondoc.Source
	DatesFile
	Weather    names                            `as:"weather" doc:"It is any of these."`
	Facts      jsondoc.OneOrMore[string]        `doc:"The host has set all of these."`
	Friendship levels                           `doc:"The least friendship with each of some NPCs, or with player."`
	Unless     jsondoc.OneOrMore[conditionFile] `doc:"Conditions of which none may hold."`
}

// levels is an object that gives a number for each of some NpcIds.
type levels []level

type level struct {
	with  jsondoc.Name
	value float64
}

// DecodeJSON implements [jsondoc.Decoder].
func (list *levels) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if v.Kind != jsondoc.Object {
		log.Error(diag.WrongType, v.Span, `%s must be an object such as {"npc.baker": 50}, not %s`, v.Key, v.Describe())
		return
	}
	for i := range v.Items {
		l := level{with: jsondoc.Name{Text: v.Items[i].Key, Span: v.Items[i].KeySpan()}}
		if !jsondoc.IsRemark(l.with.Text) && jsondoc.Decode(&v.Items[i], &l.value, log, diag.Error) {
			*list = append(*list, l)
		}
	}
}

// CommonWeathers are the names that a slip is measured against, if the calendar lists none.
var CommonWeathers = []string{"Clear", "Rain", "Storm", "Heat", "Cold", "Snow"}

func (r *reader) readCondition(f *conditionFile, s *Schedule) (when Condition) {
	calendar := r.book.Calendar
	if when = calendar.ReadDates(&f.DatesFile, r.log); calendar.faulty != nil && (f.Days != nil || f.Seasons != nil) {
		r.need(calendar.faulty)
	}
	if f.Weather != nil && len(f.Weather) == 0 {
		r.log.Error(diag.BadValue, f.Span("Weather"), "Weather needs at least one name")
	}
	for _, name := range f.Weather {
		when.Weather = append(when.Weather, name.Text)
		r.checkWeather(name)
	}
	for _, fact := range f.Facts {
		when.Facts = append(when.Facts, fold(fact))
	}
	for _, l := range f.Friendship {
		when.Friendships = append(when.Friendships, Threshold{r.pair(s, l.with), l.value})
	}
	for i := range f.Unless {
		when.Unless = append(when.Unless, r.readCondition(&f.Unless[i], s))
	}
	return when
}

// slipFor reports whether a name is one edit from a weather, or has its letters in another order.
// The names are short, so two edits lead to other weathers: from Rain to Hail.
func slipFor(weather, name string) bool {
	letters := func(text string) []byte { return slices.Sorted(slices.Values([]byte(fold(text)))) }
	return diag.Within(fold(name), []string{fold(weather)}, 1) != "" || slices.Equal(letters(weather), letters(name))
}

func (r *reader) checkWeather(name jsondoc.Name) {
	known := r.book.Calendar.Weathers
	isIt := func(w string) bool { return strings.EqualFold(w, name.Text) }
	switch {
	case name.Span.File == nil || r.book.Calendar.faulty != nil || r.book.Calendar.weathers[fold(name.Text)] || known != nil && isIt(CommonWeathers[0]):
	case known != nil:
		d := r.log.Warn(diag.NeverApplies, name.Span, "the calendar's Weathers do not have %q", name.Text)
		r.suggest(d, name.Text, len(known), func() []string { return known })
	case !slices.ContainsFunc(CommonWeathers, isIt) && slices.ContainsFunc(CommonWeathers, func(w string) bool { return slipFor(w, name.Text) }):
		r.log.Warn(diag.MatchesNothing, name.Span, "the weather %q looks like a slip; if it is none, list the game's Weathers in the calendar", name.Text).
			Suggest(name.Text, CommonWeathers)
	}
}

// pair returns a schedule's NPC with another, who must exist.
func (r *reader) pair(s *Schedule, with jsondoc.Name) Pair {
	if fold(with.Text) != Player {
		r.requireNpc(with)
	}
	return PairOf(s.NpcID, with.Text)
}

func (r *reader) requireNpc(id jsondoc.Name) {
	switch {
	case id.Span.File == nil || r.book.byNpc[fold(id.Text)] != nil:
	case r.lostSchedules != nil:
		r.need(r.lostSchedules...)
	default:
		d := r.log.Error(diag.MissingReference, id.Span, "no schedule has the NpcId %q", id.Text)
		if meant := r.book.OfNpc(NpcPrefix + id.Text); meant != nil {
			d.Help("did you mean %q?", meant[0].NpcID)
		} else {
			r.suggest(d, id.Text, len(r.book.Schedules), func() []string { return append(r.book.NpcIDs(), Player) })
		}
	}
}
