apiVersion: argocd-conformance/v1
kind: Scenario
name: repository-keys
summary: Argo CD reads a repository with the SSH key or the client certificate of a Secret.
labels: [sources]
features: [repository-keys-and-certificates]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit: {repo: keyed, fixture: settings}
  - name: install
    commit:
      manifests:
        - &secret
          apiVersion: v1
          kind: Secret
          metadata: {name: keyed, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: {url: "scenario://ssh/keyed"}
          data: {sshPrivateKey: "scenario://client-key"}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: use-it
    editApp: {merge: {spec: {source: {repoURL: "scenario://ssh/keyed"}}}}
  - name: outcome
    eventually: {resources: [{ref: ConfigMap/settings}]}
variants:
  - name: ssh
    summary: The host's key is in argocd-ssh-known-hosts-cm, with its port.
    features: [repository-keys-and-certificates, repository-known-hosts]
  - name: ssh-template
    summary: A template gives its key to a repository that has no Secret.
    features: &template-features [repository-keys-and-certificates, repository-credential-templates]
    patches:
      install: &as-template [{ref: Secret/keyed, jq: '.metadata.labels[] = "repo-creds"'}]
  - name: ssh-without-key
    control: true
    patches:
      install: &without-key [{ref: Secret/keyed, merge: {data: null}}]
    steps:
      - {name: outcome, eventually: {app: {sync: Unknown, message: SSH agent requested}, resources: &unread [{ref: ConfigMap/settings, absent: true}]}}
  - name: unknown-host
    control: true
    features: [repository-known-hosts]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: &unknown {url: "scenario://untrusted-ssh/keyed"}}]}}
      - &use-unknown {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://untrusted-ssh/keyed"}}}}}
      - {name: outcome, eventually: {app: {sync: Unknown, message: "knownhosts: key is unknown"}, resources: *unread}}
  - name: insecure-host
    features: [repository-known-hosts]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *unknown, insecure: "true"}}]}}
      - *use-unknown
  - name: certificate
    steps:
      - &declare-certificate
        name: install
        commit:
          manifests:
            - &mutual
              <<: *secret
              stringData: {url: "scenario://mutual/keyed", username: us3r, password: unasked-k3y}
              data: {tlsClientCertData: "scenario://client-certificate", tlsClientCertKey: "scenario://client-key"}
      - &use-mutual {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://mutual/keyed"}}}}}
  - name: certificate-template
    features: *template-features
    steps: [*declare-certificate, *use-mutual]
    patches: {install: *as-template}
  - name: certificate-alone
    summary: The certificate needs no password beside it.
    steps: [*declare-certificate, *use-mutual]
    patches:
      install: [{ref: Secret/keyed, merge: {stringData: {username: null, password: null}}}]
    known:
      - cause: defect
        failsAt: outcome
        matching: {app: {message: &no-certificate "tls: certificate required"}, resources: *unread}
        symptom: Argo CD shows a Git server the client certificate only if the Secret has a password too.
        advice: Add any user and password to the Secret.
  - name: without-certificate
    control: true
    steps:
      - *declare-certificate
      - *use-mutual
      - {name: outcome, eventually: {app: {sync: Unknown, message: *no-certificate}, resources: *unread}}
    patches: {install: *without-key}
  - name: helm-certificate
    steps:
      - name: publish
        commit:
          repo: helm
          files:
            keyed/Chart.yaml: "apiVersion: v2\nname: keyed\nversion: 1.0.0"
            keyed/templates/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
      - {name: install, commit: {manifests: [{<<: *mutual, stringData: {type: helm, name: keyed, url: "scenario://mutual/helm"}}]}}
      - {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://mutual/helm", path: null, chart: keyed, targetRevision: 1.*}}}}}
