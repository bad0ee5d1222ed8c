apiVersion: argocd-conformance/v1
kind: Scenario
name: set-go-migration
summary: Once Go templates are on, the plain way to name a parameter is an error, and the Go way gives the same values.
labels: [application-sets]
features: [set-go-template]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {sites/North_Bay/Site_A.yaml: "{id: red, size: {cpu: two}}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: migration}
          spec:
            goTemplate: false
            generators:
              - matrix:
                  generators:
                    - git: {revision: HEAD, files: [{path: sites/*/*.yaml}]}
                    - clusters: {selector: {matchLabels: {cluster: second}}}
            syncPolicy: {preserveResourcesOnDeletion: true}
            template:
              metadata: {name: migration}
              spec:
                source: {path: sites}
                destination: {name: second}
                info:
                  - {name: file, value: '{{id}} {{ size.cpu }}'}
                  - {name: folder, value: '{{path}} {{path[1]}} {{path.basename}} {{path.basenameNormalized}}'}
                  - {name: name, value: '{{path.filename}} {{path.filenameNormalized}}'}
                  - {name: cluster, value: '{{metadata.labels.argocd.argoproj.io/secret-type}}'}
  - name: generated
    eventually:
      resources:
        - &values
          ref: Application/migration
          path: '[.spec.info[:4][].value]'
          equals: [red two, sites/North_Bay North_Bay North_Bay north-bay, Site_A.yaml site-a.yaml, cluster]
  - name: turn-on
    edit: {ref: ApplicationSet/migration, merge: {spec: {goTemplate: true}}}
  - name: name-refused
    eventually:
      resources: [&error {ref: ApplicationSet/migration, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: function "id" not defined}]
  - {name: dotted, edit: {ref: ApplicationSet/migration, jq: '.spec.template.spec.info[0].value = "{{ size.cpu }}"'}}
  - {name: dotted-refused, eventually: {resources: [{<<: *error, matches: function "size" not defined}]}}
  - {name: path, edit: {ref: ApplicationSet/migration, jq: '.spec.template.spec.info[0].value = "{{path.basename}}"'}}
  - {name: path-refused, eventually: {resources: [{<<: *error, matches: function "path" not defined}]}}
  - {name: label, edit: {ref: ApplicationSet/migration, jq: '.spec.template.spec.info[0].value = "{{metadata.labels.cluster}}"'}}
  - {name: label-refused, eventually: {resources: [{<<: *error, matches: function "metadata" not defined}]}}
  - name: migrate
    edit:
      ref: ApplicationSet/migration
      merge:
        spec:
          template:
            spec:
              info:
                - {name: file, value: '{{.id}} {{ .size.cpu }}'}
                - {name: folder, value: '{{.path.path}} {{index .path.segments 1}} {{.path.basename}} {{.path.basenameNormalized}}'}
                - {name: name, value: '{{.path.filename}} {{.path.filenameNormalized}}'}
                - {name: cluster, value: '{{index .metadata.labels "argocd.argoproj.io/secret-type"}}'}
                - {name: functions, value: '{{base .path.path}} {{normalize .path.path}} {{normalize .path.filename}}'}
                - {name: objects, value: '{{kindOf .path}} {{kindOf .metadata}} {{hasKey . "path.basename"}}'}
  - name: migrated
    eventually:
      resources: [*values, {ref: Application/migration, path: '[.spec.info[4:][].value]', equals: [North_Bay sites-north-bay site-a.yaml, map map false]}]
