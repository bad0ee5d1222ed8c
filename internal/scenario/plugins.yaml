# The specs of the config management plugins that a scenario can ask for. docs/scenarios.md says what they print.
# None may run anything from the repository, or print a variable that Argo CD has not made for it.
plain: &plain
  init:
    command: [sh, -c]
    args:
      - |
        [ ! -e fail-init ] || { echo "init was asked to fail" >&2; exit 1; }
        mkdir "made-by-init-$(env | grep -c ^ARGOCD_ENV_)"
        echo '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "from-init"}}'
  generate:
    command: [sh, -c]
    args:
      - &script |
        [ ! -e blank ] || exit 0
        field() { echo "  $1: |2"; sed 's/^/    /'; }
        echo "this is no manifest: [" >&2
        printf 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: rendered}\ndata:\n  plugin: %s\n' "$0"
        env | grep -E '^(ARGOCD_APP_(NAME|PARAMETERS|PROJECT|REVISION|SOURCE)|ARGOCD_ENV_|PARAM_|KUBE_(VERSION|API_VERSIONS)=)' | sort | field variables
        find . | sort | field files
        find . -type f -perm -100 | sort | field executables
        find .. -maxdepth 2 | sort | field above
        [ ! -e read-git ] || git ls-remote --symref -- "$ARGOCD_APP_SOURCE_REPO_URL" HEAD 2>&1 | field git
        [ ! -e fail ] || { echo "generate was asked to fail" >&2; exit 1; }
      - plain
  parameters: {static: [{name: announced, string: by-default}]}
trusted:
  <<: *plain
  generate: {command: [sh, -c], args: [*script, trusted]}
  version: v1
  preserveFileMode: true
  provideGitCreds: true
# Of several rules, only the first should count.
by-name:
  generate: {command: [sh, -c], args: [*script, by-name]}
  discover: {fileName: ./*.by-name, find: {glob: "**/*.second-rule"}}
by-glob:
  generate: {command: [sh, -c], args: [*script, by-glob]}
  discover: {find: {glob: "**/*.by-glob", command: [find, ., -name, "*.second-rule"]}}
by-command:
  generate: {command: [sh, -c], args: [*script, by-command]}
  discover:
    find:
      command: [sh, -c]
      args: ['find . -name "*.by-command"; printf %s "$ARGOCD_ENV_DISCOVER"; [ ! -e fail-discovery ]']
