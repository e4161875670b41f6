package throng_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

const boarQuests = `{"quests": [
	{"id": "hunt", "kind": "main", "giver": "npc.ann", "offer": ["Boars, {player}. So many boars.", "Will you?"],
	 "steps": [{"id": "cull", "kill": "boar", "count": 2, "reminder": "Still here?"}, {"id": "skin", "collect": "Hide", "count": 2}, {"id": "walk", "reach": "location.green"},
		{"id": "report", "talk": "npc.bo", "dialogue": ["Well?", {"choices": [{"text": "Pay", "if": {"has": "Coin"}, "then": [{"take": "Coin"}, {"set": "paid"}]}, "Nod"]}, "Good."]}],
	 "rewards": {"xp": 70, "items": {"item": "Pie", "count": 2}, "facts": "safe"}},
	{"id": "chore", "giver": "npc.bo", "offer": "Fetch.", "steps": [{"reach": [0, 0, -50]}]},
	{"id": "sequel", "giver": "npc.ann", "requires": "hunt", "offer": {"if": {"fact": "safe"}, "say": "Safe at last."}, "steps": [{"kill": "boar"}]}],
	"fromHost": {"items": "Coin"}}`

func questPack(quests string, edits ...string) *throng.Content {
	files := testkit.Hamlet(strings.NewReplacer(edits...).Replace(quests))
	files["Schedules/Bo.json"] = strings.NewReplacer(edits...).Replace(files["Schedules/Bo.json"])
	return ok((&throng.Loader{Packs: []string{"pack"}, Files: map[string]fs.FS{"pack": files.FS()}, KeepGoing: true}).Load())
}

// green is a hamlet at 10:00, with ada 2 blocks east of Ann.
type green struct {
	*throng.World
	t            *testing.T
	ann, bo, ada throng.ID
}

func newGreen(t *testing.T, c *throng.Content) *green {
	w := ok(c.NewWorld(throng.Config{}))
	ok(0, w.Feed(throng.SetTime{Hour: 10}))
	folk := ok(w.SpawnTownsfolk(throng.Townsperson{Schedule: "schedule.ann", Name: "ann"}, throng.Townsperson{Schedule: "schedule.bo", Name: "bo"}))
	g := &green{w, t, folk[0], folk[1], ok(w.AddPlayer(throng.Player{Name: "ada", At: throng.Vec3{X: 2}}))}
	g.wait(0.5)
	return g
}

// wait returns the events of some seconds, a line each.
func (g *green) wait(seconds float64) string {
	var lines strings.Builder
	for range max(1, int(seconds*30)) {
		for _, e := range g.Step() {
			fmt.Fprintf(&lines, "%s\n", ok(e.MarshalJSON()))
		}
	}
	return strings.ReplaceAll(lines.String(), `"`, "")
}

func (g *green) do(inputs ...throng.Input) string {
	g.t.Helper()
	if err := g.Feed(inputs...); err != nil {
		g.t.Fatal(err)
	}
	return g.wait(0)
}

// has fails unless some events have the texts in order, and none that begins with !.
func (g *green) has(events string, texts ...string) {
	g.t.Helper()
	rest := events
	for _, text := range texts {
		unwanted, lacks := strings.CutPrefix(text, "!")
		_, after, found := strings.Cut(rest, text)
		if lacks && strings.Contains(events, unwanted) || !lacks && !found {
			g.t.Fatalf("%s is not true of\n%s", text, events)
		} else if !lacks {
			rest = after
		}
	}
}

func (g *green) talk(npc throng.ID) string {
	return g.do(throng.Place{Who: g.ada, At: g.near(npc), Teleport: true}, throng.Interact{Who: npc, By: g.ada})
}

func (g *green) near(npc throng.ID) throng.Vec3 {
	b, _ := g.Body(npc)
	return throng.Vec3{X: b.At.X + 2, Z: b.At.Z}
}

func (g *green) listen() (events string) {
	for c, talking := g.Conversation(g.ada); talking && c.Choices == nil; c, talking = g.Conversation(g.ada) {
		events += g.do(throng.SkipLine{Who: g.ada})
	}
	return events
}

func (g *green) pins(player throng.ID) (text string) {
	for _, p := range g.Pins(player) {
		text += fmt.Sprintf("%s %s %s at %v,%v; ", p.Colour, p.Symbol, p.Quest, p.At.X, p.At.Z)
	}
	return text
}

func (g *green) slay(by ...throng.ID) (events string) {
	boar := ok(g.SpawnMonster(throng.Monster{Monster: "boar", At: throng.Vec3{X: 5}}))
	for _, player := range by {
		events += g.do(throng.Hit{Who: boar, By: player, Damage: 20 / float64(len(by))})
	}
	return events
}

func TestTalkingWorksWithinThreeBlocks(t *testing.T) {
	g := newGreen(t, questPack(boarQuests))
	use := throng.Interact{Who: g.ann, By: g.ada}
	g.has(g.do(throng.Place{Who: g.ada, At: throng.Vec3{X: 3.01}}, use), "refuse,who:ann,by:ada,reason:too far", "!talk")
	g.has(g.do(throng.Place{Who: g.ada, At: throng.Vec3{X: 3}}, use), "event:talk,who:ann,by:ada", "text:Boars, ada. So many boars.", "gesture:greet")
	g.has(g.do(use), "!talk")
	g.has(g.do(throng.Place{Who: g.ada, At: throng.Vec3{X: 4.1}}), "talk-end,who:ann,by:ada,reason:too far")
	if err := g.Feed(throng.SkipLine{Who: g.ada}); !errors.Is(err, throng.ErrNotTalking) {
		t.Errorf("a skip with no conversation gives %v", err)
	}
	g.do(throng.SetTime{Hour: 23})
	g.wait(1)
	g.has(g.talk(g.ann), "reason:asleep")
}

func TestAnNPCTurnsToThePlayerAndResumes(t *testing.T) {
	g := newGreen(t, questPack(boarQuests))
	facing := func(x, z float64) {
		t.Helper()
		if b, _ := g.Body(g.ann); math.Hypot(b.Facing.X-x, b.Facing.Z-z) > 0.01 {
			t.Errorf("she faces %v, want %v, %v", b.Facing, x, z)
		}
	}
	facing(0, -1)
	g.has(g.talk(g.ann)+g.wait(0.5), "interrupt,who:ann,interruption:interruption.talk", "!activity")
	facing(1, 0)
	if r, _ := g.Routine(g.ann); !r.Seated || r.Interruption != "interruption.talk" {
		t.Errorf("while she talks: %+v", r)
	}

	cy := ok(g.AddPlayer(throng.Player{Name: "cy", At: throng.Vec3{X: -2}}))
	g.has(g.do(throng.Interact{Who: g.ann, By: cy})+g.wait(0.5), "by:cy", "!interrupt")
	facing(-1, 0)
	g.has(g.do(throng.EndTalk{Who: cy})+g.wait(0.5), "reason:left", "!resume")
	facing(1, 0)
	g.has(g.do(throng.EndTalk{Who: g.ada})+g.wait(0.5), "resume,who:ann,interruption:interruption.talk,block:block.work", "step:Work")
	facing(0, -1)

	// Her next block falls due, and waits.
	g.talk(g.ann)
	g.has(g.do(throng.SetTime{Hour: 12})+g.wait(3), "block:block.rest", "!depart")
	g.has(g.wait(130), "reason:silence", "depart,who:ann", "arrive,who:ann,block:block.rest")
}

func TestAnAlarmEndsAConversationAndOutlastsALowerOne(t *testing.T) {
	g := newGreen(t, questPack(boarQuests))
	g.do(throng.Interrupt{Who: g.ann, Interruption: "interruption.linger", Priority: new(50)})
	g.has(g.talk(g.ann)+g.do(throng.EndTalk{Who: g.ada}), "event:say", "talk-end")
	if r, _ := g.Routine(g.ann); r.Interruption != "interruption.linger" {
		t.Errorf("after the conversation her interruption is %q", r.Interruption)
	}
	g.talk(g.ann)
	g.has(g.do(throng.Interrupt{Who: g.ann, Interruption: "interruption.alarm"}), "talk-end,who:ann,by:ada,reason:busy")
	g.has(g.talk(g.ann), "refuse,who:ann,by:ada,reason:busy")
	g.has(g.talk(g.bo)+g.do(throng.Remove{Who: g.bo}), "reason:gone")
}

func TestLinesAreTypedAndCanBeSkipped(t *testing.T) {
	g := newGreen(t, questPack(boarQuests, `"fromHost"`, `"typewriter": {"charsPerS": 10, "pauseS": 0}, "fromHost"`))
	shown := func(text string, want int) {
		t.Helper()
		if c, _ := g.Conversation(g.ada); c.Shown != want || !strings.HasPrefix(c.Text, text) || c.Speaker != "Ann" {
			t.Errorf("the window is %+v, want %d characters of %s", c, want, text)
		}
	}
	g.has(g.talk(g.ann), "seconds:2.6")
	g.wait(1)
	shown("Boars", 10)
	g.has(g.do(throng.SkipLine{Who: g.ada})+g.wait(10), "reveal", "!say")
	shown("Boars", 26)
	g.has(g.do(throng.SkipLine{Who: g.ada})+g.wait(0.7), "text:Will you?", "gesture:talk", "!menu")
	g.has(g.wait(0.3), "choices:[Accept,Not now]")
	shown("Will you?", 9)
	if g.Feed(throng.Choose{Who: g.ada, Choice: 2}) == nil {
		t.Error("a third choice of two was taken")
	}
	g.has(g.do(throng.Choose{Who: g.ada, Choice: 1}), "text:Not now", "reason:finished", "!quest-start")

	g = newGreen(t, questPack(boarQuests, `"fromHost"`, `"typewriter": {"holdS": 1}, "fromHost"`))
	g.has(g.talk(g.ann)+g.wait(3), "Boars", "Will you?", "menu")
}

// playHunt finishes that quest. Between is called after each move.
func playHunt(g *green, between func()) (all string) {
	move := func(events string, texts ...string) {
		g.t.Helper()
		g.has(events, texts...)
		all += events
		between()
	}
	pins := func(want string) {
		g.t.Helper()
		if got := g.pins(g.ada); got != want {
			g.t.Errorf("the pins are %q, want %q", got, want)
		}
	}
	const chore = "jade ! chore at 10,0; "
	pins("gold ! hunt at 0,0; " + chore)
	move(g.slay(g.ada), "!quest-progress")
	move(g.talk(g.ann))
	move(g.listen())
	move(g.do(throng.Choose{Who: g.ada}), "quest-start,who:ada,quest:hunt,by:ann", "step:cull", "marker,who:ada,npc:npc.ann}")
	pins(chore + "gold kill hunt at 40,0; ")
	move(g.talk(g.ann)+g.listen(), "Still here?")
	move(g.slay(g.ada), "step:cull,amount:1,needed:2")
	move(g.slay(g.ada), "amount:2,needed:2", "quest-step,who:ada,quest:hunt,step:skin")
	var hides []throng.Input
	for b := range g.Bodies() {
		if b.Name == "Hide" {
			hides = append(hides, throng.PickUp{Who: g.ada, Item: b.ID})
		}
	}
	if g.do(throng.Place{Who: g.ada, At: throng.Vec3{X: 30}}); g.Feed(hides[0]) == nil {
		g.t.Error("a hide was picked up from afar")
	}
	move(g.do(throng.Place{Who: g.ada, At: throng.Vec3{X: 5}}, hides[0]), "step:skin,amount:1")
	move(g.do(throng.Give{Who: g.ada, Item: "hide", Count: -1}), "step:skin,amount:0")
	move(g.do(hides[1:]...), "inventory,who:ada,item:Hide,amount:-2", "step:walk")
	pins(chore + "gold reach hunt at 0,20; ")
	move(g.do(throng.Place{Who: g.ada, At: throng.Vec3{Z: 16.9}}), "!quest-step")
	move(g.do(throng.Place{Who: g.ada, At: throng.Vec3{Z: 17}}), "step:report", "npc:npc.bo,marker:?,colour:gold")
	move(g.do(throng.Give{Who: g.ada, Item: "Coin"})+g.talk(g.bo), "choices:[Hunt,Chore,Goodbye]")
	move(g.do(throng.Choose{Who: g.ada})+g.listen(), "choices:[Pay,Nod]")
	move(g.do(throng.Give{Who: g.ada, Item: "Coin", Count: -1}, throng.Choose{Who: g.ada}), "choices:[Nod]", "!event:choose")
	move(g.do(throng.Choose{Who: g.ada}), "Good.", "!quest-end")
	move(g.listen(), "quest-end,who:ada,quest:hunt,xp:70", "item:Pie,amount:2", "npc:npc.ann,marker:!,colour:jade,quest:sequel", "npc:npc.bo,marker:!,colour:jade")
	move(g.talk(g.ann), "Safe at last.")
	return all
}

func TestAQuestIsPlayedAlikeWithASaveAfterEveryMove(t *testing.T) {
	c := questPack(boarQuests)
	plain := newGreen(t, c)
	want := playHunt(plain, func() {})
	for name, between := range map[string]func(*green){
		"a save": func(g *green) {
			var file bytes.Buffer
			ok(0, g.Save(&file))
			var err error
			if g.World, _, err = c.LoadWorld(&file, throng.LoadOptions{}); err != nil {
				t.Fatal(err)
			}
		},
		"a snapshot": func(g *green) {
			s := g.Snapshot()
			_ = g.Feed(throng.SkipLine{Who: g.ada}, throng.Choose{Who: g.ada}, throng.SetQuest{Who: g.ada, Quest: "hunt", Step: "cull", Count: 1}) // all to be undone
			ok(0, g.Restore(s))
		},
	} {
		g := newGreen(t, c)
		if got := playHunt(g, func() { between(g) }); got != want || g.Hash() != plain.Hash() {
			t.Errorf("with %s after each move, the events are\n%s\nand not\n%s", name, got, want)
		}
	}
}

func TestProgressIsEachPlayersOwnAndOutlastsItsBody(t *testing.T) {
	g := newGreen(t, questPack(boarQuests))
	cy, di := ok(g.AddPlayer(throng.Player{Name: "cy"})), ok(g.AddPlayer(throng.Player{Name: "di"}))
	g.has(g.do(throng.SetQuest{Who: g.ada, Quest: "hunt", Step: "cull"}, throng.SetQuest{Who: cy, Quest: "HUNT", Step: "cull", Count: 1}), "marker", "!quest-start")
	g.has(g.slay(g.ada, cy, di, di), "who:ada,quest:hunt,step:cull,amount:1", "who:cy,quest:hunt,step:skin", "!who:ada,quest:hunt,step:skin", "!who:di,quest")
	g.do(throng.SetQuestFlag{Who: g.ada, Flag: "paid", On: true}, throng.Remove{Who: g.ada})
	back := ok(g.AddPlayer(throng.Player{Name: "ada"}))
	want := []throng.QuestProgress{{Quest: "hunt", Title: "Hunt", Main: true, Step: "cull", Text: "Defeat Boar", Count: 1, Needed: 2}}
	if got := g.QuestLog(back); !slices.Equal(got, want) || g.QuestLog(di) != nil || !slices.Equal(g.QuestFlags(back), []string{"paid"}) {
		t.Errorf("ada comes back with %+v and %v, and di has %+v", got, g.QuestFlags(back), g.QuestLog(di))
	}
	for _, in := range []throng.Input{throng.SetQuest{Who: back, Quest: "hnut"}, throng.SetQuest{Who: back, Quest: "hunt", Step: "x"}, throng.SetQuestFlag{Who: back, Flag: "payd"}} {
		if err := g.Feed(in); !errors.Is(err, throng.ErrNotFound) {
			t.Errorf("%+v gives %v", in, err)
		}
	}
}

func TestProgressOutlastsEdits(t *testing.T) {
	g := newGreen(t, questPack(boarQuests))
	g.do(throng.SetQuest{Who: g.ada, Quest: "hunt", Step: "cull", Count: 1})
	reload := func(want string, edits ...string) string {
		t.Helper()
		changes := ok(g.Reload(questPack(boarQuests, edits...)))
		got := ""
		for _, p := range g.QuestLog(g.ada) {
			got += fmt.Sprint(p.Quest, ".", p.Step, " ", p.Count)
		}
		if got != want {
			t.Errorf("after %q the log is %q, want %q", edits, got, want)
		}
		return fmt.Sprint(changes) + g.wait(0)
	}
	g.talk(g.bo)
	g.has(reload("hunt.cull 1", "Fetch.", "Fetch, please."), "!talk-end")
	g.has(reload("hunt.cull 1", `[{"id": "cull"`, `[{"talk": "npc.bo", "dialogue": "First."}, {"id": "cull"`), "reason:edited", "resume,who:bo")
	g.has(reload("", `"hunt"`, `"chase"`), "hunt")
	reload("hunt.cull 1")
	reload("hunt.slay 0", `"cull"`, `"slay"`)
	if _, err := g.Reload(questPack(boarQuests, `"kill"`, `"kil"`)); err == nil || len(g.QuestLog(g.ada)) != 1 {
		t.Errorf("a reload with broken quests gives %v, and leaves %v", err, g.QuestLog(g.ada))
	}
}

func TestABlocksDialogueTakesThePlaceOfTheGreeting(t *testing.T) {
	const file = `{"speakers": [{"npc": "npc.bo", "greeting": "Evening."}], "dialogues": [{"id": "patter", "dialogue": "Buy something."}]}`
	g := newGreen(t, questPack(file, `"Activity": "Work",`, `"Activity": "Work", "Dialogue": "Patter",`))
	g.has(g.talk(g.bo)+g.listen(), "Buy something.")
	g.do(throng.Interrupt{Who: g.bo, Interruption: "interruption.break", Priority: new(1)})
	g.has(g.talk(g.bo), "Evening.")
	g.has(g.talk(g.ann), "event:interact,who:ann", "!event:talk,")
}
