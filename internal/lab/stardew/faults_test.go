package stardew_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/throng/throng/internal/diag"
)

func places(faults []diag.Diagnostic) string {
	var list []string
	for _, d := range faults {
		list = append(list, fmt.Sprint(filepath.Base(d.Span.String()), " ", d.Severity, " ", d.Code))
	}
	return strings.Join(list, ", ")
}

func marked(d diag.Diagnostic) string { return d.Span.File.Text[d.Span.Start:d.Span.End] }

func TestBadStops(t *testing.T) {
	for _, tt := range []struct{ plan, at, says string }{
		{`9:00 Inn 1 1`, `9:00`, "not a time"},
		{`Inn 1 1`, `Inn`, "not a time"},
		{`960 Inn 1 1`, `960`, "60 minutes"},
		{`2610 Inn 1 1`, `2610`, "outside the day"},
		{`130 Inn 1 1`, `130`, "outside the day"},
		{`a0 Inn 1 1`, `a0`, "outside the day"},
		{`900 Inn 1 1/800 Inn 2 2`, `800`, "must go forward"},
		{`900 Inn 1 1/a900 Inn 2 2`, `a900`, "must go forward"},
		{`900 Inn 1 1/1000 Inn 2`, `1000 Inn 2`, "x and y"},
		{`900`, `900`, "x and y"},
		{`900 Inn 1 two`, `two`, "whole number"},
		{`900 Inn 1.5 2`, `1.5`, "whole number"},
		{`900 Inn 1 99999`, `99999`, "whole number"},
		{`900 Inn 1 1 4`, `4`, "not a facing"},
		{`900 Inn 1 1 -1`, `-1`, "not a facing"},
		{`900 Inn 1 1 up sweep`, `up`, "not a facing"},
		{`900 1 1`, `900 1 1`, "needs a location"},
		{`900 Inn 1 1 2 1000 Inn 2 2`, `1000 Inn 2 2`, "should end"},
		{`900 Inn 1 1 \"a:b/1000 Inn 1 1 \"a:c\"`, `\"a:b`, "not closed"},
		{`900 Inn 1 1 2 a:b\"`, `a:b\"`, "not closed"},
		{`900 \u00c9tang\ud83d\ude00 1 1 \"a\\b\"/1000 é 1 1 7`, `7`, "not a facing"},
		{` / `, `" / "`, "no stop"},
		{`GOTO`, `GOTO`, "one key"},
		{`GOTO sprong`, `sprong`, "no entry"},
		{`GOTO Mon`, `Mon`, "Mon -> Mon"},
		{`NOT friendship Ivo/900 Inn 1 1`, `NOT friendship Ivo`, "NOT takes"},
		{`NOT friendship Ivo six/900 Inn 1 1`, `six`, "number of hearts"},
		{`NOT friendship Ivo 6`, `NOT friendship Ivo 6`, "needs a plan"},
		{`MAIL key/GOTO spring`, `MAIL key`, "two plans"},
		{`900 Inn 1 1/GOTO spring`, `GOTO spring`, "cannot follow"},
	} {
		p, faults := convert(t, "Wren.json", `{"spring": "900 Inn 1 1", "Mon": "`+tt.plan+`"}`)
		if p != nil || len(faults) != 1 || faults[0].Code != diag.BadStop || marked(faults[0]) != tt.at || !strings.Contains(faults[0].Message, tt.says) {
			t.Errorf("%s: want %q at %s, got:\n%v", tt.plan, tt.says, tt.at, diag.Failure(faults))
		}
	}
}

func TestDeadKeys(t *testing.T) {
	week := "Mon Tue Wed Thu Fri Sat Sun"
	for _, tt := range []struct{ keys, dead, says string }{
		{"spring_1_2", "spring_1_2", "fits none"},
		{"Monday", "Monday", `did you mean "Mon"?`},
		{"fall_05", "fall_05", `did you mean "fall_5"?`},
		{"0 29 fall_31", "0 29 fall_31", "no day"},
		{"SquidFest_3", "SquidFest_3", "days 1 to 2"},
		{"Mon_15", "Mon_15", "at most 14 hearts"},
		{"bus marriageJob", "bus marriageJob", "only for"},
		{"Mill_Replacement Inn_Replacement", "Mill_Replacement", "goes to Mill"},
		{week + " fall spring_Mon", "fall", "outranked by Mon"},
		{"1 8 15 22 Mon Mon_4", "Mon Mon_4", "outranked by 1, 8, 15 or 22"},
		{"SquidFest winter_12 marriage_winter_12", "winter_12", "outranked by SquidFest"},
		{"SquidFest_1 SquidFest_2 SquidFest", "SquidFest", "outranked"},
		{week + " rain rain2 GreenRain Mon_2 Mon_4 default", "", ""},
		{"spring summer fall winter", "", ""},
		{"errand=Mon chore=errand Tue=chore", "", ""},
		{"errand chore=errand", "errand chore", "no GOTO in use"},
		{week + " fall marriage_Mon=season spring", "", ""},
	} {
		var entries, dead []string
		for key := range strings.FieldsSeq(tt.keys) {
			if key, target, jumps := strings.Cut(key, "="); jumps {
				entries = append(entries, fmt.Sprintf(`%q: "GOTO %s"`, key, target))
			} else {
				entries = append(entries, fmt.Sprintf(`%q: "%sInn 1 1"`, key, map[bool]string{false: "900 "}[strings.HasSuffix(key, "Replacement")]))
			}
		}
		if strings.Contains(tt.keys, "=Mon") || strings.Contains(tt.keys, "Replacement") {
			entries = append(entries, `"Mon": "900 Inn 1 1"`)
		}
		p, faults := convert(t, "Wren.json", "{"+strings.Join(entries, ",")+"}")
		open(t, p, faults)
		for _, d := range faults {
			if dead = append(dead, strings.Trim(marked(d), `"`)); d.Code != diag.DeadKey || !strings.Contains(d.Message+d.Hint, tt.says) {
				t.Errorf("%s: want %q in:\n%v", tt.keys, tt.says, diag.Failure{d})
			}
		}
		if got := strings.Join(dead, " "); got != tt.dead {
			t.Errorf("of %s, %q are dead, want %q", tt.keys, got, tt.dead)
		}
	}
}

func TestFiles(t *testing.T) {
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune("{\r\n// a remark\r\n\"spring\": \"900 Inn 1 1\",\r\n}")) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	changes := func(list ...string) string { return "{\"Changes\": [\n" + strings.Join(list, ",\n") + "]}" }
	edit := func(more, plan string) string {
		return `{"Action": "EditData", "Target": "Characters/schedules/Wren", ` + more + ` "Entries": {"Mon": ` + plan + `}}`
	}
	usual := `{"Target": "characters\\Schedules\\wren", "Entries": {"spring": "900 Inn 1 1"}}`
	for _, tt := range []struct {
		rule  string
		files []string
		in    situation
		want  string // each character's first stop, then the codes reported
	}{
		{"UTF-16, CRLF and comments are read", []string{"Wren.json", wide}, situation{}, "wren: inn;"},
		{"Schedule.json has its folder's name", []string{"Wren/schedule.json", "\uFEFF" + `{"$schema": "x", "mon": "900 Inn 1 1/"}`}, situation{}, "wren: inn;"},
		{"the last of two keys counts, in any case", []string{"Wren.json", `{"Mon": "900 Inn 1 1", "Mon": "900 Pier 1 1", "MON": "900 Mill 1 1"}`},
			situation{}, "wren: mill; duplicate-key duplicate-key"},
		{"two files for one character are joined", []string{"a/Wren.json", `{"Mon": "900 Inn 1 1"}`, "+b/wren.json", `{"Mon": "900 Mill 1 1"}`},
			situation{}, "wren: mill; duplicate-id"},
		{"a change can have several targets, and others are passed over", []string{"content.json",
			changes(`{"Target": "Characters/schedules/Wren, Data/Mail, Characters/schedules/Ivo", "Entries": {"Mon": "900 Inn 1 1"}}`,
				`{"Target": "Data/Mail", "Entries": {"Mon": "Dear you"}}`)}, situation{}, "ivo: inn; wren: inn;"},
		{"without a target the file names the character", []string{"Wren.json", changes(`{"Entries": {"Mon": "900 Inn 1 1"}}`)}, situation{}, "wren: inn;"},
		{"a later change wins", []string{"c.json", changes(edit("", `"900 Inn 1 1"`), edit("", `"900 Mill 1 1"`))}, situation{}, "wren: mill;"},
		{"null deletes", []string{"c.json", changes(usual, edit("", `"900 Mill 1 1"`), edit("", "null"))}, situation{}, "wren: inn;"},
		{"an edit comes after a file, wherever that is named", []string{"c.json", changes(edit("", `"900 Mill 1 1"`)), "+Wren.json", `{"Mon": "900 Inn 1 1"}`},
			situation{}, "wren: mill;"},
		{"a When of seasons holds in them", []string{"c.json", changes(usual, edit(`"When": {"Season": "Summer, fall"},`, `"900 Mill 1 1"`))}, situation{day: 56}, "wren: mill;"},
		{"and not in others", []string{"c.json", changes(usual, edit(`"When": {"Season": "Summer, fall"},`, `"900 Mill 1 1"`))}, situation{day: 84}, "wren: inn;"},
		{"another When waits for its fact", []string{"c.json", changes(usual, edit(`"When": {"HasFlag": "x"},`, `"900 Mill 1 1"`))}, situation{}, "wren: inn; not-computable"},
		{"and holds with it", []string{"c.json", changes(usual, edit(`"When": {"HasFlag": "x"},`, `"900 Mill 1 1"`))},
			situation{facts: []string{"when.hasflag=x"}}, "wren: mill; not-computable"},
		{"a deletion can have a When", []string{"c.json", changes(usual, edit("", `"900 Mill 1 1"`), edit(`"When": {"Shut": true},`, "null"))},
			situation{facts: []string{"when.shut=true"}}, "wren: inn; not-computable"},
		{"Include, Load and ModId are followed, and a loaded file is no character", []string{"content.json", changes(`{"Action": "Include", "FromFile": "more.json"}`),
			"more.json", changes(`{"Action": "Load", "Target": "Characters/schedules/{{ModId}}_Wren", "FromFile": "assets/{{TargetWithoutPath}}/days.json"}`),
			"+assets/me.mod_Wren/days.json", `{"Mon": "900 {{ModId}}_Inn 1 1"}`, "manifest.json", `{"UniqueID": "me.mod"}`}, situation{}, "me.mod_wren: me.mod_inn;"},
		{"a file that is missing, outside or included again is reported", []string{"mod/content.json", changes(usual, `{"Action": "Include", "FromFile": "content.json, gone.json"}`,
			`{"Action": "Load", "Target": "Characters/schedules/Wren", "FromFile": "../Wren.json"}`), "Wren.json", `{"Mon": "900 Mill 1 1"}`},
			situation{}, "wren: inn; ignored-key unreadable unreadable"},
		{"a token for a number leaves its entry out", []string{"c.json", changes(usual, edit("", `"900 Mill {{Random: 1, 2}} 1"`))}, situation{}, "wren: inn; not-computable"},
		{"a token for a name is kept", []string{"c.json", changes(edit("", `"900 {{Home}} 1 1"`))}, situation{}, "wren: home; not-computable"},
		{"other edits are reported", []string{"c.json", changes(edit(`"TextOperations": [],`, `"900 Inn 1 1"`))}, situation{}, "wren: inn; ignored-key"},
		{"a jump to a spring that is not there leaves no plan", []string{"Wren.json", `{"Mon": "GOTO season"}`}, situation{}, "wren:; missing-reference"},
		{"a target is a name, and no path", []string{"c.json", changes(`{"Target": "Characters/schedules/../../x", "Entries": {}}`)}, situation{}, "bad-value"},
		{"a name that no file can have is mended", []string{"c.json", changes(`{"Target": "Characters/schedules/..a:b*, Characters/schedules/nul", "Entries": {}}`)},
			situation{}, "a_b:; _nul:;"},
		{"every fault is found in one run", []string{"A.json", `{"Mon": "960 Inn x 1", "Tue": 4, "a": "GOTO b", "b": "GOTO gone"}`, "+B.json", "{", "+C.json", "[]"},
			situation{}, "bad-stop bad-stop bad-stop dead-key bad-stop syntax wrong-type"},
		{"a bad plan still outranks, and still leads on", []string{"A.json", `{"SquidFest": "MAIL x/GOTO a/960 Inn 1 1", "a": "900 Inn 1 1", "winter_12": "900 Inn 1 1"}`},
			situation{}, "bad-stop dead-key"},
		{"files without a schedule are an error", []string{"c.json", changes()}, situation{}, "nothing-to-check"},
	} {
		t.Run(tt.rule, func(t *testing.T) {
			p, faults := convert(t, tt.files...)
			var got []string
			if p != nil {
				book := open(t, p, faults).Book()
				for _, id := range p.NpcIDs {
					name, first := strings.TrimPrefix(id, "npc."), ""
					if visits := laid(book.OfNpc(id)[0], name, tt.in); visits != nil {
						first = " " + strings.Fields(visits[0].place)[0]
					}
					got = append(got, name+":"+first+";")
				}
			}
			for _, d := range faults {
				got = append(got, string(d.Code))
			}
			if strings.Join(got, " ") != tt.want {
				t.Errorf("got %q, want %q\n%v", strings.Join(got, " "), tt.want, diag.Failure(faults))
			}
		})
	}
}

func TestLimits(t *testing.T) {
	entries := func(count int, entry func(i int) string) string {
		var list []string
		for i := range count {
			list = append(list, entry(i))
		}
		return "{" + strings.Join(list, ",") + "}"
	}
	var long []string
	for minute := range 200 {
		long = append(long, fmt.Sprintf("%d%02d Inn 1 1", 6+minute/60, minute%60))
	}
	for name, text := range map[string]string{
		"entries": entries(2049, func(i int) string { return fmt.Sprintf(`"k%d": "900 Inn 1 1"`, i) }),
		"blocks":  entries(28, func(i int) string { return fmt.Sprintf(`"%d": %q`, i+1, strings.Join(long, "/")) }),
		"forks": entries(60, func(i int) string {
			return fmt.Sprintf(`"%d": "MAIL m%d/GOTO %d/GOTO %[3]d"`, i+1, i, min(i+2, 60))
		}),
		"bytes": `{"Mon": "` + strings.Repeat("/", 70_000) + `"}`,
	} {
		if p, faults := convert(t, "Wren.json", text); p != nil || !slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return d.Code == diag.Limit }) {
			t.Errorf("too many %s are not refused: %s", name, places(faults))
		}
	}
}

// FuzzPlan wants of any entry either an error that points into the file, or a pack that loads without a fault.
func FuzzPlan(f *testing.F) {
	for _, plan := range []string{`0 Inn 1 2/a930 3 4 1 sweep "a/b c"/2500 bed`, "MAIL x/GOTO season/NOT friendship Wren 2/900 bed/1000 1 1",
		`900 {{a b}} 1 1 "é`, "GOTO NO_SCHEDULE", "Inn 1 1 0"} {
		f.Add("Mon", plan)
		f.Add("Inn_Replacement", plan)
	}
	f.Fuzz(func(t *testing.T, key, plan string) {
		text, _ := json.Marshal(map[string]string{"spring": "900 Inn 1 1", key: plan})
		p, faults := convert(t, "Wren.json", string(text))
		for _, d := range faults {
			if d.Span.Start > d.Span.End || int(d.Span.End) > len(text) {
				t.Errorf("%s points outside the file", d.Message)
			}
		}
		if errs, _ := diag.Count(faults); errs == 0 || p != nil {
			open(t, p, faults)
		}
	})
}
