package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/prose"
)

func (a *app) schemaCommand() *cobra.Command {
	var out string
	var names []string
	for _, f := range formats.All {
		names = append(names, f.Name())
	}
	command := &cobra.Command{
		Use:   "schema [NAME]",
		Short: "Write JSON Schemas of the formats, for an editor or a validator",
		Long: `Schema writes NAME.schema.json for every format, and lists which files each is for. With a NAME it prints that one.
In a pack, or with --pack, the schemas also accept the plug-in types that it declares.`,
		Example:   "  throng schema\n  throng schema --out .vscode/schemas --pack MyMod\n  throng schema role > role.schema.json",
		Args:      counted(0, "schema takes the name of one format, or none"),
		ValidArgs: names,
		RunE: func(command *cobra.Command, args []string) error {
			list := formats.All
			if len(args) > 0 {
				i := prose.Index(names, args[0])
				if i < 0 {
					return fmt.Errorf("a format is %s, not %q", diag.Either(names), args[0])
				}
				list = list[i : i+1]
			}
			packs := sources(a.packs)
			if packs == nil {
				packs = here()
			}
			return a.with(packs, func(c *content.Content) error {
				if err := c.SettingsErr(); err != nil {
					return failure(err)
				}
				book := formats.Describe(c)
				if len(args) == 0 || command.Flags().Changed("out") {
					return failure(a.writeSchemas(book, list, out))
				}
				return failure(writeJSON(a.stdout, list[0].Schema(book)))
			})
		},
	}
	command.Flags().StringVar(&out, "out", "schemas", "the `DIR` to write into")
	return command
}

func (a *app) writeSchemas(book *form.Book, list []formats.Format, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, f := range list {
		var text bytes.Buffer
		path := filepath.Join(folder, f.Name()+".schema.json")
		if err := errors.Join(writeJSON(&text, f.Schema(book)), os.WriteFile(path, text.Bytes(), 0o666)); err != nil {
			return err
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\n", path, strings.Join(f.Globs(), " ")) // Flush has the error
	}
	return table.Flush()
}
