package audit

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/quest"
)

// findAsides finds the choices that can be asked once: each sets a flag that only it tests, has some lines said, and leads back to its
// menu. They change nothing else, and a menu has the fewest exits once all are used up. So they are tried only so, and 20 cost no more than one.
func (x *Explorer) findAsides() {
	b := x.book
	tests := make([]int, len(b.Variables))
	count := func(list []quest.Test) {
		for _, t := range list {
			tests[t.Var]++
		}
	}
	for i := range b.Ops {
		count(testsOf(&b.Ops[i], nil))
	}
	for _, q := range b.Quests {
		count(q.If.Tests(nil))
	}
	for at := range b.Ops {
		for i := range b.Ops[at].Choices {
			c := &b.Ops[at].Choices[i]
			asked := c.If.Tests(nil)
			if len(asked) != 1 || b.Variables[asked[0].Var].Kind != quest.FlagVar || tests[asked[0].Var] != 1 {
				continue
			}
			flag := asked[0].Var
			x.scratch[flag] = 0
			if lines, returns := x.aside(c, at, flag); returns && c.If.Holds(x.scratch) {
				x.tried[flag], x.asides[&b.Ops[at]] = []int32{1}, append(x.asides[&b.Ops[at]], aside{c, lines})
			}
		}
	}
}

type aside struct {
	choice *quest.Choice
	lines  []*quest.Op
}

func (x *Explorer) hearAsides(menu *quest.Op) {
	for _, a := range x.asides[menu] {
		x.shown[a.choice] = true
		for _, line := range a.lines {
			x.said[line] = true
		}
	}
}

// aside follows a choice, and reports whether it comes back to its menu with the flag set and nothing else done.
func (x *Explorer) aside(c *quest.Choice, menu int, flag quest.Var) (lines []*quest.Op, returns bool) {
	const longest = 1000
	at, set := c.To, false
	for range longest {
		switch op := &x.book.Ops[at]; {
		case at == menu:
			return lines, set
		case op.Do == quest.Jump:
			at = op.To
		case op.Do == quest.Say:
			lines, at = append(lines, op), at+1
		case op.Do == quest.Set && op.Var == flag && op.Amount == 1:
			set, at = true, at+1
		default:
			return nil, false
		}
	}
	return nil, false
}

// checkGifts warns of an item that a quest's dialogue gives before anything keeps it from being played again.
func (c *checker) checkGifts(s *quest.Scene) {
	type place struct {
		at   int
		gift *quest.Op
	}
	queue, seen := []place{{at: s.Entry}}, map[place]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if seen[p] {
			continue
		}
		seen[p] = true
		switch op := &c.book.Ops[p.at]; {
		case p.gift != nil && (op.Do == quest.Say || op.Do == quest.Ask):
			c.fault(s.Speaker, c.log.Warn(diag.RepeatedGift, p.gift.Span, "a player who walks away after this can come back for more").
				Help(`put it after "accept" or "advance", or among the rewards`))
			return
		case op.Do == quest.Add && op.Amount > 0 && p.gift == nil:
			queue = append(queue, place{p.at + 1, op})
		case op.Do == quest.Say || op.Do == quest.Add && op.Amount > 0:
			queue = append(queue, place{p.at + 1, p.gift})
		case op.Do == quest.Jump:
			queue = append(queue, place{op.To, p.gift})
		case op.Do == quest.Ask:
			for _, choice := range op.Choices {
				if len(choice.If.Tests(nil)) == 0 {
					queue = append(queue, place{at: choice.To})
				}
			}
		}
	}
}
