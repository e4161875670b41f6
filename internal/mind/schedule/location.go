package schedule

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world/terrain"
)

const (
	// MaxCapacity is the most seats that a location has.
	MaxCapacity = 200
	// Spread is the farthest, in blocks, that a seat or a standing spot lies from its location.
	Spread = 16
)

// Location is a place that blocks are held at.
type Location struct {
	ID     string
	Number int32 // its index among the book's
	Map    string
	Ground *Survey // of the map
	// OnHostTerrain says that only the host knows the ground there.
	OnHostTerrain bool
	At            geom.Vec3
	Facing        geom.Vec2 // zero for no way in particular
	Capacity      int       // 0: there is room for all, and nobody needs a seat
	Seats         []Spot    // those that the file places; the rest lie around At
	Activities    []string  // empty: any
	Stroll        *Stroll   // nil unless it has spots to go round; At is then the first
	Source        jsondoc.Source
	AtSpan        diag.Span   // the text that places it
	SeatSpans     []diag.Span // and each of Seats

	users  int // the schedules that can come here
	broken bool
	needs  []*diag.File // other files whose errors break it
}

// Spot is where one NPC stands.
type Spot struct {
	At     geom.Vec3
	Facing geom.Vec2
}

// Supports reports whether an activity can be done here. Idling can anywhere.
func (l *Location) Supports(a *Activity) bool {
	return len(l.Activities) == 0 || strings.EqualFold(a.Type, idling.Type) || slices.ContainsFunc(l.Activities, func(name string) bool {
		return foldActivity(name) == foldActivity(a.Type) || foldActivity(name) == foldActivity(a.Name) || strings.EqualFold(name, a.ActivityTag)
	})
}

type locationsFile struct {
	jsondoc.Source
	whereFile
	Locations []locationEntry `check:"required" doc:"The places that blocks can name."`
}

type whereFile struct {
	Map         jsondoc.Name `refers:"map" doc:"The map that the places lie on. Default: open flat ground."`
	HostTerrain *bool        `doc:"The game supplies the terrain, so the ground is not tested."`
}

// within fills in what a whole file gives.
func (f whereFile) within(file whereFile) whereFile {
	return whereFile{cmp.Or(f.Map, file.Map), cmp.Or(f.HostTerrain, file.HostTerrain)}
}

// locationEntry is a location with a place, or with a stroll.
type locationEntry struct {
	locationFile
	stroll *strollFile
}

type strollEntry struct {
	jsondoc.Source
	LocationId jsondoc.Name `check:"required" defines:"location" doc:"Starts with location."`
	whereFile
	strollFile
	Activities jsondoc.OneOrMore[string] `refers:"activity" as:"activity" doc:"The names, types or tags of those that can be done here. Default: any."`
}

// DecodeJSON implements [jsondoc.Decoder].
func (e *locationEntry) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	if v = v.Called("an entry of Locations"); !isStroll(v, "At") {
		jsondoc.Decode(v, &e.locationFile, log, diag.Error)
		return
	}
	var f strollEntry
	jsondoc.Decode(v, &f, log, diag.Error)
	e.Source, e.LocationId, e.whereFile, e.Activities, e.stroll = f.Source, f.LocationId, f.whereFile, f.Activities, &f.strollFile
}

type locationFile struct {
	LocationId jsondoc.Name `check:"required" defines:"location" doc:"Starts with location."`
	whereFile
	spotFile
	Capacity   int                       `check:"min=1,max=200" doc:"How many seats, beds or stations it has. Default: room for all."`
	Seats      []spotFile                `doc:"Places the seats by hand, within 16 blocks."`
	Activities jsondoc.OneOrMore[string] `refers:"activity" as:"activity" doc:"The names, types or tags of those that can be done here. Default: any."`
}

type spotFile struct {
	jsondoc.Source
	At     [3]float64 `check:"required,min=-16000000,max=16000000" doc:"Where the feet are: [x, y, z]."`
	Facing Facing     `doc:"A point of the compass, or degrees clockwise from north."`
}

func (f *spotFile) spot() Spot {
	return Spot{geom.Vec3{X: f.At[0], Y: f.At[1], Z: f.At[2]}, geom.Vec2(f.Facing)}
}

// Facing is a point of the compass, or degrees clockwise from north.
type Facing geom.Vec2

var compass = strings.Fields("North NorthEast East SouthEast South SouthWest West NorthWest")

// DecodeJSON implements [jsondoc.Decoder].
func (f *Facing) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	degrees, plain := v.Num, strings.NewReplacer("-", "", " ", "", "_", "").Replace(v.Str)
	if v.Kind != jsondoc.Number {
		point := max(prose.Index(compass, plain),
			slices.Index(strings.Fields("N NE E SE S SW W NW"), strings.ToUpper(plain)))
		if degrees = float64(point * 45); point < 0 {
			log.Error(diag.BadValue, v.Span, "Facing is a point of the compass, or degrees clockwise from north, and not %s", v.Describe()).Suggest(v.Str, compass)
			return
		}
	}
	sin, cos := geom.SinCos(math.Mod(degrees, 360))
	*f = Facing{X: sin, Z: -cos}
}

// readLocations reads one file of the Locations folder.
func (r *reader) readLocations(entry pack.Entry) {
	var file locationsFile
	root, lost := r.read(entry)
	if r.lostLocations = append(r.lostLocations, lost...); root == nil {
		return
	}
	outcome := r.decode(root, &file)
	if !outcome.sound && (len(file.Locations) == 0 || slices.ContainsFunc(file.Locations, func(f locationEntry) bool { return f.LocationId.Span.File == nil })) {
		r.lostLocations = append(r.lostLocations, root.Span.File)
	}
	// An error outside the list may be about the ground of all.
	list := file.Span("Locations")
	grounded := !slices.ContainsFunc(outcome.at, func(at int32) bool { return at < list.Start || at >= list.End })
	for i := range file.Locations {
		f := &file.Locations[i]
		if f.LocationId.Span.File == nil {
			continue
		}
		before, spot := r.log.Raised(), f.spot()
		checkID(f.LocationId, "LocationId", LocationPrefix, r.log)
		where := f.within(file.whereFile)
		if f.stroll != nil {
			r.addStroll(f.LocationId, f.Source, unlaid{strollFile: *f.stroll, where: where, pack: entry.Pack}, outcome.sound && r.log.Raised() == before).Activities = f.Activities
			continue
		}
		r.claim("location", f.LocationId, entry.Pack)
		l := &Location{ID: f.LocationId.Text, Map: where.Map.Text, Ground: r.survey(where.Map), At: spot.At, Facing: spot.Facing, Source: f.Source, AtSpan: f.Span("At"),
			OnHostTerrain: *cmp.Or(where.HostTerrain, new(false)), Capacity: cmp.Or(f.Capacity, len(f.Seats)), Activities: f.Activities}
		if grounded && outcome.spares(f.Source) && l.Ground != nil {
			r.placeLocation(l, &f.locationFile)
		}
		l.broken = !outcome.sound || l.Ground == nil || r.log.Raised() > before
		r.book.locations[fold(l.ID)] = l
	}
}

func (r *reader) placeLocation(l *Location, f *locationFile) {
	if l.OnHostTerrain && l.Map != "" {
		r.log.Error(diag.BrokenRule, f.LocationId.Span, "a location lies on a Map or on the HostTerrain, and not on both")
	}
	if len(f.Seats) > min(l.Capacity, MaxCapacity) {
		r.log.Error(diag.BadValue, f.Span("Seats"), "%d Seats are more than the Capacity, which is %d", len(f.Seats), min(l.Capacity, MaxCapacity))
		return
	}
	before := r.log.Raised()
	l.At = r.stand(l, l.At, f.Span("At"))
	for i := range f.Seats {
		seat, at := f.Seats[i].spot(), f.Seats[i].Span("At")
		seat = Spot{r.stand(l, seat.At, at), cmp.Or(seat.Facing, l.Facing)}
		if seat.At.Dist(l.At) > Spread {
			r.log.Error(diag.BadValue, at, "a seat must lie within %d blocks of its location", Spread)
		} else if slices.ContainsFunc(l.Seats, func(other Spot) bool { return other.At.Cell() == seat.At.Cell() }) {
			r.log.Error(diag.DuplicateID, at, "two seats lie in one block")
		}
		l.Seats, l.SeatSpans = append(l.Seats, seat), append(l.SeatSpans, at)
	}
	if r.log.Raised() > before || l.OnHostTerrain {
		return
	}
	for i, seat := range l.Seats {
		if !l.Ground.Between(l.At, seat.At).Found {
			r.log.Error(diag.NoWay, f.Seats[i].Span("At"), "no way leads from %s to this seat", l.ID)
		}
	}
	if l.Capacity > max(len(l.Seats), 1) {
		if room := len(l.Ground.lay(l).Seats); room < l.Capacity {
			r.log.Error(diag.NotWalkable, f.Span("Capacity"), "there is room for only %d around %s, and not for %d", room, l.ID, l.Capacity)
		}
	}
}

// stand returns where someone stands who is sent to a place, and reports it if nobody can.
func (r *reader) stand(l *Location, at geom.Vec3, span diag.Span) geom.Vec3 {
	if l.OnHostTerrain {
		return at
	}
	spot, ok := l.Ground.footing(at)
	if ok {
		return spot
	}
	ground, problem := l.Ground.terrain, "is inside a block, or too close to one"
	top := ground.Lift(at, &Walker)
	floor, _ := ground.FloorBelow(top, &Walker, 4*geom.MaxCoordinate)
	if top.Y == at.Y {
		if problem = "is in deep water"; ground.WaterAt(geom.Vec3{X: at.X, Y: floor, Z: at.Z}) == terrain.Deep {
			floor = at.Y
		} else {
			problem = "is in the air"
		}
	}
	d := r.log.Error(diag.NotWalkable, span, "nobody can stand here at %s: the place %s", l.ID, problem)
	if l.Map == "" {
		d.Help(`without "Map" the ground is flat, at y = 0; if the game supplies the terrain, set "HostTerrain": true`)
	} else if floor != at.Y {
		d.Help("on the map %s, the ground there is at y = %v", l.Map, floor)
	}
	return at
}

// survey returns that of a map, or nil if the map does not load.
func (r *reader) survey(id jsondoc.Name) *Survey {
	if s := r.surveys[fold(id.Text)]; s != nil {
		return s
	}
	ground := terrain.New(terrain.Grass)
	if id.Text != "" {
		var ok bool
		if ground, ok = r.Map(id); !ok {
			return nil
		}
	}
	r.surveys[fold(id.Text)] = NewSurvey(ground)
	return r.surveys[fold(id.Text)]
}

func (r *reader) needLocation(l *Location) {
	if l.broken {
		r.need(l.Source.Span("").File)
		r.need(l.needs...)
	}
}

// location binds an id to the registry.
func (r *reader) location(id jsondoc.Name) *Location {
	l := r.book.locations[fold(id.Text)]
	switch {
	case id.Span.File == nil:
	case l != nil:
		r.needLocation(l)
	case r.lostLocations != nil:
		r.need(r.lostLocations...)
	default:
		d := r.log.Error(diag.MissingReference, id.Span, "there is no location %q", id.Text).Help("add it to a file in the Locations folder")
		if meant := r.book.Location(LocationPrefix + id.Text); meant != nil {
			d.Help("did you mean %q?", meant.ID)
		} else {
			r.suggest(d, id.Text, len(r.book.Locations), r.book.LocationIDs)
		}
	}
	return l
}
