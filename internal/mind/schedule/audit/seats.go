package audit

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
)

// maxClashes is how many are reported for the same seats.
const maxClashes = 10

type seat struct {
	ground *schedule.Survey
	cell   geom.Cell
}

func seatsOf(l *schedule.Location) (seats []seat) {
	for _, spot := range l.Ground.Layout(l).Seats {
		seats = append(seats, seat{l.Ground, spot.At.Cell()})
	}
	return seats
}

// checkSeats looks at each location, then at those that share seats: two at a time, and all together.
func (a *auditor) checkSeats() {
	var claimed []*schedule.Location
	owners := map[seat][]*schedule.Location{}
	for _, l := range a.book.Locations {
		if a.claims[l] != nil {
			claimed = append(claimed, l)
			a.checkPool(l.Capacity, l)
			for _, s := range seatsOf(l) {
				owners[s] = append(owners[s], l)
			}
		}
	}
	pooled, visited := map[*schedule.Location]bool{}, map[seat]bool{}
	for _, l := range claimed {
		if pooled[l] {
			continue
		}
		pool := []*schedule.Location{l}
		pooled[l] = true
		for i := 0; i < len(pool); i++ {
			for _, s := range seatsOf(pool[i]) {
				if visited[s] {
					continue
				}
				visited[s] = true
				for _, other := range owners[s] {
					if !pooled[other] {
						pooled[other], pool = true, append(pool, other)
					}
				}
			}
		}
		a.checkShared(pool)
	}
}

// maxPaired is the most locations with seats in common of which every two are tried.
const maxPaired = 32

func (a *auditor) checkShared(pool []*schedule.Location) {
	check := func(locations ...*schedule.Location) {
		distinct, sum, short := map[seat]bool{}, 0, 0
		for _, l := range locations {
			seats := seatsOf(l)
			sum, short = sum+len(seats), short+l.Capacity-len(seats) // on the host's terrain, not all may be laid out
			for _, s := range seats {
				distinct[s] = true
			}
		}
		if len(distinct) < sum {
			a.checkPool(len(distinct)+short, locations...)
		}
	}
	for i := 0; i < len(pool) && len(pool) > 2 && len(pool) <= maxPaired; i++ {
		for _, other := range pool[:i] {
			check(other, pool[i])
		}
	}
	check(pool...)
}

// claim is a spell on a seat.
type claim struct {
	*spell
	all  []demand
	left []demand // those that the date and the weather do not settle
}

// booked is a block that a report has named.
type booked struct {
	s  *schedule.Schedule
	id string
	at *schedule.Location
}

func (c *claim) booked() booked { return booked{c.y.Schedule, c.id, c.at} }

// byNpc groups the claims that have a minute.
func byNpc(claims []*claim, minute int) (groups [][]*claim) {
	for _, c := range claims {
		if last := len(groups) - 1; !c.has(minute) {
			continue
		} else if last >= 0 && groups[last][0].npc() == c.npc() {
			groups[last] = append(groups[last], c)
		} else {
			groups = append(groups, []*claim{c})
		}
	}
	return groups
}

// contested returns the minutes at which more NPCs can come to claim a seat than there are, on whatever days.
func contested(claims []*claim, seats int) (starts []int) {
	var counts [dayMinutes]int
	var begins, own minutes
	for i, c := range claims {
		begins.add(c.start, 1)
		if own.add(c.start, c.end-c.start); i == len(claims)-1 || claims[i+1].npc() != c.npc() {
			for minute := range counts {
				if own.has(minute) {
					counts[minute]++
				}
			}
			own = minutes{}
		}
	}
	for minute, count := range counts {
		if count > seats && begins.has(minute) {
			starts = append(starts, minute)
		}
	}
	return starts
}

// checkPool reports when more NPCs need a seat at some locations than those have together.
func (a *auditor) checkPool(seats int, locations ...*schedule.Location) {
	var claims []*claim
	var spells []*spell
	for _, l := range locations {
		for _, s := range a.claims[l] {
			claims, spells = append(claims, &claim{spell: s}), append(spells, s)
		}
	}
	slices.SortStableFunc(claims, func(a, b *claim) int { return cmp.Compare(a.npc(), b.npc()) })
	if claims[0].npc() == claims[len(claims)-1].npc() {
		return
	}
	starts := contested(claims, seats)
	claims = slices.DeleteFunc(claims, func(c *claim) bool { return !slices.ContainsFunc(starts, c.has) })
	if len(claims) == 0 {
		return
	}
	for _, c := range claims {
		c.all = a.demands(nil, c.y, c.d, c.part, false)
	}
	rules, reports := rulesOf(spells...), 0
	days, weathers := a.datesOf(rules).firsts, a.weathersOf(rules)
	a.effort = maxEffort
	for _, usual := range []bool{true, false} {
		for _, weather := range weathers {
			for _, day := range days {
				a.day, a.weather = day, weather
				possible := a.possible(claims, usual)
				for _, minute := range contested(possible, seats) {
					a.effort -= len(possible)
					for e := a.clash(byNpc(possible, minute), seats); e != nil; e = a.clash(byNpc(possible, minute), seats) {
						a.reportClash(locations, seats, byNpc(claims, minute), minute, e)
						if reports++; reports == maxClashes {
							return
						}
					}
				}
				if a.spent() {
					a.log.Warn(diag.Limit, locations[0].Source.Span("LocationId"), "those who come here have too many different days to try all, so a double booking may be missed")
					return
				}
			}
		}
	}
}

// possible returns the claims that can come about on the present day and weather, or only those that do as things usually are.
func (a *auditor) possible(claims []*claim, usual bool) (possible []*claim) {
	for _, c := range claims {
		if !a.solve(c.all) || usual && len(a.trail) > 0 {
			continue
		}
		c.left, possible = c.left[:0], append(possible, c)
		for _, d := range c.all {
			if d.open && !usual && a.inSeason(d.test) {
				c.left = append(c.left, d)
			}
		}
	}
	return possible
}

// clash returns an example in which more NPCs than seats have a claim, one of them a pack's that no report has named.
func (a *auditor) clash(npcs [][]*claim, seats int) *example {
	for i := range npcs {
		for j := 0; j < len(npcs[i]); j++ {
			c := npcs[i][j]
			if a.said[c.booked()] || !c.y.Own {
				continue
			}
			if a.gather(slices.Concat(npcs[:i], npcs[i+1:]), slices.Clone(c.left), seats) {
				a.said[c.booked()] = true
				return a.example()
			}
			npcs[i], j = slices.Delete(npcs[i], j, j+1), j-1 // no clash has it
			if a.spent() {
				return nil
			}
		}
	}
	return nil
}

// gather looks for claims of some more NPCs that agree with some demands, and with each other.
func (a *auditor) gather(npcs [][]*claim, demands []demand, more int) bool {
	if more == 0 {
		return a.solve(demands)
	}
	var willing [][]*claim
	for _, claims := range npcs {
		a.effort--
		if claims = slices.DeleteFunc(slices.Clone(claims), func(c *claim) bool { return !a.solve(append(demands, c.left...)) }); len(claims) > 0 {
			willing = append(willing, claims)
		}
	}
	for ; len(willing) >= more && !a.spent(); willing = willing[1:] {
		// Mostly they all agree, and that is soon seen.
		all := demands
		for _, claims := range willing[:more] {
			all = append(all, claims[0].left...)
		}
		if a.solve(all) {
			return true
		}
		for _, c := range willing[0] {
			if a.gather(willing[1:], append(demands, c.left...), more-1) {
				return true
			}
		}
	}
	return false
}

func (a *auditor) reportClash(locations []*schedule.Location, seats int, npcs [][]*claim, minute int, e *example) {
	var plans []*schedule.Plan
	var names, places []string
	var last *schedule.Plan // of the one who comes last, and so finds no seat
	block := func(p *schedule.Plan) *schedule.Segment { return &p.Segments[p.At(minute)] }
	came := func(p *schedule.Plan) int { start, _ := around(minute, p); return start }
	for _, claims := range npcs {
		for i, c := range claims {
			p := new(schedule.Plan)
			if i > 0 && claims[i-1].y == c.y || !a.lay(p, c.y.Schedule, e) || !takesSeat(block(p)) || !slices.Contains(locations, block(p).Location) {
				continue
			}
			plans, names, places = append(plans, p), append(names, c.y.NpcID), append(places, block(p).Location.ID)
			a.said[booked{c.y.Schedule, block(p).Block.ID, block(p).Location}] = true
			if c.y.Own && (last == nil || came(p) >= came(last)) {
				last = p
			}
			break
		}
	}
	has, help := "which has", "raise the Capacity, or move one of the blocks"
	if places = unique(places); len(places) > 1 {
		has, help = "whose seats lie in the same blocks, so that they have", "move the locations apart, or one of the blocks"
	}
	d := a.log.Warn(diag.DoubleBooked, nameOf(block(last).Block), "%s need %d seats at %s, %s %d, %s%s",
		all(names), len(names), all(places), has, seats, a.hours(around(minute, plans...)), a.words(e)).Help("%s", help)
	for _, p := range plans[:min(len(plans), maxNamed)] {
		d.Note(nameOf(block(p).Block), "%s is there for this", p.Schedule.NpcID)
	}
}
