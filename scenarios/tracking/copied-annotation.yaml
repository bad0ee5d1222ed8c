apiVersion: argocd-conformance/v1
kind: Scenario
name: copied-annotation
summary: An object whose tracking annotation names another object, as a copy's does, is neither compared nor pruned.
labels: [tracking]
features: [non-self-referencing]
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: other-name, labels: &copy {copy: "yes"}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: other-namespace, labels: *copy}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: other-kind, labels: *copy}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: other-group, labels: *copy}}
  - name: sync
    sync: {}
  - name: installed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/other-name, path: '.metadata.annotations | has("argocd.argoproj.io/tracking-id")', equals: true}]
  - name: name
    edit: {ref: ConfigMap/other-name, jq: '.metadata.annotations["argocd.argoproj.io/tracking-id"] |= sub("other-name$"; "settings")'}
  - name: namespace
    edit: {ref: ConfigMap/other-namespace, jq: '.metadata.annotations["argocd.argoproj.io/tracking-id"] |= sub("ConfigMap:[^/]+"; "ConfigMap:elsewhere")'}
  - name: kind
    edit: {ref: ConfigMap/other-kind, jq: '.metadata.annotations["argocd.argoproj.io/tracking-id"] |= sub("ConfigMap"; "Secret")'}
  - name: group
    edit: {ref: ConfigMap/other-group, jq: '.metadata.annotations["argocd.argoproj.io/tracking-id"] |= sub(":/"; ":example.com/")'}
  - name: remove
    commit: {remove: [ConfigMap/other-name, ConfigMap/other-namespace, ConfigMap/other-kind, ConfigMap/other-group]}
  - name: compared
    eventually:
      app: {sync: Synced}
      resources:
        - {ref: Application, path: '[.status.resources[] | select(.status or .requiresPruning) | .name]', equals: [settings]}
        - {ref: Application, path: '[.status.resources[].name] | sort', equals: [other-group, other-kind, other-name, other-namespace, settings]}
  - name: prune
    sync: {prune: true}
  - name: done
    eventually: {app: *synced, resources: [{ref: ConfigMap, selector: copy=yes, count: 4}]}
variants:
  - name: originals
    summary: Objects whose annotations name themselves are pruned.
    control: true
    settings: &by-annotation {config: {application.resourceTrackingMethod: annotation}}
    omit: [name, namespace, kind, group]
    steps:
      - {name: compared, eventually: {app: {sync: OutOfSync}}}
      - {name: done, eventually: {app: *synced, resources: [{ref: ConfigMap, selector: copy=yes, count: 0}]}}
  - name: annotation
    summary: The annotation has another name, namespace, kind or group.
    settings: *by-annotation
  - name: annotation-and-label
    summary: The app's label on such an object makes no difference.
    settings: {config: {application.resourceTrackingMethod: annotation+label}}
  - name: still-in-git
    summary: An object that Git has is compared and synced whatever its annotation names.
    control: true
    settings: *by-annotation
    omit: [remove]
    steps:
      - name: compared
        eventually: {resources: [{ref: Application, path: '[.status.resources[] | select(.status == "OutOfSync")] | length', equals: 4}]}
