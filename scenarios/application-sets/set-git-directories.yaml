apiVersion: argocd-conformance/v1
kind: Scenario
name: set-git-directories
summary: A Git directory generator gives one Application for each matching folder.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        teams/red/settings.yaml: &settings "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        teams/red/inner/settings.yaml: *settings
        teams/Sky_Blue/settings.yaml: *settings
        teams/.hidden/settings.yaml: *settings
        spare/notes.txt: Only a pattern for the root matches this folder.
        .spare/notes.txt: And none this one.
        .spare/inner/notes.txt: Nor one that is within it.
        spare/b/c/Deep_End/notes.txt: This folder has four segments.
        teams/notes.txt: A file is no folder.
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: folders}
          spec:
            goTemplate: true
            generators: [{git: {revision: HEAD, directories: [{path: teams/*}]}}]
            template:
              metadata:
                name: 'folders-{{.path.basenameNormalized}}'
                annotations: {got: '{{.path.path}} {{.path.basename}} {{.path.segments}}{{with .values}} {{.note}}{{end}}'}
              spec: {source: {path: '{{.path.path}}'}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/folders, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 2}
        - &red {ref: Application/folders-red, path: .metadata.annotations.got, equals: 'teams/red red [teams red]'}
        - {ref: Application/folders-sky-blue, path: .metadata.annotations.got, equals: 'teams/Sky_Blue Sky_Blue [teams Sky_Blue]'}
variants:
  - name: no-options
    summary: Every folder of the default branch that matches counts, unless it is hidden, and its path has no prefix.
    control: true
    features: [set-git-directories-exclude, set-git-hidden-directories, set-git-revision, set-git-values, set-git-path-prefix]
  - name: follows-folders
    summary: Applications come and go with their folders, also at the root, and the parameters are there in both syntaxes.
    features: [set-git-directories]
    insert:
      generated:
        - name: move
          commit: {files: {teams/green/settings.yaml: *settings, teams/_Old Site+v1.2_b_/settings.yaml: *settings}, remove: teams/red}
        - name: followed
          eventually:
            resources: [{ref: Application/folders-green}, {ref: Application/folders-red, absent: true}, {ref: Application/folders-old-site-v1.2-b}]
        - name: plain-syntax
          commit:
            patch:
              ref: ApplicationSet/folders
              merge:
                spec:
                  goTemplate: false
                  generators: [{git: {repoURL: 'scenario://repo', revision: HEAD, directories: [{path: '*'}, {path: teams/Sky_Blue}, {path: teams/Sky*}, {path: spare, exclude: true}, {path: .spare}, {path: .spare/*}]}}]
                  template:
                    metadata: {name: 'folders-{{path.basenameNormalized}}', annotations: {got: '{{path[0]}} {{path.basename}} {{path}}'}}
                    spec: {source: {path: '{{path}}'}}
        - name: generated-again
          eventually:
            resources:
              - *done
              - {ref: Application.argoproj.io, count: 2}
              - {ref: Application/folders-teams, path: .metadata.annotations.got, equals: teams teams teams}
              - {ref: Application/folders-sky-blue, path: .metadata.annotations.got, equals: teams Sky_Blue teams/Sky_Blue}
        - name: deep
          edit: {ref: ApplicationSet/folders, jq: '.spec.generators[0].git.directories = [{path: "spare/*/?/*"}] | .spec.template.metadata.annotations.got = "{{path[2]}} {{path[3]}} {{path.basename}}"'}
        - {name: deep-found, eventually: {resources: [&deep {ref: Application/folders-deep-end, path: .metadata.annotations.got, equals: c Deep_End Deep_End}]}}
        - name: root-in-go
          edit:
            ref: ApplicationSet/folders
            merge:
              spec:
                goTemplate: true
                template:
                  metadata: {name: 'folders-{{.path.basenameNormalized}}', annotations: {got: '{{.path.segments}} {{.path.basename}} {{.path.path}}'}}
                  spec: {source: {path: '{{.path.path}}'}}
            jq: '.spec.generators[0].git.directories |= [{path: "teams", exclude: true}, {path: "*"}] + .'
        - name: root-found
          eventually:
            resources:
              - {ref: Application.argoproj.io, count: 2}
              - {ref: Application/folders-spare, path: .metadata.annotations.got, equals: '[spare] spare spare'}
              - {<<: *deep, equals: '[spare b c Deep_End] Deep_End spare/b/c/Deep_End'}
  - name: exclude
    summary: An exclusion wins over a pattern before it and over the very name after it. It takes only the folders that it matches, and none within them, also at the root.
    features: [set-git-directories-exclude]
    patches:
      install:
        - ref: ApplicationSet/folders
          jq: |
            .spec.generators[0].git.directories = [
              {path: "teams/*"}, {path: "teams/[A-Z]*", exclude: true}, {path: "teams/*/*", exclude: true}, {path: "teams/red/inner", exclude: false}]
    steps:
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 1}, *red]
    insert:
      generated:
        - name: by-name
          edit:
            ref: ApplicationSet/folders
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'folders-{{path.basenameNormalized}}', annotations: {got: '{{path}}'}}, spec: {source: {path: '{{path}}'}}}}}
            jq: '.spec.generators[0].git.directories = [{path: "*"}, {path: "teams/*"}] + [{path: ("teams", "teams/red", "teams/Sky", "Sky_Blue"), exclude: true}]'
        - name: only-those
          eventually:
            resources: [{ref: Application.argoproj.io, count: 2}, {ref: Application/folders-spare}, {ref: Application/folders-sky-blue}]
  - name: hidden
    summary: With the setting, a hidden folder counts too.
    features: [set-git-hidden-directories]
    settings: {params: {reposerver.include.hidden.directories: "true"}}
    steps:
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 3}, {ref: Application/folders-hidden}]
  - name: revision
    summary: The folders are those of the branch that the generator names.
    features: [set-git-revision]
    insert:
      generated:
        - name: branch
          commit: {branch: next, files: {teams/green/settings.yaml: *settings}, remove: teams/red}
        - name: switch
          commit:
            patch: {ref: ApplicationSet/folders, jq: '.spec.generators[0].git.revision = "next"'}
        - name: followed
          eventually:
            resources: [{ref: Application/folders-green}, {ref: Application/folders-red, absent: true}]
  - name: values
    summary: A value may mix text with every parameter of each folder, in both syntaxes. It is known only with its prefix.
    features: [set-git-values]
    patches:
      install: [{ref: ApplicationSet/folders, jq: '.spec.generators[0].git.values = {note: "in {{.path.path}} {{index .path.segments 0}} {{.path.basename}} {{.path.basenameNormalized}}"}'}]
    steps:
      - name: generated
        eventually:
          resources: [&sky {ref: Application/folders-sky-blue, path: .metadata.annotations.got, matches: '] in teams/Sky_Blue teams Sky_Blue sky-blue$'}]
    insert:
      generated:
        - name: plain-syntax
          edit:
            ref: ApplicationSet/folders
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'folders-{{path.basenameNormalized}}', annotations: {got: '{{values.note}}'}}, spec: {source: {path: '{{path}}'}}}}}
            jq: '.spec.generators[0].git.values.note = "{{path}} {{path[0]}} {{path[1]}} {{path.basename}} {{path.basenameNormalized}}"'
        - {name: generated-again, eventually: {resources: [{<<: *sky, matches: ^teams/Sky_Blue teams Sky_Blue Sky_Blue sky-blue$}]}}
        - name: second-value
          edit: {ref: ApplicationSet/folders, jq: '.spec.generators[0].git.values = {note: "one", path: "two"} | .spec.template.metadata.annotations.got = "{{values.note}} {{values.path}} {{path}} {{note}}"'}
        - {name: only-with-prefix, eventually: {resources: [{<<: *red, equals: 'one two teams/red {{note}}'}]}}
