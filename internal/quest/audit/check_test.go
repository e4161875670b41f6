package audit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/quest/audit"
	"github.com/throng/throng/internal/testkit"
)

// errand returns a quest of npc.ann, with some more members.
func errand(id, members string) string {
	for key, usual := range map[string]string{"offer": `"Go."`, "steps": `[{"kill": "boar"}]`, "giver": `"npc.ann"`} {
		if !strings.Contains(members, `"`+key+`"`) {
			members = fmt.Sprintf("%q: %s, %s", key, usual, members)
		}
	}
	return fmt.Sprintf(`{"id": %q, %s}`, id, members)
}

func quests(list ...string) string { return `{"quests": [` + strings.Join(list, ",") + `]}` }

func greeting(dialogue string) string {
	return `{"fromHost": {"flags": "f", "items": "Coin"}, "speakers": [{"npc": "npc.bo", "greeting": ` + dialogue + `}]}`
}

func report(dialogue string) string {
	return `"steps": [{"id": "report", "talk": "npc.bo", "dialogue": ` + dialogue + `}, {"kill": "boar"}]`
}

type row struct {
	rule, file string
	want       []string
}

func one(text string) []string { return []string{text} }

func try(t *testing.T, rows []row) {
	for _, tt := range rows {
		t.Run(tt.rule, func(t *testing.T) { testkit.Faults(t, testkit.Check(t, testkit.Hamlet(tt.file)), tt.want...) })
	}
}

// Guarantee 25.
func TestEveryMenuHasAnExitUnderEveryValue(t *testing.T) {
	const empty, loops = "error no-exit…can have no choice to show", "error no-exit…every choice that it shows leads back"
	loop := func(exit string) string {
		return greeting(`[{"label": "top"}, {"choices": [{"text": "Again", "goto": "top"}, {"text": "Bye", "if": ` + exit + `}]}]`)
	}
	try(t, []row{
		{"every choice leads back", greeting(`[{"label": "top"}, "Well?", {"choices": [{"text": "Again", "goto": "top"}]}]`), one(loops)},
		{"the exit needs a flag", loop(`"f"`), one(loops)},
		{"or an item", loop(`{"has": "Coin"}`), one(loops)},
		{"or the lack of one", loop(`{"not": {"has": {"item": "Coin", "count": 50}}}`), one(loops)},
		{"or dry weather", loop(`{"not": {"weather": "Rain"}}`), one(loops)},
		{"or any hour but one minute", loop(`{"hours": ["09:01", "09:00"]}`), one(loops)},
		{"unless he sleeps through it", loop(`{"hours": ["03:01", "03:00"]}`), nil},
		{"or a fact", loop(`{"not": {"fact": "war"}}`), one(loops)},
		{"conditions that leave no gap are fine", greeting(`{"choices": [{"text": "A", "if": {"hours": [9, 18]}}, {"text": "B", "if": {"hours": [18, 9]}}]}`), nil},
		{"a weather that nobody named", greeting(`{"choices": [{"text": "A", "if": {"weather": "Rain"}}, {"text": "B", "if": {"weather": "Clear"}}]}`), one(empty)},
		{"choices that are used up", greeting(`{"choices": [{"text": "A", "if": {"not": "asked"}, "then": {"set": "asked"}}]}`), one(empty)},
		{"an exit that another choice opens is one", greeting(`[{"label": "top"}, {"choices": [{"text": "A", "then": {"set": "asked"}, "goto": "top"}, {"text": "B", "if": "asked"}]}]`), nil},
		{"money runs out", greeting(`[{"label": "top"}, {"if": {"has": "Coin"}, "choices": [{"text": "Buy", "then": {"take": "Coin"}, "goto": "top"}, "No"]}]`), nil},
		{"lines go round", greeting(`[{"label": "top"}, "And so on.", {"goto": "top"}]`), one("no-exit…can go round for ever")},
		{"and so does silence", greeting(`[{"label": "top"}, {"goto": "top"}]`), one("no-exit…can go round for ever")},
		{"a state that no player can be in is no fault", quests(errand("a", ""), errand("b", `"requires": "a", "offer": {"choices": [{"text": "Yes", "if": {"done": "a"}}]}`)), nil},
		{"one that comes late is", quests(errand("a", ""), errand("b", `"offer": {"choices": [{"text": "Yes", "if": {"not": {"done": "a"}}}]}`)),
			[]string{"wrong-marker", empty}},
	})
}

// Guarantee 26.
func TestEveryStepCanBeReached(t *testing.T) {
	try(t, []row{
		{"an advance that no choice leads to", quests(errand("q", report(`["Hm.", {"goto": "x"}, {"label": "x"}, {"if": {"done": "q"}, "advance": true}]`))),
			one("error unreachable-step…no player can reach the step q.kill_boar: nothing in this dialogue advances")},
		{"an accept likewise", quests(errand("q", `"offer": {"if": {"active": "q"}, "accept": true}`)), one("nothing in this offer accepts")},
		{"quests that require each other", quests(errand("a", `"requires": "b"`), errand("b", `"requires": "a"`), errand("c", `"requires": "b"`)),
			one("never on offer: a requires b requires a")},
		{"what follows from a fault is not another", quests(errand("late", `"requires": "q"`), errand("q", report(`{"if": {"done": "q"}, "advance": true}`))), one("q.kill_boar")},
		{"quests that shut each other out", quests(errand("a", `"if": {"not": {"any": [{"active": "b"}, {"done": "b"}]}}`),
			errand("b", `"if": {"not": {"any": [{"active": "a"}, {"done": "a"}]}}`), errand("c", `"requires": ["a", "b"]`)), one("\"c\" is never on offer: no player can finish all")},
		{"a key that is the reward of the quest that needs it", quests(errand("q", `"steps": [{"collect": "Key"}], "rewards": {"items": "Key"}`)), one("do not give enough before this")},
		{"a key from another quest", quests(errand("q", `"steps": [{"collect": "Key"}]`), errand("p", `"rewards": {"items": "Key"}`)), nil},
		{"one key for two locks", quests(errand("q", `"steps": [{"collect": "Key"}, {"collect": "Key"}]`), errand("p", `"rewards": {"items": "Key"}`)), one("the end of q")},
		{"unless it is kept", quests(errand("q", `"steps": [{"collect": "Key", "keep": true}, {"collect": "Key"}]`), errand("p", `"rewards": {"items": "Key"}`)), nil},
		{"a line that nobody hears", quests(errand("q", `"offer": ["Go.", {"if": {"done": "q"}, "then": ["Never.", "Nor this."]}]`)), one("warning unreachable `Never.`")},
		{"a choice that nobody sees", quests(errand("q", `"offer": {"choices": ["A", {"text": "B", "if": {"done": "q"}, "then": "Never."}]}`)), one("warning unreachable `B`")},
	})
}

func TestAQuestThatIsBegunCanBeFinished(t *testing.T) {
	const locks = "warning soft-lock…with no way left to finish"
	letter := func(offer string) string { return errand("q", `"offer": `+offer+`, "steps": [{"collect": "Letter"}]`) }
	try(t, []row{
		{"walking away before the letter is given", quests(letter(`[{"accept": true}, "Here.", {"give": "Letter"}]`)), one(locks)},
		{"given at once", quests(letter(`[{"accept": true}, {"give": "Letter"}, "Here."]`)), nil},
		{"one gem for two quests", quests(errand("a", `"rewards": {"items": "Gem"}`), errand("b", `"steps": [{"collect": "Gem"}]`), errand("c", `"steps": [{"collect": "Gem"}]`)),
			[]string{locks, locks}},
		{"a gift before the step is taken", quests(errand("q", report(`[{"give": "Hide"}, "Here."]`))), one("warning repeated-gift")},
		{"and after", quests(errand("q", report(`[{"advance": true}, {"give": "Hide"}, "Here."]`))), nil},
		{"hours at which he sleeps", quests(errand("q", report(`{"if": {"hours": ["23:00", "02:00"]}, "advance": true}`))), one("unreachable-step…npc.bo is never awake")},
		{"hours that begin before he does", quests(errand("q", report(`{"if": {"hours": ["21:59", "02:00"]}, "advance": true}`))), nil},
		{"a choice that goes to the end takes no step", quests(errand("q", report(`{"choices": [{"text": "Not yet", "goto": "end"}]}`))), one("unreachable-step")},
	})
}

func TestAGreetingThatIsNeverSaidSetsNoFlag(t *testing.T) {
	const file = `{"speakers": [{"npc": "npc.bo", "greeting": {"set": "told"}}], "dialogues": [{"id": "busy", "dialogue": "Not now."}], "quests": [`
	for blocks, want := range map[string][]string{
		`<work 00:00-24:00 @shop Work | "Dialogue": "busy">`:                                  one("never on offer"),
		`<sleep 00:00-23:00 @shop Sleep>, <work 23:00-24:00 @shop Work | "Dialogue": "busy">`: one("never on offer"),
		`<rest 00:00-23:00 @shop Sit>, <work 23:00-24:00 @shop Work | "Dialogue": "busy">`:    nil,
	} {
		files := testkit.Hamlet(file + errand("q", `"if": "told"`) + `]}`)
		files["Schedules/Bo.json"] = testkit.Day("bo", `"Blocks": [`+blocks+`]`)
		testkit.Faults(t, testkit.Check(t, files), want...)
	}
}

func TestTheWayToAFaultIsTold(t *testing.T) {
	list := testkit.Check(t, testkit.Hamlet(quests(errand("q", report(`{"if": {"not": "rude"}, "choices": [{"text": "Here", "then": {"advance": true}}, {"text": "Bah", "then": {"set": "rude"}}]}`)))))
	if len(list) != 1 || len(list[0].Notes) != 2 || !strings.HasSuffix(list[0].Notes[1].Message, `choose "Bah" -> sets rude`) {
		t.Errorf("got %+v", list)
	}
}

func TestMarkersMatchTheQuestStateInEveryState(t *testing.T) {
	both := func(q, dialogue string) string {
		return `{"quests": [` + q + `], "speakers": [{"npc": "npc.bo", "greeting": ` + dialogue + `}]}`
	}
	try(t, []row{
		{"a ! with nothing behind it", quests(errand("a", ""), errand("q", `"kind": "main", "offer": {"if": {"done": "a"}, "accept": true, "else": "Later."}`)),
			one("error wrong-marker…npc.ann can show a gold ! for the quest \"q\" while nothing")},
		{"a refusal for good", quests(errand("q", report(`{"if": {"not": "rude"}, "choices": [{"text": "Here", "then": {"advance": true}}, {"text": "Bah", "then": {"set": "rude"}}]}`))),
			one("npc.bo can show a jade ? for the quest")},
		{"walking away between taking the letter and advancing", quests(errand("q", `"offer": [{"accept": true}, {"give": "Letter"}], `+
			report(`{"if": {"has": "Letter"}, "then": [{"take": "Letter"}, "Thanks.", {"advance": true}]}`))), one("wrong-marker")},
		{"with no line between them nobody can", quests(errand("q", `"offer": [{"accept": true}, {"give": "Letter"}], `+
			report(`{"if": {"has": "Letter"}, "then": [{"take": "Letter"}, {"advance": true}, "Thanks."]}`))), nil},
		{"coming back a second time is fine", quests(errand("q", report(`{"if": "warned", "advance": true, "else": {"set": "warned"}}`))), nil},
		{"and so is waiting for rain", quests(errand("q", report(`{"if": {"weather": "Rain"}, "advance": true}`))), nil},
		{"a quest from one with no marker", both(errand("q", ""), `{"accept": "q"}`), one("error wrong-marker…from npc.bo here, but its ! stands over npc.ann")},
		{"a secret quest", both(errand("q", `"giver": "npc.bo", "if": "told"`), `[{"set": "told"}, {"accept": "q"}, {"clear": "told"}]`),
			[]string{"no player can hear", "warning wrong-marker…shows no marker"}},
	})
}

func TestWhatAQuestNeedsSpawns(t *testing.T) {
	const hides, boars = `"steps": [{"collect": "Hide", "count": 3}]`, `"steps": [{"kill": "boar", "count": 3}]`
	const coin = `"rewards": {"items": "Coin"}`
	const goats = `"steps": [{"kill": "Goat"}, {"collect": "Horn"}]`
	goat := testkit.Files{"Server/NPC/Roles/Goat.json": testkit.Role(`"DropList": "Horns", "Instructions": []`),
		"Server/Drops/Horns.json": `{"Container": {"Type": "Single", "Item": {"ItemId": "Horn"}}}`}
	for _, tt := range []struct {
		rule, file, old, replacement, marker string
		want                                 []string
	}{
		{rule: "an area has them", file: quests(errand("a", hides), errand("b", boars))},
		{rule: "no area", file: quests(errand("a", hides), errand("b", boars)), old: `"areas"`, replacement: `"$areas"`,
			want: []string{"error never-spawns…only boar drops, and no area", "error never-spawns…which no area, arena or spawn file brings"}},
		{rule: "too few, for good", file: quests(errand("a", hides), errand("b", boars)), old: `"respawnS": 10`, replacement: `"respawnS": 0`,
			want: []string{"leave 2 at most", "only 2 ever spawn"}},
		{rule: "enough for each quest, and not for both", old: `"respawnS": 10`, replacement: `"respawnS": 0`, want: []string{"has to kill 3 of boar", "needs 3 of Hide"},
			file: quests(errand("a", `"steps": [{"kill": "boar", "count": 2}, {"collect": "Hide"}]`), errand("b", `"requires": "a", "steps": [{"kill": "boar"}, {"collect": "Hide", "count": 2}]`))},
		{rule: "too few rewards", want: one("needs 9 of Coin, and all rewards and drops give 5"), file: quests(errand("a", `"steps": [{"collect": "Coin", "count": 9}]`),
			errand("b", coin), errand("c", coin), errand("d", coin), errand("e", coin), errand("f", coin))},
		{rule: "the game spawns them", file: `{"fromHost": {"spawns": "boar"}, "quests": [` + errand("a", hides) + `]}`, old: `"areas"`, replacement: `"$areas"`},
		{rule: "a misspelt drop", file: quests(errand("a", `"steps": [{"collect": "Hyde"}]`)), want: one(`nothing that spawns drops…did you mean "Hide"`)},
		{rule: "a choice that the step needs", file: quests(errand("a", report(`{"if": {"has": "Gem"}, "advance": true}`))), want: one("error never-spawns")},
		{rule: "a choice on the side", file: quests(errand("a", report(`{"if": {"has": "Gem"}, "say": "Shiny."}`))), want: one("warning never-spawns")},
		{rule: "a role from a marker", file: quests(errand("a", goats)), marker: `{"NPCs": [{"Name": "Goat"}]}`},
		{rule: "a role from nowhere", file: quests(errand("a", goats)), want: []string{"needs Goat", "needs Horn"}},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			files := testkit.Hamlet(tt.file)
			files["Monsters/bestiary.json"] = strings.Replace(files["Monsters/bestiary.json"], tt.old, tt.replacement, 1)
			for name, text := range goat {
				files[name] = text
			}
			if tt.marker != "" {
				files["Server/NPC/Spawn/Markers/Pen.json"] = tt.marker
			}
			testkit.Faults(t, testkit.Check(t, files), tt.want...)
		})
	}
}

func TestAGiverIsAwakeAndReachableEveryDay(t *testing.T) {
	const day = `"Blocks": [<work 8:00-22:00 @home Work>, <sleep 22:00-08:00 @home Sleep>]`
	// A cell around Ann's home, whose walls are that far from her.
	cell := func(radius int) string {
		return fmt.Sprintf(`{"Fill": [{"From": [-%d, 0, -%[1]d], "To": [%[1]d, 3, %[1]d], "Block": "Stone"}, {"From": [-1, 0, -1], "To": [1, 3, 1], "Block": "Air"}]}`, radius)
	}
	for _, tt := range []struct {
		rule, ann, ground, file string
		want                    []string
	}{
		{rule: "an ordinary day", ann: day},
		{rule: "one rare day in bed", ann: day + `, "WeatherRules": [{"RuleId": "weather.flu", "Weather": "Snow", "Days": "Winter 9", "Blocks": [<work Sleep>]}]`,
			want: one("error giver-unavailable…sleeps or is kept in a scene all day on Tuesday, Winter 9, in Snow")},
		{rule: "in bed until a quest that is required has cured her", ann: day + `, "DayPatterns": [{"RuleId": "pattern.ill", "Unless": {"Facts": "cured"}, "Blocks": [<work Sleep>]}]`,
			file: quests(errand("cure", `"giver": "npc.bo", "rewards": {"facts": "cured"}`), errand("q", `"requires": "cure"`))},
		{rule: "walled in", ann: day, ground: cell(5), want: one("giver-unavailable…awake only where no way leads, such as location.home")},
		{rule: "behind a counter", ann: day, ground: cell(2), file: quests(errand("q", `"steps": [{"reach": "location.home"}]`))},
		{rule: "walled in with the players", ann: day, ground: cell(5), file: `{"start": [1, 0, 1], "quests": [` + errand("q", `"steps": [{"reach": "location.home"}]`) + `]}`},
		{rule: "a place that is walled in", ann: day, ground: cell(5), file: quests(errand("q", `"giver": "npc.bo", "steps": [{"reach": "location.home"}]`)),
			want: one("error no-way…within 3 blocks of this place")},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			if tt.file == "" {
				tt.file = quests(errand("q", ""))
			}
			files := testkit.Hamlet(tt.file)
			if files["Schedules/Ann.json"] = testkit.Day("ann", tt.ann); tt.ground != "" {
				files["Maps/Jail.json"] = tt.ground
				files["Locations/All.json"] = `{"Map": "Jail", "Locations": [{"LocationId": "location.home", "At": [0.5, 0, 0.5]}, {"LocationId": "location.shop", "At": [10, 0, 0]}]}`
			}
			testkit.Faults(t, testkit.Check(t, files), tt.want...)
		})
	}
}

func TestManyQuestsAddAndDoNotMultiply(t *testing.T) {
	var list, ids []string
	for i := range 300 {
		members := report(`{"choices": [{"text": "Done", "then": {"advance": true}}, "Later"]}`) + `, "rewards": {"items": "Coin"}`
		if i%3 > 0 {
			members += fmt.Sprintf(`, "requires": "q%d"`, i-1)
		}
		list, ids = append(list, errand(fmt.Sprint("q", i), members)), append(ids, fmt.Sprintf(`"q%d"`, i))
	}
	last := errand("last", `"requires": [`+strings.Join(ids, ",")+`], `+report(`{"choices": [{"text": "Pay", "if": {"has": "Coin"}, "then": {"advance": true}}]}`))
	testkit.Faults(t, testkit.Check(t, testkit.Hamlet(quests(append(list, last)...))), "no-exit")
}

func TestTooManyStatesAreAWarning(t *testing.T) {
	var choices []string
	for i := range 24 {
		choices = append(choices, fmt.Sprintf(`{"text": "A", "if": {"not": "f%d"}, "then": ["Well.", {"set": "f%[1]d"}], "goto": "top"}`, i))
	}
	menu := `[{"label": "top"}, {"choices": [` + strings.Join(choices, ",")
	try(t, []row{
		{"questions that are asked once are not many", greeting(menu + `, "Bye"]}]`), nil},
		{"but they can be used up", greeting(menu + `]}]`), one("no choice to show")},
		{"those that do more are", greeting(strings.ReplaceAll(menu, `"Well."`, `{"set": "f"}`) + `, "Bye"]}]`), one("warning limit")},
	})
}

func TestThePathIsPrinted(t *testing.T) {
	c := testkit.Open(t, testkit.Hamlet(`{"speakers": [{"npc": "npc.bo", "greeting": {"choices": ["Hello", {"text": "Rumours?", "then": {"set": "heard"}}]}}], "quests": [`+
		errand("aside", "")+","+errand("q", `"if": "heard", `+report(`[{"if": {"done": "aside"}, "say": "You again."}, {"if": {"has": "Hide", "weather": "Rain"}, "advance": true}]`))+`]}`))
	got, err := audit.NewExplorer(c.Quests(), c.Supply()).Walkthrough([]string{"Q.kill*"})
	const want = `The way to q.kill_boar:
   1. talk to npc.bo; choose "Rumours?" -> sets heard
   2. talk to npc.ann about "Q"; choose "Accept" -> at q.report
   3. talk to npc.bo about "Q", carrying 1 Hide, in Rain -> at q.kill_boar

`
	if got != want || err != nil {
		t.Errorf("got %v\n%s", err, got)
	}
}
