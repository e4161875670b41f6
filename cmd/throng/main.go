// Command throng checks, runs and tests NPC packs.
package main

import (
	"os"

	"github.com/throng/throng/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
