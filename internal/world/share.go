package world

const (
	// minShare is the fewest bodies that are worth waking a worker for.
	minShare = 32
	// sharesEach is how many shares there are for each worker, so that one who is held up does not hold up the tick.
	sharesEach = 16
	mostShares = 256
)

// share is a run of the bodies whose turn it is, and what a phase leaves of them for the world.
// Reading the shares one after another gives that in the order of the bodies, whichever worker took each.
type share struct {
	slots  []int32
	nearby [classCount]nearby
	sifted nearby

	effects   buffer[effect]
	events    buffer[Event]
	lost      []ID // need a path
	fighting  []ID
	afflicted []ID
	ending    []ID
	requests  []Request
	looking   int // the blocks of straight way that they will want to test

	_ [64]byte // keeps workers off each other's cache lines
}

func (w *World) hire(workers int) {
	shares := 1
	if workers > 1 {
		shares = min(workers*sharesEach, mostShares)
	}
	for range shares {
		w.shares = append(w.shares, new(share))
	}
	for range workers {
		w.actors = append(w.actors, newActor(w))
	}
}

// inParallel runs a phase on every body whose turn it is.
func (w *World) inParallel(phase func(*Actor)) []*share {
	if w.meter != nil {
		phase = w.metered(phase)
	}
	w.dealt = w.shares[:max(1, min(len(w.shares), len(w.due)/minShare))]
	for i, s := range w.dealt {
		s.slots = w.due[len(w.due)*i/len(w.dealt) : len(w.due)*(i+1)/len(w.dealt)]
	}
	helpers, first := w.actors[1:min(len(w.actors), len(w.dealt))], w.actors[0]
	w.phase = phase
	w.taken.Store(1)
	w.working.Add(len(helpers))
	for _, a := range helpers {
		go a.work()
	}
	// The first share is always the first worker's, who also acts with it between the phases.
	phase(first)
	first.takeShares()
	first.share = w.shares[0]
	w.working.Wait()
	return w.dealt
}

func (a *Actor) takeShares() {
	w := a.world
	for next := w.taken.Add(1); int(next) <= len(w.dealt); next = w.taken.Add(1) {
		a.share = w.dealt[next-1]
		w.phase(a)
	}
}
