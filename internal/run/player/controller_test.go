package player

import (
	"archive/tar"
	"bytes"
	"context"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/alicebob/miniredis/v2"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// controller is a scripted Argo CD for ConfigMaps. As the real one does, it compares with a cache that lags,
// asks for an automated sync before it saves the status, and ends a sync before it has seen what that wrote.
type controller struct {
	api   *apiServer
	redis *miniredis.Miniredis
	// gitDir holds the repositories.
	gitDir string
	// cacheLag is for the scenario's objects. The canary's arrive at once, as another kind's might.
	cacheLag time.Duration
	// pace is the time that each part of a sync takes.
	pace time.Duration
	// autoSyncBroken leaves only manual syncs.
	autoSyncBroken bool
	// misread changes what it finds in any repository but the canary's.
	misread func(revision string, manifests []object) (string, []object)

	manifests map[string][]object
	apps      map[address]*progress
}

// progress is what the controller keeps in memory of an app.
type progress struct {
	revision, syncedRevision string
	desired                  []object
	compared                 string
	due, lastSync            time.Time
}

func (c *controller) run(ctx context.Context) {
	c.manifests, c.apps = map[string][]object{}, map[address]*progress{}
	for pause(ctx, tick) {
		c.api.mu.Lock()
		for at, app := range c.api.asOf(len(c.api.history)) {
			if at.resource != applications {
				continue
			}
			if c.apps[at] == nil {
				c.apps[at] = &progress{}
			}
			c.operate(at, app, c.apps[at])
			c.compare(at, c.api.get(at), c.apps[at])
		}
		c.api.mu.Unlock()
	}
}

func (c *controller) patch(at address, patch object) {
	c.api.put(at, scenario.Merge(c.api.get(at), patch))
}

func targetOf(app, manifest object) address {
	return address{configMaps, field(app, "spec", "destination", "namespace").(string), field(manifest, "metadata", "name").(string)}
}

func (c *controller) operate(at address, app object, p *progress) {
	if app["operation"] == nil || time.Now().Before(p.due) {
		return
	}
	p.due = time.Now().Add(c.pace)
	state := func(phase string) object { return object{"operationState": object{"phase": phase}} }
	if field(app, "status", "operationState", "phase") != argocd.Running {
		c.patch(at, object{"status": state(argocd.Running)})
		return
	}
	for _, manifest := range p.desired {
		c.api.put(targetOf(app, manifest), manifest)
	}
	c.patch(at, object{"operation": nil, "status": state(argocd.Succeeded)})
	p.syncedRevision, p.lastSync, p.compared = p.revision, time.Now(), ""
}

func (c *controller) compare(at address, app object, p *progress) {
	refreshing := field(app, "metadata", "annotations", argocd.RefreshAnnotation) != nil
	if refreshing || p.revision == "" {
		p.revision, p.desired = c.read(field(app, "spec", "source", "repoURL").(string))
	}
	cache := c.cache(at.name)
	status, record, resources := argocd.Synced, []argocd.ManagedResource{}, []any{}
	for _, manifest := range p.desired {
		target, own := targetOf(app, manifest), argocd.Synced
		if cache[target] == nil || encode(cache[target]["data"]) != encode(manifest["data"]) {
			status, own = argocd.OutOfSync, argocd.OutOfSync
		}
		record = append(record, argocd.ManagedResource{Kind: "ConfigMap", Namespace: target.namespace, Name: target.name, Target: encode(manifest), Live: encode(cache[target])})
		resources = append(resources, object{"kind": "ConfigMap", "namespace": target.namespace, "name": target.name, "status": own})
	}
	selfHeal := field(app, "spec", "syncPolicy", "automated", "selfHeal") == true && time.Since(p.lastSync) >= time.Second
	automated := field(app, "spec", "syncPolicy", "automated") != nil && p.syncedRevision != p.revision
	if status == argocd.OutOfSync && app["operation"] == nil && (automated || selfHeal) && !c.autoSyncBroken {
		operation := object{"initiatedBy": object{"automated": true}}
		if !automated {
			operation["sync"] = object{"resources": resources}
		}
		c.patch(at, object{"operation": operation})
	}
	if refreshing || p.compared != encode(record) {
		p.compared = encode(record)
		_ = c.redis.Set("app|managed-resources|"+at.name+"|1.8.3", p.compared)
		c.patch(at, object{
			"metadata": object{"annotations": object{argocd.RefreshAnnotation: nil}},
			"status":   object{"sync": object{"status": status, "revision": p.revision}, "health": object{"status": argocd.Healthy}, "resources": resources},
		})
	}
}

func (c *controller) cache(app string) map[address]object {
	known := slices.IndexFunc(c.api.history, func(each write) bool { return time.Since(each.at) < c.cacheLag })
	if known < 0 || strings.HasPrefix(app, "canary-") {
		known = len(c.api.history)
	}
	return c.api.asOf(known)
}

func (c *controller) read(url string) (revision string, manifests []object) {
	dir := filepath.Join(c.gitDir, path.Base(url))
	revision = strings.TrimSpace(string(must(os.ReadFile(filepath.Join(dir, "refs/heads/main")))))
	if c.manifests[revision] == nil {
		files := tar.NewReader(bytes.NewReader(must(exec.Command("git", "--git-dir", dir, "archive", revision).Output())))
		for _, err := files.Next(); err == nil; _, err = files.Next() {
			for _, document := range must(yamlfile.Parse("manifest", must(io.ReadAll(files)))) {
				c.manifests[revision] = append(c.manifests[revision], maps.Clone(yamlfile.Value(document).(object)))
			}
		}
	}
	if c.misread != nil && !strings.Contains(url, "canary") {
		return c.misread(revision, c.manifests[revision])
	}
	return revision, c.manifests[revision]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
