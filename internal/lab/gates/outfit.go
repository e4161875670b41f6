package gates

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/art"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/gltf"
)

// The thresholds of clipping, as shares of the size. A townsperson's is about 2 m.
const (
	leastDepth  = 0.0025 // of cloth under the skin
	clothReach  = 0.1    // how far over or under the skin cloth is looked for
	mostPoking  = 0.0005 // of the size squared
	clipSamples = 4      // poses of each clip

	leastParallel = 0.7 // the cosine between skin and the cloth that it comes through

	leastCloth = 0.2 // of the area of the body. What it covers would not do, since skin under cloth is often cut away

	mostSpots = 4000
	mostTried = 100_000_000 // triangles, for all rays
)

const outfitPrefix = "outfit_"

// wardrobe sorts the nodes that have a mesh: by the kit's outfit that they are part of, and the body's under "".
func (b *body) wardrobe() (nodes map[string][]int, foreign []string) {
	nodes, part := map[string][]int{}, make([]string, len(b.Nodes))
	for _, node := range b.Under(b.Roots...) {
		name, isOutfit := strings.CutPrefix(art.Plain(b.Nodes[node].Name), outfitPrefix)
		kit := slices.IndexFunc(art.Outfits, func(outfit string) bool { return strings.HasPrefix(name, outfit) })
		switch parent := b.parents[node]; {
		case isOutfit && kit >= 0:
			part[node] = art.Outfits[kit]
		case parent != gltf.None && part[parent] != "":
			part[node] = part[parent]
		case isOutfit && b.Nodes[node].Mesh != gltf.None:
			foreign = append(foreign, fmt.Sprintf("%.40q is no outfit of the kit, which has %s", b.Nodes[node].Name, strings.Join(art.Outfits, ", ")))
		}
		if b.Nodes[node].Mesh != gltf.None && len(b.surface(node).triangles) > 0 {
			nodes[part[node]] = append(nodes[part[node]], node)
		}
	}
	return nodes, foreign
}

// worn returns the outfit that art.json names, or else all that the model has.
func (b *body) worn(named string) (outfits []string, c Check) {
	nodes, faults := b.wardrobe()
	var wanted []string
	for _, outfit := range art.Outfits {
		if named != "" && named != outfit {
			continue
		}
		if wanted = append(wanted, outfitPrefix+outfit); nodes[outfit] != nil {
			outfits = append(outfits, outfit)
		}
	}
	switch {
	case outfits == nil:
		faults = append(faults, "it has no mesh node named "+diag.Either(wanted))
	case nodes[""] == nil:
		faults = append(faults, "it has no body apart from its outfit")
	}
	extent := func(nodes []int) (sum float64) {
		at := b.gather(nodes, b.rest)
		for _, t := range b.faces(nodes) {
			sum += area(at, t)
		}
		return sum
	}
	for i := 0; i < len(outfits) && b.unposable() == ""; i++ {
		if share := extent(nodes[outfits[i]]) / extent(nodes[""]); share < leastCloth {
			faults = append(faults, fmt.Sprintf("the %s outfit covers next to nothing: it has %.0f%% of the body's area", outfits[i], 100*share))
		}
	}
	return outfits, verdict("outfit", faults, "it wears the kit's %s outfit", diag.Either(outfits))
}

// gather runs the surfaces of some nodes together.
func (b *body) gather(nodes []int, world []gltf.Matrix) (at []geom.Vec3) {
	for _, node := range nodes {
		at = append(at, b.place(node, world)...)
	}
	return at
}

// faces returns the triangles that go with gather, wound to face outward even where a node mirrors them.
func (b *body) faces(nodes []int) (all [][3]int32) {
	base := int32(0)
	for _, node := range nodes {
		m, s := &b.rest[node], b.surface(node)
		mirrored := vector(m[0:]).Dot(vector(m[4:]).Cross(vector(m[8:]))) < 0
		for _, t := range s.triangles {
			if mirrored {
				t[1], t[2] = t[2], t[1]
			}
			all = append(all, [3]int32{base + t[0], base + t[1], base + t[2]})
		}
		base += int32(len(s.welded))
	}
	return all
}

// spot is a patch of skin.
type spot struct {
	triangle [3]int32
	shares   [2]float64 // of its second and third corner
	area     float64
	under    [3]int32 // the cloth that last covered it, and most likely still does
}

// spots spreads patches of one size evenly over some triangles, however finely those are cut.
func spots(at []geom.Vec3, triangles [][3]int32) (list []spot) {
	whole, passed := 0.0, 0.0
	for _, t := range triangles {
		whole += area(at, t)
	}
	for _, t := range triangles {
		for passed += area(at, t); float64(len(list))+0.5 < passed/whole*mostSpots; {
			// Multiples of these two never crowd.
			n := float64(len(list) + 1)
			u, v := math.Mod(n*0.7548776662, 1), math.Mod(n*0.5698402910, 1)
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			list = append(list, spot{triangle: t, shares: [2]float64{u, v}, area: whole / mostSpots})
		}
	}
	return list
}

// fitting is a body in an outfit, in one pose.
type fitting struct {
	skin, cloth *sheet
	size        float64
}

// ray leaves a spot outward, or with a way of -1 inward. It starts some share of the size along.
func (f *fitting) ray(s *spot, way, start float64) ray {
	at, t := f.skin.at, s.triangle
	toward := normal(at, t)
	toward = toward.Scale(way / toward.Len())
	from := at[t[0]].Add(at[t[1]].Sub(at[t[0]]).Scale(s.shares[0])).Add(at[t[2]].Sub(at[t[0]]).Scale(s.shares[1]))
	return ray{from: from.Add(toward.Scale(start * f.size)), toward: toward, reach: clothReach * f.size}
}

// covered reports whether cloth lies on or over a spot.
func (f *fitting) covered(s *spot) bool {
	out := f.ray(s, 1, -leastDepth)
	if !f.cloth.stops(&out, s.under) && !f.cloth.cast(&out) {
		return false
	}
	s.under = out.hit
	return true
}

// pokes reports whether a spot is in sight, with cloth under it. Cloth that lies across a limb, or on its far side,
// is where a neck or a wrist comes out.
func (f *fitting) pokes(s *spot) bool {
	if f.covered(s) {
		return false
	}
	const clear = leastDepth / 10 // of the spot's own triangle
	in := f.ray(s, -1, clear)
	if in.takes = func(cosine float64) bool { return math.Abs(cosine) > leastParallel }; !f.cloth.cast(&in) {
		return false
	}
	if in.reach, in.takes = 2*in.reach, func(cosine float64) bool { return cosine > 0 }; f.skin.cast(&in) {
		return false
	}
	// From inside another part of the body, a ray leaves more often than it enters.
	out, inside := f.ray(s, 1, clear), 0.0
	out.reach, out.takes = f.size, func(cosine float64) bool { inside += math.Copysign(1, cosine); return false }
	f.skin.cast(&out)
	return inside <= 0
}

// clipping tries an outfit at rest, in the test poses and in the clips. In a pose only the skin that was covered counts,
// since a bare hand may well brush a coat.
func (b *body) clipping(r bound, outfit string, clips []art.Clip) (fault string) {
	nodes, _ := b.wardrobe()
	skin, cloth := nodes[""], nodes[outfit]
	f := fitting{newSheet(b.gather(skin, b.rest), b.faces(skin)), newSheet(b.gather(cloth, b.rest), b.faces(cloth)), b.size}
	all := spots(f.skin.at, f.skin.triangles)
	try := func(when string, list []spot) {
		poking, example := 0.0, spot{}
		for i, s := range list {
			if f.skin.tried+f.cloth.tried > mostTried {
				fault = fmt.Sprintf("the %s outfit and the body have too many layers to be judged", outfit)
				return
			}
			if f.pokes(&list[i]) {
				poking, example = poking+s.area, s
			}
		}
		if poking > mostPoking*b.size*b.size {
			vertex := example.triangle[0]
			for _, node := range skin {
				if have := int32(len(b.surface(node).welded)); vertex >= have {
					vertex -= have
					continue
				}
				fault = fmt.Sprintf("%.0f cm² of the body pokes through the %s outfit %s, such as %s", poking*1e4, outfit, when, b.where(node, vertex))
				return
			}
		}
	}
	try("at rest", all)
	dressed := slices.DeleteFunc(all, func(s spot) bool { return fault != "" || !f.covered(&s) })
	pose := func(when string, world []gltf.Matrix) {
		f.skin.move(b.gather(skin, world))
		f.cloth.move(b.gather(cloth, world))
		try(when, dressed)
	}
	for _, clip := range clips {
		a := b.animation(clip.Name)
		for i := 0; a != nil && i < clipSamples && fault == ""; i++ {
			seconds := a.Seconds() * (float64(i) + 0.5) / clipSamples
			pose(fmt.Sprintf("at %.2f s of %s", seconds, clip.Name), b.World(b.PoseAt(a, seconds)))
		}
	}
	for i := 0; i < testPoses && fault == ""; i++ {
		pose(fmt.Sprint("in pose ", i+1), b.testPose(r, i))
	}
	return fault
}
