package scenario

import (
	"github.com/argocd-conformance/argocd-conformance/internal/redact"
	"github.com/argocd-conformance/argocd-conformance/internal/yamlfile"
)

// LearnSecrets keeps the secrets in the files of a commit out of all output, whether or not they reach the cluster.
// Those in the scenario itself are learnt when it is decoded.
func (s Step) LearnSecrets() {
	if s.Commit == nil {
		return
	}
	for name, file := range s.Commit.Tree {
		text, documents, faults := yamlfile.ParseEach(name, file.Data)
		if len(faults) > 0 {
			redact.LearnPasswords(text)
		}
		for _, document := range documents {
			value := yamlfile.Value(document)
			redact.Learn(value)
			// What is no manifest may be a chart's values, or a file that Kustomize makes a Secret of.
			if object, _ := value.(Object); object["kind"] == nil {
				redact.LearnPasswords([]any{value, text})
			}
		}
	}
}
