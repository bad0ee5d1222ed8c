name: Argo CD upgrade gate
description: Fails if a bump of Argo CD breaks a sync behaviour or makes one of your Applications worse.
branding: {icon: check-circle, color: orange}

inputs:
  file:
    description: The file that pins Argo CD's image, manifests or chart. It is read at `base` and as checked out.
    default: ""
  base:
    description: The commit before the bump.
    default: ${{ github.event.pull_request.base.sha }}
  from:
    description: The release before the bump, in place of what `file` pins.
    default: ""
  to:
    description: The release after the bump, in place of what `file` pins.
    default: ""
  directory:
    description: The checkout whose Applications are rehearsed. Empty skips the rehearsal.
    default: .
  accept:
    description: Scenarios or variants whose breakage you accept, separated by commas or white space.
    default: ""
  min-coverage:
    description: The percentage of your Applications that must be rehearsed. Empty accepts any.
    default: ""
  compare-arguments:
    description: Further arguments for `compare`, one a line.
    default: ""
  rehearse-arguments:
    description: Further arguments for `rehearse`, one a line.
    default: ""
  out:
    description: The folder for the reports. The default is argocd-conformance in the runner's temporary folder.
    default: ""
  token:
    description: Reads GitHub's list of Argo CD releases, for names such as `latest`.
    default: ${{ github.token }}

outputs:
  from:
    description: The exact release before the bump.
    value: ${{ steps.gate.outputs.from }}
  to:
    description: The exact release after the bump.
    value: ${{ steps.gate.outputs.to }}

runs:
  using: composite
  steps:
    - uses: actions/setup-go@4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build argocd-conformance
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/argocd-conformance-bin/" ./cmd/argocd-conformance
        echo "$RUNNER_TEMP/argocd-conformance-bin" >>"$GITHUB_PATH"
    - name: Compare and rehearse
      id: gate
      shell: bash
      env:
        GATE_FILE: ${{ inputs.file }}
        GATE_BASE: ${{ inputs.base }}
        GATE_FROM: ${{ inputs.from }}
        GATE_TO: ${{ inputs.to }}
        GATE_DIRECTORY: ${{ inputs.directory }}
        GATE_ACCEPT: ${{ inputs.accept }}
        GATE_MIN_COVERAGE: ${{ inputs.min-coverage }}
        GATE_COMPARE_ARGUMENTS: ${{ inputs.compare-arguments }}
        GATE_REHEARSE_ARGUMENTS: ${{ inputs.rehearse-arguments }}
        GATE_OUT: ${{ inputs.out || format('{0}/argocd-conformance', runner.temp) }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/scripts/gate"'
