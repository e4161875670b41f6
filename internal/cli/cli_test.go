package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/throng/throng/packs"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"throng": func() { os.Exit(Main(os.Args[1:], os.Stdout, os.Stderr)) }})
}

// TestScripts runs testdata, where "exits N ARGS" calls throng and wants that status,
// "cut FILE N" drops a file's last bytes, and "edit FOLDER OLD NEW" replaces a text in a folder's files.
// Each script has a copy of the demo in valley.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(filepath.Join(env.WorkDir, "valley"), packs.Valley())
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			status, err := 0, ts.Exec("throng", args[1:]...)
			if exit, ok := errors.AsType[*exec.ExitError](err); ok {
				status, err = exit.ExitCode(), nil
			}
			if ts.Check(err); strconv.Itoa(status) != args[0] {
				ts.Fatalf("the exit status is %d", status)
			}
		}, "edit": func(ts *testscript.TestScript, _ bool, args []string) {
			paths, err := filepath.Glob(filepath.Join(ts.MkAbs(args[0]), "*.json"))
			ts.Check(err)
			for _, path := range paths {
				ts.Check(os.WriteFile(path, []byte(strings.ReplaceAll(ts.ReadFile(path), args[1], args[2])), 0o600))
			}
		}, "cut": func(ts *testscript.TestScript, _ bool, args []string) {
			count, err := strconv.Atoi(args[1])
			ts.Check(err)
			ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))-count)))
		}},
	})
}

func TestInterruption(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, tt := range []struct {
		args []string
		want string
	}{
		{[]string{"run"}, "seed 1, interrupted"},
		{[]string{"run", "--events", "-"}, `"interrupted":true}`},
		{[]string{"test", filepath.Join("..", "..", "packs", "valley")}, "0 passed"},
	} {
		var stdout, stderr strings.Builder
		if status := execute(ctx, tt.args, &stdout, &stderr); status != interrupted || !strings.Contains(stdout.String(), tt.want) {
			t.Errorf("%v: status %d, want %d and %q in:\n%s%s", tt.args, status, interrupted, tt.want, &stdout, &stderr)
		}
	}
}

func TestProgressWithoutATerminalIsALineNowAndThen(t *testing.T) {
	var stderr strings.Builder
	p := &progress{app: &app{stderr: &stderr}, label: "Hunt"} // already due
	p.update(1, 4)
	p.due = p.due.AddDate(1, 0, 0)
	p.update(2, 4)
	p.end()
	if got := stderr.String(); got != "Hunt: 25%\n" {
		t.Errorf("got %q", got)
	}
}
