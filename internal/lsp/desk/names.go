package desk

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/lsp/draft"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/world"
)

// The sorts that the forms of trees and scenarios name, and that take more than looking up.
const (
	call      = "call"       // a node in short, such as "UseAbility(gore)"
	block     = "block"      // of a schedule
	cast      = "cast"       // one of a scenario's NPCs or players
	castState = "cast state" // a state of any of their roles
)

// ownSorts are those whose names hold in one file alone.
var ownSorts = append([]string{formats.Parameter, formats.State, formats.Local, cast, "label"}, schema.Cells...)

var (
	// A word of an expression, or else a text in it, or a call.
	expressionPart = regexp.MustCompile(`\\".*?\\"|'[^']*'|\d[\w.]*|[\pL_][\pL\d_]*(\s*\()?`)
	callParts      = regexp.MustCompile(`(?i)^\s*(Subtree|UseAbility|InPhase)\s*\(\s*([^\s()]*)`)
	calledSorts    = map[string]string{"subtree": "tree", "useability": "ability", "inphase": "phase"}
)

// mentionsIn returns the names in a text or a key.
func mentionsIn(source string, n *draft.Node, link form.Link) (list []mention) {
	start, end := n.Inside()
	part := func(sort string, from, to int) {
		list = append(list, mention{form.Link{Refers: []string{sort}}, source[start+from : start+to], start + from, start + to, n})
	}
	switch raw := source[start:end]; {
	case slices.Contains(link.Refers, formats.Expression):
		for _, at := range expressionPart.FindAllStringSubmatchIndex(raw, -1) {
			if at[2] < 0 && !strings.ContainsAny(raw[at[0]:at[0]+1], `\'0123456789`) {
				part(formats.Parameter, at[0], at[1])
			}
		}
	case slices.Contains(link.Refers, call):
		if at := callParts.FindStringSubmatchIndex(raw); at != nil {
			part(calledSorts[strings.ToLower(raw[at[2]:at[3]])], at[4], at[5])
		}
	case link.Refers != nil || link.Defines != "":
		list = append(list, mention{link, n.Text, start, end, n})
	}
	return list
}

// realm is where names of a sort are looked up: in one file or, with none, in all.
type realm struct {
	sort string
	file *file
}

// name is one thing that a mention may stand for.
type name struct {
	realm
	id string
}

// realms returns where a mention's name is looked up.
func (s *shelf) realms(f *file, m mention) (list []realm) {
	sorts := m.Refers
	if slices.Contains(sorts, formats.Passed) {
		sorts = sortsOf(s.passedTo(f, m.node).link())
	} else if m.Defines != "" {
		sorts = append(slices.Clip(sorts), m.Defines)
	}
	for _, sort := range narrowed(sorts, m.node) {
		switch {
		case sort == formats.Setting:
			if target := s.modified(f, m.node); target != nil {
				list = append(list, realm{formats.Parameter, target})
			}
		case sort == castState:
			for _, role := range s.castRoles(f) {
				list = append(list, realm{formats.State, role})
			}
		case strings.HasPrefix(sort, formats.Class) && m.node.Name() == "Reference" && m.node.Parent.Get("Local").IsTrue():
			list = append(list, realm{formats.Local, f})
		case slices.Contains(ownSorts, sort), sort == block && f.format.Noun == "schedule":
			list = append(list, realm{sort, f})
		default:
			list = append(list, realm{sort: sort})
		}
	}
	return list
}

func sortsOf(link form.Link) []string {
	if link.Defines != "" {
		return append(slices.Clip(link.Refers), link.Defines)
	}
	return link.Refers
}

func (s *shelf) names(f *file, m mention) (list []name) {
	for _, r := range s.realms(f, m) {
		id := m.text
		switch r.sort {
		case formats.State:
			id = wholeState(m.node, id)
		case cast:
			id, _, _ = strings.Cut(id, "#")
		case assets.Item.Noun:
			if rest, is := strings.CutPrefix(id, assets.DropListPrefix); is {
				r.sort, id = assets.DropList.Noun, rest
			}
		}
		if strings.HasPrefix(r.sort, formats.Class) {
			r.sort = assets.Role.Noun
		}
		list = append(list, name{r, id})
	}
	return list
}

// covers reports whether another name is the same, or is a sub-state of it.
func (n name) covers(other name) bool {
	if n.realm != other.realm {
		return false
	} else if n.sort == formats.Parameter {
		return n.id == other.id
	}
	return strings.EqualFold(n.id, other.id) || n.sort == formats.State && strings.EqualFold(n.id, world.MainState(other.id))
}

// definition is a place that gives a name its meaning: a mention, or a whole file.
type definition struct {
	file *file
	mention
}

// isShared reports whether a name of a sort may be given again and again, and is each time a use too.
func isShared(sort string) bool { return sort == block || slices.Contains(schema.Cells, sort) }

// entryOf returns the entry of a list under a key that a node is in, or nil.
func entryOf(n *draft.Node, key string) *draft.Node {
	for ; n != nil && !strings.EqualFold(n.Parent.Name(), key); n = n.Parent {
	}
	return n
}

// definitions lists all that a realm has for a mention.
func (s *shelf) definitions(r realm, from mention) (list []definition) {
	if r.sort == cast {
		list = s.unnamedCast(r.file)
	}
	var monster *draft.Node // within one, only its own count
	if r.sort == "phase" || r.sort == "ability" {
		monster = entryOf(from.node, "monsters")
	}
	named := s.named(r.sort)
	for _, id := range slices.Sorted(maps.Keys(named)) {
		list = append(list, definition{named[id], mention{text: named[id].ID}})
	}
	files := []*file{r.file}
	if r.file == nil {
		files = slices.DeleteFunc(slices.Clone(s.all), func(f *file) bool { return named != nil || strings.HasPrefix(f.format.Folder, "Server/") })
	}
	for _, f := range files {
		for _, m := range f.allMentions() {
			if m.Defines == r.sort && m.text != "" && (monster == nil || entryOf(m.node, "monsters") == monster) {
				list = append(list, definition{f, m})
			}
		}
	}
	return list
}

// define returns what a mention stands for. What its own file defines hides the rest.
func (s *shelf) define(f *file, m mention) (list []definition) {
	for _, n := range s.names(f, m) {
		var same, within []definition
		for _, d := range s.definitions(n.realm, m) {
			other := name{n.realm, d.text}
			if n.sort == formats.State {
				other.id = wholeState(d.node, d.text)
			}
			if n.covers(other) && other.covers(n) {
				same = append(same, d)
			} else if n.covers(other) || other.covers(n) {
				within = append(within, d)
			}
		}
		if same == nil {
			same = within
		} else if isShared(n.sort) && n.file != nil {
			same = same[:1]
		}
		list = append(list, same...)
	}
	if own := slices.DeleteFunc(slices.Clone(list), func(d definition) bool { return d.file != f }); len(own) > 0 {
		return own
	}
	return list
}

// Definitions returns where the name at an offset is defined. The span of a whole file is empty.
func (d *Desk) Definitions(path string, offset int) (list []diag.Span) {
	s := d.files()
	if f := s.byPath[path]; f != nil {
		if m, found := f.mentionAt(offset); found {
			for _, d := range s.define(f, m) {
				list = append(list, d.file.span(d.start, d.end))
			}
		}
	}
	return list
}

// References returns where the name at an offset is used. Away from any name, that is the file's own id.
func (d *Desk) References(path string, offset int, definitionsToo bool) (list []diag.Span) {
	s := d.files()
	from := s.byPath[path]
	if from == nil {
		return nil
	}
	wanted := []name{{realm{sort: from.format.Noun}, from.ID}}
	if m, found := from.mentionAt(offset); found {
		wanted = s.names(from, m)
	}
	isWanted := func(n name) bool { return slices.ContainsFunc(wanted, func(w name) bool { return w.covers(n) }) }
	for _, f := range s.all {
		if definitionsToo && isWanted(name{realm{sort: f.format.Noun}, f.ID}) && formats.Folders[f.format.Noun] != "" {
			list = append(list, f.span(0, 0))
		}
		if !slices.ContainsFunc(wanted, func(w name) bool { return f.mayMention(world.MainState(w.id)) }) {
			continue
		}
		for _, m := range f.allMentions() {
			alike := slices.ContainsFunc(wanted, func(w name) bool { return w.sort == formats.State || containsFold(m.text, w.id) })
			// A state or a timer has no one definition: each that senses or starts it is a use too.
			isUse := m.Defines == "" || m.Defines == formats.State || isShared(m.Defines)
			if alike && (definitionsToo || isUse) && slices.ContainsFunc(s.names(f, m), isWanted) {
				list = append(list, f.span(m.start, m.end))
			}
		}
	}
	return list
}

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}
