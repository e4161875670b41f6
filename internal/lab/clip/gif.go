package clip

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"image"
	"image/color"
	"io"
	"slices"

	"github.com/throng/throng/internal/art"
)

// unchanged is the transparent index, through which the frame before shows.
const unchanged = 255

// encoder writes a GIF frame by frame, where package gif would want them all at once.
// All share one palette, and each stores only the rectangle that has changed.
type encoder struct {
	to      *bufio.Writer
	written hash.Hash
	size    image.Point
	palette color.Palette
	nearest []uint8 // by six bits of each channel: an index plus 1, or 0 until it is asked for
	last    []byte  // the picture before
	shown   []uint8
	changes []uint8
	packed  bytes.Buffer
	packer  lzw.Writer
}

func newEncoder(to io.Writer, size image.Point, palette color.Palette) *encoder {
	blank := bytes.Repeat([]byte{unchanged}, size.X*size.Y)
	written := sha256.New()
	e := &encoder{to: bufio.NewWriter(io.MultiWriter(to, written)), written: written, size: size, palette: palette, nearest: make([]uint8, 1<<18),
		last: make([]byte, 4*len(blank)), shown: blank, changes: slices.Clone(blank)}
	table := make([]byte, 3*256)
	for i, c := range palette {
		rgb := c.(color.RGBA)
		copy(table[3*i:], []byte{rgb.R, rgb.G, rgb.B})
	}
	e.put([]byte("GIF89a"), uint16(size.X), uint16(size.Y), []byte{0xf7, 0, 0}, table, []byte("\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"))
	return e
}

// The writer keeps its first error, which the next flush returns.
func (e *encoder) put(parts ...any) {
	for _, part := range parts {
		_ = binary.Write(e.to, binary.LittleEndian, part)
	}
}

func (e *encoder) index(r, g, b uint8) uint8 {
	slot := &e.nearest[int(r>>2)<<12|int(g>>2)<<6|int(b>>2)]
	if *slot == 0 {
		*slot = uint8(e.palette.Index(color.RGBA{r&^3 | 2, g&^3 | 2, b&^3 | 2, 255})) + 1
	}
	return *slot - 1
}

// add writes a frame that is shown for some hundredths of a second.
func (e *encoder) add(picture *image.RGBA, delay int) error {
	var changed image.Rectangle
	width := e.size.X
	for y := range e.size.Y {
		row, last := picture.Pix[4*y*width:][:4*width], e.last[4*y*width:][:4*width]
		shown, changes := e.shown[y*width:][:width], e.changes[y*width:][:width]
		left, right, same := width, 0, bytes.Equal(row, last)
		for x := range changes {
			if changes[x] = unchanged; same {
				continue
			}
			if i := e.index(row[4*x], row[4*x+1], row[4*x+2]); i != shown[x] {
				shown[x], changes[x], left, right = i, i, min(left, x), x+1
			}
		}
		if copy(last, row); left < right {
			changed = changed.Union(image.Rect(left, y, right, y+1))
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	// When the camera has moved, the picture itself is often simpler than its changes.
	data := slices.Clone(e.pack(e.changes, changed))
	if len(data) > len(e.shown)/100 {
		if whole := e.pack(e.shown, changed); len(whole) < len(data) {
			data = whole
		}
	}
	const keepAndSeeThrough = 1<<2 | 1
	e.put([]byte{0x21, 0xf9, 4, keepAndSeeThrough}, uint16(delay), []byte{unchanged, 0, 0x2c},
		[]uint16{uint16(changed.Min.X), uint16(changed.Min.Y), uint16(changed.Dx()), uint16(changed.Dy())}, []byte{0, 8})
	e.blocks(data)
	return e.to.Flush()
}

func (e *encoder) blocks(data []byte) {
	for block := range slices.Chunk(data, 255) {
		e.put(uint8(len(block)), block)
	}
	e.put(uint8(0))
}

const commentLabel = "\x21\xfe"

func (e *encoder) comment(text string) {
	e.put([]byte(commentLabel))
	e.blocks([]byte(text))
}

// pack compresses a rectangle, into bytes that hold until the next call.
func (e *encoder) pack(pixels []uint8, r image.Rectangle) []byte {
	e.packed.Reset()
	e.packer.Reset(&e.packed, lzw.LSB, 8)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		_, _ = e.packer.Write(pixels[y*e.size.X:][r.Min.X:r.Max.X]) // a buffer takes all
	}
	_ = e.packer.Close()
	return e.packed.Bytes()
}

// close ends the file with its stamp, in a comment.
func (e *encoder) close() error {
	e.put([]byte(commentLabel), uint8(len(art.ClipStamp)+2*sha256.Size), []byte(art.ClipStamp))
	_ = e.to.Flush()
	e.put(hex.AppendEncode(nil, e.written.Sum(nil)), []byte{0, 0x3b})
	return e.to.Flush()
}
