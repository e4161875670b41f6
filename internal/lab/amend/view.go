package amend

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
)

// Occasion is one schedule on one day. It names things by their ids, so it holds for any draft.
type Occasion struct {
	Schedule string `json:"schedule"`
	Date     string `json:"date"`   // of the plan, as `throng schedule` takes it
	Minute   int    `json:"minute"` // since DayStart
	Weather  string `json:"weather"`
	Seed     uint64 `json:"seed,string"`

	Luck        map[string]bool    `json:"luck"` // by rule
	Facts       map[string]bool    `json:"facts"`
	Friendships map[string]float64 `json:"friendships"` // by two ids with a space between

	// Running, if set, is the moment of a world. It takes the place of all but the schedule.
	Running *timeline.Query `json:"-"`
}

// moment returns the occasion, but for the luck of one schedule's rules.
func (s *State) moment(on Occasion) (q timeline.Query, err error) {
	if on.Running != nil {
		return *on.Running, nil
	}
	q.Minute, q.DayLength = s.Book.Calendar.DayStart+schedule.WithinDay(on.Minute), s.editor.content.DayLength()
	q.Weather, q.Seed = cmp.Or(strings.TrimSpace(on.Weather), "Clear"), on.Seed
	q.Facts, q.Friendships = map[string]bool{}, map[schedule.Pair]float64{}
	for fact, set := range on.Facts {
		if set {
			q.Facts[strings.ToLower(fact)] = true
		}
	}
	for pair, level := range on.Friendships {
		a, b, _ := strings.Cut(pair, " ")
		q.Friendships[schedule.PairOf(a, b)] = level
	}
	q.Day, err = s.Book.Calendar.ParseDate(on.Date)
	return q, err
}

func lucky(s *schedule.Schedule, q timeline.Query, on Occasion) timeline.Query {
	q.Luck = map[*schedule.Rule]bool{}
	for _, rule := range s.Rules {
		if comes, given := on.Luck[rule.ID]; given && on.Running == nil && rule.Chance < 1 {
			q.Luck[rule] = comes
		}
	}
	return q
}

func (s *State) query(on Occasion) (*schedule.Schedule, timeline.Query, error) {
	found := s.Book.Schedule(on.Schedule)
	q, err := s.moment(on)
	switch {
	case found == nil:
		return nil, q, diag.NotFound("schedule", on.Schedule, s.Book.ScheduleIDs())
	case found.Broken:
		return nil, q, fmt.Errorf("%s has errors, and so no day", found.ID)
	}
	return found, lucky(found, q, on), err
}

func lay(s *schedule.Schedule, q timeline.Query) *schedule.Plan {
	plan := new(schedule.Plan)
	q.Day, _ = s.Book.Calendar.Split(q.Day*day + q.Minute)
	s.Lay(plan, s.Choose(nil, &q.Circumstances), "")
	return plan
}

// Row is one schedule's day in small.
type Row struct {
	Schedule string `json:"schedule"`
	NPC      string `json:"npc"`
	File     string `json:"file"`
	Base     bool   `json:"base"`
	Parts    []Part `json:"parts"` // nil if it has errors
}

// Part is some minutes with one type of activity.
type Part struct {
	Minutes int    `json:"minutes"`
	Type    string `json:"type"`
}

// Rows returns everyone's day.
func (s *State) Rows(on Occasion) ([]Row, error) {
	q, err := s.moment(on)
	rows := []Row{}
	for _, each := range s.Book.Schedules {
		row := Row{Schedule: each.ID, NPC: each.NpcID, File: each.Source.Span("").Path(), Base: !each.Own}
		if !each.Broken && err == nil {
			for _, segment := range lay(each, lucky(each, q, on)).Segments {
				row.Parts = append(row.Parts, Part{segment.End - segment.Start, segment.Block.Type})
			}
		}
		rows = append(rows, row)
	}
	return rows, err
}

// View is one day, and what can be done to it.
type View struct {
	// Sheet is what `throng schedule` prints once the draft is saved. It is nil if the schedule has errors.
	Sheet     *timeline.Sheet   `json:"sheet"`
	Words     timeline.Captions `json:"words"`
	DayStart  int               `json:"dayStart"`    // minutes after midnight
	Seed      uint64            `json:"seed,string"` // a number of JavaScript has too few bits
	Faults    []Fault           `json:"faults"`      // in the schedule's file, and all that the draft brings
	Blocks    []Block           `json:"blocks"`
	Locations []Location        `json:"locations"` // all on its map

	// What its rules ask about.
	Weathers    []string           `json:"weathers"`
	Facts       []string           `json:"facts"`
	Chances     map[string]float64 `json:"chances"`
	Friendships map[string]float64 `json:"friendships"`
}

// Block is one of the day, whole, whichever minutes it wins.
type Block struct {
	ID       string `json:"id"`
	Start    int    `json:"start"`  // minutes since DayStart
	Length   int    `json:"length"` // 0 for the fallback
	Location string `json:"location"`
	Activity string `json:"activity"`
	Type     string `json:"type"`
	Added    bool   `json:"added"` // by a rule
	// Rules are those that an edit can be kept to.
	Rules []string `json:"rules"`
	// Targets says for "" and each of Rules, and for each key, what an edit changes.
	Targets map[string]map[string]Target `json:"targets"`
	Unfit   []string                     `json:"unfit"` // the locations that do not support its activity
}

// Target is the entry of a file that an edit changes.
type Target struct {
	Rule   string          `json:"rule,omitempty"`
	Source timeline.Source `json:"source"`
	Adds   bool            `json:"adds"`             // the key is not there yet
	Locked string          `json:"locked,omitempty"` // why it cannot be edited
}

// Location is one that a block can be given.
type Location struct {
	ID         string         `json:"id"`
	At         timeline.Point `json:"at"`
	Capacity   int            `json:"capacity"`
	Activities []string       `json:"activities"`
}

// View returns a schedule's day as a draft leaves it.
func (e *Editor) View(d Draft, on Occasion) (*View, error) {
	saved, err := e.Open(Draft{})
	state, other := e.Open(d)
	if err = cmp.Or(err, other); err != nil {
		return nil, err
	}
	v := &View{Faults: append([]Fault{}, state.news(saved)...), Chances: map[string]float64{}, Friendships: map[string]float64{}}
	if s := state.Book.Schedule(on.Schedule); s != nil {
		faults := state.faults
		if s.Broken { // a role's or a map's faults are only in the packs' own log
			var log diag.Log
			s.Explain(&log)
			faults = slices.Concat(log.Sorted(), e.content.Diagnostics())
		}
		own := func(d diag.Diagnostic) bool { return d.Span.Path() == s.Source.Span("").Path() }
		elsewhere := s.Broken && !slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return own(d) && d.Severity == diag.Error })
		for _, fault := range faults {
			if f := faultOf(fault); (own(fault) || elsewhere && f.Error) && !slices.Contains(v.Faults, f) {
				v.Faults = append(v.Faults, f)
			}
		}
		if s.Broken {
			return v, nil
		}
	}
	s, q, err := state.query(on)
	if err != nil {
		return nil, err
	}
	v.Sheet = timeline.Describe(s, q)
	v.Words, v.DayStart, v.Seed = v.Sheet.Captions(), s.Book.Calendar.DayStart, q.Seed
	v.addChoices(s, &q)
	e.addBlocks(v, lay(s, q))
	return v, nil
}

func (v *View) addChoices(s *schedule.Schedule, q *timeline.Query) {
	weathers, facts := timeline.Asked([]*schedule.Schedule{s})
	known := s.Book.Calendar.Weathers
	if known == nil {
		known = schedule.CommonWeathers
	}
	for _, name := range slices.Concat([]string{"Clear"}, known, weathers, []string{q.Weather}) {
		if !prose.Has(v.Weathers, name) {
			v.Weathers = append(v.Weathers, name)
		}
	}
	v.Facts = append([]string{}, slices.Compact(slices.Sorted(slices.Values(facts)))...)
	var gather func(*schedule.Condition)
	gather = func(when *schedule.Condition) {
		for _, t := range when.Friendships {
			v.Friendships[t.Pair[0]+" "+t.Pair[1]] = s.Book.Friendship(&q.Circumstances, t.Pair)
		}
		for i := range when.Unless {
			gather(&when.Unless[i])
		}
	}
	for _, rule := range s.Rules {
		if gather(&rule.Condition); rule.Chance < 1 {
			v.Chances[rule.ID] = rule.Chance
		}
	}
	for _, l := range s.Book.Locations {
		// Not the spots of a stroll, nor a short schedule's own.
		named := l.Source.Has(locationKey) || slices.ContainsFunc(v.Sheet.Locations, func(o timeline.Location) bool { return o.ID == l.ID })
		if l.Ground == s.Ground() && s.Book.Location(l.ID) != nil && named {
			v.Locations = append(v.Locations, Location{l.ID, timeline.Point{l.At.X, l.At.Y, l.At.Z}, l.Capacity, l.Activities})
		}
	}
}

func (e *Editor) addBlocks(v *View, p *schedule.Plan) {
	s := p.Schedule
	add := func(b *schedule.Block) *Block {
		shown := Block{ID: b.ID, Location: valueOf(b, locationKey), Activity: cmp.Or(b.Name, b.Type), Type: b.Type,
			Rules: []string{}, Targets: map[string]map[string]Target{}, Unfit: []string{}}
		for _, l := range v.Locations {
			if !s.Book.Location(l.ID).Supports(&b.Activity) {
				shown.Unfit = append(shown.Unfit, l.ID)
			}
		}
		v.Blocks = append(v.Blocks, shown)
		return &v.Blocks[len(v.Blocks)-1]
	}
	locks := map[*diag.File]string{}
	once := &Editor{locked: func(f *diag.File) string { // that asks the disk
		if _, known := locks[f]; !known {
			locks[f] = e.locked(f)
		}
		return locks[f]
	}}
	for i := range p.Blocks {
		if l := &p.Blocks[i]; l.SuppressedBy == nil {
			b := add(&l.Block)
			b.Start, b.Length, b.Added, b.Targets[""] = p.Minute(l.Start), l.Length(), l.AddedBy != nil, once.targets(p, l, nil)
			for _, rule := range rulesFor(p, l) {
				if targets := once.targets(p, l, rule); !maps.Equal(targets, b.Targets[""]) {
					b.Rules, b.Targets[rule.ID] = append(b.Rules, rule.ID), targets
				}
			}
		}
	}
	slices.SortStableFunc(v.Blocks, func(a, b Block) int { return cmp.Compare(a.Start, b.Start) })
	if slices.ContainsFunc(p.Segments, func(s schedule.Segment) bool { return s.Laid == nil }) {
		at := s.Source.Span("Fallback")
		times := Target{Source: timeline.SourceOf(at), Locked: gapWords(s)}
		where := times
		if s.HasFallback {
			where.Adds, where.Locked = s.Fallback.Location == nil, e.locked(at.File)
		}
		add(&s.Fallback).Targets[""] = map[string]Target{startKey: times, endKey: times, locationKey: where}
	}
}

func (e *Editor) targets(p *schedule.Plan, b *schedule.Laid, rule *schedule.Rule) map[string]Target {
	targets := map[string]Target{}
	for _, key := range []string{startKey, endKey, locationKey} {
		at := target(p, b, rule, key)
		t := Target{Source: timeline.SourceOf(at.at), Adds: at.entry == nil || !at.entry.Source.Has(key), Locked: e.lock(at)}
		if at.rule != nil {
			t.Rule = at.rule.ID
		}
		targets[key] = t
	}
	return targets
}

// Dates returns names of days that are worth offering.
func (s *State) Dates() []string {
	c := s.Book.Calendar
	names := slices.Clone(c.Weekdays)
	if _, err := c.ParseDate("Market"); err == nil {
		names = append(names, "Market")
	}
	for _, h := range c.Holidays {
		names = append(names, h.Name)
	}
	for _, season := range c.Seasons {
		names = append(names, season.Name+" 1")
	}
	return names
}

// Date returns the occasion's date in full, between that before it and that after. The first day has "" before it.
func (s *State) Date(on Occasion) (dates [3]string, err error) {
	c := s.Book.Calendar
	today, err := c.ParseDate(on.Date)
	for i := range dates {
		if n := today + i - 1; n >= 0 && n <= schedule.MaxDay {
			dates[i] = c.Date(n).String()
		}
	}
	return dates, err
}
