apiVersion: argocd-conformance/v1
kind: Scenario
name: destination-cluster
summary: An app deploys to the cluster that its destination gives by server or by name, and to no other.
labels: [destinations]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings, cluster: second}, {ref: ConfigMap/settings, absent: true}]
variants:
  - name: own-cluster
    summary: Argo CD's own cluster needs no Secret, and has the name in-cluster.
    control: true
    features: [destination-server, destination-name, in-cluster-disabled]
    steps:
      - name: installed
        eventually: &here
          app: {sync: Synced, operation: Succeeded}
          resources: [{ref: ConfigMap/settings}, {ref: ConfigMap/settings, cluster: second, absent: true}]
    insert:
      installed:
        - {name: by-name, editApp: {merge: {spec: {destination: {server: null, name: in-cluster}}}}}
        - {name: same-cluster, consistently: *here}

  - name: by-server
    summary: A server must be that of a cluster Secret.
    features: [destination-server]
    application: {spec: {destination: {server: "scenario://second"}}}
    insert:
      installed:
        - name: unknown-server
          apply: {manifests: [&app {apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: unknown-server}, spec: {source: {}, destination: {server: "https://127.0.0.1:1"}}}]}
        - {name: invalid, app: unknown-server, eventually: {app: {sync: Unknown, condition: InvalidSpecError, message: "127.0.0.1:1.* (not found|not been configured)"}}}

  - name: by-name
    summary: A name must be that of a Secret with the cluster label, and cannot be given beside a server.
    features: [destination-name]
    application: {spec: {destination: {name: second}}}
    insert:
      installed:
        - name: wrong-destinations
          apply:
            manifests:
              - {apiVersion: v1, kind: Secret, metadata: {name: no-cluster-label, namespace: argocd}, stringData: {name: never-registered, server: "scenario://second"}}
              - {<<: *app, metadata: {name: unlabelled-name}, spec: {source: {}, destination: {name: never-registered}}}
              - {<<: *app, metadata: {name: unknown-name}, spec: {source: {}, destination: {name: third}}}
              - {<<: *app, metadata: {name: name-and-server}, spec: {source: {}, destination: {name: second, server: "scenario://second"}}}
        - {name: invalid, app: unknown-name, eventually: {app: {sync: Unknown, condition: InvalidSpecError, message: "no clusters with this name: third"}}}
        - {name: unlabelled, app: unlabelled-name, eventually: {app: {sync: Unknown, condition: InvalidSpecError, message: no clusters with this name}}}
        - {name: invalid-too, app: name-and-server, eventually: {app: {sync: Unknown, condition: InvalidSpecError, message: both name and server}}}

  - name: own-cluster-disabled
    summary: With cluster.inClusterEnabled false, other clusters work and Argo CD's own does not.
    features: [in-cluster-disabled]
    settings: {config: {cluster.inClusterEnabled: "false"}}
    application: {spec: {destination: {name: second}, syncPolicy: {automated: {selfHeal: true}}}}
    insert:
      installed:
        - {name: come-home, editApp: {merge: {spec: {destination: {name: null, server: "https://kubernetes.default.svc"}}}}}
        - name: refused
          eventually: {app: {sync: Unknown, condition: InvalidSpecError}, resources: [{ref: ConfigMap/settings, absent: true}]}
        - name: home-by-name
          apply: {manifests: [{<<: *app, metadata: {name: disabled-by-name}, spec: {source: {}, destination: {name: in-cluster}}}]}
        - {name: refused-by-name, app: disabled-by-name, eventually: {app: {sync: Unknown, condition: InvalidSpecError}}}
    known:
      - cause: change
        argocd: "<3.0.0"
        failsAt: refused
        matching: {app: {sync: Synced}, resources: [{ref: ConfigMap/settings}]}
        symptom: Before 3.0 the setting only hides the cluster, and an app that gives its server still deploys to it.
        advice: Upgrade to 3.0 or later, or deny that server in every project.
