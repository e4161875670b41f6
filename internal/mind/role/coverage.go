package role

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
)

// Coverage records which states and instructions NPCs reach. It works through builders
// that take the place of the usual ones, so a program compiled without them pays nothing.
// Any number of worlds may run at once. The zero Coverage is ready to use.
type Coverage struct {
	mutex sync.Mutex
	spots map[spotKey]*spot
	open  map[*compiler]map[uint32]stateUse // by state, for the roles being compiled
}

// Spot is a state of a role or a template, or an instruction of any file. It counts once, however many roles share it.
type Spot struct {
	State   bool
	Of      string // the id of a state's role or template
	Name    string // a state as Main.Sub, or an instruction in a few words
	At      diag.Span
	Base    bool // it belongs to a base
	Reached bool
}

type spot struct {
	Spot
	reached atomic.Bool
}

type spotKey struct {
	path, state string
	start       int32
}

// stateUse is where a role first senses and first sets a state.
type stateUse struct{ sensed, set diag.Span }

func (s *spot) mark() {
	if s != nil && !s.reached.Load() { // reading alone keeps the workers from fighting over a cache line
		s.reached.Store(true)
	}
}

// Spots returns those of every role compiled so far, by file and place.
func (v *Coverage) Spots() (list []Spot) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, s := range v.spots {
		list = append(list, s.Spot)
		list[len(list)-1].Reached = s.reached.Load()
	}
	slices.SortFunc(list, func(a, b Spot) int {
		return cmp.Or(cmp.Compare(a.At.Path(), b.At.Path()), cmp.Compare(a.At.Start, b.At.Start), cmp.Compare(a.Of, b.Of), cmp.Compare(a.Name, b.Name))
	})
	return list
}

// Builders returns those to add to a catalog. The programs that come of them have the same layout and behaviour.
func (v *Coverage) Builders() (list []*schema.Builder) {
	v.spots, v.open = map[spotKey]*spot{}, map[*compiler]map[uint32]stateUse{}
	wrap := func(after func(*Attrs, any), builders ...*schema.Builder) {
		for _, b := range builders {
			marking := *b
			marking.Build = func(a *Attrs) any {
				built := b.Build.(func(*Attrs) any)(a)
				if built != nil {
					v.mutex.Lock()
					defer v.mutex.Unlock()
					after(a, built)
				}
				return built
			}
			list = append(list, &marking)
		}
	}
	wrap(v.instruction, plainInstruction, randomInstruction, localInstruction)
	wrap(v.sensor, stateSensor)
	wrap(v.action, stateAction, parentState)
	wrap(v.role, generic, abstract)
	return list
}

func (v *Coverage) spot(key spotKey, s Spot) *spot {
	if v.spots[key] == nil {
		v.spots[key] = &spot{Spot: s}
	}
	return v.spots[key]
}

func (v *Coverage) instruction(a *Attrs, built any) {
	in, at := built.(*instruction), a.node.Span
	s := v.spot(spotKey{path: at.Path(), start: at.Start}, Spot{Name: sketchInstruction(a.node), At: at, Base: at.File.Base})
	sensor := in.sensor
	if a.c.place.Section != schema.InInstructions && a.c.frames[a.c.depth-2].builder.Kind == schema.Role {
		sensor = nil // the top of a section, which [probed] has walked
	}
	in.sensor = func(n *NPC) bool {
		matches := sensor == nil || sensor(n)
		if matches {
			s.mark()
		}
		return matches
	}
}

func (v *Coverage) use(c *compiler, ref *stateRef, change func(*stateUse)) {
	if ref.cell != stateCell {
		return // a component's own state shows in its instructions
	}
	if v.open[c] == nil {
		v.open[c] = map[uint32]stateUse{}
	}
	use := v.open[c][ref.value]
	change(&use)
	v.open[c][ref.value] = use
}

func (v *Coverage) sensor(a *Attrs, _ any) {
	v.use(a.c, a.sensed, func(u *stateUse) { u.sensed = cmp.Or(u.sensed, a.sensed.state.Span) })
}

func (v *Coverage) action(a *Attrs, built any) {
	state := a.node.Field("State").States[0]
	ref, _ := a.c.imported(state)
	if a.builder.Name == stateAction.Name {
		ref = a.c.bind(state)
	}
	v.use(a.c, &ref, func(u *stateUse) { u.set = cmp.Or(u.set, state.Span) })
	if action := built.(*Action); ref.cell == stateCell {
		// The state may be left again before the next tick would see it.
		run, s := action.Run, v.state(a.c, ref.value)
		action.Run = func(n *NPC) bool { s.mark(); return run(n) }
	}
}

// state returns the spot of a state, which belongs to the file that has the role's body.
func (v *Coverage) state(c *compiler, word uint32) *spot {
	var file *source.File
	for s := c.scope; s != nil && file == nil; s = s.caller {
		if s.file.Class == schema.Role {
			file = s.file
		}
	}
	name := c.program.states.name(word)
	return v.spot(spotKey{path: file.Path(), state: name}, Spot{State: true, Of: file.ID, Name: name, At: file.Body.Span, Base: file.Pack.Base})
}

func (v *Coverage) role(a *Attrs, _ any) {
	c, p, uses := a.c, a.c.program, v.open[a.c]
	delete(v.open, c)
	spots := make([]*spot, len(p.states.names))
	for key, word := range p.states.words {
		use := uses[word]
		// Sensing a main state numbers its default sub-state, though the role may only ever enter others.
		if key[1] == p.states.defaultSub && word != p.start && use.set.File == nil &&
			slices.ContainsFunc(p.states.names, func(name string) bool { return name != p.states.name(word) && strings.HasPrefix(name, key[0]+".") }) {
			continue
		}
		s := v.state(c, word)
		if spots[word&^mainMask] = s; s.At.Path() == a.node.Span.Path() && s.At.Start == a.node.Span.Start {
			s.At = cmp.Or(use.sensed, use.set, s.At)
		}
	}
	// Others set states too: a flock, a scenario, the state evaluator.
	look := func(n *NPC) { spots[*n.Word(stateCell)&^mainMask].mark() }
	p.onSpawn = append(p.onSpawn, look)
	p.instructions = slices.Insert(p.instructions, 0, &instruction{sensor: func(n *NPC) bool { look(n); return false }})
	p.interaction, p.death = probed(p.interaction), probed(p.death)
}

// probed has the top instruction of a section, whose sensor is never tested, leave its mark all the same.
func probed(top *instruction) *instruction {
	if top == nil {
		return nil
	}
	inner := *top
	inner.stateMask, inner.stateIs, inner.once, inner.tree, inner.counts = 0, 0, 0, false, false
	return &instruction{once: top.once, children: []*instruction{&inner}}
}
