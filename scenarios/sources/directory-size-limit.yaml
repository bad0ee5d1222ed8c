apiVersion: argocd-conformance/v1
kind: Scenario
name: directory-size-limit
summary: A folder is refused once its plain manifests together exceed the configured size.
labels: [sources]
features: [directory-size-limit]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  # The file is some 600 bytes long.
  - name: install
    commit:
      files:
        first.yaml: &large |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: first}
          data:
            a: "0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789"
            b: "0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789"
            c: "0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789"
            d: "0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789"
            e: "0123456789012345678901234567890123456789012345678901234567890123456789012345678901234567890123456789"
  - name: installed
    eventually: {app: {sync: Synced, operation: Succeeded}}
  - name: grow
    commit: {files: {copy.yaml: *large}}
  - name: judged
    eventually: {app: {sync: Unknown, condition: ComparisonError, message: exceeded max combined manifest file size}}
variants:
  - name: small-limit
    summary: Two files that each fit the limit exceed it together.
    settings: {params: {reposerver.max.combined.directory.manifests.size: 1k}}
  - name: default
    summary: The default limit admits them.
    control: true
    steps:
      - name: judged
        eventually: {app: {sync: Synced, condition: RepeatedResourceWarning}}
