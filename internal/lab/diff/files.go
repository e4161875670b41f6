package diff

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
)

// filePair is a file on either side, or on both.
type filePair struct {
	old, new *pack.Entry
	differs  bool // in what it says
	moved    bool
	found    []difference // if it is JSON on both sides
}

func (f *filePair) edited() bool { return f != nil && f.differs }

func (f *filePair) on(c *comparison, s *side) *pack.Entry {
	switch {
	case f == nil:
		return nil
	case s == c.old:
		return f.old
	}
	return f.new
}

// pairFiles goes through the packs, and those of their bases that are not the very same on both sides.
func (c *comparison) pairFiles(ctx context.Context) {
	unshared := func(s, other *side) (files [][]pack.Entry) {
		for i, p := range slices.Backward(s.Layers()) {
			shared := slices.ContainsFunc(other.Layers(), func(q *pack.Pack) bool { return q.Place == p.Place })
			if i == len(s.Layers())-1 || !shared && !p.Spare {
				files = append(files, p.Everything())
			}
		}
		for _, e := range files[0] {
			s.names[e.Path()] = e.UnderRoot()
		}
		return files
	}
	before, after := unshared(c.old, c.new), unshared(c.new, c.old)
	for len(before)+len(after) > 0 {
		var a, b []pack.Entry
		if len(before) > 0 {
			a, before = before[0], before[1:]
		}
		if len(after) > 0 {
			b, after = after[0], after[1:]
		}
		c.files = append(c.files, c.pairLayers(a, b)...)
	}
	for _, f := range c.files {
		if f.old != nil {
			c.old.pairs[f.old.Path()] = f
		}
		if f.new != nil {
			c.new.pairs[f.new.Path()] = f
		}
		if ctx.Err() == nil {
			c.compareFile(f)
		}
	}
}

// pairLayers pairs files by their paths, then by their names, and then, where a name is no id, by their bytes.
func (c *comparison) pairLayers(old, next []pack.Entry) (pairs []*filePair) {
	for i := range next {
		pairs = append(pairs, &filePair{new: &next[i]})
	}
	taken := make([]bool, len(old))
	for round, key := range []func(pack.Entry) string{pack.Entry.UnderRoot, movedKey, renamedKey} {
		waiting := map[string][]int{}
		for i, e := range old {
			if !taken[i] {
				k := key(e)
				waiting[k] = append(waiting[k], i)
			}
		}
		for _, f := range pairs {
			if f.old != nil {
				continue
			}
			if k := key(*f.new); k != "" && len(waiting[k]) > 0 {
				i := waiting[k][0]
				f.old, f.moved, taken[i], waiting[k] = &old[i], round > 0, true, waiting[k][1:]
			}
		}
	}
	for i := range old {
		if !taken[i] {
			pairs = append(pairs, &filePair{old: &old[i]})
		}
	}
	return pairs
}

// homes are the folders within which a file's place does not matter, the inner ones first.
var homes = func() (folders []string) {
	for _, sort := range append(followed, assets.Role, assets.Map, assets.Scenario, assets.Item, assets.SpawnBeacon, assets.SpawnMarker,
		assets.Weather, assets.Sound) {
		folders = append(folders, sort.Folder)
	}
	return slices.Concat(folders, []string{"Server/NPC/Spawn/World", "Server/NPC/Spawn/Suppression", monster.TreesFolder}, namelessHomes)
}()

// namelessHomes are those whose files hold their own ids.
var namelessHomes = []string{monster.Folder, schedule.SchedulesFolder, schedule.LocationsFolder, schedule.ActivitiesFolder, schedule.InterruptionsFolder}

func homeOf(e pack.Entry) string {
	name := fold(e.UnderRoot())
	if i := slices.IndexFunc(homes, func(home string) bool { return strings.HasPrefix(name, fold(home)+"/") }); i >= 0 && name != fold(monster.CombatFile) {
		return homes[i]
	}
	return path.Dir(name) + "/"
}

func movedKey(e pack.Entry) string { return homeOf(e) + " " + fold(path.Base(e.UnderRoot())) }

func renamedKey(e pack.Entry) string {
	if !slices.Contains(namelessHomes, homeOf(e)) || !isJSON(&e) || strings.HasPrefix(e.ID, "!") {
		return ""
	}
	return homeOf(e) + " " + digestOf(&e)
}

func isJSON(e *pack.Entry) bool { return strings.EqualFold(path.Ext(e.UnderRoot()), ".json") }

// digestOf is equal for files that differ at most in their line ends and byte-order marks.
func digestOf(e *pack.Entry) string {
	sum := sha256.New()
	if data, err := e.Bytes(); err == nil {
		if utf8.Valid(data) {
			data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
		}
		sum.Write(data)
	} else if file, err := e.Stream(); err == nil { // it is too large to hold
		_, _ = io.Copy(sum, file) // what cannot be read differs from what can
		_ = file.Close()
	} else {
		return "unreadable"
	}
	return string(sum.Sum(nil))
}

func (c *comparison) compareFile(f *filePair) {
	if f.differs = f.old == nil || f.new == nil; f.differs || digestOf(f.old) == digestOf(f.new) {
		return
	}
	before, after := c.old.asWritten(f.old), c.new.asWritten(f.new)
	if before != nil && after != nil {
		f.found = c.differences(before, after)
	}
	f.differs = before == nil || after == nil || len(f.found) > 0 || before.digest() != after.digest()
}

// asWritten returns what a file says, or nil if it is no JSON.
func (s *side) asWritten(e *pack.Entry) *node {
	if !isJSON(e) {
		return nil
	}
	root, home := e.Read(new(diag.Log)), homeOf(*e)
	if root == nil {
		return nil
	}
	isSet := slices.ContainsFunc(unordered, func(sort *assets.Sort) bool { return sort.Folder == home })
	ofTheGame := strings.HasPrefix(fold(e.UnderRoot()), "server/")
	return s.fromJSON(root, meaning{asWritten: true, anyCase: !ofTheGame, unordered: isSet, isRole: home == assets.Role.Folder})
}

// use notes the files that some values, which may be nil, come from.
func (s *side) use(n *node) {
	if n == nil {
		return
	}
	s.used[n.at.Path()] = true
	for _, use := range n.uses {
		if use.File != nil {
			s.used[use.File.Path()] = true
		}
	}
	for _, kid := range n.kids {
		s.use(kid)
	}
	for _, l := range n.links {
		if asset := s.asset(l); asset != nil && !asset.inUse {
			asset.inUse = true
			s.use(asset)
		}
	}
}

// listOtherFiles names the changed files that the report has not pointed at.
func (c *comparison) listOtherFiles() {
	for _, f := range c.files {
		if !f.differs {
			continue
		}
		found := f.found
		if f.old != nil && c.old.traced[f.old.Path()] || f.new != nil && c.new.traced[f.new.Path()] {
			if found = slices.DeleteFunc(found, func(d difference) bool { return !isOfNoNPC(cmp.Or(f.new, f.old), d) }); len(found) == 0 {
				continue
			}
		}
		switch {
		case f.new == nil:
			c.Files = append(c.Files, File{Path: c.old.name(f.old.Path()), Kind: Removed, Used: c.old.used[f.old.Path()]})
		case f.old == nil:
			c.Files = append(c.Files, File{Path: c.new.name(f.new.Path()), Kind: Added, Used: c.new.used[f.new.Path()]})
		default:
			var changes ledger
			for _, d := range found {
				changes.add(c, d, Subject{})
			}
			c.Files = append(c.Files, File{Path: c.new.name(f.new.Path()), Kind: Changed, Changes: changes.list})
		}
	}
	slices.SortStableFunc(c.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
}

// isOfNoNPC picks the settings and the areas out of files that also hold NPCs' values.
func isOfNoNPC(e *pack.Entry, d difference) bool {
	where := fold(d.where)
	if strings.EqualFold(e.UnderRoot(), pack.SettingsFile) {
		return !strings.HasPrefix(where, "calendar") || strings.HasPrefix(where, "calendar > weathers")
	}
	return homeOf(*e) == monster.Folder && strings.HasPrefix(where, "areas")
}
