package content

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// fetch runs a lookup under the lock. If that fails, the error has every fault found so far.
func fetch[T any](c *Content, look func() (T, bool)) (T, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	found, ok := look()
	if !ok {
		return found, c.failure()
	}
	return found, nil
}

// named is fetch for an id. One that comes from no file, and is not there, is
// the caller's mistake and not the packs', so it stays out of their log.
func named[T any](c *Content, sort *assets.Sort, id jsondoc.Name, look func() (T, bool)) (T, error) {
	var absent error
	found, err := fetch(c, func() (none T, ok bool) {
		index := c.assets.Index(sort)
		if id.Span.File != nil || index.Get(id.Text, c.log) != nil {
			return look()
		}
		if index.Has(id.Text) {
			absent = fmt.Errorf("%w %s %q: its file has a TestType, so it loads only with --with-tests", ErrNotFound, sort.Noun, id.Text)
		} else {
			absent = diag.NotFound(sort.Noun, id.Text, index.IDs())
		}
		return none, true
	})
	return found, cmp.Or(absent, err)
}

// ErrNotFound says that the packs have nothing with an id.
var ErrNotFound = diag.ErrNotFound

// Role returns a role that NPCs can be made from.
func (c *Content) Role(id jsondoc.Name) (*role.Role, error) {
	var refusal error
	found, err := named(c, assets.Role, id, func() (*role.Role, bool) {
		file := c.files.File(id.Text)
		switch {
		case file == nil:
			c.files.Missing(id, schema.Role)
			return nil, false
		case file.Type == "" || file.Spawnable():
			r := c.compile(file)
			return r, r != nil
		}
		refusal = fmt.Errorf("%s is of type %s, and no NPC can be made from it", file.ID, file.Type)
		if id.Span.File != nil {
			c.log.Error(diag.BadReference, id.Span, "%v", refusal)
			refusal = nil
		}
		return nil, false
	})
	return found, cmp.Or(refusal, err)
}

func (c *Content) compile(file *source.File) *role.Role {
	r, done := c.roles[file]
	if !done {
		if file.Body != nil {
			r = role.Compile(c.files, file, role.Options{})
		}
		c.roles[file] = r
	}
	return r
}

// Describe returns what a role or a template resolves to.
func (c *Content) Describe(id string) (*role.Role, error) {
	var refusal error
	found, err := named(c, assets.Role, jsondoc.Name{Text: id}, func() (*role.Role, bool) {
		file := c.files.File(id)
		if file.Type == source.Component && file.Class != schema.Role {
			refusal = fmt.Errorf("%s is a component, which resolves only within a role", file.ID)
		}
		if file.Body == nil || refusal != nil {
			return nil, false
		}
		r := role.Compile(c.files, file, role.Options{Describe: true})
		return r, r != nil
	})
	return found, cmp.Or(refusal, err)
}

func asset[T any](c *Content, sort *assets.Sort, id jsondoc.Name, read func(*assets.Library, jsondoc.Name) (T, assets.Status)) (T, error) {
	if id.Text == "" {
		var none T
		return none, nil
	}
	return named(c, sort, id, func() (T, bool) {
		found, status := read(c.assets, id)
		return found, status == assets.Found
	})
}

// Flock returns a flock file, or nil for no id.
func (c *Content) Flock(id jsondoc.Name) (*world.FlockRule, error) {
	return asset(c, assets.Flock, id, (*assets.Library).Flock)
}

// Map returns a map's terrain, or nil for no id.
func (c *Content) Map(id jsondoc.Name) (*terrain.Terrain, error) {
	return asset(c, assets.Map, id, (*assets.Library).Map)
}

// RoleIDs returns the id of every role and component file, in the packs and their bases. It reads none.
func (c *Content) RoleIDs() []string { return c.roleIDs }

// Scenarios returns the scenario files of the packs, but not of their bases.
func (c *Content) Scenarios() (entries []pack.Entry) {
	for _, p := range c.packs {
		if !p.Base {
			entries = append(entries, p.List(assets.Scenario.Folder)...)
		}
	}
	return slices.DeleteFunc(entries, func(e pack.Entry) bool { return strings.HasPrefix(e.ID, "!") })
}

// Report runs something that adds to the packs' log, and reports whether it added no error.
func (c *Content) Report(add func(*diag.Log)) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	before := c.log.Raised()
	add(c.log)
	return c.log.Raised() == before
}

// FromStarter returns the ids that the starter library has supplied so far.
func (c *Content) FromStarter() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(c.assets.FromSpare())))
}

// Name returns that of the last pack's folder or archive.
func (c *Content) Name() string {
	if len(c.packs) == 0 {
		return ""
	}
	place := c.packs[len(c.packs)-1].Place
	whole, _ := filepath.Abs(place) // without a current folder, the name stays as it was given
	return filepath.Base(cmp.Or(whole, place))
}

// MapIDs lists the maps of the packs and their bases.
func (c *Content) MapIDs() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.assets.Index(assets.Map).IDs()
}
