apiVersion: argocd-conformance/v1
kind: Scenario
name: client-side-apply
summary: By default a sync is a three-way merge of Git, the live object and what was last applied.
labels: [sync-options]
features: [client-side-apply]
steps:
  - name: install
    commit:
      manifests:
        - apiVersion: v1
          kind: ConfigMap
          metadata: {name: settings, labels: {legacy: git}}
          data: {release: one, legacy: git, colour: git}
        - {apiVersion: v1, kind: ServiceAccount, metadata: {name: robot}, secrets: [{name: kept}, {name: legacy}]}
  - name: first-sync
    sync: {}
  - name: installed
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources: [{ref: ConfigMap/settings}, {ref: ServiceAccount/robot}]
  - name: edit-map
    edit: {ref: ConfigMap/settings, merge: {data: {colour: edited, foreign: edited}}}
  - name: edit-list
    edit: {ref: ServiceAccount/robot, jq: '.secrets += [{name: "foreign"}]'}
  - name: change
    commit:
      patch:
        - {ref: ConfigMap/settings, merge: {metadata: {labels: null}, data: {release: two, legacy: null}}}
        - {ref: ServiceAccount/robot, merge: {secrets: [{name: kept}]}}
  - name: second-sync
    sync: {}
  - name: merged
    eventually:
      app: {sync: Synced, operation: Succeeded}
      resources:
        - {ref: ConfigMap/settings, path: ".data | {release, colour, legacy}", equals: {release: two, colour: git, legacy: null}}
        - {ref: ConfigMap/settings, path: .metadata.labels.legacy, absent: true}
        - {ref: ServiceAccount/robot, path: '[.secrets[].name] - ["foreign"]', equals: [kept]}
        - ref: ConfigMap/settings
          path: '.metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"] | fromjson | .data'
          equals: {release: two, colour: git}
variants:
  - name: git-wins
    summary: Keys, labels and list items that left Git go, and an edited field gets Git's value back.
  - name: foreign-fields-stay
    summary: Keys and list items that Git never had stay, on the same object.
    control: true
    features: [client-side-apply, replace-app, replace-resource, server-side-apply-app, server-side-apply-resource]
    steps:
      - name: merged
        eventually:
          app: {sync: Synced, operation: Succeeded}
          resources:
            - {ref: ConfigMap/settings, path: ".data | {release, foreign}", equals: {release: two, foreign: edited}}
            - {ref: ConfigMap/settings, path: .metadata.uid, sameAs: installed}
            - {ref: ConfigMap/settings, path: '[.metadata.managedFields[] | select(.manager == "argocd-controller").operation]', equals: [Update]}
            - {ref: ServiceAccount/robot, path: 'any(.secrets[]; .name == "foreign")', equals: true}
