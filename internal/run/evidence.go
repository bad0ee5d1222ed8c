package run

import (
	"context"
	"crypto/rand"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/report"
	"github.com/argocd-conformance/argocd-conformance/internal/run/player"
)

// logLimit keeps a frozen cluster from holding up the report.
const logLimit = 30 * time.Second

func newEvidenceFolder(started time.Time) string {
	return path.Join(report.EvidenceFolder, started.Format("20060102-150405-")+strings.ToLower(rand.Text()[:4]))
}

// IsEvidenceFolder is true of the name that a run gives its own folder of evidence.
var IsEvidenceFolder = regexp.MustCompile(`^\d{8}-\d{6}-[a-z2-7]{4}$`).MatchString

// clusterFolder and the other folders are relative to Out, with slashes.
func (c *clusterRun) clusterFolder() string {
	return path.Join(c.evidence, "kubernetes-"+c.cluster.Info().Kubernetes)
}

func (g *group) folder() string {
	return path.Join(g.clusterFolder(), fmt.Sprintf("argocd-%s_%d", g.install.Release.Version, g.number))
}

// logFolder has a name that no scenario can have.
func (g *group) logFolder() string { return path.Join(g.folder(), "_logs") }

func (g *group) saveEvidence(ctx context.Context, p *player.Player, m member, result *report.Result) {
	if g.Out == "" {
		result.Diff, _ = p.Diff(ctx)
		return
	}
	folder := path.Join(g.folder(), m.Case.Name)
	if g.Repeat > 1 {
		folder = path.Join(folder, fmt.Sprint("run-", m.number))
	}
	names, diff, err := p.SaveEvidence(ctx, filepath.Join(g.Out, folder))
	if err != nil {
		g.warn(fmt.Sprintf("the evidence of %s was not saved whole: %v", m.Case.Name, err))
	}
	result.Diff = diff
	for _, name := range names {
		result.Artifacts = append(result.Artifacts, path.Join(folder, name))
	}
	result.Artifacts = append(result.Artifacts, g.logFolder())
	g.wantsLogs.Store(true)
	if result.Outcome == report.Error {
		g.wantsClusterLogs.Store(true)
	}
}

func (g *group) saveLogs(ctx context.Context) {
	if g.wantsLogs.Load() {
		g.keepLogs(ctx, g.logFolder(), g.argo.SaveLogs)
	}
}

func (c *clusterRun) saveControlPlaneLogs(ctx context.Context) {
	if c.wantsClusterLogs.Load() {
		c.keepLogs(ctx, path.Join(c.clusterFolder(), "_logs"), c.cluster.SaveLogs)
	}
}

func (r *run) keepLogs(ctx context.Context, folder string, save func(context.Context, string) error) {
	if r.Out == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), logLimit)
	defer cancel()
	if err := redact.SaveLogs(ctx, filepath.Join(r.Out, folder), save); err != nil {
		r.warn(fmt.Sprintf("the logs in %s were not saved whole: %v", folder, err))
	}
}

// noteEnvironment keeps one entry for each release, with the Helm and Kustomize of any installation that had them.
func (r *run) noteEnvironment(ran report.Environment) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := slices.IndexFunc(r.report.Environments, func(other report.Environment) bool {
		return other.ArgoCD == ran.ArgoCD && other.Kubernetes == ran.Kubernetes
	})
	switch {
	case i < 0:
		r.report.Environments = append(r.report.Environments, ran)
	case ran.Helm != "":
		r.report.Environments[i] = ran
	}
}
