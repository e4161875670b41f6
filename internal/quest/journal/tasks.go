package journal

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// kill is a death that a player has a part in.
type kill struct {
	player, victim world.ID
	foe            string // its monster or role
}

// Notice takes the events that a step or an input has given. A death counts for the killer, and for all who share its XP.
func Notice(w *world.World, events []world.Event, share world.EventKind) {
	j := of(w)
	if j == nil || j.tasks == 0 {
		return
	}
	for i := range events {
		var k kill
		switch e := &events[i]; e.Kind {
		case share:
			k = kill{e.Who, e.Other, e.Text}
		case world.DeathEvent:
			k = kill{e.Other, e.Who, e.Sort}
		default:
			continue
		}
		if checkPlayer(w, k.player) == nil && j.hunts(w, k) && !slices.Contains(j.kills, k) {
			j.kills = append(j.kills, k)
		}
	}
}

func (k kill) counts(step *quest.Step) bool {
	return step.Task == quest.Kill && strings.EqualFold(step.Target.Text, k.foe)
}

func (j *Journal) hunts(w *world.World, k kill) bool {
	r := j.records[keyOf(w, k.player)]
	return r != nil && slices.ContainsFunc(r.tasks, k.counts)
}

// Due reports whether [Step] may have something to do.
func Due(w *world.World) bool {
	j := of(w)
	return j != nil && j.tasks+len(j.talks)+len(j.kills) > 0
}

// Step counts kills, items and arrivals, and moves conversations on. It comes after the world's own step.
func Step(w *world.World) {
	j := of(w)
	if j == nil {
		return
	}
	for i := len(j.talks) - 1; i >= 0; i-- { // from the back, since one that ends leaves the list
		j.tend(w, j.talks[i])
	}
	for _, k := range j.kills {
		if w.Has(k.player) {
			r := j.record(w, k.player)
			for _, step := range r.tasks {
				if k.counts(step) {
					j.count(w, k.player, r, step, r.counts[step.Quest]+1)
				}
			}
		}
	}
	j.kills = j.kills[:0]
	for b := range w.Players {
		id := b.ID // a reward that falls to the ground may move the bodies
		if r := j.records[keyOf(w, id)]; r != nil && b.Alive {
			for _, step := range r.tasks {
				j.count(w, id, r, step, progress(w, w.Body(id), step, r))
			}
		}
	}
}

func progress(w *world.World, b *world.Body, step *quest.Step, r *record) int32 {
	switch {
	case step.Task == quest.Collect:
		return w.Carried(&b.View, step.Target.Text)
	case step.Task == quest.Kill:
		return r.counts[step.Quest]
	case b.Pos.Dist(step.At) <= step.Radius:
		return 1
	}
	return 0
}

func (j *Journal) count(w *world.World, id world.ID, r *record, step *quest.Step, count int32) {
	if count = min(count, step.Count); count != r.counts[step.Quest] && step.Task != quest.Reach {
		w.Emit(id, world.Event{Kind: ProgressEvent, Text: step.Quest.ID, From: step.ID, Amount: float64(count), Health: float64(step.Count)})
		if r.counts[step.Quest] = count; count == 0 {
			delete(r.counts, step.Quest)
		}
	}
	if count == step.Count {
		p := j.player(w, id, world.Nobody)
		play := quest.Play{Book: j.book, Scene: step.Scene, Changed: p.changed}
		play.Begin(p.state)
		p.close()
	}
}
