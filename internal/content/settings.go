package content

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
)

// Settings is the world settings that the packs give. A field that none gives is 0.
type Settings struct {
	DayLength    float64 `check:"min=0.001" doc:"The real seconds of a game day. Default: 1440."`
	WakeRadius   float64 `check:"above=0" doc:"NPCs farther than this from every player sleep."`
	DetailRadius float64 `check:"above=0" doc:"NPCs farther than this from every player take fewer turns."`
	FlockGrowth  *bool   `doc:"Flocks whose file gives a MaxGrowSize breed."`
}

func (s *Settings) overlay(later Settings) {
	*s = Settings{cmp.Or(later.DayLength, s.DayLength), cmp.Or(later.WakeRadius, s.WakeRadius),
		cmp.Or(later.DetailRadius, s.DetailRadius), cmp.Or(later.FlockGrowth, s.FlockGrowth)}
}

// settingsFile is a pack's throng.json.
type settingsFile struct {
	Bases    []string       `doc:"The packs that this one builds on: game, or paths from the pack's root."`
	Plugins  []plugin       `doc:"The types that a mod's own code adds."`
	World    Settings       `doc:"Settings of every world. A later pack's win."`
	Calendar *jsondoc.Value `as:"calendar" doc:"The week, the seasons and the holidays."`

	folder string
}

func readSettings(layers []*pack.Pack, log *diag.Log) (files []settingsFile) {
	for _, p := range layers {
		if entry, ok := p.File(pack.SettingsFile); ok {
			s := settingsFile{folder: p.Folder()}
			if root := entry.Read(log); root != nil {
				jsondoc.Decode(root, &s, log, diag.Error)
			}
			files = append(files, s)
		}
	}
	return files
}

// basesOf returns the bases that settings name, each once. Their paths may have either slash.
func basesOf(files []settingsFile) (bases []Source) {
	for _, s := range files {
		for _, place := range s.Bases {
			if place = filepath.FromSlash(strings.ReplaceAll(place, `\`, "/")); place != pack.Game && !filepath.IsAbs(place) {
				place = filepath.Join(s.folder, place)
			}
			if !slices.ContainsFunc(bases, func(b Source) bool { return b.Place == place }) {
				bases = append(bases, Source{Place: place})
			}
		}
	}
	return bases
}

// nodeKind is the Kind of a plug-in's node in a monster's tree.
const nodeKind = "Node"

// plugin declares a type that a mod's own code adds to the game.
type plugin struct{ declaration }

type declaration struct {
	Type    jsondoc.Name `check:"required" doc:"What files call it."`
	Kind    jsondoc.Name `as:"plug-in kind" doc:"Where it may stand. Default: anywhere."`
	AliasOf jsondoc.Name `doc:"A known type that it is checked and run as."`
}

// DecodeJSON also takes the type's name alone.
func (p *plugin) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if v.Kind == jsondoc.String {
		p.Type = jsondoc.Name{Text: v.Str, Span: v.Span}
		return
	}
	entry := *v
	entry.Key = "an entry of Plugins"
	jsondoc.Decode(&entry, &p.declaration, log, diag.Error)
}

func (p *plugin) declare(catalog *schema.Catalog, log *diag.Log) {
	if p.Type.Text == "" {
		return
	}
	var kinds, known []string
	fits, aliased := false, false
	for _, kind := range schema.Pluggable {
		if kinds = append(kinds, string(kind)); p.Kind.Text != "" && !strings.EqualFold(p.Kind.Text, string(kind)) {
			continue
		}
		fits, known = true, append(known, catalog.Names(kind)...)
		original := catalog.Find(kind, p.AliasOf.Text)
		aliased = aliased || original != nil
		switch {
		case catalog.Find(kind, p.Type.Text) != nil: // the format, or Go code, defines it
		case p.AliasOf.Text == "":
			catalog.Add(p.Type.Text, role.StandIn(kind, p.Type.Text))
		case original != nil:
			alias := *original
			alias.Open = true
			catalog.Add(p.Type.Text, &alias)
		}
	}
	if kinds = append(kinds, nodeKind); !fits {
		log.Error(diag.BadValue, p.Kind.Span, "Kind must be %s", diag.Either(kinds)).Suggest(p.Kind.Text, kinds)
	} else if p.AliasOf.Text != "" && !aliased {
		log.Error(diag.UnknownType, p.AliasOf.Span, "there is no type %q to be an alias of", p.AliasOf.Text).Suggest(p.AliasOf.Text, known)
	}
}
