package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/hunt"
)

type huntFlags struct {
	hunt.Options
	only        pattern
	out, format string
}

func (a *app) huntCommand() *cobra.Command {
	var f huntFlags
	command := &cobra.Command{
		Use:   "hunt [PACK...]",
		Short: "Look for misbehaving NPCs, and write a failing scenario for each",
		Long: `Hunt sets bots on each role, monster and schedule of the packs. They kite, hide, burst, log out
and jump the clock, while it looks for states that flicker or are never left, leashes that fail,
attacks that never land, and NPCs that are stuck or never arrive.
Each finding is shrunk to a small scenario that throng test fails on.
With no pack named, it hunts in the current folder.`,
		Example: `  throng hunt MyMod --base game
  throng hunt MyMod --only "Wolf*" --seeds 50
  throng hunt MyMod --out MyMod   # keeps the scenarios as the pack's tests`,
		RunE: func(command *cobra.Command, args []string) error {
			list, err := a.named(args)
			if err = cmp.Or(err, f.check(command)); err != nil {
				return err
			}
			return a.with(list, func(c *content.Content) error { return a.hunt(command.Context(), c, list, f) })
		},
	}
	flags := command.Flags()
	seedsFlag(command, &f.Seeds, 3, "try each with N seeds in a row")
	flags.Uint64Var(&f.FirstSeed, "seed", 1, "the first seed `N`")
	onlyFlag(command, &f.only, "hunt only in the roles, monsters and schedules")
	flags.StringVar(&f.out, "out", "", "write the scenarios to Scenarios in `DIR` (default: a new temporary folder)")
	formatFlag(command, &f.format, "json")
	workersFlag(command, &f.Workers)
	return command
}

func (f *huntFlags) check(command *cobra.Command) error {
	const lastSeed = math.MaxInt32 // a scenario's file can hold it
	switch info, err := os.Stat(f.out); {
	case f.FirstSeed > lastSeed:
		return fmt.Errorf("--seed is from 0 to %d", lastSeed)
	case command.Flags().Changed("out") && (f.out == "" || err == nil && !info.IsDir() || err != nil && !errors.Is(err, fs.ErrNotExist)):
		return fmt.Errorf("--out takes a folder, and %q cannot be one", f.out)
	}
	return nil
}

func (f *huntFlags) fits(s hunt.Subject) bool {
	match := func(id string) bool { return id != "" && f.only.fits(id) }
	return match(s.ID) || match(s.NpcID) || match(s.NpcID[strings.LastIndex(s.NpcID, ".")+1:])
}

func (a *app) hunt(ctx context.Context, c *content.Content, packs []content.Source, f huntFlags) error {
	all, err := hunt.Subjects(c)
	if err != nil {
		a.note("note: nothing is hunted while the packs have errors")
		return failure(err)
	}
	if len(all) == 0 {
		return failure(errors.New("nothing was hunted: the packs have no role that NPCs can be made from, no monster and no schedule"))
	}
	subjects := slices.DeleteFunc(slices.Clone(all), func(s hunt.Subject) bool { return !f.fits(s) })
	if len(subjects) == 0 {
		var ids []string
		for _, s := range all {
			ids = append(ids, s.ID)
		}
		hint := ""
		if closest := diag.Closest(string(f.only), ids); closest != "" {
			hint = fmt.Sprintf("; did you mean %q?", closest)
		}
		return failure(fmt.Errorf("nothing was hunted: --only %q fits no role, monster or schedule of the packs%s", f.only, hint))
	}
	bar := a.progress("hunt")
	f.Progress = bar.update
	report, err := hunt.Run(ctx, c, subjects, f.Options)
	if bar.end(); err != nil {
		return failure(err)
	}
	folder, paths, unkept := keep(report.Findings, f.out)
	write := report.WriteText
	if f.format == "json" {
		write = report.WriteJSON
	}
	if err = cmp.Or(write(a.stdout, paths), unkept); err == nil && len(paths) > 0 {
		a.note("note: to see one fail: %s", diag.Printable(a.testCall(packs, folder, paths[0])))
	}
	switch {
	case report.Interrupted:
		return exit{interrupted, err}
	case len(report.Findings) > 0 || err != nil:
		return exit{failed, err}
	}
	return nil
}

// testCall words the command that runs one written scenario.
func (a *app) testCall(packs []content.Source, folder, path string) string {
	words := []string{"throng", "test"}
	for _, p := range packs {
		words = append(words, p.Place)
	}
	if !slices.ContainsFunc(packs, func(p content.Source) bool { return sameFile(p.Place, folder) }) {
		words = append(words, folder)
	}
	for _, base := range a.bases {
		words = append(words, "--base", base)
	}
	if a.withTests {
		words = append(words, "--with-tests")
	}
	for i, word := range words {
		if strings.ContainsAny(word, " \t'&;()") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ") + " --only " + strings.TrimSuffix(filepath.Base(path), ".json")
}

// keep writes the findings' scenarios, so that the folder is a pack. A long hunt is not lost to an error: it has a path for each all the same.
func keep(findings []*hunt.Finding, folder string) (_ string, paths []string, err error) {
	if len(findings) == 0 {
		return folder, nil, nil
	}
	if folder == "" {
		folder, err = os.MkdirTemp("", "throng-hunt-")
	}
	scenarios := filepath.Join(folder, "Scenarios")
	if err == nil {
		err = os.MkdirAll(scenarios, 0o777)
	}
	for _, f := range findings {
		path := ""
		if err == nil {
			path, err = writeNew(filepath.Join(scenarios, f.Name), f.Scenario)
		}
		paths = append(paths, cmp.Or(path, "(not written)"))
	}
	return folder, paths, err
}

// writeNew writes NAME.json, or NAME-2.json and so on if another text has that name.
func writeNew(name, text string) (string, error) {
	for n, path := 2, name+".json"; ; n, path = n+1, fmt.Sprintf("%s-%d.json", name, n) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			if info, err := os.Stat(path); err != nil || info.Size() != int64(len(text)) {
				continue
			}
			if old, err := os.ReadFile(path); err != nil || string(old) != text {
				continue
			}
			return path, nil
		} else if err != nil {
			return "", err
		}
		_, err = file.WriteString(text)
		if err = cmp.Or(err, file.Close()); err != nil {
			_ = os.Remove(path) // half a scenario would fail as bad JSON
			return "", err
		}
		return path, nil
	}
}
