package hunt

import (
	"slices"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// sighting is a flaw in one trial.
type sighting struct {
	prey        *prey
	trial       *trial
	expectation expectation
	flaw        scenario.Flaw
}

// outcome is what some trials of one subject showed.
type outcome struct {
	trials    int
	sightings []sighting
	restful   []string // the main states that it takes to undisturbed, or in which it hands over to a plug-in
	landed    []string // attacks and abilities
	attacks   bool
}

func include(set []string, names ...string) []string {
	for _, name := range names {
		if !slices.Contains(set, name) {
			set = append(set, name)
		}
	}
	return set
}

func (o *outcome) add(one *outcome) {
	o.trials, o.attacks = o.trials+1, o.attacks || one.attacks
	o.restful, o.landed = include(o.restful, one.restful...), include(o.landed, one.landed...)
	for _, s := range one.sightings {
		if !slices.ContainsFunc(o.sightings, func(known sighting) bool { return known.flaw.Same(s.flaw) }) {
			o.sightings = append(o.sightings, s)
		}
	}
}

// sift drops the sightings that other trials explain, or the lack of a plug-in may.
func (o *outcome) sift(p *prey) {
	var stuckIn []string
	standsOff := slices.ContainsFunc(o.sightings, func(s sighting) bool { return s.flaw.Kind == scenario.Standoff })
	for _, s := range o.sightings {
		if s.flaw.Kind == scenario.Stuck {
			stuckIn = append(stuckIn, s.flaw.State)
		}
	}
	o.sightings = slices.DeleteFunc(o.sightings, func(s sighting) bool {
		switch f := s.flaw; f.Kind {
		case scenario.DeadEnd:
			return slices.Contains(o.restful, f.State) || slices.Contains(stuckIn, f.State) || p.awaitsHost(f.State) || p.lacks(world.LacksMotion)
		case scenario.Standoff:
			return o.attacks || p.lacks(world.LacksPlugin)
		case scenario.Misses:
			return slices.Contains(o.landed, f.Attack+f.Ability) || slices.Contains(p.guessed, f.Attack) || p.lacks(world.LacksCharge)
		case scenario.YoYo:
			return !o.attacks && standsOff || p.lacks(world.LacksPlugin)
		case scenario.NoShow:
			return len(stuckIn) > 0
		}
		return false
	})
}

// awaitsHost reports whether a way out of a state hangs on a sensor that only a game or a plug-in can answer,
// or on a patrol path, which a level's designer lays.
func (p *prey) awaitsHost(state string) bool {
	asked := append(p.role.Parts(role.AnswerSort), "Path")
	return slices.ContainsFunc(p.role.Description.Changes, func(c role.Change) bool {
		return (c.From == "" || world.MainState(c.From) == state) && world.MainState(c.To) != state &&
			slices.ContainsFunc(p.role.Description.Causes[c].Sensors, func(sensor string) bool { return slices.Contains(asked, sensor) })
	})
}
