package fairness

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

// forerunner is a cast whose marks may still be filling when those under test show.
type forerunner struct {
	*monster.Ability
	by    *monster.Monster
	lead  float64 // seconds by which it is earlier
	lands float64 // seconds after those under test show
}

// forerunners lists them for an ability, if that had a given telegraph.
func forerunners(m *monster.Monster, a *monster.Ability, fill int) (list []forerunner) {
	add := func(by *monster.Monster, first *monster.Ability, lead, itsFill int) {
		if lead < itsFill && !slices.ContainsFunc(list, func(f forerunner) bool { return f.Ability == first }) {
			list = append(list, forerunner{first, by, seconds(lead), seconds(itsFill - lead)})
		}
	}
	for _, first := range m.Abilities {
		if first.Phases&a.Phases == 0 || first.Cast >= first.Fill {
			continue
		}
		// A pose is held through its last tick.
		if pose := ticks(first.Cast) + 1 + ticks(a.Track); first == a {
			add(m, a, pose+ticks(max(a.Recovery, a.Cooldown)), fill)
		} else {
			add(m, first, pose+ticks(first.Recovery), ticks(first.Fill))
		}
	}
	if m.Boss == nil {
		return list
	}
	for i, phase := range m.Boss.Phases {
		// Summons outlast their phase.
		if later := a.Phases >> i & (1<<(len(m.Boss.Phases)-i) - 1); later == 0 {
			break
		}
		for _, s := range phase.Summons {
			for _, first := range s.Monster.Abilities {
				add(s.Monster, first, max(0, ticks(first.Fill)-fill), ticks(first.Fill))
			}
		}
	}
	return list
}

// overlapWords says what overlaps in a trial.
func (t *trial) overlapWords() string {
	own := ""
	if t.count > 1 {
		own = fmt.Sprintf("%d marks at once", t.count)
	}
	switch {
	case t.first == nil:
		return own
	case own != "":
		own += ", "
	}
	if t.first.by != t.monster {
		return own + "with " + t.first.ID + " of " + t.first.by.ID
	}
	return own + "after " + t.first.ID
}

// huddle is where players stand who keep one block apart, as tightly as they can, the nearest to the middle first.
var huddle = func() (places []geom.Vec2) {
	for i := range 81 {
		places = append(places, axes[0].Scale(float64(i%9-4)).Add(axes[0].Turn(60).Scale(float64(i/9-4))))
	}
	slices.SortStableFunc(places, func(a, b geom.Vec2) int { return cmp.Compare(math.Round(a.LenSq()), math.Round(b.LenSq())) })
	return places
}()

// lay adds the marks of one cast at players who stand next to each other: in a huddle if the marks lie on them, and
// otherwise in a row at the ability's range.
func (t *trial) lay(marks []mark, by *monster.Monster, a *monster.Ability, count int, at geom.Vec3, toward geom.Vec2, lands float64) []mark {
	first := markOf(&a.Figure, at, toward)
	first.lands = lands
	marks = append(marks, first)
	for i := 1; i < count; i++ {
		m := first
		if a.OnTarget {
			// Where there is no room for a neighbour, the two share a spot.
			offset := first.global(huddle[i]).Scale(t.Spread)
			if beside, room := t.ground.walk(at, offset.Unit(toward), offset.Len()); room {
				m.at = beside
			}
		} else {
			apart := t.Spread / (a.Range + float64((by.Shape.Width+world.DefaultShape.Width)/2)) * 180 / math.Pi
			m.toward = toward.Turn(apart * float64((i+1)/2*(i%2*2-1)))
		}
		marks = append(marks, m)
	}
	return marks
}
