package motion

import (
	"cmp"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

// The shapes of a patrol.
const (
	loop   = iota // round and round
	line          // to the end, and back
	chain         // to the end, once
	points        // in any order
)

// The directions in which it starts.
const (
	forward = iota
	backward
	eitherWay
)

// patroller is one Path motion.
type patroller struct {
	*routes
	shape, direction   int
	fromNearest, looks bool
	within             float64
	speeds, pauses     [2]float64

	next, reversed role.Cell // the stop that it is going to, plus 1
	until, speed   role.Cell // the age at which its pause ends, or 0 while it walks
}

var pathMotion = role.DefineMotion(schema.BodyMotion, "Path", "Walks the patrol path that the sensor found.", func(a *role.Attrs) *role.Motion {
	a.Needs(schema.APath)
	pair := func(name, doc string, declare func(role.Attr[float64]) float64) [2]float64 {
		low, high := declare(a.Float("Min"+name, "The least "+doc).Fixed()), declare(a.Float("Max"+name, "The most "+doc).Fixed())
		a.Rule(schema.NotAbove, "Min"+name, "Max"+name)
		return [2]float64{low, high}
	}
	fromZero := func(x role.Attr[float64]) float64 { return x.AtLeast(0).Or(0) }
	p := &patroller{
		routes:      declareRoutes(a),
		shape:       a.Enum("Shape", "Round and round, there and back, there once, or in any order.", "Loop", "Line", "Chain", "Points").Or("Loop"),
		direction:   a.Enum("Direction", "Which way it starts.", "Forward", "Backward", "Random", "Any").Fixed().Or("Forward"),
		fromNearest: a.Bool("StartAtNearestNode", "Start at the nearest point, and not at the first.").Fixed().Or(true),
		within:      a.Float("NodeWidth", "How near a point counts as there.").Fixed().Above(0).Or(0.2),
		speeds:      pair("RelSpeed", "fraction of the top speed, drawn for each leg.", func(x role.Attr[float64]) float64 { return x.Above(0).AtMost(1).Or(0.5) }),
		pauses:      pair("NodeDelay", "seconds that it waits at a point that has no pause of its own.", fromZero),
		looks:       a.Bool("UseNodeViewDirection", "It turns the way that a point says.").Fixed().Or(false),
		next:        a.Scratch(1), reversed: a.Scratch(1), until: a.Scratch(1), speed: a.Scratch(role.FloatWords),
	}
	pair("WalkDistance", "blocks between two changes of speed.", fromZero)
	a.Float("PathWidth", "By how many blocks it may stray from the line.").Fixed().AtLeast(0).Or(0)
	a.Range("NodePauseScaleRange", "The fraction of a point's pause that each look takes.").Above(0).Or(0.2, 0.4)
	a.Range("NodePauseExtraPercentRange", "The fraction that is added to that.").Between(0, 1).Or(0, 0.2)
	a.Bool("PickRandomAngle", "It looks anywhere in a point's sector, and not along it in turn.").Fixed().Or(false)
	a.Int("ViewSegments", "Into how many steps that sector is cut.").Above(0).Or(1)
	return &role.Motion{Start: func(n *role.NPC) { *n.Word(p.next) = 0 }, Step: p.step}
})

func (p *patroller) step(n *role.NPC) bool {
	count := p.count(n)
	if count == 0 {
		return false
	}
	if next := int(*n.Word(p.next)); next == 0 || next > count {
		p.begin(n, count)
	}
	stop, until := p.stop(n, int(*n.Word(p.next))-1), n.Word(p.until)
	// A path is drawn on the ground, whatever height its points were given.
	goal := nav.Goal{At: stop.At, Within: p.within, Below: -2, Above: 2}
	if n.Medium == terrain.OnFoot && *n.Word(p.chosen) != 0 {
		goal.Below, goal.Above = -terrain.MaxReach, terrain.MaxReach
	}
	if state, _, _ := n.Navigation(); *until == 0 && (goal.Reached(n.Pos, 1e-6) || state == world.NavDefer) {
		*until = n.After(cmp.Or(stop.Pause, n.Dice.Between(p.pauses[0], p.pauses[1])))
	}
	if *until == 0 {
		n.Intent.Move, n.Intent.Goal, n.Intent.Speed = world.Travel, goal, n.Float(p.speed)
		return true
	}
	if n.Intent.Move = world.Arrived; p.looks {
		n.Intent.Face = stop.Facing
	}
	return n.Age < *until || p.advance(n, count)
}

func (p *patroller) begin(n *role.NPC, count int) {
	reversed := p.direction == backward || p.direction >= eitherWay && n.Dice.Intn(2) == 0
	first := 0
	if n.SetFlag(p.reversed, reversed); p.fromNearest {
		first, _ = p.nearest(n)
	} else if reversed {
		first = count - 1
	}
	p.head(n, first)
}

func (p *patroller) head(n *role.NPC, stop int) {
	*n.Word(p.next), *n.Word(p.until) = uint32(stop+1), 0
	n.SetFloat(p.speed, n.Dice.Between(p.speeds[0], p.speeds[1]))
}

// advance picks the next stop, and reports whether there is one.
func (p *patroller) advance(n *role.NPC, count int) bool {
	here, way := int(*n.Word(p.next))-1, 1-2*int(*n.Word(p.reversed))
	switch off := here+way < 0 || here+way >= count; {
	case p.shape == points && count > 1:
		way = 1 + n.Dice.Intn(count-1)
	case off && p.shape == chain:
		return false
	case off && p.shape == line:
		way = -way
		n.SetFlag(p.reversed, way < 0)
	}
	p.head(n, (here+way+count)%count)
	return true
}
