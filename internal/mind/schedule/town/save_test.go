package town_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/internal/testkit"
)

func (v *village) save() string {
	v.t.Helper()
	var text strings.Builder
	if err := v.SaveSchedules(&text); err != nil {
		v.t.Fatal(err)
	}
	return text.String()
}

func (v *village) load(save string) []throng.ID {
	v.t.Helper()
	ids, err := v.LoadSchedules(strings.NewReader(save))
	if err != nil {
		v.t.Fatal(err)
	}
	return ids
}

func TestFeaturePersistence(t *testing.T) {
	c := load(t, testkit.Files{"asha": day("asha", bell, workday...)})
	v := open(t, c, throng.Config{Seed: 1<<63 + 5}, "09:00")
	folk := v.settle("asha", "asha", "asha", "asha")
	v.feed(throng.SetDay{Day: 40}, throng.SetWeather{Weather: "Rain"}, throng.Hit{Who: folk[0], Damage: 25},
		throng.Interrupt{Who: folk[1], Interruption: "interruption.bell", Resume: new(false)},
		throng.SuppressCommands{Who: folk[2], On: true}, throng.Place{Who: folk[2], At: throng.Vec3{X: -7}},
		throng.Interrupt{Who: folk[3], Interruption: "interruption.scene", SuppressCommands: true, Location: "location.inn"})
	v.until("09:12")
	v.feed(throng.Place{Who: folk[3], At: throng.Vec3{Z: 50}})
	save := v.save()

	other := open(t, c, throng.Config{Seed: 2}, "03:00")
	other.settle("asha")
	other.load(save)
	loaded := other.load(save)
	want(t, "after loading twice, a new save", other.save(), save)
	want(t, "bodies", len(slices.Collect(other.Bodies())), 4)
	for _, time := range []string{"09:13", "09:59", "10:00", "10:30", "17:00"} {
		v.until(time)
		other.until(time)
		for i := range folk {
			want(t, "at "+time, other.routine(loaded[i]), v.routine(folk[i]))
			if distance(other.at(loaded[i]), v.at(folk[i])) > 0.2 {
				t.Errorf("at %s, %d is at %v, and not at %v", time, i, other.at(loaded[i]), v.at(folk[i]))
			}
		}
	}
	if b, _ := other.Body(loaded[0]); b.Health != 75 || b.MaxHealth != 100 || other.Day() != 40 {
		t.Errorf("on day %d she is %+v", other.Day(), b)
	}
}

func TestASaveFollowsAnEditedSchedule(t *testing.T) {
	v, _ := alone(t, "09:00", "", workday...)
	edited := open(t, load(t, testkit.Files{"asha": day("asha", "", "work Work inn 00:00 24:00")}), throng.Config{}, "00:00")
	want(t, "her place", edited.at(edited.load(v.save())[0]), inn)
}

// Every later release must load this.
const formatOne = `{"throngSchedules":1,"clock":120600,"weather":"Rain","seed":"7","facts":["fair"],"friendships":[{"between":["npc.asha","player"],"level":4}],"npcs":1}
{"name":"asha","schedule":"schedule.asha","block":"block.work","destination":"location.green","daySeed":"1","at":[9,0,21],"facing":[0,1],"health":80,"maxHealth":100,` +
	`"interruption":{"id":"interruption.bell","priority":20,"minutes":60,"resume":true,"at":[30,0,0],"secondsLeft":600,"interrupted":"block.work"},"watched":true}
`

func TestASaveOfFormatOneLoads(t *testing.T) {
	v, _ := alone(t, "00:00", bell, workday...)
	asha := v.load(strings.ReplaceAll(formatOne, "\n", "\r\n"))[0]
	r := v.routine(asha)
	want(t, "the save", fmt.Sprintln(v.Day(), v.now(), v.at(asha), r.Interruption, r.Destination, r.Watched), "1 09:30 {9 0 21} interruption.bell location.green true\n")
	v.until("09:40")
	want(t, "ten minutes later", v.routine(asha).Interruption, "")
}

func TestABadSaveIsRefusedWhole(t *testing.T) {
	v, _ := alone(t, "00:00", bell, workday...)
	before := v.Hash()
	head, _, _ := strings.Cut(formatOne, "\n")
	for words, save := range map[string]string{
		"is empty":                  "",
		"not a save":                "{}",
		"has format 2":              strings.Replace(formatOne, `s":1,`, `s":2,`, 1),
		"cut short":                 head,
		"line 2 is damaged":         formatOne[:len(formatOne)-20],
		`no schedule "schedule.bo"`: strings.Replace(formatOne, "schedule.asha", "schedule.bo", 1),
		"out of bounds":             strings.Replace(formatOne, "[9,0,21]", "[9e99,0,21]", 1),
		"the clock goes from":       strings.Replace(formatOne, "120600", "-1", 1),
		"a priority is from":        strings.Replace(formatOne, `"priority":20`, `"priority":-1`, 1),
	} {
		if _, err := v.LoadSchedules(strings.NewReader(save)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: %v", words, err)
		}
	}
	want(t, "the hash", v.Hash(), before)
}

func FuzzLoad(f *testing.F) {
	f.Add(formatOne)
	f.Add(strings.Replace(formatOne, `"watched"`, `"copy":4294967295,"distant":true,"staged"`, 1))
	c := load(f, testkit.Files{"asha": day("asha", bell, workday...)})
	f.Fuzz(func(t *testing.T, save string) {
		v := open(t, c, throng.Config{WakeRadius: 50}, "12:00")
		v.player(0)
		before := v.Hash()
		if _, err := v.LoadSchedules(strings.NewReader(save)); err != nil {
			want(t, "the hash after a refusal", v.Hash(), before)
		}
		for range 20 {
			v.step()
		}
	})
}

func TestASnapshotRightAfterAnInputHasAllOfIt(t *testing.T) {
	v, asha := alone(t, "09:00", "", workday...)
	v.until("09:01")
	v.feed(throng.Interrupt{Who: asha, Interruption: "interruption.call", Location: "location.green"})
	snapshot := v.Snapshot()
	v.until("09:05")
	played := v.Hash()
	if err := v.Restore(snapshot); err != nil {
		t.Fatal(err)
	}
	v.until("09:05")
	want(t, "the hash, with her seat given up", v.Hash(), played)
}
