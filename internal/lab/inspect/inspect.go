// Package inspect follows one body of a session for someone who watches it: what its files make of it, what it keeps in mind, and why it does as it does.
//
// A world that stands before a tick is explained by the tick before. While it plays, a [why.Watch] explains some of its ticks.
// Any other is replayed from the session's recording, outside its lock.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/lab/session"
	"github.com/throng/throng/internal/lab/why"
	"github.com/throng/throng/internal/trace"
	"github.com/throng/throng/internal/world"
)

const (
	pollEvery   = 30 * time.Millisecond  // the session is looked at
	liveEvery   = 150 * time.Millisecond // a world that plays is explained
	replayEvery = time.Second            // or, without the seat, replayed
	// A change of state is looked for in at most so many stretches between snapshots, and in so many of those times the bodies.
	mostStretches, mostWork = 20, 4000
	large                   = 2000 // NPCs, which take seconds to replay
)

// View is how a body stands at a tick.
type View struct {
	Tick int64 `json:"tick"` // the world stands before it
	Card *Card `json:"card"` // nil if the body is not in the world
	// Answer is about the tick before. It is nil for a player, and if that tick was not taken with these files.
	Answer *why.Answer `json:"answer"`
	// Links names the further goals of the answer that are worth reading, the best first.
	Links []string `json:"links,omitempty"`
	// Born says that the answer looks back as far as the body's spawn.
	Born bool `json:"born,omitempty"`
	// Replaying says that the answer is yet to come. Such a view has no tick.
	Replaying bool `json:"replaying,omitempty"`
	// Design is set in the first view, and when the body has another.
	Design *Design `json:"design,omitempty"`
	Error  string  `json:"error,omitempty"`
}

// Inspector follows one body. Only one at a time may have a session's seat, since a world has one follower: any other replays.
type Inspector struct {
	session *session.Session
	id      world.ID
	seat    *sync.Mutex
	leave   func() // the seat, while it has that

	// Under the session's lock.
	watch  *why.Watch
	asked  string
	latest *sight

	not        string
	sent       *sight
	sentAt     time.Time
	sentDesign *Design
	unfinished bool // what was sent has yet to be looked back from in full
	species    *world.Species
	design     *Design
	earlier    map[int64]*why.Answer // by the tick that they end before
}

// sight is a view in the making.
type sight struct {
	View
	content *content.Content
	not     string
	bodies  int
}

// New returns an inspector, which costs the session nothing until it runs.
func New(s *session.Session, id world.ID, seat *sync.Mutex) *Inspector {
	return &Inspector{session: s, id: id, seat: seat, earlier: map[int64]*why.Answer{}}
}

// Run sends a view whenever there is another, until the context ends. It takes what to ask "why not" about from a channel.
func (in *Inspector) Run(ctx context.Context, not string, nots <-chan string, send func(*View)) {
	defer func() {
		if in.leave != nil {
			in.leave()
		}
	}()
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for in.not = not; ctx.Err() == nil; {
		if err := in.poll(ctx, send); err != nil && ctx.Err() == nil {
			send(&View{Error: err.Error()})
		}
		select {
		case in.not = <-nots:
		case <-poll.C:
		case <-ctx.Done():
		}
	}
}

func (in *Inspector) sit() {
	if in.leave != nil || !in.seat.TryLock() {
		return
	}
	unfollow := func(*engine.World) {
		if in.watch != nil {
			in.watch.Stop()
		}
		in.watch, in.latest = nil, nil
	}
	stop := in.session.Watch(session.Watcher{See: in.see, Jump: func(w *engine.World) {
		if unfollow(w); classOf(w, in.id) == world.NPC {
			in.watch = why.NewWatch(w, in.id)
		}
	}})
	in.leave = func() {
		stop()
		in.session.Look(unfollow)
		in.seat.Unlock()
	}
}

// classOf takes one who is not there for an NPC, who may yet come.
func classOf(w *engine.World, id world.ID) world.Class {
	if b := w.Body(id); b != nil {
		return b.Class
	}
	return world.NPC
}

func (in *Inspector) see(w *engine.World, events []world.Event) {
	defer func() { _ = recover() }() // the world goes on, and a replay tells of the fault
	if in.watch == nil {
		return
	} else if a, _ := in.watch.See(events); a != nil { // and of a mistake
		in.latest = in.sight(w, in.asked)
		in.latest.Answer = a
	}
}

func (in *Inspector) sight(w *engine.World, not string) *sight {
	return &sight{View: View{Tick: w.Tick(), Card: CardOf(w, in.id)}, content: w.Content, not: not, bodies: world.MaxNPCs - w.Room()}
}

// look returns what to show next, or nil. One without an answer still needs a replay.
func (in *Inspector) look(w *engine.World, playing bool) (s *sight) {
	sent, not, every := in.sent, in.sound(in.not), liveEvery
	if in.leave == nil {
		every = replayEvery
	}
	stale := sent == nil || sent.not != not || sent.content != w.Content
	switch due := time.Since(in.sentAt) >= every; {
	case playing && in.watch != nil:
		if !due && !stale {
			return nil
		} else if in.latest != nil && in.latest != sent && in.latest.not == not {
			return in.latest
		}
	case !stale && (sent.Tick == w.Tick() || playing && !due):
	case in.latest != nil && in.latest.Tick == w.Tick() && in.latest.not == not:
		s = in.latest
	default:
		s = in.sight(w, not)
	}
	// A paused world has its next tick explained too, so that a step needs no replay.
	if in.watch != nil {
		in.asked = not
		in.watch.Ask(not)
	}
	return s
}

// sound returns a goal, or "" if the body's design does not have it.
func (in *Inspector) sound(not string) string {
	if in.design == nil || !slices.Contains(in.design.Goals, not) {
		return ""
	}
	return not
}

func (in *Inspector) poll(ctx context.Context, send func(*View)) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("it cannot be inspected: %v", fault)
		}
	}()
	in.sit()
	var s *sight
	status := in.session.Status()
	in.session.Look(func(w *engine.World) { s = in.look(w, status.Playing) })
	if s == nil && (!in.unfinished || status.Playing) {
		return nil
	}
	s = cmp.Or(s, in.sent)
	in.sent, in.unfinished = s, false
	if s.Card != nil && s.Card.species != in.species {
		in.species, in.design = s.Card.species, DesignOf(s.content, s.Card.species)
	}
	if s.Answer == nil && (s.Card == nil || in.species.Class == world.NPC) && s.Tick > status.First {
		if s.bodies >= large && in.sentDesign == nil {
			send(&View{Card: s.Card, Design: in.design, Replaying: true})
		}
		s.Answer, err = in.replay(ctx, s)
	}
	v := s.View
	if err == nil && v.Answer != nil {
		v.Answer, err = in.lookBack(ctx, v.Answer, status.First, min(mostStretches, mostWork/max(1, s.bodies)))
	}
	switch {
	case errors.Is(err, errMoved) || ctx.Err() != nil:
		in.sent = nil
		return nil
	case err != nil:
		v.Answer, v.Error = nil, err.Error()
	case v.Answer != nil:
		if v.Born = v.Answer.Born(); v.Answer.Goals != nil {
			v.Links = names(v.Answer.Links())
		}
	}
	if in.design != in.sentDesign {
		v.Design, in.sentDesign = in.design, in.design
	}
	send(&v)
	in.sentAt = time.Now()
	return nil
}

func names(goals []*trace.Goal) (list []string) {
	for _, g := range goals {
		list = append(list, g.Name)
	}
	return list
}

var errMoved = errors.New("another tick is shown by now")

// replay explains a sight from the recording. After a second, it gives up once a paused session shows another tick.
func (in *Inspector) replay(ctx context.Context, s *sight) (*why.Answer, error) {
	r, c, err := in.session.Recording(s.Tick - 1)
	if err != nil || c != s.content {
		return nil, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		for wait := time.Second; ; wait = liveEvery {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
				if now := in.session.Status(); now.Tick != s.Tick && !now.Playing {
					cancel(errMoved)
				}
			}
		}
	}()
	a, err := why.Retell(ctx, r, c, in.id, s.Tick-1, in.sound(s.not))
	if err != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return a, err
}

// lookBack adds to an answer what happened before it was watched, as far back as some stretches of the recording.
func (in *Inspector) lookBack(ctx context.Context, a *why.Answer, first int64, stretches int) (*why.Answer, error) {
	for began := time.Now(); stretches > 0 && a.Watched.Tick > first && !a.Complete(); stretches-- {
		end := a.Watched.Tick
		if in.earlier[end] == nil {
			if in.unfinished = time.Since(began) > liveEvery; in.unfinished {
				break // the rest comes with the next view
			}
			r, c, err := in.session.Recording(end - 1)
			if err == nil {
				in.earlier[end], err = why.Retell(ctx, r, c, in.id, end-1, "")
			}
			if err != nil {
				return nil, err
			}
		}
		a = a.After(in.earlier[end])
	}
	return a, nil
}
