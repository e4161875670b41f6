package talk

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/quest"
)

// Terminal is where a conversation is played.
type Terminal struct {
	In     io.Reader
	Out    io.Writer
	Colour bool
	// Live types lines out, and waits for a key after each. Without it they are printed whole, and only choices are read.
	Live bool
	// Raw has keys come as they are pressed, until what it returns is called. It is needed only if Live.
	Raw func() (restore func())
}

// The styles, as escape codes.
const (
	bold  = "1"
	faint = "2"
)

var tints = map[string]string{quest.Gold: "1;33", quest.Jade: "1;32"}

// What stands for no key, and for the end of them.
const (
	noKey   rune = -1
	lastKey rune = -2
)

func quits(key rune) bool {
	const controlC, controlD = 3, 4
	return key == 'q' || key == controlC || key == controlD || key == lastKey
}

type screen struct {
	Terminal
	done <-chan struct{}
	keys chan rune // nil until one is needed
	err  error     // the first in writing
}

func newScreen(ctx context.Context, t Terminal) *screen {
	return &screen{Terminal: t, done: ctx.Done()}
}

func (s *screen) write(text string) {
	_, err := io.WriteString(s.Out, text)
	s.err = cmp.Or(s.err, err)
}

// print keeps the pack's text from steering the terminal.
func (s *screen) print(style, format string, args ...any) {
	lines := strings.Split(fmt.Sprintf(format, args...), "\n")
	for i, line := range lines {
		if lines[i] = diag.Printable(line); s.Colour && style != "" && line != "" {
			lines[i] = "\x1b[" + style + "m" + lines[i] + "\x1b[0m"
		}
	}
	if s.Live { // a raw terminal does not go back to the margin by itself
		s.write(strings.Join(lines, "\r\n"))
	} else {
		s.write(strings.Join(lines, "\n"))
	}
}

func (s *screen) aside(format string, args ...any) { s.print(faint, format+"\n", args...) }

// key waits for one, or until a time has come.
func (s *screen) key(until <-chan time.Time) rune {
	if s.keys == nil {
		s.keys = make(chan rune)
		go func() {
			defer close(s.keys)
			for in := bufio.NewReader(s.In); ; {
				key, _, err := in.ReadRune()
				if err != nil {
					return
				}
				s.keys <- key
			}
		}()
	}
	select {
	case key, more := <-s.keys:
		if more {
			return key
		}
	case <-s.done:
	case <-until:
		return noKey
	}
	return lastKey
}

func (s *screen) line() (text string, more bool) {
	var typed []rune
	for {
		key := s.key(nil)
		if key == '\n' || key == lastKey {
			return strings.TrimSpace(string(typed)), key != lastKey
		} else if len(typed) < quest.MaxText {
			typed = append(typed, key)
		}
	}
}
