# The settings of the Argo CD that deploys this repository. All that bears on syncing is left at its default.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
data:
  url: https://argocd.example.com
