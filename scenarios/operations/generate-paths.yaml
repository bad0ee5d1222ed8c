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
        shop/parts/deep/note.txt: one
        first/first.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: first}"
        shop/spare.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: spare}"
        shop/settings.jsonnet: |
          {
            apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' },
            data: {
              own: importstr 'own.txt',
              note: importstr 'parts/deep/note.txt',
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
    commit: {files: {other/region.txt: south, shop-notes/readme.txt: Its name only begins like a listed path., other/shop/own.txt: Its path only ends like one.}}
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
      - &disregarded
        cause: defect
        argocd: ">=3.3.0 <3.3.13 || >=3.4.0 <3.4.2"
        read: true
        failsAt: not-rendered
        matching: {app: {sync: OutOfSync}}
        symptom: The annotation is disregarded for an app of plain manifests or Jsonnet, and for any app without automated sync.
        advice: Upgrade to 3.3.13, or to 3.4.2 or later.
  - name: absolute
    summary: An absolute path starts at the repository's root, and covers any change or removal below it.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: /shop}}}
    known: *always-rendered
    insert:
      rendered:
        - {name: sync-again, sync: {}}
        - {name: synced-again, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: commit-far-below, commit: {files: {shop/parts/deep/note.txt: two}}}
        - {name: rendered-again, eventually: {app: {sync: OutOfSync}}}
        - {name: sync-once-more, sync: {}}
        - {name: synced-once-more, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: remove-file, commit: {remove: shop/spare.yaml}}
        - {name: removal-rendered, eventually: {app: {sync: OutOfSync}}}
  - name: later-source
    summary: With several sources, a relative path starts at the folder of each.
    application:
      metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .}}
      spec: {source: null, sources: [{path: first}, {path: shop}]}
    known: [*disregarded]
  - name: several
    summary: Each of several paths counts.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .;../shared}}}
    known: *always-rendered
    steps:
      - &shared
        name: commit-to-listed-path
        commit: {files: {shared/shop-size.txt: large}}
    insert:
      rendered:
        - {name: sync-again, sync: {}}
        - {name: synced-again, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: commit-to-first-path, commit: {files: {shop/own.txt: two}}}
        - {name: rendered-again, eventually: {app: {sync: OutOfSync}}}
  - name: pattern
    summary: A pattern selects only the files that match it.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: /shared/shop-*.txt}}}
    known: *always-rendered
    steps:
      - name: commit-elsewhere
        commit: {files: {shared/colour.txt: blue, shared/shop-old/size.txt: A star stops at a slash., other/shared/shop-size.txt: A pattern starts at the root.}}
      - *shared
  - name: pattern-without-star
    summary: A pattern may use a question mark and brackets.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: "/shared/sho?-[r-t]ize.txt"}}}
    known: *always-rendered
    steps: [*shared]
  - name: earlier-commit
    summary: Every commit since the last comparison counts, not only the newest.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .}}}
    omit: [commit-elsewhere, not-rendered]
    # A commit refreshes the app that it is about, so the first is about a bystander.
    steps: [{name: commit-to-listed-path, app: generate-paths-bystander, commit: {files: {shop/own.txt: two}}}]
    insert:
      installed: [{name: second-app, app: generate-paths-bystander, createApp: {spec: {source: {path: first}}}}]
      commit-to-listed-path: [{name: newest-commit, commit: {files: {notes.txt: No listed path changes.}}}]
  - name: not-annotated
    summary: Without the annotation, any commit renders the app again.
    control: true
    omit: [not-rendered, commit-to-listed-path]
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: generate-paths-other-source
summary: With manifest-generate-paths, a commit to the values that a chart takes from another source still renders the app again.
labels: [operations]
features: [manifest-generate-paths]
application:
  metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .}}
  spec:
    sources: [{path: chart, helm: {valueFiles: [$config/prod.yaml]}}, {repoURL: "scenario://config", ref: config}]
    destination: {name: second}
    syncPolicy: {automated: {}}
steps:
  - name: declare-repositories
    apply:
      manifests:
        - &secret
          apiVersion: v1
          kind: Secret
          metadata: &declared {name: generate-paths-chart, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: {type: git, url: "scenario://repo"}
        - {<<: *secret, metadata: {<<: *declared, name: generate-paths-config}, stringData: {type: git, url: "scenario://config"}}
  - {name: values, commit: {repo: config, files: {prod.yaml: "greeting: howdy"}}}
  - {name: install, commit: {into: chart, fixture: chart}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  - {name: change-values, commit: {repo: config, files: {prod.yaml: "greeting: ahoy"}}}
  - {name: deployed, eventually: {resources: {ref: ConfigMap/settings, cluster: second, path: .data.greeting, equals: ahoy}}}
variants:
  - name: values-not-listed
    summary: The annotation names only the chart's folder.
    known:
      - cause: defect
        argocd: ">=3.4.0"
        failsAt: deployed
        matching: {app: {sync: Synced}, resources: {ref: ConfigMap/settings, cluster: second, path: .data.greeting, equals: howdy}}
        symptom: The paths are applied to the repository of the values too, which the documentation exempts, so the app stays Synced with the old values.
        advice: List the values files in the annotation, by their paths from the root of their repository.
  - name: values-listed
    summary: It names the values file too.
    application: {metadata: {annotations: {argocd.argoproj.io/manifest-generate-paths: .;/prod.yaml}}}
