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
	loaded, err := content.Open(theDemo)
	if err != nil {
		return nil, err
	}
	times, err := inTurns(repeats, withRecording(path, loaded, replayAll), withRecording(path, loaded, askAtTheEnd), withRecording(path, nil, askAtTheEnd))
	if err != nil {
		return nil, err
	}
	hour := inMillis("replaying the hour, ", times[0])
	return []row{
		{"A why at the end of an hour of the demo", inMillis("", times[1]), hour, ratio(times[0], times[1]), -30, "× faster"},
		{"The same, with loading the content first", inMillis("", times[2]), hour, ratio(times[0], times[2]), -30, "× faster"},
	}, nil
}

// withRecording is a work that begins with opening the recording and, if none is given, the content.
func withRecording(path string, loaded *content.Content, use func(*replay.Recording, *content.Content) error) work {
	return timed(func() (err error) {
		c := loaded
		if c == nil {
			c, err = content.Open(theDemo)
		}
		r, openErr := replay.Open(path)
		if err = cmp.Or(err, openErr); err != nil {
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
	answer, err := why.Ask(r, c, why.Question{Who: "wolf#1", Tick: r.Last - 11*ticksASecond, Not: "Feed"}, 1)
	if err == nil && len(answer.Minds) == 0 {
		return fmt.Errorf("%s decided nothing", answer.Who)
	}
	return err
}
