package timeline_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/throng/throng/internal/lab/timeline"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/testkit"
)

const places = `{"Map": "Yard", "Locations": [{"LocationId": "location.bed", "At": [1.5, 0, 1.5], "Capacity": 1},
 {"LocationId": "location.shop", "At": [20.5, 0, 1.5], "Capacity": 1}, {"LocationId": "location.green", "At": [10.5, 0, 7.5]}]}`

const yard = `{"Rows": ["####......#", "#__#......#", "#__#..~~..#", "#_##......#", ".========.."], "Floors": [{"Y": 3, "Rows": ["1111", "1111", "1111", "1111"]}]}`

const asha = `{"ScheduleId": "schedule.asha", "NpcId": "npc.asha", "Fallback": {}, "Blocks": [
 {"BlockId": "block.work", "Activity": "Work", "LocationId": "location.shop", "StartTime": "08:00", "EndTime": "17:00"},
 {"BlockId": "block.lunch", "Activity": "Eat", "LocationId": "location.green", "StartTime": "12:00", "EndTime": "13:00", "Priority": 5},
 {"BlockId": "block.tea", "Activity": "Eat", "LocationId": "location.shop", "StartTime": "15:00", "EndTime": "15:05"},
 {"BlockId": "block.nap", "Activity": "Idle", "LocationId": "location.shop", "StartTime": "15:00", "EndTime": "15:05"},
 {"BlockId": "block.sleep", "Activity": "Sleep", "LocationId": "location.bed", "StartTime": "22:00", "EndTime": "08:00"}],
 "DayPatterns": [
  {"RuleId": "pattern.saturday", "Days": ["Saturday", /* and */ 13], "Suppress": "block.lunch"},
  {"RuleId": "pattern.weekend", "Days": "Weekend", "Blocks": [{"BlockId": "block.work", "Activity": "Idle"}]}],
 "Variations": [
  {"RuleId": "variation.late", "Chance": 0.000001, "Unless": [{"Seasons": "Winter"}, {"Days": "Friday"}], "Blocks": [{"BlockId": "block.work", "EndTime": "18:00"}]}],
 "WeatherRules": [
  {"RuleId": "weather.rain", "Weather": "Rain", "Blocks": [{"BlockId": "block.work", "StartTime": "09:00"}, {"BlockId": "block.lunch", "LocationId": "location.shop"}]},
  {"RuleId": "weather.odd", "Weather": "Clear", "Facts": "<b>&\u001b[31m</text><script>", "Suppress": "block.tea"}]}`

const bram = `{"ScheduleId": "schedule.bram", "NpcId": "npc.bram", "Friends": {"npc.asha": 10},
 "Blocks": [{"BlockId": "block.stand", "Activity": "Idle", "LocationId": "location.green", "StartTime": "00:00", "EndTime": "24:00"}],
 "SocialRules": [{"RuleId": "social.chat", "Participants": "npc.asha", "MinFriendship": 50, "LocationId": "location.green", "StartTime": "10:00", "EndTime": "11:00"}]}`

func open(t *testing.T, files testkit.Files) *schedule.Book {
	t.Helper()
	c := testkit.Open(t, files)
	book := c.Book()
	if err := c.Err(); err != nil {
		t.Fatal(err)
	}
	return book
}

func village(t *testing.T) *schedule.Book {
	return open(t, testkit.Files{"Maps/Yard.json": yard, "Locations/L.json": places, "Schedules/Asha.json": asha, "Schedules/Bram.json": bram})
}

func at(day, hour, minute int) timeline.Query {
	return timeline.Query{Circumstances: schedule.Circumstances{Day: day, Weather: "Clear", Seed: 1}, Minute: hour*60 + minute, DayLength: 1440}
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text strings.Builder
	if err := write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// element is one of an SVG, with the text right inside it or its title.
type element struct {
	name, text string
	attributes map[string]string
	turned     bool
}

func (e *element) number(key string) int {
	n, _ := strconv.Atoi(e.attributes[key])
	return n
}

// parse fails unless the SVG is well-formed, and has only shapes and text.
func parse(t *testing.T, svg string) (all []*element) {
	t.Helper()
	var stack []*element
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, attributes: map[string]string{}}
			if !slices.Contains(strings.Fields("svg title defs pattern rect g path polyline circle text"), e.name) {
				t.Fatalf("the SVG has a %s", e.name)
			}
			for _, a := range token.Attr {
				e.attributes[a.Name.Local] = a.Value
			}
			e.turned = len(stack) > 0 && stack[len(stack)-1].name == "g"
			all, stack = append(all, e), append(stack, e)
		case xml.EndElement:
			stack = stack[:len(stack)-1]
		case xml.CharData:
			if n := len(stack); n > 1 && stack[n-1].name == "title" {
				stack[n-2].text += string(token)
			} else if n > 0 {
				stack[n-1].text += string(token)
			}
		}
	}
}

func TestFeatureDebugVisualization(t *testing.T) {
	s := village(t).Schedule("schedule.asha")
	for _, tt := range []struct {
		rule                       string
		q                          timeline.Query
		block, state, bound, next  string
		minutes                    int
		planDate, pathFrom, pathTo string
	}{
		{"at work", at(0, 10, 0), "block.work", "there", "shop", "block.lunch", 120, "Monday, Spring 1", "shop", "green"},
		{"on the way", at(0, 7, 50), "block.sleep", "walking", "shop", "block.work", 10, "Monday, Spring 1", "bed", "shop"},
		{"early", at(0, 7, 59), "block.sleep", "waiting", "shop", "block.work", 1, "Monday, Spring 1", "bed", "shop"},
		{"a block owns its first minute", at(0, 15, 0), "block.tea", "there", "shop", "block.work", 5, "Monday, Spring 1", "shop", "bed"},
		{"the small hours are yesterday's", at(1, 2, 0), "block.sleep", "there", "bed", "block.work", 360, "Monday, Spring 1", "bed", "shop"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			tt.q.Facts = map[string]bool{"]]><script>alert(1)</script>\x00\xff\uffff\"'&": true}
			sheet := timeline.Describe(s, tt.q)
			var data timeline.Sheet
			if err := json.Unmarshal([]byte(written(t, sheet.WriteJSON)), &data); err != nil {
				t.Fatal(err)
			}
			got := fmt.Sprint(data.Current.Block, data.Current.State, data.Current.Bound.Location, data.Next.Block, data.Next.Minutes, data.PlanDate, data.Path.From, data.Path.To)
			if want := fmt.Sprint(tt.block, tt.state, "location."+tt.bound, tt.next, tt.minutes, tt.planDate, "location."+tt.pathFrom, "location."+tt.pathTo); got != want {
				t.Fatalf("the JSON has\n%s, want\n%s", got, want)
			}
			var ranges []string
			for _, segment := range data.Segments {
				ranges = append(ranges, segment.Start.Clock+"-"+segment.End.Clock+" "+segment.Block)
			}
			current := ranges[data.Current.Segment]

			text := written(t, sheet.WriteText)
			var rows []string
			for _, row := range regexp.MustCompile(`(?m)^([* ]) +\d+  (\S+)  (block\S+)`).FindAllStringSubmatch(text, -1) {
				if rows = append(rows, row[2]+" "+row[3]); (row[1] == "*") != (rows[len(rows)-1] == current) {
					t.Errorf("the text marks %q wrongly", row[0])
				}
			}
			if !slices.Equal(rows, ranges) || !strings.Contains(text, "Now  "+data.Time.Clock+"  "+tt.block) || !strings.Contains(text, "Next "+data.Next.Time.Clock+"  "+tt.next) {
				t.Errorf("the text disagrees with %v:\n%s", ranges, text)
			}
			if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
				t.Errorf("the text has a control character: %q", text)
			}

			var bars []*element
			markers, words := map[string]*element{}, ""
			for _, e := range parse(t, written(t, sheet.WriteSVG)) {
				if markers[e.attributes["class"]], words = e, words+e.text; strings.HasPrefix(e.attributes["class"], "segment") {
					bars = append(bars, e)
				}
			}
			left, right := bars[0].number("x"), bars[len(bars)-1].number("x")+bars[len(bars)-1].number("width")
			isAt := func(x, minute int) bool {
				off := x - left - min(minute, 1440)*(right-left)/1440
				return off == 0 || off == 1
			}
			for i, bar := range bars {
				if len(bars) != len(ranges) || !strings.HasPrefix(bar.text, ranges[i]+" at ") ||
					!isAt(bar.number("x"), data.Segments[i].Start.Minute) || !isAt(bar.number("x")+bar.number("width"), data.Segments[i].End.Minute) {
					t.Fatalf("bar %d is %v, and the JSON has %v", i, bar, ranges)
				}
			}
			for class, minute := range map[string]int{"now": data.Time.Minute, "next": data.Next.Time.Minute} {
				var x int
				if _, err := fmt.Sscanf(markers[class].attributes["d"], "M%d", &x); err != nil || !isAt(x, minute) {
					t.Errorf("the marker for %s is at %d, which is not minute %d", class, x, minute)
				}
			}
			if !strings.HasPrefix(markers["segment current"].text, current) || len(strings.Fields(markers["path"].attributes["points"])) != len(data.Path.Corners) {
				t.Errorf("the SVG has the block %q and the path %v", markers["segment current"].text, markers["path"])
			}
			if !strings.Contains(words, "<script>alert(1)</script>") || !strings.Contains(words, "</text><script>") {
				t.Error("the hostile facts are not there as text")
			}
		})
	}
}

func TestWhy(t *testing.T) {
	s := village(t).Schedule("schedule.asha")
	rule := func(id string) *schedule.Rule {
		found, _ := timeline.FindRules([]*schedule.Schedule{s}, id)
		return found[0]
	}
	with := func(q timeline.Query, weather string, luck map[*schedule.Rule]bool) timeline.Query {
		q.Weather, q.Luck = weather, luck
		return q
	}
	late, friends := map[*schedule.Rule]bool{rule("late"): true}, at(0, 12, 0)
	friends.Friendships = map[schedule.Pair]float64{schedule.PairOf("npc.asha", "npc.bram"): 50}
	for _, tt := range []struct {
		q    timeline.Query
		want string
	}{
		{at(0, 12, 0), "beats block.work (Asha.json:2): Priority 5 is above 0"},
		{at(0, 12, 0), "beats block.work (Asha.json:2): at equal Priority, 5 min is shorter than 9 h"},
		{at(0, 12, 0), "beats block.nap (Asha.json:5): at equal Priority and length, it comes first"},
		{at(0, 12, 0), "no block covers this, so the fallback does (Asha.json:1)"},
		{at(0, 12, 0), "no pattern.saturday (Asha.json:8) Days: needs Saturday or 13; it is Monday, Spring 1"},
		{at(0, 12, 0), "Friendship: needs 50 between npc.asha and npc.bram; it is 10"},
		{at(0, 12, 0), "Chance: 0.000001; seed 1 does not draw it on this day"},
		{at(0, 12, 0), "Weather: needs Rain; it is Clear"},
		{friends, "added by social.chat (Bram.json:3) beats block.work (Asha.json:2): a social rule's block lies over the schedule's own"},
		{with(at(0, 12, 0), "Rain", late), "from the ordinary day (Asha.json:2) changed by variation.late (Asha.json:11): EndTime 17:00 -> 18:00 " +
			"changed by weather.rain (Asha.json:13): StartTime 08:00 -> 09:00"},
		{with(at(4, 12, 0), "Clear", late), "variation.late (Asha.json:11) still does not apply. Unless: needs not (Days Friday); that holds."},
		{with(at(0, 12, 0), "Rain", map[*schedule.Rule]bool{rule("rain"): false}), "still applies: its conditions hold, and it has no Chance to settle"},
		{at(5, 12, 0), "12:00-13:00 block.lunch (Asha.json:3), by pattern.saturday (Asha.json:8)"},
		{at(5, 12, 0), "no pattern.weekend (Asha.json:9) Its conditions hold, but pattern.saturday comes before it"},
		{with(at(5, 12, 0), "Rain", nil), "changes block.work; finds no block to change: block.lunch"},
		{at(6, 2, 0), "02:00 on Sunday, Spring 7 is in the plan of Saturday, Spring 6"},
	} {
		sheet := timeline.Describe(s, tt.q)
		if text := written(t, sheet.WriteText) + strings.Join(sheet.Notes, " "); !strings.Contains(strings.Join(strings.Fields(text), " "), tt.want) {
			t.Errorf("want %q in:\n%s", tt.want, text)
		}
	}
}

func TestPathGoesThroughTheDoorAndTheMapHasNoRoof(t *testing.T) {
	sheet := timeline.Describe(village(t).Schedule("schedule.asha"), at(0, 7, 0))
	g := sheet.Ground
	cell := func(x, z float64) byte { return g.Rows[int(z)-g.Z][int(x)-g.X] }
	if got := string([]byte{cell(0, 0), cell(1, 1), cell(6, 2), cell(4, 4), cell(15, 2)}); got != "#_~=." {
		t.Errorf("a wall, a floor, water, a road and grass are %q in\n%s", got, strings.Join(g.Rows, "\n"))
	}
	if p := sheet.Path; !p.Found || p.Length <= 21 || !slices.ContainsFunc(p.Corners, func(c timeline.Point) bool { return c[2] >= 4 }) {
		t.Errorf("the path is %+v", p)
	}
}

// crowded has 26 segments, half of 5 minutes, with long ids, places far apart and 50 day patterns.
func crowded(t *testing.T) *schedule.Schedule {
	var locations, blocks, patterns []string
	starts := []int{360, 365, 370, 375, 380, 385, 390, 395, 400, 405, 410, 415, 420, 425, 440, 460, 500, 560, 700, 720, 725, 900, 1200, 1205, 1400}
	name := func(i int) string { return strings.Repeat("Wide_and.long", i%3*6) + string(rune('a'+i)) }
	for i, start := range starts {
		end := starts[(i+1)%len(starts)]
		locations = append(locations, fmt.Sprintf(`{"LocationId": "location.%s", "At": [%d, 0, %d]}`, name(i), i%4*2+i/24*9000, i/4*2))
		blocks = append(blocks, fmt.Sprintf(`{"BlockId": "block.%s", "Activity": "Work", "LocationId": "location.%[1]s", "StartTime": "%02d:%02d", "EndTime": "%02d:%02d"}`,
			name(i), start/60, start%60, end/60, end%60))
		patterns = append(patterns, fmt.Sprintf(`{"RuleId": "pattern.s%d", "Days": "Summer %[1]d"}, {"RuleId": "pattern.w%[1]d", "Days": "Winter %[1]d"}`, i+1))
	}
	return open(t, testkit.Files{"Locations/L.json": `{"Locations": [` + strings.Join(locations, ",") + `]}`,
		"Schedules/X.json": fmt.Sprintf(`{"ScheduleId": "schedule.x", "NpcId": "npc.%s", "Blocks": [%s], "DayPatterns": [%s]}`,
			name(2), strings.Join(blocks, ","), strings.Join(patterns, ","))}).Schedules[0]
}

func TestCrowdedDayStaysReadable(t *testing.T) {
	s := crowded(t)
	for _, q := range []timeline.Query{at(0, 4, 0), at(0, 6, 12), at(0, 12, 0), at(1, 3, 59)} {
		sheet, town := timeline.Describe(s, q), timeline.DescribeAll(s.Book.Calendar, s.Book.Schedules, q)
		text := written(t, sheet.WriteText)
		if !strings.Contains(text, "50 rules are for other Days or Seasons") || len(sheet.Rules) != 50 || !strings.Contains(text, "OVER") {
			t.Errorf("the patterns are not folded, or the hopeless walk is not named:\n%s", text)
		}
		for line := range strings.Lines(text + written(t, town.WriteText)) {
			if utf8.RuneCountInString(line) > 101 {
				t.Errorf("too long: %s", line)
			}
		}
		for _, svg := range []string{written(t, sheet.WriteSVG), written(t, town.WriteSVG)} {
			all := parse(t, svg)
			page, taken := image.Rect(0, 0, all[0].number("width"), all[0].number("height")), map[image.Rectangle]string{}
			for _, e := range all {
				if e.name != "text" || e.turned {
					continue
				}
				size, width := e.number("font-size"), timeline.TextWidth(e.text, e.number("font-size"), e.attributes["font-weight"] != "")
				x := e.number("x") - map[string]int{"middle": width / 2, "end": width}[e.attributes["text-anchor"]]
				box := image.Rect(x, e.number("y")-size*3/4, x+width, e.number("y")+size/4)
				for other, words := range taken {
					if box.Overlaps(other) {
						t.Errorf("%q lies over %q", e.text, words)
					}
				}
				if taken[box] = e.text; !box.In(page) {
					t.Errorf("%q is clipped", e.text)
				}
			}
		}
	}
}

func TestFind(t *testing.T) {
	files := testkit.Files{"Locations/L.json": `{"Locations": [{"LocationId": "location.a", "At": [0, 0, 0]}]}`}
	for id, npc := range map[string]string{"ann": "baker.ann", "anna": "baker.anna", "bo.summer": "bo", "bo.winter": "bo"} {
		files["Schedules/"+id+".json"] = fmt.Sprintf(`{"ScheduleId": "schedule.%s", "NpcId": "npc.%s",
			"Blocks": [{"BlockId": "block.a", "Activity": "Idle", "LocationId": "location.a", "StartTime": "00:00", "EndTime": "24:00"}]}`, id, npc)
	}
	book := open(t, files)
	for name, want := range map[string]string{
		"ANN": "schedule.ann", "npc.baker.anna": "schedule.anna", "wint": "schedule.bo.winter",
		"baker": `"baker" fits 2 schedules, so name one: npc.baker.ann, npc.baker.anna`,
		"bo":    `"bo" fits 2 schedules, so name one: schedule.bo.summer, schedule.bo.winter`,
		"annaa": `there is no schedule or NPC "annaa"; did you mean "anna"?`, " ": "the name of the NPC is empty",
	} {
		s, err := timeline.Find(book, name)
		if err == nil && s.ID != want || err != nil && err.Error() != want {
			t.Errorf("%q: got %v, %v; want %s", name, s, err, want)
		}
	}
}
