package scenario

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/world"
)

// Verdict is whether one expectation was met.
type Verdict struct {
	At       diag.Span
	Expected string
	Met      bool
	Instead  []string // what happened, if it was not
	Flaws    []Flaw   // the same, of FreeOf
}

// judge follows a run for one expectation, keeping only what its verdict needs.
type judge interface {
	see(*world.Event)
	watch() // after each tick
	verdict() Verdict
}

func newJudge(x *expectation, r *run) judge {
	if x.Has("FreeOf") {
		return newFlawJudge(x, r)
	}
	if len(x.InOrder) == 0 {
		return &counter{matcher: newMatcher(x, r)}
	}
	o := &order{at: x.Span("InOrder"), reached: make([][]int64, len(x.InOrder))}
	for i := range x.InOrder {
		o.steps = append(o.steps, newMatcher(&x.InOrder[i], r))
	}
	return o
}

// sample is the first few of some lines, and how many there were.
type sample struct {
	lines []string
	count int
}

func (s *sample) add(line func() string) {
	const kept = 10
	if s.count++; s.count <= kept {
		s.lines = append(s.lines, line())
	}
}

func (s *sample) list() []string {
	if more := s.count - len(s.lines); more > 0 {
		return append(s.lines, fmt.Sprintf("and %d more", more))
	}
	return s.lines
}

// matcher tests events, or the bodies after a tick, against one expectation.
type matcher struct {
	*expectation
	run        *run
	event      world.EventKind
	conditions []condition
	who, near  []world.ID
	arrivals   int // how many of the cast's those two have been sought among

	alike, states sample // the events of its kind, and its subjects' changes of state
	nearest       struct {
		miss, distance float64
		tick           int64
	}
}

func newMatcher(x *expectation, r *run) *matcher {
	m := &matcher{expectation: x, run: r, event: x.kind(), conditions: x.conditions(), who: r.cast.find(x.Who.Text), arrivals: len(r.cast.late)}
	if m.nearest.miss = math.Inf(1); x.Near != nil {
		m.near = r.cast.find(x.Near.name.Text)
	}
	return m
}

// catchUp adds those who have been spawned since it last looked.
func (m *matcher) catchUp() {
	c := m.run.cast
	m.who, m.near = c.findLate(m.who, m.Who.Text, m.arrivals), c.findLate(m.near, m.Near.name.Text, m.arrivals)
	m.arrivals = len(c.late)
}

func (m *matcher) line(e *world.Event) func() string {
	return func() string {
		line := fmt.Sprintf("%s  %s", formatTick(m.run.seconds(e.Tick)), describeEvent(e))
		if b := m.run.world.Body(e.Who); b != nil && m.Near != nil {
			line += fmt.Sprintf(", %.1f blocks from %s", m.distance(b), m.Near)
		}
		return line
	}
}

// matches reports whether an event is one that is expected, whatever its time.
func (m *matcher) matches(e *world.Event) bool {
	if e.Kind != m.event && e.Kind != world.StateEvent || m.Who.Text != "" && !answersTo(e.WhoName, m.Who.Text) {
		return false
	}
	if e.Kind != m.event {
		m.states.add(m.line(e))
		return false
	}
	m.alike.add(m.line(e))
	for _, c := range m.conditions {
		fields := engine.Fields[e.Kind]
		if !c.holds(fields[slices.IndexFunc(fields, func(f engine.Field) bool { return f.Key == c.key })].Of(e), e) {
			return false
		}
	}
	// Naming a main state means entering or leaving it, and not moving about inside.
	if inside := world.MainState(e.From) == world.MainState(e.To); e.Kind == world.StateEvent && inside && m.Has("To") != m.Has("From") && !strings.Contains(m.From.Text+m.To.Text, ".") {
		return false
	}
	b := m.run.world.Body(e.Who)
	return m.Near == nil || b != nil && m.Distance.hold(m.distance(b))
}

// distance returns how far a body is from the landmark, or from the nearest of those that it names.
func (m *matcher) distance(b *world.Body) float64 {
	if m.Near.name.Text == "" {
		return b.Pos.Dist(m.Near.at.vector())
	}
	m.catchUp()
	least := math.Inf(1)
	for _, id := range m.near {
		if other := m.run.world.Body(id); other != nil && other != b {
			least = min(least, b.Pos.Dist(other.Pos))
		}
	}
	return least
}

// placed reports whether an expectation without an event holds now.
func (m *matcher) placed() (holds bool) {
	m.catchUp()
	for _, id := range m.who {
		if b := m.run.world.Body(id); b != nil && b.Alive {
			d := m.distance(b)
			if miss := max(0, m.Distance.low-d, d-m.Distance.high); miss < m.nearest.miss {
				m.nearest.miss, m.nearest.distance, m.nearest.tick = miss, d, m.run.world.Tick()
			}
			holds = holds || m.Distance.hold(d)
		}
	}
	return holds
}

// window returns the first and the last tick that count, from the start or from the step before.
func (m *matcher) window() (first, last int64) {
	if last = math.MaxInt32; m.Within != nil {
		last = m.run.world.Ticks(float64(*m.Within))
	}
	if m.After != nil {
		first = m.run.world.Ticks(float64(*m.After))
	}
	return first, last
}

func (m *matcher) closest() string {
	return fmt.Sprintf("%s  %.1f blocks from %s", formatTick(m.run.seconds(m.nearest.tick)), m.nearest.distance, m.Near)
}

func (m *matcher) instead() []string {
	switch {
	case m.event == "" && !math.IsInf(m.nearest.miss, 1):
		return append([]string{m.closest() + ", which was the best"}, m.states.list()...)
	case m.alike.count > 0:
		return m.alike.list()
	}
	nothing := fmt.Sprintf("%s had no %s event at all", m.Who.Text, m.event)
	if m.event == "" {
		nothing = fmt.Sprintf("%s and %s were not both there at that time", m.Who.Text, m.Near)
	} else if m.Who.Text == "" {
		nothing = fmt.Sprintf("there was no %s event at all", m.event)
	}
	return append([]string{nothing}, m.states.list()...)
}

// counter judges by how often something happens in a window.
type counter struct {
	*matcher
	found sample
}

func (c *counter) open(tick int64) bool {
	first, last := c.window()
	return tick >= first && tick <= last
}

func (c *counter) see(e *world.Event) {
	if c.matches(e) && c.open(e.Tick) {
		c.found.add(c.line(e))
	}
}

func (c *counter) watch() {
	if c.event == "" && c.found.count == 0 && c.open(c.run.world.Tick()) && c.placed() {
		c.found.add(c.closest)
	}
}

func (c *counter) verdict() Verdict {
	v, want := Verdict{At: c.Span(""), Expected: c.String()}, &bounds{low: 1, high: math.Inf(1)}
	if c.Never {
		want, v.Expected = &bounds{}, v.Expected+", never"
	} else if c.Count != nil {
		want, v.Expected = c.Count, v.Expected+", "+times(c.Count.String())
	}
	switch v.Met = want.hold(float64(c.found.count)); {
	case v.Met:
	case c.found.count == 0:
		v.Instead = c.instead()
	case c.Never:
		v.Instead = c.found.list()
	default:
		v.Instead = append([]string{"it happened " + times(fmt.Sprint(c.found.count))}, c.found.list()...)
	}
	return v
}

// then parts the steps of an order in its wording.
const then = "; then "

// order judges things that must happen one after another.
type order struct {
	at      diag.Span
	steps   []*matcher
	reached [][]int64 // for each step, the ticks at which it was met in its turn
}

// advance goes from the last step to the first, so that one event meets only one of two steps in a row.
func (o *order) advance(tick int64, happens func(*matcher) bool) {
	for i, m := range slices.Backward(o.steps) {
		before := []int64{0}
		if i > 0 {
			before = o.reached[i-1]
		}
		first, last := m.window()
		if j, _ := slices.BinarySearch(before, tick-last); happens(m) && j < len(before) && before[j] <= tick-first {
			if n := len(o.reached[i]); n == 0 || o.reached[i][n-1] != tick {
				o.reached[i] = append(o.reached[i], tick)
			}
		}
	}
}

func (o *order) done() bool { return len(o.reached[len(o.steps)-1]) > 0 }

func (o *order) see(e *world.Event) {
	if !o.done() {
		o.advance(e.Tick, func(m *matcher) bool { return m.matches(e) })
	}
}

func (o *order) watch() {
	if !o.done() {
		// The bodies stand as the tick that has just ended left them.
		o.advance(o.steps[0].run.world.Tick()-1, func(m *matcher) bool { return m.event == "" && m.placed() })
	}
}

func (o *order) verdict() Verdict {
	var words []string
	for _, m := range o.steps {
		words = append(words, m.String())
	}
	v := Verdict{At: o.at, Expected: strings.Join(words, then), Met: o.done()}
	for i := 0; !v.Met; i++ {
		m := o.steps[i]
		if len(o.reached[i]) == 0 {
			v.At, v.Instead = m.Span(""), slices.Concat(v.Instead, []string{fmt.Sprintf("step %d did not follow (%s):", i+1, m)}, m.instead())
			break
		}
		v.Instead = append(v.Instead, fmt.Sprintf("step %d was met at %s", i+1, formatSeconds(m.run.seconds(o.reached[i][0]))))
	}
	return v
}
