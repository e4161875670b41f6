package avatar

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/mind/monster/lair"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/world"
)

// The sorts of what can be put in a world. An area only opens at the start of one.
const (
	Role        = "role"
	Monster     = "monster"
	Townsperson = "townsperson"
	Item        = "item"
	Area        = "area"
	Player      = "player"
)

// MaxCount is the most that one order brings.
const MaxCount = 10_000

// Palette is what some packs have to choose from.
type Palette struct {
	Things   []Thing  `json:"things"` // the packs' own come first
	Flocks   []string `json:"flocks"`
	Weathers []string `json:"weathers"`
	Dates    []string `json:"dates"` // of note
	Weights  []string `json:"weights"`
}

// Thing is one that can be put in a world.
type Thing struct {
	Sort  string `json:"sort"`
	ID    string `json:"id"`
	Note  string `json:"note,omitempty"`
	Base  bool   `json:"base,omitempty"`  // it is of a base
	Elite bool   `json:"elite,omitempty"` // it has one
	Map   string `json:"map,omitempty"`   // of an area
}

// PaletteOf reads every role of the packs and their bases, as far as its type.
func PaletteOf(c *content.Content) *Palette {
	files, calendar := c.RoleFiles(new(diag.Log)), c.Calendar()
	p := &Palette{Things: []Thing{}, Flocks: append([]string{}, files.Assets().Index(assets.Flock).IDs()...), Weathers: calendar.Weathers, Weights: world.Weights, Dates: []string{}}
	own := files.Assets().Index(assets.Role).Own()
	for _, id := range c.RoleIDs() {
		if f := files.Peek(id); f != nil && f.Spawnable() {
			p.Things = append(p.Things, Thing{Sort: Role, ID: id, Base: !slices.Contains(own, id)})
		}
	}
	items := slices.Concat(c.Supply().Items, c.Quests().Names(quest.ItemVar), files.Assets().Index(assets.Item).Own())
	for _, m := range c.Bestiary().Monsters {
		if !m.Broken {
			p.Things = append(p.Things, Thing{Sort: Monster, ID: m.ID, Note: fmt.Sprintf("%s, level %d", m.Name, m.Level), Base: !m.Own, Elite: m.AsElite != nil})
		}
	}
	for _, s := range c.Book().Schedules {
		if !s.Broken {
			p.Things = append(p.Things, Thing{Sort: Townsperson, ID: s.ID, Note: s.NpcID, Base: !s.Own})
		}
	}
	sound := c.SiteIDs()
	for _, site := range lair.Sites(c.Bestiary()) {
		if slices.Contains(sound, site.ID()) {
			p.Things = append(p.Things, Thing{Sort: Area, ID: site.ID(), Note: site.Place().Map, Map: site.Place().Map})
		}
	}
	slices.Sort(items)
	listed := map[string]bool{}
	for i, id := range slices.Concat(items, files.Assets().Index(assets.Item).IDs()) {
		if key := strings.ToLower(id); !listed[key] {
			p.Things, listed[key] = append(p.Things, Thing{Sort: Item, ID: id, Base: i >= len(items)}), true
		}
	}
	rank := map[bool]int{true: 1}
	slices.SortStableFunc(p.Things, func(a, b Thing) int { return rank[a.Base] - rank[b.Base] })
	if p.Weathers == nil {
		p.Weathers = schedule.CommonWeathers
	}
	for day := range calendar.YearDays() {
		for _, occasion := range calendar.Occasions(day) {
			if _, err := calendar.ParseDate(occasion); err == nil && !slices.Contains(p.Dates, occasion) {
				p.Dates = append(p.Dates, occasion)
			}
		}
	}
	for _, season := range calendar.Seasons {
		p.Dates = append(p.Dates, season.Name+" 1")
	}
	return p
}

// Order is something to put at a place. The ID of a player is its name.
type Order struct {
	Sort, ID, Flock string
	At              [3]float64
	Count           int
	Elite           bool
}

// Entry returns the list of a scenario that the order belongs in, its entry there, and the name of the first whom that brings.
// An item is a step, and has no list.
func (o *Order) Entry(l *scenario.Live) (list, entry, first string, err error) {
	if o.Count < 0 || o.Count > MaxCount {
		return "", "", "", fmt.Errorf("the count is from 1 to %d", MaxCount)
	}
	at, list, wanted, key := place(geom.Vec3{X: o.At[0], Y: o.At[1], Z: o.At[2]}), scenario.NPCsKey, strings.ToLower(o.ID), ""
	switch o.Sort {
	case Item:
		return "", object("Do", `"Drop"`, "Item", quote(o.ID), "At", at), "", nil
	case Player:
		list, wanted = scenario.PlayersKey, cmp.Or(o.ID, "player")
	case Role:
		key = "Role"
	case Monster:
		key = "Monster"
	case Townsperson:
		if key = "Schedule"; l.World().Content.Book().Schedule(o.ID) != nil {
			npc := l.World().Content.Book().Schedule(o.ID).NpcID
			wanted = npc[strings.LastIndex(npc, ".")+1:]
		}
	default:
		return "", "", "", fmt.Errorf("no %q can be put in a world", o.Sort)
	}
	first = l.FreeName(wanted)
	pairs := []string{"Name", quote(first)}
	if key != "" {
		pairs = append(pairs, key, quote(o.ID), "Flock", quote(o.Flock))
	}
	if pairs = append(pairs, "At", at); o.Elite {
		pairs = append(pairs, "Elite", "true")
	}
	if o.Count > 1 { // each has about 30 square blocks
		pairs = append(pairs, "Count", strconv.Itoa(o.Count), "Spread", prose.Round(math.Ceil(3*math.Sqrt(float64(o.Count-1))), 2))
	}
	if o.Count > 1 || o.Flock != "" {
		first += "#1"
	}
	return list, object(pairs...), first, nil
}
