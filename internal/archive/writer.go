package archive

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"reflect"

	"github.com/klauspost/compress/zstd"
)

// Writer writes a file, part by part. After an error it writes no more.
type Writer struct {
	to     io.Writer
	packer *zstd.Encoder
	room   bytes.Buffer
	shaped map[Name]bool
	err    error
}

// NewWriter begins a file.
func NewWriter(to io.Writer, kind Kind) *Writer {
	w := &Writer{to: to, shaped: map[Name]bool{}}
	w.packer, w.err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false),
		zstd.WithWindowSize(1<<20))
	if w.err == nil {
		_, w.err = to.Write(sealed(binary.LittleEndian.AppendUint32([]byte(kind.Signature), Format)))
	}
	return w
}

// Write adds what a pointer points at, with one call of the underlying writer. All parts of one name must be of one type.
func (w *Writer) Write(name Name, tick int64, pointer any) error {
	if !w.shaped[name] {
		w.shaped[name] = true
		w.part(shapePart, 0, func(to io.Writer) (int64, error) {
			text, err := json.Marshal(shapeOf(reflect.TypeOf(pointer).Elem()))
			size, problem := to.Write(append([]byte(name), text...))
			return int64(size), cmp.Or(err, problem)
		})
	}
	w.part(name, tick, func(to io.Writer) (int64, error) { return encode(to, pointer) })
	return w.err
}

// Close marks the file as whole. It leaves the underlying writer open.
func (w *Writer) Close() error {
	w.part(endPart, 0, func(io.Writer) (int64, error) { return 0, nil })
	return w.err
}

// End writes what [Writer.Close] does, after a copy of a file that is still being written.
func End(to io.Writer) error {
	w := NewWriter(io.Discard, Kind{})
	w.to = to
	return w.Close()
}

func (w *Writer) part(name Name, tick int64, fill func(io.Writer) (int64, error)) {
	if w.err != nil {
		return
	}
	w.room.Reset()
	w.room.Write(make([]byte, headerSize))
	w.packer.Reset(&w.room)
	size, err := fill(w.packer)
	if size > MaxPart {
		err = fmt.Errorf("a part passes the limit of %d GiB", MaxPart>>30)
	}
	if w.err = cmp.Or(err, w.packer.Close()); w.err != nil {
		return
	}
	data := w.room.Bytes()
	p := Part{Name: name, Tick: tick, packed: int64(len(data) - headerSize), unpacked: size, sum: checksum(data[headerSize:])}
	copy(data, p.header())
	_, w.err = w.to.Write(data)
}
