apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  resourceVersion: "42"
immutable: yes
data:
  version: "1.10"
  answer: "no"
  greeting: Grüß dich
  script: |
    first

      indented
---
apiVersion: v1
kind: Secret
metadata:
  name: key
stringData:
  token: placeholder
