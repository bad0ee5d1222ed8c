apiVersion: argocd-conformance/v1
kind: Scenario
name: set-codecommit
summary: The SCM provider generator gives an Application for each repository of AWS CodeCommit that has a default branch.
labels: [application-sets]
features: [set-scm-codecommit, set-scm-aws-endpoint]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: provider
    commit:
      repo: web
      files:
        codecommit/ListRepositories.json?key=pod&region=north-1: '{"repositories": [{"repositoryName": "shop"}, {"repositoryName": "empty"}]}'
        codecommit/GetRepository.json?repositoryName=empty: '{"repositoryMetadata": {"repositoryName": "empty"}}'
        codecommit/GetRepository.json?repositoryName=shop: |
          {"repositoryMetadata": {"accountId": "111", "repositoryName": "shop", "defaultBranch": "trunk", "cloneUrlSsh": "ssh-of-shop", "cloneUrlHttp": "https://git-codecommit.invalid"}}
        codecommit/ListBranches.json?repositoryName=shop: '{"branches": ["trunk", "cart"]}'
        codecommit/GetFolder.json: "{}"
        codecommit/GetFolder.json?commitSpecifier=cart: '{"subFolders": [{"relativePath": "deploy"}]}'
        sts/AssumeRole?key=pod&RoleArn=arn:aws:iam::222:role/finder: |
          <AssumeRoleResponse><AssumeRoleResult><Credentials>
            <AccessKeyId>finder</AccessKeyId><SecretAccessKey>a</SecretAccessKey><SessionToken>b</SessionToken><Expiration>2099-01-01T00:00:00Z</Expiration>
          </Credentials></AssumeRoleResult></AssumeRoleResponse>
        tagging/GetResources.json?key=finder&TagFilters=[map[Key:team Values:[red blue]]]: '{"ResourceTagMappingList": [{"ResourceARN": "arn:aws:codecommit:north-1:222:till"}]}'
        tagging/GetResources.json?key=finder&TagFilters=[map[Key:team]]: '{"ResourceTagMappingList": []}'
        codecommit/GetRepository.json?key=finder&repositoryName=till: '{"repositoryMetadata": {"accountId": "222", "repositoryName": "till", "defaultBranch": "main", "cloneUrlSsh": "ssh-of-till"}}'
  - name: install
    commit:
      files: {app/notes.txt: Holds no manifest.}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: codecommit}
          spec:
            generators: [{scmProvider: {awsCodeCommit: {region: north-1}}}]
            template:
              metadata: {name: 'codecommit-{{branch}}', annotations: {got: '{{organization}} {{repository}} {{url}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &one {ref: Application.argoproj.io, count: 1}
        - &trunk {ref: Application/codecommit-trunk, path: .metadata.annotations.got, equals: 111 shop ssh-of-shop}
variants:
  - name: options
    summary: It can take every branch, other URLs, only branches that have a path, and the tagged repositories of another account's role.
    insert:
      generated:
        - {name: all-branches, edit: {ref: ApplicationSet/codecommit, jq: '.spec.generators[0].scmProvider |= (.awsCodeCommit.allBranches = true | .cloneProtocol = "https")'}}
        - {name: both, eventually: {resources: [{<<: *trunk, equals: "111 shop https://git-codecommit.invalid"}, {ref: Application/codecommit-cart}]}}
        - {name: by-path, edit: {ref: ApplicationSet/codecommit, jq: '.spec.generators[0].scmProvider += {filters: [{pathsExist: ["deploy"]}], cloneProtocol: "https-fips"}'}}
        - {name: filtered, eventually: {resources: [*one, {<<: *trunk, ref: Application/codecommit-cart, equals: "111 shop https://git-codecommit-fips.invalid"}]}}
        - name: by-role-and-tags
          edit:
            ref: ApplicationSet/codecommit
            merge:
              spec:
                generators:
                  - scmProvider: {awsCodeCommit: {region: north-1, role: "arn:aws:iam::222:role/finder", tagFilters: [{key: team, value: red}, {key: team, value: blue}]}}
        - {name: tagged, eventually: {resources: [*one, {<<: *trunk, ref: Application/codecommit-main, equals: 222 till ssh-of-till}]}}
        - {name: by-key-alone, edit: {ref: ApplicationSet/codecommit, jq: '.spec.generators[0].scmProvider.awsCodeCommit.tagFilters = [{key: "team"}]'}}
        - {name: asked-for-any-value, eventually: {resources: [{<<: *one, count: 0}]}}
  - name: no-region
    summary: Without a region it takes the controller's, and here that has none, so no repository is found.
    control: true
    patches:
      install: [{ref: ApplicationSet/codecommit, jq: '.spec.generators[0].scmProvider.awsCodeCommit = {}'}]
    steps:
      - name: generated
        eventually: {resources: [{ref: ApplicationSet/codecommit, path: '[.status.conditions[].message] | join(" ")', matches: failed to list codecommit repository}]}
