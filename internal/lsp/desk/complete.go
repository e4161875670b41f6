package desk

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/expr"
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/lab/formats"
	"github.com/throng/throng/internal/lsp/draft"
	"github.com/throng/throng/internal/mind/monster/brain"
	"github.com/throng/throng/internal/world"
)

// Offer is something that may be typed.
type Offer struct {
	Kind        OfferKind
	Label       string
	Detail, Doc string // a few words, and Markdown
	Required    bool
	// What takes the place of the typed text, before and after the cursor.
	Before, After string
}

// OfferKind says what an offer is.
type OfferKind uint8

// The kinds.
const (
	AKey OfferKind = iota
	AWord
	AName
	AFunction
)

// Completion is what may be typed in the place of some text.
type Completion struct {
	Start, End int
	Offers     []Offer
	// Comma is where one is missing ahead of the text, or 0.
	Comma int
}

var (
	number   = regexp.MustCompile(`^[-.\d]`)
	inNumber = regexp.MustCompile(`(^|[^\pL\d_])\d[\d.]*$`)
)

func (c *Completion) add(o Offer) { c.Offers = append(c.Offers, o) }

// Complete returns what may be typed at an offset.
func (d *Desk) Complete(path string, offset int) (c Completion) {
	s := d.files()
	f := s.byPath[path]
	if f == nil || f.form == nil {
		return c
	}
	// With the cursor known, the text is read otherwise than by the rest.
	seen := *f
	defer func() { *f = seen }()
	var typed *draft.Node
	if f.tree, typed = draft.ParseAt(f.source().Text, offset); typed == nil || typed.Parent == nil {
		return c
	}
	f.mentions, c.Start, c.End = nil, typed.Start, typed.End
	entry := typed
	if typed.IsKey() {
		entry = typed.Parent
	}
	if typed.Kind != jsondoc.String && number.MatchString(typed.Text) || entry.LacksComma == typed.Start { // the second is right after a closing quote
		return c
	} else if typed.IsKey() {
		s.completeKey(&c, f, typed.Parent)
	} else {
		s.completeValue(&c, f, typed, offset)
	}
	offered := map[string]bool{}
	c.Offers = slices.DeleteFunc(c.Offers, func(o Offer) (again bool) {
		again, offered[o.Label] = offered[o.Label], true
		return again
	})
	return c
}

// comma returns one if what follows a member or an entry lacks it.
func comma(n *draft.Node) string {
	if items, i := n.Parent.Items, slices.Index(n.Parent.Items, n); i+1 < len(items) && items[i+1].LacksComma > 0 {
		return ","
	}
	return ""
}

func (s *shelf) completeKey(c *Completion, f *file, m *draft.Node) {
	object, p := m.Parent, f.placeOf(m.Parent)
	fit := p.fit(object)
	if fit == nil {
		return
	}
	c.Comma = m.LacksComma
	offer := func(o Offer, value *form.Form) {
		if other := member(object, fit, o.Label); other != nil && other != m {
			return
		}
		if o.Kind, o.Before = AKey, jsondoc.Compact(o.Label); !m.Colon {
			around := brackets(value)
			o.Before, o.After = o.Before+": "+around[:len(around)/2], around[len(around)/2:]+comma(m)
		}
		c.add(o)
	}
	for _, k := range fit.Keys {
		if !k.Idle {
			offer(Offer{Label: k.Name, Doc: k.Doc, Required: k.Required || k.Name == fit.Tag}, k.Form)
		}
	}
	for _, other := range p.choices(jsondoc.Object) {
		for _, mark := range other.Marks {
			if fit.Key("Type") == nil || object.Get("Type") == nil {
				offer(Offer{Label: mark, Doc: other.Key(mark).Doc}, other.Key(mark).Form)
			}
		}
	}
	if fit.Rest != nil && fit.Rest.Names.Refers != nil {
		for _, o := range s.known(f, mention{Link: fit.Rest.Names, node: m.Key}) {
			offer(o, nil)
		}
	}
}

// brackets returns those that a value of a form usually has.
func brackets(f *form.Form) string {
	if f == nil {
		return ""
	}
	choices := f.Choices()
	i := max(0, slices.IndexFunc(choices, func(f *form.Form) bool { return f.Marks == nil }))
	return map[jsondoc.Kind]string{jsondoc.String: `""`, jsondoc.Array: "[]", jsondoc.Object: "{}"}[choices[i].Kind]
}

func (s *shelf) completeValue(c *Completion, f *file, n *draft.Node, offset int) {
	p := f.placeOf(n)
	link, takes := p.link(), p
	if slices.Contains(link.Refers, formats.Passed) {
		takes = s.passedTo(f, n)
	}
	if n.Kind == jsondoc.String && s.completeWithin(c, f, n, link, offset) {
		return
	}
	if n.Key == nil {
		c.Comma = n.LacksComma
	}
	var texts []Offer
	for _, text := range takes.choices(jsondoc.String) {
		for _, word := range text.Words {
			texts = append(texts, Offer{Kind: AWord, Label: word.Text, Doc: word.Doc})
		}
	}
	for _, o := range append(texts, s.known(f, mention{Link: link, node: n})...) {
		o.Before, o.After = jsondoc.Compact(o.Label), comma(n)
		c.add(o)
	}
	if n.Kind == jsondoc.String {
		return
	}
	if len(takes.choices(jsondoc.Bool)) > 0 {
		c.add(Offer{Kind: AWord, Label: "true", Before: "true", After: comma(n)})
		c.add(Offer{Kind: AWord, Label: "false", Before: "false", After: comma(n)})
	}
	if slices.ContainsFunc(p.choices(jsondoc.Object), func(f *form.Form) bool { return slices.Contains(f.Marks, "Compute") }) {
		c.add(Offer{Kind: AFunction, Label: "Compute", Doc: "An expression over the file's parameters.", Before: `{ "Compute": "`, After: `" }` + comma(n)})
	}
}

// completeWithin deals with a text that has names among other things, and reports whether it is one.
func (s *shelf) completeWithin(c *Completion, f *file, n *draft.Node, link form.Link, offset int) bool {
	text, closing := f.source().Text, ""
	start, end := n.Inside()
	var offers []Offer
	if slices.Contains(link.Refers, formats.Expression) {
		if inNumber.MatchString(text[start:offset]) {
			return true
		}
		offers = s.known(f, mention{Link: form.Link{Refers: []string{formats.Parameter}}, node: n})
		for _, function := range expr.Functions() {
			offers = append(offers, Offer{Kind: AFunction, Label: function, Before: function + "(", After: ")"})
		}
	} else if inner := mentionsIn(text, n, link); slices.Contains(link.Refers, call) && inner != nil && offset >= inner[0].start {
		if offers = s.known(f, inner[0]); !strings.Contains(text[offset:end], ")") {
			closing = ")"
		}
	} else {
		return false
	}
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	c.Start = start + len(strings.TrimRightFunc(text[start:offset], inWord))
	if c.End = end - len(strings.TrimLeftFunc(text[offset:end], inWord)); !n.Whole && c.End == end {
		closing += `"`
	}
	for _, o := range offers {
		if o.Before == "" || strings.HasPrefix(text[c.End:], "(") {
			o.Before, o.After = o.Label, ""
		}
		o.After += closing
		c.add(o)
	}
	return true
}

// known offers the names that a mention could be.
func (s *shelf) known(f *file, m mention) (offers []Offer) {
	offer := func(label, detail, doc string) {
		offers = append(offers, Offer{Kind: AName, Label: label, Detail: detail, Doc: doc})
	}
	if slices.Contains(narrowed(m.Refers, m.node), castState) && slices.ContainsFunc(f.root().Fold("NPCs").List(), func(npc *draft.Node) bool { return npc.Fold("Monster") != nil }) {
		for _, state := range brain.States {
			offer(world.MainState(state), "monster state", "")
			offer(state, "monster state", "")
		}
	}
	for _, r := range s.realms(f, m) {
		class, isReference := strings.CutPrefix(r.sort, formats.Class)
		if isReference {
			r.sort = assets.Role.Noun
		} else if r.sort == formats.State {
			offers = append(offers, statesOf(r.file, f, m.node)...)
			continue
		} else if m.Defines != "" && !isShared(r.sort) { // a new name is being given
			continue
		}
		for _, d := range s.definitions(r, m) {
			switch {
			case d.node == m.node:
			case isReference && (d.file == f || d.file.class() != class):
			case r.sort == assets.Role.Noun && !isReference && !d.file.spawnable():
			case r.sort != formats.Parameter:
				offer(d.text, r.sort+" in "+d.file.short(), "")
			case !slices.Contains(m.Refers, formats.Setting) || !d.node.Parent.Get("Private").IsTrue():
				offer(d.text, "default "+d.file.written(d.node.Parent.Get("Value")), d.node.Parent.Get("Description").Str())
			}
		}
	}
	return offers
}

// statesOf offers those that a role file senses or sets, to a node that is being typed in some file.
func statesOf(role, typing *file, typed *draft.Node) (offers []Offer) {
	around := ""
	if typing == role {
		around = world.MainState(wholeState(typed, ".Sub"))
	}
	for _, m := range role.allMentions() {
		if m.node == typed || m.text == "" || !slices.Contains(sortsOf(m.Link), formats.State) {
			continue
		}
		whole := wholeState(m.node, m.text)
		main := world.MainState(whole)
		labels := []string{main, whole}
		if main == around && typing == role {
			labels = append(labels, strings.TrimPrefix(whole, main))
		}
		for _, label := range labels {
			if label != "" && (main != "" || typing == role) {
				offers = append(offers, Offer{Kind: AName, Label: label, Detail: "state of " + role.ID})
			}
		}
	}
	return offers
}
