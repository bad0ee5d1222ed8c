area: Health
features:
  - name: health-deployment
    summary: A Deployment is Suspended while paused, Progressing until its rollout has finished, and Degraded past its progress deadline.
    since: 0.4.0
    docs: docs/operator-manual/health.md
  - name: health-statefulset
    summary: A StatefulSet is Progressing until its pods are ready and as many are updated as its strategy asks for.
    since: 0.6.0
    docs: docs/operator-manual/health.md
  - name: health-daemonset
    summary: A DaemonSet is Progressing until its pods are updated and available, unless they are only updated on deletion.
    since: 0.6.0
    docs: docs/operator-manual/health.md
  - name: health-replicaset
    summary: A ReplicaSet is Progressing until its pods are available, and Degraded if it cannot create them.
    since: 0.6.0
    docs: docs/operator-manual/health.md
  - name: health-observed-generation
    summary: A workload is Progressing until its controller has seen its latest generation.
    since: 0.6.0
    docs: docs/operator-manual/health.md
  - name: health-pod
    summary: A Pod is Healthy once it is ready for good or has succeeded, Degraded if it failed or keeps crashing, and otherwise Progressing.
    since: 0.11.0
    docs: gitops-engine/pkg/health/health_pod.go
  - name: health-job
    summary: A Job is Progressing, Suspended, Degraded or Healthy as it runs, is suspended, has failed or has completed.
    since: 0.11.0
    docs: docs/operator-manual/health.md
  - name: health-cronjob
    summary: A CronJob is Degraded if its last run failed and no other is under way.
    since: 3.2.0
    docs: docs/operator-manual/health.md
  - name: health-service
    summary: A Service of the type LoadBalancer is Progressing until it has an address.
    since: 0.4.0
    docs: docs/operator-manual/health.md
  - name: health-ingress
    summary: An Ingress is Progressing until it has an address.
    since: 0.6.0
    docs: docs/operator-manual/health.md
  - name: health-claim
    summary: A PersistentVolumeClaim is Progressing until it is bound, and Degraded once its volume is lost.
    since: 0.8.0
    docs: docs/operator-manual/health.md
  - name: health-autoscaler
    summary: A HorizontalPodAutoscaler is Progressing until it can scale, and Degraded if it reports that it cannot.
    since: 2.0.0
    docs: gitops-engine/pkg/health/health_hpa.go
  - name: health-disruption-budget
    summary: A PodDisruptionBudget is Progressing until it has a condition, and Degraded if that is false for another reason than too few pods.
    since: 2.13.0
    docs: resource_customizations/policy/PodDisruptionBudget/health.lua
  - name: health-crd
    summary: A CustomResourceDefinition is Healthy once established, and Degraded if its names are refused.
    since: 3.0.0
    docs: resource_customizations/apiextensions.k8s.io/CustomResourceDefinition/health.lua
  - name: health-api-service
    summary: An APIService is Healthy while it is available.
    since: 1.2.0
    docs: gitops-engine/pkg/health/health_apiservice.go
  - name: health-workflow
    summary: The health of an Argo Workflow follows its phase.
    since: 1.4.0
    docs: gitops-engine/pkg/health/health_argo.go
  - name: health-shipped-checks
    summary: Argo CD ships Lua health checks for the kinds of other projects.
    since: 0.12.0
    docs: docs/operator-manual/health.md
  - name: health-shipped-wildcard-checks
    summary: A shipped check can serve a whole family of groups and kinds, unless a kind has one of its own.
    since: 3.1.0
    docs: docs/operator-manual/health.md
  - name: health-pending-deletion
    summary: An object of any kind is Progressing while it is being deleted.
    since: 1.0.0
    docs: gitops-engine/pkg/health/health.go
  - name: health-missing
    summary: An app whose objects do not exist is Missing.
    since: 0.6.0
    docs: docs/operator-manual/upgrading/3.3-3.4.md
  - name: health-missing-only-if-all
    summary: Missing objects do not count towards the health of an app that has others.
    since: 3.4.0
    docs: docs/operator-manual/upgrading/3.3-3.4.md
  - name: health-worst-wins
    summary: An app has the worst health of its objects, in the order Healthy, Suspended, Progressing, Missing, Degraded, Unknown.
    since: 0.6.0
    docs: docs/operator-manual/health.md
  - name: health-not-inherited
    summary: The health of what an object owns counts neither for that object nor for the app.
    since: 0.11.0
    docs: docs/operator-manual/health.md
  - name: health-ignores-hooks
    summary: Hooks do not count towards an app's health.
    since: 0.11.0
    docs: controller/health.go
  - name: health-ignore-annotation
    summary: An annotation keeps an object out of its app's health.
    since: 2.14.0
    docs: docs/operator-manual/health.md
    names: [argocd.argoproj.io/ignore-healthcheck]
  - name: health-custom-check
    summary: A Lua script in `argocd-cm` decides the health and the message of a kind.
    since: 2.1.0
    docs: docs/operator-manual/health.md
    names: [resource.customizations.health.<group>_<kind>]
  - name: health-custom-wildcard
    summary: Under `resource.customizations`, one script serves all the groups and kinds that match a pattern and have none of their own.
    since: 2.6.0
    docs: docs/operator-manual/health.md
    names: [resource.customizations]
  - name: health-custom-overrides-built-in
    summary: A configured check takes the place of Argo CD's own for that kind.
    since: 1.0.0
    docs: docs/operator-manual/health.md
  - name: health-custom-open-libs
    summary: A configured check can use Lua's standard libraries only if its kind is allowed to.
    since: 2.1.0
    docs: docs/operator-manual/health.md
    names: [resource.customizations.useOpenLibs.<group>_<kind>]
  - name: health-child-app-check
    summary: A child Application counts towards its parent's health only with a configured check, and never as Missing or Unknown.
    since: 2.1.0
    docs: docs/operator-manual/health.md
  - name: health-persist
    summary: A setting decides whether each object's health is written into the Application's status.
    since: 2.5.0
    docs: docs/operator-manual/upgrading/2.14-3.0.md
    names: [controller.resource.health.persist]
