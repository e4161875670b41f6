package brain_test

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

// beast returns a bestiary's entry. The given keys take the place of the usual ones.
func beast(id, keys string) string {
	text := fmt.Sprintf(`{"id": %q, %s`, id, keys)
	for _, usual := range []string{`"level": 1`, `"nature": "hostile"`, `"hp": 1000`, `"xp": 100`, `"size": "medium"`, `"bodyFamily": "quadruped"`,
		`"weightClass": "medium"`, `"reactionSet": "beast"`, `"hitMaterial": "hide"`, `"basicAttack": {"damage": 1}`, `"abilities": []`, `"wanderRadius": 0`} {
		if key, _, _ := strings.Cut(usual, " "); !strings.Contains(regexp.MustCompile(`"boss":.*`).ReplaceAllString(keys, ""), key) {
			text = "{" + usual + ", " + text[1:]
		}
	}
	return text + "}"
}

func bestiary(entries ...string) testkit.Files {
	return testkit.Files{"Monsters/bestiary.json": `{"monsters": [` + strings.Join(entries, ",\n") + `]}`}
}

// stomp can be used at once, from anywhere near.
func stomp(keys string) string {
	return `"abilities": [{"id": "stomp", "shape": "circle", "radius": 4, "telegraphS": 1, "damage": 7, "cooldownS": 6, "openingS": 0, "range": 20, ` + keys + `}]`
}

// arena is a world under test.
type arena struct {
	*throng.World
	t      testing.TB
	events []throng.Event
}

func open(t testing.TB, config throng.Config, entries ...string) *arena {
	t.Helper()
	c, err := (&throng.Loader{Packs: []string{"pack"}, Files: map[string]fs.FS{"pack": bestiary(entries...).FS()}}).Load()
	if err != nil {
		t.Fatal(err)
	}
	config.Workers = max(config.Workers, 1)
	w, err := c.NewWorld(config)
	if err != nil {
		t.Fatal(err)
	}
	return &arena{World: w, t: t}
}

// duel has one monster at the origin, and a player some blocks to the east.
func duel(t testing.TB, keys string, x float64) (a *arena, boar, ada throng.ID) {
	a = open(t, throng.Config{}, beast("boar", keys))
	return a, a.spawn("boar", 0), a.player(x)
}

func (a *arena) spawn(id string, x float64) throng.ID {
	a.t.Helper()
	monster, err := a.SpawnMonster(throng.Monster{Monster: id, At: throng.Vec3{X: x}})
	if err != nil {
		a.t.Fatal(err)
	}
	return monster
}

func (a *arena) player(x float64) throng.ID {
	a.t.Helper()
	id, err := a.AddPlayer(throng.Player{Name: fmt.Sprint("at", x), At: throng.Vec3{X: x}, Health: 1e6})
	if err != nil {
		a.t.Fatal(err)
	}
	return id
}

func (a *arena) feed(inputs ...throng.Input) {
	a.t.Helper()
	if err := a.Feed(inputs...); err != nil {
		a.t.Fatal(err)
	}
}

func (a *arena) step() []throng.Event {
	events := a.Step()
	for _, e := range events {
		if e.Kind == throng.FaultEvent {
			a.t.Fatalf("a fault: %s", e.Text)
		}
	}
	a.events = append(a.events, events...)
	return events
}

func (a *arena) play(seconds float64) {
	for range int(seconds * 30) {
		a.step()
	}
}

// await plays until an event of a kind, for at most a minute.
func (a *arena) await(kind throng.EventKind) throng.Event {
	a.t.Helper()
	for range 60 * 30 {
		for _, e := range a.step() {
			if e.Kind == kind {
				return e
			}
		}
	}
	a.t.Fatalf("no %s event in a minute", kind)
	return throng.Event{}
}

// told returns the events of some kinds since it was last called.
func (a *arena) told(kinds ...throng.EventKind) []throng.Event {
	events := slices.DeleteFunc(a.events, func(e throng.Event) bool { return !slices.Contains(kinds, e.Kind) })
	a.events = nil
	return events
}

func (a *arena) body(id throng.ID) throng.Body {
	b, _ := a.Body(id)
	return b
}

func (a *arena) fight(id throng.ID) throng.Fight {
	f, _ := a.Fight(id)
	return f
}

func want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
