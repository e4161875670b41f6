package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/throng/throng/internal/cli"
	"github.com/throng/throng/internal/content"
)

// measureCheck times the whole command, from opening the pack to its last line
// of output, against decoding the same files from memory. The command reads
// files ahead on a second processor, so it is timed on one alone too.
func measureCheck(base string, repeats int) ([]row, error) {
	files, err := filesRead(base)
	if err != nil {
		return nil, err
	}
	all, err := timeCheck(base, files, repeats)
	if err != nil {
		return nil, err
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one, err := timeCheck(base, files, repeats)
	all.work, all.most, one.work = fmt.Sprintf("Checking the base, %d files", len(files)), 10, "The same on one processor"
	return []row{all, one}, err
}

func timeCheck(base string, files [][]byte, repeats int) (row, error) {
	var ours, theirs, ratios []float64
	for range 3 * repeats {
		check, err := millis(func() error {
			var remarks strings.Builder
			if status := cli.Main([]string{"check", base}, io.Discard, &remarks); status != 0 {
				return fmt.Errorf("throng check %s exits with %d\n%s", base, status, &remarks)
			}
			return nil
		})
		if err != nil {
			return row{}, err
		}
		decode, err := millis(func() (err error) {
			for _, data := range files {
				var value any
				err = cmp.Or(err, json.Unmarshal(data, &value))
			}
			return err
		})
		if err != nil {
			return row{}, err
		}
		ours, theirs, ratios = append(ours, check), append(theirs, decode), append(ratios, check/decode)
	}
	return row{ours: fmt.Sprintf("%.0f ms", median(ours)), theirs: fmt.Sprintf("encoding/json, %.0f ms", median(theirs)), value: median(ratios), unit: "×"}, nil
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
	opened *sync.Map
}

func (w watched) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".json") {
		w.opened.Store(name, true)
	}
	return w.FS.Open(name)
}

// filesRead returns the files that a check of the base reads.
func filesRead(base string) (files [][]byte, err error) {
	folder := watched{os.DirFS(base), new(sync.Map)}
	// The public loader would also open every other file, for its fingerprint.
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "base", Files: folder}}})
	if err != nil {
		return nil, err
	}
	c.Check()
	for name := range folder.opened.Range {
		if data, err := fs.ReadFile(folder.FS, name.(string)); err == nil { // some names are only tried
			files = append(files, data)
		}
	}
	return files, nil
}
