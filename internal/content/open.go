// Package content links layered packs into checked roles, flocks, schedules and maps.
//
// [Open] reads only the packs' settings. A role is compiled when it is first
// asked for, so a fault in one does not keep another from running.
// [Content.Check] compiles them all. A Content is safe for concurrent use.
package content

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/lair"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/builtin"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

// Source is a pack to open: the folder, zip or jar at Place or, if Files is set, those files under that name.
type Source struct {
	Place string
	Files fs.FS
}

// Options says what to open.
type Options struct {
	Packs []Source // later ones over earlier ones
	// Bases lie under the packs, and take the place of those that the packs' settings name.
	Bases     []Source
	WithTests bool                   // load role files that have a TestType
	Plugins   []*schema.Builder      // types that Go code defines
	Nodes     map[string]*brain.Node // and its nodes of trees, by their type in lower case
	// Opener takes the place of [pack.Open], for one who keeps packs open or lays unsaved text over them.
	Opener func(place string) (*pack.Pack, error)
}

// Content is some layered packs.
type Content struct {
	Settings Settings

	mutex            sync.Mutex
	packs            []*pack.Pack
	log              *diag.Log
	assets           *assets.Library
	files            *source.Library
	roles            map[*source.File]*role.Role
	roleIDs          []string
	spawns           spawnCache
	calendar         *schedule.Calendar
	book             *schedule.Book    // nil until it is needed
	bestiary         *monster.Bestiary // nil until it is needed
	monsters         map[*monster.Monster]*world.Species
	crowds           *crowdShelf // nil until it is needed
	sites            map[lair.Site]surveyed
	nodes            map[string]*brain.Node
	declaredNodes    map[string]bool
	quests           questCache
	schedulesChecked bool
	townsfolk        map[townsperson]*world.Species
	fingerprint      Fingerprint // nil until it is needed
	settingsErr      error
	needsBase        bool // it is a Hytale mod, and no base was named
}

// Open opens packs. It fails only if one is not there, or is no pack.
func Open(o Options) (c *Content, err error) {
	c = &Content{log: new(diag.Log), roles: map[*source.File]*role.Role{}, nodes: o.Nodes, declaredNodes: map[string]bool{}}
	own, err := o.openAll(o.Packs, false)
	if err != nil {
		return nil, err
	}
	settings := readSettings(own, c.log)
	if len(o.Bases) == 0 {
		o.Bases = basesOf(settings)
	}
	bases, err := o.openAll(o.Bases, true)
	if err != nil {
		return nil, errors.Join(err, closeAll(own))
	}
	if len(bases) == 0 {
		c.needsBase = slices.ContainsFunc(own, func(p *pack.Pack) bool { return p.Has("manifest.json") })
	}
	if len(bases) == 0 && !c.needsBase {
		if bases, err = o.openAll([]Source{{"starter", packs.Starter()}}, true); err != nil {
			return nil, errors.Join(err, closeAll(own))
		}
		bases[0].Spare = true
	}
	c.packs = slices.Concat(bases, own)

	catalog := builtin.Catalog()
	for _, b := range o.Plugins {
		catalog.Add(b.Name, b)
	}
	var calendar *jsondoc.Value
	for _, s := range slices.Concat(readSettings(bases, c.log), settings) {
		calendar = cmp.Or(s.Calendar, calendar)
		c.Settings.overlay(s.World)
		for _, plugin := range s.Plugins {
			isNode := strings.EqualFold(plugin.Kind.Text, nodeKind)
			if isNode || plugin.Kind.Text == "" {
				c.declaredNodes[strings.ToLower(plugin.Type.Text)] = true
			}
			if !isNode {
				plugin.declare(catalog, c.log)
			}
		}
	}
	c.calendar = schedule.ReadCalendar(calendar, c.log)
	c.settingsErr = c.log.Err()
	c.assets = assets.New(c.packs, c.log)
	c.files = source.NewLibrary(c.assets, catalog, o.WithTests)
	c.roleIDs = c.assets.Index(assets.Role).IDs()
	return c, nil
}

// Noting returns options with which [Open] adds to a list where it looks for packs and bases, whether or not they are there.
// That is for one who watches them, so the game's own files, which do not change, are left out.
func (o Options) Noting(places *[]string) Options {
	game, _ := pack.FindGame() // without one there is nothing to leave out
	opener := o.Opener
	o.Opener = func(place string) (*pack.Pack, error) {
		if place != game {
			*places = append(*places, place)
		}
		if opener == nil {
			return pack.Open(place)
		}
		return opener(place)
	}
	return o
}

func (o Options) openAll(sources []Source, base bool) (opened []*pack.Pack, err error) {
	for _, s := range sources {
		p, err := o.open(s, base)
		if err != nil {
			return nil, errors.Join(err, closeAll(opened))
		}
		p.Base, opened = base, append(opened, p)
	}
	return opened, nil
}

func (o Options) open(s Source, base bool) (p *pack.Pack, err error) {
	if s.Files != nil {
		return pack.FromFS(s.Place, s.Files)
	}
	if base && s.Place == pack.Game {
		if s.Place, err = pack.FindGame(); err != nil {
			return nil, err
		}
	}
	if o.Opener != nil {
		return o.Opener(s.Place)
	}
	return pack.Open(s.Place)
}

func closeAll(opened []*pack.Pack) (err error) {
	for _, p := range opened {
		err = errors.Join(err, p.Close())
	}
	return err
}

// SettingsErr returns the errors in the packs' settings, which bear on everything else, or nil.
func (c *Content) SettingsErr() error { return c.settingsErr }

// Close releases the archives. What has been compiled keeps working.
func (c *Content) Close() error { return closeAll(c.packs) }
