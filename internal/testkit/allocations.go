package testkit

import "runtime"

// Allocations counts those of some work, after something that is not counted and may be nil.
// The count is the whole process's, and the runtime now and then allocates for itself, so it is the lowest of up to three tries.
func Allocations(prepare, work func()) (count uint64) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for try := 0; try == 0 || try < 3 && count > 0; try++ {
		if prepare != nil {
			prepare()
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		if made := after.Mallocs - before.Mallocs; try == 0 || made < count {
			count = made
		}
	}
	return count
}
