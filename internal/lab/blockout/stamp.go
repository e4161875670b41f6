package blockout

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/throng/throng/internal/gltf"
)

// A stamp is a mark and then the hash of the rest of its file. So a file tells by itself whether anyone has worked on it,
// even after the bestiary has changed and would give another.
const (
	mark   = "Throng blockout "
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
	copy(file[at:], hashAround(file, at))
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
	copy(file[end-digits:], hashAround(file, end-digits))
	binary.BigEndian.PutUint32(file[end:], crc32.ChecksumIEEE(file[header+4:end]))
	return file
}

// hashAround leaves out the digits, and the four bytes after them: in a PNG those are a checksum of the digits.
func hashAround(file []byte, at int) []byte {
	sum := sha256.Sum256(slices.Concat(file[:at], file[min(at+digits+4, len(file)):]))
	return hex.AppendEncode(nil, sum[:])
}

// Untouched reports whether a file is as [GLB] or [PNG] made it.
func Untouched(file []byte) bool {
	before, after, found := bytes.Cut(file, []byte(mark))
	return found && bytes.HasPrefix(after, hashAround(file, len(before)+len(mark)))
}
