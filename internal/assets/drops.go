package assets

import (
	"strings"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world"
)

// MaxDropParts is how many parts a drop list may have, those of the lists that it refers to included.
const MaxDropParts = 10_000

type dropList struct {
	drops *world.Drops
	parts int
}

// Drops returns a drop list.
func (l *Library) Drops(ref jsondoc.Name) (*world.Drops, Status) {
	list, status := l.dropList(ref)
	return list.drops, status
}

// ItemOrDrops returns one of an item, or the drop list that [DropListPrefix] names in its place.
func (l *Library) ItemOrDrops(ref jsondoc.Name) (*world.Drops, Status) {
	if id, ok := strings.CutPrefix(ref.Text, DropListPrefix); ok {
		return l.Drops(jsondoc.Name{Text: id, Span: ref.Span})
	}
	return &world.Drops{Item: ref.Text, Min: 1, Max: 1}, Found
}

func (l *Library) dropList(ref jsondoc.Name) (dropList, Status) {
	return load(l, &l.drops, DropList, ref, func(doc *pack.Document) (dropList, Status) {
		list, status := l.container(doc.Root.Get("Container"))
		if status == Broken {
			return dropList{}, Broken
		}
		if list.parts > MaxDropParts {
			l.Log.Error(diag.Limit, doc.Root.Get("Container").KeySpan(), "the drop list passes the limit of %d parts", MaxDropParts)
			return dropList{}, Broken
		}
		return list, status
	})
}

func (l *Library) container(v *jsondoc.Value) (dropList, Status) {
	if id := v.Get("DroplistId"); id != nil {
		list, status := l.dropList(nameOf(id))
		return list, status.ofPart()
	}
	list, status := dropList{&world.Drops{OneOf: v.Get("Type").Text() == "Choice"}, 1}, Found
	if item := v.Get("Item"); item != nil {
		d := list.drops
		d.Item, d.Min = item.Get("ItemId").Text(), int32(max(0, l.number(item.Get("QuantityMin"), 1)))
		d.Max = max(d.Min, int32(l.number(item.Get("QuantityMax"), 1)))
	}
	parts := v.Get("Containers").List()
	for i := range parts {
		part, s := l.container(&parts[i])
		list.drops.Parts = append(list.drops.Parts, world.DropPart{Drops: part.drops, Weight: l.number(parts[i].Get("Weight"), 100)})
		list.parts, status = list.parts+part.parts, max(status, s)
	}
	return list, status
}
