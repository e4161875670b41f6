package audit

import (
	"errors"
	"slices"

	"github.com/throng/throng/internal/quest"
)

// The limits of one search, and of all the searches of a check.
const (
	maxStates = 100_000
	maxValues = 20_000_000 // in those states together
	maxWork   = 30_000_000
)

// search goes through the states of the variables that some scenes depend on, nearest first.
type search struct {
	*Explorer
	vars   []quest.Var // each after those that it depends on, where there is no circle
	within map[quest.Var]bool
	scenes []*scene // that write one of them
	listed map[*scene]bool
	// silent are those whose quest's next stage differs in nothing from this one, but that it may be required.
	silent []*scene

	state   quest.State
	nodes   []node
	seen    map[string]int
	partial bool
}

type node struct {
	values string
	from   int // or -1
	moves  []*Move
	others []int // from which it can be come to as well
}

func (x *Explorer) newSearch(targets []*scene) *search {
	s := &search{Explorer: x, within: map[quest.Var]bool{}, listed: map[*scene]bool{}, seen: map[string]int{}}
	for _, d := range targets {
		for _, v := range d.reads {
			s.include(v)
		}
	}
	s.findSilent(targets)
	x.work += len(s.scenes)
	return s
}

func (s *search) include(v quest.Var) {
	if s.within[v] {
		return
	}
	s.within[v] = true
	for _, d := range s.writers[v] {
		if !s.listed[d] {
			s.listed[d] = true
			for _, read := range d.reads {
				s.include(read)
			}
			s.scenes = append(s.scenes, d)
		}
	}
	s.vars = append(s.vars, v)
}

func stageOf(s *quest.Scene) int32 {
	if s.Step == nil {
		return 0
	}
	return s.Step.Stage
}

func (s *search) findSilent(targets []*scene) {
	telling := map[Setting]bool{} // the stages that can be told from the next
	for _, d := range slices.Concat(targets, s.scenes) {
		for _, t := range d.tests {
			if d.Quest == nil || t.Var != d.Quest.Var {
				telling[Setting{t.Var, t.Least - 1}], telling[Setting{t.Var, t.Most}] = true, true
			}
		}
		if d.Quest != nil && slices.ContainsFunc(d.writes, func(v quest.Var) bool { return v != d.Quest.Var && s.within[v] }) {
			telling[Setting{d.Quest.Var, stageOf(d.Scene)}] = true
		}
	}
	for _, d := range targets {
		if d.Quest != nil {
			telling[Setting{d.Quest.Var, stageOf(d.Scene)}] = true
		}
	}
	for _, d := range s.scenes {
		if d.Quest != nil && d.Kind != quest.ReminderScene && !telling[Setting{d.Quest.Var, stageOf(d.Scene)}] {
			s.silent = append(s.silent, d)
		}
	}
}

// run hands each state to a function, until that returns false. It returns the node at which that was, or -1.
func (s *search) run(from quest.State, see func(at int) bool) int {
	s.state = s.book.NewState()
	for _, v := range s.vars {
		if s.state[v] = from[v]; s.book.Variables[v].Kind == quest.ItemVar {
			s.state[v] = min(from[v], s.most[v])
		}
	}
	s.add(-1, nil)
	for at := 0; at < len(s.nodes); at++ {
		if s.work += len(s.scenes); len(s.nodes) > maxStates || len(s.nodes)*len(s.vars) > maxValues || s.work > maxWork {
			s.partial = true
			break
		}
		if restore(s.nodes[at].values, s.state, s.vars); !see(at) {
			return at
		}
		for _, d := range s.scenes {
			if !d.Open.Holds(s.state) {
				continue
			}
			for _, m := range s.look(d).moves {
				s.take(m)
				s.add(at, []*Move{m})
				restore(s.nodes[at].values, s.state, s.vars)
			}
		}
	}
	return -1
}

func (s *search) look(d *scene) *visit {
	v := s.visit(d, s.state)
	s.partial = s.partial || v.partial
	return v
}

func (s *search) take(m *Move) {
	for _, set := range m.Result {
		if s.within[set.Var] {
			s.state[set.Var] = set.Value
		}
	}
}

// add takes all the silent steps that can be taken, and keeps the state if it is new.
func (s *search) add(from int, moves []*Move) {
	for again := true; again; {
		again = false
		s.work += len(s.silent) / 8 // most are only a compare
		for _, d := range s.silent {
			if stage := stageOf(d.Scene); s.state[d.Quest.Var] == stage && d.Open.Holds(s.state) {
				if m := s.look(d).leadingTo(Setting{d.Quest.Var, stage + 1}); m != nil {
					s.take(m)
					moves, again = append(moves, m), true
				}
			}
		}
	}
	key := keyOf(s.state, s.vars)
	if at, known := s.seen[key]; !known {
		s.seen[key], s.nodes = len(s.nodes), append(s.nodes, node{values: key, from: from, moves: moves})
	} else if others := s.nodes[at].others; at != from && (others == nil || others[len(others)-1] != from) {
		s.nodes[at].others = append(others, from)
	}
}

// locked returns the nearest node of a whole search in which a quest is under way, and from which nothing leads to its end, or -1.
func (s *search) locked(q *quest.Quest) int {
	i := slices.Index(s.vars, q.Var)
	stage := func(at int) int32 { return valueAt(s.nodes[at].values, i) }
	var queue []int
	for at := range s.nodes {
		if stage(at) == q.Done() {
			queue = append(queue, at)
		}
	}
	ends := make([]bool, len(s.nodes))
	for ; len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; at >= 0 && !ends[at] {
			ends[at], queue = true, append(append(queue, s.nodes[at].from), s.nodes[at].others...)
		}
	}
	for at := range s.nodes {
		if !ends[at] && stage(at) > 0 {
			return at
		}
	}
	return -1
}

// leadingTo returns the move that has a result: if there is one, a move that is played to its end.
func (v *visit) leadingTo(result Setting) (found *Move) {
	for _, m := range v.moves {
		if slices.Contains(m.Result, result) && (found == nil || found.Leaves && !m.Leaves) {
			found = m
		}
	}
	return found
}

func (s *search) path(at int) (moves []*Move) {
	for ; at >= 0; at = s.nodes[at].from {
		moves = slices.Concat(s.nodes[at].moves, moves)
	}
	return moves
}

// The errors of [Explorer.Path].
var (
	ErrNoPath = errors.New("nothing that a player can do leads there")
	ErrGaveUp = errors.New("the quests combine in too many ways to find one")
)

// Path returns moves that take a player from a state until a quest is at some stage, or past it.
func (x *Explorer) Path(from quest.State, q *quest.Quest, stage int32) ([]*Move, error) {
	s := x.newSearch(x.ofQuest[q])
	x.work = 0
	switch at := s.run(from, func(int) bool { return s.state[q.Var] < stage }); {
	case at >= 0:
		return x.prune(from, s.path(at), q), nil
	case s.partial:
		return nil, ErrGaveUp
	}
	return nil, ErrNoPath
}

// maxDoubts is how many moves of a path are tried without.
const maxDoubts = 256

// prune leaves out the moves that a search made on its way, and that the goal does not need.
func (x *Explorer) prune(from quest.State, moves []*Move, goal *quest.Quest) []*Move {
	required := map[*quest.Quest]bool{}
	for _, q := range lineage(goal, true) {
		required[q] = true
	}
	for i, doubts := len(moves)-1, 0; i >= 0 && doubts < maxDoubts; i-- {
		if m := moves[i]; !slices.ContainsFunc(m.Result, func(set Setting) bool {
			return x.book.Variables[set.Var].Kind == quest.QuestVar && required[x.book.Quest(x.book.Variables[set.Var].Name)]
		}) {
			if rest := slices.Concat(moves[:i], moves[i+1:]); x.holds(from, rest) {
				moves = rest
			}
			doubts++
		}
	}
	return moves
}

// holds reports whether some moves can be made one after another.
func (x *Explorer) holds(from quest.State, moves []*Move) bool {
	s := slices.Clone(from)
	for _, m := range moves {
		for _, v := range x.scenes[m.Scene].outer {
			s[v] = x.tried[v][0]
		}
		for _, set := range m.Needs {
			s[set.Var] = set.Value
		}
		if !m.Scene.Open.Holds(s) || !m.replay(x.book, s) {
			return false
		}
	}
	return true
}
