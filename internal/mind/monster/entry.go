package monster

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

type monsterFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Id           jsondoc.Name   `check:"required" defines:"monster" doc:"In lower case, with underscores."`
	Name         string         `doc:"For its nameplate. Default: from the id."`
	Level        int            `check:"required,min=1,max=1000000" doc:"For its nameplate."`
	Nature       jsondoc.Name   `check:"required" as:"nature" doc:"A neutral one ignores players until it is damaged."`
	AggroRadius  float64        `check:"above=0,max=60" doc:"It attacks a player in sight within this many blocks. Default: 10."`
	LeashRadius  float64        `check:"above=0,max=1000" doc:"It gives up beyond this many blocks from home. Default: 30."`
	WanderRadius *float64       `check:"min=0,max=1000" doc:"It strolls within this many blocks of home. Default: 6."`
	Leash        leashFile      `doc:"When else it gives up."`
	Hp           float64        `check:"required,above=0,max=1e12" doc:"Its hit points."`
	Xp           float64        `check:"required,min=0,max=1e12" doc:"It is shared among the players who hurt it, by their damage."`
	Speed        float64        `check:"above=0,max=100" doc:"Blocks a second, at a run. Default: 5."`
	FleeHp       float64        `check:"above=0,max=100" doc:"With the standard tree: the percent of health at which it runs away, once in a fight."`
	Size         jsondoc.Name   `check:"required" as:"size" doc:"It gives the hit box, unless width and height do."`
	Width        float64        `check:"min=0.2,max=30" doc:"Of its hit box, in blocks."`
	Height       float64        `check:"min=0.2,max=30" doc:"Of its hit box, in blocks."`
	BodyFamily   jsondoc.Name   `check:"required" as:"body family" doc:"Its rig. A boss may name its own."`
	WeightClass  jsondoc.Name   `check:"required" refers:"weight class" as:"weight class" doc:"With the weight of a hit, it decides the reaction."`
	ReactionSet  jsondoc.Name   `check:"required" refers:"reaction set" as:"reaction set" doc:"The clips of its reactions."`
	HitMaterial  jsondoc.Name   `check:"required" refers:"hit material" as:"hit material" doc:"What a hit on it looks and sounds like."`
	Portrait     string         `doc:"For the host."`
	OpensDoors   bool           `doc:"It walks through doors."`
	BasicAttack  basicFile      `check:"required" doc:"What it does between abilities. It has no telegraph."`
	Abilities    []abilityFile  `doc:"Attacks that mark the ground first. A monster has two, and a boss up to 16."`
	Drops        []dropFile     `doc:"What it leaves."`
	Tree         *jsondoc.Value `as:"tree or id" doc:"The id of a behaviour tree, or one written out. Default: the standard tree."`
	Boss         *bossFile      `doc:"Makes it a boss."`
}

type leashFile struct {
	jsondoc.CamelCase
	NoPathS     float64                         `check:"min=1,max=3600" doc:"Seconds with no way to its target. Default: 5."`
	NoProgressS float64                         `check:"min=1,max=3600" doc:"Seconds with none of the events in refreshOn. Default: 15."`
	ReturnS     float64                         `check:"min=0.1,max=3600" doc:"Seconds after which one that runs home is put there. Default: 10."`
	RefreshOn   jsondoc.OneOrMore[jsondoc.Name] `as:"progress" doc:"What counts as progress. Default: all."`
}

type basicFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Damage    float64 `check:"required,min=0,max=1e12" doc:"Hit points."`
	Range     float64 `check:"min=0.3,max=60" doc:"Blocks, from edge to edge. Default: 1.2."`
	WindupS   float64 `check:"above=0,max=60" doc:"Seconds until it lands. Default: 0.4."`
	CooldownS float64 `check:"above=0,max=3600" doc:"Seconds until the next. Default: 1.5."`
}

type dropFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Item   jsondoc.Name           `check:"required" refers:"item" doc:"Its id."`
	Chance *float64               `check:"min=0,max=1" doc:"From 0 to 1. Default: 1."`
	Count  jsondoc.OneOrMore[int] `doc:"How many, or [least, most]. Default: 1."`
}

// What a monster has unless it says.
const (
	defaultSpeed       = 5
	defaultAggroRadius = 10
	defaultLeashRadius = 30
	defaultWander      = 6
)

var (
	natures      = []string{"hostile", "neutral"}
	sizes        = []string{string(Small), string(Medium), string(Large), string(BossSize)}
	sizeShapes   = [...]world.Shape{{Width: 0.7, Height: 0.7}, {Width: 1, Height: 1.3}, {Width: 1.8, Height: 2.4}, {Width: 4, Height: 4}}
	defaultLeash = Leash{NoPath: 5, NoProgress: 15, Return: 10, Refresh: OnHit | OnDamaged | OnClosing}
)

// readMonster fills all of a monster but what other monsters are needed for.
func (r *reader) readMonster(f *monsterFile, m *Monster) {
	r.checkID(f.Id, "a monster")
	combat := r.bestiary.Combat
	m.Name, m.Level, m.HP, m.XP, m.Portrait = cmp.Or(f.Name, prose.Title(m.ID)), f.Level, f.Hp, f.Xp, f.Portrait
	m.Neutral, m.Speed = r.oneOf(f.Nature, "nature", natures...) == 1, cmp.Or(f.Speed, defaultSpeed)
	m.OpensDoors = f.OpensDoors
	size := r.oneOf(f.Size, "size", sizes...)
	m.Size, m.Shape = Size(sizes[size]), world.Shape{Width: cmp.Or(f.Width, sizeShapes[size].Width), Height: cmp.Or(f.Height, sizeShapes[size].Height)}
	m.Shape.EyeHeight = float64(0.85 * m.Shape.Height)
	if m.BodyFamily = f.BodyFamily.Text; f.Boss == nil {
		m.BodyFamily = BodyFamilies[r.oneOf(f.BodyFamily, "bodyFamily", BodyFamilies...)]
	}
	m.WeightClass = r.ofCombat(f.WeightClass, "weight class", combat.WeightClasses)
	m.ReactionSet = combat.Sets[r.ofCombat(f.ReactionSet, "reaction set", each(combat.Sets, func(s *ReactionSet) string { return s.ID }))]
	m.HitMaterial = combat.Materials[r.ofCombat(f.HitMaterial, "hit material", each(combat.Materials, func(h *HitMaterial) string { return h.ID }))]
	basic := &f.BasicAttack
	m.Basic = BasicAttack{basic.Damage, cmp.Or(basic.Range, 1.2), cmp.Or(basic.WindupS, 0.4), cmp.Or(basic.CooldownS, 1.5)}
	if f.Boss != nil {
		m.Boss = r.readBoss(f.Boss)
	}
	r.readRadii(f, m)
	r.readAbilities(f, m)
	r.readDrops(f, m)
}

func (r *reader) readRadii(f *monsterFile, m *Monster) {
	m.AggroRadius, m.LeashRadius, m.WanderRadius = cmp.Or(f.AggroRadius, defaultAggroRadius), cmp.Or(f.LeashRadius, defaultLeashRadius), defaultWander
	if m.Boss != nil {
		if m.WanderRadius = 0; m.Boss.Arena != nil {
			m.LeashRadius = m.Boss.Arena.Radius
		}
		if m.Boss.Arena != nil && f.Has("leashRadius") && f.LeashRadius != m.LeashRadius && min(f.LeashRadius, m.LeashRadius) > 0 {
			r.log.Error(diag.BrokenRule, f.Span("leashRadius"), "a boss's leash is its arena, whose radius is %v", m.LeashRadius).Help("leave this key out")
		}
	}
	m.WanderRadius = *cmp.Or(f.WanderRadius, new(min(m.WanderRadius, m.LeashRadius/4)))
	switch {
	case m.LeashRadius == 0 || !r.soundKeys(f.Source, "nature", "aggroRadius", "leashRadius", "wanderRadius"):
	case m.WanderRadius >= m.LeashRadius:
		r.log.Error(diag.BrokenRule, f.Span("wanderRadius"), "wanderRadius must be below the leash radius of %v", m.LeashRadius)
	case !m.Neutral && m.AggroRadius+m.WanderRadius > m.LeashRadius:
		r.log.Warn(diag.BrokenRule, f.Span("aggroRadius"), "it can notice a player %v blocks from home, and leashes at %v, so it would chase and give up for ever",
			m.AggroRadius+m.WanderRadius, m.LeashRadius).Help("make leashRadius at least aggroRadius plus wanderRadius")
	}
	m.Leash = Leash{cmp.Or(f.Leash.NoPathS, defaultLeash.NoPath), cmp.Or(f.Leash.NoProgressS, defaultLeash.NoProgress),
		cmp.Or(f.Leash.ReturnS, defaultLeash.Return), defaultLeash.Refresh}
	if f.Leash.RefreshOn != nil {
		m.Leash.Refresh = 0
	}
	for _, event := range f.Leash.RefreshOn {
		m.Leash.Refresh |= 1 << r.oneOf(event, "an entry of refreshOn", Refreshes...)
	}
}

const maxDropCount = 1_000_000

func (r *reader) readDrops(f *monsterFile, m *Monster) {
	for _, d := range f.Drops {
		count := append(slices.Clone(d.Count), d.Count...)
		if !d.Has("count") || !r.soundKeys(d.Source, "count") {
			count = []int{1, 1}
		}
		if len(count) < 2 || len(count) > 4 || count[0] < 0 || count[0] > count[1] || count[1] < 1 || count[1] > maxDropCount {
			r.log.Error(diag.BadValue, d.Span("count"), "count is a number from 1 to %d, or [least, most]", maxDropCount)
			continue
		}
		if d.Item.Text == "" && d.Item.Span.File != nil {
			r.log.Error(diag.BadValue, d.Item.Span, "item must not be empty")
		}
		r.Item(d.Item)
		m.Drops = append(m.Drops, Drop{d.Item.Text, *cmp.Or(d.Chance, new(1.0)), count[0], count[1]})
	}
}

// elite returns the variant that is one weight class up, as far as there is one.
func (m *Monster) elite() *Monster {
	e := *m
	e.Elite, e.HP, e.XP = true, m.HP*EliteHP, m.XP*EliteXP
	e.WeightClass = min(m.WeightClass+1, len(m.Bestiary.Combat.WeightClasses)-1)
	return &e
}
