package studio

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/atlas"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// mapWish is what a page wants to see. Each one that it sends lets one more frame come, so that none waits for a slow page.
type mapWish struct {
	Area                       *[4]float64 // the least x and z, and the greatest; without it, everywhere
	Selected, Followed, Player bodyID
}

func (w *mapWish) area() scene.Area {
	if w.Area == nil {
		return scene.Everywhere
	}
	corner := func(x, z float64) geom.Vec2 {
		return geom.Vec2{X: geom.Clamp(x, -geom.MaxCoordinate, geom.MaxCoordinate), Z: geom.Clamp(z, -geom.MaxCoordinate, geom.MaxCoordinate)}
	}
	return scene.Area{Min: corner(w.Area[0], w.Area[1]), Max: corner(w.Area[2], w.Area[3])}
}

// mapLand is a copy of the terrain that is shown, from which tiles are cut while the world goes on.
type mapLand struct {
	mutex   sync.Mutex
	copy    *terrain.Terrain
	version int
}

func (l *mapLand) of(w *engine.World) (*terrain.Terrain, int) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !l.copy.IsCopyOf(w.Terrain()) {
		l.copy, l.version = w.Terrain().Clone(), l.version+1
	}
	return l.copy, l.version
}

func (s *Studio) serveMap() {
	land := new(mapLand)
	// A map is named by its id. Without one it is the world's.
	ground := func(id *string) (t *terrain.Terrain, err error) {
		if id == nil {
			s.world().Look(func(w *engine.World) { t, _ = land.of(w) })
		} else if t, err = s.packs().Map(jsondoc.Name{Text: *id}); t == nil && err == nil {
			t = terrain.New(terrain.Grass)
		}
		return t, err
	}
	answer(s, "chart", func(_ context.Context, in struct{ Map *string }) (atlas.Chart, error) {
		t, err := ground(in.Map)
		if err != nil {
			return atlas.Chart{}, err
		}
		return atlas.ChartOf(t), nil
	})
	answer(s, "tile", func(_ context.Context, in struct {
		Map *string
		atlas.Key
	}) (atlas.Tile, error) {
		t, err := ground(in.Map)
		if err = errors.Join(err, in.Check()); err != nil {
			return atlas.Tile{}, err
		}
		return atlas.TileOf(t, in.Key), nil
	})
	stream(s, "map", func(ctx context.Context, socket *websocket.Conn) {
		const mostBlocks = 400 // more than have labels
		v, shown := &mapViewer{scene: scene.Scene{MostBlocks: mostBlocks}, share: 40, stirs: make(chan struct{}, 1)}, s.world()
		stop := shown.Watch(session.Watcher{Jump: v.jump, See: v.see})
		defer stop()
		v.serve(ctx, socket, shown, func(w *engine.World, wish *mapWish) {
			v.area, v.scene.Viewer, v.scene.Focus = wish.area(), world.ID(wish.Player), append(v.scene.Focus[:0], world.ID(wish.Selected), world.ID(wish.Followed))
			v.scene.Take(w, v.area)
			v.scene.Cues, v.noted.Cues = v.noted.Cues, v.scene.Cues[:0]
			_, v.scene.Land = land.of(w)
		})
	})
	stream(s, "cast", func(ctx context.Context, socket *websocket.Conn) {
		v := &mapViewer{share: 150}
		v.serve(ctx, socket, s.world(), func(w *engine.World, wish *mapWish) {
			v.scene.Viewer = world.ID(wish.Player)
			v.scene.TakeBodies(w, scene.Everywhere)
			v.scene.Items, v.scene.Pins = v.scene.Items[:0], v.scene.Pins[:0]
		})
	})
}

// mapViewer sends one page the frames of one session.
type mapViewer struct {
	scene scene.Scene
	// share is how many times as long as it held the session it leaves a running world alone.
	share time.Duration
	stirs chan struct{}

	// The session's lock guards these.
	noted scene.Scene // only its cues
	area  scene.Area
}

func (v *mapViewer) stir() {
	select {
	case v.stirs <- struct{}{}:
	default:
	}
}

func (v *mapViewer) jump(w *engine.World) {
	v.noted.Cues = v.noted.Cues[:0]
	v.see(w, nil)
}

func (v *mapViewer) see(w *engine.World, events []world.Event) {
	v.noted.Note(w, events, v.area)
	if extra := len(v.noted.Cues) - scene.MostCues; extra > 4*scene.MostCues { // the page has stopped asking
		v.noted.Cues = slices.Delete(v.noted.Cues, 0, extra)
	}
	v.stir()
}

// readWishes keeps the latest in a channel, until the page has gone.
func readWishes(ctx context.Context, socket *websocket.Conn, wishes chan mapWish) {
	for {
		var wish mapWish
		if wsjson.Read(ctx, socket, &wish) != nil {
			return
		}
		select {
		case <-wishes:
		default:
		}
		wishes <- wish
	}
}

func (v *mapViewer) serve(ctx context.Context, socket *websocket.Conn, shown *session.Session, take func(*engine.World, *mapWish)) {
	const (
		soonest = 15 * time.Millisecond
		latest  = 2 * time.Second
		polled  = 100 * time.Millisecond // a paused world changes too, when someone is brought in
	)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	wishes := make(chan mapWish, 1)
	go func() {
		defer cancel()
		readWishes(ctx, socket, wishes)
	}()
	var wish mapWish
	var frame, sent []byte
	for asked := false; ; {
		var stirs <-chan struct{}
		var poll <-chan time.Time
		if asked {
			stirs, poll = v.stirs, time.After(polled)
		}
		select {
		case wish = <-wishes:
		case <-stirs:
		case <-poll:
		case <-ctx.Done():
			return
		}
		var held time.Duration
		shown.Look(func(w *engine.World) {
			start := time.Now()
			take(w, &wish)
			held = time.Since(start)
		})
		rest := v.share * held
		if !shown.Status().Playing {
			rest = 4 * held
		}
		due := time.After(min(max(rest, soonest), latest))
		frame = v.scene.AppendFrame(frame[:0])
		if asked = bytes.Equal(frame, sent); !asked && socket.Write(ctx, websocket.MessageBinary, frame) != nil {
			return
		}
		frame, sent = sent, frame
		select {
		case <-due:
		case <-ctx.Done():
		}
	}
}

// Busy is [session.Session.Busy], by which what a viewer costs is measured.
func (s *Studio) Busy() (tick int64, held time.Duration) { return s.world().Busy() }
