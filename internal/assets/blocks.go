package assets

import (
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

type blockSetFile struct {
	Parent             jsondoc.Name   `refers:"block set" doc:"The set that it builds on."`
	IncludeAll         bool           `doc:"Every block belongs to it."`
	IncludeBlockTypes  []string       `doc:"Blocks that belong to it. * stands for any text."`
	ExcludeBlockTypes  []string       `doc:"Blocks that never do. * stands for any text."`
	IncludeBlockGroups *jsondoc.Value `doc:"For the game: Throng's blocks have only names."`
	ExcludeBlockGroups *jsondoc.Value `doc:"For the game: Throng's blocks have only names."`
	IncludeHitboxTypes *jsondoc.Value `doc:"For the game: Throng's blocks have only names."`
	ExcludeHitboxTypes *jsondoc.Value `doc:"For the game: Throng's blocks have only names."`
	IncludeCategories  *jsondoc.Value `doc:"For the game: Throng's blocks have only names."`
	ExcludeCategories  *jsondoc.Value `doc:"For the game: Throng's blocks have only names."`
	Name               *jsondoc.Value `doc:"For the game."`
	Tags               *jsondoc.Value `doc:"For the game."`
}

// BlockSet returns a block set. Blocks have only a name here, so what it says
// of their groups, hit boxes and categories is passed over.
func (l *Library) BlockSet(ref jsondoc.Name) (*terrain.Set, Status) {
	return load(l, &l.blockSets, BlockSet, ref, func(doc *pack.Document) (*terrain.Set, Status) {
		var file blockSetFile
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
