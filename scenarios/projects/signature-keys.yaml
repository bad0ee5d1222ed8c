apiVersion: argocd-conformance/v1
kind: Scenario
name: signature-keys
summary: A project with signature keys syncs a revision only if one of those keys has signed it.
labels: [projects]
features: [project-signature-keys]
application:
  spec: {project: signature-keys}
steps:
  - name: project
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: AppProject
          metadata: {name: signature-keys}
          spec: {sourceRepos: ["*"], destinations: [{}], signatureKeys: [{keyID: "scenario://key/unknown"}, {keyID: "scenario://key/first"}]}
  - name: install
    commit: {fixture: settings, signedBy: first}
  - name: manual-sync
    sync: {}
  - name: judged
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}]}
variants:
  - name: signed
    summary: Any of the project's keys will do, and each new commit is checked.
    insert:
      judged:
        - {name: unsigned, commit: {patch: [{ref: ConfigMap/settings, merge: {data: {release: two}}}]}}
        - {name: refused, eventually: {app: {condition: ComparisonError, message: &unsigned "is not signed|unsigned"}}}
  - name: other-key
    summary: A key that Argo CD has, but that the project does not name, is refused.
    steps:
      - {name: install, commit: {fixture: settings, signedBy: second}}
      - {name: judged, eventually: {app: {operation: Error, message: "not allowed|unallowed key"}, resources: &unsynced [{ref: ConfigMap/settings, absent: true}]}}
  - name: unknown-key
    summary: So is a key that the project names, but that Argo CD does not have.
    steps:
      - {name: install, commit: {fixture: settings, signedBy: unknown}}
      - {name: judged, eventually: {app: {operation: Error, message: "verification result was invalid|not in keyring"}, resources: *unsynced}}
  - name: lightweight-tag
    summary: For a lightweight tag, the commit's signature counts.
    application: &tagged {spec: {source: {targetRevision: v1}}}
    steps:
      - {name: install, commit: {fixture: settings, signedBy: first, tag: v1}}
  - name: signed-tag
    summary: For an annotated tag, only the tag's own signature counts.
    application: *tagged
    steps:
      - {name: install, commit: {fixture: settings, tag: v1, annotated: true, tagSignedBy: first}}
    known:
      - cause: defect
        argocd: "<2.13.6 || >=2.14.0 <2.14.8 || >=3.0.0 <3.0.21"
        read: true
        failsAt: judged
        matching: {app: {operation: Error, message: is not signed}}
        symptom: A sync names the tag's commit, and is refused since that has no signature.
        advice: Upgrade to the latest patch of 2.13 or later.
        link: https://github.com/argoproj/argo-cd/pull/21771
  - name: unsigned-tag
    application: *tagged
    steps:
      - {name: install, commit: {fixture: settings, signedBy: first, tag: v1, annotated: true}}
      - &refused {name: judged, eventually: {app: {operation: Error, message: *unsigned}, resources: *unsynced}}
  - name: chart
    summary: A chart from a Helm repository cannot be signed, so it is refused too.
    application: {spec: {source: {repoURL: "scenario://helm", chart: unsigned, targetRevision: 1.0.0}}}
    steps:
      - name: install
        commit:
          repo: helm
          files:
            unsigned/Chart.yaml: "apiVersion: v2\nname: unsigned\nversion: 1.0.0"
            unsigned/templates/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
      - *refused
    known:
      - cause: change
        argocd: ">=3.5.0"
        failsAt: judged
        matching: {app: {operation: Succeeded}}
        symptom: Only Git sources are checked.
  - name: turned-off
    summary: With ARGOCD_GPG_ENABLED false in the controller, the keys are not enforced.
    settings: {controllerEnv: {ARGOCD_GPG_ENABLED: "false"}}
    steps:
      - {name: install, commit: {fixture: settings}}
    known:
      - cause: change
        argocd: ">=3.5.0"
        failsAt: judged
        matching: {app: {operation: Error, message: unsigned}}
        symptom: The repo-server judges signatures, whatever the controller's variable says.
        advice: Set the variable in the repo-server too.
