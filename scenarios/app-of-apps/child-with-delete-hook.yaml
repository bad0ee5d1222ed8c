apiVersion: argocd-conformance/v1
kind: Scenario
name: child-with-delete-hook
summary: A parent stays Synced when Argo CD gives its child the finalizers of a PostDelete hook.
links: [https://github.com/argoproj/argo-cd/issues/17433]
labels: [public-bug, app-of-apps]
features: [app-of-apps]
application:
  spec: {syncPolicy: {automated: {selfHeal: true}}}
steps:
  - name: install
    commit:
      files:
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        app/hook.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: farewell, annotations: {argocd.argoproj.io/hook: PostDelete}}"
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: child-hooked, finalizers: [resources-finalizer.argocd.argoproj.io]}
          spec: {source: {path: app}}
  - name: hooked
    eventually:
      resources: [{ref: Application/child-hooked, path: '.metadata.finalizers | any(startswith("post-delete-finalizer"))', equals: true}]
  - name: quiet
    consistently:
      app: {sync: Synced}
variants:
  - name: own-finalizer
    summary: The child's manifest lists the resources finalizer.
    # A self-heal would hide the drift until the child's next comparison, which may be a minute away.
    application: {spec: {syncPolicy: {automated: {selfHeal: false}}}}
    known:
      - cause: defect
        failsAt: quiet
        matching: {app: {sync: OutOfSync}}
        symptom: The added finalizers count as drift, so the parent is OutOfSync. If it self-heals, it removes them and Argo CD adds them again, without end.
        advice: List both post-delete finalizers in the child's manifest, or make the parent ignore them.
  - name: all-finalizers
    summary: The manifest also lists the two that Argo CD would add.
    patches:
      install:
        - ref: Application/child-hooked
          jq: .metadata.finalizers += ["post-delete-finalizer.argocd.argoproj.io", "post-delete-finalizer.argocd.argoproj.io/cleanup"]
    insert:
      hooked:
        - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
