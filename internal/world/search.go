package world

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/nav"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	// leastBudget is the nodes of a tick. A world with more awake bodies than that has one for each.
	leastBudget = 4096
	// searchFee is what finding the ends of a way and smoothing it count as, in nodes.
	searchFee = 256
	// A goal gets a beacon once this many have searched for ways to within some blocks of it.
	popularAfter, popularWithin = 4, 4
)

// searching is how far the world's path searches have got.
type searching struct {
	Who      ID // whose search was put aside, or nobody
	Request  nav.Request
	Medium   terrain.Medium
	Reckless bool
	Goal     int32 // its entry in Goals
	Goals    [8]popularGoal
	Asked    uint32
}

type popularGoal struct {
	Build     nav.Build
	Beacon    nav.Beacon
	Asks      int32
	LastAsked uint32
}

func (w *World) chartOf(walker *terrain.Walker) *nav.Chart {
	build := nav.BuildOf(walker)
	if w.charts[build] == nil {
		w.charts[build] = nav.NewChart(w.terrain, walker)
	}
	return w.charts[build]
}

// PrepareWays charts the terrain for each kind of walker that the world has met, so that no tick has to. It changes no event.
func (w *World) PrepareWays() {
	for _, s := range w.species {
		if s.Class == NPC {
			w.chartOf(&s.walker)
		}
	}
	for _, chart := range w.charts {
		chart.Prepare()
	}
}

// edited tells the charts of an edit between two corners, unless that failed.
func (w *World) edited(a, b geom.Cell, failure error) error {
	if failure == nil {
		for _, chart := range w.charts {
			chart.Forget(a, b)
		}
		w.wakeLoaded(a, b)
	}
	return failure
}

// searchPaths serves the waiting bodies in turn, until the tick's budget is spent.
func (w *World) searchPaths() {
	served := 0
	for left := max(leastBudget, len(w.awake)); served < len(w.searches) && left > 0; served++ {
		if b := w.body(w.searches[served]); b != nil {
			spent, done := w.searchFor(b, left)
			if left -= spent; !done {
				break
			}
			b.route.waiting = false
		}
		w.searching.Who = Nobody
	}
	w.searches = w.searches[:copy(w.searches, w.searches[served:])]
}

func (w *World) searchFor(b *Body, budget int) (spent int, done bool) {
	s, walker := &w.searching, w.walkerOf(b)
	if b.Intent.Move != Travel {
		return 0, true
	}
	// A body waits where it is, but for knockback, a crowd or a teleport.
	if s.Who != b.ID || b.Pos.DistSq(s.Request.From) > 4 || s.Medium != b.Medium || s.Reckless != walker.Reckless {
		s.Who, s.Request, s.Medium, s.Reckless = b.ID, nav.Request{From: b.Pos, Goal: b.Intent.Goal}, b.Medium, walker.Reckless
		if b.Medium == terrain.OnFoot {
			s.ask(nav.BuildOf(walker), b.Intent.Goal.At.Cell())
		}
	}
	if b.Medium != terrain.OnFoot {
		if spent, done = w.floater.Search(w.terrain, walker, b.Medium, &s.Request, budget); done {
			w.noteSearch(b, s.Request.Goal.At, w.floater.Path(w.paths.need(&b.route.path)))
			spent += searchFee
		}
		return spent, done
	}
	var beacon *nav.Beacon
	if goal := &s.Goals[s.Goal]; goal.Asks >= popularAfter {
		beacon = &goal.Beacon
	}
	chart := w.chartOf(walker)
	if spent, done = chart.Search(walker, &s.Request, beacon, budget); done {
		w.noteSearch(b, s.Request.Goal.At, chart.Path(w.paths.need(&b.route.path)))
		spent += searchFee
	}
	return spent, done
}

// ask counts a search for a goal, in place of the goal that was asked for longest ago if it is new.
func (s *searching) ask(build nav.Build, at geom.Cell) {
	i := slices.IndexFunc(s.Goals[:], func(g popularGoal) bool {
		return g.Build == build && g.Beacon.At.Centre().DistSq(at.Centre()) <= popularWithin*popularWithin
	})
	if i < 0 {
		for j := range s.Goals {
			if i < 0 || s.Goals[j].LastAsked < s.Goals[i].LastAsked {
				i = j
			}
		}
		s.Goals[i] = popularGoal{Build: build, Beacon: nav.Beacon{At: at}}
	}
	s.Asked++
	s.Goal, s.Goals[i].Asks, s.Goals[i].LastAsked = int32(i), min(s.Goals[i].Asks+1, popularAfter), s.Asked
}

func (w *World) noteSearch(b *Body, goal geom.Vec3, result nav.Result) {
	r, age := &b.route, uint32(w.settings.Tick-b.born)+1
	r.planned, r.retryAt = goal, age+uint32(w.Ticks(lookEvery))
	if result.Found || result.Gain >= 1 {
		r.state, r.failures = NavProgressing, 0
		return
	}
	if r.failures == 0 {
		r.failing = age
	}
	r.state, r.failures = NavBlocked, min(r.failures, math.MaxUint8-1)+1
	if r.failures > quickRetries {
		r.state, r.retryAt = NavDefer, age+uint32(w.Ticks(deferFor))
	}
}
