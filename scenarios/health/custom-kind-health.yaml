apiVersion: argocd-conformance/v1
kind: Scenario
name: custom-kind-health
summary: Argo CD knows the health of some kinds that extend Kubernetes, and of the objects that define them.
labels: [health]
settings: {params: {controller.resource.health.persist: "true"}}
application:
  # In the second cluster, these definitions do not stall the cache that other cases depend on.
  spec: {destination: {name: second}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      manifests:
        - &crd
          apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: {name: workflows.health.example.com}
          spec: &workflows
            group: health.example.com
            scope: Namespaced
            names: {kind: Workflow, plural: workflows}
            # Without the status subresource, a manifest can give its own status.
            versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]
        - apiVersion: health.example.com/v1
          kind: Workflow
          metadata: {name: namesake}
          status: {phase: Failed, conditions: [&not-ready {type: Ready, status: "False"}, &not-synced {type: Synced, status: "False"}]}
  - name: judged
    eventually:
      app: {sync: Synced, operation: Succeeded, health: Healthy}
      resources:
        - &healths
          ref: Application
          path: "[.status.resources[] | select(.kind != \"CustomResourceDefinition\") | {(.name): (.health.status // \"none\")}] | add"
          equals: {namesake: none}
variants:
  - name: unknown-kind
    summary: A kind of another group has no health whatever its status says, and its established definition leaves the app Healthy.
    control: true
    features: [health-workflow, health-shipped-checks, health-shipped-wildcard-checks, health-crd, health-api-service]

  - name: workflow
    summary: Each phase of an Argo Workflow has its health.
    features: [health-workflow]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *crd, metadata: {name: workflows.argoproj.io}, spec: {<<: *workflows, group: argoproj.io}}
            - &workflow {apiVersion: argoproj.io/v1, kind: Workflow, metadata: {name: new}}
            - {<<: *workflow, metadata: {name: pending}, status: {phase: Pending}}
            - {<<: *workflow, metadata: {name: running}, status: {phase: Running}}
            - {<<: *workflow, metadata: {name: succeeded}, status: {phase: Succeeded}}
            - {<<: *workflow, metadata: {name: failed}, status: {phase: Failed}}
            - {<<: *workflow, metadata: {name: error}, status: {phase: Error}}
            - {<<: *workflow, metadata: {name: other}, status: {phase: Musing}}
      - name: judged
        eventually:
          resources:
            - <<: *healths
              equals: {new: Progressing, pending: Progressing, running: Progressing, succeeded: Healthy, failed: Degraded, error: Degraded, other: Unknown}

  - name: shipped
    summary: A Certificate of cert-manager and a SealedSecret are judged by their conditions, with nothing configured.
    features: [health-shipped-checks]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *crd, metadata: {name: certificates.cert-manager.io}, spec: {<<: *workflows, group: cert-manager.io, names: {kind: Certificate, plural: certificates}}}
            - &certificate {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: new}}
            - {<<: *certificate, metadata: {name: ready}, status: {conditions: [{type: Ready, status: "True"}]}}
            - {<<: *certificate, metadata: {name: not-ready}, status: {conditions: [*not-ready]}}
            - {<<: *crd, metadata: {name: sealedsecrets.bitnami.com}, spec: {<<: *workflows, group: bitnami.com, names: {kind: SealedSecret, plural: sealedsecrets}}}
            - &sealed {apiVersion: bitnami.com/v1, kind: SealedSecret, metadata: {name: sealed}}
            - {<<: *sealed, metadata: {name: opened}, status: {conditions: [{type: Synced, status: "True"}]}}
            - {<<: *sealed, metadata: {name: stuck}, status: {conditions: [*not-synced]}}
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {new: Progressing, ready: Healthy, not-ready: Degraded, sealed: Progressing, opened: Healthy, stuck: Degraded}}]

  - name: shipped-wildcard
    summary: Any kind at any depth under crossplane.io or upbound.io gets its family's check, except one that has its own.
    features: [health-shipped-wildcard-checks]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *crd, metadata: {name: gadgets.pkg.crossplane.io}, spec: {<<: *workflows, group: pkg.crossplane.io, names: {kind: Gadget, plural: gadgets}}}
            - {<<: *crd, metadata: {name: workflows.deep.down.crossplane.io}, spec: {<<: *workflows, group: deep.down.crossplane.io}}
            - {apiVersion: deep.down.crossplane.io/v1, kind: Workflow, metadata: {name: deeper}, status: {conditions: [*not-synced]}}
            - {<<: *crd, metadata: {name: providers.pkg.crossplane.io}, spec: {<<: *workflows, group: pkg.crossplane.io, names: {kind: Provider, plural: providers}}}
            - {apiVersion: pkg.crossplane.io/v1, kind: Gadget, metadata: {name: family}, status: {conditions: [*not-synced]}}
            - {apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: own}}
            - {<<: *crd, metadata: {name: workflows.aws.upbound.io}, spec: {<<: *workflows, group: aws.upbound.io}}
            - {apiVersion: aws.upbound.io/v1, kind: Workflow, metadata: {name: other-family}, status: {conditions: [*not-synced]}}
            - {<<: *crd, metadata: {name: workflows.notcrossplane.io}, spec: {<<: *workflows, group: notcrossplane.io}}
            - {apiVersion: notcrossplane.io/v1, kind: Workflow, metadata: {name: look-alike}, status: {conditions: [*not-synced]}}
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {family: Degraded, deeper: Degraded, own: Progressing, other-family: Degraded, look-alike: none}}]

  - name: definition
    summary: An established definition is Healthy, and a second one that claims the same kind is Degraded.
    features: [health-crd]
    steps:
      - name: install
        commit:
          manifests: [{<<: *crd, metadata: {name: firsts.clash.example.com}, spec: {<<: *workflows, group: clash.example.com, names: {kind: Clash, plural: firsts}}}]
      - name: judged
        eventually:
          resources:
            - ref: Application
              path: "[.status.resources[] | {(.name): .health.status}] | add"
              equals: {firsts.clash.example.com: Healthy, seconds.clash.example.com: Degraded}
    insert:
      install:
        - name: installed
          eventually: {app: {sync: Synced, operation: Succeeded, health: Healthy}}
        - name: claim-again
          commit:
            manifests: [{<<: *crd, metadata: {name: seconds.clash.example.com}, spec: {<<: *workflows, group: clash.example.com, names: {kind: Clash, plural: seconds}}}]

  # An unavailable APIService would break discovery for every case in the cluster.
  - name: api-service
    summary: An available APIService is Healthy, with the reason as its message.
    features: [health-api-service]
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *crd, metadata: {name: workflows.served.example.com}, spec: {<<: *workflows, group: served.example.com}}
            - apiVersion: apiregistration.k8s.io/v1
              kind: APIService
              metadata: {name: v1.served.example.com, annotations: {argocd.argoproj.io/sync-wave: "1"}}
              spec: {group: served.example.com, version: v1, groupPriorityMinimum: 1000, versionPriority: 100}
      - name: judged
        eventually:
          app: {operation: Succeeded}
          resources:
            - {<<: *healths, equals: {v1.served.example.com: Healthy}}
            - {ref: Application, path: '.status.resources[] | select(.kind == "APIService") | .health.message', matches: "^Local"}
  - name: overridden
    summary: A script replaces the checks of these kinds too, and one under a pattern replaces a whole family's and a kind's own.
    features: [health-custom-overrides-built-in, health-custom-wildcard, health-custom-check]
    settings:
      config:
        resource.customizations.health.apiregistration.k8s.io_APIService: &suspended return {status = "Suspended"}
        resource.customizations.health.apps_ReplicaSet: *suspended
        # The script reads a list, a number and a boolean.
        resource.customizations.health.argoproj.io_Workflow: |
          for _, step in ipairs(obj.status.steps) do
            if step.tries > 2 and step.paused == true then return {status = "Suspended"} end
          end
          return {status = "Healthy"}
        resource.customizations: |
          "*.aws.crossplane.io/*":
            health.lua: return {status = "Suspended"}
          pkg.crossplane.io/*:
            health.lua: return {status = "Suspended"}
    steps:
      - name: install
        commit:
          manifests:
            - {<<: *crd, metadata: {name: workflows.argoproj.io}, spec: {<<: *workflows, group: argoproj.io}}
            - {<<: *workflow, status: {phase: Failed, steps: [{tries: 1, paused: false}, {tries: 3, paused: true}]}}
            - {<<: *crd, metadata: {name: workflows.ec2.aws.crossplane.io}, spec: {<<: *workflows, group: ec2.aws.crossplane.io}}
            - {apiVersion: ec2.aws.crossplane.io/v1, kind: Workflow, metadata: {name: family}, status: {conditions: [*not-synced]}}
            - {<<: *crd, metadata: {name: providers.pkg.crossplane.io}, spec: {<<: *workflows, group: pkg.crossplane.io, names: {kind: Provider, plural: providers}}}
            - {apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {name: own}}
            - apiVersion: apiregistration.k8s.io/v1
              kind: APIService
              metadata: {name: v1.ec2.aws.crossplane.io}
              spec: {group: ec2.aws.crossplane.io, version: v1, groupPriorityMinimum: 1000, versionPriority: 100}
            - apiVersion: apps/v1
              kind: ReplicaSet
              metadata: {name: replicaset}
              spec: {selector: {matchLabels: {app: none}}, template: {metadata: {labels: {app: none}}, spec: {containers: [{name: main, image: "docker.io/library/busybox:1.36.1"}]}}}
      - name: judged
        eventually:
          resources: [{<<: *healths, equals: {new: Suspended, family: Suspended, own: Suspended, v1.ec2.aws.crossplane.io: Suspended, replicaset: Suspended}}]
