apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      initContainers: [{name: prepare, image: busybox}]
      containers: [{name: agent, image: busybox}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: gate}
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: gate, image: busybox}]
---
apiVersion: v1
kind: Service
metadata: {name: store}
spec: {type: LoadBalancer, selector: {app: store}, ports: [{port: 80}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: store}
spec: {defaultBackend: {service: {name: store, port: {number: 80}}}}
