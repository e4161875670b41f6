package diff

import (
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/throng/throng/internal/content"
)

type files map[string]string

const (
	template  = "Server/NPC/Roles/Template_Beast.json"
	component = "Server/NPC/Roles/Component_Bite.json"
	fox       = "Server/NPC/Roles/Fox.json"
	bestiary  = "Monsters/bestiary.json"
	ada       = "Schedules/Ada.json"
	hunt      = "Scenarios/Hunt.json"
)

// farm has Fox and Lynx, who take their template's values, and Bear, who overrides them.
var farm = files{
	template: `{"Type": "Abstract", "Parameters": {
"Health": {"Value": 10},
"Sight": {"Value": 4},
"Bites": {"Value": true},
"Looks": {"Value": "Small"}},
"MaxHealth": {"Compute": "Health"}, "Appearance": {"Compute": "Looks"}, "NameTranslationKey": "beast", "AttitudeGroup": "Beasts",
"MotionControllerList": [{"Type": "Walk"}], "Instructions": [
{"Continue": true, "Sensor": {"Type": "Player", "Range": {"Compute": "Sight * 2"}}, "Actions": [{"Type": "Log", "Message": "seen"}]},
{"Continue": true, "Enabled": {"Compute": "Bites"}, "Instructions": [{"Reference": "Component_Bite"}]},
{"Sensor": {"Type": "Leash", "Range": 30}, "BodyMotion": {"Type": "Wander"}},
{"BodyMotion": {"Type": "Nothing"}}]}`,
	component: `{"Type": "Component", "Class": "Instruction", "Content":
{"Sensor": {"Type": "Target", "Range": 2}, "Actions": [{"Type": "Attack", "Attack": "Bite"}]}}`,
	fox:                          `{"Type": "Variant", "Reference": "Template_Beast"}`,
	"Server/NPC/Roles/Lynx.json": `{"Type": "Variant", "Reference": "Template_Beast", "Modify": {"_InteractionVars": {"Harm": {"Interactions": []}}}}`,
	"Server/NPC/Roles/Bear.json": `{"Type": "Variant", "Reference": "Template_Beast", "Modify": {"Health": 50, "Sight": 9, "Bites": false, "Looks": "Large"}}`,

	"Server/NPC/Attitude/Roles/Beasts.json":  `{"Groups": {"Hostile": ["Prey"]}}`,
	"Server/NPC/Groups/Prey.json":            `{"IncludeRoles": ["Fox", "Lynx"]}`,
	"Server/Models/Small.json":               `{"EyeHeight": 0.5, "MaxScale": 1}`,
	"Server/Models/Large.json":               `{"Parent": "Small", "EyeHeight": 1.5}`,
	"Server/Item/RootInteractions/Bite.json": `{"Tags": {"Attack": ["Melee"]}, "Interactions": [{"Type": "Replace", "Var": "Harm", "DefaultValue": {"Interactions": ["Nip"]}}]}`,
	"Server/Item/Interactions/Nip.json":      `{"Type": "Simple", "RunTime": 0.25}`,

	bestiary: `{"monsters": [
{"id": "boar", "level": 1, "nature": "hostile", "hp": 60, "xp": 8, "size": "small", "bodyFamily": "quadruped", "weightClass": "heavy", "reactionSet": "beast", "hitMaterial": "fur", "basicAttack": {"damage": 2}, "tree": "brawl"},
{"id": "hare", "level": 1, "nature": "neutral", "hp": 20, "xp": 8, "size": "small", "bodyFamily": "quadruped", "weightClass": "light", "reactionSet": "beast", "hitMaterial": "fur", "basicAttack": {"damage": 2}}]}`,
	"Monsters/Trees/brawl.json": `{"type": "Selector", "children": ["Leash", {"type": "Sequence", "children": ["Aggro(9)", "BasicAttack"]}, "Idle"]}`,
	"Monsters/combat-states.json": `{"reactions": [{"id": "topple", "stunS": 2}],
"matrix": [{"weightClass": "heavy", "state": "staggered", "launch": "topple"}]}`,

	"throng.json":          `{"Calendar": {"MarketDays": ["Friday"]}, "World": {"WakeRadius": 70}}`,
	"Locations/Town.json":  `{"Locations": [{"LocationId": "location.forge", "At": [1, 0, 1]}, {"LocationId": "location.inn", "At": [5, 0, 5]}]}`,
	"Activities/Work.json": `{"Activities": [{"Name": "Smith", "ActivityType": "Work", "Animation": "Hammer"}]}`,
	ada: `{"ScheduleId": "schedule.ada", "NpcId": "npc.ada", "Blocks": [
{"BlockId": "block.work", "Activity": "Smith", "LocationId": "location.forge", "StartTime": "08:00", "EndTime": "17:00"}],
"DayPatterns": [{"RuleId": "pattern.off", "Days": "Market", "Suppress": ["block.work"]}]}`,
	"Schedules/Bo.json": `{"ScheduleId": "schedule.bo", "NpcId": "npc.bo", "Blocks": [
{"BlockId": "block.rest", "Activity": "Sleep", "LocationId": "location.inn", "StartTime": "08:00", "EndTime": "17:00"}]}`,

	hunt: `{"Duration": 4, "NPCs": [{"Name": "fox", "Role": "Fox"}], "Players": [{"Name": "pat", "At": [30, 0, 0]}],
"Script": [{"Second": 3, "Who": "pat", "Do": "Teleport", "To": [7, 0, 0]}],
"Expect": [{"Event": "log", "Who": "fox"}]}`,
	"README.md": "A farm.\n",
}

// edit returns the files with a text replaced in one of them. Without an old text it sets the whole file, or removes it.
func (f files) edit(name, old, next string) files {
	f = maps.Clone(f)
	switch {
	case old == "" && next == "":
		delete(f, name)
	case old == "":
		f[name] = next
	case !strings.Contains(f[name], old):
		panic(name + " lacks " + old)
	default:
		f[name] = strings.Replace(f[name], old, next, 1)
	}
	return f
}

func (f files) source(place string) content.Source {
	tree := fstest.MapFS{}
	for name, text := range f {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return content.Source{Place: place, Files: tree}
}

func compare(t *testing.T, old, next files, o Options, bases ...content.Source) *Report {
	t.Helper()
	open := func(s content.Source) Opener {
		return func() (*content.Content, error) {
			return content.Open(content.Options{Packs: []content.Source{s}, Bases: bases})
		}
	}
	r, err := Compare(t.Context(), open(old.source("old")), open(next.source("new")), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func written(t *testing.T, r *Report, style Style) string {
	t.Helper()
	var text strings.Builder
	if err := r.Write(&text, style); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}
