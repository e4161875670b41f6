package audit

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
)

// These keep the searches for ways in proportion to the locations.
const (
	maxIslandsTried = 8    // for each location, the largest
	maxNeighbours   = 1024 // among which the nearest of an island is looked for
	maxUnused       = 1024 // locations of one map that no schedule uses
)

// island is locations between which there are ways. Ways lead both ways, so one to any of them is enough.
type island struct {
	members []*schedule.Location
}

func (is *island) reaches(l *schedule.Location) bool {
	nearest := slices.MinFunc(is.members[max(0, len(is.members)-maxNeighbours):], func(a, b *schedule.Location) int {
		return cmp.Compare(a.At.Dist(l.At), b.At.Dist(l.At))
	})
	return l.Ground.Route(l, nearest).Found
}

// open reports whether an island reaches the ground around all that is built.
func (is *island) open() bool {
	l := is.members[0]
	corner := l.Ground.Terrain().Around(l.At, l.At, 2).Min
	return l.Ground.Between(l.At, geom.Vec3{X: corner.X, Z: corner.Z}).Found
}

type chart struct {
	largest map[*schedule.Survey][]*island
	islands map[*schedule.Location]*island
}

func (c *chart) add(l *schedule.Location) {
	if c.islands[l] != nil {
		return
	}
	largest := c.largest[l.Ground]
	i := slices.IndexFunc(largest, func(is *island) bool { return is.reaches(l) })
	if i < 0 {
		largest = append(largest[:min(len(largest), maxIslandsTried-1)], new(island))
		i = len(largest) - 1
	}
	is := largest[i]
	is.members, c.islands[l], c.largest[l.Ground] = append(is.members, l), is, largest
	slices.SortStableFunc(largest, func(a, b *island) int { return cmp.Compare(len(b.members), len(a.members)) })
}

// checkWays reports the locations that are cut off. On open flat ground none is, and on the host's nobody can tell.
func (a *auditor) checkWays() {
	c := chart{map[*schedule.Survey][]*island{}, map[*schedule.Location]*island{}}
	var mapped []*schedule.Schedule
	for _, s := range a.book.Schedules {
		if !s.Broken && s.Locations[0].Map != "" {
			mapped = append(mapped, s)
			for _, l := range s.Locations {
				c.add(l)
			}
		}
	}
	var unused []*schedule.Location
	counts, totals := map[*schedule.Survey]int{}, map[*schedule.Survey]int{}
	for _, l := range a.book.Locations {
		if l.Map != "" && c.islands[l] == nil && a.book.Location(l.ID) != nil && counts[l.Ground] < maxUnused {
			counts[l.Ground]++
			c.add(l)
			unused = append(unused, l)
		}
		if c.islands[l] != nil {
			totals[l.Ground]++
		}
	}
	for _, s := range mapped {
		if s.Own {
			a.checkWaysOf(s, &c)
		}
	}
	for _, l := range unused {
		// A map may be meant to have several parts. One place alone, away from most others, is a slip.
		main := c.largest[l.Ground][0]
		if is := c.islands[l]; len(is.members) == 1 && is != main && 2*len(main.members) > totals[l.Ground] {
			a.log.Warn(diag.NoWay, l.AtSpan, "no way leads to %s from the other locations of %s", l.ID, schedule.MapWords(l.Map)).Help(wayHelp)
		}
	}
}

const wayHelp = "a way needs room for someone 0.8 wide and 1.8 tall, steps of one block at most, and no deep water"

func (a *auditor) checkWaysOf(s *schedule.Schedule, c *chart) {
	type cutOff struct{ *island }
	var firsts []*schedule.Location // on each island
	counts := map[*island]int{}
	for _, l := range s.Locations {
		if counts[c.islands[l]]++; counts[c.islands[l]] == 1 {
			firsts = append(firsts, l)
		}
	}
	home := firsts[0]
	for _, l := range firsts[1:] {
		is, best := c.islands[l], c.islands[home]
		if order := cmp.Compare(len(is.members), len(best.members)); order > 0 || order == 0 && !best.open() && is.open() {
			home = l
		}
	}
	for _, l := range firsts {
		if l == home || s.Ground().Route(l, home).Found || !a.first(cutOff{c.islands[l]}) {
			continue
		}
		d := a.log.Error(diag.NoWay, l.AtSpan, "no way leads to %s from %s, and %s needs both", l.ID, home.ID, s.NpcID).Help(wayHelp)
		for b := range s.EachBlock {
			if b.Location == l {
				d.Note(b.Source.Span("LocationId"), "it is sent there here")
				break
			}
		}
		for _, other := range c.islands[l].members[:min(len(c.islands[l].members), maxNamed)] {
			d.Note(other.AtSpan, "%s is cut off with it", other.ID)
		}
	}
}
