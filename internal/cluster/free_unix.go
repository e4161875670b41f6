//go:build !windows

package cluster

import "golang.org/x/sys/unix"

func freeBytes(folder string) (uint64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(folder, &disk)
	return uint64(disk.Bavail) * uint64(disk.Bsize), err //nolint:unconvert // their types differ between systems
}
