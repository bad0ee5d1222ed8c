package local

import (
	"context"
	"crypto/rand"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/argocd"
	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
)

// createObjects creates what a Replace leaves as it is.
func (i *installation) createObjects(ctx context.Context) error {
	if err := i.cluster.kube.EnsureNamespace(ctx, i.namespace); err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: partOfArgoCD("argocd-secret"), StringData: map[string]string{"server.secretkey": rand.Text()}}
	if _, err := i.cluster.kube.Typed.CoreV1().Secrets(i.namespace).Create(ctx, secret, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("create %s: %w", secret.Name, err)
	}
	if err := i.putConfigMap(ctx, "argocd-rbac-cm", nil); err != nil {
		return err
	}
	return backend.CreateOpenProject(ctx, i.cluster.kube, i.namespace, "default")
}

// applySettings leaves no key of an earlier generation behind.
func (i *installation) applySettings(ctx context.Context, g *generation) error {
	for name, data := range map[string]map[string]string{
		argocd.ConfigName: g.Settings.Config, argocd.ParamsName: g.Settings.Params,
		backend.CertificatesName: g.Certificates, backend.KnownHostsName: {backend.KnownHostsKey: g.KnownHosts}, backend.KeyringName: g.Keyring,
	} {
		if err := i.putConfigMap(ctx, name, data); err != nil {
			return err
		}
	}
	secrets, guard := i.cluster.kube.Typed.CoreV1().Secrets(i.namespace), gitProtocolGuard()
	var err error
	if g.Offline {
		_, err = secrets.Create(ctx, guard, metav1.CreateOptions{})
	} else {
		err = secrets.Delete(ctx, guard.Name, metav1.DeleteOptions{})
	}
	if err != nil && !apierrors.IsAlreadyExists(err) && !apierrors.IsNotFound(err) {
		return fmt.Errorf("write %s: %w", guard.Name, err)
	}
	return nil
}

// gitProtocolGuard keeps an offline Argo CD from git:// hosts. Its built-in client for that protocol heeds no proxy,
// but gives up before it dials if it has credentials, which the protocol cannot carry. This gives every such URL some.
func gitProtocolGuard() *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{
			Name:   "argocd-conformance-offline",
			Labels: map[string]string{"argocd.argoproj.io/secret-type": "repo-creds"},
		},
		StringData: map[string]string{"url": "git://", "username": "offline", "password": "offline"},
	}
}

func (i *installation) putConfigMap(ctx context.Context, name string, data map[string]string) error {
	configMaps := i.cluster.kube.Typed.CoreV1().ConfigMaps(i.namespace)
	configMap := &corev1.ConfigMap{ObjectMeta: partOfArgoCD(name), Data: data}
	_, err := configMaps.Create(ctx, configMap, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		_, err = configMaps.Update(ctx, configMap, metav1.UpdateOptions{})
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", name, err)
	}
	return nil
}

func partOfArgoCD(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: name, Labels: map[string]string{"app.kubernetes.io/name": name, "app.kubernetes.io/part-of": "argocd"}}
}
