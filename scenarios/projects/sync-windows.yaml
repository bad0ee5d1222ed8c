apiVersion: argocd-conformance/v1
kind: Scenario
name: sync-windows
summary: An app does not sync while its project's windows forbid it, and does once they no longer do.
labels: [projects]
application:
  spec: {project: sync-windows, syncPolicy: {automated: {}}}
steps:
  - name: project
    apply:
      manifests: [{apiVersion: argoproj.io/v1alpha1, kind: AppProject, metadata: {name: sync-windows}, spec: {destinations: [{}]}}]
  # The app has no repository until this edit, so it is never compared without its windows.
  - name: close
    edit:
      ref: AppProject/sync-windows
      merge: {spec: {sourceRepos: ["*"], syncWindows: [&deny {kind: deny, schedule: "* * * * *", duration: 1h, applications: ["*"]}]}}
  - name: install
    commit: {fixture: settings}
  - name: compared
    eventually: {app: {sync: OutOfSync}}
  - name: held
    consistently: &held {app: {sync: OutOfSync, operation: None}}
  - name: open
    edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: null}}}
  - name: synced
    eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}]}
variants:
  - name: not-in-force
    summary: Windows do nothing if they select no app or other apps, or deny at another time of day in UTC or on another day of the week, day of the month or month.
    control: true
    features: [sync-window-deny, sync-window-allow, sync-window-selectors, sync-window-time-zone]
    omit: [compared, held, open]
    steps:
      - name: close
        edit:
          ref: AppProject/sync-windows
          merge:
            spec:
              sourceRepos: ["*"]
              syncWindows:
                - *deny
                - {<<: *deny, applications: [other], namespaces: [other], clusters: [other]}
                - {<<: *deny, kind: allow, schedule: &leap-day "0 0 29 2 *", duration: 1s, applications: [other]}
                - {<<: *deny, kind: allow, schedule: *leap-day, duration: 1s, applications: [], namespaces: [other]}
                - {<<: *deny, kind: allow, schedule: *leap-day, duration: 1s, applications: [], clusters: [other]}
                - {<<: *deny, applications: []}
          jq: &open-in-tokyo '.spec.syncWindows[0].schedule = (now + 9 * 3600 - 600 | strftime("%M %H * * *"))'
    insert:
      close:
        - name: other-day
          edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows |= . + [.[0] + {schedule: (now + 3 * 86400 | strftime("* * * * %w"))}]'}
        - name: other-dates
          edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows |= . + [.[0] + {schedule: (now + 70 * 86400 | strftime("* * * %m *")), duration: "1h"}, .[0] + {schedule: (now + 3 * 86400 | strftime("* * %d * *"))}]'}

  - name: deny
    summary: A deny window lasts for its duration from the time of its schedule, even for days, and beside one that is over.
    features: [sync-window-deny]
    steps:
      - name: close
        edit:
          ref: AppProject/sync-windows
          merge: {spec: {sourceRepos: ["*"], syncWindows: [{<<: *deny, duration: 130m}]}}
          jq: '.spec.syncWindows[0].schedule = (now - 7200 | strftime("%M %H * * *"))'
      - name: open
        edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[1].duration = "47h"'}
    insert:
      held:
        - name: for-days
          edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows |= [.[0] + {duration: "110m"}, .[0] + {schedule: (now - 2 * 86400 | strftime("%M %H %d %m *")), duration: "49h"}]'}
        - {name: held-for-days, consistently: *held}

  - name: deny-beats-allow
    summary: An active deny window beats an active allow window.
    features: [sync-window-deny]
    steps:
      - name: close
        edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"], syncWindows: [&allow {<<: *deny, kind: allow}, *deny]}}}
      - name: open
        edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [*allow]}}}
    insert:
      held:
        - {name: deny-first, edit: {ref: AppProject/sync-windows, jq: .spec.syncWindows |= reverse}}
        - {name: still-held, consistently: *held}

  - name: self-heal
    summary: A window holds a self-heal back too.
    features: [sync-window-deny]
    application: {spec: {syncPolicy: {automated: {selfHeal: true}}}}
    omit: [compared]
    steps:
      - {name: close, edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"]}}}}
      - {name: held, consistently: {app: {sync: OutOfSync, newOperations: 0}, resources: [{ref: ConfigMap/settings, absent: true}]}}
    insert:
      install:
        - {name: installed, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: deny, edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [*deny]}}}}
        - {name: denied, eventually: {app: {sync: Synced}}}
        - {name: drift, delete: {ref: ConfigMap/settings}}

  - name: allow
    summary: An app with allow windows syncs only while one of them is active.
    features: [sync-window-allow]
    steps:
      - name: close
        edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"], syncWindows: [&not-now {<<: *allow, schedule: *leap-day, duration: 1s}]}}}
      - name: open
        edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [*not-now, *allow]}}}

  - name: allow-selectors
    summary: An allow window may select an app by its namespace or its exact server, and lasts for its duration.
    features: [sync-window-allow, sync-window-selectors]
    steps:
      - name: close
        edit:
          ref: AppProject/sync-windows
          merge: {spec: {sourceRepos: ["*"], syncWindows: [{kind: allow, duration: 110m}]}}
          jq: '.spec.syncWindows[0] += {schedule: (now - 7200 | strftime("%M %H * * *")), namespaces: [.spec.destinations[0].namespace]}'
      - name: open
        edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows |= . + [.[0] + {duration: "130m"}]'}
    insert:
      held:
        - {name: by-server, edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0] |= del(.namespaces) + {clusters: ["other", "https://kubernetes.default.svc"]}'}}
        - {name: held-by-server, consistently: *held}

  - name: selectors
    summary: A window selects an app by a pattern for its name, its namespace, its server or its cluster's name.
    features: [sync-window-selectors]
    application: {metadata: {name: windowed-shop}}
    steps:
      - name: close
        edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"], syncWindows: [{<<: *deny, applications: [other, "*-shop"]}]}}}
    insert:
      held:
        - name: by-namespace
          edit: {ref: AppProject/sync-windows, jq: 'del(.spec.syncWindows[0].applications) | .spec.syncWindows[0].namespaces = ["other", .spec.destinations[0].namespace[:-1] + "*"]'}
        - {name: held-by-namespace, consistently: *held}
        - {name: by-server, edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0] |= del(.namespaces) + {clusters: ["in-*", "https://*"]}'}}
        - {name: held-by-server, consistently: *held}
        - {name: name-the-cluster, editApp: {merge: {spec: {destination: {server: null, name: in-cluster}}}}}
        - {name: by-name, edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0].clusters = ["in-*"]'}}
        - {name: held-by-name, consistently: *held}

  - name: any-selector
    summary: By default one selector that matches is enough.
    control: true
    features: [sync-window-and-operator]
    steps:
      - name: close
        edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"], syncWindows: [{<<: *deny, applications: [other], clusters: ["*"], namespaces: [other]}]}}}
    insert:
      held:
        - {name: only-name, edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0] += {applications: ["*"], clusters: ["other"]}'}}
        - {name: held-by-name, consistently: *held}
        - {name: only-namespace, edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0] += {applications: ["other"], namespaces: ["*"]}'}}
        - {name: held-by-namespace, consistently: *held}

  - name: all-selectors
    summary: With andOperator, a window applies only if each of its selectors matches.
    features: [sync-window-and-operator]
    steps:
      - name: close
        edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"], syncWindows: [&and {<<: *deny, andOperator: true, namespaces: ["*"], clusters: ["*"]}]}}}
      - name: open
        edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [{<<: *and, applications: [other]}, {<<: *and, namespaces: [other]}, {<<: *and, clusters: [other]}]}}}
    insert:
      held:
        - {name: two-selectors, edit: {ref: AppProject/sync-windows, jq: 'del(.spec.syncWindows[0].applications)'}}
        - {name: held-by-two, consistently: *held}
        - {name: no-namespaces, edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0] |= del(.namespaces) + {applications: ["*"]}'}}
        - {name: held-without-namespaces, consistently: *held}
        - {name: no-clusters, edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0] |= del(.clusters) + {namespaces: ["*"]}'}}
        - {name: held-without-clusters, consistently: *held}

  - name: time-zone
    summary: A schedule is read in the window's time zone, also one west of UTC by a broken number of hours.
    features: [sync-window-time-zone]
    steps:
      - name: close
        edit:
          ref: AppProject/sync-windows
          merge: {spec: {sourceRepos: ["*"], syncWindows: [{<<: *deny, timeZone: Asia/Tokyo}]}}
          jq: *open-in-tokyo
      - name: open
        edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0].timeZone = "Europe/Lisbon"'}
    insert:
      held:
        - name: go-west
          edit: {ref: AppProject/sync-windows, jq: '.spec.syncWindows[0] += {timeZone: "Pacific/Marquesas", schedule: (now - 9.5 * 3600 - 120 | strftime("%M %H * * *")), duration: "25m"}'}
        - {name: held-in-the-west, consistently: *held}

  - name: time-zone-allow
    summary: So is that of an allow window.
    features: [sync-window-time-zone]
    steps:
      - name: close
        edit:
          ref: AppProject/sync-windows
          merge: {spec: {sourceRepos: ["*"], syncWindows: [{<<: *allow, timeZone: Asia/Tokyo}]}}
          jq: '.spec.syncWindows[0].schedule = (now - 600 | strftime("%M %H * * *"))'
      - name: open
        edit: {ref: AppProject/sync-windows, jq: *open-in-tokyo}

  - name: manual-sync-held
    summary: A manual sync waits too, unless each window that forbids it has manualSync.
    control: true
    features: [sync-window-manual-sync]
    steps:
      - name: close
        edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"], syncWindows: [*deny, &manual {<<: *deny, manualSync: true}]}}}
      - name: held
        eventually: &blocked {app: {operation: Running, message: blocked by sync window}, resources: [{ref: ConfigMap/settings, absent: true}]}
    insert:
      compared: [{name: manual-sync, sync: {}}]
      held:
        - {name: outside-allow, edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [*not-now, &manual-not-now {<<: *not-now, manualSync: true}]}}}}
        - {name: still-held, consistently: *blocked}
        - {name: swap, edit: {ref: AppProject/sync-windows, jq: .spec.syncWindows |= reverse}}
        - {name: held-in-any-order, consistently: *blocked}
        - {name: inside-both, edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [{<<: *allow, manualSync: true}, *manual, *deny]}}}}
        - {name: held-by-deny, consistently: *blocked}

  - name: manual-sync
    summary: With manualSync, a deny window and an inactive allow window stop only automated syncs. A window that does not forbid the sync needs no manualSync.
    features: [sync-window-manual-sync]
    steps:
      - name: close
        edit: {ref: AppProject/sync-windows, merge: {spec: {sourceRepos: ["*"], syncWindows: [*manual]}}}
      - name: open
        sync: {}
    insert:
      synced:
        - {name: outside-allow, edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [*manual-not-now]}}}}
        - {name: release, commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: two}}}}}
        - {name: held-again, consistently: {app: {sync: OutOfSync, newOperations: 0}}}
        - {name: sync-again, sync: {}}
        - {name: synced-again, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: several, edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [*allow, *manual, {<<: *manual, duration: 2h}, {<<: *not-now, kind: deny}]}}}}
        - {name: third-release, commit: {patch: {ref: ConfigMap/settings, merge: {data: {release: three}}}}}
        - {name: held-by-several, consistently: {app: {sync: OutOfSync, newOperations: 0}}}
        - {name: sync-through-several, sync: {}}
        - {name: synced-through-several, eventually: {app: {sync: Synced, operation: Succeeded}}}
        - {name: inside-allow, edit: {ref: AppProject/sync-windows, merge: {spec: {syncWindows: [*not-now, *allow]}}}}
        - {name: drift, delete: {ref: ConfigMap/settings}}
        - {name: sync-inside, sync: {}}
        - {name: synced-inside, eventually: {app: {sync: Synced, operation: Succeeded}, resources: [{ref: ConfigMap/settings}]}}
