package role

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/mind/role/source"
	"github.com/throng/throng/internal/world"
)

// A state is one word: its main state's number above its own.
const (
	mainShift = 16
	mainMask  = math.MaxUint16 << mainShift
)

// stateTable numbers a role's states.
type stateTable struct {
	defaultSub string
	names      []string // as Main.Sub
	words      map[[2]string]uint32
	mains      map[string]uint32
}

func (t *stateTable) name(word uint32) string { return t.names[word&^mainMask] }

func (t *stateTable) find(name string) (uint32, bool) {
	main, sub, _ := strings.Cut(name, ".")
	word, ok := t.words[[2]string{main, cmp.Or(sub, t.defaultSub)}]
	return word, ok
}

func (t *stateTable) main(name string) uint32 {
	if t.mains == nil {
		t.mains, t.words = map[string]uint32{}, map[[2]string]uint32{}
	}
	if _, known := t.mains[name]; !known {
		t.mains[name] = uint32(len(t.mains)) << mainShift
	}
	return t.mains[name]
}

func (t *stateTable) word(s source.State) uint32 {
	key := [2]string{s.Main, cmp.Or(s.Sub, t.defaultSub)}
	word, known := t.words[key]
	if !known {
		word = t.main(s.Main) | uint32(len(t.names))
		t.words[key], t.names = word, append(t.names, key[0]+"."+key[1])
	}
	return word
}

// stateRef is a state of the role, or of one copy of a component.
type stateRef struct {
	cell  Cell
	value uint32 // what setting it writes
	mask  uint32 // what sensing it compares
	state source.State
}

func (r *stateRef) holds(n *NPC) bool { return (*n.Word(r.cell)^r.value)&r.mask == 0 }

// bind gives a state of the current file its numbers.
func (c *compiler) bind(s source.State) stateRef {
	ref := stateRef{mask: math.MaxUint32, state: s}
	if s.Main != "" {
		if len(c.program.states.names) == math.MaxUint16 {
			c.log.Error(diag.Limit, s.Span, "the role passes the limit of %d states", math.MaxUint16)
			panic(abandon{})
		}
		if ref.value = c.program.states.word(s); s.Sub == "" {
			ref.mask = mainMask
		}
		return ref
	}
	home := c.scope.home
	if home.ownState == 0 {
		home.ownState, home.ownStates = c.remember(1), []string{home.file.DefaultState}
		if home.file.ResetOnStateChange {
			c.program.ownStates = append(c.program.ownStates, home.ownState)
		}
	}
	if !slices.Contains(home.ownStates, s.Sub) {
		home.ownStates = append(home.ownStates, s.Sub)
	}
	ref.cell, ref.value = home.ownState, uint32(slices.Index(home.ownStates, s.Sub))
	return ref
}

// imported returns what an alias of the current component is bound to.
func (c *compiler) imported(s source.State) (stateRef, bool) {
	home := c.scope.home
	if i := slices.Index(home.file.Imports, s.Main); i >= 0 && i < len(home.exports) {
		return home.exports[i], true
	}
	return stateRef{}, false
}

// export binds a component's aliases, by position, to the states that its user gives.
func (c *compiler) export(s *scope, ref *source.Ref) {
	if imports := s.file.Imports; len(imports) != len(ref.Exports) {
		d := c.log.Error(diag.BadState, ref.ExportsAt, "%s imports %d states, but _ExportStates gives it %d", s.file.ID, len(imports), len(ref.Exports))
		if declared := s.file.Root.Get("Parameters").Get("_ImportStates"); declared != nil {
			d.Note(declared.Span, "it imports %v, in that order", imports)
		}
		c.report(d)
	}
	for _, state := range ref.Exports {
		bound, passedOn := c.imported(state)
		if !passedOn {
			bound = c.bind(state)
		}
		s.exports = append(s.exports, bound)
	}
}

// states declares one state or a list of them, which the file uses in some way.
func (a *Attrs) states(name, doc string, use schema.StateUse, list bool) Attr[[]source.State] {
	return declare(a, name, doc, schema.String, list, func(a *Attrs, s *schema.Attr, _ *value) []source.State {
		if i := a.fieldOf(s); i >= 0 {
			return a.node.Fields[i].States
		}
		return nil
	}).Fixed().with(func(s *schema.Attr) { s.State = use })
}

// OthersState declares a state of another NPC or role, as Main or Main.Sub.
func (a *Attrs) OthersState(name, doc string) Attr[string] {
	return declare(a, name, doc, schema.String, false, func(a *Attrs, s *schema.Attr, v *value) string {
		if state, ok := source.ParseState(v.Str); v.Str != "" && (!ok || state.Main == "") {
			a.Refuse(diag.BadState, s.Name, "%s must name a main state here, not %q", s.Name, v.Str)
		}
		return v.Str
	}).with(func(s *schema.Attr) { s.State = schema.OthersState })
}

// NotInTransitions is the sections in which a state may be set.
const NotInTransitions = schema.InInstructions | schema.InInteraction | schema.InDeath

var stateSensor = DefineSensor("State", "Matches while the NPC is in a state.", func(a *Attrs) Sensor {
	states := a.states("State", "Main for any of its sub-states, Main.Sub, or .Sub of the state sensed around it.", schema.SensesState, false).Required()
	fromOutside := a.Bool("IgnoreMissingSetState", "Something outside the file sets the state.").Fixed().Or(false)
	if len(states) == 0 {
		return nil
	}
	ref := a.c.bind(states[0])
	a.sensed = &ref
	a.c.graph.sense(ref.state, fromOutside)
	a.Explain(func(t *Telling) {
		if ref.cell == stateCell {
			t.Say("it is in %v", t.StateName())
		}
	})
	return ref.holds
})

var busySensor = DefineSensor("IsBusy", "Matches in one of the role's BusyStates.", func(*Attrs) Sensor { return (*NPC).busy })

func (n *NPC) busy() bool {
	return slices.ContainsFunc(n.program.busy, func(r stateRef) bool { return r.holds(n) })
}

var stateAction = DefineAction("State", "Changes the state at once. The rest of the tick's walk goes on.", func(a *Attrs) *Action {
	a.Only(NotInTransitions)
	states := a.states("State", "Main for its default sub-state, Main.Sub, or .Sub of the state sensed around it.", schema.SetsState, false).Required()
	resets := a.Bool("ClearState", "Reset the instructions at the start of the next tick.").Fixed().Or(true)
	if len(states) == 0 {
		return nil
	}
	return a.setter(a.c.bind(states[0]), resets)
})

var parentState = DefineAction("ParentState", "Sets the state that the component's user has bound to one of its _ImportStates.", func(a *Attrs) *Action {
	a.Only(NotInTransitions)
	a.trait(func(b *schema.Builder) { b.ComponentOnly = true })
	for _, alias := range a.states("State", "The imported state.", schema.SetsAlias, false).Required() {
		if ref, bound := a.c.imported(alias); bound {
			return a.setter(ref, true)
		}
	}
	return nil
})

func (a *Attrs) setter(ref stateRef, resets bool) *Action {
	cell, word := ref.cell, ref.value
	if cell != stateCell {
		return Do(func(n *NPC) { *n.Word(cell) = word })
	}
	a.c.graph.change(a.c.within.guard, ref.state.Main, a.node.Span)
	a.c.describeChange(word, a.node.Span)
	if unmuted := a.c.program.unmuted; unmuted != 0 {
		return Do(func(n *NPC) {
			if *n.Word(unmuted) != 0 {
				n.setState(word, resets)
			}
		})
	}
	return Do(func(n *NPC) { n.setState(word, resets) })
}

func (n *NPC) setState(to uint32, resets bool) {
	from, states := *n.Word(stateCell), &n.program.states
	if *n.Word(stateCell) = to; resets {
		*n.Word(dueCell) |= dueState
	}
	if from != to {
		n.Emit(world.Event{Kind: world.StateEvent, From: states.name(from), To: states.name(to)})
	}
	if (from^to)&mainMask != 0 {
		*n.Word(transitionFromCell) = from & mainMask
		n.beginEdge(0)
	}
}
