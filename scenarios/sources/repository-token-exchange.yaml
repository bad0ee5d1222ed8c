apiVersion: argocd-conformance/v1
kind: Scenario
name: repository-token-exchange
summary: A repository is read with the token that its provider gives in exchange for the key in a Secret.
labels: [sources]
features: [repository-token-exchange]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - {name: publish, commit: {repo: private, password: granted-k3y, fixture: settings}}
  - name: provider
    commit:
      repo: web
      files:
        api/v3/app/installations/80022/access_tokens.json: '{"token": "granted-k3y", "expires_at": "2099-01-01T00:00:00Z"}'
        oauth/token.json: '{"access_token": "granted-k3y", "token_type": "Bearer", "expires_in": 3600}'
  # Helm makes up a private key, so that this file need not hold one.
  - name: install
    commit:
      files:
        Chart.yaml: "{apiVersion: v2, name: token-exchange, version: 1.0.0}"
        values.yaml: '{type: repository, url: "scenario://private", google: false}'
        templates/secret.yaml: |
          {{- $key := (genCA "unused" 1).Key }}
          apiVersion: v1
          kind: Secret
          metadata:
            name: token-exchange
            namespace: argocd
            labels: {argocd.argoproj.io/secret-type: {{ .Values.type }} }
          stringData:
            url: {{ .Values.url }}
            {{- if .Values.google }}
            gcpServiceAccountKey: {{ dict "type" "service_account" "client_email" "r3ader@example.com" "private_key" $key "token_uri" "scenario://web/oauth/token" | toJson | quote }}
            {{- else }}
            githubAppID: "80021"
            githubAppInstallationID: "80022"
            githubAppEnterpriseBaseUrl: "scenario://web/api/v3"
            githubAppPrivateKey: {{ quote $key }}
            {{- end }}
  - {name: installed, eventually: {resources: {ref: Secret/token-exchange, namespace: argocd}}}
  - {name: use-it, editApp: {merge: {spec: {source: {repoURL: "scenario://private", helm: null}}}}}
  - {name: read, eventually: {resources: {ref: ConfigMap/settings}}}
variants:
  - name: github-app
    summary: A GitHub App's key gets the token of its installation from the given API.
  - name: github-app-template
    summary: A credential template can hold that key.
    features: [repository-credential-templates]
    application: {spec: {source: {helm: {valuesObject: {type: repo-creds, url: "scenario://repo"}}}}}
  - name: google-account
    summary: A Google service account's key gets a token from the address that it names.
    application: {spec: {source: {helm: {valuesObject: {google: true}}}}}
  - name: google-account-template
    summary: A credential template can hold that key too.
    features: [repository-credential-templates]
    application: {spec: {source: {helm: {valuesObject: {google: true, type: repo-creds, url: "scenario://repo"}}}}}
