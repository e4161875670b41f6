// Package cluster keeps journals on NATS JetStream, and lets nodes share them out. It knows nothing of NPCs.
//
// Safety rests on one thing: an entry is appended only if the journal still ends where its writer believes.
// Whoever appends last owns the journal, and every earlier owner is refused from then on. Heartbeats only decide who tries.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The causes for which the store refuses.
var (
	ErrMissing = errors.New("it is not in the store")
	ErrFenced  = errors.New("another node has written to the journal")
	ErrFull    = errors.New("the journal has no room")
)

const (
	// patience outlasts the election that follows the death of a NATS server, which takes up to 9 s.
	patience   = 15 * time.Second
	tryFor     = 2 * time.Second
	betweenTwo = 100 * time.Millisecond
)

// Store is a connection to JetStream.
type Store struct {
	conn     *nats.Conn
	js       jetstream.JetStream
	log      *slog.Logger
	replicas int
	storage  jetstream.StorageType
	own      *embedded // nil if the servers are someone else's
}

// Connect uses the NATS servers at some URLs, parted by commas. With 0 replicas there are three in a cluster, and else one.
func Connect(urls string, replicas int, log *slog.Logger, options ...nats.Option) (*Store, error) {
	s := &Store{log: log, replicas: replicas}
	// A server that has frozen is given up within seconds.
	if err := s.connect(urls, append(options, nats.PingInterval(time.Second), nats.MaxPingsOutstanding(3))...); err != nil {
		return nil, fmt.Errorf("cannot reach NATS: %w", err)
	}
	if s.replicas == 0 {
		if s.replicas = 1; s.conn.ConnectedClusterName() != "" {
			s.replicas = 3
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), tryFor)
	defer cancel()
	if _, err := s.js.AccountInfo(ctx); errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		s.conn.Close()
		return nil, errors.New("that NATS server has no JetStream: start it with -js")
	}
	return s, nil
}

func (s *Store) connect(urls string, options ...nats.Option) (err error) {
	// Nothing is buffered during an outage: a heartbeat that comes late would be a lie.
	options = append(options, nats.Name("throng"), nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond), nats.ReconnectBufSize(-1),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				s.log.Warn("lost the connection to NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(c *nats.Conn) { s.log.Info("connected to NATS again", "server", c.ConnectedServerName()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { s.log.Warn("NATS reports an error", "error", err) }))
	if s.conn, err = nats.Connect(urls, options...); err == nil {
		s.js, err = jetstream.New(s.conn)
	}
	return err
}

// Shared reports whether other nodes may use the store.
func (s *Store) Shared() bool { return s.own == nil }

// LocalAddress returns the host and port from which the node reaches NATS.
func (s *Store) LocalAddress() string { return s.conn.LocalAddr() }

// Close ends the connection, and stops the server if that is the store's own.
func (s *Store) Close() error {
	_ = s.conn.FlushTimeout(time.Second) // a farewell that is lost only costs a lease
	if s.own == nil {
		s.conn.Close()
		return nil
	}
	s.noteEnds()
	s.conn.Close()
	return s.own.close()
}

// retry repeats something that has no answer yet. Each try gets a short time, since a request to a dead leader is simply lost.
func retry(ctx context.Context, each time.Duration, try func(context.Context) error) error {
	for giveUp := time.Now().Add(patience); ; {
		once, cancel := context.WithTimeout(ctx, each)
		err := try(once)
		if cancel(); err == nil || errors.Is(err, ErrMissing) || errors.Is(err, ErrFenced) || errors.Is(err, ErrFull) || time.Now().After(giveUp) {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%w, after: %w", ctx.Err(), err)
		case <-time.After(betweenTwo):
		}
	}
}

// JetStream's codes for what its Go client has no name for.
const (
	accountFull      jetstream.ErrorCode = 10002
	serverFull       jetstream.ErrorCode = 10023
	memoryFull       jetstream.ErrorCode = 10028
	storageFull      jetstream.ErrorCode = 10047
	storeFailed      jetstream.ErrorCode = 10077
	wrongLastPending jetstream.ErrorCode = 10164
)

func codeOf(err error) jetstream.ErrorCode {
	if api, is := errors.AsType[*jetstream.APIError](err); is {
		return api.ErrorCode
	}
	return 0
}

// judged gives a refusal of JetStream its cause.
func (s *Store) judged(err error) error {
	switch code := codeOf(err); {
	case code == accountFull || code == serverFull || code == memoryFull || code == storageFull || code == storeFailed && strings.Contains(err.Error(), "exceeded"):
		return fmt.Errorf("%w: JetStream is at its limit of storage (its code %d)", ErrFull, code)
	case code == storeFailed && s.own != nil:
		s.own.restart(err)
	case errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrMsgNotFound):
		return ErrMissing
	}
	return err
}

func (s *Store) stream(ctx context.Context, name string) (stream jetstream.Stream, err error) {
	err = retry(ctx, tryFor, func(ctx context.Context) (err error) {
		stream, err = s.js.Stream(ctx, name)
		return s.judged(err)
	})
	return stream, err
}

// create makes a stream, unless there is one of its name.
func (s *Store) create(ctx context.Context, config jetstream.StreamConfig) error {
	config.Storage, config.Replicas, config.Discard = s.storage, s.replicas, jetstream.DiscardNew
	return retry(ctx, tryFor, func(ctx context.Context) error {
		if _, err := s.js.CreateStream(ctx, config); !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			return s.judged(err)
		}
		return nil
	})
}
