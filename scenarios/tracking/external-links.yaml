apiVersion: argocd-conformance/v1
kind: Scenario
name: external-links
summary: An app's status lists the addresses of its Ingresses and the links that its objects are annotated with.
labels: [tracking]
application:
  spec: {syncPolicy: {automated: {}}}
steps:
  - name: install
    commit:
      fixture: settings
      manifests:
        - apiVersion: networking.k8s.io/v1
          kind: Ingress
          metadata: {name: shop}
          spec:
            rules:
              - host: shop.invalid
                http: {paths: [{path: /cart, pathType: Prefix, backend: {service: {name: shop, port: {number: 80}}}}]}
  - name: listed
    eventually:
      app: &synced {sync: Synced, operation: Succeeded}
      resources: [&links {ref: Application, path: '.status.summary.externalURLs // [] | sort', equals: ["http://shop.invalid/cart"]}]
variants:
  - name: ingress
    summary: Without annotations, only the Ingress gives a link.
    control: true
    features: [external-links, ignore-default-links]
  - name: annotated
    summary: An annotation on any object adds a link.
    features: [external-links]
    patches:
      install: [{ref: ConfigMap/settings, merge: {metadata: {annotations: {link.argocd.argoproj.io/graphs: "http://graphs.invalid"}}}}]
    steps:
      - name: listed
        eventually: {app: *synced, resources: [{<<: *links, equals: ["http://graphs.invalid", "http://shop.invalid/cart"]}]}
  - name: several
    summary: Each host and path of an Ingress gives a link, with https under TLS, and a Deployment gives its annotation's.
    features: [external-links]
    patches:
      install:
        - ref: Ingress/shop
          jq: '.spec.tls = [{secretName: "none"}] | .spec.rules += [.spec.rules[0] | .host = "outlet.invalid" | .http.paths += [.http.paths[0] | .path = "/sale"]]'
    insert:
      install:
        - name: add-deployment
          commit:
            fixture: api
            patch: {ref: Deployment/api, merge: {metadata: {annotations: {link.argocd.argoproj.io/external-link: "http://graphs.invalid/d/api?range=1h"}}, spec: {replicas: 0}}}
    steps:
      - name: listed
        eventually:
          app: *synced
          resources: [{<<: *links, equals: ["http://graphs.invalid/d/api?range=1h", "https://outlet.invalid/cart", "https://outlet.invalid/sale", "https://shop.invalid/cart"]}]
  - name: default-links-kept
    summary: With ignore-default-links false, an Ingress gives its own address beside each of its links, and a Service gives its link.
    features: [external-links]
    patches:
      install:
        - ref: Ingress/shop
          merge:
            metadata:
              annotations:
                argocd.argoproj.io/ignore-default-links: "false"
                link.argocd.argoproj.io/graphs: http://graphs.invalid
                link.argocd.argoproj.io/logs: https://logs.invalid
    insert:
      install:
        - name: add-service
          commit:
            manifests: [{apiVersion: v1, kind: Service, metadata: {name: shop, annotations: {link.argocd.argoproj.io/help: "http://help.invalid"}}, spec: {clusterIP: None}}]
    steps:
      - name: listed
        eventually: {app: *synced, resources: [{<<: *links, equals: ["http://graphs.invalid", "http://help.invalid", "http://shop.invalid/cart", "https://logs.invalid"]}]}
  - name: no-default-links
    summary: With ignore-default-links, an Ingress gives only the links that it is annotated with.
    features: [ignore-default-links]
    patches:
      install:
        - ref: Ingress/shop
          merge: {metadata: {annotations: {argocd.argoproj.io/ignore-default-links: "true", link.argocd.argoproj.io/graphs: "http://graphs.invalid"}}}
    steps:
      - name: listed
        eventually: {app: *synced, resources: [{<<: *links, equals: ["http://graphs.invalid"]}]}
