{{- /* A queue's age leaps with one large submission, so workers come two a minute and go slowly. */}}
{{- define "keelson.scalingBehavior" -}}
scaleUp:
  policies: [{type: Pods, value: 2, periodSeconds: 60}]
scaleDown:
  stabilizationWindowSeconds: 300
  policies: [{type: Pods, value: 1, periodSeconds: 60}]
{{- end }}

{{- with .Values.autoscaling }}
{{- if .enabled }}
{{- $name := printf "%s-worker" (include "keelson.name" $) }}
{{- if gt (int .minReplicas) (int .maxReplicas) }}
{{- fail "autoscaling.minReplicas must not be above autoscaling.maxReplicas" }}
{{- end }}
{{- if eq .scaler "keda" }}
{{- $only := printf "{namespace=%q}" $.Release.Namespace }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "keelson.labels" $ | nindent 4 }}
spec:
  scaleTargetRef: {name: {{ $name }}}
  minReplicaCount: {{ .minReplicas }}
  maxReplicaCount: {{ .maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior: {{- include "keelson.scalingBehavior" . | nindent 8 }}
  triggers:
    - type: prometheus
      metricType: Value
      metadata:
        serverAddress: {{ required "KEDA needs autoscaling.prometheusUrl" .prometheusUrl | quote }}
        # More workers would not shorten a queue that is paused.
        query: {{ printf "max(keelson_queue_oldest_age_seconds%s) * (1 - max(keelson_paused%s))" $only $only | quote }}
        threshold: {{ int .targetQueueAgeSeconds | quote }}
        # No scheduler's report is no reason to scale down.
        ignoreNullValues: "false"
{{- else }}
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "keelson.labels" $ | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $name }}}
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  behavior: {{- include "keelson.scalingBehavior" . | nindent 4 }}
  metrics:
    - type: External
      external:
        metric: {name: keelson_queue_oldest_age_seconds}
        target: {type: Value, value: {{ int .targetQueueAgeSeconds | quote }}}
{{- end }}
{{- end }}
{{- end }}
