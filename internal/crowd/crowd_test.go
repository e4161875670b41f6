package crowd_test

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testkit"
)

const square = `"Points": [[0, 0], [20, 0], [20, 20], [0, 20]]`

func read(t *testing.T, members string, mapFile ...string) *crowd.Crowd {
	t.Helper()
	files := testkit.Files{"Crowds/Folk.json": "{" + members + "}"}
	for _, text := range mapFile {
		files["Maps/Town.json"] = text
	}
	c, err := testkit.Open(t, files).Crowd("folk")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// after returns the time some real seconds after day 0 began.
func after(seconds, dayLength float64) crowd.Time {
	return crowd.Time{Clock: seconds * 86400 / dayLength, DayLength: dayLength}
}

func everyone(c *crowd.Crowd, at crowd.Time) (list []crowd.Member) {
	for i := range c.Count {
		if m, out := c.Member(i, at); out {
			list = append(list, m)
		}
	}
	return list
}

// invent draws a crowd round a ring, and a length of day that its trips may or may not fit into.
func invent(t *testing.T, dice *rand.Rand, most int) (c *crowd.Crowd, ends [2]geom.Vec3, dayLength float64, text string) {
	pick := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	var points []string
	count := 3 + dice.IntN(5)
	for i := range count {
		at := geom.Vec3{}.Shift(geom.North.Turn(float64(i * 360 / count)).Scale(float64(15 + dice.IntN(15))))
		if ends[1] = at; i == 0 {
			ends[0] = at
		}
		points = append(points, fmt.Sprintf(`{"At": [%v, %v]%s}`, at.X, at.Z, pick("", "", `, "Halt": 3, "Facing": "East"`, `, "Halt": 0.5`, `, "Width": 4`)))
	}
	text = fmt.Sprintf(`"Points": [%s], "Seed": %d, "Route": %q, "Width": %s, %s %s %s`, strings.Join(points, ","), dice.IntN(99),
		pick("Loop", "ThereAndBack", "OneWay"), pick("0.8", "2", "4"), pick("", `"Days": ["Monday", "Tuesday", "Friday"],`),
		pick("", `"StartTime": "8:00", "EndTime": "17:00",`, `"StartTime": "22:00", "EndTime": "21:00",`, `"StartTime": "02:00", "EndTime": "02:30",`),
		pick(`"Caravan": ["A", "B", "C", "D"], "Speed": 2`, fmt.Sprintf(`"Count": %d, "Looks": ["A", {"Look": "B", "Stride": 0.7}], "Speed": [1.5, 3], "BothWays": %s`,
			1+dice.IntN(most), pick("true", "false")), fmt.Sprintf(`"Count": %d, "Looks": "A", "Speed": 2`, 1+dice.IntN(most))))
	return read(t, text), ends, []float64{20, 150, 400}[dice.IntN(3)], text
}

func TestAQueryFindsWhatBruteForceDoes(t *testing.T) {
	dice, found := rand.New(rand.NewPCG(1, 1)), 0
	for range 100 {
		c, _, dayLength, text := invent(t, dice, 400)
		other, _, _, _ := invent(t, dice, 40)
		set := crowd.NewSet([]*crowd.Crowd{c, other})
		for range 30 {
			days := []float64{0, 14 * dice.Float64(), float64(dice.IntN(14*24)) / 24, 9e6 + float64(14*dice.Float64())}[dice.IntN(4)]
			at, centre := after(days*dayLength, dayLength), geom.Vec3{X: float64(dice.IntN(60) - 30), Y: 70, Z: float64(dice.IntN(60) - 30)}
			radius := []float64{4, 12, 30, math.Inf(1)}[dice.IntN(4)]
			want := slices.DeleteFunc(append(everyone(c, at), everyone(other, at)...), func(m crowd.Member) bool { return centre.Toward(m.At).Len() > radius })
			var got []crowd.Member
			set.Near(at, centre, radius, func(m crowd.Member) { got = append(got, m) })
			rank := map[*crowd.Crowd]int{other: 1}
			slices.SortFunc(got, func(a, b crowd.Member) int { return cmp.Or(rank[a.Crowd]-rank[b.Crowd], a.Index-b.Index) })
			if found += len(got); !slices.Equal(got, want) {
				t.Fatalf("%s\nat %v within %v of %v: got %d members, want %d", text, at, radius, centre, len(got), len(want))
			}
		}
	}
	if found < 30_000 {
		t.Errorf("the queries found only %d members", found)
	}
}

func TestAQueryWorksOutFewWhoAreNotNear(t *testing.T) {
	for _, hours := range []string{"", `"StartTime": "00:00", "EndTime": "23:00",`} {
		c := read(t, hours+`"Points": [[0, 0], [20000, 0]], "Route": "OneWay", "Count": 100000, "Looks": "A", "Width": 8`)
		found := 0
		tried := crowd.NewSet([]*crowd.Crowd{c}).Near(after(140_000, 86400), geom.Vec3{X: 5000}, 40, func(crowd.Member) { found++ })
		if found < 300 || tried > 2*found {
			t.Errorf("%s it worked out %d members to find %d", hours, tried, found)
		}
	}
}

// Between two frames a member covers its speed, its feet keep up with the ground, and it comes or goes only at an end of the route.
func TestMembersNeitherJumpNorSlideNorPopIn(t *testing.T) {
	const frame = 0.125
	dice, walked, came := rand.New(rand.NewPCG(2, 2)), 0, 0
	for range 60 {
		c, ends, dayLength, text := invent(t, dice, 12)
		index := dice.IntN(c.Count)
		was, wasOut := c.Member(index, after(0, dayLength))
		for second := frame; second < 900; second += frame {
			m, out := c.Member(index, after(second, dayLength))
			fail := func(what string) {
				t.Fatalf("%s\nday of %v s, at %v s: %s\n%+v\n%+v", text, dayLength, second, what, was, m)
			}
			atEnd := func(at geom.Vec3) bool {
				return at.Dist(ends[0]) < 2.5 || c.Route == crowd.OneWay && at.Dist(ends[1]) < 2.5
			}
			switch step := m.At.Dist(was.At); {
			case out != wasOut:
				if came++; out && !atEnd(m.At) || wasOut && !atEnd(was.At) {
					fail("it comes or goes on the way")
				}
			case !out || c.Route == crowd.OneWay && step > 5 && atEnd(m.At) && atEnd(was.At):
			case step > c.Fastest*frame+1e-9 || m.Look != was.Look:
				fail("it jumps")
			case m.Speed > 0 && was.Speed > 0 && m.Facing.Dot(was.Facing) > 0.99:
				cycles := m.Phase - was.Phase - math.Floor(m.Phase-was.Phase)
				if walked++; math.Abs(step/frame/m.Speed-1) > 0.01 {
					fail("its speed varies")
				} else if c.Route != crowd.OneWay && !atEnd(m.At) && math.Abs(cycles-m.Rate*frame) > 1e-6 || !atEnd(m.At) && math.Abs(cycles*m.Speed/m.Rate/step-1) > 0.01 {
					fail("its feet slide")
				} else if was.At.Toward(m.At).Unit(geom.North).Dot(m.Facing) < 0.95 {
					fail("it does not face its way")
				}
			}
			was, wasOut = m, out
		}
	}
	if walked < 50_000 || came < 50 {
		t.Errorf("only %d steps were seen, and %d comings and goings", walked, came)
	}
}

func TestFeetKeepTheirPhaseFromLapToLap(t *testing.T) {
	c := read(t, square+`, "Count": 1, "Looks": {"Look": "A", "Stride": 1.7}, "Speed": 2`)
	first, _ := c.Member(0, after(0, 1440))
	for second := 1.0; second < 200; second++ {
		m, _ := c.Member(0, after(second, 1440))
		if off := m.Phase - first.Phase - second*2/1.7; math.Abs(off-math.Round(off)) > 1e-9 {
			t.Fatalf("after %v s the phase is off by %v", second, off)
		}
	}
}

func TestHours(t *testing.T) {
	c := read(t, square+`, "Count": 40, "Looks": "A", "Speed": 2, "Days": "Tuesday", "StartTime": "10 pm", "EndTime": "2 am"`)
	for _, tt := range []struct {
		rule      string
		day, hour float64
		want      int
	}{
		{"not on another day", 0, 23.5, 0}, {"not before the start", 1, 21.99, 0}, {"all are out after a trip", 1, 23, 40},
		{"the night goes on past midnight", 2, 1.9, 40}, {"all are home a trip after the end", 2, 3, 0}, {"and again in a week", 8, 23, 40},
	} {
		if got := len(everyone(c, after(float64(tt.day*1440)+float64(tt.hour*60), 1440))); got != tt.want {
			t.Errorf("%s: %d are out, want %d", tt.rule, got, tt.want)
		}
	}
}

func TestACaravanKeepsItsOrderAndSpacing(t *testing.T) {
	c := read(t, `"Route": "OneWay", "Points": [[0, 0], {"At": [30, 0], "Halt": 10, "Clip": "Drink"}, [60, 0]], "Speed": 2,
		"StartTime": "08:00", "EndTime": "08:01", "Caravan": ["Guard", "Mule", {"Look": "Cart", "Spacing": 5}]`)
	for seconds, want := range map[float64]string{
		0.5: "Guard 1 Walk;", 10: "Guard 20 Walk;Mule 18 Walk;Cart 13 Walk;", 20: "Guard 30 Drink;Mule 28 Drink;Cart 23 Drink;",
		30: "Guard 40 Walk;Mule 38 Walk;Cart 33 Walk;", 42: "Cart 57 Walk;", 45: "",
	} {
		got := ""
		for _, m := range everyone(c, after(480+seconds, 1440)) {
			got += fmt.Sprintf("%s %.0f %s;", m.Look, m.At.X, m.Clip)
		}
		if got != want {
			t.Errorf("after %v s: %q, want %q", seconds, got, want)
		}
	}
}

func TestMembersVaryAndKeepWithinTheWidth(t *testing.T) {
	const street = `"Route": "OneWay", "BothWays": true, "Points": [[0, 0], [90, 0]], "Width": 6, "Count": 2000, "Looks": [{"Look": "A", "Weight": 3}, "B"]`
	members := everyone(read(t, street), after(100, 1440))
	common, speeds, widest := 0, map[float64]bool{}, 0.0
	for _, m := range members {
		if speeds[m.Speed], widest = true, max(widest, math.Abs(m.At.Z)); m.Look == "A" {
			common++
		}
		if m.Speed < 1.1 || m.Speed > 1.5 || m.At.Z*m.Facing.X < 0 {
			t.Fatalf("%+v is too slow, too fast or on the left", m)
		}
	}
	if len(members) != 2000 || common < 1420 || common > 1580 || len(speeds) != 32 || math.Abs(widest-2.6) > 1e-9 {
		t.Errorf("of %d, %d have the common look; they have %d speeds, and walk up to %v aside", len(members), common, len(speeds), widest)
	}
	if again := everyone(read(t, street+`, "Seed": 1`), after(100, 1440)); again[0].At == members[0].At {
		t.Error("the Seed changes nothing")
	}
}

func TestMembersWalkOnTheGround(t *testing.T) {
	const rows = `{"Rows": ["....11112222____", "....11112222____"], "Fill": [{"From": [0, 5, 0], "To": [15, 5, 1], "Block": "Roof"}, {"From": [12, 0, 0], "To": [15, 1, 1], "Block": "Deck"}]}`
	for ground, heights := range map[string]map[int]float64{
		`"Map": "Town", "Points": [[1, 0, 1], [15, 1]]`:          {2: 0, 5: 1, 9: 2, 14: 2},
		`"Map": "Town", "Points": [[1, 1], [15, 1]]`:             {2: 6, 14: 6},
		`"HostTerrain": true, "Points": [[0, 9, 1], [15, 9, 1]]`: {2: 9, 14: 9},
	} {
		seen := 0
		for _, m := range everyone(read(t, ground+`, "Route": "OneWay", "Count": 200, "Looks": "A"`, rows), after(0, 1440)) {
			if want, known := heights[int(m.At.X)]; known {
				if seen++; m.At.Y != want {
					t.Fatalf("%s: a member is at %v, and the ground at %v", ground, m.At, want)
				}
			}
		}
		if seen == 0 {
			t.Errorf("%s: nobody was seen", ground)
		}
	}
}

func TestThePinnedHash(t *testing.T) {
	dice, sum := rand.New(rand.NewPCG(3, 3)), fnv.New64a()
	for range 20 {
		c, _, dayLength, _ := invent(t, dice, 50)
		for _, m := range everyone(c, after(float64(dice.IntN(1000)), dayLength)) {
			m.Crowd = nil
			_, _ = fmt.Fprint(sum, m) // a hash takes any bytes
		}
	}
	if got := fmt.Sprintf("%x", sum.Sum64()); got != "4ab59d41035cf55e" {
		t.Errorf("the hash is %s", got)
	}
}

func TestFaults(t *testing.T) {
	const (
		town = `{"Rows": ["..........", "....#.....", "..........", "....ww....", "..........", "....^.....", "..........", "....~+....", "..........", "22222....."]}`
		folk = `"Count": 9, "Looks": "A", `
		on   = folk + `"Map": "Town", "Route": "OneWay", "Width": 1, `
	)
	for members, want := range map[string]string{
		on + `"Points": [[0, 0.5], [9, 0.5]]`:                                             "",
		on + `"Points": [[0, 7.5], [9, 7.5]]`:                                             "",
		on + `"Points": [[0, 1.5], [9, 1.5]]`:                                             "not-walkable: on the way to this point the crowd meets a wall of Rock_Stone at [4, 1, 1]",
		on + `"Points": [[0, 0.5], {"At": [5, 0.5], "Width": 2}, [9, 0.5]]`:               "not-walkable: on the way to this point the crowd meets a wall",
		on + `"Points": [[0, 3.5], [9, 3.5]]`:                                             "not-walkable: on the way to this point the crowd meets deep water at [4, -1, 3]",
		on + `"Points": [[0, 5.5], [9, 5.5]]`:                                             "not-walkable: on the way to this point the crowd meets Fire, which hurts, at [4, 0, 5]",
		on + `"Points": [[0.5, 9.5], [9, 9.5]]`:                                           "not-walkable: on the way to this point the crowd meets a drop",
		on + `"Points": [[4.5, 0, 1.5], [9, 1.5]]`:                                        "not-walkable: the crowd cannot start here: it meets a wall",
		on + `"Points": [[0, 0.5], [9, 7, 0.5]]`:                                          "not-walkable: the crowd comes to this point at y = 0, and not 7",
		folk + `"Points": [[0, 64, 0], [9, 64, 0], [9, 64, 9]]`:                           "not-walkable: the crowd cannot start here",
		folk + `"Points": [[0, 0], [9, 0], [9, 9], [0, 0]]`:                               "",
		folk + `"Points": [[0, 0], [9, 0]]`:                                               "bad-value: a loop needs at least 3 points",
		folk + `"Points": [[0, 0], [9, 0], [9, 0], [9, 9]]`:                               "bad-value: seen from above, this point lies on the one before it",
		folk + `"Points": [[0, 0], [9], [9, 9]]`:                                          "bad-value: a place is [x, y, z]",
		folk + `"Points": [[0, 0], {"Halt": 1}, [9, 9]]`:                                  `missing-attribute: a point needs "At"`,
		folk + `"Points": [[0, 0], null, [9, 9]]`:                                         `missing-attribute: a point needs "At"`,
		folk + `"Points": [[0, 0], {"At": [9, 0], "Clip": "Wave"}, [9, 9]]`:               "ignored-key: Clip does nothing at a point without a Halt",
		folk + `"Points": [[0, 0], [9e6, 0], [9, 9]]`:                                     "limit: the lanes of all crowds",
		folk + `"HostTerrain": true, "Points": [[0, 1, 0], [9, 0], [9, 1, 9]]`:            "bad-value: on the HostTerrain a place needs its height",
		folk + square + `, "Map": "Tonw"`:                                                 "missing-reference",
		folk + square + `, "Route": "Lop"`:                                                "bad-value: Route is Loop, ThereAndBack or OneWay",
		folk + square + `, "Route": "there and back"`:                                     "",
		folk + square + `, "Speed": [1, 2, 3]`:                                            "bad-value: Speed is from",
		folk + square + `, "Days": "Moonday"`:                                             "bad-value: the calendar has no day",
		folk + square + `, "Days": "Market"`:                                              "never-applies",
		folk + square + `, "StartTime": "8:00"`:                                           "missing-attribute: StartTime needs",
		folk + square + `, "StartTime": "9:00", "EndTime": "5:00"`:                        "bad-time: this crowd lasts 20 h",
		folk + square + `, "StartTime": "8:00", "EndTime": "8 am"`:                        "bad-time",
		square + `, "Count": 3`:                                                           "missing-attribute: a crowd needs",
		square + `, "Caravan": []`:                                                        "limit: a caravan has from 1 to 256",
		square + `, "Caravan": ["A", "B"], "Speed": [1, 2]`:                               "bad-value: a caravan keeps together",
		square + `, "Caravan": ["A", "B"], "Spacing": 100`:                                "broken-rule: the caravan is 100.0 blocks long",
		square + `, "Caravan": ["A", "B"], "Count": 2`:                                    "ignored-key: Count does nothing in a Caravan",
		`"count": 2, "LOOKS": {"look": "A"}, "points": [{"at": [0, 0]}, [9, 0], [9, 9],]`: "",
	} {
		faults := testkit.Check(t, testkit.Files{"Crowds/Folk.json": "{" + members + "}", "Maps/Town.json": town})
		if want == "" && len(faults) > 0 || want != "" && (len(faults) != 1 || !strings.HasPrefix(string(faults[0].Code)+": "+faults[0].Message, want)) {
			t.Errorf("%s\ngot  %v\nwant %s", members, faults, want)
		}
	}
}
