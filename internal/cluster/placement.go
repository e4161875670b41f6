package cluster

import (
	"cmp"
	"hash/fnv"
	"slices"
)

// Holder returns the node that has the newest lease on a world, or nil.
func Holder(nodes []*Peer, world string) (holder *Peer) {
	for _, p := range nodes {
		if h, holds := p.Holds[world]; holds && (holder == nil || h.Epoch > holder.Holds[world].Epoch) {
			holder = p
		}
	}
	return holder
}

// Deal returns the worlds that nobody holds, and that fall to one node. Each goes to whoever has the fewest.
// Nodes that know the same deal alike. Where they do not, two may try for a world, and its journal lets one have it.
func Deal(nodes []*Peer, worlds []string, self *Peer) (share []string) {
	loads := map[*Peer]int{}
	for _, p := range nodes {
		loads[p] = len(p.Holds)
	}
	for _, world := range slices.Sorted(slices.Values(worlds)) {
		if Holder(nodes, world) != nil {
			continue
		}
		open := slices.DeleteFunc(slices.Clone(nodes), func(p *Peer) bool { return loads[p] >= p.Room })
		if len(open) == 0 {
			break
		}
		to := slices.MinFunc(open, func(a, b *Peer) int { return cmp.Or(loads[a]-loads[b], cmp.Compare(draw(a, world), draw(b, world))) })
		if loads[to]++; to == self {
			share = append(share, world)
		}
	}
	return share
}

func draw(p *Peer, world string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(world + p.ID)) // a hash takes any bytes
	return h.Sum64()
}

// Overloaded reports whether a node should give up a world: it has the most, and another with room has two fewer.
func Overloaded(nodes []*Peer, self *Peer) bool {
	busiest := slices.MaxFunc(nodes, func(a, b *Peer) int { return cmp.Or(len(a.Holds)-len(b.Holds), cmp.Compare(a.ID, b.ID)) })
	return busiest == self && slices.ContainsFunc(nodes, func(p *Peer) bool { return len(p.Holds) < p.Room && len(p.Holds)+2 <= len(self.Holds) })
}

// Among reports whether a node is one of some.
func Among(nodes []*Peer, node *Peer) bool {
	return slices.ContainsFunc(nodes, func(p *Peer) bool { return p.ID == node.ID })
}
