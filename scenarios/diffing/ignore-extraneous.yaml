apiVersion: argocd-conformance/v1
kind: Scenario
name: ignore-extraneous
summary: An object with IgnoreExtraneous that has left Git does not make its app OutOfSync, and nothing else about it changes.
labels: [diffing]
features: [ignore-extraneous]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: generated, annotations: {argocd.argoproj.io/compare-options: IgnoreExtraneous}}, data: {size: small}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: remove
    commit: {remove: ConfigMap/generated}
  - name: compared
    eventually:
      app: {sync: Synced}
      resources:
        - {ref: ConfigMap/generated}
        - &prunable {ref: Application, path: '[.status.resources[] | select(.requiresPruning) | .name] | sort', equals: [generated]}
variants:
  - name: not-annotated
    summary: Without the annotation, the app is OutOfSync.
    control: true
    patches:
      install: [{ref: ConfigMap/generated, merge: {metadata: {annotations: null}}}]
    steps:
      - name: compared
        eventually: {app: {sync: OutOfSync}, resources: [*prunable]}
  - name: annotated
    summary: The object's drift counts while it is in Git, and afterwards a sync with prune still deletes it.
    insert:
      installed:
        - name: drift
          edit: {ref: ConfigMap/generated, merge: {data: {size: large}}}
        - name: drifted
          eventually: {app: {sync: OutOfSync}}
      compared:
        - name: prune
          sync: {prune: true}
        - name: pruned
          eventually: {app: {operation: Succeeded}, resources: [{ref: ConfigMap/generated, absent: true}]}
  - name: only-itself
    summary: The annotation hides neither an object that is missing nor another that has left Git.
    insert:
      installed:
        - {name: delete, delete: {ref: ConfigMap/generated}}
        - {name: missing, eventually: {app: {sync: OutOfSync}}}
        - {name: add-plain, commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: plain}}]}}
        - {name: restored, eventually: {app: {sync: Synced, operation: Succeeded}}}
    steps:
      - {name: remove, commit: {remove: [ConfigMap/generated, ConfigMap/plain]}}
      - {name: compared, eventually: {app: {sync: OutOfSync}, resources: [{<<: *prunable, equals: [generated, plain]}]}}
  - name: degraded
    summary: The object's health still counts.
    steps:
      - name: install
        commit:
          fixture: settings
          manifests:
            - apiVersion: v1
              kind: Pod
              metadata:
                name: generated
                annotations: {argocd.argoproj.io/compare-options: IgnoreExtraneous, argocd-conformance/exit-code: "1"}
              spec:
                restartPolicy: Never
                terminationGracePeriodSeconds: 0
                automountServiceAccountToken: false
                containers: [{name: main, image: "docker.io/library/busybox:1.36.1", command: ["false"], resources: {requests: {cpu: 1m}}}]
      - name: remove
        commit: {remove: Pod/generated}
      - name: compared
        eventually: {app: {sync: Synced, health: Degraded}, resources: [*prunable]}
  - name: generated
    summary: Kustomize's old ConfigMaps and Secrets leave the app Synced, and with Prune=false they outlast a sync with prune.
    steps:
      - name: install
        commit:
          files:
            kustomization.yaml: |
              configMapGenerator: [{name: generated, literals: [release=first-of-two]}]
              secretGenerator: [{name: generated, literals: [release=first-of-two]}]
              generatorOptions:
                labels: {generated: "yes"}
                annotations: {argocd.argoproj.io/compare-options: IgnoreExtraneous, argocd.argoproj.io/sync-options: Prune=false}
      - name: remove
        commit: {patch: {file: kustomization.yaml, jq: '(.configMapGenerator, .secretGenerator)[0].literals = ["release=second-of-two"]'}}
      - name: compared
        eventually: &both-kept
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap, selector: generated=yes, count: 2}, {ref: Secret, selector: generated=yes, count: 2}]
    insert:
      compared:
        - {name: prune, sync: {prune: true}}
        - {name: kept, eventually: *both-kept}
