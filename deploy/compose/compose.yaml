# Keelson on one machine, with its database and its dashboard. docs/operations.md has the steps.
name: keelson

x-keelson: &keelson
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  # init.sh writes this, and .env with the passwords below.
  env_file: [keelson.env]
  depends_on:
    postgres: {condition: service_healthy}
  restart: unless-stopped
  # Longer than KEELSON_DRAIN_SECONDS.
  stop_grace_period: 35s
  read_only: true
  # Terraform providers are unpacked and run there.
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  api:
    <<: *keelson
    command: [api]
    environment:
      KEELSON_SITES_LISTEN: 0.0.0.0:7071
    ports: ["127.0.0.1:7070:7070", "127.0.0.1:7071:7071"]

  worker:
    <<: *keelson
    command: [worker]

  scheduler:
    <<: *keelson
    command: [scheduler]

  postgres:
    image: postgres:17
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run ./init.sh first}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD:?run ./init.sh first}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ../postgres/create.sql:/docker-entrypoint-initdb.d/create.sql:ro
    healthcheck:
      # Over TCP, which the server does not serve until its first start has run create.sql.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      retries: 60
    shm_size: 256mb
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    volumes:
      - prometheus:/prometheus
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
    ports: ["127.0.0.1:9090:9090"]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run ./init.sh first}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/keelson.json
    volumes:
      - grafana:/var/lib/grafana
      - ./grafana-datasource.yml:/etc/grafana/provisioning/datasources/keelson.yml:ro
      - ./grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/keelson.yml:ro
      - ../grafana/keelson.json:/etc/grafana/dashboards/keelson.json:ro
    ports: ["127.0.0.1:3000:3000"]
    depends_on: [prometheus]
    restart: unless-stopped

volumes:
  postgres:
  prometheus:
  grafana:
