package evaluator

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

// attack is one of the species' attacks.
type attack struct {
	*world.Attack
	index int
	swing role.Cell // the next, and after it the age at the last; shared with Attack actions
}

func newAttack(a *role.Attrs, root, vars *jsondoc.Value, name string) attack {
	t := attack{index: a.Ability(root, vars, name)}
	if t.Attack = a.Species().Attacks[t.index]; len(t.Swings) > 1 {
		t.swing = a.Named("chain", strings.ToLower(t.Name), 2)
	}
	return t
}

func (t *attack) launch(n *role.NPC, l world.Launch, aim role.Aim) {
	if t.Style == world.Ranged {
		l.Miss = aim.Miss(n)
	}
	if l.Attack = t.index; t.swing != 0 {
		if t.Allowance <= 0 || n.Seconds(n.Age-*n.Word(t.swing + 1)) <= t.Allowance {
			l.Swing = int(*n.Word(t.swing)) % len(t.Swings)
		}
		*n.Word(t.swing), *n.Word(t.swing + 1) = uint32(l.Swing+1), n.Age
	}
	n.Attack(l)
}

// ownTarget returns whom an ability for the NPC itself is aimed at. A missile flies straight ahead.
func (t *attack) ownTarget(n *role.NPC) world.ID {
	if slices.ContainsFunc(t.Swings[0].Strikes, func(s world.Strike) bool { return s.Volume.Form == world.Shot }) {
		return world.Nobody
	}
	return n.ID
}

// basicShare is the part of MaxRange to stay within when no action wants a range.
// It leaves room for MaintainDistance's threshold, or the NPC could rest just out of reach.
const basicShare = 0.8

// aim fills the slot, and offers a basic attack if one can be made.
func (f *fighter) aim(n *role.NPC) {
	if !f.fighting(n) || !n.CanAttack() {
		return // an action has just left the state, or was launched
	}
	target, offer, index := f.target(n), n.Word(f.offer), f.setNow(n)
	if *n.Word(f.wants) == wantsBasic {
		*n.Word(f.wants) = wantsNothing
	}
	if index < 0 || len(f.sets[index].attacks) == 0 {
		*offer = 0
		f.point(n, target)
		return
	}
	basic := &f.sets[index].Basic
	if *n.Word(f.wants) == wantsNothing {
		f.want(n, &[2]float64{0, basic.MaxRange * basicShare})
		*n.Word(f.wants) = wantsBasic
	}
	if pending := *n.Word(f.pending); pending != 0 {
		// An ability gives way only while its enemy is too far for it.
		if act := &f.actions[pending-1]; act.Target != assets.AnEnemy || act.Range == nil || n.Pos.Dist(target.Pos) <= act.Range[1] {
			*offer = 0
			f.point(n, target)
			return
		}
	}
	if *offer == uint32(index+1) && n.Age < *n.Word(f.offerEnds) && f.slot.Get(n) != nil {
		return
	}
	if target == nil {
		if near := f.enemies.nearest(n); near != nil && reaches(n, basic, near) {
			target = near
		}
	}
	if *offer = 0; target != nil && n.Age >= *n.Word(f.restUntil) && reaches(n, basic, target) {
		*offer, *n.Word(f.offerEnds) = uint32(index+1), n.After(basic.Timeout)
	}
	f.point(n, target)
}

func (f *fighter) point(n *role.NPC, target *world.View) {
	if target == nil {
		f.slot.Set(n, world.Nobody)
	} else {
		f.slot.Set(n, target.ID)
	}
}

func reaches(n *role.NPC, basic *assets.BasicAttacks, target *world.View) bool {
	if basic.UseProjectedDistance {
		return n.Pos.Toward(target.Pos).Len() <= basic.MaxRange
	}
	return n.Pos.Dist(target.Pos) <= basic.MaxRange
}

func (f *fighter) ready(n *role.NPC) bool {
	return *n.Word(f.pending)|*n.Word(f.offer) != 0 && n.CanAttack() && f.slot.Get(n) != nil
}

// linedUp is the default cone of an Attack action.
var linedUp = geom.SectorOf(30)

// strike launches the basic attack on offer, or else the ability that waits.
func (f *fighter) strike(n *role.NPC, aimed bool, aim role.Aim) (done bool) {
	if !f.ready(n) {
		return true // an earlier action of an atomic list has attacked
	}
	target, offer, pending := f.slot.Get(n), n.Word(f.offer), int(*n.Word(f.pending))
	// A target straight above or below lies in no direction.
	if way := n.Pos.Toward(target.Pos); aimed && (*offer != 0 || f.actions[pending-1].Aims) && way.LenSq() > 0 && !linedUp.Holds(n.Head, way) {
		return false
	}
	if *offer == 0 {
		f.launch(n, pending-1, target.ID, aim)
		return true
	}
	set := &f.sets[*offer-1]
	turn := int(*n.Word(set.turn))
	if set.Basic.Randomise {
		turn = n.Dice.Intn(len(set.attacks))
	}
	set.attacks[turn].launch(n, world.Launch{Target: target.ID, Friendlies: set.Basic.DamageFriendlies}, aim)
	*n.Word(set.turn), *n.Word(f.cooling), *offer = uint32((turn+1)%len(set.attacks)), *offer, 0
	return true
}

func (f *fighter) launch(n *role.NPC, index int, target world.ID, aim role.Aim) {
	act := &f.actions[index]
	act.attack.launch(n, world.Launch{Target: target, Hold: act.Hold, Friendlies: act.Friendlies}, aim)
	act.use(n)
	*n.Word(f.pending), *n.Word(f.launched) = 0, uint32(index+1)
}
