package amend

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

// text is a file, both as its bytes and as the reader sees it.
type text struct {
	data []byte
	read string
	root *jsondoc.Value
}

func parse(path string, data []byte) (*text, error) {
	var log diag.Log
	entry := pack.Loose(path)
	entry.Pack = entry.Pack.With(map[string][]byte{entry.Path(): data})
	root := entry.Read(&log)
	if root == nil {
		return nil, fmt.Errorf("%s cannot be read: %s", filepath.Base(path), log.Sorted()[0].Message)
	}
	return &text{data, root.Span.File.Text, root}, nil
}

// member returns what the reader takes for a key or, failing that, a null that stands there.
func member(object *jsondoc.Value, key string) (found *jsondoc.Value) {
	for i, m := range object.List() {
		if strings.EqualFold(m.Key, key) && (found == nil || found.Kind == jsondoc.Null) {
			found = &object.Items[i]
		}
	}
	return found
}

// nameOf returns the key of a member, or the id of a list's entry. Unlike an offset or an index, those outlast changes to the file.
func nameOf(v *jsondoc.Value) string {
	name := v.Key
	for _, key := range []string{"RuleId", "BlockId", "ScheduleId", "NpcId"} {
		name = cmp.Or(name, member(v, key).Text())
	}
	return name
}

// way returns the names that lead to what stands at a span.
func (t *text) way(at diag.Span) (names []string) {
	for v := t.root; ; names = append(names, nameOf(v)) {
		i := slices.IndexFunc(v.Items, func(item jsondoc.Value) bool { return item.Span.Start <= at.Start && at.End <= item.Span.End })
		if i < 0 {
			return names
		}
		v = &v.Items[i]
	}
}

// find follows a way, or returns nil.
func (t *text) find(names []string) *jsondoc.Value {
	v := t.root
	for _, name := range names {
		i := slices.IndexFunc(v.Items, func(item jsondoc.Value) bool {
			return item.Kind != jsondoc.Null && strings.EqualFold(nameOf(&item), name)
		})
		if i < 0 {
			return nil
		}
		v = &v.Items[i]
	}
	return v
}

// has reports whether the file gives a value already, however it is written.
func (t *text) has(v Value) bool { return same(v.Key, plain(member(t.find(v.Entry), v.Key)), v.To) }

// each yields the members of every object, in the file's order.
func (t *text) each(yield func(*jsondoc.Value) bool) {
	var walk func(v *jsondoc.Value) bool
	walk = func(v *jsondoc.Value) bool {
		for i := range v.Items {
			if item := &v.Items[i]; !jsondoc.IsRemark(item.Key) && (item.Key != "" && !yield(item) || !walk(item)) {
				return false
			}
		}
		return true
	}
	walk(t.root)
}

// with returns the file's bytes with one value set. A key that its entry lacks is added, and so is the entry, to a rule that lacks it.
func (t *text) with(v Value) ([]byte, error) {
	entry, literal := t.find(v.Entry), jsondoc.Compact(v.To)
	if v.Key == startKey || v.Key == endKey {
		minute, err := minuteOf(v.To)
		if err != nil {
			return nil, err
		}
		literal = t.spell(entry, v.Key, minute)
	}
	if old := member(entry, v.Key); old != nil {
		return t.splice(t.data, old.Span.Start, old.Span.End, literal), nil
	} else if len(entry.List()) > 0 {
		return t.appended(entry, t.pair(entry, v.Key, literal)), nil
	} else if entry != nil && entry.Kind == jsondoc.Object {
		return t.splice(t.data, entry.Span.Start+1, entry.Span.Start+1, t.pair(t.root, v.Key, literal)), nil
	}
	last := len(v.Entry) - 1
	list := t.find(v.Entry[:max(last, 0)])
	if v.Rule == "" || len(list.List()) == 0 || list.Kind != jsondoc.Array || len(list.Items[len(list.Items)-1].Items) == 0 {
		return nil, fmt.Errorf("%s no longer has %s", filepath.Base(v.File), cmp.Or(v.Rule, v.Block))
	}
	like := &list.Items[len(list.Items)-1]
	return t.appended(list, "{"+t.lead(like.Items[0].KeySpan().Start)+t.pair(like, "BlockId", jsondoc.Compact(v.Entry[last]))+
		","+t.between(like)+t.pair(like, v.Key, literal)+t.lead(like.Span.End-1)+"}"), nil
}

// pair writes a member, with its key in the file's letter case and its colon as an object has them.
func (t *text) pair(like *jsondoc.Value, key, literal string) string {
	for m := range t.each {
		if strings.EqualFold(m.Key, key) {
			key = m.Key
			break
		}
	}
	first := &like.Items[0]
	colon := t.read[first.KeySpan().End:first.Span.Start]
	if colon != ":" && colon != " : " {
		colon = ": "
	}
	return jsondoc.Compact(key) + colon + literal
}

// lead returns the line break and the indent before an offset, or else a space if there is any.
func (t *text) lead(at int32) string {
	space := t.read[len(strings.TrimRight(t.read[:at], " \t\r\n")):at]
	switch i := strings.LastIndexByte(space, '\n'); {
	case i < 0:
		return space[:min(len(space), 1)]
	case i > 0 && space[i-1] == '\r':
		return space[i-1:]
	case t.data[t.offset(at-int32(len(space)-i))+t.low()] == '\r': // the reader takes a lone CR for LF
		return "\r" + space[i+1:]
	default:
		return space[i:]
	}
}

// between returns the space that parts the items of an object or a list.
func (t *text) between(parent *jsondoc.Value) string {
	lead := t.lead(parent.Items[len(parent.Items)-1].KeySpan().Start)
	if lead == "" && len(parent.Items) == 1 && strings.Contains(t.read[parent.Span.Start:parent.Span.End], ": ") {
		return " "
	}
	return lead
}

var comments = regexp.MustCompile(`//[^\n]*|(?s)/\*.*?\*/`)

// appended adds an item to an object or a list that has some. A comment at the end of a line stays with what it is about.
func (t *text) appended(parent *jsondoc.Value, item string) []byte {
	end, lead := parent.Items[len(parent.Items)-1].Span.End, t.between(parent)
	if !strings.ContainsAny(lead, "\r\n") {
		return t.splice(t.data, end, end, ","+lead+item)
	}
	rest := t.read[end : parent.Span.End-1]
	at := end + int32(len(strings.TrimRight(rest, " \t\r\n")))
	if strings.Contains(comments.ReplaceAllString(rest, ""), ",") {
		return t.splice(t.data, at, at, lead+item+",")
	}
	return t.splice(t.splice(t.data, at, at, lead+item), end, end, ",")
}

// wide returns the byte order of a file in UTF-16, or nil.
func (t *text) wide() interface {
	binary.ByteOrder
	binary.AppendByteOrder
} {
	if bytes.HasPrefix(t.data, []byte{0xFF, 0xFE}) {
		return binary.LittleEndian
	} else if bytes.HasPrefix(t.data, []byte{0xFE, 0xFF}) {
		return binary.BigEndian
	}
	return nil
}

// low returns which of an ASCII character's bytes holds it.
func (t *text) low() int {
	if t.wide() == binary.BigEndian {
		return 1
	}
	return 0
}

// offset returns where an ASCII character of the reader's text lies among the bytes.
// It counts only those, since the reader drops a mark, and mends bytes that are no text.
func (t *text) offset(at int32) int {
	before, order := 0, t.wide()
	for _, b := range []byte(t.read[:at]) {
		if b < utf8.RuneSelf {
			before++
		}
	}
	for i, b := range t.data {
		if order == nil && b < utf8.RuneSelf || order != nil && i%2 == 0 && i+1 < len(t.data) && order.Uint16(t.data[i:]) < utf8.RuneSelf {
			if before--; before < 0 {
				return i
			}
		}
	}
	return len(t.data)
}

// splice puts a text between two offsets of the reader's, in bytes that are the file's up to there.
func (t *text) splice(data []byte, start, end int32, replacement string) []byte {
	encoded := []byte(replacement)
	if order := t.wide(); order != nil {
		encoded = nil
		for _, unit := range utf16.Encode([]rune(replacement)) {
			encoded = order.AppendUint16(encoded, unit)
		}
	}
	return slices.Concat(data[:t.offset(start)], encoded, data[t.offset(end):])
}
