package clip

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/scene"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/testkit"
)

var allBeats = regexp.MustCompile(`^(aggro:light )?aggro:aggro .*telegraph:land .*light:light .*heavy:heavy .*launch:launch .*death:death $`)

// evidence holds the cues of a real playing against the chapters that they fall in.
func evidence(t *testing.T, from *content.Content, m *monster.Monster, seed uint64) *Clip {
	t.Helper()
	c, err := OfMonster(t.Context(), from, m, seed)
	if err != nil {
		t.Errorf("%s, seed %d: %v", m.Nameplate(), seed, err)
		return nil
	}
	story, views := "", c.aim(testStage)
	err = c.watch(t.Context(), func(int) scene.Area { return scene.Everywhere }, func(i int, w *engine.World, s *scene.Scene) error {
		in := c.chapters[0].name
		for _, chapter := range c.chapters {
			if chapter.first <= i {
				in = chapter.name
			}
		}
		for _, cue := range s.Cues {
			if cue.Who == c.subject && cue.Kind == scene.Hit {
				story += in + ":" + cue.Weight + " "
			} else if cue.Who == c.subject && (cue.Kind == scene.Aggro || cue.Kind == scene.Land || cue.Kind == scene.Death) {
				story += in + ":" + string(cue.Kind) + " "
			}
		}
		if b := w.Body(c.subject); b == nil || !views[i].area(testStage).Near(b.Pos, 0) {
			return fmt.Errorf("frame %d does not show it", i)
		}
		if f := c.frames[i]; i > 0 && f.tick-c.frames[i-1].tick > ticksPerFrame+1 && !c.frames[i-1].hurried {
			return fmt.Errorf("time flies before frame %d, and the clip does not say so", i)
		}
		return nil
	})
	if err != nil || !allBeats.MatchString(story) || c.Frames() != 150 || c.Seconds() != 10 {
		t.Errorf("%s, seed %d: %d frames, %v: %s", m.Nameplate(), seed, c.Frames(), err, story)
	}
	for i, chapter := range c.chapters[1:] {
		if frames := chapter.first - c.chapters[i].first; frames < 5 {
			t.Errorf("%s, seed %d: %s has %d frames", m.Nameplate(), seed, c.chapters[i].name, frames)
		}
	}
	return c
}

func TestEveryMonsterOfTheDemoHasItsBeats(t *testing.T) {
	t.Parallel()
	c := valley(t)
	if len(c.Bestiary().Monsters) < 22 {
		t.Fatal("the demo lacks monsters")
	}
	for i, m := range c.Bestiary().Monsters {
		evidence(t, c, m, uint64(i)+2)
		if m.AsElite != nil {
			evidence(t, c, m.AsElite, 1)
		}
	}
}

func TestTheFramesShowTheBeats(t *testing.T) {
	from := valley(t)
	for _, m := range from.Bestiary().Monsters {
		t.Run(m.ID, func(t *testing.T) {
			t.Parallel()
			c := evidence(t, from, m, 1)
			if c == nil {
				return
			}
			// The pixels of each beat's colour, in each of its frames.
			shows := map[string]func(color.RGBA) bool{"idle": is(c.species[0].coat), "aggro": is(hurt), "phase": is(gold), "death": is(corpse),
				"telegraph": func(c color.RGBA) bool { return c.R > 190 && c.G < 105 && c.B < 90 }}
			for weight, c := range weightInks {
				shows[weight] = is(c)
			}
			pixels, views, at := map[string][]float64{}, c.aim(testStage), 0
			lasts := replay(t, write(t, c), func(i int, picture *image.RGBA) {
				if at+1 < len(c.chapters) && c.chapters[at+1].first == i {
					at++
				}
				name := c.chapters[at].name
				n := float64(count(picture, shows[name]))
				if name == "telegraph" { // in square blocks, whatever the camera does
					n /= views[i].scale * views[i].scale
				}
				pixels[name] = append(pixels[name], n)
			})
			if lasts != 1000 {
				t.Errorf("it lasts %d hundredths of a second", lasts)
			}
			for _, chapter := range c.chapters {
				if got := pixels[chapter.name]; chapter.name != "telegraph" && slices.Max(got) < 15 {
					t.Errorf("%s has these pixels: %v", chapter.name, got)
				}
			}
			fill := pixels["telegraph"]
			full := slices.Index(fill, slices.Max(fill))
			if full < 5 || fill[0] >= fill[full/2] || fill[0]*1.4 > fill[full] || full+1 == len(fill) || fill[full+1] > fill[full]/2 {
				t.Errorf("the telegraph does not grow and then flash: %.1f", fill)
			}
		})
	}
}

func odd(t *testing.T, members, ability string) (*content.Content, *monster.Monster) {
	t.Helper()
	// A later key takes the place of a usual one.
	with := func(own string, usual ...string) string {
		usual = slices.DeleteFunc(usual, func(member string) bool {
			key, _, _ := strings.Cut(member, " ")
			return strings.Contains(regexp.MustCompile(`\{.*\}`).ReplaceAllString(own, ""), key)
		})
		return "{" + strings.Join(append(usual, own), ", ") + "}"
	}
	abilities := `"abilities": [` + with(ability, `"id": "slam"`, `"shape": "circle"`, `"radius": 3`, `"telegraphS": 1`, `"damage": 5`, `"cooldownS": 6`) + "]"
	text := with(members, `"id": "odd"`, `"level": 1`, `"nature": "hostile"`, `"hp": 100`, `"xp": 1`, `"size": "medium"`, `"bodyFamily": "bird"`,
		`"weightClass": "light"`, `"reactionSet": "beast"`, `"hitMaterial": "fur"`, `"basicAttack": {"damage": 1}`, abilities)
	c := testkit.Open(t, testkit.Files{"Monsters/bestiary.json": `{"monsters": [` + text + "]}"})
	m, err := c.Monster(jsondoc.Name{Text: "odd"})
	if err != nil {
		t.Fatal(err)
	}
	return c, m
}

func TestOddMonstersHaveTheirBeats(t *testing.T) {
	t.Parallel()
	fights := func(nodes string) string {
		return `"tree": {"type": "Selector", "children": [{"type": "Sequence", "children": ["Aggro", {"type": "Selector", "children": [` + nodes + `, "BasicAttack", "Chase"]}]}, "Idle"]}`
	}
	for _, tt := range []struct{ rule, members, ability string }{
		{"it flees at once", `"nature": "neutral", "fleeHp": 100, "speed": 14`, ""},
		{"it flees from the heavy hit", `"fleeHp": 80, "speed": 9`, ""},
		{"a minute of telegraph", `"weightClass": "medium"`, `"telegraphS": 60`},
		{"an instant one", "", `"telegraphS": 0.05, "openingS": 0, "range": 20`},
		{"a long opening, and only damage keeps it fighting", `"leash": {"noProgressS": 4, "refreshOn": ["damaged"]}`, `"openingS": 300`},
		{"an opening of an hour", "", `"openingS": 3600`},
		{"it casts only from afar", "", `"origin": "target", "minRange": 8, "range": 12, "openingS": 5`},
		{"and is fast, on a short leash", `"speed": 12, "leashRadius": 14, "aggroRadius": 5`, `"origin": "target", "minRange": 6, "range": 7, "openingS": 5`},
		{"it casts only when hurt", fights(`{"type": "Sequence", "children": ["HealthBelow(20)", "UseAbility(slam)"]}`), ""},
		{"it never comes near", `"tree": {"type": "Sequence", "children": ["Aggro", "UseAbility(slam)"]}`, ""},
		{"it is hostile, and blind", `"tree": {"type": "Selector", "children": ["UseAbility(slam)", "Chase", "Idle"]}`, ""},
		{"a knockback takes it past its leash", `"leashRadius": 3, "aggroRadius": 2, "wanderRadius": 1`, ""},
		{"it sees far", `"aggroRadius": 60, "leashRadius": 100`, ""},
		{"it sees beyond its leash", `"aggroRadius": 20, "leashRadius": 8`, ""},
		{"it throws the player far", "", `"knockback": 100, "cooldownS": 1`},
		{"it casts without a pause", "", `"interruptible": false, "cooldownS": 0.01, "recoveryS": 0`},
		{"it outruns a gliding camera", `"nature": "neutral", "speed": 20, "size": "large", "leashRadius": 80, "fleeHp": 70`, `"origin": "target", "minRange": 5, "cooldownS": 90`},
		{"one hit point", `"hp": 1`, ""},
		{"a giant", `"hp": 1e9, "width": 12, "height": 12`, `"radius": 40`},
		{"it casts only in its last phase", `"boss": {"phases": [{"id": "a", "minS": 20}, {"id": "b", "hp": 60, "transitionS": 30, "mandatory": true}, {"id": "c", "hp": 10, "transitionS": 5, "minS": 40}]}`, `"phases": "c"`},
		{"phase upon phase", `"boss": {"phases": [{"id": "a", "hp": 99, "minS": 3}, {"id": "b", "hp": 98, "transitionS": 600, "minS": 100}, {"id": "c", "hp": 1, "minS": 1}]}`, ""},
		{"the first hit breaks it", `"boss": {"break": {"pressure": 1, "brokenS": 30, "damageTaken": 100}}`, ""},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			c, m := odd(t, tt.members, tt.ability)
			evidence(t, c, m, 1)
		})
	}
}

func TestABeatThatCannotBeIsNamed(t *testing.T) {
	for _, tt := range []struct{ beat, members, ability string }{
		{"telegraph", `"abilities": []`, ""},
		{"telegraph", `"tree": {"type": "Sequence", "children": ["Aggro", {"type": "Selector", "children": ["BasicAttack", "Chase"]}]}`, ""},
		{"telegraph", "", `"telegraphS": 60`}, // it gives up first, unless a hit ends the cast
		{"death", `"leash": {"noProgressS": 10, "refreshOn": []}, "boss": {"phases": [{"id": "a", "hp": 50, "minS": 60}]}`, ""},
	} {
		c, m := odd(t, tt.members, tt.ability)
		_, err := OfMonster(t.Context(), c, m, 1)
		if missed, ok := errors.AsType[*Missed](err); !ok || missed.Beat != tt.beat {
			t.Errorf("%s: got %v, want it to miss %s", tt.members, err, tt.beat)
		}
	}
}
