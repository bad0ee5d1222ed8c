apiVersion: argocd-conformance/v1
kind: Scenario
name: hpa-with-sidecar
summary: An autoscaler and a sidecar injector share a Deployment with Argo CD, under ignore rules for both and server-side diff.
labels: [founding, autoscaling, webhooks]
features: [server-side-diff-app]
application:
  metadata:
    annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}
  spec:
    ignoreDifferences:
      - group: apps
        kind: Deployment
        managedFieldsManagers: [kube-controller-manager]
        jqPathExpressions: ['.spec.template.metadata.annotations["sidecar.example.com/status"]']
    syncPolicy:
      automated: {selfHeal: true, prune: true}
      syncOptions: [RespectIgnoreDifferences=true]
steps:
  - name: injector
    webhook:
      kind: Deployment
      merge: {spec: {template: {metadata: {annotations: {sidecar.example.com/status: injected}}}}}
  - name: install
    commit: {fixture: autoscaled-api}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: peak
    load: {target: Deployment/api, cpu: "2"}
  - name: scaled
    eventually:
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]
  - name: unrelated-change
    commit:
      patch: {ref: Deployment/api, merge: {metadata: {labels: {release: two}}}}
  - name: deployed
    eventually:
      resources:
        - {ref: Deployment/api, path: .metadata.labels.release, equals: two}
        - {ref: Deployment/api, path: '.spec.template.metadata.annotations["sidecar.example.com/status"]', equals: injected}
  - name: replicas-held
    consistently:
      since: scaled
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]
  - name: settled
    eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}
  - name: quiet
    consistently: {app: {sync: Synced, newOperations: 0, newHistory: 0}}
  - name: remove-label
    commit:
      patch: {ref: Deployment/api, merge: {metadata: {labels: {release: null}}}}
  - name: label-removed
    eventually:
      resources: [{ref: Deployment/api, path: .metadata.labels.release, absent: true}]
known:
  - cause: defect
    argocd: "<3.2.0"
    failsAt: installed
    matching:
      app: {sync: OutOfSync, newOperations: {atLeast: 3}}
      resources: [{ref: Deployment/api, path: '.spec.template.metadata.annotations["sidecar.example.com/status"]', equals: injected}]
    symptom: The jq rule leaves an empty map of annotations, which server-side diff takes for a difference, so the app self-heals without end.
    advice: Leave server-side diff off, since a webhook that only adds needs none.
  - cause: defect
    argocd: ">=3.2.0"
    failsAt: label-removed
    matching:
      app: {sync: Synced, newOperations: 0}
      resources: [{ref: Deployment/api, path: .metadata.labels.release, equals: two}]
    symptom: With client-side apply, server-side diff does not see that a field left Git, so the app says Synced and the field stays.
    advice: Use server-side diff only together with ServerSideApply=true, on 2.14.13, 3.0.3 or later.
    link: https://github.com/argoproj/argo-cd/issues/25205
