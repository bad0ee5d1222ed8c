apiVersion: argocd-conformance/v1
kind: Scenario
name: hook-finalizer-leak
summary: A sync that fails leaves no finalizer on its hook.
links: [https://github.com/argoproj/argo-cd/pull/25916]
labels: [public-bug, hooks]
features: [hook-sync]
steps:
  - name: install
    commit:
      fixture: gate
      manifests:
        - {apiVersion: v1, kind: Service, metadata: {name: broken}, spec: {ports: [{port: 70000}]}}
      patch: {ref: Job/gate, merge: {metadata: {annotations: {argocd.argoproj.io/hook: Sync}}}}
  - name: manual-sync
    sync: {}
  - name: sync-failed
    eventually:
      app: {operation: Failed, message: "70000"}
      resources: [{ref: Job/gate, path: .status.succeeded, equals: 1}]
  - name: hook-released
    eventually:
      app: {operation: Failed}
      resources:
        - {ref: Job/gate, path: .status.succeeded, equals: 1}
        - {ref: Job/gate, path: .metadata.finalizers, absent: true}
known:
  - cause: defect
    # 2.14.3 alone was built with a gitops-engine that already had the finalizer.
    argocd: ">=2.14.3 <2.14.4 || >=3.0.0 <3.4.0"
    read: true
    failsAt: hook-released
    matching:
      app: {operation: Failed}
      resources: [{ref: Job/gate, path: ".metadata.finalizers[]", equals: argocd.argoproj.io/hook-finalizer}]
    symptom: When another object of its wave fails to apply, the hook keeps Argo CD's finalizer and cannot be deleted.
    advice: Upgrade to 3.4.0 or later, or remove the finalizer by hand.
