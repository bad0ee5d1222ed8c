apiVersion: batch/v1
kind: Job
metadata:
  name: gate
  annotations:
    argocd.argoproj.io/sync-options: Replace=true
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: gate
          image: docker.io/library/busybox:1.36.1
          command: ["true"]
          resources:
            requests:
              cpu: 1m
