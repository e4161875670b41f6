// Package formats lists the kinds of file that Throng reads whole, each with its place in a pack and its form.
package formats

import (
	"path"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/quest"
)

// Format is one kind of file.
type Format struct {
	Noun   string // that of its form
	Folder string // under the pack's root
	// Files is the pattern of their names in and below the folder. Without a *, it is one file.
	Files string
}

const anyFile = "*.json"

func ofSort(s *assets.Sort) Format { return Format{s.Noun, s.Folder, anyFile} }

// All lists the formats. A file is of the first that it fits.
var All = []Format{
	ofSort(assets.Role), ofSort(assets.Flock), ofSort(assets.Group), ofSort(assets.Attitudes), ofSort(assets.ItemAttitudes),
	ofSort(assets.Balancing), ofSort(assets.DecisionCondition), ofSort(assets.ResponseCurve), ofSort(assets.BlockSet),
	ofSort(assets.WorldSpawnRule), ofSort(assets.SpawnBeacon), ofSort(assets.SpawnMarker), ofSort(assets.SpawnSuppression),
	{"schedule", schedule.SchedulesFolder, anyFile}, {"locations", schedule.LocationsFolder, anyFile},
	{"activities", schedule.ActivitiesFolder, anyFile}, {"interruptions", schedule.InterruptionsFolder, anyFile},
	{"tree", monster.TreesFolder, anyFile}, {"combat states", monster.Folder, path.Base(monster.CombatFile)}, {"bestiary", monster.Folder, anyFile},
	{"quests", quest.Folder, anyFile}, {"crowd", crowd.Folder, anyFile},
	{"art", art.Folder, "art.json"}, {"sign-off", art.Folder, "*" + art.SignoffEnding},
	ofSort(assets.Map), ofSort(assets.Scenario), {"settings", "", pack.SettingsFile},
}

// Folders has the folder of each sort of thing whose id is its file's name.
var Folders = func() map[string]string {
	folders := map[string]string{"tree": monster.TreesFolder, "crowd": crowd.Folder}
	for _, s := range assets.Sorts {
		folders[s.Noun] = s.Folder
	}
	return folders
}()

// Name is what the command and a schema's file call the format.
func (f Format) Name() string { return strings.ReplaceAll(f.Noun, " ", "-") }

// Globs are the patterns of its files under a pack's root, and after a "!" of those among them that are of another format.
func (f Format) Globs() []string {
	globs := []string{f.glob()}
	for _, earlier := range All[:slices.Index(All, f)] {
		if f.Files == anyFile && strings.HasPrefix(earlier.Folder+"/", f.Folder+"/") {
			globs = append(globs, "!"+earlier.glob())
		}
	}
	return globs
}

func (f Format) glob() string {
	if strings.Contains(f.Files, "*") {
		return path.Join(f.Folder, "**", f.Files)
	}
	return path.Join(f.Folder, f.Files)
}

// In lists a pack's files of the format.
func (f Format) In(p *pack.Pack) []pack.Entry {
	if strings.Contains(f.Files, "*") {
		return slices.DeleteFunc(p.List(f.Folder), func(e pack.Entry) bool { of, _ := Of(e.UnderRoot()); return of != f })
	} else if e, found := p.File(f.glob()); found {
		return []pack.Entry{e}
	}
	return nil
}

// Of returns the format of the file at a path under a pack's root.
func Of(underRoot string) (Format, bool) {
	name := strings.ToLower(underRoot)
	i := slices.IndexFunc(All, func(f Format) bool { return pack.Match(strings.ToLower(path.Join(f.Folder, f.Files)), name) })
	if i < 0 {
		return Format{}, false
	}
	return All[i], true
}

// Describe returns the forms of all formats, by their nouns, with the plug-in types and the calendar of some packs.
func Describe(c *content.Content) *form.Book {
	b := new(form.Book)
	c.Forms(b)
	scenario.Forms(b)
	roleForms(b, c.Catalog())
	return b
}

// Schema returns the format's JSON Schema, ready for encoding/json.
func (f Format) Schema(b *form.Book) map[string]any {
	return form.Schema("Throng: "+f.Noun, b.Named(f.Noun))
}
