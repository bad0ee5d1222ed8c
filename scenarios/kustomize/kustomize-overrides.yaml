apiVersion: argocd-conformance/v1
kind: Scenario
name: kustomize-overrides
summary: The source's options override what the kustomization says.
labels: [kustomize]
application:
  spec:
    source: {path: overlay}
    syncPolicy: {automated: {}}
steps:
  - name: install
    commit:
      files:
        base/kustomization.yaml: "resources: [api.yaml]"
        # A paused Deployment starts no pods.
        base/api.yaml: |
          apiVersion: apps/v1
          kind: Deployment
          metadata: {name: api}
          spec:
            paused: true
            replicas: 1
            selector: {matchLabels: {app: api}}
            template:
              metadata: {labels: {app: api}}
              spec:
                terminationGracePeriodSeconds: 0
                containers:
                  - {name: first, image: "docker.io/library/busybox:1.36.1", command: [sleep, "86400"]}
                  - {name: second, image: placeholder, command: [sleep, "86400"]}
        overlay/kustomization.yaml: |
          resources: [../base]
          namePrefix: git-
          nameSuffix: -git
          images: [{name: placeholder, newName: docker.io/library/busybox, newTag: 1.36.1}]
          commonLabels: {team: git}
          commonAnnotations: {owner: git}
  - name: rendered
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources:
        - {ref: &api Deployment/git-api-git, path: .spec.replicas, equals: 1}
        - {ref: *api, path: ".spec.template.spec.containers[].image", equals: "docker.io/library/busybox:1.36.1"}
        - {ref: *api, path: ".spec.template.metadata | [.labels, .annotations]", equals: [{app: api, team: git}, {owner: git}]}
variants:
  - name: default
    summary: Without options the overlay is deployed as it is, and a label or annotation that it already sets is refused, even if the other kind is forced.
    features:
      - kustomize-name-prefix
      - kustomize-name-suffix
      - kustomize-images
      - kustomize-replicas
      - kustomize-namespace
      - kustomize-common-labels
      - kustomize-common-annotations
      - kustomize-force-common-labels
      - kustomize-force-common-annotations
    control: true
    insert:
      rendered:
        - name: repeat-label
          editApp: {merge: {spec: {source: {kustomize: {commonLabels: {team: app}, forceCommonAnnotations: true}}}}}
        - name: label-refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: label team already in kustomization}}
        - name: repeat-annotation
          editApp: {merge: {spec: {source: {kustomize: {commonLabels: null, commonAnnotations: {owner: app}, forceCommonAnnotations: null, forceCommonLabels: true}}}}}
        - name: annotation-refused
          eventually: {app: {sync: Unknown, condition: ComparisonError, message: annotation owner already in kustomization}}
  - name: names
    summary: The source's prefix and suffix each replace that of the kustomization.
    features: [kustomize-name-prefix, kustomize-name-suffix]
    application: {spec: {source: {kustomize: {namePrefix: blue-, nameSuffix: -two}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: Deployment/blue-api-two}}
    insert:
      rendered:
        - {name: only-suffix, editApp: {merge: {spec: {source: {kustomize: {namePrefix: null}}}}}}
        - {name: prefix-kept, eventually: {resources: {ref: Deployment/git-api-two}}}
  - name: images
    summary: An override gives an image another tag, another name, or a digest.
    features: [kustomize-images]
    application:
      spec: {source: {kustomize: {images: ["placeholder=docker.io/library/busybox:1.37.0"]}}}
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources: &tags {ref: *api, path: '[.spec.template.spec.containers[].image | ltrimstr("docker.io/library/busybox:")]', equals: [1.36.1, 1.37.0]}
    insert:
      rendered:
        - name: retag
          editApp: {jq: '.spec.source.kustomize.images += ["docker.io/library/busybox:1.37.0"]'}
        - name: retagged
          eventually: {app: *synced, resources: {<<: *tags, equals: [1.37.0, 1.37.0]}}
        - name: rename-and-pin
          editApp: {merge: {spec: {source: {kustomize: {images: ["placeholder=mirror.invalid:5000/busybox@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef", docker.io/library/busybox=mirror.invalid/renamed]}}}}}
        - name: renamed-and-pinned
          eventually:
            app: *synced
            resources: {<<: *tags, equals: ["mirror.invalid/renamed:1.36.1", "mirror.invalid:5000/busybox@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"]}
  - name: replicas
    summary: Each named workload gets its number of replicas, which may be text or zero.
    features: [kustomize-replicas]
    application: {spec: {source: {kustomize: {replicas: [{name: api, count: 3}]}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: *api, path: .spec.replicas, equals: 3}}
    insert:
      rendered:
        - name: add-workload
          commit:
            files:
              base/kustomization.yaml: "resources: [api.yaml, store.yaml]"
              base/store.yaml: |
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: store}
                spec:
                  paused: true
                  selector: {matchLabels: {app: store}}
                  template:
                    metadata: {labels: {app: store}}
                    spec: {containers: [{name: main, image: placeholder}]}
        - name: scale-both
          editApp: {merge: {spec: {source: {kustomize: {replicas: [{name: api, count: "2"}, {name: store, count: 0}]}}}}}
        - name: both-scaled
          eventually: {app: *synced, resources: [{ref: *api, path: .spec.replicas, equals: 2}, {ref: Deployment/git-store-git, path: .spec.replicas, equals: 0}]}
  - name: namespace
    summary: The source's namespace wins over the destination's.
    features: [kustomize-namespace]
    application: {spec: {source: {kustomize: {namespace: chosen-by-kustomize}}, syncPolicy: null}}
    steps:
      - name: rendered
        eventually:
          app: {sync: OutOfSync}
          resources: {ref: Application, path: "[.status.resources[].namespace]", equals: [chosen-by-kustomize]}
  - name: namespace-in-references
    summary: The source's namespace replaces the kustomization's and reaches a binding's subjects, while the destination's does neither.
    features: [kustomize-namespace]
    steps:
      - name: install
        commit:
          into: overlay
          files: {kustomization.yaml: "resources: [binding.yaml]", binding.yaml: "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: reader}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: none}, subjects: [{kind: ServiceAccount, name: default}]}"}
      - name: rendered
        eventually: {app: *synced, resources: {ref: RoleBinding/reader, path: ".subjects[0].namespace", absent: true}}
    insert:
      rendered:
        - {name: pause, editApp: {merge: {spec: {syncPolicy: null}}}}
        - {name: set-in-git, commit: {patch: {file: overlay/kustomization.yaml, merge: {namespace: chosen-in-git}}}}
        - {name: git-wins, eventually: {resources: {ref: Application, path: 'any(.status.resources[]; .namespace == "chosen-in-git")', equals: true}}}
        - {name: set-in-source, editApp: {jq: ".spec.source.kustomize.namespace = .spec.destination.namespace"}}
        - {name: deploy, sync: {}}
        - {name: source-wins, eventually: {app: *synced, resources: {ref: RoleBinding/reader, path: ".subjects[0].namespace == .metadata.namespace", equals: true}}}
  - name: labels
    summary: A common label goes on the object, its selector and its template.
    features: [kustomize-common-labels]
    application: {spec: {source: {kustomize: {commonLabels: {tier: web}}}}}
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources: &tier {ref: *api, path: "[.metadata.labels, .spec.selector.matchLabels, .spec.template.metadata.labels | .tier // \"none\"]", equals: [web, web, web]}
  - name: literal-metadata
    summary: Without further options, a label goes into the selector too, and a variable in an annotation stays as it is.
    features: [kustomize-label-without-selector, kustomize-annotation-variables]
    control: true
    application: {spec: {source: {kustomize: {commonLabels: {tier: web}, commonAnnotations: {folder: "${ARGOCD_APP_SOURCE_PATH}"}}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: [*tier, {ref: *api, path: .metadata.annotations.folder, equals: "${ARGOCD_APP_SOURCE_PATH}"}]}
  - name: without-selector
    summary: The label stays out of the selector and the template.
    features: [kustomize-label-without-selector]
    application: &without-selector {spec: {source: {kustomize: {commonLabels: {tier: web}, labelWithoutSelector: true}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *tier, equals: [web, none, none]}}
  - name: templates-not-included
    summary: With labelIncludeTemplates off, the label stays out of the template.
    features: [kustomize-label-include-templates]
    control: true
    application: *without-selector
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *tier, equals: [web, none, none]}}
  - name: include-templates
    summary: The label goes into the template, and stays out of the selector.
    features: [kustomize-label-include-templates]
    application: {spec: {source: {kustomize: {commonLabels: {tier: web}, labelWithoutSelector: true, labelIncludeTemplates: true}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *tier, equals: [web, none, web]}}
  - name: force-labels
    summary: A forced label replaces that of the kustomization.
    features: [kustomize-force-common-labels]
    application: {spec: {source: {kustomize: {commonLabels: {team: app, tier: web}, forceCommonLabels: true}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: [{ref: *api, path: .metadata.labels.team, equals: app}, *tier]}
  - name: force-labels-entry
    summary: A label under labels, which selectors do not get, is replaced only by force too.
    features: [kustomize-force-common-labels, kustomize-label-without-selector]
    application: {spec: {source: {kustomize: {commonLabels: {tier: web}, labelWithoutSelector: true, forceCommonLabels: true}}}}
    patches:
      install: [{file: overlay/kustomization.yaml, merge: {labels: [{pairs: {tier: git}}]}}]
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {<<: *tier, equals: [web, none, none]}}
    insert:
      rendered:
        - {name: stop-forcing, editApp: {merge: {spec: {source: {kustomize: {forceCommonLabels: null}}}}}}
        - {name: refused, eventually: {app: {sync: Unknown, condition: ComparisonError, message: label tier already in kustomization}}}
    known:
      - cause: change
        argocd: "<3.0.0"
        failsAt: refused
        matching: {app: {sync: Synced}}
        symptom: The Kustomize 5.4 of these releases adds a further entry under labels, so the label is replaced without force.
        advice: Set forceCommonLabels before you upgrade to 3.0.
  - name: annotations
    summary: Each common annotation joins those of the kustomization, on the object and its template.
    features: [kustomize-common-annotations]
    application: {spec: {source: {kustomize: {commonAnnotations: {note: two words, example.com/link: "https://wiki.invalid/a?b=c"}}}}}
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources: {ref: *api, path: ".metadata, .spec.template.metadata | .annotations | [.owner, .note, .[\"example.com/link\"]]", equals: [git, two words, "https://wiki.invalid/a?b=c"]}
  - name: force-annotations
    summary: A forced annotation replaces that of the kustomization.
    features: [kustomize-force-common-annotations]
    application: {spec: {source: {kustomize: {commonAnnotations: {owner: app}, forceCommonAnnotations: true}}}}
    steps:
      - name: rendered
        eventually: {app: *synced, resources: {ref: *api, path: .metadata.annotations.owner, equals: app}}
  - name: annotation-variables
    summary: The build environment is substituted into annotations, and into labels and images too.
    features: [kustomize-annotation-variables]
    application:
      spec:
        source:
          targetRevision: 1.37.0
          kustomize:
            commonAnnotations: {folder: "${ARGOCD_APP_SOURCE_PATH}", build: "${ARGOCD_APP_NAME} at ${ARGOCD_APP_REVISION}"}
            commonAnnotationsEnvsubst: true
            commonLabels: {folder: $ARGOCD_APP_SOURCE_PATH}
            images: ["placeholder=docker.io/library/busybox:$ARGOCD_APP_SOURCE_TARGET_REVISION"]
    insert:
      install: [{name: tag, commit: {tag: 1.37.0, files: {README.md: The tag is also that of an image.}}}]
    steps:
      - name: rendered
        eventually:
          app: *synced
          resources:
            - {ref: *api, path: ".metadata | .annotations.folder, .labels.folder", equals: overlay}
            - {ref: *api, path: .metadata.annotations.build, matches: '^[a-z0-9-]+ at [0-9a-f]{40}$'}
            - *tags
