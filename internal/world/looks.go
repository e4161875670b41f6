package world

// The blocks of straight way that are tested in a tick: some for each body whose turn it is, and no fewer than a least.
const (
	lookBlocksEach  = 3
	leastLookBlocks = 4096
)

// lookLength returns how many blocks of its way the actor will want to test when it moves.
func (a *Actor) lookLength() int {
	if _, onPath := a.corner(); a.Intent.Way == Direct || a.HostMoved || !a.goalHasMoved() && (onPath || !a.wantsLook()) {
		return 0
	}
	length := a.Pos.Toward(a.Intent.Goal.At).Len()
	if a.Intent.Way != Planned {
		length = min(length, lookAhead)
	}
	return int(min(length, leastLookBlocks))
}

// rationLooks spreads a rush over some ticks. Workers cannot share a budget and still agree, so they share the odds.
func (w *World) rationLooks() {
	wanted := 0
	for _, s := range w.dealt {
		wanted, s.looking = wanted+s.looking, 0
	}
	w.looksEvery = uint32(wanted/max(leastLookBlocks, lookBlocksEach*len(w.due))) + 1
}

// mayLook draws a body's lot. A plain rotation could keep missing one that has few turns.
func (w *World) mayLook(id ID) bool {
	const golden = 0x9e3779b1
	return w.looksEvery == 1 || (id.Slot+uint32(w.settings.Tick))*golden>>16%w.looksEvery == 0
}
