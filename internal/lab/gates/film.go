package gates

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/bits"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/prose"
)

const leastEvidence = 9.5 // seconds

// film wants one that is whole and long enough. One that Throng made must be of the monster as it is now.
func (s *subject) film(id, name string, file *bufio.Reader) Check {
	var seconds float64
	var shown string
	var whole bool
	untimed := false                   // a recorder that streams may leave the length out
	switch start, _ := file.Peek(8); { // a shorter file is no film
	case strings.HasSuffix(string(start), "ftyp"):
		seconds, whole = readMP4(file)
		untimed = seconds == 0
	case strings.HasPrefix(string(start), "\x1a\x45\xdf\xa3"):
		seconds, whole = readWebM(file)
		untimed = seconds == 0
	default:
		seconds, shown, whole = readGIF(file)
	}
	who, digest := art.Shown(s.monster)
	again := fmt.Sprintf("make it again (throng clip %s)", s.id)
	switch of, from, _ := strings.Cut(shown, " "); {
	case !whole:
		return check(id, Failed, "%s is no whole GIF, MP4 or WebM", name)
	case shown != "" && of != who:
		return check(id, Failed, "%s shows %.80s: %s", name, of, again)
	case shown != "" && from != digest:
		return check(id, Failed, "%s is from before the monster's numbers changed: %s", name, again)
	case untimed:
		return check(id, Passed, "%s, which does not tell its length", name)
	case !(seconds >= leastEvidence):
		return check(id, Failed, "%s lasts %s s, and evidence is a clip of ten", name, prose.Round(seconds, 3))
	}
	return check(id, Passed, "%s, %s s", name, prose.Round(seconds, 3))
}

// readGIF adds up the delays, and finds the comment of an evidence clip. Package gif would unpack every frame to tell them.
func readGIF(file *bufio.Reader) (seconds float64, shown string, whole bool) {
	sound, hundredths := true, 0
	take := func(n int) []byte {
		data := make([]byte, n)
		_, err := io.ReadFull(file, data)
		sound = sound && err == nil
		return data
	}
	palette := func(flags byte) {
		if flags&0x80 != 0 {
			take(3 << (flags&7 + 1))
		}
	}
	header := take(13)
	for palette(header[10]); sound && strings.HasPrefix(string(header), "GIF8"); {
		label, comment := byte(0), []byte(nil)
		switch take(1)[0] {
		case ';':
			return float64(hundredths) / 100, shown, true
		case '!':
			label = take(1)[0]
		case ',':
			palette(take(9)[8])
			take(1)
		default:
			return 0, "", false
		}
		for size := take(1)[0]; size > 0; size = take(1)[0] {
			if block := take(int(size)); label == 0xf9 && size == 4 {
				hundredths += int(block[1]) | int(block[2])<<8
			} else if label == 0xfe && len(comment) < 1<<12 {
				comment = append(comment, block...)
			}
		}
		if text, ours := strings.CutPrefix(string(comment), art.EvidenceMark); ours {
			shown = text
		}
	}
	return 0, "", false
}

// number reads one of up to 8 bytes.
func number(file *bufio.Reader, size int) (n uint64, ok bool) {
	var data [8]byte
	_, err := io.ReadFull(file, data[8-size:])
	return binary.BigEndian.Uint64(data[:]), err == nil
}

func skip(file *bufio.Reader, size uint64) bool {
	_, err := file.Discard(int(min(size, art.MaxMediaSize+1)))
	return err == nil
}

func ended(file *bufio.Reader) bool {
	_, err := file.Peek(1)
	return err != nil
}

// readMP4 walks the boxes. It wants a movie's header, and data.
func readMP4(file *bufio.Reader) (seconds float64, whole bool) {
	var header, data, fragments bool
	for !ended(file) {
		box, ok := number(file, 8)
		size, kind := box>>32-8, string(binary.BigEndian.AppendUint32(nil, uint32(box)))
		switch box >> 32 {
		case 0: // it runs to the end
			return seconds, header && kind == "mdat" && !ended(file)
		case 1:
			size, ok = number(file, 8)
			size -= 16
		}
		switch kind {
		case "moov":
			size = 0 // the boxes in it come next
		case "moof":
			fragments = true
		case "mdat":
			data = data || size > 0
		case "mvhd":
			if h, err := file.Peek(32); err == nil {
				scale, length := binary.BigEndian.Uint32(h[12:]), uint64(binary.BigEndian.Uint32(h[16:]))
				if h[0] == 1 {
					scale, length = binary.BigEndian.Uint32(h[20:]), binary.BigEndian.Uint64(h[24:])
				}
				header, seconds = scale > 0, float64(length)/float64(scale)
			}
		}
		if !ok || !skip(file, size) {
			return 0, false
		}
	}
	if fragments { // the header counts only what comes before them
		seconds = 0
	}
	return seconds, header && data && (seconds > 0 || fragments)
}

// readWebM walks the elements. It wants a block of data.
func readWebM(file *bufio.Reader) (seconds float64, whole bool) {
	const segment, info, cluster, timeScale, duration, simpleBlock, blockGroup = 0x8538067, 0x549a966, 0xf43b675, 0xad7b1, 0x489, 0x23, 0x20
	sound, length, nanoseconds := true, 0.0, uint64(1e6)
	varying := func() uint64 {
		first, ok := number(file, 1)
		more := min(bits.LeadingZeros8(uint8(first)), 7)
		rest, all := number(file, more)
		sound = sound && ok && all && first != 0
		return first&(0x7f>>more)<<(8*more) | rest
	}
	for sound && !ended(file) {
		switch id, size := varying(), varying(); {
		case id == segment || id == info || id == cluster: // the elements in it come next
		case id == timeScale && size <= 8:
			nanoseconds, sound = number(file, int(size))
		case id == duration && (size == 4 || size == 8):
			var raw uint64
			if raw, sound = number(file, int(size)); size == 4 {
				length = float64(math.Float32frombits(uint32(raw)))
			} else {
				length = math.Float64frombits(raw)
			}
		default:
			whole, sound = whole || id == simpleBlock || id == blockGroup, sound && skip(file, size)
		}
	}
	return length * float64(nanoseconds) / 1e9, whole && sound
}
