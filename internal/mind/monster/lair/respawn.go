package lair

import (
	"fmt"

	"github.com/throng/throng/internal/world"
)

// retryAfter is the seconds until a monster that found no room tries again.
const retryAfter = 60

// vacancy is a post whose holder is gone.
type vacancy struct {
	post
	due int64 // the tick
}

// Notice starts the clocks of those who have died or been removed. It must be shown every event.
func Notice(w *world.World, events []world.Event) {
	for i := range events {
		if e := &events[i]; e.Kind == world.DeathEvent || e.Kind == world.DespawnEvent {
			of(w).vacate(w, e)
		}
	}
}

func (l *lairs) vacate(w *world.World, e *world.Event) {
	if l == nil {
		return
	}
	p, held := l.living[e.Who]
	if !held {
		return
	}
	delete(l.living, e.Who)
	var wait float64
	switch {
	case p.monster.Elite:
		wait = l.areas[p.area].EliteRespawn
	case p.boss == nil:
		wait = l.areas[p.area].Respawn
	case e.Kind == world.DeathEvent:
		wait = p.monster.Boss.Respawn
	}
	if wait > 0 {
		l.push(vacancy{p, e.Tick + w.Ticks(wait)})
	}
}

// Due reports whether it is time for [Respawn].
func Due(w *world.World) bool {
	l := of(w)
	return l != nil && len(l.waiting) > 0 && l.waiting[0].due <= w.Tick()
}

// Respawn brings back those whose time has come. It returns why some could not be; they try again later.
func Respawn(w *world.World, species Species) (problems []error) {
	for l := of(w); Due(w); {
		p := l.pop().post
		if err := l.fill(w, p, species); err != nil {
			problems = append(problems, fmt.Errorf("cannot respawn %s: %w", p.monster.ID, err))
			l.push(vacancy{p, w.Tick() + w.Ticks(retryAfter)})
		}
	}
	return problems
}

func (l *lairs) push(v vacancy) {
	h := append(l.waiting, v)
	for i := len(h) - 1; i > 0 && h[i].due < h[(i-1)/2].due; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
	l.waiting = h
}

func (l *lairs) pop() vacancy {
	first, h := l.waiting[0], l.waiting[:len(l.waiting)-1]
	l.waiting[0] = l.waiting[len(h)]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].due < h[child].due {
			child++
		}
		if h[i].due <= h[child].due {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	l.waiting = h
	return first
}
