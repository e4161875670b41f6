package town_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/testkit"
)

const places = `{"Locations": [
	{"LocationId": "location.bed", "At": [0, 0, 0], "Capacity": 1},
	{"LocationId": "location.shop", "At": [30, 0, 0], "Facing": "East", "Capacity": 1},
	{"LocationId": "location.inn", "At": [30, 0, 30], "Capacity": 2},
	{"LocationId": "location.green", "At": [0, 0, 30]},
	{"LocationId": "location.far", "At": [300, 0, 0]}]}`

// block turns "work Work shop 08:00 17:00", and maybe some more keys, into a block.
func block(text string) string {
	f := strings.SplitN(text, " ", 6)
	more := ""
	if len(f) == 6 {
		more = ", " + f[5]
	}
	return fmt.Sprintf(`{"BlockId": "block.%s", "Activity": %q, "LocationId": "location.%s", "StartTime": %q, "EndTime": %q%s}`, f[0], f[1], f[2], f[3], f[4], more)
}

// day returns the schedule "schedule.<name>" of "npc.<name>".
func day(name, more string, blocks ...string) string {
	var list []string
	for _, b := range blocks {
		list = append(list, block(b))
	}
	return fmt.Sprintf(`{"ScheduleId": "schedule.%s", "NpcId": "npc.%[1]s", %s "Blocks": [%s]}`, name, more, strings.Join(list, ",\n"))
}

var workday = []string{"work Work shop 08:00 17:00", "ale Sit inn 17:00 22:00", "sleep Sleep bed 22:00 08:00"}

func load(t testing.TB, files testkit.Files) *throng.Content {
	t.Helper()
	pack := testkit.Files{"Locations/All.json": places}
	for name, text := range files {
		if strings.HasPrefix(text, `{"ScheduleId"`) {
			name = "Schedules/" + name + ".json"
		}
		pack[name] = text
	}
	c, err := (&throng.Loader{Packs: []string{"pack"}, Files: map[string]fs.FS{"pack": pack.FS()}}).Load()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// village is a world under test. A game minute is a second, unless its config says otherwise.
type village struct {
	*throng.World
	t      testing.TB
	events []throng.Event
}

func open(t testing.TB, c *throng.Content, config throng.Config, time string) *village {
	t.Helper()
	config.Workers = max(config.Workers, 1)
	w, err := c.NewWorld(config)
	if err != nil {
		t.Fatal(err)
	}
	v := &village{World: w, t: t}
	v.jump(time)
	return v
}

// alone returns a world with the one NPC "asha".
func alone(t testing.TB, time, more string, blocks ...string) (*village, throng.ID) {
	t.Helper()
	v := open(t, load(t, testkit.Files{"asha": day("asha", more, blocks...)}), throng.Config{}, time)
	return v, v.settle("asha")[0]
}

func (v *village) settle(names ...string) []throng.ID {
	v.t.Helper()
	var folk []throng.Townsperson
	for _, name := range names {
		folk = append(folk, throng.Townsperson{Schedule: "schedule." + name, Name: name})
	}
	return v.spawn(folk...)
}

func (v *village) spawn(folk ...throng.Townsperson) []throng.ID {
	v.t.Helper()
	ids, err := v.SpawnTownsfolk(folk...)
	if err != nil {
		v.t.Fatal(err)
	}
	return ids
}

func (v *village) player(x float64) throng.ID {
	v.t.Helper()
	id, err := v.AddPlayer(throng.Player{Name: "ada", At: throng.Vec3{X: x}})
	if err != nil {
		v.t.Fatal(err)
	}
	return id
}

func (v *village) feed(inputs ...throng.Input) {
	v.t.Helper()
	if err := v.Feed(inputs...); err != nil {
		v.t.Fatal(err)
	}
}

func (v *village) hour(time string) float64 {
	v.t.Helper()
	hour, err := clock.ParseHour(time)
	if err != nil {
		v.t.Fatal(err)
	}
	return hour
}

func (v *village) jump(time string) { v.feed(throng.SetTime{Hour: v.hour(time)}) }

func (v *village) now() string { return clock.FormatHour(v.Hour()) }

func (v *village) step() []throng.Event {
	events := v.Step()
	for _, e := range events {
		if e.Kind == throng.FaultEvent {
			v.t.Fatalf("a fault: %s", e.Text)
		}
	}
	v.events = append(v.events, events...)
	return events
}

// until plays to the next time that the clock shows, and half a second more. It calls each after every tick.
func (v *village) until(time string, each ...func()) {
	for extra := 15; extra > 0; {
		if v.step(); v.now() == time || extra < 15 {
			extra--
		}
		for _, do := range each {
			do()
		}
	}
}

// told returns the events of some kinds since it was last called, in words.
func (v *village) told(kinds ...throng.EventKind) string {
	var words []string
	for _, e := range v.events {
		if slices.Contains(kinds, e.Kind) {
			words = append(words, strings.Join(strings.Fields(fmt.Sprint(e.Kind, " ", e.From, " ", cmp.Or(e.Field("animation"), any("")), " ", strings.TrimPrefix(e.Text, "block."))), " "))
		}
	}
	v.events = nil
	return strings.Join(words, "; ")
}

func (v *village) routine(id throng.ID) throng.Routine {
	v.t.Helper()
	r, ok := v.Routine(id)
	if !ok {
		v.t.Fatalf("%v has no routine", id)
	}
	return r
}

func (v *village) at(id throng.ID) throng.Vec3 {
	v.t.Helper()
	b, ok := v.Body(id)
	if !ok {
		v.t.Fatalf("%v has no body", id)
	}
	return b.At
}

func distance(a, b throng.Vec3) float64 { return geom.Vec3(a).Dist(geom.Vec3(b)) }

func want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

var (
	bed, shop = throng.Vec3{}, throng.Vec3{X: 30}
	inn       = throng.Vec3{X: 30, Z: 30}
	stone     = throng.Block{Name: "Stone", Solid: true}
)

// wall stands between the bed and the shop, and reaches some blocks to either side.
func wall(reach int32) throng.Input {
	return throng.FillBlocks{From: throng.Cell{X: 15, Z: -reach}, To: throng.Cell{X: 15, Y: 3, Z: reach}, Block: stone}
}
