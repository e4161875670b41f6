package gates

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/lab/blockout"
	"github.com/throng/throng/internal/lab/drill"
	"github.com/throng/throng/internal/lab/fairness"
)

// studio is a pack on disk, with a monster, a boss and a townsperson.
type studio struct {
	*testing.T
	folder string
}

const (
	bestiary = `{"monsters": [
{"id": "hare", "level": 1, "nature": "hostile", "hp": 50, "xp": 5, "size": "small", "bodyFamily": "quadruped", "weightClass": "light", "reactionSet": "beast", "hitMaterial": "fur",
 "basicAttack": {"damage": 2}, "abilities": [{"id": "thump", "shape": "circle", "radius": 2, "telegraphS": 1.5, "damage": 5, "cooldownS": 6}]},
{"id": "king", "level": 9, "nature": "hostile", "hp": 500, "xp": 50, "size": "boss", "bodyFamily": "throne", "weightClass": "massive", "reactionSet": "boss", "hitMaterial": "fur",
 "portrait": "/art/bestiary/crown", "basicAttack": {"damage": 2}, "abilities": [{"id": "stamp", "shape": "circle", "radius": 3, "telegraphS": 2.5, "damage": 5, "cooldownS": 9}],
 "boss": {"arena": {"at": [0, 0, 0], "radius": 12}}}]}`
	quests = `{"quests": [{"id": "chat", "giver": "npc.ann", "offer": "Hello.", "steps": [{"talk": "npc.ann", "dialogue": ["Well?", {"advance": true}]}]}],
"speakers": []}`
	notes = `{"monsters": [{"id": "hare", "portraitId": "ART-MON-001", "turnaroundId": "ART-MON-053", "imageTo3d": true},
 {"id": "king", "portraitId": "ART-MON-002", "turnaroundId": "ART-MON-054"}],
"townsfolk": [{"id": "ann", "portraitId": "ART-NPC-001"}]}`
)

func picture(width int) string {
	var file bytes.Buffer
	must(0, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 1))))
	return file.String()
}

func mp4(seconds byte) string {
	box := func(kind, data string) string { return string([]byte{0, 0, 0, byte(8 + len(data))}) + kind + data }
	return box("ftyp", "isom") + box("moov", box("mvhd", string([]byte{15: 1, 19: seconds, 99: 0}))) + box("mdat", "frames")
}

func newStudio(t *testing.T) studio {
	s := studio{t, t.TempDir()}
	s.write("Monsters/bestiary.json", bestiary)
	s.write("Schedules/ann.json", `{"ScheduleId": "schedule.ann", "NpcId": "npc.ann", "Blocks": [{"BlockId": "block.work", "Activity": "Work",
		"LocationId": "location.shop", "StartTime": "08:00", "EndTime": "17:00"}]}`)
	s.write("Locations/all.json", `{"Locations": [{"LocationId": "location.shop", "At": [0, 0, 0]}]}`)
	return s
}

// furnish gives everyone all their files, as an artist might name them.
func (s studio) furnish() studio {
	c, _ := s.open()
	must(0, c.Err())
	var film bytes.Buffer
	frame := image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.Black, color.White})
	must(0, gif.EncodeAll(&film, &gif.GIF{Image: []*image.Paletted{frame, frame}, Delay: []int{0x141, 1000 - 0x141}}))
	for name, data := range map[string]string{
		"art.json": notes, "Beasts/HARE.GLB": string(blockout.Monster(c.Bestiary().Monster("hare")).GLB()), "hare.portrait.png": picture(1),
		"hare.turnaround.png": picture(2), "hare.evidence.gif": film.String(), "king.glb": string(blockout.Monster(c.Bestiary().Monster("king")).GLB()),
		"Crown.png": picture(3), "king.turnaround.png": picture(4), "king.evidence.mp4": mp4(10),
		"ann.glb": string(blockout.Townsperson("npc.ann", "travel").GLB()), "npc.ann.portrait.png": picture(5),
	} {
		s.write("Art/"+name, data)
	}
	s.write("Quests/quests.json", quests)
	return s
}

func (s studio) write(name, data string) {
	name = filepath.Join(s.folder, name)
	must(0, errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(data), 0o600)))
}

func (s studio) edit(name, old, now string) {
	s.write(name, strings.Replace(string(must(os.ReadFile(filepath.Join(s.folder, name)))), old, now, 1))
}

func (s studio) open() (*content.Content, *art.Catalog) {
	c, log := must(content.Open(content.Options{Packs: []content.Source{{Place: s.folder}}})), new(diag.Log)
	return c, must(c.Art(log), log.Err())
}

func (s studio) judge(subjects ...string) *Report {
	c, catalog := s.open()
	return must(Judge(s.Context(), c, catalog, Options{Subjects: subjects}))
}

func (s studio) sign(subject string, what ...string) {
	for _, one := range what {
		c, catalog := s.open()
		must(WriteSignoff(must(Sign(c, catalog, subject, one, "Ada <b>", time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC))), c.Layers()[1]))
	}
}

// expect takes a letter for each cell's status, and texts that its checks must have.
func (s studio) expect(subject, letters string, texts ...string) {
	s.Helper()
	r, got := s.judge(subject), ""
	row := slices.Concat(r.Monsters, r.Townsfolk)[0]
	for _, cell := range row.Cells {
		got += string(cell.Status[0])
	}
	if all := fmt.Sprint(row.Cells); got != letters || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(all, text) }) {
		s.Errorf("%s is %s, want %s and %q in %s", subject, got, letters, texts, all)
	}
}

func TestAPackGoesFromNothingToReady(t *testing.T) {
	t.Parallel()
	s := newStudio(t)
	s.write("Art/hair.glb", "")
	s.expect("hare", "mmmmmpppm", "no Art/hare.glb (is hair.glb meant?)")
	s.expect("ann", "mmmmp")
	s.furnish()
	s.expect("hare", "aappapppp", "throng gates sign hare image-to-3d")
	s.expect("king", "apppapppa", `art.json declares no rig "throne"`, "Art/Crown.png, 3 by 1", "round trip of 200ms", "arena's layout")
	s.expect("ann", "pappp")
	if _, err := os.Stat(filepath.Join(s.folder, "Art", "Signoffs")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("judging has signed: %v", err)
	}
	s.sign("hare", "turnaround", "image-to-3d", "telegraphs")
	s.sign("king", "turnaround", "telegraphs", "review")
	s.sign("ann", "portrait")
	r := s.judge()
	if !r.Ready || r.Totals != (Totals{Passed: 9 + 9 + 5}) {
		t.Errorf("got %+v", r)
	}
	var page strings.Builder
	if must(0, WriteHTML(&page, r)); !strings.Contains(page.String(), "Ada &lt;b&gt; on 2026-03-01") || !strings.Contains(page.String(), "3 of 3 ready") {
		t.Errorf("the page is %s", &page)
	}
	s.write("Art/ann.glb", string(blockout.GLB(blockout.Townsperson("npc.ann", "town"))))
	r = s.judge("ann")
	if body := r.Townsfolk[0].Cells[0]; r.Ready || body.Status != Passed || !strings.Contains(body.Reason, "still the blockout") ||
		!strings.HasPrefix(r.headline(), "0 of 1 ready to ship, and 1 still with a blockout") {
		t.Errorf("a blockout gives %+v", r)
	}
}

func TestASignoffIsBoundToItsFiles(t *testing.T) {
	t.Parallel()
	s := newStudio(t).furnish()
	s.sign("hare", "turnaround", "image-to-3d", "telegraphs")
	s.write("Art/hare.portrait.png", picture(9))
	s.expect("hare", "apppppppp", "has lapsed, since Art/hare.portrait.png has changed")
	s.sign("hare", "turnaround") // in the same second as the first
	s.write("Art/hare.portrait.png", picture(1))
	must(0, os.Rename(filepath.Join(s.folder, "Art/Beasts"), filepath.Join(s.folder, "Art/Moved")))
	s.expect("hare", "ppppppppp")
	if files := must(os.ReadDir(filepath.Join(s.folder, "Art/Signoffs"))); len(files) != 4 {
		t.Errorf("four sign-offs left %v", files)
	}
	s.edit("Art/Moved/HARE.GLB", "walk", "Walk")
	s.expect("hare", "pappapppp", "Art/Moved/HARE.GLB has changed")

	c, catalog := s.open()
	other, _ := catalog.File("king", art.Model)
	if got := fmt.Sprint(must(Judge(t.Context(), c, catalog, Options{Subjects: []string{"hare"}, Model: &other}))); strings.Contains(got, "lapsed") {
		t.Errorf("a model that was never signed: %s", got)
	}

	s.write("Art/Z/hare.gltf", `{"asset": {"version": "2.0"}, "images": [{"uri": "fur.png"}]}`)
	s.expect("hare", "pffffpppp", "both Art/Moved/HARE.GLB and Art/Z/hare.gltf")
	must(0, os.RemoveAll(filepath.Join(s.folder, "Art/Moved")))
	s.expect("hare", "pffffpppp", `cannot read the texture "fur.png"`)
	s.write("Art/Z/fur.png", picture(1))
	s.sign("hare", "image-to-3d")
	s.write("Art/Z/fur.png", picture(2)[:45])
	s.expect("hare", "pffffpppp", "Art/Z/fur.png has changed", "fur.png is cut off")

	s.sign("king", "review")
	s.write("Art/king.evidence.mp4", mp4(11))
	s.expect("king", "apppapppa", "Art/king.evidence.mp4 has changed")
}

func TestWhatAPackSaysReachesTheCells(t *testing.T) {
	for _, tt := range []struct{ rule, file, old, now, subject, letters, text string }{
		{"no ART id", "Art/art.json", `, "portraitId": "ART-NPC-001"`, "", "ann", "pmppp", "no portraitId"},
		{"a budget of its own", "Art/art.json", `"id": "ann"`, `"id": "ann", "triangles": 100`, "ann", "fappp", "budget of 100"},
		{"another outfit", "Art/art.json", `"id": "ann"`, `"id": "ann", "outfit": "Town"`, "ann", "fappp", "no mesh node named outfit_town"},
		{"a boss's rig", "Art/art.json", `"townsfolk"`, `"rigs": [{"id": "throne", "chains": [["root", "hips", "seat"]]}], "townsfolk"`, "king", "apfpapppa", "throne rig: seat"},
		{"no picture", "Art/npc.ann.portrait.png", "PNG", "GNP", "ann", "pfppp", "is no PNG"},
		{"half a picture", "Art/npc.ann.portrait.png", "IEND", "", "ann", "pfppp", "is cut off"},
		{"a short film", "Art/hare.evidence.gif", "\x41\x01", "\x00\x00", "hare", "aappapppf", "lasts 6.79 s"},
		{"a damaged model", "Art/Beasts/HARE.GLB", "JSON", "NOSJ", "hare", "affffpppp", "HARE.GLB: its first chunk"},
		{"the bestiary moves on", "Monsters/bestiary.json", `"telegraphS": 1.5`, `"telegraphS": 1.6`, "hare", "aapffpppp", "fillS 1.5, and the server 1.6"},
		{"an entry with an error", "Monsters/bestiary.json", `"hp": 50`, `"hp": -1`, "hare", "fffffffff", "bestiary.json:2:"},
		{"a tree that never attacks", "Monsters/bestiary.json", `"hp": 50`, `"hp": 50, "tree": "lazy"`, "hare", "aappafppp", "stuck: "},
		{"a schedule with an error", "Schedules/ann.json", "17:00", "27:00", "ann", "pafpp", "ann.json:2:"},
		{"a place with an error", "Locations/all.json", "[0, 0, 0]", "7", "ann", "pafpp", "schedule failed"},
		{"a blocked doorway", "Locations/all.json", `"Locations"`, `"Map": "Hut", "Locations"`, "ann", "pafpp", "in the way through the door"},
		{"a step that cannot be done", "Quests/quests.json", `{"advance": true}`, `{"if": "never", "then": {"advance": true}}`, "ann", "papfp", "no player can reach the end of chat"},
		{"a marker that leads nowhere", "Quests/quests.json", `{"advance": true}]}]}`,
			`{"if": {"done": "first"}, "then": {"advance": true}}]}]}, {"id": "first", "giver": "npc.ann", "offer": "Go.", "steps": [{"reach": [5, 0, 5]}]}`, "ann", "pappf", "markers failed"},
		{"quests with an error", "Quests/quests.json", `"steps"`, `"stepps"`, "ann", "papfm", "cannot be judged"},
		{"no arena", "Monsters/bestiary.json", `"arena": {"at": [0, 0, 0], "radius": 12}`, "", "king", "apppamppa", "no arena"},
		{"a small arena", "Monsters/bestiary.json", `"radius": 12`, `"radius": 6`, "king", "apppafppa", "blocks of floor"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			t.Parallel()
			s := newStudio(t).furnish()
			s.write("Monsters/Trees/lazy.json", `{"type": "Idle"}`)
			s.write("Maps/Hut.json", `{"Origin": [-2, 0, -3], "Rows": ["#####", "#...#", "#...#", "##+##"]}`)
			s.edit(tt.file, tt.old, tt.now)
			s.expect(tt.subject, tt.letters, tt.text)
		})
	}
}

func TestTheBlockoutOfADeclaredRigPasses(t *testing.T) {
	for _, chains := range []string{
		`["root", "hips", "spine", "chest", "wing_*", "wing_mid_*", "wing_far_*", "wing_tip_*"]`,
		`["root", "spine", "hips", "head", "ear_*"]`, `["base", "hips", "spine", "chest", "claw_*"]`, `["hips", "spine", "chest"]`,
	} {
		s := newStudio(t)
		s.write("Art/art.json", `{"rigs": [{"id": "throne", "chains": [`+chains+`]}]}`)
		c, catalog := s.open()
		king := must(find(c, catalog, "king"))
		for _, c := range king.modelGates(blockout.Monster(king.monster, catalog.Rig("throne").Joints...), "") {
			if c.Status != Passed {
				t.Errorf("%s: %s", chains, c.Text)
			}
		}
	}
}

func TestALinkOutOfThePackIsNotRead(t *testing.T) {
	s, outside := newStudio(t), filepath.Join(t.TempDir(), "ann.png")
	s.write("Art/art.json", notes)
	must(0, os.WriteFile(outside, []byte(picture(1)), 0o600))
	if err := os.Symlink(outside, filepath.Join(s.folder, "Art/ann.portrait.png")); err != nil {
		t.Skip(err)
	}
	s.expect("ann", "mfmmp", "a link out of the pack")
}

func TestEveryGeneratedTestHasACell(t *testing.T) {
	cells := fmt.Sprint(newStudio(t).judge("hare").Monsters[0].Cells)
	for _, kind := range drill.Kinds {
		if !strings.Contains(cells, "hare/"+kind.Name) {
			t.Errorf("no cell has %s", kind.Name)
		}
	}
}

func TestAnUnfairBossFailsItsTelegraphs(t *testing.T) {
	checks := escapes(&fairness.Report{Abilities: []*fairness.Ability{{ID: "stamp"}}, Readability: []fairness.Check{{Text: "13 at once"}}})
	if got := fmt.Sprint(checks); !strings.Contains(got, "failed a player cannot always escape stamp") || !strings.Contains(got, "failed 13 at once") {
		t.Error(got)
	}
}

func TestAFilmIsWholeAndOfTheMonsterAsItIs(t *testing.T) {
	s := demoSubject("reed_fox")
	made := func(who, digest string) string {
		comment := art.EvidenceMark + who + " " + digest
		return "GIF89a\x01\x00\x01\x00\x00\x00\x00!\xfe" + string([]byte{byte(len(comment))}) + comment + "\x00!\xf9\x04\x00\xe8\x03\x00\x00;"
	}
	fresh, stronger, slower := made(art.Shown(s.monster)), *s.monster, *s.monster
	stronger.HP++
	slower.Abilities = slices.Clone(slower.Abilities)
	slower.Abilities[0] = new(*slower.Abilities[0])
	slower.Abilities[0].Fill++
	c, _ := newStudio(t).open()
	again, _ := newStudio(t).open()
	if a, b := made(art.Shown(c.Bestiary().Monster("king"))), made(art.Shown(again.Bestiary().Monster("king"))); a != b {
		t.Errorf("one monster gives %q and %q", a, b)
	}
	const webm = "\x1a\x45\xdf\xa3\x80\x18\x53\x80\x67\xff\x15\x49\xa9\x66\x87\x44\x89\x84\x46\x1c\x40\x00\x1f\x43\xb6\x75\xff\xa3\x84data"
	for _, tt := range [][2]string{
		{fresh, "passed f, 10 s"}, {fresh[:len(fresh)-2], "no whole"}, {"FIG" + fresh[3:], "no whole"},
		{made(art.Shown(&stronger)), "changed: make it again"}, {made(art.Shown(&slower)), "changed: make it again"},
		{made(art.Shown(s.monster.AsElite)), "shows reed_fox.elite"},
		{mp4(10), "passed f, 10 s"}, {mp4(3), "lasts 3 s"}, {mp4(10)[:12], "no whole"}, {mp4(10)[:len(mp4(10))-1], "no whole"},
		{webm, "passed f, 10 s"}, {webm[:5], "no whole"}, {webm[:len(webm)-1], "no whole"},
	} {
		if got := fmt.Sprint(s.film("", "f", bufio.NewReader(strings.NewReader(tt[0])))); !strings.Contains(got, tt[1]) {
			t.Errorf("%q gives %s, want %q", tt[0], got, tt[1])
		}
	}
}
