area: Destinations
features:
  - name: destination-namespace
    summary: The destination's namespace is given to the namespaced objects that name none.
    since: 0.1.0
    docs: docs/operator-manual/application.yaml
    fields: [Application.spec.destination.namespace]
  - name: destination-server
    summary: An app deploys to the registered cluster that has its server.
    since: 0.1.0
    docs: docs/operator-manual/declarative-setup.md
    fields: [Application.spec.destination.server]
    names: [argocd.argoproj.io/secret-type]
  - name: destination-name
    summary: An app may give its cluster by name instead of by server.
    since: 1.7.0
    docs: docs/operator-manual/declarative-setup.md
    fields: [Application.spec.destination.name]
  - name: cluster-namespaces
    summary: A cluster's Secret can limit Argo CD to some namespaces.
    since: 1.4.0
    docs: docs/operator-manual/declarative-setup.md
  - name: cluster-resources
    summary: In a cluster that is limited to some namespaces, `clusterResources` permits cluster-scoped objects.
    since: 2.1.0
    docs: docs/operator-manual/declarative-setup.md
  - name: cluster-proxy
    summary: A cluster's Secret can name a proxy through which Argo CD reaches it.
    since: 2.14.0
    docs: docs/operator-manual/declarative-setup.md
  - name: cluster-config-error
    summary: A cluster's config that cannot be used makes a sync end in an error, and the controller goes on.
    since: 2.14.0
    docs: pkg/apis/application/v1alpha1/types.go
  - name: in-cluster-disabled
    summary: A setting stops apps from deploying to Argo CD's own cluster.
    since: 2.4.0
    docs: docs/operator-manual/upgrading/2.14-3.0.md
    names: [cluster.inClusterEnabled]
  - name: cluster-cloud-logins
    summary: Argo CD signs in to a cluster of EKS, GKE or AKS with the identity that the cloud gives it.
    since: 2.4.0
    docs: docs/operator-manual/declarative-setup.md
    uncovered: Needs those clouds' token services.
