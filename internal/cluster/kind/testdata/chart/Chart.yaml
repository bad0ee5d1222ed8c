apiVersion: v2
name: argo-cd
version: 1.0.0
appVersion: v3.4.3
