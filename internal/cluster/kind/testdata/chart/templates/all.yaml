{{- range list "applications" "appprojects" }}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: {{ . }}.argoproj.io}
{{- end }}
{{- range list .Values.controller .Values.repoServer .Values.redis }}
---
apiVersion: v1
kind: Service
metadata: {name: argocd-{{ .name }}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: argocd-{{ .name }}, labels: {app.kubernetes.io/component: {{ .name }}}}
spec: {template: {spec: {containers: [{name: main, image: "example.test/argocd:{{ $.Values.global.image.tag }}"}]}}}
{{- end }}
{{- range $name, $data := dict "argocd-cm" .Values.configs.cm "argocd-cmd-params-cm" .Values.configs.params }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ $name }}}
data: {{ toJson $data }}
{{- end }}
{{- range .Values.extraObjects }}
---
{{ toYaml . }}
{{- end }}
