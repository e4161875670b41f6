// Package cache tells the processor what memory will soon be read. That changes no result.
package cache

import "unsafe"

// Fetch asks for a value, or its first bytes if it has more than some, to be brought into the cache.
func Fetch[T any](p *T, most uintptr) { fetch(unsafe.Pointer(p), min(unsafe.Sizeof(*p), most)) }

// FetchList is [Fetch] for the start of a list.
func FetchList[T any](list []T, most uintptr) {
	if len(list) > 0 {
		fetch(unsafe.Pointer(&list[0]), min(uintptr(len(list))*unsafe.Sizeof(list[0]), most))
	}
}
