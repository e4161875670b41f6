package gates

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/batch"
	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/pack"
)

// Options says what to judge.
type Options struct {
	// Subjects are monsters' ids and NpcIds. Without any, they are all of the packs' own.
	Subjects []string
	// Model, if set, takes the place of the subjects' models.
	Model *pack.Entry
	// Progress, if set, is told how many of the subjects are done.
	Progress func(done, total int64)
}

// subject is a monster or a townsperson, with its art. One goroutine owns it.
type subject struct {
	id      string
	monster *monster.Monster // nil for a townsperson
	content *content.Content
	catalog *art.Catalog
	notes   art.Notes

	model     *pack.Entry // nil if it has none
	given     bool        // it is not the pack's, but tried in its place
	body      *body       // nil if that cannot be read
	unread    Check       // which this then says
	modelUses []pack.Entry
}

// Judge fills the table. If a subject does not exist, the error is a [content.ErrNotFound].
func Judge(ctx context.Context, c *content.Content, catalog *art.Catalog, o Options) (*Report, error) {
	r, subjects := &Report{Monsters: []Row{}, Townsfolk: []Row{}}, []*subject(nil)
	if len(o.Subjects) == 0 {
		o.Subjects, r.Faults = everyone(c)
	}
	for _, name := range o.Subjects {
		s, err := find(c, catalog, name)
		if err != nil {
			return nil, err
		}
		if o.Model != nil {
			s.model, s.given = o.Model, true
		}
		if !slices.ContainsFunc(subjects, func(other *subject) bool { return other.id == s.id }) {
			subjects = append(subjects, s)
		}
	}
	if len(subjects)+len(r.Faults) == 0 {
		return nil, errors.New("there is nobody to judge: a pack has monsters in Monsters/bestiary.json, and townsfolk in Schedules")
	}
	rows, advance := make([]Row, len(subjects)), batch.Counter(o.Progress)
	batch.Each(ctx, len(subjects), min(runtime.GOMAXPROCS(0), 8), func(i int) {
		rows[i], subjects[i].body = subjects[i].judge(ctx), nil // so that only a few models are held at once
		advance(int64(len(subjects)))
	})
	for i, s := range subjects {
		if s.monster != nil {
			r.Monsters = append(r.Monsters, rows[i])
		} else {
			r.Townsfolk = append(r.Townsfolk, rows[i])
		}
	}
	r.sumUp()
	return r, ctx.Err()
}

// everyone lists the packs' own monsters, by level, and townsfolk; and the faults that may hide more.
func everyone(c *content.Content) (ids, faults []string) {
	monsters := slices.Clone(c.Bestiary().Monsters)
	slices.SortStableFunc(monsters, func(a, b *monster.Monster) int { return a.Level - b.Level })
	for _, m := range monsters {
		if m.Own {
			ids = append(ids, m.ID)
		}
	}
	for _, s := range c.Book().Schedules {
		if s.Own && s.NpcID != "" {
			ids = append(ids, s.NpcID)
		}
	}
	// Any error may be why: which file would have held whom cannot be known.
	return ids, allTold(slices.DeleteFunc(c.Diagnostics(), func(d diag.Diagnostic) bool { return d.Severity != diag.Error }))
}

func allTold(list []diag.Diagnostic) (texts []string) {
	for _, d := range list {
		texts = append(texts, told(d))
	}
	return texts
}

func told(d diag.Diagnostic) string {
	if d.Span.File == nil {
		return d.WholeMessage()
	} else if d.Span.File.Text == "" {
		return d.Span.Path() + ": " + d.WholeMessage()
	}
	return d.Span.String() + ": " + d.WholeMessage()
}

// notFound keeps the words of a search that failed.
type notFound struct{ error }

func (notFound) Is(target error) bool { return target == content.ErrNotFound }

func find(c *content.Content, catalog *art.Catalog, name string) (*subject, error) {
	s := &subject{monster: c.Bestiary().Monster(strings.ToLower(name)), content: c, catalog: catalog}
	if s.monster != nil {
		s.id = s.monster.ID
	} else if id, err := timeline.FindNpc(c.Book(), name); err == nil {
		s.id = id
	} else if meant := diag.Closest(name, c.Bestiary().IDs()); meant != "" {
		return nil, fmt.Errorf("%w monster or townsperson %q; did you mean %q?", content.ErrNotFound, name, meant)
	} else if len(c.Book().Schedules) == 0 {
		return nil, fmt.Errorf("%w monster %q, nor any townsperson", content.ErrNotFound, name)
	} else {
		return nil, notFound{fmt.Errorf("there is no monster %q, and %w", name, err)}
	}
	s.id = catalog.Subject(s.id)
	if e, ok := catalog.File(s.id, art.Model); ok {
		s.model = &e
	}
	s.notes = catalog.Notes(s.id)
	return s, nil
}

func (s *subject) judge(ctx context.Context) Row {
	s.load()
	if s.monster != nil {
		return s.monsterRow(ctx)
	}
	return s.townspersonRow()
}
