package archive

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io"
	"reflect"
	"sync"
	"unsafe"
)

// flushAt is the bytes that an encoder gathers before it writes.
const flushAt = 1 << 16

type encoder struct {
	to      io.Writer
	data    []byte
	written int64
	err     error
}

func (e *encoder) write(data []byte) {
	if e.written += int64(len(data)); e.err == nil {
		_, e.err = e.to.Write(data)
	}
}

func (e *encoder) flush() {
	e.write(e.data)
	e.data = e.data[:0]
}

// putter appends the value at a place.
type putter func(e *encoder, p unsafe.Pointer)

var putters sync.Map // by type

// encode writes what a pointer points at, and returns how many bytes that took.
func encode(to io.Writer, pointer any) (int64, error) {
	v := reflect.ValueOf(pointer)
	put, known := putters.Load(v.Type())
	if !known {
		put = putterOf(shapeOf(v.Type().Elem()))
		putters.Store(v.Type(), put)
	}
	e := &encoder{to: to}
	put.(putter)(e, v.UnsafePointer())
	e.flush()
	return e.written, e.err
}

// Digest returns one of the values that some pointers point at. Equal values have equal digests on every machine.
func Digest(pointers ...any) string {
	digest := sha256.New()
	for _, pointer := range pointers {
		_, _ = encode(digest, pointer) // a digest takes any bytes
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// anyList is how every slice lies in memory, but for the type of what it points at.
type anyList []byte

var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func putterOf(s *shape) putter {
	switch s.Kind {
	case kindText:
		return func(e *encoder, p unsafe.Pointer) {
			e.data = append(binary.AppendUvarint(e.data, uint64(len(*(*string)(p)))), *(*string)(p)...)
		}
	case kindRecord:
		return recordPutter(s)
	case kindArray:
		run := runPutter(s.Of[0])
		return func(e *encoder, p unsafe.Pointer) { run(e, p, s.Len) }
	case kindList:
		run := runPutter(s.Of[0])
		return func(e *encoder, p unsafe.Pointer) {
			list := *(*anyList)(p)
			e.data = binary.AppendUvarint(e.data, uint64(len(list)))
			run(e, unsafe.Pointer(unsafe.SliceData(list)), len(list))
		}
	case kindOption:
		put := putterOf(s.Of[0])
		return func(e *encoder, p unsafe.Pointer) {
			if p = *(*unsafe.Pointer)(p); p == nil {
				e.data = append(e.data, 0)
				return
			}
			e.data = append(e.data, 1)
			put(e, p)
		}
	}
	switch s.goType.Size() {
	case 1:
		return func(e *encoder, p unsafe.Pointer) { e.data = append(e.data, *(*byte)(p)) }
	case 2:
		return func(e *encoder, p unsafe.Pointer) { e.data = binary.LittleEndian.AppendUint16(e.data, *(*uint16)(p)) }
	case 4:
		return func(e *encoder, p unsafe.Pointer) { e.data = binary.LittleEndian.AppendUint32(e.data, *(*uint32)(p)) }
	}
	return func(e *encoder, p unsafe.Pointer) { e.data = binary.LittleEndian.AppendUint64(e.data, *(*uint64)(p)) }
}

// recordPutter copies numbers that lie side by side in one go.
func recordPutter(s *shape) putter {
	type piece struct {
		offset, size uintptr
		put          putter // nil for bytes that are copied
	}
	var pieces []piece
	var add func(s *shape, offset uintptr)
	add = func(s *shape, offset uintptr) {
		last := len(pieces) - 1
		switch size := s.goType.Size(); {
		case s.Kind == kindRecord:
			for _, field := range s.Of {
				add(field, offset+field.offset)
			}
		case !littleEndian || !s.isNumber() && s.Kind != kindBool:
			pieces = append(pieces, piece{offset: offset, put: putterOf(s)})
		case last >= 0 && pieces[last].put == nil && pieces[last].offset+pieces[last].size == offset:
			pieces[last].size += size
		default:
			pieces = append(pieces, piece{offset: offset, size: size})
		}
	}
	add(s, 0)
	return func(e *encoder, p unsafe.Pointer) {
		for _, piece := range pieces {
			if at := unsafe.Add(p, piece.offset); piece.put != nil {
				piece.put(e, at)
			} else {
				e.data = append(e.data, unsafe.Slice((*byte)(at), piece.size)...)
			}
		}
	}
}

// runPutter returns what appends some values that lie one after another.
func runPutter(s *shape) func(e *encoder, p unsafe.Pointer, count int) {
	put, size, copied := putterOf(s), int(s.goType.Size()), littleEndian && s.isNumber()
	return func(e *encoder, p unsafe.Pointer, count int) {
		switch {
		case copied && count*size >= flushAt:
			e.flush()
			e.write(unsafe.Slice((*byte)(p), count*size))
		case copied:
			e.data = append(e.data, unsafe.Slice((*byte)(p), count*size)...)
		default:
			for i := range count {
				if put(e, unsafe.Add(p, i*size)); len(e.data) >= flushAt {
					e.flush()
				}
			}
		}
	}
}
