package audit

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
)

// stander is an NPC on one of its spots.
type stander struct {
	*schedule.Schedule
	location *schedule.Location
	at       geom.Vec3
	span     diag.Span // that places it
	fills    []geom.Cell
	hours    minutes // in which it is surely there, on its ordinary day
}

// standersOf lists every spot on which a schedule can have its NPC. Corners that it only passes are none.
func standersOf(s *schedule.Schedule) (list []*stander) {
	if s.Broken || s.Locations[0].Map == "" {
		return nil
	}
	type place struct {
		*schedule.Location
		at geom.Vec3
	}
	known := map[place]*stander{}
	stand := func(l *schedule.Location, spot schedule.Spot) *stander {
		if known[place{l, spot.At}] == nil {
			st := &stander{Schedule: s, location: l, at: spot.At, span: l.AtSpan, fills: filled(spot.At)}
			if i := slices.Index(l.Seats, spot); i >= 0 {
				st.span = l.SeatSpans[i]
			}
			known[place{l, spot.At}], list = st, append(list, st)
		}
		return known[place{l, spot.At}]
	}
	// hold returns the NPC's own spot. If that is a seat which another has, it takes any other.
	hold := func(l *schedule.Location, reserves bool) (own *stander) {
		for _, stop := range l.Stops() {
			if stop.Pause == 0 {
				continue
			}
			layout := s.Ground().Layout(stop.Location)
			spots := layout.Standing
			if reserves && len(layout.Seats) > 0 {
				spots = layout.Seats
				for _, seat := range spots {
					stand(stop.Location, seat)
				}
			}
			own = stand(stop.Location, spots[s.Turn(stop.Location, 0)%len(spots)])
		}
		return own
	}
	var plan schedule.Plan
	s.Lay(&plan, nil, "")
	for _, segment := range plan.Segments {
		if own := hold(segment.Location, segment.Block.Reserves()); len(segment.Location.Stops()) == 1 {
			own.hours.add(segment.Start, segment.End-segment.Start)
		}
	}
	// A rule may change only a block's place, or only its activity.
	for _, rule := range s.Rules {
		s.Lay(&plan, []*schedule.Rule{rule}, "")
		for _, segment := range plan.Segments {
			hold(segment.Location, segment.Block.Reserves())
		}
	}
	for b := range s.EachBlock {
		if b.Location != nil && (b.Steps != nil || !slices.ContainsFunc(list, func(st *stander) bool { return st.location == b.Location })) {
			hold(b.Location, b.Reserves())
		}
	}
	return list
}

// filled returns the blocks in which someone at a place leaves no room for another.
func filled(at geom.Vec3) (cells []geom.Cell) {
	reach := float64(3*schedule.Walker.Radius) - 1 - 1e-6 // what it may not take of a block, from its own middle
	low, high := at.Shift(geom.Vec2{X: -reach, Z: -reach}).Cell(), at.Shift(geom.Vec2{X: reach, Z: reach}).Cell()
	for x := low.X; x <= high.X; x++ {
		for z := low.Z; z <= high.Z; z++ {
			cells = append(cells, geom.Cell{X: x, Y: int32(math.Round(at.Y)), Z: z})
		}
	}
	return cells
}

// doorways is who stands where, on each map.
type doorways struct {
	standers map[*schedule.Schedule][]*stander
	floors   map[*schedule.Survey]*floor
}

func newDoorways(book *schedule.Book) *doorways {
	d := &doorways{map[*schedule.Schedule][]*stander{}, map[*schedule.Survey]*floor{}}
	for _, s := range book.Schedules {
		d.standers[s] = standersOf(s)
		for _, st := range d.standers[s] {
			if d.floors[s.Ground()] == nil {
				d.floors[s.Ground()] = newFloor(s.Ground())
			}
			f := d.floors[s.Ground()]
			f.standers[st.at.Cell()] = append(f.standers[st.at.Cell()], st)
		}
	}
	return d
}

func (a *auditor) checkDoorways() {
	d := newDoorways(a.book)
	for _, s := range a.book.Schedules {
		if s.Own {
			d.check(s, a.said, a.log)
		}
	}
}

func (d *doorways) check(s *schedule.Schedule, said map[any]bool, log *diag.Log) {
	type fault struct {
		*schedule.Location
		doorway string
	}
	for _, st := range d.standers[s] {
		f := d.floors[s.Ground()]
		who, j := s.NpcID+" stands", f.jam(st)
		var other *stander
		if j == nil {
			if other, j = f.jamWithNeighbour(st); j == nil {
				continue
			}
			who = fmt.Sprintf("%s and %s stand side by side", s.NpcID, other.NpcID)
		}
		if said[fault{st.location, j.doorway}] || said[[2]*stander{other, st}] {
			continue
		}
		said[fault{st.location, j.doorway}] = true
		report := log.Warn(diag.BlocksDoorway, st.span, "at %s, %s in the way through %s, %s", st.location.ID, who, j.doorway, f.effect(j))
		if other != nil {
			said[[2]*stander{st, other}] = true
			report.Note(other.span, "%s stands at %s", other.NpcID, words(other.at))
		}
		switch free, found := f.freeNear(st, other); {
		case !found:
			report.Help("move it out of the passage")
		case st.at == st.location.At || st.span != st.location.AtSpan:
			report.Help("%s is free", words(free))
		default:
			report.Help("those who come here spread out, which puts it at %s: move the location away, or give it Seats; %s is free", words(st.at), words(free))
		}
	}
}

func words(at geom.Vec3) string { return fmt.Sprintf("[%v, %v, %v]", at.X, at.Y, at.Z) }

// jamWithNeighbour finds someone who stands beside an NPC at the same time, so that the two shut a wider way.
func (f *floor) jamWithNeighbour(st *stander) (*stander, *jam) {
	const beside = 2 // blocks
	for i := range int32((2*beside + 1) * (2*beside + 1)) {
		c := st.at.Cell()
		c.X, c.Z = c.X+i%(2*beside+1)-beside, c.Z+i/(2*beside+1)-beside
		for _, other := range f.standers[c] {
			if other.NpcID == st.NpcID || !st.hours.meets(&other.hours) {
				continue
			}
			// One who is in the way alone is reported alone.
			if f.jam(other) == nil {
				if j := f.jam(st, other); j != nil {
					return other, j
				}
			}
			break
		}
	}
	return nil, nil
}

// freeNear returns the nearest block on which an NPC would be in nobody's way. The other, who may be nil, stays where it is.
func (f *floor) freeNear(st, other *stander) (at geom.Vec3, found bool) {
	const farthest = 8 // steps
	for c := range f.flood(st.at.Cell(), nil, farthest) {
		moved := *st
		moved.at, moved.fills = c.Floor(), []geom.Cell{c}
		if len(f.standers[c]) == 0 && !f.isDoor(c) && f.Stands(moved.at) && f.jam(&moved) == nil && (other == nil || f.jam(&moved, other) == nil) {
			return moved.at, true
		}
	}
	return at, false
}
