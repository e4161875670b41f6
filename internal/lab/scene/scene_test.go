package scene_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/packs"
)

var files = testkit.Files{"Crowds/Strollers.json": `{"Count": 50, "Looks": ["Farmer"], "Route": "ThereAndBack", "Points": [[0, 0, 500], [100, 0, 500]]}`}

// watch runs a scenario, calls each after every step, and returns the world's hash.
func watch(t testing.TB, text string, each func(*engine.World, []world.Event)) string {
	t.Helper()
	_, result := testkit.Run(t, files, text, scenario.Options{OnStart: func(w *engine.World) (func([]world.Event) error, error) {
		return func(events []world.Event) error { each(w, events); return nil }, nil
	}}, content.Source{Place: "valley", Files: packs.Valley()})
	return result.Hash
}

const fight = `{"Duration": 5, "NPCs": [{"Name": "boar", "Monster": "orchard_boar", "Elite": true, "LookAt": [6, 0, 0]}, {"Name": "hare", "Monster": "dewhorn_hare", "At": [0, 0, 30]}],
	"Players": [{"Name": "ada", "At": [6, 0, 0]}],
	"Script": [{"Second": 2, "Who": "ada", "Do": "Hit", "Target": "hare", "Damage": 7, "Weight": "launch"}, {"Second": 3, "Who": "ada", "Do": "Hit", "Target": "hare", "Damage": 500}]}`

func TestAFight(t *testing.T) {
	var s scene.Scene
	var fills []float64
	highest := 0.0
	watch(t, fight, func(w *engine.World, events []world.Event) {
		s.Note(w, events, scene.Everywhere)
		s.Take(w, scene.Everywhere)
		if len(s.Telegraphs) > 0 && s.Telegraphs[0].Serial == 1 {
			fills = append(fills, s.Telegraphs[0].Full)
		}
		highest = max(highest, s.Bodies[1].Altitude)
	})
	if len(fills) < 10 || !slices.IsSorted(fills) || fills[0] > 0.1 || fills[len(fills)-1] != 1 {
		t.Errorf("the telegraph fills as %.2f", fills)
	}
	if boar, hare := s.Bodies[0], s.Bodies[1]; !boar.Elite || boar.Size() <= boar.Width || boar.Title != "Orchard Boar" || hare.Alive || highest < 1 {
		t.Errorf("the hare rose %.1f blocks, and they end as %+v and %+v", highest, boar, hare)
	}
	if len(s.Items) == 0 || s.Items[0].Name != "Hare_Pelt" {
		t.Errorf("the items are %v", s.Items)
	}
	var told []string
	for _, c := range s.Cues {
		told = append(told, strings.Join(strings.Fields(fmt.Sprint(c.Kind, " ", c.WhoName, " ", c.OtherName, " ", c.Text, " ", c.Weight, " ", c.Reaction)), " "))
		if c.Kind == scene.Land && c.Telegraph.Figure.Reach() == 0 {
			t.Errorf("a landing has no shape: %+v", c)
		}
	}
	for _, want := range []string{"aggro boar ada", "cast boar ada tusk_charge", "land boar tusk_charge", "hit ada boar tusk_charge", "hit hare ada launch launch", "death hare ada collapse"} {
		if !slices.Contains(told, want) {
			t.Errorf("%q is not among %q", want, told)
		}
	}
}

func TestAnAreaHasOnlyWhatReachesIntoIt(t *testing.T) {
	var hare, lane, mark scene.Scene
	marks := 0
	watch(t, fight, func(w *engine.World, events []world.Event) {
		hare.Note(w, events, scene.Around(geom.Vec2{Z: 30}, 10))
		hare.Take(w, scene.Around(geom.Vec2{Z: 30}, 10))
		lane.Take(w, scene.Around(geom.Vec2{Z: 500}, 50))
		mark.Take(w, scene.Around(geom.Vec2{X: 8}, 0.1))
		marks += len(mark.Telegraphs)
	})
	if len(hare.Bodies) != 1 || len(hare.Crowd) > 0 || len(hare.Cues) == 0 || slices.ContainsFunc(hare.Cues, func(c scene.Cue) bool { return c.WhoName != "hare" }) {
		t.Errorf("around the hare are %+v", hare)
	}
	if n := len(lane.Crowd); n < 10 || n > 40 || len(lane.Bodies) > 0 {
		t.Errorf("half of the lane has %d of the crowd's 50, and %d bodies", n, len(lane.Bodies))
	}
	if marks == 0 {
		t.Error("a telegraph is not seen from its far end")
	}
}

const village = `{"Map": "Valley", "Time": "18:00", "Weather": "Rain", "Duration": 2,
	"NPCs": [{"Name": "sheep", "Role": "Sheep", "Flock": "Herd", "At": [56, 0, 31]}, {"Schedule": "*"}], "Players": [{"Name": "ada", "At": [67, 0, 60]}]}`

func TestLookingChangesNothing(t *testing.T) {
	var s scene.Scene
	var last *engine.World
	seen := watch(t, village, func(w *engine.World, events []world.Event) {
		s.Note(w, events, scene.Everywhere)
		s.Take(w, scene.Everywhere)
		last = w
	})
	if unseen := watch(t, village, func(*engine.World, []world.Event) {}); seen != unseen {
		t.Errorf("the hash is %s, and %s unseen", seen, unseen)
	}
	kinds := map[scene.Kind]int{}
	for _, b := range s.Bodies {
		if kinds[b.Kind]++; b.Kind == scene.Townsperson && b.Block == "" || b.Kind == scene.Creature && (b.State == "" || b.Leader == world.Nobody) {
			t.Errorf("something is missing from %+v", b)
		}
	}
	if kinds[scene.Townsperson] < 24 || kinds[scene.Creature] < 2 || kinds[scene.Player] != 1 || s.Weather != "Rain" || s.Daylight < 0.4 || s.Daylight > 0.5 {
		t.Errorf("it has %v, in %s with a light of %v", kinds, s.Weather, s.Daylight)
	}
	// Only the quests' pins are new each time, and the one body in which the world shows its distant residents.
	pins := testing.AllocsPerRun(5, func() { last.Pins(last.Called("ada")) })
	if allocations := testing.AllocsPerRun(5, func() { s.Take(last, scene.Everywhere) }); allocations > pins+1 {
		t.Errorf("taking it again makes %v allocations, and the pins %v", allocations, pins)
	}
}

func TestMarkersAreTheViewersAndLinesTheSpeakers(t *testing.T) {
	var first, second scene.Scene
	var markers []string
	watch(t, `{"Map": "Valley", "Time": "10:00", "Duration": 9, "NPCs": [{"Schedule": "npc.maud"}], "Players": [{"Name": "ada", "At": [29.5, 0, 79.5]}, {"Name": "bo", "At": [33, 0, 79]}],
		"Script": [{"Second": 1, "Who": "ada", "Do": "Interact", "Target": "maud"}, {"Second": 7, "Who": "ada", "Do": "Choose", "To": "Accept"}]}`, func(w *engine.World, events []world.Event) {
		first.Note(w, events, scene.Everywhere)
		second.Viewer = w.Called("bo")
		seen := ""
		for _, s := range []*scene.Scene{&first, &second} {
			s.Take(w, scene.Everywhere)
			m := s.Bodies[slices.IndexFunc(s.Bodies, func(b scene.Body) bool { return b.Name == "maud" })].Marker
			seen += "[" + m.Colour() + m.Symbol + "]"
		}
		markers = slices.Compact(append(markers, seen))
	})
	if want := []string{"[jade!][jade!]", "[][jade!]"}; !slices.Equal(markers, want) {
		t.Errorf("the markers are %q, want %q", markers, want)
	}
	lines := slices.DeleteFunc(first.Cues, func(c scene.Cue) bool { return c.Kind != scene.Say })
	if len(lines) < 2 || lines[0].WhoName != "Maud" || lines[1].WhoName != "ada" || lines[1].Text != "Accept" || lines[1].Who != lines[0].Other {
		t.Errorf("the lines are %+v", lines)
	}
}

func BenchmarkTake(b *testing.B) {
	var last *engine.World
	watch(b, `{"Duration": 1, "NPCs": [{"Role": "Sheep", "Count": 10000, "Spread": 300}]}`, func(w *engine.World, _ []world.Event) { last = w })
	for name, area := range map[string]scene.Area{"all": scene.Everywhere, "60 blocks": scene.Around(geom.Vec2{}, 30)} {
		b.Run(name, func(b *testing.B) {
			var s scene.Scene
			for b.Loop() {
				s.Take(last, area)
			}
		})
	}
}
