apiVersion: argocd-conformance/v1
kind: Scenario
name: multiple-sources
summary: An app deploys the objects of all its sources, and of no other repository or folder.
labels: [sources]
application:
  spec:
    source: {path: base}
    syncPolicy: {automated: {prune: true}}
steps:
  - name: other-repository
    commit:
      repo: other
      into: base
      manifests: {apiVersion: v1, kind: ConfigMap, metadata: {name: remote}, data: {release: one}}
  - name: install
    commit:
      files:
        base/settings.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings}
          data: {from: base, base: only}
        override/settings.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings}
          data: {from: override}
        single/single.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: single}
  - name: deployed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources:
        - &names {ref: Application, path: "[.status.resources[].name] | sort", equals: [settings]}
        - {ref: ConfigMap/settings, path: .data.from, equals: base}
        - &no-warning {ref: Application, path: ".status.conditions // [] | length", equals: 0}
variants:
  - name: one-source
    summary: With one source, only its folder of its repository is deployed, and there is no warning.
    features: [multiple-sources, multiple-sources-last-wins, source-repository]
    control: true
    application: {spec: {source: {ref: means-nothing-here}}}
  - name: other-repository
    summary: A source in another repository is read from there.
    features: [source-repository]
    application: {spec: {source: {repoURL: "scenario://other"}}}
    steps:
      - name: deployed
        eventually: {app: *synced, resources: {<<: *names, equals: [remote]}}
  - name: combined
    summary: All sources are deployed and followed, the single source is ignored beside them, and one that breaks holds back all.
    features: [multiple-sources]
    application:
      spec:
        source: {path: single}
        sources: [{path: base}, {repoURL: "scenario://other", path: base}]
    steps:
      - name: deployed
        eventually: {app: *synced, resources: [{<<: *names, equals: [remote, settings]}, *no-warning]}
    insert:
      deployed:
        - name: change-second
          commit: {repo: other, patch: {ref: ConfigMap/remote, merge: {data: {release: two}}}}
        - name: second-followed
          eventually: {app: *synced, resources: &remote {ref: ConfigMap/remote, path: .data.release, equals: two}}
        - name: break-second
          commit: {repo: other, files: {README.md: The folder has moved.}, remove: base}
        - name: nothing-pruned
          eventually: {app: {sync: Unknown, condition: ComparisonError}, resources: *remote}
  - name: undoes-drift
    summary: Even without self-heal, a commit to one source undoes a live edit to an object of another.
    features: [multiple-sources]
    application: {spec: {source: null, sources: [{path: base}, {repoURL: "scenario://other", path: base}]}}
    steps:
      - {name: deployed, eventually: {app: *synced}}
    insert:
      deployed:
        - {name: drift, edit: {ref: ConfigMap/settings, merge: {data: {from: edited}}}}
        - {name: stays, consistently: {app: {sync: OutOfSync, newOperations: 0}, resources: {ref: ConfigMap/settings, path: .data.from, equals: edited}}}
        - {name: commit-elsewhere, commit: {repo: other, files: {README.md: No manifest changes.}}}
        - {name: undone, eventually: {app: *synced, resources: {ref: ConfigMap/settings, path: .data.from, equals: base}}}
  - name: last-wins
    summary: The last source's object is synced whole, with a warning.
    features: [multiple-sources-last-wins]
    application: {spec: {source: null, sources: [{path: base}, {path: override}]}}
    steps:
      - name: deployed
        eventually:
          app: {sync: Synced, operation: Succeeded, condition: RepeatedResourceWarning}
          resources: {ref: ConfigMap/settings, path: .data, equals: {from: override}}
  - name: namesakes
    summary: Objects that differ in group, kind or namespace do not replace each other.
    features: [multiple-sources-last-wins]
    control: true
    application: {spec: {source: null, sources: [{path: base}, {repoURL: "scenario://other"}], syncPolicy: null}}
    steps:
      - name: other-repository
        commit:
          repo: other
          manifests:
            - {apiVersion: namesake.example.com/v1, kind: ConfigMap, metadata: {name: settings}}
            - {apiVersion: v1, kind: ServiceAccount, metadata: {name: settings}}
            - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: never-synced}}
      - name: deployed
        eventually: {app: {sync: OutOfSync}, resources: [{<<: *names, equals: [settings, settings, settings, settings]}, *no-warning]}
  - name: over-a-chart
    summary: Each source is read at its own revision, and an object from Git replaces that of a published chart.
    features: [multiple-sources, multiple-sources-last-wins]
    application:
      spec:
        source: null
        sources: [{chart: greeter, targetRevision: 0.1.0}, {repoURL: "scenario://other", path: base, targetRevision: pinned}, {path: override, targetRevision: HEAD}]
    insert:
      other-repository:
        - {name: publish, commit: {repo: helm, into: greeter, fixture: chart}}
        - {name: pin, commit: {repo: other, tag: pinned, patch: {ref: ConfigMap/remote, merge: {data: {release: two}}}}}
        - {name: move-on, commit: {repo: other, patch: {ref: ConfigMap/remote, merge: {data: {release: three}}}}}
    steps:
      - name: deployed
        eventually:
          app: {sync: Synced, operation: Succeeded, condition: RepeatedResourceWarning}
          resources: [*remote, {ref: ConfigMap/settings, path: .data, equals: {from: override}}]
