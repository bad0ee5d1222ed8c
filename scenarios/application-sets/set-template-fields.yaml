apiVersion: argocd-conformance/v1
kind: Scenario
name: set-template-fields
summary: Each part of a set's template reaches the Application, whether it is written out or made of parameters.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: project
    apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: fields-teal}, spec: {description: Permits nothing.}}]}
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: fields}
          spec:
            generators: [{list: {elements: [{id: teal, repo: "scenario://repo", server: "https://kubernetes.default.svc"}]}}]
            syncPolicy: {preserveResourcesOnDeletion: true}
            template:
              # No real app has all of these fields at once, so it is never compared.
              metadata: {name: fields-teal, labels: {teal: teal}, annotations: {teal: teal, argocd.argoproj.io/skip-reconcile: "true"}}
              spec:
                project: fields-teal
                destination: {namespace: teal-space}
                sources:
                  - &source
                    targetRevision: teal-branch
                    path: teal-folder
                    chart: teal-chart
                    ref: teal-ref
                    directory: {recurse: true, include: teal-in, exclude: teal-out, jsonnet: {libs: [teal], extVars: [&pair {name: teal, value: teal}], tlas: [*pair]}}
                    helm:
                      releaseName: teal
                      version: teal
                      passCredentials: true
                      valueFiles: [teal.yaml]
                      values: "colour: teal"
                      valuesObject: {colours: [teal], size: 2}
                      parameters: [{name: teal, value: teal, forceString: true}]
                      fileParameters: [{name: teal, path: teal}]
                    kustomize:
                      namePrefix: teal-
                      nameSuffix: a-teal
                      namespace: teal
                      version: teal
                      images: ["shop:teal"]
                      components: [teal]
                      commonLabels: {colour: teal}
                      commonAnnotations: {colour: teal}
                      replicas: [{name: teal, count: 2}]
                      patches: [{patch: "colour: teal", path: teal, target: {kind: teal, name: teal, labelSelector: colour=teal}}]
                    plugin: {name: teal, env: [*pair], parameters: [{name: teal, string: teal}, {name: teal, array: [teal]}, {name: teal, map: {teal: teal}}]}
                source: {<<: *source, repoURL: "scenario://repo"}
                syncPolicy: &policy
                  automated: {prune: true, selfHeal: true, allowEmpty: true}
                  syncOptions: [CreateNamespace=true]
                  managedNamespaceMetadata: {labels: {colour: teal}}
                  retry: {limit: 2, backoff: {duration: 7s, factor: 3}}
                ignoreDifferences: &ignored [{kind: ConfigMap, name: teal, jsonPointers: [/data/teal]}]
                info: &info [{name: teal, value: teal}]
                revisionHistoryLimit: 3
  - name: generated
    eventually:
      resources:
        - {ref: Application/fields-teal, path: '.metadata | .labels.teal, .annotations.teal', equals: teal}
        - {ref: Application/fields-teal, path: '.spec | .source, .sources[0] | del(.repoURL)', equals: *source}
        - {ref: Application/fields-teal, path: '.spec | .source, .sources[0] | .repoURL', matches: ^http}
        - ref: Application/fields-teal
          path: .spec | [.project, .destination, .syncPolicy, .ignoreDifferences, .info, .revisionHistoryLimit]
          equals: [fields-teal, {server: "https://kubernetes.default.svc", namespace: teal-space}, *policy, *ignored, *info, 3]
  - {name: drop-chart, edit: {ref: ApplicationSet/fields, jq: 'del(.spec.template.spec | .source, .sources[0] | .chart)'}}
  - name: from-git
    eventually:
      resources: [{ref: Application/fields-teal, path: '.spec | .source, .sources[0] | [.chart, .targetRevision, .path]', equals: [null, teal-branch, teal-folder]}]
variants:
  - name: written-out
    summary: The template uses no parameter.
    control: true
    features: [set-template]
  - name: written-out-go
    summary: Nor does a Go template.
    control: true
    features: [set-go-template]
    patches:
      install: [&go {ref: ApplicationSet/fields, merge: {spec: {goTemplate: true}}}]
  - name: plain
    summary: A parameter stands in each text, and in the keys of labels and annotations.
    features: [set-template]
    patches:
      install:
        - &parameters
          ref: ApplicationSet/fields
          jq: >-
            .spec.template |= (tojson | gsub("teal"; "{{id}}") | fromjson
            | .spec |= ((.source, .sources[0]).repoURL = "{{repo}}" | .destination.server = "{{server}}"))
  - name: go
    summary: So it does in a Go template.
    features: [set-go-template]
    patches:
      install: [*parameters, *go, {ref: ApplicationSet/fields, jq: '.spec.template |= (tojson | gsub("[{][{]"; "{{.") | fromjson)'}]
