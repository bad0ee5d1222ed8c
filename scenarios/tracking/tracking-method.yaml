apiVersion: argocd-conformance/v1
kind: Scenario
name: tracking-method
summary: The tracking method decides how objects are marked, and by which mark they count as the app's when it prunes.
labels: [tracking]
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: kept}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: annotated}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: labelled}}
  - name: sync
    sync: {}
  - name: marked
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources:
        - &annotation
          ref: Role/kept
          path: '.metadata | .namespace as $namespace | .annotations["argocd.argoproj.io/tracking-id"] // "" | endswith(":rbac.authorization.k8s.io/Role:\($namespace)/kept")'
          equals: true
        - &labels {ref: Role/kept, path: '.metadata.labels // {} | keys', equals: []}
  # Each object is left with one mark, made from the app's name in whichever mark it had.
  - name: only-annotate
    edit:
      ref: ConfigMap/annotated
      merge: &touch {data: {edited: "yes"}}
      jq: |
        .metadata |= ((.annotations["argocd.argoproj.io/tracking-id"] // .labels[] | split(":")[0]) as $app
          | del(.labels) | .annotations["argocd.argoproj.io/tracking-id"] = "\($app):/ConfigMap:\(.namespace)/annotated")
  - name: only-label
    edit:
      ref: ConfigMap/labelled
      merge: *touch
      jq: |
        .metadata |= ((.annotations["argocd.argoproj.io/tracking-id"] // .labels[] | split(":")[0]) as $app
          | del(.annotations) | .labels = {"app.kubernetes.io/instance": $app})
  - name: remove
    commit: {remove: [ConfigMap/annotated, ConfigMap/labelled]}
  - name: owned
    eventually:
      resources: [&owned {ref: Application, path: '[.status.resources[].name] | sort', equals: [annotated, kept]}]
  - name: prune
    sync: {prune: true}
  - name: pruned
    eventually: {app: *synced, resources: [{ref: ConfigMap/annotated, absent: true}, {ref: ConfigMap/labelled}]}
variants:
  - name: default
    summary: By default objects are tracked by the annotation.
    features: [tracking-default]
    known:
      - cause: change
        argocd: "<3.0.0"
        failsAt: marked
        matching: {resources: [&label {<<: *labels, equals: [app.kubernetes.io/instance]}]}
        symptom: Before 3.0 the default is the label.
        advice: Set application.resourceTrackingMethod to annotation.
  - name: one-mark
    summary: By default an object gets one mark, which is neither a custom label nor an installation's ID.
    control: true
    features: [tracking-annotation-and-label, tracking-label-key, installation-id]
    omit: &marks-only [only-annotate, only-label, remove, owned, prune, pruned]
    steps:
      - name: marked
        eventually:
          app: *synced
          resources:
            - ref: Role/kept
              path: '.metadata | .labels + .annotations | keys - ["kubectl.kubernetes.io/last-applied-configuration"] | join(" ")'
              matches: '^(argocd.argoproj.io/tracking-id|app.kubernetes.io/instance)$'
  - name: annotation
    summary: With annotation, no label is set or heeded.
    features: [tracking-annotation]
    settings: &by-annotation {config: {application.resourceTrackingMethod: annotation}}
  - name: annotation-elsewhere
    summary: The annotation names an object's own namespace, or the destination if it has none, and both are pruned by it.
    features: [tracking-annotation]
    settings: *by-annotation
    application: {metadata: {name: annotation-elsewhere}, spec: {destination: {namespace: conformance-tracked}}}
    omit: [only-annotate, only-label, owned]
    steps:
      - name: install
        commit:
          manifests:
            - {apiVersion: v1, kind: Namespace, metadata: {name: conformance-tracked}}
            - {apiVersion: v1, kind: Namespace, metadata: {name: conformance-tracked-away}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: away, namespace: conformance-tracked-away}}
            - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: annotation-elsewhere}}
      - name: marked
        eventually:
          app: *synced
          resources:
            - {ref: ConfigMap/away, namespace: conformance-tracked-away, path: &id '.metadata.annotations["argocd.argoproj.io/tracking-id"]', equals: "annotation-elsewhere:/ConfigMap:conformance-tracked-away/away"}
            - {ref: ClusterRole/annotation-elsewhere, path: *id, equals: "annotation-elsewhere:rbac.authorization.k8s.io/ClusterRole:conformance-tracked/annotation-elsewhere"}
      - {name: remove, commit: {remove: [ConfigMap/away, ClusterRole/annotation-elsewhere]}}
      - name: pruned
        eventually: {app: *synced, resources: [{ref: ConfigMap/away, namespace: conformance-tracked-away, absent: true}, {ref: ClusterRole/annotation-elsewhere, absent: true}]}
  - name: annotation-sets-no-label
    summary: The label method does not apply where another is chosen.
    control: true
    features: [tracking-label]
    settings: *by-annotation
    omit: *marks-only
  - name: annotation-and-label
    summary: With annotation+label, the label is set but not heeded.
    features: [tracking-annotation-and-label]
    settings: &by-both {config: {application.resourceTrackingMethod: annotation+label}}
    steps: [{name: marked, eventually: {app: *synced, resources: [*annotation, *label]}}]
  - name: label
    summary: With label, no annotation is set or heeded.
    features: [tracking-label]
    settings: &by-label {config: {application.resourceTrackingMethod: label}}
    steps:
      - &labelled
        name: marked
        eventually:
          app: *synced
          resources: [*label, &no-annotation {ref: Role/kept, path: '.metadata.annotations | has("argocd.argoproj.io/tracking-id")', equals: false}]
      - {name: owned, eventually: {resources: [{<<: *owned, equals: [kept, labelled]}]}}
      - {name: pruned, eventually: {app: *synced, resources: [{ref: ConfigMap/annotated}, {ref: ConfigMap/labelled, absent: true}]}}
  - name: label-overwritten
    summary: With label, the app's name replaces the value that a manifest gives the label.
    features: [tracking-label]
    settings: *by-label
    application: {metadata: {name: label-overwritten}}
    omit: *marks-only
    patches: &own-label
      install: [{ref: Role/kept, merge: {metadata: {labels: {app.kubernetes.io/instance: release-name}}}}]
    steps:
      - name: marked
        eventually: {app: *synced, resources: [{ref: Role/kept, path: .metadata.labels, equals: {app.kubernetes.io/instance: label-overwritten}}]}
  - name: both-overwrite-label
    summary: So it does with annotation+label.
    features: [tracking-annotation-and-label]
    settings: *by-both
    application: {metadata: {name: both-overwrite-label}}
    omit: *marks-only
    patches: *own-label
    steps:
      - name: marked
        eventually: {app: *synced, resources: [*annotation, {ref: Role/kept, path: .metadata.labels, equals: {app.kubernetes.io/instance: both-overwrite-label}}]}
  - name: label-left-alone
    summary: With annotation, the label keeps the value that a manifest gives it.
    features: [tracking-annotation]
    settings: *by-annotation
    omit: *marks-only
    patches: *own-label
    steps:
      - name: marked
        eventually: {app: *synced, resources: [*annotation, {ref: Role/kept, path: .metadata.labels, equals: {app.kubernetes.io/instance: release-name}}]}
  - name: label-sets-no-annotation
    summary: Neither the default nor the annotation method applies where another is chosen.
    control: true
    features: [tracking-default, tracking-annotation]
    settings: *by-label
    omit: *marks-only
    steps: [*labelled]
  - name: custom-label
    summary: With instanceLabelKey, that label is set and heeded in place of the usual one.
    features: [tracking-label-key]
    settings: {config: {application.resourceTrackingMethod: label, application.instanceLabelKey: argocd.argoproj.io/instance}}
    omit: [only-annotate]
    steps: [{name: marked, eventually: {app: *synced, resources: [{<<: *labels, equals: [argocd.argoproj.io/instance]}, *no-annotation]}}]
  - name: custom-label-and-id
    summary: With annotation+label, that label is set too, and so is an installation's ID, without which an object is not the app's.
    features: [tracking-label-key, installation-id]
    settings: {config: {application.resourceTrackingMethod: annotation+label, application.instanceLabelKey: example.com/app, installationID: ours}}
    steps:
      - name: marked
        eventually:
          app: *synced
          resources:
            - *annotation
            - {<<: *labels, equals: [example.com/app]}
            - {ref: Role/kept, path: '.metadata.annotations["argocd.argoproj.io/installation-id"]', equals: ours}
    omit: [only-annotate, only-label]
    insert:
      marked: [{name: other-id, edit: {ref: ConfigMap/labelled, merge: {metadata: {annotations: {argocd.argoproj.io/installation-id: theirs}}}}}]
