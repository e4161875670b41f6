package blockout

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
)

// declare returns the body's joints and then the pack's own, each under the parent that the pack names.
// Each of the pack's own gets a stud, so that it can be seen to move.
func (b *body) declare(declared []art.Joint) []joint {
	joints, built := slices.Clone(b.joints), len(b.joints)
	find := func(name string) int {
		return slices.IndexFunc(joints, func(j joint) bool { return art.Plain(j.name) == art.Plain(name) })
	}
	// A root by another name is still the root: what hung beside it would be no part of the rig.
	if len(declared) > 0 && find(declared[0].Name) < 0 && !slices.ContainsFunc(declared, func(d art.Joint) bool { return find(d.Name) == 0 }) {
		joints[0].name = declared[0].Name
	}
	for _, d := range declared {
		i, parent := find(d.Name), find(d.Parent)
		if i < 0 {
			i, joints = len(joints), append(joints, joint{at: joints[max(parent, 0)].at.Add(wayOf(d.Name).Scale(mul(b.height, 0.1)))})
		}
		if joints[i].name = d.Name; parent < 0 || parent == i {
			continue
		}
		// If the parent hangs from this joint so far, it first takes this one's place.
		for above := parent; above >= 0; above = joints[above].parent {
			if above == i {
				joints[parent].parent = joints[i].parent
				break
			}
		}
		joints[i].parent = parent
	}
	// Those that lead to one of the body's joints lie on the way to it.
	for i := range built {
		var way []int
		above := joints[i].parent
		for ; above >= built; above = joints[above].parent {
			way = append(way, above)
		}
		for k, j := range way {
			joints[j].at = between(joints[i].at, joints[max(above, 0)].at, mul(float64(k+1), 1/float64(len(way)+1)))
		}
	}
	for i := built; i < len(joints); i++ {
		// Each is a little larger than the last, since two joints may be in one place.
		size, weights := mul(b.height, 0.03+mul(float64(i), 0.0001)), make([]float64, len(joints))
		weights[i] = 1
		b.egg(ivory, 3, ring{vertex{joints[i].at.Up(max(0, size-joints[i].at.Y)), weights}, ahead.Scale(size), left.Scale(size)}, size)
	}
	return joints
}

// wayOf guesses from a joint's name which way it lies from its parent.
func wayOf(name string) vec {
	words := strings.Split(art.Plain(name), "_")
	switch {
	case slices.Contains(words, "l") || slices.Contains(words, "left"):
		return left
	case slices.Contains(words, "r") || slices.Contains(words, "right"):
		return left.Scale(-1)
	case slices.Contains(words, "tail"):
		return ahead.Scale(-1)
	}
	return up
}

// follow adds the places of the pack's own joints, which go with the nearest of the body's above them.
func follow(places []place, joints []joint) []place {
	built := len(places)
	for _, j := range joints[built:] {
		above := j.parent
		for above >= built {
			above = joints[above].parent
		}
		above = max(above, 0)
		places = append(places, places[above].outer(place{j.at.Sub(joints[above].at), unturned}))
	}
	return places
}
