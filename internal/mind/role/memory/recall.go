package memory

import (
	"fmt"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Kept is something that an NPC keeps in mind under a name.
type Kept struct {
	Sort, Name, Value string
	Set               bool     // it holds something, or runs
	Who               world.ID // in a slot, or whom a message is about
	Left              float64  // the part of a timer's longest time that it has to go
}

// Recall returns the slots, flags, timers, alarms, positions and messages of a block. It changes nothing, not even a timer that is due.
func Recall(n *role.NPC, block []uint32) (list []Kept) {
	w := n.World()
	for _, e := range n.Recall(block) {
		k := Kept{Sort: e.Sort, Name: e.Name}
		switch isMailbox, waits := n.Waiting(e); {
		case isMailbox:
			if k.Value, k.Set = "none", waits; waits {
				k.Value, k.Who = "waiting", n.Entity(e.Cell)
			}
		case e.Sort == role.TargetSort:
			k.Value = "empty"
			if b := w.Body(n.Entity(e.Cell)); b != nil && b.Alive {
				k.Value, k.Set, k.Who = trace.Number(b.Pos.Dist(n.Pos))+" away", true, b.ID
			}
		case e.Sort == role.FlagSort:
			k.Set = *n.Word(e.Cell) != 0
			k.Value = fmt.Sprint(k.Set)
		case e.Sort == role.PositionSort:
			if k.Value, k.Set = "unset", *n.Word(e.Cell + role.PlaceWords) != 0; k.Set {
				at := n.Place(e.Cell)
				k.Value = fmt.Sprintf("[%s, %s, %s], %s away", trace.Number(at.X), trace.Number(at.Y), trace.Number(at.Z), trace.Number(at.Dist(n.Pos)))
			}
		case e.Sort == timerSort:
			timerAt(e.Cell).recall(n, &k)
		case e.Sort == alarmSort:
			at := n.Float(e.Cell)
			if k.Value, k.Set = "unset", at != 0; at > w.Clock() {
				k.Value = "in " + trace.Number((at-w.Clock())/60) + " game minutes"
			} else if k.Set {
				k.Value = "passed"
			}
		default:
			continue
		}
		list = append(list, k)
	}
	return list
}

func (t *timer) recall(n *role.NPC, k *Kept) {
	state, value := *n.Word(t.state), n.Float(t.value)
	if state == running {
		value = t.left(n)
	}
	switch {
	case state == neverStarted:
		k.Value = "never started"
	case state == running && value <= 0 && *n.Word(t.repeats) != 0:
		k.Value, k.Set = "run out; it starts again when it is read", true
	case state == stopped || value <= 0:
		k.Value = "stopped"
	default:
		k.Value, k.Set, k.Left = trace.Beside(value, 0)+" left", true, value/max(n.Float(t.high), n.Float(t.value))
		if state == paused {
			k.Value += ", paused"
		}
	}
}
