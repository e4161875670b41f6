package crowd

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/rng"
)

// A crowd's width is cut into lanes, each a curve with its own length and ground, so that the outside of a bend is
// walked no faster than the inside. A lane has a few paces. Those who share one keep their order, which lets a query go straight to them.
const (
	mostLanes  = 8
	mostPaces  = 32
	nodeBlocks = 0.4 // about so far apart
	turnNodes  = 12  // in the half circle at the end of a way there and back
	mostDrift  = 1.5
)

type lane struct {
	nodes  []node // those of a closed one end with the first again
	closed bool
	halts  []halt
	paces  []pace
}

type node struct {
	at      geom.Vec3
	heading geom.Vec2
	along   float64 // blocks from the first, seen from above
}

type halt struct {
	along   float64
	seconds float64
	before  float64 // seconds at the halts before it
	clip    string
	facing  geom.Vec2 // zero to keep its heading
}

// pace is the members first, first + the crowd's paces, and so on.
type pace struct {
	first int
	speed float64
}

func (l *lane) length() float64 { return l.nodes[len(l.nodes)-1].along }

// halted returns the seconds at the halts that lie short of a distance.
func (l *lane) halted(along float64) float64 {
	i := sort.Search(len(l.halts), func(i int) bool { return l.halts[i].along >= along })
	if i == 0 {
		return 0
	}
	return l.halts[i-1].before + l.halts[i-1].seconds
}

func (l *lane) seconds(speed float64) float64 { return l.length()/speed + l.halted(math.Inf(1)) }

// place returns where a distance along the lane lies.
func (l *lane) place(along float64) (geom.Vec3, geom.Vec2) {
	i := sort.Search(len(l.nodes)-2, func(i int) bool { return l.nodes[i+1].along > along })
	a, b := &l.nodes[i], &l.nodes[i+1]
	part, step := (along-a.along)/(b.along-a.along), b.at.Sub(a.at)
	return a.at.Add(step.Scale(part)), a.heading.Add(b.heading.Sub(a.heading).Scale(part)).Unit(step.Flat().Unit(geom.North))
}

// lay gives a crowd its lanes, each about so many blocks long, and reports whether they can be walked.
func (r *Reader) lay(c *Crowd, f *crowdFile, blocks float64, log *diag.Log) bool {
	bothWays := f.BothWays && !c.Caravan && c.Route != ThereAndBack
	widest := slices.MaxFunc(f.Points, func(a, b point) int { return cmp.Compare(a.Width, b.Width) }).Width
	lanes := min(c.Count, mostLanes)
	switch c.paces, c.drift = min(c.Count, mostPaces), mostDrift; {
	case c.Caravan:
		lanes, c.paces, c.drift = 1, 1, 0
	case sideRoom(widest) == 0 && bothWays:
		lanes = min(lanes, 2)
	case sideRoom(widest) == 0:
		lanes = 1
	}
	// A bend makes an outer lane longer, by less than twice the width.
	needed := float64(float64(lanes) * (blocks + float64(widest*float64(len(f.Points)))))
	if r.laid+needed > maxLaneBlocks {
		log.Error(diag.Limit, f.Span("Points"), "the lanes of all crowds may be %d blocks long together, and this crowd has %d of about %.0f", maxLaneBlocks, lanes, blocks)
		return false
	}
	r.laid += needed
	dice := rng.New(c.seed, math.MaxUint64)
	for _, i := range shuffled(lanes, &dice) {
		side := 0.0 // from -1 on the left to 1 on the right
		if c.Route == ThereAndBack {
			side = float64(i+1) / float64(lanes)
		} else if lanes > 1 {
			side = float64(2*i)/float64(lanes-1) - 1
		}
		d := draw(f.Points, c.Route, side, bothWays && i < lanes/2)
		if d.length() < leastLeg/2 {
			log.Error(diag.BadValue, f.Span("Points"), "these points lie too close together for the Width")
			return false
		}
		if !f.HostTerrain && !d.ground(c, f, log) {
			return false
		}
		c.lanes = append(c.lanes, d.lane)
	}
	for first, rank := range shuffled(c.paces, &dice) {
		l := c.lanes[first%lanes]
		l.paces = append(l.paces, pace{first, geom.Lerp(c.Slowest, c.Fastest, (float64(rank)+dice.Float())/float64(c.paces))})
	}
	if l := c.lanes[0]; l.closed && c.tail() >= l.length() {
		log.Error(diag.BrokenRule, f.Span("Caravan"), "the caravan is %.1f blocks long, and would meet its own tail on a route of %.1f", c.tail(), l.length())
		return false
	}
	return true
}

// tail returns the blocks from a caravan's first member to its last, or 0.
func (c *Crowd) tail() float64 { return c.Looks[len(c.Looks)-1].behind }

// sideRoom returns how far from the middle of a strip someone can walk, and stay within it.
func sideRoom(width float64) float64 { return max(0, float64(width/2)-schedule.Walker.Radius) }

func shuffled(n int, dice *rng.Stream) []int {
	order := make([]int, n)
	for i := range order {
		j := dice.Intn(i + 1)
		order[i] = order[j]
		order[j] = i
	}
	return order
}
