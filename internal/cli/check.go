package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/problems"
)

func (a *app) checkCommand() *cobra.Command {
	var format string
	var strict, declares bool
	var paths []string
	command := &cobra.Command{
		Use:   "check [PACK...]",
		Short: "Find every fault in some packs",
		Long: `Check reads every role, component, group, flock, schedule, map and scenario of the packs, and reports each fault once.
It tries each schedule on every day of the calendar, in every weather and variation, and plays the quests in every state.
With no pack named, it checks the current folder.`,
		Example: `  throng check MyMod --base game
  throng check MyMod.jar --base Assets.zip --format sarif > throng.sarif`,
		RunE: func(_ *cobra.Command, args []string) error {
			list, err := a.named(args)
			if err = cmp.Or(checkFormat(format, "text", "json", "sarif"), err); err != nil {
				return err
			}
			if paths != nil && format != "text" {
				return errors.New("--path prints text, so it takes no other --format")
			}
			if declares {
				if err := a.declarePlugins(list); err != nil {
					return err
				}
			}
			return a.with(list, func(c *content.Content) error { return a.check(c, format, strict, paths) })
		},
	}
	command.Flags().StringVar(&format, "format", "text", "text, json or sarif")
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.Flags().BoolVar(&declares, "declare-plugins", false, "first write the undeclared plug-in types into each pack's throng.json")
	command.Flags().StringArrayVar(&paths, "path", nil, "print a new player's way to the end of a `QUEST`, or to QUEST.STEP; * stands for any text")
	return command
}

func (a *app) check(c *content.Content, format string, strict bool, paths []string) (err error) {
	// Nearly all that a check allocates is soon garbage, on top of trees that the collector need not walk so often.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	tally := problems.Check(c)
	if err := a.questPaths(c, paths); err != nil {
		return err
	}
	list := c.Diagnostics()
	errs, warnings := diag.Count(list)
	switch format {
	case "json":
		err = diag.WriteJSON(a.stdout, list, len(tally.Roles))
	case "sarif":
		err = diag.WriteSARIF(a.stdout, list)
	default:
		roles := plural(len(tally.Roles), "role")
		if len(tally.Failed) > 0 {
			roles += fmt.Sprintf(" compiled, %d did not", len(tally.Failed))
		}
		if len(tally.Schedules) > 0 {
			roles += ", " + plural(len(tally.Schedules), "schedule")
		}
		if len(tally.Monsters) > 0 {
			roles += ", " + plural(len(tally.Monsters), "monster")
		}
		if len(tally.Crowds) > 0 {
			roles += ", " + plural(len(tally.Crowds), "crowd")
		}
		if len(tally.Quests) > 0 {
			roles += ", " + plural(len(tally.Quests), "quest")
		}
		if err = diag.WriteText(a.stdout, list, colours(a.stdout)); err == nil {
			_, err = fmt.Fprintf(a.stdout, "%s, %s, %s\n", roles, plural(errs, "error"), plural(warnings, "warning"))
		}
	}
	if err != nil || errs > 0 || strict && warnings > 0 {
		return exit{failed, err}
	}
	return nil
}
