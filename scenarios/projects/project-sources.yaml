apiVersion: argocd-conformance/v1
kind: Scenario
name: project-sources
summary: An app is neither compared nor synced unless its project permits its repositories.
labels: [projects]
application:
  spec: {project: project-sources, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: project-sources}, spec: {sourceRepos: ["scenario://repo"], destinations: [{}]}}]
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: restrict
    edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: [&other "http://127.0.0.1:1/other.git"]}}}
  - name: refused
    eventually: &refused {app: {sync: Unknown, condition: InvalidSpecError, message: repo .* is not permitted in project}}
variants:
  - name: permitted
    summary: An app syncs from a listed repository, whatever else is denied, with no repository Secret.
    control: true
    features: [project-source-repos, project-source-deny]
    omit: [restrict, refused]
    insert:
      project:
        - {name: deny-another, edit: {ref: AppProject/project-sources, jq: '.spec.sourceRepos += ["!http://127.0.0.1:1/**"]'}}

  - name: unlisted
    summary: Another repository's entry permits nothing, a pattern does, and an empty list does not.
    features: [project-source-repos]
    insert:
      refused:
        - {name: delete, delete: {ref: ConfigMap/settings}}
        - {name: manual-sync, sync: {}}
        - {name: not-synced, eventually: {app: {operation: Error}, resources: [{ref: ConfigMap/settings, absent: true}]}}
        - {name: pattern, edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: [*other, "http://**"]}}}}
        - {name: permitted, eventually: {app: {sync: OutOfSync}}}
        - {name: empty, edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: []}}}}
        - {name: refused-again, eventually: *refused}

  - name: one-of-several
    summary: Each of an app's sources must be permitted, wherever it stands in the list, and even if it is only a reference.
    features: [project-source-repos]
    insert:
      installed:
        - {name: other-repository, commit: {repo: other, manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: other}}]}}
      refused:
        - {name: swap, editApp: {jq: .spec.sources |= reverse}}
        - {name: refused-as-first, consistently: *refused}
        - {name: only-refer, editApp: {jq: '.spec.sources[0] |= {repoURL, ref: "other"}'}}
        - {name: refused-as-reference, consistently: *refused}
        - {name: list-it, edit: {ref: AppProject/project-sources, jq: '.spec.sourceRepos += ["scenario://other"]'}}
        - {name: permitted, eventually: {app: {sync: Synced}}}
    steps:
      - name: restrict
        editApp: {jq: '.spec.sources = [.spec.source, .spec.source + {repoURL: "scenario://other"}] | del(.spec.source)'}

  - name: chart
    summary: So must a Helm repository.
    features: [project-source-repos]
    insert:
      installed: [{name: publish, commit: {repo: helm, files: {unlisted/Chart.yaml: "{apiVersion: v2, name: unlisted, version: 1.0.0}"}}}]
    steps:
      - name: restrict
        editApp: {jq: '.spec.source = {repoURL: "scenario://helm", chart: "unlisted", targetRevision: "1.0.0"}'}

  - name: denied
    summary: A rule with "!" beats any that permits, before or after it, and may be a pattern.
    features: [project-source-deny]
    steps:
      - name: restrict
        edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: ["*", "!scenario://repo"]}}}
    insert:
      refused:
        - {name: lift, edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: ["*"]}}}}
        - {name: permitted, eventually: {app: {sync: Synced}}}
        - {name: deny-pattern, edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: ["!http://**", "*"]}}}}
        - {name: refused-again, eventually: *refused}
        - {name: deny-second, edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: ["!scenario://repo/other", "!scenario://repo", "scenario://repo"]}}}}
        - {name: refused-by-second, consistently: *refused}

  - name: denied-in-other-spelling
    summary: A rule with "!" holds whatever its letter case, and with or without ".git". So does one that permits.
    features: [project-source-deny]
    steps:
      - name: restrict
        edit: {ref: AppProject/project-sources, jq: '.spec.sourceRepos |= ["*", "!" + (.[0] | rtrimstr(".git") | ascii_upcase)]'}
    insert:
      refused:
        - {name: allow-instead, edit: {ref: AppProject/project-sources, jq: '.spec.sourceRepos |= [.[1][1:]]'}}
        - {name: permitted, eventually: {app: {sync: Synced}}}

  - name: only-deny-rules
    summary: A rule with "!" permits nothing by itself.
    features: [project-source-deny]
    steps:
      - name: restrict
        edit: {ref: AppProject/project-sources, merge: {spec: {sourceRepos: ["!http://127.0.0.1:1/other.git"]}}}
    known:
      - cause: defect
        failsAt: refused
        matching: {app: {sync: Synced}}
        symptom: A deny rule permits every repository that it does not name, although the docs ask for an allow rule too.
        advice: Do not add a deny rule to a list that is meant to permit only some repositories.

  - name: scoped-repository
    summary: Each repository Secret that names the project permits its repository.
    features: [project-scoped-repository]
    insert:
      refused:
        - name: register
          apply:
            manifests:
              - &secret
                apiVersion: v1
                kind: Secret
                metadata: {name: project-sources, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
                stringData: {url: "scenario://repo", project: project-sources}
        - {name: permitted, eventually: {app: {sync: Synced}}}
        - {name: other-repository, commit: {repo: other, files: {notes.txt: Holds no manifest.}}}
        - name: register-another
          apply:
            manifests:
              - <<: *secret
                metadata: {name: project-sources-other, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository}}
                stringData: {url: "scenario://other", project: project-sources}
        - {name: use-both, editApp: {jq: '.spec.sources = [.spec.source, .spec.source + {repoURL: "scenario://other"}] | del(.spec.source)'}}
        - {name: both-permitted, eventually: {app: {sync: Synced}}}

  - name: foreign-repository
    summary: One that names another project does not.
    control: true
    features: [project-scoped-repository]
    insert:
      refused:
        - {name: register, apply: {manifests: [{<<: *secret, stringData: {url: "scenario://repo", project: another}}]}}
        - {name: still-refused, consistently: *refused}
