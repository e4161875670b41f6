package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/throng/throng/internal/archive"
	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/engine"
)

// Recording is one that is open for reading.
type Recording struct {
	Origin  Origin
	Content content.Fingerprint
	Seed    uint64
	Rate    float64 // ticks a second
	// A player can stand before any tick from First to Last, and step all but the last.
	First, Last int64
	// Flaw says why it ends before it was closed, or is nil.
	Flaw error

	file             *archive.Reader
	snapshots, spans []archive.Part
	hashes           []archive.Part
	closer           io.Closer
}

// Open opens the recording at a path.
func Open(path string) (*Recording, error) {
	file, size, err := archive.OpenFile(path)
	if err != nil {
		return nil, err
	}
	r, err := Read(file, size)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the recording %s: %w", path, err), file.Close())
	}
	r.closer = file
	return r, nil
}

// Close releases the file, if [Open] opened one.
func (r *Recording) Close() error {
	if r.closer == nil {
		return nil
	}
	return r.closer.Close()
}

// Read opens a recording. One that was cut short opens up to its last whole part.
func Read(from io.ReaderAt, size int64) (*Recording, error) {
	file, err := archive.Open(from, size, archive.Recording)
	if err != nil {
		return nil, err
	}
	// A crash of the whole machine may leave a part that has its length, and not its bytes.
	if last := len(file.Parts) - 1; file.Flaw != nil && last >= 0 && file.Check(file.Parts[last]) != nil {
		file.Parts = file.Parts[:last]
	}
	r := &Recording{file: file, Flaw: file.Flaw}
	if err := r.list(); err != nil {
		return nil, err
	}
	var h head
	_, headErr := file.Find(headPart, &h)
	_, originErr := file.Find(OriginPart, &r.Origin)
	_, contentErr := file.Find(engine.ContentPart, &r.Content)
	if r.Seed, r.Rate = h.seed, h.rate; headErr == nil && !(h.rate >= 1 && h.rate <= 1000) {
		headErr = errOrder
	}
	if err := cmp.Or(headErr, originErr, contentErr); err != nil {
		return nil, err
	}
	return r, nil
}

var errOrder = fmt.Errorf("%w: its parts are not those of a recording", archive.ErrDamaged)

// list sorts the parts, which must follow one another in time.
func (r *Recording) list() error {
	const longestSpan = 1000 * spanSeconds // at the highest rate
	for _, p := range r.file.Parts {
		switch {
		case p.Name == snapshotPart && r.snapshots == nil && p.Tick >= 0:
			r.First, r.Last, r.snapshots = p.Tick, p.Tick, append(r.snapshots, p)
		case p.Name == snapshotPart && p.Tick == r.Last && p.Tick > r.First:
			r.snapshots = append(r.snapshots, p)
		case p.Name == spanPart && r.snapshots != nil && p.Tick > r.Last && p.Tick-r.Last <= longestSpan:
			r.Last, r.spans = p.Tick, append(r.spans, p)
		case p.Name == hashPart && (r.snapshots == nil || p.Tick == r.Last):
			r.hashes = append(r.hashes, p)
		case p.Name == snapshotPart || p.Name == spanPart || p.Name == hashPart:
			return errOrder
		}
	}
	if r.snapshots == nil {
		return cmp.Or(r.Flaw, errOrder)
	}
	return nil
}

// Check tests the checksum of every part. Playing tests only those that it reads.
func (r *Recording) Check() (err error) {
	for _, p := range r.file.Parts {
		err = cmp.Or(err, r.file.Check(p))
	}
	return err
}

// Seconds returns the time of a tick.
func (r *Recording) Seconds(tick int64) float64 { return float64(tick) / r.Rate }

// Time returns that of a tick, for a message.
func (r *Recording) Time(tick int64) string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.2f", r.Seconds(tick)), "0"), ".") + " s"
}

// hashAt returns that of the world before a tick, or "", and the tick of the one before it.
func (r *Recording) hashAt(tick int64) (hash string, earlier int64, err error) {
	i := countUpTo(r.hashes, tick) - 1
	if i < 0 || r.hashes[i].Tick != tick {
		return "", 0, nil
	}
	err = r.file.Read(r.hashes[i], &hash)
	return hash, r.hashes[max(0, i-1)].Tick, err
}
