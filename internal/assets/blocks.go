package assets

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

// BlockSet returns a block set. Blocks have only a name here, so what it says
// of their groups, hit boxes and categories is passed over.
func (l *Library) BlockSet(ref jsondoc.Name) (*terrain.Set, Status) {
	return load(l, &l.blockSets, BlockSet, ref, func(doc *pack.Document) (*terrain.Set, Status) {
		var file struct {
			Parent                                 jsondoc.Name
			IncludeAll                             bool
			IncludeBlockTypes, ExcludeBlockTypes   []string
			IncludeBlockGroups, ExcludeBlockGroups *jsondoc.Value
			IncludeHitboxTypes, ExcludeHitboxTypes *jsondoc.Value
			IncludeCategories, ExcludeCategories   *jsondoc.Value
			Name, Tags                             *jsondoc.Value
		}
		jsondoc.Decode(doc.Root, &file, l.Log, diag.Warning)
		if file.IncludeAll {
			file.IncludeBlockTypes = []string{"*"}
		}
		parent, status := l.BlockSet(file.Parent)
		return &terrain.Set{Parent: parent, Include: pack.NewPatterns(file.IncludeBlockTypes),
			Exclude: pack.NewPatterns(file.ExcludeBlockTypes)}, status.ofPart()
	})
}

// ofPart returns the status of a whole whose part has status s. A missing part leaves the rest usable.
func (s Status) ofPart() Status {
	if s == Missing {
		return Found
	}
	return s
}
