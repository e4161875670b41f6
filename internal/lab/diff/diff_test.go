package diff

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

// summary gives each change as "old -> new at file:line in ids".
func summary(r *Report) string {
	var lines []string
	for _, c := range r.Changes {
		var ids []string
		for _, s := range c.Subjects {
			ids = append(ids, s.ID)
		}
		what, at := c.Kind, c.NewAt
		switch c.Kind {
		case Changed:
			what = c.Old + " -> " + c.New
		case Removed:
			at = c.OldAt
		}
		lines = append(lines, fmt.Sprintf("%s at %s in %s", what, path.Base(at), strings.Join(ids, " ")))
	}
	return strings.Join(lines, "; ")
}

func TestANewPackIsAllAdded(t *testing.T) {
	r := compare(t, files{"throng.json": "{}"}, farm, Options{Runs: everything})
	if r.Worse() || len(r.Added) != 7 {
		t.Error(written(t, r, Style{}))
	}
	wantAll(t, written(t, r, Style{}), "Nip.json: added, for NPCs named above", "README.md: added, traced to no NPC")
}

func TestAnEditShowsWhereItTakesEffect(t *testing.T) {
	const leash = `{"Sensor": {"Type": "Leash", "Range": 30}, "BodyMotion": {"Type": "Wander"}},`
	const log = `{"Continue": true, "Actions": [{"Type": "Log", "Message": "new"}]},`
	for _, tt := range []struct {
		rule string
		next files
		want string
	}{
		{"a template's default, unless Modify overrides it", farm.edit(template, "10", "12"), "10 -> 12 at Template_Beast.json:2 in Fox Lynx"},
		{"a formula points at its input", farm.edit(template, `"Value": 4`, `"Value": 5`), "8 -> 10 at Template_Beast.json:3 in Fox Lynx"},
		{"or at itself", farm.edit(template, "* 2", "* 3"), "18 -> 27 at Template_Beast.json:8 in Bear; 8 -> 12 at Template_Beast.json:8 in Fox Lynx"},
		{"a new Modify", farm.edit(fox, "}", `, "Modify": {"Health": 11}}`), "10 -> 11 at Fox.json:1 in Fox"},
		{"a component, unless it is switched off", farm.edit(component, "2", "3"), "2 -> 3 at Component_Bite.json:2 in Fox Lynx"},
		{"a switch", farm.edit(template, `"Value": true`, `"Value": false`), "true -> false at Template_Beast.json:4 in Fox Lynx"},
		{"an attribute that had its default", farm.edit(template, `"MaxHealth"`, `"SpawnLockTime": 2, "MaxHealth"`), "1.5 -> 2 at Template_Beast.json:6 in Bear Fox Lynx"},
		{"an insertion is one", farm.edit(template, "[\n", "[\n"+log), "added at Template_Beast.json:8 in Bear Fox Lynx"},
		{"also beside an edit", farm.edit(template, leash, log+strings.Replace(leash, "30", "31", 1)),
			"added at Template_Beast.json:10 in Bear Fox Lynx; 30 -> 31 at Template_Beast.json:10 in Bear Fox Lynx"},
		{"a removal", farm.edit(template, leash, ""), "removed at Template_Beast.json:10 in Bear Fox Lynx"},
		{"order counts", farm.edit(template, leash, "").edit(template, "[\n", "[\n"+leash), "moved at Template_Beast.json:8 in Bear Fox Lynx"},
		{"another component", farm.edit("Server/NPC/Roles/Component_Nip.json", "", strings.Replace(farm[component], "2", "1", 1)).
			edit(template, "Component_Bite", "Component_Nip"), "Component_Bite -> Component_Nip at Template_Beast.json:9 in Fox Lynx"},
		{"a group, through an attitude file", farm.edit("Server/NPC/Groups/Prey.json", `"Fox"`, `"Bear", "Fox"`), "added at Prey.json:1 in Bear Fox Lynx"},
		{"a model, unless its child overrides it", farm.edit("Server/Models/Small.json", "0.5", "0.6"), "0.5 -> 0.6 at Small.json:1 in Fox Lynx"},
		{"what a model inherits", farm.edit("Server/Models/Small.json", ": 1}", ": 2}"), "1 -> 2 at Small.json:1 in Bear Fox Lynx"},
		{"an interaction, unless a variable replaces it", farm.edit("Server/Item/Interactions/Nip.json", "0.25", "1"), "0.25 -> 1 at Nip.json:1 in Fox"},
		{"a monster", farm.edit(bestiary, "20", "25"), "20 -> 25 at bestiary.json:3 in hare"},
		{"a tree", farm.edit("Monsters/Trees/brawl.json", "9", "7"), "Aggro(9) -> Aggro(7) at brawl.json:1 in boar"},
		{"a node of a tree", farm.edit("Monsters/Trees/brawl.json", `"Leash", `, `"Leash", "Flee(10%)", `), "added at brawl.json:1 in boar"},
		{"a combat state", farm.edit("Monsters/combat-states.json", "2", "3"), "2 -> 3 at combat-states.json:1 in boar"},
		{"a location", farm.edit("Locations/Town.json", "[5,", "[6,"), "[5, 0, 5] -> [6, 0, 5] at Town.json:1 in schedule.bo"},
		{"an activity", farm.edit("Activities/Work.json", "Hammer", "Quench"), "Hammer -> Quench at Work.json:1 in schedule.ada"},
		{"the calendar, where a rule rests on it", farm.edit("throng.json", "Friday", "Monday"), "Market (Friday) -> Market (Monday) at throng.json:1 in schedule.ada"},
		{"a block", farm.edit(ada, "17:00", "18:00"), "17:00 -> 18:00 at Ada.json:2 in schedule.ada"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			r := compare(t, farm, tt.next, Options{})
			if got := summary(r); got != tt.want || r.Worse() {
				t.Errorf("got  %s\nwant %s\n%s", got, tt.want, written(t, r, Style{}))
			}
		})
	}
}

func TestDrawsWithOneMiddleDiffer(t *testing.T) {
	old := farm.edit(template, "Sight * 2", "randomInRange(1, 9)")
	if r := compare(t, old, old.edit(template, "(1, 9)", "(4, 6)"), Options{}); len(r.Changes) != 1 {
		t.Error(written(t, r, Style{}))
	}
}

func TestAFlockTouchesThoseWhoSpawnIt(t *testing.T) {
	const flock = "Server/NPC/Flocks/Litter.json"
	old := farm.edit(flock, "", `{"Size": [2, 3]}`).edit(component, `"Actions": [`, `"Actions": [{"Type": "Spawn", "Kind": "Fox", "Flock": "Litter"}, `)
	r := compare(t, old, old.edit(flock, "3", "4"), Options{})
	if summary(r) != "[2, 3] -> [2, 4] at Litter.json:1 in Fox Lynx" {
		t.Error(written(t, r, Style{}))
	}
}

func TestFormIsNoChange(t *testing.T) {
	next := files{}
	for name, text := range farm.edit(fox, "", `{"Reference": "Template_Beast", "$Comment": "sly", "Type": "Variant",}`).
		edit(ada, "NpcId", "npcid").edit(template, "10", "10.0").edit("Server/NPC/Groups/Prey.json", `"Fox", "Lynx"`, `"Lynx", "Fox"`) {
		if path.Ext(name) == ".json" {
			text = "// a remark\n" + strings.ReplaceAll(text, `": `, "\":\n\t")
		}
		if name == template || name == ada || name == hunt {
			name = path.Join(path.Dir(name), "Deeper", path.Base(name))
		}
		next[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	if got := written(t, compare(t, farm, next, Options{Runs: everything}), Style{}); got != "No change.\n\nScenarios\n  same: Hunt\n" {
		t.Error(got)
	}
}

func TestAPackTouchesTheRolesOfItsBase(t *testing.T) {
	mod := files{"throng.json": farm["throng.json"]}
	r := compare(t, mod, mod.edit(component, "", strings.Replace(farm[component], "2", "3", 1)), Options{}, farm.source("game"))
	wantAll(t, written(t, r, Style{}), "2 roles touched.", "at "+component+":2, was game/"+component+":2", "in 2 roles: Fox, Lynx")
}

func TestNoChangedFileGoesUnnamed(t *testing.T) {
	next := farm.edit("README.md", "farm", "ranch").edit("throng.json", "70", "80").edit("throng.json", "Friday", "Monday").
		edit("Server/NPC/Groups/Unused.json", "", "{}").edit(fox, "}", `, "Modify": {"Health": 10}}`).edit(hunt, "", "")
	wantAll(t, written(t, compare(t, farm, next, Options{}), Style{}), "README.md: changed", "World > WakeRadius: 70 -> 80",
		"Unused.json: added", fox+": changed", hunt+": removed")
}

func TestWhatBreaksAndIsMended(t *testing.T) {
	for _, tt := range []struct {
		rule       string
		next       files
		error, who string
	}{
		{"a component breaks its users", farm.edit(component, `"Target"`, `"Targt"`), component + `:2: there is no sensor of type "Targt"`, "3 roles: Bear, Fox, Lynx"},
		{"a value breaks those who take it", farm.edit(template, "10", "-1"), template + ":2: MaxHealth", "2 roles: Fox, Lynx"},
		{"a role that is no JSON is not removed", farm.edit(fox, "}", ""), fox + ":1: ", "1 role: Fox"},
		{"nor is a schedule", farm.edit(ada, "]}]}", ""), ada + ":3: ", "1 schedule: schedule.ada"},
		{"nor are monsters", farm.edit(bestiary, "]}", ""), bestiary + ":3: ", "2 monsters: boar, hare"},
		{"a tree breaks its monster", farm.edit("Monsters/Trees/brawl.json", "Idle", "Idel"), "brawl.json:1: ", "1 monster: boar"},
		{"a lost location breaks its schedule", farm.edit("Locations/Town.json", "inn", "pub"), "Bo.json:2: ", "1 schedule: schedule.bo"},
		{"a file that no NPC uses", farm.edit("Maps/Hill.json", "", "[]"), "Hill.json:1: ", "1 file: Maps/Hill.json"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			r := compare(t, farm, tt.next, Options{})
			wantAll(t, written(t, r, Style{}), "Newly broken", tt.error, "in "+tt.who+"\n")
			if !r.Worse() || len(r.Broken) != 1 || r.Removed != nil {
				t.Error(written(t, r, Style{}))
			}
			if back := compare(t, tt.next, farm, Options{}); back.Worse() || back.Added != nil || (back.Mended == nil) != strings.Contains(tt.who, "file") {
				t.Error(written(t, back, Style{}))
			}
			if other := compare(t, tt.next, tt.next.edit("README.md", "A", "The"), Options{}); other.Worse() || other.StillBroken != nil {
				t.Error(written(t, other, Style{}))
			}
		})
	}
}

func everything(string) bool { return true }

func TestScenarios(t *testing.T) {
	for _, tt := range []struct {
		rule  string
		next  files
		worse bool
		want  []string
	}{
		{"a new role shifts only the hash", farm.edit("Server/NPC/Roles/Ant.json", "", farm[fox]), false, []string{"1 role added.", "same: Hunt"}},
		{"events part", farm.edit(template, "seen", "spied"), false, []string{"Hunt: parts at 3", `old: {"tick":9`, `"message":"seen"}`, `"message":"spied"}`}},
		{"a verdict changes", farm.edit(template, `"Value": 4`, `"Value": 1`), true, []string{`new: {"tick":120,"event":"final"`, "no longer met: " + hunt + ":3"}},
		{"both sides take the new seed", farm.edit(hunt, "{", `{"Seed": 5, `), false, []string{"Hunt: same; the scenario's file differs"}},
		{"a shorter run parts at its end", farm.edit(hunt, "4", "3.5"), false, []string{"parts at 3.5 s"}},
		{"a new one is judged", farm.edit("Scenarios/Calm.json", "", strings.Replace(farm[hunt], "[7,", "[70,", 1)), true, []string{"Calm: added", "new, and not met"}},
		{"its error is its own", farm.edit(bestiary, "60", "-1").edit(template, "10", "-1"), true, []string{"Hunt: broken\n    " + template + ":2"}},
		{"it loses its role", farm.edit("Server/NPC/Roles/Lynx.json", "", "").edit(hunt, "Fox", "Lynx"), true, []string{"1 role removed", "Hunt: broken", hunt + `:1: there is no role "Lynx"`}},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			r := compare(t, farm, tt.next, Options{Runs: everything})
			if wantAll(t, written(t, r, Style{}), tt.want...); r.Worse() != tt.worse {
				t.Errorf("Worse() = %v", r.Worse())
			}
		})
	}
}

func TestUsersTextStaysText(t *testing.T) {
	r := compare(t, farm, farm.edit(template, "seen", "`` <b>@all</b>").edit("a\n# b\x1b.txt", "", "x"), Options{})
	wantAll(t, written(t, r, Style{Markdown: true}), "`\"seen\"` -> ``` \"`` <b>@all</b>\" ```", "- `a\uFFFD# b\uFFFD.txt`: added")
}

func TestLongOutputIsCut(t *testing.T) {
	long := strings.Repeat("x", 500)
	old := farm.edit(template, "seen", long+"before")
	for i := range 20 {
		old = old.edit(fmt.Sprintf("Server/NPC/Roles/Pup%02d.json", i), "", farm[fox])
	}
	r := compare(t, old, old.edit(template, "before", "after"), Options{})
	wantAll(t, written(t, r, Style{}), "in 23 roles: Bear,", "Pup08, and 11 more", `xbefore" -> ...x`, "--all shows")
	wantAll(t, written(t, r, Style{All: true}), "Pup19\n", long+"after")
}
