// Package packs holds the content that is built into Throng.
package packs

import (
	"embed"
	"io/fs"
)

//go:embed starter template valley
var files embed.FS

// Starter returns the library that fills the references which a pack without a base leaves open.
func Starter() fs.FS { return folder("starter") }

// Template returns what throng new writes.
func Template() fs.FS { return folder("template") }

// Valley returns the demo.
func Valley() fs.FS { return folder("valley") }

func folder(name string) fs.FS {
	sub, err := fs.Sub(files, name)
	if err != nil {
		panic(err) // the names above are valid
	}
	return sub
}
