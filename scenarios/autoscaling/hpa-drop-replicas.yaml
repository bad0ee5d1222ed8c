apiVersion: argocd-conformance/v1
kind: Scenario
name: hpa-drop-replicas
summary: Taking replicas out of Git, to hand them to an autoscaler, leaves the running count alone.
links: [https://kubernetes.io/docs/tasks/run-application/horizontal-pod-autoscale/#migrating-deployments-and-statefulsets-to-horizontal-autoscaling]
labels: [founding, autoscaling]
features: [ignore-json-pointers]
application:
  spec:
    ignoreDifferences:
      - {group: apps, kind: Deployment, jsonPointers: [/spec/replicas]}
    syncPolicy: {automated: {selfHeal: true, prune: true}}
steps:
  - name: install
    commit: {fixture: autoscaled-api}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: peak
    load: {target: Deployment/api, cpu: "2"}
  - name: scaled
    eventually:
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]
  # The label gives Argo CD something to sync, as the removal itself is ignored.
  - name: drop-replicas
    commit:
      patch: {ref: Deployment/api, merge: {metadata: {labels: {release: two}}, spec: {replicas: null}}}
  - name: deployed
    eventually:
      resources: [{ref: Deployment/api, path: .metadata.labels.release, equals: two}]
  - name: replicas-held
    consistently:
      since: scaled
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 7}]
known:
  - cause: pitfall
    failsAt: replicas-held
    matching:
      resources: [{ref: Deployment/api, path: .spec.replicas, equals: 1}]
    symptom: Client-side apply deletes the field, so the workload falls to one replica until the autoscaler recovers it.
    advice: First take replicas out of the live object's last-applied-configuration (kubectl apply edit-last-applied), then out of Git.
