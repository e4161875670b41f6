package clip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/world"
)

// The slowest and the fastest that a clip can be asked to play.
const (
	MinSpeed = 0.1
	MaxSpeed = 100_000
)

// Options says what to show of a scenario. The zero Options shows all of it.
type Options struct {
	Seed   *uint64
	At     float64 // seconds into the run at which the clip begins
	For    float64 // seconds of the run; 0: to the scenario's end
	Speed  float64 // 0: as it happens. It is raised if that would take more than MaxFrames
	Follow string  // the name of whom the camera stays on

	// Progress, if set, is told how many of the ticks have been looked through.
	Progress func(done, total int64)
}

// ErrNothingToShow says that the options name a time or a body that the run does not have.
var ErrNothingToShow = errors.New("there is nothing to show")

// OfScenario plans the clip of a scenario.
func OfScenario(ctx context.Context, s *scenario.Scenario, o Options) (*Clip, error) {
	seconds := cmp.Or(o.For, float64(s.Duration)-o.At)
	if seconds <= 0 {
		return nil, fmt.Errorf("%w: %s ends after %s s", ErrNothingToShow, s.Name, number(float64(s.Duration)))
	}
	seed := *cmp.Or(o.Seed, new(s.FirstSeed()))
	c := &Clip{title: s.Name, subtitle: fmt.Sprint("seed ", seed), follow: o.Follow, closest: 17}
	asked := cmp.Or(o.Speed, 1)
	speed := c.spread(int64(math.Round(o.At*tickRate)), max(1, math.Round(seconds*tickRate)), asked)
	if speed != asked {
		c.Notes = append(c.Notes, fmt.Sprintf("a clip has at most %d frames, so this one plays at %s times the speed; --at and --for show a part", MaxFrames, number(speed)))
	}
	var result *scenario.Result
	length, progress := float64(c.frames[len(c.frames)-1].tick)/tickRate, o.Progress
	c.play = func(ctx context.Context, see watcher) (err error) {
		result, err = s.Run(ctx, scenario.Options{Seed: &seed, Duration: &length, OnTick: progress, OnStart: func(w *engine.World) (func([]world.Event) error, error) {
			return func(events []world.Event) error { return see(w, events) }, nil
		}})
		return cmp.Or(err, ctx.Err())
	}
	if err := c.scout(ctx); err != nil {
		return nil, err
	}
	c.Notes, c.Faults, progress = append(c.Notes, result.Caveats()...), result.Faults, nil
	return c, nil
}

// spread lays frames evenly over some ticks, and returns the speed at which they play.
func (c *Clip) spread(from int64, ticks, speed float64) float64 {
	step := max(1, speed*ticksPerFrame) // slow motion holds each tick for longer
	if ticks/step > MaxFrames {
		step = math.Ceil(ticks / MaxFrames)
		speed = step / ticksPerFrame
	}
	c.ends = from + int64(ticks)
	for i := 0.0; i*step < ticks; i++ {
		c.frames = append(c.frames, frame{tick: from + int64(i*step), seconds: (i + 1) * step / speed / tickRate, speed: speed})
	}
	return speed
}
