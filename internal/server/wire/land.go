package wire

import (
	"fmt"
	"math"

	api "github.com/throng/throng/api/throng/v1"
	"github.com/throng/throng/internal/engine"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/internal/world/terrain"
)

func toLand(w *engine.World, input *api.Input) error {
	switch in := input.GetInput().(type) {
	case *api.Input_SetTime:
		return w.Apply(world.SetTime{Hour: in.SetTime.GetHour()})
	case *api.Input_SetDay:
		return w.Apply(world.SetDay{Day: int(in.SetDay.GetDay())})
	case *api.Input_SetWeather:
		return w.Apply(world.SetWeather{Weather: in.SetWeather.GetWeather()})
	case *api.Input_PutBlocks:
		return putBlocks(w, in.PutBlocks)
	case *api.Input_FillBlocks:
		return w.Apply(world.FillBlocks{From: cell(in.FillBlocks.GetFrom()), To: cell(in.FillBlocks.GetTo()), Block: block(in.FillBlocks.GetBlock())})
	case *api.Input_DropBlocks:
		return w.Apply(world.DropBlocks{From: cell(in.DropBlocks.GetFrom()), To: cell(in.DropBlocks.GetTo())})
	case *api.Input_TouchBlock:
		deed, err := pick("touch", in.TouchBlock.GetTouch(), world.Used, world.Damaged, world.Destroyed)
		if err != nil {
			return err
		}
		return w.Apply(world.TouchBlock{By: id(in.TouchBlock.GetBy()), At: cell(in.TouchBlock.GetAt()), Deed: deed})
	case *api.Input_AddPath:
		path := world.Patrol{Name: in.AddPath.GetName()}
		for _, s := range in.AddPath.GetStops() {
			path.Stops = append(path.Stops, world.Stop{At: Place(s.GetAt()), Pause: s.GetPause(), Facing: Heading(s.GetFacing())})
		}
		return w.Apply(path)
	}
	return errOther
}

func putBlocks(w *engine.World, p *api.PutBlocks) error {
	size := p.GetSize()
	in := world.PutBlocks{At: cell(p.GetAt()), Size: [3]int{int(size.GetX()), int(size.GetY()), int(size.GetZ())}, Cells: make([]uint16, len(p.GetCells()))}
	for _, b := range p.GetPalette() {
		in.Palette = append(in.Palette, block(b))
	}
	for i, index := range p.GetCells() {
		if in.Cells[i] = uint16(index); index > math.MaxUint16 {
			return fmt.Errorf("a cell has block %d, but a palette has at most 65,536", index)
		}
	}
	return w.Apply(in)
}

func cell(c *api.Cell) geom.Cell { return geom.Cell{X: c.GetX(), Y: c.GetY(), Z: c.GetZ()} }

func block(b *api.Block) terrain.Block {
	return terrain.Block{Name: b.GetName(), Solid: b.GetSolid(), Clear: b.GetClear(), Water: b.GetWater(), Road: b.GetRoad(),
		Light: uint8(min(b.GetLight(), math.MaxUint8)), Door: b.GetDoor(), Avoid: b.GetAvoid(), Harm: b.GetHarm()}
}
