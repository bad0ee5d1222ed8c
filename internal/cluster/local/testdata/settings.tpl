apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data:
  by: {{ .Release.Service }}
