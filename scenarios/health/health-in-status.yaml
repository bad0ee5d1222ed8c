apiVersion: argocd-conformance/v1
kind: Scenario
name: health-in-status
summary: Each object's health is written into the Application only if a setting asks for it.
labels: [health]
features: [health-persist]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: v1
          kind: PersistentVolumeClaim
          metadata: {name: never-bound}
          spec: {storageClassName: no-such-class, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded, health: Progressing}}
  - name: recorded
    eventually:
      resources:
        - {ref: Application, path: ".status.resources[0].health.status // \"none\"", equals: none}
        - {ref: Application, path: .status.resourceHealthSource, equals: appTree}
variants:
  - name: persisted
    summary: With the setting on, the status has the object's health.
    settings: {params: {controller.resource.health.persist: "true"}}
    steps:
      - name: recorded
        eventually:
          resources:
            - &inline {ref: Application, path: ".status.resources[0].health.status // \"none\"", equals: Progressing}
            - {ref: Application, path: .status.resourceHealthSource, absent: true}
  - name: not-persisted
    summary: With the setting off, the status has only the app's health.
    control: true
    settings: {params: {controller.resource.health.persist: "false"}}
  - name: by-default
    summary: The setting is off by default.
    known:
      - cause: change
        argocd: "<3.0.0"
        failsAt: recorded
        matching: {resources: [*inline]}
        symptom: Before 3.0 the setting is on by default.
        advice: Set controller.resource.health.persist to "true" before upgrading if anything reads an object's health from the Application.
