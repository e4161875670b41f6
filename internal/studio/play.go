package studio

import (
	"cmp"
	"context"
	"encoding/json"
	"sync"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/avatar"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/world"
)

// playBody is someone as the page's store has it.
type playBody struct {
	ID   bodyID `json:"id"`
	Name string `json:"name"`
}

func playBodyOf(w *engine.World, id world.ID) *playBody {
	if !w.Has(id) {
		return nil
	}
	return &playBody{bodyID(id), w.Name(id)}
}

// playOrder is what a call about a player may have.
type playOrder struct {
	Player, Target bodyID
	Direction      geom.Vec2
	Speed          float64
	UnderWay       bool
}

// playSteps takes the steps that something works out from the head.
func (s *Studio) playSteps(plan func(*scenario.Live) ([]string, error)) (_ nothing, err error) {
	var steps []string
	now := s.world()
	if refusal := now.Ask(func(l *scenario.Live) { steps, err = plan(l) }); refusal != nil {
		return nothing{}, refusal
	}
	for _, step := range steps {
		err = cmp.Or(err, now.Perform(step))
	}
	return nothing{}, err
}

func (s *Studio) servePlay() {
	palettes := &memo[nothing, *avatar.Palette]{most: 1}
	answer(s, "play-palette", func(context.Context, nothing) (*avatar.Palette, error) {
		packs := s.packs()
		return palettes.get(packs, nothing{}, func() (*avatar.Palette, error) { return avatar.PaletteOf(packs.Content), nil })
	})
	answer(s, "play-spawn", s.playSpawn)
	answer(s, "play-step", func(_ context.Context, step json.RawMessage) (nothing, error) {
		return nothing{}, s.world().Perform(string(step))
	})
	answer(s, "play-day", func(_ context.Context, in struct{ Days int16 }) (nothing, error) {
		return s.playSteps(func(l *scenario.Live) ([]string, error) { return avatar.TurnPage(l.World(), int(in.Days)) })
	})
	answer(s, "play-take", func(_ context.Context, in playOrder) (nothing, error) {
		return s.playSteps(func(l *scenario.Live) ([]string, error) { return avatar.TakeOver(l, world.ID(in.Player)), nil })
	})
	answer(s, "play-steer", func(_ context.Context, in playOrder) (nothing, error) {
		return s.playSteps(func(l *scenario.Live) ([]string, error) {
			return avatar.Steer(l.World(), world.ID(in.Player), in.Direction, in.Speed)
		})
	})
	answer(s, "play-approach", func(_ context.Context, in playOrder) (out struct {
		Done bool `json:"done"`
	}, err error) {
		_, err = s.playSteps(func(l *scenario.Live) (steps []string, err error) {
			steps, out.Done, err = avatar.Approach(l.World(), world.ID(in.Player), world.ID(in.Target), in.Speed, in.UnderWay)
			return steps, err
		})
		return out, err
	})
	answer(s, "play-players", func(context.Context, nothing) ([]*playBody, error) {
		players := []*playBody{}
		s.world().Look(func(w *engine.World) {
			for b := range w.Players {
				players = append(players, playBodyOf(w, b.ID))
			}
		})
		return players, nil
	})
	s.servePlayView()
	s.servePlaySaving()
}

// playSpawn returns the first who has come, or nil for an item.
func (s *Studio) playSpawn(_ context.Context, order avatar.Order) (first *playBody, err error) {
	var list, entry, name string
	now := s.world()
	refusal := now.Ask(func(l *scenario.Live) { list, entry, name, err = order.Entry(l) })
	if err := cmp.Or(refusal, err); err != nil {
		return nil, err
	} else if list == "" {
		return nil, now.Perform(entry)
	} else if err := now.Bring(list, entry); err != nil {
		return nil, err
	}
	now.Look(func(w *engine.World) { first = playBodyOf(w, w.Called(name)) })
	return first, nil
}

type playView struct {
	*avatar.View
	Target *playBody     `json:"target"`
	Notes  []avatar.Note `json:"notes"`
	XP     float64       `json:"xp"`
}

func (s *Studio) servePlayView() {
	var (
		mutex sync.Mutex
		now   *session.Session
		news  *avatar.News // of that
	)
	s.starts = append(s.starts, func(next *session.Session) {
		mutex.Lock()
		defer mutex.Unlock()
		now, news = next, new(avatar.News)
		next.Chronicle(session.Watcher{See: news.See})
	})
	answer(s, "play-view", func(_ context.Context, in playOrder) (out *playView, _ error) {
		mutex.Lock()
		defer mutex.Unlock()
		now.Look(func(w *engine.World) {
			if v := avatar.ViewOf(w, world.ID(in.Player), world.ID(in.Target)); v != nil {
				out = &playView{View: v, Target: playBodyOf(w, v.Target)}
				out.Notes, out.XP = news.Latest(w, world.ID(in.Player))
			}
		})
		return out, nil
	})
}
