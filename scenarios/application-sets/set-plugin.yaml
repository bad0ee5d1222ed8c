apiVersion: argocd-conformance/v1
kind: Scenario
name: set-plugin
summary: A plugin generator gives one Application for each parameter set that its service returns.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: service
    commit:
      repo: web
      password: plugin-k3y
      files:
        api/v1/getparams.execute.json: '{"output": {"parameters": [{"id": "red", "size": {"cpu": 2}}, {"id": "blue", "size": {"cpu": 4}, "values": {"note": "theirs", "extra": "theirs"}}]}}'
  - name: install
    commit:
      files: {app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"}
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: plugin-token, namespace: argocd, labels: {app.kubernetes.io/part-of: argocd}}
          stringData: {shop.plugin.token: plugin-k3y, other: wrong-k3y}
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: plugin, namespace: argocd}
          data: {baseUrl: "scenario://web", token: "$plugin-token:shop.plugin.token", requestTimeout: "45"}
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: plugin, annotations: {argocd.argoproj.io/sync-wave: "1"}}
          spec:
            goTemplate: true
            generators:
              - plugin: {configMapRef: {name: plugin}, input: {parameters: {zone: north}}, values: {note: 'for {{.id}}'}}
            template:
              metadata: {name: 'plugin-{{.id}}', annotations: {got: '{{.size.cpu}} {{toJson .generator.input.parameters.zone}} {{.values.note}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &two {ref: Application.argoproj.io, count: 2}
        - {ref: Application/plugin-red, path: .metadata.annotations.got, equals: '2 "north" for red'}
        - {ref: Application/plugin-blue, path: .metadata.annotations.got, equals: '4 "north" for blue'}
variants:
  - name: parameters
    summary: The template sees the service's output, the generator's input and its values, which replace those of the service. The plain syntax sees nested keys with dots.
    features: [set-plugin]
    patches:
      install: [{ref: ApplicationSet/plugin, merge: {spec: {template: {metadata: {annotations: {values: '{{toJson .values}} {{.note}}'}}}}}}]
    insert:
      generated:
        - {name: replaced, eventually: {resources: [{ref: Application/plugin-blue, path: .metadata.annotations.values, equals: '{"note":"for blue"} <no value>'}]}}
        - name: plain-syntax
          edit:
            ref: ApplicationSet/plugin
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'plugin-{{id}}', annotations: {got: 'plain {{size.cpu}} {{values.note}}', values: null}}}}}
            jq: '.spec.generators[0].plugin.values.note = "for {{id}}"'
        - name: generated-again
          eventually:
            resources:
              - {ref: Application/plugin-red, path: .metadata.annotations.got, equals: plain 2 for red}
              - {ref: Application/plugin-blue, path: .metadata.annotations.got, equals: plain 4 for blue}
  - name: input-as-text
    summary: An input parameter can be written into the template as it is.
    features: [set-plugin]
    patches:
      install: [{ref: ApplicationSet/plugin, merge: {spec: {template: {metadata: {annotations: {got: '{{.generator.input.parameters.zone}}'}}}}}}]
    steps:
      - {name: generated, eventually: {resources: [*two]}}
    insert:
      generated: [{name: written, eventually: {within: 10s, resources: [{ref: Application/plugin-red, path: .metadata.annotations.got, equals: north}]}}]
    known:
      - cause: defect
        failsAt: written
        matching: {resources: [{ref: Application/plugin-red, path: .metadata.annotations.got, matches: '^\{\[34 110 '}]}
        symptom: Although the manual writes it so, a Go template prints the bytes of the parameter's JSON as numbers.
        advice: Pass it through `toJson` and `fromJson`, or repeat it under `values`.
  - name: input-sent
    summary: The service gets the input, and cannot overwrite it or the values. In a matrix, the input may come from the generator before, in both syntaxes.
    features: [set-plugin, set-matrix-parameters]
    patches:
      install:
        - ref: ApplicationSet/plugin
          jq: '.spec.generators = [{matrix: {generators: [{list: {elements: [{zone: "north"}, {zone: "south"}]}}, (.spec.generators[0] | .plugin.input.parameters.zone = "{{.zone}}" | .plugin.values.note = "ours")]}}]'
    steps:
      - name: service
        commit:
          repo: web
          password: plugin-k3y
          files:
            api/v1/getparams.execute.json: '{"output": {"parameters": []}}'
            api/v1/getparams.execute.json?applicationSetName=plugin&input.parameters.zone=north: '{"output": {"parameters": [{"id": "red", "size": {"cpu": 2}}]}}'
            api/v1/getparams.execute.json?applicationSetName=plugin&input.parameters.zone=south: |
              {"output": {"parameters": [{"id": "blue", "size": {"cpu": 4}, "values": {"note": "theirs"}, "generator": {"input": {"parameters": {"zone": "theirs"}}}}]}}
      - name: generated
        eventually:
          resources:
            - *two
            - {ref: Application/plugin-red, path: .metadata.annotations.got, equals: '2 "north" ours'}
            - {ref: Application/plugin-blue, path: .metadata.annotations.got, equals: '4 "south" ours'}
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/plugin
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'plugin-{{id}}', annotations: {got: 'plain {{values.note}}'}}}}}
            jq: '.spec.generators[0].matrix.generators[1].plugin.input.parameters.zone = "{{zone}}"'
        - name: generated-again
          eventually:
            resources:
              - {ref: Application/plugin-red, path: .metadata.annotations.got, equals: plain ours}
              - {ref: Application/plugin-blue, path: .metadata.annotations.got, equals: plain ours}
  - name: input-of-any-type
    summary: Lists, booleans and maps in the input reach both the service and the template.
    features: [set-plugin]
    insert:
      generated:
        - name: answer
          commit:
            repo: web
            files:
              api/v1/getparams.execute.json?input.parameters.racks=[a b]&input.parameters.spare=true&input.parameters.limit.disk=big: '{"output": {"parameters": [{"id": "typed"}]}}'
        - name: ask
          edit:
            ref: ApplicationSet/plugin
            merge: {spec: {template: {metadata: {annotations: {got: '{{toJson .generator.input.parameters}}'}}}}}
            jq: '.spec.generators[0].plugin.input.parameters = {racks: ["a", "b"], spare: true, limit: {disk: "big"}}'
        - name: answered
          eventually:
            resources: [{ref: Application/plugin-typed, path: .metadata.annotations.got | fromjson, equals: {racks: [a, b], spare: true, limit: {disk: big}}}]
  - name: token-in-argocd-secret
    summary: A token without the name of a Secret is a key of argocd-secret. The URL may end in a slash, and the timeout may be left out.
    features: [set-plugin]
    patches:
      install: [{ref: ConfigMap/plugin, merge: {data: {token: $plugin.token, baseUrl: "scenario://web/", requestTimeout: null}}}]
    insert:
      service:
        - {name: store-token, edit: {ref: Secret/argocd-secret, namespace: argocd, merge: {stringData: {plugin.token: plugin-k3y}}}}
  - name: wrong-token
    summary: A service that refuses gives an error and no Application.
    control: true
    features: [set-plugin]
    patches:
      install: [{ref: ConfigMap/plugin, merge: {data: {token: "$plugin-token:other"}}}]
    steps:
      - name: generated
        eventually:
          resources:
            - &none {ref: Application.argoproj.io, count: 0}
            - &error {ref: ApplicationSet/plugin, path: '.status.conditions[] | select(.type == "ErrorOccurred" and .status == "True").message', matches: "401"}
  - name: bad-timeout
    summary: So does a requestTimeout that is no number.
    features: [set-plugin]
    patches:
      install: [{ref: ConfigMap/plugin, merge: {data: {requestTimeout: soon}}}]
    steps:
      - {name: generated, eventually: {resources: [*none, {<<: *error, matches: requestTimeout}]}}
  - name: token-written-out
    summary: And so does the right token, if the ConfigMap holds it in place of a reference.
    features: [set-plugin]
    patches:
      install: [{ref: ConfigMap/plugin, merge: {data: {token: plugin-k3y}}}]
    steps:
      - {name: generated, eventually: {resources: [*none, {<<: *error, matches: does not reference a secret key}]}}
  - name: bad-answers
    summary: Output that is no list of maps is an error. So is a certificate that nobody trusts, and that error shows the request to be a POST.
    features: [set-plugin]
    insert:
      generated:
        - {name: no-maps, commit: {repo: web, files: {api/v1/getparams.execute.json: '{"output": {"parameters": ["red"]}}'}}}
        - {name: not-read, eventually: {resources: [*two, {<<: *error, matches: cannot unmarshal string}]}}
        - name: untrusted
          commit: {patch: {ref: ConfigMap/plugin, merge: {data: {baseUrl: "scenario://untrusted/web"}}}}
        - {name: moved, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: try-again, edit: {ref: ApplicationSet/plugin, merge: {spec: {template: {metadata: {labels: {tried: again}}}}}}}
        - {name: posted, eventually: {resources: [*two, {<<: *error, matches: 'Post "https://[^"]*/api/v1/getparams.execute".*x509'}]}}
  - name: polling
    summary: With requeueAfterSeconds, a change is found without a refresh.
    features: [set-plugin-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install: [{ref: ApplicationSet/plugin, jq: '.spec.generators[0].plugin.requeueAfterSeconds = 1'}]
    insert:
      generated:
        - &settled {name: settled, consistently: {comparisons: 1, resources: [*two]}}
        - &remove {name: remove-all, commit: {repo: web, files: {api/v1/getparams.execute.json: '{"output": {"parameters": []}}'}}}
        - &found {name: followed, eventually: {within: 60s, resources: [*none]}}
  - name: polling-in-matrix
    summary: So it is inside a matrix.
    features: [set-plugin-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    patches:
      install: [{ref: ApplicationSet/plugin, jq: '.spec.generators[0] |= {matrix: {generators: [{list: {elements: [{rack: "a"}]}}, (.plugin | .requeueAfterSeconds = 1 | del(.values) | {plugin: .})]}}'}]
    steps: [{name: generated, eventually: {resources: [*two]}}]
    insert:
      generated: [*settled, *remove, *found]
  - name: slow-polling
    summary: By default it is not found for a long time.
    control: true
    features: [set-plugin-polling]
    comparisons: periodic
    timers: {reconcile: 2s}
    insert:
      generated: [*settled, *remove, {name: not-yet, consistently: {comparisons: 2, resources: [*two]}}]
