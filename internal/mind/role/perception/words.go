package perception

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// explain says whom a search finds, or who comes nearest to passing.
func (s *search) explain(t *role.Telling) {
	occupant := s.slot.Get(t.NPC)
	switch {
	case s.match(t.NPC):
		body := t.Found.Body
		t.Away(body, s.measure(t.NPC, body), "Range", s.distance.High.Of(t.NPC))
		if s.ranking != nil {
			t.Say("the attitude to them is %v", attitudeTo(t.NPC, body))
			t.Cite("AttitudesByPriority")
		}
		t.Try(s.filters, body)
	case s.only && occupant == nil:
		t.Say("the slot %v is empty, and %v", t.Value("LockedTargetSlot"), t.Is("OnlyLockedTarget"))
	case s.only:
		s.ruleOut(t, occupant)
	default:
		s.explainMiss(t)
	}
}

func (s *search) explainMiss(t *role.Telling) {
	var nearest *world.View
	least, looked := math.Inf(1), max(100, 2*s.distance.High.Of(t.NPC))
	for _, class := range s.classes {
		for _, other := range slices.Clone(t.Near(class, looked)) { // a filter may search too
			if body := t.ViewAt(other.Slot); other.FlatDistSq <= looked*looked {
				if shortfall := s.shortfall(t.NPC, body); shortfall < least {
					nearest, least = body, shortfall
				}
			}
		}
	}
	if nearest != nil {
		t.Say("nobody passes, and %v comes nearest", nearest)
		s.ruleOut(t, nearest)
		return
	}
	var nouns []string
	for _, class := range s.classes {
		nouns = append(nouns, [...]string{world.Player: "player", world.NPC: "NPC that is awake"}[class])
	}
	t.Say("there is no %v within %v blocks, %v", strings.Join(nouns, " or "), looked, t.Is("Range"))
}

func (s *search) measure(n *role.NPC, body *world.View) float64 {
	if s.flat {
		return n.Pos.Toward(body.Pos).Len()
	}
	return n.Pos.Dist(body.Pos)
}

// shortfall ranks those who do not pass. Who a body is counts for more than where it stands, which a few steps would mend.
func (s *search) shortfall(n *role.NPC, body *world.View) (sum float64) {
	distance, reach := s.measure(n, body), s.distance.High.Of(n)
	add := func(fails bool, weight float64) {
		if fails {
			sum += weight
		}
	}
	add(true, distance/reach)
	add(distance > reach || distance < s.distance.Low.Of(n), 1)
	add(s.otherRoles && body.Kind == n.Kind, 16)
	add(s.ranking != nil && s.ranking[attitudeOf(n, body)] == 0, 8)
	add(!s.filters.Sieve.Passes(n.Kind, body.Mark()), 4)
	add(body == s.ignored.Get(n), 4)
	for _, pass := range s.filters.List {
		add(!pass(n, body), 4)
	}
	return sum
}

// ruleOut says all that keeps a body from passing.
func (s *search) ruleOut(t *role.Telling, body *world.View) {
	if distance, low := s.measure(t.NPC, body), s.distance.Low.Of(t.NPC); distance < low {
		t.Away(body, distance, "MinRange", low)
	} else {
		t.Away(body, distance, "Range", s.distance.High.Of(t.NPC))
	}
	if !slices.Contains(s.classes, body.Class) {
		t.Say("it is not of the sort that this sensor looks for")
	}
	if s.otherRoles && body.Kind == t.Kind {
		t.Say("it has the same role, and %v", t.Is("ExcludeOwnType"))
	}
	if s.ranking != nil && s.ranking[attitudeOf(t.NPC, body)] == 0 {
		t.Say("the attitude to them is %v, and %v", attitudeTo(t.NPC, body), t.Is("AttitudesByPriority"))
	}
	if body == s.ignored.Get(t.NPC) {
		t.Say("it is in the slot that is passed over: %v", t.Is("IgnoredTargetSlot"))
	}
	t.Try(s.filters, body)
}

func attitudeOf(n *role.NPC, body *world.View) world.Attitude {
	return n.AttitudeTo(n.World().SlotOf(body.ID), body.Kind)
}

func attitudeTo(n *role.NPC, body *world.View) string {
	return world.AttitudeNames[max(attitudeOf(n, body), world.Ignore)-world.Ignore]
}

func explainTarget(t *role.Telling, slot role.Slot, reach role.Number, filters role.Filters) {
	occupant := slot.Get(t.NPC)
	if occupant == nil {
		t.Say("the slot %v is empty", t.Value("TargetSlot"))
		return
	}
	if distance := t.Pos.Dist(occupant.Pos); t.Gives("Range") {
		t.Away(occupant, distance, "Range", reach.Of(t.NPC))
	} else {
		t.Say("the slot %v holds %v, %v away", t.Value("TargetSlot"), occupant, distance)
	}
	t.Try(filters, occupant)
}

func explainGroups(t *role.Telling) {
	species := t.World().SpeciesOf(t.Other)
	t.Say("%v is of the kind %v", t.Other, cmp.Or(species.Role, species.Name))
	for _, name := range [...]string{"IncludeGroups", "ExcludeGroups"} {
		if t.Gives(name) {
			t.Say("%v", t.Is(name))
		}
	}
}

func explainSight(t *role.Telling) {
	if t.Sees(t.Other) {
		t.Say("nothing hides %v", t.Other)
	} else {
		t.Say("a block hides %v", t.Other)
	}
}

// degreesOff returns the angle between a heading and an offset. Only words depend on it, so package math will do.
func degreesOff(heading, offset geom.Vec2) string {
	return trace.Number(math.Acos(geom.Clamp(heading.Dot(offset.Unit(heading)), -1, 1)) * 180 / math.Pi)
}

func explainSector(t *role.Telling) {
	t.Say("%v is %v° to the side of its gaze, %v, half to each side", t.Other, degreesOff(t.Head, t.Pos.Toward(t.Other.Pos)), t.Is("ViewSector"))
}

func explainSpotting(t *role.Telling) {
	t.Say("%v looks %v° past it, %v, half to each side", t.Other, degreesOff(t.Other.Head, t.Other.Pos.Toward(t.Pos)), t.Is("ViewAngle"))
	explainSight(t)
}

func explainGait(t *role.Telling) {
	gait := "Swimming"
	if t.Other.Gait < world.Swimming {
		gait = movementStates[t.Other.Gait]
	}
	if t.Other.Crouching {
		gait += " and Crouching"
	}
	t.Say("%v is %v, %v", t.Other, gait, t.Is("State"))
}
