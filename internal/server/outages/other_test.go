//go:build outages && unix && !linux

package outages

import (
	"syscall"
	"testing"
)

func diesWithParent() *syscall.SysProcAttr { return nil }

func onSmallDisk(t *testing.T, _ int, _ func(string)) { t.Skip("only Linux has mount namespaces") }
