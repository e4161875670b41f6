package tree_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/rng"
)

// compile returns a tree, or nil, for a monster with two abilities and four phases. A subtree's id is its number among the texts.
func compile(log *diag.Log, texts ...string) (*tree.Tree, *tree.Owner) {
	reader := tree.Reader{Log: log, Declared: func(name string) bool { return name == "Mine" }}
	roots := map[string]*tree.Node{}
	for i, text := range texts {
		roots[fmt.Sprint(i)] = reader.Read(jsondoc.Parse(&diag.File{Path: "tree.json", Text: text}, log))
	}
	owner := &tree.Owner{ID: "boar", AggroRadius: 8, LeashRadius: 20, WanderRadius: 4, Reach: 2, Phases: []string{"a", "b", "c", "d"},
		Abilities: []tree.Ability{{ID: "bite", Range: 4, Phases: 15}, {ID: "spit", MinRange: 3, Range: 8, Phases: 6}},
		Subtree:   func(id jsondoc.Name) *tree.Node { return roots[id.Text] }}
	if roots["0"] == nil {
		return nil, owner
	}
	return tree.Compile(roots["0"], owner, log), owner
}

func mustCompile(t *testing.T, texts ...string) (*tree.Tree, *tree.Owner) {
	t.Helper()
	var log diag.Log
	compiled, owner := compile(&log, texts...)
	if compiled == nil {
		t.Fatalf("%s\n%v", texts, log.Err())
	}
	return compiled, owner
}

func list(kind string, children ...string) string {
	return fmt.Sprintf(`{"type": %q, "children": [%s]}`, kind, strings.Join(children, ", "))
}

func cooldown(seconds float64, scope, child string) string {
	return fmt.Sprintf(`{"type": "Cooldown", "seconds": %v, "scope": %q, "child": %s}`, seconds, scope, child)
}

func pick[T any](dice *rng.Stream, among ...T) T { return among[dice.Intn(len(among))] }

// anyNode writes a node, and adds the subtrees that it needs to the texts.
func anyNode(dice *rng.Stream, depth int, texts *[]string) string {
	test := func() string {
		return pick(dice, `{"type": "Aggro"}`, `{"type": "HealthBelow", "hp": 50}`, `{"type": "TargetWithin", "radius": 5}`, `{"type": "InPhase", "id": "b"}`, `{"type": "Mine"}`)
	}
	attack := func() string {
		return pick(dice, `{"type": "BasicAttack"}`, `{"type": "UseAbility", "id": "bite"}`, `{"type": "UseAbility", "id": "2"}`)
	}
	switch kind := dice.Intn(6 + 3*depth); {
	case kind == 0:
		return test()
	case kind == 1:
		return `{"type": "Not", "child": ` + test() + `}`
	case kind == 2:
		return pick(dice, attack(), list("Random", attack(), attack()))
	case kind < 6:
		return pick(dice, `{"type": "Idle"}`, `{"type": "Wander"}`, `{"type": "Chase"}`, `{"type": "Leash"}`, `{"type": "Flee", "hp": 30}`, `{"type": "Mine"}`)
	}
	kind := pick(dice, "Sequence", "Sequence", "Selector", "Selector", "Random", "Cooldown", "Cooldown", "Subtree")
	switch kind {
	case "Cooldown":
		return cooldown(pick(dice, 0.25, 1, 3), pick(dice, "fight", "phase", "branch"), anyNode(dice, depth-1, texts))
	case "Subtree":
		text := anyNode(dice, depth-1, texts)
		*texts = append(*texts, text)
		return fmt.Sprintf(`{"type": "Subtree", "id": "%d"}`, len(*texts)-1)
	}
	children := make([]string, 1+dice.Intn(4))
	for i := range children {
		if children[i] = anyNode(dice, depth-1, texts); kind == "Random" {
			children[i] = fmt.Sprintf(`{"weight": %d, `, 1+dice.Intn(3)) + children[i][1:]
		}
	}
	return list(kind, children...)
}

// stir changes some of the senses. They often land on a node's very threshold.
func stir(dice *rng.Stream, s *tree.Senses) {
	for range dice.Intn(3) {
		switch dice.Intn(8) {
		case 0:
			s.Health = float32(10 * dice.Intn(11))
		case 1:
			s.FromHome = float32(5 * dice.Intn(6))
		case 2:
			s.ToPlayer = float32(4 * dice.Intn(9))
		case 3:
			s.ToTarget = float32(dice.Intn(10))
		case 4:
			s.Engaged = dice.Intn(4) > 0
		case 5:
			s.Sees = dice.Intn(5) > 0
		case 6:
			s.Fled = !s.Fled
		case 7:
			s.Ready[dice.Intn(3)] = s.Now + uint32(dice.Intn(12))
		}
	}
}

// playAtRandom makes a tree from a seed, and returns it with senses whose plug-in answers by the tick.
func playAtRandom(t *testing.T, seed uint64) (*tree.Tree, *tree.Owner, *tree.Senses, *rng.Stream, []string) {
	dice, texts := rng.New(seed, 0), []string{""}
	root := anyNode(&dice, 4, &texts)
	texts[0] = root
	compiled, owner := mustCompile(t, texts...)
	s := &tree.Senses{Rate: 4, Seed: seed, Health: 100, ToPlayer: 30, Sees: true, Ready: make([]uint32, 3)}
	s.Plugin = func(leaf *tree.Bound, _ bool) tree.Status {
		answers := rng.New(uint64(s.Now), uint64(leaf.Leaf))
		return pick(&answers, tree.Running, tree.Running, tree.Success, tree.Failure)
	}
	return compiled, owner, s, &dice, texts
}

func anyResult(dice *rng.Stream, running *tree.Bound) tree.Status {
	if running == nil || running.Kind == tree.Plugin {
		return tree.Running
	}
	return pick(dice, tree.Running, tree.Running, tree.Running, tree.Success, tree.Success, tree.Failure)
}

func TestProgramsDecideAsTheTreeReads(t *testing.T) {
	started := map[tree.Kind]int{}
	for seed := range uint64(600) {
		compiled, owner, s, dice, texts := playAtRandom(t, seed)
		state, ref := make([]uint32, compiled.Words()), &reference{root: compiled.Root, owner: owner, ends: map[*tree.Bound]uint32{}}
		var calls []string
		answer := s.Plugin
		s.Plugin = func(leaf *tree.Bound, starts bool) tree.Status {
			calls = append(calls, fmt.Sprint(leaf.Leaf, starts))
			return answer(leaf, starts)
		}
		for ; s.Now < 200; s.Now++ {
			if stir(dice, s); s.Phase < 3 && dice.Intn(40) == 0 {
				s.Phase++
				compiled.NewPhase(state)
				ref.newPhase()
			}
			if dice.Intn(15) == 0 {
				compiled.Abort(state, s)
				ref.cutOff(s)
			}
			s.Result, calls = anyResult(dice, compiled.RunningLeaf(state)), nil
			got, gotCalls := compiled.Decide(state, s), calls
			calls = nil
			if want := ref.decide(s); got != want || !slices.Equal(gotCalls, calls) {
				t.Fatalf("seed %d, tick %d: decided %+v calling %q, want %+v calling %q\n%s", seed, s.Now, got, gotCalls, want, calls, strings.Join(texts, "\n"))
			}
			if got.Starts {
				started[compiled.Leaves[got.Leaf].Kind]++
			}
		}
	}
	for kind := tree.Idle; kind <= tree.Plugin; kind++ {
		if started[kind] < 100 {
			t.Errorf("%s started only %d times", kind, started[kind])
		}
	}
}

func TestRetracingComesToTheSameDecision(t *testing.T) {
	for seed := range uint64(300) {
		compiled, owner, s, dice, texts := playAtRandom(t, seed)
		var calls []string
		state, answer := make([]uint32, compiled.Words()), s.Plugin
		s.Plugin = func(leaf *tree.Bound, starts bool) tree.Status {
			calls = append(calls, fmt.Sprint(leaf.Leaf, starts))
			return answer(leaf, starts)
		}
		for ; s.Now < 200; s.Now++ {
			if stir(dice, s); s.Phase < 3 && dice.Intn(40) == 0 {
				s.Phase++
				compiled.NewPhase(state)
			}
			s.Result, calls = anyResult(dice, compiled.RunningLeaf(state)), nil
			got := compiled.Retrace(state, s, owner.Abilities)
			gotCalls := calls
			calls = nil
			want := compiled.Decide(state, s)
			if got.Leaf != compiled.RunningLeaf(state) || got.Aggro != want.Aggro || got.Leaf != nil && got.Resumes == want.Starts || !slices.Equal(gotCalls, calls) {
				t.Fatalf("seed %d, tick %d: retraced to %v calling %q, want %+v calling %q\n%s", seed, s.Now, got.Leaf, gotCalls, want, calls, strings.Join(texts, "\n"))
			}
		}
	}
}

func TestGuarantee24EveryLeafEndsOnce(t *testing.T) {
	ends := map[string]int{}
	for seed := range uint64(300) {
		compiled, _, s, dice, texts := playAtRandom(t, seed)
		state, open := make([]uint32, compiled.Words()), map[int]bool{}
		mark := func(leaf int, what string) {
			if open[leaf] == (what == "starts") {
				t.Fatalf("seed %d, tick %d: leaf %d %s out of turn\n%s", seed, s.Now, leaf, what, strings.Join(texts, "\n"))
			}
			if ends[what]++; what == "starts" {
				open[leaf] = true
			} else {
				delete(open, leaf)
			}
		}
		answer := s.Plugin
		s.Plugin = func(leaf *tree.Bound, starts bool) tree.Status {
			status := answer(leaf, starts)
			if starts {
				mark(leaf.Leaf, "starts")
			}
			if status != tree.Running {
				mark(leaf.Leaf, "finishes as a plug-in")
			}
			return status
		}
		for ; s.Now < 200; s.Now++ {
			if stir(dice, s); dice.Intn(15) == 0 {
				if leaf := compiled.Abort(state, s); leaf != nil {
					mark(leaf.Leaf, "is cut off")
				}
			}
			running := compiled.RunningLeaf(state)
			if s.Result = anyResult(dice, running); s.Result != tree.Running {
				mark(running.Leaf, "finishes")
			}
			d := compiled.Decide(state, s)
			if d.Aborted >= 0 {
				mark(int(d.Aborted), "aborts")
			}
			if d.Starts && compiled.Leaves[d.Leaf].Kind != tree.Plugin {
				mark(int(d.Leaf), "starts")
			}
			if d.Leaf >= 0 && !open[int(d.Leaf)] || len(open) != min(1, int(d.Leaf)+1) {
				t.Fatalf("seed %d, tick %d: leaf %d runs, and %v have not ended", seed, s.Now, d.Leaf, open)
			}
		}
	}
	if len(ends) != 5 {
		t.Errorf("not every end came up: %v", ends)
	}
}

func TestGuarantee24ScopeSaysWhenACooldownIsForgotten(t *testing.T) {
	for _, tt := range []struct{ scope, forgottenBy string }{
		{"fight", ""}, {"phase", "a phase, a phase that cuts it off"}, {"branch", "another branch"},
	} {
		// The cooldown is a subtree's root, which is not to change what its branch is.
		compiled, _ := mustCompile(t, list("Selector", `"Leash"`, list("Selector", `"Subtree(1)"`, `"Wander"`)), cooldown(10, tt.scope, `"Idle"`))
		for _, event := range []string{"its neighbour", "a stun", "a phase", "a phase that cuts it off", "another branch"} {
			state, s := make([]uint32, compiled.Words()), &tree.Senses{Rate: 10}
			step := func(result tree.Status) tree.Kind {
				s.Now, s.Result = s.Now+1, result
				return compiled.Leaves[compiled.Decide(state, s).Leaf].Kind
			}
			step(tree.Running)
			switch event {
			case "a phase that cuts it off":
				compiled.NewPhase(state)
				compiled.Abort(state, s)
			case "a stun":
				compiled.Abort(state, s)
			default:
				step(tree.Success)
			}
			ends := s.Now + 100
			switch event {
			case "a phase":
				compiled.NewPhase(state)
			case "another branch":
				s.FromHome = 99
				step(tree.Running)
				s.FromHome = 0
			}
			if slices.Contains(strings.Split(tt.forgottenBy, ", "), event) {
				ends = s.Now + 1
			}
			for step(tree.Success) != tree.Idle && s.Now < 999 {
			}
			if s.Now != ends {
				t.Errorf("with the scope %s, after %s, it runs again in tick %d, want %d", tt.scope, event, s.Now, ends)
			}
		}
	}
}

func TestRandomFollowsItsWeightsAtAnyTickRate(t *testing.T) {
	// The tree is asked in every tick. The rare child must not come sooner for that, nor a failing one bend the others' odds.
	compiled, _ := mustCompile(t, list("Random", `{"type": "Idle", "weight": 0.5}`, `{"type": "Chase", "weight": 20}`, `{"type": "Wander", "weight": 3.5}`, `"Idle"`))
	const seconds, monsters = 100, 40
	var counts [2][4]int // of the seconds in which each child ran
	for i, rate := range []uint32{10, 60} {
		for seed := range uint64(monsters) {
			state, s := make([]uint32, compiled.Words()), &tree.Senses{Rate: float32(rate), Seed: seed, Result: tree.Success}
			for range seconds {
				var ran [4]int
				for range rate {
					ran[compiled.Decide(state, s).Leaf] = 1
					s.Now++
				}
				for leaf := range ran {
					counts[i][leaf] += ran[leaf]
				}
			}
		}
	}
	if counts[0] != counts[1] {
		t.Errorf("the children ran %v times at 10 ticks a second, and %v at 60", counts[0], counts[1])
	}
	for leaf, want := range []float64{0.1, 0, 0.7, 0.2} {
		if got := float64(counts[0][leaf]) / (seconds * monsters); math.Abs(got-want) > 0.025 {
			t.Errorf("child %d has the share %v, want %v", leaf, got, want)
		}
	}
}

func TestTheLargestStateIs128BytesAndDecidingAllocatesNothing(t *testing.T) {
	timers := slices.Repeat([]string{cooldown(1, "fight", list("Random", `"Idle"`, `"Wander"`))}, tree.MaxCooldowns)
	compiled, _ := mustCompile(t, list("Selector", timers...))
	state, s := make([]uint32, compiled.Words()), &tree.Senses{Rate: 30, Result: tree.Success}
	if allocations := testing.AllocsPerRun(100, func() { s.Now++; compiled.Decide(state, s) }); allocations > 0 || 4*len(state) != 128 {
		t.Errorf("%v allocations, %d bytes", allocations, 4*len(state))
	}
}

func TestEachFaultOfATreeIsReportedOnce(t *testing.T) {
	many := func(kind, child string, count int) string {
		return list(kind, slices.Repeat([]string{child}, count)...)
	}
	for text, want := range map[string]string{
		`{"type": "Cooldown", "seconds": 2, "child": "Idle"}`: `Cooldown needs "scope"`,
		cooldown(2, "figt", `"Idle"`):                         `did you mean "fight"?`,
		`7`:                                                   "a node is an object, or text",
		`{}`:                                                  `a node needs "type"`,
		`{"type": 3}`:                                         "type must be text",
		`"Wandr(6)"`:                                          `did you mean "Wander"?`,
		`"Wander(6"`:                                          "is no node",
		`"Wander(far)"`:                                       "radius must be a number",
		`"Wander(-1)"`:                                        "radius must be above 0",
		`"Aggro(61)"`:                                         "at most 60",
		`"Flee"`:                                              `Flee needs "hp"`,
		`"Flee(0.2)"`:                                         "write 20 for that fraction",
		`"BasicAttack(2)"`:                                    "takes nothing in brackets",
		`"Cooldown(2)"`:                                       "is written as an object",
		`"Selector"`:                                          "is written as an object",
		`"UseAbility(bit)"`:                                   `did you mean "bite"?`,
		`"UseAbility(3)"`:                                     `boar has no ability "3"`,
		`"InPhase(rage)"`:                                     `boar has no phase "rage"`,
		`"Subtree(0)"`:                                        "contains itself",
		`{"type": "Subtree", "id": ""}`:                       "id must not be empty",
		`"Moonwalk"`:                                          "is taken for a plug-in's",
		`{"type": "Moonwalk", "children": ["Idle"]}`:         `there is no node "Moonwalk"`,
		`{"type": "Mine", "child": "Idle"}`:                  "a plug-in's node has no children",
		`{"type": "Idle", "radius": 2}`:                      "Idle takes no radius",
		`{"type": "Not", "child": "Chase"}`:                  "Not takes conditions",
		`{"type": "Not", "children": ["Aggro"]}`:             `Not takes "child", and not "children"`,
		`{"type": "Selector", "children": "Idle"}`:           "children must be a list",
		list("Selector"):                                     "at least one child",
		list("Selector", `{"type": "Idle", "weight": 2}`):    "only under a Random",
		list("Random", `{"type": "Mine", "weight": "2"}`):    "weight must be a number",
		many("Random", `"Idle"`, 33):                         "of up to 32 children",
		many("Selector", list("Random", `"Idle"`), 40):       "at most 32 Random",
		many("Selector", cooldown(1, "fight", `"Idle"`), 40): "at most 31 Cooldown",
		many("Selector", `"Idle"`, 600):                      "the limit of 512 nodes",
	} {
		var log diag.Log
		compile(&log, text)
		if found := log.Sorted(); len(found) != 1 || !strings.Contains(found[0].WholeMessage(), want) {
			t.Errorf("%.80s: want only %q, got\n%v", text, want, diag.Failure(found))
		}
	}
}

func TestSubtreesThatDoubleAreRefusedAtOnce(t *testing.T) {
	var texts []string
	for i := range 60 {
		next := fmt.Sprintf(`"Subtree(%d)"`, i+1)
		texts = append(texts, list("Selector", next, next))
	}
	var log diag.Log
	if compiled, _ := compile(&log, append(texts, `"Idle"`)...); compiled != nil || log.Len() != 1 {
		t.Errorf("got %v", log.Err())
	}
}
