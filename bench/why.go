package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/why"
)

const anHour = 3600

func measureWhy(_ string, repeats int) (_ []row, err error) {
	folder, err := os.MkdirTemp("", "throng-bench")
	if err != nil {
		return nil, err
	}
	defer func() { err = cmp.Or(err, os.RemoveAll(folder)) }()
	path := filepath.Join(folder, "hour.rec")
	if _, _, err := recordRun(theDemo, "Demo", anHour, path); err != nil {
		return nil, err
	}
	times, err := inTurns(repeats, withRecording(path, replayAll), withRecording(path, askAtTheEnd))
	if err != nil {
		return nil, err
	}
	return []row{{"A why at the end of an hour of the demo", inMillis("", times[1]), inMillis("replaying the hour, ", times[0]), ratio(times[0], times[1]), -30, "× faster"}}, nil
}

// withRecording is a work that begins, as a command does, with opening the recording and loading the content.
func withRecording(path string, use func(*replay.Recording, *content.Content) error) work {
	return timed(func() error {
		c, err := content.Open(theDemo)
		if err != nil {
			return err
		}
		r, err := replay.Open(path)
		if err != nil {
			return err
		}
		return cmp.Or(use(r, c), r.Close())
	})
}

func replayAll(r *replay.Recording, c *content.Content) error {
	p, err := r.Seek(c, r.First, 1)
	for err == nil && p.Parted == nil {
		_, err = p.Step()
	}
	if errors.Is(err, replay.ErrEnd) {
		return nil
	}
	return cmp.Or(err, errors.New("the replay parted from the recording"))
}

// askAtTheEnd asks at the worst time of the last half minute, that which is farthest from the snapshot that it needs.
func askAtTheEnd(r *replay.Recording, c *content.Content) error {
	answer, err := why.Ask(r, c, why.Question{Who: "wolf#1", Tick: r.Last - 11*ticksASecond, Not: "Combat"}, 1)
	if err == nil && len(answer.Minds) == 0 {
		return fmt.Errorf("%s decided nothing", answer.Who)
	}
	return err
}
