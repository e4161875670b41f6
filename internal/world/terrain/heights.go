package terrain

import (
	"bytes"
	"cmp"
	"fmt"
	"image/color"
	"image/png"

	"github.com/throng/throng/internal/geom"
)

// DefaultMaxHeight is the height of white in a height map, unless its map says otherwise.
const DefaultMaxHeight = 32

// maxPixels bounds the memory of decoding, since a tiny file can claim any size.
const maxPixels = 4096 * 4096

// heights is a picture whose brightness is the height of the ground.
type heights struct {
	width  int
	levels []int16
	water  int32
}

// ParseHeights reads a PNG file in which black is 0 and white is maxHeight, at most 4096.
// Water covers the ground up to waterLevel.
func ParseHeights(data []byte, maxHeight, waterLevel int) (Base, error) {
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is not a sound PNG file (%w)", err)
	}
	if int64(size.Width)*int64(size.Height) > maxPixels {
		return nil, fmt.Errorf("a picture of %d by %d passes the limit of %d pixels", size.Width, size.Height, maxPixels)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it is not a sound PNG file (%w)", err)
	}
	h := &heights{size.Width, make([]int16, size.Width*size.Height), int32(waterLevel)}
	for i := range h.levels {
		const white = 0xffff
		grey, _, _, _ := color.Gray16Model.Convert(picture.At(i%h.width, i/h.width)).RGBA()
		h.levels[i] = int16((int(grey)*maxHeight + white/2) / white)
	}
	return h, nil
}

func (h *heights) Blocks(origin geom.Cell, scale int) float64 {
	var count int64
	for _, level := range h.levels {
		top := origin.Y + int32(level)
		count += int64(max(top, -top) + max(h.water-int32(level), 0))
	}
	return float64(float64(count) * float64(scale*scale))
}

func (h *heights) Draw(t *Terrain, origin geom.Cell, scale int) error {
	soil, water, side := t.types[ground].Block, standardBlocks()["water"], int32(scale)
	for i, level := range h.levels {
		x, z := origin.X+int32(i%h.width)*side, origin.Z+int32(i/h.width)*side
		fill := func(from, below int32, b Block) error {
			if from >= below {
				return nil
			}
			return t.Fill(geom.Cell{X: x, Y: from, Z: z}, geom.Cell{X: x + side - 1, Y: below - 1, Z: z + side - 1}, b)
		}
		top := origin.Y + int32(level)
		if err := cmp.Or(fill(0, top, soil), fill(top, 0, Block{}), fill(top, origin.Y+h.water, water)); err != nil {
			return err
		}
	}
	return nil
}
