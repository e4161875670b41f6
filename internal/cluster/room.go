package cluster

import "fmt"

// need is how badly a write needs room. A write that meets a full disk breaks its stream until the server restarts, so all stop short of that.
type need int

const (
	ordinary need = iota
	snapshot      // lets a journal be trimmed
	vital         // keeps a world running
	freeing       // a purge writes too
)

// What each leaves free: the bytes of a disk, and the sixteenths of a limit.
var (
	diskReserve  = [...]uint64{ordinary: 8 << 20, snapshot: 2 << 20, vital: 1 << 20, freeing: 512 << 10}
	limitReserve = [...]int64{ordinary: 4, snapshot: 1, vital: 0}
)

// overhead is more than the bytes that are stored with a message.
const overhead = 512

// HasRoom reports whether an entry of some size is sure to be taken.
func (s *Store) HasRoom(size int) bool { return s.own != nil && s.own.room(size, ordinary) == nil }

// room refuses some bytes that the store cannot take. Other people's servers look after their own.
func (e *embedded) room(size int, n need) error {
	if e == nil {
		return nil
	} else if err := e.diskRoom(size, n); err != nil || e.most == 0 || n == freeing {
		return err
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	bytes, limit := int64(size+overhead), e.most-e.most/16*limitReserve[n]
	if e.used+bytes > limit { // counting visits every journal, so it waits until the sum says that it must
		usage := e.server.GlobalAccount().JetStreamUsage()
		e.used = int64(usage.Store + usage.Memory)
	}
	if e.used+bytes > limit {
		return fmt.Errorf("%w: the journals take %d of the %d KiB that they may", ErrFull, e.used>>10, e.most>>10)
	}
	e.used += bytes
	return nil
}

func (e *embedded) diskRoom(size int, n need) error {
	if e.lock == nil {
		return nil
	} else if free, err := freeBytes(e.options.StoreDir); err == nil && free < uint64(size)+diskReserve[n] {
		return fmt.Errorf("%w: the disk has %d KiB left", ErrFull, free>>10)
	}
	return nil
}
