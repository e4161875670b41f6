// Package server is `throng serve`: the API over gRPC and Connect, and a node's share of the worlds.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"log/slog"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/content"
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
