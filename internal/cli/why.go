package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/why"
)

func (a *app) whyCommand() *cobra.Command {
	var q why.Question
	var at duration
	var format string
	command := &cobra.Command{
		Use:   "why RECORDING --who NAME --at DURATION",
		Short: "Explain what an NPC decided in a recording, or why it did not do something",
		Long: `Why shows the instructions, tree nodes or schedule rules by which one NPC decided in one tick of a recording,
with the numbers, and the file and line that set each value.
With --not it shows what would have led to a state, an ability or a block, and what stood in the way.`,
		Example: `  throng run --record demo.rec
  throng why demo.rec --who wolf#1 --at 12.5s
  throng why demo.rec --who boar --at 1m --not Combat`,
		Args: counted(1, "why takes one recording, which throng run --record writes"),
		RunE: func(command *cobra.Command, args []string) error {
			if q.Who == "" || !at.given {
				return errors.New("why needs --who and --at, as in --who wolf --at 12.5s")
			} else if command.Flags().Changed("not") && q.Not == "" {
				return errors.New("--not takes a state, an ability or a block")
			}
			return a.withRecording(args[0], func(r *replay.Recording, c *content.Content) error {
				q.Tick = at.ticks(r.Rate)
				return a.why(args[0], r, c, q, format)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&q.Who, "who", "", "the NPC's `NAME`, as in the events")
	flags.Var(&at, "at", "how far into the run, such as 12.5s or 10m")
	flags.StringVar(&q.Not, "not", "", "ask why it is not at `GOAL`: a state, an ability, a phase or a block")
	formatFlag(command, &format, "json")
	return command
}

func (a *app) why(path string, r *replay.Recording, c *content.Content, q why.Question, format string) error {
	answer, err := why.Ask(r, c, q, 0)
	if _, mistaken := errors.AsType[why.Mistake](err); mistaken {
		return exit{wrongCall, err}
	} else if err != nil {
		return failure(fmt.Errorf("cannot replay %s: %w", path, err))
	}
	if answer.Parted {
		a.note("note: the replay parts from the recording, so this explains what happens now, and not what was recorded")
	}
	if format == "json" {
		return failure(answer.WriteJSON(a.stdout))
	}
	return failure(answer.WriteText(a.stdout))
}
