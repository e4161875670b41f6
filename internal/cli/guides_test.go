//go:build unix

package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestGuides follows each page of docs/guides as a reader does, from an empty folder beside a clone.
//
//   - A block after a line that ends in "`PATH`:" is that file or, if it is a diff, an edit of it.
//     Of a workflow, the steps that call throng are run as well.
//   - An sh block is run. It must succeed, unless it ends in "# exits with N".
//     One that ends in "# until Ctrl-C" is a server, which gets a free port and is stopped at the end of the page.
//   - A text block is the standard output of the sh block before it. Spaces do not count, and "..." stands for anything.
//   - A powershell block is not run. Any other is a mistake.
func TestGuides(t *testing.T) {
	guides := filepath.Join("..", "..", "docs", "guides")
	try := func(name, page string, h habits) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := exec.LookPath("curl"); err != nil && strings.Contains(string(text), "\ncurl ") {
				t.Skip("this guide needs curl")
			}
			if err := follow(t, string(text), h); err != nil {
				t.Errorf("%s:%v", page, err)
			}
		})
	}
	pages, _ := filepath.Glob(filepath.Join(guides, "*.md")) // the pattern is sound
	for _, page := range pages {
		try(filepath.Base(page), page, habits{})
	}
	mod := filepath.Join(guides, "hytale-mod.md")
	try("as Windows saves files", mod, habits{notepad: true})
	if shared := os.Getenv("THRONG_SHARED"); shared != "" {
		try("on the game's files", mod, habits{game: filepath.Join(shared, "corpus", "base")})
	}
}

func TestAWrongGuideFails(t *testing.T) {
	t.Parallel()
	const right = "Save `a/b.txt`:\n~~~json\none\ntwo\n~~~\nEdit `a/b.txt`:\n~~~diff\n one\n-two\n+three\n~~~\n~~~sh\ntrue\ncd a\n~~~\n" +
		"~~~sh\ncat b.txt\n~~~\n~~~text\none\nth...\n~~~\n~~~sh\nthrong dance  # exits with 2\n~~~\n" +
		"~~~sh\nthrong serve --ephemeral  # until Ctrl-C\n~~~\n~~~text\n...127.0.0.1:7470\n~~~\n"
	for _, tt := range []struct{ old, mistake, want string }{
		{"", "", ""},
		{"one\nth...", "one\ntwo", "16: the output differs"},
		{"one\nth...", "one", "16: the output differs"},
		{"one\nth...", "th...", "16: the output differs"},
		{"true", "false", "12: the exit status is 1, not 0"},
		{"true", "false | cat", "12: the exit status is 1, not 0"},
		{"  # exits with 2", "", "23: the exit status is 2, not 0"},
		{"throng dance", "true", "23: the exit status is 0, not 2"},
		{"-two", "-four", "7: a/b.txt has the old lines 0 times"},
		{"~~~sh\ntrue", "~~~bash\ntrue", "12: this block is neither"},
		{"~~~sh\ncat", "~~~powershell\ncat", "19: this block is neither"},
		{"one\ntwo\n", "- run: throng dance\n", "2: the exit status is 2, not 0"},
		{"--ephemeral", "--for-ever", "26: the server did not start"},
		{"cat b.txt", "echo 127.0.0.1:7470", "16: the page has started no server"},
		{"7470", "7471", "26: 127.0.0.1:7471 is not where it listens"},
	} {
		err := follow(t, strings.ReplaceAll(strings.Replace(right, tt.old, tt.mistake, 1), "~~~", "```"), habits{})
		if (err == nil) != (tt.want == "") || err != nil && !strings.HasPrefix(err.Error(), tt.want) {
			t.Errorf("with %q for %q: got %v, want %q", tt.mistake, tt.old, err, tt.want)
		}
	}
}

var (
	fenced   = regexp.MustCompile("(?ms)(?:`([^`\\s]+)`:\\s+)?^```(\\w*)\n(.*?)^```$")
	exitNote = regexp.MustCompile(`# exits with (\d+)\n$`)
	ciStep   = regexp.MustCompile(`(?m)^ *- run: (throng .*)$`)
	loopback = regexp.MustCompile(`127\.0\.0\.1:\d+`)
)

// habits is how one reader differs from another.
type habits struct {
	notepad bool   // saves JSON with a byte-order mark and CRLF
	game    string // has the game in place of the starter library, and so gets other output but the same exit statuses
}

// reader is someone at a terminal.
type reader struct {
	habits
	t            *testing.T
	home, folder string
	env          []string
	swaps        []string // the clone and the servers, as printed and as they are, in pairs
}

func follow(t *testing.T, page string, h habits) error {
	r := newReader(t, h)
	blocks := fenced.FindAllStringSubmatchIndex(page, -1)
	part := func(block, n int) string {
		if block >= len(blocks) || blocks[block][2*n] < 0 {
			return ""
		}
		return page[blocks[block][2*n]:blocks[block][2*n+1]]
	}
	for i := 0; i < len(blocks); i++ {
		path, language, text, line := part(i, 1), part(i, 2), part(i, 3), 1+strings.Count(page[:blocks[i][4]], "\n")
		var err error
		switch {
		case language == "powershell":
		case language == "sh":
			shown := "..."
			if part(i+1, 2) == "text" {
				i++
				if r.game == "" {
					shown = part(i, 3)
				}
			}
			err = r.run(text, shown)
		case path == "" || language == "text":
			err = errors.New("this block is neither a command, its output nor a file")
		case language == "diff":
			err = r.edit(path, text)
		default:
			err = r.save(path, text)
			for _, step := range ciStep.FindAllStringSubmatch(text, -1) {
				err = cmp.Or(err, r.run(step[1], "..."))
			}
		}
		if err != nil {
			return fmt.Errorf("%d: %w", line, err)
		}
	}
	return nil
}

func newReader(t *testing.T, h habits) *reader {
	clone, err := filepath.Abs(filepath.Join("..", ".."))
	if err != nil {
		t.Fatal(err)
	}
	game := cmp.Or(h.game, filepath.Join(clone, "packs", "starter"))
	return &reader{habits: h, t: t, home: t.TempDir(), folder: t.TempDir(), swaps: []string{"../throng", `"$CLONE"`},
		env: append(os.Environ(), "CLONE="+clone, "THRONG_GAME="+game, "THRONG_TOKEN=", "GOWORK=", "no_proxy=127.0.0.1,"+os.Getenv("no_proxy"))}
}

func (r *reader) save(path, text string) error {
	if r.notepad && strings.HasSuffix(path, ".json") {
		text = "\ufeff" + strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\n", "\r\n")
	}
	path = filepath.Join(r.folder, path)
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
}

func (r *reader) edit(path, diff string) error {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	saved, err := os.ReadFile(filepath.Join(r.folder, path))
	text := strings.ReplaceAll(string(saved), "\r\n", "\n")
	if count := strings.Count(text, before); count != 1 {
		return cmp.Or(err, fmt.Errorf("%s has the old lines %d times", path, count))
	}
	return r.save(path, strings.Replace(text, before, after, 1))
}

func (r *reader) shell(script string) (*exec.Cmd, *strings.Builder) {
	shell := exec.CommandContext(r.t.Context(), "bash", "-e", "-o", "pipefail", "-c", strings.NewReplacer(r.swaps...).Replace(script))
	var stderr strings.Builder
	shell.Dir, shell.Env, shell.Stderr = r.folder, r.env, &stderr
	return shell, &stderr
}

func (r *reader) run(script, shown string) error {
	if command, serves := strings.CutSuffix(script, "# until Ctrl-C\n"); serves {
		return r.serve(command, shown)
	}
	for _, address := range loopback.FindAllString(script, -1) {
		if !slices.Contains(r.swaps, address) {
			return fmt.Errorf("the page has started no server at %s", address)
		}
	}
	want := 0
	if note := exitNote.FindStringSubmatch(script); note != nil {
		want, _ = strconv.Atoi(note[1]) // they are digits
	}
	last := filepath.Join(r.home, "folder")
	shell, stderr := r.shell(`trap 'printf %s "$PWD" >"$0"' EXIT; ` + script)
	shell.Args = append(shell.Args, last)
	stdout, _ := shell.Output() // the status tells
	if status := shell.ProcessState.ExitCode(); status != want {
		return fmt.Errorf("the exit status is %d, not %d:\n%s%s", status, want, stdout, stderr)
	}
	folder, err := os.ReadFile(last)
	r.folder = string(folder)
	return cmp.Or(err, compare(string(stdout), shown))
}

func (r *reader) serve(command, shown string) error {
	help, _ := r.shell(command + "--help")
	usage, _ := help.Output() // a wrong command fails below
	server, stderr := r.shell("exec " + command + "--listen 127.0.0.1:0")
	server.Cancel, server.WaitDelay = func() error { return server.Process.Signal(os.Interrupt) }, time.Minute
	stdout, err := server.StdoutPipe()
	if err = cmp.Or(err, server.Start()); err != nil {
		return err
	}
	first, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return fmt.Errorf("the server did not start: %w\n%s", server.Wait(), stderr)
	}
	r.t.Cleanup(func() {
		if err := server.Wait(); !errors.Is(err, context.Canceled) {
			r.t.Errorf("%s did not last until Ctrl-C, and end well: %v\n%s", command, err, stderr)
		}
	})
	printed, actual := loopback.FindString(shown), loopback.FindString(first)
	if printed == "" || !strings.Contains(string(usage), printed) {
		return fmt.Errorf("%s is not where it listens by default", cmp.Or(printed, "the output shown"))
	}
	r.swaps = append(r.swaps, printed, actual)
	return compare(strings.Replace(first, actual, printed, 1), shown)
}

func compare(output, shown string) error {
	// Spaces line up columns, and the service's JSON has them at random.
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	pattern := strings.ReplaceAll(regexp.QuoteMeta(squeeze(shown)), `\.\.\.`, ".*")
	if !regexp.MustCompile("(?s)^" + pattern + "$").MatchString(squeeze(output)) {
		return fmt.Errorf("the output differs. The guide shows\n%s\nand it is\n%s", shown, output)
	}
	return nil
}
