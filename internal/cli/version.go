package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// release is set by the linker in an archive's binary.
var release string

// build is what throng version tells.
type build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit,omitempty"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func thisBuild() build {
	b := build{Version: "(devel)", Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		b.Version = info.Main.Version
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				b.Commit = s.Value
			}
		}
	}
	if release != "" {
		b.Version = release
	}
	return b
}

func version() string { return thisBuild().Version }

func (b build) String() string { return fmt.Sprintf("throng %s (%s, %s)", b.Version, b.Go, b.Platform) }

func (a *app) versionCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  throng version\n  throng version --format json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if format == "json" {
				return failure(writeJSON(a.stdout, thisBuild()))
			}
			_, err := fmt.Fprintln(a.stdout, thisBuild())
			return failure(err)
		},
	}
	formatFlag(command, &format, "json")
	return command
}

func writeJSON(to io.Writer, value any) error {
	out := json.NewEncoder(to)
	out.SetEscapeHTML(false)
	out.SetIndent("", "  ")
	return out.Encode(value)
}
