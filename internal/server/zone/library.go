package zone

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"weak"

	"github.com/throng/throng/internal/cluster"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/server/ledger"
	"github.com/throng/throng/internal/server/wire"
)

// Packs is content that no edit on a disk can change.
type Packs struct {
	ref     *ledger.Content
	content *content.Content
	layers  []content.Frozen
	digest  string
}

// Content returns it for making worlds.
func (p *Packs) Content() *content.Content { return p.content }

// Digest tells these packs from others, wherever they lay.
func (p *Packs) Digest() string { return p.digest }

func digestOf(ref *ledger.Content) string {
	sum := sha256.New()
	for _, l := range ref.GetLayers() {
		_, _ = fmt.Fprint(sum, l.GetBase(), l.GetDigest()) // a hash takes any bytes
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// Library keeps packs beside the journals, since a journal replays exactly only with the packs that it ran with. Worlds with the same ones share them.
type Library struct {
	store *cluster.Store

	mutex sync.Mutex
	open  map[string]weak.Pointer[Packs]
}

// NewLibrary returns one on a store.
func NewLibrary(store *cluster.Store) *Library {
	return &Library{store: store, open: map[string]weak.Pointer[Packs]{}}
}

// Freeze checks some content, and returns it as packs. It stores nothing yet.
func (l *Library) Freeze(c *content.Content, withTests bool) (*Packs, error) {
	if c.Check(); c.Err() != nil {
		return nil, c.Err()
	}
	layers, err := c.Freeze()
	if err != nil {
		return nil, err
	}
	ref := &ledger.Content{WithTests: withTests}
	for _, layer := range layers {
		digest := sha256.Sum256(layer.Zip)
		ref.Layers = append(ref.Layers, &ledger.Layer{Place: strings.ToValidUTF8(layer.Place, "?"), Base: layer.Base, Digest: hex.EncodeToString(digest[:])})
	}
	return l.thaw(ref, func(i int) ([]byte, error) { return layers[i].Zip, nil })
}

// Stock stores the layers that the store lacks. That must be done before a journal names them.
func (l *Library) Stock(ctx context.Context, p *Packs) error {
	for i, layer := range p.ref.GetLayers() {
		if err := l.store.PutFile(ctx, layer.GetDigest(), p.layers[i].Zip); err != nil {
			return Stored(err)
		}
	}
	return nil
}

func (l *Library) fetch(ctx context.Context, ref *ledger.Content) (*Packs, error) {
	return l.thaw(ref, func(i int) ([]byte, error) {
		data, err := l.store.File(ctx, ref.GetLayers()[i].GetDigest())
		if errors.Is(err, cluster.ErrMissing) {
			return nil, wire.Errorf(wire.Fault, "the store has lost the pack %s", ref.GetLayers()[i].GetPlace())
		}
		return data, err
	})
}

func (l *Library) thaw(ref *ledger.Content, zip func(layer int) ([]byte, error)) (_ *Packs, err error) {
	key := fmt.Sprint(ref.GetWithTests())
	for _, layer := range ref.GetLayers() {
		key += fmt.Sprintf(" %q %v %s", layer.GetPlace(), layer.GetBase(), layer.GetDigest())
	}
	// shared returns the packs that are open already, or else those given.
	shared := func(p *Packs) *Packs {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		if known := l.open[key].Value(); known != nil || p == nil {
			return known
		}
		maps.DeleteFunc(l.open, func(_ string, p weak.Pointer[Packs]) bool { return p.Value() == nil })
		l.open[key] = weak.Make(p)
		return p
	}
	if known := shared(nil); known != nil {
		return known, nil
	}
	p := &Packs{ref: ref, digest: digestOf(ref)}
	for i, layer := range ref.GetLayers() {
		data, err := zip(i)
		if err != nil {
			return nil, err
		}
		p.layers = append(p.layers, content.Frozen{Place: layer.GetPlace(), Base: layer.GetBase(), Zip: data})
	}
	if p.content, err = content.Thaw(p.layers, ref.GetWithTests()); err != nil {
		return nil, wire.Errorf(wire.Fault, "the stored packs do not open: %v", err)
	}
	p.content.Fingerprint() // now, and not in the first tick that saves
	return shared(p), nil
}

// Stored gives an error of the store its reason.
func Stored(err error) error {
	switch {
	case err == nil || wire.ReasonOf(err) != 0 || errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, cluster.ErrFull):
		return wire.Errorf(wire.StorageFull, "%v", err)
	case errors.Is(err, cluster.ErrTrimmed):
		return wire.Errorf(wire.NoTick, "%v", err)
	}
	return wire.Errorf(wire.Unavailable, "the journal cannot be reached: %v", err)
}
