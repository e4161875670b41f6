package content

import (
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/spawn"
)

// doubtWeights warns of a file that has nothing to draw.
func (r *spawnReader) doubtWeights(in jsondoc.Source, choices []*spawn.Choice) {
	if in.Has("NPCs") && !slices.ContainsFunc(choices, func(c *spawn.Choice) bool { return c.Weight > 0 }) {
		r.log.Warn(diag.NeverSpawns, in.Span("NPCs"), "NPCs has no entry with a Weight above 0, so nothing spawns")
	}
}

func (r *spawnReader) doubtPhases(f *ruleFile) {
	if p := f.MoonPhaseRange; p != nil && p[0] <= p[1] && math.Ceil(p[0]) > min(p[1], spawn.MoonPhases-1) {
		r.log.Warn(diag.NeverSpawns, f.Span("MoonPhaseRange"), "MoonPhaseRange holds no phase, so nothing spawns").
			Help("the phases are 0 to %d", spawn.MoonPhases-1)
	}
}

// doubtStart warns of a beacon's state or target slot that one of its roles lacks.
func (r *spawnReader) doubtStart(b *spawn.Beacon, f *ruleFile) {
	lacks := func(id, key, noun, name string, known []string) {
		if f.Has(key) && name != "" && !slices.Contains(known, name) {
			r.log.Warn(diag.MatchesNothing, f.Span(key), "%s has no %s %q", id, noun, name).Suggest(name, known)
		}
	}
	for _, e := range f.NPCs {
		if file := r.files.File(e.Id.Text); (b.State != "" || b.Slot != "") && file != nil && file.Spawnable() {
			if v := r.vet(file); v.sound {
				lacks(file.ID, "NPCSpawnState", "state", b.State, v.states)
				lacks(file.ID, "TargetSlot", "target slot", b.Slot, v.slots)
			}
		}
	}
}

func vettingOf(r *role.Role) vetting {
	return vetting{sound: true, companions: r.Companions, states: r.SettableStates(), slots: r.Parts(role.TargetSort)}
}

// doubtStrays warns of files that lie beside the folders of the sorts, where nothing reads them.
func (c *Content) doubtStrays(sorts ...*assets.Sort) {
	const parent = "Server/NPC/Spawn"
	var folders []string
	for _, sort := range sorts {
		folders = append(folders, strings.TrimPrefix(sort.Folder, parent+"/"))
	}
	for _, p := range c.packs {
		if p.Base {
			continue
		}
		read := map[string]bool{}
		for _, sort := range sorts {
			for _, e := range p.List(sort.Folder) {
				read[e.Path()] = true
			}
		}
		for _, e := range p.List(parent) {
			if !read[e.Path()] && !strings.HasPrefix(e.ID, "!") {
				c.log.Warn(diag.NeverSpawns, diag.Span{File: &diag.File{Path: e.Path()}}, "nothing reads a spawn file in this folder").
					Help("move it into %s, under %s", diag.Either(folders), parent)
			}
		}
	}
}
