package content

import (
	"slices"
	"strings"

	"github.com/throng/throng/internal/crowd"
	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/pack"
	"github.com/throng/throng/internal/world/terrain"
)

// crowdShelf is the crowds of the packs and their bases.
type crowdShelf struct {
	index *pack.Index
	byID  map[string]*crowd.Crowd // in lower case; nil for one with an error
	sets  map[*terrain.Terrain]*crowd.Set
	// faults are those of a base's crowds, which are shown only to who asks for one.
	faults map[string]*diag.Log
}

func (c *Content) readCrowds() *crowdShelf {
	if c.crowds != nil {
		return c.crowds
	}
	shelf := &crowdShelf{pack.Layer(c.packs, crowd.Folder), map[string]*crowd.Crowd{}, map[*terrain.Terrain]*crowd.Set{}, map[string]*diag.Log{}}
	reader, onMap, own := crowd.Reader{Calendar: c.calendar, Map: c.terrain}, map[*terrain.Terrain][]*crowd.Crowd{}, shelf.index.Own()
	for _, id := range shelf.index.IDs() {
		log, key := c.log, strings.ToLower(id)
		if len(own) > 0 && own[0] == id {
			own = own[1:]
		} else {
			log = new(diag.Log)
			shelf.faults[key] = log
		}
		if file := shelf.index.Get(id, log); file.Root != nil {
			if read := reader.Read(file.ID, file.Root, log); read != nil {
				shelf.byID[key], onMap[read.Ground] = read, append(onMap[read.Ground], read)
			}
		}
	}
	for ground, crowds := range onMap {
		shelf.sets[ground] = crowd.NewSet(crowds)
	}
	c.crowds = shelf
	return shelf
}

// CrowdsOn returns the crowds without an error on a terrain from [Content.Map]. For nil, they are those that name no map.
func (c *Content) CrowdsOn(ground *terrain.Terrain) *crowd.Set {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.readCrowds().sets[ground]
}

// Crowd returns the crowd with an id.
func (c *Content) Crowd(id string) (*crowd.Crowd, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	shelf, key := c.readCrowds(), strings.ToLower(id)
	switch {
	case shelf.byID[key] != nil:
		return shelf.byID[key], nil
	case shelf.faults[key] != nil && shelf.faults[key].Raised() > 0:
		return nil, shelf.faults[key].Err()
	case shelf.index.Has(id):
		return nil, c.failure()
	}
	return nil, diag.NotFound("crowd", id, shelf.index.IDs())
}

func (c *Content) checkCrowds(t *Tally) {
	shelf := c.readCrowds()
	own := shelf.index.Own()
	t.Files += len(own)
	t.Crowds = slices.DeleteFunc(own, func(id string) bool { return shelf.byID[strings.ToLower(id)] == nil })
}
