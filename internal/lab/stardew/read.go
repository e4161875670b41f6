package stardew

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// The limits of what is read.
const (
	maxEntries    = 2048    // of one character, overridden ones included
	maxAllEntries = 100_000 // a change counts once for each of its targets
)

// character is all that the files say of one NPC.
type character struct {
	name, slug string
	at         diag.Span // where it is first named
	entries    []*entry  // in the order of the files
	byKey      map[string]*entry
	read       int  // entries, for the limit
	loaded     bool // a whole file has given it entries

	// arrange fills these.
	patterns []pattern
	needless []pattern // without a plan, on days that have none anyway
	swaps    []swap
	home     spot
}

func (c *character) id() string { return fold(c.slug) }

// entry is a key and what it holds.
type entry struct {
	key      string
	at       diag.Span
	versions []version // of which the last that holds counts
	used     bool      // some day's plan comes from it, or by way of it
	spared   bool      // an entry that cannot be followed names it
	outcome  string    // why it is not in the pack, or ""
}

// version is what one change makes of an entry.
type version struct {
	when
	plan   *plan // nil if it removes the entry, or could not be read
	value  *jsondoc.Value
	faulty bool // it has an error
}

func (v *version) unread() bool { return v.plan == nil && v.value.Kind != jsondoc.Null }

// change is some entries for a character: a whole file, or one of Content Patcher's changes.
type change struct {
	name    string
	at      diag.Span
	entries *jsondoc.Value
	when    when
	names   *strings.Replacer
	whole   bool // it is a file, which comes before any edit
}

type reader struct {
	log     *diag.Log
	roots   map[string]*jsondoc.Value // by absolute path
	seen    map[*jsondoc.Value]bool   // files that have been gone through, or that a change loads
	changes []change
	skipped int
}

func fold(text string) string { return strings.ToLower(text) }

// read returns the characters by name, and how many changes are to other things.
func read(files []string, log *diag.Log) (cast []*character, skipped int) {
	r := &reader{log: log, roots: map[string]*jsondoc.Value{}, seen: map[*jsondoc.Value]bool{}}
	// A mod's content.json goes first, since it says what the files that it loads are for.
	files = slices.Clone(files)
	later := func(file string) int { return len(strings.TrimSuffix(fold(filepath.Base(file)), "content.json")) }
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(min(later(a), 1), min(later(b), 1)) })
	var bare []change
	for _, file := range files {
		root := r.open(file)
		switch {
		case root == nil:
		case member(root, "Changes") != nil:
			r.patches(root, &mod{folder: filepath.Dir(file), name: nameOf(file), names: r.tokens(filepath.Dir(file))}, always)
		case !slices.ContainsFunc(bare, func(c change) bool { return c.entries == root }):
			bare = append(bare, change{name: nameOf(file), at: diag.Span{File: root.Span.File}, entries: root, when: always, names: strings.NewReplacer(), whole: true})
		}
	}
	bare = slices.DeleteFunc(bare, func(c change) bool { return r.seen[c.entries] })
	return r.apply(append(bare, r.changes...)), r.skipped
}

// open reads a file once, however often it is named.
func (r *reader) open(file string) *jsondoc.Value {
	path, err := filepath.Abs(file)
	if err != nil {
		path = file
	}
	root, known := r.roots[path]
	if !known {
		if root = pack.Loose(file).Read(r.log); root != nil && root.Kind != jsondoc.Object {
			r.log.Error(diag.WrongType, root.Span, "the file must be an object with keys and plans, and not %s", root.Kind)
			root = nil
		}
		r.roots[path] = root
	}
	return root
}

// nameOf returns the character that a file is named after.
func nameOf(file string) string {
	name := pack.Loose(file).ID
	if path, err := filepath.Abs(file); err == nil && (fold(name) == "schedule" || fold(name) == "schedules") {
		return filepath.Base(filepath.Dir(path))
	}
	return name
}

// member finds a key in any letter case.
func member(v *jsondoc.Value, key string) (found *jsondoc.Value) {
	for i := range v.List() {
		if strings.EqualFold(v.Items[i].Key, key) && v.Items[i].Kind != jsondoc.Null {
			found = &v.Items[i]
		}
	}
	return found
}

func (r *reader) apply(changes []change) (cast []*character) {
	byName, total := map[string]*character{}, 0
	for _, whole := range []bool{true, false} {
		for _, ch := range changes {
			if ch.whole != whole {
				continue
			}
			c := byName[fold(ch.name)]
			if c == nil {
				c = &character{name: ch.name, at: ch.at, byKey: map[string]*entry{}}
				byName[fold(ch.name)] = c
			}
			c.read, total = c.read+len(ch.entries.Items), total+len(ch.entries.Items)+1
			if c.read > maxEntries || total > maxAllEntries {
				r.log.Error(diag.Limit, ch.at, "a character has at most %d entries, and an import %d", maxEntries, maxAllEntries)
				return nil
			}
			if whole && c.loaded && ch.when == always {
				r.log.Warn(diag.DuplicateID, ch.at, "another file is for %s too; both are used, and this one's keys win", c.name).Note(c.at, "here is the other")
			}
			c.loaded = c.loaded || whole
			c.take(&ch, r.log)
		}
	}
	var taken slugs
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		c := byName[name]
		c.slug, cast = taken.of(c.name), append(cast, c)
		c.entries = slices.DeleteFunc(c.entries, func(e *entry) bool { return len(e.versions) == 0 })
	}
	return cast
}

func (c *character) take(ch *change, log *diag.Log) {
	given := map[string]*jsondoc.Value{}
	for i := range ch.entries.Items {
		v := &ch.entries.Items[i]
		if jsondoc.IsRemark(v.Key) {
			continue
		}
		key := ch.names.Replace(v.Key)
		if other := given[fold(key)]; other != nil {
			log.Warn(diag.DuplicateKey, other.KeySpan(), "%q is given again below as %q, and only the last one counts", other.Key, v.Key).Note(v.KeySpan(), "this one counts")
		}
		given[fold(key)] = v
		e := c.byKey[fold(key)]
		if e == nil {
			e = new(entry)
			c.byKey[fold(key)], c.entries = e, append(c.entries, e)
		}
		if e.key, e.at = key, v.KeySpan(); ch.when == always {
			e.versions = nil
		}
		if v.Kind != jsondoc.Null {
			before := log.Raised()
			p := parse(v, ch.names, log)
			e.versions = append(e.versions, version{ch.when, p, v, log.Raised() > before})
		} else if len(e.versions) > 0 {
			e.versions = append(e.versions, version{when: ch.when, value: v})
		}
	}
}

// entry returns the one with a key, or nil.
func (c *character) entry(key string) *entry {
	if e := c.byKey[fold(key)]; e != nil && len(e.versions) > 0 {
		return e
	}
	return nil
}
