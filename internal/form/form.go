// Package form describes what JSON may stand in each place of a file, for editors and JSON Schemas.
//
// Nobody keeps these descriptions beside the readers: [Of] derives one from the struct that a file is decoded into.
// A form tells the shape alone. Whether an id exists, or two values agree, is for a check to say.
package form

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/jsondoc"
)

// Form is what may stand in a place. The zero Form takes anything.
type Form struct {
	Name string       // of one that is used in several places
	Any  []*Form      // if set, it is one of these, and nothing below applies
	Kind jsondoc.Kind // Null for any

	// Of a number.
	Whole    bool
	Min, Max *Bound

	// Of a text.
	Words []Word // all that it may be, unless it is Open
	Open  bool
	Link

	// Of a list.
	Entry              *Form
	MinItems, MaxItems int // 0: any

	// Of an object.
	Keys  []Key
	Rest  *Key     // stands for any other key, whose own text its Names is about
	Marks []string // among several objects, it is the one if it has any of these keys
	Tag   string   // the key whose word picks one of Cases. The case "" is for an object without that key
	Cases map[string]*Form

	Exact bool // its keys or words mind letter case
}

// Bound is one end of the numbers that a form takes.
type Bound struct {
	Value    float64
	Excluded bool
}

// Word is one that a text may be.
type Word struct{ Text, Doc string }

// Link says that a text is an id.
type Link struct {
	Refers  []string // to something of one of these sorts, such as "monster"
	Defines string   // a thing of this sort
}

// Key is a member of an object.
type Key struct {
	Name, Doc string
	Form      *Form
	Required  bool
	Idle      bool // it is accepted, but not to be offered
	Link           // of the texts in its value that have none of their own
	Names     Link // of the key itself, in a Rest
}

// Is reports whether a text is one of the form's keys or words.
func (f *Form) Is(written, known string) bool {
	return written == known || !f.Exact && strings.EqualFold(written, known)
}

// Key returns what stands under a key, or nil.
func (f *Form) Key(name string) *Key {
	if i := slices.IndexFunc(f.Keys, func(k Key) bool { return f.Is(name, k.Name) }); i >= 0 {
		return &f.Keys[i]
	} else if jsondoc.IsRemark(name) {
		return nil
	}
	return f.Rest
}

// Word returns the one of a text's words that is written, or nil.
func (f *Form) Word(written string) *Word {
	if i := slices.IndexFunc(f.Words, func(w Word) bool { return f.Is(written, w.Text) }); i >= 0 {
		return &f.Words[i]
	}
	return nil
}

// Case returns the form of an object whose Tag is a word, or nil.
func (f *Form) Case(written string) *Form {
	if word := f.Key(f.Tag).Form.Word(written); word != nil {
		written = word.Text
	}
	return f.Cases[written]
}

// Choices returns the forms that f may be, none of which has Any.
func (f *Form) Choices() (all []*Form) {
	if f.Any == nil {
		return []*Form{f}
	}
	for _, one := range f.Any {
		all = append(all, one.Choices()...)
	}
	return all
}

// Marked returns the same object, to be told from others by some keys.
func (f *Form) Marked(keys ...string) *Form {
	marked := *f
	marked.Name, marked.Marks = "", keys
	return &marked
}

// Plain returns the form of any value of a kind.
func Plain(kind jsondoc.Kind) *Form {
	if kind == jsondoc.Object {
		return Map(Key{Form: &Form{}})
	}
	return &Form{Kind: kind}
}

// Either returns the form of what fits any of some.
func Either(forms ...*Form) *Form { return &Form{Any: forms} }

// List returns the form of a list.
func List(entry *Form) *Form { return &Form{Kind: jsondoc.Array, Entry: entry} }

// Map returns the form of an object whose keys are the author's to choose.
func Map(rest Key) *Form { return &Form{Kind: jsondoc.Object, Rest: &rest} }

// ID returns the form of a text that names something of one of some sorts.
func ID(sorts ...string) *Form { return &Form{Kind: jsondoc.String, Link: Link{Refers: sorts}} }

// OneOf returns the form of a text that is one of some words.
func OneOf[T ~string](words ...T) *Form {
	f := &Form{Kind: jsondoc.String}
	for _, word := range words {
		f.Words = append(f.Words, Word{Text: string(word)})
	}
	return f
}

// Suchlike returns the form of any text, of which some words are the usual ones.
func Suchlike[T ~string](words ...T) *Form {
	f := OneOf(words...)
	f.Open = true
	return f
}
