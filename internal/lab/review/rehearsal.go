package review

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

const (
	// The days that are run, in seconds. A shorter one has minutes that no tick falls in.
	shortestDay = float64(schedule.DayMinutes) / world.DefaultTickRate
	longestDay  = 86400
	farRadius   = 60
	mostReasons = 5 // of one kind, for one NPC
)

// castsOf sorts the schedules that can run into worlds. A world has one map, and each NPC once.
func castsOf(reviews []*Review) (casts [][]*Review) {
	type stage struct {
		ground *schedule.Survey
		turn   int
	}
	turns, index := map[string]int{}, map[stage]int{}
	for _, r := range reviews {
		if r.schedule.Broken {
			continue
		}
		_, npc := r.schedule.Keys()
		key := stage{r.schedule.Ground(), turns[npc]}
		if _, known := index[key]; !known {
			index[key], casts = len(casts), append(casts, nil)
		}
		casts[index[key]] = append(casts[index[key]], r)
		turns[npc]++
	}
	return casts
}

// rehearsal is one day of some NPCs, in a world where they have bodies and in one where they are distant.
type rehearsal struct {
	content   *content.Content
	query     timeline.Query
	first     int // the day's first minute, since day 0
	actors    []*actor
	cast      []*schedule.Schedule // those of the actors, and then those whom they meet
	near, far *stage
	// loaded is called with each world that has just loaded a save.
	loaded func(*stage)
}

// stage is a world with the cast in it.
type stage struct {
	*engine.World
	ids   []world.ID // in the order of the cast
	index map[world.ID]int
}

func (s *stage) name(ids []world.ID) {
	s.ids, s.index = ids, map[world.ID]int{}
	for i, id := range ids {
		s.index[id] = i
	}
}

// actor is an NPC under review, with what has been seen of it.
type actor struct {
	*Review
	day      *timeline.Day
	moments  map[int]bool // the minutes at which the whole timeline is asked for again
	arrivals []arrival
	farAt    geom.Vec3
	faults   map[[2]string]bool
	tally    map[string]int
}

// fail gives a line a reason, once for each kind of fault and block.
func (a *actor) fail(line int, kind string, minute int, format string, args ...any) {
	segment := a.segmentAt(minute)
	if key := [2]string{kind, segment.Block}; !a.faults[key] && a.tally[kind] < mostReasons {
		a.faults[key] = true
		a.tally[kind]++
		at := segment.Why.Source
		if n := len(segment.Why.Changes); n > 0 {
			at = segment.Why.Changes[n-1].Source
		}
		a.Lines[line].Reasons = append(a.Lines[line].Reasons, Reason{at, diag.Error.String(), "run", a.NPC + " " + fmt.Sprintf(format, args...)})
	}
}

func (a *actor) segmentAt(minute int) *timeline.Segment {
	i, _ := slices.BinarySearchFunc(a.day.Segments, minute+1, func(s timeline.Segment, end int) int { return cmp.Compare(s.End.Minute, end) })
	return &a.day.Segments[min(i, len(a.day.Segments)-1)]
}

func newRehearsal(c *content.Content, reviews []*Review, o Options) (r *rehearsal, err error) {
	r = &rehearsal{content: c, first: c.Calendar().Time(o.Day, 0), loaded: func(*stage) {}, query: timeline.Query{DayLength: c.DayLength(),
		Circumstances: schedule.Circumstances{Day: o.Day, Weather: o.Weather, Seed: o.Seed, Facts: o.Facts, Friendships: o.Friendships, Present: map[string]int{}}}}
	join := func(s *schedule.Schedule) {
		id, npc := s.Keys()
		r.cast, r.query.Present[id], r.query.Present[npc] = append(r.cast, s), 1, 1
	}
	for _, review := range reviews {
		join(review.schedule)
	}
	for _, review := range reviews {
		for _, rule := range review.schedule.Rules {
			for i, npc := range rule.Participants {
				choices := c.Book().OfNpc(npc)
				if i == 0 {
					choices = []*schedule.Schedule{rule.Owner}
				}
				for _, s := range choices {
					if r.query.Present[npc] == 0 && !s.Broken && s.Ground() == review.schedule.Ground() {
						join(s)
					}
				}
			}
		}
	}
	for _, review := range reviews {
		a := &actor{Review: review, day: r.describe(review.schedule, 0), moments: map[int]bool{}, faults: map[[2]string]bool{}, tally: map[string]int{}}
		for _, s := range a.day.Segments {
			a.moments[s.Start.Minute], a.moments[s.End.Minute-1] = true, true
		}
		for _, w := range a.day.Walks {
			a.moments[w.Leave.Minute-1], a.moments[w.Leave.Minute] = true, true
		}
		r.actors = append(r.actors, a)
	}
	if r.near, err = r.populate(false); err == nil {
		r.far, err = r.populate(true)
	}
	return r, err
}

// describe returns what `throng schedule` shows for a minute of the plan.
func (r *rehearsal) describe(s *schedule.Schedule, minute int) *timeline.Day {
	q := r.query
	q.Minute = s.Book.Calendar.DayStart + minute
	return timeline.DescribeAll(s.Book.Calendar, []*schedule.Schedule{s}, q).NPCs[0]
}

func (r *rehearsal) newStage(far bool) (*stage, error) {
	config := world.Config{Seed: r.query.Seed, Workers: 1, Terrain: r.cast[0].Ground().Terrain()}
	// Where the packs set a wake radius, only a player keeps bodies awake. This one is too far off to be met.
	watcher := !far && r.content.Settings.WakeRadius > 0
	if far {
		config.WakeRadius = farRadius
	} else if watcher {
		config.WakeRadius = 4 * geom.MaxCoordinate
	}
	config.DetailRadius = world.FullDetail
	w, err := engine.New(r.content, config)
	if err == nil && watcher {
		_, err = w.World.Spawn(world.Players, world.Arrival{Name: "reviewer", At: geom.Vec3{X: geom.MaxCoordinate - 8}, HostMoved: true})
	}
	return &stage{World: w}, err
}

func (r *rehearsal) populate(far bool) (*stage, error) {
	s, err := r.newStage(far)
	if err != nil {
		return nil, err
	}
	w := s.World.World
	err = cmp.Or(w.Apply(world.SetClock{Seconds: float64(r.first) * 60}), w.Apply(world.SetWeather{Weather: r.query.Weather}))
	for _, fact := range slices.Sorted(maps.Keys(r.query.Facts)) {
		err = cmp.Or(err, town.SetFact(w, fact, r.query.Facts[fact]))
	}
	for _, pair := range slices.SortedFunc(maps.Keys(r.query.Friendships), func(a, b schedule.Pair) int { return slices.Compare(a[:], b[:]) }) {
		err = cmp.Or(err, town.SetFriendship(w, r.content.Book(), pair[0], pair[1], r.query.Friendships[pair]))
	}
	defer town.Expect(w, r.cast)()
	var ids []world.ID
	for _, member := range r.cast {
		id, problem := s.Settle(member, nil, town.Settler{Watched: far})
		ids, err = append(ids, id), cmp.Or(err, problem)
	}
	s.name(ids)
	return s, err
}

// now returns a stage's time in minutes of the plan. The slack is for times that no float holds exactly.
func (r *rehearsal) now(s *stage) float64 { return s.Clock()/60 + 1e-6 - float64(r.first) }

func (r *rehearsal) minute(s *stage) int { return int(math.Floor(r.now(s))) }

func (r *rehearsal) clock(minute int) string { return r.content.Calendar().Clock(minute) }

// advance steps a stage up to a minute, and shows someone the events of the actors.
func (r *rehearsal) advance(s *stage, minute int, see func(*actor, *world.Event)) {
	for r.minute(s) < minute {
		events := s.Step()
		for i := range events {
			if n, known := s.index[events[i].Who]; known && n < len(r.actors) {
				see(r.actors[n], &events[i])
			}
		}
	}
}

func (r *rehearsal) play(ctx context.Context, progress func(minute int)) error {
	if length := r.query.DayLength; length < shortestDay || length > longestDay {
		for _, a := range r.actors {
			for _, line := range []int{paths, activities, interruptions, views, detail} {
				a.Lines[line].leaveOpen(fmt.Sprintf("a day is run only if DayLength is from %v to %v seconds", shortestDay, longestDay))
			}
		}
		return nil
	}
	for minute := range schedule.DayMinutes {
		if err := ctx.Err(); err != nil {
			return err
		}
		for i, a := range r.actors {
			r.compare(i, a, minute)
		}
		if minute%trialEvery == firstTrial {
			if err := r.interrupt(minute); err != nil {
				return err
			}
		}
		r.advance(r.near, minute+1, r.seeNear)
		r.advance(r.far, minute+1, r.seeFar)
		progress(minute + 1)
	}
	for _, a := range r.actors {
		r.judgeWalks(a)
		a.sumUp()
	}
	return nil
}

// sumUp shows the figures that stayed at 0, and says what the day gave no chance to see.
func (a *actor) sumUp() {
	for _, line := range []int{paths, activities, interruptions, views, detail} {
		for _, figure := range questions[line].figures {
			a.Lines[line].count(figure[0], 0)
		}
	}
	if a.schedule.Locations[0].OnHostTerrain {
		a.Lines[paths].leaveOpen("the game supplies the terrain, so no real way could be walked")
		a.Lines[activities].skip("those at places above or below the flat ground that stands in for the game's terrain")
	} else if a.Lines[paths].Figures["walks"] == 0 {
		a.Lines[paths].leaveOpen("it has no walk on this day: pick another --date")
	}
	if a.Lines[activities].Figures["events"] == 0 {
		a.Lines[activities].leaveOpen("it began no activity on this day")
	}
	if a.Lines[interruptions].Figures["returns"] == 0 {
		a.Lines[interruptions].leaveOpen("no interruption ended in a return")
	}
	if n := len(a.schedule.Interruptions); n >= trials {
		a.Lines[interruptions].skip(fmt.Sprintf("the interruptions that it declares after the first %d", trials-1))
	}
}
