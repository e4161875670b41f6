package cards_test

import (
	"bytes"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/cards"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/testkit"
)

func TestACardAndAPageHaveWhatTheFileSays(t *testing.T) {
	b := testkit.Open(t, testkit.Hamlet(`{}`)).Bestiary()
	all := cards.All(b)
	if len(all) != 1 || len(all[0].Abilities) != 2 {
		t.Fatalf("got %+v", all)
	}
	c := all[0]
	if c.Broken || c.Boss || c.Nature != "neutral" || c.HP != 20 || c.XP != 10 || c.Family != "quadruped" || !reflect.DeepEqual(c.Drops, []cards.Drop{{Item: "Hide", Chance: 1, Min: 1, Max: 1}}) {
		t.Errorf("got %+v", c)
	}
	if a := c.Abilities[1]; a.Shape != "line" || a.Length != 5 || a.Width != 1 || a.Telegraph != 2 || a.Cooldown != 9 {
		t.Errorf("the charge is %+v", a)
	}
	if want := []cards.Home{{Kind: "area", ID: "sty", Count: 2, GroupSize: 1, At: [3]float64{40, 0, 0}, Radius: 5, Respawn: 10}}; !reflect.DeepEqual(c.Homes, want) {
		t.Errorf("it lives at %+v", c.Homes)
	}
	p := cards.PageOf(b.Monster("boar"))
	if v := p.Variants[0]; !reflect.DeepEqual(p.Card, c) || v.WeightClass != "medium" || len(v.Reactions) != len(monster.States) || len(v.Reactions[0].ByHit) != len(p.Hits) {
		t.Errorf("its page is %+v", p)
	}
}

func TestABrokenMonsterHasOnlyItsNameAndFile(t *testing.T) {
	files := testkit.Hamlet(`{}`)
	files["Monsters/bestiary.json"] = strings.Replace(files["Monsters/bestiary.json"], `"hp": 20`, `"hp": "much"`, 1)
	all := cards.All(testkit.Open(t, files).Bestiary())
	if len(all) != 1 || !all[0].Broken || all[0].Name != "boar" || !strings.HasSuffix(all[0].File, "bestiary.json") || len(all[0].Abilities) != 0 {
		t.Errorf("got %+v", all)
	}
}

func TestAPortraitIsThePacksOwnOrElseDrawn(t *testing.T) {
	var own bytes.Buffer
	if err := png.Encode(&own, image.NewGray(image.Rect(0, 0, 7, 7))); err != nil {
		t.Fatal(err)
	}
	files := testkit.Hamlet(`{}`)
	files["Art/ann.portrait.png"], files["Art/boar.portrait.png"] = own.String(), "<html>no picture"
	c := testkit.Open(t, files)
	for id, want := range map[string]int{"npc.ann": 7, "Ann": 7, "boar": 320} {
		picture, err := cards.Portrait(c, c.Art(new(diag.Log)), id)
		if err != nil {
			t.Fatal(err)
		}
		file, err := picture.Open()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := png.DecodeConfig(file); err != nil || file.Close() != nil || got.Width != want {
			t.Errorf("that of %s is %d wide, want %d: %v", id, got.Width, want, err)
		}
	}
	if _, err := cards.Portrait(c, c.Art(new(diag.Log)), "baor"); err == nil || !strings.Contains(err.Error(), "boar") {
		t.Errorf("a misspelt id gave %v", err)
	}
}
