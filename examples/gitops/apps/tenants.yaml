apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: tenants
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - git:
        repoURL: https://git.example.com/shop/gitops.git
        revision: main
        directories:
          - path: tenants/*
  template:
    metadata:
      name: "tenant-{{ .path.basename }}"
    spec:
      project: shop
      source:
        repoURL: https://git.example.com/shop/gitops.git
        targetRevision: main
        path: "{{ .path.path }}"
      destination:
        server: https://kubernetes.default.svc
        namespace: "tenant-{{ .path.basename }}"
      syncPolicy:
        automated:
          prune: true
          selfHeal: true
        syncOptions:
          - CreateNamespace=true
