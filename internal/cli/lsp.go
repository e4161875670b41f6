package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Be an editor's language server: faults as you type, completion, hover and references",
		Long: `Lsp speaks the Language Server Protocol on standard input and output. An editor starts it.
It finds the pack of each file that is opened, and that pack's bases in its throng.json or by --base.`,
		Example: "  throng lsp\n  throng lsp --base game",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			o := lsp.Options{Content: content.Options{WithTests: a.withTests}, Version: version(), Log: a.stderr}
			for _, place := range a.packs {
				o.Content.Packs = append(o.Content.Packs, content.Source{Place: lsp.Path(place)})
			}
			for _, place := range a.bases {
				o.Content.Bases = append(o.Content.Bases, content.Source{Place: lsp.Path(place)})
			}
			if colours(a.stdout) {
				a.note("note: this waits for an editor's messages. docs/editors.md says how to set one up; Ctrl-C ends it")
			}
			return failure(lsp.Serve(command.Context(), struct {
				io.ReadCloser
				io.Writer
			}{os.Stdin, a.stdout}, o))
		},
	}
	command.Flags().Bool("stdio", true, "changes nothing; some editors add it")
	return command
}
