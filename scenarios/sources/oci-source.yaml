apiVersion: argocd-conformance/v1
kind: Scenario
name: oci-source
summary: An app deploys the files of an image in an OCI registry.
labels: [sources]
features: [oci-source]
application:
  spec:
    source: {repoURL: "scenario://oci/image", targetRevision: 1.0.0}
    syncPolicy: {automated: {}}
steps:
  - name: publish
    commit: &publish {repo: image, fixture: settings, tag: 1.0.0}
  - name: deployed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: &release {ref: &settings ConfigMap/settings, path: .data.release, equals: one}
  - name: next
    commit: &next {repo: image, tag: 1.1.0, patch: {ref: *settings, merge: {data: {release: two}}}}
  - name: look
    refresh: {}
  - name: outcome
    eventually: {app: *synced, resources: {<<: *release, equals: two}}
variants:
  - name: fixed
    summary: A tag holds the app at its image, whatever is pushed later.
    control: true
    features: [oci-source, oci-limits]
    steps:
      - {name: outcome, consistently: {app: *synced, resources: *release}}
  - name: moved
    summary: The app follows a tag that is moved. Its revision is the image's digest.
    steps:
      - {name: next, commit: {<<: *next, tag: 1.0.0}}
    insert:
      outcome: [{name: by-digest, eventually: {resources: {ref: Application, path: .status.sync.revision, matches: "^sha256:[0-9a-f]{64}$"}}}]
  - name: digest
    summary: A digest holds the app at its image, even if the tag is moved.
    steps:
      - {name: next, commit: {<<: *next, tag: 1.0.0}}
      - {name: look, refresh: {hard: true}}
      - {name: outcome, eventually: {app: *synced, resources: [*release, {ref: Application, path: .status.sync.revision == .spec.source.targetRevision, equals: true}]}}
    insert:
      deployed: [{name: pin, editApp: {jq: .spec.source.targetRevision = .status.sync.revision}}]
  - name: range
    summary: A range gives the highest tag within it.
    application: {spec: {source: {targetRevision: 1.*}}}
    insert:
      next: [{name: major, commit: {repo: image, tag: 2.0.0, patch: {ref: *settings, merge: {data: {release: three}}}}}]
  - name: path
    summary: The path chooses a folder of the image, whose tool is detected as in Git.
    application: {spec: {source: {path: inner}}}
    omit: [next, look, outcome]
    steps:
      - {name: publish, commit: {<<: *publish, into: inner}}
    insert:
      deployed:
        - {name: add-overlay, commit: {repo: image, tag: 1.1.0, files: {overlay/kustomization.yaml: "configMapGenerator: [{name: generated, options: {disableNameSuffixHash: true}}]"}}}
        - {name: use-overlay, editApp: {merge: {spec: {source: {path: overlay, targetRevision: 1.1.0}}}}}
        - {name: kustomized, eventually: {resources: {ref: ConfigMap/generated}}}
  - name: chart
    summary: An image that is a Helm chart is rendered with the source's values.
    application: {spec: {source: {repoURL: "scenario://oci/helm/tiny", helm: {valuesObject: {release: one}}}}}
    omit: [next, look, outcome]
    steps:
      - name: publish
        commit: &chart
          repo: helm
          files:
            tiny/Chart.yaml: "apiVersion: v2\nname: tiny\nversion: 1.0.0"
            tiny/templates/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\ndata: {release: {{ .Values.release }}}"
  - name: private
    summary: A Secret of the type oci gives a user and a password.
    omit: [next, look, outcome]
    steps:
      - {name: publish, commit: {<<: *publish, password: im4ge-k3y}}
    insert:
      publish:
        - {name: locked-out, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "credential not found"}}}
        - name: add-credentials
          apply:
            manifests:
              - apiVersion: v1
                kind: Secret
                metadata: {name: image, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
                stringData: {type: oci, url: "scenario://oci/image", username: pull3r, password: im4ge-k3y}
        - {name: try-again, refresh: {}}
  - name: template
    summary: A credential template of the type oci gives them too, for the list of tags as well.
    features: [oci-source, repository-credential-templates]
    application: {spec: {source: {targetRevision: 1.*}}}
    omit: [next, look, outcome]
    steps:
      - {name: publish, commit: {<<: *publish, password: im4ge-k3y}}
    insert:
      publish:
        - name: add-template
          apply:
            manifests:
              - apiVersion: v1
                kind: Secret
                metadata: {name: image-template, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repo-creds}}
                stringData: {type: oci, url: "scenario://oci/image", username: pull3r, password: im4ge-k3y}
        - {name: try-again, refresh: {}}
  - name: media-type
    summary: A layer of a type that is not listed is refused, and one of any listed type is not.
    features: [oci-limits]
    settings: {params: {reposerver.oci.layer.media.types: "application/vnd.example.v1.tar,application/vnd.cncf.helm.chart.content.v1.tar+gzip"}}
    omit: [next, look, outcome]
    steps:
      - {name: deployed, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "not in the list of allowed media types"}}}
    insert:
      deployed:
        - {name: publish-chart, commit: *chart}
        - {name: use-chart, editApp: {merge: {spec: {source: {repoURL: "scenario://oci/helm/tiny", helm: {valuesObject: {release: one}}}}}}}
        - {name: accepted, eventually: {app: *synced, resources: *release}}
  - name: size
    summary: An image that is larger than allowed when unpacked is refused.
    features: [oci-limits]
    settings: {params: {reposerver.oci.manifest.max.extracted.size: "100"}}
    omit: [next, look, outcome]
    steps:
      - {name: deployed, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "cannot extract contents of oci image"}}}
  - name: size-unlimited
    summary: Another parameter turns that limit off.
    features: [oci-limits]
    settings: {params: {reposerver.oci.manifest.max.extracted.size: "100", reposerver.disable.oci.manifest.max.extracted.size: "true"}}
    omit: [next, look, outcome]
