apiVersion: argocd-conformance/v1
kind: Scenario
name: known-wrong-failure
summary: A misspelt ref fails beside a loose known symptom.
application: {spec: {syncPolicy: {automated: {selfHeal: true, prune: true}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    edit: {ref: ConfigMap/settings, merge: {data: {greeting: edited}}}
  - name: s3
    eventually: {resources: [{ref: ConfigMap/setings, path: .data.greeting, equals: hello}]}
known: [{cause: defect, failsAt: s3, matching: {resources: [{ref: ConfigMap/settings}]}}]
