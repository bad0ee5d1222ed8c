apiVersion: argocd-conformance/v1
kind: Scenario
name: dry-source-options
summary: The hydrator renders a dry source with the options of its tool.
labels: [hydrator]
features: [hydrator-source-options]
settings: {params: {hydrator.enabled: "true"}, plugins: [plain]}
application:
  spec:
    sourceHydrator: {drySource: {path: chart}, syncSource: {targetBranch: live, path: out}}
    syncPolicy: {automated: {}}
steps:
  - name: credentials
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: dry-source-options, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository-write}}
          stringData: {url: "scenario://repo", username: us3r, password: push-word-4}
  - name: install
    commit:
      pushPassword: push-word-4
      files:
        chart/Chart.yaml: "apiVersion: v2\nname: dry\nversion: 1.0.0"
        chart/values.yaml: "size: small\ncolour: red"
        chart/large.yaml: "size: large"
        chart/templates/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {made: '{{ .Values.size }} {{ .Values.colour }} {{ .Release.Name }}'}"
        base/kustomization.yaml: "resources: [deep/pod.yaml]"
        base/deep/pod.yaml: &pod "apiVersion: v1\nkind: PodTemplate\nmetadata: {name: pod}\ntemplate: {spec: {containers: [{name: main, image: 'busybox:1'}]}}"
        plain/deep/pod.yaml: *pod
  - name: outcome
    eventually: {resources: [{ref: ConfigMap/settings, path: .data.made, matches: ^small red}]}
variants:
  - name: none
    control: true
  - name: helm
    application: {spec: {sourceHydrator: {drySource: {helm: {valueFiles: [large.yaml], parameters: [{name: colour, value: blue}], releaseName: own}}}}}
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/settings, path: .data.made, equals: large blue own}]}}
  - name: kustomize
    application: {spec: {sourceHydrator: {drySource: {path: base, kustomize: {namePrefix: a-, nameSuffix: -z, images: ["busybox:2"]}}}}}
    steps:
      - {name: outcome, eventually: {resources: [{ref: PodTemplate/a-pod-z, path: ".template.spec.containers[0].image", equals: "busybox:2"}]}}
  - name: directory
    application: {spec: {sourceHydrator: {drySource: {path: plain, directory: {recurse: true}}}}}
    steps:
      - {name: outcome, eventually: {resources: [{ref: PodTemplate/pod}]}}
  - name: plugin
    application: {spec: {sourceHydrator: {drySource: {plugin: {name: plain, env: [{name: COLOUR, value: blue}]}}}}}
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/rendered, path: .data.variables, matches: ARGOCD_ENV_COLOUR=blue}]}}
