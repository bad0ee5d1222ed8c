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
  - name: list-of-one
    summary: The single source is ignored even beside a list of one.
    features: [multiple-sources]
    application: {spec: {source: {path: single}, sources: [{path: base}]}}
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
  - name: last-of-three
    summary: The last of three wins too, and a new order takes effect without a commit. The warning goes with the repetition.
    features: [multiple-sources-last-wins]
    # Without self-heal, some releases do not sync an edit to the sources, which multi-source-edit shows.
    application: {spec: {source: null, sources: [{path: base}, {path: override}, {path: third}], syncPolicy: {automated: {selfHeal: true}}}}
    steps:
      - name: deployed
        eventually: {app: {sync: Synced, condition: RepeatedResourceWarning}, resources: {ref: ConfigMap/settings, path: .data.from, equals: third}}
    insert:
      install:
        - {name: add-third, commit: {files: {third/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {from: third}"}}}
      deployed:
        - {name: reorder, editApp: {jq: .spec.sources |= reverse}}
        - {name: reordered, eventually: {app: *synced, resources: {ref: ConfigMap/settings, path: .data.from, equals: base}}}
        - {name: keep-one, editApp: {jq: ".spec.sources |= [.[1]]"}}
        - {name: warning-gone, eventually: {app: *synced, resources: [{ref: ConfigMap/settings, path: .data.from, equals: override}, *no-warning]}}
  - name: same-object-written-otherwise
    summary: Two sources give the same object although only one names its namespace, or they use different versions of its kind.
    features: [multiple-sources-last-wins]
    application: {spec: {source: null, sources: [{path: first}, {path: last}]}}
    steps:
      - name: install
        commit:
          files:
            first/Chart.yaml: "{apiVersion: v2, name: first, version: 0.1.0}"
            first/templates/both.yaml: |
              {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: {{ .Release.Namespace }} }, data: {from: first}}
              ---
              {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: scaler}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: none}}}
            last/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {from: last}"
            last/scaler.yaml: |
              apiVersion: autoscaling/v2
              kind: HorizontalPodAutoscaler
              metadata: {name: scaler}
              spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: none}}
      - name: deployed
        eventually:
          app: {operation: Succeeded}
          resources:
            - {ref: Application, path: '[.status.conditions[] | select(.type == "RepeatedResourceWarning")] | length', equals: 2}
            - {ref: ConfigMap/settings, path: .data.from, equals: last}
            - {ref: HorizontalPodAutoscaler/scaler, path: .spec.maxReplicas, equals: 3}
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
  - name: own-tools
    summary: Each source is rendered by its own tool, with its own options and its own build environment.
    features: [multiple-sources, build-environment]
    application:
      spec:
        source: null
        sources:
          - {path: overlay, kustomize: {namePrefix: our-, commonLabels: {folder: $ARGOCD_APP_SOURCE_PATH}}}
          - {path: chart, helm: {releaseName: chosen, parameters: [{name: folder, value: $ARGOCD_APP_SOURCE_PATH}]}}
          - repoURL: "scenario://other"
            path: program
            targetRevision: pinned
            directory:
              recurse: true
              jsonnet: {tlas: [{name: revision, value: $ARGOCD_APP_REVISION}, {name: given, value: $ARGOCD_APP_SOURCE_REPO_URL $ARGOCD_APP_SOURCE_PATH $ARGOCD_APP_SOURCE_TARGET_REVISION}]}
    steps:
      - name: other-repository
        commit:
          repo: other
          tag: pinned
          files:
            program/inner/seen.jsonnet: |
              function(revision, given)
                { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'at-' + revision, labels: { shows: 'variables' } }, data: { given: given, wanted: 'scenario://other program pinned' } }
      - name: install
        commit:
          files:
            overlay/kustomization.yaml: "configMapGenerator: [{name: generated, options: {disableNameSuffixHash: true}}]"
            chart/Chart.yaml: "{apiVersion: v2, name: tiny, version: 0.1.0}"
            chart/templates/seen.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }}-{{ .Values.folder }} }"
      - name: deployed
        eventually:
          app: *synced
          resources:
            - {ref: ConfigMap/our-generated, path: .metadata.labels.folder, equals: overlay}
            - {ref: ConfigMap/chosen-chart}
            - {ref: ConfigMap, selector: shows=variables, path: .data.given == .data.wanted, equals: true}
            - {ref: Application, path: '.status | .resources[0].name == "at-" + .sync.revisions[2]', equals: true}
