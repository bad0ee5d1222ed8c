{{- $password := randAlphaNum 24 }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ .Release.Name }}
data:
  password: {{ $password | b64enc }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: 1
  selector:
    matchLabels:
      app: {{ .Release.Name }}
  template:
    metadata:
      labels:
        app: {{ .Release.Name }}
      annotations:
        checksum/password: {{ $password | sha256sum }}
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: dashboard
          image: {{ .Values.image }}
          command: [httpd, -f, -p, "8080"]
          envFrom:
            - secretRef:
                name: {{ .Release.Name }}
          resources:
            requests:
              cpu: 1m
