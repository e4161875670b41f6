package role

import "github.com/throng/throng/internal/mind/role/schema"

// ActionList is actions with the way that they take turns.
type ActionList struct {
	actions []*Action
	cursor  Cell // of a blocking list, else 0
	atomic  bool
}

var actionList = Define(schema.ActionList, "ActionList", "A list of actions.", func(a *Attrs) any {
	return &ActionList{actions: Many[*Action](a, "Actions", "The actions, in order.", schema.Action).Optional()}
})

// Actions declares a list of actions, or a reference to one.
func (a *Attrs) Actions(name, doc string) Attr[*ActionList] {
	return One[*ActionList](a, name, doc, schema.ActionList)
}

// NestedActions is [Attrs.Actions] for a list inside an action, where the game never runs an entry that has Once.
func (a *Attrs) NestedActions(name, doc string) *ActionList {
	a.c.inSequence = true
	defer func() { a.c.inSequence = false }()
	return a.Actions(name, doc).Required()
}

// Arrange sets how a list, which may be nil, takes turns. Blocking overrides atomic.
func (l *ActionList) Arrange(a *Attrs, blocking, atomic bool) *ActionList {
	if l != nil && len(l.actions) > 0 {
		if l.atomic = atomic && !blocking; blocking {
			l.cursor = a.UntilReset(1)
		}
	}
	return l
}

// Ready reports whether Run would do anything.
func (l *ActionList) Ready(n *NPC) bool {
	if l.cursor != 0 {
		return l.actions[*n.Word(l.cursor)].IsReady(n)
	}
	for _, action := range l.actions {
		if ready := action.IsReady(n); ready != l.atomic {
			return ready
		}
	}
	return l.atomic || len(l.actions) == 0
}

// Run gives the list its turn, and reports whether it has come to its end.
func (l *ActionList) Run(n *NPC) (done bool) {
	switch {
	case l.cursor != 0:
		cursor := n.Word(l.cursor)
		if action := l.actions[*cursor]; !action.IsReady(n) || !action.Run(n) {
			return false
		}
		*cursor = (*cursor + 1) % uint32(len(l.actions))
		return *cursor == 0
	case l.atomic && !l.Ready(n):
		return false
	}
	for _, action := range l.actions {
		if l.atomic || action.IsReady(n) {
			action.Run(n)
		}
	}
	return true
}
