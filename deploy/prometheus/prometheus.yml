global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The alerts and the dashboard know the job by this name.
  - job_name: keelson
    static_configs:
      # Every process, of whatever role, at its KEELSON_METRICS_LISTEN. Without that setting, a
      # process that has the API serves its metrics on the API's port, as here.
      - targets: ["127.0.0.1:7070"]

# For the series of live blueprints, and the alert on drift, add a job for each account. Its token
# needs the scope blueprints:read.
#
#  - job_name: keelson-live
#    metrics_path: /v1/live-metrics
#    authorization: {credentials_file: /etc/prometheus/keelson-token}
#    static_configs:
#      - targets: ["127.0.0.1:7070"]

# To be told of alerts, name your Alertmanager:
#
# alerting:
#   alertmanagers:
#     - static_configs:
#         - targets: ["alertmanager.example.com:9093"]
