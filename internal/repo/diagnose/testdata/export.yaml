apiVersion: v1
kind: List
items:
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: roles, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/team/gitops.git", path: roles}
      destination: {server: "https://kubernetes.default.svc", namespace: roles}
      syncPolicy: {automated: {selfHeal: true}}
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: leaky, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/team/gitops.git", path: leaky}
      destination: {server: "https://kubernetes.default.svc", namespace: leaky}
      syncPolicy: {automated: {selfHeal: true}}
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: broken, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/team/gitops.git", path: broken}
      destination: {server: "https://kubernetes.default.svc", namespace: broken}
      syncPolicy: {automated: {selfHeal: true}}
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: updated, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/team/gitops.git", path: updated}
      destination: {server: "https://kubernetes.default.svc", namespace: updated}
      syncPolicy: {automated: {selfHeal: true}, syncOptions: [RespectIgnoreDifferences=true]}
      ignoreDifferences:
        - {group: apps, kind: Deployment, jsonPointers: [/spec/template/spec/containers/0/image]}
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: meshed, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/team/gitops.git", path: meshed}
      destination: {server: "https://kubernetes.default.svc", namespace: meshed}
      syncPolicy: {automated: {selfHeal: true}}
    status:
      sync: {status: OutOfSync}
      resources: [{kind: ConfigMap, name: meshed, namespace: meshed, status: OutOfSync}]
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gated, namespace: argocd}
    spec:
      project: default
      source: {repoURL: "https://git.example.com/team/gitops.git", path: gated}
      destination: {server: "https://kubernetes.default.svc", namespace: gated}
      syncPolicy: {automated: {selfHeal: true}}
  - apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      name: canary
      namespace: argocd
    spec:
      project: default
      source: {repoURL: "https://git.example.com/team/gitops.git", path: canary}
      destination: {server: "https://kubernetes.default.svc", namespace: canary}
