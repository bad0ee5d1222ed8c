# Sound: replicas are left to the autoscaler, and the Application leaves the image to an updater.
apiVersion: apps/v1
kind: Deployment
metadata: {name: updated}
spec:
  selector:
    matchLabels: {app: updated}
  template:
    metadata:
      labels: {app: updated}
    spec:
      containers: [{name: updated, image: "docker.io/library/busybox:1.36.1"}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: updated}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: updated}
  maxReplicas: 3
