package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/packs"
)

func (a *app) newCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new DIR",
		Short:   "Start a pack with a creature, a villager and a monster",
		Long:    "New writes a small pack that passes check and test. The folder must be new or empty.",
		Example: "  throng new MyPack\n  throng test MyPack",
		Args:    counted(1, "new takes the folder to make"),
		RunE: func(_ *cobra.Command, args []string) error {
			folder := args[0]
			entries, err := os.ReadDir(folder)
			if folder == "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
				return exit{wrongCall, fmt.Errorf("%q cannot be the folder of a pack: %w", folder, err)}
			}
			for _, entry := range entries {
				if !strings.HasPrefix(entry.Name(), ".") { // such as a fresh repository
					return exit{wrongCall, fmt.Errorf("%s is not empty, and new overwrites nothing", folder)}
				}
			}
			if err := os.CopyFS(folder, packs.Template()); err != nil {
				return failure(err)
			}
			_, err = fmt.Fprintf(a.stdout, "Wrote a pack to %s. In that folder, try:\n  throng check\n  throng test --coverage\n  throng run Hedgehog_Curls_Up\n  throng schedule gardener\n", folder)
			return failure(err)
		},
	}
}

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
			err = replaceFile(out, func(w io.Writer) (err error) {
				files, err = content.Extract(command.Context(), content.Source{Place: from}, w)
				return err
			})
			if err != nil && command.Context().Err() != nil {
				return exit{status: interrupted}
			} else if err != nil {
				return failure(err)
			}
			a.note("note: these files are the game's, and for your private use. Do not publish them or commit them to a public repository.")
			_, err = fmt.Fprintf(a.stdout, "Wrote %s to %s\n", plural(files, "file"), out)
			return failure(err)
		},
	}
	extract.Flags().StringVar(&from, "from", pack.Game, "the `PATH` of Assets.zip, or \"game\" for the installed game")
	base := &cobra.Command{Use: "base", Short: "Work with the game's files", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("base takes a command: extract") }}
	base.AddCommand(extract)
	return base
}

func installedGame() string {
	place, _ := pack.FindGame() // without one there is nothing to protect
	return place
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// replaceFile writes a file whole or not at all. One that exists keeps its mode, and a link stays one.
func replaceFile(path string, write func(io.Writer) error) error {
	mode := fs.FileMode(0o644)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode(); !mode.IsRegular() || mode&0o200 == 0 {
			return fmt.Errorf("%s is read-only, or not a file", path)
		}
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	if err = cmp.Or(write(file), file.Sync(), file.Close(), os.Chmod(file.Name(), mode)); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error says more
	}
	return err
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
		if err := replaceFile(u.Path, func(w io.Writer) error { _, err := io.WriteString(w, text); return err }); err != nil {
			return failure(err)
		}
		a.note("note: declared %s in %s", plural(len(u.Types), "plug-in type"), u.Path)
	}
	return nil
}
