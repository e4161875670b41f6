package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/server"
)

const (
	settling       = 2 * time.Second
	snapshotPeriod = server.DefaultSnapshotEvery
	// leastRate is the ticks a second of a world that keeps real time, give or take the ticks at the edges.
	leastRate = 29.5
	// sideRounds is the most rounds for the ratios that have no target.
	sideRounds = 3
)

// onePeriod reads before and after the ticks from one snapshot to the next. A world that falls behind takes longer over them.
func onePeriod(read func() (reading, error)) (s span, err error) {
	time.Sleep(settling)
	s.from, err = read()
	for left := snapshotPeriod; err == nil && left > snapshotPeriod/100; {
		time.Sleep(left)
		s.to, err = read()
		if left = snapshotPeriod - time.Duration(s.to[ticksTaken]-s.from[ticksTaken])*time.Second/ticksASecond; s.to[clockSeconds] > s.from[clockSeconds]+60 {
			err = errors.New("the world has all but stopped")
		}
	}
	return s, err
}

func (s stage) embedded() (span, error) {
	game, err := startChild("embed", s.base, s.save)
	if err != nil {
		return span{}, err
	}
	period, err := onePeriod(game.read)
	return period, game.stop(err)
}

func (s stage) served(m manner) (period span, err error) {
	err = s.host(m, func(h *host) (err error) {
		period, err = onePeriod(h.read)
		if err == nil && (period.from[snapshotBytes] != 0 || period.to[snapshotBytes] == 0) {
			return errors.New("the snapshot did not fall in the time that was measured")
		}
		return cmp.Or(err, period.checkFrames(map[bool]float64{false: 1, true: visitorCount}[m.watchEach]))
	})
	return period, err
}

func (s span) checkFrames(watches float64) error {
	if frames, moves := s.per(framesSeen, ticksTaken), s.per(movesSeen, ticksTaken); frames < 0.95*watches || moves < herdSize/10 {
		return fmt.Errorf("for each tick the host got only %.2f frames and %.0f moves", frames, moves)
	}
	return nil
}

// spans is those of the rounds.
type spans []span

func (list spans) each(figure func(span) float64) (figures []float64) {
	for _, s := range list {
		figures = append(figures, figure(s))
	}
	return figures
}

func (list spans) aSecond(count string) []float64 {
	return list.each(func(s span) float64 { return s.aSecond(count) })
}

func figure(work string, value, most float64, unit string) row {
	return row{work, fmt.Sprintf("%.2f%s", value, unit), "", value, most, unit}
}

func measureServe(base string, repeats int) (rows []row, err error) {
	s, remove, err := newStage(base)
	if err != nil {
		return nil, err
	}
	defer remove()
	ways := []struct {
		work string
		manner
		most    float64
		periods spans
	}{
		{work: "The herd and 200 players, served: processor time for a tick", most: 1.5},
		{work: "The same when ephemeral", manner: manner{ephemeral: true}},
		{work: "The same when the host steps it", manner: manner{stepped: true}},
		{work: "The same with a watch for each player", manner: manner{watchEach: true}},
	}
	var embedded spans
	for round := range repeats {
		period, err := s.embedded()
		embedded = append(embedded, period)
		for i := 0; i < len(ways) && err == nil && (i == 0 || round < sideRounds); i++ {
			period, err = s.served(ways[i].manner)
			ways[i].periods = append(ways[i].periods, period)
		}
		if err != nil {
			return nil, err
		}
	}
	peer, durable := embedded.each(span.microsATick), ways[0].periods
	fmt.Printf("Embedded, the rounds took %.0f µs a tick\n", peer)
	for _, w := range ways {
		ours := w.periods.each(span.microsATick)
		fmt.Printf("%s: %.0f µs, %.1f ticks and %.0f moves a second\n", w.work, ours, median(w.periods.aSecond(ticksTaken)), median(w.periods.aSecond(movesSeen)))
		rows = append(rows, row{w.work, inMillis("", ours), inMillis("embedded, ", peer), ratio(ours, peer), w.most, "×"})
	}
	rows = append(rows,
		figure("The served world's ticks, in its slowest round", slices.Min(durable.aSecond(ticksTaken)), -leastRate, " a second"),
		figure("From the server to the host", median(durable.aSecond(bytesIn))/1e6, 0, " MB/s"),
		figure("From the host to the server", median(durable.aSecond(bytesOut))/1e6, 0, " MB/s"),
		figure("Into the journal, with snapshots", median(durable.aSecond(folderBytes))/1e6, 0, " MB/s"),
		figure("Its records", median(durable.aSecond(journalWrites)), 0, " a second"))
	for _, kind := range []string{"durable", "ephemeral"} {
		toEvent, toAnswer, err := s.delays(kind == "ephemeral")
		if err != nil {
			return nil, err
		}
		rows = append(rows, tail("From a hit to its event, "+kind, toEvent), tail("From a hit to its acknowledgement, "+kind, toAnswer))
	}
	return rows, nil
}

func tail(work string, delays []float64) row {
	slices.Sort(delays)
	return row{work + ": the 99th percentile", inMillis("the median is ", delays), "", delays[len(delays)*99/100] / 1000, 0, " ms"}
}

// delays sends hits at random moments, whether or not the last has been answered. It returns the microseconds to each one's event and answer.
func (s stage) delays(ephemeral bool) (toEvent, toAnswer []float64, err error) {
	const (
		samples, aSecond = 1200, 40
		telling          = usualDamage + 2
	)
	var mutex sync.Mutex
	sent := map[uint64]time.Time{} // by victim
	note := func(list *[]float64, victim uint64) {
		mutex.Lock()
		defer mutex.Unlock()
		*list = append(*list, micros(time.Since(sent[victim])))
	}
	err = s.host(manner{ephemeral: ephemeral, onFrame: func(frame *api.Frame) {
		for _, e := range frame.GetEvents() {
			if e.GetKind() == "damage" && e.GetFields().GetFields()["amount"].GetNumberValue() == telling {
				note(&toEvent, e.GetWho())
			}
		}
	}}, func(h *host) error {
		dice, due := rand.New(rand.NewPCG(4, 4)), time.Now().Add(settling)
		for i, victim := range s.npcs[:samples] {
			due = due.Add(time.Duration(dice.ExpFloat64() / aSecond * float64(time.Second)))
			time.Sleep(time.Until(due))
			mutex.Lock()
			sent[uint64(victim)] = time.Now()
			mutex.Unlock()
			h.start(func() error {
				_, err := h.send(fmt.Sprint("hit ", i), hit(victim, s.players[i%visitorCount], telling))
				note(&toAnswer, uint64(victim))
				return err
			})
		}
		time.Sleep(settling)
		_, err := h.read()
		return err
	})
	if err == nil && (len(toEvent) != samples || len(toAnswer) != samples) {
		err = fmt.Errorf("%d hits had %d events and %d answers", samples, len(toEvent), len(toAnswer))
	}
	return toEvent, toAnswer, err
}
