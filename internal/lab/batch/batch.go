// Package batch runs many independent jobs at once, such as one for each seed, and counts how far they are.
//
// Jobs start in order and end in any. So that a result is the same for any number of workers, give each job a place of its own to write to.
package batch

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do with every number below count, and waits for all. Once the context ends, it starts no more.
// Workers is how many run at a time, or 0 for one for each processor.
func Each(ctx context.Context, count, workers int, do func(int)) {
	var next atomic.Int64
	var running sync.WaitGroup
	for range min(count, cmp.Or(workers, runtime.GOMAXPROCS(0))) {
		running.Go(func() {
			for i := next.Add(1); i <= int64(count) && ctx.Err() == nil; i = next.Add(1) {
				do(int(i - 1))
			}
		})
	}
	running.Wait()
}

// Counter returns what jobs call when one more of a total is done. It tells progress, which may be nil, by one goroutine at a time.
func Counter(progress func(done, total int64)) (advance func(total int64)) {
	var mutex sync.Mutex
	var done int64
	return func(total int64) {
		mutex.Lock()
		defer mutex.Unlock()
		if done++; progress != nil {
			progress(done, total)
		}
	}
}
