package art

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/throng/throng/internal/clock"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// What a person signs off.
const (
	SignTurnaround = "turnaround"
	SignImageTo3D  = "image-to-3d"
	SignPortrait   = "portrait"
	SignTelegraphs = "telegraphs"
	SignReview     = "review"
)

// Signable lists them.
var Signable = []string{SignTurnaround, SignImageTo3D, SignPortrait, SignTelegraphs, SignReview}

// SignoffEnding is that of the name of a sign-off's file.
const SignoffEnding = ".signoff.json"

// MaxMediaSize is the most bytes of a picture or a film, which are never held whole.
const MaxMediaSize = 256 << 20

// Signoff is a person's word on some files as they were. Each has a file of its own, so that signing rewrites nothing, and branches merge.
type Signoff struct {
	Subject string `json:"subject"`
	What    string `json:"what"`
	By      string `json:"by"`
	At      string `json:"at"` // as [clock.Stamp] gives it
	Files   []Sum  `json:"files"`
}

// Sum tells one version of a file.
type Sum struct {
	jsondoc.CamelCase `json:"-"`
	Path              string `json:"path" check:"required" doc:"The file, under the pack's root. One that only moves is the same."`
	SHA256            string `json:"sha256" key:"sha256" check:"required" doc:"Its SHA-256 when it was signed, as 64 hexadecimal digits."`
}

// SumOf reads a file, and follows no link out of its pack.
func SumOf(e pack.Entry) (Sum, error) {
	file, err := e.Fenced().Stream()
	if err != nil {
		return Sum{}, errors.New("it is no plain file, or a link leads out of the pack")
	}
	defer func() { _ = file.Close() }() // it was only read
	if info, err := file.Stat(); err == nil && info.Size() > MaxMediaSize {
		return Sum{}, fmt.Errorf("the file is larger than the limit of %d MiB", MaxMediaSize>>20)
	}
	hash := sha256.New()
	_, err = io.Copy(hash, io.LimitReader(file, MaxMediaSize+1))
	return Sum{Path: e.UnderRoot(), SHA256: hex.EncodeToString(hash.Sum(nil))}, err
}

// Changed returns the path of a file that is not as it was signed, or "" if the sign-off holds.
func (s *Signoff) Changed(now []Sum) string {
	for i, sum := range now {
		if i >= len(s.Files) || !strings.EqualFold(sum.SHA256, s.Files[i].SHA256) {
			return sum.Path
		}
	}
	if len(s.Files) > len(now) {
		return s.Files[len(now)].Path
	}
	return ""
}

// Signoff returns the latest that holds for some files, or else the latest of all, or nil.
func (c *Catalog) Signoff(subject, what string, now []Sum) (found *Signoff) {
	for _, s := range c.signoffs[subject+"/"+what] {
		if holds := s.Changed(now) == ""; found == nil || holds && found.Changed(now) != "" || holds == (found.Changed(now) == "") && s.At >= found.At {
			found = &s
		}
	}
	return found
}

type signoffFile struct {
	jsondoc.CamelCase
	Subject jsondoc.Name `check:"required" refers:"monster,npc" doc:"The monster's id, or the NpcId."`
	What    jsondoc.Name `check:"required" as:"signable" doc:"What was judged."`
	By      jsondoc.Name `check:"required" doc:"Who signed."`
	At      jsondoc.Name `check:"required" doc:"When, such as 2026-03-01T14:30:00Z."`
	Files   []Sum        `check:"required" doc:"The files that it is bound to."`
}

func (c *Catalog) readSignoff(e pack.Entry, log *diag.Log) {
	var file signoffFile
	root, before := e.Fenced().Read(log), log.Raised()
	if root == nil || !jsondoc.Decode(root, &file, log, diag.Error) {
		return
	}
	s := Signoff{Subject: c.subjects[strings.ToLower(file.Subject.Text)], What: strings.ToLower(file.What.Text), By: file.By.Text, Files: file.Files}
	if s.Subject == "" {
		log.Warn(diag.MatchesNothing, file.Subject.Span, "there is no monster or townsperson %q", file.Subject.Text)
	}
	if !slices.Contains(Signable, s.What) {
		log.Error(diag.BadValue, file.What.Span, "what is %s, not %q", diag.Either(Signable), file.What.Text).Suggest(file.What.Text, Signable)
	}
	if strings.TrimSpace(s.By) == "" {
		log.Error(diag.BadValue, file.By.Span, "by must name who signed")
	}
	var err error
	if s.At, err = clock.Stamp(file.At.Text); err != nil {
		log.Error(diag.BadValue, file.At.Span, "at must be a time such as 2026-03-01T14:30:00Z, not %q", file.At.Text)
	}
	if len(s.Files) == 0 || slices.ContainsFunc(s.Files, func(sum Sum) bool {
		hash, err := hex.DecodeString(sum.SHA256)
		return err != nil || len(hash) != sha256.Size
	}) {
		log.Error(diag.BadValue, root.Span, "a sign-off has files, each with a sha256 of 64 hexadecimal digits")
	}
	if key := s.Subject + "/" + s.What; log.Raised() == before {
		c.signoffs[key] = append(c.signoffs[key], s)
	}
}
