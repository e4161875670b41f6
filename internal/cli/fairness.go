package cli

import "github.com/spf13/cobra"

func (a *app) fairnessCommand() *cobra.Command {
	return &cobra.Command{Use: "fairness", Hidden: true}
}
