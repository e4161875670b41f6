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
		if _, err := world.SpawnCreature(throng.Creature{Role: "Owl", At: throng.Vec3{X: x}}); err != nil {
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

// A baker's morning, and what she does when it rains.
func ExampleWorld_SpawnTownsfolk() {
	files := fstest.MapFS{
		"Locations/Village.json": {Data: []byte(`{"Locations": [
			{"LocationId": "location.bed", "At": [0, 0, 0]}, {"LocationId": "location.stall", "At": [30, 0, 0]}]}`)},
		"Schedules/Baker.json": {Data: []byte(`{"ScheduleId": "schedule.baker", "NpcId": "npc.baker", "Blocks": [
			{"BlockId": "block.sell", "Activity": "Work", "LocationId": "location.stall", "StartTime": "8 am", "EndTime": "6 pm"},
			{"BlockId": "block.rest", "Activity": "Sleep", "LocationId": "location.bed", "StartTime": "6 pm", "EndTime": "8 am"}],
			"WeatherRules": [{"RuleId": "weather.wet", "Weather": "Rain", "Blocks": [{"BlockId": "block.sell", "LocationId": "location.bed"}]}]}`)},
	}
	content, err := (&throng.Loader{Packs: []string{"mine"}, Files: map[string]fs.FS{"mine": files}}).Load()
	if err != nil {
		log.Fatal(err)
	}
	world, err := content.NewWorld(throng.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if err := world.Feed(throng.SetTime{Hour: 7.5}); err != nil {
		log.Fatal(err)
	}
	folk, err := world.SpawnTownsfolk(throng.Townsperson{Schedule: "schedule.baker"})
	if err != nil {
		log.Fatal(err)
	}
	for world.Hour() < 9 {
		for _, e := range world.Step() {
			if e.Text == "block.sell" {
				fmt.Printf("%.1f %s\n", world.Hour(), e.Kind)
			}
		}
	}
	if err := world.Feed(throng.SetWeather{Weather: "Rain"}); err != nil {
		log.Fatal(err)
	}
	routine, _ := world.Routine(folk[0])
	fmt.Println("in the rain:", routine.Block, "at", routine.Destination, "for", routine.MinutesLeft, "more minutes")
	// Output:
	// 7.8 depart
	// 8.0 arrive
	// 8.0 block
	// 8.0 activity
	// in the rain: block.sell at location.bed for 540 more minutes
}
