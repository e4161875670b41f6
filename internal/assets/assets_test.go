package assets_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/world"
)

type files map[string]string

// library has files of one sort, by id, over the roles Fox, Fox_Kit and Hen, and any further files by path.
func library(t *testing.T, sort *assets.Sort, own files) *assets.Library {
	t.Helper()
	all := testkit.Files{"Fox": "{}", "Fox_Kit": "{}", "Hen": "{}"}
	for id, text := range own {
		if !strings.Contains(id, "/") {
			id = sort.Folder + "/" + id
		}
		all[id+".json"] = text
	}
	p, err := pack.FromFS("pack", all.FS())
	if err != nil {
		t.Fatal(err)
	}
	return assets.New([]*pack.Pack{p}, new(diag.Log))
}

var a = jsondoc.Name{Text: "a"}

func kind(l *assets.Library, id string) world.Kind {
	if k, ok := l.Kind(id); ok {
		return k
	}
	return map[string]world.Kind{"$player": world.PlayerKind, "$self": world.SelfKind}[id]
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestGroups(t *testing.T) {
	for _, tt := range [][3]string{
		{"a name is whole", `{"IncludeRoles": ["Fox"]}`, "Fox"},
		{"and minds case", `{"IncludeRoles": ["fox", "HEN*"]}`, ""},
		{"wildcards", `{"IncludeRoles": ["*_Kit", "H?n"]}`, "Fox_Kit Hen"},
		{"players and its own role", `{"IncludeRoles": ["$player", "$self"]}`, "$player $self"},
		{"groups are excluded before roles are included", `{"ExcludeGroups": ["Foxes"], "IncludeGroups": ["All"], "IncludeRoles": ["Fox"]}`, "Fox Hen"},
		{"roles are excluded last", `{"ExcludeRoles": ["Fox"], "IncludeRoles": ["Fox"], "IncludeGroups": ["foxes"]}`, "Fox_Kit"},
	} {
		t.Run(tt[0], func(t *testing.T) {
			l := library(t, assets.Group, files{"A": tt[1], "All": `{"IncludeRoles": ["*"]}`, "Foxes": `{"IncludeRoles": ["Fox*"]}`})
			group, status := l.Group(a)
			var members []string
			for _, id := range []string{"$player", "$self", "Fox", "Fox_Kit", "Hen"} {
				if group.Lists(kind(l, id)) {
					members = append(members, id)
				}
			}
			same(t, []any{strings.Join(members, " "), status}, []any{tt[2], assets.Found})
		})
	}
}

func TestLaterAttitudeWins(t *testing.T) {
	l := library(t, assets.Attitudes, files{"A": `{"Groups": {"Revered": ["Kits"], "hostile": ["Foxes"]}}`,
		assets.Group.Folder + "/Foxes": `{"IncludeRoles": ["Fox*"]}`, assets.Group.Folder + "/Kits": `{"IncludeRoles": ["Fox_Kit"]}`})
	table, _ := l.Attitudes(a)
	same(t, []world.Attitude{table[kind(l, "Fox")], table[kind(l, "Fox_Kit")], table[kind(l, "Hen")]}, []world.Attitude{world.Hostile, world.Revered, 0})
}

func TestItemTagsAreWordsOfTheID(t *testing.T) {
	table, _ := library(t, assets.ItemAttitudes, files{"A": `{"Attitudes": {"Love": ["Egg"]}}`}).ItemAttitudes(a)
	love := table[len(table)-1]
	same(t, []bool{love.Match("food_egg_raw"), love.Match("egg"), love.Match("leggings"), table[0].Match("egg")}, []bool{true, true, false, false})
}

func TestFlocks(t *testing.T) {
	for text, want := range map[string]world.FlockRule{
		`{}`:                                 {MinSize: 1, MaxSize: 1, MaxGrowSize: 8},
		`{"Size": [0, 4], "MaxGrowSize": 5}`: {MinSize: 1, MaxSize: 4, MaxGrowSize: 5, Grows: true},
		`{"Type": "Weighted", "SizeWeights": [3, 1]}`: {MinSize: 1, Weights: []float64{3, 1}, MaxGrowSize: 8},
	} {
		got, _ := library(t, assets.Flock, files{"A": text}).Flock(a)
		want.Name = "A"
		same(t, got, &want)
	}
}

func TestFaults(t *testing.T) {
	for _, tt := range []struct {
		sort       *assets.Sort
		text, want string
	}{
		{assets.Flock, `{"Size": [3, 2]}`, "error: Size must go from the smaller to the larger [bad-value]"},
		{assets.Flock, `{"Type": "Weighted"}`, "error: a Weighted flock needs SizeWeights [missing-attribute]"},
		{assets.Flock, `{"Type": "Weighted", "SizeWeights": [0]}`, "error: SizeWeights needs a weight above 0 [bad-value]"},
		{assets.Flock, `{"Type": "Weighted", "SizeWeights": [1]}`, "warning: a Weighted flock should have a MinSize [missing-attribute]"},
		{assets.Flock, `{"Type": "weighted", "SizeWeights": [1]}`, `warning: "weighted" is no type of flock, so this one goes by its Size [bad-value]`},
		{assets.Flock, `{"MinSize": 2}`, "warning: MinSize does nothing in this flock [ignored-key]"},
		{assets.Attitudes, `{"Groups": {"Hostil": []}}`, `did you mean "Hostile"?`},
		{assets.Attitudes, `{"Groups": {"Hostile": ["Gone"]}}`, `error: there is no group "Gone" [missing-reference]`},
		{assets.Group, `[]`, "error: the file must be an object, not a list [wrong-type]"},
	} {
		l := library(t, tt.sort, files{"A": tt.text})
		l.Check()
		if got := l.Log.Sorted(); len(got) != 1 || !strings.Contains(diag.Failure(got).Error(), tt.want) {
			t.Errorf("%s gives\n%v\nwant %s", tt.text, diag.Failure(got), tt.want)
		}
	}
}

func TestBlockSets(t *testing.T) {
	set, _ := library(t, assets.BlockSet, files{"A": `{"Parent": "B", "ExcludeBlockTypes": ["Hay*"]}`, "B": `{"IncludeAll": true, "Parent": "Gone"}`}).BlockSet(a)
	same(t, []bool{set.Exclude.Match("hay_bale"), set.Include.Match("rock"), set.Parent.Include.Match("rock")}, []bool{true, false, true})
}

func TestModels(t *testing.T) {
	const parent = `{"HitBox": {"Min": {"X": -0.5, "Z": -1}, "Max": {"X": 0.5, "Y": 3, "Z": 1}}, "EyeHeight": 2}`
	for text, want := range map[string]world.Shape{
		`{"Parent": "B"}`:                               {Width: 2, Height: 3, EyeHeight: 2},
		`{"Parent": "B", "EyeHeight": 1}`:               {Width: 2, Height: 3, EyeHeight: 1},
		`{"Parent": "B", "MinScale": 1, "MaxScale": 3}`: {Width: 4, Height: 6, EyeHeight: 4},
		`{"Parent": "Gone", "EyeHeight": 1}`:            {Width: 0.8, Height: 1.8, EyeHeight: 1},
	} {
		model, _ := library(t, assets.Model, files{"A": text, "B": parent}).Model(a)
		same(t, model.Shape(), want)
	}
}

func TestDrops(t *testing.T) {
	got, _ := library(t, assets.DropList, files{"A": `{"Container": {"Type": "Choice", "Containers": [{"DroplistId": "B", "Weight": 3}, {"DroplistId": "Gone"}]}}`,
		"B": `{"Container": {"Item": {"ItemId": "Egg", "QuantityMax": 4}}}`}).ItemOrDrops(jsondoc.Name{Text: "Droplist:A"})
	same(t, got, &world.Drops{OneOf: true, Parts: []world.DropPart{{Drops: &world.Drops{Item: "Egg", Min: 1, Max: 4}, Weight: 3}, {Weight: 100}}})
}

func TestDoublingMeetsALimit(t *testing.T) {
	drops, steps := files{"L40": "{}"}, files{"L40": "{}", assets.RootInteraction.Folder + "/A": `{"Interactions": ["L0"]}`}
	for i := range 40 {
		drops[fmt.Sprint("L", i)] = fmt.Sprintf(`{"Container": {"Containers": [{"DroplistId": "L%d"}, {"DroplistId": "L%[1]d"}]}}`, i+1)
		steps[fmt.Sprint("L", i)] = fmt.Sprintf(`{"Type": "Serial", "Interactions": ["L%d", "L%[1]d"]}`, i+1)
	}
	l := library(t, assets.DropList, drops)
	if _, status := l.Drops(jsondoc.Name{Text: "L0"}); status != assets.Broken || l.Log.Len() != 1 || !strings.Contains(l.Log.Err().Error(), "limit of 10000 parts") {
		t.Errorf("got status %v: %v", status, l.Log.Err())
	}
	l = library(t, assets.Interaction, steps)
	if !l.Attack(a, nil).Broken || l.Log.Len() != 1 || !strings.Contains(l.Log.Err().Error(), "limit of 10000 interactions") {
		t.Errorf("got %v", l.Log.Err())
	}
}

// timetable words each swing as its length and its strikes: when, how far and how hard.
func timetable(attack *assets.Attack) string {
	var swings []string
	for _, swing := range attack.Swings {
		text := fmt.Sprintf("%.3gs", swing.Seconds)
		for _, s := range swing.Strikes {
			text += fmt.Sprintf(" %.3g-%.3g within %v", s.Start, s.End, s.Volume.Far)
			for _, w := range s.Wounds {
				text += fmt.Sprintf(" for %v±%v", w.Amount, w.Spread)
			}
		}
		swings = append(swings, text)
	}
	return strings.Join(swings, " | ")
}

func TestAttacks(t *testing.T) {
	const seven = `"DamageCalculator": {"BaseDamage": {"Fire": 7}}`
	hit := func(step string) string {
		return `{"Parent": "Swipe", "HitEntity": {"Interactions": [` + step + `]}}`
	}
	for _, tt := range []struct{ rule, steps, vars, want string }{
		{"wind-up, selector, recovery", `{"RunTime": 1, "Next": "Swipe"}, "Wait"`, "", "3.5s 1-1.5 within 3 for 10±0.1"},
		{"a calculator merges, and BaseDamage is replaced", hit(`{"Parent": "Hurt", ` + seven + `}`), "", "0.5s 0-0.5 within 3 for 7±0.1"},
		{"an inline Next has its parent's fields", `{"Next": {"Parent": "Swipe", "RunTime": 1}}`, "", "1s 0-1 within 3 for 10±0.1"},
		{"Parallel goes on with its first", `{"Type": "Parallel", "Interactions": [{"Interactions": ["Swipe"]}, {"Interactions": ["Wait"]}]}`, "", "0.5s 0-0.5 within 3 for 10±0.1"},
		{"Chaining takes turns", `{"Type": "Chaining", "Next": ["Swipe", "Wait"]}`, "", "0.5s 0-0.5 within 3 for 10±0.1 | 2s"},
		{"Replace reads a variable", `{"Type": "Replace", "Var": "V", "DefaultValue": {"Interactions": ["Swipe"]}}`, `{"V": {"Interactions": ["Wait"]}}`, "2s"},
		{"or else its default", `{"Type": "Replace", "Var": "V", "DefaultValue": {"Interactions": ["Wait"]}}`, "", "2s"},
		{"Dps is times RunTime", hit(`{"RunTime": 2, "DamageCalculator": {"Type": "Dps", "BaseDamage": {"Fire": 1, "Ice": 2}}}`), "", "0.5s 0-0.5 within 3 for 6±0"},
		{"a loop runs once", `"Loop"`, "", "1s"},
		{"a missing parent leaves its own fields", hit(`{"Parent": "Gone", ` + seven + `}`), "", "0.5s 0-0.5 within 3 for 7±0"},
		{"a plug-in's type deals its damage", hit(`{"Type": "Zap", ` + seven + `}`), "", "0.5s 0-0.5 within 3 for 7±0"},
		{"even without a selector", `"Wait", {"Type": "Zap", ` + seven + `}`, "", "2s 2-2 within 2.5 for 7±0"},
		{"a missing chain", `"Gone"`, "", "0.3s 0.3-0.3 within 2.5 for 5±0"},
		{"takes the variables' damage", `"Gone"`, `{"V": {"Interactions": [{` + seven + `}]}}`, "0.3s 0.3-0.3 within 2.5 for 7±0"},
		{"also from a file that they name", `"Gone"`, `{"$Comment": 1, "V": {"Interactions": ["Hurt"]}}`, "0.3s 0.3-0.3 within 2.5 for 10±0.1"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			l := library(t, assets.Interaction, files{
				assets.RootInteraction.Folder + "/A": `{"Tags": {"Attack": ["Melee"]}, "Interactions": [` + tt.steps + `]}`,
				"Wait":                               `{"Type": "Simple", "RunTime": 2}`,
				"Loop":                               `{"RunTime": 1, "Next": "Loop"}`,
				"Hurt":                               `{"Type": "DamageEntity", "DamageCalculator": {"BaseDamage": {"Physical": 10}, "RandomPercentageModifier": 0.1}}`,
				"Swipe":                              `{"Type": "Selector", "RunTime": 0.5, "Selector": {"Id": "Stab", "EndDistance": 3}, "HitEntity": {"Interactions": ["Hurt"]}}`,
			})
			var vars *jsondoc.Value
			if tt.vars != "" {
				vars = jsondoc.Parse(&diag.File{Text: tt.vars}, l.Log)
			}
			same(t, []any{timetable(l.Attack(a, vars)), l.Log.Err()}, []any{tt.want, nil})
		})
	}
}

func TestMissingRootIsApproximated(t *testing.T) {
	got := library(t, assets.RootInteraction, nil).Attack(a, nil)
	same(t, got.Approximations, []string{"the interaction a is missing: it hits after 0.3 s within 2.5 blocks, for 5"})
}
