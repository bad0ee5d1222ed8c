apiVersion: argocd-conformance/v1
kind: Scenario
name: git-revision
summary: An app deploys the commit that its revision stands for, and moves only when that does.
labels: [revisions]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: first
    commit: {fixture: settings, tag: stable}
  - name: on-branch
    commit: {branch: next, patch: {ref: &settings ConfigMap/settings, merge: {data: {release: branch}}}}
  - name: on-main
    commit: {patch: {ref: *settings, merge: {data: {release: main}}}}
  - name: look
    refresh: {}
  - name: deployed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: &release {ref: *settings, path: .data.release, equals: main}
  - name: move
    commit: {branch: next, tag: stable, patch: {ref: *settings, merge: {data: {release: moved}}}}
  - name: look-again
    refresh: {}
  - name: followed
    eventually: {app: *synced, resources: *release}
variants:
  - name: head
    summary: HEAD follows the default branch.
    features: [revision-head]
    application: {spec: {source: {targetRevision: HEAD}}}
    insert:
      followed:
        - name: name-no-revision
          editApp: {merge: {spec: {source: {targetRevision: null}}}}
        - name: on-main-again
          commit: {patch: {ref: *settings, merge: {data: {release: later}}}}
        - name: still-followed
          eventually: {app: *synced, resources: {<<: *release, equals: later}}
  - name: main-only
    summary: An app on the default branch is neither held by a tag or its first commit, nor moved by another branch.
    features: [revision-branch, revision-tag, revision-commit, revision-full-name]
    control: true
    application: {spec: {source: {targetRevision: main}}}
  - name: branch
    summary: A branch is followed to its tip, whatever the default branch does, and its name may have a slash.
    features: [revision-branch]
    application: {spec: {source: {targetRevision: next}}}
    steps:
      - &at-branch
        name: deployed
        eventually: {app: *synced, resources: {<<: *release, equals: branch}}
      - &moved
        name: followed
        eventually: {app: *synced, resources: {<<: *release, equals: moved}}
    insert:
      followed:
        - {name: branch-off, commit: {branch: release/next, patch: {ref: *settings, merge: {data: {release: slash}}}}}
        - {name: use-it, editApp: {merge: {spec: {source: {targetRevision: release/next}}}}}
        - {name: at-its-tip, eventually: {app: *synced, resources: {<<: *release, equals: slash}}}
  - name: not-head
    summary: An app on another branch does not follow the default one.
    features: [revision-head]
    control: true
    application: {spec: {source: {targetRevision: next}}}
    steps: [*at-branch]
    omit: [move, look-again, followed]
  - name: tag
    summary: A tag holds the app at its commit, until the tag is moved.
    features: [revision-tag]
    application: {spec: {source: {targetRevision: stable}}}
    steps:
      - &at-first
        name: deployed
        eventually: {app: *synced, resources: {<<: *release, equals: one}}
      - *moved
  - name: commit
    summary: A hash holds the app at its commit, where a change to the source's options still counts, until another hash is named.
    features: [revision-commit]
    application: {spec: {source: {targetRevision: "scenario://commit/first"}}}
    steps:
      - name: first
        commit:
          fixture: settings
          files:
            more/extra.yaml: |
              apiVersion: v1
              kind: ConfigMap
              metadata: {name: extra}
      - *at-first
      - name: move
        editApp: {merge: {spec: {source: {directory: {recurse: true}}}}}
      - name: followed
        eventually: {app: *synced, resources: [{<<: *release, equals: one}, {ref: ConfigMap/extra}]}
    insert:
      followed:
        - name: pin-another
          editApp: {merge: {spec: {source: {targetRevision: "scenario://commit/on-branch"}}}}
        - {<<: *at-branch, name: repinned}
  - name: short-hash
    summary: The first seven characters of a hash hold the app at that commit too.
    features: [revision-commit]
    # Before a run there is no hash yet, so validation sees the start of the address that stands for it.
    application:
      metadata: {annotations: {argocd-conformance/unlisted: scenari}}
      spec: {info: [{name: hash, value: "scenario://commit/first"}]}
    steps:
      - {name: move, editApp: {jq: '.spec.source.targetRevision = .spec.info[0].value[:7]'}}
      - {<<: *at-first, name: followed}
  - name: full-name
    summary: Of a tag and a branch with the same name, the full name chooses one.
    features: [revision-full-name]
    application: {spec: {source: {targetRevision: refs/tags/next}}}
    steps:
      - name: first
        commit: {fixture: settings, tag: next}
      - *at-first
      - name: move
        editApp: {merge: {spec: {source: {targetRevision: refs/heads/next}}}}
      - {<<: *at-branch, name: followed}
  - name: annotated-tag-moved
    summary: An annotated tag is followed when it is moved, by its full name too.
    features: [revision-tag, revision-full-name]
    application: {spec: {source: {targetRevision: refs/tags/stable}}}
    steps:
      - {name: first, commit: {fixture: settings, tag: stable, annotated: true}}
      - *at-first
      - {name: move, commit: {branch: next, tag: stable, annotated: true, patch: {ref: *settings, merge: {data: {release: moved}}}}}
      - *moved
  - name: pull-request
    summary: The ref of a pull request or a merge request is deployed, though it is neither a branch nor a tag.
    features: [revision-full-name]
    application: {spec: {source: {targetRevision: refs/pull/7/head}}}
    omit: [on-main, look]
    steps:
      - name: on-branch
        commit: {branch: refs/pull/7/head, patch: {ref: *settings, merge: {data: {release: branch}}}}
      - *at-branch
      - name: move
        commit: {branch: refs/merge-requests/8/head, patch: {ref: *settings, merge: {data: {release: moved}}}}
      - name: look-again
        editApp: {merge: {spec: {source: {targetRevision: refs/merge-requests/8/head}}}}
      - *moved
  - name: unknown
    summary: A revision that does not exist is an error, and the app does not fall back to another.
    features: [source-errors]
    application: {metadata: {annotations: {argocd-conformance/unlisted: no-such-branch}}}
    steps:
      - name: move
        editApp: {merge: {spec: {source: {targetRevision: no-such-branch}}}}
      - name: followed
        eventually:
          app: {sync: Unknown, condition: ComparisonError, message: "(?i)unable to resolve 'no-such-branch'"}
          resources: *release
