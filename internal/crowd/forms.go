package crowd

import (
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
)

// Forms describes a crowd's file.
func Forms(b *form.Book) {
	b.Define("crowd", form.Of[crowdFile](b))
	b.Define("route", form.OneOf(Loop, ThereAndBack, OneWay))
	form.Set[point](b, form.Either(form.Of[pointFile](b).Key("At").Form, form.Of[pointFile](b)))
	form.Set[look](b, form.Either(form.Plain(jsondoc.String), form.Of[lookFile](b)))
}
