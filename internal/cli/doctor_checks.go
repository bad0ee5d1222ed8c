package cli

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/kind"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/local"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain"
	"github.com/argocd-conformance/argocd-conformance/internal/toolchain/workspace"
)

func (c *checkup) checkGit() {
	path, err := exec.LookPath("git")
	if err != nil {
		err = fmt.Errorf("install git: %w", err)
	}
	c.require("git", path, err)
	for _, program := range []string{"gpg", "ssh"} {
		if _, err := exec.LookPath(program); err != nil {
			c.found(conditionNote, program, "not on PATH, so the few scenarios that need it end in an error on the local backend")
		}
	}
}

func (c *checkup) checkScratch() {
	const subject = "scratch folder"
	probe, err := workspace.New()
	if err != nil {
		c.found(conditionBroken, subject, err.Error())
		return
	}
	abandoned, err := workspace.Abandoned()
	for _, w := range abandoned {
		err = errors.Join(err, w.Abandon())
	}
	c.require(subject, filepath.Dir(probe.Dir), errors.Join(err, probe.Remove()))
	if len(abandoned) > 0 {
		c.found(conditionNote, subject, fmt.Sprintf("folders left by killed runs: %d; '%s clean' removes them", len(abandoned), programName))
	}
}

func (c *checkup) checkBackends(ctx context.Context) {
	withoutKind := conditionNote
	if !local.Supported() {
		c.found(conditionNote, "local backend", "needs Linux, so kind is the default, and rehearse and diagnose cannot run")
		withoutKind = conditionBroken
	} else if client, found := toolchain.CondaClient(); found {
		c.found(conditionOK, "local backend", "the default; programs come from conda-forge through "+client+", or from their projects")
	} else {
		c.found(conditionOK, "local backend", "the default; programs are downloaded from their projects")
		c.checkRedis(ctx) // Without a conda client this fetches nothing.
	}
	if err := kind.Available(ctx); err != nil {
		c.found(withoutKind, "kind backend", err.Error())
		return
	}
	c.found(conditionOK, "kind backend", "a container engine answers")
}

func (c *checkup) checkRedis(ctx context.Context) {
	redis, err := c.tools.Redis(ctx)
	if errors.Is(err, toolchain.ErrUnavailable) {
		c.found(conditionNote, "Redis", "will be simulated: for the real one, install redis-server or a conda client\n"+err.Error())
		return
	}
	c.require("Redis", redis.Version, err)
}

func (c *checkup) fetch(ctx context.Context) {
	if _, found := toolchain.CondaClient(); found {
		c.checkRedis(ctx)
	}
	for _, version := range c.kubernetes {
		plane, err := c.tools.ControlPlane(ctx, version)
		c.require("Kubernetes", version+" with etcd "+plane.Etcd.Version, err)
	}
	for _, r := range c.releases {
		var helm, kustomize toolchain.Program
		_, err := c.tools.ArgoCD(ctx, r)
		if err == nil {
			helm, kustomize, err = c.tools.Renderers(ctx, r.Version)
		}
		c.require("Argo CD", fmt.Sprintf("%s with Helm %s and Kustomize %s", r, helm.Version, kustomize.Version), err)
	}
}

func (c *checkup) checkCache() {
	const subject = "cache"
	entries, err := c.tools.Cached()
	if err == nil {
		err = c.tools.CheckCache()
	}
	var size int64
	var listing strings.Builder
	for _, entry := range entries {
		if entry.Damage != nil {
			c.found(conditionNote, subject, fmt.Sprintf("%s is damaged (%v), and is replaced when it is next needed", entry.Name, entry.Damage))
			continue
		}
		size += entry.Bytes
		fmt.Fprintf(&listing, "\n  %s %s from %s", entry.Name, entry.Version, entry.Source)
	}
	if err != nil && size > 0 {
		// A read-only cache, as in a container image, still serves what it holds.
		c.found(conditionNote, subject, "nothing can be added: "+err.Error())
		err = nil
	}
	c.require(subject, fmt.Sprintf("%d MiB in %s%s", size>>20, c.tools.CacheDir(), &listing), err)
}
