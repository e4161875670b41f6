package content

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/spawn"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// The sorts of spawn file. A role only warns of a beacon or a marker that is missing, but nothing can be placed without its file.
var (
	worldRuleSort   = assets.WorldSpawnRule
	beaconSort      = &assets.Sort{Noun: assets.SpawnBeacon.Noun, Folder: assets.SpawnBeacon.Folder, Vital: true}
	markerSort      = &assets.Sort{Noun: assets.SpawnMarker.Noun, Folder: assets.SpawnMarker.Folder, Vital: true}
	suppressionSort = assets.SpawnSuppression
)

type spawnCache struct {
	vetted       map[*source.File]vetting
	linked       map[*pack.Document]any // a nil pointer for a file with a fault
	environments map[string]*spawn.Environment
}

// vetting is what a check keeps of a role. The rest is not kept: few will be spawned.
type vetting struct {
	sound                     bool
	companions, states, slots []string
}

func (c *Content) vet(file *source.File) vetting {
	v, done := c.spawns.vetted[file]
	if done || file.Body == nil {
		return v
	}
	if r := role.Compile(c.files, file, role.Options{}); r != nil {
		v = vettingOf(r)
	}
	put(&c.spawns.vetted, file, v)
	return v
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// spawnReader reads spawn files, with the content locked.
type spawnReader struct {
	*Content
	link   bool // keep the roles, for a world; without it the files are only checked
	broken bool // the file at hand needs something that has an error
}

// readSpawn returns nil if the file, or anything that it needs, is missing or has an error.
func readSpawn[T any](r *spawnReader, sort *assets.Sort, id jsondoc.Name, read func(*spawnReader, *pack.Document) *T) *T {
	doc := r.assets.Index(sort).Get(id.Text, r.log)
	result, done := r.spawns.linked[doc].(*T)
	switch {
	case doc == nil:
		r.assets.Need(sort, id)
	case doc.Root != nil && !done:
		inner, before := &spawnReader{Content: r.Content, link: r.link}, r.log.Raised()
		if result = read(inner, doc); inner.broken || r.log.Raised() > before {
			result = nil
		}
		if r.link {
			put(&r.spawns.linked, doc, any(result))
		}
	}
	r.broken = r.broken || result == nil
	return result
}

func (r *spawnReader) note(s assets.Status) { r.broken = r.broken || s == assets.Broken }

// blocks returns nil, which allows any block, for a set that the packs lack.
func (r *spawnReader) blocks(id jsondoc.Name) *terrain.Set {
	if id.Text == "" {
		return nil
	}
	set, status := r.assets.BlockSet(id)
	r.note(status)
	return set
}

// party follows an entry down to the role of every member of its flock.
func (r *spawnReader) party(id jsondoc.Name, flock *jsondoc.Value) *spawn.Party {
	if id.Span.File == nil {
		return nil
	}
	p := &spawn.Party{Flock: r.flock(flock)}
	var companions []string
	if p.Role, companions = r.member(id); flock != nil {
		for _, companion := range companions {
			member, _ := r.member(jsondoc.Name{Text: companion, Span: id.Span})
			p.Companions = append(p.Companions, member)
		}
	}
	return p
}

func (r *spawnReader) flock(v *jsondoc.Value) (rule *world.FlockRule) {
	status := assets.Found
	switch {
	case v == nil:
	case v.Kind == jsondoc.String:
		rule, status = r.assets.Flock(jsondoc.Name{Text: v.Str, Span: v.Span})
	default:
		rule, status = r.assets.ReadFlock("", v)
	}
	r.note(status)
	return rule
}

func (r *spawnReader) member(id jsondoc.Name) (member *role.Role, companions []string) {
	var v vetting
	switch file := r.files.File(id.Text); {
	case file == nil:
		r.files.Missing(id, schema.Role)
	case file.Type != "" && !file.Spawnable():
		r.log.Error(diag.BadReference, id.Span, "%s is of type %s, and no NPC can be made from it", file.ID, file.Type)
	case !r.link:
		v = r.vet(file)
	default:
		if member = r.compile(file); member != nil {
			v = vetting{sound: true, companions: member.Companions}
		}
	}
	r.broken = r.broken || !v.sound
	return member, v.companions
}

// checkSpawns reads the packs' spawn files, and returns how many there are.
func (c *Content) checkSpawns() int {
	r := &spawnReader{Content: c}
	c.doubtStrays(worldRuleSort, beaconSort, markerSort, suppressionSort)
	return checkAll(r, worldRuleSort, (*spawnReader).worldRule) + checkAll(r, beaconSort, (*spawnReader).beacon) +
		checkAll(r, markerSort, (*spawnReader).marker) + checkAll(r, suppressionSort, (*spawnReader).suppression)
}

func checkAll[T any](r *spawnReader, sort *assets.Sort, read func(*spawnReader, *pack.Document) *T) int {
	ids := r.assets.Index(sort).Own()
	for _, id := range ids {
		readSpawn(r, sort, jsondoc.Name{Text: id}, read)
	}
	return len(ids)
}

func spawnFile[T any](c *Content, sort *assets.Sort, id jsondoc.Name, read func(*spawnReader, *pack.Document) *T) (*T, error) {
	return named(c, sort, id, func() (*T, bool) {
		found := readSpawn(&spawnReader{Content: c, link: true}, sort, id, read)
		return found, found != nil
	})
}

// Beacon returns a spawn beacon's file.
func (c *Content) Beacon(id jsondoc.Name) (*spawn.Beacon, error) {
	return spawnFile(c, beaconSort, id, (*spawnReader).beacon)
}

// Marker returns a spawn marker's file.
func (c *Content) Marker(id jsondoc.Name) (*spawn.Marker, error) {
	return spawnFile(c, markerSort, id, (*spawnReader).marker)
}

// Suppression returns a spawn suppression's file.
func (c *Content) Suppression(id jsondoc.Name) (*spawn.Suppression, error) {
	return spawnFile(c, suppressionSort, id, (*spawnReader).suppression)
}

// Environment returns the world rules and beacons that list an environment, the bases' too. There may be none.
func (c *Content) Environment(name string) (*spawn.Environment, error) {
	return fetch(c, func() (*spawn.Environment, bool) {
		key := strings.ToLower(name)
		if e := c.spawns.environments[key]; e != nil {
			return e, true
		}
		e, r := &spawn.Environment{Name: key}, &spawnReader{Content: c, link: true}
		for _, id := range c.listers(worldRuleSort, name) {
			if rule := readSpawn(r, worldRuleSort, id, (*spawnReader).worldRule); rule != nil {
				e.Choices = append(e.Choices, rule.Choices...)
			}
		}
		for _, id := range c.listers(beaconSort, name) {
			e.Beacons = append(e.Beacons, readSpawn(r, beaconSort, id, (*spawnReader).beacon))
		}
		if r.broken {
			return nil, false
		}
		put(&c.spawns.environments, key, e)
		return e, true
	})
}

// listers returns the files of a sort that list an environment.
func (c *Content) listers(sort *assets.Sort, environment string) (ids []jsondoc.Name) {
	for _, id := range c.assets.Index(sort).IDs() {
		if prose.Has(c.environmentsOf(sort, id), environment) {
			ids = append(ids, jsondoc.Name{Text: id})
		}
	}
	return ids
}

func (c *Content) environmentsOf(sort *assets.Sort, id string) (names []string) {
	for _, member := range c.assets.Index(sort).Get(id, c.log).Root.List() {
		if strings.EqualFold(member.Key, "Environments") {
			for i := range member.Items {
				names = append(names, member.Items[i].Text())
			}
		}
	}
	return names
}

// Environments returns every environment that a world rule or a beacon lists.
func (c *Content) Environments() (names []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, sort := range []*assets.Sort{worldRuleSort, beaconSort} {
		for _, id := range c.assets.Index(sort).IDs() {
			names = append(names, c.environmentsOf(sort, id)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
