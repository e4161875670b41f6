// Package session runs a scenario, or plays a recording, in real time for someone who watches it.
//
// The head is the furthest that the world has come. It is recorded, so any earlier tick can be shown in its place.
// A Session is safe for concurrent use. What it hands to a function holds only until that returns.
package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/replay"
	"github.com/throng/throng/internal/lab/scenario"
	"github.com/throng/throng/internal/world"
)

// MaxSpeed is the most seconds that are simulated in one.
const MaxSpeed = 64

// Session is one world and its past.
type Session struct {
	mutex timedLock
	name  string
	live  *scenario.Live // nil for a recording
	ahead *replay.Player // of a recording, until it has been played through once for the chroniclers
	takes []*take        // one for each content that it has run with, oldest first
	proof *replay.Player // the same, and afterwards too
	past  *replay.Player // what is shown, unless that is the head
	of    *take          // and its take

	playing bool
	speed   float64
	early   int   // ticks that were taken before they were due
	err     error // that stopped it
	wake    chan struct{}

	watchers, chroniclers []*Watcher
}

// Watcher is told of a world between its steps, with the session locked. It must be quick, and change nothing. Either part may be nil.
type Watcher struct {
	// Jump says that this world, at this tick, does not follow from what was seen before.
	Jump func(*engine.World)
	See  func(*engine.World, []world.Event)
}

// Play returns a paused session of a scenario. [Session.Run] drives it.
func Play(ctx context.Context, s *scenario.Scenario, o scenario.Options, origin replay.Origin) (*Session, error) {
	live, err := s.Start(ctx, o)
	if err != nil {
		return nil, err
	}
	first, err := record(live.World(), origin)
	if err != nil {
		return nil, err
	}
	return &Session{name: s.Name, live: live, takes: []*take{first}, speed: 1, wake: make(chan struct{}, 1)}, nil
}

// Open returns a paused session of the recording at a path.
func Open(name, path string, c *content.Content) (*Session, error) {
	t, err := opened(path, c)
	if err != nil {
		return nil, err
	}
	s := &Session{name: name, takes: []*take{t}, speed: 1, wake: make(chan struct{}, 1)}
	if s.ahead, err = t.seek(t.first); err == nil {
		s.proof, err = s.ahead, s.seek(t.first)
	}
	if err != nil {
		return nil, errors.Join(err, t.close())
	}
	return s, nil
}

// Close removes what it has recorded. Call it once [Session.Run] has returned.
func (s *Session) Close() (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, t := range s.takes {
		err = errors.Join(err, t.close())
	}
	return err
}

func (s *Session) shown() *engine.World {
	if s.past != nil {
		return s.past.World
	}
	return s.live.World()
}

func (s *Session) last() int64 {
	if s.live != nil {
		return s.live.World().Tick()
	}
	return s.takes[0].last
}

// Look runs a function on the world that is shown. It must change nothing.
func (s *Session) Look(look func(*engine.World)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	look(s.shown())
}

// Watch has a watcher follow what is shown, until what it returns is called.
func (s *Session) Watch(w Watcher) (stop func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.watchers = append(s.watchers, &w)
	jump([]*Watcher{&w}, s.shown())
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.watchers = slices.DeleteFunc(s.watchers, func(other *Watcher) bool { return other == &w })
	}
}

// Chronicle has a watcher told of every tick once, in order, whatever is shown. Call it before [Session.Run].
func (s *Session) Chronicle(w Watcher) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.chroniclers = append(s.chroniclers, &w); s.live != nil {
		jump([]*Watcher{&w}, s.live.World())
	} else if s.ahead != nil {
		jump([]*Watcher{&w}, s.ahead.World)
	}
}

func jump(watchers []*Watcher, w *engine.World) {
	for _, watcher := range watchers {
		if watcher.Jump != nil {
			watcher.Jump(w)
		}
	}
}

func tell(watchers []*Watcher, w *engine.World, events []world.Event) {
	for _, watcher := range watchers {
		if watcher.See != nil {
			watcher.See(w, events)
		}
	}
}

// Status is where a session stands.
type Status struct {
	Name      string `json:"name"`
	Recording bool   `json:"recording"` // nothing can be done in it
	// Any tick from First to Last can be shown. The chroniclers have been told of those up to Known.
	First   int64   `json:"first"`
	Last    int64   `json:"last"`
	Known   int64   `json:"known"`
	Tick    int64   `json:"tick"`
	Live    bool    `json:"live"` // the head is shown
	Playing bool    `json:"playing"`
	Speed   float64 `json:"speed"`
	Rate    float64 `json:"rate"` // ticks a second

	Hour    float64 `json:"hour"`
	Date    string  `json:"date"`
	Weather string  `json:"weather"`
	Error   string  `json:"error,omitempty"` // that has stopped it
}

// Status returns that of the moment.
func (s *Session) Status() Status {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w := s.shown()
	status := Status{Name: s.name, Recording: s.live == nil, First: s.takes[0].first, Last: s.last(), Known: s.last(), Tick: w.Tick(), Live: s.past == nil,
		Playing: s.playing, Speed: s.speed, Rate: w.TickRate(), Hour: w.Hour(), Date: w.Content.Calendar().Date(w.Day()).String(), Weather: w.Word(w.Weather())}
	if s.ahead != nil {
		status.Known = s.ahead.World.Tick()
	}
	if s.err != nil {
		status.Error = s.err.Error()
	}
	return status
}

// SetPace pauses it or lets it play, at some seconds for each real one.
func (s *Session) SetPace(playing bool, speed float64) error {
	if !(speed >= 1.0/MaxSpeed && speed <= MaxSpeed) {
		return errors.New("the speed is from 1/64 to 64")
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.playing, s.speed, s.err = playing, speed, nil; !playing {
		s.early = 0
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return nil
}

// Run keeps the pace until the context ends. A world that is too slow for it falls behind, and never hurries afterwards.
func (s *Session) Run(ctx context.Context) {
	const mostBehind = 100 * time.Millisecond
	var last time.Time // when the last tick was due
	for ctx.Err() == nil {
		now := time.Now()
		every, took, busy := s.turn(now.Sub(last))
		if took {
			if last = last.Add(every); now.Sub(last) > mostBehind {
				last = now
			}
		}
		var alarm <-chan time.Time
		if busy {
			continue
		} else if every > 0 {
			alarm = time.After(time.Until(last.Add(every)))
		}
		select {
		case <-alarm:
		case <-s.wake:
		case <-ctx.Done():
		}
	}
}

// turn takes a tick if the last is long enough ago. It returns the time between two, or 0 while it is paused, and whether there is more to do meanwhile.
func (s *Session) turn(since time.Duration) (every time.Duration, took, busy bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer func() { // nothing above this goroutine would catch it
		if fault := recover(); fault != nil {
			s.ahead = nil
			s.stop(fmt.Errorf("a fault in Throng: %v", fault))
		}
	}()
	if s.ahead != nil {
		if err := show(s.ahead.World, s.ahead.Step, s.chroniclers); err != nil {
			if s.ahead = nil; !errors.Is(err, replay.ErrEnd) {
				s.err = err
			}
		}
	}
	if s.playing {
		every = time.Duration(float64(time.Second) / s.speed / s.shown().TickRate())
		if took = since >= every; took && s.early > 0 {
			s.early--
		} else if took {
			s.stop(s.step())
		}
	}
	return every, took, s.ahead != nil
}

// show takes a step of a world, and tells of it unless it has failed to come about.
func show(w *engine.World, step func() ([]world.Event, error), audiences ...[]*Watcher) error {
	before := w.Tick()
	events, err := step()
	if w.Tick() > before {
		for _, watchers := range audiences {
			tell(watchers, w, events)
		}
	}
	return err
}

func (s *Session) stop(err error) {
	if s.playing = s.playing && err == nil; err != nil && !errors.Is(err, replay.ErrEnd) {
		s.err = err
	}
}

// step shows the next tick.
func (s *Session) step() error {
	if s.past != nil {
		next := s.past.World.Tick() + 1
		if s.live != nil && (next >= s.last() || s.takeAt(next) != s.of) {
			return s.seek(next)
		}
		err := show(s.past.World, s.past.Step, s.watchers)
		if errors.Is(err, replay.ErrEnd) && s.live != nil { // more has been recorded since
			return s.seek(next)
		}
		return err
	}
	return show(s.live.World(), func() ([]world.Event, error) {
		events, err := s.live.Step()
		return events, errors.Join(err, s.takes[len(s.takes)-1].recorder.See(events))
	}, s.chroniclers, s.watchers)
}

// Step pauses, and shows the next tick.
func (s *Session) Step() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.playing = false
	if err := s.step(); !errors.Is(err, replay.ErrEnd) {
		return err
	}
	return nil
}
