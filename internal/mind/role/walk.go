package role

import "github.com/throng/throng/internal/world"

// offer is the first instruction of a tick to have a motion, and what its sensor found.
type offer struct {
	from  *instruction
	found Found
}

// walk tries a list of instructions from the top.
func (n *NPC) walk(list []*instruction) {
	for _, in := range list {
		if *n.Word(in.stateCell)&in.stateMask != in.stateIs || in.once != 0 && *n.Word(in.once) != 0 {
			continue
		}
		n.Found.Body, n.Found.Some = nil, false
		if in.sensor != nil && !in.sensor(n) {
			continue
		}
		n.succeeded = n.succeeded || in.counts
		if !in.tree {
			if n.run(in); in.continues {
				continue
			}
			return
		}
		outer := n.succeeded
		n.succeeded = false
		n.run(in)
		succeeded := n.succeeded
		n.succeeded = outer || succeeded != in.invert
		if succeeded {
			return
		}
	}
}

// run carries out an instruction that has matched.
func (n *NPC) run(in *instruction) {
	if in.body != nil && n.body.from == nil {
		n.body.from = in
		n.body.found.Set(&n.Found)
	}
	if in.head != nil && n.head.from == nil {
		n.head.from = in
		n.head.found.Set(&n.Found)
	}
	switch {
	case in.actions != nil:
		in.actions.Run(n)
	case in.random != nil:
		i := n.pick(in)
		n.walk(in.children[i : i+1])
	default:
		n.walk(in.children)
	}
	if in.once != 0 {
		*n.Word(in.once) = 1
	}
}

// runSection runs the top instruction of a section, whose own sensor is never tested.
func (n *NPC) runSection(top *instruction) {
	n.Found = Found{}
	n.run(top)
}

func (n *NPC) pick(in *instruction) int {
	r := in.random
	picked, left := n.Word(r.cell), n.Word(r.cell+1)
	if *picked == 0 || *left == 0 {
		*picked = uint32(max(0, n.Dice.Pick(len(in.children), func(i int) float64 { return in.children[i].weight.Of(n) }))) + 1
		*left = uint32(max(1, n.World().Ticks(r.lasts.Draw(n))))
	}
	if !r.forever {
		n.CountDown(left)
	}
	return int(*picked) - 1
}

// runMotions lets this tick's winners set the intent, where no mind of higher priority has.
func (n *NPC) runMotions() {
	if n.Intent.Move != world.NoMove {
		n.body.from = nil
	}
	if n.Intent.Look {
		n.head.from = nil
	}
	if fresh := n.takeOver(bodyWinnerCell, &n.body); n.body.from != nil {
		if fresh {
			n.Replan()
			n.body.from.body.Restart(n)
		}
		n.Intent.Move = world.Stand
		n.body.from.body.Step(n)
	}
	if fresh := n.takeOver(headWinnerCell, &n.head); n.head.from != nil {
		if fresh {
			n.head.from.head.Restart(n)
		}
		n.head.from.head.Step(n)
	}
}

// takeOver records the winner of a motion, and reports whether it is a new one.
// The instruction that lost has its actions reset.
func (n *NPC) takeOver(winnerCell Cell, o *offer) (fresh bool) {
	last, winner := n.Word(winnerCell), uint32(0)
	if o.from != nil {
		winner = o.from.number
		n.Found.Set(&o.found)
	}
	if *last == winner {
		return false
	}
	if *last != 0 {
		n.clear(n.program.withMotion[*last-1].cells)
	}
	*last = winner
	return true
}
