# docs/operations.md has the steps, and docs/settings.md the KEELSON_* settings.

image:
  # Build deploy/Dockerfile, and push it to where the cluster can pull it.
  repository: keelson
  # The chart's appVersion, if empty.
  tag: ""
  # Such as sha256:…. It overrides the tag.
  digest: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret of yours, whose keys become variables: KEELSON_DATABASE_URL, KEELSON_MASTER_KEY, and any
# other that holds a password. The chart makes none, so that an uninstall cannot lose the key.
existingSecret: keelson

# For every pod, the migration's too. Each role has the same four keys, which add to these.
# Settings by name, such as KEELSON_EGRESS_ALLOW: private.
settings: {}
extraEnv: []
extraVolumes: []
extraVolumeMounts: []

# Keelson never calls Kubernetes, so no token is mounted. Name an account for a cloud's identity.
serviceAccountName: ""
priorityClassName: ""

# These meet the "restricted" Pod Security Standard.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

api:
  replicas: 2
  resources:
    requests: {cpu: 250m, memory: 128Mi}
    limits: {memory: 1Gi}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  settings: {}
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

worker:
  # Ignored under autoscaling.
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 256Mi}
    limits: {memory: 1Gi}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  settings: {}
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

scheduler:
  replicas: 2
  resources:
    requests: {cpu: 50m, memory: 64Mi}
    limits: {memory: 512Mi}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  settings: {}
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# Scales the workers on how long the oldest runnable operation has waited.
autoscaling:
  enabled: false
  # "keda" asks Prometheus itself. "hpa" needs an adapter that serves the external metric
  # keelson_queue_oldest_age_seconds.
  scaler: keda
  # For KEDA, such as http://prometheus-operated.monitoring:9090.
  prometheusUrl: ""
  targetQueueAgeSeconds: 10
  minReplicas: 2
  # Each worker takes connections to PostgreSQL; see "Sizing" in docs/operations.md.
  maxReplicas: 6

# A job that migrates the schema before each install and upgrade.
migration:
  enabled: true
  deadlineSeconds: 600
  resources:
    requests: {cpu: 50m, memory: 64Mi}
    limits: {memory: 256Mi}
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

service:
  type: ClusterIP
  port: 7070
  annotations: {}

# Tenants' sites and domains; see docs/sites.md. With a URL, such as https://example-sites.com, the API's
# Service gains the port "sites". Send that domain's subdomains, and tenants' own domains, to it.
sites:
  url: ""
  port: 7071

ingress:
  enabled: false
  className: ""
  # It also becomes KEELSON_PUBLIC_URL, unless the settings have one.
  host: ""
  # The Secret with the certificate; NAME-tls if empty.
  tlsSecret: ""
  annotations: {}

monitoring:
  # For the Prometheus Operator.
  podMonitor: false
  # --set-file monitoring.rules=deploy/prometheus/alerts.yml makes a PrometheusRule.
  rules: ""
  # --set-file monitoring.dashboard=deploy/grafana/keelson.json makes a ConfigMap for Grafana's sidecar.
  dashboard: ""
  # What your Prometheus selects the first two by, such as release: kube-prometheus-stack.
  labels: {}
