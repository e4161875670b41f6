package chronicle

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"

	"github.com/throng/throng/internal/world"
)

// Window is the part of a chronicle that is in view.
type Window struct {
	From, To    int64
	Grain       int64    // the ticks that are drawn as one. Of shorter stretches and closer marks, some stand for the others
	Skip, Count int      // lanes
	Pinned      world.ID // comes first, and is neither skipped nor counted
}

// View is what a window shows.
type View struct {
	Lanes   []Lane  `json:"-"`
	Total   int     `json:"total"` // lanes, but for the pinned one
	Reloads []int64 `json:"reloads"`
	// Up to these ticks, marks and the other events have been dropped. 0 if none have.
	LostMarks  int64 `json:"lostMarks"`
	LostEvents int64 `json:"lostEvents"`
	LostLanes  int   `json:"lostLanes"`
}

// Lane is one body's past.
type Lane struct {
	ID        world.ID  `json:"-"`
	Name      string    `json:"name"`
	Stretches []Stretch `json:"stretches"`
	Marks     []Mark    `json:"marks"`
}

// Stretch is a state, or a block or an interruption. It lasts until the next.
type Stretch struct {
	Tick   int64  `json:"tick"`
	Main   string `json:"main,omitempty"`
	Sub    string `json:"sub,omitempty"`
	Manner string `json:"manner,omitempty"` // interrupted, dead or gone
	// Mixed says that it is only the longest of several, and Rough that those are no longer kept.
	Mixed bool `json:"mixed,omitempty"`
	Rough bool `json:"rough,omitempty"`
}

// Mark is an event in a lane.
type Mark struct {
	Tick  int64  `json:"tick"`
	Until int64  `json:"until,omitempty"` // of a telegraph
	Sort  Sort   `json:"sort"`
	Text  string `json:"text"`
	More  int    `json:"more,omitempty"` // of its sort that it stands for
}

// View returns lanes, those to whom most has happened first.
func (c *Chronicle) View(w Window) View {
	type ranked struct {
		*lane
		rank int
	}
	c.mutex.Lock()
	all := make([]ranked, 0, len(c.lanes))
	for _, l := range c.lanes {
		if l.id != w.Pinned {
			all = append(all, ranked{l, bits.Len(uint(l.weight))}) // by doublings, or the lanes would never stop changing places
		}
	}
	c.mutex.Unlock()
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.rank, a.rank) })
	shown := all[max(0, min(w.Skip, len(all))):]
	shown = shown[:max(0, min(w.Count, len(shown)))]

	c.mutex.Lock()
	v := View{Total: len(all), Reloads: append([]int64{}, c.reloads...), LostMarks: c.marked.lost, LostEvents: c.routine.lost, LostLanes: c.forgotten}
	marked, copies := c.marked, []lane{}
	if l := c.byID[w.Pinned]; l != nil {
		copies = append(copies, *l)
	}
	for _, l := range shown {
		copies = append(copies, *l.lane)
	}
	c.mutex.Unlock()
	w.Grain = max(1, w.Grain)
	for _, l := range copies {
		v.Lanes = append(v.Lanes, Lane{l.id, l.name, l.stretchesIn(w), l.marksIn(w, &marked)})
	}
	return v
}

func (l *lane) stretchesIn(w Window) (out []Stretch) {
	after := func(tick int64) int {
		return sort.Search(len(l.stretches), func(i int) bool { return l.stretches[i].tick > tick })
	}
	first := max(0, after(w.From)-1)
	for _, s := range coarsen(l.stretches[first:max(first, min(after(w.To), len(l.stretches)-1))+1], w.Grain, small) {
		if s.walking {
			s.sub = "to " + s.sub
		}
		out = append(out, Stretch{s.tick, s.main, s.sub, [...]string{"", "interrupted", "dead", "gone"}[s.manner], s.blur != 0, s.blur&dropped != 0})
	}
	return out
}

func (l *lane) marksIn(w Window, marked *log) []Mark {
	out, latest, ends := []Mark{}, map[Sort]int{}, map[float64]int64{}
	for place := l.lastMark; place >= marked.first; place = marked.at(place).earlier {
		e := marked.at(place)
		if e.telling == tellings[world.TelegraphEndEvent] {
			ends[e.amount] = e.tick
			continue
		}
		m := Mark{Tick: e.tick, Sort: e.sort}
		if e.sort == Telegraph {
			m.Until = cmp.Or(ends[e.amount], int64(e.health)+1)
			delete(ends, e.amount)
		}
		if i, has := latest[e.sort]; e.tick > w.To || max(m.Tick, m.Until) < w.From {
			continue
		} else if has && w.Grain > 1 && out[i].Tick/w.Grain == e.tick/w.Grain {
			out[i].More++
			continue
		}
		m.Text, latest[e.sort] = e.String(), len(out)
		out = append(out, m)
	}
	slices.Reverse(out)
	return out
}
