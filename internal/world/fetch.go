package world

import "github.com/throng/throng/internal/cache"

// A large world does not fit in the processor's caches, which cannot guess what a turn will read.
// So it is asked to fetch that some turns ahead.
const (
	fetchAhead = 3
	// The bytes at the start of a body that every turn reads, and those that minds and a search do.
	movedBytes, thoughtBytes, viewedBytes = 448, 512, 104
	mostMemoryBytes                       = 1024
)

// fetchForMinds readies the next bodies for deciding. Each step needs what the one before has fetched.
func (a *Actor) fetchForMinds() {
	w, next := a.world, a.slots[0]
	cache.Fetch(&w.bodies[a.slots[fetchAhead]], thoughtBytes)
	soon := &w.bodies[a.slots[1]]
	if soon.ID != Nobody {
		cache.FetchList(w.memory[soon.memory:][:w.wordsOf[soon.species]], mostMemoryBytes)
	}
	if soon.flock != 0 {
		cache.Fetch(&w.flocks.at(soon.flock).Leader, viewedBytes)
	}
	if target := w.glanced[next]; target != next {
		cache.Fetch(&w.views[target], viewedBytes)
	}
	if flock := w.FlockOf(&w.bodies[next].View); flock != nil && !flock.Leader.isResident() {
		cache.Fetch(&w.views[flock.Leader.Slot], viewedBytes)
	}
}
