package sheet

import (
	"fmt"
	"path/filepath"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
)

// Row is an effective value or, at depth 0, a title. The deeper rows after it belong to it.
type Row struct {
	Depth      int
	Key, Value string
	Origin
}

// Origin is where a value was set. The zero Origin is a default.
type Origin struct {
	At   diag.Span
	Note string // how it comes from there
}

// From words an origin.
func (o Origin) From() string {
	if o.At.File == nil {
		return "default"
	}
	from := place(o.At)
	if o.At.End == 0 {
		from = filepath.Base(o.At.Path())
	}
	if o.Note != "" {
		from += ", " + o.Note
	}
	return from
}

type rows []Row

func (r *rows) add(depth int, key, value string, from Origin) {
	*r = append(*r, Row{depth, key, value, from})
}

func (r *rows) title(text string) { r.add(0, text, "", Origin{}) }

// value adds one that a source gives, or else that is the default.
func (r *rows) value(depth int, source jsondoc.Source, key string, value any) {
	var from Origin
	if source.Has(key) {
		from.At = source.Span(key)
	}
	r.add(depth, key, fmt.Sprint(value), from)
}
