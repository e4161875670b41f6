package studio_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/throng/throng/internal/cli"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/amend"
	"github.com/throng/throng/internal/lab/timeline"
)

const ashaFile = "Schedules/Asha.json"

func (d *desk) openSchedule(id string) *page {
	p := d.open()
	eval[bool](p, fmt.Sprintf(`import('/store.js').then((m) => !m.update({tab: 'schedules', subject: %q}))`, id))
	p.see(".sch-day .bar", id+", ")
	return p
}

// dragBlock drags a part of a block by some minutes.
func (p *page) dragBlock(block, part string, minutes float64) {
	p.Helper()
	x, y := p.middle(fmt.Sprintf(`[data-block=%q] %s`, block, part), "")
	p.drag(x, y, x+minutes*eval[float64](p, `document.querySelector('.sch-track').clientWidth`)/1440, y)
}

func (p *page) seeBlock(block, from, to string) {
	p.Helper()
	p.see(fmt.Sprintf(`.sch-block:not(.dragged, .refused)[aria-label^="%s, %s to %s"]`, block, from, to), "")
}

// holdCtrl types a key with Ctrl held.
func (p *page) holdCtrl(key string) {
	p.Helper()
	p.press(key, chromedp.KeyModifiers(2))
}

func TestADraggedBlockIsSavedAndTheCommandAgrees(t *testing.T) {
	d := sit(t, nil, nil)
	was := d.read(ashaFile)
	p := d.openSchedule("schedule.asha")
	p.dragBlock("block.lunch", "", 600)
	p.see(".sch-said.bad", "block.lunch would overlap the middle of block.sleep")
	p.dragBlock("block.lunch", ".sch-grip.end", 300)
	p.see(".sch-said.bad", "would overlap all of block.stall.afternoon")
	p.see("#sch-save:disabled", "")

	p.dragBlock("block.supper", "", 30)
	p.seeBlock("block.evening", "19:30", "22:00")
	p.dragBlock("block.sleep", ".sch-grip.start", 150) // across midnight
	p.seeBlock("block.evening", "19:30", "00:30")
	p.click(`[data-block="block.supper"]`, "")
	p.click(`[data-location="location.cottage.bed.asha"]`, "")
	p.see(".sch-said.bad", "does not support Eat")
	p.click(`[data-location="location.inn.tables"]`, "")
	p.see(".sch-unsaved", "location.inn.tables")
	p.click("#tab-problems", "")
	if eval[bool](p, `dispatchEvent(new Event('beforeunload', {cancelable: true}))`) {
		t.Error("the page can be left unasked, with edits that are not saved")
	}
	p.click("#tab-schedules", "")
	p.fill("#sch-date", "Market")
	p.fill("[aria-label=Weather]", "Rain")
	p.see(".sch-item.good", "weather.wet")
	p.see(".sch-item.good", "pattern.market")
	p.see("#sch-current", "block.stall.morning")
	p.shoot("schedules")

	// What the editor shows of the draft is what the command says of the saved file.
	shown := eval[string](p, `document.querySelector('.sch-now').textContent + [...document.querySelectorAll('.sch-result button')].map((e) => e.ariaLabel)`)
	p.click("#sch-save", "")
	p.see(".sch-said.good", "Saved Asha.json")
	want := strings.NewReplacer(`"17:30"`, `"18:00"`, `"19:00"`, `"19:30"`, `"22:00"`, `"00:30"`,
		`"block.supper",          "Activity": "Eat",   "LocationId": "location.cottage.table"`, `"block.supper",          "Activity": "Eat",   "LocationId": "location.inn.tables"`).Replace(was)
	if got := d.read(ashaFile); got != want {
		t.Errorf("the file is:\n%s", got)
	}
	var out, notes bytes.Buffer
	var sheet timeline.Sheet
	cli.Main([]string{"schedule", "asha", "--pack", d.folder, "--date", "Market", "--weather", "Rain", "--time", "12:00", "--format", "json"}, &out, &notes)
	d.must(json.Unmarshal(out.Bytes(), &sheet))
	var ranges []string
	for _, s := range sheet.Segments {
		ranges = append(ranges, fmt.Sprintf("%s to %s: %s", s.Start.Clock, s.End.Clock, s.Block))
	}
	for _, part := range []string{"Now, 12:00" + sheet.Current.Block, "Next, " + sheet.Next.Time.Clock + sheet.Next.Block + " at " + sheet.Next.Location,
		sheet.Path.From + " to " + sheet.Path.To, strings.Join(ranges, ",")} {
		if !strings.Contains(shown, part) {
			t.Errorf("the command has %q, and the editor %q", part, shown)
		}
	}
	p.click("[aria-pressed]", "Follow the world")
	p.see(".sch-now", "Now, 17:00")
	p.click(`[data-schedule="schedule.bram"]`, "")
	p.fill("#sch-date", "Tuesday")
	p.click(`[data-block="block.social.dice"]`, "")
	p.see("#sch-goes-StartTime", "changes social.dice, Odo.json")
	p.must(chromedp.Do(p.ctx, chromedp.EmulateViewport(1280, 720)))
	p.shoot("schedules-social")
}

func TestTheKeyboardEditsAndAChangedFileIsKept(t *testing.T) {
	d := sit(t, nil, nil)
	was := d.read(ashaFile)
	p := d.openSchedule("schedule.asha")
	eval[bool](p, `!document.querySelector('.sch-ruler').focus()`)
	p.press(kb.Tab + kb.ArrowLeft + kb.ArrowLeft)
	p.seeBlock("block.breakfast", "06:30", "07:30")
	p.press(kb.ArrowRight, chromedp.KeyModifiers(8)) // Shift
	p.seeBlock("block.stall.morning", "07:45", "12:30")
	p.holdCtrl("zzz")
	p.seeBlock("block.breakfast", "07:00", "08:00")
	p.holdCtrl("y")
	p.seeBlock("block.sleep", "22:00", "06:45")
	p.holdCtrl("z")
	p.see("#sch-save:disabled", "")

	enter := func(text string) {
		eval[bool](p, `((e) => !e.focus() && !e.select())(document.querySelector('#sch-start'))`)
		p.press(text + kb.Enter)
	}
	enter("25:00")
	p.see(".sch-said.bad", "is not a time of day")
	enter("3:30 am") // before DayStart
	p.seeBlock("block.breakfast", "03:30", "08:00")

	d.edit(ashaFile, "Too busy", "Far too busy")
	p.holdCtrl("s")
	p.see(".sch-said.bad", "changed on disk")
	theirs := strings.Replace(was, "Too busy", "Far too busy", 1)
	if got := d.read(ashaFile); got != theirs {
		t.Fatalf("the file is overwritten:\n%s", got)
	}
	p.shoot("schedules-stale")
	p.click(".sch-stale button", "Put my edits")
	p.see(".sch-said.good", "lie on the new file")
	p.holdCtrl("s")
	p.see(".sch-said.good", "Saved")
	if got := d.read(ashaFile); got != strings.ReplaceAll(theirs, `"07:00"`, `"03:30"`) {
		t.Errorf("the file is:\n%s", got)
	}
}

func TestABasesScheduleIsShownAndNotEdited(t *testing.T) {
	base := fstest.MapFS{"Schedules/A.json": {Data: []byte(`{"ScheduleId": "schedule.a", "NpcId": "npc.a", "Fallback": {},
		"Blocks": [{"BlockId": "block.work", "Activity": "Work", "LocationId": "location.a", "StartTime": "8:00", "EndTime": "17:00"}]}`)},
		"Locations/A.json": {Data: []byte(`{"Locations": [{"LocationId": "location.a", "At": [0, 0, 0]}]}`)}}
	d := sit(t, fstest.MapFS{"throng.json": {Data: []byte(`{}`)}}, nil, content.Source{Place: "base", Files: base})
	const call = `{"on": {"schedule": "schedule.a"}, "follow": true, "edit": {"block": "block.work", "end": "18:00"}}`
	var view amend.View
	var outcome amend.Outcome
	d.call("schedule-day", call, &view)
	d.call("schedule-try", call, &outcome)
	why := view.Blocks[0].Targets[""]["EndTime"].Locked
	if len(view.Sheet.Segments) != 3 || !strings.Contains(why, "belongs to a base") || outcome.Draft != nil || outcome.Refused[0].Message != why {
		t.Errorf("%+v\n%+v", view, outcome)
	}
}
