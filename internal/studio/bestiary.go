package studio

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/cards"
	"github.com/throng/throng/internal/lab/fairness"
	"github.com/throng/throng/internal/lab/gates"
)

// bestiary is what has been worked out for that tab.
type bestiary struct {
	*Studio
	catalogs  memo[nothing, *art.Catalog]
	portraits memo[string, *cards.Picture]
	trials    memo[bestiaryTrial, *fairness.Report]
	tables    memo[string, *gates.Report] // by subject; "" for everyone
	drawing   sync.Mutex                  // of heat maps, since those of one report share its ground
}

// bestiaryTrial is a monster against the usual players, at some round trip.
type bestiaryTrial struct {
	ID    string
	RttMs uint32
}

func (s *Studio) serveBestiary() {
	b := &bestiary{Studio: s}
	b.portraits.most, b.trials.most, b.tables.most = 1000, 32, 1000
	s.servePicture("portrait", b.portrait)
	s.servePicture("heat-map", b.heatMap)
	answer(s, "bestiary", func(context.Context, nothing) (map[string]any, error) {
		all := s.packs().Bestiary()
		return map[string]any{"cards": cards.All(all), "partial": all.Partial, "rttMs": fairness.Defaults().RoundTrip.Milliseconds()}, nil
	})
	answer(s, "monster", func(_ context.Context, in struct{ ID string }) (*cards.Page, error) {
		m, err := s.packs().Monster(jsondoc.Name{Text: in.ID})
		if err != nil {
			return nil, err
		}
		return cards.PageOf(m), nil
	})
	answer(s, "fairness", func(_ context.Context, in bestiaryTrial) (map[string]any, error) {
		report, err := b.fairness(in)
		return map[string]any{"report": report, "rttMs": in.RttMs, "players": new(in.options()).String()}, err
	})
	answer(s, "gates", func(_ context.Context, in struct{ ID string }) (*gates.Report, error) { return b.gates(in.ID) })
}

// servePicture serves GET /api/NAME.
func (s *Studio) servePicture(name string, find func(*http.Request) (*cards.Picture, error)) {
	s.mux.HandleFunc("GET /api/"+name, func(w http.ResponseWriter, r *http.Request) {
		var data io.ReadCloser
		picture, err := find(r)
		if err == nil {
			data, err = picture.Open()
		}
		if errors.Is(err, diag.ErrNotFound) {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		} else if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		defer func() { _ = data.Close() }() // it was only read
		w.Header().Set("Content-Type", picture.Type)
		_, _ = io.Copy(w, data) // the page has gone
	})
}

// catalog returns the packs' art, and with it any errors of art.json and the sign-offs.
func (b *bestiary) catalog(packs *shelf) (*art.Catalog, error) {
	return b.catalogs.get(packs, nothing{}, func() (*art.Catalog, error) {
		log := new(diag.Log)
		catalog := packs.Art(log)
		return catalog, log.Err()
	})
}

func (b *bestiary) portrait(r *http.Request) (*cards.Picture, error) {
	packs, id := b.packs(), r.FormValue("id")
	return b.portraits.get(packs, strings.ToLower(id), func() (*cards.Picture, error) {
		catalog, _ := b.catalog(packs) // Problems has its faults
		return cards.Portrait(packs.Content, catalog, id)
	})
}

func (t bestiaryTrial) options() fairness.Options {
	o := fairness.Defaults()
	o.RoundTrip = time.Duration(t.RttMs) * time.Millisecond
	return o
}

func (b *bestiary) fairness(t bestiaryTrial) (*fairness.Report, error) {
	packs := b.packs()
	return b.trials.get(packs, t, func() (*fairness.Report, error) {
		m, err := packs.Monster(jsondoc.Name{Text: t.ID})
		if err != nil {
			return nil, err
		}
		report, err := fairness.Judge(packs.ctx, packs.Content, m, t.options())
		return report, cmp.Or(context.Cause(packs.ctx), err)
	})
}

func (b *bestiary) heatMap(r *http.Request) (*cards.Picture, error) {
	rtt, err := strconv.ParseUint(r.FormValue("rttMs"), 10, 32)
	if err != nil {
		return nil, errors.New("rttMs is a whole number of milliseconds")
	}
	report, err := b.fairness(bestiaryTrial{r.FormValue("id"), uint32(rtt)})
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(report.Abilities, func(a *fairness.Ability) bool { return a.ID == r.FormValue("ability") })
	if i < 0 {
		return nil, diag.NotFound("ability", r.FormValue("ability"), nil)
	}
	b.drawing.Lock()
	defer b.drawing.Unlock()
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	picture, err := report.Abilities[i].HeatMap()
	if err != nil {
		return nil, err
	}
	return cards.Drawn(picture)
}

// gates judges one subject, or everyone. Like the command, it gives no table while the art's files have an error.
func (b *bestiary) gates(id string) (*gates.Report, error) {
	packs := b.packs()
	return b.tables.get(packs, id, func() (*gates.Report, error) {
		catalog, err := b.catalog(packs)
		if err = cmp.Or(packs.SettingsErr(), err); err != nil {
			return nil, err
		}
		var o gates.Options
		if id != "" {
			o.Subjects = []string{id}
		}
		report, err := gates.Judge(packs.ctx, packs.Content, catalog, o)
		return report, cmp.Or(context.Cause(packs.ctx), err)
	})
}
