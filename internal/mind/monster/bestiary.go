package monster

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world/terrain"
)

// Where a pack has its monsters. Any other file in the folder, outside that of the trees, is read as a bestiary.
const (
	Folder      = "Monsters"
	CombatFile  = Folder + "/combat-states.json"
	TreesFolder = Folder + "/Trees"
)

// Bestiary is the monsters of some packs.
type Bestiary struct {
	Monsters []*Monster // by id; broken ones too
	Areas    []*Area    // likewise
	Combat   *Combat
	Files    int  // of the packs, and not of their bases
	Partial  bool // an error may have kept monsters out of the list

	monsters map[string]*Monster
}

// Monster returns the monster with an id, or nil.
func (b *Bestiary) Monster(id string) *Monster { return b.monsters[strings.ToLower(id)] }

// IDs lists the monsters' ids.
func (b *Bestiary) IDs() []string { return each(b.Monsters, func(m *Monster) string { return m.ID }) }

func each[T any](list []*T, text func(*T) string) (texts []string) {
	for _, entry := range list {
		texts = append(texts, text(entry))
	}
	return texts
}

// Sources is what a bestiary is read from.
type Sources struct {
	Packs []*pack.Pack // later ones over earlier ones
	// Map returns a map's terrain. If it cannot, it has reported why.
	Map func(id jsondoc.Name) (*terrain.Terrain, bool)
	// Item warns of an item that the packs should have, and do not.
	Item func(id jsondoc.Name)
	// Declared reports whether a plug-in is known to add a type of node.
	Declared func(name string) bool
}

type reader struct {
	Sources
	bestiary *Bestiary
	log      *diag.Log
	flat     *terrain.Terrain

	treeFiles    *pack.Index
	trees        map[*pack.Document]*tree.Node
	treeReader   tree.Reader
	lostMonsters bool
	lostCombat   bool               // a file of combat states could not be read, so what it defines is not known
	decoding     []*diag.Diagnostic // what decoding found in the monster that is being read
	reading      int                // the log's length when that began
	unsound      bool               // what is being read needs something whose error is reported elsewhere
}

// entry is a monster or an area that has been decoded.
type entry[T any] struct {
	file  *T
	id    jsondoc.Name
	pack  *pack.Pack
	sound bool
	found []*diag.Diagnostic
}

// Read reads every monster, tree and area, and reports their faults.
func Read(from Sources, log *diag.Log) *Bestiary {
	b := &Bestiary{monsters: map[string]*Monster{}}
	r := &reader{Sources: from, bestiary: b, log: log, flat: terrain.New(terrain.Grass), treeFiles: pack.Layer(from.Packs, TreesFolder),
		trees: map[*pack.Document]*tree.Node{}, treeReader: tree.Reader{Log: log, Declared: from.Declared}}
	before := log.Raised()
	b.Combat = r.readCombat()
	combatIsSound := log.Raised() == before
	for _, id := range r.treeFiles.Own() {
		r.tree(jsondoc.Name{Text: id})
		b.Files++
	}
	monsters, areas := r.decodeAll()
	b.Partial = r.lostMonsters
	for _, key := range slices.Sorted(maps.Keys(monsters)) {
		e := monsters[key]
		m := &Monster{ID: e.id.Text, Bestiary: b, Source: e.file.Source, Own: !e.pack.Base}
		b.Monsters, b.monsters[key] = append(b.Monsters, m), m
		r.decoding, r.reading = e.found, log.Len()
		m.Broken = !r.try(func() { r.readMonster(e.file, m); r.compileTree(e.file, m) }) || !e.sound || !combatIsSound
		if m.Boss == nil {
			m.AsElite = m.elite()
		}
	}
	for _, m := range b.Monsters {
		if m.Boss != nil {
			m.Broken = !r.try(func() { r.linkSummons(m.Boss) }) || m.Broken
		}
	}
	for _, key := range slices.Sorted(maps.Keys(areas)) {
		e := areas[key]
		a := &Area{ID: e.id.Text, Source: e.file.Source, Own: !e.pack.Base}
		b.Areas, a.Broken = append(b.Areas, a), !r.try(func() { r.readArea(e.file, a) }) || !e.sound
	}
	return b
}

// try reports whether some reading met no error.
func (r *reader) try(read func()) bool {
	before := r.log.Raised()
	r.unsound = false
	read()
	return !r.unsound && r.log.Raised() == before
}

// sound reports whether a part of the monster that is being read has had no error. Rules between
// its keys are judged only then, since a value that could not be read would seem to break them.
func (r *reader) sound(part diag.Span) bool {
	within := func(d *diag.Diagnostic) bool {
		return d.Severity == diag.Error && d.Span.File == part.File && d.Span.Start >= part.Start && d.Span.End <= part.End
	}
	return part.File != nil && !slices.ContainsFunc(r.decoding, within) && !slices.ContainsFunc(r.log.Since(r.reading), within)
}

// soundKeys is sound for those of some keys that an object has.
func (r *reader) soundKeys(object jsondoc.Source, keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return object.Has(key) && !r.sound(object.Span(key)) })
}

func (r *reader) count(p *pack.Pack) {
	if !p.Base {
		r.bestiary.Files++
	}
}

type bestiaryFile struct {
	jsondoc.CamelCase
	Monsters []*jsondoc.Value `as:"monster" doc:"A later pack's monster replaces one with the same id whole."`
	Areas    []*jsondoc.Value `as:"area" doc:"Where monsters live."`
}

func (r *reader) decodeAll() (monsters map[string]entry[monsterFile], areas map[string]entry[areaFile]) {
	monsters, areas = map[string]entry[monsterFile]{}, map[string]entry[areaFile]{}
	for _, p := range r.Packs {
		others := p.List(TreesFolder)
		if combat, ok := p.File(CombatFile); ok {
			others = append(others, combat)
		}
		for _, e := range p.List(Folder) {
			if strings.HasPrefix(e.ID, "!") || slices.Contains(others, e) {
				continue
			}
			var file bestiaryFile
			r.count(p)
			if root := e.Read(r.log); root == nil || !jsondoc.Decode(root, &file, r.log, diag.Error) {
				r.lostMonsters = true
			}
			decode(r, monsters, file.Monsters, "monster", p, func(f *monsterFile) jsondoc.Name { return f.Id })
			decode(r, areas, file.Areas, "area", p, func(f *areaFile) jsondoc.Name { return f.Id })
		}
	}
	return monsters, areas
}

// decode adds entries by id. A later one wins.
func decode[T any](r *reader, into map[string]entry[T], list []*jsondoc.Value, noun string, p *pack.Pack, id func(*T) jsondoc.Name) {
	for _, v := range list {
		e, named := entry[T]{file: new(T), pack: p}, *v
		named.Key = "the " + noun
		before := r.log.Len()
		e.sound = jsondoc.Decode(&named, e.file, r.log, diag.Error)
		if e.id, e.found = id(e.file), r.log.Since(before); e.id.Span.File == nil {
			r.lostMonsters = r.lostMonsters || noun == "monster"
			continue
		}
		key := strings.ToLower(e.id.Text)
		if first, taken := into[key]; taken {
			pack.ReportClash(r.log, noun, first.id, e.id, first.pack == p)
		}
		into[key] = e
	}
}

var plainID = regexp.MustCompile(`^[a-z][a-z0-9_]{0,99}$`)

func (r *reader) checkID(id jsondoc.Name, whose string) {
	if id.Span.File != nil && !plainID.MatchString(id.Text) {
		d := r.log.Error(diag.BadID, id.Span, "the id of %s is in lower case with underscores, and %q is not", whose, id.Text)
		if mended := strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(id.Text)); plainID.MatchString(mended) {
			d.Help("did you mean %q?", mended)
		}
	}
}

// oneOf returns which of some choices a text is. One that is absent, or has an error, counts as the first.
func (r *reader) oneOf(text jsondoc.Name, key string, choices ...string) int {
	i := prose.Index(choices, text.Text)
	if i < 0 && text.Span.File != nil {
		r.log.Error(diag.BadValue, text.Span, "%s is %s, and not %q", key, diag.Either(choices), text.Text).Suggest(text.Text, choices)
	}
	return max(i, 0)
}

// ofCombat is among for what the combat states define.
func (r *reader) ofCombat(id jsondoc.Name, noun string, known []string) int {
	if r.lostCombat {
		return 0
	}
	return r.among(id, noun, known)
}

// among is oneOf for what the packs define.
func (r *reader) among(id jsondoc.Name, noun string, known []string) int {
	i := prose.Index(known, id.Text)
	if i < 0 && id.Span.File != nil {
		r.log.Error(diag.MissingReference, id.Span, "there is no %s %q", noun, id.Text).Help("there are %s", strings.Join(known, ", ")).Suggest(id.Text, known)
	}
	return max(i, 0)
}
