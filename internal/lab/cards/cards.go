// Package cards tells of monsters as a bestiary's cards and pages do, in plain data, and finds or draws portraits.
//
// Times are in seconds, and lengths in blocks.
package cards

import (
	"github.com/throng/throng/internal/mind/monster"
)

// Card is a monster at a glance. Of a broken one there is only the id and the file.
type Card struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	File   string `json:"file"`
	Broken bool   `json:"broken"`

	Level     int          `json:"level"`
	Nature    string       `json:"nature"`
	Size      monster.Size `json:"size"`
	Family    string       `json:"family"`
	HP        float64      `json:"hp"`
	XP        float64      `json:"xp"`
	Speed     float64      `json:"speed"`
	Boss      bool         `json:"boss"`
	Abilities []Ability    `json:"abilities"`
	Drops     []Drop       `json:"drops"`
	Homes     []Home       `json:"homes"`
}

// Ability is a telegraphed attack.
type Ability struct {
	ID   string `json:"id"`
	Name string `json:"name"`

	Shape    string  `json:"shape"`
	Radius   float64 `json:"radius"`
	Inner    float64 `json:"inner"`
	Angle    float64 `json:"angle"`
	Length   float64 `json:"length"`
	Width    float64 `json:"width"`
	OnTarget bool    `json:"onTarget"`
	Count    int     `json:"count"`

	Damage        float64 `json:"damage"`
	Track         float64 `json:"track"`
	Telegraph     float64 `json:"telegraph"`
	Cast          float64 `json:"cast"`
	Recovery      float64 `json:"recovery"`
	Cooldown      float64 `json:"cooldown"`
	Dash          bool    `json:"dash"`
	Interruptible bool    `json:"interruptible"`
}

// Drop is an item that a death may leave.
type Drop struct {
	Item   string  `json:"item"`
	Chance float64 `json:"chance"`
	Min    int     `json:"min"`
	Max    int     `json:"max"`
}

// Home is one way in which a monster comes into the world by itself.
type Home struct {
	Kind      string     `json:"kind"` // area, elite, arena or summons
	ID        string     `json:"id"`   // of the area or the boss
	Count     int        `json:"count"`
	GroupSize int        `json:"groupSize"` // if it lives in Count groups
	Map       string     `json:"map"`
	At        [3]float64 `json:"at"`
	Radius    float64    `json:"radius"` // 0 where there is no place
	Respawn   float64    `json:"respawn"`
}

// All returns the card of every monster, by id.
func All(b *monster.Bestiary) []Card {
	list, homes := []Card{}, homesIn(b)
	for _, m := range b.Monsters {
		list = append(list, cardOf(m, homes[m.ID]))
	}
	return list
}

func cardOf(m *monster.Monster, homes []Home) Card {
	c := Card{ID: m.ID, Name: m.ID, File: m.Source.Span("").Path(), Broken: m.Broken, Abilities: []Ability{}, Drops: []Drop{}, Homes: append([]Home{}, homes...)}
	if m.Broken {
		return c
	}
	c.Name, c.Level, c.Nature, c.Size, c.Family = m.Name, m.Level, "hostile", m.Size, m.BodyFamily
	if c.HP, c.XP, c.Speed, c.Boss = m.HP, m.XP, m.Speed, m.Boss != nil; m.Neutral {
		c.Nature = "neutral"
	}
	for _, a := range m.Abilities {
		f := a.Figure
		told := Ability{ID: a.ID, Name: a.Name, Shape: f.Outline.String(), Radius: f.Radius, Inner: f.Inner, Angle: f.Angle, Length: f.Length, Width: f.Width,
			OnTarget: a.OnTarget, Count: a.Count, Damage: a.Damage, Telegraph: a.Fill, Cast: a.Cast, Recovery: a.Recovery, Cooldown: a.Cooldown,
			Dash: a.Dash, Interruptible: a.Interruptible}
		if a.AimLock == monster.Tracked {
			told.Track = a.Track
		}
		c.Abilities = append(c.Abilities, told)
	}
	for _, d := range m.Drops {
		c.Drops = append(c.Drops, Drop(d))
	}
	return c
}

// homesIn returns them by the monsters' ids.
func homesIn(b *monster.Bestiary) map[string][]Home {
	homes := map[string][]Home{}
	add := func(m *monster.Monster, p monster.Place, h Home) {
		if h.Map, h.At, h.Radius = p.Map, [3]float64{p.At.X, p.At.Y, p.At.Z}, p.Radius; m != nil {
			homes[m.ID] = append(homes[m.ID], h)
		}
	}
	for _, a := range b.Areas {
		if a.Broken {
			continue
		}
		for _, d := range a.Dwellers {
			add(d.Monster, a.Place, Home{Kind: "area", ID: a.ID, Count: d.Count, GroupSize: d.GroupSize, Respawn: a.Respawn})
		}
		add(a.Elite, a.Place, Home{Kind: "elite", ID: a.ID, Count: 1, Respawn: a.EliteRespawn})
	}
	for _, m := range b.Monsters {
		if m.Broken || m.Boss == nil {
			continue
		} else if m.Boss.Arena != nil {
			add(m, m.Boss.Arena.Place, Home{Kind: "arena", ID: m.ID, Count: 1, Respawn: m.Boss.Respawn})
		}
		for _, p := range m.Boss.Phases {
			for _, s := range p.Summons {
				add(s.Monster, monster.Place{}, Home{Kind: "summons", ID: m.ID, Count: s.Count})
			}
		}
	}
	return homes
}
