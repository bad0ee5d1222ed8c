apiVersion: v1
kind: ConfigMap
metadata: {name: flags}
data: {search: enabled, basket: enabled, password: CANARY-of-the-shop}
