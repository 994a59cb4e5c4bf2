{{- if .Values.migration.enabled }}
{{- $pod := list $ "migrate" .Values.migration }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "keelson.name" . }}-migrate
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "keelson.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    # One that failed stays, for its log.
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  activeDeadlineSeconds: {{ int .Values.migration.deadlineSeconds }}
  backoffLimit: 4
  template:
    metadata:
      {{- include "keelson.podMetadata" $pod | nindent 6 }}
    spec:
      restartPolicy: Never
      {{- include "keelson.pod" $pod | nindent 6 }}
      containers:
        - {{ include "keelson.container" $pod | indent 10 | trim }}
{{- end }}
