package bot

import "github.com/throng/throng/internal/world"

// Plays reports whether a player is a bot that has not been stopped.
func (c *Crew) Plays(player world.ID) bool {
	b := c.byID[player]
	return b != nil && b.Do != Stop
}
