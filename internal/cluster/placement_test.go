package cluster

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheNewestLeaseHolds(t *testing.T) {
	nodes := []*Peer{{Holds: map[string]Hold{"w": {Epoch: 3}}}, {Holds: map[string]Hold{"w": {Epoch: 9}}}, {Holds: map[string]Hold{"w": {}, "new": {}}}}
	if Holder(nodes, "w") != nodes[1] || Holder(nodes, "new") != nodes[2] || Holder(nodes, "other") != nil {
		t.Error("another does")
	}
}

func TestNodesDealAlikeAndEndUpEven(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		var nodes []*Peer
		var worlds []string
		room := 0
		for i := range 1 + random.IntN(5) {
			p := &Peer{ID: fmt.Sprint(round, "node", i), Room: []int{0, 2, 100, 100}[random.IntN(4)], Holds: map[string]Hold{}}
			nodes, room = append(nodes, p), room+p.Room
		}
		for i := range random.IntN(20) {
			worlds = append(worlds, fmt.Sprint("world", i))
			if p := nodes[0]; random.IntN(2) == 0 && len(p.Holds) < p.Room {
				p.Holds[worlds[i]] = Hold{Epoch: 1}
			}
		}
		for turn := 0; ; turn++ {
			shares := map[*Peer][]string{}
			for _, p := range nodes { // each has them in an order of its own
				view := slices.Clone(nodes)
				random.Shuffle(len(view), func(i, j int) { view[i], view[j] = view[j], view[i] })
				random.Shuffle(len(worlds), func(i, j int) { worlds[i], worlds[j] = worlds[j], worlds[i] })
				shares[p] = Deal(view, worlds, p)
			}
			held := 0
			for _, p := range nodes {
				for _, world := range shares[p] {
					if Holder(nodes, world) != nil || len(p.Holds) == p.Room {
						t.Fatalf("round %d: %s is dealt twice, or to a node without room", round, world)
					}
					p.Holds[world] = Hold{Epoch: 1}
				}
				held += len(p.Holds)
			}
			if held != min(room, len(worlds)) || turn > len(worlds) {
				t.Fatalf("round %d, turn %d: %d of %d worlds are held", round, turn, held, len(worlds))
			}
			i := slices.IndexFunc(nodes, func(p *Peer) bool { return Overloaded(nodes, p) })
			if i < 0 {
				break
			}
			delete(nodes[i].Holds, worlds[slices.IndexFunc(worlds, func(w string) bool { return Holder(nodes, w) == nodes[i] })])
		}
		for _, a := range nodes {
			if slices.ContainsFunc(nodes, func(b *Peer) bool { return len(b.Holds) < b.Room && len(b.Holds)+1 < len(a.Holds) }) {
				t.Fatalf("round %d: %s keeps more than its share", round, a.ID)
			}
		}
	}
}
