apiVersion: argocd-conformance/v1
kind: Scenario
name: rendering-timeout
summary: The controller waits for a rendering only as long as its timeout for the repo-server says.
labels: [recovery]
features: [rendering-timeout]
steps:
  # The loops keep the repo-server busy for some seconds.
  - name: install
    commit:
      files:
        slow.jsonnet: |
          local steps = std.range(1, 2000);
          local sum = std.foldl(function(outer, i) std.foldl(function(inner, j) inner + 1, steps, outer), steps, 0);
          { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { sum: std.toString(sum) } }
  - name: outcome
    eventually: {app: {sync: Unknown, condition: ComparisonError, message: "(?i)deadline ?exceeded"}}
variants:
  - name: one-second
    summary: With a timeout of one second, a slow rendering makes the comparison fail.
    settings: {params: {controller.repo.server.timeout.seconds: "1"}}
    known:
      - cause: defect
        argocd: "<3.1.0"
        failsAt: outcome
        matching: {app: {sync: OutOfSync}}
        symptom: The client's interceptor for tracing replaces the one for the timeout, so the controller waits for as long as the rendering takes.
        advice: Upgrade to 3.1.0 or later.
  - name: default
    summary: The default leaves time for an ordinary rendering.
    control: true
    steps:
      - {name: install, commit: {fixture: settings}}
      - {name: outcome, eventually: {app: {sync: OutOfSync}}}
