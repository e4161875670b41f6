package combat

import (
	"cmp"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

var damage = role.DefineSensor("Damage", "Matches for one tick after the NPC is hurt, and hands on the attacker who did the most.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.AnEntity)
	var causes world.Cause
	cause := func(name, doc string, c world.Cause, fallback bool) {
		if a.Bool(name, doc).Fixed().Or(fallback) {
			causes |= c
		}
	}
	cause("Combat", "Hits count.", world.ByCombat, true)
	cause("Drowning", "Drowning counts.", world.ByDrowning, false)
	cause("Environment", "Harm from the surroundings counts.", world.ByEnvironment, false)
	cause("Other", "Any other damage counts.", world.ByOther, false)
	if a.Bool("Friendly", "Of hits, only those by its DisableDamageGroups count.").Fixed().Or(false) && causes&world.ByCombat != 0 {
		causes ^= world.ByCombat | world.ByFriend
	}
	slot := a.Slot("TargetSlot", "A slot to put the attacker in.").Fixed().Optional()
	a.Rule(schema.AnyTrue, "Combat", "Drowning", "Environment", "Other")
	a.RuleIf("TargetSlot", schema.IsSet, schema.AllFalse, "Drowning", "Environment", "Other")
	a.Explain(func(t *role.Telling) {
		switch by := t.ViewOf(t.Hurt.By); {
		case t.Hurt.Causes == 0:
			t.Say("nothing has hurt it since its last turn")
		case t.Hurt.Causes&causes == 0:
			t.Say("it was hurt, but not in a way that counts here")
			t.Cite("Combat", "Friendly", "Drowning", "Environment", "Other")
		case by != nil:
			t.Say("%v has hurt it", by)
		default:
			t.Say("it was hurt")
		}
	})
	return func(n *role.NPC) bool {
		felt := n.Hurt.Causes & causes
		if felt&(world.ByCombat|world.ByFriend) != 0 && n.Hand(n.Find(n.Hurt.By)) {
			slot.Set(n, n.Hurt.By)
		}
		return felt != 0
	}
})

var inflictedDamage = role.DefineSensor("InflictedDamage", "Matches for one tick after a hit is dealt, and hands on the victim.", func(a *role.Attrs) role.Sensor {
	const self, flock, leader = 0, 1, 2
	a.Provides(schema.Living)
	by := a.Enum("Target", "Who dealt it.", "Self", "Flock", "FlockLeader").Fixed().Or("Self")
	friendly := a.Bool("FriendlyFire", "Hits on friends count too.").Fixed().Or(false)
	return func(n *role.NPC) bool {
		blow, _ := n.Blows()
		if f := n.World().FlockOf(&n.View); by != self && f == nil {
			return false
		} else if by == flock {
			blow = &f.Dealt
		} else if by == leader {
			blow = &f.LeaderDealt
		}
		return n.Felt(blow) && (friendly || !blow.Friendly) && n.Hand(n.Find(blow.Other))
	}
})

var kill = role.DefineSensor("Kill", "Matches for one tick after the NPC kills, and hands on where the victim lies.", func(a *role.Attrs) role.Sensor {
	a.Provides(schema.APosition)
	slot := a.Slot("TargetSlot", "Only this slot's occupant counts.").Optional()
	return func(n *role.NPC) bool {
		_, blow := n.Blows()
		if !n.Felt(blow) || slot != 0 && n.Entity(role.Cell(slot)) != blow.Other {
			return false
		}
		n.HandPlace(cmp.Or(n.ViewOf(blow.Other), &n.View).Pos)
		return true
	}
})

func declareStat(a *role.Attrs, name, doc string) func(*role.NPC, *world.View) float64 {
	stat := a.Stat(a.Asset(name, doc, assets.Stat).Required())
	part := a.Enum(name+"Target", "Which of that stat's numbers.", "Value", "Min", "Max").Required()
	return func(n *role.NPC, of *world.View) float64 {
		value, least, most := stat.Read(n, of)
		return [...]float64{value, least, most}[part]
	}
}

var statFilter = role.DefineFilter("Stat", "Passes bodies by the ratio of two of their stats.", func(a *role.Attrs) role.Filter {
	stat, whole := declareStat(a, "Stat", "The stat that is divided."), declareStat(a, "RelativeTo", "The stat that it is divided by.")
	ratios := a.Range("ValueRange", "The least and the greatest ratio.").AtLeast(0).Required()
	a.Explain(func(t *role.Telling) {
		part, all := stat(t.NPC, t.Other), whole(t.NPC, t.Other)
		t.Say("the %v of %v is %v of %v, or %v, %v", t.Value("Stat"), t.Other, part, all, trace.Setting(part/all), t.Is("ValueRange"))
	})
	return func(n *role.NPC, other *world.View) bool { return ratios.Holds(n, stat(n, other)/whole(n, other)) }
})

var setStat = role.DefineAction("SetStat", "Sets one of the NPC's stats, within its bounds.", func(a *role.Attrs) *role.Action {
	stat := a.Stat(a.Asset("Stat", "The stat.", assets.Stat).Required())
	value, adds := a.Number("Value", "Its new value.").Required(), a.Bool("Add", "Add the value instead.").Or(false)
	return role.Do(func(n *role.NPC) {
		base := 0.0
		if adds {
			base, _, _ = stat.Read(n, &n.View)
		}
		stat.Set(n, base+value.Of(n))
	})
})

var effectFilter = role.DefineFilter("EntityEffect", "Passes those who are under an effect.", func(a *role.Attrs) role.Filter {
	id := a.Asset("EffectId", "The effect.", assets.Effect).Required().Text
	return func(n *role.NPC, other *world.View) bool {
		for status := range n.World().Statuses(other) {
			if strings.EqualFold(status.Name, id) {
				return true
			}
		}
		return false
	}
})

var applyEffect = role.DefineAction("ApplyEntityEffect", "Puts a body under an effect, or renews it.", func(a *role.Attrs) *role.Action {
	effect := a.Effect(a.Asset("EntityEffect", "The effect.", assets.Effect).Required())
	onTarget := a.Bool("UseTarget", "Whom the sensor found, and not the NPC itself.").Or(true)
	a.NeedsIf("UseTarget", "true", schema.Living)
	if onTarget {
		return role.DoIf(role.FoundLiving, func(n *role.NPC) { n.Afflict(n.FoundID(), effect) })
	}
	return role.Do(func(n *role.NPC) { n.Afflict(n.ID, effect) })
})
