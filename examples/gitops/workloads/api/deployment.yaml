apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 2
  selector:
    matchLabels:
      app: api
  template:
    metadata:
      labels:
        app: api
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: api
          image: docker.io/library/busybox:1.36.1
          command: [httpd, -f, -p, "8080"]
          env:
            - name: LOG_LEVEL
              value: info
          resources:
            requests:
              cpu: 1m
