# The objects from which edits begin, unless a checkout is given. Each holds little more than its kind requires,
# and the rest is grown from the schema. Workloads ask for no pods, which would only cost time.
{apiVersion: v1, kind: ConfigMap, metadata: {name: sample}}
---
{apiVersion: v1, kind: Secret, metadata: {name: sample}}
---
{apiVersion: v1, kind: ServiceAccount, metadata: {name: sample}}
---
{apiVersion: v1, kind: Service, metadata: {name: sample}, spec: {ports: [{name: http, port: 80}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: sample}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: sample}
spec:
  replicas: 0
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "docker.io/library/busybox:1.36.1"}]}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: sample}
spec:
  replicas: 0
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: "docker.io/library/busybox:1.36.1"}]}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: sample}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {nodeSelector: {pool: none}, containers: [{name: web, image: "docker.io/library/busybox:1.36.1"}]}
---
apiVersion: batch/v1
kind: Job
metadata: {name: sample, labels: {app: task}}
spec:
  parallelism: 0
  template:
    spec: {restartPolicy: Never, containers: [{name: task, image: "docker.io/library/busybox:1.36.1"}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: sample}
spec:
  schedule: 0 0 29 2 *
  jobTemplate:
    spec:
      template:
        spec: {restartPolicy: Never, containers: [{name: task, image: "docker.io/library/busybox:1.36.1"}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: sample}
spec: {maxReplicas: 10, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: sample}, spec: {maxUnavailable: 1}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: sample}, spec: {rules: [{host: web.example.com}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: sample}, spec: {podSelector: {}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: sample}
rules: [{apiGroups: [apps], resources: [deployments], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: sample}
rules: [{apiGroups: [apps], resources: [deployments], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: sample}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
---
{apiVersion: explore.example.com/v1, kind: Widget, metadata: {name: sample}, spec: {}}
---
# The custom kind has each way in which a schema can say how a value is merged, defaulted or kept.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.explore.example.com}
spec:
  group: explore.example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer}
                enabled: {type: boolean}
                mode: {type: string, enum: [Fast, Safe], default: Safe}
                share: {x-kubernetes-int-or-string: true}
                notes: {type: object, additionalProperties: {type: string}}
                wholeNotes: {type: object, additionalProperties: {type: string}, x-kubernetes-map-type: atomic}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                limits: {type: object, default: {}, properties: {soft: {type: integer, default: 5}, hard: {type: integer}}}
                source:
                  type: object
                  maxProperties: 1
                  properties:
                    inline: {type: string}
                    remote: {type: object, properties: {address: {type: string}, retries: {type: integer, default: 3}}}
                rules:
                  type: array
                  items:
                    type: object
                    properties: {match: {type: string}, weight: {type: integer, default: 1}}
                routes:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name, protocol]
                  items:
                    type: object
                    required: [name]
                    properties: {name: {type: string}, protocol: {type: string, default: TCP}, port: {type: integer}}
