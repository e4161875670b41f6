package gates

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // the formats of pictures
	_ "image/png"
	"io"
	"strings"

	_ "golang.org/x/image/webp"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/pack"
)

func (s *subject) load() {
	if s.model == nil {
		s.unread = Check{"model", Missing, s.absent(art.Model)}
		return
	}
	m, uses, err := gltf.Load(*s.model)
	if faults, damaged := errors.AsType[diag.Failure](err); damaged {
		s.unread = Check{"model", Failed, told(faults[0])}
		return
	}
	s.body, s.modelUses = newBody(m), uses
}

func (s *subject) file(p art.Piece) (pack.Entry, bool) {
	switch {
	case p == art.Model && s.model != nil:
		return *s.model, true
	case p == art.Portrait && s.monster != nil && s.monster.Portrait != "":
		return s.catalog.Picture(s.monster.Portrait)
	}
	return s.catalog.File(s.id, p)
}

func (s *subject) absent(p art.Piece) string {
	if p == art.Portrait && s.monster != nil && s.monster.Portrait != "" {
		return fmt.Sprintf("no %.80s in %s, which the bestiary names as the portrait", s.monster.Portrait, art.Folder)
	}
	text := "no " + art.Folder + "/" + p.FileName(s.id)
	if stray := s.catalog.Stray(s.id, p); stray != "" {
		text += fmt.Sprintf(" (is %s meant?)", stray)
	}
	return text
}

// media wants a file that begins as a picture does or, for evidence, as a film. What it shows is for a person to judge.
func (s *subject) media(p art.Piece, id string) Check {
	e, ok := s.file(p)
	if !ok {
		return Check{id, Missing, s.absent(p)}
	}
	file, err := e.Fenced().Stream()
	if err != nil {
		return check(id, Failed, "%s cannot be read, or is a link out of the pack", e.UnderRoot())
	}
	defer func() { _ = file.Close() }() // it was only read
	content := bufio.NewReader(io.LimitReader(file, art.MaxMediaSize))
	start, _ := content.Peek(8) // a shorter file is no film
	if p == art.Evidence && (strings.HasSuffix(string(start), "ftyp") || strings.HasPrefix(string(start), "\x1a\x45\xdf\xa3")) {
		return Check{id, Passed, e.UnderRoot()}
	}
	if p == art.Evidence {
		switch seconds, whole := gifSeconds(content); {
		case !whole:
			return check(id, Failed, "%s is no whole GIF, nor an MP4 or a WebM", e.UnderRoot())
		case seconds < leastEvidence:
			return check(id, Failed, "%s lasts %v s, and evidence is a clip of ten", e.UnderRoot(), seconds)
		default:
			return check(id, Passed, "%s, %v s", e.UnderRoot(), seconds)
		}
	}
	size, _, err := image.DecodeConfig(content)
	if err != nil {
		return check(id, Failed, "%s is no PNG, JPEG or WebP", e.UnderRoot())
	}
	return check(id, Passed, "%s, %d by %d", e.UnderRoot(), size.Width, size.Height)
}

const leastEvidence = 9.5 // seconds

// gifSeconds adds up the delays. Package gif would unpack every frame to tell them.
func gifSeconds(file *bufio.Reader) (seconds float64, whole bool) {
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
		timing := false
		switch take(1)[0] {
		case ';':
			return float64(hundredths) / 100, true
		case '!':
			timing = take(1)[0] == 0xf9
		case ',':
			palette(take(9)[8])
			take(1)
		default:
			return 0, false
		}
		for size := take(1)[0]; size > 0; size = take(1)[0] {
			if block := take(int(size)); timing && size == 4 {
				hundredths += int(block[1]) | int(block[2])<<8
			}
		}
	}
	return 0, false
}

// picture wants one, and then the id of the request for it.
func (s *subject) picture(p art.Piece, id, request string) []Check {
	switch found := s.media(p, id); {
	case request != "":
		return []Check{found, {id + "-id", Passed, request}}
	case found.Status == Missing:
		return []Check{found}
	default:
		return []Check{found, check(id+"-id", Missing, "art.json gives it no %sId, the ART-… id of its request", id)}
	}
}
