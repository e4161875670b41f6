package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/server/zone"
)

// A node's share of the worlds: what it hears and says in heartbeats, and which worlds it takes and gives up.

// hear takes in a heartbeat. It is answered at once only if it calls for that, or there would be no end of them.
func (n *Node) hear(from, before *cluster.Peer) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	news := before == nil || from.Gone
	// Nodes deal alike only if they know of the same worlds. One that is let go is among the wants, unless it is no more.
	if !news {
		for name := range before.Holds {
			if _, holds := from.Holds[name]; !holds {
				delete(n.known, name)
			}
		}
	}
	for name, hold := range from.Holds {
		if mine := n.held[name]; mine != nil && mine.zone != nil && hold.Epoch > mine.epoch {
			mine.zone.Doubt()
		}
		n.known[name] = true
	}
	for _, name := range from.Wants {
		if n.known[name] = true; from.ID != n.id && n.held[name] == nil && time.Since(n.wanted[name]) > cluster.BeatEvery {
			delete(n.resting, name)
			news, n.wanted[name] = true, time.Now().Add(-cluster.BeatEvery/2)
		}
	}
	if news {
		n.rouse()
	}
}

// want has the nodes see to a world that nobody holds.
func (n *Node) want(name string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.known[name] = true; time.Since(n.wanted[name]) > cluster.BeatEvery/2 {
		n.wanted[name] = time.Now()
		n.rouse()
	}
}

// self returns the node's heartbeat. The mutex must be held.
func (n *Node) self(withInfo bool) *cluster.Peer {
	p := &cluster.Peer{ID: n.id, Name: n.Name, URL: n.URL, Pin: pinOf(n.Certificate), Room: n.MaxWorlds, Holds: map[string]cluster.Hold{}}
	if n.draining {
		p.Room = 0
	}
	for name, h := range n.held {
		hold := cluster.Hold{Epoch: h.epoch}
		if withInfo {
			hold.Info, _ = proto.Marshal(n.infoOf(name, h)) // without it, the world is listed by name alone
		}
		p.Holds[name] = hold
	}
	for name, at := range n.wanted {
		if age := time.Since(at); age < cluster.BeatEvery/2 {
			p.Wants = append(p.Wants, name)
		} else if age > cluster.Lease {
			delete(n.wanted, name)
		}
	}
	return p
}

func (n *Node) infoOf(name string, h *holding) *api.World {
	switch {
	case h.zone != nil:
		return n.stamped(h.zone.Info())
	case h.problem != nil:
		return &api.World{Name: name, Node: n.Name, Problem: wire.FailureOf(h.problem).GetMessage()}
	}
	return &api.World{Name: name}
}

func (n *Node) stamped(info *api.World) *api.World {
	info = proto.CloneOf(info)
	info.Node = n.Name
	return info
}

// beat renews the leases, and takes the node's share of the worlds that nobody holds.
func (n *Node) beat() {
	ticker := time.NewTicker(cluster.BeatEvery)
	defer ticker.Stop()
	for {
		n.mutex.Lock()
		n.place()
		self := n.self(n.Store.Shared())
		n.mutex.Unlock()
		self.Gone = n.life.Err() != nil
		if n.roll.Beat(self); self.Gone {
			return
		}
		select {
		case <-ticker.C:
		case <-n.nudge:
		case <-n.life.Done():
		}
	}
}

func (n *Node) place() {
	// A newcomer first listens, so as not to take worlds from nodes that it has not heard yet.
	if since, steady := n.roll.Steady(); n.draining || n.Store.Shared() && (!steady || time.Since(since) < cluster.Lease/4) {
		return
	}
	select {
	case <-n.ready:
	default:
		close(n.ready)
	}
	self := n.self(false)
	nodes := append(n.roll.Peers(), self)
	maps.DeleteFunc(n.resting, func(_ string, until time.Time) bool { return time.Now().After(until) })
	for _, name := range cluster.Deal(nodes, slices.Collect(maps.Keys(n.known)), self) {
		if _, rests := n.resting[name]; !rests {
			h := &holding{retry: make(chan struct{})}
			n.held[name] = h
			n.workers.Go(func() { n.hold(name, h) })
		}
	}
	if !cluster.Overloaded(nodes, self) {
		n.evenAt = time.Now()
	} else if time.Since(n.evenAt) > cluster.Lease/4+cluster.BeatEvery { // by then a newcomer has listened, and takes a world at once
		n.shed()
	}
}

// shed gives up the world with the fewest players.
func (n *Node) shed() {
	var least *zone.Zone
	for _, h := range n.held {
		if h.zone != nil && (least == nil || h.zone.Info().GetPlayers() < least.Info().GetPlayers()) {
			least = h.zone
		}
	}
	if n.evenAt = time.Now(); least != nil {
		n.workers.Go(func() { least.Release(n.life) })
	}
}

// hold takes a world, and keeps the lease for as long as it runs.
func (n *Node) hold(name string, h *holding) {
	change := func(do func()) {
		n.mutex.Lock()
		defer n.mutex.Unlock()
		do()
		n.rouse()
	}
	began := time.Now()
	z, err := n.host.Take(n.life, name, func(epoch uint64) { change(func() { h.epoch = epoch }) })
	switch {
	case err == nil:
		info := z.Info()
		n.Log.Info("running a world", "world", name, "tick", info.GetTick(), "npcs", info.GetNpcs(), "seconds", time.Since(began).Round(time.Millisecond).Seconds())
		if info.GetContent() != n.packs.Load().Digest() {
			n.Log.Warn("the world keeps the packs that it ran with, which are not this node's: ReloadWorld changes that", "world", name)
		}
		draining := false
		if change(func() { h.zone, draining = z, n.draining }); draining {
			z.Release(context.Background()) // the node's life may have ended
		}
		<-z.Done()
		err = z.Err()
		n.Log.Info("no longer running a world", "world", name, "tick", z.Info().GetTick(), "cause", err)
	case wire.ReasonOf(err) == wire.Fault || errors.Is(err, cluster.ErrFull):
		again := time.Minute
		if errors.Is(err, cluster.ErrFull) {
			err, again = zone.Stored(err), cluster.Lease
		}
		n.Log.Error("a world cannot be run", "world", name, "error", err)
		change(func() { h.problem = err })
		select {
		case <-h.retry:
		case <-time.After(again):
		case <-n.life.Done():
		}
	case !errors.Is(err, cluster.ErrMissing) && !errors.Is(err, cluster.ErrFenced) && n.life.Err() == nil:
		n.Log.Warn("a world cannot be taken yet", "world", name, "error", err)
	}
	change(func() {
		if delete(n.held, name); errors.Is(err, cluster.ErrMissing) || errors.Is(err, zone.ErrDeleted) {
			delete(n.known, name)
		} else {
			n.resting[name] = time.Now().Add(cluster.Lease / 4)
			n.wanted[name] = time.Now() // so that the next node need not wait for its own heartbeat
		}
	})
}

// poll learns of the worlds that no heartbeat has told of, and forgets those that are gone.
func (n *Node) poll() {
	for {
		if names, err := n.Store.Journals(n.life); err == nil {
			n.mutex.Lock()
			maps.DeleteFunc(n.known, func(name string, _ bool) bool { return n.wanted[name].IsZero() })
			for _, name := range names {
				n.known[name] = true
			}
			n.mutex.Unlock()
			n.rouse()
		}
		select {
		case <-time.After(cluster.Lease):
		case <-n.life.Done():
			return
		}
	}
}
