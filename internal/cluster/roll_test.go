package cluster

import (
	"testing"
	"time"
)

func TestALeaseRunsOnlyWhileTheNodeHearsItself(t *testing.T) {
	r := &Roll{self: "self", peers: map[string]heard{}, changed: make(chan struct{})}
	now, other := time.Now(), &Peer{ID: "other"}
	beatFor := func(span time.Duration) {
		for end := now.Add(span); now.Before(end); {
			now = now.Add(BeatEvery)
			r.hear(&Peer{ID: "self"}, now)
		}
	}
	expect := func(when string, live bool) {
		t.Helper()
		if peers := r.peersAt(now); Among(peers, other) != live || len(peers) > 1 {
			t.Errorf("%s, the others are %v", when, peers)
		}
	}
	beatFor(2 * Lease)
	if r.hear(other, now) != nil || r.hear(other, now) != other {
		t.Error("a stranger is not told from one who is known")
	}
	beatFor(Lease)
	expect("at the end of a lease", true)
	beatFor(BeatEvery)
	expect("after it", false)

	r.hear(other, now)
	now = now.Add(time.Hour)
	expect("on waking from a pause", true)
	beatFor(Lease)
	expect("for a lease after that", true)
	beatFor(2 * BeatEvery)
	expect("in the end", false)

	r.hear(other, now)
	r.hear(&Peer{ID: other.ID, Gone: true}, now)
	expect("after a farewell", false)
}

func TestAHeartbeatTooLargeForNATSKeepsItsLeases(t *testing.T) {
	t.Parallel()
	s, news := embed(t, "", 0), make(chan *Peer, 1)
	r := must(s.Join("self", func(now, _ *Peer) { news <- now }))
	if _, steady := r.Steady(); steady {
		t.Error("it is steady before it has been heard")
	}
	r.Beat(&Peer{ID: "self", Holds: map[string]Hold{"w": {Epoch: 7, Info: noise(1 << 20)}}})
	select {
	case p := <-news:
		if p.Holds["w"].Epoch != 7 {
			t.Errorf("it holds %v", p.Holds)
		}
	case <-time.After(time.Minute):
		t.Error("it was not heard")
	}
}
