apiVersion: v1
kind: Secret
metadata: {name: database}
stringData: {password: correct-horse-battery}
---
# The API server's refusal quotes the Secret's value.
apiVersion: v1
kind: Service
metadata: {name: database}
spec:
  type: correct-horse-battery
  ports: [{port: 5432}]
