# Kubernetes 1.34 drops image volumes unless a feature gate is on.
apiVersion: apps/v1
kind: Deployment
metadata: {name: gated}
spec:
  selector:
    matchLabels: {app: gated}
  template:
    metadata:
      labels: {app: gated}
    spec:
      containers: [{name: gated, image: "docker.io/library/busybox:1.36.1"}]
      volumes:
        - name: tools
          image: {reference: "docker.io/library/busybox:1.37.0"}
