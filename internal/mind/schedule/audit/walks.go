package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
)

// stay is the segments in a row that are held at one location.
type stay struct {
	from, at    *schedule.Location // from is nil if the day begins with it
	start       int
	entry       *schedule.Block // the last that went into its first block; nil for the fallback
	timed       *schedule.Block // the one that gave that block its start
	ends        int             // when that block does
	early       bool            // that block has the NPC leave early
	resumed     bool            // it began before, under another
	passing     bool            // its activity is Travel, so the NPC need not stay
	social      *schedule.Rule  // that added that block
	pinnedUntil int             // by suppressed commands
}

const longAgo = math.MinInt32

func staysOf(p *schedule.Plan) (stays []stay) {
	var from *schedule.Location
	for _, segment := range p.Segments {
		if segment.Location != from {
			st := stay{from: from, at: segment.Location, start: segment.Start, ends: segment.End, early: segment.Block.LeaveEarly, pinnedUntil: longAgo}
			if l := segment.Laid; l != nil {
				for st.entry = range p.Entries(l) {
					break
				}
				st.resumed, st.passing = segment.Start != p.Minute(l.Start), strings.EqualFold(l.Type, "Travel")
				if st.timed = origin(p, l, "StartTime"); l.Stage() == schedule.SocialRule {
					st.social = l.AddedBy
				}
			}
			stays, from = append(stays, st), segment.Location
		}
		if segment.Block.SuppressCommands {
			stays[len(stays)-1].pinnedUntil = segment.End
		}
	}
	return stays
}

// delay is a walk that takes too long.
type delay struct {
	before, to    stay
	takes, arrive int
	*example
}

type delayKey struct {
	timed    *schedule.Block
	from, to *schedule.Location
}

func (d *delay) key() delayKey { return delayKey{d.to.timed, d.before.at, d.to.at} }

// grouped keeps days by what they have in common, in the order in which they come.
type grouped[K comparable] struct {
	keys []K
	days map[K][]*day
}

func (g *grouped[K]) add(key K, d *day) {
	if g.days == nil {
		g.days = map[K][]*day{}
	}
	if g.days[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.days[key] = append(g.days[key], d)
}

// walkCheck finds late arrivals.
type walkCheck struct {
	*auditor
	y        *year
	roads    schedule.Roads
	delays   []*delay
	visits   []*visit
	known    map[delayKey]*delay
	evenings grouped[stay]    // the last stay of each day
	mornings grouped[[2]stay] // and the first two
}

func newWalkCheck(a *auditor, y *year) *walkCheck {
	return &walkCheck{auditor: a, y: y, roads: schedule.Roads{Ground: y.Ground(), DayLength: a.dayLength}, known: map[delayKey]*delay{}}
}

func (c *walkCheck) see(p *schedule.Plan, d *day) {
	stays := staysOf(p)
	for i := 1; i < len(stays); i++ {
		if i > 1 && stays[i].early || !stays[i].early && stays[i].ends < dayMinutes { // the others depend on the day before, or after
			c.keep(c.judge(nil, stays[i-1], stays[i]), d.example)
		}
	}
	c.seeVisits(stays, d.example)
	var first [2]stay
	copy(first[:], stays)
	c.mornings.add(first, d)
	c.evenings.add(stays[len(stays)-1], d)
}

func (c *walkCheck) keep(delays []delay, e *example) {
	for _, d := range delays {
		d.example = e
		if known := c.known[d.key()]; known == nil {
			c.known[d.key()], c.delays = &d, append(c.delays, &d)
		} else if e.compare(known.example) < 0 {
			*known = d
		}
	}
}

func (c *walkCheck) minutes(from, to *schedule.Location) int {
	return c.roads.Minutes(c.y.Schedule, from, to)
}

// judge appends the walk between two stays, if it takes too long.
// It takes the NPC to have been on time for the first, so that one delay is not reported all through the day.
func (c *walkCheck) judge(delays []delay, before, to stay) []delay {
	if to.entry == nil || before.at == nil {
		return delays
	}
	d := delay{before: before, to: to, takes: c.minutes(before.at, to.at)}
	deadline := to.start
	if to.resumed && before.pinnedUntil == to.start {
		// A scene that is staged in the middle of a block is meant to last to its end. The walk back comes after it.
		d.to.early = false
	}
	if !d.to.early {
		d.arrive, deadline = to.start+d.takes, to.ends-1
	} else {
		leave := max(to.start-d.takes, before.start, before.pinnedUntil)
		if d.arrive = leave + d.takes; !before.early && before.from != nil {
			// It may still be on its way there. It then goes on and comes from there, or turns back, whichever is less.
			there := min(before.start+c.minutes(before.from, before.at), to.start)
			d.arrive = min(max(leave, there)+d.takes, 2*leave-before.start+c.minutes(before.from, to.at))
		}
	}
	// Where there is no way, that is the fault.
	if d.arrive <= deadline || !before.at.OnHostTerrain && !to.at.OnHostTerrain && !c.roads.Ground.Route(before.at, to.at).Found {
		return delays
	}
	return append(delays, d)
}

// handOver returns the delays that one day's end and the next one's beginning make together.
func (c *walkCheck) handOver(last stay, first [2]stay) (delays []delay) {
	last.start, last.ends, last.pinnedUntil = last.start-dayMinutes, last.ends-dayMinutes, last.pinnedUntil-dayMinutes
	night, nightEnds := first[0], last.ends == 0
	if night.from = last.at; night.at == last.at {
		if nightEnds && last.entry != nil && night.entry != nil && last.entry.ID == night.entry.ID {
			last.ends = night.ends
		}
		night = last
		night.pinnedUntil = max(last.pinnedUntil, first[0].pinnedUntil)
	} else {
		delays = c.judge(delays, last, night)
	}
	if nightEnds && !last.early {
		delays = c.judge(delays, stay{at: last.from}, last)
	}
	if first[1].early {
		delays = c.judge(delays, night, first[1])
	}
	return delays
}

// tryHandOvers looks for dates on which such days follow each other, and reports whether it got through.
func (c *walkCheck) tryHandOvers() bool {
	c.effort = maxEffort
	var dates []int
	var demands []demand
	for _, last := range c.evenings.keys {
		for _, first := range c.mornings.keys {
			if c.effort -= 20; c.spent() {
				return false
			}
			delays := c.handOver(last, first)
			if delays != nil && dates == nil {
				dates = c.y.dates.mornings()
			}
			for _, yesterday := range c.evenings.days[last] {
				for _, today := range c.mornings.days[first] {
					// No example of both days is simpler than one of either, and the days come simplest first.
					if c.spent() || !slices.ContainsFunc(delays, func(d delay) bool {
						return c.known[d.key()] == nil || c.known[d.key()].cost > max(yesterday.cost, today.cost) || c.known[d.key()].cost == 0 && yesterday.cost+today.cost == 0
					}) {
						break
					}
					demands = c.demands(c.demands(demands[:0], c.y, today, nil, false), c.y, yesterday, nil, true)
					if e := c.simplest(demands, dates, c.y.weathers); e != nil {
						c.keep(delays, e)
					}
				}
			}
		}
	}
	return !c.spent()
}

// report reports the delays, and whether every hand-over was tried.
func (c *walkCheck) report() bool {
	whole := c.tryHandOvers()
	for _, d := range c.delays {
		c.reportDelay(d)
	}
	c.reportVisits()
	return whole
}

func (c *walkCheck) reportDelay(d *delay) {
	calendar, id, at := c.book.Calendar, d.to.entry.ID, nameOf(d.to.entry)
	if d.to.start < 0 { // the walk is on the day before the hand-over
		d.example = &example{day: d.day - 1, weather: d.weather, settings: slices.Clone(d.settings)}
		d.settings = slices.DeleteFunc(d.settings, func(set setting) bool { return set.kind == luck && !set.yesterday })
		for i, set := range d.settings {
			d.settings[i].input = &input{inputName: set.inputName}
			d.settings[i].yesterday = false
		}
	}
	way := fmt.Sprintf("the way from %s to %s is %.0f blocks and takes %s",
		d.before.at.ID, d.to.at.ID, c.roads.Ground.Route(d.before.at, d.to.at).Length, schedule.FormatMinutes(d.takes))
	var fault *diag.Diagnostic
	switch {
	case d.to.social != nil && d.arrive >= d.to.ends:
		fault = c.log.Warn(diag.AbsentPartner, at, "%s cannot get to %s before it ends at %s%s: %s",
			c.y.NpcID, d.to.social.ID, calendar.Clock(d.to.ends), c.words(d.example), way)
	case d.to.early:
		fault = c.log.Warn(diag.Late, at, "%s is %s late for %s at %s%s: %s",
			c.y.NpcID, schedule.FormatMinutes(d.arrive-d.to.start), id, calendar.Clock(d.to.start), c.words(d.example), way)
	default:
		fault = c.log.Warn(diag.Late, at, "%s cannot get to %s before it ends at %s%s: %s", c.y.NpcID, id, calendar.Clock(d.to.ends), c.words(d.example), way)
	}
	held := d.before.pinnedUntil > d.before.start
	switch {
	case !d.to.early:
		fault.Help("let it last past %s, let the NPC leave early, or raise WalkSpeed", calendar.Clock(d.arrive))
	case held:
		fault.Help(`SuppressCommands keeps the NPC until %s; give this block "LeaveEarly": false, or hold it nearer`, calendar.Clock(d.before.pinnedUntil))
	default:
		fault.Help("bring the places nearer, raise WalkSpeed, or start it well after %s", calendar.Clock(d.before.start+max(d.arrive-d.before.start, d.takes)))
	}
	if d.to.early {
		before := cmp.Or(d.before.entry, &c.y.Fallback)
		fault.Note(nameOf(before), "it comes from %s, which begins at %s", before.ID, calendar.Clock(d.before.start))
	}
}
