apiVersion: argocd-conformance/v1
kind: Scenario
name: ssa-newer-field
summary: Server-side apply copes with a field that is newer than Argo CD's built-in schema.
links: [https://github.com/argoproj/argo-cd/issues/18778]
labels: [public-bug, server-side-apply]
features: [server-side-apply-app]
application:
  spec: {syncPolicy: {automated: {}, syncOptions: [ServerSideApply=true]}}
steps:
  # The field came with Kubernetes 1.30.
  - name: install
    commit:
      fixture: api
      patch:
        ref: Deployment/api
        merge: {spec: {template: {spec: {securityContext: {appArmorProfile: {type: Unconfined}}}}}}
  - name: created
    eventually:
      resources: [{ref: Deployment/api, path: .spec.template.spec.securityContext.appArmorProfile.type, equals: Unconfined}]
  - name: compared
    eventually: {app: {sync: [Synced, Unknown], operation: Succeeded}}
  # After an error, a comparison from the diff cache can say Synced, so one look proves nothing.
  - name: comparable
    consistently: {app: {sync: Synced}}
  - name: healthy
    eventually: {app: {health: Healthy}}
known:
  - cause: defect
    argocd: "<2.13.0"
    kubernetes: ">=1.30.0"
    failsAt: comparable
    matching: {app: {sync: Unknown, condition: ComparisonError, message: field not declared in schema}}
    symptom: The diff uses a schema built into Argo CD, so a field that Kubernetes added later makes the app Unknown.
    advice: Upgrade Argo CD along with Kubernetes. Any release fails like this on fields that are newer than it is.
  - cause: pitfall
    kubernetes: "<1.30.0"
    failsAt: created
    matching: {app: {operation: Failed, message: field not declared in schema}}
    symptom: This Kubernetes does not have the field either, and server-side apply refuses it.
    advice: Use appArmorProfile only from Kubernetes 1.30.
