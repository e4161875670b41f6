package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/studio"
)

// mayWritePage is [mayWrite] for --html.
func mayWritePage(path string) error {
	if path == "-" {
		return errors.New("--html needs a file, and cannot go to standard output")
	} else if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	file, size, err := archive.OpenFile(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	const enough = 512
	start, err := io.ReadAll(io.LimitReader(file, enough))
	text := strings.ToLower(strings.TrimSpace(strings.TrimPrefix(string(start), "\ufeff")))
	if err == nil && size > 0 && !strings.HasPrefix(text, "<!doctype html") && !strings.HasPrefix(text, "<html") {
		return fmt.Errorf("will not write over %s: it is not HTML", path)
	}
	return err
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
