apiVersion: argocd-conformance/v1
kind: Scenario
name: namespace-adoption
summary: managedNamespaceMetadata adds to a namespace that exists already, and keeps what was applied to it server-side.
labels: [sync-options]
features: [managed-namespace-metadata]
application:
  spec:
    destination: {namespace: conformance-adopted}
    syncPolicy:
      syncOptions: [CreateNamespace=true]
      managedNamespaceMetadata: {labels: {team: shop}, annotations: {contact: shop}}
steps:
  - name: existing
    apply:
      serverSide: true
      manager: platform
      manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: conformance-adopted, labels: {tier: gold}, annotations: {payer: platform}}}]
  - name: install
    commit: {fixture: settings}
  - name: manual-sync
    sync: {}
  - name: outcome
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - ref: Namespace/conformance-adopted
          path: &set ".metadata | [.labels.team, .annotations.contact, .labels.tier, .annotations.payer]"
          equals: [shop, shop, gold, platform]
variants:
  - name: adopted
    summary: The app has CreateNamespace=true.
  - name: applied-client-side
    summary: What kubectl applied to the namespace client-side is lost.
    application: {spec: {destination: {namespace: conformance-taken-over}}}
    steps:
      - name: existing
        apply:
          manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: conformance-taken-over, labels: {tier: gold}, annotations: {payer: platform}}}]
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Namespace/conformance-taken-over, path: *set, equals: [shop, shop, null, null]}]
  - name: without-metadata
    summary: CreateNamespace=true alone leaves a namespace that exists as it is.
    features: [create-namespace]
    application: {spec: {destination: {namespace: conformance-left-alone}, syncPolicy: {managedNamespaceMetadata: null}}}
    steps:
      - name: existing
        apply:
          manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: conformance-left-alone, labels: {tier: gold}, annotations: {payer: platform}}}]
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Namespace/conformance-left-alone, path: *set, equals: [null, null, gold, platform]}]
  - name: without-create-namespace
    summary: Without CreateNamespace=true the metadata has no effect.
    control: true
    application: {spec: {destination: {namespace: conformance-not-adopted}, syncPolicy: {syncOptions: null}}}
    steps:
      - name: existing
        apply:
          manifests: [{apiVersion: v1, kind: Namespace, metadata: {name: conformance-not-adopted}}]
      - name: outcome
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: Namespace/conformance-not-adopted, path: *set, equals: [null, null, null, null]}]
