package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/memory"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

// Someone is a body that can be selected.
type Someone struct {
	ID   world.ID `json:"id"`
	Name string   `json:"name"`
}

// Card is how a body stands between two ticks.
type Card struct {
	Name      string   `json:"name"`
	Kind      string   `json:"kind"` // role, monster, townsperson, player or item
	Role      string   `json:"role,omitempty"`
	Monster   string   `json:"monster,omitempty"`
	Schedule  string   `json:"schedule,omitempty"`
	State     string   `json:"state,omitempty"`
	Block     string   `json:"block,omitempty"`
	Alive     bool     `json:"alive"`
	Health    float64  `json:"health"`
	MaxHealth float64  `json:"maxHealth"`
	Target    *Someone `json:"target,omitempty"`
	Flock     int      `json:"flock,omitempty"` // its size
	Leader    *Someone `json:"leader,omitempty"`
	Facts     []Fact   `json:"facts"` // group by group

	species *world.Species
}

// Fact is a timer, a flag, a slot or the like.
type Fact struct {
	Group string   `json:"group"`
	Name  string   `json:"name"`
	Value string   `json:"value"`
	Set   bool     `json:"set,omitempty"`  // it holds something, or runs
	Part  float64  `json:"part,omitempty"` // how full its bar is, up to 1
	Who   *Someone `json:"who,omitempty"`
	Goal  string   `json:"goal,omitempty"` // what to ask "why not" about
}

// mostListed bounds a list of bodies.
const mostListed = 12

func someone(w *engine.World, id world.ID) *Someone {
	if name := w.Name(id); name != "" {
		return &Someone{id, name}
	}
	return nil
}

// stateOf leaves out the sub-state that every main state has.
func stateOf(w *engine.World, b *world.Body) string {
	return strings.TrimSuffix(w.StateOf(b), ".Default")
}

func kindOf(s *world.Species) string {
	switch {
	case s.Class == world.Player:
		return "player"
	case s.Class == world.Item:
		return "item"
	case town.ScheduleOf(s) != nil:
		return "townsperson"
	case s.Sort == brain.Sort:
		return "monster"
	}
	return "role"
}

// CardOf returns nil if there is no such body. It changes nothing.
func CardOf(w *engine.World, id world.ID) *Card {
	b := w.Body(id)
	if b == nil {
		return nil
	}
	s := w.SpeciesOf(&b.View)
	c := &Card{Name: w.Name(id), Kind: kindOf(s), State: w.StateOf(b), Alive: b.Alive, Health: b.Health, MaxHealth: b.MaxHealth, species: s}
	switch c.Kind {
	case "townsperson":
		c.Schedule, c.Role = town.ScheduleOf(s).ID, s.Role
		c.addDay(w, id)
	case "monster":
		c.Monster = s.Name
		c.addFight(w, id)
	case "role":
		c.Role = s.Name
	case "player":
		c.addAudience(w, b)
	}
	for _, k := range keptBy(w, b) {
		c.add(Fact{Group: groups[k.Sort], Name: k.Name, Value: k.Value, Set: k.Set, Part: k.Left, Who: someone(w, k.Who)})
	}
	c.Target = someone(w, targetOf(w, b))
	c.addFlock(w, b)
	c.addBody(w, b)
	slices.SortStableFunc(c.Facts, func(a, b Fact) int { return slices.Index(groupOrder, a.Group) - slices.Index(groupOrder, b.Group) })
	return c
}

var groupOrder = []string{"Day", "Cooldowns", "Phases", "Fight", "Threat", "Slots", "Timers", "Alarms", "Flags", "Positions", "Messages", "Nearest NPCs", "Flock", "Body", "Carries"}

var groups = map[string]string{role.TargetSort: "Slots", role.FlagSort: "Flags", role.PositionSort: "Positions", "timer": "Timers", "alarm": "Alarms", "message": "Messages"}

func (c *Card) add(f Fact) { c.Facts = append(c.Facts, f) }

func keptBy(w *engine.World, b *world.Body) []memory.Kept {
	if b.Class == world.NPC && w.SlotOf(b.ID) >= 0 {
		thinker, block := w.LastMind(b)
		if n, is := thinker.(*role.NPC); is {
			return memory.Recall(n, block)
		}
	}
	return nil
}

// targetOf returns whom a monster fights, or who is in a role's usual slot.
func targetOf(w *engine.World, b *world.Body) world.ID {
	if status, is := brain.StatusOf(w.World, b.ID); is {
		return status.Target
	}
	for _, k := range keptBy(w, b) {
		if k.Sort == role.TargetSort && k.Name == role.LockedTarget {
			return k.Who
		}
	}
	return world.Nobody
}

func (c *Card) addFight(w *engine.World, id world.ID) {
	s, _ := brain.StatusOf(w.World, id) // it is a monster
	m := s.Monster
	for i, left := range s.ReadyIn {
		f, longest := Fact{Group: "Cooldowns", Name: brain.BasicAttack, Value: "ready"}, m.Basic.Cooldown
		if i > 0 {
			f.Name, longest = m.Abilities[i-1].ID, m.Abilities[i-1].Cooldown
		}
		if f.Goal = f.Name; i > 0 && m.Abilities[i-1] == s.Ability {
			f.Value, f.Set = "casting", true
		} else if left > 0 {
			f.Value, f.Set, f.Part = "ready in "+trace.Beside(left, 0)+" s", true, left/max(left, longest)
		}
		c.add(f)
	}
	for _, t := range s.Threats[:min(len(s.Threats), mostListed)] {
		c.add(Fact{Group: "Threat", Who: someone(w, t.Who), Set: t.Who == s.Target, Part: t.Threat / s.Threats[0].Threat,
			Value: fmt.Sprintf("%s, for %s damage", trace.Number(t.Threat), trace.Number(t.Damage))})
	}
	if s.Threats == nil {
		c.add(Fact{Group: "Threat", Name: "nobody"})
	}
	if boss := m.Boss; boss != nil {
		for _, p := range boss.Phases {
			c.add(Fact{Group: "Phases", Name: p.ID, Value: "from " + trace.Setting(p.HP) + "% health", Set: p.ID == s.Phase, Goal: p.ID})
		}
		if most := boss.Break.Pressure; most > 0 {
			c.add(Fact{Group: "Fight", Name: "break pressure", Value: trace.Number(s.Pressure) + " of " + trace.Setting(most), Set: s.Pressure > 0,
				Part: s.Pressure / most, Goal: brain.States[brain.Broken]})
		}
	}
	c.add(Fact{Group: "Fight", Name: "a hit finds it", Value: s.CombatState.String()})
	if s.StunLeft > 0 {
		c.add(Fact{Group: "Fight", Name: "stunned", Value: "for " + trace.Beside(s.StunLeft, 0) + " s more", Set: true})
	}
	if master := someone(w, s.Master); master != nil {
		c.add(Fact{Group: "Fight", Name: "summoned by", Who: master})
	}
}

func (c *Card) addDay(w *engine.World, id world.ID) {
	s, err := town.StatusOf(w.World, id)
	if err != nil {
		return // the dead have no day
	}
	c.Block = s.Block.ID
	next, where := "", s.Destination
	if s.Next != "" {
		next = fmt.Sprintf("%s, in %d game minutes", s.Next, s.MinutesLeft)
	}
	if where != "" && !s.Arrived {
		where = "on the way to " + where
	} else if s.Seated {
		where += ", seated"
	}
	for _, f := range [...][2]string{{"block", c.Block}, {"place", where}, {"step", s.Step}, {"animation", s.Animation}, {"interruption", s.Interruption}, {"next", next}} {
		c.add(Fact{Group: "Day", Name: f[0], Value: cmp.Or(f[1], "none"), Set: f[1] != ""})
	}
}

// addAudience lists the NPCs nearest to a player, and which of them have that one as their target.
func (c *Card) addAudience(w *engine.World, player *world.Body) {
	const within = 40
	type near struct {
		id   world.ID
		away float64
	}
	var list []near
	for b := range w.Bodies {
		if b.Class == world.NPC && b.Alive && b.Pos.DistSq(player.Pos) < within*within {
			list = append(list, near{b.ID, b.Pos.Dist(player.Pos)})
		}
	}
	slices.SortStableFunc(list, func(a, b near) int { return cmp.Compare(a.away, b.away) })
	for _, n := range list[:min(len(list), mostListed)] {
		b := w.Body(n.id)
		f := Fact{Group: "Nearest NPCs", Who: someone(w, n.id), Value: trace.Number(n.away) + " away", Set: targetOf(w, b) == player.ID}
		if state := stateOf(w, b); state != "" {
			f.Value += ", " + state
		}
		if f.Set {
			f.Value += ", is after them"
		}
		c.add(f)
	}
}

func (c *Card) addFlock(w *engine.World, b *world.Body) {
	flock := w.FlockOf(&b.View)
	if flock == nil {
		return
	}
	c.Flock, c.Leader = int(flock.Size), someone(w, flock.Leader)
	listed := 0
	for mate := range w.Members(flock) {
		if listed++; listed > mostListed {
			c.add(Fact{Group: "Flock", Name: fmt.Sprintf("and %d more", c.Flock-mostListed)})
			break
		}
		f := Fact{Group: "Flock", Who: someone(w, mate.ID), Value: stateOf(w, mate), Set: mate.ID == flock.Leader}
		if f.Set {
			f.Value = cmp.Or(f.Value, "it") + ", leads"
		}
		c.add(f)
	}
}

func (c *Card) addBody(w *engine.World, b *world.Body) {
	add := func(name, value string) { c.add(Fact{Group: "Body", Name: name, Value: value}) }
	add("at", fmt.Sprintf("[%s, %s, %s]", trace.Number(b.Pos.X), trace.Number(b.Pos.Y), trace.Number(b.Pos.Z)))
	if c.Kind == "role" || c.Kind == "monster" {
		add("from home", trace.Number(b.Pos.Dist(b.Home)))
	}
	if b.Hand != 0 {
		add("holds", w.Word(b.Hand))
	}
	for status := range w.Statuses(&b.View) {
		add("under", status.Name)
	}
	if w.SlotOf(b.ID) >= 0 {
		for _, stack := range slices.Concat(w.Slots(&b.View, world.Hotbar), w.Slots(&b.View, world.OffHand), w.Slots(&b.View, world.Storage)) {
			if stack.Count > 0 {
				c.add(Fact{Group: "Carries", Name: w.Word(stack.Item), Value: fmt.Sprint(stack.Count)})
			}
		}
	}
}

// Tally is how many bodies there are of one sort, and the first of them.
type Tally struct {
	Kind  string  `json:"kind"`
	Of    string  `json:"of"` // a role or a monster, or "" for all of the kind
	Count int     `json:"count"`
	First Someone `json:"first"`
}

// Census counts those who live.
func Census(w *engine.World) []Tally {
	list, places := []Tally{}, map[*world.Species]int{}
	for b := range w.Bodies {
		if !b.Alive || b.Class == world.Item {
			continue
		}
		s := w.SpeciesOf(&b.View)
		if _, known := places[s]; !known {
			t := Tally{Kind: kindOf(s), First: Someone{b.ID, w.Name(b.ID)}}
			if t.Kind == "role" || t.Kind == "monster" {
				t.Of = s.Name
			}
			if places[s] = slices.IndexFunc(list, func(other Tally) bool { return other.Kind == t.Kind && other.Of == t.Of }); places[s] < 0 {
				places[s], list = len(list), append(list, t)
			}
		}
		list[places[s]].Count++
	}
	return list
}
