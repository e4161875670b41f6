package world

// fetchAhead is how many bodies before its turn the processor is asked to fetch one.
// A large world does not fit in its caches, and it cannot guess which parts of a body come next.
const fetchAhead = 3

// fetchAhead readies the next bodies for their minds. Each step needs what the one before has fetched.
func (a *Actor) fetchAhead() {
	const mostWords = 256
	w := a.world
	fetchBody(&w.bodies[a.slots[fetchAhead]])
	soon, next := &w.bodies[a.slots[1]], a.slots[0]
	if words := min(w.wordsOf[soon.species], mostWords); soon.ID != Nobody {
		fetchWords(w.memory[soon.memory:][:words])
	}
	if soon.flock != 0 {
		fetchFlock(w.flocks.at(soon.flock))
	}
	target, leader := w.glanced[next], next
	if flock := w.FlockOf(&w.bodies[next].View); flock != nil && !flock.Leader.isResident() {
		leader = int32(flock.Leader.Slot)
	}
	if target != next || leader != next {
		fetchViews(&w.views[target], &w.views[leader])
	}
}
