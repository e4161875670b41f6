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

	state string // the main one that it is used in, or "" for all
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

// Senses returns the widest of each kind that an outlook's body has in its state or, failing that, in any. It does not need the world.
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
	main, _, _ := strings.Cut(o.state, ".")
	for _, sense := range s.senses.of(id) {
		sense.Idle = sense.state != "" && sense.state != main
		if i := slices.IndexFunc(list, func(other Sense) bool { return other.Kind == sense.Kind }); i < 0 {
			list = append(list, sense)
		} else if best := list[i]; best.Idle && !sense.Idle || best.Idle == sense.Idle && cmp.Or(cmp.Compare(sense.Range, best.Range), cmp.Compare(sense.Angle, best.Angle)) > 0 {
			list[i] = sense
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
			list = appendSenses(nil, outline, "")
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

// stateNeeded returns the main state without which a sensor cannot match, or "".
func stateNeeded(p *role.Piece) (state string) {
	if !enabled(p) || p.Node.Builder.Kind != schema.Sensor {
		return ""
	} else if p.Type() == "State" {
		state, _, _ = strings.Cut(valueOf(p, "State").Str, ".")
	} else if p.Type() == "And" {
		for _, inner := range p.Pieces {
			state = cmp.Or(state, stateNeeded(inner))
		}
	}
	return state
}

func appendSenses(list []Sense, p *role.Piece, state string) []Sense {
	if !enabled(p) {
		return list
	}
	sense := Sense{Kind: Presence, Range: valueOf(p, "Range").Num, Angle: 360, state: state}
	switch name := p.Type(); {
	case p.Node.Builder.Kind == schema.Instruction:
		for _, inner := range p.Pieces {
			state = cmp.Or(state, stateNeeded(inner))
		}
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
		list = appendSenses(list, inner, state)
	}
	return list
}
