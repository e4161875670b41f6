// Package assets reads the game's files that NPCs refer to: groups, attitudes,
// flocks, block sets, models, drop lists and interactions, and maps.
//
// A [Library] reads each file once, when it is first needed, and reports its
// faults to one log. It is not safe for concurrent use.
package assets

import (
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// Sort is a sort of asset, and where its files lie.
type Sort struct {
	Noun   string
	Folder string // "" if Throng cannot list them
	// Vital ones belong to the NPC system, and a missing one is an error.
	// The rest belong to the wider game.
	Vital bool
}

// The sorts.
var (
	Role             = &Sort{"role", "Server/NPC/Roles", true}
	Group            = &Sort{"group", "Server/NPC/Groups", true}
	Attitudes        = &Sort{"attitude group", "Server/NPC/Attitude/Roles", true}
	ItemAttitudes    = &Sort{"item attitude group", "Server/NPC/Attitude/Items", true}
	Flock            = &Sort{"flock", "Server/NPC/Flocks", true}
	Balancing        = &Sort{"combat configuration", "Server/NPC/Balancing", false}
	SpawnBeacon      = &Sort{"spawn beacon", "Server/NPC/Spawn/Beacons", false}
	SpawnMarker      = &Sort{"spawn marker", "Server/NPC/Spawn/Markers", false}
	WorldSpawnRule   = &Sort{"world spawn rule", "Server/NPC/Spawn/World", true}
	SpawnSuppression = &Sort{"spawn suppression", "Server/NPC/Spawn/Suppression", true}
	Map              = &Sort{"map", "Maps", true}
	Scenario         = &Sort{"scenario", "Scenarios", true}
	Model            = &Sort{"model", "Server/Models", false}
	BlockSet         = &Sort{"block set", "Server/Item/Block/Sets", false}
	Item             = &Sort{"item", "Server/Item/Items", false}
	DropList         = &Sort{"drop list", "Server/Drops", false}
	RootInteraction  = &Sort{"root interaction", "Server/Item/RootInteractions", false}
	Interaction      = &Sort{"interaction", "Server/Item/Interactions", false}
	Projectile       = &Sort{"projectile", "Server/Projectiles", false}
	ProjectileConfig = &Sort{"projectile configuration", "Server/ProjectileConfigs", false}
	Effect           = &Sort{"effect", "Server/Entity/Effects", false}
	Stat             = &Sort{"stat", "Server/Entity/Stats", false}
	Weather          = &Sort{"weather", "Server/Weathers", false}
	Sound            = &Sort{"sound", "Server/Audio/SoundEvents", false}
	BarterShop       = &Sort{"barter shop", "Server/BarterShops", false}
	Shop             = &Sort{"shop", "Server/Shops", false}
	Objective        = &Sort{"objective", "Server/Objective/Objectives", false}
	Particles        = &Sort{Noun: "particle system"}
	Anything         = &Sort{Noun: "asset"}
)

// Sorts lists those that have a folder.
var Sorts = []*Sort{Role, Group, Attitudes, ItemAttitudes, Flock, Balancing, DecisionCondition, ResponseCurve, SpawnBeacon, SpawnMarker, WorldSpawnRule,
	SpawnSuppression, Map, Scenario, Model, BlockSet, Item, DropList, RootInteraction, Interaction, Projectile, ProjectileConfig, Effect, Stat,
	Weather, Sound, BarterShop, Shop, Objective}

// MaxReferences is how deep files may refer to one another.
const MaxReferences = 64

// DropListPrefix marks a drop list where an item is expected.
const DropListPrefix = "Droplist:"

// Library is the assets of some layered packs.
type Library struct {
	Log *diag.Log

	packs   []*pack.Pack
	indexes map[*Sort]*pack.Index
	warned  map[assetKey]bool
	kinds   map[string]world.Kind
	reading []int // for each file on the way to the one being read, its depth so far

	groups        cache[world.Group]
	attitudes     cache[[]world.Attitude]
	itemAttitudes cache[[]pack.Patterns]
	flocks        cache[*world.FlockRule]
	blockSets     cache[*terrain.Set]
	models        cache[*Appearance]
	maps          cache[*terrain.Terrain]
	stats         cache[*StatFile]
	effects       map[string]*EffectFile
	drops         cache[dropList]
	inherited     map[*jsondoc.Value]inheritance
	attacks       map[attackKey]*Attack
	evaluators    evaluators
}

type assetKey struct {
	sort *Sort
	id   string // in lower case
}

// New returns the library of some packs, later ones over earlier ones.
func New(packs []*pack.Pack, log *diag.Log) *Library {
	return &Library{Log: log, packs: packs, indexes: map[*Sort]*pack.Index{}, warned: map[assetKey]bool{},
		inherited: map[*jsondoc.Value]inheritance{}, attacks: map[attackKey]*Attack{}}
}

// Fork returns a library of the same packs that reports to another log.
func (l *Library) Fork(log *diag.Log) *Library { return New(l.packs, log) }

// Index returns the files of a sort.
func (l *Library) Index(s *Sort) *pack.Index {
	if l.indexes[s] == nil {
		l.indexes[s] = pack.Layer(l.packs, s.Folder)
	}
	return l.indexes[s]
}

// FromSpare returns the ids, of any sort, that a spare pack has supplied so far.
func (l *Library) FromSpare() (ids []string) {
	for _, index := range l.indexes {
		ids = append(ids, index.SpareUsed()...)
	}
	return ids
}

// Need looks for an asset, and returns the diagnostic if it reported one. It is
// an error if a vital one is missing. Any other is a warning, once for each id,
// and only if the packs have that sort at all, or the id looks like a slip for a spare pack's.
func (l *Library) Need(s *Sort, ref jsondoc.Name) *diag.Diagnostic {
	if list, ok := strings.CutPrefix(ref.Text, DropListPrefix); ok && s == Item {
		s, ref.Text = DropList, list
	}
	if s.Folder == "" || ref.Text == "" || !s.Vital && strings.ContainsAny(ref.Text, "*?") {
		return nil
	}
	index := l.Index(s)
	if index.Has(ref.Text) {
		return nil
	}
	if s.Vital {
		return l.Log.Error(diag.MissingReference, ref.Span, "there is no %s %q", s.Noun, ref.Text).Suggest(ref.Text, index.IDs())
	}
	key := assetKey{s, strings.ToLower(ref.Text)}
	if l.warned[key] || ref.Span.File == nil || ref.Span.File.Base {
		return nil
	}
	// A model near a spare one's name is likelier another animal than a slip.
	if !index.Held() && (s == Model || diag.Closest(ref.Text, index.IDs()) == "") {
		return nil
	}
	l.warned[key] = true
	return l.Log.Warn(diag.MissingAsset, ref.Span, "the packs have no %s %q", s.Noun, ref.Text).Suggest(ref.Text, index.IDs())
}

// Status is how reading an asset went.
type Status uint8

// The statuses, from best to worst.
const (
	Found   Status = iota
	Missing        // and not vital
	Broken         // it, or something that it needs, has an error
)

type cache[T any] map[string]*cached[T]

type cached[T any] struct {
	value  T
	status Status
	open   bool
	depth  int // of the longest chain of files that it leads to
}

// load reads an asset through a cache, and stops chains that go round or on and on.
func load[T any](l *Library, c *cache[T], s *Sort, ref jsondoc.Name, read func(*pack.Document) (T, Status)) (T, Status) {
	var none T
	key := assetKey{s, strings.ToLower(ref.Text)}
	if known := (*c)[key.id]; known != nil && known.open {
		l.Log.Error(diag.Cycle, ref.Span, "the %s %s refers back to itself", s.Noun, ref.Text)
		return none, Broken
	} else if known != nil {
		return known.use(l, ref)
	}
	if len(l.reading) > 2*MaxReferences { // well past it, wherever the chain began
		l.tooDeep(ref)
		return none, Broken
	}
	doc := l.Index(s).Get(ref.Text, l.Log)
	if doc == nil {
		if l.Need(s, ref); s.Vital && ref.Text != "" {
			return none, Broken
		}
		return none, Missing
	}
	if *c == nil {
		*c = cache[T]{}
	}
	entry, before := &cached[T]{status: Broken, open: true}, l.Log.Raised()
	(*c)[key.id], l.reading = entry, append(l.reading, 0)
	if doc.Root != nil && l.isObject(doc.Root, "the file") {
		entry.value, entry.status = read(doc)
	}
	if l.Log.Raised() > before {
		entry.status = Broken
	}
	last := len(l.reading) - 1
	entry.open, entry.depth, l.reading = false, l.reading[last], l.reading[:last]
	return entry.use(l, ref)
}

// use hands an asset to the file being read, if any. Depths are kept so that
// the limit does not depend on the order of reading.
func (c *cached[T]) use(l *Library, ref jsondoc.Name) (none T, _ Status) {
	if last := len(l.reading) - 1; last >= 0 && c.status != Broken {
		if c.depth >= MaxReferences {
			l.tooDeep(ref)
			return none, Broken
		}
		l.reading[last] = max(l.reading[last], c.depth+1)
	}
	return c.value, c.status
}

func (l *Library) tooDeep(ref jsondoc.Name) {
	l.Log.Error(diag.Limit, ref.Span, "references go deeper than the limit of %d", MaxReferences)
}

func (l *Library) isObject(v *jsondoc.Value, name string) bool {
	if v.Kind != jsondoc.Object {
		l.Log.Error(diag.WrongType, v.Span, "%s must be an object, not %s", name, v.Describe())
	}
	return v.Kind == jsondoc.Object
}

// Check reads every asset of the packs proper that Throng gives a meaning to, for its faults.
func (l *Library) Check() (files int) {
	for _, check := range []struct {
		sort *Sort
		read func(jsondoc.Name)
	}{
		{Group, func(id jsondoc.Name) { l.Group(id) }},
		{Attitudes, func(id jsondoc.Name) { l.Attitudes(id) }},
		{ItemAttitudes, func(id jsondoc.Name) { l.ItemAttitudes(id) }},
		{Flock, func(id jsondoc.Name) { l.Flock(id) }},
		{Map, func(id jsondoc.Name) { l.Map(id) }},
		{BlockSet, func(id jsondoc.Name) { l.BlockSet(id) }},
		{Balancing, l.checkBalancing},
		{DecisionCondition, l.checkCondition},
		{ResponseCurve, l.checkCurve},
	} {
		for _, id := range l.Index(check.sort).Own() {
			check.read(jsondoc.Name{Text: id})
			files++
		}
	}
	return files
}
