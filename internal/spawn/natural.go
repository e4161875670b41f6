package spawn

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
)

// Natural is the settings of spawning by environment. A field left at 0 takes its default.
type Natural struct {
	Most, MostNear           int     // NPCs of world rules: in all, and within MaxDistance of one player
	MinDistance, MaxDistance float64 // blocks from a player
}

// Complete fills in the defaults, and refuses what makes no sense.
func (n Natural) Complete() (Natural, error) {
	n.Most, n.MostNear = cmp.Or(n.Most, 500), cmp.Or(n.MostNear, 20)
	n.MaxDistance = cmp.Or(n.MaxDistance, max(64, 2*n.MinDistance))
	n.MinDistance = cmp.Or(n.MinDistance, min(24, n.MaxDistance/2))
	switch {
	case n.Most < 0 || n.MostNear < 0:
		return n, errors.New("a cap on NPCs must be above 0")
	case !(n.MinDistance > 0 && n.MinDistance < n.MaxDistance && n.MaxDistance <= geom.MaxCoordinate):
		return n, errors.New("the least distance for spawning must be above 0, and below the greatest")
	}
	return n, nil
}

// Start turns spawning by environment on.
func (s *Spawner) Start(n Natural) error {
	n, err := n.Complete()
	if err == nil {
		s.natural = &n
	}
	return err
}

type area struct {
	box         geom.Box
	environment *Environment
}

// Everywhere is the corners of the whole world.
var Everywhere = [2]geom.Cell{{X: math.MinInt32, Y: math.MinInt32, Z: math.MinInt32}, {X: math.MaxInt32, Y: math.MaxInt32, Z: math.MaxInt32}}

// SetEnvironment gives an environment to every cell between two corners, both included.
func (s *Spawner) SetEnvironment(e *Environment, corners [2]geom.Cell) {
	a, b := corners[0].Centre(), corners[1].Centre()
	box := geom.Box{Min: geom.Vec3{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)}, Max: geom.Vec3{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)}}
	s.areas = append(slices.DeleteFunc(s.areas, func(old area) bool { return inside(box, old.box.Min) && inside(box, old.box.Max) }), area{box, e})
}

func inside(b geom.Box, p geom.Vec3) bool { return b.Nearest(p) == p }

var barren Environment

func (s *Spawner) environmentAt(at geom.Vec3) *Environment {
	centre := at.Cell().Centre()
	for _, a := range slices.Backward(s.areas) {
		if inside(a.box, centre) {
			return a.environment
		}
	}
	return &barren
}

// wild counts the NPCs of world rules: all of them, and those within reach of a place.
func (s *Spawner) wild(at geom.Vec3) (all, nearby int) {
	for i := range s.wards {
		if b := s.world.Body(s.wards[i].ID); b != nil && s.wards[i].wild() {
			if all++; at.Toward(b.Pos).Len() <= s.natural.MaxDistance+huddle {
				nearby++
			}
		}
	}
	return all, nearby
}

// spawnAround tries to spawn one party near a player.
func (s *Spawner) spawnAround(player geom.Vec3) {
	const tries, height = 4, 16 // blocks above and below the player
	n, dice := s.natural, s.world.Dice()
	all, nearby := s.wild(player)
	room := min(n.Most-all, n.MostNear-nearby)
	for try := 0; try < tries && room > 0; try++ {
		column := player.Shift(dice.Heading().Scale(dice.Between(n.MinDistance, n.MaxDistance)))
		place, found := s.ground(column.Up(dice.Between(-height, height)), 4*height)
		if !found || s.anyPlayer(place.at, n.MinDistance) {
			continue
		}
		if c := s.choose(s.environmentAt(place.at).Choices, &place, 0); c != nil {
			s.bring(c.Party, Call{Arrival: s.arrival(&place, c), most: room, rule: c.Rule})
			return
		}
	}
}

// raiseBeacons puts, where a player stands, each beacon of the environment that is not near already.
func (s *Spawner) raiseBeacons(player geom.Vec3) {
	for _, b := range s.environmentAt(player).Beacons {
		if !slices.ContainsFunc(s.sites, func(t site) bool { return t.beacon == b && near(t.At, player, b.Radius) }) {
			t := s.addBeacon(b, player)
			t.Passing, t.Vacant = true, s.after(b.VacantTime, true)
		}
	}
}
