// Package server is `throng serve`: the API over gRPC and Connect, and a node's share of the worlds.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"log/slog"
	"maps"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"google.golang.org/protobuf/proto"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/server/wire"
	"github.com/throng/throng/internal/server/zone"
)

// The defaults of [Options].
const (
	DefaultSnapshotEvery = 10 * time.Second
	DefaultKeep          = time.Minute
	DefaultMaxRate       = 20_000
	DefaultMaxWorlds     = 1000
)

// Options is the settings of a node.
type Options struct {
	Store *cluster.Store
	Log   *slog.Logger
	// Open opens the packs as they now are.
	Open      func() (*content.Content, error)
	WithTests bool

	Name        string // for people
	URL         string // at which other nodes reach it
	Token       string
	Certificate *tls.Certificate

	Workers             int
	SnapshotEvery, Keep time.Duration
	MaxRate, MaxWorlds  int

	// Reached is [zone.Host.Reached].
	Reached func(step string)
}

// Node is one process of a service.
type Node struct {
	Options
	id       string
	host     *zone.Host
	roll     *cluster.Roll
	registry *prometheus.Registry
	packs    atomic.Pointer[zone.Packs] // that new worlds get
	peers    *peers
	nudge    chan struct{}
	ready    chan struct{} // closed once it takes worlds

	life       context.Context // ends when it has drained
	end        func()
	streams    context.Context // ends a little earlier
	endStreams func()
	workers    sync.WaitGroup

	mutex    sync.Mutex
	held     map[string]*holding
	known    map[string]bool      // the worlds that there may be
	wanted   map[string]time.Time // and those that a caller has waited for
	resting  map[string]time.Time // until when not to try for one
	draining bool
	evenAt   time.Time // when it last had no more than its share, or gave up a world
}

// holding is a world that the node has a lease on.
type holding struct {
	epoch   uint64
	zone    *zone.Zone // nil while it is being taken, or if it is broken
	problem error
	retry   chan struct{} // closed to give up one that is broken
}

// Start opens the packs, and begins to take worlds. [Node.Serve] must follow.
func Start(o Options) (*Node, error) {
	o.SnapshotEvery, o.MaxRate, o.MaxWorlds = cmp.Or(o.SnapshotEvery, DefaultSnapshotEvery), cmp.Or(o.MaxRate, DefaultMaxRate), cmp.Or(o.MaxWorlds, DefaultMaxWorlds)
	n := &Node{Options: o, id: rand.Text(), registry: prometheus.NewRegistry(), peers: newPeers(o.Token), nudge: make(chan struct{}, 1),
		ready: make(chan struct{}), held: map[string]*holding{}, known: map[string]bool{}, wanted: map[string]time.Time{}, resting: map[string]time.Time{}}
	liveHeap := collectors.WithGoCollectorRuntimeMetrics(collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile("^/gc/heap/live:bytes$")})
	n.registry.MustRegister(collectors.NewGoCollector(liveHeap), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	n.host = &zone.Host{Store: o.Store, Library: zone.NewLibrary(o.Store), Log: o.Log, Metrics: zone.NewMetrics(n.registry), Workers: o.Workers,
		SnapshotEvery: o.SnapshotEvery, Keep: cmp.Or(o.Keep, DefaultKeep), MaxRate: o.MaxRate, Reached: o.Reached,
		Replays: make(chan struct{}, 2), Resumes: make(chan struct{}, 16)}
	if _, err := n.readPacks(); err != nil {
		return nil, err
	}
	var err error
	if n.roll, err = o.Store.Join(n.id, n.hear); err != nil {
		return nil, err
	}
	n.host.Steady = n.roll.Steady
	n.life, n.end = context.WithCancel(context.Background())
	n.streams, n.endStreams = context.WithCancel(n.life)
	n.workers.Go(n.beat)
	n.workers.Go(n.poll)
	return n, nil
}

// readPacks has new worlds get the packs as they now are, if those have no errors.
func (n *Node) readPacks() (*zone.Packs, error) {
	c, err := n.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }() // it was only read
	packs, err := n.host.Library.Freeze(c, n.WithTests)
	if err == nil {
		n.packs.Store(packs)
	}
	return packs, err
}

func (n *Node) rouse() {
	select {
	case n.nudge <- struct{}{}:
	default:
	}
}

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

// Ready is closed once the node takes worlds.
func (n *Node) Ready() <-chan struct{} { return n.ready }

func (n *Node) healthy() bool {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	_, steady := n.roll.Steady()
	return !n.draining && (steady || !n.Store.Shared())
}

// drain hands every world back with a last snapshot, for another node or the next start to take. Calls are still passed on.
func (n *Node) drain(ctx context.Context) {
	var releases sync.WaitGroup
	n.mutex.Lock()
	n.draining = true
	for _, h := range n.held {
		if z := h.zone; z != nil {
			releases.Go(func() { z.Release(ctx) })
		}
	}
	n.mutex.Unlock()
	n.rouse()
	releases.Wait()
}

// stop takes a node that has drained off the roll. It gives up on worlds that still wait for their journal when the context ends.
func (n *Node) stop(ctx context.Context) {
	n.end()
	stopped := make(chan struct{})
	go func() {
		n.workers.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-ctx.Done():
	}
	n.peers.close()
}
