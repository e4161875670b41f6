// Package diff tells a reviewer what an edit of a pack does.
//
// [Compare] turns what each role, monster and schedule resolves to into a tree
// of values that know their sources, and compares the trees and not the files.
// Then it runs each scenario on both sides.
package diff

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/source"
)

// Options says which scenarios to run.
type Options struct {
	// Runs picks scenarios by name. Without it none is run.
	Runs func(name string) bool
	// Progress, if set, is told how many of a scenario's ticks are done.
	Progress func(name string, done, total int64)
}

// Opener opens one version of a pack, anew at each call.
type Opener func() (*content.Content, error)

// side is one version of the pack.
type side struct {
	*content.Content
	open    Opener
	library *source.Library // of its own, so that the bases' faults stay out of the content's log
	log     *diag.Log       // of that library
	assets  map[link]*node
	errors  []diag.Diagnostic    // that a check finds
	names   map[string]string    // of the pack's own files, by path
	pairs   map[string]*filePair // by path
	traced  map[string]bool      // the paths that the report points at
	used    map[string]bool      // and those that the NPCs in it draw on
}

func openSide(open Opener) (*side, error) {
	c, err := open()
	if err != nil {
		return nil, err
	}
	s := &side{Content: c, open: open, log: new(diag.Log), assets: map[link]*node{}, names: map[string]string{},
		pairs: map[string]*filePair{}, traced: map[string]bool{}, used: map[string]bool{}}
	s.library = c.RoleFiles(s.log)
	return s, nil
}

// name returns a file's path in a form that is the same on both sides.
func (s *side) name(path string) string {
	if name, own := s.names[path]; own {
		return name
	}
	return filepath.ToSlash(path)
}

// place words a span for the report, which thereby accounts for its file.
func (s *side) place(at diag.Span) string {
	if at.File == nil {
		return ""
	}
	if s.traced[at.Path()] = true; at.File.Text == "" {
		return s.name(at.Path())
	}
	line, _ := at.Position()
	return fmt.Sprintf("%s:%d", s.name(at.Path()), line)
}

// comparison is a report in the making.
type comparison struct {
	Report
	old, new *side
	files    []*filePair
	changes  ledger
}

// Compare returns what differs between two versions of a pack. It fails only if one cannot be opened, or the context ends.
func Compare(ctx context.Context, before, after Opener, o Options) (_ *Report, err error) {
	c := new(comparison)
	if c.old, err = openSide(before); err != nil {
		return nil, err
	}
	defer func() { _ = c.old.Close() }() // they were only read
	if c.new, err = openSide(after); err != nil {
		return nil, err
	}
	defer func() { _ = c.new.Close() }()
	if c.pairFiles(ctx); slices.ContainsFunc(c.files, func(f *filePair) bool { return f.differs || f.moved }) {
		c.old.errors, c.new.errors = both(c.old.check, c.new.check)
		c.compareAll(ctx, "role", (*side).roles)
		c.compareAll(ctx, "monster", (*side).monsters)
		c.compareAll(ctx, "schedule", (*side).schedules)
		c.compareErrors()
	}
	c.Changes = c.changes.list
	c.runScenarios(ctx, o)
	c.listOtherFiles()
	return &c.Report, ctx.Err()
}

// both works on the two sides at once.
func both[T any](old, next func() T) (before, after T) {
	var working sync.WaitGroup
	working.Go(func() { before = old() })
	after = next()
	working.Wait()
	return before, after
}

// subject is a role, a monster or a schedule on one side.
type subject struct {
	id, path string
	// unsure marks a file that cannot be read far enough to tell whether it is one.
	unsure bool
	// resolve returns its values, or nil if it is broken.
	resolve func() *node
	fault   func() diag.Diagnostic
}

func (s *subject) values() *node {
	if s == nil {
		return nil
	}
	return s.resolve()
}

// compareAll compares the subjects of one kind, which list gives by their ids in lower case.
func (c *comparison) compareAll(ctx context.Context, kind string, list func(*side) map[string]*subject) {
	before, after := both(func() map[string]*subject { return list(c.old) }, func() map[string]*subject { return list(c.new) })
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if ctx.Err() != nil {
			return
		}
		a, b := before[key], after[key]
		if (a == nil || a.unsure) && (b == nil || b.unsure) {
			continue
		}
		if a == nil {
			a = c.lost(b, c.new, c.old)
		} else if b == nil {
			b = c.lost(a, c.old, c.new)
		}
		c.compareOne(kind, a, b)
	}
}

func (c *comparison) compareOne(kind string, a, b *subject) {
	before, after := both(a.values, b.values)
	if b == nil {
		c.Removed, c.old.traced[a.path] = append(c.Removed, Subject{kind, a.id}), true
		c.old.use(before)
		return
	}
	who := Subject{kind, b.id}
	if a == nil {
		c.Added, c.new.traced[b.path] = append(c.Added, who), true
		c.new.use(after)
	}
	switch {
	case after == nil && (a == nil || before != nil):
		addFault(&c.Broken, c.new.fault(b.fault()), who)
	case a == nil:
	case after == nil:
		if now := b.fault(); c.new.pairs[b.path].edited() || c.old.gist(a.fault()) != c.new.gist(now) {
			addFault(&c.StillBroken, c.new.fault(now), who)
		}
	case before == nil:
		addFault(&c.Mended, c.old.fault(a.fault()), who)
	default:
		found := c.differences(before, after)
		if len(found) > 0 {
			c.Touched = append(c.Touched, who)
			c.old.use(before)
			c.new.use(after)
		}
		for _, d := range found {
			c.changes.add(c, d, who)
		}
	}
}

// ledger makes one entry of the differences that have one cause.
type ledger struct {
	list    []*Change
	byCause map[difference]*Change
	listed  map[placed]bool
}

type placed struct {
	*Change
	where string
}

func (l *ledger) add(c *comparison, d difference, who Subject) {
	if l.byCause == nil {
		l.byCause, l.listed = map[difference]*Change{}, map[placed]bool{}
	}
	cause := d
	if d.oldAt.End > 0 || d.newAt.End > 0 {
		cause.where = ""
	}
	change := l.byCause[cause]
	if change == nil {
		change = &Change{Kind: d.kind, Old: d.old, New: d.new, OldAt: c.old.place(d.oldAt), NewAt: c.new.place(d.newAt), Through: d.through}
		l.list, l.byCause[cause] = append(l.list, change), change
	}
	if at := (placed{change, d.where}); !l.listed[at] {
		l.listed[at], change.Where = true, append(change.Where, d.where)
	}
	if n := len(change.Subjects); who.ID != "" && (n == 0 || change.Subjects[n-1] != who) {
		change.Subjects = append(change.Subjects, who)
	}
}

func fold(id string) string { return strings.ToLower(id) }
