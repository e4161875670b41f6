package session_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

// busyHamlet has a scripted step in every other tick of its first seconds, on and between the ticks' own times, and arrivals among them.
func busyHamlet() string {
	var script, npcs, players []string
	for i := range 40 {
		second := fmt.Sprint(float64(i*67) / 1000)
		script = append(script, `{"Second": `+second+`, "Who": "ada", "Do": "Hit", "Target": "goat#1", "Damage": 0.1}`)
		if i%5 == 0 {
			npcs = append(npcs, fmt.Sprintf(`{"Second": %s, "Name": "kid%d", "Role": "Goat", "Count": 1, "Spread": 3}`, second, i))
			players = append(players, fmt.Sprintf(`{"Second": %s, "Name": "guest%d", "Spread": 3}`, second, i))
		}
	}
	return `{"Seed": 7, "Time": "09:00", "Duration": 3, "Areas": "*", // a comment
		"NPCs": [{"Schedule": "*"}, {"Name": "goat", "Role": "Goat", "Flock": "Trio", "At": [3, 0, 3]}, {"Second": 900, "Name": "tardy", "Role": "Goat"}, ` + strings.Join(npcs, ",") + `],
		"players": [{"Name": "ada", "At": [1, 0, 1]}, {"Name": "bot", "At": [36, 0, 0], "Bot": "Fight"}, ` + strings.Join(players, ",") + `],
		"Script": [{"Second": 0, "Do": "Hit", "Target": "tardy"}, ` + strings.Join(script, ",") + `],
		"Expect": [{"Event": "death", "Who": "ada"}]}`
}

// whim is something that a user might do, sound or not. With no list it is a step.
type whim struct{ list, entry string }

func anyWhim(dice *rand.Rand, names, players []string, role, monster, schedule string) whim {
	pick := func(list ...string) string { return list[dice.IntN(len(list))] }
	who, target := pick(players...), pick(append(names, "nobody", "tardy", "g*", "*")...)
	place := fmt.Sprintf("[%d.5, 0, %d]", dice.IntN(8), dice.IntN(8))
	name := pick(fmt.Sprint("new", dice.IntN(30)), fmt.Sprint("<b>é \\\"", dice.IntN(30)), "ADA", "a#1")
	if dice.IntN(4) == 0 {
		sort := pick(`"Role": "`+role+`"`, `"Role": "`+role+`", "Count": 2, "Spread": 2`, `"Monster": "`+monster+`", "Elite": true`, `"Schedule": "`+schedule+`"`,
			`"Monster": "`+monster+`", "Count": 2, "Linked": true`, `"Role": "Unicorn"`, `"Role": "`+role+`", "Elite": true`, "", "", `"Bot": "Fight"`, `"Count": 2, "Spread": 1`)
		list := scenario.NPCsKey
		if !strings.ContainsAny(sort, "RM") && !strings.Contains(sort, "Schedule") {
			list = scenario.PlayersKey
		}
		return whim{list, fmt.Sprintf(`{"Name": "%s", "At": %s, %s} // a comment`, name, place, sort)}
	}
	by := func(rest string) string { return fmt.Sprintf(`{"Who": %q, "Do": %s}`, who, rest) }
	return whim{entry: pick(
		by(fmt.Sprintf(`"Hit", "Target": %q, "Damage": %d, "Weight": "heavy"`, target, dice.IntN(30))), by(fmt.Sprintf(`"Hit", "Target": %q`, pick(names...))),
		by(`"Move", "To": `+place), by(`"Teleport", "To": [1, 0, 1]`), by(fmt.Sprintf(`"Interact", "Target": %q`, pick("ann", "ann", target))),
		by(`"SkipLine"`), by(fmt.Sprintf(`"Choose", "To": %d`, 1+dice.IntN(4))), by(`"EndTalk"`), by(`"PickUp"`), by(`"Hold", "Item": "Carrot"`),
		by(`"SetHealth", "Health": 50`), by(`"SetBot", "To": "Stop"`), by(`"Fly"`), by(`"Crouch", "Second": 1`), `{"Do": "Drop", "Item": "Hide", "At": `+place+`}`,
		fmt.Sprintf(`{"Do": "Remove", "Who": %q}`, pick(names...)), fmt.Sprintf(`{"Do": "SetTime", "To": "%d:30"}`, 8+dice.IntN(20)),
		`{"Do": "SetWeather", "To": "Rain"}`, `{"Do": "SetDate", "To": "Summer 3"}`, `{"Do": "Interrupt", "Who": "bo", "Interruption": "bell"}`,
		`{"Do": "EndInterruption", "Who": "bo", "Interruption": "bell"}`, `{}`, `[]`, `{"Do": "Stand"}, {}`, ``)}
}

func (s *watched) do(w whim) error {
	if w.list == "" {
		return s.Perform(w.entry)
	}
	return s.Bring(w.list, w.entry)
}

// dabble does random things, some of them in one tick, and returns how many were taken and refused.
func (s *watched) dabble(seed uint64, rounds int, role, monster, schedule string) (taken, refused int) {
	s.t.Helper()
	dice := rand.New(rand.NewPCG(seed, 1))
	for range rounds {
		s.must(s.SetPace(dice.IntN(2) == 0, 1)) // nothing drives it, so while it plays all falls in one tick
		for range 1 + dice.IntN(4) {
			names, players := []string{"nobody"}, []string{"ada", "ada"}
			s.Look(func(w *engine.World) {
				for b := range w.Bodies {
					switch b.Class {
					case world.Player:
						players = append(players, w.Name(b.ID))
					case world.NPC:
						names = append(names, w.Name(b.ID))
					}
				}
			})
			w, status := anyWhim(dice, names, players, role, monster, schedule), s.Status()
			before, _ := s.Scenario()
			err := s.do(w)
			if after, _ := s.Scenario(); err == nil || strings.HasPrefix(err.Error(), "only a part") {
				taken++
			} else if refused++; after != before || s.Status() != status {
				s.t.Fatalf("%v was refused (%v), and changed the session", w, err)
			}
		}
		if dice.IntN(5) == 0 { // the recording is read while inputs wait
			_, _, err := s.Recording(0)
			s.must(err)
		}
		s.steps(1 + dice.IntN(3))
	}
	return taken, refused
}

func TestWhatWasDoneReplaysAsAScenario(t *testing.T) {
	files := hamlet(nil)
	for seed := range uint64(12) {
		c := testkit.Open(t, files)
		s := play(t, c, busyHamlet())
		taken, refused := s.dabble(seed, 25, "Goat", "boar", "npc.ann")
		if seed%2 == 0 { // as saving a file does
			c = testkit.Open(t, hamlet(testkit.Files{"Scenarios/Other.json": "{}"}))
			_, err := s.Reload(c)
			s.must(err)
		}
		s.dabble(seed+1000, 25, "Goat", "boar", "npc.ann")
		if s.replays(c); taken < 10 || refused < 10 {
			t.Errorf("seed %d: only %d were taken and %d refused", seed, taken, refused)
		}
		if err := c.Err(); err != nil {
			t.Fatalf("what was refused is among the packs' errors: %v", err)
		}
		head := s.hash()
		s.must(s.Show(0))
		if s.steps(int(s.Status().Last)); s.hash() != head || !s.Status().Live {
			t.Fatalf("seed %d: playing on from the start does not reach the head", seed)
		}
		r, with, err := s.Recording(s.Status().Last)
		s.must(err)
		p, err := r.Seek(with, r.Last, 1)
		if s.must(err); p.Parted != nil || p.World.Hash() != head {
			t.Fatalf("seed %d: the recording parts at %+v", seed, p.Parted)
		}
	}
}

func TestWhatWasDoneInTheValleyReplays(t *testing.T) {
	c := valley(t)
	s := play(t, c, `{"Map": "Valley", "Areas": "*", "NPCs": [{"Schedule": "*"}], "Players": [{"Name": "ada", "At": [104, 0, 143]}]}`)
	for _, m := range c.Bestiary().Monsters { // the bosses too, whose arenas are open
		s.must(s.Bring(scenario.NPCsKey, fmt.Sprintf(`{"Name": "my_%s", "Monster": %[1]q, "At": [60, 0, 30]}`, m.ID)))
	}
	s.must(s.Bring(scenario.NPCsKey, `{"Monster": "orchard_boar", "Count": 2, "Name": "hog", "At": [60, 0, 30]}`))
	s.must(s.Bring(scenario.NPCsKey, `{"Role": "Wolf", "Flock": "Pack", "At": [13, 0, 11]}`))
	s.dabble(1, 40, "Sheep", "orchard_boar", "npc.maud")
	s.replays(c)
}

func TestTheMonstersOfAnAreaCanBeNamedAtOnce(t *testing.T) {
	c := testkit.Open(t, hamlet(nil))
	s := play(t, c, `{"Areas": "sty", "Players": [{"Name": "ada", "At": [35, 0, 0]}]}`)
	s.must(s.Perform(`{"Who": "ada", "Do": "Hit", "Target": "boar#2"}`))
	s.replays(c)
}

func TestARefusalSaysWhyAndLeavesTheWorldAndThePastAlone(t *testing.T) {
	s := play(t, testkit.Open(t, hamlet(nil)), `{"Time": "09:00", "NPCs": [{"Schedule": "npc.ann"}], "Players": [{"Name": "ada", "At": [1, 0, 1]}]}`)
	s.must(s.Perform(`{"Who": "ad*", "Do": "Interact", "Target": "ann"}`))
	s.must(s.Perform(`{"Who": "ada", "Do": "Listen"}`))
	head := s.hash()
	s.must(s.Show(1))
	for w, want := range map[whim]string{
		{"", `{"Who": "ada", "Do": "Choose", "To": 9}`}:            `the menu has only ["Accept" "Not now"]`,
		{"", `{"Who": "ada", "Do": "PickUp"}`}:                     "no item lies within 3 blocks",
		{"", `{"Who": "ann", "Do": "Move", "To": [0, 0, 0]}`}:      "only a player can Move",
		{"", `{"Do": "SetDate", "To": "Smarch 3"}`}:                `no season "smarch"`,
		{"", `{"Do": "Stand", "Who": "ada", "second": 3}`}:         "takes no Second",
		{"NPCs", `{"Role": "Gaot"}`}:                               `did you mean "Goat"`,
		{"NPCs", `{"Role": "Goat", "Name": "Ann"}`}:                "two entries are called",
		{"NPCs", `{"Role": "Goat", "Name": "adder"}`}:              "a step of the scenario would mean it too",
		{"NPCs", `{"Role": "Goat", "Count": 5000000}`}:             "5,000,000",
		{"NPCs", `{"Role": "Goat", "Flock": "Trio", "Name": "#"}`}: "cannot have #",
		{"NPCs", `{"Name": "x"}`}:                                  `needs "Role"`,
		{"Players", `{"At": [0, 0, 0]}`}:                           "Name",
		{"Script", `{}`}:                                           "brings NPCs and Players",
	} {
		if err := s.do(w); err == nil || !strings.Contains(err.Error(), want) || s.Status().Tick != 1 {
			t.Errorf("%v gave %v at tick %d, want %q", w, err, s.Status().Tick, want)
		}
	}
	if s.must(s.Show(99)); s.hash() != head {
		t.Error("the head has changed")
	}
}

func TestAFreeNameMeansNobodyElse(t *testing.T) {
	s := play(t, testkit.Open(t, hamlet(nil)), busyHamlet())
	s.must(s.Ask(func(l *scenario.Live) {
		for wanted, want := range map[string]string{"cow": "cow", "GOAT": "GOAT_2", "boar": "boar_2", "tardy": "tardy_2", "a#d*a": "ada_2", "?": "someone"} {
			if got := l.FreeName(wanted); got != want {
				t.Errorf("FreeName(%q) = %q, want %q", wanted, got, want)
			}
		}
	}))
}
