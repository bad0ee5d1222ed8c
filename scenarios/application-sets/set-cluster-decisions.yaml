apiVersion: argocd-conformance/v1
kind: Scenario
name: set-cluster-decisions
summary: A set follows the clusters that the status of other objects lists, also inside a matrix or a merge. It takes a name or a selector, and not both.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: define
    apply:
      manifests:
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: choices.set-cluster-decisions.example.com}
          spec:
            group: set-cluster-decisions.example.com
            names: {kind: Choice, plural: choices}
            scope: Namespaced
            versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: Role
          metadata: {name: read-choices, namespace: argocd}
          rules: [{apiGroups: [set-cluster-decisions.example.com], resources: [choices], verbs: [list]}]
        - apiVersion: rbac.authorization.k8s.io/v1
          kind: RoleBinding
          metadata: {name: read-choices, namespace: argocd}
          roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: read-choices}
          subjects: [{kind: ServiceAccount, name: argocd-applicationset-controller}]
  - name: decide
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: decisions-secret, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster}}
          stringData: {name: decisions-remote, server: "scenario://repo/remote-cluster", config: '{}'}
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: choices-picked, namespace: argocd}
          data: {apiVersion: set-cluster-decisions.example.com/v1, kind: choices, statusListKey: picked, matchKey: target}
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: choices-default, namespace: argocd}
          data: {apiVersion: set-cluster-decisions.example.com/v1, kind: choices, matchKey: target}
        - apiVersion: set-cluster-decisions.example.com/v1
          kind: Choice
          metadata: {name: named, namespace: argocd, labels: {shape: round, size: large}}
          status:
            picked: [{target: decisions-unknown, id: unknown}, {id: no-target}, {target: in-cluster, id: named}]
            clusters: [{target: in-cluster, id: wrong-size}]
        - apiVersion: set-cluster-decisions.example.com/v1
          kind: Choice
          metadata: {name: labelled, namespace: argocd, labels: {shape: round, size: small}}
          status:
            picked: [{target: in-cluster, id: wrong-name}]
            clusters: [{target: in-cluster, id: labelled}, {target: decisions-remote, id: remote}]
        - apiVersion: set-cluster-decisions.example.com/v1
          kind: Choice
          metadata: {name: other, namespace: argocd, labels: {shape: square, size: small}}
          status:
            picked: []
            clusters: [{target: in-cluster, id: wrong-shape}]
        - apiVersion: set-cluster-decisions.example.com/v1
          kind: Choice
          metadata: {name: further, namespace: argocd, labels: {shape: round, size: tiny}}
          status:
            clusters:
              - {target: in-cluster, id: further}
              - {target: in-cluster, id: filtered}
              # Only a cluster's very name finds it.
              - {target: decisions-secret, id: by-secret}
              - {target: "https://kubernetes.default.svc", id: by-server}
              - {target: In-Cluster, id: by-capitals}
              - {target: in-, id: by-part}
              - {target: in-cluster-2, id: by-more}
        - apiVersion: set-cluster-decisions.example.com/v1
          kind: Choice
          metadata: {name: awaited, namespace: argocd, labels: {shape: round, size: tiny}}
        # This one is not in Argo CD's namespace.
        - apiVersion: set-cluster-decisions.example.com/v1
          kind: Choice
          metadata: {name: elsewhere, labels: {shape: round, size: tiny}}
          status:
            clusters: [{target: in-cluster, id: wrong-namespace}]
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: decisions}
          spec:
            generators:
              - clusterDecisionResource: {configMapRef: choices-picked, name: named, values: {by: name}, requeueAfterSeconds: 1}
              - clusterDecisionResource:
                  configMapRef: choices-default
                  labelSelector: {matchLabels: {shape: round}, matchExpressions: [{key: size, operator: In, values: [small, tiny]}]}
                  values: {by: labels}
                  template: {metadata: {labels: {template: own}}, spec: {project: default, destination: {}}}
                selector: {matchExpressions: [{key: id, operator: NotIn, values: [filtered]}]}
            template:
              metadata: {name: 'decisions-{{id}}', annotations: {got: '{{values.by}} {{name}} {{server}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ApplicationSet/decisions, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 4}
        - {ref: Application/decisions-further, path: .metadata.labels.template, equals: own}
        - {ref: Application/decisions-named, path: .metadata.annotations.got, equals: 'name in-cluster https://kubernetes.default.svc'}
        - {ref: Application/decisions-labelled, path: .metadata.annotations.got, equals: 'labels in-cluster https://kubernetes.default.svc'}
        - {ref: Application/decisions-remote, path: .metadata.annotations.got, matches: '^labels decisions-remote http.*/remote-cluster$'}
  # After this, only its polling makes the set look again.
  - name: settled
    consistently:
      resources: [{ref: Application.argoproj.io, count: 4}]
  - name: decide-again
    edit: {ref: Choice.set-cluster-decisions.example.com/named, namespace: argocd, merge: {status: {picked: [{target: in-cluster, id: later}]}}}
  - name: followed
    eventually:
      within: 60s
      resources: [{ref: Application/decisions-later}, {ref: Application/decisions-named, absent: true}]
  - name: combine
    edit:
      ref: ApplicationSet/decisions
      merge: {spec: {goTemplate: true, template: {metadata: {name: 'decisions-{{.id}}', annotations: {got: '{{.values.by}} {{.target}} {{.with}}', where: '{{.name}} {{.server}}'}}}}}
      jq: |
        .spec.generators |= [
          {matrix: {generators: [.[0], {list: {elements: [{with: "matrix"}]}}]}},
          {merge: {mergeKeys: ["id"], generators: [.[1], {list: {elements: [{id: "labelled", with: "merge"}]}}]}}]
  - name: combined
    eventually:
      resources:
        - {ref: Application/decisions-later, path: .metadata.annotations.got, equals: name in-cluster matrix}
        - {ref: Application/decisions-labelled, path: .metadata.annotations.got, equals: labels in-cluster merge}
        - {ref: Application/decisions-later, path: .metadata.annotations.where, equals: 'in-cluster https://kubernetes.default.svc'}
  - name: decide-on-none
    edit: {ref: Choice.set-cluster-decisions.example.com/named, namespace: argocd, merge: {status: {picked: []}}}
  - {name: withdrawn, eventually: {within: 60s, resources: [{ref: Application/decisions-later, absent: true}]}}
  - name: nest
    edit:
      ref: ApplicationSet/decisions
      jq: '.spec.generators[0] |= {merge: {mergeKeys: ["id"], generators: [., {list: {elements: [{id: "nested", with: "both"}]}}]}} | .spec.template.metadata.labels.nested = "yes"'
  - {name: nested, eventually: {resources: [{ref: Application/decisions-labelled, path: .metadata.labels.nested, equals: "yes"}]}}
  - name: decide-on-one
    edit: {ref: Choice.set-cluster-decisions.example.com/named, namespace: argocd, merge: {status: {picked: [{target: in-cluster, id: nested}]}}}
  - {name: polled, eventually: {within: 60s, resources: [{ref: Application/decisions-nested, path: .metadata.annotations.got, equals: name in-cluster both}]}}
  - name: decide-on-none-again
    edit: {ref: Choice.set-cluster-decisions.example.com/named, namespace: argocd, merge: {status: {picked: []}}}
  - {name: polled-again, eventually: {within: 60s, resources: [{ref: Application/decisions-nested, absent: true}]}}
  - name: only-merge
    edit:
      ref: ApplicationSet/decisions
      jq: '.spec.generators[0].merge.generators[0] |= .matrix.generators[0] | .spec.template.metadata.labels.nested = "no"'
  - {name: merged, eventually: {resources: [{ref: Application/decisions-labelled, path: .metadata.labels.nested, equals: "no"}]}}
  - name: decide-in-merge
    edit: {ref: Choice.set-cluster-decisions.example.com/named, namespace: argocd, merge: {status: {picked: [{target: in-cluster, id: merged}]}}}
  - {name: polled-in-merge, eventually: {within: 60s, resources: [{ref: Application/decisions-merged}]}}
  - name: withdraw-in-merge
    edit: {ref: Choice.set-cluster-decisions.example.com/named, namespace: argocd, merge: {status: {picked: []}}}
  - {name: withdrawn-in-merge, eventually: {within: 60s, resources: [{ref: Application/decisions-merged, absent: true}]}}
  - name: labels-or-expressions
    edit:
      ref: ApplicationSet/decisions
      jq: |
        .spec.generators += [({matchLabels: {shape: "square"}}, {matchExpressions: [{key: "size", operator: "In", values: ["large"]}]})
          | {clusterDecisionResource: {configMapRef: "choices-default", labelSelector: .}}]
  - {name: each-selects, eventually: {resources: [{ref: Application/decisions-wrong-shape}, {ref: Application/decisions-wrong-size}, {ref: Application.argoproj.io, count: 5}]}}
  - name: name-and-selector
    edit: {ref: ApplicationSet/decisions, jq: '.spec.generators[1].merge.generators[0].clusterDecisionResource.name = "labelled"'}
  - name: refused
    eventually:
      resources: [{ref: ApplicationSet/decisions, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: problem with the definition}]
variants:
  - name: own-interval
    summary: The generator polls at its own interval, and may have a template of its own.
    features: [set-cluster-decisions, set-generator-template]
  - name: default-interval
    summary: Without an interval, it takes the controller's.
    features: [set-cluster-decisions, set-default-polling]
    settings: {params: {applicationsetcontroller.requeue.after: 1s}}
    patches:
      install: [{ref: ApplicationSet/decisions, jq: 'del(.spec.generators[0].clusterDecisionResource.requeueAfterSeconds)'}]
    omit:
      [combine, combined, decide-on-none, withdrawn, nest, nested, decide-on-one, polled, decide-on-none-again, polled-again, only-merge, merged,
       decide-in-merge, polled-in-merge, withdraw-in-merge, withdrawn-in-merge, labels-or-expressions, each-selects, name-and-selector, refused]
