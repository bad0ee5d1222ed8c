apiVersion: argocd-conformance/v1
kind: Scenario
name: set-webhook-pull-requests
summary: An event about a pull request asks the sets of that repository to generate again.
labels: [application-sets]
features: [set-webhook]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
comparisons: periodic
timers: {reconcile: 2s}
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: hooked-pulls}
          spec:
            # The token's Secret is missing, so no provider is called. A set that fails keeps the request, where a check can see it.
            generators:
              - pullRequest: {github: {api: "https://github.invalid/", owner: acme, repo: shop, tokenRef: &token {secretName: missing, key: token}}}
              - pullRequest: {gitlab: {api: "https://gitlab.invalid", project: "7", tokenRef: *token}}
              - pullRequest: {azuredevops: {api: "https://azure.invalid", organization: acme, project: retail, repo: shop, tokenRef: *token}}
            template:
              metadata: {name: 'hooked-{{number}}'}
              spec: {source: {}}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ApplicationSet/hooked-pulls, path: '[.status.conditions[].message] | join(" ")', matches: missing}]
  - name: event
    notify:
      headers: &github {X-GitHub-Event: pull_request}
      event: {action: opened, repository: &shop {name: shop, owner: {login: acme}, url: "https://github.invalid/repos/acme/shop"}}
  - name: asked
    eventually: &asked
      within: 20s
      resources: [&request {ref: ApplicationSet/hooked-pulls, path: '.metadata.annotations // {} | has("argocd.argoproj.io/application-set-refresh")', equals: true}]
variants:
  - name: github
    summary: Each action that can change the list counts.
    insert:
      asked:
        - {name: clear-1, edit: &clear {ref: ApplicationSet/hooked-pulls, merge: {metadata: {annotations: {argocd.argoproj.io/application-set-refresh: null}}}}}
        - {name: closed, notify: {headers: *github, event: {action: closed, repository: *shop}}}
        - {name: asked-1, eventually: *asked}
        - {name: clear-2, edit: *clear}
        - {name: reopened, notify: {headers: *github, event: {action: reopened, repository: *shop}}}
        - {name: asked-2, eventually: *asked}
        - {name: clear-3, edit: *clear}
        - {name: synchronize, notify: {headers: *github, event: {action: synchronize, repository: *shop}}}
        - {name: asked-3, eventually: *asked}
        - {name: clear-4, edit: *clear}
        - {name: labeled, notify: {headers: *github, event: {action: labeled, repository: *shop}}}
        - {name: asked-4, eventually: *asked}
        - {name: clear-5, edit: *clear}
        - {name: unlabeled, notify: {headers: *github, event: {action: unlabeled, repository: *shop}}}
        - {name: asked-5, eventually: *asked}
  - name: gitlab
    steps:
      - name: event
        notify:
          headers: &gitlab {X-Gitlab-Event: Merge Request Hook}
          event: {project: &project {web_url: "https://gitlab.invalid/acme/shop"}, object_attributes: {action: open, target_project_id: 7}}
    insert:
      asked:
        - {name: clear-1, edit: *clear}
        - {name: close, notify: {headers: *gitlab, event: {project: *project, object_attributes: {action: close, target_project_id: 7}}}}
        - {name: asked-1, eventually: *asked}
        - {name: clear-2, edit: *clear}
        - {name: reopen, notify: {headers: *gitlab, event: {project: *project, object_attributes: {action: reopen, target_project_id: 7}}}}
        - {name: asked-2, eventually: *asked}
        - {name: clear-3, edit: *clear}
        - {name: update, notify: {headers: *gitlab, event: {project: *project, object_attributes: {action: update, target_project_id: 7}}}}
        - {name: asked-3, eventually: *asked}
        - {name: clear-4, edit: *clear}
        - {name: merge, notify: {headers: *gitlab, event: {project: *project, object_attributes: {action: merge, target_project_id: 7}}}}
        - {name: asked-4, eventually: *asked}
  - name: azure
    steps:
      - name: event
        notify:
          headers: &azure {X-Vss-Activityid: "1"}
          event: {eventType: git.pullrequest.created, resource: &resource {repository: {name: shop, project: {name: retail}}}}
    insert:
      asked:
        - {name: clear-1, edit: *clear}
        - {name: updated, notify: {headers: *azure, event: {eventType: git.pullrequest.updated, resource: *resource}}}
        - {name: asked-1, eventually: *asked}
        - {name: clear-2, edit: *clear}
        - {name: merged, notify: {headers: *azure, event: {eventType: git.pullrequest.merged, resource: *resource}}}
        - {name: asked-2, eventually: *asked}
  - name: others
    summary: Another action, or another repository, does not.
    control: true
    steps:
      - {name: event, notify: {headers: *github, event: {action: assigned, repository: *shop}}}
      - {name: asked, consistently: {resources: [{<<: *request, equals: false}]}}
    insert:
      event:
        - {name: other-name, notify: {headers: *github, event: {action: opened, repository: {<<: *shop, name: blog}}}}
        - {name: other-host, notify: {headers: *github, event: {action: opened, repository: {<<: *shop, url: "https://other.invalid"}}}}
        - {name: other-project, notify: {headers: *gitlab, event: {project: *project, object_attributes: {action: open, target_project_id: 8}}}}
        - {name: approved, notify: {headers: *gitlab, event: {project: *project, object_attributes: {action: approved, target_project_id: 7}}}}
