# In each scenario the variant "holds" makes a true claim, and "fails" a false one.
apiVersion: argocd-conformance/v1
kind: Scenario
name: child
summary: A child Application in its own project follows the scenario's repository.
application: {spec: {syncPolicy: {automated: {}}, destination: {namespace: argocd}}}
steps:
  - name: install
    commit:
      files: {child/a.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {v: one}"}
      manifests:
        - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: family}, spec: {sourceRepos: ["scenario://repo"], destinations: [{}]}}
        - {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: offspring}, spec: {project: family, source: {path: child}}}
  - {name: born, app: offspring, eventually: {app: {sync: OutOfSync}}}
  - {name: sync, app: offspring, sync: {}}
  - {name: synced, app: offspring, eventually: {app: {sync: Synced}, resources: {ref: ConfigMap/a}}}
  - {name: change, commit: {patch: {ref: ConfigMap/a, merge: {data: {v: two}}}}}
  - {name: claim, app: offspring, consistently: {app: {sync: OutOfSync}}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, app: offspring, eventually: {app: {sync: Synced}}}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: generated
summary: A set sees a new folder.
application: {spec: {syncPolicy: {automated: {}}}}
steps:
  - name: install
    commit:
      files: {stalls/east/a.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: east}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: stalls}
          spec:
            generators: [{git: {directories: [{path: stalls/*}]}}]
            template: {metadata: {name: "stall-{{path.basename}}"}, spec: {source: {path: "{{path}}"}, syncPolicy: {automated: {}}}}
  - {name: one, eventually: {resources: [{ref: Application.argoproj.io, count: 1}, {ref: ConfigMap/east}]}}
  - {name: add, commit: {files: {stalls/west/a.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: west}"}}}
  - {name: claim, consistently: {resources: {ref: Application.argoproj.io, count: {atMost: 2}}}}
  - {name: deployed, app: stall-west, eventually: {app: {sync: Synced}}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, consistently: {resources: {ref: Application.argoproj.io, count: 1}}}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: elsewhere
summary: The objects go to the second cluster, and drift there is seen.
application: {spec: {destination: {name: second}, syncPolicy: {automated: {}}}}
steps:
  - {name: install, commit: {fixture: settings}}
  - name: there
    eventually: {app: {sync: Synced}, resources: [{ref: ConfigMap/settings, cluster: second}, {ref: ConfigMap/settings, absent: true}]}
  - {name: drift, edit: {ref: ConfigMap/settings, cluster: second, merge: {data: {release: other}}}}
  - {name: claim, eventually: {app: {sync: OutOfSync}}}
variants:
  - name: holds
  - {name: fails, steps: {name: claim, eventually: {app: {sync: Synced}}}}
