package art_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/testkit"
)

// clipsOf lists those of one kind, the timed ones with their seconds and holds.
func clipsOf(t *testing.T, kind art.ClipKind, keys string) string {
	t.Helper()
	m := testkit.Open(t, testkit.Files{
		"Monsters/combat-states.json": `{"reactionSets": [{"id": "odd", "clips": {"stagger": "Reel", "knockdown": "REEL", "flinch": "idle"}}]}`,
		"Monsters/bestiary.json": `{"monsters": [{"id": "m", "level": 1, "nature": "hostile", "hp": 1, "xp": 1, "bodyFamily": "bird", "hitMaterial": "fur",
			"basicAttack": {"damage": 1, "windupS": 0.7}, "abilities": [
			{"id": "walk", "shape": "circle", "radius": 3, "telegraphS": 2, "castS": 1, "recoveryS": 0, "damage": 1, "cooldownS": 5},
			{"id": "peck", "shape": "line", "length": 5, "width": 1, "telegraphS": 1, "aimLock": "track", "damage": 1, "cooldownS": 5}], ` + keys + `}]}`,
	}).Bestiary().Monster("m")
	if m == nil || m.Broken {
		t.Fatal("the monster is broken")
	}
	var list []string
	for _, c := range art.Clips(m) {
		if c.Timed {
			c.Name += fmt.Sprint("=", c.Seconds)
		}
		if c.Telegraph != nil {
			c.Name += fmt.Sprintf("(%v-%v,%s,%v)", c.HoldFrom, c.HoldTo, c.Telegraph.Shape, c.Telegraph.Fill)
		}
		if c.Kind == kind {
			list = append(list, c.Name)
		}
	}
	slices.Sort(list)
	return strings.Join(list, " ")
}

func TestClips(t *testing.T) {
	body := func(class, set string) string {
		return fmt.Sprintf(`"size": "small", "weightClass": %q, "reactionSet": %q`, class, set)
	}
	const boss = `"size": "boss", "weightClass": "massive", "reactionSet": "boss",
		"boss": {"phases": [{"id": "a"}, {"id": "b", "hp": 50, "transitionS": 3}], "break": {"pressure": 9, "brokenS": 4}}`
	for _, tt := range []struct {
		rule       string
		kind       art.ClipKind
		keys, want string
	}{
		{"the attack ends with its blow", art.Attack, boss, "attack=0.7"},
		{"an ability is tracked, held for its cast, and recovered from", art.Ability, boss, "ability_peck=2(0.5-1.5,line,1) ability_walk=1(0-1,circle,2)"},
		{"what is never lifted is never juggled", art.Reaction, body("heavy", "beast"), "reaction_flinch reaction_stagger=0.6"},
		{"what is launched can be", art.Reaction, body("medium", "beast"),
			"reaction_flinch reaction_juggle=0.6 reaction_knockdown=1.4 reaction_launch=1.2 reaction_stagger=0.6"},
		{"a set swaps what it cannot show", art.Reaction, body("light", "shelled"), "reaction_flinch reaction_knockdown=1.4 reaction_stagger=0.6"},
		{"a clip for two stuns is not timed", art.Reaction, body("light", "odd"), "reaction_Reel reaction_idle reaction_juggle=0.6 reaction_launch=1.2"},
		{"each style of death is there once", art.Death, body("light", "insect"), "death_curl death_flip"},
		{"a boss breaks", art.Break, boss, "break=4 break_pressure"},
		{"its first phase has no transition", art.Phase, boss, "phase_b=3"},
		{"no other monster does", art.Break, body("light", "beast"), ""},
	} {
		if got := clipsOf(t, tt.kind, tt.keys); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.rule, got, tt.want)
		}
	}
}

func TestTheManualHasEveryJointAndGesture(t *testing.T) {
	page, err := os.ReadFile("../../docs/blockout.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range append([]string{art.Humanoid}, monster.BodyFamilies...) {
		_, row, _ := strings.Cut(string(page), "\n| `"+family+"` |")
		row, _, _ = strings.Cut(row, "\n")
		for _, j := range art.RigOf(family).Joints[1:] {
			if link := strings.NewReplacer("_l ", "_* ", "_r ", "_* ").Replace(j.Parent + " " + j.Name + " "); !strings.Contains(strings.ReplaceAll(row, "`", " "), link) {
				t.Errorf("the row of %s lacks %q", family, link)
			}
		}
	}
	for _, c := range art.TownsfolkClips() {
		if !strings.Contains(string(page), "`"+c.Name+"`") {
			t.Errorf("the page lacks %s", c.Name)
		}
	}
}
