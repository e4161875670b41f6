package quest

import (
	"math"

	"github.com/throng/throng/internal/diag"
)

// Action is what an op does.
type Action uint8

// The actions.
const (
	End     Action = iota
	Say            // a Line
	Ask            // a menu of Choices
	Jump           // To
	Unless         // If holds, jump To
	Set            // Var to Amount
	Add            // Amount to Var, down to 0 at the least
	Accept         // Quest, if it is on offer
	Advance        // Quest past a step with this speaker: the one whose stage is Amount or, with 0, any
)

// Op is one instruction of a dialogue.
type Op struct {
	Do      Action
	Line    *Line
	Choices []Choice
	If      Condition
	To      int
	Var     Var
	Amount  int32
	Quest   *Quest
	Abrupt  bool // an End that leaves out the scene's tail
	Span    diag.Span
}

// Line is something that is said.
type Line struct {
	Text    string
	By      string // the name of another speaker, or [Player]; "" for the NPC
	Gesture string
	Speed   float64 // characters a second, or 0 for the book's
}

// Player stands for the player, as the speaker of a line.
const Player = "player"

// Choice is an entry of a menu.
type Choice struct {
	Text string
	If   Condition
	To   int
	Span diag.Span
}

// maxSilence is how many ops may run without a line or a menu. More is a loop, and ends the scene.
const maxSilence = 10_000

// Play is a scene under way. It stands at a line or a menu, or it is over.
type Play struct {
	Book   *Book
	Scene  *Scene
	At     int // 0 once it is over
	InTail bool
	// Trapped says that it ended without an exit: at a menu with no choice to show, or in a silent loop.
	Trapped *Op
	// Changed, if set, is told of each variable that the scene has changed.
	Changed func(v Var, was int32)
}

// Op returns the line or the menu that it stands at, or one that does [End].
func (p *Play) Op() *Op { return &p.Book.Ops[p.At] }

// Over reports whether it has ended.
func (p *Play) Over() bool { return p.At == 0 }

// Begin plays up to the first line or menu.
func (p *Play) Begin(s State) { p.run(p.Scene.Entry, s) }

// Next goes on from a line.
func (p *Play) Next(s State) { p.run(p.At+1, s) }

// Choose goes on from a menu.
func (p *Play) Choose(c *Choice, s State) { p.run(c.To, s) }

// Shown appends the choices of the menu that can be taken.
func (p *Play) Shown(list []*Choice, s State) []*Choice {
	for i := range p.Op().Choices {
		if c := &p.Op().Choices[i]; c.If.Holds(s) {
			list = append(list, c)
		}
	}
	return list
}

// AsksNext reports whether a menu follows the line, with nothing done between them.
func (p *Play) AsksNext(s State) bool {
	at, inTail := p.At+1, p.InTail
	for range maxSilence {
		switch op := &p.Book.Ops[at]; {
		case op.Do == Jump || op.Do == Unless && !op.If.Holds(s):
			at = op.To
		case op.Do == Unless:
			at++
		case op.Do == End && !op.Abrupt && !inTail && p.Scene.Tail != 0:
			at, inTail = p.Scene.Tail, true
		default:
			return op.Do == Ask
		}
	}
	return false
}

func (p *Play) run(at int, s State) {
	for range maxSilence {
		op := &p.Book.Ops[at]
		p.At, at = at, at+1
		switch op.Do {
		case Say:
			return
		case Ask:
			var room [8]*Choice
			if len(p.Shown(room[:0], s)) == 0 {
				p.At, p.Trapped = 0, op
			}
			return
		case End:
			if p.InTail || p.Scene.Tail == 0 || op.Abrupt {
				p.At = 0
				return
			}
			at, p.InTail = p.Scene.Tail, true
		case Jump:
			at = op.To
		case Unless:
			if !op.If.Holds(s) {
				at = op.To
			}
		default:
			p.do(op, s)
		}
	}
	p.At, p.Trapped = 0, p.Op()
}

func (p *Play) do(op *Op, s State) {
	switch q := op.Quest; op.Do {
	case Set:
		p.set(s, op.Var, op.Amount)
	case Add:
		p.set(s, op.Var, int32(max(0, min(int64(s[op.Var])+int64(op.Amount), math.MaxInt32))))
	case Accept:
		if q.Offer.Open.Holds(s) {
			p.set(s, q.Var, 1)
		}
	case Advance:
		step := q.Current(s)
		if step == nil || step.Scene.Speaker != p.Scene.Speaker || op.Amount != 0 && op.Amount != step.Stage {
			return
		}
		if p.set(s, q.Var, step.Stage+1); s[q.Var] == q.Done() {
			for i := range q.Rewards {
				p.do(&q.Rewards[i], s)
			}
		}
	}
}

func (p *Play) set(s State, v Var, value int32) {
	was := s[v]
	if s[v] = value; value != was && p.Changed != nil {
		p.Changed(v, was)
	}
}
