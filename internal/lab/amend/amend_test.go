package amend_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/amend"
)

// bench is an editor on one schedule, and the draft so far.
type bench struct {
	*testing.T
	*amend.Editor
	draft amend.Draft
	on    amend.Occasion
	file  *fstest.MapFile
}

func open(t *testing.T, text string) *bench {
	t.Helper()
	file := &fstest.MapFile{Data: []byte(text)}
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: fstest.MapFS{"Schedules/A.json": file,
		"Locations/L.json": {Data: []byte(`{"Locations": [{"LocationId": "location.home", "At": [0, 0, 0]}, {"LocationId": "location.café", "At": [1, 0, 0]},
			{"LocationId": "location.far", "At": [900, 0, 0]}, {"LocationId": "location.bed", "At": [0, 0, 1], "Activities": "Sleep"}]}`)}}}}})
	if err != nil {
		t.Fatal(err)
	}
	return &bench{T: t, Editor: amend.New(c, func(*diag.File) string { return "" }), on: amend.Occasion{Schedule: "schedule.a"}, file: file}
}

// try returns why an edit is refused, or its warnings.
func (b *bench) try(edit amend.Edit) (said string) {
	b.Helper()
	outcome, err := b.Try(b.draft, b.on, edit)
	if err != nil {
		b.Fatal(err)
	} else if outcome.Draft != nil {
		b.draft = *outcome.Draft
	} else {
		said = "refused: "
	}
	for _, f := range slices.Concat(outcome.Refused, outcome.Warnings) {
		said += fmt.Sprintf("%s [%s] ", f.Message, f.Code)
	}
	return said
}

func (b *bench) text() string {
	b.Helper()
	files, err := b.Accept(b.draft)
	if err != nil {
		b.Fatal(err)
	} else if len(files) == 0 {
		return string(b.file.Data)
	}
	return string(bytes.Join(slices.Collect(maps.Values(files)), nil))
}

const ordinary = `{"ScheduleId": "schedule.a", "NpcId": "npc.a", "bRequireFullDayCoverage": true, "Blocks": [
  {"BlockId": "block.work", "Activity": "Work", "LocationId": "location.home", "StartTime": "8:00", "EndTime": "noon"},
  {"BlockId": "block.eat", "Activity": "Eat", "LocationId": "location.home", "StartTime": 12, "EndTime": "13:00"},
  {"BlockId": "block.rest", "Activity": "Sit", "LocationId": "location.home", "StartTime": "1 pm", "EndTime": "10 P.M."},
  {"BlockId": "block.sleep", "Activity": "Sleep", "LocationId": "location.home", "StartTime": "22:00", "EndTime": "08:00"}],
"DayPatterns": [{"RuleId": "pattern.sunday", "Days": "Sunday", "Blocks": [
  { "BlockId": "block.work", "Activity": "Idle" }
]}, {"RuleId": "pattern.friday", "Days": "Friday", "Blocks": [{
    "BlockId": "block.rest",
    "Activity": "Idle" // lazily
  }, {"BlockId": "block.work", "StartTime": "9:00"}, {"BlockId": "block.sleep", "EndTime": "9:00"}]}]}`

func TestEdits(t *testing.T) {
	type edit = amend.Edit
	for _, tt := range []struct {
		rule, date string
		edit       edit
		said       string
		changes    []string
	}{
		{"a boundary moves for both, each in its own hand", "", edit{Block: "block.eat", End: "14:30"}, "", []string{`"13:00"`, `"14:30"`, `"1 pm"`, `"2:30 pm"`}},
		{"neighbours give way to a move", "", edit{Block: "block.eat", Start: "11", End: "noon"}, "", []string{`"noon"`, `"11:00"`, `12,`, `11,`, `"13:00"`, `"12:00"`, `"1 pm"`, `"12 pm"`}},
		{"across midnight", "", edit{Block: "block.sleep", Start: "1 am"}, "", []string{`"10 P.M."`, `"1 A.M."`, `"22:00"`, `"01:00"`}},
		{"a block passes its neighbour", "", edit{Block: "block.eat", Start: "21:30", End: "22:30"}, "", []string{`12,`, `"21:30",`, `"13:00"`, `"22:30"`, `"1 pm"`, `"12 pm"`, `"10 P.M."`, `"9:30 P.M."`, `"22:00"`, `"22:30"`}},
		{"none is cut in two", "", edit{Block: "block.eat", Start: "23:00", End: "24:00"}, "refused: from 23:00 to 00:00, block.eat would overlap the middle of block.sleep", nil},
		{"none is swallowed", "", edit{Block: "block.work", End: "14:00"}, "overlap all of block.eat", nil},
		{"an overlap", "", edit{Block: "block.work", End: "12:30", Alone: true}, "both cover 12:00 to 12:30", nil},
		{"a gap", "", edit{Block: "block.work", End: "11:30", Alone: true}, "refused: no block covers 11:30", nil},
		{"no length", "", edit{Block: "block.work", End: "8 am"}, "no length", nil},
		{"no time", "", edit{Block: "block.work", End: "teatime"}, "not a time of day", nil},
		{"no location", "", edit{Block: "block.work", Location: "location.hom"}, `did you mean "location.home"`, nil},
		{"an unfit location", "", edit{Block: "block.work", Location: "location.bed"}, "refused: location.bed does not support Work", nil},
		{"a fault on another day", "", edit{Block: "block.work", End: "9:00"}, "on Friday", nil},
		{"lateness is allowed", "", edit{Block: "block.eat", Location: "location.far"}, "[late]", []string{`"Eat", "LocationId": "location.home"`, `"Eat", "LocationId": "location.far"`}},
		{"a rule's value changes in the rule", "Friday", edit{Block: "block.work", Start: "9:15"}, "", []string{`"9:00"`, `"9:15"`}},
		{"a rule gains a key, and an entry for the neighbour", "Sunday", edit{Block: "block.work", Start: "9:30", Rule: "pattern.sunday"}, "",
			[]string{`"Idle" }`, `"Idle", "StartTime": "9:30" },` + "\n" + `  { "BlockId": "block.sleep", "EndTime": "9:30" }`}},
		{"a comment stays on its line", "Friday", edit{Block: "block.rest", Location: "location.café", Rule: "pattern.friday"}, "",
			[]string{`"Idle" // lazily`, `"Idle", // lazily` + "\n" + `    "LocationId": "location.café"`}},
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			t.Run(tt.rule, func(t *testing.T) {
				b := open(t, strings.ReplaceAll(ordinary, "\n", end))
				b.on.Date = tt.date
				if said := b.try(tt.edit); !strings.Contains(said, tt.said) || tt.said == "" && said != "" {
					t.Errorf("it says %q", said)
				}
				if got := b.text(); got != strings.ReplaceAll(strings.NewReplacer(tt.changes...).Replace(ordinary), "\n", end) {
					t.Errorf("the file is %q", got)
				}
			})
		}
	}
}

func TestAnEditThatIsTakenBackLeavesNothing(t *testing.T) {
	for _, rule := range []string{"", "pattern.sunday"} {
		b := open(t, ordinary)
		b.on.Date = "Sunday"
		said := b.try(amend.Edit{Block: "block.work", End: "11:00", Rule: rule})
		edited := len(b.draft.Values)
		if said += b.try(amend.Edit{Block: "block.work", End: "12:00", Rule: rule}); said != "" || edited != 2 || len(b.draft.Values)+len(b.draft.Held) > 0 {
			t.Errorf("%s: %s %v", rule, said, b.draft.Values)
		}
	}
}

func TestEditsAreCarriedToAChangedFile(t *testing.T) {
	b := open(t, ordinary)
	b.try(amend.Edit{Block: "block.rest", End: "21:00"})
	b.file.Data = []byte("// new\n" + ordinary)
	carried, err := b.Carry(b.draft)
	if err != nil || len(b.Stale(b.draft)) != 1 || len(b.Stale(carried)) != 0 {
		t.Fatal(err, b.Stale(b.draft), b.Stale(carried))
	}
	if b.draft = carried; b.text() != strings.NewReplacer(`"10 P`, `"9 P`, `"22:`, `"21:`).Replace(string(b.file.Data)) {
		t.Error(b.text())
	}
	b.file.Data = []byte(strings.ReplaceAll(ordinary, "block.rest", "block.sit"))
	if _, err := b.Carry(b.draft); err == nil || !strings.Contains(err.Error(), "no longer has block.rest") {
		t.Error(err)
	}
}

func TestAShortScheduleSaysWhyItIsNotEdited(t *testing.T) {
	b := open(t, `{"Npcs": [{"NpcId": "npc.a", "Loop": [[0, 0, 5], [5, 0, 5]]}]}`)
	view, err := b.View(b.draft, b.on)
	if said := b.try(amend.Edit{Block: "block.stroll", End: "9:00"}); err != nil || !strings.Contains(said, "refused: a short schedule") || view.Blocks[0].Targets[""]["LocationId"].Locked == "" {
		t.Error(said, err)
	}
}

// The file is written anew from the same dice with the edited values, and must come out the same.
func TestAnEditChangesExactlyTheBytesOfItsValues(t *testing.T) {
	for seed := range uint64(60) {
		edges, locations := []int{5 * 60, 9 * 60, 15 * 60, 21 * 60}, []string{"home", "home", "home", "home"}
		write := func() string {
			dice := rand.New(rand.NewPCG(seed, 1))
			pick := func(list ...string) string { return list[dice.IntN(len(list))] }
			space := func() string {
				return pick("", " ", "\t", "\n  ", ` /* "EndTime": "é" */ `, " // 😀 8:00, }\n", "/*¤*/")
			}
			pair := func(key, value string) string {
				return fmt.Sprintf(`%s"%s"%s:%s"%s"%s`, space(), pick(key, strings.ToLower(key), strings.ToUpper(key)), space(), space(), value, space())
			}
			hand := pick("%02[1]d:%02[3]d", "%[1]dh%02[3]d", "%[2]d:%02[3]d %[4]sm", "%[2]d:%02[3]d%[4]s.m.")
			time := func(minute int) string {
				return fmt.Sprintf(hand, minute/60, (minute/60+11)%12+1, minute%60, string("ap"[minute/720]))
			}
			text := space() + `{"ScheduleId": "schedule.a", "NpcId": "npc.a", "bRequireFullDayCoverage": true, "blocks": [`
			for i, name := range []string{"a", "b", "c", "d"} {
				pairs := []string{pair("BlockId", pick("block.", "BLOCK.")+name), pair("Activity", "Idle"), pair("LocationId", "location."+locations[i]),
					pair("StartTime", time(edges[i])), pair("EndTime", time(edges[(i+1)%4]))}
				dice.Shuffle(len(pairs), func(a, b int) { pairs[a], pairs[b] = pairs[b], pairs[a] })
				text += "{" + strings.Join(pairs, ",") + pick("", ",") + "}," + space()
			}
			text = strings.ReplaceAll(text+"]}"+space(), "\n", pick("\n", "\r\n", "\r"))
			if order := unicode.Endianness(dice.IntN(2) == 0); dice.IntN(3) == 0 {
				text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
				return text
			}
			return pick("", "\uFEFF") + strings.ReplaceAll(text, "¤", "\xe9\xff") // which is no UTF-8
		}
		b, dice := open(t, write()), rand.New(rand.NewPCG(seed, 2))
		for range 3 {
			i := dice.IntN(4)
			edges[i] += dice.IntN(71) - 35
			locations[i] = []string{"home", "café"}[dice.IntN(2)]
			said := b.try(amend.Edit{Block: "block." + string("abcd"[i]), Start: fmt.Sprintf("%d:%02d", edges[i]/60, edges[i]%60), Location: "location." + locations[i]})
			if got, want := b.text(), write(); got != want {
				t.Fatalf("seed %d: %s\n%q\nand not\n%q", seed, said, got, want)
			}
		}
	}
}
