package brain

import (
	"fmt"
	"hash/fnv"

	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/world"
)

// The sorts of the named parts of a block.
const (
	lifeSort     = "life"
	cooldownSort = "cooldown"
	threatSort   = "threats"
)

// Layout implements [world.Mind].
func (m *Mind) Layout() *world.Layout { return &m.layout }

func (m *Mind) describe() {
	l := &m.layout
	*l = world.Layout{Sort: Sort, Words: m.Words(), Parts: []world.Part{{Sort: lifeSort, Words: lifeWords}, {Sort: cooldownSort, At: lifeWords, Words: 1}}}
	for i, a := range m.Abilities {
		l.Parts = append(l.Parts, world.Part{Sort: cooldownSort, Name: a.ID, At: lifeWords + 1 + i, Words: 1})
	}
	l.Parts = append(l.Parts, world.Part{Sort: threatSort, At: l.Words - m.threats*threatWords, Words: m.threats * threatWords})
	for i := 0; m.Boss != nil && i < len(m.Boss.Phases); i++ {
		l.States = append(l.States, m.Boss.Phases[i].ID)
	}
	h := fnv.New64a()
	_, _ = fmt.Fprint(h, l.Parts, l.States) // a hash takes any bytes
	var add func(*tree.Bound)
	add = func(node *tree.Bound) {
		_, _ = fmt.Fprintln(h, node.Kind, node.ID, len(node.Children))
		for _, child := range node.Children {
			add(child)
		}
	}
	add(m.Tree.Root)
	l.Fingerprint = h.Sum64()
}

// Inherit implements [world.Heir]. If only values were edited, the monster keeps all. Otherwise it keeps its fight,
// threat, phase and cooldowns, and its tree decides afresh. A cast that is under way fails.
func (b *beast) Inherit(block, old []uint32, was *world.Layout) {
	if b.take(block); was.Fingerprint == b.mind.layout.Fingerprint {
		copy(block, old)
		return
	}
	if len(was.Find(old, lifeSort, "")) != lifeWords {
		b.Start(block)
		return
	}
	for _, part := range b.mind.layout.Parts {
		copy(block[part.At:][:part.Words], was.Find(old, part.Sort, part.Name))
	}
	if b.casting != 0 && b.stage != recovering {
		b.CancelTelegraphs(world.AnyBlast, b.castSince)
		b.Emit(world.Event{Kind: CastEndEvent, Text: was.Parts[1+b.casting].Name, To: Failed})
	}
	phase := min(int(b.phase), max(0, len(b.mind.layout.States)-1)) // one whose id is gone was most likely renamed
	for i, id := range b.mind.layout.States {
		if int(b.phase) < len(was.States) && id == was.States[b.phase] {
			phase = i
		}
	}
	b.casting, b.phase, b.unsummoned = 0, uint32(phase), 0
}
