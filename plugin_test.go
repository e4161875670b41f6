package throng_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/packs"
)

func TestAPluginReadsItsAttributesTheClockAndItsOwnDice(t *testing.T) {
	play := func(seed uint64) (said []string) {
		l := loader(testkit.Files{"Seer": testkit.Role(`"Instructions": [{"Sensor": {"Type": "Omen", "Of": "rain"}, "Actions": [{"Type": "Tell", "Loud": true}]}]`)})
		l.DefineSensor("Omen", func(a *throng.Attrs) throng.Sensor {
			of := a.Text("Of", "What it foretells.", "nothing")
			return func(npc throng.Actor) bool {
				return of == "rain" && npc.Tick() == 2 && !npc.HandPlace(throng.Vec3{X: 1e12}) && npc.HandPlace(throng.Vec3{X: 7})
			}
		})
		l.DefineAction("Tell", func(a *throng.Attrs) throng.Action {
			loud, slow := a.Bool("Loud", "It shouts.", false), a.Bool("Slow", "It drawls.", false)
			return func(npc throng.Actor) {
				_, at, _ := npc.Found()
				npc.Log(fmt.Sprintf("%v %v %v %.0f, %v", loud, slow, at.X, npc.Hour(), npc.Random()))
			}
		})
		w := must(must(l.Load()).NewWorld(throng.Config{Seed: seed}))
		must(w.SpawnCreature(throng.Creature{Role: "Seer"}))
		must(w.SpawnCreature(throng.Creature{Role: "Seer", At: throng.Vec3{X: 9}}))
		for _, e := range steps(w, 5, throng.LogEvent) {
			said = append(said, e.Text)
		}
		return said
	}
	said := play(1)
	if len(said) != 2 || !strings.HasPrefix(said[0], "true false 7 12, 0.") || said[0] == said[1] || !slices.Equal(said, play(1)) || slices.Equal(said, play(2)) {
		t.Errorf("they say %q", said)
	}
}

func TestContentListsWhatItHas(t *testing.T) {
	c := must((&throng.Loader{Packs: []string{"valley"}, Files: map[string]fs.FS{"valley": packs.Valley()}}).Load())
	if !slices.Contains(c.Monsters(), "orchard_boar") || !slices.Contains(c.Quests(), "cracked_bell") {
		t.Errorf("it has %v and %v", c.Monsters(), c.Quests())
	}
	if date := c.FormatDate(must(c.ParseDate("autumn 14"))); !strings.Contains(date, "Autumn 14") {
		t.Errorf("the date is %s", date)
	}
	hashes := map[string]bool{}
	for _, prepares := range []bool{false, true} {
		w := must(c.NewWorld(throng.Config{Map: "Valley"}))
		if must(w.SpawnTownsfolk(throng.Townsperson{Schedule: "schedule.asha"})); prepares {
			w.PrepareNavigation()
		}
		steps(w, 100, "")
		hashes[w.Hash()] = true
	}
	if len(hashes) != 1 || c.Close() != nil {
		t.Error("preparing changes the world, or the packs do not close")
	}
}

func TestAWorldListsWhatItApproximates(t *testing.T) {
	w := newWorld(loader(testkit.Files{"Seer": testkit.Role(`"Instructions": [{"Sensor": {"Type": "Foresight"}, "Actions": []}]`)}))
	must(w.SpawnCreature(throng.Creature{Role: "Seer"}))
	if !slices.ContainsFunc(w.Approximations(), func(a throng.Approximation) bool {
		return strings.Contains(a.Text, "Foresight") && a.Roles[0] == "Seer"
	}) {
		t.Errorf("got %+v", w.Approximations())
	}
}
