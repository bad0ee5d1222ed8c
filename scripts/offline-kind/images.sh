# Assembles images from single programs and the libraries that they load.

node_image=offline-kind/node
root=$cache/root
debs=$cache/debs
# An image is rebuilt when these files change.
recipe=$(cat "$helpers"/{arguments,packages,images}.sh "$helpers"/node/* | sha256sum | cut -c-16)

add_libraries() {
  { ldd "$@" 2>/dev/null || :; } | awk '/\(0x/ && $(NF-1) ~ /^\// {print $(NF-1)}' | sort -u |
    xargs -r cp -Ln -t "$root/usr/lib"
}

# add FOLDER PROGRAM... copies programs into the image.
add() {
  local folder=$root/$1
  shift
  mkdir -p "$folder"
  cp -L --remove-destination -t "$folder" "$@"
  add_libraries "$@"
}

# Every image starts as busybox.
new_root() {
  local busybox applet
  rm -rf "$root"
  mkdir -p "$root"/{etc,root,run,usr/{bin,lib,local/bin},var/{lib,log}}
  mkdir -m 1777 "$root/tmp"
  ln -s usr/bin "$root/bin"
  ln -s usr/bin "$root/sbin"
  ln -s bin "$root/usr/sbin"
  ln -s usr/lib "$root/lib"
  ln -s usr/lib "$root/lib64"
  ln -s ../run "$root/var/run"
  printf '%s\n' root:x:0:0::/root:/bin/sh argocd:x:999:999::/home/argocd:/bin/sh nobody:x:65534:65534::/:/bin/false >"$root/etc/passwd"
  printf '%s\n' root:x:0: argocd:x:999: nobody:x:65534: >"$root/etc/group"
  busybox=$(PATH=$debs/bin:$debs/usr/bin command -v busybox)
  add usr/bin "$busybox"
  for applet in $("$busybox" --list); do
    [[ $applet == busybox ]] || ln -s busybox "$root/usr/bin/$applet"
  done
}

add_iptables() {
  local program plugins name
  program=$(readlink -f "$(command -v iptables)")
  plugins=$(echo /usr/lib/*/xtables)
  add usr/bin "$program" "$(command -v conntrack)"
  add "$plugins" "$plugins"/*.so
  for name in ip{,6}tables{,-save,-restore}; do ln -s "${program##*/}" "$root/usr/bin/$name"; done
}

# commit NAME INSTRUCTION... turns the root into an image.
commit() {
  local name=$1 instruction changes=()
  shift
  for instruction in 'ENV PATH=/usr/local/bin:/usr/bin' "LABEL recipe=$recipe" "$@"; do changes+=(--change "$instruction"); done
  tar -C "$root" -c . | docker import "${changes[@]}" - "$name"
  rm -rf "$root"
}

build_fixture() {
  new_root
  commit "$1" 'CMD ["sh"]'
}

build_redis() {
  new_root
  # Debian's redis-server is this same program under another name.
  add usr/bin /usr/bin/redis-check-rdb /usr/bin/redis-cli
  mv "$root/usr/bin/redis-check-rdb" "$root/usr/bin/redis-server"
  mkdir -m 1777 "$root/data"
  commit "$1" 'WORKDIR /data' 'ENTRYPOINT ["redis-server"]'
}

build_argocd() {
  local programs=$cache/conda/argocd-${1##*:v}/bin component
  new_root
  add usr/local/bin "$programs"/{argocd,helm,kustomize}
  for component in server cmp-server commit-server repo-server application-controller applicationset-controller; do
    ln -s argocd "$root/usr/local/bin/argocd-$component"
  done
  # The repo-server runs these to read signatures and keys. A missing or bad signature is no error.
  # shellcheck disable=SC2016
  printf '%s\n' '#!/bin/sh' 'git describe --exact-match "$1" >/dev/null 2>&1 && kind=tag || kind=commit' \
    'said=$(git "verify-$kind" "$1" 2>&1); code=$?' 'printf %s "$said" | sed /^error:/d' '[ $code -le 1 ]' |
    install -m 755 /dev/stdin "$root/usr/local/bin/git-verify-wrapper.sh"
  # shellcheck disable=SC2016
  printf '%s\n' '#!/bin/sh' 'gpg "$@" 2>&1' '[ $? -le 1 ]' | install -m 755 /dev/stdin "$root/usr/local/bin/gpg-wrapper.sh"
  add usr/bin /usr/bin/{git,gpg,gpg-agent,gpgconf,ssh} "$debs/usr/bin/tini"
  add usr/lib/git-core /usr/lib/git-core/git-{remote-http,sh-i18n,sh-setup,submodule}
  ln -s git-remote-http "$root/usr/lib/git-core/git-remote-https"
  ln -s ../../bin/git "$root/usr/lib/git-core/git"
  mkdir -p "$root"/{app/config/{ssh,tls,gpg/{source,keys}},home/argocd,usr/share/git-core/templates}
  chown 999:999 "$root/home/argocd"
  commit "$1" 'ENV USER=argocd' 'USER 999' 'WORKDIR /home/argocd' 'ENTRYPOINT ["tini", "--"]'
}

build_node() {
  local version=${1##*:v} programs names name pause
  programs=$cache/conda/kubernetes-$version/bin
  mapfile -t names < <("$programs/kubeadm" config images list --kubernetes-version "$version")
  pause=$(printf '%s\n' "${names[@]}" | grep /pause:)

  new_root
  commit "$pause" 'USER 65535:65535' 'ENTRYPOINT ["sleep", "2147483647"]'

  # One image stands for all of the control plane. Only CoreDNS is started without a command.
  new_root
  add usr/local/bin "$programs"/{kube-{apiserver,controller-manager,scheduler,proxy},etcd,coredns}
  add_iptables
  cp "$helpers/node/Corefile" "$root/etc"
  commit offline-kind/control-plane 'ENTRYPOINT ["sh", "-c", "exec coredns -conf /etc/Corefile", "-"]'
  for name in "${names[@]}"; do [[ $name == "$pause" ]] || docker tag offline-kind/control-plane "$name"; done

  new_root
  add usr/local/bin "$programs"/{kubeadm,kubelet,kubectl} "$helpers"/node/{node-init,systemctl}
  add usr/bin /bin/{bash,cp,mount,umount} /usr/bin/{du,find} "$debs"/usr/bin/{containerd,containerd-shim-runc-v2,ctr,tini} "$debs/usr/sbin/runc"
  add usr/lib/cni "$debs"/usr/lib/cni/{host-local,loopback,ptp}
  add_iptables
  mkdir -p "$root"/{etc/{containerd,cni/net.d},kind/manifests}
  sed "s|PAUSE_IMAGE|$pause|" "$helpers/node/containerd.toml" >"$root/etc/containerd/config.toml"
  cp "$helpers/node/cni.conflist" "$root/etc/cni/net.d"
  cp "$helpers/node/default-cni.yaml" "$root/kind/manifests"
  echo 'PRETTY_NAME="offline kind node"' >"$root/etc/os-release"
  printf v%s "$version" >"$root/kind/version"
  docker save -o "$root/kind/images.tar" "${names[@]}"
  docker rmi offline-kind/control-plane "${names[@]}"
  commit "$1" 'ENTRYPOINT ["tini", "--", "node-init"]' \
    'LABEL argocd-conformance.simulated="container images (assembled from Debian and conda-forge packages)"'
}

# image NAME BUILDER makes sure of an image.
image() {
  [[ $(docker image inspect -f '{{.Config.Labels.recipe}}' "$1" 2>/dev/null) == "$recipe" ]] ||
    step "building $1" "$2" "$1"
}

# Bad manifests or a bad chart are left for the command to report.
redis_images() {
  local version
  {
    for version in "${releases[@]}"; do
      [[ -z $manifests ]] || zcat -f "$manifests"/{v,}"$version"/install.yaml{,.gz} | sed -n 's/^ *image: //p' || :
    done
    [[ -z $chart ]] || "$cache/conda/argocd-${releases[-1]}/bin/helm" show values "$(realpath -m -- "$chart")" |
      awk '/^[a-z]/ {section = $1} section == "redis:" && /^    repository:/ {name = $2} section == "redis:" && /^    tag:/ {print name ":" $2}' || :
  } 2>/dev/null | tr -d '"\r' | grep -E '^(\S*/)?redis:[^ @]+$' | sort -u
}

fixture_images() { sed -nE 's/.*FixtureImage += "(.*)"/\1/p' "$repository/internal/cluster/backend/backend.go"; }

build_images() {
  local version name
  for version in "${kubernetes_versions[@]}"; do image "$node_image:v$version" build_node; done
  for version in "${releases[@]}"; do image "quay.io/argoproj/argocd:v$version" build_argocd; done
  for name in $(redis_images); do image "$name" build_redis; done
  for name in $(fixture_images); do image "$name" build_fixture; done
  docker image prune -f >/dev/null
}
