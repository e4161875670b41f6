package main

import (
	"cmp"
	"fmt"
	"runtime"
	"testing/fstest"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/tree"
)

const (
	monsters     = 10_000
	warmUpTicks  = 10 * ticksASecond
	ticksARepeat = 3 * ticksASecond
)

var treePack = fstest.MapFS{
	"Monsters/bestiary.json": {Data: []byte(`{"monsters": [{
		"id": "brute", "level": 5, "nature": "hostile", "hp": 400, "xp": 40, "size": "medium", "bodyFamily": "quadruped",
		"weightClass": "medium", "reactionSet": "beast", "hitMaterial": "hide", "basicAttack": {"damage": 9, "range": 1.5}, "tree": "brute",
		"abilities": [
			{"id": "charge", "shape": "line", "length": 16, "width": 2, "range": 14, "telegraphS": 1, "damage": 25, "cooldownS": 9},
			{"id": "stomp", "shape": "circle", "radius": 4, "range": 3, "telegraphS": 1, "damage": 18, "cooldownS": 7}]}]}`)},
	"Monsters/Trees/brute.json": {Data: []byte(`{"type": "Selector", "children": [
		"Leash(25)",
		{"type": "Sequence", "children": ["Aggro(10)", "Subtree(fight)"]},
		{"type": "Sequence", "children": ["Idle(3)",
			{"type": "Random", "children": [{"type": "Wander", "radius": 6, "weight": 2}, "Idle(2)", "Wander(2)"]}]}]}`)},
	"Monsters/Trees/fight.json": {Data: []byte(`{"type": "Selector", "children": [
		"Flee(15%)",
		{"type": "Sequence", "children": ["HealthBelow(50%)", {"type": "Cooldown", "seconds": 12, "scope": "fight", "child": "UseAbility(stomp)"}]},
		{"type": "Cooldown", "seconds": 4, "scope": "fight", "child":
			{"type": "Random", "children": [{"type": "UseAbility", "id": "charge", "weight": 3}, "UseAbility(stomp)"]}},
		{"type": "Sequence", "children": ["TargetWithin(3)", "BasicAttack"]},
		{"type": "Sequence", "children": [{"type": "Not", "child": "TargetWithin(8)"},
			{"type": "Cooldown", "seconds": 6, "scope": "fight", "child": "UseAbility(charge)"}]},
		"Chase"]}`)},
}

// The leaves of that tree.
const (
	noLeaf int16 = iota - 1
	leashLeaf
	fleeLeaf
	lastStomp
	drawnCharge
	drawnStomp
	basicLeaf
	farCharge
	chaseLeaf
	idleLeaf
	wanderFar
	idleOn
	wanderNear
)

// Its Random nodes.
const (
	attackDraw = iota
	strollDraw
)

// decideByTree hands each monster's senses to the tree, as the engine does.
func decideByTree(t *tree.Tree, s *tree.Senses, states []uint32, all []sensed, decisions []tree.Decision) {
	words := t.Words()
	for i := range all {
		f := &all[i]
		s.Health, s.FromHome, s.ToPlayer, s.ToTarget = f.Health, f.FromHome, f.ToPlayer, f.ToTarget
		s.Engaged, s.Sees, s.Fled, s.Result, s.Ready, s.Seed = f.Engaged, f.Sees, f.Fled, f.Result, f.Ready[:], uint64(f.Seed)
		decisions[i] = t.Decide(states[i*words:][:words], s)
	}
}

func decideByHand(now uint32, states []handState, all []sensed, decisions []tree.Decision) {
	for i := range all {
		decisions[i] = states[i].decide(&all[i], now)
	}
}

// contest is three ways to decide for the same monsters.
type contest struct {
	tree   *tree.Tree
	senses tree.Senses
	fights *fights
	peer   *mistreevous

	states         []uint32
	handStates     []handState
	byTree, byHand []tree.Decision
	allocations    uint64
}

// tick has each decide in turn, and returns the nanoseconds that they took for a monster.
func (c *contest) tick() (ours, hand, theirs float64, err error) {
	f, words := c.fights, c.tree.Words()
	resets := f.advance(c.byTree)
	for _, i := range resets {
		clear(c.states[i*words:][:words])
		c.handStates[i] = handState{leaf: noLeaf}
	}
	c.senses.Now = f.now
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for turn := range uint32(2) { // whoever is second finds the senses in the cache
		if start := time.Now(); (f.now+turn)%2 == 0 {
			decideByTree(c.tree, &c.senses, c.states, f.sensed, c.byTree)
			ours = float64(time.Since(start)) / monsters
		} else {
			decideByHand(f.now, c.handStates, f.sensed, c.byHand)
			hand = float64(time.Since(start)) / monsters
		}
	}
	runtime.ReadMemStats(&after)
	c.allocations += after.Mallocs - before.Mallocs
	byPeer, theirs, err := c.peer.decide(f.now, f.sensed, resets)
	for i, d := range c.byTree {
		if err == nil && (d != c.byHand[i] || d != byPeer[i]) {
			err = fmt.Errorf("in tick %d, on %+v, the tree decides %+v, the function %+v and mistreevous %+v", f.now, f.sensed[i], d, c.byHand[i], byPeer[i])
		}
	}
	return ours, hand, theirs, err
}

func loadTree() (*tree.Tree, error) {
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "trees", Files: treePack}}})
	if err != nil {
		return nil, err
	}
	m, err := c.Monster(jsondoc.Name{Text: "brute"})
	if err != nil {
		return nil, err
	}
	return m.Tree, nil
}

func measureTree(_ string, repeats int) (rows []row, err error) {
	t, err := loadTree()
	if err != nil {
		return nil, err
	}
	peer, err := startMistreevous()
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, peer.stop()) }()
	c := &contest{tree: t, senses: tree.Senses{Rate: ticksASecond}, fights: newFights(), peer: peer, states: make([]uint32, monsters*t.Words()),
		handStates: make([]handState, monsters), byTree: make([]tree.Decision, monsters), byHand: make([]tree.Decision, monsters)}
	for i := range monsters {
		c.handStates[i].leaf, c.byTree[i].Leaf = noLeaf, noLeaf
	}
	var ours, hand, theirs, overHand, underPeer []float64
	var mix [wanderNear + 2]float64
	starts, share := 0.0, 100/float64(monsters*repeats*ticksARepeat)
	for tick := range warmUpTicks + repeats*ticksARepeat {
		a, b, m, err := c.tick()
		if err != nil {
			return nil, err
		} else if tick < warmUpTicks {
			c.allocations = 0
			continue
		}
		ours, hand, theirs, overHand, underPeer = append(ours, a), append(hand, b), append(theirs, m), append(overHand, a/b), append(underPeer, m/a)
		for _, d := range c.byTree {
			if mix[d.Leaf+1] += share; d.Starts {
				starts += share
			}
		}
	}
	of := func(leaves ...int16) (sum float64) {
		for _, leaf := range leaves {
			sum += mix[leaf+1]
		}
		return sum
	}
	fmt.Printf("The tree: all three agree in every decision. Idle %.1f%%, wandering %.1f%%, chasing %.1f%%, basic attack %.1f%%, abilities %.1f%%, "+
		"fleeing %.1f%%, leashing %.2f%%, no leaf %.1f%%. A leaf starts in %.1f%%.\n", of(idleLeaf, idleOn), of(wanderFar, wanderNear), of(chaseLeaf),
		of(basicLeaf), of(lastStomp, drawnCharge, drawnStomp, farCharge), of(fleeLeaf), of(leashLeaf), of(noLeaf), starts)
	if c.allocations >= uint64(len(ours)) { // the runtime makes a few of its own, but not one in every tick
		return nil, fmt.Errorf("deciding allocated %d times", c.allocations)
	}
	ns := func(what string, values []float64) string { return fmt.Sprintf("%s%.1f ns", what, median(values)) }
	return []row{
		{"The tree: one decision", ns("", ours), ns("written by hand, ", hand), median(overHand), 4, "×"},
		{"The tree: the same", ns("", ours), ns("mistreevous, ", theirs), median(underPeer), -100, "× faster"},
		{"The tree: state, for each monster", fmt.Sprintf("%d bytes, no allocation", 4*t.Words()), "", float64(4 * t.Words()), 128, " bytes"},
	}, nil
}
