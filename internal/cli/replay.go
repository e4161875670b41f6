package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

type replayFlags struct {
	at, length   duration
	events, save string
	page         string
	workers      int
}

func (a *app) replayCommand() *cobra.Command {
	var f replayFlags
	command := &cobra.Command{
		Use:   "replay RECORDING",
		Short: "Play a recording again, and verify it",
		Long: `Replay plays what throng run --record wrote, and compares the events and the world with the recorded ones.
With --at it goes to that time, and shows who is where. It uses the packs of the recording unless others are named.
With --html it writes one page that shows the run in any browser, to attach to a bug report.`,
		Example: `  throng replay demo.rec
  throng replay demo.rec --at 1m10s
  throng replay demo.rec --at 20s --for 5s --events -
  throng replay demo.rec --at 20s --save then.save
  throng replay demo.rec --at 20s --for 30s --html raid.html`,
		Args: counted(1, "replay takes one recording"),
		RunE: func(command *cobra.Command, args []string) error {
			if err := cmp.Or(distinct(map[string]string{"the recording": args[0], "--save": f.save, "--events": f.events}), mayWrite(f.save, archive.Save)); err != nil {
				return err
			}
			if command.Flags().Changed("html") {
				if f.page == "" || f.events != "" || f.save != "" {
					return errors.New("--html takes a file, and goes with neither --events nor --save")
				} else if err := mayWritePage(f.page); err != nil {
					return err
				}
			}
			return a.withRecording(args[0], func(r *replay.Recording, c *content.Content) error {
				return a.replay(command.Context(), args[0], r, c, &f)
			})
		},
	}
	flags := command.Flags()
	flags.Var(&f.at, "at", "first go that far into the run, such as 12.5s or 10m")
	flags.Var(&f.length, "for", "how long to play (default: to the end, but not at all after --at without --events or --html)")
	flags.StringVar(&f.page, "html", "", "write what is played to `FILE`, as one page with a map and a timeline")
	flags.StringVar(&f.events, "events", "", "write every event that is played as a line of JSON to `FILE`; with -, in place of the summary")
	flags.StringVar(&f.save, "save", "", "save the world to `FILE` where the replay stops, for run --resume")
	workersFlag(command, &f.workers)
	return command
}

// withRecording opens a recording and its packs, for as long as a command takes. It says so if it is cut short, or if the content differs.
func (a *app) withRecording(path string, use func(*replay.Recording, *content.Content) error) error {
	r, err := replay.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return err
	} else if err != nil {
		return failure(err)
	}
	defer func() { _ = r.Close() }() // it was only read
	if r.Flaw != nil {
		a.note("note: %s was never closed (%v), and opens up to %s", path, r.Flaw, r.Time(r.Last))
	}
	list, err := a.packsOf(&r.Origin, path)
	if err != nil {
		return err
	}
	return a.with(list, func(c *content.Content) error {
		a.noteChanges(&engine.Changes{Files: r.Content.Changes(c.Fingerprint())}, "recording")
		return use(r, c)
	})
}

// stretch returns the ticks to play from and to.
func (f *replayFlags) stretch(r *replay.Recording) (from, to int64, err error) {
	if from, to = r.First, r.Last; f.at.given {
		if from = f.at.ticks(r.Rate); f.events == "" && f.page == "" {
			to = from
		}
	}
	if f.length.given {
		to = min(from+f.length.ticks(r.Rate), r.Last)
	}
	if from < r.First || from > r.Last {
		err = fmt.Errorf("--at: the recording runs from %s to %s", r.Time(r.First), r.Time(r.Last))
	}
	return from, to, err
}

func (a *app) replay(ctx context.Context, path string, r *replay.Recording, c *content.Content, f *replayFlags) error {
	from, to, err := f.stretch(r)
	if err != nil {
		return err
	}
	refuse := func(err error) error { return failure(fmt.Errorf("cannot replay %s: %w", path, err)) }
	if !f.at.given && !f.length.given {
		if err := r.Check(); err != nil {
			return refuse(err)
		}
	}
	p, err := r.Seek(c, from, f.workers)
	if err != nil {
		return refuse(err)
	}
	a.noteChanges(&engine.Changes{Missing: p.Changes.Missing}, "recording")
	if f.page != "" {
		return a.replayPage(ctx, path, f.page, r, p, to)
	}
	write, finish := func(*world.Event) error { return nil }, func() error { return nil }
	if f.events != "" {
		if write, finish, err = a.eventWriter(f.events); err != nil {
			return err
		}
	}
	bar := a.progress(cmp.Or(r.Origin.Scenario, path))
	err = play(ctx, p, to, write, func() { bar.update(p.World.Tick()-from, to-from) })
	bar.end()
	if err = cmp.Or(err, finish()); err != nil {
		return refuse(err)
	}
	if f.save != "" {
		if err := writeSave(f.save, a.originAfter(&r.Origin, path), p.World.Save); err != nil {
			return failure(err)
		}
	}
	if f.events != "-" {
		if err := a.sumUp(r, p, from); err != nil {
			return failure(err)
		}
	}
	if ctx.Err() != nil {
		return exit{status: interrupted}
	}
	return failure(p.Verdict())
}

// play writes the events up to a tick, and then those that end a run.
func play(ctx context.Context, p *replay.Player, to int64, write func(*world.Event) error, onTick func()) error {
	w, done := p.World, world.Event{Kind: engine.DoneEvent}
	for w.Tick() < to && done.To == "" {
		events, err := p.Step()
		for i := range events {
			if err = cmp.Or(err, write(&events[i])); events[i].Kind == world.FaultEvent {
				done.Amount++
			}
		}
		if onTick(); err != nil {
			return err
		} else if ctx.Err() != nil {
			done.To = "interrupted"
		}
	}
	for final := range w.Finals {
		if err := write(&final); err != nil {
			return err
		}
	}
	done.Tick, done.Text = w.Tick(), w.Hash()
	return write(&done)
}

func (a *app) sumUp(r *replay.Recording, p *replay.Player, from int64) error {
	w, table := p.World, tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) } // Flush returns the error
	line("%s: recorded from %s to %s, seed %d", diag.Printable(cmp.Or(r.Origin.Scenario, "A run")), r.Time(r.First), r.Time(r.Last), r.Seed)
	if w.Tick() > from {
		line("Played from %s to %s", r.Time(from), r.Time(w.Tick()))
	}
	if p.Checksums > 0 && p.Hashes == 0 {
		line("As recorded: the events of %s", prose.Count(p.Checksums, "second"))
	} else if p.Checksums > 0 {
		line("As recorded: the events of %s, and the whole world at %s", prose.Count(p.Checksums, "second"), prose.Count(p.Hashes, "moment"))
	}
	if !p.Comparable {
		line("Hashes of the world are not compared: other content, or another release, gives others")
	}
	if from > r.First || w.Tick() < r.Last {
		const listed = 100
		line("\nAt %s, %s\nWho\tAt\tHealth\tDoing", r.Time(w.Tick()), clock.FormatHour(w.Hour()))
		count := 0
		for e := range w.Finals {
			if count++; count <= listed {
				line("%s\t[%.1f, %.1f, %.1f]\t%.4g\t%s", diag.Printable(e.WhoName), e.At.X, e.At.Y, e.At.Z, e.Health, diag.Printable(cmp.Or(strings.TrimSpace(e.Text+" "+e.To), "-")))
			}
		}
		if count > listed {
			line("and %d more: --events gives everyone", count-listed)
		}
	}
	line("\nWorld hash %s", w.Hash())
	return table.Flush()
}
