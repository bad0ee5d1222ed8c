package kind

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	kindcluster "sigs.k8s.io/kind/pkg/cluster"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
)

const (
	providerVariable = "KIND_EXPERIMENTAL_PROVIDER"
	// engineLimit bounds a question that a working engine answers at once.
	engineLimit = time.Minute
)

// engine is the command of a container engine.
type engine string

// Available returns nil if a container engine answers, and otherwise says what to do.
func Available(ctx context.Context) error {
	_, err := findEngine(ctx)
	return err
}

// findEngine makes kind's own choice, but passes over a client that has no engine behind it.
func findEngine(ctx context.Context) (engine, error) {
	candidates := []engine{"docker", "nerdctl", "podman"}
	switch named := engine(os.Getenv(providerVariable)); named {
	case "docker", "podman", "nerdctl", "finch", "nerdctl.lima":
		candidates = []engine{named}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, engineLimit, fmt.Errorf("no answer in %s", engineLimit))
	defer cancel()
	var silent []error
	for _, e := range candidates {
		if _, err := exec.LookPath(string(e)); err != nil {
			continue
		}
		_, err := e.output(ctx, "ps", "--quiet")
		if err == nil {
			return e, nil
		}
		silent = append(silent, err)
	}
	if len(silent) == 0 {
		return "", fmt.Errorf("kind needs a container engine, and %s is not on PATH: install Docker or Podman", candidates[0])
	}
	return "", fmt.Errorf("kind needs a container engine, and none answers (start it, and check that you may use it): %w", errors.Join(silent...))
}

func (e engine) provider() *kindcluster.Provider {
	switch e {
	case "docker":
		return kindcluster.NewProvider(kindcluster.ProviderWithDocker())
	case "podman":
		return kindcluster.NewProvider(kindcluster.ProviderWithPodman())
	default:
		return kindcluster.NewProvider(kindcluster.ProviderWithNerdctl(string(e)))
	}
}

// run returns an error that ends with what the command complained of.
func (e engine) run(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, string(e), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
	cmd.WaitDelay = 5 * time.Second
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s %s: %w%s", e, args[0], backend.Explained(ctx, err), toolchain.Tail(stderr.String()))
	}
	return nil
}

func (e engine) output(ctx context.Context, args ...string) (string, error) {
	var stdout strings.Builder
	err := e.run(ctx, nil, &stdout, args...)
	return strings.TrimSpace(stdout.String()), err
}
