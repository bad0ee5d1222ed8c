package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"
)

const (
	versionTimeout = time.Minute
	outputTail     = 15
	nowhere        = "/nonexistent/argocd-conformance"
)

var (
	argocdVersionPattern = regexp.MustCompile(`(?m)^argocd: v?(\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+)?)`)
	redisVersionPattern  = regexp.MustCompile(`\bv=(\d+\.\d+\.\d+)`)
)

// command prepares a program that ends with ctx, and its children with it.
func command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.SysProcAttr = InGroup(0)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 5 * time.Second
	return cmd
}

// output runs cmd. An error holds the command and the end of what it printed.
func output(cmd *exec.Cmd) (string, error) {
	printed, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w%s", shellescape.QuoteCommand(cmd.Args), err, Tail(string(printed)))
	}
	return string(printed), nil
}

// Tail returns the last lines of text, each indented on a line of its own.
func Tail(text string) string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	var indented strings.Builder
	for _, line := range lines[max(0, len(lines)-outputTail):] {
		indented.WriteString("\n    " + line)
	}
	return indented.String()
}

// reportedVersion runs a program, and returns the first group of pattern in what it prints.
func reportedVersion(ctx context.Context, pattern *regexp.Regexp, path string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	cmd := command(ctx, path, args...)
	// Argo CD's binary picks a component by its file name unless told, and would read the user's own settings.
	cmd.Env = append(os.Environ(), "ARGOCD_BINARY_NAME=argocd", "ARGOCD_OPTS=", "ARGOCD_CONFIG_DIR="+nowhere, "KUBECONFIG="+nowhere)
	printed, err := output(cmd)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "", fmt.Errorf("%s did not end in time", shellescape.QuoteCommand(cmd.Args))
	}
	if err != nil {
		return "", err
	}
	match := pattern.FindStringSubmatch(printed)
	if match == nil {
		return "", fmt.Errorf("%s printed no version%s", shellescape.QuoteCommand(cmd.Args), Tail(printed))
	}
	return match[1], nil
}
