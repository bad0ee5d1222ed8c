apiVersion: argocd-conformance/v1
kind: Scenario
name: set-github-installation
summary: If a GitHub App's Secret names no installation, both generators look up that of their organisation.
labels: [application-sets]
features: [set-github-app]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: provider
    commit:
      repo: web
      files:
        api/v3/app/installations.json: '[{"id": 70021, "account": {"login": "other"}}, {"id": 70022, "account": {"login": "Acme"}}]'
        app/installations/70022/access_tokens.json: '{"token": "installed-k3y", "expires_at": "2099-01-01T00:00:00Z"}'
        api/v3/repos/acme/shop/pulls.json: '[{"number": 1, "title": "", "user": {"login": ""}, "head": {"ref": "pull", "sha": "1"}, "base": {"ref": "main"}}]'
        api/v3/orgs/acme/repos.json: '[{"name": "shop", "owner": {"login": "acme"}, "default_branch": "trunk"}]'
        api/v3/repos/acme/shop/branches/trunk.json: '{"name": "trunk"}'
  # Helm makes up a private key, so that this file need not hold one.
  - name: install
    commit:
      files:
        Chart.yaml: '{apiVersion: v2, name: github-installation, version: 1.0.0}'
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        templates/secret.yaml: |
          apiVersion: v1
          kind: Secret
          metadata:
            name: github-installation
            namespace: argocd
            labels: {argocd.argoproj.io/secret-type: repo-creds}
          data:
            githubAppPrivateKey: {{ (genCA "unused" 1).Key | b64enc }}
          stringData: {url: "scenario://web", githubAppID: "70020"}
  - name: installed
    eventually: {resources: [{ref: Secret/github-installation, namespace: argocd}]}
  - name: create
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: github-installation}
          spec:
            generators:
              - pullRequest: {github: {api: "scenario://web", owner: acme, repo: shop, appSecretName: github-installation}}
              - scmProvider: {github: {api: "scenario://web", organization: acme, appSecretName: github-installation}}
            template: {metadata: {name: 'github-installation-{{branch}}'}, spec: {source: {path: app}}}
  - name: generated
    eventually:
      resources: [{ref: Application/github-installation-pull}, {ref: Application/github-installation-trunk}]
known:
  - cause: change
    argocd: "<3.3.0"
    failsAt: generated
    matching:
      resources:
        - {ref: Application/github-installation-pull, absent: true}
        - {ref: ApplicationSet/github-installation, path: '[.status.conditions[].message] | join(" ")', matches: could not refresh installation id 0}
    symptom: The installation is not looked up, so the generator gets no token.
    advice: Add `githubAppInstallationID` to the Secret.
    link: https://github.com/argoproj/argo-cd/pull/25374
