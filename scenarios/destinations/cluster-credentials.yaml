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
    summary: A command that is run with the given arguments and environment supplies the token, and the hint is shown if it is missing.
    insert:
      used:
        - name: name-missing-command
          edit:
            ref: Secret/second
            namespace: argocd
            jq: '.data.config |= (@base64d | fromjson | .execProviderConfig += {command: "no-such-token-helper", installHint: "ask the night porter"} | tojson | @base64)'
        - {name: hinted, eventually: {app: {sync: Unknown, message: "(?s)no-such-token-helper not found.*ask the night porter"}}}
        - name: newer-protocol
          edit:
            ref: Secret/second
            namespace: argocd
            jq: '.data.config |= (@base64d | gsub("v1beta1"; "v1") | fromjson | .execProviderConfig.command = "sh" | tojson | @base64)'
        - {name: used-again, eventually: {app: {sync: Unknown, message: "system:serviceaccount:default:restricted"}}}
  - name: certificate
    summary: The server's certificate must have the given name and come from the given authority, unless the config is insecure.
    steps:
      - name: configure
        edit:
          ref: Secret/second
          namespace: argocd
          jq: '.data.config |= (@base64d | fromjson | .tlsClientConfig.serverName = "an0ther.invalid" | tojson | @base64)'
      - {name: used, eventually: {app: {sync: Unknown, condition: ComparisonError, message: "x509: .*an0ther.invalid"}}}
    insert:
      used:
        - name: drop-authority
          edit:
            ref: Secret/second
            namespace: argocd
            jq: '.data.config |= (@base64d | fromjson | del(.tlsClientConfig | .serverName, .caData) | tojson | @base64)'
        - {name: untrusted, eventually: {app: {sync: Unknown, message: "x509: .*(unknown authority|not trusted)"}}}
        - name: trust-any
          edit:
            ref: Secret/second
            namespace: argocd
            jq: '.data.config |= (@base64d | fromjson | .tlsClientConfig.insecure = true | tojson | @base64)'
        - {name: trusted, eventually: {app: {sync: Synced}}}
