apiVersion: v1
kind: ConfigMap
metadata: {name: flags}
data: {search: enabled, basket: enabled}
---
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {user: CANARY-of-the-shop, password: CANARY-of-the-till}
