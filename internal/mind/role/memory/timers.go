package memory

import (
	"cmp"
	"math"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
)

// The states of a timer.
const (
	neverStarted = iota
	running
	paused
	stopped
)

// timer is the cells of one timer. It counts down only when it is read, so that it costs nothing meanwhile.
type timer struct {
	state, repeats role.Cell
	since          role.Cell // the age at which it had its value
	value, rate    role.Cell
	low, high      role.Cell // of what a restart draws
}

const timerSort, alarmSort = "timer", "alarm"

func timerNamed(a *role.Attrs) *timer {
	t := timerAt(a.Named(timerSort, a.Text("Name", "The timer.").Naming("timer").NonEmpty().Required(), 3+4*role.FloatWords))
	a.HoldsAge(t.since)
	return t
}

func timerAt(c role.Cell) *timer {
	const f = role.FloatWords
	return &timer{c, c + 1, c + 2, c + 3, c + 3 + f, c + 3 + 2*f, c + 3 + 3*f}
}

// left returns what a running timer has counted down to, which may be below 0.
func (t *timer) left(n *role.NPC) float64 {
	return n.Float(t.value) - float64(n.Seconds(n.Age-*n.Word(t.since))*n.Float(t.rate))
}

// settle brings the timer up to date, and returns its state and value.
func (t *timer) settle(n *role.NPC) (state uint32, value float64) {
	if *n.Word(t.state) != running {
		return *n.Word(t.state), n.Float(t.value)
	}
	const slack = 1e-9
	value = t.left(n)
	switch {
	case value > slack:
		return running, value
	case *n.Word(t.repeats) == 0:
		t.set(n, stopped, 0)
	default:
		round := n.Dice.Between(n.Float(t.low), n.Float(t.high))
		t.set(n, running, round-math.Mod(geom.Clamp(-value, 0, schema.Unbounded), max(round, slack)))
	}
	return *n.Word(t.state), n.Float(t.value)
}

func (t *timer) set(n *role.NPC, state uint32, value float64) {
	*n.Word(t.state), *n.Word(t.since) = state, n.Age
	n.SetFloat(t.value, value)
}

func (t *timer) explain(to *role.Telling) {
	switch state, value := t.settle(to.NPC); state {
	case neverStarted:
		to.Say("the timer %v was never started", to.Value("Name"))
	case stopped:
		to.Say("the timer %v has stopped", to.Value("Name"))
	default:
		to.Say("the timer %v is %v, with %v left", to.Value("Name"), [...]string{running: "running", paused: "paused"}[state], value)
	}
	for _, name := range [...]string{"State", "TimeRemainingRange"} {
		if to.Gives(name) {
			to.Say("%v", to.Is(name))
		}
	}
}

var timerSensor = role.DefineSensor("Timer", "Matches if a timer is in a state, with some time left. One never started is stopped at 0.", func(a *role.Attrs) role.Sensor {
	t := timerNamed(a)
	want := uint32(a.Enum("State", "The state.", "Any", "Running", "Paused", "Stopped").Fixed().Or("Any"))
	left := a.Range("TimeRemainingRange", "The time left.").AtLeast(0).Or(0, schema.Unbounded)
	a.Explain(t.explain)
	return func(n *role.NPC) bool {
		state, value := t.settle(n)
		return (want == 0 || want == cmp.Or(state, stopped)) && left.Holds(n, value)
	}
})

var timerStart = role.DefineAction("TimerStart", "Starts a timer, but only the first time in the NPC's life. Follow it with TimerRestart.", func(a *role.Attrs) *role.Action {
	t := timerNamed(a)
	first := a.Range("StartValueRange", "What it counts down from.").Above(0).Required()
	again := a.Range("RestartValueRange", "What it counts down from after a restart.").Above(0).FallingBackOn("StartValueRange").Required()
	rate := a.Number("Rate", "How much it counts in a second.").Above(0).Or(1)
	repeats := a.Bool("Repeating", "It restarts by itself at 0.").Or(false)
	return role.Do(func(n *role.NPC) {
		if *n.Word(t.state) == neverStarted {
			t.set(n, running, first.Draw(n))
			n.SetFlag(t.repeats, repeats)
			n.SetFloat(t.rate, rate.Of(n))
			n.SetFloat(t.low, again.Low.Of(n))
			n.SetFloat(t.high, again.High.Of(n))
		}
	})
})

// timerAction declares an action on a timer that has been started.
func timerAction(name, doc string, change func(n *role.NPC, t *timer, state uint32, value float64)) *schema.Builder {
	return role.DefineAction(name, doc, func(a *role.Attrs) *role.Action {
		t := timerNamed(a)
		return role.Do(func(n *role.NPC) {
			if state, value := t.settle(n); state != neverStarted {
				change(n, t, state, value)
			}
		})
	})
}

var timerRestart = timerAction("TimerRestart", "Starts a timer afresh, if it was ever started.", func(n *role.NPC, t *timer, _ uint32, _ float64) {
	t.set(n, running, n.Dice.Between(n.Float(t.low), n.Float(t.high)))
})

var timerStop = timerAction("TimerStop", "Stops a timer at 0.", func(n *role.NPC, t *timer, _ uint32, _ float64) { t.set(n, stopped, 0) })

var timerPause = timerAction("TimerPause", "Pauses a running timer.", func(n *role.NPC, t *timer, state uint32, value float64) {
	if state == running {
		t.set(n, paused, value)
	}
})

var timerContinue = timerAction("TimerContinue", "Resumes a paused timer.", func(n *role.NPC, t *timer, state uint32, value float64) {
	if state == paused {
		t.set(n, running, value)
	}
})

var timerModify = role.DefineAction("TimerModify", "Changes a timer that is not stopped. A 0 leaves that part alone.", func(a *role.Attrs) *role.Action {
	t := timerNamed(a)
	add := a.Number("AddValue", "Time to add, up to the most that a restart gives.").AtLeast(0).Or(0)
	again := a.Range("MaxValue", "What a restart draws from now on.").AtLeast(0).Ordered(schema.AnyOrder).Or(0, 0)
	rate := a.Number("Rate", "How much it counts in a second.").AtLeast(0).Or(0)
	to := a.Number("SetValue", "Its new value, up to the most that a restart gives.").AtLeast(0).Or(0)
	repeats, setsRepeats := a.Bool("Repeating", "It restarts by itself at 0.").Or(false), a.Given("Repeating")
	return role.Do(func(n *role.NPC) {
		state, value := t.settle(n)
		if state != running && state != paused {
			return
		}
		n.SetFloat(t.low, cmp.Or(again.Low.Of(n), n.Float(t.low)))
		n.SetFloat(t.high, cmp.Or(again.High.Of(n), n.Float(t.high)))
		n.SetFloat(t.rate, cmp.Or(rate.Of(n), n.Float(t.rate)))
		if add.Of(n) > 0 || to.Of(n) > 0 {
			value = min(cmp.Or(to.Of(n), value+add.Of(n)), n.Float(t.high))
		}
		if t.set(n, state, value); setsRepeats {
			n.SetFlag(t.repeats, repeats)
		}
	})
})
