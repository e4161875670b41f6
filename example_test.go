package throng_test

import (
	"fmt"
	"io/fs"
	"log"
	"testing/fstest"

	"github.com/throng/throng"
)

const owl = `{
	"Type": "Generic", "Appearance": "Owl", "NameTranslationKey": "owl", "MaxHealth": 5,
	"MotionControllerList": [{"Type": "Walk"}],
	"Instructions": [{
		"Sensor": {"Type": "Crowded", "Heads": 2, "Once": true},
		"Actions": [{"Type": "Log", "Message": "hoot"}]
	}]
}`

// A sensor of your own, which roles then use like any other.
func ExampleLoader_DefineSensor() {
	files := fstest.MapFS{"Server/NPC/Roles/Owl.json": {Data: []byte(owl)}}
	loader := throng.Loader{Packs: []string{"mine"}, Files: map[string]fs.FS{"mine": files}}
	loader.DefineSensor("Crowded", func(a *throng.Attrs) throng.Sensor {
		enough := a.Number("Heads", "How many others it takes.", 3)
		return func(npc throng.Actor) bool {
			heads := 0.0
			for range npc.Nearby(5) {
				heads++
			}
			return heads >= enough
		}
	})
	content, err := loader.Load()
	if err != nil {
		log.Fatal(err)
	}
	world, err := content.NewWorld(throng.Config{})
	if err != nil {
		log.Fatal(err)
	}
	for _, x := range []float64{0, 4, 8} {
		if _, err := world.Spawn(throng.NPC{Role: "Owl", At: throng.Vec3{X: x}}); err != nil {
			log.Fatal(err)
		}
	}
	for range 60 {
		for _, e := range world.Step() {
			if body, _ := world.Body(e.Who); e.Kind == throng.LogEvent {
				fmt.Println("the owl at", body.At.X, "says", e.Text)
			}
		}
	}
	// Output: the owl at 4 says hoot
}
