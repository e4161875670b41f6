package art

import (
	"path"
	"slices"
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/pack"
)

// Piece is one of the files of a subject, which is a monster or a townsperson.
type Piece uint8

// The pieces.
const (
	Model Piece = iota
	Portrait
	Turnaround
	Evidence
)

var (
	pictures = []string{".png", ".jpg", ".jpeg", ".webp"}
	pieces   = [...]struct {
		suffix  string
		endings []string
	}{
		Model: {"", []string{".glb", ".gltf"}}, Portrait: {PortraitSuffix, pictures},
		Turnaround: {TurnaroundSuffix, pictures}, Evidence: {EvidenceSuffix, []string{".gif", ".mp4", ".webm"}},
	}
)

// FileName returns the usual name of a subject's piece.
func (p Piece) FileName(subject string) string {
	return subject + pieces[p].suffix + pieces[p].endings[0]
}

// Sources is what a catalog is read from.
type Sources struct {
	Packs               []*pack.Pack // later ones over earlier ones
	Monsters, Townsfolk []string     // their ids
}

// Catalog is the art of some packs. It has read none of the models and pictures, and it never changes.
type Catalog struct {
	Files int // of JSON, in the packs and not in their bases

	subjects map[string]string // ids, by each name that they go by, in lower case
	files    map[slot]pack.Entry
	twins    map[slot]pack.Entry // another file of the same pack
	pictures []pack.Entry
	strays   [len(pieces)][]string // the names of files that are no subject's
	notes    map[string]*Notes
	rigs     map[string]*declaredRig
	signoffs map[string][]Signoff
}

type slot struct {
	subject string
	piece   Piece
}

// Read finds each subject's files, and reads art.json and the sign-offs.
func Read(from Sources, log *diag.Log) *Catalog {
	c := &Catalog{subjects: map[string]string{}, files: map[slot]pack.Entry{}, twins: map[slot]pack.Entry{}, notes: map[string]*Notes{},
		rigs: map[string]*declaredRig{}, signoffs: map[string][]Signoff{}}
	for _, id := range from.Townsfolk {
		c.subjects[strings.TrimPrefix(strings.ToLower(id), "npc.")] = id
	}
	for _, id := range slices.Concat(from.Townsfolk, from.Monsters) { // a whole id outranks a part of one
		c.subjects[strings.ToLower(id)] = id
	}
	endings := slices.Concat([]string{".json"}, pieces[Model].endings, pictures, pieces[Evidence].endings)
	for _, p := range from.Packs {
		for _, e := range p.Files(Folder, endings...) {
			switch name := strings.ToLower(path.Base(e.UnderRoot())); {
			case strings.HasPrefix(name, "!"):
				continue
			case name == notesFile:
				c.readNotes(e, from, log)
			case strings.HasSuffix(name, SignoffEnding):
				c.readSignoff(e, log)
			default:
				c.place(e, name, log)
				continue
			}
			if !p.Base {
				c.Files++
			}
		}
	}
	return c
}

func (c *Catalog) place(e pack.Entry, name string, log *diag.Log) {
	ending := path.Ext(name)
	if slices.Contains(pictures, ending) {
		c.pictures = append(c.pictures, e)
	}
	subject, piece, ok := c.Whose(name)
	if !ok {
		for i, p := range pieces {
			if slices.Contains(p.endings, ending) {
				c.strays[i] = append(c.strays[i], path.Base(e.UnderRoot()))
			}
		}
		return
	}
	at := slot{subject, piece}
	delete(c.twins, at)
	if first, ok := c.files[at]; ok && first.Pack == e.Pack {
		log.Warn(diag.DuplicateID, e.Span(), "the pack has two files for %s, so its gate fails", piece.FileName(subject)).Note(first.Span(), "here is the other")
		c.twins[at] = first
	}
	c.files[at] = e
}

// Whose returns the subject and the piece that a file with some name would be.
func (c *Catalog) Whose(name string) (subject string, piece Piece, ok bool) {
	name = strings.ToLower(name)
	ending := path.Ext(name)
	for i, p := range pieces {
		stem, fits := strings.CutSuffix(strings.TrimSuffix(name, ending), p.suffix)
		if fits && slices.Contains(p.endings, ending) && c.subjects[stem] != "" {
			return c.subjects[stem], Piece(i), true
		}
	}
	return "", 0, false
}

// Twin returns another file, of the same pack, that may as well be a subject's piece.
func (c *Catalog) Twin(subject string, p Piece) (pack.Entry, bool) {
	e, ok := c.twins[slot{subject, p}]
	return e, ok
}

// File returns a subject's piece.
func (c *Catalog) File(subject string, p Piece) (pack.Entry, bool) {
	e, ok := c.files[slot{subject, p}]
	return e, ok
}

// Stray returns the name of a file that is nobody's, and may have been meant as a subject's piece, or "".
func (c *Catalog) Stray(subject string, p Piece) string {
	letters := func(name string) string {
		name = strings.ToLower(strings.TrimSuffix(name, path.Ext(name)))
		return strings.TrimPrefix(strings.ReplaceAll(separators.Replace(name), "_", ""), "npc")
	}
	want := letters(p.FileName(subject))
	for _, fits := range []func(name, want string) bool{strings.EqualFold, strings.HasPrefix} { // such as "Mud Boar", and then "mud_boar_v2"
		if i := slices.IndexFunc(c.strays[p], func(name string) bool { return fits(letters(name), want) }); i >= 0 {
			return c.strays[p][i]
		}
	}
	return diag.Within(p.FileName(subject), c.strays[p], 2)
}

// Picture returns the one that a bestiary names, with or without its ending. Folders only settle a tie, since they are the host's.
func (c *Catalog) Picture(name string) (found pack.Entry, ok bool) {
	if all := c.Pictures(name); all != nil {
		return all[0], true
	}
	return found, false
}

// Pictures returns that one, and then any of its pack that fit the name as well.
func (c *Catalog) Pictures(name string) (found []pack.Entry) {
	name = path.Clean("/" + strings.ToLower(strings.ReplaceAll(name, `\`, "/")))
	for _, tail := range []string{name, "/" + path.Base(name)} {
		for _, e := range slices.Backward(c.pictures) {
			whole := "/" + strings.ToLower(e.UnderRoot())
			if (strings.HasSuffix(whole, tail) || strings.HasSuffix(whole, tail+path.Ext(whole))) && (found == nil || found[0].Pack == e.Pack) {
				found = append(found, e)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// Subject returns an id as the catalog spells it, since two schedules of one NPC may differ in letter case.
func (c *Catalog) Subject(id string) string { return c.subjects[strings.ToLower(id)] }
