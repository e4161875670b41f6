package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestArchivesKeepTheProgramRunnable(t *testing.T) {
	files := []file{{"throng", []byte("program"), 0o755}, {"docs/maps.md", []byte("# Maps"), 0o644}}
	want := []string{"top/throng -rwxr-xr-x program", "top/docs/maps.md -rw-r--r-- # Maps"}
	var tarred, zipped bytes.Buffer
	must(0, writeTar(&tarred, "top", files))
	must(0, writeZip(&zipped, "top", files))
	var got []string
	r := tar.NewReader(must(gzip.NewReader(&tarred)))
	for h, err := r.Next(); err == nil; h, err = r.Next() {
		got = append(got, h.Name+" "+h.FileInfo().Mode().String()+" "+string(must(io.ReadAll(r))))
	}
	for _, f := range must(zip.NewReader(bytes.NewReader(zipped.Bytes()), int64(zipped.Len()))).File {
		got = append(got, f.Name+" "+f.Mode().String()+" "+string(must(io.ReadAll(must(f.Open())))))
	}
	if !slices.Equal(got, slices.Concat(want, want)) {
		t.Errorf("got %q", got)
	}
}

func TestNoticesHaveWhatIsLinked(t *testing.T) {
	t.Chdir("../..")
	text := string(must(notices(nil)))
	for _, want := range []string{"==== Go: LICENSE", "==== github.com/nats-io/nats-server/v2 ", "==== preact and htm", "FreeType Project"} {
		if !strings.Contains(text, want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(text, "chromedp") {
		t.Error("the notices have a module that only tests use")
	}
}

func TestAnUnknownPlatformIsRefused(t *testing.T) {
	if err := release("v1.0.0", t.TempDir(), []string{"linux/amd64", "plan9/386"}); err == nil || !strings.Contains(err.Error(), "plan9/386") {
		t.Errorf("got %v", err)
	}
}
