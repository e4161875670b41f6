package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/pack"
)

// origin returns what a run is made with, as a file at some path should note it.
type origin func(path string) replay.Origin

func (a *app) originOf(packs []content.Source, scenario pack.Entry, loose bool) origin {
	return func(path string) replay.Origin {
		o := replay.Origin{WithTests: a.withTests, Scenario: scenario.ID}
		for _, s := range packs {
			if o.Demo = s.Files != nil; !o.Demo {
				o.Packs = append(o.Packs, placeOf(s.Place, path))
			}
		}
		for _, base := range a.bases {
			o.Bases = append(o.Bases, placeOf(base, path))
		}
		if loose {
			o.File = placeOf(scenario.Path(), path)
		}
		return o
	}
}

func placeOf(place, file string) replay.Place {
	absolute, placeErr := filepath.Abs(place)
	folder, folderErr := filepath.Abs(filepath.Dir(file))
	if place == pack.Game || cmp.Or(placeErr, folderErr) != nil {
		return replay.Place{Absolute: place}
	}
	relative, _ := filepath.Rel(folder, absolute) // there is none to another drive
	return replay.Place{Absolute: absolute, Relative: filepath.ToSlash(relative)}
}

// locate returns where a place that a file names is now: beside the file if they have moved together, or else where it was.
func locate(place replay.Place, file string) (path string, found bool) {
	if place.Absolute == pack.Game {
		return pack.Game, true
	}
	paths := []string{filepath.Join(filepath.Dir(file), filepath.FromSlash(place.Relative)), place.Absolute}
	if place.Relative == "" {
		paths = paths[1:]
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && (!info.IsDir() || isPack(path)) {
			return path, true
		}
	}
	return place.Absolute, false
}

// packsOf returns the packs to open a save or a recording with: those that are named, or else those that it was made with. The same goes for the bases.
func (a *app) packsOf(o *replay.Origin, file string) ([]content.Source, error) {
	all := func(places []replay.Place, flag string) (paths []string, err error) {
		for _, place := range places {
			path, found := locate(place, file)
			if paths = append(paths, path); !found {
				return nil, fmt.Errorf("%s was made with %s, which is not there: say where it is with %s", file, path, flag)
			}
		}
		return paths, nil
	}
	var packsErr, basesErr error
	if a.withTests = a.withTests || o.WithTests; len(a.bases) == 0 {
		a.bases, basesErr = all(o.Bases, "--base")
	}
	if len(a.packs) > 0 {
		return sources(a.packs), basesErr
	} else if o.Demo {
		return []content.Source{demo}, basesErr
	}
	packs, packsErr := all(o.Packs, "--pack")
	if len(packs) == 0 && o.Scenario == "" { // a program saved it
		return a.hereOrDemo(), cmp.Or(packsErr, basesErr)
	}
	return sources(packs), cmp.Or(packsErr, basesErr)
}

// originAfter returns the origin of a file that is made from another, once [app.packsOf] has found that one's packs.
func (a *app) originAfter(was *replay.Origin, file string) origin {
	packs, _ := a.packsOf(was, file)
	scenario, loose := pack.Entry{ID: was.Scenario}, was.File.Absolute != ""
	if loose {
		path, _ := locate(was.File, file)
		scenario = pack.Loose(path)
	}
	return a.originOf(packs, scenario, loose)
}
