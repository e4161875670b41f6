// Command release builds Throng's archives and their checksums. Run it in the root of a clone:
//
//	go run ./internal/release v0.1.0
//
// The same commit and the same Go give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

var semantic = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	log.SetFlags(0)
	out := flag.String("out", "dist", "the `DIR` to write into")
	only := flag.String("only", strings.Join(platforms, ","), "the `PLATFORMS` to build for")
	flag.Parse()
	if flag.NArg() != 1 || !semantic.MatchString(flag.Arg(0)) {
		log.Fatal("release: after any flags, give one version, such as v0.1.0")
	}
	if err := release(flag.Arg(0), *out, strings.Split(*only, ",")); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version, out string, wanted []string) error {
	for _, platform := range wanted {
		if !slices.Contains(platforms, platform) {
			return fmt.Errorf("%q is none of %s", platform, strings.Join(platforms, ", "))
		}
	}
	manual, err := manual()
	if err != nil {
		return fmt.Errorf("run it in the root of a clone: %w", err)
	} else if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, platform := range wanted {
		system, processor, _ := strings.Cut(platform, "/")
		env := []string{"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0"}
		program, ending, write := "throng", ".tar.gz", writeTar
		if system == "windows" {
			program, ending, write = "throng.exe", ".zip", writeZip
		}
		binary, buildErr := build(version, env)
		notices, noticesErr := notices(env)
		if err := errors.Join(buildErr, noticesErr); err != nil {
			return err
		}
		var archive bytes.Buffer
		name := fmt.Sprintf("throng_%s_%s_%s", version[1:], system, processor)
		files := append([]file{{program, binary, 0o755}, {"THIRD_PARTY_NOTICES.txt", notices, 0o644}}, manual...)
		if err := write(&archive, name, files); err != nil {
			return err
		} else if err := os.WriteFile(filepath.Join(out, name+ending), archive.Bytes(), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name+ending)
		log.Printf("%s, %.1f MB", filepath.Join(out, name+ending), float64(archive.Len())/1e6)
	}
	return os.WriteFile(filepath.Join(out, "checksums.txt"), sums.Bytes(), 0o666)
}

func build(version string, env []string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "throng-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // it is the system's to clear otherwise
	binary := filepath.Join(folder, "throng")
	if _, err := run(env, "go", "build", "-trimpath", "-ldflags=-s -w -X github.com/throng/throng/internal/cli.release="+version, "-o", binary, "./cmd/throng"); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// run returns the lines that a program prints.
func run(env []string, program string, args ...string) ([]string, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' }), nil
}
