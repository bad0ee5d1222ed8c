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

# Each night builds on the one before.
concurrency: nightly

env:
  # A run with other releases or versions is compared with the nights, but does not become one.
  NIGHTLY_KEEP: ${{ !inputs.argocd && !inputs.kubernetes && github.ref_name == (github.event.repository.default_branch || github.ref_name) }}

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
      - uses: actions/checkout@df4cb1c069e1874edd31b4311f1884172cec0e10 # v6.0.3
        with:
          persist-credentials: false
          sparse-checkout: scripts
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: binary
          path: bin
      - run: chmod +x bin/argocd-conformance && echo "$PWD/bin" >>"$GITHUB_PATH"
      - name: Run the catalogue on kind
        env:
          JOB: ${{ toJSON(matrix) }}
        # With exec, a time-out's signal reaches the script.
        run: exec scripts/play-nightly "$JOB" out --backend kind
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ always() }}
        with:
          name: part-${{ strategy.job-index }}
          path: out
          overwrite: true
          retention-days: 7

  # This searches for faults that the catalogue lacks. A new finding fails the job, and is in its artifact.
  explore:
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: binary
          path: bin
      - name: Explore the newest release with a fresh seed
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          chmod +x bin/argocd-conformance
          exec bin/argocd-conformance explore --argocd latest --seed "$GITHUB_RUN_ID" --budget 45m --out out
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: head -c 1000000 out/explore.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        if: ${{ always() }}
        with:
          name: findings
          path: out
          overwrite: true

  report:
    needs: [plan, run]
    if: ${{ !cancelled() && needs.plan.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    outputs:
      page: ${{ steps.page.outcome }}
    steps:
      - uses: actions/checkout@df4cb1c069e1874edd31b4311f1884172cec0e10 # v6.0.3
        with:
          persist-credentials: false
          sparse-checkout: scripts
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: binary
          path: bin
      - run: chmod +x bin/argocd-conformance && echo "$PWD/bin" >>"$GITHUB_PATH"
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          pattern: part-*
          path: parts
      - name: Compare with the nights before
        env:
          COUNT: ${{ needs.plan.outputs.count }}
          NIGHTLY_NUMBER: ${{ github.run_number }}
          NIGHTLY_REMOTE: ${{ github.server_url }}/${{ github.repository }}
          GITHUB_TOKEN: ${{ github.token }}
        run: scripts/conclude-nightly parts "$COUNT" out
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
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        id: page
        if: ${{ !cancelled() && env.NIGHTLY_KEEP == 'true' && hashFiles('out/history/index.html') != '' }}
        with:
          path: out/history

  publish:
    needs: report
    if: ${{ !cancelled() && needs.report.outputs.page == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
        id: deploy

  # This runs even if no other job did, so that a nightly which cannot start is not silent.
  track:
    needs: report
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@df4cb1c069e1874edd31b4311f1884172cec0e10 # v6.0.3
        with:
          persist-credentials: false
          sparse-checkout: scripts
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        continue-on-error: true
        with:
          name: report
          path: out
      - name: Update the tracking issue
        if: ${{ env.NIGHTLY_KEEP == 'true' }}
        env:
          RESULT: ${{ needs.report.result }}
          LINK: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
          GITHUB_TOKEN: ${{ github.token }}
        run: scripts/track-nightly out "$RESULT" "$LINK"
