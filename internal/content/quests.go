package content

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/quest"
	"github.com/throng/throng/internal/quest/audit"
)

// questCache is what has been read and found of the quests. Each part is nil until it is needed.
type questCache struct {
	book   *quest.Book
	supply *quest.Supply
	blame  audit.Blame
}

// Quests returns every quest and dialogue. The book may be broken.
func (c *Content) Quests() *quest.Book {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.readQuests()
}

// PlayableQuests is [Content.Quests] for a world, which a broken book must not get into.
func (c *Content) PlayableQuests() (*quest.Book, error) {
	return fetch(c, func() (*quest.Book, bool) { return c.readQuests(), !c.quests.book.Broken })
}

func (c *Content) readQuests() *quest.Book {
	if c.quests.book == nil {
		c.quests.book = quest.Read(quest.Sources{Packs: c.packs, Schedules: c.readBook, Foe: c.foe, Gestures: append([]string{"talk"}, art.Gestures...),
			Item: func(id jsondoc.Name) { c.assets.Need(assets.Item, id) }}, c.log)
	}
	return c.quests.book
}

func (c *Content) foe(id jsondoc.Name) string {
	bestiary := c.readBestiary()
	if m := bestiary.Monster(id.Text); m != nil {
		return m.ID
	}
	switch file := c.files.File(id.Text); {
	case file == nil:
		c.log.Error(diag.MissingReference, id.Span, "there is no monster or role %q", id.Text).Suggest(id.Text, slices.Concat(bestiary.IDs(), c.roleIDs))
	case file.Type != "" && !file.Spawnable():
		c.log.Error(diag.BadReference, id.Span, "%s is of type %s, and no NPC can be made from it", file.ID, file.Type)
	default:
		return file.ID
	}
	return ""
}

// checkQuests plays the quests in every state, once.
func (c *Content) checkQuests() (files int, quests []string) {
	book := c.readQuests()
	if book.Files == 0 || book.Broken {
		return book.Files, nil
	}
	if c.quests.blame == nil {
		c.quests.blame = audit.Check(book, c.readSupply(), c.log)
	}
	for _, q := range book.Quests {
		if q.Own {
			quests = append(quests, q.ID)
		}
	}
	return book.Files, quests
}

// Verdicts is the errors that a check finds for one townsperson.
type Verdicts struct {
	Speaks                       bool
	Behaviour, Dialogue, Markers []diag.Diagnostic
}

// JudgeTownsperson checks the schedules and the quests, if that has not been done, and sorts out what concerns one NpcId.
func (c *Content) JudgeTownsperson(npcID string) (v Verdicts) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.checkSchedules(new(Tally))
	c.checkQuests()
	sp, schedules := c.quests.book.Speaker(npcID), c.readBook().OfNpc(npcID)
	v.Speaks = c.quests.book.Broken || sp != nil && (sp.Greeting != nil || len(sp.Topics)+len(sp.AtWork) > 0)
	for _, d := range c.log.Sorted() {
		switch {
		case d.Severity != diag.Error && d.Code != diag.BlocksDoorway:
		case c.quests.book.Broken && inFolder(d.Span, quest.Folder):
			v.Dialogue = append(v.Dialogue, d)
		case slices.ContainsFunc(schedules, func(s *schedule.Schedule) bool { return concerns(&d, s) }):
			v.Behaviour = append(v.Behaviour, d)
		}
	}
	for _, d := range c.quests.blame[strings.ToLower(npcID)] {
		if d.Code == diag.WrongMarker {
			v.Markers = append(v.Markers, *d)
		} else if d.Severity == diag.Error {
			v.Dialogue = append(v.Dialogue, *d)
		}
	}
	return v
}

// concerns reports whether a fault, or one of its notes, points into a schedule, or it lies at one of the schedule's locations.
func concerns(d *diag.Diagnostic, s *schedule.Schedule) bool {
	inside := func(at, whole diag.Span) bool {
		return at.File != nil && at.File == whole.File && at.Start >= whole.Start && at.End <= whole.End
	}
	own := s.Source.Span("")
	if inFolder(d.Span, quest.Folder) {
		return false
	}
	return inside(d.Span, own) || slices.ContainsFunc(d.Notes, func(n diag.Note) bool { return inside(n.Span, own) }) ||
		slices.ContainsFunc(s.Locations, func(l *schedule.Location) bool { return inside(d.Span, l.Source.Span("")) })
}
