# The least that has the shape of an Argo CD installation.
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: applications.argoproj.io}}
---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: appprojects.argoproj.io}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: controller}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: viewer}, roleRef: {kind: ClusterRole, name: view}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: controller}
roleRef: {kind: ClusterRole, name: controller}
subjects: [{kind: ServiceAccount, name: controller, namespace: argocd}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm}
data: {resource.exclusions: published, timeout.reconciliation: 120s}
---
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Service, metadata: {name: argocd-redis}}
  - {apiVersion: v1, kind: Service, metadata: {name: argocd-repo-server}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: controller, labels: {app.kubernetes.io/component: application-controller}}
spec:
  replicas: 3
  template:
    spec:
      nodeSelector: {pool: platform}
      containers:
        - name: controller
          image: example.test/argocd:v3.4.3
          imagePullPolicy: Always
          resources: {requests: {memory: 64Gi}}
          env:
            - {name: KEPT, value: published}
            - {name: ARGOCD_SYNC_WAVE_DELAY, valueFrom: {configMapKeyRef: {name: argocd-cm, key: delay}}}
          livenessProbe: {tcpSocket: {port: 8082}}
          readinessProbe: {tcpSocket: {port: 8082}, initialDelaySeconds: 5, periodSeconds: 10}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: repo-server, labels: {app.kubernetes.io/component: repo-server}}
spec:
  template:
    spec:
      initContainers:
        - {name: copyutil, image: "example.test/argocd:v3.4.3"}
        - {name: own-tools, image: "example.test/tools:1"}
      containers: [{name: repo-server, image: "example.test/argocd:v3.4.3", env: [{name: GOGC, value: "50"}]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: redis, labels: {app.kubernetes.io/component: redis}}
spec: {template: {spec: {containers: [{name: redis, image: "example.test/redis:8"}]}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: dex, labels: {app.kubernetes.io/component: dex-server}}
spec: {template: {spec: {containers: [{name: dex, image: "example.test/dex:2"}]}}}
