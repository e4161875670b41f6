package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"connectrpc.com/connect"

	"github.com/throng/throng/api/throng/v1/throngv1connect"
	"github.com/throng/throng/internal/cluster"
)

// passedHeader marks a call that one node passes on to another.
const passedHeader = "Throng-Passed-On"

type passedKey struct{}

func passedOn(ctx context.Context) bool { return ctx.Value(passedKey{}) != nil }

// peers is the node's connections to the others.
type peers struct {
	token string
	mutex sync.Mutex
	links map[string]*link // by URL
}

type link struct {
	node      string
	token     string
	transport *http.Transport
	client    client
}

func newPeers(token string) *peers { return &peers{token: token, links: map[string]*link{}} }

func pinOf(c *tls.Certificate) []byte {
	if c == nil {
		return nil
	}
	sum := sha256.Sum256(c.Certificate[0])
	return sum[:]
}

func (p *peers) client(to *cluster.Peer) client {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if l := p.links[to.URL]; l != nil && l.node == to.ID {
		return l.client
	} else if l != nil {
		l.transport.CloseIdleConnections()
	}
	l := &link{node: to.ID, token: p.token, transport: &http.Transport{Protocols: new(http.Protocols), IdleConnTimeout: time.Minute,
		DialContext: (&net.Dialer{Timeout: cluster.Lease}).DialContext, HTTP2: &http.HTTP2Config{SendPingTimeout: cluster.Lease}}}
	l.transport.Protocols.SetHTTP2(true)
	l.transport.Protocols.SetUnencryptedHTTP2(true)
	// A certificate is made out to the name that clients use, and not to a node's address. So it is held against the one in the node's heartbeat.
	l.transport.TLSClientConfig = &tls.Config{InsecureSkipVerify: true, VerifyConnection: func(s tls.ConnectionState) error {
		if sum := sha256.Sum256(s.PeerCertificates[0].Raw); !bytes.Equal(sum[:], to.Pin) {
			return errors.New("the certificate is not the one that the node has announced")
		}
		return nil
	}}
	l.client = throngv1connect.NewWorldServiceClient(l, to.URL, connect.WithGRPC())
	p.links[to.URL] = l
	return l.client
}

// Do implements [connect.HTTPClient].
func (l *link) Do(r *http.Request) (*http.Response, error) {
	if r.Header.Set(passedHeader, "1"); l.token != "" {
		r.Header.Set("Authorization", "Bearer "+l.token)
	}
	return l.transport.RoundTrip(r)
}

func (p *peers) close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, l := range p.links {
		l.transport.CloseIdleConnections()
	}
}
