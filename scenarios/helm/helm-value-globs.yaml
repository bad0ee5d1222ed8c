apiVersion: argocd-conformance/v1
kind: Scenario
name: helm-value-globs
summary: A glob among the values files stands for the files that it matches.
labels: [helm]
features: [helm-value-file-globs]
application:
  spec:
    source: {path: chart}
    syncPolicy: {automated: {}}
steps:
  # Each file sets a key of its own, and one for each file that it is compared with. So the values show which were read, and in which order.
  - name: install
    commit:
      files:
        chart/Chart.yaml: |
          apiVersion: v2
          name: tiny
          version: 0.1.0
        chart/templates/seen.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: seen}
          data: {{ toJson .Values }}
        chart/first.yaml: "{first: read, first-a: first}"
        chart/last.yaml: "{last: read, z-last: last}"
        chart/envs/a.yaml: "{a: read, first-a: a, a-z: a}"
        chart/envs/z.yaml: "{z: read, a-z: z, z-last: z, z-nested: z}"
        chart/envs/nested/a.yaml: "{nested: read, z-nested: nested, nested-deep: nested}"
        chart/envs/nested/deep/a.yaml: "{nested-deep: deep, deep-other: deep}"
        chart/envs/other/a.yaml: "{deep-other: other}"
        top/chart/10.yaml: "{ten: read, ten-nine: ten}"
        top/chart/9.yaml: "{nine: read, ten-nine: nine}"
        top/m.yaml: "{m: read}"
        top/mm.yaml: "{mm: read}"
        top/p1.yaml: "{p1: read}"
        top/p5.yaml: "{p5: read}"
        top/p7.yaml: "{p7: read}"
  - name: rendered
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: &values {ref: ConfigMap/seen, path: .data, equals: {a: read, first-a: a, a-z: a}}
variants:
  - name: plain-path
    summary: A path without a pattern is that one file.
    control: true
    application: {spec: {source: {helm: {valueFiles: [envs/a.yaml]}}}}
  - name: order
    summary: Matches take the glob's place in lexical order, and only a double star descends, after the folder's own files.
    application: {spec: {source: {helm: {valueFiles: [first.yaml, envs/*.yaml, last.yaml]}}}}
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources: {<<: *values, equals: {first: read, a: read, z: read, last: read, first-a: a, a-z: z, z-last: last, z-nested: z}}
    insert:
      rendered:
        - name: descend
          editApp: {merge: {spec: {source: {helm: {valueFiles: [envs/**/*.yaml]}}}}}
        - name: descended
          eventually:
            app: *synced
            resources: {<<: *values, equals: {a: read, z: read, nested: read, first-a: a, a-z: z, z-last: z, z-nested: nested, nested-deep: deep, deep-other: other}}
  - name: patterns
    summary: A glob may use a question mark, brackets and variables, and starts at the root if it starts with a slash.
    application:
      spec: {source: {helm: {valueFiles: ["/top/?.yaml", "../top/p[0-3].yaml", "../top/p[479].yaml", /top/$ARGOCD_APP_SOURCE_PATH/*.yaml]}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {m: read, p1: read, p7: read, ten: read, nine: read, ten-nine: nine}}}
    insert:
      rendered:
        - name: leave-repository
          editApp: {merge: {spec: {source: {helm: {valueFiles: [../../no-such-folder/*.yaml]}}}}}
        - name: refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: outside repository root}}
  - name: each-file-once
    summary: A file that is named outright keeps that place, and one that is matched or named twice keeps the first. Its whole path identifies it, however that is written.
    application: {spec: {source: {helm: {valueFiles: [envs/**/*.yaml, envs/a.yaml]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: '.data | [.["a-z"], .nested]', equals: [a, read]}}
    insert:
      rendered:
        - name: match-twice
          editApp: {merge: {spec: {source: {helm: {valueFiles: [envs/*.yaml, last.yaml, /chart/envs/**/*.yaml]}}}}}
        - name: first-match-counts
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: '.data | [.["z-last"], .nested]', equals: [last, read]}}
        - name: name-before-glob
          editApp: {merge: {spec: {source: {helm: {valueFiles: [envs/z.yaml, envs/*.yaml]}}}}}
        - name: named-place-counts
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: '.data["a-z"]', equals: a}}
        - name: name-twice
          editApp: {merge: {spec: {source: {helm: {valueFiles: [envs/a.yaml, envs/z.yaml, envs/a.yaml]}}}}}
        - name: first-name-counts
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: '.data["a-z"]', equals: z}}
        - name: name-by-variable
          editApp: {merge: {spec: {source: {helm: {valueFiles: [envs/*.yaml, ../$ARGOCD_APP_SOURCE_PATH/envs/a.yaml]}}}}}
        - name: same-file-recognised
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: '.data["a-z"]', equals: a}}
  - name: link-and-address
    summary: A match may be a link within the repository, and an address is never taken for a glob.
    application: {spec: {source: {helm: {valueFiles: [linked/*.yaml, "scenario://web/remote.yaml?match=*"]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {m: read, mm: read, remote: read}}}
    insert:
      install:
        - {name: serve, commit: {repo: web, files: {remote.yaml: "remote: read"}}}
        - {name: link, commit: {symlinks: {chart/linked/m.yaml: ../../top/m.yaml, chart/linked/two-hops.yaml: ../../top/hop, top/hop: mm.yaml}}}
  - name: no-match
    summary: A glob without a match is an error until a file matches it, unless missing files are ignored.
    application: {spec: {source: {helm: {valueFiles: [envs/a.yaml, later/*.yaml, "fir?t.yaml"], ignoreMissingValueFiles: true}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *values, equals: {a: read, first: read, first-a: first, a-z: a}}}
    insert:
      rendered:
        - name: stop-ignoring
          editApp: {merge: {spec: {source: {helm: {ignoreMissingValueFiles: null}}}}}
        - name: refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: 'values file glob "later/\*\.yaml" matched no files'}}
        - name: add-match
          commit: {files: {chart/later/new.yaml: "new: read"}}
        - name: recovered
          eventually: {app: *synced, resources: {ref: ConfigMap/seen, path: .data.new, equals: read}}
