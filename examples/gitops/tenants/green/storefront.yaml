apiVersion: v1
kind: ConfigMap
metadata:
  name: storefront
data:
  theme: green
---
apiVersion: v1
kind: Service
metadata:
  name: storefront
spec:
  selector:
    app: storefront
  ports:
    - port: 80
      targetPort: 8080
