apiVersion: argocd-conformance/v1
kind: Scenario
name: ignore-fields
summary: An app's ignore rule hides drift in the fields that it names, and in no others.
labels: [ignore-rules]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: resized}, data: {size: small, colour: red}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: repainted}, data: {size: small, colour: red}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: relabelled, labels: {example.com/tier: low}}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: injected}, imagePullSecrets: [{name: ours}]}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: swapped}, imagePullSecrets: [{name: ours}]}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: operator-writes
    apply:
      serverSide: true
      manager: operator
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: resized}, data: {size: large}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: injected}, imagePullSecrets: [{name: ours}, {name: mirror}]}
  - name: person-writes
    apply:
      serverSide: true
      manager: person
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: relabelled, labels: {example.com/tier: high}}}
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: repainted}, data: {colour: blue}}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: swapped}, imagePullSecrets: [{name: theirs}, {name: mirror}]}
  - name: compared
    eventually:
      resources:
        - &drifted
          ref: Application
          path: '[.status.resources[] | select(.status != "Synced") | .name] | sort'
          equals: [injected, relabelled, repainted, resized, swapped]
variants:
  - name: no-rule
    summary: Without a rule, every change is drift.
    control: true
    features: [ignore-json-pointers, ignore-jq-paths, ignore-field-managers, ignore-by-kind]
  - name: json-pointers
    summary: Each pointer hides its field, even after one that finds nothing, and ~1 stands for a slash.
    features: [ignore-json-pointers]
    application:
      spec:
        ignoreDifferences:
          - {kind: ConfigMap, jsonPointers: [/data/size, /metadata/labels/example.com~1tier]}
          - {kind: ServiceAccount, jsonPointers: [/imagePullSecrets/1]}
    steps:
      - name: compared
        eventually: {resources: [{<<: *drifted, equals: [repainted, swapped]}]}
  - name: jq-paths
    summary: An expression hides a field, or the items of a list that it picks by their content.
    features: [ignore-jq-paths]
    application:
      spec: &jq
        ignoreDifferences:
          - {kind: ConfigMap, jqPathExpressions: [.data.size, '.metadata.labels["example.com/tier"]']}
          - {kind: ServiceAccount, jqPathExpressions: ['.imagePullSecrets[] | select(.name == "mirror")']}
    steps: &jq-applied
      - name: compared
        eventually: {resources: [{<<: *drifted, equals: [repainted, swapped]}]}
  - name: field-managers
    summary: What the named manager owns is hidden, and what another owns is not.
    features: [ignore-field-managers]
    application:
      spec:
        ignoreDifferences:
          - {kind: ConfigMap, managedFieldsManagers: [nobody, operator]}
          - {kind: ServiceAccount, managedFieldsManagers: [operator]}
    steps:
      - name: compared
        eventually: {resources: [{<<: *drifted, equals: [relabelled, repainted, swapped]}]}
  - name: custom-resource
    summary: Pointers, expressions and managers hold for a custom resource too, and leave its other fields compared.
    features: [ignore-json-pointers, ignore-jq-paths, ignore-field-managers]
    application:
      spec:
        ignoreDifferences:
          - group: argoproj.io
            kind: AppProject
            jsonPointers: [/spec/description]
            jqPathExpressions: ['.spec.sourceRepos[] | select(. == "mirror")']
            managedFieldsManagers: [operator]
    steps:
      - name: install
        commit:
          manifests:
            - apiVersion: argoproj.io/v1alpha1
              kind: AppProject
              metadata: {name: ignore-fields}
              spec: {description: git, sourceRepos: [ours], sourceNamespaces: [git], signatureKeys: [{keyID: git}]}
      - {name: operator-writes, edit: {ref: AppProject/ignore-fields, manager: operator, merge: {spec: {sourceNamespaces: [live]}}}}
      - {name: person-writes, edit: {ref: AppProject/ignore-fields, manager: person, merge: {spec: {description: live, sourceRepos: [ours, mirror]}}}}
      - {name: compared, eventually: {app: {sync: Synced, newOperations: 0}}}
    insert:
      compared:
        - {name: other-field, edit: {ref: AppProject/ignore-fields, manager: person, merge: {spec: {signatureKeys: [{keyID: live}]}}}}
        - {name: drift, eventually: {app: {sync: OutOfSync}}}
  - name: server-side
    summary: Pointers, expressions and managers all hold under server-side apply, with and without server-side diff.
    features: [ignore-json-pointers, ignore-jq-paths, ignore-field-managers]
    application:
      spec:
        syncPolicy: {syncOptions: [ServerSideApply=true]}
        ignoreDifferences:
          - {kind: ConfigMap, jsonPointers: [/data/colour], jqPathExpressions: ['.metadata.labels["example.com/tier"]'], managedFieldsManagers: [operator]}
    steps:
      - name: compared
        eventually: &accounts-only {resources: [{<<: *drifted, equals: [injected, swapped]}]}
    insert:
      compared:
        - {name: server-side-diff, editApp: {merge: {metadata: {annotations: {argocd.argoproj.io/compare-options: ServerSideDiff=true}}}}}
        - {name: look, refresh: {}}
        - {name: compared-again, eventually: *accounts-only}
    known:
      - cause: defect
        argocd: "<3.2.0"
        failsAt: compared-again
        matching: {resources: [{ref: Application, path: '[.status.resources[] | select(.status != "Synced") | .name] | sort', matches: resized}]}
        symptom: Server-side diff takes the ignored fields out before its dry run, and an object that differs only in those can be OutOfSync.
        advice: Upgrade to 3.2.0 or later, or leave server-side diff off for the app.
  - name: jq-out-of-time
    summary: An expression that runs past the configured limit hides nothing.
    features: [ignore-jq-timeout]
    application: {spec: *jq}
    settings: {params: {controller.ignore.normalizer.jq.timeout: 1ns}}
    known:
      - cause: change
        argocd: "<2.14.0"
        failsAt: compared
        matching: {resources: [{ref: Application, path: '[.status.resources[] | select(.status != "Synced") | .name] | sort', equals: [repainted, swapped]}]}
        symptom: Before 2.14 a limit in a unit smaller than seconds is not understood, and the default stays.
        advice: Give the limit in whole seconds.
  - name: jq-in-time
    summary: The default limit leaves time for a simple expression.
    control: true
    features: [ignore-jq-timeout]
    application: {spec: *jq}
    steps: *jq-applied
  - name: jq-endless
    summary: The default limit ends an expression that would run for ever.
    features: [ignore-jq-paths]
    insert:
      person-writes:
        - name: add-rule
          editApp: {merge: {spec: {ignoreDifferences: [{kind: ConfigMap, name: resized, jqPathExpressions: [".data.size | until(false; .)"]}]}}}
    steps:
      - name: compared
        eventually: {resources: [*drifted, {ref: Application, path: .status.sync.comparedTo.ignoreDifferences | length, equals: 1}]}
  - name: jq-given-time
    summary: With a higher limit, an expression that takes three seconds hides its field.
    features: [ignore-jq-timeout]
    settings: {params: {controller.ignore.normalizer.jq.timeout: 60s}}
    insert: &slow-rule
      person-writes:
        - name: add-rule
          editApp:
            merge: {spec: {ignoreDifferences: [{kind: ConfigMap, name: resized, jqPathExpressions: [".data.size | select(now + 3 | until(now > .; .))"]}]}}
    steps:
      - name: compared
        eventually: {resources: [{<<: *drifted, equals: [injected, relabelled, repainted, swapped]}]}
  - name: jq-too-slow
    summary: The default limit of one second is too short for it.
    control: true
    features: [ignore-jq-timeout]
    insert: *slow-rule
    steps:
      - name: compared
        eventually: {resources: [*drifted, {ref: Application, path: .status.sync.comparedTo.ignoreDifferences | length, equals: 1}]}
