package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/existing"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/kind"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

func newCleanCommand() *cobra.Command {
	var cache bool
	var target existing.Target
	cmd := &cobra.Command{
		Use:   "clean",
		Short: "Remove the folders, kind clusters and objects that killed runs left",
		Long: `Remove the folders and kind clusters that killed runs left.
Those of a run that is still going are never touched, and neither are reports.
Run it as the same user, and with the same TMPDIR, as the run.

With --context, remove what runs of --backend existing left in that cluster instead, whichever machine they ran on.`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var err error
			if namesTarget(cmd) {
				err = cleanCluster(cmd.Context(), target, cmd.OutOrStdout())
			} else {
				err = removeAbandoned(cmd.Context(), cmd.OutOrStdout())
			}
			if cache && cmd.Context().Err() == nil {
				err = errors.Join(err, emptyCache(cmd.OutOrStdout()))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&cache, "cache", false, "also remove the cached programs, manifests and charts")
	registerTarget(cmd, &target, "whose cluster is to be cleaned")
	return cmd
}

func cleanCluster(ctx context.Context, target existing.Target, out io.Writer) error {
	connection, err := existing.Connect(ctx, target)
	if err != nil {
		return err
	}
	return connection.Clean(ctx, func(message string) { fmt.Fprintln(out, message) })
}

func removeAbandoned(ctx context.Context, out io.Writer) error {
	abandoned, err := workspace.Abandoned()
	if err == nil && len(abandoned) == 0 {
		fmt.Fprintln(out, "no run left anything behind")
	}
	for _, w := range abandoned {
		err = errors.Join(err, removeWorkspace(ctx, w, out))
	}
	return err
}

func removeWorkspace(ctx context.Context, w *workspace.Workspace, out io.Writer) error {
	hadCluster, err := kind.DeleteAbandoned(ctx, w)
	if err != nil {
		// The folder is the only proof that the cluster is ours.
		return errors.Join(err, w.Abandon())
	}
	if hadCluster {
		fmt.Fprintln(out, "deleted the kind cluster of", w.Dir)
	}
	if err := w.Remove(); err != nil {
		return err
	}
	fmt.Fprintln(out, "removed", w.Dir)
	return nil
}

func emptyCache(out io.Writer) error {
	tools, err := toolchain.New(toolchain.Config{})
	if err != nil {
		return err
	}
	if err := tools.EmptyCache(); err != nil {
		return err
	}
	fmt.Fprintln(out, "emptied the cache in", tools.CacheDir())
	return nil
}
