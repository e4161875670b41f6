package schedule

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

const (
	defaultPause       = 10 // real seconds, at each of Spots
	defaultStrollSpeed = 1.4
	maxStops           = 64
)

// strollFile is the keys that give a location spots to go round.
type strollFile struct {
	Spots []stopFile     `doc:"Places to go round, with a pause at each."`
	Loop  []stopFile     `doc:"Places to go round without stopping."`
	Pause *clock.Seconds `doc:"The real seconds at each. Default: 10 for Spots, 0 for a Loop."`
	Speed float64        `check:"min=0.1,max=1000" doc:"Blocks a second, but no more than the NPC's WalkSpeed. Default: 1.4."`
}

// isStroll reports whether an object has one, or is without a key that it would otherwise need and has a slip for one.
func isStroll(v *jsondoc.Value, otherwise string) bool {
	has := func(test func(key string) bool) bool {
		return v.Kind == jsondoc.Object && slices.ContainsFunc(v.Items, func(m jsondoc.Value) bool { return m.Kind != jsondoc.Null && test(fold(m.Key)) })
	}
	return has(func(key string) bool { return key == "spots" || key == "loop" }) ||
		!has(func(key string) bool { return key == fold(otherwise) }) && has(func(key string) bool { return diag.Within(key, []string{"spots", "loop"}, 1) != "" })
}

// stopFile is a place, a LocationId, or an object with one of them.
type stopFile struct{ stopKeys }

type stopKeys struct {
	jsondoc.Source
	At         [3]float64     `check:"min=-16000000,max=16000000" doc:"The place: [x, y, z]."`
	LocationId jsondoc.Name   `refers:"location" doc:"A location, in place of At."`
	Pause      *clock.Seconds `doc:"The real seconds here."`
	Facing     Facing         `doc:"Where it turns meanwhile: a point of the compass, or degrees clockwise from north."`
	Animation  string         `doc:"What it plays meanwhile."`
}

// DecodeJSON implements [jsondoc.Decoder].
func (f *stopFile) DecodeJSON(v *jsondoc.Value, log *diag.Log) {
	key := "At"
	if v.Kind == jsondoc.String {
		key = "LocationId"
	}
	if jsondoc.Decode(v.Expand("a spot", key), &f.stopKeys, log, diag.Error) && f.Has("At") == f.Has("LocationId") {
		log.Error(diag.MissingAttribute, v.Span, `a spot needs either "At" or "LocationId"`)
	}
}

// unlaid is a location whose stroll may name others, and so waits until all are known.
type unlaid struct {
	*Location
	strollFile
	where whereFile
	pack  *pack.Pack
}

func (r *reader) addStroll(id jsondoc.Name, source jsondoc.Source, u unlaid, sound bool) *Location {
	r.claim("location", id, u.pack)
	u.Location = &Location{ID: id.Text, Source: source, Stroll: &Stroll{Speed: cmp.Or(u.Speed, defaultStrollSpeed)}, broken: !sound}
	r.book.locations[fold(id.Text)], r.strolls = u.Location, append(r.strolls, u)
	return u.Location
}

// layStrolls gives each its stops. One that is given in place becomes a location, so all that holds for those holds for it.
func (r *reader) layStrolls() {
	for _, u := range r.strolls {
		if before := r.log.Raised(); r.book.Location(u.ID) == u.Location {
			r.schedule = new(Schedule) // to gather what it needs
			sound := r.layStroll(&u)
			u.needs = r.schedule.needs
			u.broken = !sound || r.log.Raised() > before
		}
	}
}

func (r *reader) layStroll(u *unlaid) bool {
	list, pause := u.stops(r.log)
	if list == nil {
		return false
	}
	named, sound := make([]*Location, len(list)), true
	for i, f := range list {
		l := r.location(f.LocationId)
		if named[i] = l; l != nil && l.Stroll != nil {
			r.log.Error(diag.BadReference, f.LocationId.Span, "%s has spots of its own, so it cannot be one", l.ID)
		}
		sound = sound && (!f.Has("LocationId") || l != nil && !l.broken && l.Stroll == nil)
	}
	if !sound || !r.groundStroll(u, cmp.Or(named...)) {
		return false
	}
	for i, f := range list {
		stop := Stop{named[i], float64(*cmp.Or(f.Pause, pause)), geom.Vec2(f.Facing), f.Animation, f.Source}
		switch l := stop.Location; {
		case l == nil:
			stop.Location = r.placeStop(u, &f, i)
		case l.Ground != u.Ground:
			r.log.Error(diag.NoWay, f.LocationId.Span, "%s lies on %s, and the other spots on %s", l.ID, MapWords(l.Map), MapWords(u.Map)).Help("a world has one map")
		case len(list) > 1 && l == named[(i+len(list)-1)%len(list)] && (i > 0 || len(list) > 2):
			r.log.Error(diag.BadValue, f.LocationId.Span, "the spot before this one is %s too", l.ID)
		}
		for _, key := range []string{"Facing", "Animation"} {
			if f.Has(key) && stop.Pause == 0 {
				r.log.Warn(diag.IgnoredKey, f.Span(key), "%s does nothing at a spot without a Pause", key)
			}
		}
		u.Stroll.Stops = append(u.Stroll.Stops, stop)
	}
	u.At, u.AtSpan = u.Stroll.Stops[0].Location.At, cmp.Or(list[0].LocationId.Span, list[0].Span("At"))
	return true
}

// stops returns the spots and their usual pause, or reports why they make no stroll and returns nil.
func (u *unlaid) stops(log *diag.Log) (list []stopFile, pause *clock.Seconds) {
	key, list, pause := "Spots", u.Spots, cmp.Or(u.Pause, new(clock.Seconds(defaultPause)))
	if u.Loop != nil {
		key, list, pause = "Loop", u.Loop, cmp.Or(u.Pause, new(clock.Seconds))
	}
	// It may name its first spot again, to close it.
	if last := len(list) - 1; last > 1 && list[last].Keys() == 1 && list[last].At == list[0].At && strings.EqualFold(list[last].LocationId.Text, list[0].LocationId.Text) {
		list = list[:last]
	}
	switch at := u.Source.Span(key); {
	case u.Spots != nil && u.Loop != nil:
		log.Error(diag.BrokenRule, at, `give "Spots" or a "Loop", and not both`).Help(`a point of a loop may have a "Pause"`)
	case len(list) == 0:
		log.Error(diag.MissingAttribute, at, `give at least one of "Spots", or a "Loop"`)
	case len(list) > maxStops:
		log.Error(diag.Limit, at, "a stroll has at most %d spots", maxStops)
	case len(list) == 1 && *cmp.Or(list[0].Pause, pause) == 0:
		log.Error(diag.BadValue, at, "a loop needs at least 2 points")
	default:
		return list, pause
	}
	return nil, nil
}

// groundStroll puts a stroll on its map, which unless it says is that of a location that it names.
func (r *reader) groundStroll(u *unlaid, named *Location) bool {
	if named != nil && u.where == (whereFile{}) {
		u.Map, u.Ground, u.OnHostTerrain = named.Map, named.Ground, named.OnHostTerrain
		return true
	}
	u.Map, u.Ground, u.OnHostTerrain = u.where.Map.Text, r.survey(u.where.Map), *cmp.Or(u.where.HostTerrain, new(false))
	if u.OnHostTerrain && u.Map != "" {
		r.log.Error(diag.BrokenRule, u.where.Map.Span, "a location lies on a Map or on the HostTerrain, and not on both")
	}
	return u.Ground != nil
}

// placeStop returns the location of a spot that is given in place. The first is the stroll's own.
func (r *reader) placeStop(u *unlaid, f *stopFile, index int) *Location {
	l := u.Location
	if index > 0 {
		l = &Location{ID: fmt.Sprintf("%s.%d", u.ID, index+1), Map: u.Map, Ground: u.Ground, OnHostTerrain: u.OnHostTerrain, Source: f.Source}
		r.claim("location", jsondoc.Name{Text: l.ID, Span: f.Span("At")}, u.pack)
		r.book.locations[fold(l.ID)] = l
	}
	before := r.log.Raised()
	l.AtSpan, l.Facing = f.Span("At"), geom.Vec2(f.Facing)
	l.At = r.stand(l, geom.Vec3{X: f.At[0], Y: f.At[1], Z: f.At[2]}, l.AtSpan)
	l.broken = r.log.Raised() > before
	return l
}
