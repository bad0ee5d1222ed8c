apiVersion: argocd-conformance/v1
kind: Scenario
name: absent-impossible-name
summary: No pod has a name that no pod could have.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: api}, spec: {replicas: 2, selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: c, image: 'busybox:1', resources: {requests: {cpu: 100m}}}]}}}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    eventually: {resources: [{ref: 'Pod/api-*', absent: true}]}
