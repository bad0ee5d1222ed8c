apiVersion: argocd-conformance/v1
kind: Scenario
name: git-tag-range
summary: An app on a range of versions deploys the highest tag in it.
labels: [revisions]
features: [revision-range]
application:
  spec:
    source: {targetRevision: 1.2.*}
    syncPolicy: {automated: {}}
steps:
  - name: first
    commit: {fixture: settings, tag: v1.2.0}
  - name: installed
    eventually: {app: &synced {sync: Synced, operation: Succeeded}}
  # 1.2.9 is the later commit, and also sorts later as text.
  - name: patch
    commit: {tag: v1.2.10, patch: {ref: &settings ConfigMap/settings, merge: {data: {release: 1.2.10}}}}
  - name: lower-patch
    commit: {tag: v1.2.9, patch: {ref: *settings, merge: {data: {release: 1.2.9}}}}
  - name: minor
    commit: {tag: 1.3.0, annotated: true, patch: {ref: *settings, merge: {data: {release: 1.3.0}}}}
  - name: candidate
    commit: {tag: v2.0.0-rc.1, patch: {ref: *settings, merge: {data: {release: 2.0.0-rc.1}}}}
  - name: look
    refresh: {}
  - name: deployed
    eventually: {app: *synced, resources: &release {ref: *settings, path: .data.release, equals: 1.2.10}}
variants:
  - name: ranges
    summary: New tags are followed within the range, and a pre-release only if the range ends in -0. A tag that is no version is passed over.
    insert:
      deployed:
        - {name: no-version, commit: {tag: nightly, patch: {ref: *settings, merge: {data: {release: nightly}}}}}
        - name: any-release
          editApp: {merge: {spec: {source: {targetRevision: ">=1.0.0"}}}}
        - name: highest-release
          eventually: {app: *synced, resources: {<<: *release, equals: 1.3.0}}
        - name: any-version
          editApp: {merge: {spec: {source: {targetRevision: ">=0.0.0-0"}}}}
        - name: highest-version
          eventually: {app: *synced, resources: {<<: *release, equals: 2.0.0-rc.1}}
        - {name: major, commit: {tag: v2.0.0, patch: {ref: *settings, merge: {data: {release: 2.0.0}}}}}
        - {name: next-candidate, commit: {tag: v2.1.0-rc.1, patch: {ref: *settings, merge: {data: {release: 2.1.0-rc.1}}}}}
        - {name: one-major, editApp: {merge: {spec: {source: {targetRevision: 1.*}}}}}
        - {name: highest-minor, eventually: {app: *synced, resources: {<<: *release, equals: 1.3.0}}}
        - {name: two-bounds, editApp: {merge: {spec: {source: {targetRevision: ">=1.2.0 <1.3.0"}}}}}
        - {name: highest-within, eventually: {app: *synced, resources: *release}}
        - {name: star, editApp: {merge: {spec: {source: {targetRevision: "*-0"}}}}}
        - {name: highest-of-all, eventually: {app: *synced, resources: {<<: *release, equals: 2.1.0-rc.1}}}
        - {name: branch-like-a-version, commit: {branch: v3.0.0, patch: {ref: *settings, merge: {data: {release: branch}}}}}
        - {name: bare-star, editApp: {merge: {spec: {source: {targetRevision: "*"}}}}}
        - {name: highest-tagged-release, eventually: {app: *synced, resources: {<<: *release, equals: 2.0.0}}}
  - name: exact
    summary: A version that is no range stays on its tag.
    control: true
    application: {spec: {source: {targetRevision: v1.2.0}}}
    omit: [lower-patch, minor, candidate]
    steps:
      - name: deployed
        eventually: {app: *synced, resources: {<<: *release, equals: one}}
