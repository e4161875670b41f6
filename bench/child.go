package main

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/throng/throng/internal/cli"
)

// beChild never returns if this process was started by [startChild]. It ends with its input, so that none outlives the bench.
func beChild(args []string) {
	if len(args) == 0 || args[0] != "serve" && args[0] != "embed" || os.Getenv(childMark) == "" {
		return
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // an error is an end too
		os.Exit(0)
	}()
	if args[0] == "serve" {
		os.Exit(cli.Main(args, os.Stdout, os.Stderr))
	}
	fmt.Fprintln(os.Stderr, embed(args[1], args[2]))
	os.Exit(1)
}

const childMark = "THRONG_BENCH_CHILD"

// child is this program again, as `throng serve` or as a game that embeds a world. Both have /metrics.
type child struct {
	url, folder string
	command     *exec.Cmd
	input       io.Closer
	log         bytes.Buffer
}

// startChild runs one in a new folder, and waits for its URL.
func startChild(args ...string) (*child, error) {
	self, errSelf := os.Executable()
	folder, err := os.MkdirTemp("", "throng-bench-")
	if err := cmp.Or(errSelf, err); err != nil {
		return nil, err
	}
	c := &child{folder: folder, command: exec.Command(self, args...)}
	c.command.Dir, c.command.Stderr = folder, &c.log
	c.command.Env = append(os.Environ(), childMark+"=1", "TMPDIR="+folder, "THRONG_TOKEN=")
	output, errOutput := c.command.StdoutPipe()
	c.input, err = c.command.StdinPipe()
	if err = cmp.Or(errOutput, err); err == nil {
		err = c.command.Start()
	}
	if err != nil {
		return nil, cmp.Or(err, os.RemoveAll(folder))
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if c.url = strings.TrimSpace(line); err != nil {
		return nil, c.stop(err)
	}
	return c, nil
}

// stop adds the child's log to a failure.
func (c *child) stop(failure error) error {
	_ = c.input.Close() // it may have ended already
	if err := cmp.Or(failure, c.command.Wait(), os.RemoveAll(c.folder)); err != nil {
		return fmt.Errorf("%w\n%s", err, &c.log)
	}
	return nil
}

// reading is a child's metrics, each summed over its labels.
type reading map[string]float64

const (
	processorSeconds = "process_cpu_seconds_total"
	residentBytes    = "process_resident_memory_bytes"
	liveBytes        = "go_gc_heap_live_bytes"
	ticksTaken       = "throng_tick_seconds_count"
	awakeNPCs        = "throng_awake_npcs"
	snapshotBytes    = "throng_snapshot_bytes"
	journalWrites    = "throng_journal_write_seconds_count"

	// These are the bench's own.
	clockSeconds, folderBytes                = "clock", "folder"
	bytesIn, bytesOut, framesSeen, movesSeen = "in", "out", "frames", "moves"
)

func (c *child) read() (reading, error) {
	answer, err := http.Get(c.url + "/metrics")
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	r, lines := reading{clockSeconds: float64(time.Now().UnixMicro()) / 1e6}, bufio.NewScanner(answer.Body)
	for lines.Scan() {
		line := lines.Text()
		if value, err := strconv.ParseFloat(line[strings.LastIndexByte(line, ' ')+1:], 64); err == nil && strings.Contains(line, " ") {
			r[line[:strings.IndexAny(line, "{ ")]] += value
		}
	}
	_ = filepath.WalkDir(c.folder, func(_ string, entry fs.DirEntry, err error) error { // files are trimmed meanwhile
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				r[folderBytes] += float64(info.Size())
			}
		}
		return nil
	})
	if r[processorSeconds] == 0 {
		return nil, fmt.Errorf("/metrics has no processor time: %s", answer.Status)
	}
	return r, lines.Err()
}

// span is two readings.
type span struct{ from, to reading }

func (s span) per(count, unit string) float64 {
	return (s.to[count] - s.from[count]) / (s.to[unit] - s.from[unit])
}

func (s span) aSecond(count string) float64 { return s.per(count, clockSeconds) }

func (s span) microsATick() float64 { return s.per(processorSeconds, ticksTaken) * 1e6 }
