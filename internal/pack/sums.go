package pack

import (
	"archive/zip"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"strings"
)

// Sum is a file's path under its pack's root, and a digest of what it holds.
type Sum struct{ Path, Digest string }

// Endings are those of the files that Throng reads.
var Endings = []string{".json", ".png", ".map"}

// Sums returns those of the files in and below some places, ordered by path. An archive lists them, so none of its files is read.
func (p *Pack) Sums(places []string) (sums []Sum) {
	for _, place := range places {
		found, ok := p.find(p.root, place)
		if !ok {
			continue
		}
		names := []string{found}
		if p.hasFolder(found) {
			names = p.below(found, Endings...)
		}
		for _, name := range names {
			sums = append(sums, Sum{place + strings.TrimPrefix(name, found), p.sum(name)})
		}
	}
	return sums
}

// sum is the CRC-32 and the size, as a zip has them. That of a file which cannot be read says so.
func (p *Pack) sum(name string) string {
	info, err := fs.Stat(p.files, name)
	if err != nil || !info.Mode().IsRegular() {
		return "unreadable"
	}
	if header, zipped := info.Sys().(*zip.FileHeader); zipped {
		return fmt.Sprintf("%08x-%d", header.CRC32, info.Size())
	}
	file, err := p.files.Open(name)
	if err != nil {
		return "unreadable"
	}
	defer func() { _ = file.Close() }() // it was only read
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, file); err != nil {
		return "unreadable"
	}
	return fmt.Sprintf("%08x-%d", sum.Sum32(), info.Size())
}
