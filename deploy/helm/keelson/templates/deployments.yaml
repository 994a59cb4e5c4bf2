{{- range $role := list "api" "worker" "scheduler" }}
{{- $own := get $.Values $role }}
{{- $pod := list $ $role $own }}
{{- $drain := get (include "keelson.settings" $pod | fromJson) "KEELSON_DRAIN_SECONDS" | default "20" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "keelson.name" $ }}-{{ $role }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "keelson.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $role }}
spec:
  {{- if not (and (eq $role "worker") $.Values.autoscaling.enabled) }}
  replicas: {{ $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      {{- include "keelson.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      {{- include "keelson.podMetadata" $pod | nindent 6 }}
    spec:
      {{- include "keelson.pod" $pod | nindent 6 }}
      terminationGracePeriodSeconds: {{ if eq $role "worker" }}{{ add (ceil $drain) 15 }}{{ else }}30{{ end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "keelson.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $role }}
      containers:
        - {{ include "keelson.container" $pod | indent 10 | trim }}
          ports:
            - {name: metrics, containerPort: 9464}
            {{- if eq $role "api" }}
            - {name: http, containerPort: 7070}
            {{- if $.Values.sites.url }}
            - {name: sites, containerPort: 7071}
            {{- end }}
          lifecycle:
            # It must serve until every proxy has heard that it is going.
            preStop:
              exec:
                command: [sleep, "5"]
            {{- end }}
          # Nothing listens until the database has answered and is migrated.
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            failureThreshold: 300
          # This asks nothing of the database, whose outage no restart would mend.
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
{{- end }}
