apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop
  namespace: argocd
  uid: 0d6c1f0e-0000-4000-8000-000000000000
  annotations:
    argocd.argoproj.io/compare-options: ServerSideDiff=true
    kubectl.kubernetes.io/last-applied-configuration: "{}"
spec:
  project: retail
  source:
    repoURL: https://git.example.com/shop.git
    path: deploy
  destination:
    server: https://production.example.com
    namespace: shop
  syncPolicy:
    automated:
      selfHeal: true
status:
  sync:
    status: OutOfSync
