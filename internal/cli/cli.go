// Package cli is the throng command: its flags and its output, and no game rules.
//
// Results go to standard output, progress and notes to standard error.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/packs"
)

// The exit statuses.
const (
	fine        = 0
	failed      = 1 // the content or an expectation
	wrongCall   = 2
	interrupted = 130
)

// exit is an error with its exit status. Without a cause, all has been said already.
type exit struct {
	status int
	cause  error
}

func (e exit) Error() string { return fmt.Sprint(e.cause) }

func failure(err error) error {
	if err == nil {
		return nil
	}
	return exit{failed, err}
}

// app is one call of the command.
type app struct {
	stdout, stderr io.Writer
	packs, bases   []string
	withTests      bool
	builders       []*schema.Builder // in place of the usual ones
}

// Main runs the command, and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once
	return execute(ctx, args, stdout, stderr)
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "throng",
		Short: "Check, run and test NPCs without a game server",
		Long: `Throng checks, runs and tests NPCs without a game server.

A pack is a folder, zip or jar with a Server folder of role files, and maybe Maps and Scenarios.`,
		Example: `  throng run                       the demo
  throng check MyMod --base game   every fault of a Hytale mod
  throng test MyMod --base game    its scenarios`,
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
	}
	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.packs, "pack", nil, "a pack's `PATH`; later packs replace earlier ones' files")
	flags.StringArrayVar(&a.bases, "base", nil, "the `PATH` of a pack to build on, or \"game\" for the installed game")
	flags.BoolVar(&a.withTests, "with-tests", false, "also load role files that have a TestType")
	root.AddCommand(a.studioCommand(), a.serveCommand(), a.checkCommand(), a.showCommand(), a.runCommand(), a.clipCommand(), a.replayCommand(), a.whyCommand(), a.testCommand(), a.huntCommand(), a.diffCommand(), a.scheduleCommand(), a.talkCommand(), a.fairnessCommand(), a.gatesCommand(), a.blockoutCommand(), a.pathCommand(), a.newCommand(), a.importCommand(), a.baseCommand())
	root.SetArgs(append([]string{}, args...))
	root.SetFlagErrorFunc(flagError)
	root.SetOut(stdout)
	root.SetErr(stderr)

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return fine
	}
	e, judged := errors.AsType[exit](err)
	if faults, ok := errors.AsType[diag.Failure](e.cause); ok {
		_ = diag.WriteText(stderr, faults, colours(stderr)) // there is nowhere else to say so
	} else if !judged {
		a.note("throng: %v\nSee '%s --help'.", err, command.CommandPath())
		return wrongCall
	} else if e.cause != nil {
		a.note("throng: %v", e.cause)
	}
	return e.status
}

func (a *app) note(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, format+"\n", args...) // there is nowhere else to say so
}

func sources(places []string) (list []content.Source) {
	for _, place := range places {
		list = append(list, content.Source{Place: place})
	}
	return list
}

var demo = content.Source{Place: "valley", Files: packs.Valley()}

// here returns the current folder if that is a pack.
func here() []content.Source {
	if _, err := pack.FromFS(".", os.DirFS(".")); err != nil {
		return nil
	}
	return sources([]string{"."})
}

// named returns the packs of a command that takes them as arguments too.
func (a *app) named(args []string) ([]content.Source, error) {
	for _, place := range args {
		if info, err := os.Stat(place); err == nil && !info.IsDir() && strings.EqualFold(filepath.Ext(place), ".json") {
			return nil, fmt.Errorf("%s is one file: name its pack, the folder that has Server or Scenarios in it", place)
		}
	}
	list := sources(slices.Concat(a.packs, args))
	if list == nil {
		list = here()
	}
	if list == nil {
		return nil, errors.New("the current folder is not a pack, so name one")
	}
	return list, nil
}

func (a *app) open(list []content.Source) (*content.Content, error) {
	c, err := content.Open(content.Options{Packs: list, Bases: sources(a.bases), WithTests: a.withTests, Plugins: a.builders})
	if err != nil {
		return nil, exit{wrongCall, err}
	}
	return c, nil
}

// with opens packs over the bases, for as long as a command takes.
func (a *app) with(list []content.Source, use func(*content.Content) error) error {
	c, err := a.open(list)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // they were only read
	err = use(c)
	if ids := c.FromStarter(); len(ids) > 0 {
		const listed = 12
		if more := len(ids) - listed; more > 0 {
			ids = append(ids[:listed], fmt.Sprintf("and %d more", more))
		}
		a.note("note: no base is named, so the built-in starter library supplied %s", strings.Join(ids, ", "))
	}
	return err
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

// flagError keeps the names of Go's functions out of a complaint about a number.
func flagError(_ *cobra.Command, err error) error {
	if _, ok := errors.AsType[*strconv.NumError](err); ok {
		if flag, _, found := strings.Cut(err.Error(), ": strconv."); found && !strings.Contains(err.Error(), "ParseBool") {
			return errors.New(flag + ": it takes a whole number, 0 or more")
		}
	}
	return err
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func checkFormat(value string, choices ...string) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("--format is %s, not %q", diag.Either(choices), value)
	}
	return nil
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// output returns where a flag's results go: a new file, or standard output for "-".
func (a *app) output(path string) (w *bufio.Writer, finish func() error, err error) {
	if path == "-" {
		w = bufio.NewWriter(a.stdout)
		return w, w.Flush, nil
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, nil, exit{wrongCall, err}
	}
	w = bufio.NewWriter(file)
	return w, func() error { return errors.Join(w.Flush(), file.Close()) }, nil
}
