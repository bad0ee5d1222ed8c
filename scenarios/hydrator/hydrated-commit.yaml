apiVersion: argocd-conformance/v1
kind: Scenario
name: hydrated-commit
summary: A hydrated commit says where it came from, with the author and the message that the settings give it.
labels: [hydrator]
settings: {params: {hydrator.enabled: "true"}}
application:
  spec: {sourceHydrator: {drySource: {}, syncSource: {targetBranch: live, path: out}}}
steps:
  - name: credentials
    apply:
      manifests:
        - apiVersion: v1
          kind: Secret
          metadata: {name: hydrated-commit, namespace: argocd, labels: {argocd.argoproj.io/secret-type: repository-write}}
          stringData: {url: "scenario://repo", username: us3r, password: push-word-3}
  - name: install
    commit: &commit
      pushPassword: push-word-3
      fixture: settings
      message: |
        Raise the image

        It has the new cache.

        Reviewed-by: Reviewer <reviewer@example.invalid>
        Argocd-reference-commit-author: Coder <coder@example.invalid>
        Argocd-reference-commit-sha: aaaaaaa
        Argocd-reference-commit-sha: bbbbbbb
        Argocd-reference-commit-subject: Add a cache
        Argocd-reference-commit-body: "One line.\n\nAnother."
        Argocd-reference-commit-repourl: https://example.invalid/code
        Argocd-reference-commit-date: 2030-01-02T03:04:05Z
  - name: outcome
    eventually:
      resources:
        - ref: ConfigMap/pushed-live
          path: &references '.data.files | fromjson["hydrator.metadata"] | fromjson.references'
          equals:
            - commit:
                {author: '"Coder" <coder@example.invalid>', sha: bbbbbbb, subject: Add a cache, body: "One line.\n\nAnother.", repoUrl: "https://example.invalid/code", date: "2030-01-02T03:04:05Z"}
        - ref: ConfigMap/pushed-live
          path: '.data.files | fromjson["hydrator.metadata"] | fromjson | [.author, .subject, (.body | rtrimstr("\n")), (.drySha | length), (.date | length > 0), (.repoURL | endswith(".git"))]'
          equals: [argocd-conformance <harness@example.invalid>, Raise the image, "It has the new cache.\n\nReviewed-by: Reviewer <reviewer@example.invalid>", 40, true, true]
variants:
  - name: trailers
    summary: The trailers become a reference, in which the last of a kind counts. Other trailers stay in the body.
    features: [hydrator-commit-tracing]
  - name: invalid-trailers
    summary: An invalid trailer stays in the body too, and a missing one leaves its field out.
    control: true
    features: [hydrator-commit-tracing]
    steps:
      - name: install
        commit:
          <<: *commit
          message: &invalid |
            Raise the image

            Argocd-reference-commit-subject: Add a cache
            Argocd-reference-commit-author: nobody
            Argocd-reference-commit-sha: xyz
            Argocd-reference-commit-body: no JSON
            Argocd-reference-commit-date: today
      - name: outcome
        eventually:
          resources:
            - {ref: ConfigMap/pushed-live, path: '.data.files | fromjson["hydrator.metadata"] | fromjson.references[].commit | del(.author)', equals: {subject: Add a cache}}
            - {ref: ConfigMap/pushed-live, path: '.data.files | fromjson["hydrator.metadata"] | fromjson.body', matches: '(?s)author: nobody.*sha: xyz.*body: no JSON.*date: today'}
  - name: no-author
    summary: So does a missing author.
    features: [hydrator-commit-tracing]
    steps:
      - {name: install, commit: {<<: *commit, message: "Raise the image\n\nArgocd-reference-commit-subject: Add a cache"}}
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/pushed-live, path: *references, equals: [{commit: {subject: Add a cache}}]}]}}
    known:
      - cause: defect
        failsAt: outcome
        matching: {resources: [{ref: ConfigMap/pushed-live, path: *references, equals: [{commit: {author: <@>, subject: Add a cache}}]}]}
        symptom: The reference gets the author <@>.
        advice: Always write the author's trailer.
  - name: default-message
    control: true
    features: [hydrator-commit-message]
    steps:
      - name: outcome
        eventually:
          resources: [{ref: ConfigMap/pushed-live, path: .data.message, matches: '(?s)^[0-9a-f]{7}: Raise the image\n\nIt has the new cache.*Co-authored-by: "Coder".*Co-authored-by: argocd-conformance'}]
  - name: own-message
    summary: The template has the metadata, Sprig's functions and several lines.
    features: [hydrator-commit-message]
    settings:
      config: &own
        sourceHydrator.commitMessageTemplate: "{{ upper .metadata.subject }}\n\nFrom {{ (first .metadata.references).commit.sha }}"
        commit.author.name: Robot
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/pushed-live, path: .data.message, equals: "RAISE THE IMAGE\n\nFrom bbbbbbb"}]}}
  - name: default-author
    control: true
    features: [hydrator-commit-author]
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/pushed-live, path: .data.author, equals: Argo CD <argo-cd@example.com>}]}}
  - name: own-author
    summary: The name and the address are set one by one, and the other keeps its default.
    features: [hydrator-commit-author]
    settings: {config: *own}
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/pushed-live, path: .data.author, equals: Robot <argo-cd@example.com>}]}}
    insert:
      outcome:
        - {name: swap, edit: {ref: ConfigMap/argocd-cm, namespace: argocd, merge: {data: {commit.author.name: null, commit.author.email: robot@example.invalid}}}}
        - {name: change, commit: {message: *invalid, patch: [{ref: ConfigMap/settings, merge: {data: {release: changed}}}]}}
        - {name: swapped, eventually: {resources: [{ref: ConfigMap/pushed-live, path: .data.author, equals: Argo CD <robot@example.invalid>}]}}
  - name: default-readme
    summary: A README beside the manifests says how to render them again.
    control: true
    features: [source-hydrator, hydrator-readme]
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/pushed-live, path: &readme '.data.files | fromjson["out/README.md"]', matches: "git checkout [0-9a-f]{40}"}]}}
  - name: own-readme
    features: [hydrator-readme]
    settings: {config: {sourceHydrator.readmeMessageTemplate: "Made from {{ len .DrySHA }} digits."}}
    steps:
      - {name: outcome, eventually: {resources: [{ref: ConfigMap/pushed-live, path: *readme, equals: Made from 40 digits.}]}}
