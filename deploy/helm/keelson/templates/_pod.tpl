{{/* What the roles' pods and the migration's share. Each takes (list $ ROLE VALUES_OF_THE_ROLE). */}}

{{- define "keelson.podMetadata" -}}
{{- $ := index . 0 }}{{ $role := index . 1 }}{{ $own := index . 2 -}}
labels:
  {{- include "keelson.labels" $ | nindent 2 }}
  app.kubernetes.io/component: {{ $role }}
  {{- with $own.podLabels }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- with $own.podAnnotations }}
annotations: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{- define "keelson.pod" -}}
{{- $ := index . 0 }}{{ $own := index . 2 -}}
automountServiceAccountToken: false
{{- /* Or else a Service with "keelson" in its name would set KEELSON_* variables. */}}
enableServiceLinks: false
{{- with $.Values.serviceAccountName }}
serviceAccountName: {{ quote . }}
{{- end }}
{{- with $.Values.priorityClassName }}
priorityClassName: {{ quote . }}
{{- end }}
{{- with $.Values.image.pullSecrets }}
imagePullSecrets: {{- toYaml . | nindent 2 }}
{{- end }}
securityContext: {{- toYaml $.Values.podSecurityContext | nindent 2 }}
{{- range $key := list "nodeSelector" "tolerations" "affinity" }}
{{- with get $own $key }}
{{ $key }}: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
volumes:
  - name: tmp
    emptyDir: {}
  {{- with concat ($.Values.extraVolumes | default list) ($own.extraVolumes | default list) }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "keelson.container" -}}
{{- $ := index . 0 }}{{ $role := index . 1 }}{{ $own := index . 2 -}}
name: {{ $role }}
image: {{ include "keelson.image" $ | quote }}
imagePullPolicy: {{ $.Values.image.pullPolicy }}
args: [{{ $role }}]
envFrom:
  - secretRef:
      name: {{ quote $.Values.existingSecret }}
env:
  - name: KEELSON_LISTEN
    value: 0.0.0.0:7070
  - name: KEELSON_METRICS_LISTEN
    value: 0.0.0.0:9464
  {{- range $name, $value := include "keelson.settings" . | fromJson }}
  - name: {{ $name }}
    value: {{ quote $value }}
  {{- end }}
  {{- with concat ($.Values.extraEnv | default list) ($own.extraEnv | default list) }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
securityContext: {{- toYaml $.Values.securityContext | nindent 2 }}
resources: {{- toYaml ($own.resources | default dict) | nindent 2 }}
volumeMounts:
  - name: tmp
    mountPath: /tmp
  {{- with concat ($.Values.extraVolumeMounts | default list) ($own.extraVolumeMounts | default list) }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* The role's settings over the shared ones, as a JSON object of strings. */}}
{{- define "keelson.settings" -}}
{{- $ := index . 0 }}{{ $own := index . 2 }}{{ $all := dict }}
{{- if $.Values.ingress.enabled }}
{{- $_ := set $all "KEELSON_PUBLIC_URL" (printf "https://%s" $.Values.ingress.host) }}
{{- end }}
{{- with $.Values.sites.url }}
{{- $_ := set $all "KEELSON_SITES_LISTEN" "0.0.0.0:7071" }}
{{- $_ := set $all "KEELSON_SITES_URL" . }}
{{- end }}
{{- range $settings := list $.Values.settings $own.settings }}
{{- range $name, $value := $settings }}
{{- if has $name (list "KEELSON_DATABASE_URL" "KEELSON_MASTER_KEY") }}
{{- fail (printf "%s is secret, so put it in the Secret %s and not in settings" $name $.Values.existingSecret) }}
{{- else if has $name (list "KEELSON_LISTEN" "KEELSON_METRICS_LISTEN") }}
{{- fail (printf "the chart sets %s; to choose the API's port, set service.port" $name) }}
{{- end }}
{{- /* Any other way, a million would be written as 1e+06. */}}
{{- $_ := set $all $name (ternary $value (toJson $value) (kindIs "string" $value)) }}
{{- end }}
{{- end }}
{{- toJson $all }}
{{- end }}
