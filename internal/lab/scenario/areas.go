package scenario

import (
	"github.com/throng/throng/internal/engine"
)

// wilds is the areas and arenas that a scenario fills with their monsters.
type wilds struct{}

func (s *Scenario) linkWilds() bool { return true }

func (s *Scenario) openWilds(*engine.World) error { return nil }
