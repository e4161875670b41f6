package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/blockout"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// blockoutFlags are those of one call.
type blockoutFlags struct {
	out, outfit    string
	force, noSheet bool

	elsewhere map[string]string // by a path that is not to be written, the file that already is that piece
}

func (a *app) blockoutCommand() *cobra.Command {
	var o blockoutFlags
	command := &cobra.Command{
		Use:   "blockout SUBJECT...",
		Short: "Write a placeholder model and a turnaround sheet for monsters or townsfolk",
		Long: `Blockout writes ID.glb, a simple skinned model with its family's rig and every clip timed from the bestiary,
and ID.turnaround.png, which shows it from four sides. A subject is a monster's id, or an NpcId or its last part, and may have a *.
It replaces only blockouts that nobody has changed. With no pack named, it looks in the current folder, or else in the demo.`,
		Example: `  throng blockout orchard_boar
  throng blockout asha --outfit travel
  throng blockout '*' --pack MyPack --out MyPack/Art`,
		ValidArgsFunction: a.offer(noFiles, monsterIDs, npcIDs),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("blockout takes the ids of monsters or townsfolk, or '*' for all")
			}
			return a.withArt(func(c *content.Content, catalog *art.Catalog) error {
				sitters, err := sittersNamed(c, args)
				if err != nil {
					return err
				}
				return a.writeBlockouts(command.Context(), sitters, catalog, o)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.out, "out", ".", "the `DIR` to write into, or for one subject a name that ends in .glb")
	choiceFlag(command, "outfit", &o.outfit, diag.Either(art.Outfits)+" (default: what Art/art.json says, or else town)", art.Outfits...)
	flags.BoolVar(&o.force, "force", false, "also replace files that are not untouched blockouts")
	flags.BoolVar(&o.noSheet, "no-turnaround", false, "write the models alone")
	return command
}

// sitter is whom a blockout is of.
type sitter struct {
	id      string
	monster *monster.Monster // or nil for a townsperson
}

// sittersNamed returns the monsters and townsfolk that some ids and patterns stand for.
func sittersNamed(c *content.Content, names []string) (list []sitter, err error) {
	monsters, townsfolk := c.Bestiary().IDs(), c.Book().NpcIDs()
	for _, name := range names {
		pattern, found := strings.ToLower(name), []sitter{}
		for _, id := range monsters {
			if pack.Match(pattern, strings.ToLower(id)) {
				m, err := c.Monster(jsondoc.Name{Text: id})
				if err != nil {
					return nil, failure(err)
				}
				found = append(found, sitter{id, m})
			}
		}
		// A whole id outranks the last part of another.
		wild := strings.ContainsAny(pattern, "*?")
		for _, pattern := range []string{pattern, schedule.NpcPrefix + pattern, "*." + pattern} {
			for i, done := 0, len(found) > 0 && !wild; i < len(townsfolk) && !done; i++ {
				if s := (sitter{id: townsfolk[i]}); pack.Match(pattern, strings.ToLower(s.id)) && !slices.ContainsFunc(found, s.same) {
					found = append(found, s)
				}
			}
		}
		switch {
		case len(found) > 1 && !wild:
			return nil, exit{wrongCall, fmt.Errorf("%q may be %q or %q, so give the whole NpcId", name, found[0].id, found[1].id)}
		case (wild || len(found) == 0) && c.Bestiary().Partial:
			return nil, failure(diag.Failure(c.Diagnostics())) // an error may hide whom it means
		case len(found) == 0:
			return nil, exit{wrongCall, noSitter(name, slices.Concat(monsters, townsfolk))}
		}
		for _, s := range found {
			if s.monster == nil && schedule.CheckID(s.id, schedule.NpcPrefix) != nil {
				return nil, failure(fmt.Errorf("the NpcId %q cannot name a file; 'throng check' says why", s.id))
			}
			if !slices.ContainsFunc(list, s.same) {
				list = append(list, s)
			}
		}
	}
	return list, nil
}

func (s sitter) same(other sitter) bool { return strings.EqualFold(s.id, other.id) }

func noSitter(name string, ids []string) error {
	for _, id := range ids {
		ids = append(ids, id[strings.LastIndex(id, ".")+1:])
	}
	problem := fmt.Sprintf("there is no monster or townsperson %q", name)
	if meant := diag.Closest(name, ids); meant != "" {
		problem += fmt.Sprintf("; did you mean %q?", meant)
	} else if _, err := os.Stat(name); err == nil {
		problem += "; a pack is named with --pack, and a * needs quotes to get past the shell"
	}
	return errors.New(problem)
}

// paths returns those of the model and, if it is wanted, the sheet.
func (o blockoutFlags) paths(id string) []string {
	paths := []string{filepath.Join(o.out, art.Model.FileName(id)), filepath.Join(o.out, art.Turnaround.FileName(id))}
	if ending := filepath.Ext(o.out); strings.EqualFold(ending, ".glb") {
		paths = []string{o.out, art.Turnaround.FileName(strings.TrimSuffix(o.out, ending))}
	}
	if o.noSheet {
		return paths[:1]
	}
	return paths
}

// check refuses the call before anything is written.
func (o blockoutFlags) check(sitters []sitter) error {
	switch ending := strings.ToLower(filepath.Ext(o.out)); {
	case ending == ".glb" && len(sitters) > 1:
		return fmt.Errorf("--out names one file, and there are %d blockouts: name a folder", len(sitters))
	case ending == ".gltf" || ending == ".png" || o.out == "-":
		return errors.New("--out takes a folder, or a name that ends in .glb")
	case o.outfit != "" && !slices.ContainsFunc(sitters, func(s sitter) bool { return s.monster == nil }):
		return errors.New("--outfit is for townsfolk, and only monsters are named")
	}
	var kept []string
	for _, s := range sitters {
		for _, path := range o.wanted(s.id) {
			if lost, err := wouldLose(path, art.BlockoutStamp, o.force); err != nil {
				return exit{wrongCall, err}
			} else if lost {
				kept = append(kept, diag.Printable(path))
			}
		}
	}
	if kept != nil {
		return exit{wrongCall, fmt.Errorf("nothing was written, since these are not untouched blockouts (--force replaces them):\n  %s", strings.Join(kept, "\n  "))}
	}
	return nil
}

// wouldLose reports whether a path has a file that Throng did not write, or that has changed since.
func wouldLose(path string, stamp art.Stamp, force bool) (bool, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || force && err == nil {
		return false, nil
	}
	var old []byte
	if err == nil && info.Mode().IsRegular() && info.Size() <= art.MaxMediaSize {
		old, err = os.ReadFile(path)
	}
	return !stamp.Holds(old), err
}

// survey finds the pieces that the Art folder around --out already has in another place, or by another name.
func (o *blockoutFlags) survey(sitters []sitter, catalog *art.Catalog) {
	folder, _ := filepath.Abs(filepath.Dir(o.paths("any")[0])) // without a current folder, nothing can be written either
	for ; !strings.EqualFold(filepath.Base(folder), art.Folder); folder = filepath.Dir(folder) {
		if folder == filepath.Dir(folder) {
			return
		}
	}
	slot := func(path string) string {
		if subject, piece, ok := catalog.Whose(filepath.Base(path)); ok {
			return piece.FileName(subject)
		}
		return ""
	}
	targets := map[string]string{}
	for _, s := range sitters {
		for _, path := range o.paths(s.id) {
			targets[slot(path)] = path
		}
	}
	delete(targets, "")
	o.elsewhere = map[string]string{}
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() || targets[slot(name)] == "" {
			return nil //nolint:nilerr // the gates do not find what cannot be listed either
		}
		found, _ := os.Stat(filepath.Join(folder, name))
		if target, _ := os.Stat(targets[slot(name)]); !os.SameFile(found, target) {
			o.elsewhere[targets[slot(name)]] = filepath.Join(filepath.Base(folder), name)
		}
		return nil
	})
}

// wanted returns the paths to write. A sheet of a model that is not written would mislead.
func (o blockoutFlags) wanted(id string) []string {
	paths := o.paths(id)
	if i := slices.IndexFunc(paths, func(path string) bool { return o.elsewhere[path] != "" }); i >= 0 {
		return paths[:i]
	}
	return paths
}

func (a *app) writeBlockouts(ctx context.Context, sitters []sitter, catalog *art.Catalog, o blockoutFlags) error {
	o.survey(sitters, catalog)
	if err := o.check(sitters); err != nil {
		return err
	}
	for _, s := range sitters {
		if ctx.Err() != nil {
			return exit{status: interrupted}
		}
		all, paths := o.paths(s.id), o.wanted(s.id)
		if len(paths) < len(all) {
			a.note("note: skipped %s, since there is %s", diag.Printable(all[len(paths)]), diag.Printable(o.elsewhere[all[len(paths)]]))
		}
		if len(paths) == 0 {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(paths[0]), 0o777); err != nil {
			return exit{wrongCall, err}
		}
		for i, file := range s.files(catalog, o)[:len(paths)] {
			if err := archive.Replace(paths[i], func(w io.Writer) error { _, err := w.Write(file); return err }); err != nil {
				return failure(err)
			}
		}
		if _, err := fmt.Fprintln(a.stdout, "Wrote", diag.Printable(strings.Join(paths, " and "))); err != nil {
			return failure(err)
		}
	}
	return nil
}

// files returns what goes at the paths.
func (s sitter) files(catalog *art.Catalog, o blockoutFlags) [][]byte {
	var model *gltf.Model
	var about string
	name, hitBox := s.id, world.DefaultShape
	if m := s.monster; m != nil {
		var declared []art.Joint
		if rig := catalog.Rig(m.BodyFamily); rig != nil {
			declared = rig.Joints
		}
		model, name, about, hitBox = blockout.Monster(m, declared...), m.Name, fmt.Sprintf("%s  ·  %s %s", m.ID, m.Size, m.BodyFamily), m.Shape
	} else {
		outfit := cmp.Or(o.outfit, catalog.Notes(catalog.Subject(s.id)).Outfit, art.Outfits[0])
		model, about = blockout.Townsperson(s.id, outfit, catalog.Rig(art.Humanoid).Joints...), outfit+" outfit"
	}
	if o.noSheet {
		return [][]byte{blockout.GLB(model)}
	}
	return [][]byte{blockout.GLB(model), blockout.PNG(blockout.Turnaround(model, name, about, hitBox))}
}
