apiVersion: argocd-conformance/v1
kind: Scenario
name: crd-change-is-an-error
summary: One commit adds a field to a CRD, and the next uses it.
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: lamps.example.com}
          spec:
            group: example.com
            scope: Namespaced
            names: {kind: Lamp, plural: lamps}
            versions:
              - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {watts: {type: integer}}}}}
        - {apiVersion: example.com/v1, kind: Lamp, metadata: {name: desk}, watts: 40}
  - name: installed
    eventually: {app: {sync: Synced}, resources: [{ref: Lamp/desk}]}
  - name: new-field
    commit:
      patch: {ref: CustomResourceDefinition/lamps.example.com, jq: '.spec.versions[0].schema.openAPIV3Schema.properties.colour = {type: "string"}'}
  - name: defined
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: use-it
    commit: {patch: {ref: Lamp/desk, merge: {colour: red}}}
  - name: deployed
    eventually: {resources: [{ref: Lamp/desk, path: .colour, equals: red}]}
  - name: quiet
    consistently: {comparisons: 10, app: {sync: Synced}, resources: [{ref: Lamp/desk, path: .colour, equals: red}]}
