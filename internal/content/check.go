package content

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/mind/role/source"
)

// Tally is what a check went through.
type Tally struct {
	Roles     []string // of the packs, not of their bases, that compiled
	Failed    []string // and those that did not
	Schedules []string // of the packs, that have no error of their own
	Monsters  []string // likewise
	Quests    []string // of the packs, if their files have no error
	Crowds    []string // likewise
	Files     int
	// Overlooked is a file that may have been meant as a role, if no role or component was read.
	Overlooked string
}

// Check reads every role, component, group, attitude, flock, block set, map,
// schedule and spawn file of the packs. It reads a base's files only where the packs meet them.
func (c *Content) Check() (t Tally) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	index, replaces := c.assets.Index(assets.Role), false
	defer index.ReadAhead(index.Own())()
	for _, id := range index.Own() {
		file := c.files.File(id)
		if file == nil {
			continue
		}
		t.Files++
		replaces = replaces || file.Replaces
		switch {
		case file.Pack.Base || !file.Spawnable():
		case c.vet(file).sound:
			t.Roles = append(t.Roles, file.ID)
		default:
			t.Failed = append(t.Failed, file.ID)
		}
	}
	t.Overlooked = c.overlooked(t.Files)
	t.Files += c.assets.Check() + c.checkSpawns()
	c.checkMonsters(&t)
	c.checkCrowds(&t)
	c.checkArt(&t)
	if c.checkSchedules(&t); replaces {
		c.checkReferrers()
	}
	files, quests := c.checkQuests()
	t.Files, t.Quests = t.Files+files, quests
	return t
}

// npcFolders are those under Server/NPC that hold something other than roles.
var npcFolders = []string{"attitude", "balancing", "decisionmaking", "flocks", "groups", "spawn"}

func (c *Content) overlooked(roleFiles int) string {
	for _, p := range c.packs {
		if p.Base || roleFiles > 0 {
			continue
		}
		for _, e := range p.List("Server/NPC") {
			path := strings.ToLower(filepath.ToSlash(e.Path()))
			if !slices.ContainsFunc(npcFolders, func(folder string) bool { return strings.Contains(path, "server/npc/"+folder+"/") }) {
				return e.Path()
			}
		}
	}
	return ""
}

// checkReferrers compiles the bases' roles that use a file which the packs
// replace. What then fails in a base's file is a warning on the replacement: a
// mod made for another version of the game comes with other roles beside it.
func (c *Content) checkReferrers() {
	scratch := new(diag.Log)
	files := c.files.Fork(c.assets.Fork(scratch))
	replaced, warnings := map[*source.File]*source.File{}, map[*source.File]*diag.Diagnostic{}
	for _, id := range c.assets.Index(assets.Role).IDs() {
		if file := files.Peek(id); file == nil || !file.Pack.Base || !file.Spawnable() {
			continue
		}
		unlinked := scratch.Len()
		file := files.File(id)
		cause := file.FirstUsed(func(f *source.File) bool { return !f.Pack.Base }, replaced)
		if cause == nil || c.files.File(cause.ID).Broken || file.Body == nil {
			continue
		}
		known := scratch.Len()
		role.Compile(files, file, role.Options{})
		for i, d := range scratch.Since(unlinked) {
			ownFault := unlinked+i < known && d.Code != diag.BadReference // the base has it without the replacement too
			if ownFault || d.Severity != diag.Error || d.Span.File == nil || !d.Span.File.Base {
				continue
			}
			if warnings[cause] == nil {
				warnings[cause] = c.log.Warn(diag.BreaksBaseRole, diag.Span{File: c.files.File(cause.ID).Root.Span.File},
					"with this file in place, roles of the base do not load, such as %s", file.ID)
			}
			if len(warnings[cause].Notes) < examples {
				warnings[cause].Note(d.Span, "%s", d.WholeMessage())
			}
		}
	}
}

// examples is how many places a diagnostic that sums up many faults points at.
const examples = 5

// Diagnostics returns every fault found so far.
func (c *Content) Diagnostics() []diag.Diagnostic {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.diagnostics()
}

// Err returns the errors found so far, or nil.
func (c *Content) Err() error {
	_, err := fetch(c, func() (struct{}, bool) { return struct{}{}, c.log.Raised() == 0 })
	return err
}

// ErrIn is [Content.Err] for the files under one folder of the packs.
func (c *Content) ErrIn(folder string) error {
	faults, _ := errors.AsType[diag.Failure](c.Err())
	faults = slices.DeleteFunc(faults, func(d diag.Diagnostic) bool { return !inFolder(d.Span, folder) })
	if len(faults) == 0 {
		return nil
	}
	return faults
}

func inFolder(at diag.Span, folder string) bool {
	return strings.Contains(strings.ToLower("/"+filepath.ToSlash(at.Path())), strings.ToLower("/"+folder+"/"))
}

func (c *Content) failure() error {
	return diag.Failure(slices.DeleteFunc(c.diagnostics(), func(d diag.Diagnostic) bool { return d.Severity != diag.Error }))
}

// diagnostics spares a modder who named no base a page of missing references.
func (c *Content) diagnostics() []diag.Diagnostic {
	list := c.log.Sorted()
	isOpen := func(d diag.Diagnostic) bool { return d.Code == diag.MissingReference }
	first := slices.IndexFunc(list, isOpen)
	if !c.needsBase || first < 0 {
		return list
	}
	one := diag.Diagnostic{Severity: diag.Error, Code: diag.NeedsBase, Span: list[first].Span,
		Message: "this Hytale mod refers to files that it does not have, such as this one",
		Hint:    "add --base game, or --base with the path of Assets.zip"}
	var seen []string
	for _, d := range list[first:] {
		if isOpen(d) && len(seen) < examples && !slices.Contains(seen, d.Message) {
			seen, one.Notes = append(seen, d.Message), append(one.Notes, diag.Note{Span: d.Span, Message: d.WholeMessage()})
		}
	}
	list[first] = one
	// Nor can groups be judged without the roles that they name.
	return slices.DeleteFunc(list, func(d diag.Diagnostic) bool {
		return isOpen(d) || d.Code == diag.MatchesNothing || d.Code == diag.MissingAsset
	})
}
