package cluster

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// Lease is for how long a heartbeat holds a node's worlds.
	Lease = 4 * time.Second
	// BeatEvery is the time between two heartbeats.
	BeatEvery = Lease / 8

	beatSubject = "throng.nodes"
)

// Peer is what a node says of itself in each heartbeat.
type Peer struct {
	ID   string // new with each start
	Name string
	URL  string
	Pin  []byte `json:",omitempty"` // the SHA-256 of its certificate
	// Room is how many worlds it takes in all. It is 0 once it drains.
	Room  int
	Gone  bool            `json:",omitempty"`
	Holds map[string]Hold `json:",omitempty"`
	// Wants are worlds that are known to exist, and that somebody waits for.
	Wants []string `json:",omitempty"`
}

// Hold is a node's lease on a world.
type Hold struct {
	// Epoch is the number of the entry with which it took the journal, or 0 while it is trying to.
	Epoch uint64
	Info  []byte `json:",omitempty"`
}

type heard struct {
	*Peer
	at time.Time
}

// Roll is who else is there. Heartbeats go by plain NATS, which needs no election after a server's death, and no clocks are compared.
type Roll struct {
	store *Store
	self  string

	mutex   sync.Mutex
	peers   map[string]heard
	echo    time.Time // when the node last heard itself
	steady  time.Time // since when it has without a gap
	changed chan struct{}
}

// Join starts listening. News is called whenever a heartbeat has come, with the last from its sender, or nil.
func (s *Store) Join(self string, news func(now, before *Peer)) (*Roll, error) {
	r := &Roll{store: s, self: self, peers: map[string]heard{}, changed: make(chan struct{})}
	_, err := s.conn.Subscribe(beatSubject, func(m *nats.Msg) {
		if p := new(Peer); json.Unmarshal(m.Data, p) == nil {
			news(p, r.hear(p, time.Now()))
		}
	})
	return r, err
}

func (r *Roll) hear(p *Peer, now time.Time) (before *Peer) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	before = r.peers[p.ID].Peer
	if r.peers[p.ID] = (heard{p, now}); p.Gone {
		delete(r.peers, p.ID)
	}
	if p.ID == r.self {
		if now.Sub(r.echo) > Lease/2 {
			r.steady = now
		}
		r.echo = now
	}
	close(r.changed)
	r.changed = make(chan struct{})
	return before
}

// Beat renews the node's leases.
func (r *Roll) Beat(self *Peer) {
	data, _ := json.Marshal(self) // it holds only what JSON can
	if limit := r.store.conn.MaxPayload(); limit > 0 && int64(len(data)) > limit {
		for name, h := range self.Holds {
			self.Holds[name] = Hold{Epoch: h.Epoch}
		}
		data, _ = json.Marshal(self)
	}
	_ = r.store.conn.Publish(beatSubject, data) // the missing echo tells of a failure
}

// Changed returns what is closed at the next heartbeat.
func (r *Roll) Changed() <-chan struct{} {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.changed
}

// Steady returns since when the node has been heard without a gap, or false if it is not being heard. After a gap, others may have taken its worlds.
func (r *Roll) Steady() (since time.Time, ok bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.steady, time.Since(r.echo) <= Lease/2
}

// Peers returns the other nodes whose lease runs.
func (r *Roll) Peers() []*Peer { return r.peersAt(time.Now()) }

// peersAt counts silence only while the node hears itself, so that one who was cut off or paused does not take all others for dead.
func (r *Roll) peersAt(now time.Time) (live []*Peer) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for id, p := range r.peers {
		if now.Sub(r.echo) <= Lease/2 && min(now.Sub(p.at), now.Sub(r.steady)) > Lease {
			delete(r.peers, id)
		} else if id != r.self {
			live = append(live, p.Peer)
		}
	}
	return live
}
