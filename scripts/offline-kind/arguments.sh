# Learns from the command's own flags which images it will need.

default_release=3.4.3
default_kubernetes=1.34.3

# For each release on conda-forge, the Helm and Kustomize there that are nearest to those it ships.
declare -A renderers=(
  [2.12.3]='3.15.1 5.4.3'
  [3.1.9]='3.18.5 5.7.1'
  [3.3.2]='3.19.0 5.8.1'
  [3.3.5]='3.19.0 5.8.1'
  [3.3.6]='3.19.0 5.8.1'
  [3.4.3]='3.19.0 5.8.1'
)

# versions LIST prints the distinct versions of a comma-separated list, oldest first.
versions() { tr ', ' '\n' <<<"$1" | sed 's/^v//; /^$/d' | sort -uV; }

# read_arguments COMMAND... sets releases, kubernetes_versions, manifests and chart.
read_arguments() {
  local named=${OFFLINE_KIND_ARGOCD:-} kubernetes=${OFFLINE_KIND_KUBERNETES:-} flag value version
  manifests=${ARGOCD_CONFORMANCE_MANIFESTS:-}
  chart=
  while (($#)); do
    flag=${1%%=*}
    if [[ $1 == *=* ]]; then value=${1#*=}; else value=${2:-}; fi
    case $flag in
    --argocd | --upgrade-from) named+=,$value ;;
    # These may also name saved reports.
    --from | --to) [[ -e $value ]] || named+=,$value ;;
    --kubernetes | --from-kubernetes | --to-kubernetes) kubernetes+=,$value ;;
    --manifests) manifests=$value ;;
    --chart) chart=$value ;;
    esac
    shift
  done

  mapfile -t releases < <(versions "$named")
  ((${#releases[@]})) || releases=("$default_release")
  for version in "${releases[@]}"; do
    [[ ${renderers[$version]:-} ]] ||
      fail 2 "no image can be built for Argo CD \"$version\"; name one of $(versions "${!renderers[*]}" | xargs)"
  done

  mapfile -t kubernetes_versions < <(versions "$kubernetes")
  ((${#kubernetes_versions[@]})) || kubernetes_versions=("$default_kubernetes")
  for version in "${kubernetes_versions[@]}"; do
    [[ $version =~ ^1\.[0-9]+\.[0-9]+$ ]] || fail 2 "\"$version\" is not a Kubernetes version such as $default_kubernetes"
  done

  if [[ -z $manifests && -d $repository/../shared/argocd-manifests ]]; then
    manifests=$repository/../shared/argocd-manifests
  fi
  [[ -z $manifests ]] || manifests=$(realpath -m -- "$manifests")
}
