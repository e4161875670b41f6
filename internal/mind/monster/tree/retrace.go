package tree

import "slices"

// Verdict is what a decision made of a node.
type Verdict uint8

// The verdicts.
const (
	Unvisited Verdict = iota
	Passed
	Failed
	Chosen  // it runs now, or holds the leaf that does
	Cooling // a Cooldown that is not over
	Behind  // it lies before the running leaf, and is not tested again
)

// Retracing is a decision, node by node.
type Retracing struct {
	Verdicts map[*Bound]Verdict
	Leaf     *Bound // that runs now, or nil
	Resumes  bool   // it ran before too
	Ended    *Bound // that has just finished, or nil
	Aggro    bool

	tree    *Tree
	owner   []Ability
	state   []uint32
	senses  *Senses
	running int
	open    bool
}

// Retrace makes the decision that [Tree.Decide] does, by walking the nodes. The programs cannot tell which nodes they
// have tested, since they share their steps. It changes no state, and asks Senses.Plugin just what Decide would.
func (t *Tree) Retrace(state []uint32, s *Senses, abilities []Ability) *Retracing {
	r := &Retracing{Verdicts: map[*Bound]Verdict{}, tree: t, owner: abilities, state: slices.Clone(state), senses: s, running: -1}
	if leaf := t.RunningLeaf(state); leaf != nil {
		if r.running, r.open = leaf.Leaf, true; s.Result != Running {
			r.end()
		}
	}
	if r.visit(t.Root) != Chosen && r.Ended != nil {
		clear(r.Verdicts)
		r.running = -1
		r.visit(t.Root)
	}
	return r
}

// CoolsFor returns the ticks until a Cooldown is over.
func (r *Retracing) CoolsFor(cooldown *Bound) uint32 {
	return max(r.state[1+cooldown.Index], r.senses.Now) - r.senses.Now
}

func (r *Retracing) end() {
	r.open, r.Ended = false, r.tree.Leaves[r.running]
	r.tree.arm(r.state, int16(r.running), r.senses)
}

func (r *Retracing) visit(n *Bound) Verdict {
	v := r.judge(n)
	if r.Verdicts[n] = v; v == Cooling {
		return Failed
	}
	if v == Chosen && n.Leaf >= 0 {
		r.Leaf, r.Resumes = n, r.open && n.Leaf == r.running
	}
	r.Aggro = r.Aggro || v == Chosen && n.Kind == Aggro
	return v
}

func (r *Retracing) judge(n *Bound) Verdict {
	inside, s := n.has(r.running), r.senses
	switch n.Kind {
	case Sequence, Selector:
		return r.list(n)
	case Subtree:
		return r.visit(n.Children[0])
	case Not:
		return [...]Verdict{Passed: Failed, Failed: Passed, Chosen: Chosen}[r.visit(n.Children[0])]
	case Cooldown:
		if !inside && r.CoolsFor(n) > 0 {
			return Cooling
		}
		v := r.visit(n.Children[0])
		if v == Passed {
			r.state[1+n.Index] = s.after(float32(n.Seconds))
		}
		return v
	case Random:
		return r.draw(n)
	case Plugin:
		resumes := r.open && inside
		status := s.Plugin(n, !resumes)
		if status != Running && resumes {
			r.end()
		}
		return [...]Verdict{Running: Chosen, Success: Passed, Failure: Failed}[status]
	}
	switch {
	case !inside:
		return r.Test(n)
	case r.open:
		return Chosen
	}
	return either(s.Result == Success, Passed, Failed)
}

func either(holds bool, yes, no Verdict) Verdict {
	if holds {
		return yes
	}
	return no
}

// Test returns what comes of a condition, or of a built-in action that is not running.
func (r *Retracing) Test(n *Bound) Verdict {
	s, radius := r.senses, float32(n.Radius)
	switch n.Kind {
	case Aggro:
		return either(s.Engaged, Passed, either(s.ToPlayer <= radius, Chosen, Failed))
	case HealthBelow:
		return either(s.Health < float32(n.HP), Passed, Failed)
	case TargetWithin:
		return either(s.Engaged && s.ToTarget <= radius, Passed, Failed)
	case InPhase:
		return either(int(s.Phase) == n.Index, Passed, Failed)
	case Wander:
		return either(radius > 0, Chosen, Passed)
	case Chase:
		return either(s.Engaged, either(s.ToTarget > radius || !s.Sees, Chosen, Passed), Failed)
	case BasicAttack:
		return either((&step{high: radius, phases: ^uint32(0)}).canAttack(s), Chosen, Failed)
	case UseAbility:
		a := &r.owner[n.Index]
		return either((&step{index: uint8(n.Index + 1), low: float32(a.MinRange), high: float32(a.Range), phases: a.Phases}).canAttack(s), Chosen, Failed)
	case Leash:
		return either(s.FromHome > radius, Chosen, Failed)
	case Flee:
		return either(s.Health <= float32(n.HP) && s.Engaged && !s.Fled, Chosen, Failed)
	}
	return Chosen
}

func (r *Retracing) list(n *Bound) Verdict {
	goesOn := either(n.Kind == Sequence, Passed, Failed)
	resumed := slices.IndexFunc(n.Children, func(child *Bound) bool { return child.has(r.running) })
	for i, child := range n.Children {
		if i < resumed && (r.tree.Leaves[r.running].attacks() || n.Kind == Sequence && (child.end > child.first || child.timed())) {
			r.Verdicts[child] = Behind
		} else if v := r.visit(child); v != goesOn {
			return v
		}
	}
	return goesOn
}

func (r *Retracing) draw(n *Bound) Verdict {
	if i := slices.IndexFunc(n.Children, func(child *Bound) bool { return child.has(r.running) }); i >= 0 {
		return r.visit(n.Children[i])
	}
	// With the children's numbers for its entries, a choice gives those in the order of the draw.
	c, st := choice{node: n}, step{op: opDraw, fail: -1}
	for i := range n.Children {
		c.entries = append(c.entries, int32(i))
	}
	for i := c.draw(&st, r.senses); i >= 0; i = c.draw(&st, r.senses) {
		if v := r.visit(n.Children[i]); v != Failed {
			return v
		}
		st.op = opDrawNext
	}
	return Failed
}
