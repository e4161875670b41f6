package cache

import "unsafe"

//go:noescape
func fetch(p unsafe.Pointer, size uintptr)
