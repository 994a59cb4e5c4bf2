# keelson live apply examples/live/edge.yaml --owner web-team
name: edge
description: Checks that a site answers, emits some series to build dashboards on, and runs a chore.

variables:
  site: {type: string, default: "http://127.0.0.1:7070/healthz"}

resources:
  site:
    kind: probe.http
    spec:
      url: ${var.site}
      expect_status: 200

  requests:
    kind: signal.series
    for_each: [eu, us]
    spec:
      name: edge_requests_total
      type: counter
      labels:
        region: ${each.key}
      value: {shape: sine, min: 20, max: 200, period_seconds: 600}

  latency:
    kind: signal.series
    spec:
      name: edge_latency_seconds
      type: histogram
      value: {shape: random_walk, min: 0.01, max: 1.5}

  # It describes something shared, so it has no `blueprint` label and no other may declare it.
  nodes:
    kind: signal.series
    spec:
      name: cluster_nodes
      type: gauge
      scope: substrate
      labels: {cluster: edge-1}
      value: 3

  nightly:
    kind: schedule
    spec:
      cron: 30 2 * * *
      time_zone: Europe/Berlin
      target:
        operation:
          kind: echo
          input:
            for: $${scheduled_at}
