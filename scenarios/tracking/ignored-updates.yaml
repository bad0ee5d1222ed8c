apiVersion: argocd-conformance/v1
kind: Scenario
name: ignored-updates
summary: A live change sets off a comparison, unless it is only to fields whose updates are ignored.
labels: [tracking]
timers: {reconcile: 3600s}
settings:
  config:
    resource.ignoreResourceUpdatesEnabled: "true"
    resource.compareoptions: "{ignoreDifferencesOnResourceUpdates: true, ignoreResourceStatusField: crd}"
    resource.customizations.ignoreResourceUpdates.ConfigMap: "{jsonPointers: [/data/pointed], jqPathExpressions: [.data.queried]}"
    resource.customizations.ignoreResourceUpdates.Pod: "jsonPointers: [/metadata/annotations, /status]"
    resource.customizations.ignoreResourceUpdates.networking.k8s.io_NetworkPolicy: "jsonPointers: [/metadata/labels/grouped]"
    resource.customizations.ignoreResourceUpdates.argoproj.io_Application: "{jsonPointers: [/metadata/labels/pointed], jqPathExpressions: ['.status?.conditions[]?.message']}"
    resource.customizations.ignoreResourceUpdates.all: "{jsonPointers: [/spec/podSelector/matchLabels/app, /status], jqPathExpressions: [.metadata.labels.any]}"
    resource.customizations.ignoreDifferences.ConfigMap: "{jsonPointers: [/data/uncompared], jqPathExpressions: [.data.unqueried]}"
    resource.customizations.ignoreDifferences.all: "jsonPointers: [/data/nowhere-compared]"
    resource.customizations.health.ConfigMap: |
      if obj.data ~= nil and obj.data.pointed == "sick" then return {status = "Degraded"} end
      return {status = "Healthy", message = obj.data ~= nil and obj.data.pointed or ""}
application:
  spec: {source: {path: bystander}, syncPolicy: {automated: {}}}
# A check refreshes the app that it is about. So the app under test is a further one, which the last checks only read.
steps:
  - name: install
    commit: {fixture: settings, into: bystander}
  - name: source
    commit:
      into: watched
      manifests:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: pulse}, data: {pointed: git, queried: git, uncompared: git, other: git}}
        - {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: pulse, labels: {grouped: git, any: git}}, spec: {podSelector: {matchLabels: {app: git}}}}
  - name: create
    apply:
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: Application
          metadata: {name: ignored-updates-watched}
          spec: {source: {path: watched}, syncPolicy: {automated: {}}}
  - name: installed
    app: ignored-updates-watched
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: at-rest
    app: ignored-updates-watched
    consistently: {comparisons: 1, app: {sync: Synced}}
  - name: ignored-change
    edit: {ref: ConfigMap/pulse, merge: {data: {pointed: live, queried: live}}}
  - name: unnoticed
    consistently: &unnoticed {resources: [&status {ref: Application/ignored-updates-watched, path: .status.sync.status, equals: Synced}]}
  - name: other-change
    edit: {ref: ConfigMap/pulse, merge: {data: {other: live}}}
  - name: noticed
    eventually: {resources: [{<<: *status, equals: OutOfSync}]}
variants:
  - name: other-field
    summary: A change to a field that no rule names is noticed at once.
    control: true
    features: [ignore-updates-kind, ignore-updates-all, ignore-updates-switch, ignore-updates-of-differences]
    omit: [ignored-change, unnoticed]
  - name: kind
    summary: A change to a kind's pointers and expressions goes unnoticed, until it alters the object's health and not only its message.
    features: [ignore-updates-kind]
    steps: [{name: other-change, edit: {ref: ConfigMap/pulse, merge: {data: {pointed: sick}}}}]
    insert:
      ignored-change: [{name: kind-with-group, edit: {ref: NetworkPolicy/pulse, merge: {metadata: {labels: {grouped: live}}}}}]
  - name: other-kind
    summary: The same field of another kind is noticed.
    control: true
    features: [ignore-updates-kind]
    omit: [unnoticed]
    steps: [{name: other-change, edit: {ref: ConfigMap/pulse, merge: {metadata: {labels: {grouped: live}}}}}]
  - name: all
    summary: The rule for all holds for any kind, and a new generation alone is no change.
    features: [ignore-updates-all]
    steps: [{name: ignored-change, edit: {ref: NetworkPolicy/pulse, merge: {metadata: {labels: {any: live}}, spec: {podSelector: {matchLabels: {app: live}}}}}}]
  - name: status-and-child
    summary: A change to an ignored status, or to ignored fields of a child Application, does not bring earlier drift to light.
    features: [ignore-updates-kind, ignore-updates-all]
    insert:
      source:
        - name: more-kinds
          commit:
            into: watched
            manifests:
              - {apiVersion: v1, kind: Service, metadata: {name: pulse}, spec: {clusterIP: None}}
              - apiVersion: argoproj.io/v1alpha1
                kind: Application
                metadata: {name: ignored-updates-child, labels: {pointed: git}, annotations: {argocd.argoproj.io/skip-reconcile: "true"}}
                spec: {source: {path: bystander}}
      installed:
        - {name: child-condition, edit: {ref: Application/ignored-updates-child, merge: {status: {conditions: [{type: SharedResourceWarning, message: first}]}}}}
      ignored-change:
        - name: status-change
          edit:
            ref: Service/pulse
            status: true
            merge: {status: {conditions: [{type: Probed, status: "True", reason: Probed, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
        - name: child-change
          edit: {ref: Application/ignored-updates-child, merge: {metadata: {labels: {pointed: live}}}, jq: '.status.conditions[0].message = "second"'}
  - name: deleted
    summary: A deletion is noticed at once, whatever rules its kind has.
    control: true
    features: [ignore-updates-kind]
    omit: [ignored-change, unnoticed]
    steps: [{name: other-change, delete: {ref: ConfigMap/pulse}}]
  - name: created
    summary: So is a new object that has the app's mark.
    control: true
    features: [ignore-updates-kind]
    omit: [ignored-change, unnoticed]
    steps:
      - name: other-change
        apply:
          manifests:
            - apiVersion: v1
              kind: ConfigMap
              metadata:
                name: stray
                labels: {app.kubernetes.io/instance: ignored-updates-watched}
                annotations: {argocd.argoproj.io/tracking-id: "ignored-updates-watched:/ConfigMap:elsewhere/stray"}
      - {name: noticed, eventually: {resources: [{<<: *status, path: 'any(.status.resources[]; .name == "stray")', equals: true}]}}
  - name: differences
    summary: A change to a field that diffs leave out does not bring earlier drift to light.
    features: [ignore-updates-of-differences]
    insert: &uncompared
      unnoticed:
        - {name: uncompared-change, edit: {ref: ConfigMap/pulse, merge: {data: {uncompared: live, unqueried: live, nowhere-compared: live}}}}
        - {name: still-unnoticed, consistently: *unnoticed}
  - name: app-differences
    summary: A change to a field that only the app's own rule leaves out is noticed.
    control: true
    features: [ignore-updates-of-differences]
    omit: [unnoticed]
    insert:
      create:
        - {name: add-rule, app: ignored-updates-watched, editApp: {merge: {spec: {ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data/other]}]}}}}
  - name: differences-off
    summary: With the option false, such a change is noticed, while the rules for updates still hold.
    features: [ignore-updates-of-differences]
    settings: {config: {resource.compareoptions: "ignoreDifferencesOnResourceUpdates: false"}}
    steps: [{name: other-change, edit: {ref: ConfigMap/pulse, merge: {data: {uncompared: live}}}}]
  - name: switched-off
    summary: With the switch off, every change is noticed.
    features: [ignore-updates-switch]
    settings: {config: {resource.ignoreResourceUpdatesEnabled: "false"}}
    omit: [unnoticed, other-change]
  - name: defaults
    summary: The switch and the option are both on by default.
    features: [ignore-updates-switch, ignore-updates-of-differences]
    # An empty value is the same as none.
    settings: {config: {resource.ignoreResourceUpdatesEnabled: "", resource.compareoptions: ""}}
    insert: *uncompared
    known:
      - cause: change
        argocd: "<2.14.0"
        failsAt: unnoticed
        matching: &noticed {resources: [{<<: *status, equals: OutOfSync}]}
        symptom: Before 2.14 the switch is off by default, so every change sets off a comparison.
        advice: Set resource.ignoreResourceUpdatesEnabled to true.
      - cause: change
        argocd: ">=2.14.0 <3.0.0"
        failsAt: still-unnoticed
        matching: *noticed
        symptom: Before 3.0 the option is off by default, so a change to a field that diffs leave out sets off a comparison.
        advice: Set ignoreDifferencesOnResourceUpdates to true.
  - name: untracked
    summary: An ignored change to a pod with the annotation goes unnoticed, as a link on it shows.
    features: [ignore-updates-untracked]
    insert:
      ignored-change: [{name: ignored-for-all, edit: {ref: Pod/pulse-0, merge: {metadata: {labels: {any: live}}}}}]
    steps:
      - &workload
        name: source
        commit:
          into: watched
          manifests:
            - apiVersion: apps/v1
              kind: StatefulSet
              metadata: {name: pulse}
              spec:
                serviceName: pulse
                selector: {matchLabels: {app: pulse}}
                template:
                  metadata: {labels: {app: pulse}, annotations: {argocd.argoproj.io/ignore-resource-updates: "true"}}
                  spec:
                    terminationGracePeriodSeconds: 0
                    automountServiceAccountToken: false
                    containers: [{name: main, image: "docker.io/library/busybox:1.36.1", command: [sleep, "86400"], resources: {requests: {cpu: 1m}}}]
      - &running {name: installed, app: ignored-updates-watched, eventually: {app: {sync: Synced, health: Healthy, operation: Succeeded}}}
      - &link {name: ignored-change, edit: {ref: Pod/pulse-0, merge: {metadata: {annotations: {link.argocd.argoproj.io/logs: "http://logs.invalid"}}}}}
      - {name: unnoticed, consistently: {resources: [&links {ref: Application/ignored-updates-watched, path: ".status.summary.externalURLs | length", equals: 0}]}}
      - {name: other-change, edit: {ref: Pod/pulse-0, merge: {metadata: {labels: {other: live}}}}}
      - &linked {name: noticed, eventually: {resources: [{<<: *links, equals: 1}]}}
  - name: untracked-unannotated
    summary: Without the annotation, no rule holds for the pod.
    control: true
    features: [ignore-updates-untracked]
    omit: [unnoticed, other-change]
    steps: [*workload, *running, *link, *linked]
    patches:
      source: [{ref: StatefulSet/pulse, merge: {spec: {template: {metadata: {annotations: null}}}}}]
  - name: untracked-false
    summary: Nor does one hold with the annotation false.
    control: true
    features: [ignore-updates-untracked]
    omit: [unnoticed, other-change]
    steps: [*workload, *running, *link, *linked]
    patches:
      source: [{ref: StatefulSet/pulse, merge: {spec: {template: {metadata: {annotations: {argocd.argoproj.io/ignore-resource-updates: "false"}}}}}}]
