package replay

// SnapshotBefore returns the tick of the last snapshot up to a tick, or else of the first. Seeking there plays nothing.
func (r *Recording) SnapshotBefore(tick int64) int64 {
	return r.snapshots[max(1, countUpTo(r.snapshots, tick))-1].Tick
}
