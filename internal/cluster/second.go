package cluster

import (
	"context"
	"encoding/json"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/kube"
)

// Second is a further destination that an installation knows.
type Second struct {
	Name, Server string
	// Token is that of the service account tokenAccount, which has no rights.
	Token string
	Kube  *kube.Client
}

const tokenAccount = "restricted"

// AddSecond registers the backend's second cluster under a name. Call it before any Application is created.
func (i *Installation) AddSecond(ctx context.Context, name string) error {
	started, err := i.Cluster.Second(ctx)
	if err != nil {
		return err
	}
	client, err := kube.NewClient(started.Config)
	if err != nil {
		return err
	}
	tls := started.Config.TLSClientConfig
	config, err := json.Marshal(map[string]any{
		"bearerToken": started.Config.BearerToken, "tlsClientConfig": map[string][]byte{"caData": tls.CAData, "certData": tls.CertData, "keyData": tls.KeyData},
	})
	if err != nil {
		return err
	}
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"argocd.argoproj.io/secret-type": "cluster", "cluster": name}},
		StringData: map[string]string{"name": name, "server": started.Server, "config": string(config)},
	}
	if _, err := i.Cluster.Kube.Typed.CoreV1().Secrets(i.Info().Namespace).Create(ctx, secret, metav1.CreateOptions{}); err != nil {
		return fmt.Errorf("register the second cluster: %w", err)
	}
	token, err := restrictedToken(ctx, client)
	if err != nil {
		return fmt.Errorf("get a token for the second cluster: %w", err)
	}
	i.Second = &Second{name, started.Server, token, client}
	return i.Prove(ctx)
}

func restrictedToken(ctx context.Context, client *kube.Client) (string, error) {
	accounts := client.Typed.CoreV1().ServiceAccounts(metav1.NamespaceDefault)
	_, err := accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: tokenAccount}}, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return "", err
	}
	const day = int64(24 * 60 * 60)
	granted, err := accounts.CreateToken(ctx, tokenAccount, &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(day)}}, metav1.CreateOptions{})
	if err != nil {
		return "", err
	}
	return granted.Status.Token, nil
}

// destinationOf returns the cluster that an Application deploys to.
func (i *Installation) destinationOf(ctx context.Context, name string) (*kube.Client, error) {
	if i.Second == nil {
		return i.Cluster.Kube, nil
	}
	app, err := i.Apps.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	return i.Kube(app.Remote()), nil
}

// Kube returns a client of the test cluster, or of the second if that is asked for and there is one.
func (i *Installation) Kube(second bool) *kube.Client {
	if second && i.Second != nil {
		return i.Second.Kube
	}
	return i.Cluster.Kube
}
