package monster

import (
	"cmp"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

type areaFile struct {
	Id jsondoc.Name `check:"required" defines:"area" doc:"In lower case, with underscores."`
	placeFile
	Monsters []struct {
		jsondoc.CamelCase
		Monster   jsondoc.Name `check:"required" refers:"monster" doc:"Its id."`
		Count     int          `check:"min=1,max=10000" doc:"How many, or how many groups. Default: 1."`
		GroupSize int          `check:"min=1,max=40" doc:"How many are linked in each group. Default: 1."`
	} `check:"required" doc:"Who lives here."`
	Elite         jsondoc.Name   `refers:"monster" doc:"The monster of which the area has exactly one elite."`
	RespawnS      *clock.Seconds `doc:"Real seconds from a death until another comes; 0 is never. Default: 60."`
	EliteRespawnS *clock.Seconds `doc:"The same for the elite. Default: 600."`
}

// The real seconds after which an area replaces a monster, unless it says.
const (
	defaultRespawn      = 60
	defaultEliteRespawn = 600
)

const maxDwellers = 100_000

func (r *reader) readArea(f *areaFile, a *Area) {
	r.checkID(f.Id, "an area")
	a.Place = r.readPlace(&f.placeFile)
	a.Respawn = float64(*cmp.Or(f.RespawnS, new(clock.Seconds(defaultRespawn))))
	a.EliteRespawn = float64(*cmp.Or(f.EliteRespawnS, new(clock.Seconds(defaultEliteRespawn))))
	total := 0
	for _, d := range f.Monsters {
		a.Dwellers = append(a.Dwellers, Dwellers{r.commoner(d.Monster, "live in an area"), cmp.Or(d.Count, 1), cmp.Or(d.GroupSize, 1)})
		total += cmp.Or(d.Count, 1) * cmp.Or(d.GroupSize, 1)
	}
	if total > maxDwellers {
		r.log.Error(diag.Limit, f.Span("monsters"), "an area has at most %d monsters", maxDwellers)
	}
	if elite := r.commoner(f.Elite, "be an elite"); elite != nil {
		a.Elite = elite.AsElite
	}
}

// commoner returns a monster that is no boss, or nil.
func (r *reader) commoner(id jsondoc.Name, what string) *Monster {
	switch m := r.bestiary.Monster(id.Text); {
	case id.Span.File == nil:
	case m == nil && r.lostMonsters:
		r.unsound = true
	case m == nil:
		r.log.Error(diag.MissingReference, id.Span, "there is no monster %q", id.Text).Suggest(id.Text, r.bestiary.IDs())
	case m.Boss != nil:
		r.log.Error(diag.BadReference, id.Span, "%s is a boss, which cannot %s", m.ID, what)
	default:
		r.unsound = r.unsound || m.Broken
		return m
	}
	return nil
}
