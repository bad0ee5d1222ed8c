apiVersion: argocd-conformance/v1
kind: Scenario
name: set-bitbucket-cloud
summary: The SCM provider generator gives an Application for each repository of a workspace of Bitbucket Cloud.
labels: [application-sets]
features: [set-scm-bitbucket-cloud]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: provider
    commit:
      repo: web
      # This is ada:cloud-k3y as basic authentication writes it, so no other user gets in.
      password: YWRhOmNsb3VkLWszeQ==
      files:
        repositories/acme.json: |
          {"values": [{"slug": "shop", "mainbranch": {"name": "trunk"},
            "links": {"clone": [{"name": "https", "href": "https-of-shop"}, {"name": "ssh", "href": "ssh-of-shop"}]}}]}
        repositories/acme/shop/refs/branches/trunk.json: '{"name": "trunk", "target": {"hash": "1111"}}'
        repositories/acme/shop/refs/branches.json: '{"values": [{"name": "trunk", "target": {"hash": "1111"}}, {"name": "cart", "target": {"hash": "2222"}}]}'
        repositories/acme/shop/src/2222/deploy.json: "{}"
  - name: install
    commit:
      files: {app/notes.txt: Holds no manifest.}
      manifests:
        - {apiVersion: v1, kind: Secret, metadata: {name: cloud-login, namespace: argocd}, stringData: {right: cloud-k3y, password: wrong-k3y}}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: workspace, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            generators: [{scmProvider: {bitbucket: {owner: acme, user: ada, appPasswordRef: {secretName: cloud-login, key: right}}}}]
            template:
              metadata: {name: 'workspace-{{branch}}', annotations: {got: '{{organization}} {{repository}} {{url}} {{sha}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &one {ref: Application.argoproj.io, count: 1}
        - &trunk {ref: Application/workspace-trunk, path: .metadata.annotations.got, equals: acme shop ssh-of-shop 1111}
variants:
  - name: main-branch
    summary: By default only the main branch counts, with the URL for SSH.
    control: true
    insert:
      generated: [{name: only-that, consistently: {comparisons: 1, resources: [*one]}}]
  - name: options
    summary: It can take every branch, the URL for HTTPS, and only branches that have a path.
    insert:
      generated:
        - {name: all-branches, edit: {ref: ApplicationSet/workspace, jq: '.spec.generators[0].scmProvider |= (.bitbucket.allBranches = true | .cloneProtocol = "https")'}}
        - name: both
          eventually: {resources: [{<<: *trunk, equals: acme shop https-of-shop 1111}, &cart {<<: *trunk, ref: Application/workspace-cart, equals: acme shop https-of-shop 2222}]}
        - {name: by-path, edit: {ref: ApplicationSet/workspace, jq: '.spec.generators[0].scmProvider.filters = [{pathsExist: ["deploy"]}]'}}
        - {name: filtered, eventually: {resources: [*one, *cart]}}
