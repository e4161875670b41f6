package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/cli"
)

// measureCheck times the whole command, from opening the pack to its last line
// of output, against decoding the same files from memory.
func measureCheck(base string, repeats int) ([]row, error) {
	files, err := filesRead(base)
	if err != nil {
		return nil, err
	}
	// One processor for both, so that neither gains from collecting garbage on the side.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var ours, theirs, ratios []float64
	for range repeats {
		check, err := millis(func() error {
			if status := cli.Main([]string{"check", base}, io.Discard, os.Stderr); status != 0 {
				return fmt.Errorf("throng check %s exits with %d", base, status)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		decode, err := millis(func() (err error) {
			for _, data := range files {
				var value any
				err = cmp.Or(err, json.Unmarshal(data, &value))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		ours, theirs, ratios = append(ours, check), append(theirs, decode), append(ratios, check/decode)
	}
	return []row{{fmt.Sprintf("Checking the base, %d files", len(files)), fmt.Sprintf("%.0f ms", median(ours)),
		fmt.Sprintf("encoding/json, %.0f ms", median(theirs)), median(ratios), 10, "×"}}, nil
}

func millis(work func() error) (float64, error) {
	runtime.GC()
	start := time.Now()
	err := work()
	return time.Since(start).Seconds() * 1000, err
}

// watched is a folder that notes which JSON files are opened.
type watched struct {
	fs.FS
	opened map[string]bool
}

func (w watched) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".json") {
		w.opened[name] = true
	}
	return w.FS.Open(name)
}

// filesRead returns the files that a check of the base reads.
func filesRead(base string) (files [][]byte, err error) {
	folder := watched{os.DirFS(base), map[string]bool{}}
	loader := throng.Loader{Packs: []string{"base"}, Files: map[string]fs.FS{"base": folder}}
	if _, err := loader.Load(); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(folder.opened)) {
		if data, err := fs.ReadFile(folder.FS, name); err == nil { // some names are only tried
			files = append(files, data)
		}
	}
	return files, nil
}
