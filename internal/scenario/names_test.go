package scenario_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/argocd-conformance/argocd-conformance/internal/kube/jq"
	"github.com/argocd-conformance/argocd-conformance/internal/scenario"
)

// withLine parses a scenario that has one more line, the seventh: a step if it begins with a hyphen, or else a field.
func withLine(line string) error {
	if strings.HasPrefix(line, "-") {
		line = "  - {name: extra, " + line[2:] + "}"
	}
	return fault(scenario.Parse("mine.yaml", []byte(`apiVersion: argocd-conformance/v1
kind: Scenario
name: mine
steps:
  - {name: install, commit: {fixture: api, files: {values.yaml: "a: 1"}}}
  - {name: synced, eventually: {app: {sync: Synced}}}
`+line), nil))
}

func annotated(annotation string) string {
	return "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {argocd.argoproj.io/" + annotation + "}}}"
}

func TestWhatCouldHaveNoEffectIsRefused(t *testing.T) {
	for line, told := range map[string]string{
		"- editApp: {merge: {spec: {syncPolicy: {automated: {selfheal: true}}}}}":          `"spec.syncPolicy.automated.selfheal"; did you mean "selfHeal"?`,
		"- editApp: {merge: {spec: {syncPolicy: {automatd: null}}}}":                       `did you mean "automated"?`,
		"- editApp: {jq: .spec.syncPolicy.retry.backoff.factr = 2}":                        `did you mean "factor"?`,
		`- editApp: {jq: '.spec.syncPolicy.syncOptions += ["Replace=True"]'}`:              `did you mean "Replace=true"?`,
		"- app: other, createApp: {spec: {source: {directory: {recursive: true}}}}":        `"spec.source.directory.recursive"`,
		"application: {spec: {sources: [{pth: a}]}}":                                       `did you mean "path"?`,
		"application: {spec: {sources: [{helm: {parameters: [{nme: a}]}}]}}":               `did you mean "name"?`,
		"application: {status: {}}":                                                        `unknown field "status"`,
		"variants: [{name: v, application: {spec: {source: {kustomize: {image: []}}}}}]":   `did you mean "images"?`,
		"variants: [{name: v, insert: {install: {name: x, editApp: {merge: {spc: {}}}}}}]": `did you mean "spec"?`,

		"application: {spec: {syncPolicy: {syncOptions: [ServerSideAply=true]}}}":                                              `did you mean "ServerSideApply=true"?`,
		"application: {spec: {syncPolicy: {syncOptions: [ServerSideDiff=true]}}}":                                              `unknown sync option "ServerSideDiff=true"`,
		"application: {spec: {syncPolicy: {syncOptions: ['Replace=true,Force=true']}}}":                                        "unknown sync option",
		"application: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDif=true}}}":                     `did you mean "ServerSideDiff=true"?`,
		"- sync: {options: Replace=True}":                                                                                      `did you mean "Replace=true"?`,
		"- commit: {manifests: " + annotated("sync-options: 'Prune=false, Forse=true'") + "}":                                  `did you mean "Force=true"?`,
		`- commit: {files: {a.yaml: "` + annotated("compare-options: IgnoreExtranous") + `"}}`:                                 `did you mean "IgnoreExtraneous"?`,
		"- apply: {manifests: " + annotated("sync-options: prune=false") + "}":                                                 `did you mean "Prune=false"?`,
		"- commit: {manifests: {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a}, spec: {sorce: {}}}}": `did you mean "source"?`,

		"settings: {config: {application.resourceTrackingMetod: label}}":                    `did you mean "application.resourceTrackingMethod"?`,
		"settings: {config: {resource.customizations.ignoreDiferences.all: ''}}":            "unknown setting",
		"settings: {config: {controller.diff.server.side: true}}":                           "move it to settings.params",
		"variants: [{name: v, settings: {params: {controller.diff.serverside: true}}}]":     `did you mean "controller.diff.server.side"?`,
		"- consistently: {app: {condition: ComparisionError}}":                              `did you mean "ComparisonError"?`,
		"known: {cause: defect, failsAt: synced, matching: {app: {condition: SyncFailed}}}": `unknown condition type "SyncFailed"`,

		"- commit: {fixture: api}":                                                         "the commit changes nothing",
		"- commit: {files: {a.txt: a}, remove: a.txt}":                                     "the commit changes nothing",
		"- commit: {remove: gone.yaml}":                                                    `nothing called "gone.yaml"`,
		"- commit: {remove: ['']}":                                                         `nothing called ""`,
		"- commit: {files: {a.txt: a}, patch: {file: values.yaml, merge: {a: 1.0}}}":       "it changes nothing in values.yaml",
		"- commit: {patch: {ref: Deployment/api, jq: del(.spec.replicsa)}}":                "it changes nothing in deployment.yaml",
		"- commit: {patch: {ref: Deployment/api, merge: {spec: {templte: {spec: null}}}}}": "it changes nothing",
		"variants: [{name: v, patches: {install: {file: values.yaml, merge: {a: 1}}}}]":    "it changes nothing",

		"- editApp: {merge: {spec: {source: {targetRevision: master}}}}":                         `never has the targetRevision "master"`,
		`- editApp: {jq: '.spec.source.targetRevision = "v1"'}`:                                  `never has the targetRevision "v1"`,
		"- app: other, createApp: {spec: {sources: [{targetRevision: v1.2}]}}":                   `never has the targetRevision "v1.2"`,
		"variants: [{name: v, application: {spec: {source: {targetRevision: refs/tags/main}}}}]": "never has the targetRevision",

		"- eventually: {resources: {ref: Pod/api-*, absent: true}}":           `no Pod can be called "api-*"`,
		"- eventually: {resources: {ref: Role/api-*, absent: true}}":          "no Role can be called",
		"- eventually: {resources: {ref: Service/api.shop, absent: true}}":    "no Service can be called",
		"- eventually: {resources: {ref: Pod, namespace: '*', absent: true}}": `no namespace can be called "*"`,
		"- delete: {ref: ConfigMap/Settings}":                                 "no ConfigMap can be called",
		"- edit: {ref: Deployment/api, namespace: my_shop, jq: .a = 1}":       "no namespace can be called",
		"- load: {target: Deployment/my_api, cpu: 1}":                         "no Deployment can be called",
		"- app: other, createApp: {spec: {destination: {namespace: Shop}}}":   "no namespace can be called",
	} {
		if got := fmt.Sprint(withLine(line)); !strings.HasPrefix(got, "mine.yaml:7: ") || !strings.Contains(got, told) || strings.Contains(got, "\n") {
			t.Errorf("%s\n\t%s", line, got)
		}
	}
}

func TestWhatArgoCDReadsIsAccepted(t *testing.T) {
	for _, line := range []string{
		"settings: {config: {resource.customizations.health.example.com_Widget: x, accounts.alice: login, kustomize.path.v5: x}}",
		"application: {spec: {source: {targetRevision: refs/heads/main, helm: {valuesObject: {any: {thing: 1}}}}}}",
		"application: {spec: {sources: [{repoURL: 'https://example.com', targetRevision: v1}, {targetRevision: HEAD}]}}",
		"application: {spec: {syncPolicy: {syncOptions: [Validate=true, PrunePropagationPolicy=orphan]}}}",
		"application: {metadata: {annotations: {" + scenario.UnlistedAnnotation + ": 'spec.newer, Newer=*, a.b'}}, " +
			"spec: {newer: 1, syncPolicy: {syncOptions: [Newer=true]}}}\nsettings: {params: {a.b: c}}",
		"variants: [{name: v, settings: {params: {a.b: c}}, application: {metadata: {annotations: {" + scenario.UnlistedAnnotation + ": a.b}}}}]",
		"- editApp: {merge: {operation: {sync: {}}, spec: {syncPolicy: {syncOptions: null}}}}",
		`- editApp: {jq: '.spec.source.targetRevision = "\(.status.sync.revision)"'}`,
		`- editApp: {jq: '.spec.source.targetRevision |= "refs/heads/" + .'}`,
		"- editApp: {jq: '.metadata.labels[.metadata.name] = \"x\"'}",
		"- commit: {patch: {ref: Deployment/api, merge: {spec: {strategy: {}}}}}",
		"- commit: {patch: {file: values.yaml, merge: {a: null}}}",
		"- eventually: {resources: [{ref: 'ClusterRole/system:Aggregate-to-view'}, {ref: ConfigMap/kube-root-ca.crt}]}",
	} {
		NewWithT(t).Expect(withLine(line)).To(Succeed(), line)
	}
}

func TestTheSameObjectInAnotherLayoutIsNoChange(t *testing.T) {
	const object = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}"
	NewWithT(t).Expect(withLine(`- commit: {files: {a.yaml: "` + object + `"}}}` + "\n  - {name: again, commit: {manifests: " + object + "}")).
		To(MatchError(HavePrefix("mine.yaml:8: the commit changes nothing")))
}

func TestALiveApplicationIsCheckedButForWhatTheServerSets(t *testing.T) {
	g := NewWithT(t)
	check := func(spec string) error {
		var app scenario.Object
		g.Expect(yaml.Unmarshal([]byte(`{apiVersion: argoproj.io/v1alpha1, kind: Application, status: {any: 1}, operation: {sync: {}},
  metadata: {name: a, uid: b, generation: 2, managedFields: [{}], deletionTimestamp: c}, spec: `+spec+"}"), &app)).To(Succeed())
		return scenario.CheckApplication(app)
	}
	g.Expect(check("{syncPolicy: {automated: {selfHeal: true}}}")).To(Succeed())
	g.Expect(check("{syncPolicy: {automated: {selfheal: true}}}")).To(MatchError(HavePrefix(`the Application: unknown field "spec.syncPolicy.automated.selfheal"`)))
}

func TestOnlyTheFieldsAddedToALiveApplicationAreChecked(t *testing.T) {
	g := NewWithT(t)
	live := scenario.Object{"status": scenario.Object{"ofANewerRelease": 1}}
	with := func(field string) scenario.Object {
		return scenario.Merge(live, scenario.Object{"status": scenario.Object{"operationState": scenario.Object{field: 1}}})
	}
	g.Expect(scenario.CheckAddedFields(live, with("retryCount"))).To(Succeed())
	g.Expect(scenario.CheckAddedFields(live, with("retries"))).To(MatchError(HavePrefix(`the Application: unknown field "status.operationState.retries"`)))
}

func TestASlowExpressionIsWaitedForOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the limit on an expression")
	}
	slow := strings.Replace(sound, "commit: {fixture: api}", "commit: {fixture: api, patch: {ref: Deployment/api, jq: 'until(false; .)'}}", 1) +
		"  - {name: v1}\n  - {name: v2}\n"
	started := time.Now()
	_, err := scenario.LoadPath(folder(t, "a.yaml", slow+"---\n"+slow, "b.yaml", slow))
	g := NewWithT(t)
	g.Expect(err).To(MatchError(And(ContainSubstring("it ran for more than"), Not(ContainSubstring("\n")))))
	g.Expect(time.Since(started)).To(BeNumerically("<", 2*jq.MaxDuration))
}
