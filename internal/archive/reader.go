package archive

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// The causes for which a file is refused.
var (
	ErrForeign = errors.New("it is not")
	ErrNewer   = errors.New("it is from a newer release")
	ErrCut     = errors.New("it is cut short")
	ErrDamaged = errors.New("it is damaged")
)

const (
	maxShape   = 1 << 20 // bytes
	windowSize = 2048
)

// Reader reads the parts of a file, in any order and on any goroutine.
type Reader struct {
	Parts []Part // the whole ones, in the order of the file
	// Flaw says why the parts end before the file was closed, or is nil. It is an [ErrCut] or an [ErrDamaged].
	Flaw error

	from    io.ReaderAt
	shapes  map[Name]*shape
	getters sync.Map // by [reading]: a recording has thousands of parts of one shape
}

type reading struct {
	name Name
	into reflect.Type
}

// Open lists a file's parts. It reads only their headers and shapes.
func Open(from io.ReaderAt, size int64, kind Kind) (*Reader, error) {
	r := &Reader{from: from, shapes: map[Name]*shape{}}
	lead, err := r.bytes(0, min(size, leadSize))
	if err != nil {
		return nil, err
	}
	if err := checkLead(lead, kind); err != nil {
		return nil, err
	}
	r.Flaw = r.list(size)
	if r.Flaw != nil && !errors.Is(r.Flaw, ErrCut) && !errors.Is(r.Flaw, ErrDamaged) {
		return nil, r.Flaw
	}
	return r, nil
}

func checkLead(lead []byte, kind Kind) error {
	signature := string(lead[:min(len(lead), len(kind.Signature))])
	for _, other := range [...]Kind{Save, Recording} {
		if signature == other.Signature && other != kind {
			return fmt.Errorf("%w a %s, but a %s", ErrForeign, kind.Noun, other.Noun)
		}
	}
	switch {
	case len(lead) == 0:
		return fmt.Errorf("%w: it is empty", ErrCut)
	case !strings.HasPrefix(kind.Signature, signature):
		return fmt.Errorf("%w a Throng %s", ErrForeign, kind.Noun)
	case len(lead) < leadSize:
		return fmt.Errorf("%w, after %d bytes", ErrCut, len(lead))
	}
	switch format := binary.LittleEndian.Uint32(lead[len(signature):]); {
	case format > Format && isSealed(lead):
		return fmt.Errorf("%w: it has format %d, and this one reads up to %d", ErrNewer, format, Format)
	case format > Format:
		return fmt.Errorf("%w, or newer: it claims format %d, and this release reads up to %d", ErrDamaged, format, Format)
	case format == 0 || !isSealed(lead):
		return fmt.Errorf("%w in its first bytes", ErrDamaged)
	}
	return nil
}

func (r *Reader) bytes(offset, count int64) ([]byte, error) {
	data := make([]byte, count)
	_, err := io.ReadFull(io.NewSectionReader(r.from, offset, count), data)
	return data, err
}

func (r *Reader) list(size int64) error {
	var window []byte // most parts are tiny, so one read has many headers
	for at, end := int64(leadSize), int64(0); at+headerSize <= size; {
		if at+headerSize > end {
			var err error
			end = min(at+windowSize, size)
			if window, err = r.bytes(at, end-at); err != nil {
				return err
			}
		}
		header := window[int64(len(window))-(end-at):][:headerSize]
		p := partOf(header, at+headerSize)
		switch {
		case !isSealed(header) || p.packed < 0 || p.unpacked < 0 || p.unpacked > MaxPart:
			return fmt.Errorf("%w at byte %d: a checksum is wrong", ErrDamaged, at)
		case p.packed > size-p.offset:
			return fmt.Errorf("%w, after %d bytes", ErrCut, size)
		case p.Name == endPart && p.offset+p.packed < size:
			return fmt.Errorf("%w: there are bytes after its end", ErrDamaged)
		case p.Name == endPart:
			_, err := r.unpack(p)
			return err
		case p.Name == shapePart:
			if err := r.readShape(p); err != nil {
				return err
			}
		default:
			r.Parts = append(r.Parts, p)
		}
		at = p.offset + p.packed
	}
	return fmt.Errorf("%w, after %d bytes", ErrCut, size)
}

func (r *Reader) readShape(p Part) error {
	if p.unpacked <= 4 || p.unpacked > maxShape {
		return p.damaged(errors.New("a shape has an impossible size"))
	}
	data, err := r.unpack(p)
	if err != nil {
		return err
	}
	s := new(shape)
	if r.shapes[Name(data[:4])] = s; json.Unmarshal(data[4:], s) != nil {
		return p.damaged(errors.New("a shape is not JSON"))
	}
	return nil
}

func (p *Part) damaged(cause error) error {
	return fmt.Errorf("%w at byte %d: %w", ErrDamaged, p.offset, cause)
}

// Check tests a part's checksum.
func (r *Reader) Check(p Part) error {
	_, err := r.packed(p)
	return err
}

func (r *Reader) packed(p Part) ([]byte, error) {
	data, err := r.bytes(p.offset, p.packed)
	if err == nil && checksum(data) != p.sum {
		err = p.damaged(errors.New("a checksum is wrong"))
	}
	return data, err
}

// unpack takes memory as the bytes really come, whatever the header claims.
func (r *Reader) unpack(p Part) ([]byte, error) {
	packed, err := r.packed(p)
	if err != nil {
		return nil, err
	}
	unpacker, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(1<<23))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	data := bytes.NewBuffer(make([]byte, 0, min(p.unpacked, 64*p.packed)+bytes.MinRead))
	if size, err := data.ReadFrom(io.LimitReader(unpacker, p.unpacked+1)); err != nil || size != p.unpacked {
		return nil, p.damaged(errors.New("a part does not unpack"))
	}
	return data.Bytes(), nil
}

// Read fills the zero value that a pointer points at.
func (r *Reader) Read(p Part, pointer any) error {
	data, err := r.unpack(p)
	if err != nil {
		return err
	}
	key := reading{p.Name, reflect.TypeOf(pointer).Elem()}
	get, known := r.getters.Load(key)
	if !known {
		if get, err = getterOf(r.shapes[p.Name], shapeOf(key.into), "the part"); err != nil {
			return p.damaged(err)
		}
		r.getters.Store(key, get)
	}
	if err := decode(data, get.(getter), pointer); err != nil {
		return p.damaged(err)
	}
	return nil
}

// Find reads the first part with a name, and reports whether there is one.
func (r *Reader) Find(name Name, pointer any) (found bool, err error) {
	for _, p := range r.Parts {
		if p.Name == name {
			return true, r.Read(p, pointer)
		}
	}
	return false, nil
}
