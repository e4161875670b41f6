package quest

import (
	"strings"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// Supply is what spawns by itself, and what that drops. Its keys are in lower case.
type Supply struct {
	Foes     map[string]*Stock   // by the id of a monster or a role
	Droppers map[string][]string // the monsters and roles that can drop an item, whether or not they spawn
	Items    []string            // those, as they are spelt
	Yield    map[string]float64  // the most of an item that the foes which spawn can ever drop; it may be infinite
	Sure     map[string]float64  // and the least
}

// Stock is how one foe spawns.
type Stock struct {
	Count float64 // that there can ever be; infinite if it comes back
	Homes []Home  // none for a role
}

// Home is an area or an arena.
type Home struct {
	ID, Map string
	Terrain *terrain.Terrain
	At      geom.Vec3
	Radius  float64
}

// Quarry lists the foes that spawn, and that a player must kill for a step.
func (s *Supply) Quarry(task Task, target string) (foes []string) {
	candidates := s.Droppers[strings.ToLower(target)]
	if task == Kill {
		candidates = []string{target}
	} else if task != Collect {
		return nil
	}
	for _, id := range candidates {
		if s.Foes[strings.ToLower(id)] != nil {
			foes = append(foes, id)
		}
	}
	return foes
}

// Homes lists where those live, each place once.
func (s *Supply) Homes(task Task, target string) (homes []Home) {
	listed := map[string]bool{}
	for _, id := range s.Quarry(task, target) {
		for _, home := range s.Foes[strings.ToLower(id)].Homes {
			if !listed[home.ID] {
				listed[home.ID], homes = true, append(homes, home)
			}
		}
	}
	return homes
}
