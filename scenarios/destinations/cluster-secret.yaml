apiVersion: argocd-conformance/v1
kind: Scenario
name: cluster-secret
summary: A cluster's Secret can limit what Argo CD manages there.
labels: [destinations]
application:
  spec: {destination: {name: second, namespace: default}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - &limited {apiVersion: v1, kind: ConfigMap, metadata: {name: limited-cluster}}
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: limited-cluster}}
  - name: installed
    eventually: &synced {app: {sync: Synced, operation: Succeeded}}
  - name: limit
    edit: {ref: Secret/second, namespace: argocd, jq: '.data.namespaces = ("kube-public, default" | @base64)'}
  - name: refused
    eventually: &refused {app: {sync: Unknown, condition: ComparisonError, message: "(?i)cluster level ClusterRole .* can not be managed"}}
variants:
  - name: unlimited
    summary: By default every namespace and every cluster-scoped object is managed.
    control: true
    features: [cluster-namespaces]
    omit: [limit, refused]

  - name: no-list
    summary: Without a list of namespaces, clusterResources false rules nothing out.
    control: true
    features: [cluster-resources]
    omit: [limit, refused]
    insert:
      installed:
        - &deny {name: deny, edit: {ref: Secret/second, namespace: argocd, jq: '.data.clusterResources = ("false" | @base64)'}}
        - {name: managed, consistently: *synced}

  - name: namespaces
    summary: With a list of namespaces, an object in any other is refused.
    features: [cluster-namespaces]
    steps:
      - name: install
        commit: {manifests: [*limited]}
      - name: limit
        edit: {ref: Secret/second, namespace: argocd, jq: '.data.namespaces = ("kube-public" | @base64)'}
      - name: refused
        eventually: {app: {sync: Unknown, condition: ComparisonError, message: '(?i)namespace "default" .* is not managed'}}
    insert:
      refused:
        - {name: widen, edit: {ref: Secret/second, namespace: argocd, jq: '.data.namespaces = ("kube-public, default" | @base64)'}}
        - {name: managed, eventually: *synced}

  - name: renamed
    summary: A cluster is known by the name in its Secret's data, and only for as long as the Secret has the label.
    features: [destination-name]
    steps:
      - {name: limit, edit: {ref: Secret/second, namespace: argocd, jq: '.data.name = ("renamed" | @base64)'}}
      - {name: refused, eventually: &unknown {app: {sync: Unknown, condition: InvalidSpecError, message: no clusters with this name}}}
    insert:
      refused:
        - {name: rename-back, edit: {ref: Secret/second, namespace: argocd, jq: '.data.name = ("second" | @base64)'}}
        - {name: managed, eventually: *synced}
        - {name: drop-label, edit: {ref: Secret/second, namespace: argocd, merge: {metadata: {labels: {argocd.argoproj.io/secret-type: null}}}}}
        - {name: forgotten, eventually: *unknown}

  - name: namespaced-only
    summary: Such a list rules out cluster-scoped objects by default.
    control: true
    features: [cluster-resources]

  - name: cluster-resources
    summary: With clusterResources they are managed again, until it is false. Other namespaces stay ruled out.
    features: [cluster-resources]
    insert:
      refused:
        - {name: allow, edit: {ref: Secret/second, namespace: argocd, jq: '.data.clusterResources = ("true" | @base64)'}}
        - {name: managed, eventually: *synced}
        - *deny
        - {name: refused-again, eventually: *refused}
        - {name: narrow, edit: {ref: Secret/second, namespace: argocd, jq: '.data += ({clusterResources: "true", namespaces: "kube-public"} | map_values(@base64))'}}
        - {name: namespace-refused, eventually: {app: {sync: Unknown, condition: ComparisonError, message: '(?i)namespace "default" .* is not managed'}}}
