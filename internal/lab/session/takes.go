package session

import (
	"errors"
	"os"
	"slices"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
)

// take is a recording, and the content that it runs with.
type take struct {
	content     *content.Content
	file        *os.File
	temporary   bool
	recorder    *replay.Recorder // while it is being written
	first, last int64            // the last only of one that was opened
}

// record writes to a temporary file, so that a long session takes no more memory than a short one.
func record(w *engine.World, origin replay.Origin) (*take, error) {
	file, err := os.CreateTemp("", "throng-*.rec")
	if err != nil {
		return nil, err
	}
	t := &take{content: w.Content, file: file, temporary: true, first: w.Tick()}
	if t.recorder, err = replay.Record(w, file, origin); err != nil {
		return nil, errors.Join(err, t.close())
	}
	return t, nil
}

func opened(path string, c *content.Content) (*take, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	t := &take{content: c, file: file}
	r, err := t.read()
	if err != nil {
		return nil, errors.Join(err, t.close())
	}
	t.first, t.last = r.First, r.Last
	return t, nil
}

func (t *take) close() error {
	if err := t.file.Close(); err != nil || !t.temporary {
		return err
	}
	return os.Remove(t.file.Name())
}

// read returns all that has been recorded. That stays as it is, whatever is written later.
func (t *take) read() (*replay.Recording, error) {
	if t.recorder != nil {
		if err := t.recorder.Flush(); err != nil {
			return nil, err
		}
	}
	info, err := t.file.Stat()
	if err != nil {
		return nil, err
	}
	return replay.Read(t.file, info.Size())
}

func (t *take) seek(tick int64) (*replay.Player, error) {
	r, err := t.read()
	if err != nil {
		return nil, err
	}
	return r.Seek(t.content, tick, 0)
}

func (s *Session) takeAt(tick int64) *take {
	i := len(s.takes) - 1
	for i > 0 && s.takes[i].first > tick {
		i--
	}
	return s.takes[i]
}

// Recording returns what has been recorded around a tick, up to the head or the next reload, and the content to play it with.
// It is the caller's own, and can be played while the session goes on.
func (s *Session) Recording(tick int64) (*replay.Recording, *content.Content, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	t := s.takeAt(tick)
	r, err := t.read()
	return r, t.content, err
}

// Show shows the world as it stood before a tick. Beyond the last, that is the head.
func (s *Session) Show(tick int64) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.seek(tick)
}

func (s *Session) seek(tick int64) (err error) {
	const nearby = 300 // ticks that are sooner played than a snapshot is loaded
	tick = max(s.takes[0].first, min(tick, s.last()))
	t, p := s.takeAt(tick), s.past
	switch {
	case s.live != nil && tick == s.last():
		p = nil
	case p != nil && t == s.of && tick >= p.World.Tick() && tick-p.World.Tick() < nearby:
		for p.World.Tick() < tick && err == nil {
			_, err = p.Step()
		}
		if err == nil {
			break
		}
		fallthrough
	default:
		if p, err = t.seek(tick); err != nil {
			return err
		}
	}
	s.past, s.of = p, t
	jump(s.watchers, s.shown())
	return nil
}

// ErrRecording says that a session only plays what has happened.
var ErrRecording = errors.New("this is a recording, in which nothing can be changed")

// act changes the head, and shows it. What is refused does neither.
// A paused session then takes the tick in which that counts. One that plays keeps its pace, however much is done.
func (s *Session) act(do func() error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.live == nil {
		return ErrRecording
	}
	before := s.live.Added()
	err := do()
	if errors.Is(err, scenario.ErrTooLate) {
		if s.toHead(); s.playing {
			s.early++
		}
		if err = s.step(); err == nil {
			err = do()
		}
	}
	if s.live.Added() > before {
		if s.toHead(); !s.playing {
			s.stop(s.step())
		}
	}
	return err
}

func (s *Session) toHead() {
	if s.past != nil {
		s.past = nil
		jump(s.watchers, s.shown())
	}
}

// Ask runs a function on the scenario at the head. It must change nothing.
func (s *Session) Ask(ask func(*scenario.Live)) error {
	return s.act(func() error {
		ask(s.live)
		return nil
	})
}

// Perform takes a step of a scenario's script at the head, as [scenario.Live.Perform] does.
func (s *Session) Perform(step string) error {
	return s.act(func() error { return s.live.Perform(step) })
}

// Bring adds an entry of a scenario's cast at the head, as [scenario.Live.Bring] does.
func (s *Session) Bring(list, entry string) error {
	return s.act(func() error { return s.live.Bring(list, entry) })
}

// Scenario returns the text of one that does what has been done.
func (s *Session) Scenario() (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.live == nil {
		return "", ErrRecording
	}
	return s.live.Text(), nil
}

// MaxReloads is how many reloads the past reaches back over, since each holds a whole content.
const MaxReloads = 20

func (s *Session) forget(take int) {
	_ = s.takes[take].close() // the reload has worked all the same
	s.takes = slices.Delete(s.takes, take, take+1)
}

// Contents returns those that the head and its past run with, which must stay open.
func (s *Session) Contents() (list []*content.Content) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, t := range s.takes {
		list = append(list, t.content)
	}
	return list
}

// Reload has the head carry on with other content. The past stays as it was.
// If it fails, nothing has changed.
func (s *Session) Reload(c *content.Content) (*engine.Changes, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.live == nil {
		return nil, ErrRecording
	}
	old, w := s.takes[len(s.takes)-1], s.live.World()
	recording, err := old.read()
	if err != nil {
		return nil, err
	}
	changes, err := s.live.Reload(c)
	if err != nil {
		return nil, err
	}
	next, err := record(w, recording.Origin)
	if err != nil {
		s.stop(err)
		return nil, err
	}
	old.recorder, s.takes = nil, append(s.takes, next)
	if old.first == next.first { // no tick was taken with it
		s.forget(len(s.takes) - 2)
	}
	for len(s.takes) > MaxReloads+1 && (s.past == nil || s.of != s.takes[0]) {
		s.forget(0)
	}
	if jump(s.chroniclers, w); s.past == nil {
		jump(s.watchers, w)
	}
	return changes, nil
}
