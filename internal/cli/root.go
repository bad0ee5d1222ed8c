// Package cli is the command line.
package cli

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/argocd-conformance/argocd-conformance/internal/exit"
	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
)

const programName = "argocd-conformance"

// Main runs a command line and returns its exit code.
func Main(args []string) int {
	// Libraries log what their errors already tell us, and would garble the progress display.
	klog.SetLogger(logr.Discard())
	log.SetOutput(io.Discard)

	// Further signals are swallowed too, so that clean-up is never cut short.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	defer context.AfterFunc(ctx, jq.Interrupt)()
	// With a handler, a closed pipe gives a write error. Without one it would end the process before its clean-up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	return int(execute(ctx, args, os.Stdout, os.Stderr))
}

func execute(ctx context.Context, args []string, stdout, stderr io.Writer) exit.Code {
	stdout, stderr = redact.Writer{To: stdout}, redact.Writer{To: stderr}
	root := newRootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	// Whatever cobra rejects before this hook is bad usage.
	accepted := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateRequiredFlags()
		accepted = err == nil
		return err
	}

	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && !accepted {
		err = exit.Usagef("%w\nSee '%s --help'", err, cmd.CommandPath())
	}
	if ctx.Err() != nil {
		_, _ = fmt.Fprintln(stderr, "interrupted")
		return exit.Interrupted
	}
	if err != nil && err.Error() != "" {
		_, _ = fmt.Fprintln(stderr, "error:", err)
	}
	return exit.CodeOf(err)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           programName,
		Short:         "Test how Argo CD releases sync, by running them",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newRunCommand(), newListCommand(), newFeaturesCommand(), newValidateCommand(), newNewCommand(), newCompareCommand(),
		newBisectCommand(), newExploreCommand(), newShrinkCommand(), newRehearseCommand(), newDiagnoseCommand(), newLintCommand(), newReportCommand(),
		newKnownCommand(), newHistoryCommand(), newReleasesCommand(), newDoctorCommand(), newCleanCommand(), newVersionCommand(),
	)
	return root
}
