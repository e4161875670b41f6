//go:build outages && linux

package outages

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// onSmallDisk runs the test again in a mount namespace of its own, and there gives it a folder that holds only so many MiB.
func onSmallDisk(t *testing.T, size int, test func(folder string)) {
	const inside = "OUTAGES_IN_NAMESPACE"
	if os.Getenv(inside) != "" {
		folder := t.TempDir()
		if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, fmt.Sprintf("size=%dm", size)); err != nil {
			t.Skipf("this machine mounts no tmpfs: %v", err)
		}
		t.Cleanup(func() { check(t, syscall.Unmount(folder, 0)) })
		test(folder)
		return
	}
	self, err := os.Executable()
	check(t, err)
	command := exec.Command(self, "-test.v", "-test.run=^"+t.Name()+"$")
	command.Env, command.SysProcAttr = append(os.Environ(), inside+"=1"), diesWithParent()
	command.SysProcAttr.Cloneflags = syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS
	command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
	command.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	switch out, err := command.CombinedOutput(); {
	case command.ProcessState == nil:
		t.Skipf("this machine gives no mount namespace: %v", err)
	case strings.Contains(string(out), "--- SKIP"):
		t.Skipf("%s", out)
	case err != nil || !strings.Contains(string(out), "--- PASS"):
		t.Fatalf("%v\n%s", err, out)
	}
}
