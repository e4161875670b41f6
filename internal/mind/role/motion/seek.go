package motion

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// creep is the least fraction of its speed that a motion slows to, so that it does arrive.
const creep = 0.1

// declareSearch declares what the motions with path search have, and returns those that count.
// The world plans every way alike, so the attributes that tune the game's search are only checked.
func declareSearch(a *role.Attrs) (speed role.Number, reckless bool) {
	a.Float("RelativeSpeedWaypoint", "The fraction of the top speed at a corner.").Above(0).AtMost(1).Or(0.5)
	a.Float("WaypointRadius", "How near a corner counts as there.").Above(0.1).Or(0.5)
	a.Bool("UseBestPath", "With no way to the goal, go as near as possible.").Or(true)
	a.Range("ThrottleDelayRange", "Seconds between searches that keep failing.").AtLeast(0).Or(3, 5)
	a.Int("ThrottleIgnoreCount", "How many may fail before that wait applies.").AtLeast(0).Or(3)
	a.Bool("BuildOptimisedPath", "Leave out corners that are not needed.").Or(true)
	reckless = !a.Bool("AvoidBlockDamage", avoidDamageDoc).Or(true)
	a.Bool("RelaxedMoveConstraints", relaxedDoc).Or(true)
	a.Float("BlendHeading", "How early it turns toward the next corner.").Between(0, 1).Or(0.5)
	a.Int("PathSmoothing", "How many corners ahead it tries to skip.").AtLeast(0).Or(2)
	a.Float("RejectionWeight", "How firmly it keeps to the line.").Above(0).Or(3)
	a.Float("MinPathLength", "The shortest way that is worth walking.").AtLeast(0).Or(2)
	a.Bool("DiagonalMoves", "The search may go diagonally.").Or(true)
	a.Int("StepsPerTick", "Nodes searched in a tick.").Above(0).Or(50)
	a.Int("MaxPathLength", "The most steps in a way.").Above(0).Or(200)
	a.Int("MaxOpenNodes", "The most nodes waiting in a search.").Above(0).Or(200)
	a.Int("MaxTotalNodes", "The most nodes in a search.").Above(0).Or(900)
	a.Text("Debug", "The game's debug displays to switch on.").Fixed().Or("")
	a.Float("DesiredAltitudeWeight", altitudeDoc).Between(-1, 1).Or(-1)
	return relativeSpeed(a, "RelativeSpeed", 1), reckless
}

const (
	avoidDamageDoc = "Keep off blocks that hurt."
	relaxedDoc     = "It may go where it otherwise would not, such as shallow water."
	altitudeDoc    = "How much a flier's preferred height bends its way. Below 0, as the controller says."
)

func relativeSpeed(a *role.Attrs, name string, fallback float64) role.Number {
	return a.Number(name, "The fraction of the top speed.").Above(0).AtMost(2).Or(fallback)
}

// pursuit is what Seek, Land and Flee have in common.
type pursuit struct {
	speed, slow, stop, falloff   role.Number
	searches, byHitBox, reckless bool
}

func declarePursuit(a *role.Attrs) pursuit {
	a.Needs(schema.AnyPlace)
	a.Bool("UseSteering", "Go straight where that is possible.").Or(true)
	a.Bool("SkipSteering", "Search at once if the straight way is blocked.").Or(true)
	a.Float("WaitDistance", "How far an unreachable target must move before the next search.").Above(0).Or(1)
	a.Float("RecomputeDistance", "How far a target must move before the way is planned anew.").AtLeast(0).Or(10)
	a.Float("ReprojectDistance", "How far it must move before its footing is looked up again.").AtLeast(0).Or(0.5)
	a.Float("RecomputeConeAngle", "The angle that it must leave before the way is planned anew.").Between(0, 360).Or(0)
	speed, reckless := declareSearch(a)
	return pursuit{
		speed:    speed,
		reckless: reckless,
		slow:     a.Number("SlowDownDistance", "The distance from the target at which it starts to slow, in blocks.").Above(0).Or(8),
		stop:     a.Number("StopDistance", "The distance at which it stops.").Above(0).Or(10),
		falloff:  a.Number("Falloff", "The larger, the later it loses its speed.").Above(0).Or(3),
		searches: a.Bool("UsePathfinder", "Search for a way around what is in between.").Or(true),
		byHitBox: a.Bool("AdjustRangeByHitboxSize", "Measure between the hit boxes, and not their middles.").Or(false),
	}
}

// gap returns how much of the distance to what the sensor found does not count.
func (p *pursuit) gap(n *role.NPC) float64 {
	if !p.byHitBox || n.Found.Body == nil {
		return 0
	}
	return float64((n.Species.Shape.Width + n.World().SpeciesOf(n.Found.Body).Shape.Width) / 2)
}

// pace returns the fraction of the top speed at a distance from the target.
func (p *pursuit) pace(n *role.NPC, distance float64) float64 {
	slow, stop := p.slow.Of(n), p.stop.Of(n)
	if slow > stop && distance < slow || slow < stop && distance > slow {
		return p.speed.Of(n) * max(creep, geom.Pow(max(0, (distance-stop)/(slow-stop)), 1/p.falloff.Of(n)))
	}
	return p.speed.Of(n)
}

func buildSeek(a *role.Attrs) *role.Motion {
	p := declarePursuit(a)
	rise := a.Range("HeightDifference", "How much higher the target may be when it counts as reached.").Ordered(schema.StrictlyAscending).Or(-1, 1)
	abort := a.Number("AbortDistance", "The distance beyond which it gives up.").Above(0).Or(96)
	a.Bool("Reachable", "It counts as there only if nothing is in between.").Or(false)
	a.Float("SwitchToSteeringDistance", "The distance within which it tries the straight way.").Above(0).Or(20)
	a.Rule(schema.NotAbove, "StopDistance", "SlowDownDistance")
	return &role.Motion{Step: func(n *role.NPC) bool {
		if !n.Found.Some {
			return false
		}
		in, gap := &n.Intent, p.gap(n)
		in.Reckless = p.reckless
		in.Goal.At, in.Goal.Within, in.Goal.Below, in.Goal.Above = n.Found.At, p.stop.Of(n)+gap, rise.Low.Of(n), rise.High.Of(n)
		if n.Medium != terrain.OnFoot { // height is as good as any other distance
			in.Goal.Below, in.Goal.Above = min(in.Goal.Below, -in.Goal.Within), max(in.Goal.Above, in.Goal.Within)
		}
		switch distance := n.Pos.Toward(n.Found.At).Len() - gap; {
		case distance > abort.Of(n):
			in.Move = world.GaveUp
		case in.Goal.Reached(n.Pos, 0):
			in.Move = world.Arrived
		default:
			if in.Move, in.Target, in.Speed = world.Travel, n.FoundID(), p.speed.Of(n); !p.searches {
				in.Way = world.Direct
			}
			if distance > p.stop.Of(n) { // else only the height is wrong, and the way may be long
				in.Speed = p.pace(n, distance)
			}
		}
		return in.Move == world.Travel
	}}
}

var seek = role.DefineMotion(schema.BodyMotion, "Seek", "Goes to what the sensor found, straight if it can, and else by path search.", buildSeek)

func steer(n *role.NPC, direction geom.Vec2, speed float64) bool {
	n.Intent.Move, n.Intent.Direction, n.Intent.Speed = world.Steer, direction, speed
	return true
}

// clearance returns how many blocks, up to a most, the NPC can go along a heading. Only fliers and swimmers mind the slope.
func clearance(n *role.NPC, heading geom.Vec2, slope, most float64) float64 {
	end, whole := n.Probe(geom.Vec3{Y: slope}.Shift(heading).Scale(most))
	if whole {
		return most
	}
	return n.Pos.Toward(end).Len()
}

var flee = role.DefineMotion(schema.BodyMotion, "Flee", "Runs from what the sensor found, changing course now and then.", func(a *role.Attrs) *role.Motion {
	p := declarePursuit(a)
	holds := a.Range("HoldDirectionTimeRange", "Seconds for which it keeps a course.").AtLeast(0).Or(2, 5)
	ahead := geom.SectorOf(a.Float("ChangeDirectionViewSector", "It changes course at once if the threat is in this sector ahead.").Between(0, 360).Or(230))
	jitter := a.Number("DirectionJitter", "By how many degrees a course may differ from straight away.").Between(0, 180).Or(45)
	near := a.Number("ErraticDistance", "Within this many blocks of the threat it is erratic.").Above(0).Or(4)
	extra := a.Number("ErraticExtraJitter", "The degrees that this adds.").Between(0, 180).Or(45)
	haste := a.Number("ErraticChangeDurationMultiplier", "What this multiplies the time of a course by.").Above(0).AtMost(1).Or(0.5)
	a.Rule(schema.NotAbove, "SlowDownDistance", "StopDistance")
	course, until := a.Scratch(role.HeadingWords), a.Scratch(1)
	return &role.Motion{
		Start: func(n *role.NPC) { *n.Word(until) = 0 },
		Step: func(n *role.NPC) bool {
			threat := n.Pos.Toward(n.Found.At)
			distance := threat.Len() - p.gap(n)
			if !n.Found.Some || distance >= p.stop.Of(n) {
				return false
			}
			n.Intent.Reckless = p.reckless
			if n.Age >= *n.Word(until) || n.Blocked || ahead.Holds(n.Direction(course), threat) && distance > near.Of(n) {
				spread, seconds := jitter.Of(n), holds.Draw(n)
				if distance <= near.Of(n) {
					spread, seconds = spread+extra.Of(n), seconds*haste.Of(n)
				}
				n.SetDirection(course, openCourse(n, threat.Scale(-1).Unit(n.Heading).Turn(n.Dice.Between(-spread, spread))))
				*n.Word(until) = n.After(seconds)
			}
			return steer(n, n.Direction(course), p.pace(n, distance))
		},
	}
})

// openCourse returns the heading nearest to the wanted one that has room to run.
func openCourse(n *role.NPC, wanted geom.Vec2) geom.Vec2 {
	const room, step = 3, 30
	side := n.Dice.Sign()
	for turn := 0.0; turn <= 180; turn += step {
		for _, degrees := range [...]float64{turn, -turn} {
			if heading := wanted.Turn(float64(side * degrees)); clearance(n, heading, 0, room) == room {
				return heading
			}
		}
	}
	return wanted
}
