apiVersion: argocd-conformance/v1
kind: Scenario
name: hydration
summary: The hydrator pushes what each dry commit renders to a branch, and the app syncs from there.
labels: [hydrator]
features: [source-hydrator]
settings: {params: {hydrator.enabled: "true"}}
application:
  spec:
    sourceHydrator: {drySource: {path: dry}, syncSource: {targetBranch: env/live, path: out}}
    syncPolicy: {automated: {prune: true}}
steps:
  - name: credentials
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: hydration, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository-write}}
          stringData: {url: "scenario://repo", username: us3r, password: push-word-1}
  - name: install
    commit:
      pushPassword: push-word-1
      into: dry
      files: {kustomization.yaml: "namePrefix: wet-\nresources: [settings.yaml, extra.yaml]", extra.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: extra}"}
      fixture: settings
  - name: hydrated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/wet-settings, path: .data.release, equals: one}
        - {ref: ConfigMap/pushed-env-live, path: &manifest '.data.files | fromjson["out/manifest.yaml"]', matches: "name: wet-settings"}
        - {ref: ConfigMap/pushed-env-live, path: '.data.files | fromjson | keys | map(select(startswith("out/") | not))  - [".gitattributes"]', equals: [hydrator.metadata]}
        - {ref: Application, path: '.status | .sync.revision == .sourceHydrator.lastSuccessfulOperation.hydratedSHA', equals: true}
  - name: change
    commit:
      into: dry
      files: {kustomization.yaml: "namePrefix: wet-\nresources: [settings.yaml]"}
      patch: [{ref: ConfigMap/settings, merge: {data: {release: changed}}}]
  - name: outcome
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/wet-settings, path: .data.release, equals: changed}
        - {ref: ConfigMap/wet-extra, absent: true}
variants:
  - name: follows-commits
  - name: untracked
    summary: The hydrated manifests have no mark of the app.
    omit: [change]
    steps:
      - name: outcome
        eventually:
          resources: [&marked {ref: ConfigMap/pushed-env-live, path: '.data.files | fromjson["out/manifest.yaml"] | test("tracking-id|app.kubernetes.io/instance")', equals: false}]
    known:
      - cause: defect
        argocd: "<3.2.0"
        failsAt: outcome
        matching: {resources: [{<<: *marked, equals: true}]}
        symptom: The app's tracking mark is committed with each object.
        advice: Upgrade to 3.2.0 or later.
        link: https://github.com/argoproj/argo-cd/pull/23857
  - name: sync-branch
    summary: Without hydrateTo, nothing waits on another branch.
    control: true
    features: [hydrator-staging-branch]
    omit: [change, outcome]
  - name: disabled
    summary: The hydrator is off unless a parameter turns it on.
    control: true
    settings: {params: {hydrator.enabled: ""}}
    omit: [change, outcome]
    steps:
      - name: hydrated
        consistently:
          app: {sync: Unknown}
          resources: [{ref: Application, path: .status.sourceHydrator.currentOperation, absent: true}]
  - name: staging-branch
    summary: With hydrateTo, the app stays on what the sync branch holds.
    features: [hydrator-staging-branch]
    insert:
      hydrated:
        - {name: stage, editApp: {merge: {spec: {sourceHydrator: {hydrateTo: {targetBranch: env/next}}}}}}
      outcome:
        - name: not-synced
          consistently:
            since: stage
            resources:
              - {ref: ConfigMap/wet-settings, path: .data.release, equals: one}
              - {ref: ConfigMap/pushed-env-live, path: .data.commit, sameAs: hydrated}
        - name: promote
          commit: {branch: env/live, into: out, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: promoted}}]}
        - {name: promoted, eventually: {resources: [{ref: ConfigMap/promoted}]}}
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/pushed-env-next, path: *manifest, matches: "release: changed"}]}}
  - name: dry-branch
    summary: The dry source's revision is the one that is rendered.
    steps:
      - {name: change, commit: {branch: other, into: dry, patch: [{ref: ConfigMap/settings, merge: {data: {release: other}}}]}}
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/wet-settings, path: .data.release, equals: other}]}}
    insert:
      change:
        - {name: switch, editApp: {merge: {spec: {sourceHydrator: {drySource: {targetRevision: other}}}}}}
  - name: unchanged-manifests
    summary: A dry commit that renders the same moves only the note.
    features: [hydrator-notes]
    steps:
      - {name: change, commit: {files: {README.md: Nothing renders this.}}}
      - name: outcome
        eventually:
          resources:
            - &noted {ref: ConfigMap/pushed-env-live, path: .data.note, matches: '"drySha":"[0-9a-f]{40}"', changedSince: settled}
            - {ref: ConfigMap/pushed-env-live, path: .data.commit, sameAs: settled}
    insert:
      hydrated: &settle
        - {name: settled, eventually: {resources: [{ref: ConfigMap/pushed-env-live, path: .data.note, matches: drySha}]}}
  - name: changed-manifests
    summary: One that renders something else gets a commit and a note.
    control: true
    features: [hydrator-notes]
    insert: {hydrated: *settle}
    steps:
      - {name: outcome, eventually: {resources: [*noted, {ref: ConfigMap/pushed-env-live, path: .data.commit, changedSince: settled}]}}
  - name: other-files-stay
    summary: Files outside the app's folder stay, and so does a folder that the app has left.
    features: [hydrator-own-folder]
    insert:
      hydrated:
        - {name: add-files, commit: {branch: env/live, files: {ci.txt: kept, out/manifest.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: old}"}}}
        - {name: move, editApp: {merge: {spec: {sourceHydrator: {syncSource: {path: moved}}}}}}
    steps:
      - name: outcome
        eventually:
          resources:
            - {ref: ConfigMap/wet-settings, path: .data.release, equals: changed}
            - {ref: ConfigMap/pushed-env-live, path: '.data.files | fromjson | [has("ci.txt", "out/manifest.yaml", "moved/manifest.yaml")]', equals: [true, true, true]}
  - name: top-folder
    summary: The top of the repository is refused.
    features: [hydrator-own-folder]
    application: {spec: {sourceHydrator: {syncSource: {path: out/..}}}}
    omit: [change, outcome]
    steps:
      - name: hydrated
        eventually:
          resources:
            - {ref: Application, path: .status.sourceHydrator.currentOperation.message, matches: repository root}
            - {ref: ConfigMap/pushed-env-live, absent: true}
  - name: deep-folder
    summary: Any folder below it will do.
    control: true
    features: [hydrator-own-folder]
    application: {spec: {sourceHydrator: {syncSource: {path: out/deep}}}}
    omit: [change, outcome]
    steps:
      - {name: hydrated, eventually: {resources: [{ref: ConfigMap/wet-settings}]}}
