package brain

import (
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// Prolong returns the input that counts as progress in a fight, so that a test can wait out a long cooldown.
func Prolong(who world.ID) world.Input {
	return world.Tell{Who: who, Message: world.Message{Topic: world.Signal, Name: progressSignal}}
}

// RunningLeaf returns the leaf that a monster is in, or nil, and the seconds since that started.
func RunningLeaf(w *world.World, monster *world.Body) (*tree.Bound, float64) {
	thinker, block := w.FirstMind(monster)
	b := thinker.(*beast)
	b.take(block)
	return b.mind.Tree.RunningLeaf(b.branch), b.Seconds(b.Age - b.leafSince)
}
