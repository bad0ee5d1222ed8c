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
            {{- if not .Values.discover }}
            githubAppInstallationID: "80022"
            {{- end }}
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
  - name: github-app-before-template
    summary: A repository that has such a key gets no password from a template.
    features: [repository-token-exchange, repository-credential-templates]
    insert:
      provider:
        - name: add-template
          apply:
            manifests:
              - apiVersion: v1
                kind: Secret
                metadata: {name: token-exchange-template, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repo-creds}}
                stringData: {url: "scenario://private", username: us3r, password: wrong-k3y}
  - name: github-app-discovery
    summary: Without an installation's ID, the token is asked of the installation of the repository's owner.
    features: [repository-installation-discovery]
    application: {spec: {source: {helm: {valuesObject: {discover: true}}}, info: &address [{name: address, value: "scenario://private"}]}}
    # No owner of a real repository is known beforehand. So the address is made up, and the error shows which token was asked for.
    insert: &owned
      provider:
        - name: installations
          commit: {repo: web, files: {api/v3/app/installations.json: '[{"id": 80031, "account": {"login": "first"}}, {"id": 80032, "account": {"login": "Acme"}}, {"id": 80033, "account": {"login": "last"}}]'}}
      installed:
        - {name: stop-syncing, editApp: {merge: {spec: {syncPolicy: null}}}}
        - name: give-owner
          edit: {ref: Secret/token-exchange, namespace: argocd, jq: '.stringData.url = (.data.url | @base64d | sub("/[^/]+/(?<name>[^/]+)$"; "/acme/\(.name)"))'}
    steps:
      - &use-owned
        name: use-it
        editApp: {jq: 'del(.spec.source.helm) | .spec.source.repoURL = (.spec.info[0].value | sub("/[^/]+/(?<name>[^/]+)$"; "/acme/\(.name)"))'}
      - {name: read, eventually: {app: {condition: ComparisonError, message: installation id 80032}}}
    known:
      - cause: defect
        argocd: "<3.3.6"
        failsAt: read
        matching: {app: {condition: ComparisonError, message: installation id 80033}}
        symptom: The last installation that GitHub lists is taken for the owner's, so an App with several installations asks for the wrong token.
        advice: Set githubAppInstallationID, or upgrade to 3.3.6 or later.
        link: https://github.com/argoproj/argo-cd/pull/26969
  - name: github-app-given-installation
    summary: With an ID, that installation gives the token, so the error is only that no such repository exists.
    features: [repository-installation-discovery]
    control: true
    application: {spec: {info: *address}}
    insert: *owned
    steps:
      - *use-owned
      - {name: read, eventually: {app: {condition: ComparisonError, message: repository not found}}}
  - name: google-account
    summary: A Google service account's key gets a token from the address that it names.
    application: {spec: {source: {helm: {valuesObject: {google: true}}}}}
  - name: google-account-template
    summary: A credential template can hold that key too.
    features: [repository-credential-templates]
    application: {spec: {source: {helm: {valuesObject: {google: true, type: repo-creds, url: "scenario://repo"}}}}}
