package stardew

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mind/schedule"
	"github.com/throng/throng/internal/pack"
)

// ErrInTheWay says that a folder has something that an import would spoil.
var ErrInTheWay = errors.New("nothing was written")

const stampStart = "// Written by throng import stardew, which will not overwrite it once it is edited. Checksum "

// stamp opens a file with a line by which a later import knows it for its own, and unchanged.
func stamp(text string) string {
	return fmt.Sprintf("%s%.6x\n%s", stampStart, sha256.Sum256([]byte(text)), text)
}

// inspect tells whether a file is from an import, and whether it is as that left it.
func inspect(path string) (imported, unchanged bool) {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > pack.MaxFileSize {
		return false, false
	}
	data, _ := os.ReadFile(path)                           // one that cannot be read is not ours to replace
	text := strings.ReplaceAll(string(data), "\r\n", "\n") // as version control may have made them
	_, rest, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(text, stampStart), text == stamp(rest)
}

// Write puts the pack in a folder that is new, empty, or an earlier import's.
// It replaces only files that an import wrote and nobody has changed, and otherwise returns [ErrInTheWay].
func (p *Pack) Write(folder string) error {
	if problem := p.obstacle(folder); problem != "" {
		return fmt.Errorf("%s, so %w", problem, ErrInTheWay)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	// All is written aside first, so that a full disk leaves an earlier import whole.
	aside, err := os.MkdirTemp(folder, ".import-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(aside) }() // it is hidden, and harms nothing
	for i, f := range p.Files {
		if err := errors.Join(os.WriteFile(filepath.Join(aside, fmt.Sprint(i)), []byte(f.Text), 0o666),
			os.MkdirAll(filepath.Dir(f.in(folder)), 0o777)); err != nil {
			return err
		}
	}
	for i, f := range p.Files {
		if err := os.Rename(filepath.Join(aside, fmt.Sprint(i)), f.in(folder)); err != nil {
			return fmt.Errorf("only %d of %d files are written: %w", i, len(p.Files), err)
		}
	}
	return nil
}

func (f File) in(folder string) string { return filepath.Join(folder, filepath.FromSlash(f.Path)) }

// obstacle says what keeps the pack out of a folder, or "".
func (p *Pack) obstacle(folder string) string {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Sprintf("%s cannot be the folder of a pack (%v)", folder, errors.Unwrap(err))
	}
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") }) { // such as a fresh repository
		return ""
	}
	earlier, ours, problem := false, map[string]bool{}, ""
	for _, f := range p.Files {
		imported, unchanged := inspect(f.in(folder))
		if _, err := os.Lstat(f.in(folder)); !unchanged && !errors.Is(err, fs.ErrNotExist) && problem == "" {
			problem = f.in(folder) + " has been edited, or is not from an import"
		}
		earlier, ours[f.in(folder)] = earlier || imported, true
	}
	if !earlier {
		return folder + " is neither empty nor an earlier import"
	}
	for _, name := range []string{schedule.SchedulesFolder, schedule.LocationsFolder} {
		if info, err := os.Lstat(filepath.Join(folder, name)); err == nil && !info.IsDir() {
			return filepath.Join(folder, name) + " is a link or a file"
		}
	}
	entries, _ = os.ReadDir(filepath.Join(folder, schedule.SchedulesFolder)) // without it there is nothing to strand
	for _, e := range entries {
		path := filepath.Join(folder, schedule.SchedulesFolder, e.Name())
		if imported, _ := inspect(path); imported && !ours[path] && problem == "" && filepath.Ext(path) == ".json" {
			problem = path + " is from an earlier import, and would lose its locations unless you import its file too or delete it"
		}
	}
	return problem
}
