package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/sheet"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/pack"
)

type testFlags struct {
	seed      *uint64
	seeds     int
	only      pattern
	junit     string
	coverage  *role.Coverage // nil if not asked for
	coverBase bool
}

func (a *app) testCommand() *cobra.Command {
	var f testFlags
	var seed uint64
	var covers bool
	command := &cobra.Command{
		Use:   "test [PACK...]",
		Short: "Run the packs' scenarios, and test each of their monsters",
		Long: `Test runs every file in the packs' Scenarios folders, and judges its Expect.
Each monster gets tests with no scenario written: leash, reset, cooldowns, stuck,
reactions, elite and placement.
With no pack named, it tests the current folder.`,
		Example: `  throng test MyMod --base game
  throng test MyMod --only "Wolf*" --seeds 100
  throng test MyMod --only "*/leash"
  throng test MyMod --junit report.xml`,
		RunE: func(command *cobra.Command, args []string) error {
			list, err := a.named(args)
			if err != nil {
				return err
			}
			if command.Flags().Changed("seed") {
				f.seed = &seed
			}
			if covers || f.coverBase {
				f.coverage = new(role.Coverage)
				a.builders = f.coverage.Builders()
			}
			return a.with(list, func(c *content.Content) error { return a.test(command.Context(), c, f) })
		},
	}
	flags := command.Flags()
	seedsFlag(command, &f.seeds, 1, "run each test with N seeds in a row, and report the pass rate")
	flags.Uint64Var(&seed, "seed", 0, "the first seed `N`, in place of each scenario's")
	onlyFlag(command, &f.only, "run only the scenarios, monsters or MONSTER/TEST")
	flags.StringVar(&f.junit, "junit", "", "write JUnit XML to `FILE`; with -, in place of the report")
	flags.BoolVar(&covers, "coverage", false, "list the packs' states and instructions that no scenario reached")
	flags.BoolVar(&f.coverBase, "cover-base", false, "like --coverage, for the bases or the starter library too")
	return command
}

func (a *app) test(ctx context.Context, c *content.Content, f testFlags) error {
	if err := c.SettingsErr(); err != nil {
		return failure(err)
	}
	report := a.stdout
	if f.junit == "-" {
		report = io.Discard
	}
	var junit io.Writer
	finish := func() error { return nil }
	if f.junit != "" { // before the runs, which may be long
		var err error
		if junit, finish, err = a.output(f.junit); err != nil {
			return err
		}
	}
	r := testReport{to: report, colour: colours(report)}
	monsters, lost := ownMonsters(c)
	for _, entry := range c.Scenarios() {
		if ctx.Err() == nil && f.only.fits(entry.ID) {
			r.add(a.try(ctx, c, entry, f))
		}
	}
	if lost != nil && f.only.fits("bestiary") {
		r.add(&scenario.Trial{Name: "bestiary", Path: monster.Folder, Err: lost})
	}
	for _, m := range monsters {
		if ctx.Err() == nil {
			a.drill(ctx, c, m, f, &r)
		}
	}
	if f.coverage != nil && ctx.Err() == nil {
		r.err = cmp.Or(r.err, a.reportCoverage(report, c, f))
	}
	r.printf("%d passed, %d failed, %d skipped\n", r.passed, r.failed, r.skipped)
	if junit != nil {
		r.err = cmp.Or(r.err, scenario.WriteJUnit(junit, r.cases), finish())
	}
	switch {
	case ctx.Err() != nil:
		return exit{interrupted, r.err}
	case r.err != nil || r.failed > 0:
		return exit{failed, r.err}
	case len(r.cases) == 0 && len(c.Scenarios())+len(monsters) > 0:
		names := c.Scenarios()
		for _, m := range monsters {
			names = append(names, pack.Entry{ID: m.ID})
		}
		return failure(fmt.Errorf("nothing was tested: --only %q fits none of %s", f.only, scenarioNames(names)))
	case r.passed == 0:
		return failure(errors.New("nothing was tested: a test is a file in a pack's Scenarios folder that has an Expect, or a monster in its bestiary"))
	}
	return nil
}

func (a *app) reportCoverage(to io.Writer, c *content.Content, f testFlags) error {
	if f.junit == "-" {
		to = a.stderr
	}
	c.Survey(f.coverBase)
	spots := slices.DeleteFunc(f.coverage.Spots(), func(s role.Spot) bool { return s.Base && !f.coverBase })
	if len(spots) == 0 && !f.coverBase {
		a.note("note: the packs have no states or instructions of their own; --cover-base counts those of their templates")
	}
	return sheet.WriteCoverage(to, spots)
}

func (a *app) try(ctx context.Context, c *content.Content, entry pack.Entry, f testFlags) *scenario.Trial {
	s, err := scenario.Load(c, entry)
	if err != nil {
		return &scenario.Trial{Name: entry.ID, Path: entry.Path(), Err: err}
	}
	a.warn(s)
	bar := a.progress(s.Name)
	defer bar.end()
	return s.Try(ctx, *cmp.Or(f.seed, new(s.FirstSeed())), f.seeds, bar.update)
}

// testReport prints trials as they end.
type testReport struct {
	to                      io.Writer
	colour                  bool
	passed, failed, skipped int
	cases                   []scenario.Case // for JUnit, which has one for each of a monster's tests
	shown                   map[string]bool // faults, of which each scenario's error has all so far
	err                     error
}

func (r *testReport) printf(format string, args ...any) {
	_, err := fmt.Fprintf(r.to, format, args...)
	r.err = cmp.Or(r.err, err)
}

func (r *testReport) add(t *scenario.Trial) {
	c := t.Case()
	r.cases = append(r.cases, c)
	c.Details = r.news(t)
	r.show(c)
}

// show prints a line, and counts it.
func (r *testReport) show(c scenario.Case) {
	word, style := "ok  ", "32"
	switch c.Outcome {
	case scenario.Failed, scenario.NotRun:
		word, style = "FAIL", "1;31"
		r.failed++
	case scenario.Skipped:
		word, style = "skip", "33"
		r.skipped++
	case scenario.Passed:
		r.passed++
	}
	if r.colour {
		word = "\x1b[" + style + "m" + word + "\x1b[0m"
	}
	r.printf("%s  %s\n", word, strings.TrimSuffix(diag.Printable(c.Name)+": "+c.Headline, ": "))
	for line := range strings.Lines(c.Details) {
		r.printf("      %s", line)
	}
}

// news returns a trial's details, without the faults that an earlier one has shown.
func (r *testReport) news(t *scenario.Trial) string {
	faults, ok := errors.AsType[diag.Failure](t.Err)
	if !ok {
		return t.Details()
	}
	if r.shown == nil {
		r.shown = map[string]bool{}
	}
	text := ""
	for _, d := range faults {
		if one := (diag.Failure{d}).Error() + "\n"; !r.shown[one] {
			r.shown[one], text = true, text+one
		}
	}
	return cmp.Or(text, "for the errors above\n")
}
