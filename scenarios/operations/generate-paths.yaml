apiVersion: argocd-conformance/v1
kind: Scenario
name: generate-paths
summary: With manifest-generate-paths, only a commit to one of the listed paths renders the app again.
links: [https://github.com/argoproj/argo-cd/pull/27241]
labels: [operations]
features: [manifest-generate-paths]
# Renderings are cached for each set of kinds that a cluster serves, and other cases change those of the first cluster.
application:
  spec: {source: {path: shop}, destination: {name: second}}
steps:
  # Some releases disregard the annotation for a repository that has no Secret, which generate-paths-skips-commit shows.
  - name: declare-repository
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: generate-paths, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: {type: git, url: "scenario://repo"}
  - name: install
    commit:
      files:
        shop/own.txt: one
        shop/settings.jsonnet: |
          {
            apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' },
            data: {
              own: importstr 'own.txt',
              size: importstr '../shared/shop-size.txt',
              colour: importstr '../shared/colour.txt',
              region: importstr '../other/region.txt',
            },
          }
        shared/shop-size.txt: small
        shared/colour.txt: red
        other/region.txt: north
  - name: manual-sync
    sync: {}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: commit-elsewhere
    commit: {files: {other/region.txt: south}}
  - name: not-rendered
    eventually: {app: {sync: Synced}}
  - name: commit-to-listed-path
    commit: {files: {shop/own.txt: two}}
  - name: rendered
    eventually: {app: {sync: OutOfSync}}
variants:
  - name: relative
    summary: A relative path starts at the source's folder.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .}}}
    known: &always-rendered
      - cause: defect
        argocd: "<2.13.0"
        failsAt: not-rendered
        matching: {app: {sync: OutOfSync}}
        symptom: A refresh looks for changed paths in the revision that it has cached, and then renders the new one whatever that changed.
        advice: Upgrade to 2.13 or later.
      - cause: defect
        argocd: ">=3.3.0 <3.3.13 || >=3.4.0 <3.4.2"
        failsAt: not-rendered
        matching: {app: {sync: OutOfSync}}
        symptom: The annotation is disregarded for an app of plain manifests or Jsonnet, and for any app without automated sync.
        advice: Upgrade to 3.3.13, or to 3.4.2 or later.
  - name: absolute
    summary: An absolute path starts at the repository's root.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: /shop}}}
    known: *always-rendered
  - name: several
    summary: Each of several paths counts.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .;../shared}}}
    known: *always-rendered
    steps:
      - &shared
        name: commit-to-listed-path
        commit: {files: {shared/shop-size.txt: large}}
  - name: pattern
    summary: A pattern selects only the files that match it.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: /shared/shop-*.txt}}}
    known: *always-rendered
    steps:
      - name: commit-elsewhere
        commit: {files: {shared/colour.txt: blue}}
      - *shared
  - name: not-annotated
    summary: Without the annotation, any commit renders the app again.
    control: true
    omit: [not-rendered, commit-to-listed-path]
