package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// The kinds of flag that commands share, so that each is read, refused and completed in one way.

// expected is what a flag's value should have been.
type expected string

func (e expected) Error() string { return string(e) }

// flagError words a refused value alike for all flags, and without the names of Go's functions.
func flagError(_ *cobra.Command, err error) error {
	bad, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok {
		return err
	}
	want, known := errors.AsType[expected](err)
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		if want, known = "a whole number, 0 or more", true; number.Func == "ParseBool" {
			want = "true or false"
		}
	}
	if known {
		return fmt.Errorf("--%s is %s, not %q", bad.GetFlag().Name, string(want), bad.GetValue())
	}
	return fmt.Errorf("--%s: %w", bad.GetFlag().Name, bad.Unwrap())
}

// choice is one of a few words, in any letter case.
type choice struct {
	word  *string
	words []string
	kind  string
}

func (c choice) String() string { return *c.word }
func (c choice) Type() string   { return c.kind }

func (c choice) Set(text string) error {
	if *c.word = strings.ToLower(text); !slices.Contains(c.words, *c.word) {
		return expected(diag.Either(c.words))
	}
	return nil
}

func choiceFlag(command *cobra.Command, name string, word *string, usage string, words ...string) {
	command.Flags().Var(choice{word, words, strings.ToUpper(name)}, name, usage)
	completeFlag(command, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// formatFlag adds --format, which is text or one of some others.
func formatFlag(command *cobra.Command, format *string, others ...string) {
	*format = "text"
	words := append([]string{*format}, others...)
	choiceFlag(command, "format", format, diag.Either(words), words...)
}

// whole is a whole number within bounds. A default outside them stands for "not given".
type whole struct {
	number      *int
	least, most int
}

func (w whole) String() string { return strconv.Itoa(*w.number) }
func (w whole) Type() string   { return "N" }

func (w whole) Set(text string) (err error) {
	if *w.number, err = strconv.Atoi(text); err != nil || *w.number < w.least || *w.number > w.most {
		return expected(fmt.Sprintf("from %d to %d", w.least, w.most))
	}
	return nil
}

func workersFlag(command *cobra.Command, workers *int) {
	command.Flags().Var(whole{workers, 1, world.MaxWorkers}, "workers", "use N threads; the result is the same for any (default: one for each processor)")
}

func seedsFlag(command *cobra.Command, seeds *int, usual int, usage string) {
	*seeds = usual
	command.Flags().Var(whole{seeds, 1, scenario.MaxSeeds}, "seeds", usage)
}

// decimal is a number that need not be whole.
type decimal float64

func (d *decimal) String() string { return fmt.Sprint(float64(*d)) }
func (d *decimal) Type() string   { return "N" }

func (d *decimal) Set(text string) error {
	parsed, err := strconv.ParseFloat(text, 64)
	if *d = decimal(parsed); err != nil {
		return expected("a number, such as 4.5")
	}
	return nil
}

// duration is a length of time, as a scenario's Duration is written.
type duration struct {
	seconds float64
	given   bool
}

func (d *duration) String() string { return "" }
func (d *duration) Type() string   { return "DURATION" }

func (d *duration) Set(text string) (err error) {
	d.seconds, err = clock.ParseSeconds(text)
	d.given = true
	return err
}

// ticks rounds up, with slack: 0.1 s is tick 3, though 0.1*30 is a little over 3.
func (d *duration) ticks(rate float64) int64 {
	const slack = 1e-6
	return int64(min(float64(d.seconds*rate), 1<<52) + 1 - slack)
}

// period is a [duration] with a default. A bare number has a unit of the flag's own.
type period struct {
	length *time.Duration
	unit   string
}

func (p period) String() string { return p.length.String() }
func (p period) Type() string   { return "DURATION" }

func (p period) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += p.unit
	}
	seconds, err := clock.ParseSeconds(text)
	*p.length = time.Duration(float64(seconds*float64(time.Second)) + 0.5)
	return err
}

// timeOfDay is an hour on the game's clock, as a scenario's Time is written.
type timeOfDay struct {
	hour  float64
	given bool
}

func (t *timeOfDay) String() string { return "" }
func (t *timeOfDay) Type() string   { return "TIME" }

func (t *timeOfDay) Set(text string) (err error) {
	t.hour, err = clock.ParseHour(text)
	t.given = true
	return err
}

// pattern is what --only takes.
type pattern string

func (p pattern) fits(name string) bool {
	return pack.Match(strings.ToLower(string(p)), strings.ToLower(name))
}

func onlyFlag(command *cobra.Command, only *pattern, usage string) {
	command.Flags().StringVar((*string)(only), "only", "*", usage+" that fit a `PATTERN`, in which * stands for any text")
}

// counted refuses too few arguments, or more than one, in better words than cobra has.
func counted(least int, complaint string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < least || len(args) > 1 {
			return errors.New(complaint)
		}
		return nil
	}
}
