package blockout

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/gltf"
)

const (
	mark   = string(art.BlockoutStamp)
	digits = 2 * sha256.Size
)

var blankStamp = mark + strings.Repeat("0", digits)

// GLB returns the stamped file of a blockout.
func GLB(m *gltf.Model) []byte {
	stamped, notes := *m, map[string]string{}
	_ = json.Unmarshal(m.Extras, &notes) // a blockout's are text
	notes["blockout"] = blankStamp
	stamped.Extras = extras(notes)
	file := stamped.GLB()
	at := bytes.Index(file, []byte(blankStamp)) + len(mark)
	copy(file[at:], art.HashAround(file, at))
	return file
}

// PNG returns the stamped file of a turnaround.
func PNG(sheet image.Image) []byte {
	var plain bytes.Buffer
	_ = png.Encode(&plain, sheet) // it fails only on an empty picture
	const header = 33             // the signature, and the chunk that must come first
	text := "tEXtComment\x00" + blankStamp
	file := slices.Concat(plain.Bytes()[:header], binary.BigEndian.AppendUint32(nil, uint32(len(text)-4)), []byte(text+"sum."), plain.Bytes()[header:])
	end := header + 4 + len(text)
	copy(file[end-digits:], art.HashAround(file, end-digits))
	binary.BigEndian.PutUint32(file[end:], crc32.ChecksumIEEE(file[header+4:end]))
	return file
}
