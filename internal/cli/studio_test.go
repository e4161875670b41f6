//go:build unix

package cli

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/coder/websocket"
)

func TestStudioAddresses(t *testing.T) {
	for address, want := range map[string]string{"": "127.0.0.1 ", "80": "127.0.0.1 80", ":80": "127.0.0.1 80", "localhost": "localhost ",
		"0.0.0.0": "0.0.0.0 ", "[::1]:80": "::1 80", "::1": "::1 ", "[::1]": "::1 "} {
		if host, port := hostAndPort(address); host+" "+port != want {
			t.Errorf("%q is %q and %q, want %q", address, host, port, want)
		}
	}
}

func TestStudioAsANewcomer(t *testing.T) {
	const role = `{"Type": "Generic", "Appearance": "Sheep", "MaxHealth": 9, "NameTranslationKey": "a", "MotionControllerList": [{"Type": "Walk"}], "Instructions": [{}]}`
	top := t.TempDir()
	for name, text := range map[string]string{"Mine/Server/NPC/Roles/Mine.json": role, "Mine/Scenarios/Stroll.json": `{}`, "Faulty/Scenarios/Bad.json": `{"NPCs": [`,
		"Unset/throng.json": `{"World": `, "Unset/Scenarios/A.json": `{}`, "loose.json": `{"NPCs": [{"Role": "Sheep"}]}`, "bad.json": `{"Nope": 1}`, "bin/none": ""} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o777), os.WriteFile(filepath.Join(top, name), []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	var archive bytes.Buffer
	packer := zip.NewWriter(&archive)
	taken, listenErr := net.Listen("tcp", "127.0.0.1:0")
	throng, lookErr := exec.LookPath("throng")
	if err := errors.Join(listenErr, lookErr, packer.AddFS(os.DirFS(filepath.Join(top, "Mine"))), packer.Close(), os.WriteFile(filepath.Join(top, "Mine.zip"), archive.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = taken.Close() })
	type status struct {
		Name, Pack string
		Writable   bool
		Errors     int
	}
	for _, tt := range []struct {
		rule, in, args string
		want           status
		exit           int
		says           string
		edits          bool
	}{
		{rule: "outside a pack", args: "--no-open", want: status{"Demo", "valley", true, 0}, says: "a copy of it"},
		{rule: "a changed demo is kept", args: "A_Word_With_Maud --no-open --listen 0", want: status{"A_Word_With_Maud", "valley", true, 0}, says: "is kept in", edits: true},
		{rule: "in a pack", in: "Mine", args: "--no-open --listen :0", want: status{"Stroll", "Mine", true, 0}},
		{rule: "without a browser", args: "Mine", want: status{"Stroll", "Mine", true, 0}},
		{rule: "a pack with errors", args: "Faulty --no-open", want: status{"", "Faulty", true, 1}},
		{rule: "broken settings", args: "Unset --no-open", want: status{"", "Unset", true, 1}},
		{rule: "a zip", args: "Mine.zip --no-open", want: status{"Stroll", "Mine.zip", false, 0}},
		{rule: "a base alone", args: "--base Mine --no-open", want: status{"", "Mine", false, 0}},
		{rule: "a loose scenario", args: "loose.json --no-open", want: status{"loose", "starter", false, 0}},
		{rule: "one with errors", args: "bad.json --no-open", want: status{"", "starter", false, 1}},
		{rule: "a wrong name", args: "Strol --pack Mine", exit: wrongCall, says: `did you mean "Stroll"`},
		{rule: "a taken port", args: "--listen " + taken.Addr().String(), exit: wrongCall, says: "--listen: "},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			t.Parallel()
			must := func(err error) {
				if t.Helper(); err != nil {
					t.Fatal(err)
				}
			}
			temporary, stderr := t.TempDir(), new(bytes.Buffer)
			command := exec.CommandContext(t.Context(), throng, strings.Fields("studio --paused "+tt.args)...)
			command.Dir, command.Stderr = filepath.Join(top, tt.in), stderr
			command.Env = append(os.Environ(), "TMPDIR="+temporary, "PATH="+filepath.Join(top, "bin"))
			stdout, err := command.StdoutPipe()
			must(errors.Join(err, command.Start()))
			if url, _ := bufio.NewReader(stdout).ReadString('\n'); url != "" {
				if !strings.HasPrefix(url, "http://127.0.0.1:") {
					t.Fatalf("it listens on %s", url)
				}
				socket, _, err := websocket.Dial(t.Context(), strings.TrimSpace(url)+"api/status", nil) //nolint:bodyclose // the socket has it
				must(err)
				defer func() { _ = socket.CloseNow() }()
				var got status
				_, data, err := socket.Read(t.Context())
				if must(errors.Join(err, json.Unmarshal(data, &got))); got != tt.want {
					t.Errorf("got %+v, want %+v", got, tt.want)
				}
				if tt.in != "" {
					agreeWithCheck(t, strings.TrimSpace(url), command.Dir)
				}
				if copies, _ := filepath.Glob(filepath.Join(temporary, "*", "valley")); tt.edits {
					must(os.WriteFile(filepath.Join(copies[0], "notes.txt"), nil, 0o666))
				}
				must(command.Process.Signal(map[bool]os.Signal{false: os.Interrupt, true: syscall.SIGTERM}[tt.edits]))
			}
			_ = command.Wait() // its status tells
			if got := command.ProcessState.ExitCode(); got != tt.exit || !strings.Contains(stderr.String(), tt.says) ||
				strings.Contains(tt.args, "--no-open") && strings.Contains(stderr.String(), "browser") {
				t.Errorf("status %d, want %d and %q in:\n%s", got, tt.exit, tt.says, stderr)
			}
			if left, _ := os.ReadDir(temporary); len(left) != map[bool]int{true: 1}[tt.edits] {
				t.Errorf("it has left %v", left)
			}
		})
	}
	t.Run("its problems are those of check", func(t *testing.T) {
		t.Parallel()
		out, in := io.Pipe()
		ctx, cancel := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() {
			execute(ctx, []string{"studio", filepath.Join(top, "Faulty"), "--no-open", "--paused", "--listen", "0"}, in, io.Discard)
			_ = in.Close()
		})
		defer running.Wait()
		defer cancel()
		url, _ := bufio.NewReader(out).ReadString('\n')
		agreeWithCheck(t, strings.TrimSpace(url), filepath.Join(top, "Faulty"))
	})
}

func agreeWithCheck(t *testing.T, url, folder string) {
	t.Helper()
	type fault struct {
		Severity, Code string
		Line, Column   int
	}
	var printed bytes.Buffer
	var check struct{ Diagnostics []fault }
	var shown struct {
		Result struct{ Files []struct{ Problems []fault } }
	}
	execute(t.Context(), []string{"check", folder, "--format", "json"}, &printed, io.Discard)
	response, err := http.Post(url+"api/problems", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	} else if err := errors.Join(json.Unmarshal(printed.Bytes(), &check), json.NewDecoder(response.Body).Decode(&shown), response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	var got []fault
	for _, file := range shown.Result.Files {
		got = append(got, file.Problems...)
	}
	if !slices.Equal(got, check.Diagnostics) {
		t.Errorf("the studio has %v, and check %v", got, check.Diagnostics)
	}
}
