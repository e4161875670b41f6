package why

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/prose"
	"github.com/throng/throng/internal/world"
)

func quoted(name string) string { return strconv.Quote(name) }

// within reports whether a state is another, or one of its sub-states.
func within(state, other string) bool { return state == other || world.MainState(state) == other }

// withMains puts each main state before its sub-states.
func withMains(goals []string) (list []string) {
	for _, goal := range goals {
		if main := world.MainState(goal); !strings.HasPrefix(goal, schedule.BlockPrefix) && !slices.Contains(list, main) {
			list = append(list, main)
		}
		if !slices.Contains(list, goal) {
			list = append(list, goal)
		}
	}
	return list
}

// spelled returns the goal that a name stands for, or "". Letter case and a block's prefix may be left out.
func spelled(name string, goals []string) string {
	goals = withMains(goals)
	if slices.Contains(goals, name) {
		return name
	}
	for _, form := range [...]string{name, schedule.BlockPrefix + name} {
		if i := prose.Index(goals, form); i >= 0 {
			return goals[i]
		}
	}
	return ""
}

func some(names []string) string { return diag.Printable(strings.Join(prose.Cut(names, 24), ", ")) }

func (f *follower) unknownGoal(goals []string) error {
	goals = withMains(goals)
	text := fmt.Sprintf("%s has no state, ability or block %q", diag.Printable(f.Who), f.Not)
	meant := cmp.Or(diag.Closest(f.Not, goals), diag.Closest(schedule.BlockPrefix+f.Not, goals))
	if i := slices.IndexFunc(goals, func(g string) bool { return strings.HasSuffix(strings.ToLower(g), "."+strings.ToLower(f.Not)) }); i >= 0 {
		meant = goals[i]
	}
	if meant != "" {
		return Mistake(fmt.Sprintf("%s; did you mean %q?", text, meant))
	}
	subState := func(g string) bool { return world.MainState(g) != g && !strings.HasPrefix(g, schedule.BlockPrefix) }
	return Mistake(text + "; it has " + some(slices.DeleteFunc(goals, subState)))
}

func (f *follower) unknownName() error {
	var names, numbered []string
	for b := range f.world.Bodies {
		if name := f.world.Name(b.ID); b.Class == world.NPC {
			if names = append(names, name); strings.HasPrefix(name, f.Who+"#") {
				numbered = append(numbered, name)
			}
		}
	}
	text := fmt.Sprintf("no NPC is called %q at %s", f.Who, f.answer.Time)
	switch meant := diag.Closest(f.Who, names); {
	case numbered != nil:
		return Mistake(text + "; name one of " + some(numbered))
	case strings.Contains(f.Who, "#") && strings.HasPrefix(meant, f.Who[:strings.Index(f.Who, "#")+1]):
		return Mistake(text + "; if there was one, it had died or left by " + f.answer.Watched.String())
	case meant != "":
		return Mistake(fmt.Sprintf("%s; did you mean %q?", text, meant))
	case names == nil:
		return Mistake(text + ", when the world has none")
	}
	return Mistake(text + "; there are " + some(names))
}
