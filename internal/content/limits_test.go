package content_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/testkit"
)

// each joins a text for each number below count, in which # is the number and + the next.
func each(count int, text string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = numbered(text, i)
	}
	return strings.Join(parts, ",")
}

func numbered(text string, i int) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "+", fmt.Sprint(i+1))
}

// chain adds files, named and written as for each, and a last one.
func chain(pack files, count int, name, text, last string) files {
	for i := range count {
		pack[numbered(name, i)] = numbered(text, i)
	}
	pack[numbered(name, count)] = last
	return pack
}

func components(count, copies int, reference string) files {
	return chain(doing(`{"Reference": "C0"}`), count-1, "C#",
		component("Instruction", `"Interface": "I", "Content": {`+list(strings.Repeat(reference+",", copies))+`}`),
		component("Instruction", `"Interface": "I", "Content": {"Continue": true, "Actions": []}`))
}

func locals(count, copies int) files {
	return doing(each(count, `{"Type": "Reference", "Name": "L#", "Continue": true, `+list(strings.Repeat(`{"Reference": "L+", "Local": true},`, copies))+`}`) +
		numbered(`, {"Type": "Reference", "Name": "L#", "Continue": true, "Actions": []}, {"Reference": "L0", "Local": true}`, count))
}

const (
	literal  = `{"Reference": "C+"}`
	computed = `{"Reference": {"Compute": "'C+'"}, "Interfaces": ["I"]}`
)

func TestLimits(t *testing.T) {
	const deep, nodes, values = "deeper than the limit of 64", "the limit of 200000 nodes", "the limit of 2000000 values"
	nested := func(levels int) files {
		return one(`"$Comment": ` + strings.Repeat("[", levels-1) + strings.Repeat("]", levels-1))
	}
	sized := func(size int) files { r := testkit.Role(""); return files{"R": r + strings.Repeat(" ", size-len(r))} }
	groupChain := func(count int, name, text string) files { return chain(files{}, count, groups+name, text, "{}") }
	upward := files{groups + "G100.json": "{}"} // so that each is read before the one that names it
	for i := 100; i < 165; i++ {
		upward[numbered(groups+"G+.json", i)] = numbered(`{"IncludeGroups": ["G#"]}`, i)
	}
	wide := `"Parameters": {` + each(2000, `"P#": {"Value": 1}`) + `}, `
	for _, tt := range []struct {
		name string
		pack files
		want string // of the one error, or "" for none
	}{
		{"16 MiB", sized(16 << 20), ""},
		{"and a byte", sized(16<<20 + 1), "the limit of 16 MiB"},
		{"256 levels", nested(256), ""},
		{"257 levels", nested(257), "the limit of 256 levels"},
		{"64 references", components(64, 1, literal), ""},
		{"65 references", components(65, 1, literal), deep},
		{"64 computed ones", components(64, 1, computed), ""},
		{"65 computed ones", components(65, 1, computed), deep},
		{"65 local ones", locals(64, 1), deep},
		{"65 variants", chain(files{}, 65, "V#", variant("V+", ""), template("")), deep},
		{"64 groups", groupChain(64, "G#.json", `{"IncludeGroups": ["G+"]}`), ""},
		{"65 groups", groupChain(65, "G#.json", `{"IncludeGroups": ["G+"]}`), deep},
		{"65 groups in the other order", upward, deep},
		{"doubling components", components(60, 2, literal), nodes},
		{"doubling computed ones", components(60, 2, computed), nodes},
		{"doubling local ones", locals(60, 2), nodes},
		{"many parameters, used often", with(doing(each(2000, `{"Reference": "C"}`)), "C", component("Instruction", wide+`"Content": {}`)), values},
		{"many parameters, under many definitions", one(wide + list(each(2000, `{"Type": "Reference", "Name": "L#", "Parameters": {"Own": {"Value": 1}}}`))), values},
		{"a long list, used often", with(acting(each(2000, `{"Reference": "C"}`)),
			"C", component("Action", `"Content": {"Type": "ResetInstructions", "Instructions": [`+each(2000, `"N#"`)+`]}`)), values},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got := testkit.Check(t, tt.pack)
			errors, _ := diag.Count(got)
			if tt.want == "" && errors > 0 || tt.want != "" && (errors != 1 || !strings.Contains(diag.Failure(got).Error(), tt.want+" [limit]")) {
				t.Errorf("got:\n%.900v\nwant %q", diag.Failure(got), tt.want)
			}
		})
	}
}

// Work that grows with the square of these sizes would take minutes, or all memory.
func TestLargeFilesLoad(t *testing.T) {
	const count = 20_000
	parameters := `"Parameters": {` + each(count, `"P#": {"Value": 1}`) + `}, `
	for name, pack := range map[string]files{
		"draws":       one(parameters + list(each(count, `{"Continue": true, "Sensor": {"Type": "Leash", "Range": {"Compute": "randomInRange(P#, 2)"}}, "Actions": []}`))),
		"definitions": one(parameters + list(each(count, `{"Type": "Reference", "Name": "L#", "Continue": true, "Actions": []}, {"Reference": "L#", "Local": true}`))),
		"states":      one(`"StartState": "S0", ` + list(each(count, in(`"S#"`, `"S+"`))+","+numbered(in(`"S#"`, `"S0"`), count))),
		"settings":    {"T": template(parameters + `"MaxHealth": 1`), "V": variant("T", each(count, `"P#": 2`))},
	} {
		t.Run(name, func(t *testing.T) {
			c := testkit.Open(t, pack)
			if roles := c.Check().Roles; len(roles) != 1 {
				t.Errorf("%.900v", c.Err())
			}
		})
	}
}

func TestCycles(t *testing.T) {
	const parent = "Server/Item/Interactions/"
	checkRules(t, []rule{
		{"a variant of itself", files{"R": `{"Type": "Variant", "Reference": »"R"}`}, "error cycle: R refers to R"},
		{"components", with(sensing(`{"Reference": "A"}`), "A", component("Sensor", `"Content": {"Reference": "B"}`),
			"B", component("Sensor", `"Content": {"Reference": »"A"}`)), "error cycle: B refers to A, which leads back to it"},
		{"computed", with(sensing(`{"Reference": "A"}`), "A", component("Sensor", `"Interface": "I", "Content": {"Reference": {"Compute": »"'A'"}, "Interfaces": ["I"]}`)), "error cycle: A refers to A"},
		{"local", doing(`{"Type": "Reference", "Name": "L", ` + list(`{"Reference": »"L", "Local": true}`) + `}, {"Reference": "L", "Local": true}`), "error cycle: L refers back to itself"},
		{"groups", files{groups + "A.json": `{"IncludeGroups": ["B"]}`, groups + "B.json": `{"ExcludeGroups": [»"A"]}`}, "error cycle: the group A refers back to itself"},
		{"block sets", files{"Server/Item/Block/Sets/A.json": `{"Parent": »"A"}`}, "error cycle: the block set A"},
		{"models", with(one(""), "Server/Models/Thing.json", `{"Parent": »"Thing"}`), "error cycle: the model Thing"},
		{"drop lists", with(one(`"DropList": "D"`), "Server/Drops/D.json", `{"Container": {"DroplistId": »"D"}}`), "error cycle: the drop list D"},
		{"interactions", with(acting(`{"Type": "Attack", "Attack": "Bite"}`), roots+"Bite.json", `{"Tags": {"Attack": []}, "Interactions": ["A"]}`,
			parent+"A.json", `{"Parent": "B"}`, parent+"B.json", `{"Parent": »"A"}`), "error cycle: the interaction A is its own parent"},
	})
}
