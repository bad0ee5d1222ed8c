name: Nightly

on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:
    inputs:
      argocd:
        description: Argo CD releases, such as 3.4,latest,3.6.0-rc1
      kubernetes:
        description: Kubernetes versions, such as 1.34,1.35
      shards:
        description: Jobs that share each cell

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  plan:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    outputs:
      jobs: ${{ steps.plan.outputs.jobs }}
      count: ${{ steps.plan.outputs.count }}
    steps:
      - uses: actions/checkout@df4cb1c069e1874edd31b4311f1884172cec0e10 # v6.0.3
        with:
          persist-credentials: false
      - uses: actions/setup-go@4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0
        with:
          go-version-file: go.mod
      - run: go build -o bin/ ./cmd/argocd-conformance
      - name: Resolve the releases
        id: plan
        env:
          ARGOCD: ${{ inputs.argocd || 'supported,next' }}
          KUBERNETES: ${{ inputs.kubernetes || '1.34,1.33,1.35' }}
          SHARDS: ${{ inputs.shards || '4' }}
          GITHUB_TOKEN: ${{ github.token }}
        run: PATH="$PWD/bin:$PATH" scripts/plan-nightly "$ARGOCD" "$KUBERNETES" "$SHARDS" | tee -a "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: binary
          path: bin/argocd-conformance
          overwrite: true
          retention-days: 7

  run:
    name: ${{ matrix.argocd }} on ${{ matrix.kubernetes }}, ${{ matrix.timers }} timers, ${{ matrix.shard }}
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: ${{ matrix.timers == 'stock' && 360 || 60 }}
    strategy:
      fail-fast: false
      matrix:
        include: ${{ fromJSON(needs.plan.outputs.jobs) }}
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: binary
      - name: Run the catalogue on kind
        env:
          ARGOCD: ${{ matrix.argocd }}
          KUBERNETES: ${{ matrix.kubernetes }}
          TIMERS: ${{ matrix.timers }}
          SHARD: ${{ matrix.shard }}
        # With exec, a time-out's signal reaches the suite, which then writes a partial report.
        run: |
          chmod +x argocd-conformance
          exec ./argocd-conformance run --backend kind --argocd "$ARGOCD" --kubernetes "$KUBERNETES" --timers "$TIMERS" --shard "$SHARD" --out out
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ always() }}
        with:
          name: part-${{ strategy.job-index }}
          path: out
          overwrite: true
          retention-days: 7

  report:
    needs: [plan, run]
    if: ${{ !cancelled() && needs.plan.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: binary
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: part-*
          path: parts
      - name: Merge the parts
        env:
          COUNT: ${{ needs.plan.outputs.count }}
        run: |
          chmod +x argocd-conformance
          shopt -s globstar
          ./argocd-conformance report parts/**/report.json --expect "$COUNT" --out out
      - name: Write the job summary
        if: ${{ !cancelled() }}
        # GitHub drops a summary above 1 MiB.
        run: head -c 1000000 out/report.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ !cancelled() }}
        with:
          name: report
          path: out
          overwrite: true
