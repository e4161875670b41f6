package hunt

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/world"
)

// longestDay is the most seconds of a day that are played.
const longestDay = 4 * 3600

// days returns a schedule's trials for one seed: a day of upsets, an ordinary one, and one for each rule.
// Undisturbed days hardly differ by seed, so after the first seed they take turns.
func (p *prey) days(seed uint64, first bool) []*trial {
	list := []*trial{p.day(seed)}
	for _, r := range p.schedule.Rules {
		if t := p.dayOf(r, seed); t != nil && !slices.ContainsFunc(list, func(other *trial) bool { return other.text() == t.text() }) {
			list = append(list, t)
		}
	}
	if !first {
		list = []*trial{list[seed%uint64(len(list))]}
	}
	return append(list, p.upsets(seed))
}

func (p *prey) day(seed uint64) *trial {
	// It runs a little into the next, so that the last block ends too.
	t := &trial{Seed: seed, Duration: math.Ceil(min(p.content.DayLength()*1.25, longestDay)) + 20, minute: p.content.Calendar().DayStart,
		NPCs: []member{{Name: quarry, Schedule: p.ID}}}
	if len(p.schedule.Locations) > 0 {
		t.Map = p.schedule.Locations[0].Map
	}
	if p.content.Settings.WakeRadius > 0 { // far from players it would only be placed
		t.WakeRadius = 10_000
		t.Players = []member{{Name: visitor, At: p.beside(1000), Health: immortal}}
	}
	if t.expect(scenario.Stuck, scenario.NoShow); p.role != nil {
		t.expect(scenario.Flicker)
	}
	return t
}

// beside returns a place some blocks east of the schedule's first.
func (p *prey) beside(blocks float64) *place {
	if len(p.schedule.Locations) == 0 {
		return &place{blocks, 0, 0}
	}
	v := p.schedule.Locations[0].At
	v.X += blocks
	return at(v)
}

// dayOf returns a day on which a rule applies, or nil if there is none with this seed.
func (p *prey) dayOf(r *schedule.Rule, seed uint64) *trial {
	c := schedule.Circumstances{Seed: seed, Weather: world.DefaultWeather, Facts: map[string]bool{}}
	t, calendar := p.day(seed), p.content.Calendar()
	if len(r.Weather) > 0 {
		c.Weather = r.Weather[seed%uint64(len(r.Weather))]
		t.Weather = c.Weather
	}
	for _, fact := range r.Facts {
		c.Facts[fact], t.Facts = true, append(t.Facts, fact)
	}
	for _, npc := range r.Participants {
		others := p.schedule.Book.OfNpc(npc)
		if _, own := p.schedule.Keys(); npc != own && len(others) > 0 && !others[0].Broken {
			t.NPCs = append(t.NPCs, member{Name: cmp.Or(others[0].NpcID, npc), Schedule: others[0].ID})
		}
	}
	for ; c.Day < 2*calendar.YearDays(); c.Day++ {
		if r.Hindrance(&c) == "" {
			if c.Day > 0 {
				t.Date = calendar.Date(c.Day).String()
			}
			return t
		}
	}
	return nil
}

// upsets jumps the clock, turns the weather, interrupts and hits, with time after each for the NPC to find its feet.
func (p *prey) upsets(seed uint64) *trial {
	t, dice := p.day(seed), rng.New(seed, 0)
	t.Players = append(t.Players, member{Name: player, At: p.beside(0), Health: immortal})
	weathers := []string{world.DefaultWeather}
	for _, r := range p.schedule.Rules {
		weathers = append(weathers, r.Weather...)
	}
	const upsets = 8
	for i := range upsets {
		s := step{Second: math.Floor(t.Duration * (float64(i) + float64(dice.Float()/2)) / upsets)}
		switch declared := p.schedule.Interruptions; {
		case i%4 == 1 && len(declared) > 0:
			s.Who, s.Do, s.Interruption = quarry, "Interrupt", declared[dice.Intn(len(declared))].ID
		case i%4 == 2 && len(weathers) > 1:
			s.Do, s.To = "SetWeather", weathers[dice.Intn(len(weathers))]
		case i == 3 && p.role != nil:
			s.Who, s.Do, s.Target, s.Damage = player, "Hit", quarry, p.scratch()
			t.add(s)
			s = step{Second: s.Second + 10, Who: player, Do: "Remove"}
		default:
			s.Do, s.To = "SetTime", timeOfDay(dice.Intn(dayMinutes))
		}
		t.add(s)
	}
	return t
}
