package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/packs"
)

func sources(places []string) (list []content.Source) {
	for _, place := range places {
		list = append(list, content.Source{Place: place})
	}
	return list
}

var demo = content.Source{Place: "valley", Files: packs.Valley()}

// here returns the current folder if that is a pack.
func here() []content.Source {
	if _, err := pack.FromFS(".", os.DirFS(".")); err != nil {
		return nil
	}
	return sources([]string{"."})
}

// named returns the packs of a command that takes them as arguments too.
func (a *app) named(args []string) ([]content.Source, error) {
	for _, place := range args {
		if info, err := os.Stat(place); err == nil && !info.IsDir() && strings.EqualFold(filepath.Ext(place), ".json") {
			return nil, fmt.Errorf("%s is one file: name its pack, the folder that has Server or Scenarios in it", place)
		}
	}
	list := sources(slices.Concat(a.packs, args))
	if list == nil {
		list = here()
	}
	if list == nil {
		return nil, errors.New("the current folder is not a pack, so name one")
	}
	return list, nil
}

func (a *app) open(list []content.Source) (*content.Content, error) {
	c, err := content.Open(content.Options{Packs: list, Bases: sources(a.bases), WithTests: a.withTests, Plugins: a.builders})
	if err != nil {
		return nil, exit{wrongCall, err}
	}
	return c, nil
}

// with opens packs over the bases, for as long as a command takes.
func (a *app) with(list []content.Source, use func(*content.Content) error) error {
	c, err := a.open(list)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // they were only read
	err = use(c)
	if ids := c.FromStarter(); len(ids) > 0 {
		a.note("note: no base is named, so the built-in starter library supplied %s", strings.Join(prose.Cut(ids, 12), ", "))
	}
	return err
}

// scenarioPacks is [app.packsFor] for an argument that may also be a whole pack, or be left out for the demo.
func (a *app) scenarioPacks(args []string) (list []content.Source, loose bool, wanted string) {
	wanted = strings.Join(args, "")
	list, loose = a.packsFor(wanted)
	if len(a.packs) == 0 && isPack(wanted) {
		list, loose, wanted = sources(args), false, ""
	}
	if wanted == "" && len(a.packs) == 0 && list[0].Files != nil {
		wanted = "Demo"
	}
	return list, loose, wanted
}

// packsFor returns the packs to run a scenario with, and whether it is a file on disk.
func (a *app) packsFor(wanted string) (list []content.Source, loose bool) {
	info, err := os.Stat(wanted)
	loose = err == nil && !info.IsDir()
	switch {
	case len(a.packs) > 0:
		return sources(a.packs), loose
	case wanted == "":
		return []content.Source{demo}, false
	case loose && pack.Holding(wanted) != "" && !a.isBase(pack.Holding(wanted)):
		return sources([]string{pack.Holding(wanted)}), true
	case loose:
		return here(), true
	}
	return a.hereOrDemo(), false
}

// isPack reports whether what was given for a scenario is a whole pack, which may have only one.
func isPack(place string) bool {
	if place == "" {
		return false
	}
	p, err := pack.Open(place)
	return err == nil && p.Close() == nil
}

func (a *app) isBase(folder string) bool {
	return slices.ContainsFunc(a.bases, func(base string) bool { return sameFile(folder, base) })
}

// hereOrDemo returns what to look an id up in when no pack is named.
func (a *app) hereOrDemo() []content.Source {
	if list := here(); list != nil || len(a.bases) > 0 {
		return list
	}
	return []content.Source{demo}
}

// packsOrDemo returns the packs of a command whose arguments are ids.
func (a *app) packsOrDemo() []content.Source {
	if len(a.packs) > 0 {
		return sources(a.packs)
	}
	return a.hereOrDemo()
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
