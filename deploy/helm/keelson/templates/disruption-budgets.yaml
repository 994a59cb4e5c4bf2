{{- range $role := list "api" "worker" "scheduler" }}
{{- $budget := (get $.Values $role).disruptionBudget }}
{{- if ($budget).enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "keelson.name" $ }}-{{ $role }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "keelson.labels" $ | nindent 4 }}
spec:
  maxUnavailable: {{ $budget.maxUnavailable }}
  # While the database is down no pod is ready, which must not keep a node from being drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "keelson.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
{{- end }}
{{- end }}
