package why

import (
	"fmt"
	"math"

	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// The reasons of an [Absence] that still leave a turn to show.
const (
	fewerTurns = "detail"
	spawnLock  = "spawnLock"
	dead       = "dead"
)

// absence returns what keeps a body from an ordinary turn in this tick, or nil. With fewer turns, it may have one all the same.
func (f *follower) absence(b *world.Body) *Absence {
	w := f.world
	wake, detail := w.Radii(b)
	switch {
	case w.SlotOf(b.ID) < 0:
		return &Absence{"distant", "it is distant, so it has no body and is wherever its schedule has it: " + f.audience(b, "WakeRadius", wake)}
	case b.Faulted:
		return f.faulted()
	case !b.Alive:
		return &Absence{dead, "it is dead" + f.death()}
	case b.Asleep && !w.Terrain().Known(b.Pos):
		return &Absence{"asleep", "it is asleep, since the ground under it is not loaded"}
	case b.Asleep:
		return &Absence{"asleep", "it is asleep: " + f.audience(b, "WakeRadius", wake)}
	case w.Tick() < w.FirstTurn(b):
		return &Absence{spawnLock, fmt.Sprintf("it has only just been spawned, and waits until %s: SpawnLockTime is %s",
			f.time(w.FirstTurn(b)), trace.Setting(w.SpeciesOf(&b.View).SpawnLock))}
	case w.TurnsEvery(b) > 1:
		return &Absence{fewerTurns, fmt.Sprintf("it takes one turn in %d ticks: %s", w.TurnsEvery(b), f.audience(b, "DetailRadius", detail))}
	}
	return nil
}

// audience says how far the nearest player is, against a radius.
func (f *follower) audience(b *world.Body, setting string, radius float64) string {
	words, least := "there is no player", math.Inf(1)
	for p := range f.world.Players {
		if away := p.Pos.Dist(b.Pos); away < least {
			words, least = fmt.Sprintf("the nearest player, %s, is %s away", f.world.Name(p.ID), trace.Beside(away, radius)), away
		}
	}
	return fmt.Sprintf("%s, %s is %s", words, setting, trace.Setting(radius))
}

func (f *follower) faulted() *Absence {
	if e := f.history.fault; e != nil {
		return &Absence{"faulted", fmt.Sprintf("it has stood down after a fault at %s: %s", f.time(e.Tick), e.Text)}
	}
	return &Absence{"faulted", fmt.Sprintf("it has stood down after a fault before %s", f.answer.Watched)}
}

func (f *follower) death() string {
	switch e := f.history.death; {
	case e == nil:
		return ""
	case e.OtherName == "":
		return fmt.Sprintf(": it died at %s", f.time(e.Tick))
	default:
		return fmt.Sprintf(": %s killed it at %s", e.OtherName, f.time(e.Tick))
	}
}

func (f *follower) gone() *Absence {
	return &Absence{"gone", fmt.Sprintf("it left the world at %s%s", f.time(f.history.gone.Tick), f.death())}
}
