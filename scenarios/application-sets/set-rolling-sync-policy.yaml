apiVersion: argocd-conformance/v1
kind: Scenario
name: set-rolling-sync-policy
summary: A rolling sync takes the place of auto-sync, and uses the Application's pruning, options and retries.
labels: [application-sets]
features: [set-rolling-sync-policy]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
settings: {params: {applicationsetcontroller.enable.progressive.syncs: "true"}}
steps:
  - name: install
    commit:
      files:
        chosen/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: chosen}"
        chosen/old.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: old}"
        outside/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: outside}"
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: rolling-policy}
          spec:
            generators: [{list: {elements: [{id: chosen}, {id: outside}]}}]
            strategy:
              type: RollingSync
              rollingSync: {steps: [{matchExpressions: [{key: stage, operator: In, values: [chosen]}]}]}
            template:
              metadata: {name: 'rolling-policy-{{id}}', labels: {stage: '{{id}}'}}
              spec:
                source: {path: '{{id}}'}
                syncPolicy: {automated: {prune: true, selfHeal: true}, syncOptions: [ServerSideApply=true], retry: {limit: 2, backoff: {duration: 7s, factor: 3, maxDuration: 9s}}}
  - name: deployed
    eventually:
      resources:
        - {ref: ConfigMap/old, path: '[.metadata.managedFields[].operation]', equals: [Apply]}
        - {ref: Application/rolling-policy-chosen, path: '.status.operationState.operation | [.initiatedBy.username, .retry.limit, .retry.backoff]', equals: [applicationset-controller, 2, {duration: 7s, factor: 3, maxDuration: 9s}]}
        - {ref: ApplicationSet/rolling-policy, path: '.status.applicationStatus[] | select(.application == "rolling-policy-chosen").status', equals: Healthy}
  - name: remove
    commit: {remove: chosen/old.yaml}
  - name: look
    app: rolling-policy-chosen
    refresh: {}
  - name: pruned
    eventually:
      resources: [{ref: ConfigMap/old, absent: true}]
  - name: no-auto-sync
    app: rolling-policy-outside
    consistently:
      app: {sync: OutOfSync, operation: None}
