package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/diff"
)

type diffFlags struct {
	format           string
	only             pattern
	all, noScenarios bool
}

func (a *app) diffCommand() *cobra.Command {
	var f diffFlags
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what an edit of a pack does to its NPCs and scenarios",
		Long: `Diff compares two versions of a pack, each a folder, zip or jar. It lists the roles,
monsters and schedules that the edit touches, the effective values that changed, and
where each scenario's events first part. --base and --pack lie under both sides.

The exit status is 1 only if NEW breaks something, or fails an expectation that OLD did not.`,
		Example: `  throng diff MyMod-1.0.zip MyMod --base game
  throng diff ../before . --format markdown > comment.md`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("diff takes two packs: the old one, then the new one")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			var sides []diff.Opener
			for _, place := range args {
				list, err := a.named([]string{place})
				if err != nil {
					return err
				}
				sides = append(sides, func() (*content.Content, error) { return a.open(list) })
			}
			return a.diff(command, sides[0], sides[1], f)
		},
	}
	flags := command.Flags()
	formatFlag(command, &f.format, "json", "markdown")
	flags.BoolVar(&f.all, "all", false, "cut nothing short")
	onlyFlag(command, &f.only, "run only the scenarios")
	flags.BoolVar(&f.noScenarios, "no-scenarios", false, "compare the values, and run nothing")
	return command
}

func (a *app) diff(command *cobra.Command, before, after diff.Opener, f diffFlags) error {
	bar, running := a.progress(""), ""
	o := diff.Options{Runs: func(name string) bool { return !f.noScenarios && f.only.fits(name) }, Progress: func(name string, done, total int64) {
		if name != running {
			bar.end()
			bar, running = a.progress(name), name
		}
		bar.update(done, total)
	}}
	report, err := diff.Compare(command.Context(), before, after, o)
	switch bar.end(); {
	case command.Context().Err() != nil:
		return exit{status: interrupted} // half a comparison would pass for a whole one
	case err != nil:
		return err
	case command.Flags().Changed("only") && !f.noScenarios && len(report.Scenarios) == 0:
		return errors.New("--only fits no scenario of either pack")
	}
	if f.format == "json" {
		err = report.WriteJSON(a.stdout)
	} else {
		err = report.Write(a.stdout, diff.Style{Markdown: f.format == "markdown", All: f.all})
	}
	if err == nil && report.Worse() {
		return exit{status: failed}
	}
	return failure(err)
}
