package gates

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/drill"
	"github.com/throng/throng/internal/lab/fairness"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/world"
)

var budgets = map[monster.Size]int{monster.Small: 4000, monster.Medium: 8000, monster.Large: 14000, monster.BossSize: 40000}

const townsfolkBudget = 14000

// onModel runs some gates, or says why there is no model to run them on.
func (s *subject) onModel(gates func() []Check) []Check {
	if s.body == nil {
		return []Check{s.unread}
	}
	return gates()
}

func (s *subject) monsterRow(ctx context.Context) Row {
	m, row := s.monster, Row{ID: s.id, Boss: s.monster.Boss != nil}
	var fair *fairness.Report
	var unjudged []Check
	if m.Boss != nil && !m.Broken {
		var err error
		if fair, err = fairness.Judge(ctx, s.content, m, fairness.Defaults()); err != nil {
			fair, unjudged = nil, []Check{{"fairness", Failed, err.Error()}}
		}
	}
	drills := s.drills(ctx)
	for _, stage := range []struct {
		id, title string
		checks    func() []Check
	}{
		{"turnaround", "Turnaround", func() []Check {
			return slices.Concat(s.picture(art.Portrait, "portrait", s.notes.PortraitID), s.picture(art.Turnaround, "turnaround", s.notes.TurnaroundID), s.signed(art.SignTurnaround))
		}},
		{"mesh", "Mesh", func() []Check {
			return slices.Concat(s.onModel(s.mesh), s.placeholder(art.Model), s.signed(art.SignImageTo3D))
		}},
		{"rig", "Family rig", func() []Check { return s.onModel(s.rigging) }},
		{"animation", "Animation set", func() []Check { return s.onModel(s.animations) }},
		{"telegraph", "Telegraph binding", func() []Check {
			if len(m.Abilities) == 0 {
				return []Check{{"binding", Passed, "it has no abilities"}}
			}
			return slices.Concat(s.onModel(s.binding), escapes(fair), unjudged, s.signed(art.SignTelegraphs))
		}},
		{"ai", "AI behaviour", func() []Check { return append(drills("leash", "reset", "cooldowns", "stuck"), arena(fair)...) }},
		{"feedback", "Hit feedback", func() []Check { return drills("reactions") }},
		{"elite", "Elite variant", func() []Check { return drills("elite", "placement") }},
		{"evidence", "Evidence", func() []Check { return append([]Check{s.media(art.Evidence, "evidence")}, s.signed(art.SignReview)...) }},
	} {
		if m.Broken {
			row.add(stage.id, stage.title, []Check{{"bestiary", Failed, s.breakage()}})
		} else {
			row.add(stage.id, stage.title, stage.checks())
		}
	}
	return row
}

const needsBroken = "something that it needs has an error, which 'throng check' shows"

// breakage quotes an error in the monster's own entry, if that is where it is.
func (s *subject) breakage() string {
	_, err := s.content.Monster(jsondoc.Name{Text: s.id})
	faults, _ := errors.AsType[diag.Failure](err)
	entry := s.monster.Source.Span("")
	for _, d := range faults {
		if d.Span.File == entry.File && d.Span.Start >= entry.Start && d.Span.End <= entry.End {
			return told(d)
		}
	}
	return needsBroken
}

func (s *subject) mesh() []Check {
	m := s.monster
	return append([]Check{budgeted(s.body.triangles(s.body.shown), budgets[m.Size], fmt.Sprint("the size ", m.Size)), s.body.manifold(), s.body.fits(m.Shape, false)}, s.textures()...)
}

func (s *subject) rig() (r bound, remark string) {
	family := art.Humanoid
	if s.monster != nil {
		family = s.monster.BodyFamily
	}
	rig := s.catalog.Rig(family)
	if rig == nil {
		rig, remark = art.RigOf("quadruped"), fmt.Sprintf(" (art.json declares no rig %.40q)", family)
	}
	return s.body.bind(rig), remark
}

func (s *subject) rigging() []Check {
	r, remark := s.rig()
	joints := s.body.skeleton(r, remark)
	if joints.Status != Passed {
		return []Check{joints}
	}
	return []Check{joints, s.body.skinning(r)}
}

func (s *subject) animations() []Check {
	r, _ := s.rig()
	clips := art.Clips(s.monster)
	return []Check{s.body.clipSet(r, clips), s.body.timings(r, clips)}
}

func (s *subject) binding() []Check { return []Check{s.body.telegraphs(art.Clips(s.monster))} }

// drills runs the generated tests, and returns what picks their checks by name.
func (s *subject) drills(ctx context.Context) func(kinds ...string) []Check {
	var results []drill.Result
	if !s.monster.Broken {
		results = drill.Try(ctx, s.content, s.monster, drill.Options{Kinds: drill.Kinds, FirstSeed: 1, Seeds: 1})
	}
	return func(kinds ...string) (checks []Check) {
		for _, r := range results {
			switch {
			case !slices.Contains(kinds, r.Kind):
			case r.Problem != "":
				checks = append(checks, check(r.Kind, Failed, "%s: %s", r.Kind, strings.ReplaceAll(strings.TrimSpace(r.Problem), "\n", "; ")))
			case r.Skipped == "":
				checks = append(checks, check(r.Kind, Passed, "the generated test %s/%s", s.id, r.Kind))
			case slices.Contains(s.content.MonsterSpecies(s.monster).Approximations, r.Skipped):
				checks = append(checks, check(r.Kind, Missing, "%s cannot be judged: %s", r.Kind, r.Skipped))
			default: // it does not apply
				checks = append(checks, Check{r.Kind, Passed, r.Skipped})
			}
		}
		return checks
	}
}

func escapes(r *fairness.Report) []Check {
	if r == nil {
		return nil
	}
	var faults []string
	for _, a := range r.Abilities {
		if !a.Fair {
			faults = append(faults, fmt.Sprintf("a player cannot always escape %s in time, as 'throng fairness %s' shows", a.ID, r.Monster))
		}
	}
	o := fairness.Defaults()
	return []Check{verdict("fairness", faults, "each can be escaped at a round trip of %v", o.RoundTrip),
		verdict("readability", unmet(r.Readability), "a fight with %d players stays readable", o.Players)}
}

func arena(r *fairness.Report) []Check {
	if r == nil {
		return nil
	} else if len(r.Layout) == 0 {
		return []Check{{"arena", Missing, "the boss has no arena"}}
	}
	return []Check{verdict("arena", unmet(r.Layout), "the arena's layout is sound")}
}

func unmet(checks []fairness.Check) (texts []string) {
	for _, c := range checks {
		if !c.OK {
			texts = append(texts, c.Text)
		}
	}
	return texts
}

func (s *subject) townspersonRow() Row {
	row := Row{ID: s.id}
	row.add("body", "Body", slices.Concat(s.onModel(s.dressed), s.placeholder(art.Model), s.signed(art.SignImageTo3D)))
	row.add("portrait", "Portrait", append(s.picture(art.Portrait, "portrait", s.notes.PortraitID), s.signed(art.SignPortrait)...))
	v := s.content.JudgeTownsperson(s.id)
	faults := allTold(v.Behaviour)
	if faults == nil && slices.ContainsFunc(s.content.Book().OfNpc(s.id), func(day *schedule.Schedule) bool { return day.Broken }) {
		faults = []string{needsBroken}
	}
	row.add("behaviour", "Behaviour", append(s.onModel(s.gestures), verdict("schedule", faults, "its schedule has no error, and blocks no doorway")))
	dialogue := verdict("dialogue", allTold(v.Dialogue), "it has dialogue, and each quest step that it is part of can be reached")
	markers := verdict("markers", allTold(v.Markers), "its markers match the quests in every state that can be reached")
	if s.content.Quests().Broken { // so no state has been tried
		markers = Check{"markers", Missing, "they cannot be judged while the quests have errors"}
		if dialogue.Status == Passed {
			dialogue = Check{"dialogue", Failed, "the quests have errors, which 'throng check' shows"}
		}
	} else if !v.Speaks && dialogue.Status == Passed {
		dialogue = Check{"dialogue", Missing, "nothing in Quests gives it a line"}
	}
	row.add("dialogue", "Dialogue", []Check{dialogue})
	row.add("markers", "Markers", []Check{markers})
	return row
}

func (s *subject) gestures() []Check {
	r, _ := s.rig()
	return []Check{s.body.clipSet(r, art.TownsfolkClips())}
}

// dressed counts one outfit toward the budget, since a model may hold the whole kit.
func (s *subject) dressed() []Check {
	b := s.body
	outfits, worn := b.worn(s.notes.Outfit)
	nodes, _ := b.wardrobe()
	cloth := 0
	for _, outfit := range outfits {
		cloth = max(cloth, b.triangles(nodes[outfit]))
	}
	checks := slices.Concat([]Check{budgeted(b.triangles(nodes[""])+cloth, cmp.Or(s.notes.Triangles, townsfolkBudget), s.id), b.manifold(), b.fits(world.DefaultShape, true), worn}, s.textures(), s.rigging())
	r, _ := s.rig()
	if worn.Status != Passed || slices.Contains(r.nodes, gltf.None) || b.unposable() != "" {
		return checks
	}
	var faults []string
	for _, outfit := range outfits {
		if fault := b.clipping(r, outfit, art.TownsfolkClips()); fault != "" {
			faults = append(faults, fault)
		}
	}
	return append(checks, verdict("clipping", faults, "the body stays inside its outfit at rest, in its clips and in %d poses", testPoses))
}
