package repo

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"

	"github.com/argocd-conformance/argocd-conformance/internal/cluster/backend"
	"github.com/argocd-conformance/argocd-conformance/internal/kube"
	"github.com/argocd-conformance/argocd-conformance/internal/repo/remote"
)

// SecretType is the label by which Argo CD finds its Secrets.
const SecretType = "argocd.argoproj.io/secret-type"

const credentialsCommand = "kubectl -n argocd get secrets -l '" + SecretType + " in (repository,repo-creds)' -o yaml"

func (r *Repository) readCredentials() error {
	r.Access.Certificates = map[string]string{}
	for _, name := range r.Options.CredentialsFiles {
		objects, err := r.readNamedFile("--credentials", name)
		if err != nil {
			return err
		}
		if len(objects) == 0 {
			return fmt.Errorf("--credentials: %s holds no Secret; write it with: %s", name, credentialsCommand)
		}
		for _, object := range objects {
			if err := r.takeCredentials(object); err != nil {
				return fmt.Errorf("--credentials: %s: %s %w", object.Position, object.Ref(), err)
			}
		}
	}
	return nil
}

func (r *Repository) takeCredentials(object *Object) error {
	switch kind := kube.Text(object.Object, "metadata", "labels", SecretType); {
	case object.Ref() == "ConfigMap/"+backend.CertificatesName:
		maps.Copy(r.Access.Certificates, DataOf(object))
	case object.Ref() == "ConfigMap/argocd-ssh-known-hosts-cm":
		r.Access.KnownHosts += DataOf(object)["ssh_known_hosts"] + "\n"
	case object.GetKind() == "Secret" && (kind == "repository" || kind == "repo-creds"):
		login := remote.Login{Type: kind, Data: textsOf(object.Value("stringData"))}
		for key, encoded := range DataOf(object) {
			value, err := base64.StdEncoding.DecodeString(encoded)
			if err != nil {
				return fmt.Errorf("has a data.%s that is not base64; put plain values under stringData", key)
			}
			if login.Data[key] == "" {
				login.Data[key] = string(value)
			}
		}
		if login.Data["url"] == "" {
			return errors.New("has no url; add that of the repository")
		}
		r.Access.Logins = append(r.Access.Logins, login)
	default:
		return fmt.Errorf("is not a Secret with the label %s: repository or repo-creds; write the file with: %s", SecretType, credentialsCommand)
	}
	return nil
}
