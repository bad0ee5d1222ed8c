apiVersion: argocd-conformance/v1
kind: Scenario
name: stored-otherwise
summary: An object that Kubernetes accepts turns Synced.
labels: [explored, diffing]
features: [client-side-apply]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata: {name: files}
          spec:
            rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {resource: {apiGroup: storage.example.com, kind: Bucket, name: files}}}]}}]
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: files}, secrets: [{name: token}]}
        - {apiVersion: v1, kind: Service, metadata: {name: files}, spec: {ports: [{port: 80}]}}
  - name: settled
    eventually: {app: {sync: Synced, operation: Succeeded}}
variants:
  - name: as-stored
    summary: Git has each field as the cluster stores it.
  - name: stored-null
    summary: The Ingress's backend leaves out its optional apiGroup.
    patches:
      install: [{ref: Ingress/files, jq: "del(.spec.rules[0].http.paths[0].backend.resource.apiGroup)"}]
    known:
      - &never
        cause: defect
        failsAt: settled
        matching: {app: {sync: OutOfSync, newOperations: {atLeast: 3}, newHistory: 1}}
        symptom: The cluster stores the field as null, which the diff tells from an absent one, so the app self-heals without end.
        advice: Ignore the field. An empty text in its place is refused.
        findings: [never-synced-on-stored-null, ssa-never-synced-on-stored-null]
  - name: dropped
    summary: The ServiceAccount has a field that the API server accepts and does not store, like one behind a feature gate that is off.
    patches:
      install: [{ref: ServiceAccount/files, jq: '.secrets[0].kind = "Secret"'}]
    known:
      - <<: *never
        cause: pitfall
        symptom: The diff expects a field that the cluster drops, so the app self-heals without end.
        advice: Remove the field from Git.
        findings: [never-synced-on-dropped-field, never-synced-on-empty-value]
  - name: filled-in
    summary: The Service has an empty list, which the API server fills in.
    patches:
      install: [{ref: Service/files, jq: ".spec.ipFamilies = []"}]
    known:
      - <<: *never
        cause: pitfall
        symptom: The diff wants the list empty and the sync leaves it as it is, so the app self-heals without end.
        advice: Leave out an empty list or mapping that the cluster, a webhook or a controller fills in.
        findings: [never-synced-on-filled-in-value, manager-never-synced-on-filled-in-value, webhook-never-synced-on-filled-in-value]
