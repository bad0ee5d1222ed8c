apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: logs
spec:
  serviceName: logs
  replicas: 1
  selector:
    matchLabels:
      app: logs
  template:
    metadata:
      labels:
        app: logs
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: logs
          image: docker.io/library/busybox:1.36.1
          command: [sh, -c, "echo ok > /data/ready && exec httpd -f -p 3100 -h /data"]
          readinessProbe:
            httpGet:
              path: /ready
              port: 3100
          resources:
            requests:
              cpu: 1m
          volumeMounts:
            - name: storage
              mountPath: /data
  volumeClaimTemplates:
    - metadata:
        name: storage
      spec:
        accessModes:
          - ReadWriteOnce
        resources:
          requests:
            storage: 10Gi
