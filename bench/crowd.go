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

// buildCrowd compiles the peer into a folder, and returns what runs it.
func buildCrowd(folder string) (microsPerAgent func(agents int) (float64, error), err error) {
	program := filepath.Join(folder, "crowd")
	compile := exec.Command("g++", "-O2", "-x", "c++", "-", "-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour", "-o", program)
	compile.Stdin = strings.NewReader(crowdSource)
	if output, err := compile.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("compiling against DetourCrowd needs g++ and librecast-dev: %w\n%s", err, output)
	}
	return func(agents int) (float64, error) {
		run := exec.Command(program, strconv.Itoa(agents))
		run.Stderr = os.Stderr
		output, err := run.Output()
		if err != nil {
			return 0, err
		}
		return strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	}, nil
}
