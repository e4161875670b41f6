package tree_test

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/mind/monster/tree"
)

// reference walks a tree by recursion, as docs/trees.md describes it. It shares only the dice with the compiled programs.
type reference struct {
	root    *tree.Bound
	owner   *tree.Owner
	ends    map[*tree.Bound]uint32 // of the cooldowns
	path    []*tree.Bound          // from the root to the leaf that was started last, until the tree has gone on from it
	over    bool                   // that leaf has ended
	phaseOf uint8                  // in which it started

	senses   *tree.Senses
	decision tree.Decision
}

func pathTo(n, leaf *tree.Bound) []*tree.Bound {
	if n == leaf {
		return []*tree.Bound{n}
	}
	for _, child := range n.Children {
		if rest := pathTo(child, leaf); rest != nil {
			return append([]*tree.Bound{n}, rest...)
		}
	}
	return nil
}

func (r *reference) leaf() *tree.Bound {
	if r.path == nil {
		return nil
	}
	return r.path[len(r.path)-1]
}

func (r *reference) decide(s *tree.Senses) tree.Decision {
	r.senses, r.decision, r.over = s, tree.Decision{Leaf: -1, Aborted: -1}, false
	if r.path != nil && s.Result != tree.Running {
		r.end()
	}
	status := r.tick(r.root)
	if status != tree.Running && r.over {
		r.path = nil
		status = r.tick(r.root)
	}
	if status != tree.Running {
		r.drop()
	}
	return r.decision
}

func (r *reference) cool(n *tree.Bound) {
	r.ends[n] = r.senses.Now + uint32(math.Ceil(n.Seconds*float64(r.senses.Rate)))
}

func (r *reference) end() {
	r.over = true
	for _, n := range r.path {
		if n.Kind == tree.Cooldown {
			r.cool(n)
		}
	}
}

func (r *reference) drop() {
	if r.path != nil && !r.over {
		r.decision.Aborted = int16(r.leaf().Leaf)
		r.end()
	}
	r.path = nil
}

func (r *reference) cutOff(s *tree.Senses) {
	r.senses, r.over = s, false
	outdated := r.path != nil && r.phaseOf != s.Phase
	if r.drop(); outdated {
		r.newPhase()
	}
}

func (r *reference) newPhase() {
	for n := range r.ends {
		if n.Scope == tree.Phase {
			delete(r.ends, n)
		}
	}
}

func (r *reference) start(n *tree.Bound) tree.Status {
	r.drop()
	r.path, r.phaseOf, r.decision.Leaf, r.decision.Starts = pathTo(r.root, n), r.senses.Phase, int16(n.Leaf), true
	for cooldown := range r.ends {
		list := r.root
		for _, above := range pathTo(r.root, cooldown) {
			if above.Kind == tree.Sequence || above.Kind == tree.Selector || above.Kind == tree.Random {
				list = above
			}
		}
		if cooldown.Scope == tree.Branch && !slices.Contains(r.path, list) {
			delete(r.ends, cooldown)
		}
	}
	return tree.Running
}

func verdict(ok bool) tree.Status {
	if ok {
		return tree.Success
	}
	return tree.Failure
}

func onlyTests(n *tree.Bound) bool {
	return n.Leaf < 0 && n.Kind != tree.Cooldown && n.Kind != tree.Random && !slices.ContainsFunc(n.Children, func(c *tree.Bound) bool { return !onlyTests(c) })
}

func (r *reference) tick(n *tree.Bound) tree.Status {
	current := slices.IndexFunc(n.Children, func(c *tree.Bound) bool { return slices.Contains(r.path, c) })
	switch n.Kind {
	case tree.Sequence, tree.Selector:
		goOn := verdict(n.Kind == tree.Sequence)
		for i, child := range n.Children {
			if i < current && (r.leaf().Kind == tree.BasicAttack || r.leaf().Kind == tree.UseAbility || n.Kind == tree.Sequence && !onlyTests(child)) {
				continue
			}
			if status := r.tick(child); status != goOn {
				return status
			}
		}
		return goOn
	case tree.Subtree:
		return r.tick(n.Children[0])
	case tree.Not:
		if status := r.tick(n.Children[0]); status != tree.Running {
			return verdict(status == tree.Failure)
		}
		return tree.Running
	case tree.Cooldown:
		if current < 0 && r.senses.Now < r.ends[n] {
			return tree.Failure
		}
		status := r.tick(n.Children[0])
		if status == tree.Success {
			r.cool(n)
		}
		return status
	case tree.Random:
		if current >= 0 {
			return r.tick(n.Children[current])
		}
		return r.draw(n)
	}
	if n == r.leaf() {
		return r.resume(n)
	}
	return r.try(n)
}

func (r *reference) draw(n *tree.Bound) tree.Status {
	s, tried := r.senses, uint32(0)
	for range n.Children {
		var tickets []int // the tests' weights are whole
		for i, child := range n.Children {
			if tried>>i&1 == 0 {
				tickets = append(tickets, slices.Repeat([]int{i}, int(child.Weight))...)
			}
		}
		i := tickets[int(tree.Roll(s.Seed, n.Index, tried, float64(s.Now)/float64(s.Rate)/n.Seconds)*float64(len(tickets)))]
		if status := r.tick(n.Children[i]); status != tree.Failure {
			return status
		}
		tried |= 1 << i
	}
	return tree.Failure
}

func (r *reference) resume(n *tree.Bound) tree.Status {
	status := r.senses.Result
	if n.Kind == tree.Plugin {
		if status = r.senses.Plugin(n, false); status != tree.Running {
			r.end()
		}
	}
	if status == tree.Running {
		r.decision.Leaf = int16(n.Leaf)
	}
	return status
}

func (r *reference) try(n *tree.Bound) tree.Status {
	s, starts, otherwise := r.senses, true, tree.Failure
	health, gap := float64(s.Health), float64(s.ToTarget)
	switch n.Kind {
	case tree.Aggro:
		if !s.Engaged && float64(s.ToPlayer) <= n.Radius {
			r.drop()
			r.decision.Aggro = true
			return tree.Running
		}
		return verdict(s.Engaged)
	case tree.HealthBelow:
		return verdict(health < n.HP)
	case tree.TargetWithin:
		return verdict(s.Engaged && gap <= n.Radius)
	case tree.InPhase:
		return verdict(r.owner.Phases[s.Phase] == n.ID)
	case tree.Wander:
		starts, otherwise = n.Radius > 0, tree.Success
	case tree.Chase:
		starts, otherwise = s.Engaged && (gap > n.Radius || !s.Sees), verdict(s.Engaged)
	case tree.BasicAttack:
		starts = s.Engaged && s.Sees && s.Now >= s.Ready[0] && gap <= r.owner.Reach
	case tree.UseAbility:
		a := r.owner.Abilities[n.Index]
		starts = s.Engaged && s.Sees && s.Now >= s.Ready[1+n.Index] && gap >= a.MinRange && gap <= a.Range && a.Phases&(1<<s.Phase) != 0
	case tree.Leash:
		starts = float64(s.FromHome) > n.Radius
	case tree.Flee:
		starts = s.Engaged && !s.Fled && health <= n.HP
	case tree.Plugin:
		otherwise = s.Plugin(n, true)
		starts = otherwise == tree.Running
	}
	if starts {
		return r.start(n)
	}
	return otherwise
}
