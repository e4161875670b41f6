package studio

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// The reasons for which nothing is written.
var (
	errOutside = errors.New("the studio writes only inside a pack that is a folder, and not to a base or an archive")
	errChanged = errors.New("the file has changed on disk since it was read, so it is left as it is")
	errExists  = errors.New("there is a file of that name already")
)

// under returns a path's name in a folder, if it lies there.
func under(folder, path string) (name string, inside bool) {
	top, folderErr := filepath.Abs(folder)
	whole, pathErr := filepath.Abs(path)
	name, err := filepath.Rel(top, whole)
	return name, cmp.Or(folderErr, pathErr, err) == nil && filepath.IsLocal(name)
}

// within opens the pack's folder that a path lies in. No link leads out of that.
func (s *Studio) within(path string) (*os.Root, string, error) {
	for _, folder := range s.options.Folders {
		if name, inside := under(folder, path); inside && !s.inBase(folder, path) {
			root, err := os.OpenRoot(folder)
			return root, name, err
		}
	}
	return nil, "", errOutside
}

// inBase reports whether a path leads into a base that is kept in a pack's folder.
func (s *Studio) inBase(folder, path string) bool {
	for _, p := range s.packs().Layers() {
		_, holdsPath := under(resolved(p.Place), resolved(path))
		if _, holdsPack := under(resolved(p.Place), resolved(folder)); p.Base && !p.Spare && holdsPath && !holdsPack {
			return true
		}
	}
	return false
}

// resolved follows the links in as much of a path as exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path) // without a current folder, nothing can be written anyway
	if target, err := filepath.EvalSymlinks(path); err == nil || filepath.Dir(path) == path {
		return cmp.Or(target, path)
	}
	return filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path))
}

// write replaces a file of a pack, whole or not at all, if it still holds what it held. With nil for that, it makes a new one.
// The packs are read again before it returns.
func (s *Studio) write(path string, held, data []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	root, name, err := s.within(path)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }() // it holds nothing to lose
	was, err := root.Lstat(name)
	switch {
	case ignoreAbsence(err) != nil:
		return err
	case err == nil && held == nil:
		return errExists
	case err != nil && held != nil:
		return errChanged
	case err == nil && (!was.Mode().IsRegular() || was.Mode().Perm()&0o200 == 0):
		return errors.New("the file is read-only, or a link, so it is left as it is")
	}
	draft := filepath.Join(filepath.Dir(name), "."+rand.Text()+".new")
	if err := writeDraft(root, draft, data, was); err != nil {
		return errors.Join(err, ignoreAbsence(root.Remove(draft)))
	}
	// As late as can be, so that an editor has no time to save in between.
	if now, err := root.ReadFile(name); held == nil && err == nil {
		return errors.Join(errExists, root.Remove(draft))
	} else if held != nil && (err != nil || !bytes.Equal(now, held)) {
		return errors.Join(errChanged, root.Remove(draft))
	}
	if err := root.Rename(draft, name); err != nil {
		return errors.Join(err, root.Remove(draft))
	}
	s.reload()
	return nil
}

// writeDraft gives a new file the permissions of the one that it is to replace, if any.
func writeDraft(root *os.Root, name string, data []byte, like fs.FileInfo) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	} else if like != nil {
		_ = file.Chmod(like.Mode().Perm()) // some disks have no permissions
	}
	_, err = file.Write(data)
	return cmp.Or(err, file.Sync(), file.Close())
}

func ignoreAbsence(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
