package world

// LastMind returns the thinker and the block of the last mind of a body that is not distant, between two steps, or nil if it has none.
func (w *World) LastMind(b *Body) (last Thinker, block []uint32) {
	for thinker, memory := range w.actors[0].minds(b) {
		last, block = thinker, memory
	}
	return last, block
}
