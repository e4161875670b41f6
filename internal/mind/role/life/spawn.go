package life

import (
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// spawner is one Spawn action. It makes its NPCs one by one, whether or not its instruction still matches.
type spawner struct {
	request                world.Request
	counts                 role.Counts
	delay, distance        role.Range
	direction, angle, miss role.Number
	fans, throws           bool

	left, total, nextAt role.Cell
	target              role.Cell // where they are thrown
}

var spawn = role.DefineAction("Spawn", "Makes NPCs around this one, one after another. It is not ready until the last is out.", func(a *role.Attrs) *role.Action {
	s := &spawner{request: world.Request{Errand: world.Summon, Name: a.LooseRole("Kind", "Their role.")}}
	if flock := a.Flock("Flock", "A flock that each of them brings.").Optional(); flock != nil {
		s.request.Flock = flock.Name
	}
	s.counts = a.Counts("CountRange", "How many.").Above(0).AtMost(100).Or(5, 5)
	s.delay = a.Range("DelayRange", "Seconds between two of them.").AtLeast(0).Or(0.25, 0.25)
	s.distance = a.Range("DistanceRange", "How many blocks away.").Above(0).AtMost(128).Or(1, 1)
	s.direction = a.Number("SpawnDirection", "The middle of their sector, in degrees to the left of straight ahead.").Between(-180, 180).Or(0)
	s.angle = a.Number("SpawnAngle", "The full angle of that sector.").Between(0, 360).Or(360)
	s.fans = a.Bool("FanOut", "Space them evenly over it.").Or(false)
	if s.throws = a.Bool("LaunchAtTarget", "Throw them at what the sensor found.").Or(false); s.throws {
		a.Approximate("puts those that it throws where they would land")
	}
	a.Bool("PitchHigh", "They take the higher of the two arcs.").Or(true)
	s.miss = a.Number("LaunchSpread", "By how many blocks a throw may miss.").AtLeast(0).Or(0)
	s.request.Join = a.Bool("JoinFlock", "They join this NPC's flock.").Or(false)
	s.request.State = a.Text("SpawnState", "The state that they start in.").NonEmpty().Optional()
	if sub := a.Text("SpawnSubState", "The sub-state that they start in.").NonEmpty().Optional(); sub != "" && s.request.State != "" {
		s.request.State += "." + sub
	}
	a.NeedsIf("LaunchAtTarget", "true", schema.AnyPlace)
	s.left, s.total, s.nextAt, s.target = a.Remember(1), a.Remember(1), a.Remember(1), a.Remember(role.PlaceWords)
	a.AfterEachTick(s.proceed)
	return role.DoIf(func(n *role.NPC) bool {
		return *n.Word(s.left) == 0 && n.Age >= *n.Word(s.nextAt) && (!s.throws || n.Found.Some)
	}, func(n *role.NPC) {
		count := uint32(s.counts.Least + n.Dice.Intn(s.counts.Most-s.counts.Least+1))
		*n.Word(s.left), *n.Word(s.total) = count, count
		if s.throws { // else that place may be left from another NPC's turn
			n.SetPlace(s.target, n.Found.At)
		}
	})
})

func (s *spawner) proceed(n *role.NPC) {
	for left := n.Word(s.left); *left > 0 && n.Age >= *n.Word(s.nextAt); *left-- {
		*n.Word(s.nextAt) = n.After(s.delay.Draw(n))
		share := n.Dice.Float()
		if s.fans {
			share = (float64(*n.Word(s.total)-*left) + 0.5) / float64(*n.Word(s.total))
		}
		r := s.request
		r.Facing = n.Heading.Turn(s.direction.Of(n) + float64((share-0.5)*s.angle.Of(n)))
		if r.At = n.Pos.Shift(r.Facing.Scale(s.distance.Draw(n))); s.throws {
			r.At = n.Place(s.target).Shift(n.Dice.Heading().Scale(n.Dice.Between(0, min(s.miss.Of(n), terrain.MaxReach))))
		} else if !hasRoom(n, r.At) {
			r.At = n.Pos
		}
		n.Ask(r)
	}
}

// hasRoom reports whether one of the NPC's size could be put at a place, and would be neither behind a wall nor on top of it.
func hasRoom(n *role.NPC, at geom.Vec3) bool {
	t, walker := n.Terrain(), n.Species.Walker()
	lifted := t.Lift(at, walker)
	_, free := t.Trace(n.World().Eyes(&n.View), lifted.Up(n.Species.Shape.EyeHeight))
	return free && t.Fits(lifted, walker) && lifted.Y-at.Y <= max(walker.Climb, n.Pos.Toward(at).Len()/2)
}
