apiVersion: argocd-conformance/v1
kind: Scenario
name: ssd-repeated-key
summary: A Deployment that has one port twice, as client-side apply allows, can be compared.
labels: [explored, server-side-apply]
features: [server-side-diff-app]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: api
      patch:
        ref: Deployment/api
        jq: '.spec.replicas = 0 | .spec.template.spec.containers[0].ports = [{name: "http", containerPort: 80}, {name: "metrics", containerPort: 80}]'
  - name: compared
    eventually: {app: {sync: [Synced, Unknown], operation: Succeeded}}
  - name: comparable
    consistently: {app: {sync: Synced}}
variants:
  - name: client-side
    summary: It is compared client-side, as by default.
    control: true
  - name: server-side-diff
    summary: It is compared server-side, but still applied client-side.
    application: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}}
    known:
      - cause: pitfall
        failsAt: comparable
        matching: {app: {sync: Unknown, condition: ComparisonError, message: duplicate entries for key}}
        symptom: The diff's dry run is a server-side apply, which refuses the repeated key, so the app is Unknown.
        advice: Give each port, and each variable, only once.
        findings: [ssd-cannot-compare-failed-to-create-typed-patch]
