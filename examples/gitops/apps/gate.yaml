apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: gate
  namespace: argocd
spec:
  project: shop
  source:
    repoURL: https://git.example.com/shop/gitops.git
    targetRevision: main
    path: workloads/gate
  destination:
    server: https://kubernetes.default.svc
    namespace: gate
  syncPolicy:
    automated:
      prune: true
      selfHeal: true
    syncOptions:
      - CreateNamespace=true
