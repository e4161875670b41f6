package content

import (
	"strings"

	"github.com/throng/throng/internal/assets"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/world/terrain"
)

// Block returns the block that a name means on a map, whose id may be empty.
func (c *Content) Block(mapID, name string) terrain.Block {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	// Drawing a map of one block leaves the meaning of names to the map reader alone.
	var scratch diag.Log
	root := jsondoc.Parse(&diag.File{Text: `{"Fill": [{"From": [0, 0, 0], "To": [0, 0, 0], "Block": ""}]}`}, &scratch)
	root.Get("Fill").Items[0].Get("Block").Str = name
	if doc := c.assets.Index(assets.Map).Get(mapID, c.log); doc != nil {
		for _, member := range doc.Root.List() {
			if strings.EqualFold(member.Key, "Blocks") {
				root.Items = append(root.Items, member)
			}
		}
	}
	if t := terrain.ReadMap(root, &scratch); t != nil {
		return t.At(geom.Cell{})
	}
	return terrain.Block{} // the map has errors of its own
}
