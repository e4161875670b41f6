package drill

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/mind/monster/tree"
	"github.com/throng/throng/internal/rng"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

// beast returns a monster with some members, and the usual ones where those leave a gap.
func beast(id, members string) string {
	text := fmt.Sprintf(`{"id": %q, "level": 1, "xp": 1, "bodyFamily": "quadruped", "hitMaterial": "fur", `, id)
	for _, m := range [][2]string{{"nature", `"hostile"`}, {"size", `"small"`}, {"weightClass", `"light"`}, {"reactionSet", `"beast"`},
		{"basicAttack", `{"damage": 1}`}, {"abilities", "[" + ability("bite", "") + "," + ability("stomp", "") + "]"}} {
		if !strings.Contains(members, `"`+m[0]+`"`) {
			text += fmt.Sprintf("%q: %s, ", m[0], m[1])
		}
	}
	if !strings.HasPrefix(members, `"hp"`) {
		text += `"hp": 100, `
	}
	return strings.TrimSuffix(text+members, ", ") + "}"
}

func ability(id, more string) string {
	return fmt.Sprintf(`{"id": %q, "shape": "circle", "radius": 4, "telegraphS": 1, "damage": 5, "cooldownS": 5%s}`, id, more)
}

func selector(children string) string { return `{"type": "Selector", "children": [` + children + `]}` }
func sequence(children string) string { return `{"type": "Sequence", "children": [` + children + `]}` }

// fights returns a tree that chooses among some nodes in a fight.
func fights(children string) string {
	return `"tree": ` + selector(sequence(`"Aggro", `+selector(children))+`, "Idle"`)
}

const king = `"size": "boss", "weightClass": "massive", "boss": {"break": {"pressure": 20}, "phases": [{"id": "calm", "minS": 3},
	{"id": "wrath", "hp": 50, "mandatory": true, "transitionS": 2, "summons": [{"monster": "imp", "count": 2}]}]}`

// try tests a monster called "it", beside an imp.
func try(t *testing.T, members string, o Options, nodes map[string]*brain.Node) []Result {
	t.Helper()
	elite := `, "elite": "it"`
	if strings.Contains(members, `"boss":`) {
		elite = ""
	}
	files := testkit.Files{"Monsters/bestiary.json": `{"monsters": [` + beast("it", members) + ",\n" + beast("imp", "") + `],
		"areas": [{"id": "moor", "at": [0, 0, 0], "radius": 4, "monsters": [{"monster": "imp"}], "eliteRespawnS": 20` + elite + `}]}`}
	c, err := content.Open(content.Options{Packs: []content.Source{{Place: "pack", Files: files.FS()}}, Nodes: nodes})
	if err != nil {
		t.Fatal(err)
	}
	m, err := c.Monster(jsondoc.Name{Text: "it"})
	if err != nil {
		t.Fatal(err)
	}
	if o.Seeds = 1; o.Kinds == nil {
		o.Kinds = Kinds
	}
	return Try(context.Background(), c, m, o)
}

func passes(t *testing.T, members string, seed uint64) {
	t.Helper()
	for _, r := range try(t, members, Options{FirstSeed: seed}, nil) {
		if r.Problem != "" || r.Runs != 1 || r.Skipped != "" && r.Skipped != bossHasNoElite {
			t.Errorf("%s: %s%s\n%s", r.Kind, r.Problem, r.Skipped, members)
		}
	}
}

func only(kind string) []Kind {
	return slices.DeleteFunc(slices.Clone(Kinds), func(k Kind) bool { return k.Name != kind })
}

func TestSoundMonstersPass(t *testing.T) {
	far := `"abilities": [` + ability("bite", `, "origin": "target", "minRange": 15, "range": 25`) + "," + ability("stomp", `, "origin": "target", "minRange": 8`) + "], "
	for name, members := range map[string]string{
		"neutral and timid": `"nature": "neutral", "fleeHp": 30`,
		"a boss":            king,
		"a turret":          far + fights(`"UseAbility(1)", "UseAbility(2)"`),
		"a combination":     far + fights(sequence(`"BasicAttack", "Idle(2)", "UseAbility(1)"`)+`, "UseAbility(2)", "Chase"`),
		"a last resort":     fights(sequence(`"HealthBelow(5%)", "TargetWithin(0.4)", "UseAbility(2)"`) + `, "UseAbility(1)", "Chase"`),
		"a short tree leash": `"wanderRadius": 0, "tree": ` + selector(`"Leash(4)", `+sequence(`"Aggro(2)", `+
			selector(`"UseAbility(1)", "UseAbility(2)", "Chase"`))),
		"an hour's wait":     `"abilities": [` + ability("bite", `, "openingS": 3600`) + "," + ability("stomp", "") + "]",
		"never refreshed":    `"leash": {"refreshOn": [], "noProgressS": 6}`,
		"a tiny leash":       `"leashRadius": 0.5, "aggroRadius": 0.2`,
		"a boss in a closet": `"size": "boss", "boss": {"arena": {"at": [0, 0, 0], "radius": 4}}, "aggroRadius": 3`,
	} {
		t.Run(name, func(t *testing.T) { passes(t, members, 1) })
	}
}

func randomMonster(dice *rng.Stream) string {
	pick := func(choices ...any) any { return choices[dice.Intn(len(choices))] }
	var abilities []string
	boss, leash := dice.Intn(3) == 0, pick(2.0, 12.0, 30.0, 1000.0).(float64)
	if boss {
		leash = max(leash, 12)
	}
	for i := range 2 {
		abilities = append(abilities, fmt.Sprintf(`{"id": "a%d", %s, "telegraphS": %v, "damage": %v, "cooldownS": %v, "interruptible": %v%s}`, i,
			pick(`"shape": "circle", "radius": 0.5`, `"shape": "circle", "radius": 3, "origin": "target", "minRange": 4, "aimLock": "lead", "count": 3`,
				`"shape": "ring", "radius": 40, "innerRadius": 9`, `"shape": "cone", "radius": 6, "angle": 5, "aimLock": "track"`,
				`"shape": "line", "length": 30, "width": 0.2, "dash": true`, `"shape": "line", "length": 9, "width": 2, "aimLock": "facing", "recoveryS": 0`,
				`"shape": "circle", "radius": 200, "castS": 0.05`),
			pick(0.05, 1, 2.5), pick(0, 7, 1e12), pick(4.5, 9, 90), pick(true, false), pick("", `, "openingS": 0`, `, "knockback": 100`, `, "interruptedCooldownS": 0.01`)))
	}
	text := fmt.Sprintf(`"hp": %v, "nature": %q, "speed": %v, "leashRadius": %v, "aggroRadius": %v, "width": %v, "height": %v, "weightClass": %q, "reactionSet": %q,
		"basicAttack": {"damage": 1, "range": %v, "windupS": %v, "cooldownS": %v}, "leash": {"noPathS": %v, "noProgressS": %v, "returnS": %v}, "abilities": [%s]%s`,
		pick(0.001, 1, 500, 1e12), pick("hostile", "neutral"), pick(0.05, 1, 5, 100), leash, min(leash/2, pick(0.1, 10.0, 60.0).(float64)), pick(0.2, 1, 9), pick(0.2, 2, 4),
		pick("light", "medium", "heavy", "massive"), pick("beast", "serpent", "shelled"), pick(0.3, 1.2, 60), pick(0.01, 0.4, 3), pick(0.01, 1.5, 30),
		pick(1, 5, 40), pick(1, 15, 60), pick(0.1, 10, 100), strings.Join(abilities, ", "), pick("", `, "fleeHp": 40`, `, "fleeHp": 100`))
	if boss {
		text += fmt.Sprintf(`, "boss": {"break": {"pressure": %v}, "phases": [{"id": "two", "hp": %v, "minS": %v, "transitionS": %v},
			{"id": "three", "hp": 2, "mandatory": true, "summons": [{"monster": "imp", "count": 3}]}]}`, pick(1, 300, 1e9), pick(99, 50), pick(0.1, 20), pick(0, 4))
	}
	return text
}

func TestRandomMonstersPass(t *testing.T) {
	for seed := range uint64(10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { passes(t, randomMonster(new(rng.New(seed, 1))), seed) })
	}
}

func fails(t *testing.T, results []Result, want string) {
	t.Helper()
	if r := results[0]; !strings.Contains(r.Problem, want) || len(r.FailedSeeds) != 1 {
		t.Errorf("%s: got %q, want %q", r.Kind, r.Problem, want)
	}
}

func TestUnsoundMonstersFail(t *testing.T) {
	for _, tt := range []struct{ kind, members, want string }{
		{"cooldowns", fights(`"UseAbility(1)", "Chase"`), "its tree has no UseAbility for it"},
		{"cooldowns", fights(`"UseAbility(1)", "Idle", "UseAbility(2)"`), "its tree chose something else each time"},
		{"cooldowns", `"abilities": [` + ability("bite", `, "minRange": 2`) + "], " + fights(sequence(`"TargetWithin(1)", "UseAbility(1)"`)), "it never uses bite"},
		{"cooldowns", `"abilities": [` + ability("bite", `, "minRange": 150, "range": 160`) + "]", "as far away as its minRange of 150"},
		{"cooldowns", `"leash": {"refreshOn": []}, "abilities": [` + ability("bite", `, "openingS": 20`) + "]", "each fight ends after 15 s"},
		{"stuck", fights(`"Chase"`), "it never attacks"},
		{"stuck", `"tree": ` + selector(`"BasicAttack", "Idle"`), "it is hostile, but never attacks"},
		{"reactions", `"leash": {"refreshOn": [], "noProgressS": 2}, ` + king, "it gives up before its phases let it die"},
	} {
		fails(t, try(t, tt.members, Options{Kinds: only(tt.kind)}, nil), tt.want)
	}
}

func TestPluginLeaves(t *testing.T) {
	sulk := func(seconds float64) map[string]*brain.Node {
		return map[string]*brain.Node{"sulk": {Tick: func(c brain.Call) tree.Status {
			if c.Seconds < seconds {
				return tree.Running
			}
			return tree.Success
		}}}
	}
	members := fights(sequence(`"BasicAttack", "Sulk"`) + `, "Chase"`)
	fails(t, try(t, members, Options{Kinds: only("stuck")}, sulk(1e9)), "it is stuck in the node Sulk")
	if r := try(t, members, Options{Kinds: only("stuck")}, sulk(30))[0]; r.Problem != "" {
		t.Error(r.Problem)
	}
}

func TestSpoiltRunsFail(t *testing.T) {
	on := func(kind world.EventKind, do func(*engine.World, *world.Event)) func(*engine.World, []world.Event) {
		return func(w *engine.World, events []world.Event) {
			for i := range events {
				if events[i].Kind == kind {
					do(w, &events[i])
				}
			}
		}
	}
	hide := func(_ *engine.World, e *world.Event) { e.Kind = "" }
	apply := func(w *engine.World, in world.Input) {
		if err := w.Apply(in); err != nil {
			t.Error(err)
		}
	}
	for _, tt := range []struct {
		kind, members string
		event         world.EventKind
		do            func(*engine.World, *world.Event)
		want          string
	}{
		{"leash", "", brain.LeashEvent, hide, "beyond its leash radius of 30"},
		{"leash", "", brain.ResetEvent, hide, "had not reset after its returnS of 10 s"},
		{"leash", "", brain.LeashEvent, func(_ *engine.World, e *world.Event) { e.Text = strings.Replace(e.Text, "no-path", "no-progress", 1) }, "no-progress after only"},
		{"reset", "", brain.ResetEvent, func(w *engine.World, e *world.Event) { apply(w, world.SetHealth{Who: e.Who, Health: 99}) }, "it reset with 99 of its 100 HP"},
		{"reset", "", brain.ResetEvent, func(_ *engine.World, e *world.Event) { e.Text = "" }, `records the cause ""`},
		{"reset", "", brain.ResetEvent, func(w *engine.World, e *world.Event) {
			apply(w, brain.AddThreat(e.Who, world.ID{Slot: 1, Generation: 1}, 1))
		}, "still remembers the fight"},
		{"reset", king, brain.ResetEvent, func(w *engine.World, _ *world.Event) {
			if _, err := w.SpawnMonster(w.Content.Bestiary().Monster("imp"), world.Arrival{}); err != nil {
				t.Error(err)
			}
		}, "1 of its summons outlived its reset"},
		{"cooldowns", "", brain.CastEndEvent, func(_ *engine.World, e *world.Event) { e.Tick += 60 }, "after a cast that was finished, whose cooldown is 5 s"},
		{"cooldowns", "", world.TelegraphEndEvent, func(_ *engine.World, e *world.Event) { e.Tick++ }, "and its telegraph said"},
		{"cooldowns", "", world.DamageEvent, hide, "did not do its 5 damage"},
		{"stuck", `"nature": "neutral"`, world.StateEvent, func(_ *engine.World, e *world.Event) { e.Kind = world.AttackEvent }, "though nobody had hurt it"},
		{"reactions", "", brain.ReactionEvent, func(_ *engine.World, e *world.Event) {
			if e.From == "airborne" {
				e.To = "wave"
			}
		}, "when a light hit found it airborne, the reaction was juggle from airborne, with the clip wave"},
		{"reactions", king, brain.ReactionEvent, func(_ *engine.World, e *world.Event) {
			if e.From == "broken" {
				e.Details = nil
			}
		}, "found it broken, the hit showed"},
		{"reactions", "", brain.ReactionEvent, func(_ *engine.World, e *world.Event) { e.To = strings.Replace(e.To, "tumble", "nap", 1) }, "its death style was nap"},
		{"elite", "", world.SpawnEvent, func(_ *engine.World, e *world.Event) { e.Health = 200 }, "it has 200 HP, and not 3 times 100"},
		{"placement", "", world.SpawnEvent, func(w *engine.World, _ *world.Event) {
			apply(w, world.FillBlocks{From: geom.Cell{X: 20, Y: -1}, To: geom.Cell{X: 20, Y: -1}, Block: terrain.Block{Solid: true, Road: true}})
		}, "blocks from the road at [20, -1, 0]"},
	} {
		fails(t, try(t, tt.members, Options{Kinds: only(tt.kind), spoil: on(tt.event, tt.do)}, nil), tt.want)
	}
}

func TestEveryCombatStateIsReached(t *testing.T) {
	found := map[string]bool{}
	for _, members := range []string{"", king} {
		try(t, members, Options{Kinds: only("reactions"), spoil: func(_ *engine.World, events []world.Event) {
			for _, e := range events {
				if e.Kind == brain.ReactionEvent {
					found[fmt.Sprint(e.From, " ", detail(&e, "hit"))] = true
				}
			}
		}}, nil)
	}
	if len(found) != 8*3 {
		t.Errorf("only these were tried: %v", found)
	}
}
