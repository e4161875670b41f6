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

// jackalLoader has a monster that runs a node in a fight.
func jackalLoader(node string) *throng.Loader {
	files := fstest.MapFS{"Monsters/bestiary.json": {Data: []byte(`{"monsters": [{
		"id": "jackal", "level": 2, "nature": "hostile", "hp": 50, "xp": 5, "size": "small", "bodyFamily": "quadruped", "leashRadius": 20,
		"weightClass": "light", "reactionSet": "beast", "hitMaterial": "fur", "basicAttack": {"damage": 4},
		"tree": {"type": "Sequence", "children": ["Aggro", ` + node + `]}}]}`)}}
	return &throng.Loader{Packs: []string{"mine"}, Files: map[string]fs.FS{"mine": files}}
}

// A node of your own, which monsters' trees then use like any other.
func ExampleLoader_DefineNode() {
	loader := jackalLoader(`{"type": "Cooldown", "seconds": 60, "scope": "fight", "child": {"type": "Howl", "seconds": 2}}`)
	loader.DefineNode("Howl", throng.Node{
		Tick: func(c throng.NodeCall) throng.NodeStatus {
			target, ok := c.Target()
			if !ok {
				return throng.NodeFailure
			}
			if c.Face(target.At); c.Seconds() < c.Number("seconds", 1) {
				return throng.NodeRunning
			}
			c.Log(fmt.Sprintf("the %s has howled at %s for %v seconds", c.Self().Name, target.Name, c.Seconds()))
			return throng.NodeSuccess
		},
		Abort: func(c throng.NodeCall) { c.Log("a yelp") },
	})
	content, err := loader.Load()
	if err != nil {
		log.Fatal(err)
	}
	world, err := content.NewWorld(throng.Config{})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := world.AddPlayer(throng.Player{Name: "ada", At: throng.Vec3{X: 6}}); err != nil {
		log.Fatal(err)
	}
	if _, err := world.SpawnMonster(throng.Monster{Monster: "jackal"}); err != nil {
		log.Fatal(err)
	}
	for range 120 {
		for _, e := range world.Step() {
			if e.Kind == throng.LogEvent {
				fmt.Println(e.Text)
			}
		}
	}
	// Output: the jackal has howled at ada for 2 seconds
}

// jackalFight is a jackal that runs a plug-in's node, and a player 6 blocks east of it.
type jackalFight struct {
	*throng.World
	jackal, player throng.ID
}

func newJackalFight(t *testing.T, text string, node throng.Node) jackalFight {
	t.Helper()
	loader := jackalLoader(text)
	loader.DefineNode("mine", node)
	content, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	var f jackalFight
	if f.World, err = content.NewWorld(throng.Config{}); err != nil {
		t.Fatal(err)
	}
	if f.player, err = f.AddPlayer(throng.Player{Name: "ada", At: throng.Vec3{X: 6}}); err != nil {
		t.Fatal(err)
	}
	if f.jackal, err = f.SpawnMonster(throng.Monster{Monster: "jackal"}); err != nil {
		t.Fatal(err)
	}
	return f
}

// told returns the texts of the logs and faults of some ticks.
func (f jackalFight) told(ticks int) (texts []string) {
	for range ticks {
		for _, e := range f.Step() {
			switch e.Kind {
			case throng.LogEvent:
				texts = append(texts, e.Text)
			case throng.FaultEvent:
				texts = append(texts, "fault: "+e.Text)
			}
		}
	}
	return texts
}

func TestGuarantee24APlugInThatIsCutOffAbortsOnce(t *testing.T) {
	hit := func(damage float64) func(jackalFight) throng.Input {
		return func(f jackalFight) throng.Input { return throng.Hit{Who: f.jackal, By: f.player, Damage: damage} }
	}
	for _, tt := range []struct {
		by    string
		input func(jackalFight) throng.Input
		want  string
	}{
		{"a stun", hit(1), "starts aborts starts"},
		{"its death", hit(99), "starts aborts"},
		{"the leash", func(f jackalFight) throng.Input { return throng.Remove{Who: f.player} }, "starts aborts"},
	} {
		f := newJackalFight(t, `"Mine"`, throng.Node{Abort: func(c throng.NodeCall) { c.Log("aborts") }, Tick: func(c throng.NodeCall) throng.NodeStatus {
			if c.Starts() {
				c.Log("starts")
			}
			return throng.NodeRunning
		}})
		told := f.told(30)
		if err := f.Feed(tt.input(f)); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(append(told, f.told(200)...), " "); got != tt.want {
			t.Errorf("cut off by %s, it %s; want: %s", tt.by, got, tt.want)
		}
	}
}

func TestNodeReadsItsKeys(t *testing.T) {
	for text, want := range map[string]string{
		`{"type": "MINE", "Pace": 2.5, "call": "yip", "loud": true}`: "2.5 yip true 0",
		`{"type": "Mine", "pace": "fast", "call": 3}`:                "1 none false 0",
		`"Mine(7)"`: "1 none false 7",
	} {
		told := newJackalFight(t, text, throng.Node{Tick: func(c throng.NodeCall) throng.NodeStatus {
			c.Log(fmt.Sprintf("%v %v %v %v", c.Number("pace", 1), c.Text("Call", "none"), c.Bool("loud", false), c.Number("argument", 0)))
			return throng.NodeSuccess
		}}).told(15)
		if told = slices.Compact(told); !slices.Equal(told, []string{want}) {
			t.Errorf("%s: got %q, want %q", text, told, want)
		}
	}
}

func TestNodeMovesWithinTheLeashAndTurns(t *testing.T) {
	f := newJackalFight(t, `"Mine"`, throng.Node{Tick: func(c throng.NodeCall) throng.NodeStatus {
		if c.MoveTo(throng.Vec3{Z: c.Home().Z + 500}, 1) {
			c.Face(throng.Vec3{X: -100, Z: 19})
		}
		return throng.NodeRunning
	}})
	f.told(200)
	if body, _ := f.Body(f.jackal); math.Abs(body.At.Z-19) > 0.7 || body.Facing.X > -0.99 {
		t.Errorf("it is at %v, facing %v", body.At, body.Facing)
	}
}

func TestNodeThatGoesWrongIsOneFault(t *testing.T) {
	for want, tick := range map[string]func(throng.NodeCall) throng.NodeStatus{
		"oops":          func(throng.NodeCall) throng.NodeStatus { panic("oops") },
		"no NodeStatus": func(throng.NodeCall) throng.NodeStatus { return 9 },
		"not within the world": func(c throng.NodeCall) throng.NodeStatus {
			c.MoveTo(throng.Vec3{X: math.NaN()}, 1)
			return throng.NodeRunning
		},
	} {
		if told := newJackalFight(t, `"Mine"`, throng.Node{Tick: tick}).told(60); len(told) != 1 || !strings.HasPrefix(told[0], "fault: ") || !strings.Contains(told[0], want) {
			t.Errorf("got %q, want a fault with %q", told, want)
		}
	}
}
