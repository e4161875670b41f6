package content

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

// Fingerprint tells one body of content from another. It has an entry for each file of the packs that a world
// can depend on, and one for each base. Where the packs lie, and whether they are zipped, makes no difference.
type Fingerprint []pack.Sum

const baseEntry = "a base"

// fingerprinted are the places under a pack's root that a world can depend on.
var fingerprinted = []string{"Server", "Schedules", "Locations", "Activities", "Interruptions", "Monsters", "Quests", "Maps", pack.SettingsFile}

// Fingerprint reads the packs when it is first asked for.
func (c *Content) Fingerprint() Fingerprint {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.fingerprint != nil {
		return c.fingerprint
	}
	c.fingerprint = Fingerprint{}
	for _, p := range c.packs {
		sums := p.Sums(fingerprinted)
		if p.Base {
			whole := pack.Sum{Path: baseEntry, Digest: archive.Digest(&sums)}
			if p.Spare {
				whole.Path = "the starter library"
			}
			sums = []pack.Sum{whole}
		}
		c.fingerprint = append(c.fingerprint, sums...)
	}
	return c.fingerprint
}

// Changes names, in order, the files and bases in which two fingerprints differ.
func (f Fingerprint) Changes(other Fingerprint) (paths []string) {
	digests := [2]map[string]string{{}, {}}
	for side, sums := range [...]Fingerprint{f, other} {
		for _, sum := range sums {
			digests[side][sum.Path] += sum.Digest
		}
	}
	for _, sum := range slices.Concat(f, other) {
		if digests[0][sum.Path] != digests[1][sum.Path] {
			paths = append(paths, sum.Path)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// MapID returns the id of the map that [Content.Map] has made a terrain from, or "".
func (c *Content) MapID(t *terrain.Terrain) string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.assets.MapID(t)
}

// MayShapeMaps reports whether a change that [Fingerprint.Changes] names can be one of a map.
func MayShapeMaps(path string) bool { return strings.HasPrefix(path, "Maps/") || path == baseEntry }
