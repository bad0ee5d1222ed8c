package deployment

import (
	"encoding/json"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argocd-conformance/argocd-conformance/internal/repo"
)

// The cluster's definitions of Argo CD's kinds have no schema, and one object with a value of the wrong type
// would keep a controller from listing any. So the types that the real definitions demand are checked here.

type labelled struct {
	Name                string
	Labels, Annotations map[string]string
}

type sourceShape struct {
	Name string
	Helm struct {
		Version                                          string
		PassCredentials, SkipTests, SkipSchemaValidation bool
	}
	Kustomize struct {
		KubeVersion                                                          string
		APIVersions                                                          []string
		ForceCommonLabels, ForceCommonAnnotations, CommonAnnotationsEnvsubst bool
		LabelWithoutSelector, LabelIncludeTemplates, IgnoreMissingComponents bool
	}
	Directory struct {
		Jsonnet struct {
			Libs          []string
			ExtVars, TLAs []struct {
				Name, Value string
				Code        bool
			}
		}
	}
	Plugin struct {
		Name string
		Env  []struct{ Name, Value string }
	}
}

// specShape holds what repo.Spec leaves out.
type specShape struct {
	Source               sourceShape
	Sources              []sourceShape
	RevisionHistoryLimit int64
	Info                 []struct{ Name, Value string }
	SyncPolicy           struct {
		Automated                struct{ AllowEmpty bool }
		ManagedNamespaceMetadata labelled
	}
}

type generatorShape struct {
	Selector metav1.LabelSelector
	List     struct {
		Elements     []json.RawMessage
		ElementsYAML string
	}
	Clusters struct {
		Selector metav1.LabelSelector
		Values   map[string]string
	}
	Git struct {
		RepoURL, Revision, PathParamPrefix string
		RequeueAfterSeconds                int64
		Values                             map[string]string
		Directories, Files                 []struct {
			Path    string
			Exclude bool
		}
	}
	Matrix, Merge struct {
		Generators []generatorShape
		MergeKeys  []string
	}
}

type setShape struct {
	GoTemplate, ApplyNestedSelectors bool
	GoTemplateOptions                []string
	TemplatePatch                    string
	Generators                       []generatorShape
	Template                         struct{ Metadata labelled }
}

type projectShape struct {
	SourceRepos                                            []string
	Destinations                                           []struct{ Server, Name, Namespace string }
	ClusterResourceWhitelist, ClusterResourceBlacklist     []struct{ Group, Kind, Name string }
	NamespaceResourceWhitelist, NamespaceResourceBlacklist []struct{ Group, Kind string }
}

func checkSpec(spec map[string]any) (repo.Spec, error) {
	var typed repo.Spec
	return typed, checkShape(spec, &typed, &specShape{})
}

func checkShape(value map[string]any, shapes ...any) error {
	encoded, err := json.Marshal(value)
	for _, shape := range shapes {
		if err == nil {
			err = json.Unmarshal(encoded, shape)
		}
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s has the wrong type, so a real cluster would refuse it; see Argo CD's reference for that field", mismatch.Field)
	}
	return err
}
