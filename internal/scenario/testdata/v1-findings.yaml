apiVersion: argocd-conformance/v1
kind: Scenario
name: known-finding
steps:
  - {name: install, commit: {fixture: settings}}
  - {name: synced, eventually: {app: {sync: [Synced]}}}
known:
  - {cause: defect, failsAt: synced, matching: {app: {sync: [OutOfSync]}}, findings: [never-synced-on-dropped-field]}
