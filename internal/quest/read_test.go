package quest_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func TestFaultsOfTheFormat(t *testing.T) {
	offer := func(dialogue string) string {
		return `{"quests": [{"id": "q", "giver": "npc.ann", "offer": ` + dialogue + `, "steps": [{"reach": [0, 0, 0]}]}]}`
	}
	steps := func(list string) string {
		return `{"quests": [{"id": "q", "giver": "npc.ann", "offer": "Go.", "steps": [` + list + `]}]}`
	}
	for _, tt := range []struct{ file, want string }{
		{`{"speakers": [{"npc": "ann"}]}`, "error missing-reference `ann` no schedule has the NpcId…did you mean \"npc.ann\""},
		{`{"quest": []}`, "unknown-attribute…did you mean \"quests\""},
		{steps(``), "a quest has at least one step"},
		{steps(`{"kill": "bore"}`), "there is no monster or role \"bore\"; did you mean \"boar\""},
		{steps(`{"kill": "boar", "collect": "Hide"}`), "a step does one thing"},
		{steps(`{"text": "Wait"}`), "a step needs talk, kill, collect or reach"},
		{steps(`{"reach": "location.hom"}`), "did you mean \"location.home\""},
		{steps(`{"reach": [0, 0, 0], "count": 2}`), "ignored-key…\"count\" goes with kill or collect"},
		{steps(`{"talk": "npc.bo"}`), "a talk step needs \"dialogue\""},
		{steps(`{"id": "a", "kill": "boar"}, {"id": "A", "kill": "boar"}`), "has the step A twice"},
		{steps(`{"kill": "boar", "count": 0}`), "count must be at least 1"},
		{steps(`{"talk": "npc.bo", "dialogue": {"accept": true}}`), "accept can be true only in a quest's offer"},
		{offer(`{"advance": "q.reach"}`), "can advance only a talk step"},
		{offer(`{"advance": "q.far"}`), "q has no step \"far\"; it has reach"},
		{offer(`{"accept": false}`), "accept is true, or the id of a quest"},
		{offer(`[{"label": "again"}, {"goto": "againn"}]`), "did you mean \"again\""},
		{offer(`[{"label": "a"}, {"label": "A"}]`), "has the label \"A\" already"},
		{offer(`{"say": "Hi", "set": "met"}`), "has both \"say\" and \"set\""},
		{offer(`{"say": "Hi", "else": "Bye"}`), "\"else\" needs \"if\""},
		{offer(`{"say": "Hi", "gesture": "nodd"}`), "warning missing-asset…did you mean \"nod\""},
		{offer(`{"choices": []}`), "a menu has 1 to 64 choices"},
		{offer(`" "`), "must not be empty"},
		{offer(`7`), "a dialogue is a line, an object or a list"},
		{offer(`"` + strings.Repeat("a", quest.MaxText+1) + `"`), "error limit"},
		{offer(`{"if": {}, "say": "Hi"}`), "this condition tests nothing"},
		{offer(`{"if": {"done": "p"}, "say": "Hi"}`), "there is no quest \"p\""},
		{offer(`{"if": {"step": "q"}, "say": "Hi"}`), "a step is named as quest.step"},
		{offer(`{"if": {"hours": ["8:00", "8 am"]}, "say": "Hi"}`), "these hours have no length"},
		{offer(`[{"set": "met_ann"}, {"if": {"not": "met_an"}, "say": "Hi"}]`), "warning…nothing sets the flag \"met_an\"; did you mean \"met_ann\""},
		{`{"quests": [{"id": "q", "giver": "npc.ann", "if": {"weather": "Rain"}, "offer": "Go.", "steps": [{"kill": "boar"}]}]}`, "so that its marker does too"},
		{`{"quests": [{"id": "q.1", "giver": "npc.ann", "offer": "Go.", "steps": [{"kill": "boar"}]}]}`, "error bad-id"},
		{`{"quests": [{"id": "q", "kind": "epic", "giver": "npc.ann", "offer": "Go.", "steps": [{"kill": "boar"}]}]}`, `kind is "main" or "side"`},
	} {
		t.Run(tt.want, func(t *testing.T) { testkit.Faults(t, testkit.Check(t, testkit.Hamlet(tt.file)), tt.want) })
	}
}

func TestConditions(t *testing.T) {
	for _, tt := range []struct {
		condition string
		holds     []string // of the states below
	}{
		{`"a"`, []string{"flagged", "both"}},
		{`["a", "b"]`, []string{"both"}},
		{`{"not": {"flag": ["a", "b"]}}`, []string{"new", "flagged", "begun", "done", "night"}},
		{`{"any": ["b", {"done": "q"}]}`, []string{"both", "done"}},
		{`{"active": "q"}`, []string{"begun"}},
		{`{"step": "q.kill_boar"}`, []string{"begun"}},
		{`{"hours": ["10 pm", "6:00"]}`, []string{"night"}},
		{`{"hours": ["6:00", "24:00"], "not": "a"}`, []string{"new", "begun", "done"}},
	} {
		book := testkit.Open(t, testkit.Hamlet(`{"fromHost": {"flags": ["a", "b"]}, "quests": [{"id": "q", "giver": "npc.ann", "steps": [{"kill": "boar"}],
			"offer": [{"if": `+tt.condition+`, "say": "Yes"}, {"if": {"hours": [1, 2]}, "say": "Late"}, "No"]}]}`)).Quests()
		var holds []string
		for _, name := range []string{"new", "flagged", "both", "begun", "done", "night"} {
			s := book.NewState()
			set := func(kind quest.VarKind, variable string, values map[string]int32, otherwise int32) {
				v, _ := book.Lookup(kind, variable)
				if s[v] = otherwise; values[name] != 0 {
					s[v] = values[name]
				}
			}
			set(quest.FlagVar, "a", map[string]int32{"flagged": 1, "both": 1}, 0)
			set(quest.FlagVar, "b", map[string]int32{"both": 1}, 0)
			set(quest.QuestVar, "q", map[string]int32{"begun": 1, "done": 2}, 0)
			set(quest.MinuteVar, "time", map[string]int32{"night": 359}, 360)
			p := quest.Play{Book: book, Scene: book.Quest("q").Offer}
			if p.Begin(s); p.Op().Line.Text == "Yes" {
				holds = append(holds, name)
			}
		}
		if !slices.Equal(holds, tt.holds) {
			t.Errorf("%s holds for %v, want %v", tt.condition, holds, tt.holds)
		}
	}
}

func TestTheTypewriterPausesAtStops(t *testing.T) {
	w := quest.Typewriter{CharsPerS: 10, PauseS: 1}
	for text, want := range map[string]float64{"abcd": 0.4, "a. b": 1.4, "a, b": 0.9, "3.50": 0.4, "abc.": 0.4, "é e\u0301e": 0.4, "は。い": 1.3} {
		if got := w.Seconds(text, 0); math.Abs(got-want) > 1e-9 {
			t.Errorf("%q takes %v s, want %v", text, got, want)
		}
	}
	if got := w.Seconds("ab", 1); got != 2 {
		t.Errorf("at its own speed a line takes %v s, want 2", got)
	}
}

func TestTheManualsExampleIsSound(t *testing.T) {
	page, err := os.ReadFile("../../docs/quests.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```jsonc")
	example, _, _ = strings.Cut(example, "```")
	c := testkit.Open(t, testkit.Files{"Quests/quests.json": example}, content.Source{Place: "valley", Files: packs.Valley()})
	if tally := c.Check(); !slices.Equal(tally.Quests, []string{"boar_trouble"}) {
		t.Errorf("it has the quests %v", tally.Quests)
	}
	testkit.Faults(t, c.Diagnostics(), "warning replaced-id")
}

func FuzzQuests(f *testing.F) {
	f.Add(`{"quests": [{"id": "q", "giver": "npc.ann", "offer": [{"label": "a"}, {"choices": [{"text": "x", "if": {"has": "K"}, "goto": "a", "then": {"take": "K"}}, "y"]}],
		"steps": [{"collect": "K"}, {"talk": "npc.bo", "dialogue": [{"if": {"not": "f"}, "advance": true, "else": {"goto": "d"}}]}], "rewards": {"items": "K", "flags": "f"}}],
		"dialogues": [{"id": "d", "dialogue": [{"give": "K"}, {"accept": "q"}]}], "speakers": [{"npc": "npc.bo", "greeting": {"goto": "d"}}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		c := testkit.Open(t, testkit.Hamlet(text))
		if c.Check(); c.Quests().Broken && c.Err() == nil {
			t.Error("the book is broken, and no error says why")
		}
	})
}
