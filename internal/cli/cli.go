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
	"syscall"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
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
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...))
	command, err := root.ExecuteContextC(ctx)
	status, judged := a.report(err)
	if !judged {
		a.note("throng: %v\nSee '%s --help'.", err, command.CommandPath())
	}
	return status
}

// report says what went wrong, unless it is the call itself, and returns the exit status.
func (a *app) report(err error) (status int, judged bool) {
	e, judged := errors.AsType[exit](err)
	if err != nil && !judged {
		return wrongCall, false
	} else if faults, ok := errors.AsType[diag.Failure](e.cause); ok {
		_ = diag.WriteText(a.stderr, faults, colours(a.stderr)) // there is nowhere else to say so
	} else if e.cause != nil {
		a.note("throng: %v", e.cause)
	}
	return e.status, true
}

func (a *app) note(format string, args ...any) {
	_, _ = fmt.Fprintf(a.stderr, format+"\n", args...) // there is nowhere else to say so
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
