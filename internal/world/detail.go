package world

import "math/bits"

// A lag is the ticks that a body lets pass between two turns: 0, 1, 3 or 7.
type lag = uint8

const (
	maxLag = 7
	// fewestTurns is the turns a second below which no body goes, whatever the tick rate.
	fewestTurns = 3.75
)

// dealTurns lists the awake bodies whose turn it is.
func (w *World) dealTurns() {
	if w.due = w.awake; w.settings.DetailRadius == 0 {
		return
	}
	w.lagging = append(w.lagging[:0], w.awake...)
	count := 0
	for _, slot := range w.awake {
		w.lagging[count] = slot
		count += oneIf(lag(int32(w.settings.Tick)+slot)&w.lags[slot] == 0)
	}
	w.due = w.lagging[:count]
}

// prompt gives a body a turn in the next tick, since something has happened to it.
func (w *World) prompt(b *Body) { w.lags[w.SlotOf(b.ID)], b.prompted = 0, b.Class == NPC }

// chooseLag sets when the actor has its next turn. Each doubling of its distance from the nearest player halves its turns.
func (a *Actor) chooseLag(slot int32) {
	w := a.world
	switch {
	case a.Class != NPC || !a.Alive || a.prompted || a.attack.running || a.ailing() || a.push.LenSq() > 0:
		w.lags[slot] = 0
	case w.lags[slot] == 0 && (int32(w.settings.Tick)+slot)&maxLag != 0: // most are near, and need not ask in every tick
	case a.Species.Sleeps && a.busy(a.Body) || a.closesIn():
		w.lags[slot] = 0
	default:
		radius := w.settings.DetailRadius
		away, wait := w.audience.nearestSq(a.Pos, 4*radius), lag(0)
		for most := lag(1)<<bits.Len(uint(min(w.settings.Rate/fewestTurns, maxLag+1)/2)) - 1; wait < most && away > radius*radius; radius *= 2 {
			wait = 2*wait + 1
		}
		w.lags[slot] = wait
	}
}

// closesIn reports whether the actor is near whom its move is about. A chase is decided in the last few blocks.
func (a *Actor) closesIn() bool {
	const near = 6
	target := a.ViewOf(a.Intent.Target)
	return target != nil && target.Pos.DistSq(a.Pos) <= near*near
}

// ailing reports whether the actor is under an effect that has work to do in some tick.
func (a *Actor) ailing() bool {
	if a.statuses != 0 {
		for s := range a.world.Statuses(&a.View) {
			if s.Seconds >= 0 || s.Damage != 0 || s.Heal != 0 || s.HealFraction != 0 {
				return true
			}
		}
	}
	return false
}

// Every is true once in some ticks: on the body's first turn since its own tick among them.
func (a *Actor) Every(ticks uint32) bool { return (a.Age+a.ID.Slot)%ticks < a.Elapsed }

// CountDown takes the ticks since the body's last turn off a counter.
func (a *Actor) CountDown(ticks *uint32) { *ticks -= min(*ticks, a.Elapsed) }

// takeTurn carries out the actor's intent for all the ticks since its last turn: in one stride where nothing would be missed by that.
func (a *Actor) takeTurn() {
	ticks, dt := a.Elapsed, a.world.tickSeconds
	if ticks > maxLag+1 || a.world.settings.DetailRadius == 0 {
		ticks = 1 // the way that it did not go in its sleep is not made up for
	}
	if a.stride = ticks; ticks == 1 || a.HostMoved || a.strides(float64(ticks)*dt) {
		a.move(float64(float64(ticks) * dt))
		return
	}
	for a.stride = 1; ticks > 0; ticks-- {
		if a.Intent.Move == Travel && a.Intent.Goal.Reached(a.Pos, 0) {
			a.Intent.Move = Arrived // as its mind would have said
		}
		a.move(dt)
	}
}

// strides reports whether the actor has neither a corner, a goal nor a step up or down just ahead of it.
func (a *Actor) strides(seconds float64) bool {
	if a.rise != 0 || a.climbing {
		return false
	}
	reach := float64(a.Intent.Speed * a.Speed * seconds)
	if corner, ok := a.corner(); ok && a.Pos.Toward(corner).LenSq() <= reach*reach {
		return false
	}
	return a.Intent.Move != Travel || !a.Intent.Goal.Reached(a.Pos, reach)
}
