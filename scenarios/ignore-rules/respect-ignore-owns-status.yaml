apiVersion: argocd-conformance/v1
kind: Scenario
name: respect-ignore-owns-status
summary: A sync with RespectIgnoreDifferences and server-side apply leaves an object's status to its controller.
links: [https://github.com/argoproj/argo-cd/pull/28201]
labels: [public-bug, ignore-rules]
application:
  spec: {syncPolicy: {automated: {prune: true}, syncOptions: [ServerSideApply=true, RespectIgnoreDifferences=true]}}
steps:
  # Like an Application, this kind has no status subresource, so any write can reach its status.
  - name: define-kind
    apply:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: backups.status.example.com}
          spec:
            group: status.example.com
            scope: Namespaced
            names: {kind: Backup, plural: backups}
            versions:
              - name: v1
                served: true
                storage: true
                schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
  # The status is there before the app, so that no sync can act on a cache that lacks it.
  - name: report-error
    apply:
      serverSide: true
      manager: backup-operator
      manifests:
        - {apiVersion: status.example.com/v1, kind: Backup, metadata: {name: nightly}, status: {phase: Failed, error: disk full}}
  - name: install
    commit:
      manifests:
        - {apiVersion: status.example.com/v1, kind: Backup, metadata: {name: nightly}, spec: {keep: 7}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      patch: {ref: Backup/nightly, merge: {spec: {keep: 3}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Backup/nightly, path: .spec.keep, equals: 3}]
  - name: report-recovery
    apply:
      serverSide: true
      manager: backup-operator
      manifests:
        - {apiVersion: status.example.com/v1, kind: Backup, metadata: {name: nightly}, status: {phase: Done}}
  - name: error-cleared
    eventually:
      resources: [{ref: Backup/nightly, path: .status, equals: {phase: Done}}]
variants:
  - name: respected
    summary: The app has RespectIgnoreDifferences=true and no rule of its own. From 3.0 every status is ignored by default.
    known:
      - cause: defect
        argocd: ">=3.0.0 <3.3.12 || >=3.4.0 <3.4.4"
        failsAt: error-cleared
        matching:
          resources:
            - {ref: Backup/nightly, path: .status, equals: {phase: Done, error: disk full}}
            - {ref: Backup/nightly, path: '.metadata.managedFields[] | select(.manager == "argocd-controller") | .fieldsV1 | has("f:status")', equals: true}
        symptom: The sync applies the live status too and comes to own it, so a field that the controller withdraws stays.
        advice: Upgrade to 3.3.12 or 3.4.4, or keep RespectIgnoreDifferences off apps with kinds that have no status subresource.
  - name: not-respected
    summary: The app has only ServerSideApply=true.
    application: {spec: {syncPolicy: {syncOptions: [ServerSideApply=true]}}}
