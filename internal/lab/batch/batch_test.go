package batch

import (
	"context"
	"slices"
	"testing"
)

func TestEveryJobRunsOnceAndIsCounted(t *testing.T) {
	for _, workers := range []int{0, 1, 3, 50} {
		runs, told := make([]int, 20), []int64{}
		advance := Counter(func(done, _ int64) { told = append(told, done) })
		Each(t.Context(), len(runs), workers, func(i int) {
			runs[i]++
			advance(20)
		})
		if slices.Min(runs) != 1 || slices.Max(runs) != 1 || len(told) != 20 || !slices.IsSorted(told) {
			t.Errorf("with %d workers: ran %v, and told %v", workers, runs, told)
		}
	}
}

func TestNoJobStartsOnceTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var ran []int
	Each(ctx, 10, 1, func(i int) {
		if ran = append(ran, i); i == 2 {
			cancel()
		}
	})
	if !slices.Equal(ran, []int{0, 1, 2}) {
		t.Errorf("ran %v", ran)
	}
}
