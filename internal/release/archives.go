package main

import (
	"archive/tar"
	"archive/zip"
	"cmp"
	"compress/gzip"
	"io"
	"time"
)

// Every file has this time, so that an archive depends on its contents alone.
var epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func writeTar(to io.Writer, folder string, files []file) error {
	packed := gzip.NewWriter(to)
	w := tar.NewWriter(packed)
	for _, f := range files {
		if err := w.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: epoch}); err != nil {
			return err
		} else if _, err := w.Write(f.data); err != nil {
			return err
		}
	}
	return cmp.Or(w.Close(), packed.Close())
}

func writeZip(to io.Writer, folder string, files []file) error {
	w := zip.NewWriter(to)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: epoch}
		header.SetMode(f.mode)
		if entry, err := w.CreateHeader(header); err != nil {
			return err
		} else if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return w.Close()
}
