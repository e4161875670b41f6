package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/role/schema"
)

// The states that a role has unless it says otherwise.
const (
	StartState      = "start"
	DefaultSubState = "Default"
)

// stateBook is what a file does with each state.
type stateBook struct {
	isRole     bool
	defaultSub string
	sensed     []State
	set        []State
	named      []State         // by transitions and BusyStates
	mentioned  map[string]bool // by a plug-in's attributes or an unusable part, which may sense or set them
	unsure     bool            // some use could not be read, so what seems unpaired may not be
}

// ParseState splits "Main", "Main.Sub" or ".Sub", and reports whether the text is one of those.
func ParseState(text string) (State, bool) {
	main, sub, dotted := strings.Cut(text, ".")
	return State{Main: main, Sub: sub}, text != "" && dotted == (sub != "") && !strings.Contains(sub, ".")
}

func (b *stateBook) mentionAll(v *jsondoc.Value) {
	if state, ok := ParseState(v.Str); ok {
		if b.mentioned == nil {
			b.mentioned = map[string]bool{}
		}
		b.mentioned[state.Main], b.mentioned["."+state.Sub] = state.Main != "", true
	}
	for i := range v.Items {
		b.mentionAll(&v.Items[i])
	}
}

// startStates notes the states that a role sets without an action.
func (r *reader) startStates(role *jsondoc.Value) {
	b := &r.states
	b.isRole, b.defaultSub = true, cmp.Or(role.Get("DefaultSubState").Text(), DefaultSubState)
	if start := role.Get("StartState"); start.Text() != "" {
		if state, ok := r.state(start, context{}); ok {
			b.set = append(b.set, state)
		}
	}
	evaluator := role.Get("StateEvaluator")
	r.hasEvaluator = evaluator != nil && evaluator.Kind != jsondoc.Null
	for _, option := range evaluator.Get("Options").List() {
		if main := option.Get("State"); main.Text() != "" {
			b.set = append(b.set, State{main.Str, option.Get("SubState").Text(), main.Span})
		}
	}
}

func (r *reader) defaultState(v *jsondoc.Value) {
	state, ok := ParseState(v.Str)
	if !ok || state.Main != "" {
		r.log.Error(diag.BadState, v.Span, "DefaultState must be a sub-state with its dot, such as \".Default\"")
		r.states.unsure = true
	}
	state.Span, r.file.DefaultState = v.Span, cmp.Or(state.Sub, DefaultSubState)
	r.states.set = append(r.states.set, state)
}

func (r *reader) imports(v *jsondoc.Value) {
	var aliases []jsondoc.Name
	if !jsondoc.Decode(v, &aliases, r.log, diag.Warning) {
		r.states.unsure = true
	}
	if r.file.Type != Component {
		r.log.Warn(diag.IgnoredKey, v.KeySpan(), "_ImportStates does something only in a component")
		return
	}
	for _, alias := range aliases {
		r.file.Imports = append(r.file.Imports, alias.Text)
		r.states.sensed = append(r.states.sensed, State{Main: alias.Text, Span: alias.Span})
	}
}

func (r *reader) exports(v *jsondoc.Value, c context) (states []State) {
	if !r.expect(v, jsondoc.Array) {
		r.states.unsure = true
		return nil
	}
	for i := range v.Items {
		state, ok := State{}, r.expect(&v.Items[i], jsondoc.String)
		if ok {
			state, ok = r.state(&v.Items[i], c)
		}
		if states = append(states, state); ok {
			r.states.set = append(r.states.set, state)
		} else {
			r.states.unsure = true
		}
	}
	return states
}

// state reads the name of one of the file's states, and finds the main state of a ".Sub".
func (r *reader) state(v *jsondoc.Value, c context) (State, bool) {
	state, ok := ParseState(v.Str)
	state.Span = v.Span
	switch {
	case !ok:
		r.log.Error(diag.BadState, v.Span, "%q is not a state", v.Str).Help("write Main, Main.Sub or .Sub")
	case state.Main != "":
		return state, true
	case r.states.isRole && c.mainLost: // reported where it was lost
	case r.states.isRole && c.main == "":
		r.log.Error(diag.BadState, v.Span, "no State sensor around %s says whose sub-state it is", v.Str).Help("name the main state too, as in Idle%s", v.Str)
	case !r.states.isRole && r.file.DefaultState == "":
		r.log.Error(diag.BadState, v.Span, "a component with states of its own needs a DefaultState")
		r.file.DefaultState = DefaultSubState
	default:
		state.Main = c.main
		return state, true
	}
	r.states.unsure = true
	return state, false
}

// namedStates reads the states of a field, if its attribute names any.
func (r *reader) namedStates(n *Node, f *Field, c context) bool {
	use, b := f.Attr.State, &r.states
	if use == schema.NoState || f.Expr != nil {
		return true
	}
	names := f.JSON.Items
	if f.JSON.Kind == jsondoc.String {
		names = []jsondoc.Value{*f.JSON}
	}
	for i := range names {
		v := &names[i]
		if use >= schema.SetsAlias && strings.HasPrefix(v.Str, ".") || use == schema.SetsAlias && strings.Contains(v.Str, ".") {
			r.log.Error(diag.BadState, v.Span, "%s must name a main state here, not %q", f.Attr.Name, v.Str)
			return false
		}
		if use == schema.OthersState && v.Str == "" {
			continue
		}
		state, ok := r.state(v, c)
		if ok && use <= schema.SetsState && !b.isRole && state.Main != "" {
			r.log.Error(diag.BadState, v.Span, "a component cannot use the main state %s", state.Main).
				Help("it has only its own, such as .%s; to set its user's, import one and use ParentState", state.Main)
			ok = false
		}
		if !ok {
			return false
		}
		f.States = append(f.States, state)
		switch use {
		case schema.SensesState:
			if b.sensed = append(b.sensed, state); n.JSON.Get("IgnoreMissingSetState").IsTrue() {
				b.set = append(b.set, state)
			}
		case schema.SetsState, schema.SetsAlias:
			b.set = append(b.set, state)
		case schema.NamesState:
			b.named = append(b.named, state)
		}
	}
	return true
}

// checkStates holds every state to being both set and sensed.
func (r *reader) checkStates() {
	if r.states.unsure || r.file.Type == Variant {
		return
	}
	b := &r.states
	r.pair(b.sensed, b.set, func(s State, name string) *diag.Diagnostic {
		if !b.isRole && s.Main != "" {
			return r.log.Error(diag.StateNeverSet, s.Span, "the state %s is imported, but no ParentState sets it", name)
		}
		return r.log.Error(diag.StateNeverSet, s.Span, "the state %s is sensed, but nothing sets it", name).
			Help(`if code or another NPC does, give the sensor "IgnoreMissingSetState": true`)
	})
	r.pair(b.set, b.sensed, func(s State, name string) *diag.Diagnostic {
		if !b.isRole && s.Main != "" {
			return r.log.Error(diag.StateNeverSensed, s.Span, "the state %s is not among the component's _ImportStates", name)
		}
		return r.log.Error(diag.StateNeverSensed, s.Span, "the state %s is set, but no State sensor tests for it", name)
	})
	r.pair(b.named, b.sensed, func(s State, name string) *diag.Diagnostic {
		return r.log.Error(diag.StateNeverSensed, s.Span, "the state %s is named here, but no State sensor tests for it", name)
	})
}

// pair reports the first use of each state that has no counterpart.
func (r *reader) pair(uses, counterparts []State, report func(s State, name string) *diag.Diagnostic) {
	b, paired := &r.states, map[string]bool{}
	var known []string
	for _, s := range counterparts {
		for _, name := range []string{s.Main, s.String()} {
			if !paired[name] {
				paired[name], known = true, append(known, name)
			}
		}
	}
	for _, s := range uses {
		name := s.Main
		if s.Main == "" || paired[name] || b.mentioned[name] || b.isRole && name == StartState {
			if name = s.String(); s.Sub == "" || b.isRole && s.Sub == b.defaultSub || b.mentioned["."+s.Sub] {
				continue
			}
		}
		if !paired[name] {
			paired[name] = true
			report(s, name).Suggest(name, known)
		}
	}
}

// checkEdges refuses a transition from a state to itself.
func (r *reader) checkEdges(n *Node) {
	from, to := n.Field("From"), n.Field("To")
	if from == nil || to == nil {
		return
	}
	for _, s := range slices.Concat(from.States, to.States) {
		if s.Sub != "" {
			r.log.Error(diag.BadState, s.Span, "transitions are between main states, and %s is a sub-state", s)
		}
	}
	leaves := map[string]bool{}
	for _, s := range from.States {
		leaves[s.Main] = true
	}
	for _, s := range to.States {
		if leaves[s.Main] {
			r.log.Error(diag.BadState, s.Span, "the state %s is in both From and To", s)
		}
	}
}
