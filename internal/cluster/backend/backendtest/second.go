// Package backendtest holds the stages that the end-to-end tests of both backends share.
package backendtest

import (
	"context"
	"encoding/json"
	"path/filepath"
	"sync"
	"testing"

	"github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// SecondCluster has Argo CD sync to the second cluster, and checks what the timeline needs of that cluster.
func SecondCluster(ctx context.Context, t *testing.T, argo *cluster.Installation) {
	g, first := gomega.NewWithT(t), argo.Cluster.Kube
	var again backend.Second
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() { again, _ = argo.Cluster.Second(ctx) })
	second, err := argo.Cluster.Second(ctx)
	meanwhile.Wait()
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(again.Config).To(gomega.HaveField("Host", second.Config.Host))
	client, err := kube.NewClient(second.Config)
	g.Expect(err).NotTo(gomega.HaveOccurred())

	name, repoURL := newSource(ctx, t, argo)
	g.Expect(client.EnsureNamespace(ctx, name)).To(gomega.Succeed())
	here, there := first.Typed.CoreV1().ConfigMaps(name), client.Typed.CoreV1().ConfigMaps(name)
	before, err := here.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "before"}}, metav1.CreateOptions{})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	g.Expect(first.Typed.CoreV1().Secrets(argo.Info().Namespace).Create(ctx, clusterSecret(t, second), metav1.CreateOptions{})).NotTo(gomega.BeNil())
	g.Expect(argo.Apps.Create(ctx, object{
		"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": object{"name": name}, "spec": appSpec(repoURL, folder, second.Server, name),
	})).NotTo(gomega.BeNil())
	// The controller may hear of the Application before it hears of the Secret.
	g.Eventually(ctx, func() (*argocd.Application, error) { return argo.Apps.Refresh(ctx, name, false) }).
		Should(gomega.HaveField("Status.Sync.Status", argocd.Synced))
	g.Expect(argo.Apps.Objects.Delete(ctx, name, metav1.DeleteOptions{})).To(gomega.Succeed())
	g.Expect(here.List(ctx, named(synced))).To(gomega.HaveField("Items", gomega.BeEmpty()))

	watcher, err := there.Watch(ctx, metav1.ListOptions{ResourceVersion: before.ResourceVersion})
	g.Expect(err).NotTo(gomega.HaveOccurred())
	defer watcher.Stop()
	g.Eventually(ctx, watcher.ResultChan()).Should(gomega.Receive(gomega.HaveField("Object", gomega.HaveField("Name", synced))),
		"a watch resumes at an old version, even one of the first cluster")

	for _, policy := range []metav1.DeletionPropagation{metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan} {
		g.Expect(there.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "doomed"}}, metav1.CreateOptions{})).NotTo(gomega.BeNil())
		g.Expect(there.Delete(ctx, "doomed", metav1.DeleteOptions{PropagationPolicy: &policy})).To(gomega.Succeed())
		g.Expect(there.List(ctx, named("doomed"))).To(gomega.HaveField("Items", gomega.BeEmpty()), string(policy))
	}

	logs := t.TempDir()
	g.Expect(argo.Cluster.SaveLogs(ctx, logs)).To(gomega.Succeed())
	g.Expect(filepath.Join(logs, backend.SecondName+".log")).To(gomega.BeARegularFile())
}

func named(name string) metav1.ListOptions {
	return metav1.ListOptions{FieldSelector: "metadata.name=" + name}
}

func clusterSecret(t *testing.T, second backend.Second) *corev1.Secret {
	config, err := json.Marshal(object{
		"bearerToken":     second.Config.BearerToken,
		"tlsClientConfig": object{"caData": second.Config.CAData, "certData": second.Config.CertData, "keyData": second.Config.KeyData},
	})
	gomega.NewWithT(t).Expect(err).NotTo(gomega.HaveOccurred())
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "second", Labels: map[string]string{"argocd.argoproj.io/secret-type": "cluster"}},
		StringData: map[string]string{"name": "second", "server": second.Server, "config": string(config)},
	}
}
