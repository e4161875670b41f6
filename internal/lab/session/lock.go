package session

import (
	"sync"
	"time"
)

// timedLock adds up how long it is held.
type timedLock struct {
	mutex sync.Mutex
	since time.Time
	held  time.Duration
}

// Lock implements [sync.Locker].
func (l *timedLock) Lock() {
	l.mutex.Lock()
	l.since = time.Now()
}

// Unlock implements [sync.Locker].
func (l *timedLock) Unlock() {
	l.held += time.Since(l.since)
	l.mutex.Unlock()
}

// Busy returns the tick of the head, and for how long the session has been locked in all: by its ticks, and by all who watch or look.
func (s *Session) Busy() (tick int64, held time.Duration) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.last(), s.mutex.held
}
