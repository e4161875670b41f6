package wire

import (
	"math"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	spawning "github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
)

// NewWorld returns an empty world with some settings, which may be nil.
func NewWorld(c *content.Content, config *api.WorldConfig) (*engine.World, error) {
	ground, err := c.Map(jsondoc.Name{Text: config.GetMap()})
	if err != nil {
		return nil, Typed(err)
	} else if math.IsInf(config.GetDayLength(), 0) {
		return nil, Errorf(Invalid, "a day's length must be finite")
	}
	w, err := engine.New(c, world.Config{Seed: config.GetSeed(), Workers: 1, TickRate: int(config.GetTickRate()), DayLength: config.GetDayLength(),
		WakeRadius: config.GetWakeRadius(), DetailRadius: config.GetDetailRadius(), Streamed: config.GetStreamed(), HostDamage: config.GetHostDamage(), Terrain: ground})
	if err != nil {
		return nil, Typed(err)
	}
	if config != nil && config.FlockGrowth != nil {
		w.Spawner.Growth = config.GetFlockGrowth()
	}
	if s := config.GetSpawning(); s != nil {
		err = w.StartSpawning(spawning.Natural{Most: int(s.GetMaxNpcs()), MostNear: int(s.GetMaxNearPlayer()), MinDistance: s.GetMinDistance(),
			MaxDistance: s.GetMaxDistance()}, s.GetEnvironment())
	}
	return w, Typed(err)
}
