apiVersion: argocd-conformance/v1
kind: Scenario
name: project-destinations
summary: An app deploys only to the clusters and namespaces that its project permits.
labels: [projects]
application:
  spec: {project: project-destinations, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: project-destinations}, spec: {sourceRepos: ["*"], destinations: [{}]}}]
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: &permitted {app: {sync: Synced, operation: Succeeded}}
  - name: restrict
    edit: {ref: AppProject/project-destinations, jq: '.spec.destinations[0].namespace += "-other"'}
  - name: refused
    eventually: &refused {app: {sync: Unknown, condition: InvalidSpecError, message: "destination.* project '?project-destinations"}}
variants:
  - name: permitted
    summary: An app syncs to a listed destination, whatever else is denied, although the cluster is not the project's own.
    control: true
    features: [project-destinations, project-destination-name, project-destination-deny, project-only-scoped-clusters]
    omit: [restrict, refused]
    insert:
      project:
        - name: deny-others
          edit:
            ref: AppProject/project-destinations
            jq: '.spec.destinations += [{server: "*", namespace: "!kube-system"}, {server: "!https://127.0.0.1:1", namespace: "*"}]'

  - name: unlisted
    summary: Server and namespace must match in one entry, and either may be a pattern. The entry's name need not match too.
    features: [project-destinations]
    insert:
      refused:
        - {name: patterns, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations[0] |= {server: "https://*", name: "another", namespace: (.namespace[:2] + "*")}'}}
        - {name: permitted, eventually: *permitted}
        - name: split
          edit:
            ref: AppProject/project-destinations
            merge: {spec: {destinations: [{server: "https://127.0.0.1:1", namespace: "*"}, {server: "*", namespace: elsewhere}]}}
        - {name: refused-again, eventually: *refused}

  - name: object-elsewhere
    summary: A manifest cannot escape by naming a namespace of its own.
    features: [project-destinations]
    application: {spec: {syncPolicy: null}}
    insert:
      install: [{name: first-sync, sync: {}}]
      restrict: [{name: second-sync, sync: {}}]
    steps:
      - name: restrict
        commit: {manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: escapes-its-project, namespace: default}}]}
      - name: refused
        eventually:
          app: {operation: Failed}
          resources:
            - {ref: Application, path: '.status.operationState.syncResult.resources[] | select(.namespace == "default") | .message', matches: namespace default is not permitted}
            - {ref: ConfigMap/escapes-its-project, namespace: default, absent: true}

  - name: by-name
    summary: An entry may give the cluster's name in place of its server, or deny it. An app that gives the name is still bound by a denied server.
    features: [project-destination-name]
    application: {spec: {destination: {name: in-cluster}}}
    steps:
      - name: restrict
        edit: {ref: AppProject/project-destinations, jq: '.spec.destinations[0] |= {name: "another", namespace}'}
    insert:
      refused:
        - {name: own-name, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations[0].name = "in-*"'}}
        - {name: permitted, eventually: *permitted}
        - {name: deny-name, edit: {ref: AppProject/project-destinations, merge: {spec: {destinations: [{name: "*", namespace: "*"}, {name: "!in-cluster", namespace: "*"}]}}}}
        - {name: refused-by-name, eventually: *refused}
        - {name: beside-other-server, edit: {ref: AppProject/project-destinations, merge: {spec: {destinations: [{name: in-cluster, server: "scenario://repo", namespace: "*"}]}}}}
        - {name: name-is-enough, eventually: *permitted}
        - {name: deny-server, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations += [{server: "!https://kubernetes.default.svc", namespace: "*"}]'}}
        - {name: refused-by-server, eventually: *refused}

  - name: name-for-server
    summary: Such an entry also permits an app that gives the cluster's server.
    features: [project-destination-name]
    insert:
      refused:
        - {name: only-name, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations += [{name: "in-cluster", namespace: "*"}]'}}
        - {name: permitted, eventually: *permitted}
    known:
      - cause: change
        argocd: "<2.13.3"
        read: true
        failsAt: permitted
        matching: *refused
        symptom: The name of a cluster is not looked up from its server, so the entry does not match.
        advice: Upgrade to 2.13.3 or later, or give the server in the entry too.
        link: https://github.com/argoproj/argo-cd/pull/21063

  - name: denied
    summary: A namespace or a server with "!" beats an entry that permits everything.
    features: [project-destination-deny]
    steps:
      - name: restrict
        edit: {ref: AppProject/project-destinations, jq: '.spec.destinations = [{server: "*", namespace: "*"}, {server: "*", namespace: ("!" + .spec.destinations[0].namespace)}]'}
    insert:
      refused:
        - {name: lift, edit: {ref: AppProject/project-destinations, jq: "del(.spec.destinations[1])"}}
        - {name: permitted, eventually: *permitted}
        - {name: deny-server, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations |= [{server: "!https://*", namespace: "*"}] + .'}}
        - {name: refused-again, eventually: *refused}

  - name: denied-twice
    summary: An entry may have "!" on both its server and its namespace, and then refuses either.
    features: [project-destination-deny]
    steps:
      - name: restrict
        edit: {ref: AppProject/project-destinations, jq: '.spec.destinations += [{server: "!https://127.0.0.1:1", namespace: ("!" + .spec.destinations[0].namespace)}]'}
    insert:
      refused:
        - {name: lift, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations[1].namespace = "!kube-system"'}}
        - {name: permitted, eventually: *permitted}
        - {name: deny-server, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations[1].server = "!https://*"'}}
        - {name: refused-again, eventually: *refused}

  - name: denied-narrowly
    summary: A denied namespace may be a pattern in a later entry, and is denied only on that entry's server.
    features: [project-destination-deny]
    steps:
      - name: restrict
        edit:
          ref: AppProject/project-destinations
          jq: '.spec.destinations |= [{server: "*", namespace: "!kube-system"}, {server: "https://kubernetes.default.svc", namespace: "!\(.[0].namespace[:-1])*"}] + .'
    insert:
      refused:
        - {name: other-server, edit: {ref: AppProject/project-destinations, jq: '.spec.destinations[1].server = "scenario://repo"'}}
        - {name: permitted, eventually: *permitted}
    known:
      - cause: change
        argocd: "<2.14.0"
        failsAt: permitted
        matching: *refused
        symptom: A denied namespace is denied on every server, whichever its entry names.
        advice: Upgrade to 2.14 or later, or use a project for each cluster.
        link: https://github.com/argoproj/argo-cd/pull/20045

  - name: only-deny-rules
    summary: An entry with "!" permits nothing by itself.
    features: [project-destination-deny]
    steps:
      - name: restrict
        edit: {ref: AppProject/project-destinations, merge: {spec: {destinations: [{server: "*", namespace: "!kube-system"}]}}}
    known:
      - cause: defect
        failsAt: refused
        matching: {app: {sync: Synced}}
        symptom: A deny entry permits every destination that it does not name, although the docs ask for an allow entry too.
        advice: Do not add a deny entry to a list that is meant to permit only some destinations.

  - name: scoped-cluster
    summary: A cluster whose Secret names the project is permitted without an entry, in the namespaces that the Secret lists.
    features: [project-scoped-cluster]
    application: &second {spec: {destination: {name: second}}}
    insert:
      project: &open
        - {name: open, edit: {ref: AppProject/project-destinations, merge: {spec: {destinations: [{server: "*", namespace: "*"}]}}}}
      refused:
        - &scope-to-another {name: scope-to-another, edit: {ref: Secret/second, namespace: argocd, jq: '.data.project = ("another-team" | @base64)'}}
        - &still-refused {name: still-refused, consistently: *refused}
        - &scope {name: scope, edit: {ref: Secret/second, namespace: argocd, jq: '.data.project = ("project-destinations" | @base64)'}}
        - {name: permitted, eventually: *permitted}
        - {name: limit, edit: {ref: Secret/second, namespace: argocd, jq: '.data.namespaces = ("kube-public,default" | @base64)'}}
        - {name: refused-outside, eventually: *refused}
        - {name: move-inside, editApp: {merge: {spec: {destination: {namespace: default}, syncPolicy: null}}}}
        - {name: permitted-inside, eventually: {app: {sync: OutOfSync}}}
    steps:
      - &no-entries {name: restrict, edit: {ref: AppProject/project-destinations, merge: {spec: {destinations: []}}}}

  - name: unscoped-cluster
    summary: A cluster whose Secret names no project is not.
    control: true
    features: [project-scoped-cluster]
    application: *second
    insert: {project: *open}
    steps: [*no-entries]

  - name: only-scoped-clusters
    summary: With permitOnlyProjectScopedClusters, a listed cluster is refused until its Secret names the project, and Argo CD's own stays refused.
    features: [project-only-scoped-clusters]
    application: *second
    insert:
      project: *open
      refused:
        - *scope-to-another
        - *still-refused
        - *scope
        - {name: permitted, eventually: *permitted}
        - {name: come-home, editApp: {merge: {spec: {destination: {name: null, server: "https://kubernetes.default.svc"}}}}}
        - {name: refused-at-home, eventually: *refused}
    steps:
      - name: restrict
        edit: {ref: AppProject/project-destinations, merge: {spec: {permitOnlyProjectScopedClusters: true}}}
