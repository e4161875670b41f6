package motion

import (
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world/terrain"
)

// longestLeg is the most blocks that one leg of a wander is planned for.
const longestLeg = 128

// wanderer walks legs of a drawn length along headings that are free.
type wanderer struct {
	walks, turns      role.Range
	speed, minMove    role.Number
	relaxes, reckless bool
	// stray measures how far out a place is: up to 1 is inside. It is nil without a boundary.
	stray func(n *role.NPC, at geom.Vec3) float64

	heading, goal role.Cell
	until         role.Cell // the age at which the leg is over, or 0 without one
	failures      role.Cell
	slope         role.Cell
}

func declareWander(a *role.Attrs) *wanderer {
	w := &wanderer{
		walks: role.Range{
			Low:  a.Number("MinWalkTime", "The least seconds of a leg.").AtLeast(0).Or(2),
			High: a.Number("MaxWalkTime", "The most seconds of a leg.").Above(0).Or(4),
		},
		turns: role.Range{
			Low:  a.Number("MinHeadingChange", "The least degrees that it turns between legs.").Between(0, 180).Or(0),
			High: a.Number("MaxHeadingChange", "The most degrees that it turns.").Between(0, 180).Or(90),
		},
		relaxes: a.Bool("RelaxHeadingChange", "It turns farther if no such heading is free.").Or(true),
		speed:   relativeSpeed(a, "RelativeSpeed", 0.5),
		minMove: a.Number("MinMoveDistance", "The shortest leg that is worth walking, in blocks.").Above(0).Or(0.5),
		heading: a.Scratch(role.HeadingWords), goal: a.Scratch(role.HeadingWords), until: a.Scratch(1), failures: a.Scratch(1), slope: a.Scratch(1),
	}
	a.Float("StopDistance", "How near the end of a leg counts as there.").Above(0).Or(0.5)
	a.Int("TestsPerTick", "How many headings it tries in a tick.").Above(0).Or(1)
	w.reckless = !a.Bool("AvoidBlockDamage", avoidDamageDoc).Or(true)
	a.Bool("RelaxedMoveConstraints", relaxedDoc).Or(false)
	a.Float("DesiredAltitudeWeight", altitudeDoc).Between(-1, 1).Or(-1)
	a.Rule(schema.NotAbove, "MinWalkTime", "MaxWalkTime")
	a.Rule(schema.NotAbove, "MinHeadingChange", "MaxHeadingChange")
	return w
}

func (w *wanderer) motion() *role.Motion {
	return &role.Motion{Start: func(n *role.NPC) { *n.Word(w.until), *n.Word(w.failures) = 0, 0 }, Step: w.step}
}

func (w *wanderer) step(n *role.NPC) bool {
	n.Intent.Reckless = w.reckless
	onLeg := n.Age < *n.Word(w.until) && !n.Blocked && n.Direction(w.goal).Sub(n.Pos.Flat()).Dot(n.Direction(w.heading)) > 0
	if onLeg || w.plan(n) {
		steer(n, n.Direction(w.heading), w.speed.Of(n))
		n.Intent.Slope = math.Float32frombits(*n.Word(w.slope))
	}
	return true
}

// plan tries one heading. After a few that fail, any will do.
func (w *wanderer) plan(n *role.NPC) bool {
	const patience, turnTime, steepest = 5, 1.5, 0.3
	turn, failures := w.turns.Draw(n), n.Word(w.failures)
	if w.relaxes && *failures >= patience {
		turn = n.Dice.Between(0, 180)
	}
	heading, speed := n.Heading.Turn(float64(turn*n.Dice.Sign())), w.speed.Of(n)*n.Speed
	least := w.minMove.Of(n)
	var slope float32
	if n.Medium != terrain.OnFoot && *failures%2 == 0 {
		slope = float32(n.Dice.Between(-steepest, steepest))
	}
	length := clearance(n, heading, float64(slope), min(max(w.walks.Draw(n)*speed, least), longestLeg))
	if w.stray != nil {
		// From outside, only a leg that gets no farther out will do.
		limit := max(1, w.stray(n, n.Pos))
		for length >= least && length > 0.01 && w.stray(n, n.Pos.Shift(heading.Scale(length))) > limit {
			length *= 0.75
		}
	}
	if length < least {
		*n.Word(w.until), *failures = 0, min(*failures+1, patience)
		return false
	}
	n.SetDirection(w.heading, heading)
	*n.Word(w.slope) = math.Float32bits(slope)
	n.SetDirection(w.goal, n.Pos.Flat().Add(heading.Scale(length)))
	*n.Word(w.until), *failures = n.After(length/speed+turnTime), 0
	return true
}

var wander = role.DefineMotion(schema.BodyMotion, "Wander", "Walks about, leg by leg, and never ends.", func(a *role.Attrs) *role.Motion {
	return declareWander(a).motion()
})

var wanderInCircle = role.DefineMotion(schema.BodyMotion, "WanderInCircle", "Wanders around the leash point.", func(a *role.Attrs) *role.Motion {
	w, radius := declareWander(a), a.Number("Radius", "How many blocks from it.").Above(0).Or(10)
	follows := a.Bool("Flock", "Around the flock's leader instead.").Fixed().Or(false)
	a.Bool("UseSphere", "Height counts too, for a flier or a swimmer.").Fixed().Or(false)
	w.stray = func(n *role.NPC, at geom.Vec3) float64 {
		centre := n.Home
		if flock := n.World().FlockOf(&n.View); follows && flock != nil && n.Find(flock.Leader) != nil {
			centre = n.Find(flock.Leader).Pos
		}
		return centre.Toward(at).Len() / radius.Of(n)
	}
	return w.motion()
})

var wanderInRect = role.DefineMotion(schema.BodyMotion, "WanderInRect", "Wanders in a rectangle around the leash point.", func(a *role.Attrs) *role.Motion {
	w := declareWander(a)
	width, depth := a.Float("Width", "Its side along x, in blocks.").Fixed().Above(0).Or(10), a.Float("Depth", "Its side along z.").Fixed().Above(0).Or(10)
	w.stray = func(n *role.NPC, at geom.Vec3) float64 {
		offset := n.Home.Toward(at)
		return 2 * max(math.Abs(offset.X)/width, math.Abs(offset.Z)/depth)
	}
	return w.motion()
})
