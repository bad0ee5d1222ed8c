apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-default-in-list
summary: Under server-side apply, a custom resource turns Synced although its list's items leave out a field that has a default.
links: [https://github.com/argoproj/argo-cd/issues/13004]
labels: [explored, public-bug, server-side-apply]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}, syncOptions: [ServerSideApply=true]}}
steps:
  - name: define-kind
    apply:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: routers.explored.example.com}
          spec:
            group: explored.example.com
            scope: Namespaced
            names: {kind: Router, plural: routers}
            versions:
              - name: v1
                served: true
                storage: true
                schema:
                  openAPIV3Schema:
                    type: object
                    properties:
                      rules: {type: array, items: {type: object, properties: {match: {type: string}, weight: {type: integer, default: 1}}}}
  # Argo CD reads the schemas whenever a definition changes. The first time, Kubernetes may not have published this one yet.
  - name: other-object
    commit:
      manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]
  - name: running
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: published
    consistently: {app: {sync: Synced}}
  - name: read-again
    edit: {ref: CustomResourceDefinition/routers.explored.example.com, merge: {metadata: {labels: {read: again}}}}
  - name: install
    commit:
      manifests: [{apiVersion: explored.example.com/v1, kind: Router, metadata: {name: edge}, rules: [{match: /}]}]
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
variants:
  - name: server-side-diff
    summary: It is compared server-side.
    features: [server-side-diff-app]
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}}
  - name: phantom
    summary: It is compared as by default.
    features: [server-side-apply-app]
    known:
      - cause: defect
        argocd: "<3.6.0"
        read: true
        failsAt: installed
        matching: {app: {sync: OutOfSync, newOperations: {atLeast: 3}, newHistory: 1}}
        symptom: The diff does not fill in the defaults of a list's items, so the app self-heals without end.
        advice: Turn on server-side diff, or write the defaults into Git.
        findings: [ssa-never-synced-on-added-field-in-custom-kinds]
