package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWatchChecksAgainAfterEachChange(t *testing.T) {
	folder := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(folder, "Server", "NPC", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		} else if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("Roles/Rat.json", `{"Type": "Variant", "Reference": "Fox"}`)
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	from, to := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, []string{"check", folder, "--watch"}, to, to)
		_ = to.Close()
	}()
	lines := bufio.NewScanner(from)
	round := func(wants ...string) {
		t.Helper()
		var said string
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
			said += lines.Text() + "\n"
		}
		for _, want := range wants {
			if !strings.Contains(said, want) {
				t.Fatalf("want %q in:\n%s", want, said)
			}
		}
	}
	round("1 role, 0 errors")
	write("Roles/Rat.json", `{"Type": "Variant", "Reference": "Foxx"}`)
	round("Rat.json changed", `did you mean "Fox"?`, "1 error")
	write("Roles/New/Folder/Foxx.json", `{"Type": "Variant", "Reference": "Fox"}`)
	round("Foxx.json changed", "2 roles, 0 errors")
	if stop(); <-status != fine {
		t.Error("Ctrl-C is not a failure")
	}
}
