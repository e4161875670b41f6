package role

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Controller is a way of moving.
type Controller struct {
	Type   string
	Medium terrain.Medium
	Legs   world.Legs // for a flier or a swimmer: how it falls, and turns its head
	Drive  world.Drive
	Speed  Number
	// Any marks a plug-in's controller, which may be able to do anything.
	Any bool
}

// Walking returns a walker with the format's defaults, which also stands in for a plug-in's controller.
func Walking(name string) *Controller {
	return &Controller{Type: name, Any: true, Speed: Number{value: 3}, Legs: world.Legs{Acceleration: 3, TurnRate: 360, HeadTurnRate: 360,
		Gravity: 10, FallSpeed: 8, SinkSpeed: 4, Climb: 1.3, Drop: 3, ClimbSpeed: 5, RunsAbove: 0.7}}
}

// Take has the controller move an NPC from now on.
func (c *Controller) Take(n *NPC) { n.Enter(c.Medium, c.Speed.Of(n)) }

// Controller returns the role's controller of some type, or nil.
func (t *Traits) Controller(name string) *Controller {
	for _, c := range t.controllers {
		if strings.EqualFold(c.Type, name) {
			return c
		}
	}
	return nil
}

// HasController reports whether the role has a controller of some type, or a plug-in's that may do for it.
func (t *Traits) HasController(name string) bool {
	return t.Controller(name) != nil || slices.ContainsFunc(t.controllers, func(c *Controller) bool { return c.Any })
}

// install gives the species its ways of moving, and each NPC the one to start with.
func install(a *Attrs, controllers []*Controller, initial *Controller) {
	s := a.c.species
	var byMedium [3]*Controller
	for _, c := range controllers {
		if known := byMedium[c.Medium]; known == nil || known.Any && !c.Any || c == initial {
			byMedium[c.Medium], s.Drives[c.Medium] = c, c.Drive
		}
	}
	choices := slices.DeleteFunc(slices.Clone(byMedium[:]), func(c *Controller) bool { return c == nil })
	if len(choices) == 0 {
		return
	}
	s.Legs, a.c.program.controllers = choices[0].Legs, byMedium
	s.Legs.Speed = choices[0].Speed.Typical()
	a.OnSpawn(func(n *NPC) {
		// The game picks at random. A swimmer on dry land could never move, so there the place decides.
		switch wet := n.Terrain().WaterAt(n.Pos) != terrain.Dry; {
		case initial != nil:
			initial.Take(n)
		case len(choices) == 1:
			choices[0].Take(n)
		case byMedium[terrain.InWater] == nil:
			choices[n.Dice.Intn(len(choices))].Take(n)
		case wet:
			byMedium[terrain.InWater].Take(n)
		default:
			choices[n.Dice.Intn(len(choices)-1)].Take(n)
		}
	})
}
