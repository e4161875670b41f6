// Package throng is an NPC engine for game servers.
//
// [Load] packs into [Content], make a [World] from that, and spawn NPCs into it:
// a [Creature], a [Townsperson] or a [Monster]. Then, once a tick, [World.Feed] it
// what the players did, call [World.Step], and act on the events.
//
// The same content, seed and inputs give the same events, for any number of
// workers and on every machine. Units are blocks, seconds and degrees, and Y is
// up. Content may be shared between goroutines; one goroutine owns each World.
//
// Later releases only add to this package. They may add fields, so name them in struct literals.
package throng

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/quest/journal"
	"github.com/throng/throng/internal/world"
)

// Loader says what to load. The zero Loader loads nothing.
type Loader struct {
	// Packs are folders, zips or jars. A later one's files replace an earlier one's.
	Packs []string
	// Bases lie under the packs, and are read only as far as they are needed.
	// "game" stands for the installed game. Without any, a pack's throng.json may name them.
	Bases []string
	// Files holds packs that are not on disk, such as embedded ones, under the names that Packs or Bases use.
	// They are read from two goroutines at once.
	Files map[string]fs.FS
	// WithTests also loads the role files that have a TestType.
	WithTests bool
	// KeepGoing loads packs that have errors. The roles that those touch cannot be spawned.
	KeepGoing bool

	plugins []*schema.Builder
	nodes   map[string]*brain.Node
}

// Load loads packs with the zero [Loader]'s other settings.
func Load(packs ...string) (*Content, error) { return (&Loader{Packs: packs}).Load() }

// Load opens and checks the packs. If they have errors, the error is a [*ContentError].
func (l *Loader) Load() (*Content, error) {
	sources := func(places []string) (list []content.Source) {
		for _, place := range places {
			list = append(list, content.Source{Place: place, Files: l.Files[place]})
		}
		return list
	}
	c, err := content.Open(content.Options{Packs: sources(l.Packs), Bases: sources(l.Bases), WithTests: l.WithTests, Plugins: l.plugins,
		Nodes: maps.Clone(l.nodes)})
	if err != nil {
		return nil, err
	}
	tally := c.Check()
	c.Fingerprint() // now, since the files may be edited before a world is saved
	loaded := &Content{c, tally.Roles, tally.Schedules, tally.Monsters, tally.Quests}
	if err := c.Err(); err != nil && !l.KeepGoing {
		return nil, errors.Join(public(err), c.Close())
	}
	return loaded, nil
}

// Content is loaded packs. Any number of worlds can share it.
type Content struct {
	content                            *content.Content
	roles, schedules, monsters, quests []string
}

// Roles lists the packs' roles that NPCs can be made from. Those of a base can be spawned too, but are not listed.
func (c *Content) Roles() []string { return slices.Clone(c.roles) }

// Diagnostics returns the faults found so far, by file and line.
func (c *Content) Diagnostics() []Diagnostic { return diagnostics(c.content.Diagnostics()) }

// Close releases the archives. Worlds keep running, but a base's roles that were never spawned no longer can be.
func (c *Content) Close() error { return c.content.Close() }

// Diagnostic is one fault in a pack.
type Diagnostic struct {
	Severity     string // "error" or "warning"
	Code         string // stable, such as "unknown-parameter"
	File         string
	Line, Column int
	Message      string

	whole diag.Diagnostic
}

// String returns the diagnostic as throng check prints it, with its excerpt and notes.
func (d Diagnostic) String() string { return diag.Failure{d.whole}.Error() }

func diagnostics(list []diag.Diagnostic) []Diagnostic {
	converted := make([]Diagnostic, len(list))
	for i, d := range list {
		line, column := d.Span.Position()
		converted[i] = Diagnostic{d.Severity.String(), string(d.Code), d.Span.Path(), line, column, d.WholeMessage(), d}
	}
	return converted
}

// ContentError is the errors that keep a pack or a role from loading.
type ContentError struct{ Diagnostics []Diagnostic }

func (e *ContentError) Error() string {
	texts := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		texts[i] = d.String()
	}
	return strings.Join(texts, "\n")
}

// The errors that a game may want to tell apart, with [errors.Is].
var (
	ErrNotFound        = content.ErrNotFound   // no role, flock, schedule, monster, quest, map or spawn file has the id
	ErrGone            = world.ErrGone         // no body has the id
	ErrNotATownsperson = world.ErrNoRoutine    // the input is for townsfolk, and the body is none
	ErrNotAMonster     = engine.ErrNoMonster   // the input is for monsters, and the body is none
	ErrNotTalking      = journal.ErrNotTalking // the input is for a conversation, and the player is in none
	ErrFull            = world.ErrFull         // the world holds all the NPCs that it can
)

func public(err error) error {
	if faults, ok := errors.AsType[diag.Failure](err); ok {
		return &ContentError{diagnostics(faults)}
	}
	return err
}
