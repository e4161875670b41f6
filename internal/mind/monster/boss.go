package monster

import (
	"cmp"
	"slices"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
)

// The limits of a boss.
const (
	MaxPhases  = 16
	maxSummons = 100 // of one phase
)

type bossFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Phases []phaseFile
	Break  *struct {
		jsondoc.CamelCase
		Pressure             float64  `check:"required,above=0,max=1e9"`
		Light, Heavy, Launch *float64 `check:"min=0,max=1e9"`
		DecayPerS            float64  `check:"min=0,max=1e9"`
		BrokenS              float64  `check:"above=0,max=600"`
		ImmuneS              *float64 `check:"min=0,max=3600"`
		DamageTaken          float64  `check:"above=0,max=100"`
	}
	Arena *struct {
		placeFile
		Entrance *[3]float64 `check:"min=-16000000,max=16000000"`
	}
	RespawnS clock.Seconds
}

type phaseFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Id          jsondoc.Name `check:"required"`
	Hp          float64      `check:"above=0,max=100"`
	TransitionS float64      `check:"min=0,max=600"`
	Mandatory   bool
	MinS        float64 `check:"above=0,max=3600"`
	Summons     []struct {
		jsondoc.CamelCase
		Monster jsondoc.Name `check:"required"`
		Count   int          `check:"min=1,max=100"`
	}
}

type placeFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Map    jsondoc.Name
	At     [3]float64 `check:"required,min=-16000000,max=16000000"`
	Radius float64    `check:"required,min=2,max=1000"`
}

func (r *reader) readPlace(f *placeFile) Place {
	p := Place{f.Map.Text, r.flat, geom.FromArray(f.At), f.Radius}
	if f.Map.Text != "" {
		ground, ok := r.Map(f.Map)
		p.Terrain, r.unsound = cmp.Or(ground, r.flat), r.unsound || !ok
	}
	return p
}

// PhaseIDs lists the ids of the phases.
func (b *Boss) PhaseIDs() (ids []string) {
	for _, p := range b.Phases {
		ids = append(ids, p.ID)
	}
	return ids
}

func (r *reader) readBoss(f *bossFile) *Boss {
	b := &Boss{Respawn: float64(f.RespawnS)}
	if k := f.Break; k != nil {
		b.Break = Break{k.Pressure, [3]float64{*cmp.Or(k.Light, new(1.0)), *cmp.Or(k.Heavy, new(3.0)), *cmp.Or(k.Launch, new(5.0))},
			k.DecayPerS, cmp.Or(k.BrokenS, 6), *cmp.Or(k.ImmuneS, new(20.0)), cmp.Or(k.DamageTaken, 1.5)}
	}
	if f.Arena != nil {
		b.Arena = &Arena{Place: r.readPlace(&f.Arena.placeFile), Source: f.Arena.Source}
		if f.Arena.Entrance != nil {
			b.Arena.Entrance = new(geom.FromArray(*f.Arena.Entrance))
		}
	}
	if len(f.Phases) > MaxPhases {
		r.log.Error(diag.Limit, f.Span("phases"), "a boss has at most %d phases", MaxPhases)
		f.Phases = nil
	}
	// The first phase needs no entry.
	if len(f.Phases) == 0 || f.Phases[0].Has("hp") && f.Phases[0].Hp < 100 {
		b.Phases = []Phase{{ID: "opening", HP: 100}}
	}
	for i := range f.Phases {
		b.Phases = append(b.Phases, r.readPhase(&f.Phases[i], b))
	}
	return b
}

func (r *reader) readPhase(f *phaseFile, b *Boss) Phase {
	r.checkID(f.Id, "a phase")
	p := Phase{ID: f.Id.Text, HP: cmp.Or(f.Hp, 100), Transition: f.TransitionS, Mandatory: f.Mandatory || f.MinS > 0, Least: f.MinS, Source: f.Source}
	if p.Mandatory && p.Least == 0 { // else two hits in one tick would go through it
		p.Least = 5
	}
	switch last := len(b.Phases) - 1; {
	case f.Id.Span.File == nil:
	case slices.Contains(b.PhaseIDs(), p.ID):
		r.log.Error(diag.DuplicateID, f.Id.Span, "there is another phase called %s", p.ID)
	case last >= 0 && !f.Has("hp"):
		r.log.Error(diag.MissingAttribute, f.Id.Span, `a later phase needs "hp", the percent at which it begins`)
	case last >= 0 && f.Hp > 0 && p.HP >= b.Phases[last].HP:
		r.log.Error(diag.BadValue, f.Span("hp"), "phases go downward, so hp must be below %v", b.Phases[last].HP)
	case p.HP < 1:
		r.log.Warn(diag.BadValue, f.Span("hp"), "hp is in percent, so this is less than 1%%").Help("write %s for that fraction", jsondoc.FormatNumber(p.HP*100))
	}
	total := 0
	for _, s := range f.Summons {
		p.Summons, total = append(p.Summons, Summons{Count: cmp.Or(s.Count, 1), id: s.Monster}), total+cmp.Or(s.Count, 1)
	}
	if total > maxSummons {
		r.log.Error(diag.Limit, f.Span("summons"), "a phase summons at most %d monsters", maxSummons)
	}
	return p
}

// linkSummons needs every monster to have been read.
func (r *reader) linkSummons(b *Boss) {
	for _, p := range b.Phases {
		for i := range p.Summons {
			p.Summons[i].Monster = r.commoner(p.Summons[i].id, "be summoned")
		}
	}
}
