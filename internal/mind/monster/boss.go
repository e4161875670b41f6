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
	Phases []phaseFile `doc:"Each begins when the boss is down to its hp."`
	Break  *struct {
		jsondoc.CamelCase
		Pressure    float64  `check:"required,above=0,max=1e9" doc:"The pressure at which it breaks."`
		Light       *float64 `check:"min=0,max=1e9" doc:"What a light hit adds. Default: 1."`
		Heavy       *float64 `check:"min=0,max=1e9" doc:"What a heavy hit adds. Default: 3."`
		Launch      *float64 `check:"min=0,max=1e9" doc:"What a launching hit adds. Default: 5."`
		DecayPerS   float64  `check:"min=0,max=1e9" doc:"The pressure that goes each second."`
		BrokenS     float64  `check:"above=0,max=600" doc:"Seconds that it is broken. Default: 6."`
		ImmuneS     *float64 `check:"min=0,max=3600" doc:"Seconds after that in which nothing adds pressure. Default: 20."`
		DamageTaken float64  `check:"above=0,max=100" doc:"The factor on damage while it is broken. Default: 1.5."`
	} `doc:"Enough hits break its guard."`
	Arena *struct {
		placeFile
		Entrance *[3]float64 `check:"min=-16000000,max=16000000" doc:"Where players come in: [x, y, z]."`
	} `doc:"The circle that it never leaves."`
	RespawnS clock.Seconds `doc:"Real seconds from its death until it is back. Default: never."`
}

type phaseFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Id          jsondoc.Name `check:"required" defines:"phase" doc:"In lower case, with underscores."`
	Hp          float64      `check:"above=0,max=100" doc:"The percent of health at which it begins."`
	TransitionS float64      `check:"min=0,max=600" doc:"Seconds in which the boss does nothing and takes no damage."`
	Mandatory   bool         `doc:"No hit takes the boss past its start, or out of it within minS."`
	MinS        float64      `check:"above=0,max=3600" doc:"Seconds that a mandatory phase lasts at least. Default: 5."`
	Summons     []struct {
		jsondoc.CamelCase
		Monster jsondoc.Name `check:"required" refers:"monster" doc:"Its id."`
		Count   int          `check:"min=1,max=100" doc:"How many. Default: 1."`
	} `doc:"Who joins the fight as it begins."`
}

type placeFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Map    jsondoc.Name `refers:"map" doc:"The map that it lies on."`
	At     [3]float64   `check:"required,min=-16000000,max=16000000" doc:"Its centre: [x, y, z]."`
	Radius float64      `check:"required,min=2,max=1000" doc:"Blocks."`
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
