package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// installPackage puts an npm package in a new folder, which the caller removes.
func installPackage(name string) (string, error) {
	folder, err := os.MkdirTemp("", "throng-bench")
	if err != nil {
		return "", err
	}
	install := exec.Command("npm", "install", "--prefix", folder, "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts", name)
	if output, err := install.CombinedOutput(); err != nil {
		return "", errors.Join(fmt.Errorf("installing %s needs Node.js and npm: %w\n%s", name, err, output), os.RemoveAll(folder))
	}
	return folder, nil
}
