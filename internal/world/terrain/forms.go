package terrain

import "github.com/throng/throng/internal/form"

// Forms describes a map's file.
func Forms(b *form.Book) { b.Define("map", form.Of[mapFile](b)) }
