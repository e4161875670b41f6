package audit

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/quest"
)

// Words tells a move as an instruction to a player.
func (x *Explorer) Words(m *Move) string {
	s := m.Scene
	var text string
	switch step := s.Step; {
	case s.Kind == quest.HostScene:
		op := &x.book.Ops[s.Entry]
		return fmt.Sprintf("the game %s the flag %s", [...]string{"clears", "sets"}[op.Amount], x.book.Variables[op.Var].Name)
	case s.Kind == quest.GreetingScene:
		text = "talk to " + s.Speaker.NpcID
	case s.Kind != quest.TaskScene:
		text = fmt.Sprintf("talk to %s about %q", s.Speaker.NpcID, s.Quest.Title)
	case step.Task == quest.Reach:
		return "reach " + cmp.Or(step.Target.Text, fmt.Sprintf("[%v, %v, %v]", step.At.X, step.At.Y, step.At.Z))
	default:
		return fmt.Sprint(step.Task, " ", step.Count, " ", step.Target.Text)
	}
	for _, need := range m.Needs {
		text += ", " + x.circumstance(need)
	}
	for i, c := range m.Choices {
		text += fmt.Sprintf("%s %q", [...]string{"; choose", ", then"}[min(i, 1)], c.Text)
	}
	return text
}

func (x *Explorer) circumstance(set Setting) string {
	switch v := x.book.Variables[set.Var]; {
	case v.Kind == quest.ItemVar && set.Value >= plenty/2:
		return "carrying plenty of " + v.Name
	case v.Kind == quest.ItemVar:
		return fmt.Sprint("carrying ", set.Value, " ", v.Name)
	case v.Kind == quest.FactVar:
		return fmt.Sprintf("with the fact %q", v.Name)
	case v.Kind == quest.MinuteVar:
		return "at " + clock.FormatHour(float64(set.Value)/60)
	case set.Value == 0:
		return "in a weather that no condition names"
	}
	return "in " + x.book.Weathers[set.Value-1]
}

// Outcome tells what a move changes.
func (x *Explorer) Outcome(m *Move) string {
	var parts []string
	for _, set := range m.Result {
		switch v := x.book.Variables[set.Var]; {
		case v.Kind == quest.FlagVar && m.Scene.Kind != quest.HostScene:
			parts = append(parts, [...]string{"clears ", "sets "}[set.Value]+v.Name)
		case v.Kind == quest.ItemVar:
			parts = append(parts, fmt.Sprint("has ", set.Value, " ", v.Name))
		case v.Kind != quest.QuestVar:
		case set.Value == x.book.Quest(v.Name).Done():
			parts = append(parts, v.Name+" is done")
		default:
			parts = append(parts, "at "+x.book.Quest(v.Name).Steps[set.Value-1].String())
		}
	}
	if m.Leaves {
		parts = append(parts, "then walk away")
	}
	return strings.Join(parts, ", ")
}

// Walkthrough prints a new player's way to the end of each quest, or to each step, that some patterns name.
func (x *Explorer) Walkthrough(patterns []string) (string, error) {
	var text strings.Builder
	var known []string
	tell := func(q *quest.Quest, stage int32, goal string) {
		moves, err := x.Path(x.book.NewState(), q, stage)
		if err != nil {
			fmt.Fprintf(&text, "No way to %s: %v\n\n", goal, err)
			return
		}
		fmt.Fprintf(&text, "The way to %s:\n", goal)
		for i, m := range moves {
			fmt.Fprintf(&text, "%4d. %s\n", i+1, strings.TrimSuffix(x.Words(m)+" -> "+x.Outcome(m), " -> "))
		}
		text.WriteString("\n")
	}
	for _, pattern := range patterns {
		before := text.Len()
		fits := func(id string) bool {
			known = append(known, id)
			return pack.Match(strings.ToLower(pattern), strings.ToLower(id))
		}
		for _, q := range x.book.Quests {
			if fits(q.ID) {
				tell(q, q.Done(), "the end of "+q.ID)
				continue
			}
			for _, step := range q.Steps {
				if fits(step.String()) {
					tell(q, step.Stage, step.String())
				}
			}
		}
		if text.Len() == before {
			return "", diag.NotFound("quest or step", pattern, known)
		}
	}
	return text.String(), nil
}
