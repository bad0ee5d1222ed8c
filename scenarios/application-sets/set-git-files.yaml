apiVersion: argocd-conformance/v1
kind: Scenario
name: set-git-files
summary: A Git file generator gives Applications for the contents of each matching file.
labels: [application-sets]
application:
  spec: {syncPolicy: {automated: {prune: true}}}
steps:
  - name: install
    commit:
      files:
        app/settings.yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"
        config/Team_Red/Main_Site.yaml: 'team: {id: red, size: 3}'
        config/blue/site.json: '{"team": {"id": "blue", "size": 5}}'
        config/blue/deep/site.yaml: 'team: {id: deep, size: 7}'
        other/green/site.yaml: 'team: {id: green, size: 9}'
      manifests:
        - apiVersion: argoproj.io/v1alpha1
          kind: ApplicationSet
          metadata: {name: files}
          spec:
            goTemplate: true
            generators: [{git: {revision: HEAD, files: [{path: config/*/*.yaml}, {path: config/**/*.json}]}}]
            template:
              metadata: {name: 'files-{{.team.id}}', annotations: {got: '{{.team.size}} {{.path.path}}{{with .values}} {{.note}}{{end}}'}}
              spec: {source: {path: app}}
  - name: generated
    eventually:
      resources:
        - &done {ref: ApplicationSet/files, path: '.status.conditions[] | select(.type == "ResourcesUpToDate").status', equals: "True"}
        - {ref: Application.argoproj.io, count: 3}
        - &red {ref: Application/files-red, path: .metadata.annotations.got, equals: 3 config/Team_Red}
        - &blue {ref: Application/files-blue, path: .metadata.annotations.got, equals: 5 config/blue}
        - {ref: Application/files-deep, path: .metadata.annotations.got, equals: 7 config/blue/deep}
variants:
  - name: no-options
    summary: Every matching file counts, a star also matches slashes, and the path has no prefix.
    control: true
    features: [set-git-files-globbing, set-git-files-exclude, set-git-values, set-git-path-prefix]
  - name: follows-files
    summary: Applications follow the files, a list in a file gives several, an empty file or one that two patterns match gives one, and the parameters are there in both syntaxes.
    features: [set-git-files]
    patches:
      install:
        - ref: ApplicationSet/files
          jq: '.spec.template.metadata.annotations.path = "{{with .path}}{{.segments}} {{.basename}} {{.basenameNormalized}} {{.filename}} {{.filenameNormalized}}{{end}}"'
    insert:
      generated:
        - name: edit-files
          commit:
            files: {config/blue/site.json: '[{"team": {"id": "blue", "size": 6}}, {"team": {"id": "navy", "size": 1}}]'}
            remove: config/blue/deep
        - name: followed
          eventually:
            resources:
              - {ref: Application/files-red, path: .metadata.annotations.path, equals: '[config Team_Red] Team_Red team-red Main_Site.yaml main-site.yaml'}
              - {ref: Application/files-blue, path: .metadata.annotations.got, equals: 6 config/blue}
              - {ref: Application/files-navy, path: .metadata.annotations.got, equals: 1 config/blue}
              - {ref: Application/files-deep, absent: true}
        - name: plain-syntax
          commit:
            patch:
              ref: ApplicationSet/files
              merge:
                spec:
                  goTemplate: false
                  template:
                    metadata:
                      name: 'files-{{team.id}}'
                      annotations:
                        got: '{{team.size}} {{path}} {{path[0]}} {{path.basename}} {{path.basenameNormalized}} {{path.filename}} {{path.filenameNormalized}}'
                        path: null
        - name: generated-again
          eventually:
            resources: [{ref: Application/files-red, path: .metadata.annotations.got, equals: 3 config/Team_Red config Team_Red team-red Main_Site.yaml main-site.yaml}]
        - name: deep-file
          commit:
            files: {config/a/b/Deep_End/site.yaml: '{team: {id: end, lead: {name: ada}, racks: [top, {row: back}]}, account: "0123", open: true, values: kept}'}
            patch:
              ref: ApplicationSet/files
              jq: '.spec.template.metadata.annotations.got = "{{team.lead.name}} {{team.racks.0}} {{team.racks.1.row}} {{account}} {{open}} {{values}} {{path[2]}} {{path[3]}} {{path.basename}}"'
        - {name: flattened, eventually: {resources: [&end {ref: Application/files-end, path: .metadata.annotations.got, equals: ada top back 0123 true kept b Deep_End Deep_End}]}}
        - name: go-syntax
          edit:
            ref: ApplicationSet/files
            merge: {spec: {goTemplate: true, template: {metadata: {name: 'files-{{.team.id}}', annotations: {got: '{{.account}} {{.open}} {{.values}} {{.path.segments}} {{.path.basename}}'}}}}}
        - {name: in-go, eventually: {resources: [{<<: *end, equals: '0123 true kept [config a b Deep_End] Deep_End'}]}}
        - name: odd-files
          commit:
            files: {at-root.yml: "- team: {id: one}\n- team: {id: two}\n", .hidden/Empty_File.yml: ""}
            patch:
              ref: ApplicationSet/files
              merge: {spec: {goTemplate: true, template: {metadata: {name: 'files-{{.team.id | default "empty"}}', annotations: {got: '{{.path.path}} {{.path.filename}}'}}}}}
              jq: '.spec.generators[0].git.files = [{path: "*.yml"}, {path: "at-root.yml"}]'
        - name: each-once
          eventually:
            resources:
              - *done
              - {ref: Application.argoproj.io, count: 3}
              - {ref: Application/files-two, path: .metadata.annotations.got, equals: . at-root.yml}
              - {ref: Application/files-empty, path: .metadata.annotations.got, equals: .hidden Empty_File.yml}
  - name: exclude
    summary: An exclusion wins over the patterns before and after it.
    features: [set-git-files-exclude]
    patches:
      install:
        - ref: ApplicationSet/files
          jq: '.spec.generators[0].git.files |= [.[0], {path: "config/blue/*", exclude: true}, .[1]]'
    steps:
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 1}, *red]
    insert:
      generated:
        - name: two-exclusions
          edit:
            ref: ApplicationSet/files
            merge: {spec: {goTemplate: false, template: {metadata: {name: 'files-{{team.id}}', annotations: {got: '{{path}}'}}}}}
            jq: '.spec.generators[0].git.files = [{path: "config/*/deep/site.yaml", exclude: true}, {path: "config/**", exclude: false}, {path: "config/Team_Red/Main_Site.yaml", exclude: true}]'
        - {name: both-excluded, eventually: {resources: [{ref: Application.argoproj.io, count: 1}, {<<: *blue, equals: config/blue}]}}
  - name: revision
    summary: The files are those of the tag that the generator names.
    features: [set-git-revision]
    insert:
      generated:
        - {name: tag, commit: {branch: next, tag: v2, files: {config/blue/site.json: '{"team": {"id": "blue", "size": 8}}'}}}
        - {name: switch, edit: {ref: ApplicationSet/files, jq: '.spec.generators[0].git.revision = "v2"'}}
        - {name: followed, eventually: {resources: [{<<: *blue, equals: 8 config/blue}]}}
  - name: new-globbing
    summary: One star stays within a folder, and two match any number of folders, or none, but only if they stand alone. A question mark is one character.
    features: [set-git-files-globbing]
    settings: {params: {applicationsetcontroller.enable.new.git.file.globbing: "true"}}
    patches:
      install: [{ref: ApplicationSet/files, jq: '.spec.generators[0].git.files += [{path: "**/green/**/sit?.yaml"}, {path: "config/bl**/site.yaml"}]'}]
    steps:
      - name: generated
        eventually:
          resources: [*done, {ref: Application.argoproj.io, count: 3}, *red, *blue, {ref: Application/files-green}]
    insert:
      generated:
        - {name: any-depth, edit: {ref: ApplicationSet/files, jq: '.spec.generators[0].git.files = [{path: "config/**/site.yaml"}, {path: "config/*.yaml"}, {path: "**/green/*"}]'}}
        - {name: found, eventually: {resources: [{ref: Application.argoproj.io, count: 2}, {ref: Application/files-deep}, {ref: Application/files-green}]}}
  - name: exclude-with-new-globbing
    summary: The star of an exclusion then stays within a folder too.
    features: [set-git-files-globbing, set-git-files-exclude]
    settings: {params: {applicationsetcontroller.enable.new.git.file.globbing: "true"}}
    patches:
      install: [{ref: ApplicationSet/files, jq: '.spec.generators[0].git.files = [{path: "config/**/*.yaml"}, {path: "config/*/*.yaml", exclude: true}]'}]
    steps:
      - {name: generated, eventually: {resources: [*done, {ref: Application.argoproj.io, count: 1}, {ref: Application/files-deep}]}}
  - name: values
    summary: A value may mix text with the contents and every path parameter of each file, in both syntaxes. Each item of a list gets its own.
    features: [set-git-values]
    patches:
      install:
        - ref: ApplicationSet/files
          jq: '.spec.generators[0].git.values.note = "{{.team.id}} in {{with .path}}{{.path}} {{.segments}} {{.basename}} {{.basenameNormalized}} {{.filename}} {{.filenameNormalized}}{{end}}"'
    steps:
      - name: generated
        eventually:
          resources: [{<<: *red, equals: '3 config/Team_Red red in config/Team_Red [config Team_Red] Team_Red team-red Main_Site.yaml main-site.yaml'}]
    insert:
      generated:
        - name: plain-syntax
          commit:
            patch:
              ref: ApplicationSet/files
              merge: {spec: {goTemplate: false, template: {metadata: {name: 'files-{{team.id}}', annotations: {got: '{{values.note}}'}}}}}
              jq: '.spec.generators[0].git.values.note = "{{team.id}} in {{path}} {{path[1]}} {{path.basename}} {{path.basenameNormalized}} {{path.filename}} {{path.filenameNormalized}}"'
        - name: generated-again
          eventually:
            resources: [{<<: *red, equals: red in config/Team_Red Team_Red Team_Red team-red Main_Site.yaml main-site.yaml}]
        - name: list-and-prefix
          commit:
            files: {config/blue/site.json: '[{"team": {"id": "blue"}}, {"team": {"id": "navy"}}]'}
            patch:
              ref: ApplicationSet/files
              merge: {spec: {template: {metadata: {annotations: {got: '{{values.note}} {{values.where}} {{note}}'}}}}}
              jq: '.spec.generators[0].git += {pathParamPrefix: "site", values: {note: "{{team.id}}", where: "{{site.path}}"}}'
        - name: for-each-item
          eventually:
            resources: [{<<: *blue, equals: 'blue config/blue {{note}}'}, {<<: *blue, ref: Application/files-navy, equals: 'navy config/blue {{note}}'}]
