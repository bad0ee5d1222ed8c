apiVersion: argocd-conformance/v1
kind: Scenario
name: set-clusters
summary: A cluster generator gives Applications for the clusters that Argo CD knows.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
# No Application is sent to these clusters, so nothing connects to them.
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}", tiers/gold/notes.txt: "", tiers/iron/notes.txt: ""}
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata:
            name: clusters-north
            namespace: argocd
            labels: {argocd.argoproj.io/secret-type: cluster, fleet: set-clusters, tier: gold}
            annotations: {owner: ada, example.com/on-call: cy}
          stringData: {name: Fleet_North, server: 'https://127.0.0.1:1/north', config: '{}'}
        - apiVersion: v1
          kind: Secret
          metadata:
            name: clusters-south
            namespace: argocd
            labels: {argocd.argoproj.io/secret-type: cluster, fleet: set-clusters, tier: iron}
            annotations: {owner: bob}
          stringData: {name: fleet.south, server: 'https://127.0.0.1:1/south', config: '{}'}
        - apiVersion: v1
          kind: Secret
          metadata: {name: clusters-no-cluster, namespace: argocd, labels: {fleet: set-clusters, tier: gold}}
          stringData: {name: fleet-none, server: 'https://127.0.0.1:1/none', config: '{}'}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: clusters}
          spec:
            goTemplate: true
            generators:
              # Other cases may register clusters with the same Argo CD.
              - clusters: {}
                selector: &ours
                  matchExpressions: [{key: name, operator: In, values: [in-cluster, Fleet_North, fleet.south, fleet-none]}]
            template:
              metadata:
                name: 'clusters-{{.nameNormalized}}'
                annotations:
                  got: '{{.name}} {{.server}}{{with .metadata}} {{.labels.tier}} {{.annotations.owner}}{{end}}{{with .values}} {{.note}}{{end}}'
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/clusters, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 3}
        - {ref: Application/clusters-in-cluster, path: .metadata.annotations.got, equals: 'in-cluster https://kubernetes.default.svc'}
        - &north {ref: Application/clusters-fleet-north, path: .metadata.annotations.got, equals: 'Fleet_North https://127.0.0.1:1/north gold ada'}
        - &south {ref: Application/clusters-fleet.south, path: .metadata.annotations.got, equals: 'fleet.south https://127.0.0.1:1/south iron bob'}
variants:
  - name: no-options
    summary: Every cluster gets an Application of its own, with no values.
    control: true
    features: [set-cluster-selector, set-cluster-values, set-cluster-flat-list]
  - name: follows-secrets
    summary: The parameters are there in both syntaxes, and a cluster that is removed loses its Application at once.
    features: [set-clusters]
    insert:
      generated:
        - name: plain-syntax
          commit:
            patch:
              ref: ApplicationSet/clusters
              merge:
                spec:
                  goTemplate: false
                  template:
                    metadata:
                      name: 'clusters-{{nameNormalized}}'
                      annotations: {got: '{{metadata.labels.tier}} {{metadata.annotations.owner}} {{name}} {{server}} {{metadata.annotations.example.com/on-call}}'}
        - name: generated-again
          eventually:
            app: {sync: Synced, operation: Succeeded}
            resources: [{ref: Application/clusters-fleet-north, path: .metadata.annotations.got, equals: 'gold ada Fleet_North https://127.0.0.1:1/north cy'}]
        - name: remove-cluster
          delete: {ref: Secret/clusters-south, namespace: argocd}
        - name: followed
          eventually:
            resources: [{ref: Application.argoproj.io, count: 2}, {ref: Application/clusters-fleet.south, absent: true}]
        - {name: select, edit: {ref: ApplicationSet/clusters, merge: {spec: {generators: [{clusters: {selector: {matchLabels: {fleet: set-clusters}}}}]}}}}
        - {name: odd-name, edit: {ref: Secret/clusters-north, namespace: argocd, merge: {stringData: {name: "_Far Out:EU_1/a_"}}}}
        - {name: normalized, eventually: {resources: [{ref: Application/clusters-far-out-eu-1-a}]}}
  - name: new-cluster
    summary: A cluster that is added gets its Application at once, and so it is updated and removed with the cluster.
    features: [set-clusters]
    comparisons: periodic
    timers: {reconcile: 2s}
    insert:
      generated:
        - {name: settled, consistently: {comparisons: 1, resources: [{ref: Application.argoproj.io, count: 3}]}}
        - name: add-cluster
          apply:
            manifests:
              - apiVersion: v1
                kind: Secret
                metadata: {name: clusters-new, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster, tier: tin}, annotations: {owner: cy}}
                stringData: {name: fleet-none, server: 'https://127.0.0.1:1/new', config: '{}'}
        - {name: added, eventually: {within: 30s, resources: [{ref: Application/clusters-fleet-none}]}}
        - {name: relabel, edit: {ref: Secret/clusters-new, namespace: argocd, merge: {metadata: {labels: {tier: lead}}}}}
        - {name: updated, eventually: {within: 30s, resources: [{ref: Application/clusters-fleet-none, path: .metadata.annotations.got, matches: ' lead cy$'}]}}
        - {name: settled-again, consistently: {comparisons: 1, resources: [{ref: Application.argoproj.io, count: 4}]}}
        - {name: remove-cluster, delete: {ref: Secret/clusters-new, namespace: argocd}}
        - {name: removed, eventually: {within: 30s, resources: [{ref: Application/clusters-fleet-none, absent: true}]}}
  - name: selector
    summary: Labels and expressions choose among the cluster Secrets, and any of them leaves out the local cluster, even the label that all the Secrets have.
    features: [set-cluster-selector]
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              generators:
                - clusters: {selector: {matchLabels: {fleet: set-clusters, tier: gold}}}
                - clusters:
                    selector:
                      matchExpressions: [{key: fleet, operator: In, values: [set-clusters]}, {key: tier, operator: NotIn, values: [gold]}]
    steps:
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 2}, *north, *south]
    insert:
      generated:
        - name: by-type
          edit:
            ref: ApplicationSet/clusters
            merge: {spec: {generators: [{clusters: {selector: {matchLabels: {argocd.argoproj.io/secret-type: cluster}}, values: {note: remote}}, selector: *ours}]}}
        - name: remote-only
          eventually:
            resources: [{ref: Application.argoproj.io, count: 2}, {ref: Application.argoproj.io, path: .metadata.annotations.got, matches: ' remote$'}]
  - name: local-with-secret
    summary: A local cluster that has a Secret goes by its name and labels, and counts once. A selector can choose it.
    features: [set-clusters, set-cluster-selector]
    # No other case has this setting, so none sees its own cluster renamed.
    settings: {config: {cluster.inClusterEnabled: "true"}}
    patches:
      install: [{ref: Secret/clusters-south, merge: {stringData: {server: "https://kubernetes.default.svc"}}}]
    steps:
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 2}, *north, {<<: *south, equals: 'fleet.south https://kubernetes.default.svc iron bob'}]
    insert:
      generated:
        - {name: select, edit: {ref: ApplicationSet/clusters, merge: {spec: {generators: [{clusters: {selector: {matchLabels: {fleet: set-clusters, tier: iron}}}}]}}}}
        - {name: selected, eventually: {resources: [{ref: Application.argoproj.io, count: 1}, {ref: Application/clusters-fleet.south}]}}
  - name: in-matrix
    summary: In a matrix, the generator before may fill in the selector, and a changed Secret is still followed at once.
    features: [set-matrix, set-matrix-parameters]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              generators:
                - matrix: {generators: [{list: {elements: [{wanted: gold}]}}, {clusters: {selector: {matchLabels: {fleet: set-clusters, tier: '{{.wanted}}'}}}}]}
    steps:
      - {name: generated, eventually: {resources: [*done, &one {ref: Application.argoproj.io, count: 1}, *north]}}
    insert:
      generated:
        - {name: settled, consistently: {comparisons: 1, resources: [*one]}}
        - &promote {name: promote, edit: {ref: Secret/clusters-south, namespace: argocd, merge: {metadata: {labels: {tier: gold}}}}}
        - {name: followed, eventually: {within: 30s, resources: [{ref: Application/clusters-fleet.south}]}}
  - name: nested
    summary: A changed Secret is followed at once from within a nested matrix or merge too, and if another generator comes first.
    features: [set-clusters, set-nested-generators]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              generators:
                - &empty {list: {elements: []}}
                - matrix:
                    generators:
                      - &any {list: {elements: [{size: small}]}}
                      - merge: {mergeKeys: [server], generators: [&gold {clusters: {selector: {matchLabels: {fleet: set-clusters, tier: gold}}}}, *empty]}
    steps:
      - {name: generated, eventually: {resources: [*done, *one, *north]}}
    insert:
      generated:
        - {name: settled, consistently: {comparisons: 1, resources: [*one]}}
        - *promote
        - {name: followed, eventually: {within: 30s, resources: [{ref: Application/clusters-fleet.south}]}}
        - name: matrix-in-merge
          edit:
            ref: ApplicationSet/clusters
            merge:
              spec:
                generators: [*empty, {merge: {mergeKeys: [server], generators: [{matrix: {generators: [*any, *gold]}}, *empty]}}]
                template: {metadata: {annotations: {got: '{{.size}}'}}}
        - {name: generated-again, eventually: {resources: [{<<: *south, equals: small}]}}
        - {name: settled-again, consistently: {comparisons: 1, resources: [{ref: Application.argoproj.io, count: 2}]}}
        - {name: demote, edit: {ref: Secret/clusters-south, namespace: argocd, merge: {metadata: {labels: {tier: iron}}}}}
        - {name: followed-again, eventually: {within: 30s, resources: [*one]}}
  - name: post-selector
    summary: A selector beside the generator sees the labels, annotations and values of each cluster, in both syntaxes.
    features: [set-post-selector]
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              goTemplate: false
              generators:
                - clusters: {values: {note: kept}}
                  selector: {matchLabels: {metadata.labels.fleet: set-clusters, metadata.annotations.owner: ada, values.note: kept}}
              template: {metadata: {name: 'clusters-{{nameNormalized}}', annotations: {got: plain}}}
    steps:
      - {name: generated, eventually: {resources: [*done, *one, {<<: *north, equals: plain}]}}
    insert:
      generated:
        - name: go-syntax
          edit: {ref: ApplicationSet/clusters, merge: {spec: {goTemplate: true, template: {metadata: {name: 'clusters-{{.nameNormalized}}', annotations: {got: go}}}}}}
        - {name: in-go, eventually: {resources: [*one, {<<: *north, equals: go}]}}
    known:
      - cause: defect
        argocd: "<3.4.0"
        failsAt: in-go
        matching: {resources: [{ref: Application.argoproj.io, count: 0}]}
        symptom: With Go templates, the selector sees no labels, annotations or values, so it drops every cluster.
        advice: Upgrade to 3.4.0, or select by labels within the cluster generator.
        link: https://github.com/argoproj/argo-cd/pull/26717
  - name: in-matrix-too-early
    summary: The first generator of a matrix cannot use a parameter of the second.
    control: true
    features: [set-matrix-parameters]
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              generators:
                - matrix: {generators: [{clusters: {selector: {matchLabels: {fleet: set-clusters, tier: '{{.wanted}}'}}}}, {list: {elements: [{wanted: gold}]}}]}
    steps:
      - name: generated
        eventually:
          resources:
            - {ref: Application.argoproj.io, count: 0}
            - {ref: ApplicationSet/clusters, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: Invalid value.*wanted}
  - name: in-merge
    summary: A merge overrides single values of the clusters that a second generator selects, and follows a changed Secret at once.
    features: [set-merge]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              generators:
                - merge:
                    mergeKeys: [server]
                    generators:
                      - clusters: {selector: {matchLabels: {fleet: set-clusters}}, values: {note: plain, kept: base}}
                      - clusters: {selector: {matchLabels: {fleet: set-clusters, tier: gold}}, values: {note: 'gilded by {{.metadata.annotations.owner}}'}}
              template: {metadata: {annotations: {got: '{{.values.note}}', kept: '{{.values.kept}}'}}}
    steps:
      - name: generated
        eventually:
          resources: [*done, {<<: *north, equals: gilded by ada}, {<<: *south, equals: plain}, {ref: Application.argoproj.io, path: .metadata.annotations.kept, equals: base}]
    insert:
      generated:
        - {name: settled, consistently: {comparisons: 1, resources: [{<<: *south, equals: plain}]}}
        - *promote
        - {name: followed, eventually: {within: 30s, resources: [{<<: *south, equals: gilded by bob}]}}
  - name: merge-on-values
    summary: In the plain syntax, a merge pairs clusters with folders by their values, and a list overrides one value by its dotted name.
    features: [set-merge]
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              goTemplate: false
              generators:
                - merge:
                    mergeKeys: [values.tier]
                    generators:
                      - clusters: {selector: {matchLabels: {fleet: set-clusters}}, values: {tier: '{{metadata.labels.tier}}', note: plain}}
                      - git: {directories: [{path: tiers/*}], values: {tier: '{{path.basename}}'}}
                      - list: {elements: [{values.tier: gold, values.note: gilded}]}
              template: {metadata: {name: 'clusters-{{nameNormalized}}', annotations: {got: '{{path}} {{values.note}}'}}}
    steps:
      - name: generated
        eventually:
          resources: [{ref: Application.argoproj.io, count: 2}, {<<: *north, equals: tiers/gold gilded}, {<<: *south, equals: tiers/iron plain}]
  - name: values
    summary: A value may mix text with the parameters of each cluster, also of the local one, and is known only with its prefix, in both syntaxes.
    features: [set-cluster-values]
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              generators:
                - clusters:
                    values: {note: 'for {{.name}} {{.nameNormalized}} {{.server}}{{with .metadata}} {{.labels.tier}} {{.annotations.owner}}{{end}}', name: fixed}
                  selector: *ours
              template: {metadata: {annotations: {got: '{{.values.note}}', bare: '{{.values.name}} {{.name}} {{.note}}'}}}
    steps:
      - name: generated
        eventually:
          resources:
            - {ref: Application/clusters-in-cluster, path: .metadata.annotations.got, equals: 'for in-cluster in-cluster https://kubernetes.default.svc'}
            - {ref: Application/clusters-fleet-north, path: .metadata.annotations.got, equals: 'for Fleet_North fleet-north https://127.0.0.1:1/north gold ada'}
            - &bare {<<: *north, path: .metadata.annotations.bare, equals: fixed Fleet_North <no value>}
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/clusters
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'clusters-{{nameNormalized}}', annotations: {got: '{{values.note}}', bare: '{{values.name}} {{name}} {{note}}'}}}}}
            jq: '.spec.generators[0].clusters.values.note = "{{name}} {{nameNormalized}} {{server}} {{metadata.labels.tier}} {{metadata.annotations.owner}}"'
        - name: generated-again
          eventually:
            resources:
              - {ref: Application/clusters-in-cluster, path: .metadata.annotations.got, matches: '^in-cluster in-cluster https://kubernetes.default.svc '}
              - {<<: *north, equals: 'Fleet_North fleet-north https://127.0.0.1:1/north gold ada'}
              - {<<: *bare, equals: 'fixed Fleet_North {{note}}'}
  - name: flat-list
    summary: Each generator with a flat list gives one Application that sees all its clusters, with their parameters and values. Without a selector, the local one is among them.
    features: [set-cluster-flat-list]
    patches:
      install:
        - ref: ApplicationSet/clusters
          merge:
            spec:
              generators:
                - clusters: {flatList: true, selector: {matchLabels: {fleet: set-clusters}}}
                - clusters: {flatList: true, selector: {matchLabels: {fleet: set-clusters, tier: iron}}, values: {note: 'of {{.metadata.annotations.owner}}'}}
              template:
                metadata:
                  name: 'clusters-{{len .clusters}}'
                  annotations:
                    got: '{{$all := list}}{{range .clusters}}{{$all = append $all .name}}{{end}}{{sortAlpha $all}}'
                    more: '{{range .clusters}}{{if .values}}{{.server}} {{.metadata.labels.tier}} {{.values.note}}{{end}}{{end}}'
    steps:
      - name: generated
        eventually:
          resources:
            - *done
            - {ref: Application.argoproj.io, count: 2}
            - {ref: Application/clusters-2, path: .metadata.annotations.got, equals: '[Fleet_North fleet.south]'}
            - {ref: Application/clusters-1, path: .metadata.annotations.got, equals: '[fleet.south]'}
            - {ref: Application/clusters-1, path: .metadata.annotations.more, equals: 'https://127.0.0.1:1/south iron of bob'}
    insert:
      generated:
        - name: no-selector
          edit: {ref: ApplicationSet/clusters, merge: {spec: {generators: [{clusters: {flatList: true}}], template: {metadata: {name: clusters-all}}}}}
        - name: with-local
          eventually:
            resources: [*done, *one, {ref: Application/clusters-all, path: .metadata.annotations.got, matches: 'Fleet_North .*fleet.south .*in-cluster'}]
  - name: project
    summary: A cluster that belongs to a project passes its name, in both syntaxes and also to values.
    features: [set-cluster-project]
    patches:
      install:
        - {ref: Secret/clusters-north, merge: {stringData: {project: clusters-team}}}
        - &show-project {ref: ApplicationSet/clusters, merge: {spec: {template: {metadata: {annotations: {got: '[{{.project}}]'}}}}}}
    steps:
      - name: generated
        eventually:
          resources: [{ref: Application/clusters-fleet-north, path: .metadata.annotations.got, equals: '[clusters-team]'}]
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/clusters
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'clusters-{{nameNormalized}}', annotations: {got: '[{{project}}] [{{values.note}}]'}}}}}
            jq: '.spec.generators[0].clusters.values.note = "{{project}}"'
        - {name: generated-again, eventually: {resources: [{<<: *north, equals: '[clusters-team] [clusters-team]'}, {<<: *south, equals: '[] []'}]}}
  - name: no-project
    summary: The project of any other cluster is empty.
    control: true
    features: [set-cluster-project]
    patches: {install: [*show-project]}
    steps:
      - name: generated
        eventually:
          resources: [{ref: Application.argoproj.io, count: 3}, {ref: Application.argoproj.io, path: .metadata.annotations.got, equals: '[]'}]
