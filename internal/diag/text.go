package diag

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// excerptWidth is how many characters of a line are shown on each side of a fault.
const excerptWidth = 80

// WriteText prints diagnostics for people, each with its line of the file.
func WriteText(to io.Writer, list []Diagnostic, colour bool) error {
	w := bufio.NewWriter(to)
	paint := func(style, text string) string {
		if !colour {
			return text
		}
		return "\x1b[" + style + "m" + text + "\x1b[0m"
	}
	place := func(s Span) string {
		if s.File == nil {
			return ""
		}
		return paint("1", Printable(s.String())+":") + " "
	}
	for _, d := range list {
		style := [...]string{Warning: "1;33", Error: "1;31"}[d.Severity]
		fmt.Fprintf(w, "%s%s %s [%s]\n", place(d.Span), paint(style, d.Severity.String()+":"), Printable(d.Message), d.Code)
		hint := Printable(d.Hint)
		if before, marked, after := excerpt(d.Span); marked != "" {
			line, _ := d.Span.Position()
			number := fmt.Sprint("  ", line)
			carets := strings.Repeat("^", utf8.RuneCountInString(marked))
			fmt.Fprintf(w, "%s | %s%s%s\n", number, before, marked, after)
			fmt.Fprintf(w, "%*s | %*s%s\n", len(number), "", utf8.RuneCountInString(before), "",
				paint(style, strings.TrimSpace(carets+" "+hint)))
		} else if hint != "" {
			fmt.Fprintf(w, "  %s\n", hint)
		}
		for _, n := range d.Notes {
			fmt.Fprintf(w, "%s%s %s\n", place(n.Span), paint("36", "note:"), Printable(n.Message))
		}
	}
	return w.Flush()
}

// excerpt cuts the span's first line into what precedes it, it, and what follows.
func excerpt(s Span) (before, marked, after string) {
	if s.File == nil || s.End == 0 {
		return "", "", ""
	}
	const window = excerptWidth * utf8.UTFMax
	_, start := s.File.lineOf(s.Start)
	text := s.File.Text
	rest, _, _ := strings.Cut(text[s.Start:min(len(text), int(s.Start)+2*window)], "\n")
	rest = strings.TrimRight(rest, "\r")
	length := min(int(s.End-s.Start), len(rest))
	show := func(text string) []rune { return []rune(Printable(strings.ReplaceAll(text, "\t", "    "))) }

	head := show(text[max(start, s.Start-window):s.Start])
	if len(head) > excerptWidth {
		head = append([]rune("..."), head[len(head)-excerptWidth/2:]...)
	}
	mark, tail := show(rest[:length]), show(rest[length:])
	if len(mark) > excerptWidth {
		mark, tail = mark[:excerptWidth], []rune("...")
	} else if len(tail) > excerptWidth {
		tail = append(tail[:excerptWidth/2], []rune("...")...)
	}
	if len(mark) == 0 {
		mark = []rune(" ")
	}
	return string(head), string(mark), string(tail)
}

// Printable replaces control characters, so that a file's text cannot command the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}
