package crowd

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world/terrain"
)

// What a crowd has unless it says.
const (
	defaultWidth   = 2
	defaultSpacing = 2
	defaultSlowest = 1.1
	defaultFastest = 1.5
	defaultStride  = 1.4
	defaultIdle    = 2 // seconds
)

// The limits of a crowd, and of all together.
const (
	maxPoints     = 4096
	maxCaravan    = 256
	maxLaneBlocks = 1_000_000
	leastLeg      = 0.1 // blocks from one point to the next
)

type crowdFile struct {
	jsondoc.Source
	Map         jsondoc.Name               `refers:"map" doc:"The map that it walks on. Default: open flat ground."`
	HostTerrain bool                       `doc:"The game supplies the terrain, so the ground is not tested."`
	Route       jsondoc.Name               `as:"route" doc:"How it goes on from the last point. Default: Loop."`
	Points      []point                    `check:"required" doc:"The points that the curve goes through."`
	Width       float64                    `check:"above=0,max=64" doc:"The blocks that members spread across. Default: 2."`
	BothWays    bool                       `doc:"Half of them go the other way, and all keep to the right."`
	Count       int                        `check:"min=1,max=1000000" doc:"How many members it has."`
	Looks       jsondoc.OneOrMore[look]    `doc:"The looks from which each member draws one."`
	Caravan     jsondoc.OneOrMore[look]    `doc:"In place of Count and Looks: a look for each member, the leader first."`
	Spacing     float64                    `check:"min=0.1,max=1000" doc:"Blocks from one member of a caravan to the next. Default: 2."`
	Speed       jsondoc.OneOrMore[float64] `doc:"Blocks a second, or the least and the most. Default: [1.1, 1.5]; a caravan 1.1."`
	Seed        int64                      `doc:"With the id, it settles each member's look, speed and place."`
	hoursFile
}

type pointFile struct {
	jsondoc.Source
	At     []float64       `check:"required,min=-16000000,max=16000000" doc:"The place: [x, y, z], or [x, z] on the ground."`
	Width  float64         `check:"above=0,max=64" doc:"The crowd's width here, such as at a gate."`
	Halt   clock.Seconds   `doc:"The real seconds that each member stands here."`
	Clip   string          `doc:"What it plays meanwhile. Default: the look's Idle."`
	Facing schedule.Facing `doc:"Where it turns meanwhile: a point of the compass, or degrees clockwise from north."`
}

// point is a place, or an object with one.
type point struct {
	pointFile
	span diag.Span // of the place
}

// DecodeJSON implements [jsondoc.Decoder].
func (p *point) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	sound := jsondoc.Decode(v.Expand("a point", "At"), &p.pointFile, log, diag.Error)
	if p.span = p.Span("At"); sound && len(p.At) != 2 && len(p.At) != 3 {
		log.Error(diag.BadValue, p.span, "a place is [x, y, z], or [x, z] on the ground")
	}
}

func (p *point) flat() geom.Vec2 { return geom.Vec2{X: p.At[0], Z: p.At[len(p.At)-1]} }

func (p *point) height() (y float64, given bool) {
	if len(p.At) < 3 {
		return 0, false
	}
	return p.At[1], true
}

type lookFile struct {
	jsondoc.Source
	Look        string  `check:"required" doc:"A name for the game."`
	Weight      float64 `check:"above=0,max=1000000" doc:"How often it is drawn. Default: 1."`
	Spacing     float64 `check:"min=0.1,max=1000" doc:"Blocks behind the member before it, in a caravan."`
	Walk        string  `doc:"Its clip on the move. Default: Walk."`
	Idle        string  `doc:"Its clip at a pause. Default: Idle."`
	Stride      float64 `check:"min=0.01,max=1000" doc:"The blocks that one cycle of Walk covers. Default: 1.4."`
	IdleSeconds float64 `check:"min=0.01,max=1000" doc:"How long one cycle of Idle takes. Default: 2."`
}

// look is a name, or an object with one.
type look struct{ lookFile }

// DecodeJSON implements [jsondoc.Decoder].
func (l *look) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if jsondoc.Decode(v.Expand("a look", "Look"), &l.lookFile, log, diag.Error) && l.Look == "" {
		log.Error(diag.BadValue, l.Span("Look"), "a look needs a name")
	}
}

// Reader reads the crowds of some packs.
type Reader struct {
	Calendar *schedule.Calendar
	// Map returns a map's terrain. If it cannot, it has reported why.
	Map func(id jsondoc.Name) (*terrain.Terrain, bool)

	laid float64 // blocks of lanes so far
}

// Read returns the crowd in a file. If it cannot, it reports why and returns nil.
func (r *Reader) Read(id string, root *jsondoc.Value, log *diag.Log) *Crowd {
	var f crowdFile
	before, sound := log.Raised(), jsondoc.Decode(root, &f, log, diag.Error)
	c := &Crowd{ID: id, Source: f.Source}
	name := fnv.New64a()
	_, _ = name.Write([]byte(strings.ToLower(id))) // a hash takes any bytes
	c.seed = name.Sum64() + uint64(f.Seed)
	f.readRoute(c, log)
	grounded := true
	if f.Map.Text != "" {
		if c.Ground, grounded = r.Map(f.Map); f.HostTerrain {
			log.Error(diag.BrokenRule, f.Span("HostTerrain"), "a crowd walks on a Map or on the HostTerrain, and not on both")
		}
	}
	if !sound { // what was not read would be reported again as missing
		return nil
	}
	if c.hours = f.read(f.Source, r.Calendar, log); log.Raised() == before && c.hours != nil && !c.hours.ever() {
		log.Warn(diag.NeverApplies, f.Span("Days"), "the calendar has no such day, so the crowd is never out")
	}
	f.readMembers(c, log)
	f.readSpeed(c, log)
	if blocks := f.checkPoints(c, log); !grounded || log.Raised() > before || !r.lay(c, &f, blocks, log) {
		return nil
	}
	return c
}

func (f *crowdFile) readRoute(c *Crowd, log *diag.Log) {
	routes := []string{string(Loop), string(ThereAndBack), string(OneWay)}
	plain := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(cmp.Or(f.Route.Text, string(Loop)))
	if i := prose.Index(routes, plain); i >= 0 {
		c.Route = Route(routes[i])
	} else {
		log.Error(diag.BadValue, f.Route.Span, "Route is %s, and not %q", diag.Either(routes), f.Route.Text).Suggest(f.Route.Text, routes)
	}
}

// ignore warns of the keys that an object gives in vain.
func ignore(object jsondoc.Source, why string, log *diag.Log, keys ...string) {
	for _, key := range keys {
		if object.Has(key) {
			log.Warn(diag.IgnoredKey, object.Span(key), "%s does nothing %s", key, why)
		}
	}
}

func (f *crowdFile) readMembers(c *Crowd, log *diag.Log) {
	list, unused, why := f.Looks, "Spacing", "outside a Caravan"
	if c.Count, c.Caravan = f.Count, f.Has("Caravan"); c.Caravan {
		list, c.Count, unused, why = f.Caravan, len(f.Caravan), "Weight", "in a Caravan, which lists its members"
		ignore(f.Source, why, log, "Count", "Looks", "BothWays")
	} else if ignore(f.Source, why, log, unused); c.Route == ThereAndBack {
		ignore(f.Source, "on a route that is walked both ways already", log, "BothWays")
	}
	switch {
	case c.Caravan && (c.Count == 0 || c.Count > maxCaravan):
		log.Error(diag.Limit, f.Span("Caravan"), "a caravan has from 1 to %d members", maxCaravan)
	case c.Count == 0 || len(list) == 0:
		log.Error(diag.MissingAttribute, f.Span("Looks"), `a crowd needs a "Count" and at least one of "Looks", or else a "Caravan"`)
	}
	weights, behind := 0.0, 0.0
	for i, l := range list {
		ignore(l.Source, why, log, unused)
		if weights += cmp.Or(l.Weight, 1); i > 0 && c.Caravan {
			behind += cmp.Or(l.Spacing, f.Spacing, defaultSpacing)
		}
		c.Looks = append(c.Looks, Look{l.Look, cmp.Or(l.Walk, "Walk"), cmp.Or(l.Idle, "Idle"),
			cmp.Or(l.Stride, defaultStride), cmp.Or(l.IdleSeconds, defaultIdle), l.Span(""), weights, behind})
	}
}

func (f *crowdFile) readSpeed(c *Crowd, log *diag.Log) {
	switch speeds := f.Speed; {
	case speeds == nil && c.Caravan:
		c.Slowest, c.Fastest = defaultSlowest, defaultSlowest
	case speeds == nil:
		c.Slowest, c.Fastest = defaultSlowest, defaultFastest
	case len(speeds) == 0 || len(speeds) > 2 || slices.Min(speeds) < 0.1 || slices.Max(speeds) > 100:
		log.Error(diag.BadValue, f.Span("Speed"), "Speed is from 0.1 to 100 blocks a second: one number, or the least and the most")
	case c.Caravan && len(speeds) > 1:
		log.Error(diag.BadValue, f.Span("Speed"), "a caravan keeps together, so it has one Speed")
	default:
		c.Slowest, c.Fastest = slices.Min(speeds), slices.Max(speeds)
	}
}

// checkPoints returns about how long a lane is.
func (f *crowdFile) checkPoints(c *Crowd, log *diag.Log) (blocks float64) {
	// A loop may name its first point again, to close it.
	if last := len(f.Points) - 1; c.Route == Loop && last > 0 && f.Points[last].flat() == f.Points[0].flat() && f.Points[last].Keys() == 1 {
		f.Points = f.Points[:last]
	}
	switch count := len(f.Points); {
	case count > maxPoints:
		log.Error(diag.Limit, f.Span("Points"), "a route has at most %d points", maxPoints)
		return 0
	case count < 2:
		log.Error(diag.BadValue, f.Span("Points"), "a route needs at least 2 points")
		return 0
	case count < 3 && c.Route == Loop:
		log.Error(diag.BadValue, f.Span("Points"), "a loop needs at least 3 points").Help(`between two, set "Route" to %q or %q`, ThereAndBack, OneWay)
		return 0
	}
	for i := range f.Points {
		p := &f.Points[i]
		if p.Width = cmp.Or(p.Width, f.Width, defaultWidth); p.Halt == 0 {
			ignore(p.Source, "at a point without a Halt", log, "Clip", "Facing")
		}
		if _, given := p.height(); f.HostTerrain && !given {
			log.Error(diag.BadValue, p.span, "on the HostTerrain a place needs its height: [x, y, z]")
		}
		if i == len(f.Points)-1 && c.Route != Loop {
			break
		}
		next := &f.Points[(i+1)%len(f.Points)]
		leg := next.flat().Sub(p.flat()).Len()
		if blocks += leg + math.Abs(cmp.Or(next.Width, f.Width, defaultWidth)-p.Width); leg < leastLeg {
			log.Error(diag.BadValue, next.span, "seen from above, this point lies on the one before it").Note(p.span, "that is here")
		}
	}
	if c.Route == ThereAndBack {
		return blocks + blocks
	}
	return blocks
}
