package cards

import (
	"github.com/throng/throng/internal/lab/sheet"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/world"
)

// Page is all of one monster.
type Page struct {
	Card
	Width       float64   `json:"width"` // of its hit box
	AggroRadius float64   `json:"aggroRadius"`
	LeashRadius float64   `json:"leashRadius"`
	Phases      []Phase   `json:"phases"`
	Hits        []string  `json:"hits"`     // the weights, which are the columns of the reactions
	Variants    []Variant `json:"variants"` // itself, and then any elite
	Values      []Group   `json:"values"`   // as throng show prints them
}

// Phase is a stretch of a boss's health.
type Phase struct {
	ID         string    `json:"id"`
	HP         float64   `json:"hp"` // the percent at which it begins
	Transition float64   `json:"transition"`
	Mandatory  bool      `json:"mandatory"`
	Abilities  []string  `json:"abilities"` // their names
	Summons    []Summons `json:"summons"`
}

// Summons is some monsters that a phase begins with.
type Summons struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Variant is what differs between a monster and its elite.
type Variant struct {
	Nameplate   string      `json:"nameplate"`
	HP          float64     `json:"hp"`
	XP          float64     `json:"xp"`
	WeightClass string      `json:"weightClass"`
	Reactions   []Reactions `json:"reactions"`
}

// Reactions is what each weight of hit does in one state.
type Reactions struct {
	State string     `json:"state"`
	ByHit []Reaction `json:"byHit"`
}

// Reaction is what a hit does.
type Reaction struct {
	ID   string  `json:"id"`
	Clip string  `json:"clip"`
	Stun float64 `json:"stun"`
}

// Group is some values under a title.
type Group struct {
	Title string      `json:"title"`
	Rows  [][3]string `json:"rows"` // a key, its value, and where that is from
}

// PageOf returns that of a monster which is not broken.
func PageOf(m *monster.Monster) *Page {
	p := &Page{Card: cardOf(m, homesIn(m.Bestiary)[m.ID]), Width: m.Shape.Width, AggroRadius: m.AggroRadius, LeashRadius: m.LeashRadius,
		Phases: []Phase{}, Hits: world.Weights[:], Variants: []Variant{variantOf(m)}}
	if m.AsElite != nil {
		p.Variants = append(p.Variants, variantOf(m.AsElite))
	}
	for _, r := range sheet.MonsterRows(m) {
		if r.Depth == 0 {
			p.Values = append(p.Values, Group{Title: r.Key})
		} else {
			last := &p.Values[len(p.Values)-1]
			last.Rows = append(last.Rows, [3]string{r.Key, r.Value, r.From()})
		}
	}
	for i := 0; m.Boss != nil && i < len(m.Boss.Phases); i++ {
		p.Phases = append(p.Phases, phaseOf(m, i))
	}
	return p
}

func phaseOf(m *monster.Monster, index int) Phase {
	p := m.Boss.Phases[index]
	told := Phase{p.ID, p.HP, p.Transition, p.Mandatory, []string{}, []Summons{}}
	for _, a := range m.Abilities {
		if a.Phases>>index&1 != 0 {
			told.Abilities = append(told.Abilities, a.Name)
		}
	}
	for _, s := range p.Summons {
		told.Summons = append(told.Summons, Summons{s.Monster.ID, s.Monster.Name, s.Count})
	}
	return told
}

func variantOf(m *monster.Monster) Variant {
	v := Variant{Nameplate: m.Nameplate(), HP: m.HP, XP: m.XP, WeightClass: m.Bestiary.Combat.WeightClasses[m.WeightClass]}
	for state, name := range monster.States {
		row := Reactions{State: name}
		for hit := range world.Weights {
			r, clip := m.Reaction(world.Weight(hit), monster.State(state))
			row.ByHit = append(row.ByHit, Reaction{r.ID, clip, r.Stun})
		}
		v.Reactions = append(v.Reactions, row)
	}
	return v
}
