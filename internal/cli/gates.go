package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/lab/gates"
	"github.com/throng/throng/internal/pack"
)

// gatesOutput has the measures of --model, the table, or both.
type gatesOutput struct {
	*gates.Measures
	*gates.Report
}

func (a *app) gatesCommand() *cobra.Command {
	var format, model string
	var strict bool
	command := &cobra.Command{
		Use:   "gates [SUBJECT...]",
		Short: "Show which monsters and townsfolk are ready to ship",
		Long: `Gates tests the nine stages of each monster and the five of each townsperson: the models and pictures in the pack's
Art folder, the generated tests, and the sign-offs. A stage has passed, has failed, is missing, or awaits a sign-off.
With --model alone it counts one glTF or GLB file, and needs no pack. With a subject too, it judges the file as that subject's model.
With no pack named, it looks in the current folder, or else in the demo.`,
		Example: `  throng gates
  throng gates --format html > gates.html
  throng gates --model Fox.glb
  throng gates reed_fox --model Fox.glb`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: a.offer(noFiles, monsterIDs, npcIDs),
		RunE: func(command *cobra.Command, args []string) error {
			o, out := gates.Options{Subjects: args}, gatesOutput{}
			if command.Flags().Changed("model") {
				var err error
				if len(args) > 1 || len(args) == 0 && (format == "html" || strict) {
					return errors.New("--model is judged as the model of one monster or townsperson, so name just one")
				} else if o.Model, out.Measures, err = measure(model); err != nil {
					return err
				} else if len(args) == 0 {
					return failure(a.writeGates(out, format))
				}
			}
			return a.withArt(func(c *content.Content, catalog *art.Catalog) (err error) {
				bar := a.progress("gates")
				o.Progress = bar.update
				out.Report, err = gates.Judge(command.Context(), c, catalog, o)
				if bar.end(); command.Context().Err() != nil {
					return exit{status: interrupted}
				} else if err != nil {
					return gatesError(err, args)
				}
				if err := a.writeGates(out, format); err != nil || out.Totals.Failed+len(out.Faults) > 0 || strict && !out.Ready {
					return exit{failed, err}
				}
				return nil
			})
		},
	}
	flags := command.Flags()
	formatFlag(command, &format, "json", "html")
	flags.StringVar(&model, "model", "", "a glTF or GLB `FILE` to count, or to judge as the subject's")
	flags.BoolVar(&strict, "strict", false, "fail for a stage that is missing or awaits a sign-off too")
	command.AddCommand(a.signCommand())
	return command
}

func measure(path string) (*pack.Entry, *gates.Measures, error) {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return nil, nil, exit{wrongCall, fmt.Errorf("--model %q: there is no such file", path)}
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() { // a link that the user names is meant to be followed
		target, _ := filepath.EvalSymlinks(path)
		path = cmp.Or(target, path)
	}
	file := pack.Loose(path)
	m, _, err := gltf.Load(file)
	if err != nil {
		return nil, nil, failure(err)
	}
	return &file, new(gates.Measure(m)), nil
}

// withArt stops at an error in art.json or a sign-off, since a gate might then pass that should not.
func (a *app) withArt(use func(*content.Content, *art.Catalog) error) error {
	return a.with(a.packsOrDemo(), func(c *content.Content) error {
		log := new(diag.Log)
		catalog := c.Art(log)
		if err := cmp.Or(c.SettingsErr(), log.Err(), diag.WriteText(a.stderr, slices.DeleteFunc(log.Sorted(), isError), colours(a.stderr))); err != nil {
			return failure(err)
		}
		return use(c, catalog)
	})
}

func isError(d diag.Diagnostic) bool { return d.Severity == diag.Error }

func gatesError(err error, subjects []string) error {
	if !errors.Is(err, content.ErrNotFound) {
		return failure(errors.New(diag.Printable(err.Error())))
	}
	if slices.ContainsFunc(subjects, func(name string) bool { _, missing := os.Stat(name); return missing == nil }) {
		err = fmt.Errorf("%w\nthrong: a pack is named with --pack, and a model with --model", err)
	}
	return exit{wrongCall, err}
}

func (a *app) writeGates(out gatesOutput, format string) error {
	switch format {
	case "json":
		return writeJSON(a.stdout, out)
	case "html":
		return gates.WriteHTML(a.stdout, out.Report)
	}
	if out.Report == nil {
		return gates.WriteMeasures(a.stdout, *out.Measures)
	}
	return gates.WriteText(a.stdout, out.Report, colours(a.stdout))
}

func (a *app) signCommand() *cobra.Command {
	var by string
	command := &cobra.Command{
		Use:   "sign SUBJECT WHAT --by NAME",
		Short: "Record that a person has judged what no test can",
		Long: `Sign records who judged a subject's files, when, and their hashes, in a new file under the last pack's Art/Signoffs.
The sign-off lapses when one of the files changes. WHAT is:

  turnaround    a monster's turnaround matches its portrait
  image-to-3d   a mesh from image-to-3D may be used
  portrait      a townsperson's portrait is in the game's style
  telegraphs    a monster's telegraphs show on low graphics settings
  review        a boss has been reviewed, with its video`,
		Example: "  throng gates sign reed_fox turnaround --by Ada",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("sign takes a monster or a townsperson, and then %s", diag.Either(art.Signable))
			} else if by = strings.TrimSpace(by); by == "" {
				return errors.New("--by must name the person who has judged it")
			} else if len(a.packs) == 0 && here() == nil {
				return errors.New("the current folder is not a pack, so name the one to sign in with --pack")
			}
			return a.withArt(func(c *content.Content, catalog *art.Catalog) error {
				last := c.Layers()[len(c.Layers())-1]
				if !last.IsFolder() {
					return exit{wrongCall, fmt.Errorf("%s is an archive, and a sign-off is written into a folder", last.Place)}
				}
				signoff, err := gates.Sign(c, catalog, args[0], args[1], by, time.Now())
				if err != nil {
					return gatesError(err, args[:1])
				}
				path, err := gates.WriteSignoff(signoff, last)
				if err != nil {
					return failure(err)
				}
				text := "Wrote " + diag.Printable(path) + ", which holds while these stay as they are:\n"
				for _, file := range signoff.Files {
					text += "  " + diag.Printable(file.Path) + "\n"
				}
				_, err = fmt.Fprint(a.stdout, text)
				return failure(err)
			})
		},
	}
	command.Flags().StringVar(&by, "by", "", "the `NAME` of the person who has judged it")
	return command
}
