apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-pass-credentials
summary: A Helm repository's credentials go to another host that serves its archives only if the source says so.
labels: [helm]
features: [helm-pass-credentials]
application:
  spec: {source: {helm: {passCredentials: true}}, syncPolicy: {automated: {}}}
steps:
  - name: declare-repository
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: mirrored, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: {type: helm, name: m1rrored, url: "scenario://helm/mirrored", username: us3r, password: mirror-k3y}
  - name: publish
    commit: {repo: helm, password: mirror-k3y, files: {Chart.yaml: "{apiVersion: v2, name: part, version: 1.0.0}", templates/part.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: part}"}}
  - name: install
    commit:
      files: {Chart.yaml: '{apiVersion: v2, name: parent, version: 0.1.0, dependencies: [{name: part, version: 1.0.0, repository: "@m1rrored"}]}'}
  - name: outcome
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: {ref: ConfigMap/part}}
variants:
  - name: dependency
    summary: With passCredentials, a dependency's archive is fetched.
  - name: dependency-withheld
    summary: Without it, the other host gets no password.
    control: true
    application: {spec: {source: {helm: null}}}
    steps:
      - &refused {name: outcome, eventually: {app: {sync: Unknown, condition: ComparisonError, message: part-1.0.0.tgz.*401 Unauthorized}}}
  - name: chart
    summary: With passCredentials, the archive of the source's own chart is fetched.
    application:
      metadata: {annotations: {argocd-conformance/unlisted: 1.0.0}}
      spec: {source: &published {repoURL: "scenario://helm/mirrored", chart: part, targetRevision: 1.0.0}}
    omit: [install]
    # The next variant shows that Helm needs no flag for this, so look for the flag in the error of a failed download.
    insert:
      outcome:
        - {name: serve-index, commit: {repo: web, files: {index.yaml: "{apiVersion: v1, entries: {part: [{name: part, version: 1.0.0, urls: [lost.tgz]}]}}"}}}
        - {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://web"}}}}}
        - {name: flag-given, eventually: {app: {condition: ComparisonError, message: helm pull .*--pass-credentials}}}
  - name: chart-withheld
    summary: Without it, the other host gets no password for that either.
    application: {spec: {source: {<<: *published, helm: null}}}
    omit: [install]
    steps: [*refused]
    known:
      - cause: defect
        failsAt: outcome
        matching: {app: {sync: Synced}, resources: {ref: ConfigMap/part}}
        symptom: Argo CD runs helm pull --repo, which sends the credentials to whichever host the index names, with or without the flag.
        advice: Give credentials only for repositories whose index you trust, or use the chart as a dependency of one in Git.
