package gates

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // the formats of pictures
	_ "image/png"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	_ "golang.org/x/image/webp"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/gltf"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/prose"
)

func (s *subject) load() {
	if s.model == nil {
		s.unread = Check{"model", Missing, s.absent(art.Model)}
		return
	}
	if fault := s.twins(art.Model); fault != "" {
		s.unread = Check{"model", Failed, fault}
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

// twins says that two files may be a piece, or is "". Either might be a backup.
func (s *subject) twins(p art.Piece) string {
	e, _ := s.file(p)
	other, two := s.catalog.Twin(s.id, p)
	if p == art.Portrait && s.monster != nil && s.monster.Portrait != "" {
		all := s.catalog.Pictures(s.monster.Portrait)
		other, two = all[len(all)-1], len(all) > 1
	}
	if !two || p == art.Model && s.given {
		return ""
	}
	return fmt.Sprintf("there are both %s and %s: rename or remove one", other.UnderRoot(), e.UnderRoot())
}

// media wants one whole picture or, for evidence, film. What it shows is for a person to judge.
func (s *subject) media(p art.Piece, id string) Check {
	e, ok := s.file(p)
	if !ok {
		return Check{id, Missing, s.absent(p)}
	} else if fault := s.twins(p); fault != "" {
		return Check{id, Failed, fault}
	} else if p == art.Evidence {
		return opened(e, id, s.film)
	}
	return opened(e, id, wholePicture)
}

func opened(e pack.Entry, id string, judge func(id, name string, file *bufio.Reader) Check) Check {
	file, err := e.Fenced().Stream()
	if err != nil {
		return check(id, Failed, "%s cannot be read, or is a link out of the pack", e.UnderRoot())
	}
	defer func() { _ = file.Close() }() // it was only read
	return judge(id, e.UnderRoot(), bufio.NewReader(io.LimitReader(file, art.MaxMediaSize)))
}

const mostPixels = 8192 * 8192

// unpacking keeps to one picture in memory.
var unpacking sync.Mutex

func wholePicture(id, name string, file *bufio.Reader) Check {
	var start bytes.Buffer
	size, _, err := image.DecodeConfig(io.TeeReader(file, &start))
	if err != nil {
		return check(id, Failed, "%s is no PNG, JPEG or WebP", name)
	} else if int64(size.Width)*int64(size.Height) > mostPixels {
		return check(id, Failed, "%s has more than the limit of %d pixels", name, mostPixels)
	}
	unpacking.Lock()
	defer unpacking.Unlock()
	if _, _, err := image.Decode(io.MultiReader(&start, file)); err != nil {
		return check(id, Failed, "%s is cut off or damaged (%v)", name, err)
	}
	return check(id, Passed, "%s, %d by %d", name, size.Width, size.Height)
}

// textures has a check only for a model that names the files of some.
func (s *subject) textures() []Check {
	var faults []string
	for _, lost := range s.body.Lost {
		faults = append(faults, "cannot read the texture "+lost)
	}
	whole := 0
	for _, e := range s.modelUses {
		if !slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp"}, strings.ToLower(path.Ext(e.UnderRoot()))) {
			continue
		} else if c := opened(e, "", wholePicture); c.Status != Passed {
			faults = append(faults, c.Text)
		}
		whole++
	}
	if whole+len(faults) == 0 {
		return nil
	}
	return []Check{verdict("textures", faults, "%s beside it", prose.Count(whole, "texture"))}
}

const blockoutCheck = "blockout"

// placeholder has a check if a piece is as 'throng blockout' wrote it. That fails no test, and is not for shipping.
func (s *subject) placeholder(p art.Piece) []Check {
	if e, ok := s.file(p); ok && s.twins(p) == "" {
		if data, err := e.Fenced().Bytes(); err == nil && art.BlockoutStamp.Holds(data) {
			return []Check{check(blockoutCheck, Passed, "%s is still the blockout, a placeholder", e.UnderRoot())}
		}
	}
	return nil
}

// picture wants one, and then the id of the request for it.
func (s *subject) picture(p art.Piece, id, request string) []Check {
	switch found := s.media(p, id); {
	case request != "":
		return append([]Check{found, {id + "-id", Passed, request}}, s.placeholder(p)...)
	case found.Status == Missing:
		return []Check{found}
	default:
		return append([]Check{found, check(id+"-id", Missing, "art.json gives it no %sId, the ART-… id of its request", id)}, s.placeholder(p)...)
	}
}
