apiVersion: argocd-conformance/v1
kind: Scenario
name: set-manages-apps
summary: A set keeps its Applications as its template describes them.
labels: [application-sets]
features: [set-manages-apps]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: manages}
          spec:
            generators: [{list: {elements: [{id: red, size: small}, {id: blue, size: small}]}}]
            template:
              metadata: {name: 'manages-{{id}}'}
              spec: {source: {path: app}, info: [{name: size, value: '{{size}}'}]}
  - name: generated
    eventually:
      resources: [{ref: Application/manages-red}, {ref: Application/manages-blue}]
  - name: drift
    edit: {ref: Application/manages-red, jq: '.spec.info[0].value = "edited"'}
  - name: restored
    eventually:
      resources: [{ref: Application/manages-red, path: '.spec.info[0].value', equals: small}]
  - name: delete-one
    delete: {ref: Application/manages-blue}
  - name: created-again
    eventually:
      resources: [{ref: Application/manages-blue, path: .metadata.uid, changedSince: restored}]
  - name: change
    commit:
      patch:
        ref: ApplicationSet/manages
        merge: {spec: {generators: [{list: {elements: [{id: red, size: large}, {id: green, size: small}]}}]}}
  - name: followed
    eventually:
      resources:
        - {ref: Application/manages-red, path: '.spec.info[0].value', equals: large}
        - {ref: Application/manages-red, path: .metadata.uid, sameAs: generated}
        - {ref: Application/manages-green}
        - {ref: Application/manages-blue, absent: true}
variants:
  - name: its-own
    summary: An edit is undone, a deleted Application comes back, and a changed list is followed.
  - name: every-field
    summary: A change to any one part of the template reaches the Applications.
    omit: [drift, restored, delete-one, created-again, change, followed]
    insert:
      generated:
        - {name: change-namespace, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.destination.namespace = "elsewhere"'}}
        - {name: namespace-changed, eventually: {resources: [{ref: Application/manages-red, path: '.spec.destination.namespace', equals: "elsewhere"}]}}
        - {name: change-revision, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.source.targetRevision = "HEAD"'}}
        - {name: revision-changed, eventually: {resources: [{ref: Application/manages-red, path: '.spec.source.targetRevision', equals: "HEAD"}]}}
        - {name: change-policy, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.syncPolicy.syncOptions = ["PruneLast=true"]'}}
        - {name: policy-changed, eventually: {resources: [{ref: Application/manages-red, path: '.spec.syncPolicy.syncOptions', equals: ["PruneLast=true"]}]}}
        - {name: drop-policy, edit: {ref: ApplicationSet/manages, jq: 'del(.spec.template.spec.syncPolicy)'}}
        - {name: policy-dropped, eventually: {resources: [{ref: Application/manages-red, path: '.spec.syncPolicy', absent: true}]}}
        - {name: change-path, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.source.path = "other"'}}
        - {name: path-changed, eventually: {resources: [{ref: Application/manages-red, path: '.spec.source.path', equals: "other"}]}}
        - {name: change-history, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.revisionHistoryLimit = 3'}}
        - {name: history-changed, eventually: {resources: [{ref: Application/manages-red, path: '.spec.revisionHistoryLimit', equals: 3}]}}
        - {name: change-label, edit: {ref: ApplicationSet/manages, jq: '.spec.template.metadata.labels.team = "web"'}}
        - {name: label-changed, eventually: {resources: [{ref: Application/manages-red, path: '.metadata.labels.team', equals: "web"}]}}
        - {name: change-annotation, edit: {ref: ApplicationSet/manages, jq: '.spec.template.metadata.annotations.owner = "ada"'}}
        - {name: annotation-changed, eventually: {resources: [{ref: Application/manages-red, path: '.metadata.annotations.owner', equals: "ada"}]}}
        - {name: drop-metadata, edit: {ref: ApplicationSet/manages, jq: 'del(.spec.template.metadata | .labels.team, .annotations.owner)'}}
        - {name: metadata-dropped, eventually: {resources: [{ref: Application.argoproj.io, path: '.metadata | [.labels.team, .annotations.owner]', equals: [null, null]}]}}
        - {name: auto-sync, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.syncPolicy.automated.prune = true'}}
        - {name: auto-sync-on, eventually: {resources: [&automated {ref: Application.argoproj.io, path: '.spec.syncPolicy.automated | [. != null, .prune == true]', equals: [true, true]}]}}
        - {name: stop-pruning, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.syncPolicy.automated.prune = false'}}
        - {name: pruning-off, eventually: {resources: [{<<: *automated, equals: [true, false]}]}}
        - {name: pause, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.syncPolicy = {syncOptions: ["PruneLast=true"]}'}}
        - {name: auto-sync-off, eventually: {resources: [{<<: *automated, equals: [false, false]}]}}
        - {name: other-project, apply: {manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: manages-other}, spec: {description: Permits nothing.}}]}}
        - {name: change-project, edit: {ref: ApplicationSet/manages, jq: '.spec.template.spec.project = "manages-other"'}}
        - {name: project-changed, eventually: {resources: [{ref: Application.argoproj.io, path: .spec.project, equals: manages-other}]}}
        - {name: change-cluster, edit: {ref: ApplicationSet/manages, merge: {spec: {template: {spec: {project: default, destination: {server: null, name: second}}}}}}}
        - {name: cluster-changed, eventually: {resources: [{ref: Application.argoproj.io, path: '.spec.destination | [.server, .name]', equals: [null, second]}]}}
  - name: unasked
    summary: The set notices by itself that it, or one of its Applications, was changed or deleted.
    omit: [change, followed]
    # A check with a deadline never asks the set to generate again.
    steps:
      - {name: restored, eventually: {within: 45s, resources: [{ref: Application/manages-red, path: '.spec.info[0].value', equals: small}]}}
      - {name: created-again, eventually: {within: 45s, resources: [{ref: Application/manages-blue, path: .metadata.uid, changedSince: restored}]}}
    insert:
      generated: [{name: at-rest, consistently: &two {resources: [{ref: Application.argoproj.io, count: 2}]}}]
      created-again:
        - {name: rest, consistently: *two}
        - {name: label, edit: {ref: Application/manages-red, merge: {metadata: {labels: {by: hand}}}}}
        - {name: label-removed, eventually: {within: 45s, resources: [{ref: Application/manages-red, path: .metadata.labels.by, absent: true}]}}
        - {name: rest-again, consistently: *two}
        - {name: resize, edit: {ref: ApplicationSet/manages, jq: '.spec.generators[0].list.elements[].size = "large"'}}
        - {name: resized, eventually: {within: 45s, resources: [{ref: Application.argoproj.io, path: '.spec.info[0].value', equals: large}]}}
  - name: not-others
    summary: An Application that the set did not make is left as it is.
    control: true
    omit: [drift, restored, delete-one, created-again]
    insert:
      generated:
        - name: create-other
          apply:
            manifests:
              - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: manages-other}, spec: {source: {path: app}}}
      followed:
        - name: left-alone
          consistently:
            since: create-other
            resources: [{ref: Application/manages-other, path: '.metadata | [.ownerReferences, .deletionTimestamp]', equals: [null, null]}]
