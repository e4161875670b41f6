package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
)

// text turns offsets in bytes into the protocol's positions, which count UTF-16 units, and back.
type text struct {
	whole  string
	starts []int // of the lines
	// The last position that was worked out, since a file may be one long line.
	lastOffset, lastUnits int
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// typedText has the line ends that packs are read with. A space takes the place of a byte-order mark, so that no column moves.
func typedText(typed string) *text {
	if rest, marked := strings.CutPrefix(typed, "\uFEFF"); marked {
		typed = " " + rest
	}
	return newText(lineEnds.Replace(typed))
}

func newText(whole string) *text {
	t := &text{whole: whole, starts: []int{0}}
	for i := range len(whole) {
		if whole[i] == '\n' {
			t.starts = append(t.starts, i+1)
		}
	}
	return t
}

func (t *text) offset(p protocol.Position) int {
	if int(p.Line) >= len(t.starts) {
		return len(t.whole)
	}
	start, units := t.starts[p.Line], 0
	for i, r := range t.whole[start:] {
		if units >= int(p.Character) || r == '\n' {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(t.whole)
}

func (t *text) position(offset int) protocol.Position {
	offset = min(offset, len(t.whole))
	line, atStart := slices.BinarySearch(t.starts, offset)
	if !atStart {
		line--
	}
	from, units := t.starts[line], 0
	if from <= t.lastOffset && t.lastOffset <= offset {
		from, units = t.lastOffset, t.lastUnits
	}
	for _, r := range t.whole[from:offset] {
		units += utf16.RuneLen(r)
	}
	t.lastOffset, t.lastUnits = offset, units
	return protocol.Position{Line: uint32(line), Character: uint32(units)}
}

func (t *text) stretch(start, end int) protocol.Range {
	return protocol.Range{Start: t.position(start), End: t.position(end)}
}
