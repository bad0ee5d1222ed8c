apiVersion: argocd-conformance/v1
kind: Scenario
name: set-github-app
summary: A generator that names a GitHub App's Secret asks for that installation's token, and fails once it gets none.
labels: [application-sets]
features: [set-github-app]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: provider
    commit:
      repo: web
      files:
        app/installations/70012/access_tokens.json: '{"token": "installed-k3y", "expires_at": "2099-01-01T00:00:00Z"}'
        api/v3/repos/acme/shop/pulls.json: |
          [{"number": 1, "title": "", "user": {"login": ""}, "head": {"ref": "pull", "sha": "1"}, "base": {"ref": "main"}, "labels": [{"name": "preview"}]},
           {"number": 2, "title": "", "user": {"login": ""}, "head": {"ref": "unlabelled", "sha": "2"}, "base": {"ref": "main"}}]
        api/v3/orgs/acme/repos.json: '[{"name": "shop", "owner": {"login": "acme"}, "default_branch": "trunk"}]'
        api/v3/repos/acme/shop/branches.json: '[{"name": "scm"}]'
        api/v3/repos/acme/shop/branches/trunk.json: '{"name": "trunk"}'
  # Helm makes up a private key, so that this file need not hold one.
  - name: install
    commit:
      files:
        Chart.yaml: '{apiVersion: v2, name: github-app, version: 1.0.0}'
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        templates/secret.yaml: |
          apiVersion: v1
          kind: Secret
          metadata:
            name: github-app
            namespace: argocd
            labels: {argocd.argoproj.io/secret-type: repo-creds}
          data:
            githubAppPrivateKey: {{ (genCA "unused" 1).Key | b64enc }}
          stringData: {url: "scenario://web", githubAppID: "70011", githubAppInstallationID: "70012"}
  - name: installed
    eventually: {resources: [{ref: Secret/github-app, namespace: argocd}]}
  - name: create
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: github-app-pulls}
          spec:
            generators: [{pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop, labels: [preview], appSecretName: github-app}}}]
            template: &template {metadata: {name: 'github-app-{{branch}}'}, spec: {source: {path: app}}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: github-app-repos}
          spec:
            generators:
              - scmProvider: {github: {api: "scenario://web", organization: acme, allBranches: true, appSecretName: github-app}}
              # The app takes the place of a token, which is then not even read.
              - scmProvider: {github: {api: "scenario://web", organization: acme, appSecretName: github-app, tokenRef: &unread {secretName: missing, key: none}}}
              - pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop, labels: [other], appSecretName: github-app, tokenRef: *unread}}
            template: *template
  - name: generated
    eventually:
      resources:
        - {ref: Application/github-app-pull}
        - {ref: Application/github-app-scm}
        - {ref: Application/github-app-trunk}
        - {ref: Application.argoproj.io, count: 3}
        - {ref: ApplicationSet/github-app-pulls, path: '[.status.resources[].name]', equals: [github-app-pull]}
  - name: uninstall
    commit: {repo: web, remove: app}
  - name: refused
    eventually:
      resources:
        - &error {ref: ApplicationSet/github-app-pulls, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: could not refresh installation}
        - {<<: *error, ref: ApplicationSet/github-app-repos}
