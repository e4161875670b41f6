package content

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/mind/monster"
	"github.com/throng/throng/internal/mind/role/builtin"
	"github.com/throng/throng/internal/mind/role/schema"
	"github.com/throng/throng/internal/pack"
)

// PluginType is a type that a mod's own code adds to the game.
type PluginType struct {
	Kind schema.Kind
	Name string
}

// Undeclared is the plug-in types that one pack uses and no settings declare.
type Undeclared struct {
	Path  string // of its settings, which may not exist yet
	Types []PluginType
}

// Undeclared returns the types that a check has warned of, for each pack that has any. It leaves out
// those named like a built-in type of another kind: they are likelier misplaced, and keep their warning.
func (c *Content) Undeclared() (list []Undeclared, err error) {
	known, found := builtin.Catalog(), map[*pack.Pack][]PluginType{}
	for _, d := range c.Diagnostics() {
		t, owner := pluginTypeOf(d), c.owner(d.Span.Path())
		if t.Name != "" && owner != nil && !slices.Contains(found[owner], t) &&
			(t.Kind == nodeKind || !slices.ContainsFunc(schema.Pluggable, func(k schema.Kind) bool { return known.Find(k, t.Name) != nil })) {
			found[owner] = append(found[owner], t)
		}
	}
	for _, p := range c.packs {
		if found[p] == nil {
			continue
		}
		if !p.IsFolder() {
			return nil, fmt.Errorf("%s is not a folder, so its %s cannot be written", p.Place, pack.SettingsFile)
		}
		u := Undeclared{filepath.Join(p.Folder(), pack.SettingsFile), found[p]}
		if entry, exists := p.File(pack.SettingsFile); exists {
			u.Path = entry.Path() // as it is spelled
		}
		slices.SortFunc(u.Types, func(a, b PluginType) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
		list = append(list, u)
	}
	return list, nil
}

func pluginTypeOf(d diag.Diagnostic) (t PluginType) {
	for _, kind := range append([]schema.Kind{nodeKind}, schema.Pluggable...) {
		if rest, ok := strings.CutPrefix(d.Message, "the "+kind.Noun()+" type "); ok && d.Code == diag.PluginType {
			quoted, _ := strconv.QuotedPrefix(rest) // without one the name stays empty
			t.Kind = kind
			t.Name, _ = strconv.Unquote(quoted)
		}
	}
	return t
}

// owner returns the pack, other than a base, whose Server or Monsters folder has a file.
func (c *Content) owner(path string) *pack.Pack {
	for _, p := range c.packs {
		for _, name := range []string{"Server", monster.Folder} {
			if folder, ok := p.File(name); ok && !p.Base && strings.HasPrefix(path, folder.Path()+string(filepath.Separator)) {
				return p
			}
		}
	}
	return nil
}

// Declare returns the text of some settings with more types under Plugins. It
// only inserts, so that comments and layout stay, except that a null gives way to the list.
func Declare(settings string, types []PluginType) (string, error) {
	const mark = "\uFEFF"
	if !utf8.ValidString(settings) || strings.ContainsRune(settings, 0) {
		return "", errors.New("only a file in UTF-8 can be edited")
	}
	text, marked := strings.CutPrefix(settings, mark)
	if strings.TrimSpace(text) == "" {
		text += "{}\n"
	}
	var entries []string
	for _, t := range types {
		name, _ := json.Marshal(t.Name) // a string cannot fail
		entries = append(entries, fmt.Sprintf(`{ "Type": %s, "Kind": %q }`, name, t.Kind))
	}
	for done := false; ; {
		root, list, err := parseSettings(text)
		switch {
		case err != nil:
			return "", err
		case done && marked:
			return mark + text, nil
		case done:
			return text, nil
		case list == nil:
			text = appendTo(text, root, `"Plugins": []`)
		case list.Kind == jsondoc.Null:
			text = text[:list.Span.Start] + "[]" + text[list.Span.End:]
		default:
			text, done = appendTo(text, list, entries...), true
		}
	}
}

func parseSettings(text string) (root, plugins *jsondoc.Value, err error) {
	var log diag.Log
	// A lone CR ends a comment too, as when the file is loaded.
	root = jsondoc.Parse(&diag.File{Path: pack.SettingsFile, Text: strings.ReplaceAll(text, "\r", "\n")}, &log)
	if root == nil || root.Kind != jsondoc.Object {
		return nil, nil, errors.New("it is not a JSON object")
	}
	for i, member := range root.Items {
		if strings.EqualFold(member.Key, "Plugins") && (plugins == nil || plugins.Kind == jsondoc.Null) {
			plugins = &root.Items[i]
		}
	}
	if plugins != nil && plugins.Kind != jsondoc.Array && plugins.Kind != jsondoc.Null {
		return nil, nil, errors.New("its Plugins is not a list")
	}
	return root, plugins, nil
}

// appendTo adds entries at the end of a list or an object, each on a line of its own.
func appendTo(text string, parent *jsondoc.Value, entries ...string) string {
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	closing, outer := int(parent.Span.End)-1, indentAt(text, parent.Span.Start)
	end := len(strings.TrimRight(text[:closing], " \t\r\n")) // after any comment, which stays with its line
	indent, commaAt, lastComma := outer+cmp.Or(outer, "  "), -1, ""
	if count := len(parent.Items); count > 0 {
		last := slices.MaxFunc(parent.Items, func(a, b jsondoc.Value) int { return cmp.Compare(a.Span.End, b.Span.End) })
		if start := last.KeySpan().Start; strings.ContainsAny(text[parent.Span.Start:start], "\r\n") {
			indent = indentAt(text, start)
		}
		var log diag.Log
		// Whether a comma follows, among the comments, shows in whether a second entry parses.
		between := strings.ReplaceAll(text[last.Span.End:closing], "\r", "\n")
		if jsondoc.Parse(&diag.File{Text: "[0" + between + " 0]"}, &log) != nil && log.Len() == 0 {
			lastComma = ","
		} else {
			commaAt = int(last.Span.End)
		}
	}
	added := newline + indent + strings.Join(entries, ","+newline+indent) + lastComma
	if !strings.ContainsAny(text[end:closing], "\r\n") {
		added, end = added+newline+outer, closing
	}
	if text = text[:end] + added + text[end:]; commaAt >= 0 {
		text = text[:commaAt] + "," + text[commaAt:]
	}
	return text
}

func indentAt(text string, offset int32) string {
	line := text[strings.LastIndexAny(text[:offset], "\r\n")+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
