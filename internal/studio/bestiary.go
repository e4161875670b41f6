package studio

import (
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/cards"
)

// bestiary is what has been worked out for that tab.
type bestiary struct {
	*Studio
	catalogs  memo[nothing, *art.Catalog]
	portraits memo[string, *cards.Picture]
}

func (s *Studio) serveBestiary() {
	b := &bestiary{Studio: s}
	b.portraits.most = 1000
	s.servePicture("portrait", b.portrait)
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
