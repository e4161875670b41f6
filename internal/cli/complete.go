package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/throng/throng/internal/content"
	"github.com/throng/throng/internal/diag"
)

func completeFlag(command *cobra.Command, name string, complete cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(name, complete); err != nil {
		panic(err) // the flag is not declared
	}
}

// The ids that an argument can be.
var (
	roleIDs    = (*content.Content).RoleIDs
	monsterIDs = func(c *content.Content) []string { return c.Bestiary().IDs() }
	npcIDs     = func(c *content.Content) []string { return c.Book().NpcIDs() }
)

// shortNames are what commands take for an NpcId too.
func shortNames(c *content.Content) (names []string) {
	for _, id := range npcIDs(c) {
		names = append(names, id[strings.LastIndex(id, ".")+1:])
	}
	return names
}

// completeNoFiles keeps a shell from offering files for a flag that takes none, in a command and those below it.
func completeNoFiles(command *cobra.Command) {
	command.LocalNonPersistentFlags().VisitAll(func(f *pflag.Flag) {
		value, _ := pflag.UnquoteUsage(f)
		if _, has := command.GetFlagCompletionFunc(f.Name); !has && !slices.Contains([]string{"", "FILE", "DIR", "PATH"}, value) {
			completeFlag(command, f.Name, cobra.NoFileCompletions)
		}
	})
	for _, below := range command.Commands() {
		completeNoFiles(below)
	}
}

func scenarioIDs(c *content.Content) (ids []string) {
	for _, e := range c.Scenarios() {
		ids = append(ids, e.ID)
	}
	return ids
}

// offer has a shell complete ids, from the packs that the command would look in. Where none fits, it does as otherwise says.
func (a *app) offer(otherwise cobra.ShellCompDirective, sorts ...func(*content.Content) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) (ids []string, _ cobra.ShellCompDirective) {
		c, err := a.open(a.packsOrDemo())
		if err != nil {
			return nil, otherwise
		}
		defer func() { _ = c.Close() }() // they were only read
		for _, list := range sorts {
			ids = append(ids, list(c)...)
		}
		ids = slices.DeleteFunc(ids, func(id string) bool {
			return !strings.HasPrefix(strings.ToLower(id), strings.ToLower(typed)) || diag.Printable(id) != id
		})
		slices.Sort(ids)
		return slices.Compact(ids), otherwise
	}
}

const (
	orFiles = cobra.ShellCompDirectiveDefault
	noFiles = cobra.ShellCompDirectiveNoFileComp
)
