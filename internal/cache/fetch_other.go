//go:build !amd64

package cache

import "unsafe"

func fetch(unsafe.Pointer, uintptr) {}
