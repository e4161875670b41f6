package archive

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace writes a file under another name, and renames it once it is on the disk.
// So whatever happens meanwhile, the path holds the old file or the new one, and that whole. One that exists keeps its mode.
func Replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link stays one
	}
	mode := fs.FileMode(0o666)
	old, _ := os.Stat(path) // if it cannot be seen, it cannot be written either
	if old != nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return fmt.Errorf("%s is there, and is not a file", path)
		} else if mode&0o200 == 0 {
			return fmt.Errorf("%s is read-only", path)
		}
	}
	draft, err := os.OpenFile(path+"."+rand.Text()[:8]+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	if old != nil {
		_ = draft.Chmod(mode) // whatever the umask; some disks have no modes
	}
	if err = cmp.Or(write(draft), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	// The new name lasts only once its folder is on the disk too. Windows has no such call.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}

// OpenFile opens a file for [Open], and returns its size.
func OpenFile(path string) (*os.File, int64, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, 0, err
	} else if !info.Mode().IsRegular() {
		return nil, 0, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}
