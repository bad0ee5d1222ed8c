apiVersion: argocd-conformance/v1
kind: Scenario
name: crd-with-its-objects
summary: One sync creates a CRD and an object of its kind, and deleting the app deletes the object but not the CRD.
labels: [sync-options]
application:
  metadata: {finalizers: [resources-finalizer.argocd.argoproj.io]}
features: [crd-in-same-sync, deletion-spares-crds]
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: sprockets.options.example.com}
          spec:
            group: options.example.com
            scope: Namespaced
            names: {kind: Sprocket, plural: sprockets}
            versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
        - {apiVersion: options.example.com/v1, kind: Sprocket, metadata: {name: first}}
  - name: manual-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: Sprocket/first}]
  - name: delete-app
    deleteApp: {}
  - name: crd-stays
    eventually:
      resources:
        - {ref: Application, absent: true}
        - {ref: Sprocket/first, absent: true}
        - {ref: CustomResourceDefinition/sprockets.options.example.com, path: .metadata.deletionTimestamp, absent: true}
