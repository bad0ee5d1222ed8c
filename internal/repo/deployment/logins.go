package deployment

import (
	"context"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// giveLogins lets Argo CD fetch the private repositories that have no checkout here.
func (d *Deployment) giveLogins(ctx context.Context) error {
	for i, login := range d.repository.Access.Logins {
		secret := &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("login-", i), Labels: map[string]string{repo.SecretType: login.Type}},
			StringData: maps.Clone(login.Data),
		}
		// The copies of the projects allow every repository.
		delete(secret.StringData, "project")
		if _, err := d.Cluster.Kube.Typed.CoreV1().Secrets(d.namespace).Create(ctx, secret, metav1.CreateOptions{}); err != nil {
			return fmt.Errorf("give Argo CD the login for %s: %w", login.Data["url"], err)
		}
	}
	return nil
}
