package scene

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/mind/schedule/town"
	"github.com/throng/throng/internal/world"
)

// SenseKind is the sort of a sense. A role has only sensors, which are told apart by their filters.
type SenseKind string

// The kinds.
const (
	Sight    SenseKind = "sight"   // a search that needs a view sector or a line of sight
	Hearing  SenseKind = "hearing" // one that minds how the other moves
	Presence SenseKind = "senses"  // any other
	Anger    SenseKind = "aggro"   // a monster's
	Tether   SenseKind = "leash"   // around its home
)

// Sense is how far something reaches.
type Sense struct {
	Kind  SenseKind `json:"kind"`
	Range float64   `json:"range"`
	Angle float64   `json:"angle"` // from one side to the other, in degrees
	// Idle says that only other states than the present one use it.
	Idle bool `json:"idle"`

	when
}

// when is what must hold for a sensor to be asked.
type when struct {
	main, sub string // the state, or "" for any
	guards    int    // how many other sensors must match first
}

// senses keeps those of each role, since they take a compile to find.
type senses struct {
	content *content.Content
	files   *source.Library
	byRole  map[string][]Sense
}

func (s *senses) use(c *content.Content) {
	if s.content != c {
		*s = senses{content: c, byRole: map[string][]Sense{}}
	}
}

// Senses returns one of each kind that an outlook's body has in its state or, failing that, in any: the widest of those
// that the fewest other sensors guard. It returns all the leashes of its state. It does not need the world.
func (s *Scene) Senses(o *Outlook) (list []Sense) {
	if o.species == nil || o.species.Class == world.Player {
		return nil
	} else if m := brain.MonsterOf(o.species); m != nil {
		if m.Tree.Sight > 0 {
			list = append(list, Sense{Kind: Anger, Range: m.Tree.Sight, Angle: 360})
		}
		return append(list, Sense{Kind: Tether, Range: m.LeashRadius, Angle: 360})
	}
	id := o.species.Name
	if town.ScheduleOf(o.species) != nil {
		id = o.species.Role
	}
	main, sub, _ := strings.Cut(o.state, ".")
	const afterAll = 1 << 20
	all := slices.Clone(s.senses.of(id))
	for i := range all {
		sense := &all[i]
		// A component's states have names of their own, so another sub-state is only less likely.
		if sense.sub != "" && sense.sub != sub && sense.sub != source.DefaultSubState {
			sense.guards++
		}
		if sense.Idle = sense.main != "" && sense.main != main; sense.Idle {
			sense.guards += afterAll
		}
	}
	slices.SortStableFunc(all, func(a, b Sense) int {
		return cmp.Or(cmp.Compare(a.guards, b.guards), cmp.Compare(b.Range, a.Range), cmp.Compare(b.Angle, a.Angle))
	})
	for _, sense := range all {
		if !slices.ContainsFunc(list, func(better Sense) bool {
			return better.Kind == sense.Kind && (sense.Kind != Tether || sense.Idle || better.Range == sense.Range)
		}) {
			list = append(list, sense)
		}
	}
	return list
}

func (s *senses) of(id string) []Sense {
	list, known := s.byRole[id]
	if known || id == "" {
		return list
	}
	if s.files == nil {
		s.files = s.content.RoleFiles(new(diag.Log))
	}
	if file := s.files.File(id); file != nil && file.Body != nil {
		if outline := role.Outline(s.files, file); outline != nil {
			list = appendSenses(nil, outline, when{})
		}
	}
	s.byRole[id] = list
	return list
}

// valueOf returns what an attribute comes to, which is zero if it is not given.
func valueOf(p *role.Piece, name string) *expr.Value {
	for _, v := range p.Values {
		if v.Attr.Name == name && v.Value != nil {
			return v.Value
		}
	}
	return new(expr.Value)
}

func enabled(p *role.Piece) bool {
	return p.Node != nil && !slices.ContainsFunc(p.Values, func(v role.Effective) bool { return v.Attr == p.Node.Builder.Switch && !v.Value.True() })
}

// within returns the first piece of a type, at any depth.
func within(p *role.Piece, name string) *role.Piece {
	if !enabled(p) {
		return nil
	} else if p.Type() == name {
		return p
	}
	for _, inner := range p.Pieces {
		if found := within(inner, name); found != nil {
			return found
		}
	}
	return nil
}

// after returns what holds once a piece has matched, if that is a sensor.
func (w when) after(p *role.Piece) when {
	if !enabled(p) || p.Node.Builder.Kind != schema.Sensor {
		return w
	}
	switch p.Type() {
	case "Any":
	case "State":
		main, sub, _ := strings.Cut(valueOf(p, "State").Str, ".")
		w.main, w.sub = cmp.Or(w.main, main), cmp.Or(w.sub, sub)
	case "And":
		for _, inner := range p.Pieces {
			w = w.after(inner)
		}
	default:
		w.guards++
	}
	return w
}

func appendSenses(list []Sense, p *role.Piece, w when) []Sense {
	if !enabled(p) {
		return list
	}
	sense := Sense{Kind: Presence, Range: valueOf(p, "Range").Num, Angle: 360, when: w}
	switch name := p.Type(); {
	case p.Node.Builder.Kind == schema.Instruction && slices.ContainsFunc(p.Pieces, joinsFlock): // it only looks for company
		return list
	case p.Node.Builder.Kind == schema.Instruction || name == "And":
		for _, inner := range p.Pieces {
			list, w = appendSenses(list, inner, w), w.after(inner)
		}
		return list
	case p.Node.Builder.Kind != schema.Sensor:
	case name == "Not": // that nobody is near, or that it is nearly home, is no sense
		return list
	case name == "Leash":
		sense.Kind = Tether
		return append(list, sense)
	case (name == "Mob" || name == "Player") && !valueOf(p, "OnlyLockedTarget").True():
		if sector := within(p, "ViewSector"); sector != nil {
			sense.Kind, sense.Angle = Sight, cmp.Or(valueOf(sector, "ViewSector").Num, 360)
		} else if within(p, "MovementState") != nil {
			sense.Kind = Hearing
		} else if within(p, "LineOfSight") != nil {
			sense.Kind = Sight
		}
		return append(list, sense)
	}
	for _, inner := range p.Pieces {
		list = appendSenses(list, inner, w)
	}
	return list
}

func joinsFlock(p *role.Piece) bool {
	return enabled(p) && p.Node.Builder.Kind != schema.Instruction && within(p, "JoinFlock") != nil
}
