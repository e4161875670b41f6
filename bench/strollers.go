package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"testing/fstest"
	"time"

	"github.com/throng/throng"
)

const (
	streetFolk  = 1_000 // of each crowd
	streets     = 100
	viewRadius  = 60
	streetLooks = 200 // queries in a run
)

// withStreets loads the town with some crowds. The first goes round it, and the others lie 500 blocks apart.
func withStreets(count int) (*town, error) {
	files := townPack()
	for i := range count {
		x, z := i%10*500, i/10*500
		files[fmt.Sprintf("Crowds/%d.json", i)] = &fstest.MapFile{Data: fmt.Appendf(nil,
			`{"Count": %d, "Looks": ["A", "B", "C"], "Width": 6, "BothWays": true, "StartTime": "04:00", "EndTime": "03:00",
			"Points": [[%d, %d], {"At": [%d, %[3]d], "Halt": 5}, [%[4]d, %d], [%[2]d, %[5]d]]}`, streetFolk, x-50, z-50, x+50, z+50)}
	}
	content, err := (&throng.Loader{Packs: []string{"town"}, Files: map[string]fs.FS{"town": files}}).Load()
	if err != nil {
		return nil, err
	}
	t, err := newTown(content, 0)
	if err != nil {
		return nil, err
	}
	return t, t.Feed(throng.SetTime{Hour: 12.5}) // by when all have set off
}

// look asks around the first crowd, and returns the microseconds and the members of a query.
func (t *town) look(list []throng.CrowdMember, seed uint64) (took, found float64) {
	dice, start := rand.New(rand.NewPCG(seed, 3)), time.Now()
	for range streetLooks {
		found += float64(len(t.AppendCrowd(list[:0], throng.Vec3{X: float64(dice.IntN(100) - 50), Z: float64(dice.IntN(100) - 50)}, viewRadius)))
	}
	return micros(time.Since(start)) / streetLooks, found / streetLooks
}

func measureCrowds(_ string, repeats int) ([]row, error) {
	none, noneErr := withStreets(0)
	one, oneErr := withStreets(1)
	all, allErr := withStreets(streets)
	if err := cmp.Or(noneErr, oneErr, allErr); err != nil {
		return nil, err
	}
	var ticks, ticksAlone, tickRatios, looks, looksAlone, lookRatios, founds, wholes []float64
	list := make([]throng.CrowdMember, 0, streets*streetFolk)
	for run := range uint64(repeats) {
		// In short turns, so that both meet the same noise.
		for range 120 {
			none.total, all.total = 0, 0
			if err := cmp.Or(none.run(15), all.run(15)); err != nil {
				return nil, err
			}
			ticks, ticksAlone = append(ticks, micros(all.total)/15), append(ticksAlone, micros(none.total)/15)
			tickRatios = append(tickRatios, micros(all.total)/micros(none.total))
		}
		start := time.Now()
		list = all.AppendCrowd(list[:0], throng.Vec3{}, math.Inf(1))
		if wholes = append(wholes, micros(time.Since(start))/1000); len(list) != streets*streetFolk || all.Hash() != none.Hash() {
			return nil, fmt.Errorf("%d members are out, or they changed the world", len(list))
		}
		if err := cmp.Or(all.Feed(throng.SetTime{Hour: 12.5}), none.Feed(throng.SetTime{Hour: 12.5})); err != nil {
			return nil, err
		}
		took, found := all.look(list, run)
		tookAlone, _ := one.look(list, run)
		looks, looksAlone, lookRatios, founds = append(looks, took), append(looksAlone, tookAlone), append(lookRatios, took/tookAlone), append(founds, found)
	}
	us := func(what string, values []float64) string { return fmt.Sprintf("%s%.0f µs", what, median(values)) }
	return []row{
		{"Crowds: a tick, with 100,000 members out", us("", ticks), us("without them, ", ticksAlone), median(tickRatios), 1.05, "×"},
		{fmt.Sprintf("Crowds: a query that finds %.0f of them", median(founds)), us("", looks), us("with 1,000 in the world, ", looksAlone), median(lookRatios), 1.25, "×"},
		{"Crowds: a query that finds all", fmt.Sprintf("%.1f ms", median(wholes)), "", median(wholes), 0, " ms"},
	}, nil
}
