package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/packs"
)

func (a *app) newCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new DIR",
		Short:   "Start a pack with a creature, a villager and a monster",
		Long:    "New writes a small pack that passes check and test. The folder must be new, or hold only names that start with a dot.",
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
