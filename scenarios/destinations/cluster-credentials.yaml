apiVersion: argocd-conformance/v1
kind: Scenario
name: cluster-credentials
summary: Argo CD reaches a cluster in the way that the config of its Secret gives.
labels: [destinations]
features: [destination-server]
application:
  spec: {destination: {name: second}, syncPolicy: {automated: {}}}
steps:
  - name: install
    commit: {fixture: settings}
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: configure
    edit:
      ref: Secret/second
      namespace: argocd
      jq: |
        .stringData.config = ({tlsClientConfig: {insecure: true}, execProviderConfig: {
          apiVersion: "client.authentication.k8s.io/v1beta1",
          command: "sh",
          args: ["-c", "echo \"$ANSWER\""],
          env: {ANSWER: {apiVersion: "client.authentication.k8s.io/v1beta1", kind: "ExecCredential", status: {token: "scenario://second-token"}} | tojson}
        }} | tojson)
  # The token's account has no rights, so the refusal says who asked.
  - name: used
    eventually: {app: {sync: Unknown, condition: ComparisonError, message: "system:serviceaccount:default:restricted"}}
variants:
  - name: command
    summary: A command that is run with the given arguments and environment supplies the token.
