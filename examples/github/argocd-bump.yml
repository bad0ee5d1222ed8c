# Copy this to .github/workflows/ in your GitOps repository, and change the three marked lines.
name: Argo CD bump

on:
  pull_request:
    paths: [bootstrap/argocd/kustomization.yaml] # change: the file that Renovate or Dependabot edits

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@df4cb1c069e1874edd31b4311f1884172cec0e10 # v6.0.3
        with:
          fetch-depth: 0 # The old release is read from the base commit.
          persist-credentials: false
      - name: Install Redis, which is simulated otherwise
        run: sudo apt-get update && sudo apt-get install --yes redis-server
      - uses: YOUR-ORG/argocd-conformance@COMMIT # change: where you keep the suite
        with:
          file: bootstrap/argocd/kustomization.yaml # change: the same file as above
          min-coverage: 90
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ !cancelled() }}
        with:
          name: argocd-conformance
          path: ${{ runner.temp }}/argocd-conformance
          if-no-files-found: ignore
