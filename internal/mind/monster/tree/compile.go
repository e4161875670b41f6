package tree

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/diag"
)

// Tree is one monster's behaviour. It never changes.
type Tree struct {
	Root   *Bound
	Leaves []*Bound // its actions, in the order of the file
	Sight  float64  // the widest Aggro

	steps     []step
	entries   []int32 // by running leaf, plus 1
	choices   []choice
	cooldowns []*Bound
	timers    []timers // by leaf
}

// timers are the cooldowns that a leaf bears on.
type timers struct {
	arms   []*Bound // when it ends
	clears []*Bound // when it starts
}

type op uint8

const (
	opEnd op = iota // the root has succeeded or failed
	opAggro
	opHealthBelow
	opTargetWithin
	opInPhase
	opGate // of a cooldown
	opArm
	opDraw     // of a Random: its first child
	opDrawNext // and its next
	opResume
	opPlugin
	opStart // of a leaf that always can
	opWander
	opChase
	opAttack
	opCanAttack
	opLeash
	opFlee
)

// step is one test, with where to go on.
type step struct {
	op        op
	index     uint8 // of a cooldown, a phase, or an attack among [Senses.Ready]
	leaf      int16
	choice    int32
	pass      int32
	fail      int32
	low, high float32
	phases    uint32
}

// choice is a Random's children in one program.
type choice struct {
	node       *Bound
	pass, fail int32
	entries    []int32
}

// Compile returns a monster's tree. If there is an error, which it reports, it returns nil.
func Compile(root *Node, owner *Owner, log *diag.Log) *Tree {
	t := &Tree{steps: []step{{op: opEnd}}}
	b := &binder{Owner: owner, tree: t, log: log}
	if t.Root = b.bind(root, nil); b.broken {
		return nil
	}
	c := &compiler{Tree: t, owner: owner, known: map[step]int32{}}
	for c.running = -1; c.running < len(t.Leaves); c.running++ {
		t.entries = append(t.entries, c.node(t.Root, 0, 0))
	}
	t.timers = make([]timers, len(t.Leaves))
	for leaf := range t.timers {
		for _, cooldown := range t.cooldowns {
			if cooldown.has(leaf) {
				t.timers[leaf].arms = append(t.timers[leaf].arms, cooldown)
			} else if cooldown.Scope == Branch && !cooldown.branch().has(leaf) {
				t.timers[leaf].clears = append(t.timers[leaf].clears, cooldown)
			}
		}
	}
	return t
}

// branch returns the nearest node above with a list of children, or else the root.
func (b *Bound) branch() *Bound {
	for b.parent != nil {
		if b = b.parent; b.Kind <= Random {
			break
		}
	}
	return b
}

// Words returns how many a monster needs for the tree's state.
func (t *Tree) Words() int { return 1 + len(t.cooldowns) }

// compiler writes the program for one running leaf, or for none.
type compiler struct {
	*Tree
	owner   *Owner
	running int
	known   map[step]int32 // the programs share most of their steps
}

func (c *compiler) add(s step) int32 {
	if _, known := c.known[s]; !known {
		c.known[s], c.steps = int32(len(c.steps)), append(c.steps, s)
	}
	return c.known[s]
}

// committed reports whether the running leaf is an attack, which the tree does not cut short.
func (c *compiler) committed() bool {
	return c.running >= 0 && c.Leaves[c.running].attacks()
}

func (b *Bound) attacks() bool { return b.Kind == BasicAttack || b.Kind == UseAbility }

// node returns the step at which a node begins, given those that follow its success and its failure.
func (c *compiler) node(n *Bound, pass, fail int32) int32 {
	inside := n.has(c.running)
	switch n.Kind {
	case Sequence, Selector:
		return c.list(n, pass, fail)
	case Subtree:
		return c.node(n.Children[0], pass, fail)
	case Not:
		return c.node(n.Children[0], fail, pass)
	case Cooldown:
		arm := c.add(step{op: opArm, index: uint8(n.Index), high: float32(n.Seconds), pass: pass})
		child := c.node(n.Children[0], arm, fail)
		if inside {
			return child
		}
		return c.add(step{op: opGate, index: uint8(n.Index), pass: child, fail: fail})
	case Random:
		if inside {
			return c.node(n.Children[slices.IndexFunc(n.Children, func(child *Bound) bool { return child.has(c.running) })], pass, fail)
		}
		return c.random(n, pass, fail)
	}
	s := step{leaf: int16(n.Leaf), pass: pass, fail: fail, high: float32(n.Radius), index: uint8(n.Index), phases: math.MaxUint32}
	s.op = [...]op{Aggro: opAggro, HealthBelow: opHealthBelow, TargetWithin: opTargetWithin, InPhase: opInPhase, Idle: opStart, Wander: opWander,
		Chase: opChase, BasicAttack: opAttack, UseAbility: opAttack, Leash: opLeash, Flee: opFlee, Plugin: opPlugin}[n.Kind]
	switch {
	case inside && n.Kind != Plugin:
		s.op = opResume
	case n.Kind == HealthBelow || n.Kind == Flee:
		s.high = float32(n.HP)
	case n.Kind == UseAbility:
		a := &c.owner.Abilities[n.Index]
		s.index, s.low, s.high, s.phases = uint8(n.Index+1), float32(a.MinRange), float32(a.Range), a.Phases
	}
	return c.add(s)
}

// list compiles a sequence or a selector, from its last child to its first. Before a running child, a sequence
// tests its conditions again and passes over what it has done, and a selector tries whatever comes first.
func (c *compiler) list(n *Bound, pass, fail int32) int32 {
	next, before := pass, false
	if n.Kind == Selector {
		next = fail
	}
	for _, child := range slices.Backward(n.Children) {
		switch {
		case before && (c.committed() || n.Kind == Sequence && (child.end > child.first || child.timed())):
		case n.Kind == Sequence:
			next = c.node(child, next, fail)
		default:
			next = c.node(child, pass, next)
		}
		before = before || child.has(c.running)
	}
	return next
}

// timed reports whether a node has a cooldown or a draw in it, so that testing it again would not be the same test.
func (b *Bound) timed() bool {
	return b.Kind == Cooldown || b.Kind == Random || slices.ContainsFunc(b.Children, (*Bound).timed)
}

func (c *compiler) random(n *Bound, pass, fail int32) int32 {
	known := slices.IndexFunc(c.choices, func(ch choice) bool { return ch.node == n && ch.pass == pass && ch.fail == fail })
	if known < 0 {
		known, c.choices = len(c.choices), append(c.choices, choice{node: n, pass: pass, fail: fail})
		again := c.add(step{op: opDrawNext, choice: int32(known), fail: fail})
		for _, child := range n.Children {
			entry := c.node(child, pass, again)
			c.choices[known].entries = append(c.choices[known].entries, entry)
		}
	}
	draw := c.add(step{op: opDraw, choice: int32(known), fail: fail})
	if slices.ContainsFunc(n.Children, func(child *Bound) bool { return !child.attacks() }) {
		return draw
	}
	// In most ticks none of some attacks can begin, and finding that out costs less than a draw.
	for _, entry := range c.choices[known].entries {
		test := c.steps[entry]
		test.op, test.pass, test.fail = opCanAttack, draw, fail
		fail = c.add(test)
	}
	return fail
}
