// Package diag holds what is wrong with a user's files, as data that points at
// their text.
//
// Report to a [Log], which keeps each fault once, then print [Log.Sorted] with
// [WriteText], [WriteJSON] or [WriteSARIF].
package diag

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// File is a text that diagnostics can point into.
type File struct {
	Path string // as shown to the user
	Text string
	Base bool // belongs to a base pack, which is not the user's to mend

	once  sync.Once
	lines []int32 // where each line starts
}

// Span is a stretch of a file, in bytes. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int32
}

// Path returns the path of the span's file.
func (s Span) Path() string {
	if s.File == nil {
		return ""
	}
	return s.File.Path
}

// Position returns where the span starts, counting lines and characters from 1.
func (s Span) Position() (line, column int) {
	if s.File == nil {
		return 1, 1
	}
	line, start := s.File.lineOf(s.Start)
	return line, utf8.RuneCountInString(s.File.Text[start:s.Start]) + 1
}

// String returns "path:line:column".
func (s Span) String() string {
	line, column := s.Position()
	return fmt.Sprintf("%s:%d:%d", s.Path(), line, column)
}

func (f *File) lineOf(offset int32) (line int, start int32) {
	f.once.Do(func() {
		f.lines = []int32{0}
		for at := 0; ; {
			length := strings.IndexByte(f.Text[at:], '\n')
			if length < 0 {
				return
			}
			at += length + 1
			f.lines = append(f.lines, int32(at))
		}
	})
	line, _ = slices.BinarySearch(f.lines, offset+1)
	return line, f.lines[line-1]
}
