package audit_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// drawn returns a pack with a map, whose rows have spaces between them. Ann idles all day where it has an a, and bob at a b.
func drawn(rows string) files {
	list, npcs := strings.Fields(rows), ""
	for z, row := range list {
		for x, c := range row {
			if name := map[rune]string{'a': "ann", 'A': "ann", 'b': "bob"}[c]; name != "" {
				npcs += fmt.Sprintf(`{"NpcId": "npc.%s", "Spots": [[%d.5, 0, %d.5]]},`, name, x, z)
			}
		}
		list[z] = strings.NewReplacer("a", ".", "b", ".", "A", "+").Replace(row)
	}
	text, _ := json.Marshal(list) // texts cannot fail
	return files{"Maps/Town.json": `{"Rows": ` + string(text) + `}`, "Schedules/Folk.json": `{"Map": "Town", "Npcs": [` + npcs + `]}`}
}

const (
	hut  = "####### #.....# #.....# #.....# "
	hall = "############## #............# #............# "
)

func TestDoorways(t *testing.T) {
	inHut := func(rows, location string, days ...string) files {
		pack := drawn(hut + rows)
		delete(pack, "Schedules/Folk.json")
		pack["Locations/All.json"] = `{"Map": "Town", "Locations": [{"LocationId": "location.out", "At": [20, 0, 20]}, {"LocationId": "location.here", ` + location + `}]}`
		for i, day := range days {
			name := [...]string{"ann", "bob"}[i]
			pack["Schedules/"+name+".json"] = testkit.Day(name, day)
		}
		return pack
	}
	const (
		allDay  = `"Blocks": [<stay 00:00-24:00 @here Idle>]`
		seats   = `"At": [3.5, 0, 1.5], "Seats": [{"At": [3.5, 0, 4.5]}, {"At": [4.5, 0, 4.5]}]`
		morning = `"Blocks": [<watch 06:00-12:00 @here Work>, <off 12:00-06:00 @out Idle>]`
		evening = `"Blocks": [<watch 14:00-20:00 @here Work>, <off 20:00-14:00 @out Idle>]`
	)
	table(t, []row{
		{"in a door", drawn(hut + "###A###"),
			want("warning blocks-doorway `[3.5, 0, 4.5]` at location.ann.stroll, npc.ann stands in the way through the door at [3, 0, 4], and there is no other way; [….5, 0, ….5] is free")},
		{"before a door", drawn(hut + "###+### ...a..."), want("the door at [3, 0, 4], and there is no other way")},
		{"behind a door", drawn("####### #.....# #..a..# ###+###"), want("the door at [3, 0, 3]")},
		{"beside a door", drawn(hut + "###+### ..a...."), nil},
		{"two blocks before a door", drawn(hut + "###+### ....... ...a..."), nil},
		{"in a gap without a door", drawn(hut + "###a###"), want("the gap at [3, 0, 4], and there is no other way")},
		{"in a long passage", drawn(hut + strings.Repeat("###.### ", 40) + "###a### ###.###"), want("the gap at [3, 0, 44]")},
		{"on a bridge", drawn(strings.Repeat("w", 15) + "a" + strings.Repeat("w", 15)), want("the gap at [15, 0, 0], and the way round is 32 blocks longer")},
		{"with a second door far off", drawn("#+############ " + hall[15:] + "############A#"), want("and the way round is … blocks longer")},
		{"with a second door close by", drawn(hall + "#########+##A#"), nil},
		{"in half of a double door", drawn(hut + "##A+###"), nil},
		{"two fill a double gap", drawn(hut + "##ab###"), want("npc.ann and npc.bob stand side by side in the way through the gap at [2, 0, 4]")},
		{"two leave room in a wide gap", drawn(hut + "##ab.##"), nil},
		{"in the open", drawn("... .a. ..."), nil},
		{"by a tree", drawn("... Ta. ..."), nil},
		{"in a corner", drawn("####### #a....# #.....# ###+###"), nil},
		{"a bed in a nook", drawn("####### ###a### #.....# #.....# ###+###"), nil},
		{"a bed at the front of a deep nook", drawn("####### ###.### ###.### ###a### #.....# #.....# ###+###"), nil},
		{"a bed before another's", drawn("####### ###b### ###.### ###a### #.....# #.....# ###+###"), want("npc.ann stands in the way through the gap at [3, 0, 3]")},
		{"a bed in a closet", drawn("### #a# #+#"), nil},
		{"behind a long counter", drawn("############## #.....a......# #..########..# #............# #............# ######+#######"), nil},
		{"behind a counter with one way in", drawn("############## #.......a....# ###########..# #............# #............# ######+#######"), nil},
		{"in the middle of a double door", inHut("###++##", `"At": [4, 0, 4.5]`, allDay), want("the door at [3, 0, 4]")},
		{"a little into its other half", inHut("###++##", `"At": [3.7, 0, 4.5]`, allDay), nil},
		{"a seat in a door", inHut("###+###", `"At": [3.5, 0, 1.5], "Seats": [{"At": [1.5, 0, 1.5]}, {"At": [3.5, 0, 4.5]}]`, morning), want("`[3.5, 0, 4.5]` at location.here")},
		{"a seat that nobody takes", inHut("###+###", `"At": [3.5, 0, 1.5], "Seats": [{"At": [3.5, 0, 4.5]}]`, allDay), nil},
		{"a location that nobody uses", inHut("###+###", `"At": [3.5, 0, 4.5]`), nil},
		{"the second who comes", inHut("###+###", `"At": [2.5, 0, 3.5]`, allDay, allDay), want("npc.bob stands …spread out, which puts it at [3.5, 0, 3.5]")},
		{"two on watch together", inHut("###++##", seats, morning, morning), want("side by side")},
		{"two who take turns", inHut("###++##", seats, morning, evening), nil},
		{"only on rainy days", inHut("###+###", `"At": [3.5, 0, 4.5]`, `"Blocks": [<stay 00:00-24:00 @out Idle>], `+rain(`"Blocks": [<stay @here>]`)), want("the door")},
		{"a loop through a door", inHut("###+###", `"Loop": [[3.5, 0, 4.5], [3.5, 0, 1.5], [3.5, 0, 9]]`, allDay), nil},
		{"a pause in a door", inHut("###+###", `"Loop": [[3.5, 0, 1.5], {"At": [3.5, 0, 4.5], "Pause": 3}, [3.5, 0, 9]]`, allDay), want("`[3.5, 0, 4.5]` at location.here.2")},
	})
}

func TestTheSuggestedBlockIsFree(t *testing.T) {
	for _, rows := range []string{hut + "###A###", hut + "###+### ...a...", hut + "###.### ###a### ###.###", hut + "##ab###"} {
		pack := drawn(rows)
		fault := testkit.Check(t, pack)[0]
		text := fault.Span.File.Text
		pack["Schedules/Folk.json"] = text[:fault.Span.Start] + strings.TrimSuffix(fault.Hint, " is free") + text[fault.Span.End:]
		testkit.Faults(t, testkit.Check(t, pack))
	}
}
