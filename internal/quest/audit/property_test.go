package audit_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/audit"
	"github.com/throng/throng/internal/testkit"
)

const randomQuests = 4

type author struct{ *rand.Rand }

func (a author) pick(list ...string) string {
	return strings.NewReplacer("Q", fmt.Sprint("q", a.IntN(randomQuests)), "F", fmt.Sprint("f", a.IntN(2))).Replace(list[a.IntN(len(list))])
}

func (a author) condition() string {
	c := a.pick(`"F"`, `{"done": "Q"}`, `{"active": "Q"}`, `{"step": "Q.two"}`)
	return a.pick(c, `{"not": `+c+`}`)
}

func (a author) dialogue(own string) string {
	entry := func() string {
		return a.pick(`"Hm."`, own, own, `{"set": "F"}`, `{"clear": "F"}`, `{"accept": "Q"}`, `{"advance": "Q"}`, `{"goto": "top"}`)
	}
	if a.IntN(2) == 0 {
		return `"Hm."`
	}
	return `[{"label": "top"}, "Well?", ` + a.pick(entry(), `{"if": `+a.condition()+`, "then": `+entry()+`}`,
		fmt.Sprintf(`{"choices": [{"text": "Once", "if": {"not": "once%d"}, "then": {"set": "once%[1]d"}, "goto": "top"}, {"text": "B", "if": %s}]}`, a.IntN(3), a.condition()),
		`{"choices": [{"text": "A", "if": `+a.condition()+`, "then": [`+entry()+`, "Ah.", `+entry()+`]}, {"text": "B", "if": `+a.pick(a.condition(), `[]`, `[]`)+`}]}`) + `]`
}

func (a author) book() string {
	var list []string
	for i := range randomQuests {
		members := fmt.Sprintf(`"offer": %s, "steps": [{"kill": "boar"}, {"id": "two", "talk": %q, "dialogue": %s}]`,
			a.dialogue(`{"accept": true}`), a.pick("npc.ann", "npc.bo"), a.dialogue(`{"advance": true}`))
		list = append(list, errand(fmt.Sprint("q", i), members+a.pick("", "", `, "requires": "Q"`, `, "if": `+a.condition())+a.pick("", "", `, "rewards": {"flags": "F"}`)))
	}
	return quests(list...)
}

// everyState plays a book with no reduction at all. It returns the last stage of each quest, and whether any conversation can be trapped.
func everyState(book *quest.Book) (furthest map[*quest.Quest]int32, trapped bool) {
	type moment struct {
		state string
		play  [2]int
	}
	furthest = map[*quest.Quest]int32{}
	queue, seen := []quest.State{book.NewState()}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, q := range book.Quests {
			furthest[q] = max(furthest[q], queue[0][q.Var])
		}
		for _, scene := range book.Scenes {
			if !scene.Open.Holds(queue[0]) {
				continue
			}
			next, ends := map[moment][]moment{}, map[moment]bool{}
			var walk func(p quest.Play, s quest.State) moment
			walk = func(p quest.Play, s quest.State) moment {
				m := moment{fmt.Sprint(s), [2]int{p.At, map[bool]int{true: 1}[p.InTail]}}
				trapped = trapped || p.Trapped != nil
				if _, known := next[m]; known {
					return m
				} else if !seen[m.state] {
					seen[m.state], queue = true, append(queue, s)
				}
				next[m], ends[m] = nil, p.Over()
				ways := p.Shown(nil, s)
				if p.Op().Do == quest.Say {
					ways = []*quest.Choice{{To: p.At + 1}}
				}
				for _, c := range ways {
					on, after := p, slices.Clone(s)
					on.Choose(c, after)
					to := walk(on, after)
					next[m] = append(next[m], to)
				}
				return m
			}
			p, s := quest.Play{Book: book, Scene: scene}, slices.Clone(queue[0])
			p.Begin(s)
			walk(p, s)
			for range next {
				for m, after := range next {
					ends[m] = ends[m] || slices.ContainsFunc(after, func(to moment) bool { return ends[to] })
				}
			}
			for _, exits := range ends {
				trapped = trapped || !exits
			}
		}
	}
	return furthest, trapped
}

func TestTheSearchAgreesWithTryingEveryState(t *testing.T) {
	traps, dead := 0, 0
	const books = 150
	for seed := range uint64(books) {
		text := author{rand.New(rand.NewPCG(seed, 1))}.book()
		c := testkit.Open(t, testkit.Hamlet(text))
		c.Check()
		book := c.Quests()
		has := func(code diag.Code) bool {
			return slices.ContainsFunc(c.Diagnostics(), func(d diag.Diagnostic) bool { return d.Code == code })
		}
		furthest, trapped := everyState(book)
		unfinished := slices.ContainsFunc(book.Quests, func(q *quest.Quest) bool { return furthest[q] < q.Done() })
		if book.Broken || trapped != has(diag.NoExit) || unfinished != has(diag.UnreachableStep) {
			t.Fatalf("seed %d: trapped %v, unfinished %v, but the check says %v of\n%s", seed, trapped, unfinished, c.Err(), text)
		}
		x := audit.NewExplorer(book, c.Supply())
		for _, q := range book.Quests {
			moves, err := x.Path(book.NewState(), q, q.Done())
			s := book.NewState()
			for _, m := range moves {
				if !m.Scene.Open.Holds(s) || !m.Works(book, s) {
					t.Fatalf("seed %d: a player cannot %s, in\n%s", seed, x.Words(m), text)
				}
				m.Play(book, s)
			}
			if done := furthest[q] == q.Done(); done != (err == nil) || done != (s[q.Var] == q.Done()) {
				t.Fatalf("seed %d: %s can be done: %v, and its path gives %v, in\n%s", seed, q.ID, done, err, text)
			}
		}
		if trapped {
			traps++
		}
		if unfinished {
			dead++
		}
	}
	if min(traps, dead) < books/10 || max(traps, dead) > books*9/10 {
		t.Errorf("of %d books, %d have a trap and %d a dead quest: that tries too little of one side", books, traps, dead)
	}
}
