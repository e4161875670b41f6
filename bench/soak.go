package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/throng/throng"
	api "github.com/throng/throng/api/throng/v1"
)

var soakFor = flag.Duration("soak", 10*time.Minute, "the `time` that the soak takes; below 8m its journal and its memory of requests are still filling")

const (
	churnNPCs  = 20 // come and die in each second
	mostGrowth = 1.1
)

// churn has bodies and watchers come and go in each second.
type churn struct {
	*host
	dice           *rand.Rand
	doomed         []uint64
	leaver         uint64
	deaths, frames atomic.Int64
}

func (c *churn) onFrame(frame *api.Frame) {
	for _, e := range frame.GetEvents() {
		if e.GetKind() == "death" {
			c.deaths.Add(1)
		}
	}
}

func (c *churn) turn(second int) error {
	tick, player := int64(firstSecond+second)*ticksASecond, c.dice.IntN(visitorCount)
	at, old := onWire(c.visitors.at(player, tick)), c.visitors.players[player]
	inputs := []*api.Input{
		{Input: &api.Input_Spawn{Spawn: &api.Spawn{Role: []string{"Sheep", "Wolf_Black"}[second%2], Name: fmt.Sprint("guest", second), At: at, Count: churnNPCs, Spread: 20, Health: 1e6}}},
		{Input: &api.Input_AddPlayer{AddPlayer: &api.AddPlayer{Name: fmt.Sprint("newcomer", second), At: at, Health: 1e9}}},
	}
	for _, id := range c.doomed {
		inputs = append(inputs, hit(throng.ID(id), old, 1e7))
	}
	if c.leaver != 0 { // the stream has not named it for a second
		inputs = append(inputs, &api.Input{Input: &api.Input_Remove{Remove: &api.Remove{Who: c.leaver}}})
	}
	answer, err := c.send(fmt.Sprint("churn ", second), inputs...)
	if err != nil {
		return err
	}
	joined := throng.ID(answer.GetSpawned()[1].GetIds()[0])
	c.mutex.Lock()
	c.doomed, c.leaver, c.visitors.players[player] = answer.GetSpawned()[0].GetIds(), uint64(old), joined
	c.mutex.Unlock()

	watch, stay := &api.WatchRequest{World: worldName, Interest: around(joined)}, time.Duration(1+c.dice.IntN(10))*time.Second
	if second%60 == 31 { // it has been away, and is told the past from a replay
		watch.FromTick = new(answer.GetTick() - ticksASecond/2)
	}
	c.start(func() error {
		ctx, leave := context.WithCancel(c.ctx)
		defer time.AfterFunc(stay, leave).Stop()
		return c.watch(ctx, watch, func(*api.Frame) { c.frames.Add(1) })
	})
	return nil
}

func measureSoak(base string, _ int) ([]row, error) {
	seconds := int(*soakFor / time.Second)
	if seconds < 10 {
		return nil, errors.New("-soak is at least 10s")
	}
	s, remove, err := newStage(base)
	if err != nil {
		return nil, err
	}
	defer remove()
	var readings []reading
	c := &churn{dice: rand.New(rand.NewPCG(5, 5))}
	if err := s.host(manner{onFrame: c.onFrame}, func(h *host) error {
		c.host = h
		for began := time.Now().Add(settling); len(readings) < seconds; {
			time.Sleep(time.Until(began.Add(time.Duration(len(readings)) * time.Second)))
			r, err := h.read()
			if err := cmp.Or(err, c.turn(len(readings))); err != nil {
				return err
			} else if readings = append(readings, r); len(readings)%(seconds/10) == 0 {
				tenth := readings[len(readings)-seconds/10:]
				fmt.Printf("To second %d: %.1f MB live, %.1f MB resident, %.1f MB on the disk, %.0f goroutines, %.0f NPCs\n", len(readings),
					megabytes(tenth, liveBytes), megabytes(tenth, residentBytes), megabytes(tenth, folderBytes), r["go_goroutines"], r["throng_npcs"])
			}
		}
		return nil
	}); err != nil {
		return nil, err
	}
	whole := span{readings[0], readings[seconds-1]}
	if int(c.deaths.Load()) < seconds*churnNPCs/2 || int(c.frames.Load()) < seconds*ticksASecond || whole.to[liveBytes] == 0 {
		return nil, fmt.Errorf("there were only %d deaths, %d frames for passing watchers and %v live bytes", c.deaths.Load(), c.frames.Load(), whole.to[liveBytes])
	}
	early, late := readings[seconds*3/10:seconds*5/10], readings[seconds*8/10:]
	growth := func(work, name string) row {
		before, after := megabytes(early, name), megabytes(late, name)
		return row{work, fmt.Sprintf("%.1f MB", after), fmt.Sprintf("earlier, %.1f MB", before), after / before, mostGrowth, "×"}
	}
	return []row{
		growth("The soak's last fifth: the server's live heap", liveBytes), growth("Its resident memory", residentBytes), growth("Its data folder", folderBytes),
		figure("Its processor time for a tick", whole.microsATick()/1000, 0, " ms"), figure("Its ticks", whole.aSecond(ticksTaken), 0, " a second"),
	}, whole.checkFrames(1)
}

// megabytes returns the median of a metric.
func megabytes(readings []reading, name string) float64 {
	var values []float64
	for _, r := range readings {
		values = append(values, r[name]/1e6)
	}
	return median(values)
}
