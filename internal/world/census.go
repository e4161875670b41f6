package world

import (
	"sync"
	"sync/atomic"
)

const (
	// gridSlack is how many blocks a body may have moved since the census was taken.
	gridSlack = 4
	// touchRange is the widest search that the grid of small cells serves.
	touchRange = 8
	// leastAskers is the fewest bodies that a sift gets a grid of its own for.
	leastAskers = 32
)

// census is where the living, awake bodies of one class stood when the tick began.
// Its grids are built by the first worker who needs them, so none is built in vain.
type census struct {
	taken        uint64 // how often
	bodies       []located
	bounds       bounds
	touch, sense lazyGrid

	// The bodies of each mark, as chains of indexes plus 1.
	marks   []Mark // that anyone has
	byMark  []chain
	earlier []int32
}

type chain struct{ last, length int32 }

type lazyGrid struct {
	grid
	census   atomic.Uint64 // the one that it is of
	building sync.Mutex
}

// refresh runs build once for each census, however many workers ask.
func (g *lazyGrid) refresh(c *census, build func()) {
	g.building.Lock()
	defer g.building.Unlock()
	if g.census.Load() != c.taken {
		build()
		g.census.Store(c.taken)
	}
}

func (c *census) begin() {
	for _, m := range c.marks {
		c.byMark[m] = chain{}
	}
	c.taken, c.bodies, c.marks, c.earlier = c.taken+1, c.bodies[:0], c.marks[:0], c.earlier[:0]
	c.bounds = noBounds
}

// reserve makes room for some bodies, and not for the quarter more that append would.
func (c *census) reserve(count int) {
	if count > cap(c.bodies) {
		c.bodies, c.earlier = extend(c.bodies, count)[:0], extend(c.earlier, count)[:0]
	}
}

// expect makes room for the marks of a kind.
func (c *census) expect(k Kind) {
	c.byMark = append(c.byMark, make([]chain, max(0, 2*int(k)+2-len(c.byMark)))...)
}

func (c *census) add(v *View, slot int32) {
	c.bounds.include(&v.Pos)
	mark := v.Mark()
	like := &c.byMark[mark]
	if like.length == 0 {
		c.marks = append(c.marks, mark)
	}
	c.bodies, c.earlier = append(c.bodies, located{v.Pos, slot, mark}), append(c.earlier, like.last)
	like.last, like.length = int32(len(c.bodies)), like.length+1
}

// grid returns the one that suits a search of some radius.
func (c *census) grid(radius float64) *grid {
	g, cells := &c.touch, touchCells
	if radius > touchRange {
		g, cells = &c.sense, senseCells
	}
	if g.census.Load() != c.taken {
		g.refresh(c, func() { g.build(c.bodies, c.bounds, cells) })
	}
	return &g.grid
}

// sifted is the NPCs who pass one sift of one species. All of that species share it.
type sifted struct {
	lazyGrid
	pays   bool
	passed []located
}

// siftedFor returns the grid of those who pass a sift, or nil if the askers are too few to repay building it.
func (c *census) siftedFor(askers int32, species *Species, sift *Sift, s *sifted) *grid {
	if askers < leastAskers || int(askers) < len(c.marks) {
		return nil
	}
	if s.census.Load() != c.taken {
		s.refresh(c, func() {
			passing := int32(0)
			for _, m := range c.marks {
				passing += c.byMark[m].length * int32(oneIf(sift.passes(species, m)))
			}
			if s.pays = passing <= askers && int(passing) <= len(c.bodies)/2; !s.pays {
				return
			}
			s.passed = s.passed[:0]
			for _, m := range c.marks {
				for i := c.byMark[m].last * int32(oneIf(sift.passes(species, m))); i != 0; i = c.earlier[i-1] {
					s.passed = append(s.passed, c.bodies[i-1])
				}
			}
			s.build(s.passed, c.bounds, sparseCells)
		})
	}
	if !s.pays {
		return nil
	}
	return &s.grid
}
