package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
)

func (a *app) baseCommand() *cobra.Command {
	var from string
	extract := &cobra.Command{
		Use:   "extract OUT.zip",
		Short: "Copy what Throng reads of the game into a small zip",
		Long: `Extract copies what Throng reads out of the game's Assets.zip. The result works as --base.
The files are the game's: keep them private.`,
		Example: "  throng base extract base.zip\n  throng check MyMod --base base.zip",
		Args:    counted(1, "extract takes the zip to write"),
		RunE: func(command *cobra.Command, args []string) (err error) {
			out, files := args[0], 0
			if len(a.bases) > 0 {
				return errors.New("extract takes no --base: name what to extract with --from")
			}
			if from == pack.Game {
				if from, err = pack.FindGame(); err != nil {
					return exit{wrongCall, err}
				}
			}
			switch {
			case !strings.EqualFold(filepath.Ext(out), ".zip"):
				return fmt.Errorf("the name of the extract must end in .zip, and %s does not", out)
			case sameFile(from, out) || strings.EqualFold(filepath.Base(out), "Assets.zip") && sameFile(out, installedGame()):
				return fmt.Errorf("%s is what to extract from, and would be lost", out)
			case !isPack(from):
				return exit{wrongCall, fmt.Errorf("%s is not the game's Assets.zip, nor another pack", from)}
			}
			err = archive.Replace(out, func(w io.Writer) (err error) {
				files, err = content.Extract(command.Context(), content.Source{Place: from}, w)
				return err
			})
			if err != nil && command.Context().Err() != nil {
				return exit{status: interrupted}
			} else if err != nil {
				return failure(err)
			}
			a.note("note: these files are the game's, and for your private use. Do not publish them or commit them to a public repository.")
			_, err = fmt.Fprintf(a.stdout, "Wrote %s to %s\n", prose.Count(files, "file"), out)
			return failure(err)
		},
	}
	extract.Flags().StringVar(&from, "from", pack.Game, "the `PATH` of Assets.zip, or \"game\" for the installed game")
	base := &cobra.Command{Use: "base", Short: "Copy what Throng reads of the game, for a machine without it", Example: extract.Example, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("base takes a command: extract") }}
	base.AddCommand(extract)
	return base
}

func installedGame() string {
	place, _ := pack.FindGame() // without one there is nothing to protect
	return place
}
