apiVersion: argocd-conformance/v1
kind: Scenario
name: destination-moved
summary: An object is absent from the destination that holds it.
application: {spec: {syncPolicy: {automated: {selfHeal: true, prune: true}}}}
steps:
  - name: s0
    commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {greeting: hello}}]}
  - name: s1
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: s2
    editApp: {merge: {spec: {destination: {namespace: moved-a}, syncPolicy: {syncOptions: [CreateNamespace=true]}}}}
  - name: s3
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings, namespace: moved-a}]}
  - name: s4
    consistently: {resources: [{ref: ConfigMap/settings, absent: true}]}
