// Command bench measures the suite's speed, side by side in one run. docs/performance.md has the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"syscall"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	b := &bench{}
	flag.StringVar(&b.binary, "binary", "bin/argocd-conformance", "the suite's binary")
	flag.StringVar(&b.kindWrapper, "kind-wrapper", "", "a command to run the kind parts under, such as scripts/with-offline-kind")
	only := flag.String("only", "", "a regular expression that selects parts: small, false, catalogue, releases, kind, rehearse, explore")
	usual := flag.Bool("usual-way", false, "only time the usual way, and print its seconds")
	flag.Parse()
	selected, err := regexp.Compile(*only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	if b.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	if *usual {
		defer func() { _ = os.RemoveAll(b.dir) }()
		took, err := usualWay(ctx, b.dir)
		fmt.Println(took.Seconds())
		return err
	}

	fmt.Printf("%d cores, %s/%s\n\n| what | measured | target | holds |\n|---|---|---|---|\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	for _, part := range []struct {
		name    string
		measure func(context.Context) error
	}{{"small", b.smallCase}, {"false", b.falseClaim}, {"catalogue", b.catalogue}, {"releases", b.releases}, {"kind", b.onKind}, {"rehearse", b.rehearsals}, {"explore", b.explore}} {
		if !selected.MatchString(part.name) {
			continue
		}
		if err := part.measure(ctx); err != nil {
			return fmt.Errorf("%s (its files are in %s): %w", part.name, b.dir, err)
		}
	}
	return os.RemoveAll(b.dir)
}
