package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd/release"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
)

const (
	fourReleases = "2.12.3,3.1.9,3.3.6,3.4.3"
	smallRounds  = 5
	mebibyte     = 1 << 20
)

var wholeCatalogue = []string{"run", "--upgrade-from", "2.12.3"}

//go:embed small.yaml
var smallScenario []byte

//go:embed false.yaml
var falseScenario []byte

type bench struct {
	binary, kindWrapper, dir string
	// These are the times of the small case and of the catalogue, once they have been measured.
	small, oneRelease time.Duration
}

func row(what, measured, target string, holds bool) {
	fmt.Printf("| %s | %s | %s | %s |\n", what, measured, target, map[bool]string{true: "yes", false: "no"}[holds])
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// onLocal runs the binary and samples its processes.
func (b *bench) onLocal(ctx context.Context, args ...string) (usage, int, error) {
	return b.suite(ctx, append([]string{b.binary}, args...), true)
}

// suite runs a command that writes a report, and counts the results that it judged.
func (b *bench) suite(ctx context.Context, command []string, sample bool) (usage, int, error) {
	out := filepath.Join(b.dir, "out")
	used, err := measure(ctx, append(command, "--out", out), sample)
	if err != nil {
		return used, 0, err
	}
	saved, err := report.Load(filepath.Join(out, "report.json"))
	if err != nil {
		return used, 0, err
	}
	return used, len(slices.DeleteFunc(saved.Results, func(result report.Result) bool { return !result.Judged() })), nil
}

func (b *bench) smallCase(ctx context.Context) error {
	file := filepath.Join(b.dir, "small.yaml")
	if err := os.WriteFile(file, smallScenario, 0o600); err != nil {
		return err
	}
	var ours, bare []time.Duration
	// The first round only warms the caches.
	for range 1 + smallRounds {
		used, _, err := b.onLocal(ctx, "run", file)
		if err != nil {
			return err
		}
		took, err := bareStart(ctx)
		if err != nil {
			return err
		}
		ours, bare = append(ours, used.wall), append(bare, took)
	}
	b.small = median(ours[1:])
	ratio := b.small.Seconds() / median(bare[1:]).Seconds()
	row("one small case on `local`, against the bare start",
		fmt.Sprintf("%.1f s against %.1f s: %.2f times", b.small.Seconds(), median(bare[1:]).Seconds(), ratio), "within 1.3 times", ratio <= 1.3)
	return nil
}

// falseClaim times the last step of a scenario, which waits for a value that nothing will write.
func (b *bench) falseClaim(ctx context.Context) error {
	file := filepath.Join(b.dir, "false.yaml")
	if err := os.WriteFile(file, falseScenario, 0o600); err != nil {
		return err
	}
	out := filepath.Join(b.dir, "out")
	runErr := exec.CommandContext(ctx, b.binary, "run", file, "--out", out).Run()
	saved, err := report.Load(filepath.Join(out, "report.json"))
	if err != nil {
		return errors.Join(runErr, err)
	}
	result := saved.Results[0]
	claim := result.Steps[len(result.Steps)-1]
	if result.Outcome != report.Fail || result.Step != claim.Name {
		return fmt.Errorf("the false claim did not fail: %s", cmp.Or(result.Message, string(result.Outcome)))
	}
	took := claim.End - claim.Start
	row("a check that will never come true", fmt.Sprintf("fails after %.1f s", took), "within 10 s", took <= 10)
	return nil
}

func (b *bench) catalogue(ctx context.Context) error {
	one, variants, err := b.onLocal(ctx, wholeCatalogue...)
	if err != nil {
		return err
	}
	each := one.wall.Seconds() / float64(variants)
	row("the catalogue on "+release.Default().Version+", `local`",
		fmt.Sprintf("%d variants in %.0f s: %.2f s each", variants, one.wall.Seconds(), each), "under 0.5 s each", each < 0.5)
	share := one.harnessCPU.Seconds() / one.cpu.Seconds()
	row("the harness's share of its CPU", fmt.Sprintf("%.1f s of %.0f s: %.1f%%", one.harnessCPU.Seconds(), one.cpu.Seconds(), 100*share), "under 15%", share < 0.15)
	row("its memory, all processes", fmt.Sprintf("%d MiB", one.memory/mebibyte), "under 2,048 MiB", one.memory < 2048*mebibyte)
	fmt.Printf("| the cores' load | %.0f%% | | |\n", one.load())
	b.oneRelease = one.wall
	return nil
}

func (b *bench) releases(ctx context.Context) error {
	if b.oneRelease == 0 {
		if err := b.catalogue(ctx); err != nil {
			return err
		}
	}
	four, results, err := b.onLocal(ctx, "run", "--argocd", fourReleases)
	if err != nil {
		return err
	}
	// A shared machine's speed drifts by more than this target's margin, so one release runs before and after.
	again, _, err := b.onLocal(ctx, wholeCatalogue...)
	if err != nil {
		return err
	}
	ratio := 2 * four.wall.Seconds() / (b.oneRelease + again.wall).Seconds()
	row("four releases, with upgrades", fmt.Sprintf("%d results in %.0f s, between runs of %.0f s and %.0f s: %.2f times one",
		results, four.wall.Seconds(), b.oneRelease.Seconds(), again.wall.Seconds(), ratio), "under 4 times", ratio < 4)
	return nil
}

func (b *bench) onKind(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	words := append(strings.Fields(b.kindWrapper), self, "-usual-way")
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Stderr = os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return err
	}
	usual, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	if err != nil {
		return err
	}
	if b.small == 0 {
		if err := b.smallCase(ctx); err != nil {
			return err
		}
	}
	ratio := usual / b.small.Seconds()
	row("one small case on `local`, against the usual way",
		fmt.Sprintf("%.1f s against %.0f s: %.1f times faster", b.small.Seconds(), usual, ratio), "at least 10 times", ratio >= 10)

	used, variants, err := b.suite(ctx, append(strings.Fields(b.kindWrapper), b.binary, "run", "--backend", "kind"), false)
	if err != nil {
		return err
	}
	each := used.withCluster.Seconds() / float64(variants)
	row("the catalogue on `kind`, once the cluster is up",
		fmt.Sprintf("%d variants in %.0f s: %.2f s each", variants, used.withCluster.Seconds(), each), "under 1.5 s each", each < 1.5)
	return nil
}

func (b *bench) rehearsals(ctx context.Context) error {
	few, err := b.rehearse(ctx, 70)
	if err != nil {
		return err
	}
	row("`rehearse`, 70 apps", fmt.Sprintf("%.0f s; the harness has %d MiB", few.wall.Seconds(), few.harnessMemory/mebibyte), "under 60 s", few.wall < time.Minute)
	many, err := b.rehearse(ctx, 700)
	if err != nil {
		return err
	}
	slower, larger := many.wall.Seconds()/few.wall.Seconds(), float64(many.harnessMemory)/float64(few.harnessMemory)
	row("`rehearse`, 700 apps", fmt.Sprintf("%.0f s: %.1f times; %d MiB: %.1f times", many.wall.Seconds(), slower, many.harnessMemory/mebibyte, larger),
		"both under 12 times", max(slower, larger) < 12)
	return nil
}

func (b *bench) rehearse(ctx context.Context, apps int) (usage, error) {
	dir := filepath.Join(b.dir, fmt.Sprint("apps-", apps))
	if err := writeRepository(ctx, dir, apps); err != nil {
		return usage{}, err
	}
	used, judged, err := b.onLocal(ctx, "rehearse", dir, "--from", "3.3.6", "--to", "3.4.3", "--offline")
	if err == nil && judged != apps {
		err = fmt.Errorf("only %d of %d apps were rehearsed", judged, apps)
	}
	return used, err
}
