package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/stardew"
	"github.com/throng/throng/internal/prose"
)

func (a *app) importCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "stardew FILE... --out DIR",
		Short: "Turn Stardew Valley schedules into a pack",
		Long: `Stardew converts schedule files, plain or wrapped in Content Patcher's Changes, into a pack that keeps
the game's precedence of keys. It reports each bad stop and each key that is never used.

If there is an error, nothing is written. The folder must be new, empty, or an earlier import's,
and no file that you have edited is overwritten.`,
		Example: "  throng import stardew Abigail.json Sam.json --out Town\n  throng import stardew MyMod/content.json --out Town",
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New("stardew takes the files to import")
			case out == "":
				return errors.New("stardew needs --out, the folder to write the pack to")
			case len(a.packs)+len(a.bases) > 0:
				return errors.New("stardew takes no --pack or --base")
			}
			files, err := filesNamed(args)
			if err != nil {
				return exit{wrongCall, err}
			}
			return a.importStardew(files, out)
		},
	}
	command.Flags().StringVar(&out, "out", "", "the `DIR` to write the pack to")
	parent := &cobra.Command{Use: "import", Short: "Turn another game's schedules into a pack", Example: command.Example, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("import takes a command: stardew") }}
	parent.AddCommand(command)
	return parent
}

// filesNamed refuses what is not there, and expands patterns, which the shells of Windows do not.
func filesNamed(args []string) (files []string, err error) {
	for _, arg := range args {
		info, err := os.Stat(arg)
		if err != nil {
			matches, _ := filepath.Glob(arg) // a bad pattern matches nothing
			if files = append(files, matches...); matches == nil {
				return nil, fmt.Errorf("cannot read %s: %w", diag.Printable(arg), errors.Unwrap(err))
			}
		} else if files = append(files, arg); info.IsDir() {
			return nil, fmt.Errorf("%s is a folder: name its files, as in %s", diag.Printable(arg), diag.Printable(filepath.Join(arg, "*.json")))
		}
	}
	return files, nil
}

func (a *app) importStardew(files []string, out string) error {
	var log diag.Log
	p := stardew.Import(files, &log)
	list := log.Sorted()
	errs, warnings := diag.Count(list)
	tally := prose.Count(errs, "error") + ", " + prose.Count(warnings, "warning")
	if err := diag.WriteText(a.stdout, list, colours(a.stdout)); err != nil {
		return failure(err)
	}
	if p == nil {
		_, err := fmt.Fprintf(a.stdout, "%s. Nothing was written.\n", tally)
		return exit{failed, err}
	}
	if err := p.Write(out); errors.Is(err, stardew.ErrInTheWay) {
		return exit{wrongCall, errors.New(diag.Printable(err.Error()))}
	} else if err != nil {
		return failure(err)
	}
	if p.Skipped > 0 {
		a.note("note: passed over %s to other things than schedules", prose.Count(p.Skipped, "change"))
	}
	counts := []string{prose.Count(len(p.NpcIDs), "character"), prose.Count(p.Keys, "key"), prose.Count(p.Stops, "stop"), prose.Count(p.Maps, "map"), tally}
	_, err := fmt.Fprintf(a.stdout, "%s\nWrote a pack to %s. In that folder, try:\n  throng check\n  throng schedule\n  throng schedule %s --date \"summer 5\" --weather Rain\n",
		strings.Join(counts, ", "), diag.Printable(out), p.NpcIDs[0])
	return failure(err)
}
