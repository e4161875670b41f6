package avatar_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/lab/avatar"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

func hamlet() testkit.Files {
	files := testkit.Hamlet(`{"quests": [{"id": "hunt", "giver": "npc.ann", "offer": [{"say": "Me?", "by": "player"}, {"accept": true}],
		"steps": [{"kill": "boar"}, {"collect": "Hide", "count": 2}], "rewards": {"xp": 30, "items": "Pie", "flags": "hero"}}]}`)
	files["Post"] = testkit.Role(`"Instructions": []`)
	files["Template_Post"] = `{"Type": "Abstract"}`
	// A wall along x = 10, and a closed pen around [-20, 0, 0].
	files["Maps/Yard.json"] = `{"Fill": [{"From": [10, 0, -90], "To": [10, 5, 90], "Block": "Rock"},
		{"From": [-26, 0, -6], "To": [-14, 5, 6], "Block": "Rock"}, {"From": [-21, 0, -1], "To": [-19, 5, 1], "Block": "Empty"}]}`
	return files
}

type game struct {
	*scenario.Live
	t    *testing.T
	ada  world.ID
	news avatar.News
}

func begin(t *testing.T, members string) *game {
	t.Helper()
	g := &game{t: t}
	s, err := scenario.Parse(testkit.Open(t, hamlet()), "Test", `{"Time": "09:00", `+members+`}`)
	g.must(err)
	g.Live, err = s.Start(t.Context(), scenario.Options{})
	g.must(err)
	g.ada = g.World().Called("ada")
	return g
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

// tick takes some steps of a script, and then one of the world.
func (g *game) tick(steps ...string) {
	g.t.Helper()
	for _, step := range steps {
		g.must(g.Perform(step))
	}
	events, err := g.Step()
	g.must(err)
	g.news.See(g.World(), events)
}

func (g *game) steer(direction geom.Vec2, seconds int) geom.Vec3 {
	g.t.Helper()
	for range 30 * seconds {
		steps, err := avatar.Steer(g.World(), g.ada, direction, 4)
		g.must(err)
		g.tick(steps...)
	}
	return g.World().Body(g.ada).Pos
}

func TestAHeldKeyIsFewSteps(t *testing.T) {
	g := begin(t, `"Map": "Yard", "Players": [{"Name": "ada", "At": [0.5, 0, 0.5]}]`)
	if at := g.steer(geom.Vec2{X: 1}, 4); at.X < 9.3 || at.X > 10 || at.Z != 0.5 || g.Added() != 1 {
		t.Errorf("walking into a wall ends at %v, after %d steps", at, g.Added())
	}
	if at := g.steer(geom.Vec2{X: 1, Z: -1}, 15); at.X > 10 || at.Z > -58 || g.Added() != 3 {
		t.Errorf("walking along it ends at %v, after %d steps", at, g.Added())
	}
	before := g.World().Body(g.ada).Pos
	if at := g.steer(geom.Vec2{}, 1); at.Dist(before) > 0.1 || g.World().Body(g.ada).Heading.Z > -0.9 || g.Added() != 4 {
		t.Errorf("letting go at %v ends at %v, after %d steps", before, at, g.Added())
	}
}

func TestAPlayerWalksUpToAnNPCOrGivesUp(t *testing.T) {
	for place, want := range map[string]string{"[5, 0, 20]": "post refuses: not offered", "[-19.5, 0, 0.5]": "ada cannot get to post"} {
		g := begin(t, `"Map": "Yard", "NPCs": [{"Name": "post", "Role": "Post", "At": `+place+`}], "Players": [{"Name": "ada"}]`)
		got := "it never ends"
		for i := range 900 {
			steps, done, err := avatar.Approach(g.World(), g.ada, g.World().Called("post"), 4, i > 0)
			if g.tick(steps...); done {
				notes, _ := g.news.Latest(g.World(), g.ada)
				got = fmt.Sprint(notes, err)
				break
			}
		}
		if !strings.Contains(got, want) || g.Added() > 3 {
			t.Errorf("with a post at %s, after %d steps: %s, want %s", place, g.Added(), got, want)
		}
	}
}

func TestOneWithNothingToSayIsSaidToHaveNone(t *testing.T) {
	g := begin(t, `"NPCs": [{"Schedule": "npc.bo"}], "Players": [{"Name": "ada", "At": [9, 0, 0]}]`)
	if steps, _, err := avatar.Approach(g.World(), g.ada, g.World().Called("bo"), 4, false); steps != nil || fmt.Sprint(err) != "bo has nothing to say" {
		t.Errorf("it gave %q and %v", steps, err)
	}
}

func TestAQuestShowsInTheLogAndItsRewardsAsTheyCome(t *testing.T) {
	g := begin(t, `"NPCs": [{"Schedule": "npc.ann"}, {"Monster": "boar", "At": [9, 0, 0]}], "Players": [{"Name": "ada", "At": [1, 0, 1]}]`)
	w := g.World()
	view := func() *avatar.View { return avatar.ViewOf(w, g.ada, w.Called("boar")) }
	g.tick(`{"Who": "ada", "Do": "Interact", "Target": "ann"}`)
	if v := view(); v.Talk.By != "ada" || v.Talk.NpcID != "" || v.Talk.Topic != "Hunt" || v.Target != w.Called("ann") {
		t.Errorf("the window is %+v, and the target %s", v.Talk, w.Name(v.Target))
	}
	g.tick(`{"Who": "ada", "Do": "Listen"}`, `{"Who": "ada", "Do": "Teleport", "To": [0, 0, 9]}`)
	if v := view(); len(v.Quests) != 1 || len(v.Quests[0].Steps) != 1 || v.Target != w.Called("boar") {
		t.Errorf("the log is %+v, and the target %s", v.Quests, w.Name(v.Target))
	}
	g.tick(`{"Who": "ada", "Do": "Hit", "Target": "boar", "Damage": 99}`, `{"Who": "ada", "Do": "Give", "Item": "Hide"}`)
	g.tick(`{"Who": "ada", "Do": "Drop", "Item": "Hide"}`)
	if v := view(); len(v.Quests[0].Steps) != 2 || !v.Quests[0].Steps[0].Done || v.Quests[0].Steps[1].Count != 1 || v.Underfoot != "Hide" {
		t.Errorf("the view is %+v", v)
	}
	g.tick(`{"Who": "ada", "Do": "PickUp"}`)
	g.tick()
	notes, xp := g.news.Latest(w, g.ada)
	if v := view(); !v.Quests[0].Done || fmt.Sprint(v.Carried, v.Quests[0].Rewards) != "[{Pie 1}] [30 XP 1 Pie]" || xp != 40 ||
		!strings.Contains(fmt.Sprint(notes), "Quest done: Hunt, +30 XP") || !strings.Contains(fmt.Sprint(notes), "+1 Pie") {
		t.Errorf("the view is %+v, with %v XP and the notes %v", v, xp, notes)
	}
	if notes, xp := g.news.Latest(begin(t, `"Seed": 1`).World(), g.ada); len(notes) > 0 || xp > 0 {
		t.Errorf("at the start there are %v XP and the notes %v", xp, notes)
	}
	if avatar.ViewOf(w, w.Called("ann"), world.Nobody) != nil || avatar.ViewOf(w, world.ID{Slot: 999, Generation: 9}, world.Nobody) != nil {
		t.Error("one who is no player has a view")
	}
}

func TestAllThatThePaletteOffersCanBePlacedTwice(t *testing.T) {
	g := begin(t, `"Players": [{"Name": "ada", "Bot": "Fight"}]`)
	var offered, names []string
	for _, thing := range append(avatar.PaletteOf(g.World().Content).Things, avatar.Thing{Sort: avatar.Player, ID: "ada"}) {
		if thing.Base {
			continue
		}
		offered = append(offered, thing.Sort)
		for count := 1; count <= 2 && thing.Sort != avatar.Area; count++ {
			list, entry, first, err := (&avatar.Order{Sort: thing.Sort, ID: thing.ID, Count: count, Elite: thing.Elite, At: [3]float64{1.234, 0, -0.001}}).Entry(g.Live)
			if g.must(err); list == "" {
				g.tick(entry)
				continue
			}
			g.must(g.Bring(list, entry))
			g.tick()
			names = append(names, g.World().Name(g.World().Called(first)))
		}
	}
	if want := strings.Fields("role monster townsperson townsperson area item item player"); !slices.Equal(offered, want) {
		t.Errorf("it offers %q", offered)
	}
	if want := strings.Fields("post post_2#1 boar boar_2#1 ann ann_2#1 bo bo_2#1 ada_2 ada_3#1"); !slices.Equal(names, want) {
		t.Errorf("they are called %q", names)
	}
	if g.tick(avatar.TakeOver(g.Live, g.ada)...); !strings.Contains(g.Text(), `"Stop"`) || avatar.TakeOver(g.Live, g.ada) != nil {
		t.Error("taking over does not stop a bot, once")
	}
}
