package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing/fstest"
	"time"

	"github.com/throng/throng"
)

const (
	awakeFolk     = 2_000
	distantFolk   = 1_000_000
	nearSchedules = 200
	farSchedules  = 1_000
	askedFolk     = 10_000
	blockMinutes  = 60
	townHours     = 3
)

// townPack has schedules whose blocks all change on the hour, each to another place up to 40 blocks away.
// The near ones share a town at the origin. Each far one has a village of its own.
func townPack() fstest.MapFS {
	files, dice := fstest.MapFS{}, rand.New(rand.NewPCG(1, 1))
	var locations []string
	for i := range nearSchedules + farSchedules {
		centre := [2]int{i%20*6 - 60, i/20*12 - 60}
		if i >= nearSchedules {
			centre = [2]int{i%40*500 + 2000, i / 40 * 500}
		}
		var blocks []string
		for place := range 4 {
			locations = append(locations, fmt.Sprintf(`{"LocationId": "location.%d.%d", "At": [%d, 0, %d]}`,
				i, place, centre[0]+dice.IntN(28)-14, centre[1]+dice.IntN(28)-14))
		}
		for hour := range 24 * 60 / blockMinutes {
			blocks = append(blocks, fmt.Sprintf(`{"BlockId": "block.%c", "Activity": %q, "LocationId": "location.%d.%d", "StartTime": "%02d:00", "EndTime": "%02d:00"}`,
				'a'+hour, []string{"Work", "Sit", "Socialise", "Idle"}[hour%4], i, hour%4, hour, hour+1))
		}
		files[fmt.Sprintf("Schedules/%d.json", i)] = &fstest.MapFile{Data: fmt.Appendf(nil,
			`{"ScheduleId": "schedule.%d", "NpcId": "npc.%d", "bRequireFullDayCoverage": true, "Blocks": [%s]}`, i, i, strings.Join(blocks, ","))}
	}
	files["Locations/All.json"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"Locations": [%s]}`, strings.Join(locations, ","))}
	return files
}

// town is a world of awake townsfolk, and maybe distant ones.
type town struct {
	*throng.World
	distant []throng.ID
	bytes   float64 // for each distant one
	total   time.Duration
	ticks   int
	changes []float64 // microseconds of each tick at which the blocks changed
}

func newTown(content *throng.Content, distant int) (*town, error) {
	w, err := content.NewWorld(throng.Config{Seed: 1, Workers: 1, WakeRadius: 150})
	if err != nil {
		return nil, err
	}
	t := &town{World: w, distant: make([]throng.ID, 0, distant)}
	_, err = w.AddPlayer(throng.Player{Name: "ada"})
	err = cmp.Or(err, w.Feed(throng.SetTime{Hour: 7.5}))
	add := func(schedule, count int) (ids []throng.ID) {
		folk := make([]throng.Townsperson, count)
		for i := range folk {
			folk[i] = throng.Townsperson{Schedule: fmt.Sprint("schedule.", schedule), Name: fmt.Sprintf("folk#%d", schedule*count+i)}
		}
		ids, problem := w.SpawnTownsfolk(folk...)
		err = cmp.Or(err, problem)
		w.Step()
		return ids
	}
	settle := func() float64 {
		for range 600 { // the room that the spawn events took is given back
			w.Step()
		}
		return liveHeap()
	}
	for i := range nearSchedules {
		add(i, awakeFolk/nearSchedules)
	}
	before := settle()
	for i := range farSchedules {
		t.distant = append(t.distant, add(nearSchedules+i, distant/farSchedules)...)
	}
	t.bytes = (settle() - before) / float64(distant)
	return t, err
}

// run takes some steps, and times them.
func (t *town) run(ticks int) error {
	for range ticks {
		start := time.Now()
		events := t.Step()
		took, blocks := time.Since(start), 0
		t.total, t.ticks = t.total+took, t.ticks+1
		for i := range events {
			switch events[i].Kind {
			case throng.BlockEvent:
				blocks++
			case throng.FaultEvent, throng.AppearEvent, throng.VanishEvent, throng.StuckEvent:
				return fmt.Errorf("the town had an event of the kind %s", events[i].Kind)
			}
		}
		if blocks == awakeFolk {
			t.changes = append(t.changes, micros(took))
		} else if blocks > 0 {
			return fmt.Errorf("%d blocks changed in one tick, and not %d", blocks, awakeFolk)
		}
	}
	return nil
}

// ask returns the milliseconds that it takes to learn the block and the place of some distant NPCs, picked at random.
func (t *town) ask(dice *rand.Rand) (float64, error) {
	start := time.Now()
	for range askedFolk {
		routine, _ := t.Routine(t.distant[dice.IntN(len(t.distant))])
		if !routine.Distant || routine.Spot.X < 1000 || routine.Block == "" {
			return 0, fmt.Errorf("a distant NPC answered %+v", routine)
		}
	}
	return micros(time.Since(start)) / 1000, nil
}

func measureTown(_ string, repeats int) ([]row, error) {
	content, err := (&throng.Loader{Packs: []string{"town"}, Files: map[string]fs.FS{"town": townPack()}}).Load()
	if err != nil {
		return nil, err
	}
	alone, err := newTown(content, 0)
	if err != nil {
		return nil, err
	}
	crowded, err := newTown(content, distantFolk)
	if err != nil {
		return nil, err
	}
	var means, meansAlone, meanRatios, changes, changesAlone, changeRatios, asks []float64
	dice := rand.New(rand.NewPCG(2, 2))
	for range repeats {
		for _, t := range []*town{alone, crowded} {
			t.total, t.ticks, t.changes = 0, 0, nil
		}
		// In turns, so that both meet the same noise.
		for range townHours * blockMinutes / 10 {
			if err := cmp.Or(alone.run(10*ticksASecond), crowded.run(10*ticksASecond)); err != nil {
				return nil, err
			}
		}
		asked, err := crowded.ask(dice)
		if err != nil || len(crowded.changes) != townHours {
			return nil, cmp.Or(err, fmt.Errorf("the blocks changed %d times", len(crowded.changes)))
		}
		mean, meanAlone := micros(crowded.total)/float64(crowded.ticks), micros(alone.total)/float64(alone.ticks)
		means, meansAlone, meanRatios = append(means, mean), append(meansAlone, meanAlone), append(meanRatios, mean/meanAlone)
		changes, changesAlone = append(changes, crowded.changes...), append(changesAlone, alone.changes...)
		changeRatios, asks = append(changeRatios, median(crowded.changes)/meanAlone), append(asks, asked)
	}
	us := func(what string, values []float64) string { return fmt.Sprintf("%s%.0f µs", what, median(values)) }
	return []row{
		{"The town: the mean tick, with a million distant", us("", means), us("without them, ", meansAlone), median(meanRatios), 1.25, "×"},
		{"The town: the tick on which every block changes", us("", changes), us("the mean tick without them, ", meansAlone), median(changeRatios), 3, "×"},
		{"The town: the same tick", us("", changes), us("that tick without them, ", changesAlone), median(changes) / median(changesAlone), 0, "×"},
		{"The town: live heap, for each distant NPC", fmt.Sprintf("%.0f bytes", crowded.bytes), "", crowded.bytes, 256, " bytes"},
		{"The town: asking where 10,000 distant NPCs are", fmt.Sprintf("%.1f ms", median(asks)), "", median(asks), 0, " ms"},
	}, nil
}
