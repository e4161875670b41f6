// Package archive stores plain Go values in files that later releases can read.
//
// A file is a signature and a row of parts. Each part is one value, compressed and
// checksummed on its own, so a file that was cut short is whole up to its last whole part.
// The shape of each value is in the file too, and fields are matched by name. docs/saves.md has the format.
package archive

import (
	"encoding/binary"
	"hash/crc32"
)

// Format is the version of the files that this release writes.
const Format = 1

// MaxPart is the most bytes that a part unpacks to.
const MaxPart = 16 << 30

// Kind is what a file is for.
type Kind struct {
	Signature string // eight bytes
	Noun      string
}

// The kinds of file.
var (
	Save      = Kind{"THRONGSV", "save"}
	Recording = Kind{"THRONGRC", "recording"}
)

// Name says what a part holds, in four letters.
type Name string

// The parts that this package writes itself.
const (
	shapePart Name = "shap" // the name of a part, and its shape as JSON
	endPart   Name = "end."
)

// The bytes of a file's signature, format and their checksum, and of a part's header.
const (
	leadSize   = 16
	headerSize = 36
)

// Part is where one value lies in a file.
type Part struct {
	Name Name
	Tick int64

	offset           int64
	packed, unpacked int64
	sum              uint32
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

func sealed(data []byte) []byte { return binary.LittleEndian.AppendUint32(data, checksum(data)) }

func isSealed(data []byte) bool {
	return checksum(data[:len(data)-4]) == binary.LittleEndian.Uint32(data[len(data)-4:])
}

func (p *Part) header() []byte {
	data := []byte(p.Name)
	for _, n := range [...]int64{p.Tick, p.packed, p.unpacked} {
		data = binary.LittleEndian.AppendUint64(data, uint64(n))
	}
	return sealed(binary.LittleEndian.AppendUint32(data, p.sum))
}

func partOf(header []byte, offset int64) Part {
	number := func(at int) int64 { return int64(binary.LittleEndian.Uint64(header[at:])) }
	return Part{Name(header[:4]), number(4), offset, number(12), number(20), binary.LittleEndian.Uint32(header[28:])}
}
