apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-repository
summary: An app deploys the version of a published chart that its revision stands for.
labels: [helm]
application:
  spec:
    source: {repoURL: "scenario://helm", chart: tiny, targetRevision: 1.2.0}
    syncPolicy: {automated: {}}
steps:
  - name: publish
    commit:
      repo: helm
      files:
        tiny/Chart.yaml: |
          apiVersion: v2
          name: tiny
          version: 1.2.0
        tiny/templates/seen.yaml: &template |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: seen}
          data: {chart: {{ .Chart.Name }}-{{ .Chart.Version }}, release: {{ .Release.Name }}}
        other/Chart.yaml: |
          apiVersion: v2
          name: other
          version: 1.2.0
        other/templates/seen.yaml: *template
  - name: installed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: &chart {ref: ConfigMap/seen, path: .data.chart, equals: tiny-1.2.0}
  - name: patch
    commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 1.2.10}}}
  - name: lower-patch
    commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 1.2.9}}}
  - name: minor
    commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 1.3.0}}}
  - name: candidate
    commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 2.0.0-rc.1}}}
  - name: look
    refresh: {}
  - name: deployed
    eventually: {app: *synced, resources: *chart}
variants:
  - name: chosen
    summary: The chart and the version that the source names are deployed, with its options and whatever its path.
    features: [helm-repository]
    omit: [lower-patch, minor, candidate]
    steps:
      - name: look
        editApp: {merge: {spec: {source: {targetRevision: 1.2.10}}}}
      - name: deployed
        eventually: {app: *synced, resources: {<<: *chart, equals: tiny-1.2.10}}
    insert:
      deployed:
        - name: choose-other
          editApp: {merge: {spec: {source: {chart: other, targetRevision: 1.2.0, path: tiny, helm: {releaseName: chosen}}}}}
        - name: other-deployed
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data, equals: {chart: other-1.2.0, release: chosen}}}
  - name: exact
    summary: A version that is no range stays, whatever is published later.
    features: [helm-repository, helm-version-range]
    control: true
    omit: [lower-patch, minor, candidate]
  - name: ranges
    summary: New versions are followed within the range, and a pre-release only if the range ends in -0.
    features: [helm-version-range]
    application: {spec: {source: {targetRevision: 1.2.*}}}
    steps:
      - name: deployed
        eventually: {app: *synced, resources: {<<: *chart, equals: tiny-1.2.10}}
    insert:
      deployed:
        - name: any-release
          editApp: {merge: {spec: {source: {targetRevision: "*"}}}}
        - name: highest-release
          eventually: {app: *synced, resources: {<<: *chart, equals: tiny-1.3.0}}
        - name: any-version
          editApp: {merge: {spec: {source: {targetRevision: "*-0"}}}}
        - name: highest-version
          eventually: {app: *synced, resources: {<<: *chart, equals: tiny-2.0.0-rc.1}}
        - {name: major, commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 2.0.0}}}}
        - {name: next-candidate, commit: {repo: helm, patch: {file: tiny/Chart.yaml, merge: {version: 2.1.0-rc.1}}}}
        - {name: one-major, editApp: {merge: {spec: {source: {targetRevision: 1.*}}}}}
        - {name: highest-minor, eventually: {app: *synced, resources: {<<: *chart, equals: tiny-1.3.0}}}
        - {name: two-bounds, editApp: {merge: {spec: {source: {targetRevision: ">=1.2.0 <1.3.0"}}}}}
        - {name: highest-within, eventually: {app: *synced, resources: {<<: *chart, equals: tiny-1.2.10}}}
        - {name: lower-bound, editApp: {merge: {spec: {source: {targetRevision: ">=1.2.2"}}}}}
        - {name: highest-above, eventually: {app: *synced, resources: {<<: *chart, equals: tiny-2.0.0}}}
        - {name: with-candidates, editApp: {merge: {spec: {source: {targetRevision: ">=1.2.2-0"}}}}}
        - {name: candidate-above, eventually: {app: *synced, resources: {<<: *chart, equals: tiny-2.1.0-rc.1}}}
  - name: noticed-by-the-clock
    summary: A new version in the range is deployed without any request to refresh, so the cached index must expire.
    features: [helm-version-range, periodic-refresh]
    comparisons: periodic
    application: {spec: {source: {targetRevision: 1.2.*}}}
    omit: [lower-patch, minor, candidate, look]
    steps:
      - name: deployed
        eventually: {within: 60s, resources: {<<: *chart, equals: tiny-1.2.10}}
  - name: republished
    summary: A chart that has changed under the same version is fetched again by a hard refresh.
    features: [helm-repository, hard-refresh]
    omit: [lower-patch, minor, candidate]
    steps:
      - name: patch
        commit: {repo: helm, files: {tiny/templates/added.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: added}"}}
      - {name: look, refresh: {hard: true}}
      - name: deployed
        eventually: {resources: {ref: Application, path: "[.status.resources[].name] | sort", equals: [added, seen]}}
