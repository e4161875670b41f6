package clip

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/drill"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

// OfMonster plans the evidence clip of a monster that has no errors: ten seconds of idle, aggro, a telegraph,
// a light, a heavy and a launch hit, and its death. If no fight has them all, the error is a [Missed].
func OfMonster(ctx context.Context, from *content.Content, m *monster.Monster, seed uint64) (*Clip, error) {
	t, err := rehearse(ctx, from, m, seed)
	if err != nil {
		return nil, err
	}
	nature := "hostile"
	if m.Neutral {
		nature = "neutral"
	}
	c := &Clip{title: m.Name, subject: t.beast, closest: max(9, 4*m.Shape.Width), Notes: slices.Clone(from.MonsterSpecies(m).Approximations),
		subtitle: fmt.Sprintf("L%d %s · %s weight · %s HP", m.Level, nature, m.Bestiary.Combat.WeightClasses[m.WeightClass], number(m.HP)),
		play:     func(ctx context.Context, see watcher) error { return t.play(ctx, see).err }}
	who, digest := art.Shown(m)
	c.comment = art.EvidenceMark + who + " " + digest
	if m.Elite {
		c.title += " (elite)"
	}
	if !m.Neutral && t.provoked {
		c.Notes = append(c.Notes, m.ID+" is hostile, but did not attack on sight, so a hit provokes it")
	} else if !m.Neutral {
		c.aggroRadius = m.Tree.Sight
	}
	c.cut(t)
	return c, c.scout(ctx)
}

// rehearse returns the first try that has all the beats.
func rehearse(ctx context.Context, from *content.Content, m *monster.Monster, seed uint64) (*take, error) {
	stances := drill.Stances(m)
	if len(stances) == 0 {
		return nil, &Missed{"telegraph", "it has no ability that it can use"}
	}
	// First the player just stands, for as long as any ability may need. Last it moves about, and waits for a rare draw.
	still := drill.Stance{Health: 100}
	for _, s := range stances {
		still.Patience = max(still.Patience, s.Patience)
	}
	slices.SortStableFunc(stances, func(a, b drill.Stance) int { return cmp.Compare(b.Health, a.Health) })
	var scripts []script
	for _, place := range homes(m) {
		scripts = append(scripts, script{place: place, stance: still})
	}
	for _, s := range append([]drill.Stance{still}, stances...) {
		scripts = append(scripts, script{stance: s})
	}
	for i, s := range stances {
		if i == 0 || s.Health != stances[i-1].Health {
			farthest := slices.MaxFunc(m.Abilities, func(a, b *monster.Ability) int { return cmp.Compare(a.Range, b.Range) })
			scripts = append(scripts, script{stance: drill.Stance{Health: s.Health, Gap: farthest.Range, Patience: still.Patience + min(float64(20*still.Patience), 600)}, roams: true})
		}
	}
	var best *take
	for i := range scripts {
		s := &scripts[i]
		s.content, s.m, s.seed = from, m, seed
		t := s.play(ctx, func(*engine.World, []world.Event) error { return nil })
		if _, missed := errors.AsType[*Missed](t.err); !missed {
			return t, t.err
		}
		if best == nil || len(t.beats) >= len(best.beats) {
			best = t
		}
	}
	return nil, best.err
}

// homes returns a boss's arena, or the first area that a monster lives in.
func homes(m *monster.Monster) []monster.Place {
	if m.Boss != nil && m.Boss.Arena != nil {
		return []monster.Place{m.Boss.Arena.Place}
	}
	for _, area := range m.Bestiary.Areas {
		if !area.Broken && slices.ContainsFunc(area.Dwellers, func(d monster.Dwellers) bool { return d.Monster.ID == m.ID }) {
			return []monster.Place{area.Place}
		}
	}
	return nil
}
