package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/atlas"
	"github.com/throng/throng/internal/lab/chronicle"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/world"
)

// What an exported page holds at most, before it is compressed.
const (
	exportFrameBytes = 32 << 20
	exportFrameRate  = 10 // a second
	exportTiles      = 256
	exportOutlooks   = 60 // bodies. With more, nobody's senses and path are kept
)

var exportLimits = chronicle.Limits{Events: 25_000, Stretches: 200_000, Gone: 10_000}

// Export says what of a recording goes into a page.
type Export struct {
	Recording *replay.Recording
	Player    *replay.Player // stands at the start
	To        int64
	Name      string // for a recording that names no scenario
	Version   string
	Folders   []string // of the packs. Only their names are told, should any text hold them
	OnTick    func()
}

// Reel is a stretch of a recording, as a page needs it to show that without a studio.
type Reel struct {
	// Notes say what has been left out.
	Notes []string

	head   reelHead
	frames []reelFrame
	every  int64 // ticks between two frames
	bytes  int
	hide   folderHider
}

// reelHead is `Reel` in timeline/offline.js.
type reelHead struct {
	Name    string                `json:"name"`
	Pack    string                `json:"pack"`
	Seed    string                `json:"seed"`
	Version string                `json:"version"`
	Rate    float64               `json:"rate"`
	Notes   []string              `json:"notes"`
	Frames  []reelFrame           `json:"frames"`
	Chart   atlas.Chart           `json:"chart"`
	Tiles   map[string]atlas.Tile `json:"tiles"`
	View    json.RawMessage       `json:"view"`   // a timelineView
	Events  json.RawMessage       `json:"events"` // of timelineEvent
}

type reelFrame struct {
	Tick    int64   `json:"tick"`
	Hour    float64 `json:"hour"`
	Date    string  `json:"date"`
	Weather string  `json:"weather"`
	Size    int     `json:"size"`
	data    []byte
}

// Film plays the stretch.
func (e Export) Film(ctx context.Context) (*Reel, error) {
	w, past := e.Player.World, chronicle.New(exportLimits)
	first, usual, land := w.Tick(), max(1, int64(w.TickRate()/exportFrameRate)), w.Terrain().Clone()
	r := &Reel{every: usual, hide: hiderOf(e.Folders), head: reelHead{Name: cmp.Or(e.Recording.Origin.Scenario, e.Name), Pack: w.Content.Name(), Seed: fmt.Sprint(e.Recording.Seed),
		Version: e.Version, Rate: w.TickRate(), Chart: atlas.ChartOf(land), Tiles: map[string]atlas.Tile{}}}
	var s scene.Scene
	past.Jump(w)
	s.Note(w, nil, scene.Everywhere)
	crowded := r.shoot(w, &s)
	for w.Tick() < e.To {
		events, err := e.Player.Step()
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		past.See(w, events)
		s.Note(w, events, scene.Everywhere)
		s.Cues = s.Cues[max(0, len(s.Cues)-scene.MostCues):]
		// While there is room, a hit or a line has a frame of its very tick.
		if (w.Tick()-first)%r.every == 0 || w.Tick() == e.To || r.every == usual && len(s.Cues) > 0 {
			crowded = r.shoot(w, &s) || crowded
			r.thin(exportFrameBytes)
		}
		if e.OnTick != nil {
			e.OnTick()
		}
	}
	for key := range r.head.Chart.Keys {
		if len(r.head.Tiles) == exportTiles {
			r.note("The land is too large to be kept in every detail.")
			break
		}
		r.head.Tiles[fmt.Sprint(key.X, key.Z, key.Stride)] = atlas.TileOf(land, key)
	}
	if r.every > usual {
		r.note("The run is long or crowded, so the map has a frame every %s. A shorter stretch (--at, --for) has more.", e.Recording.Time(r.every))
	}
	if crowded {
		r.note("With more than %d in the world, their senses and paths are left out.", exportOutlooks)
	}
	if !land.IsCopyOf(w.Terrain()) {
		r.note("The land changes meanwhile, and is shown as it was at the start.")
	}
	if err := r.tell(e, past, first); err != nil {
		return nil, err
	}
	r.head.Frames, r.head.Notes = r.frames, append([]string{}, r.Notes...)
	return r, nil
}

func (r *Reel) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// shoot adds a frame, and reports whether there are too many bodies for their outlooks.
func (r *Reel) shoot(w *engine.World, s *scene.Scene) (crowded bool) {
	s.Focus = s.Focus[:0]
	for b := range w.Bodies {
		if b.Class != world.Item {
			s.Focus = append(s.Focus, b.ID)
		}
		if crowded = len(s.Focus) > exportOutlooks; crowded {
			s.Focus = s.Focus[:0]
			break
		}
	}
	s.Take(w, scene.Everywhere)
	data := r.hide.frameOf(s)
	r.frames = append(r.frames, reelFrame{w.Tick(), w.Hour(), w.Content.Calendar().Date(w.Day()).String(), w.Word(w.Weather()), len(data), data})
	r.bytes, s.Cues = r.bytes+len(data), s.Cues[:0]
	return crowded
}

// thin drops frames until the rest fit, but never the first or the last.
func (r *Reel) thin(mostBytes int) {
	for r.bytes > mostBytes && len(r.frames) > 2 {
		var kept []reelFrame
		r.every, r.bytes = 2*r.every, 0
		for i, f := range r.frames {
			if (f.Tick-r.frames[0].Tick)%r.every == 0 || i == len(r.frames)-1 {
				kept, r.bytes = append(kept, f), r.bytes+f.Size
			}
		}
		r.frames = kept
	}
}

// tell puts all of a chronicle in the reel.
func (r *Reel) tell(e Export, past *chronicle.Chronicle, first int64) error {
	view, events := past.View(chronicle.Window{From: first, To: e.To, Count: math.MaxInt}), past.Near(chronicle.Search{Count: math.MaxInt})
	if lost := max(view.LostMarks, view.LostEvents); lost > 0 {
		r.note("So much happens that some events before %s are left out.", e.Recording.Time(lost))
	}
	lanes, lanesErr := json.Marshal(timelineViewOf(view, e.Player.Doubts()))
	list, listErr := json.Marshal(timelineEventsOf(events))
	r.head.View, r.head.Events = r.hide.inJSON(lanes), r.hide.inJSON(list)
	return cmp.Or(lanesErr, listErr)
}
