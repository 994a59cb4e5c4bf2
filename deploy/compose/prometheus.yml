global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  # The alerts and the dashboard know the job by this name.
  - job_name: keelson
    # A service's name resolves to each of its containers, so `--scale worker=3` is followed.
    dns_sd_configs:
      - names: [api, worker, scheduler]
        type: A
        port: 9464
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: role
