package throng_test

import (
	"fmt"
	"io/fs"
	"log"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng"
)

// A caravan sets off east at noon, which is when a world starts.
func ExampleWorld_AppendCrowd() {
	files := fstest.MapFS{"Crowds/Salt.json": {Data: []byte(`{
		"Route": "OneWay", "Points": [[0, 0], [100, 0]], "StartTime": "noon", "EndTime": "12:30",
		"Speed": 2, "Spacing": 3, "Caravan": ["Drover", "Mule", "Mule"]}`)}}
	content, err := (&throng.Loader{Packs: []string{"mine"}, Files: map[string]fs.FS{"mine": files}}).Load()
	if err != nil {
		log.Fatal(err)
	}
	world, err := content.NewWorld(throng.Config{})
	if err != nil {
		log.Fatal(err)
	}
	for range 5 * 30 {
		world.Step()
	}
	var members []throng.CrowdMember // keep it from frame to frame
	members = world.AppendCrowd(members[:0], throng.Vec3{X: 10}, 30)
	for _, m := range members {
		fmt.Printf("%s %d: %s at x = %.0f, %s\n", m.Crowd, m.Index, m.Look, m.At.X, m.Clip)
	}
	// Output:
	// Salt 0: Drover at x = 10, Walk
	// Salt 1: Mule at x = 7, Walk
	// Salt 2: Mule at x = 4, Walk
}

func TestCrowdsFollowTheClockAlone(t *testing.T) {
	content, err := throng.Load("packs/valley")
	if err != nil {
		t.Fatal(err)
	}
	market, _ := content.ParseDate("Market")
	at := func(config throng.Config, hour float64, steps int) *throng.World {
		w, err := content.NewWorld(config)
		if err == nil {
			err = w.Feed(throng.SetDay{Day: market}, throng.SetTime{Hour: hour})
		}
		if err != nil {
			t.Fatal(err)
		}
		for range steps {
			w.Step()
		}
		return w
	}
	all := func(w *throng.World) []throng.CrowdMember { return w.AppendCrowd(nil, throng.Vec3{}, math.Inf(1)) }
	played, jumped := at(throng.Config{Map: "Valley"}, 9, 30*60), at(throng.Config{Map: "Valley", Seed: 5}, 10, 0)
	hash, members := played.Hash(), all(played)
	if len(members) < 30 || !slices.Equal(members, all(jumped)) {
		t.Errorf("playing an hour gives %d members, and jumping it gives others", len(members))
	}
	if played.Hash() != hash {
		t.Error("asking changed the world")
	}
	if n := testing.AllocsPerRun(10, func() { members = played.AppendCrowd(members[:0], throng.Vec3{}, 1000) }); n > 0 {
		t.Errorf("a query allocates %v times", n)
	}
	if others := all(at(throng.Config{}, 10, 0)); len(others) > 0 {
		t.Errorf("a world without their map has %d members", len(others))
	}
	var save strings.Builder
	if err := played.Save(&save); err != nil {
		t.Fatal(err)
	}
	loaded, _, err := content.LoadWorld(strings.NewReader(save.String()), throng.LoadOptions{})
	if err != nil || !slices.Equal(members, all(loaded)) {
		t.Errorf("a load gives other members, or %v", err)
	}
}
