package scenario

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/bot"
	"github.com/throng/throng/internal/world"
)

// Options overrides what a scenario's file says.
type Options struct {
	Seed     *uint64
	Duration *float64 // seconds
	Workers  int

	// OnEvent, if set, gets every event. An error from it ends the run.
	OnEvent func(*world.Event) error
	// OnTick, if set, is told how many of the ticks are done.
	OnTick func(done, total int64)
	// OnStart, if set, gets the world once everyone is in it. What it returns gets the events of each step.
	OnStart func(*engine.World) (func([]world.Event) error, error)
}

// Result is how a run went.
type Result struct {
	Scenario       *Scenario
	Seed           uint64
	Seconds        float64 // that were simulated
	Interrupted    bool
	Hash           string
	Faults         []string
	Verdicts       []Verdict
	Skipped        []string // steps of the script that could not be taken
	Approximations []engine.Approximation

	quests []string // rows of the summary
	story  *story
	run    *run
	began  beginning
}

// beginning is when a run began: the tick, and the time of day in words.
type beginning struct {
	tick  int64
	words string
}

// Passed reports whether the run came to its end without a fault, and met every expectation.
func (r *Result) Passed() bool {
	return !r.Interrupted && len(r.Faults) == 0 && !slices.ContainsFunc(r.Verdicts, func(v Verdict) bool { return !v.Met })
}

// run is a scenario under way.
type run struct {
	*Result
	options Options
	world   *engine.World
	cast    *cast
	crew    *bot.Crew
	judges  []judge
	onStep  func([]world.Event) error

	script    []step // that are still to be taken
	entrances []entrance
	effects   int // counts what steps have done, since one that is hindered may have done a part
}

// Run simulates the scenario. If the context ends first, so does the run, with a whole result.
func (s *Scenario) Run(ctx context.Context, o Options) (*Result, error) {
	r, err := s.begin(ctx, o)
	if err != nil {
		return nil, err
	}
	for i := range s.Expect {
		r.judges = append(r.judges, newJudge(&s.Expect[i], r))
	}
	return r.toEnd(ctx, r.world.Ticks(*cmp.Or(o.Duration, new(float64(s.Duration)))))
}

func (s *Scenario) begin(ctx context.Context, o Options) (*run, error) {
	seed := *cmp.Or(o.Seed, new(s.FirstSeed()))
	w, err := engine.New(s.content, world.Config{Seed: seed, Workers: o.Workers, DayLength: float64(s.DayLength), WakeRadius: s.WakeRadius,
		DetailRadius: s.DetailRadius, Terrain: s.terrain})
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(w.Apply(world.SetTime{Hour: float64(s.Time)}), w.Apply(world.SetWeather{Weather: s.Weather})); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.startSociety(w), s.layPaths(w), s.startSpawning(w), s.openWilds(w)); err != nil {
		return nil, err
	}
	r := &run{Result: &Result{Scenario: s, Seed: seed}, options: o, world: w}
	if err := r.populate(ctx); err != nil {
		return nil, err
	}
	if err := r.startBots(); err != nil {
		return nil, err
	}
	r.story = newStory(w, r.cast)
	return r, nil
}

func (r *run) toEnd(ctx context.Context, ticks int64) (_ *Result, err error) {
	w := r.world
	r.run, r.began, r.onStep = r, beginning{w.Tick(), clock.FormatHour(w.Hour())}, func([]world.Event) error { return nil }
	if r.story.townsfolk > 0 {
		r.began.words += fmt.Sprintf(" on %s, %s", w.Content.Calendar().Date(w.Day()), w.Word(w.Weather()))
	}
	if r.options.OnStart != nil {
		if r.onStep, err = r.options.OnStart(w); err != nil {
			return nil, err
		}
	}
	events := w.Flush()
	if err := cmp.Or(r.onStep(events), r.take(events)); err != nil {
		return nil, err
	}
	if err := r.play(ctx, ticks); err != nil {
		return nil, err
	}
	return r.Result, r.finish()
}

func (r *run) play(ctx context.Context, ticks int64) error {
	w := r.world
	for r.cue(); w.Tick() < ticks; {
		if r.Interrupted = ctx.Err() != nil; r.Interrupted {
			break
		}
		events, err := r.step()
		if err != nil {
			return err
		}
		if err := cmp.Or(r.onStep(events), r.take(events)); err != nil {
			return err
		}
		for _, j := range r.judges {
			j.watch()
		}
		if r.options.OnTick != nil {
			r.options.OnTick(w.Tick()-r.began.tick, ticks-r.began.tick)
		}
	}
	return nil
}

// step takes one tick: first those who arrive in it, then the script, then the bots.
func (r *run) step() ([]world.Event, error) {
	w := r.world
	if err := r.admitDue(scriptStage); err != nil {
		return nil, err
	}
	for ; len(r.script) > 0 && w.Ticks(float64(r.script[0].Second)) <= w.Tick(); r.script = r.script[1:] {
		st := &r.script[0]
		if hindrance := st.perform(r); hindrance != "" {
			r.Skipped = append(r.Skipped, fmt.Sprintf("%s: this %s did not happen: %s", st.Do.Span, st.verb.name, hindrance))
		} else {
			r.story.tell(w.Tick(), cmp.Or(map[string]string{"*": "everyone"}[st.Who.Text], st.Who.Text), "%s (script)", st)
		}
	}
	if err := r.crew.Act(); err != nil {
		return nil, err
	}
	events := w.Step()
	r.crew.See(events)
	return events, nil
}

// welcome has a script's names mean those whom the world has spawned by itself.
func (r *run) welcome(e *world.Event) {
	if e.Kind == world.SpawnEvent && e.Sort != "player" && r.story.members[e.Who] == nil {
		r.cast.late = append(r.cast.late, arrival{e.WhoName, e.Who})
		r.story.welcome(e)
	}
}

func (r *run) take(events []world.Event) error {
	for i := range events {
		e := &events[i]
		if e.Kind == world.FaultEvent {
			r.Faults = append(r.Faults, e.WhoName+": "+e.Text)
		}
		r.welcome(e)
		r.story.see(e)
		for _, j := range r.judges {
			j.see(e)
		}
		if r.options.OnEvent != nil {
			if err := r.options.OnEvent(e); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) finish() error {
	w := r.world
	for final := range w.Finals {
		if err := r.take([]world.Event{final}); err != nil {
			return err
		}
	}
	r.Seconds, r.Hash, r.Approximations = r.seconds(w.Tick()-r.began.tick), w.Hash(), w.Approximations()
	done := world.Event{Tick: w.Tick(), Kind: engine.DoneEvent, Text: r.Hash, Amount: float64(len(r.Faults))}
	if r.Interrupted {
		done.To = "interrupted"
	}
	err := r.take([]world.Event{done})
	for _, j := range r.judges {
		r.Verdicts = append(r.Verdicts, j.verdict())
	}
	r.story.tallyBots(r.crew)
	r.quests = r.questLogs()
	r.story.close()
	return err
}

func (r *run) seconds(tick int64) float64 { return float64(tick) / r.world.TickRate() }
