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
  - name: client-certificate
    summary: The client's certificate and its key are each read from their own field.
    features: [destination-server, cluster-config-error]
    # The certificate is well formed and the key is not, so the error shows that both were read.
    insert:
      configure: [{name: compare, refresh: {}}, {name: manual-sync, sync: {}}]
    steps:
      - name: configure
        edit:
          ref: Secret/second
          namespace: argocd
          jq: '.data.config |= (@base64d | fromjson | .tlsClientConfig |= . + {certData: .caData, keyData: ("n0-k3y" | @base64)} | tojson | @base64)'
      - {name: used, eventually: {app: {operation: Error, message: failed to find any PEM data in key input}}}
  - name: password
    summary: A user name and a password are sent to the server.
    # The web server plays the cluster. Only a client that has the password gets to read its broken answer.
    insert:
      installed: [{name: server, commit: {repo: web, password: right-k3y, files: {version.json: '["no version"]'}}}]
      used:
        - name: correct
          edit: {ref: Secret/second, namespace: argocd, jq: '.stringData.config = ({username: "ada", password: "right-k3y"} | tojson)'}
        - {name: let-in, eventually: {app: {sync: Unknown, message: unable to parse the server version}}}
    steps:
      - name: configure
        edit: {ref: Secret/second, namespace: argocd, jq: '.stringData = {server: "scenario://web", config: {username: "ada", password: "wrong-k3y"} | tojson}'}
      - {name: used, eventually: {app: {sync: Unknown, condition: ComparisonError, message: provide credentials}}}
  - name: proxy
    summary: With proxyUrl, requests go to that proxy and not straight to the server.
    features: [cluster-proxy]
    # The proxy's certificate is not from the cluster's authority, so the error shows who was asked.
    insert:
      installed: [{name: server, commit: {repo: web, files: {notes.txt: Is no proxy.}}}]
    steps:
      - name: configure
        edit:
          ref: Secret/second
          namespace: argocd
          jq: '.stringData.config = (.data.config | @base64d | fromjson | .proxyUrl = "scenario://untrusted/web" | tojson)'
      - {name: used, eventually: {app: {sync: Unknown, condition: ComparisonError, message: proxyconnect}}}
  - name: no-proxy
    summary: With an empty proxyUrl they go straight there, and a sync meets no error.
    control: true
    features: [cluster-proxy, cluster-config-error]
    insert:
      used:
        - {name: manual-sync, sync: {}}
        - {name: synced, eventually: {app: {sync: Synced, operation: Succeeded}}}
    steps:
      - name: configure
        edit: {ref: Secret/second, namespace: argocd, jq: '.data.config |= (@base64d | fromjson | .proxyUrl = "" | tojson | @base64)'}
      - {name: used, consistently: {app: {sync: Synced}}}
