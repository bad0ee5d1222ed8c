apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-hooks
summary: A chart's install and upgrade hooks run around its manifests, in every sync.
labels: [hooks]
steps:
  - name: install
    commit:
      fixture: chart
      files:
        templates/hooks.yaml: |
          {{- range $name, $hook := .Values.hooks }}
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: {{ $name }}
            labels: {role: hook}
            annotations:
              helm.sh/hook: {{ $hook.event }}
              helm.sh/hook-weight: "{{ $hook.weight }}"
          {{- end }}
  - name: first-sync
    sync: {}
  - name: outcome
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      order: [{ref: ConfigMap, selector: role=hook, count: 2}, {ref: ConfigMap/settings}]
  - name: second-sync
    sync: {}
  - name: ran-again
    eventually:
      app: *synced
      resources: [{ref: ConfigMap, selector: role=hook, count: 2, path: .metadata.uid, changedSince: outcome}]
variants:
  - name: pre
    summary: Both pre-install and pre-upgrade run before the manifests, whatever their weight, in the first sync and in the next.
    features: [helm-hook-pre-sync]
    application:
      spec: {source: {helm: {valuesObject: {hooks: {install: {event: pre-install, weight: 1}, upgrade: {event: pre-upgrade, weight: 1}}}}}}
  - name: post
    summary: Both post-install and post-upgrade run after the manifests, whatever their weight, in the first sync and in the next.
    features: [helm-hook-post-sync]
    application:
      spec: {source: {helm: {valuesObject: {hooks: {install: {event: post-install, weight: -1}, upgrade: {event: post-upgrade, weight: -1}}}}}}
    steps:
      - name: outcome
        eventually:
          app: *synced
          resources: [{ref: ConfigMap, selector: role=hook, count: 2}]
          order: [{ref: ConfigMap/settings}, {ref: ConfigMap, selector: role=hook}]
