package role

import (
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// Stat is one of a role's stats. Health belongs to the body. Any other lives in
// the NPC's block, and regains only when it is read.
type Stat struct {
	file  *assets.StatFile // nil for health
	value Cell             // less the initial value
	since Cell             // the age at which it was that
}

// Stat returns the stat with a name.
func (a *Attrs) Stat(name jsondoc.Name) Stat {
	if a.Describing() || name.Text == "" || strings.EqualFold(name.Text, "Health") {
		return Stat{}
	}
	file, status := a.c.files.Assets().Stat(name)
	if a.c.failed = a.c.failed || status == assets.Broken; file == nil {
		file = &assets.StatFile{Initial: 100, Max: 100}
		a.Note("the stat " + name.Text + " is missing: it goes from 0 to 100, and starts full")
	}
	a.Note("another body's " + name.Text + " reads as it starts, and attacks do not spend it")
	cell := a.Named("stat", strings.ToLower(name.Text), FloatWords+1)
	a.OnSpawn(func(n *NPC) { *n.Word(cell + FloatWords) = n.Age }) // one that changes its role is not new
	return Stat{file, cell, a.HoldsAge(cell + FloatWords)}
}

// Read returns a body's value of the stat, and its bounds.
func (s Stat) Read(n *NPC, of *world.View) (value, least, most float64) {
	f := s.file
	if f == nil {
		return of.Health, 0, of.MaxHealth
	}
	if value = f.Initial; of.ID == n.ID {
		value += n.Float(s.value) + float64(f.Regain*n.Seconds(n.Age-*n.Word(s.since)))
	}
	return geom.Clamp(value, f.Min, f.Max), f.Min, f.Max
}

// Set changes the NPC's own value, within the bounds.
func (s Stat) Set(n *NPC, value float64) {
	if s.file == nil {
		n.SetHealth(value)
		return
	}
	n.SetFloat(s.value, geom.Clamp(value, s.file.Min, s.file.Max)-s.file.Initial)
	*n.Word(s.since) = n.Age
}

// Effect returns an effect. One that the packs lack does nothing but last.
func (a *Attrs) Effect(name jsondoc.Name) *world.Status {
	if a.Describing() || name.Text == "" {
		return nil
	}
	effect := a.c.files.Assets().Effect(name)
	a.c.failed = a.c.failed || effect.Broken
	if effect.Approximation != "" {
		a.Note(effect.Approximation)
	}
	return &effect.Status
}

// declareVitals reads how the role breathes, and how the packs say that NPCs heal.
func declareVitals(a *Attrs) {
	v := &a.c.species.Vitals
	v.Suffocates = !a.Bool("BreathesInAir", "It can breathe out of water.").Or(true)
	v.Drowns = !a.Bool("BreathesInWater", "It can breathe under water.").Or(false)
	a.Rule(schema.AnyTrue, "BreathesInAir", "BreathesInWater")
	if a.Describing() {
		return
	}
	if health, _ := a.c.files.Assets().Stat(jsondoc.Name{Text: "Health"}); health != nil && health.Max > 0 {
		v.Regain, v.RegainAfter = health.Regain/health.Max, health.RegainAfter
	}
}
