package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/talk"
)

func (a *app) talkCommand() *cobra.Command {
	var o talk.Options
	var time timeOfDay
	var has []string
	command := &cobra.Command{
		Use:   "talk NPC",
		Short: "Play a conversation in the terminal",
		Long: `Talk puts a player beside a townsperson, in a real world, and plays their conversation.
Any key skips a line, a number or its first words take a choice, and q walks away.
It plays again for as long as the last conversation has moved a quest on, and the NPC shows a marker.`,
		Example: `  throng talk edda
  throng talk edda --quest cracked_bell.report --time 18:00
  throng talk maud --choose Accept`,
		Args:              counted(1, "name one townsperson, such as: throng talk edda"),
		ValidArgsFunction: a.offer(noFiles, npcIDs, shortNames),
		RunE: func(command *cobra.Command, args []string) error {
			if o.NPC = args[0]; time.given {
				o.Hour = &time.hour
			}
			for _, entry := range has {
				item, text, counted := strings.Cut(entry, "=")
				count, err := strconv.Atoi(cmp.Or(text, "1"))
				if err != nil || count < 1 || item == "" || counted && text == "" {
					return fmt.Errorf("--has is ITEM or ITEM=COUNT, not %q", entry)
				}
				o.Items = append(o.Items, talk.Stack{Item: item, Count: count})
			}
			return a.with(a.packsOrDemo(), func(c *content.Content) error { return a.talk(command.Context(), c, o) })
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&o.Done, "done", nil, "the player has played to the end of this `QUEST`; repeatable")
	flags.StringArrayVar(&o.Steps, "quest", nil, "the player has played up to this `QUEST.STEP`, or to the offer of QUEST; repeatable")
	flags.StringArrayVar(&o.Flags, "flag", nil, "the player has this `FLAG`; repeatable")
	flags.StringArrayVar(&has, "has", nil, "the player carries `ITEM[=COUNT]`; repeatable")
	flags.StringArrayVar(&o.Facts, "fact", nil, "this `FACT` holds; repeatable")
	flags.StringArrayVar(&o.Choices, "choose", nil, "take this `CHOICE`, a number or its first words, in place of asking; repeatable")
	flags.StringVar(&o.Date, "date", "", "the `DATE`, such as \"Spring 4\", Saturday or Market (default: the first day)")
	flags.Var(&time, "time", "the time of day (default: noon, or the next hour at which the NPC is awake)")
	flags.StringVar(&o.Weather, "weather", "", "the weather's `NAME` (default: Clear)")
	flags.StringVar(&o.Player, "player", "traveller", "the player's `NAME`")
	return command
}

func (a *app) talk(ctx context.Context, c *content.Content, o talk.Options) error {
	s, err := talk.Stage(c, o)
	if _, broken := errors.AsType[diag.Failure](err); broken {
		return failure(err)
	} else if err != nil {
		return exit{wrongCall, err}
	}
	_, shown := terminal(a.stdout)
	keys, typed := terminal(os.Stdin)
	raw := func() func() {
		was, err := term.MakeRaw(int(keys.Fd()))
		if err != nil {
			return func() {} // Enter still works
		}
		return func() { _ = term.Restore(int(keys.Fd()), was) }
	}
	switch err := s.Play(ctx, talk.Terminal{In: os.Stdin, Out: a.stdout, Colour: colours(a.stdout), Live: shown && typed, Raw: raw}); {
	case errors.Is(err, talk.ErrChoice):
		return exit{wrongCall, err}
	case ctx.Err() != nil:
		return exit{status: interrupted}
	default:
		return failure(err)
	}
}
