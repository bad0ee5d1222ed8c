# An autoscaled custom resource that holds secrets, in an app that is synced by hand.
apiVersion: example.com/v1
kind: Canary
metadata:
  name: canary
  labels: {copied: correct-horse-battery}
spec:
  replicas: 2
  databaseURL: "postgres://shop:staple-in-url@database/shop"
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: canary}
spec:
  scaleTargetRef: {apiVersion: example.com/v1, kind: Canary, name: canary}
  maxReplicas: 8
