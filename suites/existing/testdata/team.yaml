# What the team has before any guest comes. REPO stands for the address of its Git.
apiVersion: v1
kind: Namespace
metadata: {name: team}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: guest, namespace: team}
---
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: resident-zebra, namespace: argocd}
spec:
  project: default
  source: {repoURL: REPO, targetRevision: main, path: shop}
  destination: {server: https://kubernetes.default.svc, namespace: team}
  syncPolicy: {automated: {selfHeal: true, prune: true}}
---
# This one is not in Git.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: added-by-hand, namespace: team}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}, minReplicas: 1, maxReplicas: 3}
