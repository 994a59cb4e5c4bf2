{{- define "keelson.monitoringMetadata" -}}
name: {{ include "keelson.name" . }}
namespace: {{ quote .Release.Namespace }}
labels:
  {{- include "keelson.labels" . | nindent 2 }}
  {{- with .Values.monitoring.labels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- if .Values.monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {{- include "keelson.monitoringMetadata" . | nindent 2 }}
spec:
  # The alerts and the dashboard know the job as "keelson", which is this label's value.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "keelson.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - {port: metrics, interval: 15s}
{{- end }}

{{- with .Values.monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- include "keelson.monitoringMetadata" $ | nindent 2 }}
spec:
  groups: {{- required "monitoring.rules takes a file of rules: use --set-file" (fromYaml .).groups | toYaml | nindent 4 }}
{{- end }}

{{- with .Values.monitoring.dashboard }}
{{- $_ := required "monitoring.dashboard takes a dashboard's JSON: use --set-file" (fromJson .).panels }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "keelson.name" $ }}-dashboard
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "keelson.labels" $ | nindent 4 }}
    grafana_dashboard: "1"
data:
  keelson.json: {{ toJson . }}
{{- end }}
