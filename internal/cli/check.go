package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/problems"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest/audit"
)

type checkFlags struct {
	format                    string
	strict, declares, watches bool
	walkthroughs              []string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check [PACK...]",
		Short: "Find every fault in some packs",
		Long: `Check reads every file of the packs that Throng knows, and reports each fault once, with its file and line.
It tries each schedule on every day of the calendar, in every weather and variation, and plays the quests in every state.
With no pack named, it checks the current folder.`,
		Example: `  throng check MyMod --base game
  throng check MyMod --base game --watch
  throng check MyMod.jar --base Assets.zip --format sarif > throng.sarif`,
		RunE: func(command *cobra.Command, args []string) error {
			list, err := a.named(args)
			switch {
			case err != nil:
				return err
			case f.walkthroughs != nil && f.format != "text":
				return errors.New("--walkthrough prints text, so it takes no other --format")
			case f.watches && f.format == "sarif":
				return errors.New("with --watch, --format is text or json")
			case f.declares:
				if err := a.declarePlugins(list); err != nil {
					return err
				}
			}
			check := func(c *content.Content) error { return a.check(c, &f) }
			if f.watches {
				return a.watch(command.Context(), list, check)
			}
			return a.with(list, check)
		},
	}
	flags := command.Flags()
	formatFlag(command, &f.format, "json", "sarif")
	flags.BoolVar(&f.strict, "strict", false, "fail on warnings too")
	flags.BoolVar(&f.watches, "watch", false, "check again whenever a file changes, until Ctrl-C")
	flags.BoolVar(&f.declares, "declare-plugins", false, "first write the undeclared plug-in types into each pack's throng.json")
	flags.StringArrayVar(&f.walkthroughs, "walkthrough", nil, "print a new player's way to the end of a `QUEST`, or to QUEST.STEP; * stands for any text; repeatable")
	return command
}

func (a *app) check(c *content.Content, f *checkFlags) (err error) {
	// Nearly all that a check allocates is soon garbage, on top of trees that the collector need not walk so often.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	tally := problems.Check(c)
	if err := a.walkthrough(c, f.walkthroughs); err != nil {
		return err
	}
	list := c.Diagnostics()
	errs, warnings := diag.Count(list)
	switch f.format {
	case "json":
		err = diag.WriteJSON(a.stdout, list, len(tally.Roles))
	case "sarif":
		err = diag.WriteSARIF(a.stdout, list)
	default:
		roles := prose.Count(len(tally.Roles), "role")
		if len(tally.Failed) > 0 {
			roles += fmt.Sprintf(" compiled, %d did not", len(tally.Failed))
		}
		if len(tally.Schedules) > 0 {
			roles += ", " + prose.Count(len(tally.Schedules), "schedule")
		}
		if len(tally.Monsters) > 0 {
			roles += ", " + prose.Count(len(tally.Monsters), "monster")
		}
		if len(tally.Crowds) > 0 {
			roles += ", " + prose.Count(len(tally.Crowds), "crowd")
		}
		if len(tally.Quests) > 0 {
			roles += ", " + prose.Count(len(tally.Quests), "quest")
		}
		if err = diag.WriteText(a.stdout, list, colours(a.stdout)); err == nil {
			_, err = fmt.Fprintf(a.stdout, "%s, %s, %s\n", roles, prose.Count(errs, "error"), prose.Count(warnings, "warning"))
		}
	}
	if err != nil || errs > 0 || f.strict && warnings > 0 {
		return exit{failed, err}
	}
	return nil
}

// walkthrough prints the way to the steps that some patterns name.
func (a *app) walkthrough(c *content.Content, patterns []string) error {
	book := c.Quests()
	if book.Broken || patterns == nil {
		return nil // the check says why
	}
	text, err := audit.NewExplorer(book, c.Supply()).Walkthrough(patterns)
	if err != nil {
		return err
	}
	for line := range strings.Lines(text) {
		if _, err := fmt.Fprintln(a.stdout, diag.Printable(strings.TrimSuffix(line, "\n"))); err != nil {
			return failure(err)
		}
	}
	return nil
}

// declarePlugins adds the plug-in types that some packs use to their settings.
func (a *app) declarePlugins(list []content.Source) error {
	c, err := a.open(list)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // they were only read
	if c.SettingsErr() != nil {
		a.note("note: nothing is declared while %s has errors", pack.SettingsFile)
		return nil // the check reports them
	}
	c.Check()
	all, err := c.Undeclared()
	if err != nil {
		return exit{wrongCall, err}
	}
	if len(all) == 0 {
		a.note("note: there are no plug-in types to declare")
	}
	for _, u := range all {
		old, err := os.ReadFile(u.Path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return failure(err)
		}
		text, err := content.Declare(string(old), u.Types)
		if err != nil {
			return failure(fmt.Errorf("%s: %w", u.Path, err))
		}
		if err := archive.Replace(u.Path, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }); err != nil {
			return failure(err)
		}
		a.note("note: declared %s in %s", prose.Count(len(u.Types), "plug-in type"), u.Path)
	}
	return nil
}
