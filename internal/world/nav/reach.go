package nav

const (
	// maxFlood is how many regions are looked at from each end, before a goal counts as one that may be reached.
	maxFlood = 1 << 14
	// keptPockets is how many proofs that there is no way are remembered.
	keptPockets = 16
)

// region is what is known of one in the whole chart.
type region struct {
	tile    *tile
	number  uint16
	edition uint32  // of the chart, when joined was set
	joined  *region // another that can be walked to and back from
	seen    [2]uint32
}

func (s spot) region() *region { return &s.tile.regions[s.place().region] }

// The two floods: from the start along the moves, and from the goal against them.
const (
	outward = iota
	inward
)

// pocket is all that a flood came to: regions that cannot be left, or that cannot be entered.
type pocket struct {
	flood   int
	regions map[*region]bool
}

// reach is what a chart has learnt of where one can get.
type reach struct {
	edition uint32
	pockets []pocket
	turn    uint32
	floods  [2]struct {
		regions []*region
		open    queue
	}
}

// land returns the one region that stands for all those known to be joined with it.
func (c *Chart) land(r *region) *region {
	for r.edition == c.edition {
		if next := r.joined; next.edition == c.edition {
			r.joined = next.joined
		}
		r = r.joined
	}
	return r
}

// cross returns the region that a straight move leads to, and joins the two if there is a move back.
func (c *Chart) cross(from spot, move int) *region {
	to := c.step(from, move)
	if to.place().to[opposite[move]] != closed && c.step(to, opposite[move]) == from {
		if a, b := c.land(from.region()), c.land(to.region()); a != b {
			b.joined, b.edition = a, c.edition
		}
	}
	return to.region()
}

// reaches reports whether there may be a way. It floods from both ends, so it costs no more than twice the smaller side.
func (c *Chart) reaches(from, to *region) bool {
	r, ends := &c.reach, [2]*region{outward: from, inward: to}
	if c.land(from) == c.land(to) {
		return true
	}
	if r.edition != c.edition {
		r.edition, r.pockets = c.edition, nil
	}
	for _, p := range r.pockets {
		if p.regions[ends[p.flood]] && !p.regions[ends[1-p.flood]] {
			return false
		}
	}
	r.turn++
	met := false
	visit := func(flood int, next *region) {
		if f, aim := &r.floods[flood], ends[1-flood]; next.seen[flood] != r.turn {
			next.seen[flood], met = r.turn, met || next.seen[1-flood] == r.turn || c.land(next) == c.land(aim)
			f.open.push(leastCost(plain, next.tile.x-aim.tile.x, next.tile.z-aim.tile.z), int32(len(f.regions)))
			f.regions = append(f.regions, next)
		}
	}
	for flood := range r.floods {
		r.floods[flood].regions, r.floods[flood].open = r.floods[flood].regions[:0], r.floods[flood].open[:0]
		visit(flood, ends[flood])
	}
	for i := 0; i < 2*maxFlood && !met; i++ {
		flood := i & 1
		f := &r.floods[flood]
		if len(f.open) == 0 {
			r.remember(flood)
			return false
		}
		c.neighbours(f.regions[f.open.pop()], flood, visit)
	}
	return true
}

func (c *Chart) neighbours(r *region, flood int, visit func(int, *region)) {
	t := r.tile
	for _, ledge := range t.ledges {
		if ledge[flood] == r.number {
			visit(flood, &t.regions[ledge[1-flood]])
		}
	}
	if flood == outward {
		for _, g := range t.gates {
			if t.places[g.place].region == r.number {
				visit(flood, c.cross(spot{t, g.place}, g.move))
			}
		}
		return
	}
	for _, e := range c.entriesOf(t) {
		if g := e.from.gates[e.gate]; t.places[e.place].region == r.number {
			c.cross(spot{e.from, g.place}, g.move)
			visit(flood, spot{e.from, g.place}.region())
		}
	}
}

func (r *reach) remember(flood int) {
	const worthIt = 8 // a smaller pocket is found again as fast
	if found := r.floods[flood].regions; len(found) >= worthIt {
		p := pocket{flood, make(map[*region]bool, len(found))}
		for _, region := range found {
			p.regions[region] = true
		}
		r.pockets = append(r.pockets[max(0, len(r.pockets)+1-keptPockets):], p)
	}
}
