package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// file is one of an archive.
type file struct {
	name string
	data []byte
	mode fs.FileMode
}

// manual returns what every archive has beside the program. The API and the clients are there for a game in another language.
func manual() (files []file, err error) {
	names, err := run(nil, "git", "ls-files", "--error-unmatch", "README.md", "LICENSE", "docs", "api/*.proto", "examples", "editors", ":!:docs/*.go")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, data, 0o644})
	}
	return files, nil
}

var licenceName = regexp.MustCompile(`(?i)^(licen[sc]e|copying|notice|patents)`)

// notices returns the licences of all that is linked into the program, most of which must travel with it.
func notices(env []string) ([]byte, error) {
	modules, err := run(env, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "./cmd/throng")
	if err != nil {
		return nil, err
	}
	root, err := run(env, "go", "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	slices.Sort(modules)
	var text bytes.Buffer
	// FreeType's licence, one of the two that its port may be used under, asks for this line.
	text.WriteString("Portions of this software are copyright © The FreeType Project (www.freetype.org). All rights reserved.\n\n")
	for _, line := range append(slices.Compact(modules), "Go\t"+root[0], "preact and htm\tinternal/studio/web/vendor") {
		title, folder, _ := strings.Cut(line, "\t")
		paths := licencesIn(folder)
		if paths == nil && title == "Go" { // some systems keep it beside the tree
			paths = licencesIn(filepath.Dir(folder))
		}
		if paths == nil {
			return nil, fmt.Errorf("%s has no licence in %s", title, folder)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&text, "==== %s: %s ====\n\n%s\n\n", title, filepath.Base(path), bytes.TrimSpace(data))
		}
	}
	return text.Bytes(), nil
}

// licencesIn lists those of a folder, and of its folder "licenses".
func licencesIn(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // then there are none
	for _, e := range entries {
		path := filepath.Join(folder, e.Name())
		if licenceName.MatchString(e.Name()) && e.IsDir() {
			within, _ := os.ReadDir(path)
			for _, e := range within {
				paths = append(paths, filepath.Join(path, e.Name()))
			}
		} else if licenceName.MatchString(e.Name()) {
			paths = append(paths, path)
		}
	}
	return paths
}
