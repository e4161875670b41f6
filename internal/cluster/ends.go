package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/archive"
)

// JetStream drops what it cannot read of a stream, and carries on. That is right for a write that a crash has torn,
// but after a bad copy it would take a world back in silence. So an orderly stop notes how each journal ends.

const endsFile = "ends.json"

// ends returns the number of each journal's last entry.
func (s *Store) ends() (map[string]uint64, error) {
	ctx, ends := context.Background(), map[string]uint64{}
	names, err := s.Journals(ctx)
	for _, name := range names {
		j, err := s.Open(ctx, name)
		if err != nil {
			return nil, err
		}
		if last, err := j.stream.GetLastMsgForSubject(ctx, j.subject("entry")); err == nil {
			ends[name] = last.Sequence
		}
	}
	return ends, err
}

func (s *Store) noteEnds() {
	if s.own.lock == nil {
		return
	}
	ends, err := s.ends()
	if err == nil {
		err = archive.Replace(filepath.Join(s.own.options.StoreDir, endsFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(ends) })
	}
	if err != nil {
		s.log.Warn("the next start cannot tell whether the journals are whole", "error", err)
	}
}

// blockSizes measures the files of the journals. JetStream reports in no way that it has cut one short as it started.
func (e *embedded) blockSizes() map[string]int64 {
	sizes, folder := map[string]int64{}, os.DirFS(e.options.StoreDir)
	names, _ := fs.Glob(folder, "jetstream/*/streams/"+streamPrefix+"*/msgs/*.blk") // the pattern is sound
	for _, name := range names {
		if info, err := fs.Stat(folder, name); err == nil {
			sizes[name] = info.Size()
		}
	}
	return sizes
}

func (e *embedded) tellLosses(before map[string]int64) {
	for name, size := range e.blockSizes() {
		if size < before[name] {
			e.log.Error("a part of a journal cannot be read, and is dropped: unless the power was cut during a write, the world has lost inputs",
				"world", strings.TrimPrefix(strings.Split(name, "/")[3], streamPrefix), "bytes", before[name]-size)
		}
	}
}

func (s *Store) checkEnds() error {
	path, noted := filepath.Join(s.own.options.StoreDir, endsFile), map[string]uint64{}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	ends, endsErr := s.ends()
	if err := errors.Join(err, endsErr); err != nil {
		return err
	}
	damage := "its " + endsFile + " cannot be read"
	if json.Unmarshal(data, &noted) == nil {
		short := slices.DeleteFunc(slices.Sorted(maps.Keys(noted)), func(name string) bool { return ends[name] >= noted[name] })
		if len(short) == 0 {
			return os.Remove(path)
		}
		damage = "the journal of " + strings.Join(short, ", ") + " has lost its end since the last stop"
	}
	return fmt.Errorf("the data folder is damaged: %s. Restore a copy of the folder or, to go on with what is left, delete %s", damage, path)
}
