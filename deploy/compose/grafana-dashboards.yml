apiVersion: 1
providers:
  - name: keelson
    type: file
    options:
      path: /etc/grafana/dashboards
