apiVersion: argocd-conformance/v1
kind: Scenario
name: values-from-another-source
summary: A chart takes its values from the repository of the source that a ref names.
labels: [sources]
features: [multiple-sources-ref]
application:
  spec:
    sources:
      - {repoURL: "scenario://helm", chart: greeter, targetRevision: 0.1.0, helm: {valueFiles: [$config/envs/prod.yaml]}}
      - {ref: config, targetRevision: live}
    syncPolicy: {automated: {}}
steps:
  - name: publish
    commit: {repo: helm, into: greeter, fixture: chart}
  - name: on-main
    commit:
      files:
        envs/prod.yaml: "greeting: from main"
        extras/envs/prod.yaml: "greeting: from the path"
        extras/extra.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: extra}
        top.yaml: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: top}
  - name: install
    commit: {branch: live, files: {envs/prod.yaml: "greeting: howdy"}}
  - name: deployed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources:
        - &greeting {ref: ConfigMap/settings, path: .data.greeting, equals: howdy}
        - &names {ref: Application, path: "[.status.resources[].name] | sort", equals: [settings]}
variants:
  - name: values-only
    summary: A source without a path gives only values, from its own revision, and a commit to them is deployed. The ref must begin the path.
    insert:
      deployed:
        - name: change-values
          commit: {branch: live, files: {envs/prod.yaml: "greeting: ahoy"}}
        - name: followed
          eventually: {app: *synced, resources: {<<: *greeting, equals: ahoy}}
        - name: ref-not-first
          editApp: {jq: '.spec.sources[0].helm.valueFiles = ["./$config/envs/prod.yaml"]'}
        - name: not-found
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: no such file}}
  - name: with-path
    summary: A source with a path gives objects too, even if that is the root, and its values are still found from the root. A chart cannot be referred to.
    application:
      spec:
        sources:
          - {repoURL: "scenario://helm", chart: greeter, targetRevision: 0.1.0, helm: {valueFiles: [$config/envs/prod.yaml]}}
          - {ref: config, targetRevision: live, path: extras}
        # Without self-heal, some releases do not sync an edit to the sources, which multi-source-edit shows.
        syncPolicy: &healing {automated: {selfHeal: true}}
    steps:
      - name: deployed
        eventually: {app: *synced, resources: [*greeting, {<<: *names, equals: [extra, settings]}]}
    insert:
      deployed:
        - {name: use-root, editApp: {jq: '.spec.sources[1].path = "."'}}
        - {name: root-deployed, eventually: {resources: [*greeting, {ref: ConfigMap/top}]}}
        - name: refer-to-chart
          editApp: {jq: '.spec.sources[1] = (.spec.sources[0] | del(.helm) | .ref = "config")'}
        - name: refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: Helm charts are not yet .*supported for .ref. sources}}
  - name: glob
    summary: A glob is matched in the other source's repository, by the same rules.
    features: [helm-value-file-globs]
    application:
      spec:
        sources:
          - {repoURL: "scenario://helm", chart: greeter, targetRevision: 0.1.0, helm: {valueFiles: [$config/envs/*.yaml]}}
          - {ref: config, targetRevision: live}
    insert:
      deployed:
        - {name: add-matches, commit: {branch: live, files: {envs/a.yaml: "greeting: first", envs/z.yaml: "greeting: last", envs/inner/a.yaml: "greeting: nested"}}}
        - {name: last-match-wins, eventually: {app: *synced, resources: {<<: *greeting, equals: last}}}
        - {name: descend, editApp: {jq: '.spec.sources[0].helm = {valueFiles: ["$config/none/*.yaml", "$config/envs/**/*.yaml"], ignoreMissingValueFiles: true}'}}
        - {name: descended, eventually: {app: *synced, resources: {<<: *greeting, equals: nested}}}
        - {name: name-one-last, editApp: {jq: '.spec.sources[0].helm.valueFiles = ["$config/envs/*.yaml", "$config/envs/a.yaml"]'}}
        - {name: named-place-counts, eventually: {app: *synced, resources: {<<: *greeting, equals: first}}}
        - {name: match-nothing, editApp: {jq: '.spec.sources[0].helm = {valueFiles: ["$config/none/*.yaml"]}'}}
        - {name: refused, eventually: {app: {sync: Unknown, condition: ComparisonError, message: matched no files}}}
        - {name: leave-repository, editApp: {jq: '.spec.sources[0].helm.valueFiles = ["$config/envs/../../no-such-folder/*.yaml"]'}}
        - {name: kept-within, eventually: {app: {sync: Unknown, condition: ComparisonError, message: outside repository root}}}
  - name: several-refs
    summary: Each ref stands for its own repository wherever its source is listed, and a missing file there can be ignored.
    features: [multiple-sources-ref, helm-ignore-missing-value-files]
    application:
      spec:
        sources:
          - {ref: config, targetRevision: live}
          - repoURL: "scenario://helm"
            chart: greeter
            targetRevision: 0.1.0
            helm: {valueFiles: [$config/envs/prod.yaml, $config/not-there.yaml, $team_b-2/envs/prod.yaml], ignoreMissingValueFiles: true}
          - {repoURL: "scenario://team", ref: team_b-2}
    insert:
      publish: [{name: team, commit: {repo: team, files: {envs/prod.yaml: "unused: 1"}}}]
      deployed:
        - {name: team-overrides, commit: {repo: team, files: {envs/prod.yaml: "greeting: ahoy"}}}
        - {name: later-ref-wins, eventually: {app: *synced, resources: {<<: *greeting, equals: ahoy}}}
  - name: among-other-values
    summary: A file of another source keeps its place among the chart's own files, and the source's values override it.
    application:
      spec:
        sources:
          - {repoURL: "scenario://helm", chart: greeter, targetRevision: 0.1.0, helm: {valueFiles: [values.yaml, $config/envs/prod.yaml]}}
          - {ref: config, targetRevision: live}
        syncPolicy: *healing
    insert:
      deployed:
        - {name: own-file-last, editApp: {jq: ".spec.sources[0].helm.valueFiles |= reverse"}}
        - {name: own-file-wins, eventually: {app: *synced, resources: {<<: *greeting, equals: hello}}}
        - {name: add-object, editApp: {jq: '.spec.sources[0].helm = {valueFiles: ["$config/envs/prod.yaml"], valuesObject: {greeting: "ahoy"}}'}}
        - {name: object-wins, eventually: {app: *synced, resources: {<<: *greeting, equals: ahoy}}}
  - name: for-an-image
    summary: A chart that is an OCI image takes such values too.
    features: [multiple-sources-ref, oci-source]
    application:
      spec:
        sources:
          - {repoURL: "scenario://oci/helm/greeter", path: ., targetRevision: 0.1.0, helm: {valueFiles: [$config/envs/prod.yaml]}}
          - {ref: config, targetRevision: live}
  - name: variable
    summary: What follows the ref may use the build environment.
    features: [helm-value-file-variables]
    application:
      spec:
        sources:
          - {repoURL: "scenario://helm", chart: greeter, targetRevision: 0.1.0, helm: {valueFiles: [$config/for-$ARGOCD_APP_SOURCE_TARGET_REVISION.yaml]}}
          - {ref: config, targetRevision: live}
    steps:
      - {name: install, commit: {branch: live, files: {for-0.1.0.yaml: "greeting: howdy"}}}
  - name: unused
    summary: A ref that no values file mentions changes nothing.
    control: true
    application:
      spec:
        sources:
          - {repoURL: "scenario://helm", chart: greeter, targetRevision: 0.1.0}
          - {ref: config, targetRevision: live}
    steps:
      - name: deployed
        eventually: {app: *synced, resources: [{<<: *greeting, equals: hello}, *names]}
