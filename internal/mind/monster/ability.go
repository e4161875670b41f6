package monster

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

// The limits of a monster.
const (
	MaxAbilities = 16
	maxTargets   = 40 // of one cast
)

var (
	origins  = []string{"self", "target"}
	aimLocks = []string{string(AtCast), string(Tracked), string(Led), string(Ahead)}
)

type abilityFile struct {
	jsondoc.Source
	jsondoc.CamelCase
	Id         jsondoc.Name `check:"required" defines:"ability" doc:"In lower case, with underscores."`
	Name       string       `doc:"For the host. Default: from the id."`
	Shape      jsondoc.Name `check:"required" as:"outline" doc:"Of its mark. A circle has radius, a ring innerRadius too, a cone radius and angle, a line length and width."`
	TelegraphS float64      `check:"required,min=0.05,max=60" doc:"Seconds from the mark to the hit."`
	Damage     float64      `check:"required,min=0,max=1e12" doc:"Hit points."`
	CooldownS  float64      `check:"required,above=0,max=86400" doc:"Seconds from the end of a cast until it can be used again."`
	Knockback  float64      `check:"min=0,max=100" doc:"Blocks a second, away from the mark's origin."`

	Radius      float64      `check:"above=0,max=200" doc:"Blocks, of a circle, a ring or a cone."`
	InnerRadius float64      `check:"above=0,max=200" doc:"Blocks, of a ring's hole."`
	Angle       float64      `check:"above=0,max=360" doc:"Degrees, of a cone."`
	Length      float64      `check:"above=0,max=200" doc:"Blocks, of a line."`
	Width       float64      `check:"above=0,max=200" doc:"Blocks, of a line."`
	Origin      jsondoc.Name `as:"origin" doc:"Where a circle or a ring lies. Default: self."`
	Count       int          `check:"min=1,max=40" doc:"How many targets get a mark each, by threat. Default: 1."`

	AimLock   jsondoc.Name `as:"aim lock" doc:"When the aim is fixed: as the cast begins, after tracking, on where the target will be, or wherever the monster faces. Default: cast."`
	TrackS    float64      `check:"above=0,max=60" doc:"With the aimLock track: seconds that it turns with the target. Default: 0.5."`
	CastS     float64      `check:"above=0,max=60" doc:"Seconds that the monster holds its pose. Default: telegraphS."`
	RecoveryS *float64     `check:"min=0,max=60" doc:"Seconds that it then stands. Default: 0.5."`
	Dash      bool         `doc:"It rushes along its line while it recovers."`

	MinRange             float64                         `check:"min=0,max=200" doc:"The target must be at least this far, from edge to edge."`
	Range                float64                         `check:"above=0,max=200" doc:"The target must be this near, from edge to edge. Default: well inside the shape."`
	Interruptible        *bool                           `doc:"A hit that stuns ends the cast. Default: true, but not for a boss."`
	OpeningS             *float64                        `check:"min=0,max=86400" doc:"Seconds from the start of a fight until it can first be used. Default: a quarter of cooldownS."`
	InterruptedCooldownS float64                         `check:"above=0,max=86400" doc:"The cooldown after a cast that was interrupted. Default: half of cooldownS."`
	FailedCooldownS      float64                         `check:"above=0,max=86400" doc:"The cooldown after a cast that lost its target. Default: 2."`
	Phases               jsondoc.OneOrMore[jsondoc.Name] `refers:"phase" doc:"Those of a boss in which it is used. Default: all."`
}

// measures are the keys that each outline needs.
var measures = [...]string{geom.Circle: "radius", geom.Ring: "radius innerRadius", geom.Cone: "radius angle", geom.Line: "length width"}

func (r *reader) readAbilities(f *monsterFile, m *Monster) {
	if len(f.Abilities) > MaxAbilities {
		r.log.Error(diag.Limit, f.Span("abilities"), "a monster has at most %d abilities", MaxAbilities)
		return
	}
	if len(f.Abilities) != 2 && m.Boss == nil && r.soundKeys(f.Source, "abilities") {
		r.log.Warn(diag.BadValue, f.Span("abilities"), "a monster has two abilities, and %s has %d", m.ID, len(f.Abilities))
	}
	for i := range f.Abilities {
		a := r.readAbility(&f.Abilities[i], m)
		if j := slices.IndexFunc(m.Abilities, func(other *Ability) bool { return other.ID == a.ID }); j >= 0 && a.ID != "" {
			r.log.Error(diag.DuplicateID, a.Source.Span("id"), "%s has the ability %s twice", m.ID, a.ID).Note(m.Abilities[j].Source.Span("id"), "here is the other")
		}
		m.Abilities = append(m.Abilities, a)
	}
}

func (r *reader) readAbility(f *abilityFile, m *Monster) *Ability {
	r.checkID(f.Id, "an ability")
	a := &Ability{ID: f.Id.Text, Name: cmp.Or(f.Name, prose.Title(f.Id.Text)), Source: f.Source, Count: cmp.Or(f.Count, 1), Dash: f.Dash,
		Blast:    world.Blast{Name: f.Id.Text, Fill: f.TelegraphS, Damage: f.Damage, Knockback: f.Knockback, Figure: r.readFigure(f)},
		OnTarget: r.oneOf(f.Origin, "origin", origins...) == 1, Cast: cmp.Or(f.CastS, f.TelegraphS), Recovery: *cmp.Or(f.RecoveryS, new(0.5)),
		Interruptible: *cmp.Or(f.Interruptible, new(m.Boss == nil)), Opening: *cmp.Or(f.OpeningS, new(f.CooldownS/4)), Cooldown: f.CooldownS,
		InterruptedCooldown: cmp.Or(f.InterruptedCooldownS, f.CooldownS/2), FailedCooldown: cmp.Or(f.FailedCooldownS, min(2, f.CooldownS)), MinRange: f.MinRange}
	if a.AimLock = AimLock(aimLocks[r.oneOf(f.AimLock, "aimLock", aimLocks...)]); a.AimLock == Tracked {
		a.Track = cmp.Or(f.TrackS, 0.5)
	}
	// By default it is used when the target stands well inside the shape.
	if a.Range = max(0.3, float64(0.8*max(f.Radius, f.Length))-float64(m.Shape.Width/2)-float64(world.DefaultShape.Width/2)); a.OnTarget {
		a.Range = max(m.AggroRadius, 12)
	}
	a.Range = cmp.Or(f.Range, a.Range)
	sound := r.sound(f.Span(""))
	refuse := func(broken bool, key, problem string) {
		if broken && sound {
			r.log.Error(diag.BrokenRule, f.Span(key), "%s", problem)
		}
	}
	refuse(a.OnTarget && a.Figure.Outline > geom.Ring, "origin", "a cone or a line starts at the monster, and only a circle or a ring can lie on a target")
	refuse(a.OnTarget && a.AimLock == Ahead, "aimLock", `a shape that lies on a target cannot have the aimLock "facing"`)
	refuse(a.Count > 1 && !a.OnTarget && a.Figure.Outline <= geom.Ring, "count", "several of these would lie on top of each other: set origin to \"target\"")
	refuse(f.Has("trackS") && a.AimLock != Tracked, "trackS", `trackS needs the aimLock "track"`)
	refuse(a.Cast > a.Fill && f.TelegraphS > 0, "castS", "castS cannot be longer than telegraphS: use recoveryS for the time after the hit")
	refuse(a.Dash && (a.Figure.Outline != geom.Line || a.Cast < a.Fill || a.Recovery == 0 || a.Count > 1), "dash",
		"a dash needs one line, the whole of telegraphS for its cast, and a recoveryS to move in")
	refuse(a.MinRange >= a.Range, "minRange", fmt.Sprintf("minRange must be below the range, which is %s", jsondoc.FormatNumber(a.Range)))
	if !r.lostPhases(m) {
		a.Phases = r.readPhaseList(f, m)
	}
	return a
}

func (r *reader) readFigure(f *abilityFile) geom.Figure {
	before := r.log.Raised()
	outline := geom.Outline(r.oneOf(f.Shape, "shape", geom.Outlines...))
	needs := strings.Fields(measures[outline])
	for _, key := range strings.Fields("radius innerRadius angle length width") {
		switch {
		case f.Shape.Span.File == nil || r.log.Raised() > before && !strings.EqualFold(f.Shape.Text, outline.String()):
		case slices.Contains(needs, key) && !f.Has(key):
			r.log.Error(diag.MissingAttribute, f.Shape.Span, "a %s needs %q", outline, key)
		case !slices.Contains(needs, key) && f.Has(key):
			r.log.Error(diag.IgnoredKey, f.Span(key), "a %s has no %s", outline, key).Help("it has %s", strings.Join(needs, " and "))
		}
	}
	if f.InnerRadius >= f.Radius && f.Radius > 0 {
		r.log.Error(diag.BrokenRule, f.Span("innerRadius"), "innerRadius must be below radius")
	}
	return geom.Figure{Outline: outline, Radius: f.Radius, Inner: f.InnerRadius, Angle: f.Angle, Length: f.Length, Width: f.Width}
}

// lostPhases reports whether an error keeps the ids of a boss's phases from being known.
func (r *reader) lostPhases(m *Monster) bool {
	return m.Boss != nil && !r.sound(m.Source.Within("boss").Span("phases"))
}

func (r *reader) readPhaseList(f *abilityFile, m *Monster) (phases uint32) {
	switch {
	case !f.Has("phases"):
		return math.MaxUint32
	case m.Boss == nil:
		r.log.Error(diag.IgnoredKey, f.Span("phases"), "only a boss has phases")
		return 0
	case len(f.Phases) == 0:
		r.log.Warn(diag.NeverApplies, f.Span("phases"), "this ability is in no phase, so it is never used")
	}
	for _, id := range f.Phases {
		phases |= 1 << r.among(id, "phase", m.Boss.PhaseIDs())
	}
	return phases
}
