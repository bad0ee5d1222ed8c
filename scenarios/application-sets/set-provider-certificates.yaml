apiVersion: argocd-conformance/v1
kind: Scenario
name: set-provider-certificates
summary: A generator asks a Git provider over HTTPS only if it trusts the certificate, or is told not to check it.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: provider
    commit:
      repo: web
      files:
        api/v4/groups/acme/projects.json: '[]'
        api/v4/projects/7/merge_requests.json: '[]'
        api/v1/version.json: '{"version": "1.22.0"}'
        api/v1/orgs/acme/repos.json: '[]'
        api/v1/repos/acme/shop/pulls.json: '[]'
        rest/api/1.0/projects/acme/repos.json: &none '{"isLastPage": true, "values": []}'
        rest/api/1.0/projects/acme/repos/shop/pull-requests.json: *none
  - name: install
    commit:
      manifests:
        - &set
          apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: secure-gitlab}
          spec: {template: &never {metadata: {name: secure-never}, spec: {source: {}}}, generators: [{scmProvider: {gitlab: {api: &api "scenario://https/web", group: acme}}}]}
        - <<: *set
          metadata: {name: secure-gitlab-pulls}
          spec: {template: *never, generators: [{pullRequest: {gitlab: {api: *api, project: "7"}}}]}
        - <<: *set
          metadata: {name: secure-gitea}
          spec: {template: *never, generators: [{scmProvider: {gitea: {api: *api, owner: acme}}}]}
        - <<: *set
          metadata: {name: secure-gitea-pulls}
          spec: {template: *never, generators: [{pullRequest: {gitea: {api: *api, owner: acme, repo: shop}}}]}
        - <<: *set
          metadata: {name: secure-server}
          spec: {template: *never, generators: [{scmProvider: {bitbucketServer: {api: *api, project: acme}}}]}
        - <<: *set
          metadata: {name: secure-server-pulls}
          spec: {template: *never, generators: [{pullRequest: {bitbucketServer: {api: *api, project: acme, repo: shop}}}]}
  - name: outcome
    eventually:
      resources:
        - {ref: ApplicationSet, count: 6}
        - {ref: ApplicationSet, path: '[.status.conditions[].message] | join(" ")', matches: "x509: certificate signed by unknown authority"}
variants:
  - name: unknown
    summary: By default a self-signed certificate is refused, even one that is trusted for repositories.
    control: true
    features: [set-provider-insecure, set-provider-certificates]
  - name: insecure
    summary: With insecure, that of GitLab or Gitea is not checked.
    features: [set-provider-insecure]
    patches:
      install:
        - &insecure {ref: ApplicationSet/secure-gitlab, jq: '.spec.generators[0][][].insecure = true'}
        - {<<: *insecure, ref: ApplicationSet/secure-gitlab-pulls}
        - {<<: *insecure, ref: ApplicationSet/secure-gitea}
        - {<<: *insecure, ref: ApplicationSet/secure-gitea-pulls}
    steps:
      - name: outcome
        eventually:
          resources:
            - &gitlab {ref: ApplicationSet/secure-gitlab, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
            - &gitlab-pulls {<<: *gitlab, ref: ApplicationSet/secure-gitlab-pulls}
            - {<<: *gitlab, ref: ApplicationSet/secure-gitea}
            - {<<: *gitlab, ref: ApplicationSet/secure-gitea-pulls}
  - name: insecure-server
    summary: Nor is that of Bitbucket Server, with or without credentials.
    features: [set-provider-certificates]
    patches:
      install: [{<<: *insecure, ref: ApplicationSet/secure-server}, {<<: *insecure, ref: ApplicationSet/secure-server-pulls}]
    steps:
      - name: outcome
        eventually: {resources: [&server {<<: *gitlab, ref: ApplicationSet/secure-server}, &server-pulls {<<: *gitlab, ref: ApplicationSet/secure-server-pulls}]}
    insert:
      outcome:
        - &secret {name: secret, apply: {manifests: [{apiVersion: v1, kind: Secret, metadata: {name: secure-token, namespace: argocd}, stringData: {token: secure-k3y}}]}}
        - name: sign-in
          apply:
            manifests:
              - <<: *set
                metadata: {name: secure-signed-in}
                spec:
                  template: *never
                  generators:
                    - scmProvider: {bitbucketServer: &password {api: *api, project: acme, insecure: true, basicAuth: &basic {username: ada, passwordRef: &token {secretName: secure-token, key: token}}}}
                    - scmProvider: {bitbucketServer: &bearer {api: *api, project: acme, insecure: true, bearerToken: {tokenRef: *token}}}
                    - pullRequest: {bitbucketServer: {<<: *password, repo: shop}}
                    - pullRequest: {bitbucketServer: {<<: *bearer, repo: shop}}
        - &signed-in {name: signed-in, eventually: {resources: [{<<: *gitlab, ref: ApplicationSet/secure-signed-in}]}}
  - name: authority
    summary: With caRef, that of GitLab or Bitbucket Server is checked against a key of a ConfigMap, with or without credentials.
    features: [set-provider-certificates]
    patches:
      install:
        - &authority {ref: ApplicationSet/secure-gitlab, jq: '.spec.generators[0][][].caRef = {configMapName: "argocd-tls-certs-cm", key: "harness"}'}
        - {<<: *authority, ref: ApplicationSet/secure-gitlab-pulls}
        - {<<: *authority, ref: ApplicationSet/secure-server}
        - {<<: *authority, ref: ApplicationSet/secure-server-pulls}
    steps:
      - {name: outcome, eventually: {resources: [*gitlab, *gitlab-pulls, *server, *server-pulls]}}
    insert:
      outcome:
        - *secret
        - name: sign-in
          apply:
            manifests:
              - <<: *set
                metadata: {name: secure-signed-in}
                spec:
                  template: *never
                  generators:
                    - scmProvider: {bitbucketServer: &ca-password {api: *api, project: acme, caRef: &ca {configMapName: argocd-tls-certs-cm, key: harness}, basicAuth: *basic}}
                    - scmProvider: {bitbucketServer: &ca-bearer {api: *api, project: acme, caRef: *ca, bearerToken: {tokenRef: *token}}}
                    - pullRequest: {bitbucketServer: {<<: *ca-password, repo: shop}}
                    - pullRequest: {bitbucketServer: {<<: *ca-bearer, repo: shop}}
        - *signed-in
  - name: other-authority
    summary: A certificate that the given authority has not signed is still refused.
    features: [set-provider-certificates]
    patches:
      install:
        - &other
          ref: ApplicationSet/secure-gitlab
          jq: '.spec.generators[0][][] += {api: "scenario://untrusted/web", caRef: {configMapName: "argocd-tls-certs-cm", key: "harness"}}'
        - {<<: *other, ref: ApplicationSet/secure-gitlab-pulls}
        - {<<: *other, ref: ApplicationSet/secure-server}
        - {<<: *other, ref: ApplicationSet/secure-server-pulls}
  - name: other-key
    summary: Only the named key of the named ConfigMap is read.
    features: [set-provider-certificates]
    patches:
      install:
        - &no-key {ref: ApplicationSet/secure-gitlab, jq: '.spec.generators[0][][].caRef = {configMapName: "argocd-tls-certs-cm", key: "missing"}'}
        - {<<: *no-key, ref: ApplicationSet/secure-server-pulls}
        - &no-map {ref: ApplicationSet/secure-server, jq: '.spec.generators[0][][].caRef = {configMapName: "missing", key: "harness"}'}
        - {<<: *no-map, ref: ApplicationSet/secure-gitlab-pulls}
    steps:
      - name: outcome
        eventually:
          resources:
            - &unread {ref: ApplicationSet/secure-gitlab, path: '[.status.conditions[].message] | join(" ")', matches: error fetching CA certificates.*missing}
            - {<<: *unread, ref: ApplicationSet/secure-gitlab-pulls}
            - {<<: *unread, ref: ApplicationSet/secure-server}
            - {<<: *unread, ref: ApplicationSet/secure-server-pulls}
