package art_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/testkit"
)

func catalog(t *testing.T, layers ...testkit.Files) (*art.Catalog, []diag.Diagnostic) {
	from, log := art.Sources{Monsters: []string{"wolf"}, Townsfolk: []string{"npc.Ann", "npc.wolf"}}, new(diag.Log)
	for i, files := range layers {
		p, err := pack.FromFS(fmt.Sprint("pack", i), files.FS())
		if err != nil {
			t.Fatal(err)
		}
		from.Packs = append(from.Packs, p)
	}
	return art.Read(from, log), log.Sorted()
}

func TestLaterPacksWinUnderAnyName(t *testing.T) {
	c, faults := catalog(t,
		testkit.Files{"Art/npc.ann.glb": "", "Art/wolf.glb": "", "Art/b/face.png": "", "Art/art.json": `{"townsfolk": [{"id": "npc.ann", "outfit": "town", "triangles": 9}]}`},
		testkit.Files{"Art/Folk/ANN.gltf": "", "Art/!wolf.glb": "", "Art/a/face.png": "", "Art/Art.json": "\uFEFF{\"Townsfolk\": [{\"ID\": \"Ann\", \"Outfit\": \"Travel\"},]} // mine"})
	testkit.Faults(t, faults)
	ann, _ := c.File("npc.Ann", art.Model)
	wolf, _ := c.File("wolf", art.Model)
	_, shared := c.File("npc.wolf", art.Model)
	face, _ := c.Picture(`art\b\Face.png`)
	if got := fmt.Sprintln(ann.UnderRoot(), wolf.Pack.Place, shared, face.UnderRoot(), c.Notes("npc.Ann").Outfit, c.Notes("npc.Ann").Triangles); got != "Art/Folk/ANN.gltf pack0 false Art/b/face.png travel 0\n" {
		t.Error(got)
	}
}

func TestADeclaredRigIsItsChains(t *testing.T) {
	c, _ := catalog(t, testkit.Files{"Art/art.json": `{"rigs": [{"id": "Bird", "chains": [["root", "hips", "head"], ["hips", "tail", "fin_*"]]}]}`})
	if got := fmt.Sprint(c.Rig("bird").Joints, c.Rig("serpent") != nil, c.Rig("camel") != nil); got != "[{root } {hips root} {head hips} {tail hips} {fin_l tail} {fin_r tail}] true false" {
		t.Error(got)
	}
}

func TestFaultsOfArt(t *testing.T) {
	signoff := `{"subject": "wolf", "what": "review", "by": "Ada", "at": "2026-03-01T12:00:00Z", "files": [{"path": "a", "sha256": "` + strings.Repeat("0", 64) + `"}]}`
	spoilt := func(old, now string) testkit.Files {
		return testkit.Files{"Art/a.signoff.json": strings.Replace(signoff, old, now, 1)}
	}
	notes := func(text string) testkit.Files { return testkit.Files{"Art/art.json": text} }
	for want, files := range map[string]testkit.Files{
		`error unknown-attribute …"imageTo3d"?`:  notes(`{"monsters": [{"id": "wolf", "imageTo3": true}]}`),
		`warning matches-nothing …"wolf"?`:       notes(`{"monsters": [{"id": "wolff"}]}`),
		`error duplicate-id …townsperson ann…`:   notes(`{"townsfolk": [{"id": "npc.ann"}, {"id": "ann"}]}`),
		`error bad-id …starts with ART-NPC-…`:    notes(`{"townsfolk": [{"id": "ann", "portraitId": "ART-MON-1"}]}`),
		`error bad-value …outfit is town…`:       notes(`{"townsfolk": [{"id": "ann", "outfit": "royal"}]}`),
		`error missing-reference …none has "x"…`: notes(`{"rigs": [{"id": "r", "chains": [["a", "b"], ["x", "c"]]}]}`),
		`error duplicate-id …joint "A" twice`:    notes(`{"rigs": [{"id": "r", "chains": [["a", "b", "A"]]}]}`),
		`error bad-value …two joints or more…`:   notes(`{"rigs": [{"id": "r", "chains": []}]}`),
		`warning duplicate-id …wolf.glb…`:        {"Art/wolf.glb": "", "Art/old/wolf.gltf": ""},
		`warning duplicate-id …the id ART-MON-1`: notes(`{"monsters": [{"id": "wolf", "portraitId": "ART-MON-1", "turnaroundId": "art-mon-1"}]}`),
		`error bad-id …such as ART-MON-053`:      notes(`{"monsters": [{"id": "wolf", "turnaroundId": "ART-NPC-007"}]}`),
		`warning matches-nothing …"fox"`:         spoilt("wolf", "fox"),
		`error bad-value …what is turnaround…`:   spoilt("review", "all"),
		`error bad-value …who signed`:            spoilt("Ada", " "),
		`error bad-value …must be a time…`:       spoilt("T12", " 12"),
		`error bad-value …64 hexadecimal digits`: spoilt("000", ""),
	} {
		t.Run(want, func(t *testing.T) {
			_, faults := catalog(t, files)
			testkit.Faults(t, faults, want)
		})
	}
}

func TestANearMissIsNamed(t *testing.T) {
	for _, name := range []string{"W o-l f.GLTF", "Wolf_final_v2.glb", "wulf.glb"} {
		if c, _ := catalog(t, testkit.Files{"Art/" + name: "", "Art/rock.glb": ""}); c.Stray("wolf", art.Model) != name {
			t.Errorf("%s is not named", name)
		}
	}
}
