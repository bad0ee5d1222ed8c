apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations: {argocd.argoproj.io/hook: PreSync}
spec:
  backoffLimit: 0
  template:
    metadata:
      annotations: {argocd-conformance/exit-code: "3"}
    spec:
      restartPolicy: Never
      containers: [{name: migrate, image: busybox}]
