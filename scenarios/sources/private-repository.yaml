apiVersion: argocd-conformance/v1
kind: Scenario
name: private-repository
summary: Argo CD reads a repository that has a password with the credentials of a Secret.
labels: [sources]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: publish
    commit: {repo: private, password: right-k3y, fixture: settings}
  - name: install
    commit:
      manifests:
        - &secret
          apiVersion: v1
          kind: Secret
          metadata: {name: private, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
          stringData: &right {url: "scenario://private", username: us3r, password: right-k3y}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: use-it
    editApp: {merge: {spec: {source: {repoURL: "scenario://private"}}}}
  - name: outcome
    eventually: {resources: [{ref: ConfigMap/settings}]}
variants:
  - name: password
    summary: A repository's Secret gives a user and a password.
    features: [private-repositories]
  - name: other-spelling
    summary: The Secret is found although the source leaves .git off the address.
    features: [private-repositories]
    # An address in an expression is replaced only in its result, so the real one is read from the Application.
    application: {spec: {info: [{name: address, value: "scenario://private"}]}}
    steps:
      - {name: use-it, editApp: {jq: '.spec.source.repoURL = (.spec.info[0].value | rtrimstr(".git"))'}}
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/settings}, {ref: Application, path: .spec.source.repoURL, matches: private$}]}}
  - name: other-address
    summary: A repository's Secret is not used for another repository, even one whose address begins with its own. Nor is a template for a longer address or for a later part of it, or a Secret without the label.
    control: true
    features: [private-repositories, repository-bearer-token, repository-credential-templates, repository-token-exchange]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *secret, stringData: &shorter {<<: *right, url: "scenario://repo"}}
            - {<<: *secret, metadata: {name: private-unlabelled, namespace: argocd}}
            - <<: *secret
              metadata: {name: private-too-long, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repo-creds}}
              stringData: {<<: *right, url: "scenario://private/moved"}
            - <<: *secret
              metadata: {name: private-within, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repo-creds}}
              stringData: {<<: *right, url: -private}
      - &refused
        name: outcome
        eventually:
          app: {sync: Unknown, condition: ComparisonError, message: "(?i)authentication required"}
          resources: [{ref: ConfigMap/settings, absent: true}]
  - name: bearer-token
    summary: Or it gives a token.
    features: [repository-bearer-token]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {url: "scenario://private", bearerToken: right-k3y}}]}}
  - name: template
    summary: A credential template serves every repository whose address begins with its own.
    features: [repository-credential-templates]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, metadata: &template {name: private-template, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repo-creds}}, stringData: *shorter}]}}
  - name: template-for-declared
    summary: It also serves a repository whose own Secret has no credentials.
    features: [repository-credential-templates]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, metadata: *template, stringData: *shorter}, {<<: *secret, stringData: {url: "scenario://private"}}]}}
  - name: template-not-for-user
    summary: It does not serve one whose Secret has a user, even without a password.
    features: [repository-credential-templates]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, metadata: *template, stringData: {<<: *shorter, type: git}}, {<<: *secret, stringData: {url: "scenario://private", username: us3r}}]}}
      - *refused
  - name: template-not-for-password
    summary: Nor one whose Secret has only a password, which the template's token would displace.
    features: [repository-credential-templates]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *secret, metadata: *template, stringData: {url: "scenario://repo", bearerToken: wrong-k3y}}
            - {<<: *secret, stringData: {url: "scenario://private", password: right-k3y}}
  - name: template-not-for-key
    summary: Nor one whose Secret has only an SSH key, even if that is unreadable.
    features: [repository-credential-templates]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, metadata: *template, stringData: *shorter}, {<<: *secret, stringData: {url: "scenario://private", sshPrivateKey: n0t-a-key}}]}}
      - {name: outcome, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "ssh: no key found"}}}
  - name: template-with-token
    summary: A template can give a token too.
    features: [repository-credential-templates, repository-bearer-token]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, metadata: *template, stringData: {url: "scenario://repo", bearerToken: right-k3y}}]}}
  - name: longest-template
    summary: Of several templates the longest wins, wherever it stands among them.
    features: [repository-credential-templates]
    steps:
      - name: install
        commit:
          manifests:
            - &wrong-template {<<: *secret, metadata: *template, stringData: {<<: *shorter, password: wrong-k3y}}
            - {<<: *secret, metadata: {<<: *template, name: private-longer}}
            - {<<: *wrong-template, metadata: {<<: *template, name: private-another}}
  - name: own-before-template
    summary: A repository's own credentials win over a template's.
    features: [repository-credential-templates]
    steps:
      - {name: install, commit: {manifests: [*wrong-template, *secret]}}
  - name: of-another-project
    summary: The credentials of a project's repository are not used for an app of another project.
    features: [project-scoped-credentials]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *right, project: private-team}}]}}
      - *refused
  - name: of-its-project
    summary: They are used for its own apps.
    control: true
    features: [project-scoped-credentials]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *right, project: default}}]}}
  - name: project-before-default
    summary: They win over the credentials that belong to no project.
    features: [project-scoped-credentials]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *secret, stringData: {<<: *right, password: wrong-k3y}}
            - {<<: *secret, metadata: {name: private-scoped, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}, stringData: {<<: *right, project: default}}
  - name: default-beside-project
    summary: Those of no project still serve the other projects.
    features: [project-scoped-credentials]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *secret, stringData: {<<: *right, password: wrong-k3y, project: private-team}}
            - {<<: *secret, metadata: {name: private-unscoped, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}}
  - name: later-source
    summary: Each of several sources is read with its own credentials, and so are the values that a chart takes from one.
    features: [private-repositories, multiple-sources-ref]
    steps: &values-from-private
      - {name: publish, commit: {repo: private, password: right-k3y, files: {prod.yaml: "greeting: howdy"}}}
      - name: use-it
        editApp: {jq: '.spec.sources = [.spec.source, .spec.source + {path: "chart", helm: {valueFiles: ["$kept/prod.yaml"]}}, {repoURL: "scenario://private", ref: "kept"}]'}
      - {name: outcome, eventually: {resources: {ref: ConfigMap/settings, path: .data.greeting, equals: howdy}}}
    insert: &add-chart
      install: [{name: add-chart, commit: {into: chart, fixture: chart}}]
  - name: values-of-its-project
    summary: Those values are read with the credentials of the app's project too.
    features: [project-scoped-credentials, multiple-sources-ref]
    steps: *values-from-private
    insert: *add-chart
    patches:
      install: [{ref: Secret/private, merge: {stringData: {project: default}}}]
  - name: redirect
    summary: A redirect to a repository is not followed.
    features: [source-repository]
    steps:
      - {name: publish, commit: {repo: private, fixture: settings}}
      - {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://private/moved"}}}}}
      - {name: outcome, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "status code: 301"}}}
  - name: submodule
    summary: A submodule is fetched with the credentials of the repository that holds it.
    features: [git-submodules]
    application: {spec: {source: {directory: {recurse: true}}}}
    steps:
      - {name: publish, commit: {repo: library, password: right-k3y, fixture: settings}}
    insert: &link
      publish:
        - name: link
          commit:
            repo: private
            password: right-k3y
            files: {.gitmodules: "[submodule \"library\"]\npath = library\nurl = scenario://library\n"}
            submodules: {library: "scenario://commit/publish"}
  - name: submodule-with-other-password
    summary: The Secret of the submodule's own repository is not used.
    features: [git-submodules]
    application: {spec: {source: {directory: {recurse: true}}}}
    steps:
      - {name: publish, commit: {repo: library, password: library-k3y, fixture: settings}}
      - name: install
        commit:
          manifests:
            - *secret
            - {<<: *secret, metadata: {name: private-library, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}, stringData: {<<: *right, url: "scenario://library", password: library-k3y}}
      - {name: outcome, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "(?i)authentication failed"}}}
    insert: *link
  - name: helm-repository
    summary: A Helm repository's Secret gives a user and a password too, also for the index in which a range is looked up.
    features: [private-repositories]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *right, type: helm, name: private, url: "scenario://helm"}}]}}
      - &publish-chart
        name: publish
        commit:
          repo: helm
          password: right-k3y
          files:
            private/Chart.yaml: "apiVersion: v2\nname: private\nversion: 1.0.0"
            private/templates/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
      - &use-chart
        name: use-it
        editApp: {merge: {spec: {source: {repoURL: "scenario://helm", path: null, chart: private, targetRevision: 1.0.0}}}}
    insert:
      outcome:
        - {name: publish-next, commit: {repo: helm, patch: {file: private/Chart.yaml, merge: {version: 1.1.0}}}}
        - {name: use-range, editApp: {merge: {spec: {source: {targetRevision: 1.*}}}}}
        - {name: looked-up, eventually: {resources: {ref: Application, path: .status.sync.revision, equals: 1.1.0}}}
  - name: helm-of-its-project
    summary: A project's credentials for a Helm repository win over those that belong to no project too.
    features: [project-scoped-credentials]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *secret, stringData: &charts {<<: *right, type: helm, name: private, url: "scenario://helm", password: wrong-k3y}}
            - {<<: *secret, metadata: {name: private-scoped, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}, stringData: {<<: *charts, password: right-k3y, project: default}}
      - *publish-chart
      - *use-chart
  - name: helm-template
    summary: A credential template serves a Helm repository too.
    features: [repository-credential-templates]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, metadata: *template, stringData: {<<: *shorter, type: helm}}]}}
      - *publish-chart
      - *use-chart
  - name: proxy
    summary: A repository is reached through its proxy, which here refuses every connection.
    features: [repository-proxy]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: &proxy {url: "http://0.0.0.0:1/private.git", proxy: "http://127.0.0.1:2"}}]}}
      # No proxy is ever used for 127.0.0.1. This address is the same machine.
      - &unreachable {name: use-it, editApp: {merge: {spec: {source: {repoURL: "http://0.0.0.0:1/private.git"}}}}}
      - {name: outcome, eventually: {app: {condition: ComparisonError, message: "proxyconnect tcp: dial tcp 127.0.0.1:2"}}}
  - name: no-proxy
    summary: The hosts in noProxy are reached directly.
    features: [repository-no-proxy]
    steps:
      - {name: install, commit: {manifests: [{<<: *secret, stringData: {<<: *proxy, noProxy: 0.0.0.0/32}}]}}
      - *unreachable
      - &direct {name: outcome, eventually: {app: {condition: ComparisonError, message: "dial tcp 0.0.0.0:1"}}}
  - name: direct
    summary: So is a repository without a proxy.
    control: true
    features: [repository-proxy, repository-no-proxy]
    steps: [*unreachable, *direct]
