apiVersion: argocd-conformance/v1
kind: Scenario
name: kustomize-remote-base
summary: A kustomization's base is fetched from another repository, which its project need not permit, and can change while the app's commit stays.
labels: [kustomize]
features: [kustomize-remote-bases]
application:
  spec: {project: remote-base, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests:
        - {apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: remote-base}, spec: {sourceRepos: ["*", "!scenario://bases"], destinations: [{}]}}
  - name: publish
    commit:
      repo: bases
      files:
        shared/kustomization.yaml: "configMapGenerator: [{name: shared, options: {disableNameSuffixHash: true}}]"
  - name: install
    commit:
      files:
        kustomization.yaml: |
          resources: ["scenario://bases//shared?ref=main"]
          namePrefix: our-
  - name: rendered
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: {ref: ConfigMap/our-shared}
  - {name: change-base, commit: {repo: bases, patch: {file: shared/kustomization.yaml, merge: {nameSuffix: -later}}}}
  - {name: render-again, refresh: {hard: true}}
  - name: changed-without-a-commit
    eventually: {resources: {ref: Application, path: 'any(.status.resources[]; .name == "our-shared-later")', equals: true}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: kustomize-private-base
summary: A remote base is fetched with the credentials of the app's own repository.
labels: [kustomize]
features: [kustomize-private-remote-bases]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit:
      repo: bases
      password: bases-k3y
      files:
        shared/kustomization.yaml: "configMapGenerator: [{name: shared, options: {disableNameSuffixHash: true}}]"
  - name: overlay
    commit:
      repo: overlay
      files: {kustomization.yaml: 'resources: ["scenario://bases//shared?ref=main"]'}
  - name: install
    commit:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: private-base, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: {url: "scenario://overlay", username: us3r, password: bases-k3y}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: use-it
    editApp: {merge: {spec: {source: {repoURL: "scenario://overlay"}}}}
  - name: outcome
    eventually: {resources: [{ref: ConfigMap/shared}]}
variants:
  - name: own-credentials
  - name: over-https
    summary: The certificate that is trusted for the app's repository is trusted for the base too, and the credentials may be a template's.
    features: [kustomize-private-remote-bases, repository-certificates]
    steps:
      - {name: overlay, commit: {repo: overlay, files: {kustomization.yaml: 'resources: ["scenario://https/bases//shared?ref=main"]'}}}
      - {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://https/overlay"}}}}}
    patches:
      install: [{ref: Secret/private-base, merge: {metadata: {labels: {argocd.argoproj.io/secret-type: repo-creds}}, stringData: {url: "scenario://https/overlay"}}}]
  - name: credentials-of-the-base
    summary: Those that Argo CD has for the base's repository are not used.
    control: true
    patches:
      install: [{ref: Secret/private-base, merge: {stringData: {url: "scenario://bases"}}}]
    steps:
      - {name: outcome, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "(?i)could not read username|authentication failed"}}}
---
apiVersion: argocd-conformance/v1
kind: Scenario
name: kustomize-base-proxy
summary: A remote base is fetched through the proxy of the app's own repository, unless noProxy exempts its host.
labels: [kustomize]
features: [repository-proxy, repository-no-proxy]
# The app is pinned to a commit that has been fetched, so only Kustomize has anything left to fetch.
application:
  spec: {source: {targetRevision: "scenario://commit/install"}, syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit: {repo: bases, files: {shared/kustomization.yaml: "configMapGenerator: [{name: shared, options: {disableNameSuffixHash: true}}]"}}
  - name: install
    commit: {files: {kustomization.yaml: 'resources: ["scenario://bases//shared?ref=main"]'}}
  - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
  # The second cluster stands in for a proxy whose certificate Git does not trust.
  - name: set-proxy
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: base-proxy, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: {url: "scenario://repo", proxy: "scenario://second"}
  - {name: render-again, refresh: {hard: true}}
  - {name: proxied, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "(?is)kustomize build.*(certificate|proxy)"}}}
  - {name: exempt, edit: {ref: Secret/base-proxy, namespace: argocd, merge: {stringData: {noProxy: "*"}}}}
  - {name: render-once-more, refresh: {hard: true}}
  - {name: direct, eventually: {app: {sync: Synced}}}
