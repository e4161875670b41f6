package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// embedded is a NATS server in this process. It listens on no port.
type embedded struct {
	options server.Options
	log     *slog.Logger
	lock    *flock.Flock // nil if the folder is temporary

	mutex   sync.Mutex
	server  *server.Server
	started time.Time
	most    int64 // bytes, or 0
	used    int64 // at most
}

// Embed runs a server on a folder, which it makes if need be. With no folder, it keeps everything in memory. Most, unless it is 0, limits the bytes.
func Embed(folder string, most int64, log *slog.Logger) (s *Store, err error) {
	e := &embedded{log: log, most: most, used: most, options: server.Options{ServerName: "throng", DontListen: true, NoSigs: true, JetStream: true, SyncAlways: true,
		JetStreamMaxStore: 1 << 60, JetStreamMaxMemory: 2 * most, StoreDir: folder}}
	s = &Store{log: log, replicas: 1, own: e}
	if folder == "" {
		s.storage = jetstream.MemoryStorage
		e.options.StoreDir, err = os.MkdirTemp("", "throng-") // JetStream wants one even so
	} else {
		e.lock, err = lockFolder(folder)
	}
	if err != nil {
		return nil, err
	}
	if err = e.start(); err == nil {
		err = s.connect("", nats.InProcessServer(e))
	}
	if err == nil && folder != "" {
		if err = s.checkEnds(); err != nil {
			s.conn.Close()
		}
	}
	if err != nil {
		return nil, errors.Join(err, e.close())
	}
	return s, nil
}

func lockFolder(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, fmt.Errorf("another throng serve is using %s", folder)
	}
	return lock, nil
}

func (e *embedded) start() (err error) {
	defer e.tellLosses(e.blockSizes())
	if e.server, err = server.NewServer(e.options.Clone()); err != nil {
		return err
	}
	notes := &serverLog{log: e.log}
	e.server.SetLoggerV2(notes, false, false, false)
	e.server.Start()
	if e.started = time.Now(); notes.fatal != nil || !e.server.ReadyForConnections(time.Minute) {
		return cmp.Or(notes.fatal, errors.New("the journal's server did not start"))
	}
	return nil
}

// InProcessConn implements [nats.InProcessConnProvider].
func (e *embedded) InProcessConn() (net.Conn, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.server.InProcessConn()
}

// restart mends a stream that has failed to write.
func (e *embedded) restart(cause error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if time.Since(e.started) < 2*time.Second || e.diskRoom(0, vital) != nil {
		return
	}
	e.log.Warn("opening the journal again", "error", cause)
	if e.stop(); e.start() != nil {
		e.log.Error("the journal does not open")
	}
}

func (e *embedded) stop() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
}

func (e *embedded) close() error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.stop(); e.lock == nil {
		return os.RemoveAll(e.options.StoreDir)
	}
	return e.lock.Unlock()
}

// usualWarning is what the server says after any crash, of an index that it then makes anew.
var usualWarning = regexp.MustCompile(`(?i)stream state (outdated|detected prior state)|recovering stream state from index errored`)

// serverLog passes on what matters to an operator.
type serverLog struct {
	log   *slog.Logger
	fatal error
}

func (l *serverLog) Fatalf(format string, v ...any) { l.fatal = fmt.Errorf(format, v...) }
func (l *serverLog) Errorf(format string, v ...any) {
	l.log.Error("the journal reports an error", "error", fmt.Sprintf(format, v...))
}
func (l *serverLog) Warnf(format string, v ...any) {
	level, text := slog.LevelWarn, fmt.Sprintf(format, v...)
	if usualWarning.MatchString(text) {
		level = slog.LevelDebug
	}
	l.log.Log(context.Background(), level, "the journal warns", "warning", text)
}
func (*serverLog) Noticef(string, ...any) {}
func (*serverLog) Debugf(string, ...any)  {}
func (*serverLog) Tracef(string, ...any)  {}
