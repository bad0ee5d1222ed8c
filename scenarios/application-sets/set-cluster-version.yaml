apiVersion: argocd-conformance/v1
kind: Scenario
name: set-cluster-version
summary: A set deploys to a cluster that it selects by its Kubernetes version.
labels: [application-sets]
features: [set-cluster-version-label]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: version}
          spec:
            generators:
              - clusters:
                  selector:
                    matchLabels: {cluster: second}
                    matchExpressions: [{key: argocd.argoproj.io/kubernetes-version, operator: DoesNotExist}]
                  values: {version: none}
              - clusters:
                  selector:
                    matchLabels: {cluster: second}
                    matchExpressions: [{key: argocd.argoproj.io/kubernetes-version, operator: Exists}]
                  values: {version: '{{metadata.labels.argocd.argoproj.io/kubernetes-version}}'}
            template:
              metadata: {name: 'version-{{name}}', annotations: {got: '{{values.version}}'}}
              spec: {source: {path: app}, destination: {server: '{{server}}'}, syncPolicy: {automated: {}}}
  - name: deployed
    eventually:
      resources: [{ref: ConfigMap/settings, cluster: second}]
  - name: outcome
    consistently:
      resources: [{ref: Application/version-second, path: .metadata.annotations.got, equals: none}]
variants:
  - name: labelled
    summary: The Secret asks for the label, and gets it.
    insert: &ask
      deployed:
        - name: ask
          edit: {ref: Secret/second, namespace: argocd, merge: {metadata: {labels: {argocd.argoproj.io/auto-label-cluster-info: "true"}}}}
    steps:
      - name: outcome
        eventually:
          within: 60s
          resources: [{ref: Application/version-second, path: .metadata.annotations.got, matches: '^(v1\.\d+\.\d+|1\.\d+$)'}]
  - name: full-version
    summary: The label has a leading v and the patch number.
    insert:
      <<: *ask
      outcome: [{name: in-full, eventually: {resources: [{ref: Application/version-second, path: .metadata.annotations.got, matches: '^v1\.\d+\.\d+'}]}}]
    steps:
      - name: outcome
        eventually:
          within: 60s
          resources: [{ref: Application/version-second, path: .metadata.annotations.got, matches: '^v?1\.\d+'}]
    known:
      - cause: change
        argocd: "<3.3.3"
        read: true
        failsAt: in-full
        matching: {resources: [{ref: Application/version-second, path: .metadata.annotations.got, matches: '^1\.\d+$'}]}
        symptom: The label has only the major and the minor number.
        advice: Select both forms while you upgrade.
  - name: kept-current
    summary: Only the value true asks for the label, and a label that is out of date is then put right.
    comparisons: periodic
    timers: {reconcile: 2s}
    insert:
      deployed:
        - name: decline
          edit:
            ref: Secret/second
            namespace: argocd
            merge: {metadata: {labels: {argocd.argoproj.io/auto-label-cluster-info: "false", argocd.argoproj.io/kubernetes-version: v0.1.0}}}
        - {name: out-of-date, eventually: {resources: [&old {ref: Application/version-second, path: .metadata.annotations.got, equals: v0.1.0}]}}
        - {name: left-alone, consistently: {comparisons: 6, resources: [*old]}}
        - {name: ask, edit: {ref: Secret/second, namespace: argocd, merge: {metadata: {labels: {argocd.argoproj.io/auto-label-cluster-info: "true"}}}}}
    steps:
      - {name: outcome, eventually: {within: 60s, resources: [{ref: Application/version-second, path: .metadata.annotations.got, matches: '^v?1\.\d+'}]}}
  - name: not-asked
    summary: A Secret that does not ask has no such label.
    control: true
    # The controller looks at its clusters every ten seconds.
    comparisons: periodic
    timers: {reconcile: 2s}
    steps:
      - {name: outcome, consistently: {comparisons: 6, resources: [{ref: Application/version-second, path: .metadata.annotations.got, equals: none}]}}
