package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/throng/throng/internal/testkit"
)

// commands returns all of ours, which leaves out what cobra adds for each shell.
func commands() (all []*cobra.Command) {
	all = []*cobra.Command{(&app{}).rootCommand()}
	for i := 0; i < len(all); i++ {
		if all[i].Name() != "completion" {
			all = append(all, all[i].Commands()...)
		}
	}
	return all
}

func TestCommandsAndFlagsOnlyGrow(t *testing.T) {
	var offered []string
	for _, c := range commands() {
		offered = append(offered, c.CommandPath())
		c.LocalFlags().VisitAll(func(f *pflag.Flag) {
			offered = append(offered, c.CommandPath()+" --"+f.Name+" "+f.Value.Type())
			if words, ok := f.Value.(choice); ok {
				for _, word := range words.words {
					offered = append(offered, c.CommandPath()+" --"+f.Name+"="+word)
				}
			}
		})
	}
	testkit.Promised(t, "testdata/promises", offered)
}

func TestEveryCommandHasAnExampleWhoseFlagsExist(t *testing.T) {
	root := commands()[0]
	for _, c := range commands() {
		if !strings.Contains(c.Example, c.CommandPath()) {
			t.Errorf("%s has no example", c.CommandPath())
		}
		for _, call := range regexp.MustCompile(`throng ([^\n&|>#]*)`).FindAllStringSubmatch(c.Example, -1) {
			called, _, err := root.Find(strings.Fields(call[1]))
			if err != nil {
				t.Fatal(err)
			}
			for _, flag := range regexp.MustCompile(`--([a-z-]+)`).FindAllStringSubmatch(call[1], -1) {
				if called.Flag(flag[1]) == nil {
					t.Errorf("%q has no such flag as %s", call[0], flag[0])
				}
			}
		}
	}
}

// A command is described under its heading in commands.md, or on the pages that its row there leads to.
func TestManualHasEveryFlag(t *testing.T) {
	read := func(page string) string {
		text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	manual := read("commands.md")
	for _, c := range commands()[1:] {
		row := regexp.MustCompile("\\[`throng " + strings.Fields(c.CommandPath())[1] + "\\b[^`]*`]\\(([^#)]*)#?([^)]*)\\)").FindStringSubmatch(manual)
		if row == nil {
			t.Errorf("docs/commands.md does not list %s", c.CommandPath())
			continue
		}
		_, text, _ := strings.Cut(manual, "\n## "+strings.ReplaceAll(row[2], "-", " ")+"\n")
		if text, _, _ = strings.Cut(text, "\n## "); row[1] != "" {
			text = read(row[1])
		}
		if c.Name() == "serve" {
			text += read("cluster.md")
		}
		c.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if !f.Hidden && !regexp.MustCompile(`--`+f.Name+`([^a-z-]|$)`).MatchString(text) {
				t.Errorf("the manual lacks %s --%s", c.CommandPath(), f.Name)
			}
		})
	}
}
