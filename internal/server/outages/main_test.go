//go:build outages && unix

// Package outages tests `throng serve` with real processes, which it kills, pauses and starves of disk. Run it with
//
//	go test -tags outages -parallel 16 ./internal/server/outages
package outages

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/throng/throng/internal/cli"
)

// asThrong has the test binary be `throng`. Its value is a file: a node dies at the step of a hand-over that is written there.
const asThrong = "OUTAGES_AS_THRONG"

var (
	programs string // a temporary folder

	natsServer = sync.OnceValues(func() (string, error) {
		program := filepath.Join(programs, "nats-server")
		if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", program, "github.com/nats-io/nats-server/v2").CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w: %s", err, out)
		}
		return program, nil
	})
)

func TestMain(m *testing.M) {
	if cut := os.Getenv(asThrong); cut != "" {
		cli.Reached = func(step string) {
			if fatal, _ := os.ReadFile(cut); string(fatal) == step {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				select {}
			}
		}
		os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
	}
	var err error
	if programs, err = os.MkdirTemp("", "outages-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(programs)
	m.Run()
}
