package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/sheet"
)

func (a *app) showCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "show ID",
		Short: "Show what a role resolves to, or a flock's odds",
		Long: `Show prints a role's effective values, each with the file and line that set it, and its changes of state.
Of a flock it prints the odds of each size.
With no pack named, it looks in the current folder, or else in the demo.`,
		Example: `  throng show Wolf_Black --base game
  throng show MyWolf --pack MyMod --base game --format mermaid > states.mmd`,
		Args: counted(1, "show takes the id of one role, such as Wolf"),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := oneOf("format", format, "text", "mermaid"); err != nil {
				return err
			}
			list := sources(a.packs)
			if list == nil {
				list = a.hereOrDemo()
			}
			return a.with(list, func(c *content.Content) error {
				r, err := c.Describe(args[0])
				if errors.Is(err, content.ErrNotFound) && c.SettingsErr() == nil {
					return a.showFlock(c, args[0], format, err)
				}
				if err = cmp.Or(err, c.SettingsErr()); err != nil {
					return failure(err)
				}
				if format == "mermaid" {
					return failure(sheet.WriteMermaid(a.stdout, r.Description))
				}
				return failure(sheet.WriteText(a.stdout, r))
			})
		},
	}
	command.Flags().StringVar(&format, "format", "text", "text, or mermaid for the state graph alone")
	return command
}

// showFlock shows an id that is no role's.
func (a *app) showFlock(c *content.Content, id, format string, noRole error) error {
	flock, err := c.Flock(jsondoc.Name{Text: id})
	switch {
	case errors.Is(err, content.ErrNotFound) && strings.HasSuffix(err.Error(), "?"):
		return exit{wrongCall, fmt.Errorf("%w\nthrong: %w", noRole, err)} // the flocks have a suggestion
	case errors.Is(err, content.ErrNotFound) || id == "":
		return exit{wrongCall, noRole}
	case err != nil:
		return failure(err)
	case format != "text":
		return fmt.Errorf("%s is a flock, which has no states to draw", flock.Name)
	}
	// A misspelt key changes the odds, so its warning belongs with them.
	if err := diag.WriteText(a.stderr, c.Diagnostics(), colours(a.stderr)); err != nil {
		return failure(err)
	}
	return failure(sheet.WriteFlock(a.stdout, flock))
}
