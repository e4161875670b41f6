package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// distinct refuses two flags that name one file.
func distinct(paths map[string]string) error {
	flags := slices.Sorted(maps.Keys(paths))
	for i, flag := range flags {
		for _, other := range flags[:i] {
			if a, b := paths[flag], paths[other]; a != "" && b != "" && (filepath.Clean(a) == filepath.Clean(b) || sameFile(a, b)) {
				return fmt.Errorf("%s and %s name the same file", other, flag)
			}
		}
	}
	return nil
}

// mayWrite refuses, before a run that may be long, a path that cannot be written or whose file is something else.
func mayWrite(path string, kind archive.Kind) error {
	if path == "" {
		return nil
	}
	return mayReplace(path, "a "+kind.Noun, func(file io.ReaderAt, size int64) error {
		if _, err := archive.Open(file, size, kind); errors.Is(err, archive.ErrForeign) {
			return err
		}
		return nil
	})
}

// mayReplace refuses a path that cannot be written, or whose file the test finds to be of another kind.
func mayReplace(path, what string, foreign func(io.ReaderAt, int64) error) error {
	if path == "-" {
		return fmt.Errorf("%s needs a file, and cannot go to standard output", what)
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
	if err := foreign(file, size); err != nil {
		return fmt.Errorf("will not write over %s: %w", path, err)
	}
	return nil
}

func writeSave(path string, origin origin, save func(io.Writer, func(*archive.Writer) error) error) error {
	err := archive.Replace(path, func(to io.Writer) error {
		return save(to, func(file *archive.Writer) error { return file.Write(replay.OriginPart, 0, new(origin(path))) })
	})
	if err != nil {
		return fmt.Errorf("cannot save to %s, which is as it was: %w", path, err)
	}
	return nil
}

// recordTo returns what starts a recording, and what ends it.
func recordTo(path string, origin origin) (start func(*engine.World) (func([]world.Event) error, error), end func() error) {
	var file *os.File
	var recorder *replay.Recorder
	explain := func(err error) error {
		if err != nil {
			return fmt.Errorf("cannot record to %s: %w", path, err)
		}
		return nil
	}
	start = func(w *engine.World) (_ func([]world.Event) error, err error) {
		if file, err = os.Create(path); err == nil {
			recorder, err = replay.Record(w, file, origin(path))
		}
		return func(events []world.Event) error { return explain(recorder.See(events)) }, explain(err)
	}
	return start, func() (err error) {
		if recorder != nil {
			err = recorder.Close()
		}
		if file != nil {
			err = cmp.Or(err, file.Close())
		}
		return explain(err)
	}
}

// resume is run, from a save.
func (a *app) resume(ctx context.Context, wanted string, o scenario.Options, f *runFlags) error {
	file, size, err := archive.OpenFile(f.resume)
	if err != nil {
		return err
	}
	refuse := func(err error) error { return failure(fmt.Errorf("cannot resume %s: %w", f.resume, err)) }
	// It is read whole, so that --save can replace it on Windows too.
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	if err = cmp.Or(err, file.Close()); err != nil {
		return refuse(err)
	}
	var was replay.Origin
	save, err := engine.OpenSave(bytes.NewReader(data), size)
	if err == nil {
		_, err = save.Find(replay.OriginPart, &was)
	}
	if err != nil {
		return refuse(err)
	}
	list, err := a.packsOf(&was, f.resume)
	if err != nil {
		return err
	}
	return a.with(list, func(c *content.Content) error {
		w, changes, err := engine.LoadSave(c, save, o.Workers)
		if err != nil {
			return refuse(err)
		}
		a.noteChanges(changes, "save")
		s, entry, loose, err := a.scenarioOf(c, wanted, &was, f.resume)
		if err != nil {
			return err
		}
		return a.run(s, a.originOf(list, entry, loose), o, f, func(o scenario.Options) (*scenario.Result, error) { return s.Resume(ctx, w, save, o) })
	})
}

// scenarioOf returns the scenario to resume with: the one that is named, or else the save's own if that still loads.
func (a *app) scenarioOf(c *content.Content, wanted string, was *replay.Origin, file string) (s *scenario.Scenario, entry pack.Entry, loose bool, err error) {
	name := cmp.Or(wanted, was.Scenario)
	if wanted == "" && was.File.Absolute != "" {
		if path, found := locate(was.File, file); found { // else it may have moved with its pack
			name = path
		}
	}
	if name == "" {
		return scenario.Unscripted(c, filepath.Base(file)), entry, false, nil
	}
	if info, problem := os.Stat(name); problem == nil && !info.IsDir() {
		entry, loose = pack.Loose(name), true
	} else if entry, err = findScenario(c, name); err != nil && wanted != "" {
		return nil, entry, false, exit{wrongCall, err}
	}
	if err == nil {
		s, err = scenario.LoadToResume(c, entry)
	}
	if err != nil && wanted == "" {
		a.note("note: the scenario %s does not load, so the world goes on without its script:\n%v", diag.Printable(was.Scenario), err)
		entry.ID = was.Scenario
		return scenario.Unscripted(c, was.Scenario), entry, loose, nil
	}
	return s, entry, loose, failure(err)
}

func (a *app) noteChanges(changes *engine.Changes, noun string) {
	if len(changes.Files) > 0 {
		a.note("note: the content differs from that of the %s, in %s", noun, someOf(changes.Files))
	}
	for _, m := range changes.Missing {
		a.note("note: %s", diag.Printable(m.String()))
	}
}

func someOf(names []string) string { return diag.Printable(prose.First(names, 5)) }
