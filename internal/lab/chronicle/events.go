package chronicle

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/world"
)

// Search asks for the events near a tick.
type Search struct {
	Tick  int64
	Count int      // on either side
	Words string   // each must be in the event's text or its name, in any case
	Sorts []Sort   // none for all
	About world.ID // who has a part in it, or nobody for all
}

// Event is one in plain words.
type Event struct {
	Number int64    `json:"number"` // counts them
	Tick   int64    `json:"tick"`
	Sort   Sort     `json:"sort"`
	Who    world.ID `json:"-"`
	Other  world.ID `json:"-"`
	Name   string   `json:"name"` // of Who
	Text   string   `json:"text"`
}

// Near returns the last events up to the tick and the first after it, oldest first.
func (c *Chronicle) Near(s Search) []Event {
	c.mutex.Lock()
	logs := [2]log{c.marked, c.routine}
	c.mutex.Unlock()
	words := strings.Fields(strings.ToLower(s.Words))
	find := func(step int64) (found []Event) {
		for e := range walk(logs, s.Tick, step) {
			if len(found) >= s.Count {
				break
			} else if len(s.Sorts) > 0 && !slices.Contains(s.Sorts, e.sort) || s.About != world.Nobody && s.About != e.who && s.About != e.other {
				continue
			}
			text := e.String()
			if all := strings.ToLower(e.whoName + " " + text); !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(all, word) }) {
				found = append(found, Event{e.order, e.tick, e.sort, e.who, e.other, e.whoName, text})
			}
		}
		return found
	}
	before := find(-1)
	slices.Reverse(before)
	return append(before, find(1)...)
}
