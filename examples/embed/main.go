// Command embed is a tiny game loop: a wolf, and a player who walks up and hits it.
package main

import (
	"fmt"
	"log"

	"github.com/throng/throng"
)

func main() {
	content := must(throng.Load("packs/valley"))
	world := must(content.NewWorld(throng.Config{Seed: 1}))
	wolf := must(world.SpawnCreature(throng.Creature{Role: "Wolf"}))
	ada := must(world.AddPlayer(throng.Player{Name: "ada", At: throng.Vec3{X: 12}}))

	for tick := range 10 * 30 {
		inputs := []throng.Input{throng.Place{Who: ada, At: throng.Vec3{X: max(2, 12-float64(tick)/10)}}}
		if tick == 100 {
			inputs = append(inputs, throng.Hit{Who: wolf, By: ada, Damage: 5})
		}
		if err := world.Feed(inputs...); err != nil {
			log.Fatal(err)
		}
		for _, e := range world.Step() {
			if e.Kind == throng.StateEvent || e.Kind == throng.DamageEvent {
				fmt.Printf("%s\n", must(e.MarshalJSON()))
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
