package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

type runFlags struct {
	seed                 uint64
	length               duration
	workers              int
	events               string
	save, resume, record string
}

func (a *app) runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run [SCENARIO]",
		Short: "Simulate a scenario and sum up what happened",
		Long: `Run simulates a scenario: a file, or the name of one in the packs' Scenarios folders.
With no pack named, it loads the one that holds the scenario. Bare, it runs the demo.`,
		Example: `  throng run
  throng run MyMod/Scenarios/Hunt.json --base game --seed 3 --for 5m
  throng run Hunt --pack MyMod --events - > hunt.jsonl
  throng run --for 40s --save dusk.save && throng run --resume dusk.save
  throng run --record demo.rec`,
		Args:              counted(0, "run takes one scenario; name packs with --pack"),
		ValidArgsFunction: a.offer(orFiles, scenarioIDs),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := f.options(command)
			if err != nil {
				return err
			}
			wanted := strings.Join(args, "")
			if f.resume != "" {
				return a.resume(command.Context(), wanted, options, &f)
			}
			list, loose, wanted := a.scenarioPacks(args)
			return a.with(list, func(c *content.Content) (err error) {
				entry := pack.Loose(wanted)
				if !loose {
					if entry, err = findScenario(c, wanted); err != nil {
						return exit{wrongCall, err}
					}
				}
				s, err := scenario.Load(c, entry)
				if err = cmp.Or(err, c.SettingsErr()); err != nil {
					return failure(err)
				}
				return a.run(s, a.originOf(list, entry, loose), options, &f, func(o scenario.Options) (*scenario.Result, error) { return s.Run(command.Context(), o) })
			})
		},
	}
	flags := command.Flags()
	flags.Uint64Var(&f.seed, "seed", 0, "the seed `N`, in place of the scenario's")
	flags.Var(&f.length, "for", "how long to simulate, such as 90s or 5m, in place of the scenario's Duration")
	workersFlag(command, &f.workers)
	flags.StringVar(&f.events, "events", "", "write every event as a line of JSON to `FILE`; with -, in place of the summary")
	flags.StringVar(&f.save, "save", "", "save the world to `FILE` when the run ends, by Ctrl-C too")
	flags.StringVar(&f.resume, "resume", "", "carry on from the save `FILE`, with its packs and scenario unless others are named")
	flags.StringVar(&f.record, "record", "", "record the run to `FILE`, for replay and why")
	return command
}

func (f *runFlags) options(command *cobra.Command) (o scenario.Options, err error) {
	o.Workers = f.workers
	if err := cmp.Or(distinct(map[string]string{"--save": f.save, "--record": f.record, "--events": f.events}),
		distinct(map[string]string{"--resume": f.resume, "--record": f.record, "--events": f.events})); err != nil {
		return o, err
	}
	if command.Flags().Changed("seed") && f.resume != "" {
		return o, errors.New("a save has its own seed, so --resume takes no --seed")
	} else if command.Flags().Changed("seed") {
		o.Seed = &f.seed
	}
	if f.length.given {
		o.Duration = &f.length.seconds
	}
	return o, nil
}

func findScenario(c *content.Content, wanted string) (pack.Entry, error) {
	entries := c.Scenarios()
	for _, e := range slices.Backward(entries) {
		if strings.EqualFold(e.ID, strings.TrimSuffix(wanted, ".json")) || wanted == "" && len(entries) == 1 {
			return e, nil
		}
	}
	problem := fmt.Sprintf("there is no scenario %s", wanted)
	if wanted == "" {
		problem = "name a scenario"
	}
	if len(entries) == 0 {
		return pack.Entry{}, fmt.Errorf("%s, and the packs have none", problem)
	}
	return pack.Entry{}, fmt.Errorf("%s; the packs have %s", problem, scenarioNames(entries))
}

func scenarioNames(entries []pack.Entry) string {
	var names []string
	for _, e := range entries {
		names = append(names, e.ID)
	}
	return diag.Printable(strings.Join(names, ", "))
}

// run has a scenario played, from its start or from a save, and writes all that the flags ask for.
func (a *app) run(s *scenario.Scenario, origin origin, o scenario.Options, f *runFlags, play func(scenario.Options) (*scenario.Result, error)) (err error) {
	a.warn(s)
	if err := cmp.Or(mayWrite(f.save, archive.Save), mayWrite(f.record, archive.Recording)); err != nil {
		return err
	}
	events, finish, endRecording := f.events, func() error { return nil }, func() error { return nil }
	if events != "" {
		if o.OnEvent, finish, err = a.eventWriter(events); err != nil {
			return err
		}
	}
	if f.record != "" {
		o.OnStart, endRecording = recordTo(f.record, origin)
	}
	bar := a.progress(s.Name)
	o.OnTick = bar.update
	result, err := play(o)
	bar.end()
	if err = cmp.Or(err, finish(), endRecording()); err == nil && f.save != "" {
		err = writeSave(f.save, origin, result.Save)
	}
	if err == nil && events != "-" {
		err = result.WriteSummary(a.stdout)
	}
	switch {
	case err != nil:
		return failure(err)
	case events == "-":
		for _, line := range result.Caveats() {
			a.note("note: %s", diag.Printable(line))
		}
	}
	if result.Interrupted {
		return exit{status: interrupted}
	}
	if len(result.Faults) > 0 {
		return failure(fmt.Errorf("the run had %s", prose.Count(len(result.Faults), "fault")))
	}
	return nil
}

// eventWriter returns what writes events as lines of JSON to where --events says.
func (a *app) eventWriter(path string) (write func(*world.Event) error, finish func() error, err error) {
	w, finish, err := a.output(path)
	return func(e *world.Event) error {
		_, err := w.Write(engine.AppendJSON(w.AvailableBuffer(), e))
		return err
	}, finish, err
}

// warn passes on what is odd about a scenario, such as a step that is never reached.
func (a *app) warn(s *scenario.Scenario) {
	_ = diag.WriteText(a.stderr, s.Warnings(), colours(a.stderr)) // there is nowhere else to say so
}
