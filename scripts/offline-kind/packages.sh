# Gets the ingredients from Debian and conda-forge. This is the only part that uses the network.

installed_debs=(ca-certificates conntrack git gpg gpg-agent iproute2 iptables jq libdevmapper1.02.1 libseccomp2 openssh-client redis-tools)
# These are only unpacked: installing them would start daemons on the machine's own network.
unpacked_debs=(busybox containerd containernetworking-plugins docker.io runc tini)

have_debs() {
  [[ -d $cache/debs ]] &&
    [[ $(dpkg-query -Wf '${db:Status-Status}\n' "${installed_debs[@]}" 2>&1 | sort -u) == installed ]]
}

get_debs() {
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends --no-upgrade \
    -o DPkg::Lock::Timeout=300 "${installed_debs[@]}"
  rm -rf "$cache/debs" "$cache/debs.part"
  mkdir -p "$cache/debs.part/client"
  cd "$cache/debs.part"
  apt-get download "${unpacked_debs[@]}"
  for deb in *.deb; do dpkg-deb -x "$deb" .; done
  rm ./*.deb
  ln -s ../usr/bin/docker client/docker
  mv "$cache/debs.part" "$cache/debs"
}

create_environment() {
  local prefix=$1
  shift
  rm -rf "$prefix"
  "$conda" create -y -p "$prefix" --override-channels -c conda-forge "$@"
  touch "$prefix/complete"
}

# environment NAME PACKAGE... makes sure of $cache/conda/NAME.
environment() {
  local prefix=$cache/conda/$1
  shift
  [[ ! -f $prefix/complete ]] || return 0
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail 125 "install micromamba, mamba or conda: the programs come from conda-forge"
  step "getting $*" create_environment "$prefix" "$@"
}

get_packages() {
  local version helm kustomize
  command -v apt-get >/dev/null || fail 125 "this needs Debian's packages, and apt-get is not on PATH"
  have_debs || step "getting Debian's packages" get_debs
  for version in "${kubernetes_versions[@]}"; do
    environment "kubernetes-$version" "kubernetes-server=$version" "kubernetes-client=$version" etcd=3.4.16 coredns=1.8.4
  done
  for version in "${releases[@]}"; do
    read -r helm kustomize <<<"${renderers[$version]}"
    environment "argocd-$version" "argocd-cli=$version" "kubernetes-helm=$helm" "kustomize=$kustomize"
  done
}
