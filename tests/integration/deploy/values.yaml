# Every value that changes what the chart renders, away from its default.
image:
  repository: registry.example.com/platform/keelson
  digest: sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
  pullPolicy: Always
  pullSecrets: [{name: registry}]
existingSecret: "2027"
serviceAccountName: keelson
priorityClassName: platform
settings:
  KEELSON_MAX_QUEUED: 2000000
  KEELSON_RETENTION_DAYS: 0.5
  KEELSON_RATE_LIMIT: 100
  KEELSON_MAIL_FROM: '"Keelson: ops" <ops@example.com>'
extraEnv: [{name: OTEL_RESOURCE_ATTRIBUTES, value: stage=test}]
extraVolumes: [{name: ca, configMap: {name: database-ca}}]
extraVolumeMounts: [{name: ca, mountPath: /etc/keelson/ca, readOnly: true}]
api:
  replicas: 3
  settings: {KEELSON_RATE_LIMIT: 0}
  disruptionBudget: {maxUnavailable: 50%}
  podAnnotations: {example.com/team: platform}
  podLabels: {tier: front}
worker:
  settings: {KEELSON_DRAIN_SECONDS: 120.5, KEELSON_EGRESS_ALLOW: "db.internal,private"}
  extraEnv: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
  nodeSelector: {pool: workers}
  tolerations: [{key: spot, operator: Exists}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]
scheduler:
  replicas: 1
  disruptionBudget: {enabled: false}
  extraVolumes: [{name: blueprints, configMap: {name: blueprints}}]
  extraVolumeMounts: [{name: blueprints, mountPath: /blueprints}]
autoscaling: {enabled: true, scaler: hpa, targetQueueAgeSeconds: 30, maxReplicas: 20}
migration:
  podAnnotations: {sidecar.istio.io/inject: "false"}
service: {type: LoadBalancer, port: 80, annotations: {example.com/internal: "true"}}
sites: {url: "https://example-sites.com"}
ingress:
  enabled: true
  className: nginx
  host: keelson.example.com
  annotations: {cert-manager.io/cluster-issuer: public}
