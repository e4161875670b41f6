// Package clip draws a run from above, as an animated GIF.
//
// [OfScenario] and [OfMonster] plan a [Clip], and [Clip.Write] draws it. The run is played once to see where the camera
// must be, and again to be drawn, so only one frame is ever held. The same call gives the same bytes.
package clip

import (
	"context"
	"image"
	"io"
	"math"
	"slices"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	// FrameRate is the frames in a second of a clip.
	FrameRate = 15
	// MaxFrames is the most that a clip has. A longer run is sped up.
	MaxFrames = 60 * FrameRate

	tickRate      = world.DefaultTickRate
	ticksPerFrame = tickRate / FrameRate
)

// The sizes of a picture, in pixels.
var (
	DefaultSize = image.Pt(640, 480)
	MinSize     = image.Pt(320, 240)
	MaxSize     = image.Pt(1920, 1440)
)

// watcher is told of the world as it begins, and after each step.
type watcher func(*engine.World, []world.Event) error

// Clip is a plan of frames over a run.
type Clip struct {
	// Notes says, in words for the user, where the clip is not what was asked for, or the run only approximate.
	Notes []string
	// Faults are those of the minds in the run.
	Faults []string

	title, subtitle string
	play            func(context.Context, watcher) error // the same run each time, through the last frame
	frames          []frame
	ends            int64     // the tick after those of the last frame
	chapters        []chapter // of an evidence clip
	subject         world.ID  // likewise
	aggroRadius     float64   // likewise, if it has one
	closest         float64   // the fewest blocks that the picture's height shows
	follow          string
	comment         string // of an evidence clip: what it was made from

	// What the first playing finds.
	ground  *terrain.Terrain
	species []species // the first creatures and monsters that the camera meets
}

// frame is one picture.
type frame struct {
	tick    int64
	seconds float64 // into the clip, at its end
	speed   float64
	hurried bool // it is faster than the rest of the clip

	box   scene.Area // that should be seen
	heat  float64    // how much is happening there
	light int        // from 0 to fullLight
	beat  scene.CueKind
}

// chapter is a beat of an evidence clip.
type chapter struct {
	name, caption string
	first         int // frame
}

func (c *Clip) chapter(name string) chapter {
	return c.chapters[slices.IndexFunc(c.chapters, func(c chapter) bool { return c.name == name })]
}

// Frames returns how many the clip has.
func (c *Clip) Frames() int { return len(c.frames) }

// Seconds returns how long the clip lasts.
func (c *Clip) Seconds() float64 { return c.frames[len(c.frames)-1].seconds }

// Simulated returns the seconds of the run that it shows.
func (c *Clip) Simulated() float64 {
	return float64(c.ends-c.frames[0].tick) / tickRate
}

// watch plays the run, and calls each when a frame is due. The scene then has the cues since the frame before.
func (c *Clip) watch(ctx context.Context, area func(frame int) scene.Area, each func(int, *engine.World, *scene.Scene) error) error {
	var s scene.Scene
	next := 0
	return c.play(ctx, func(w *engine.World, events []world.Event) error {
		if next == len(c.frames) {
			return nil
		}
		// At a great speed most of what happens lies between two frames, and only the last of it is shown.
		const mostCues = 4096
		if s.Note(w, events, area(next)); len(s.Cues) > 2*mostCues {
			s.Cues = s.Cues[:copy(s.Cues, s.Cues[len(s.Cues)-mostCues:])]
		}
		for ; next < len(c.frames) && c.frames[next].tick <= w.Tick(); next++ {
			if err := each(next, w, &s); err != nil {
				return err
			}
			s.Cues = s.Cues[:0]
		}
		if w.Tick() < c.frames[0].tick {
			s.Cues = s.Cues[:0]
		}
		return ctx.Err()
	})
}

// Write draws the clip at a size from [MinSize] to [MaxSize]. Progress, if set, is told how many of the frames are done.
func (c *Clip) Write(ctx context.Context, to io.Writer, size image.Point, progress func(done, total int64)) error {
	p := newPainter(c, size)
	views := c.aim(p.stage)
	file := newEncoder(to, size, c.palette(views, p.stage))
	if c.comment != "" {
		file.comment(c.comment)
	}
	shown := 0
	err := c.watch(ctx, func(i int) scene.Area { return views[i].area(p.stage) }, func(i int, w *engine.World, s *scene.Scene) error {
		s.Take(w, views[i].area(p.stage))
		p.paint(i, views[i], s, w.Terrain())
		if progress != nil {
			progress(int64(i+1), int64(len(c.frames)))
		}
		// Delays are whole hundredths, so each makes up for the rounding of those before it.
		delay := int(math.Round(c.frames[i].seconds*100)) - shown
		shown += delay
		return file.add(p.picture, delay)
	})
	if err != nil {
		return err
	}
	return file.close()
}

func xy(x, y float64) geom.Vec2 { return geom.Vec2{X: x, Z: y} }
