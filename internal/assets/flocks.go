package assets

import (
	"slices"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

type flockFile struct {
	jsondoc.Source
	Type         string         `as:"flock type" doc:"Weighted reads MinSize and SizeWeights, and any other reads Size."`
	MinSize      int            `check:"min=0,max=5000000" doc:"The size that the first of SizeWeights is for."`
	SizeWeights  []float64      `check:"min=0,max=1e15" doc:"How often each size is drawn, from MinSize upward."`
	Size         [2]int         `check:"min=0,max=5000000" doc:"The least and the most members. Default: [1, 1]."`
	MaxGrowSize  int            `check:"min=0" doc:"The size up to which it breeds."`
	BlockedRoles []jsondoc.Name `refers:"role" doc:"Roles that cannot join it."`
	Tags         *jsondoc.Value `doc:"For the game."`
}

// Flock returns a flock file.
func (l *Library) Flock(ref jsondoc.Name) (*world.FlockRule, Status) {
	return load(l, &l.flocks, Flock, ref, func(doc *pack.Document) (*world.FlockRule, Status) { return l.ReadFlock(doc.ID, doc.Root) })
}

// ReadFlock reads what a flock file holds, which a spawn file may also write in place.
func (l *Library) ReadFlock(name string, root *jsondoc.Value) (*world.FlockRule, Status) {
	f := flockFile{Size: [2]int{1, 1}, MaxGrowSize: 8}
	if !jsondoc.Decode(root, &f, l.Log, diag.Warning) {
		return nil, Broken
	}
	rule := &world.FlockRule{Name: name, Grows: f.Has("MaxGrowSize"), MaxGrowSize: f.MaxGrowSize, Blocked: l.rolesMatching(f.BlockedRoles)}
	ignored := []string{"MinSize", "SizeWeights"}
	if f.Type == "Weighted" {
		ignored = []string{"Size"}
		rule.MinSize, rule.Weights = max(f.MinSize, 1), f.SizeWeights
		if !f.Has("SizeWeights") {
			l.Log.Error(diag.MissingAttribute, f.Span("Type"), "a Weighted flock needs SizeWeights")
		} else if !slices.ContainsFunc(f.SizeWeights, func(w float64) bool { return w > 0 }) {
			l.Log.Error(diag.BadValue, f.Span("SizeWeights"), "SizeWeights needs a weight above 0")
		} else if !f.Has("MinSize") {
			l.Log.Warn(diag.MissingAttribute, f.Span("Type"), "a Weighted flock should have a MinSize").Help("Throng takes 1")
		}
	} else {
		if diag.Closest(f.Type, []string{"Weighted"}) != "" {
			l.Log.Warn(diag.BadValue, f.Span("Type"), "%q is no type of flock, so this one goes by its Size", f.Type).Suggest(f.Type, []string{"Weighted"})
			ignored = nil
		}
		rule.MinSize, rule.MaxSize = max(f.Size[0], 1), max(f.Size[1], 1)
		if f.Size[0] > f.Size[1] {
			l.Log.Error(diag.BadValue, f.Span("Size"), "Size must go from the smaller to the larger")
		}
	}
	for _, key := range ignored {
		if f.Has(key) {
			l.Log.Warn(diag.IgnoredKey, f.Span(key), "%s does nothing in this flock", key).
				Help(`"Type": "Weighted" reads MinSize and SizeWeights, and any other reads Size`)
		}
	}
	return rule, Found
}
