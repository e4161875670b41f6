package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/studio"
)

// mayWritePage is [mayWrite] for --html.
func mayWritePage(path string) error {
	return mayReplace(path, "--html", func(file io.ReaderAt, size int64) error {
		const enough = 512
		start, err := io.ReadAll(io.NewSectionReader(file, 0, min(size, enough)))
		text := strings.ToLower(strings.TrimSpace(strings.TrimPrefix(string(start), "\ufeff")))
		if err == nil && size > 0 && !strings.HasPrefix(text, "<!doctype html") && !strings.HasPrefix(text, "<html") {
			return errors.New("it is not HTML")
		}
		return err
	})
}

// replayPage writes the page even of a replay that parts from its recording, since that may be what is to be reported.
func (a *app) replayPage(ctx context.Context, path, page string, r *replay.Recording, p *replay.Player, to int64) error {
	from, bar := p.World.Tick(), a.progress(cmp.Or(r.Origin.Scenario, path))
	export := studio.Export{Recording: r, Player: p, To: to, Name: filepath.Base(path), Version: version(), Folders: slices.Clone(a.bases),
		OnTick: func() { bar.update(p.World.Tick()-from, to-from) }}
	packs, _ := a.packsOf(&r.Origin, path) // they have been found once
	for _, s := range packs {
		export.Folders = append(export.Folders, s.Place)
	}
	reel, err := export.Film(ctx)
	if bar.end(); ctx.Err() != nil {
		return exit{status: interrupted}
	} else if err != nil {
		return failure(fmt.Errorf("cannot replay %s: %w", path, err))
	} else if err := archive.Replace(page, reel.WriteHTML); err != nil {
		return failure(fmt.Errorf("cannot write %s, which is as it was: %w", page, err))
	}
	for _, note := range reel.Notes {
		a.note("note: %s", strings.ToLower(note[:1])+strings.TrimSuffix(note[1:], "."))
	}
	_, err = fmt.Fprintf(a.stdout, "Wrote %s, from %s to %s\n", page, r.Time(from), r.Time(to))
	return failure(cmp.Or(err, p.Verdict()))
}
