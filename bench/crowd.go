package main

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed peer/crowd.cpp
var crowdSource string

// buildCrowd compiles DetourCrowd's side. Its work gives the time for each agent.
func buildCrowd() (crowd work, remove func(), err error) {
	folder, err := os.MkdirTemp("", "throng-bench")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { _ = os.RemoveAll(folder) } // it is temporary anyway
	program := filepath.Join(folder, "crowd")
	compile := exec.Command("g++", "-O2", "-x", "c++", "-", "-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour", "-o", program)
	compile.Stdin = strings.NewReader(crowdSource)
	if output, err := compile.CombinedOutput(); err != nil {
		remove()
		return nil, nil, fmt.Errorf("compiling against DetourCrowd needs g++ and librecast-dev: %w\n%s", err, output)
	}
	return func() (float64, error) {
		run := exec.Command(program, strconv.Itoa(seekers))
		run.Stderr = os.Stderr
		output, err := run.Output()
		if err != nil {
			return 0, err
		}
		return strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	}, remove, nil
}
