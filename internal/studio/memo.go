package studio

import (
	"fmt"
	"sync"
)

// memo keeps what has been worked out from the packs, until they are read again.
type memo[Key comparable, Value any] struct {
	most int // values that it keeps

	mutex    sync.Mutex
	revision int
	values   map[Key]func() (Value, error)
}

// get works a value out once, however many ask for it meanwhile, and with no lock held.
func (m *memo[Key, Value]) get(packs *shelf, key Key, work func() (Value, error)) (Value, error) {
	m.mutex.Lock()
	if m.values == nil || m.revision != packs.revision || m.values[key] == nil && len(m.values) >= m.most {
		m.revision, m.values = packs.revision, map[Key]func() (Value, error){}
	}
	value := m.values[key]
	if value == nil {
		value = sync.OnceValues(func() (_ Value, err error) {
			defer survive(&err)
			return work()
		})
		m.values[key] = value
	}
	m.mutex.Unlock()
	return value()
}

// survive, when deferred, turns a panic into an error, so that a fault of Throng's does not cost the user the session.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("this is a fault in Throng: %v", cause)
	}
}
