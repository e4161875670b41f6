package packs_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
)

// Users copy from the demo, so it has an example of everything.
func TestValleysBestiaryShowsTheWholeFormat(t *testing.T) {
	b := open(t, valley).Bestiary()
	want := slices.Concat(monster.BodyFamilies, b.Combat.WeightClasses, geom.Outlines,
		[]string{"size small", "size medium", "size large", "neutral true", "neutral false", "dash true", "aim cast", "aim track", "aim lead", "aim facing"})
	for level := 1; level <= 20; level++ {
		want = append(want, fmt.Sprint("level ", level))
	}
	var shown []string
	for _, m := range b.Monsters {
		if m.Boss != nil {
			continue
		}
		shown = append(shown, m.BodyFamily, b.Combat.WeightClasses[m.WeightClass], "size "+string(m.Size), fmt.Sprint("neutral ", m.Neutral), fmt.Sprint("level ", m.Level))
		for _, a := range m.Abilities {
			shown = append(shown, a.Figure.Outline.String(), fmt.Sprint("dash ", a.Dash), "aim "+string(a.AimLock))
		}
	}
	for _, trait := range want {
		if !slices.Contains(shown, trait) {
			t.Errorf("no monster shows %q", trait)
		}
	}
}

func TestValleysMonstersHaveHomesAwayFromTheVillage(t *testing.T) {
	const southWall = 101 // the village's z
	b, housed := open(t, valley).Bestiary(), map[*monster.Monster]bool{}
	for _, a := range b.Areas {
		if a.Elite == nil {
			t.Errorf("%s has no elite", a.ID)
		}
		for _, d := range a.Dwellers {
			m := d.Monster
			if housed[m] = true; !m.Neutral && a.At.Z-a.Radius-m.LeashRadius <= southWall {
				t.Errorf("%s of %s can chase a player into the village", m.ID, a.ID)
			}
		}
	}
	for _, m := range b.Monsters {
		if m.Boss == nil && !housed[m] {
			t.Errorf("%s lives in no area", m.ID)
		}
	}
}
