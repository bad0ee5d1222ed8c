apiVersion: argocd-conformance/v1
kind: Scenario
name: crd-moves-on
summary: A CRD moves to a new version, and its object is still watched.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit: {fixture: settings}
  # The kind stays out of the app, because Argo CD's own watch sometimes loses a kind whose version goes away.
  - name: define
    apply:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: fans.example.com}
          spec:
            group: example.com
            scope: Namespaced
            names: {kind: Fan, plural: fans}
            versions:
              - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {speed: {type: integer}}}}}
        - {apiVersion: example.com/v1, kind: Fan, metadata: {name: desk}, speed: 1}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: new-version
    edit:
      ref: CustomResourceDefinition/fans.example.com
      jq: '.spec.versions |= [(.[0] | .served = false | .storage = false), (.[0] | .name = "v2")]'
  - name: steady
    consistently:
      resources: [{ref: Fan/desk, path: .speed, equals: 1}]
  - name: faster
    edit: {ref: Fan/desk, merge: {speed: 2}}
  - name: seen
    eventually:
      resources: [{ref: Fan/desk, path: '[.apiVersion, .speed]', equals: [example.com/v2, 2]}]
