apiVersion: argocd-conformance/v1
kind: Scenario
name: long-app-name
summary: An app whose name is too long for a label is tracked by its whole name.
labels: [tracking]
features: [long-app-names]
application:
  spec: {source: {path: bystander}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      files:
        bystander/bystander.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: bystander}"
        before/kept.yaml: &kept "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: kept}"
        before/retired.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: retired}"
        after/kept.yaml: *kept
  - name: create
    apply:
      manifests:
        - &app
          apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: long-app-name-that-goes-on-for-more-than-the-sixty-three-characters-of-a-label}
          spec: {source: {path: before}, syncPolicy: {automated: {prune: true}}}
  - name: marked
    eventually:
      resources:
        - &succeeded {ref: Application.argoproj.io, path: .status.operationState.phase, equals: Succeeded}
        - &annotation {ref: ConfigMap/retired, path: '.metadata.annotations["argocd.argoproj.io/tracking-id"]', matches: "^long-app-name-.*-of-a-label:"}
  - name: remove
    edit:
      ref: Application/long-app-name-that-goes-on-for-more-than-the-sixty-three-characters-of-a-label
      merge: {spec: {source: {path: after}}}
  - name: pruned
    eventually: {resources: [{ref: ConfigMap/retired, absent: true}]}
variants:
  - name: annotation
    summary: The annotation holds the whole name.
    settings: {config: {application.resourceTrackingMethod: annotation}}
  - name: annotation-and-label
    summary: The label beside it is cut to 63 characters.
    settings: &both {config: {application.resourceTrackingMethod: annotation+label}}
    steps:
      - name: marked
        eventually:
          resources:
            - *succeeded
            - *annotation
            - &label {ref: ConfigMap/retired, path: '.metadata.labels["app.kubernetes.io/instance"]', equals: long-app-name-that-goes-on-for-more-than-the-sixty-three-charac}
  - name: cut-at-a-hyphen
    summary: A label cannot end in a hyphen, so that is cut off too.
    settings: *both
    omit: [remove, pruned]
    steps:
      - name: create
        apply: {manifests: [{<<: *app, metadata: {name: long-app-name-that-has-a-hyphen-as-its-sixty-third-character-x-and-goes-on}}]}
      - name: marked
        eventually: {resources: [{<<: *label, equals: long-app-name-that-has-a-hyphen-as-its-sixty-third-character-x}]}
  - name: fits
    summary: A name of 63 characters is not cut.
    control: true
    settings: *both
    omit: [remove, pruned]
    steps:
      - name: create
        apply: {manifests: [{<<: *app, metadata: {name: &fits long-app-name-that-fills-the-sixty-three-characters-of-one-mark}}]}
      - name: marked
        eventually: {resources: [{<<: *label, equals: *fits}]}
  - name: label
    summary: With the label alone, the name is not cut, so Kubernetes refuses the objects.
    settings: {config: {application.resourceTrackingMethod: label}}
    omit: [remove, pruned]
    steps:
      - name: marked
        eventually:
          resources:
            - {ref: Application.argoproj.io, path: .status.operationState.message, matches: no more than 63}
            - {ref: ConfigMap/retired, absent: true}
