apiVersion: v1
kind: Service
metadata:
  name: {{ include "keelson.name" . }}-api
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "keelson.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "keelson.selector" . | nindent 4 }}
    app.kubernetes.io/component: api
  ports:
    - {name: http, port: {{ .Values.service.port }}, targetPort: http}
    {{- if .Values.sites.url }}
    - {name: sites, port: {{ .Values.sites.port }}, targetPort: sites}
    {{- end }}
