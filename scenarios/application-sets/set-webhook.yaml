apiVersion: argocd-conformance/v1
kind: Scenario
name: set-webhook
summary: A push event from a Git provider makes a set generate again, long before it would poll.
labels: [application-sets]
features: [set-webhook]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
comparisons: periodic
timers: {reconcile: 2s}
steps:
  - name: install
    commit:
      files: {teams/red/settings.yaml: &settings "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: hooked}
          spec:
            generators: [{git: {revision: HEAD, directories: [{path: teams/*}]}}]
            template:
              metadata: {name: 'hooked-{{path.basename}}'}
              spec: {source: {path: teams/red}}
  - name: generated
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ApplicationSet/hooked, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}]
  - name: at-rest
    consistently: {app: {sync: Synced}, comparisons: 1}
  - name: change
    commit: {files: {teams/blue/settings.yaml: *settings}}
  - name: event
    notify:
      headers: &github {X-GitHub-Event: push}
      event: {ref: refs/heads/main, repository: &repository {html_url: "scenario://repo", default_branch: main}}
  - name: outcome
    eventually: {resources: [{ref: Application/hooked-blue}]}
variants:
  - name: github-push
  - name: gitlab-push
    summary: The generator may name the branch, and may stand in a matrix.
    patches:
      install: [{ref: ApplicationSet/hooked, jq: '.spec.generators[0] |= {matrix: {generators: [{list: {elements: [{size: "small"}]}}, (.git.revision = "main")]}}'}]
    steps:
      - {name: event, notify: {headers: {X-Gitlab-Event: Push Hook}, event: {ref: refs/heads/main, project: {web_url: "scenario://repo", default_branch: other}}}}
  - name: azure-push
    summary: Or in a merge.
    patches:
      install: [{ref: ApplicationSet/hooked, jq: '.spec.generators[0] |= {merge: {mergeKeys: ["path"], generators: [., .]}}'}]
    steps:
      - name: event
        notify:
          headers: {X-Vss-Activityid: "1"}
          event: {eventType: git.push, resource: {refUpdates: [{name: refs/heads/main}], repository: {remoteUrl: "scenario://repo", defaultBranch: refs/heads/main}}}
  - name: other-push
    summary: A push to another branch or another repository does not.
    control: true
    steps:
      - {name: event, notify: {headers: *github, event: {ref: refs/heads/other, repository: *repository}}}
      - {name: outcome, consistently: {resources: [{ref: Application.argoproj.io, count: 1}]}}
    insert:
      event:
        - {name: elsewhere, notify: {headers: *github, event: {ref: refs/heads/main, repository: {<<: *repository, html_url: "scenario://repo/elsewhere"}}}}
