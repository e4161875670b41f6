// Command bench measures Throng against peers, as ratios within one run.
//
// docs/performance.md says what each part needs and measures.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
)

// row is one measurement with its target. A negative most stands for a least.
type row struct {
	work, ours, theirs string
	value, most        float64
	unit               string
}

// needs is the outside files that a part reads.
type needs int

const (
	nothing needs = iota
	theBase
	theMaps
)

var parts = []struct {
	name    string
	needs   needs
	measure func(folder string, repeats int) ([]row, error)
}{
	{"herd", theBase, measureHerd}, {"battle", theBase, measureBattle}, {"seek", nothing, measureSeek},
	{"scale", theBase, measureScale}, {"workers", theBase, measureWorkers}, {"sleep", theBase, measureSleep}, {"bursts", theBase, measureBursts},
	{"check", theBase, measureCheck}, {"town", nothing, measureTown}, {"crowds", nothing, measureCrowds}, {"tree", nothing, measureTree},
	{"paths", theMaps, measurePaths}, {"hills", nothing, measureHills},
	{"saves", theBase, measureSaves}, {"recording", theBase, measureRecording}, {"why", nothing, measureWhy},
	{"studio", theBase, measureStudio}, {"serve", theBase, measureServe}, {"soak", theBase, measureSoak},
}

func partNames() string {
	var names []string
	for _, p := range parts {
		names = append(names, p.name)
	}
	return strings.Join(names, ", ")
}

func main() {
	beChild(os.Args[1:])
	base := flag.String("base", filepath.Join(os.Getenv("THRONG_SHARED"), "corpus", "base"), "the `folder` of the base game's files")
	maps := flag.String("maps", filepath.Join(os.Getenv("THRONG_SHARED"), "maps"), "the `folder` of the Moving AI maps")
	repeats := flag.Int("repeats", 5, "take the median of `N` runs")
	only := flag.String("only", "", "measure only one `part`: "+partNames())
	profile := flag.String("cpuprofile", "", "write a profile to `file`")
	flag.Parse()
	if err := run(*base, *maps, max(*repeats, 1), *only, *profile); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(base, maps string, repeats int, only, profile string) error {
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	var rows []row
	for _, p := range parts {
		if only != p.name && (only != "" || p.name == "soak") { // which is long, and runs only by name
			continue
		}
		folder := map[needs]string{theBase: base, theMaps: maps}[p.needs]
		if _, err := os.Stat(filepath.Join(base, "Server")); err != nil && p.needs == theBase {
			return fmt.Errorf("name the base game's files with -base, or set THRONG_SHARED: %w", err)
		}
		more, err := p.measure(folder, repeats)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		rows = append(rows, more...)
	}
	return report(rows)
}

func report(rows []row) (missed error) {
	if len(rows) == 0 {
		return errors.New("-only is one of " + partNames())
	}
	fmt.Printf("\n%s/%s, %d processors, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	fmt.Println("| Work | Throng | Peer | Result | Target |\n|---|---|---|---|---|")
	for _, r := range rows {
		target := fmt.Sprintf("at most %v%s", r.most, r.unit)
		if r.most < 0 {
			target = fmt.Sprintf("at least %v%s", -r.most, r.unit)
		}
		if r.most == 0 {
			target = "none"
		} else if r.most > 0 && r.value > r.most || r.value < -r.most {
			target, missed = target+", MISSED", errors.New("a target was missed")
		}
		fmt.Printf("| %s | %s | %s | %.2f%s | %s |\n", r.work, r.ours, r.theirs, r.value, r.unit, target)
	}
	return missed
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
