package nav

import (
	"slices"

	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/world/terrain"
)

// closed stands for a move that cannot be made. It is also the most places that a column has.
const closed = 255

// place is where a walker can stand.
type place struct {
	y      int32
	to     [8]uint8 // by move: which place of the next column it leads to, from the lowest
	column uint8
	ground ground
	smooth bool // plain, and no move goes up or down
	region uint16
}

func (p *place) x() int32 { return int32(p.column) & tileMask }
func (p *place) z() int32 { return int32(p.column) >> tileBits }

func columnOf(x, z int32) int32 { return z&tileMask<<tileBits | x&tileMask }

// layout is the places of a tile. Those that can all walk to each other inside it form a region.
type layout struct {
	first       [tileSize*tileSize + 1]uint16 // by column
	places      []place
	regionCount int
	ledges      [][2]uint16 // from one region to another, one way
	gates       []gate
	costs       []int32 // by gate, then by place: of walking to the gate. Made when first needed
}

func (l *layout) find(at geom.Cell) int32 {
	column := columnOf(at.X, at.Z)
	for i := l.first[column]; i < l.first[column+1]; i++ {
		if l.places[i].y == at.Y {
			return int32(i)
		}
	}
	return -1
}

// inside returns where a move leads, or -1 if it is closed or leaves the tile.
func (l *layout) inside(p *place, move int) int32 {
	x, z := p.x()+moveX[move], p.z()+moveZ[move]
	if p.to[move] == closed || (x|z)&^tileMask != 0 {
		return -1
	}
	return int32(l.first[columnOf(x, z)]) + int32(p.to[move])
}

// draftSize is a tile's with one column more on each side, where its moves end.
const draftSize = tileSize + 2

// drafter is the room in which layouts are made.
type drafter struct {
	stacks      []terrain.Stack
	gaps        []terrain.Gap // of single columns
	gapsAt      []int32
	both, spare []terrain.Gap
	rooms       []room
	first       [draftSize*draftSize + 1]int32
	pending     []int32
}

// room is a gap that the walker's whole outline fits into.
type room struct {
	terrain.Gap
	harmAt int32 // the lowest block in it that hurts, or the sky
	ground ground
	layer  uint8
	to     [4]int32 // the room that each straight move leads to, or -1
}

// draft returns the layout of the tile at a corner.
func (c *Chart) draft(x, z int32) *layout {
	untouched := !c.drafter.findRooms(c.terrain, c.build, x, z, c.untouched != nil)
	if untouched && c.untouched != nil {
		return c.untouched
	}
	c.drafter.findMoves(c.build)
	l := c.drafter.layout(c.build)
	c.drafter.findRegions(l)
	c.drafter.findGates(l)
	if untouched {
		c.untouched = l
	}
	return l
}

// findRooms reports whether anything was built around a tile. If not, it may be told to do no more.
func (d *drafter) findRooms(t *terrain.Terrain, b Build, x0, z0 int32, onlyIfBuilt bool) (built bool) {
	lead, side := b.Span/2+1, draftSize+b.Span-1
	left, top := (x0-lead)>>tileBits, (z0-lead)>>tileBits
	across := (x0-lead+side-1)>>tileBits - left + 1
	d.stacks = slices.Grow(d.stacks[:0], int(across*across))[:across*across]
	for i := range across * across {
		d.stacks[i].Read(t, (left+i%across)<<tileBits, (top+i/across)<<tileBits)
		built = built || !d.stacks[i].Untouched()
	}
	if !built && onlyIfBuilt {
		return false
	}
	stackAt := func(x, z int32) *terrain.Stack { return &d.stacks[(z>>tileBits-top)*across+x>>tileBits-left] }
	d.gaps, d.gapsAt = d.gaps[:0], append(d.gapsAt[:0], 0)
	for z := z0 - lead; z < z0-lead+side; z++ {
		for x := x0 - lead; x < x0-lead+side; x++ {
			d.gaps = stackAt(x, z).Gaps(x, z, b.Opens, d.gaps)
			d.gapsAt = append(d.gapsAt, int32(len(d.gaps)))
		}
	}
	d.rooms = d.rooms[:0]
	wary := t.MayHarm() && !b.Reckless
	for column := range int32(draftSize * draftSize) {
		x, z, layer := column%draftSize, column/draftSize, uint8(0)
		for _, gap := range d.gapsUnder(z*side+x, side, b.Span) {
			if gap.Ceiling-gap.Floor >= b.Height && layer < closed {
				footing := stackAt(x0+x-1, z0+z-1).Footing(x0+x-1, gap.Floor, z0+z-1)
				r := room{gap, terrain.Sky, groundOf(footing), layer, [4]int32{-1, -1, -1, -1}}
				for i := int32(0); wary && i < b.Span*b.Span; i++ {
					underX, underZ := x0-lead+x+i%b.Span, z0-lead+z+i/b.Span
					r.harmAt = min(r.harmAt, stackAt(underX, underZ).Harm(underX, underZ, gap, b.Opens))
				}
				if r.harmAt < gap.Floor+b.Height {
					r.ground += harm
				}
				d.rooms, layer = append(d.rooms, r), layer+1
			}
		}
		d.first[column+1] = int32(len(d.rooms))
	}
	return built
}

func groundOf(f terrain.Footing) ground {
	switch {
	case f.Water == terrain.Deep:
		return depths
	case f.Water == terrain.Shallow || f.Avoided:
		return shallows
	case f.Road:
		return road
	}
	return plain
}

// gapsUnder returns what is free in all of a square of columns.
func (d *drafter) gapsUnder(corner, side, span int32) []terrain.Gap {
	free := d.gaps[d.gapsAt[corner]:d.gapsAt[corner+1]]
	for i := int32(1); i < span*span; i++ {
		column := corner + i/span*side + i%span
		d.both, d.spare = d.spare[:0], d.both
		for other := d.gaps[d.gapsAt[column]:d.gapsAt[column+1]]; len(free) > 0 && len(other) > 0; {
			if gap := overlap(free[0], other[0]); gap.Floor < gap.Ceiling {
				d.both = append(d.both, gap)
			}
			if free[0].Ceiling < other[0].Ceiling {
				free = free[1:]
			} else {
				other = other[1:]
			}
		}
		free = d.both
	}
	return free
}

func overlap(a, b terrain.Gap) terrain.Gap {
	return terrain.Gap{Floor: max(a.Floor, b.Floor), Ceiling: min(a.Ceiling, b.Ceiling)}
}

// passes reports whether a walker gets from one room to another through a gap, over which harm begins at some height.
func (b Build) passes(from *room, through terrain.Gap, harmAt int32, to *room) bool {
	return through.Ceiling-through.Floor >= b.Height && through.Floor-from.Floor <= b.Climb && through.Floor-to.Floor <= b.Drop &&
		(harmAt >= through.Floor+b.Height || from.ground >= harm)
}

// findMoves follows [terrain.Terrain.Step]: a walker takes the lowest opening that it fits through.
func (d *drafter) findMoves(b Build) {
	for column := range int32(draftSize * draftSize) {
		for move := range 4 {
			x, z := column%draftSize+moveX[move], column/draftSize+moveZ[move]
			if uint32(x) >= draftSize || uint32(z) >= draftSize {
				continue
			}
			for i := d.first[column]; i < d.first[column+1]; i++ {
				from := &d.rooms[i]
				for j := d.first[z*draftSize+x]; j < d.first[z*draftSize+x+1]; j++ {
					to := &d.rooms[j]
					if gap := overlap(from.Gap, to.Gap); gap.Ceiling-gap.Floor >= b.Height {
						if b.passes(from, gap, min(from.harmAt, to.harmAt), to) && to.ground.admits(from.ground) {
							from.to[move] = j
						}
						break
					}
				}
			}
		}
	}
}

// diagonal returns the room that a diagonal move leads to, or -1. Both ways round must lead there too.
func (d *drafter) diagonal(b Build, from *room, move int) int32 {
	across, down := partsOf(move)
	if from.to[across] < 0 || from.to[down] < 0 {
		return -1
	}
	one, other := &d.rooms[from.to[across]], &d.rooms[from.to[down]]
	to := one.to[down]
	if to < 0 || to != other.to[across] {
		return -1
	}
	end := &d.rooms[to]
	if !b.passes(from, overlap(overlap(from.Gap, end.Gap), overlap(one.Gap, other.Gap)), min(from.harmAt, one.harmAt, other.harmAt, end.harmAt), end) {
		return -1
	}
	return to
}

// roomsOf returns the number of the first room in one of the tile's columns, and that after the last.
func (d *drafter) roomsOf(column int32) (first, end int32) {
	drafted := (column>>tileBits+1)*draftSize + column&tileMask + 1
	return d.first[drafted], d.first[drafted+1]
}

func (d *drafter) layout(b Build) *layout {
	l := new(layout)
	for column := range int32(tileSize * tileSize) {
		first, end := d.roomsOf(column)
		l.first[column+1] = l.first[column] + uint16(end-first)
	}
	l.places = make([]place, 0, l.first[tileSize*tileSize])
	for column := range int32(tileSize * tileSize) {
		for i, end := d.roomsOf(column); i < end; i++ {
			from := &d.rooms[i]
			p := place{y: from.Floor, column: uint8(column), ground: from.ground, smooth: from.ground == plain}
			for move := range p.to {
				to := from.to[move&3]
				if move >= southEast {
					to = d.diagonal(b, from, move)
				}
				if p.to[move] = closed; to >= 0 {
					p.to[move], p.smooth = d.rooms[to].layer, p.smooth && d.rooms[to].Floor == p.y
				}
			}
			l.places = append(l.places, p)
		}
	}
	return l
}

func (d *drafter) findRegions(l *layout) {
	const none = 1<<16 - 1
	for i := range l.places {
		l.places[i].region = none
	}
	for seed := range int32(len(l.places)) {
		if l.places[seed].region != none {
			continue
		}
		l.places[seed].region, l.regionCount = uint16(l.regionCount), l.regionCount+1
		for d.pending = append(d.pending[:0], seed); len(d.pending) > 0; {
			from := d.pending[len(d.pending)-1]
			d.pending = d.pending[:len(d.pending)-1]
			for move := range 4 {
				if to := l.inside(&l.places[from], move); to >= 0 && l.places[to].region == none && l.inside(&l.places[to], opposite[move]) == from {
					l.places[to].region, d.pending = l.places[seed].region, append(d.pending, to)
				}
			}
		}
	}
	for i := 0; i < len(l.places) && l.regionCount > 1; i++ {
		for move := range 4 {
			if from, to := &l.places[i], l.inside(&l.places[i], move); to >= 0 && l.places[to].region != from.region {
				l.ledges = append(l.ledges, [2]uint16{from.region, l.places[to].region})
			}
		}
	}
	slices.SortFunc(l.ledges, func(a, b [2]uint16) int { return slices.Compare(a[:], b[:]) })
	l.ledges = slices.Clone(slices.Compact(l.ledges))
}
