apiVersion: argocd-conformance/v1
kind: Scenario
name: keys-plugins-and-pushes
settings: {controllerEnv: {ARGOCD_CONTROLLER_REPLICAS: "1"}, plugins: [plain]}
steps:
  - name: install
    commit:
      manifests: [{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: empty}}]
      executables: {build.sh: "true"}
      message: Begin
      signedBy: first
      tag: v1
      annotated: true
      tagSignedBy: second
      pushPassword: push-k3y
  - {name: event, notify: {headers: {X-GitHub-Event: push}, event: {ref: refs/heads/main}}}
  - {name: synced, eventually: {app: {sync: [Synced]}}}
