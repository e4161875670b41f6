package cli

import "github.com/spf13/cobra"

// task is some commands that the help lists together.
type task struct {
	title    string
	commands []*cobra.Command
}

func (a *app) tasks() []task {
	return []task{
		{"Write", []*cobra.Command{a.newCommand(), a.studioCommand(), a.showCommand(), a.scheduleCommand(), a.talkCommand(), a.importCommand()}},
		{"Check", []*cobra.Command{a.checkCommand(), a.testCommand(), a.huntCommand(), a.fairnessCommand(), a.diffCommand()}},
		{"Run and debug", []*cobra.Command{a.runCommand(), a.replayCommand(), a.whyCommand(), a.clipCommand(), a.pathCommand()}},
		{"Ship", []*cobra.Command{a.blockoutCommand(), a.gatesCommand(), a.serveCommand()}},
		{"Set up", []*cobra.Command{a.lspCommand(), a.schemaCommand(), a.baseCommand(), a.versionCommand()}},
	}
}

func init() { cobra.EnableCommandSorting = false } // they are in the order in which a newcomer needs them

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "throng",
		Short: "Write, check and run NPCs, with or without a game server",
		Long: `Throng checks, tests and runs NPCs: creatures with Hytale's roles, townsfolk with schedules, and monsters.

They lie in packs. A pack is a folder, zip or jar, such as a Hytale mod, or what 'throng new' writes.`,
		Example: `  throng run                       # the demo
  throng studio                    # the same, in a browser
  throng new MyPack                # a pack of your own
  throng check MyMod --base game   # every fault of a Hytale mod`,
		Version:       version(),
		SilenceErrors: true, SilenceUsage: true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.SetVersionTemplate(thisBuild().String() + "\n")
	root.Flags().Bool("version", false, "print the version") // so that -v stays free
	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.packs, "pack", nil, "a pack's `PATH`; repeatable, and later packs replace earlier ones' files")
	flags.StringArrayVar(&a.bases, "base", nil, "the `PATH` of a pack to build on, or \"game\" for the installed game; repeatable")
	flags.BoolVar(&a.withTests, "with-tests", false, "also load role files that have a TestType")
	for _, t := range a.tasks() {
		root.AddGroup(&cobra.Group{ID: t.title, Title: t.title + ":"})
		for _, command := range t.commands {
			command.GroupID = t.title
			root.AddCommand(command)
		}
		root.SetHelpCommandGroupID(t.title) // the last one has them
		root.SetCompletionCommandGroupID(t.title)
	}
	completeNoFiles(root)
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"}) // it was just added
	completion.Short = "Print a script with which a shell completes commands, flags and ids"
	completion.Example = "  source <(throng completion bash)\n  throng completion powershell | Out-String | Invoke-Expression"
	return root
}
