apiVersion: argocd-conformance/v1
kind: Scenario
name: ssd-replaced-field
summary: A commit that takes a field out of a Deployment, or puts another in its place, is deployed under server-side diff.
links: [https://github.com/argoproj/argo-cd/issues/25205, https://github.com/argoproj/argo-cd/issues/23845]
labels: [public-bug, diffing]
features: [server-side-diff-app]
application:
  metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: api
      patch:
        ref: Deployment/api
        merge: {spec: {replicas: 0, strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1}}}}
        jq: '.spec.template.spec.containers[0].ports = [{name: "http", containerPort: 8080}]'
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: change
    commit:
      patch:
        - &variable {ref: Deployment/api, jq: '.spec.template.spec.containers[0].env = [{name: "LOG_LEVEL", valueFrom: {fieldRef: {fieldPath: "metadata.name"}}}]'}
        - &port {ref: Deployment/api, jq: '.spec.template.spec.containers[0].ports[0].containerPort = 9090'}
        - &strategy {ref: Deployment/api, merge: {spec: {strategy: {type: Recreate, rollingUpdate: null}}}}
  - name: deployed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Deployment/api, path: .metadata.generation, changedSince: installed}]
variants:
  - name: client-side
    summary: With the default diff, all three replacements are deployed.
    control: true
    application: {metadata: {annotations: null}}
  - name: value-from
    summary: A variable's value becomes valueFrom.
    steps: [{name: change, commit: {patch: *variable}}]
    known:
      - &refused
        cause: defect
        failsAt: deployed
        matching: {app: {sync: Unknown, condition: ComparisonError, message: "valueFrom: Invalid value"}}
        symptom: The dry run keeps the field that client-side apply wrote beside the new one, so it is refused and the app is Unknown.
        advice: Use server-side diff only together with ServerSideApply=true, on 2.14.13, 3.0.3 or later.
        findings: [ssd-cannot-compare-refused]
  - name: port
    summary: A named port gets another number.
    steps: [{name: change, commit: {patch: *port}}]
    known: [{<<: *refused, matching: {app: {sync: Unknown, condition: ComparisonError, message: Duplicate value}}}]
  - name: recreate
    summary: The strategy becomes Recreate.
    steps: [{name: change, commit: {patch: *strategy}}]
    known: [{<<: *refused, matching: {app: {sync: Unknown, condition: ComparisonError, message: "rollingUpdate: Forbidden"}}}]
  - name: removed-variable
    summary: A variable is removed.
    steps: [{name: change, commit: {patch: {ref: Deployment/api, jq: 'del(.spec.template.spec.containers[0].env)'}}}]
    known:
      - <<: *refused
        matching: {app: {sync: Synced, newOperations: 0}, resources: [{ref: Deployment/api, path: .metadata.generation, sameAs: installed}]}
        symptom: The dry run keeps a variable that client-side apply wrote, so the app says Synced and the variable stays.
        findings: [ssd-removed-field-stays]
