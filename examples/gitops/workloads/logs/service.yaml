apiVersion: v1
kind: Service
metadata:
  name: logs
spec:
  clusterIP: None
  selector:
    app: logs
  ports:
    - port: 3100
