package gates

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/pack"
)

// questions has what a person judges for each sign-off, and the files that it is bound to.
var questions = map[string]struct {
	asks   string
	pieces []art.Piece
}{
	art.SignTurnaround: {"that the turnaround matches the portrait", []art.Piece{art.Turnaround, art.Portrait}},
	art.SignImageTo3D:  {"that a mesh from image-to-3D may be used", []art.Piece{art.Model}},
	art.SignPortrait:   {"that the portrait is in the game's style", []art.Piece{art.Portrait}},
	art.SignTelegraphs: {"that the telegraphs show on low graphics settings", []art.Piece{art.Model}},
	art.SignReview:     {"the boss's review, with its video", []art.Piece{art.Evidence, art.Model}},
}

// needs lists the sign-offs that a subject must have.
func (s *subject) needs() []string {
	m := s.monster
	return slices.DeleteFunc(slices.Clone(art.Signable), func(what string) bool {
		return !map[string]bool{
			art.SignTurnaround: m != nil, art.SignImageTo3D: s.notes.ImageTo3D, art.SignPortrait: m == nil,
			art.SignTelegraphs: m != nil && len(m.Abilities) > 0, art.SignReview: m != nil && m.Boss != nil,
		}[what]
	})
}

// sums hashes the files that a sign-off is bound to, a model's buffers and textures too. If it cannot, the check says why.
func (s *subject) sums(what string) ([]art.Sum, *Check) {
	var files []pack.Entry
	for _, p := range questions[what].pieces {
		e, ok := s.file(p)
		switch {
		case !ok:
			return nil, &Check{"sign-off", Missing, s.absent(p)}
		case p == art.Model && s.body == nil:
			return nil, &Check{"sign-off", Failed, s.unread.Text}
		case p == art.Model:
			files = append(append(files, e), s.modelUses...)
		default:
			if found := s.media(p, "sign-off"); found.Status != Passed {
				return nil, &found
			}
			files = append(files, e)
		}
	}
	var sums []art.Sum
	for _, e := range files {
		sum, err := art.SumOf(e)
		if err != nil {
			return nil, &Check{"sign-off", Failed, fmt.Sprintf("%s: %v", e.UnderRoot(), err)}
		}
		sums = append(sums, sum)
	}
	return sums, nil
}

// signed returns the check of a sign-off, if the subject needs it.
func (s *subject) signed(what string) []Check {
	if !slices.Contains(s.needs(), what) {
		return nil
	}
	now, obstacle := s.sums(what)
	if obstacle != nil {
		return []Check{*obstacle}
	}
	asks, how := questions[what].asks, fmt.Sprintf("throng gates sign %s %s", s.id, what)
	signoff := s.catalog.Signoff(s.id, what, now)
	if signoff == nil {
		return []Check{check("sign-off", Awaiting, "a person must confirm %s (%s)", asks, how)}
	}
	who := fmt.Sprintf("%.80s on %s", signoff.By, signoff.At[:len(time.DateOnly)])
	if changed := signoff.Changed(now); changed != "" && s.given && slices.Contains(questions[what].pieces, art.Model) {
		return []Check{check("sign-off", Awaiting, "no sign-off is for this model: once it is in the pack, a person must confirm %s (%s)", asks, how)}
	} else if changed != "" {
		return []Check{check("sign-off", Awaiting, "the sign-off by %s has lapsed, since %s has changed (%s)", who, changed, how)}
	}
	return []Check{check("sign-off", Passed, "%s confirmed %s", who, asks)}
}

// Sign returns the record that a person has judged a subject's files as they are now. It is the caller's to write.
// If there is no such subject, or it needs no such sign-off, the error is a [content.ErrNotFound].
func Sign(c *content.Content, catalog *art.Catalog, name, what, by string, at time.Time) (*art.Signoff, error) {
	s, err := find(c, catalog, name)
	if err != nil {
		return nil, err
	}
	if s.monster != nil && s.monster.Broken {
		return nil, errors.New(s.breakage())
	}
	if what = strings.ToLower(what); what == art.SignImageTo3D && !s.notes.ImageTo3D {
		return nil, notFound{fmt.Errorf("%s needs no such sign-off, since art.json does not give it imageTo3d", s.id)}
	} else if !slices.Contains(s.needs(), what) {
		return nil, notFound{fmt.Errorf("%s is signed off for %s, not %q", s.id, diag.Either(s.needs()), what)}
	}
	s.load()
	sums, obstacle := s.sums(what)
	if obstacle != nil {
		return nil, fmt.Errorf("there is nothing to sign: %s", obstacle.Text)
	}
	return &art.Signoff{Subject: s.id, What: what, By: by, At: at.UTC().Format(time.RFC3339), Files: sums}, nil
}
